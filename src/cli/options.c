#include "cli/options.h"

#include <string.h>

#include "base/names.h"
#include "base/selector.h"
#include "base/suggest.h"
#include "diagnose/catalogue.h"
#include "os/host.h"
#include "probe.h"
#include "tensor/catalogue.h"

#define DEFAULT_SEED 1
#define DEFAULT_TIMEOUT 30
#define LONGEST_WAIT 1e7
#define LARGEST_SEED ((UINT64_C(1) << 53) - 1) /* what every JSON reader holds exactly */
#define HELP_COLUMN 24

static const struct {
    const char *name, *usage, *help;
} commands[] = {
    [COMMAND_CHECK] = {"check", "[check]", "check this machine"},
    [COMMAND_DEVICES] = {"devices", "devices",
                         "list the platforms and devices of every API; run no kernel"},
    [COMMAND_RUN] = {"run", "run -- CMD...", "run a program; if it dies, say where and why"},
    [COMMAND_ENV] = {"env", "env", "print the fixes that worked, for eval \"$(doctor env)\""},
    [COMMAND_EXPLAIN] = {"explain", "explain ID|all", "say what a finding means"},
    [COMMAND_HELP] = {.name = "help"},
    [COMMAND_VERSION] = {.name = "version"},
};

/* Each of these returns null, or what is wrong with the value. */

static char *take_level(struct options *options, const char *value)
{
    options->level_given = true;
    return level_parse(value, &options->level) ? NULL : suggest(value, "quick standard full");
}

static char *take_selector(struct strings *list, const char *value, bool allow_count)
{
    struct selector selector;
    strings_add_unique(list, value);
    return selector_parse(value, allow_count, &selector);
}

static char *take_device(struct options *options, const char *value)
{
    return take_selector(&options->devices, value, false);
}

static char *take_requirement(struct options *options, const char *value)
{
    return take_selector(&options->requirements, value, true);
}

static char *take_seconds(double *seconds, const char *value)
{
    char *end = NULL;
    *seconds = strtod(value, &end);
    bool valid = (!*end || same(end, "s")) && *seconds > 0 && *seconds <= LONGEST_WAIT;
    return valid ? NULL : must_copy("give a number of seconds above 0, such as 30 or 0.5");
}

static char *take_timeout(struct options *options, const char *value)
{
    return take_seconds(&options->timeout, value);
}

static char *take_deadline(struct options *options, const char *value)
{
    return take_seconds(&options->deadline, value);
}

static char *take_seed(struct options *options, const char *value)
{
    return parse_count(value, LARGEST_SEED, &options->seed)
               ? NULL
               : format("give a whole number from 0 to %llu", (unsigned long long)LARGEST_SEED);
}

static char *take_label(struct options *options, const char *value)
{
    options->label = value;
    return NULL;
}

static char *take_app(struct options *options, const char *value)
{
    bool is_second = options->app != NULL;
    options->app = value;
    return is_second ? must_copy("one run checks one app") : NULL;
}

static char *take_model(struct options *options, const char *value)
{
    bool is_second = options->model != NULL;
    options->model = value;
    return is_second ? must_copy("one run checks one model") : NULL;
}

static char *take_context(struct options *options, const char *value)
{
    return parse_count(value, INT32_MAX, &options->context) && options->context
               ? NULL
               : must_copy("give a number of tokens, such as 8192");
}

static const char *own_spelling(const char *word)
{
    static const char *const ggml_ops[][2] = {
        {"mul_mat", "matmul"}, {"mul_mat_id", "matmul_id"},           {"soft_max", "softmax"},
        {"cpy", "copy"},       {"flash_attn_ext", "flash_attention"},
    };
    for (size_t i = 0; i < COUNT_OF(ggml_ops); i++)
        if (same_ignoring_case(word, ggml_ops[i][0]))
            return ggml_ops[i][1];
    return word;
}

/* Adds each of the names between the commas of `value`, as `choices` spells it. */
static char *take_names(struct strings *list, const char *value, const char *choices)
{
    AUTO_STRINGS struct strings known = strings_split(choices, " ");
    AUTO_STRINGS struct strings words = strings_split(value, ", ");
    FOR_EACH_STRING (word, words) {
        const char *match = NULL;
        FOR_EACH_STRING (name, known)
            match = same_ignoring_case(own_spelling(word), name) ? name : match;
        if (!match) {
            AUTO_FREE char *hint = suggest(word, choices);
            return words.count > 1 ? format("for '%s', %s", word, hint) : must_copy(hint);
        }
        strings_add_unique(list, match);
    }
    return words.count ? NULL : must_copy("give a name, or several with commas between");
}

static char *take_op(struct options *options, const char *value)
{
    AUTO_FREE char *names = tensor_op_names();
    return take_names(&options->ops, value, names);
}

static char *take_type(struct options *options, const char *value)
{
    AUTO_TEXT struct text names = {0};
    for (size_t i = 0; i < ggml_type_count; i++)
        text_add_item(&names, " ", "%s", ggml_types[i].name);
    return take_names(&options->types, value, text_view(&names));
}

static char *take_case(struct options *options, const char *value)
{
    bool is_second = options->only_case != NULL;
    options->only_case = value;
    if (is_second)
        return must_copy("it names one case; --op and --type select several");
    return *value ? NULL : must_copy("give a case's name, as a finding shows it");
}

static char *take_sysroot(struct options *options, const char *value)
{
    options->sysroot = value;
    options->no_load = true;
    return NULL;
}

char *suggest_finding_id(const char *id)
{
    AUTO_FREE char *ids = catalogue_ids();
    AUTO_STRINGS struct strings choices = strings_split(ids, " ");
    const char *closest = closest_choice(id, &choices);
    if (closest)
        return format("there is no finding '%s'; did you mean '%s'?", id, closest);
    return format("there is no finding '%s'; 'doctor explain all' lists them", id);
}

static char *take_waiver(struct options *options, const char *value)
{
    AUTO_FREE char *id = must_copy_bytes(value, strcspn(value, "@"));
    enum finding_kind kind = NO_DEVICE;
    struct selector selector;
    if (!catalogue_find(id, &kind))
        return suggest_finding_id(id);
    if (kind == REQUIREMENT_UNMET || kind == CHECK_INCOMPLETE)
        return must_copy(
            "a run that did not do what was asked cannot be ready; ask for less instead");
    strings_add_unique(&options->waivers, value);
    return value[strlen(id)] ? selector_parse(value + strlen(id) + 1, false, &selector) : NULL;
}

static char *take_format(struct options *options, const char *value)
{
    AUTO_FREE char *names = format_names();
    options->format = format_named(value);
    return options->format ? NULL : suggest(value, names);
}

static char *take_file(struct options *options, const char *value)
{
    AUTO_FREE char *extensions = format_extensions();
    strings_add_unique(&options->files, value);
    return format_for_file(value) ? NULL : format("the name must end in one of: %s", extensions);
}

#define FLAG(member) .flag = offsetof(struct options, member)

static const struct option {
    const char *name, *alias;
    const char *value; /* its name in the help; null for a flag */
    char *(*take)(struct options *options, const char *value);
    size_t flag;
    const char *help;
} known_options[] = {
    {.name = "--app",
     .value = "PATH",
     .take = take_app,
     .help = "also check this program, library, or build or install folder"},
    {.name = "--model",
     .value = "FILE",
     .take = take_model,
     .help = "also check that this GGUF or safetensors model will run"},
    {.name = "--ctx", .value = "N", .take = take_context, .help = "the model's context, in tokens"},
    {.name = "--toolchain", FLAG(toolchain), .help = "also test the SYCL compiler"},
    {.name = "--level",
     .value = "LEVEL",
     .take = take_level,
     .help = "quick, standard (the default) or full"},
    {.name = "--device",
     .value = "SEL",
     .take = take_device,
     .help = "test only these devices (repeatable)"},
    {.name = "--op",
     .value = "OP[,OP]",
     .take = take_op,
     .help = "run only the cases of these ops (repeatable)"},
    {.name = "--type",
     .value = "TYPE[,TYPE]",
     .take = take_type,
     .help = "run only the cases of these tensor types (repeatable)"},
    {.name = "--case", .value = "NAME", .take = take_case, .help = "run only this case"},
    {.name = "--require",
     .value = "SEL[=N]",
     .take = take_requirement,
     .help = "not ready unless N such devices pass (repeatable)"},
    {.name = "--strict", FLAG(strict), .help = "warnings fail too"},
    {.name = "--ignore",
     .value = "ID[@SEL]",
     .take = take_waiver,
     .help = "waive a finding, which stays in the report (repeatable)"},
    {.name = "--no-load", FLAG(no_load), .help = "inspect files only; load no driver"},
    {.name = "--sysroot",
     .value = "DIR",
     .take = take_sysroot,
     .help = "inspect the machine recorded under DIR; implies --no-load"},
    {.name = "--timeout",
     .value = "S",
     .take = take_timeout,
     .help = "longest a driver may go without progress (30)"},
    {.name = "--deadline",
     .value = "S",
     .take = take_deadline,
     .help = "limit for the whole run (none)"},
    {.name = "--seed", .value = "N", .take = take_seed, .help = "seed of the test inputs (1)"},
    {.name = "--label",
     .value = "NAME",
     .take = take_label,
     .help = "name this machine in the report"},
    {.name = "--format",
     .value = "FORMAT",
     .take = take_format,
     .help = "text (the default) or json"},
    {.name = "-o",
     .alias = "--output",
     .value = "FILE",
     .take = take_file,
     .help = "also write a .txt or .json file (repeatable)"},
    {.name = "-v", .alias = "--verbose", FLAG(verbose), .help = "show everything"},
};

static char *unknown_option(const char *name)
{
    AUTO_STRINGS struct strings names = strings_split("--help --version", " ");
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        strings_add(&names,
                    known_options[i].alias ? known_options[i].alias : known_options[i].name);
    AUTO_FREE char *bare = format("%s", name + strspn(name, "-"));
    AUTO_FREE char *dashed = format("--%s", bare);
    if (format_named(bare))
        return format("unknown option '%s'; did you mean '--format %s'?", name, bare);
    enum level level = LEVEL_QUICK;
    if (level_parse(bare, &level))
        return format("unknown option '%s'; did you mean '--level %s'?", name, bare);
    const char *closest = closest_choice(dashed, &names);
    return closest ? format("unknown option '%s'; did you mean '%s'?", name, closest)
                   : format("unknown option '%s'", name);
}

static const struct option *option_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (same(known_options[i].name, name) ||
            (known_options[i].alias && same(known_options[i].alias, name)))
            return &known_options[i];
    return NULL;
}

/* Moves `*argument` past a value that stands by itself. */
static char *take_option(struct options *options, const char *word, char ***argument)
{
    const char *attached = strchr(word, '=');
    AUTO_FREE char *name = must_copy_bytes(word, strcspn(word, "="));
    const struct option *option = option_named(name);
    if (!option)
        return unknown_option(name);
    if (!option->value) {
        *((bool *)((char *)options + option->flag)) = true;
        return attached ? format("%s takes no value", name) : NULL;
    }
    const char *next = (*argument)[1];
    if (!attached && (!next || starts_with(next, "--")))
        return format("%s needs a value: %s %s", name, name, option->value);
    const char *value = attached ? attached + 1 : *++*argument;
    AUTO_FREE char *problem = option->take(options, value);
    return problem ? format("%s '%s': %s", name, value, problem) : NULL;
}

static char *take_word(struct options *options, const char *word, bool *has_command)
{
    if (options->command == COMMAND_EXPLAIN && !options->argument) {
        options->argument = word;
        return NULL;
    }
    if (*has_command)
        return format("unexpected argument '%s'", word);
    AUTO_TEXT struct text names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        text_add_item(&names, " ", "%s", commands[i].name);
        if (same(word, commands[i].name)) {
            options->command = (enum command)i;
            *has_command = true;
            return NULL;
        }
    }
    AUTO_FREE char *hint = suggest(word, text_view(&names));
    return format("unknown command '%s'; %s", word, hint);
}

static char *check_kernels_exist(const struct options *options, const char *option,
                                 const struct strings *selectors, bool needs_kernels)
{
    FOR_EACH_STRING (text, *selectors) {
        struct selector selector = selector_from(text);
        const struct api_probe *api = api_probe_named(selector.api);
        bool has_app = options->app || options->command == COMMAND_RUN;
        if (api && api->is_app && !has_app)
            return format("%s '%s': ggml's devices are those of an app; name one with --app",
                          option, text);
        if (*selector.api && (!api || (needs_kernels && !api_has_kernels(api) && !has_app)))
            return format(
                "%s '%s': this doctor %s %s%s", option, text,
                needs_kernels ? "has no kernels for" : "cannot list the devices of",
                api_title(selector.api),
                api ? "; 'doctor devices' lists its devices, and --app checks a build for it" : "");
    }
    return NULL;
}

static char *check_combination(const struct options *options)
{
    bool runs_kernels = options->command != COMMAND_DEVICES && !options->no_load;
    if (options->command == COMMAND_EXPLAIN && !options->argument)
        return must_copy("explain needs a finding's id, or 'all'");
    if (options->command == COMMAND_ENV && options->no_load)
        return must_copy("env prints fixes that were tried, and trying one loads drivers");
    if (options->command == COMMAND_RUN && !(options->program && *options->program))
        return must_copy("run needs a program: doctor run -- CMD...");
    if (options->command == COMMAND_RUN && options->sysroot)
        return must_copy("run starts a program on this machine, not under --sysroot");
    if (options->context && !options->model)
        return must_copy("--ctx is the context of a model; name one with --model");
    if (options->toolchain && options->no_load)
        return must_copy("--toolchain runs the compiler, and here nothing may run");
    if (options->requirements.count && !runs_kernels)
        return must_copy("--require counts devices that pass, but here no kernel runs");
    if ((options->ops.count || options->types.count || options->only_case) && !runs_kernels)
        return must_copy("--op, --type and --case choose among kernels, but here none runs");
    char *problem = check_kernels_exist(options, "--require", &options->requirements, true);
    return problem ? problem
                   : check_kernels_exist(options, "--device", &options->devices, runs_kernels);
}

char *options_parse(int argc, char **argv, struct options *options_ret)
{
    *options_ret = (struct options){.level = LEVEL_STANDARD,
                                    .seed = DEFAULT_SEED,
                                    .started = os_now(),
                                    .timeout = DEFAULT_TIMEOUT,
                                    .format = format_named("text")};
    bool has_command = false;
    for (char **argument = argv + (argc > 0); *argument; argument++) {
        if (options_ret->command == COMMAND_RUN &&
            (same(*argument, "--") || !starts_with(*argument, "-"))) {
            options_ret->program = argument + same(*argument, "--");
            break;
        }
        if (same(*argument, "--help") || same(*argument, "-h") || same(*argument, "--version")) {
            options_ret->command = same(*argument, "--version") ? COMMAND_VERSION : COMMAND_HELP;
            return NULL;
        }
        char *problem = starts_with(*argument, "-")
                            ? take_option(options_ret, *argument, &argument)
                            : take_word(options_ret, *argument, &has_command);
        if (problem)
            return problem;
    }
    return check_combination(options_ret);
}

void options_release(struct options *options)
{
    strings_release(&options->ops);
    strings_release(&options->types);
    strings_release(&options->devices);
    strings_release(&options->requirements);
    strings_release(&options->waivers);
    strings_release(&options->files);
}

json_t *options_to_request(const struct options *options)
{
    json_t *request = json_pack("{ss ss sI sf}", "command", commands[options->command].name,
                                "level", level_name(options->level), "seed",
                                (json_int_t)options->seed, "timeout", options->timeout);
    if (options->deadline > 0)
        set(request, "deadline", json_real(options->deadline));
    set_string(request, "app", options->app);
    set_string(request, "model", options->model);
    if (options->context)
        set_integer(request, "context", (long long)options->context);
    if (options->ops.count)
        set(request, "ops", new_string_array(&options->ops));
    if (options->types.count)
        set(request, "types", new_string_array(&options->types));
    set_string(request, "case", options->only_case);
    set_flag(request, "toolchain", options->toolchain);
    set_string(request, "label", options->label);
    set_string(request, "sysroot", options->sysroot);
    set(request, "devices", new_string_array(&options->devices));
    set(request, "require", new_string_array(&options->requirements));
    set(request, "ignore", new_string_array(&options->waivers));
    set_flag(request, "strict", options->strict);
    set_flag(request, "no_load", options->no_load);
    set_flag(request, "saves_report", options->files.count > 0);
    return request;
}

void options_help(struct text *out)
{
    text_add(out, "Usage: doctor [COMMAND] [OPTION]...\n"
                  "Checks whether this machine can run ggml programs on its GPUs, and says why "
                  "not.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].help)
            text_addf(out, "  %-*s%s\n", HELP_COLUMN - 2, commands[i].usage, commands[i].help);
    text_add(out, "\nOptions:\n");
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        const struct option *option = &known_options[i];
        AUTO_FREE char *usage = format("%s %s", option->name, option->value ? option->value : "");
        text_addf(out, "  %-*s%s\n", HELP_COLUMN - 2, usage, option->help);
    }
    text_add(out, "  --help, --version\n\n"
                  "SEL is TYPE, API, API:TYPE, API:INDEX, API:NAME or pci:ADDRESS.\n"
                  "  Types: gpu, cpu, accelerator. APIs:");
    for (const struct api_probe *const *api = api_probes; *api; api++)
        text_addf(out, " %s%s", (*api)->id, api[1] ? "," : ".");
    text_add(out,
             "\n\nExit status: 0 ready, 1 not ready, 2 unknown (bad usage, cut short, or busy).\n");
}
