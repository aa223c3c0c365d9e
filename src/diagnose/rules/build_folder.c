/* What a CMake build was configured to be, against what it is. */
#include "base/shell.h"
#include "diagnose/advice/cmake_fixes.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
#include "report/toolchain_stage.h"

#define NAMED_FILES 3

static bool is_debug(const char *configuration)
{
    return same_ignoring_case(configuration, "Debug");
}

static bool is_named_debug(const char *folder)
{
    AUTO_STRINGS struct strings words = strings_split(base_name(folder), "-_. ");
    bool found = false;
    FOR_EACH_STRING (word, words) {
        if (same_ignoring_case(word, "no") || same_ignoring_case(word, "non"))
            return false;
        found |= is_debug(word) || same_ignoring_case(word, "dbg");
    }
    return found;
}

/* Why the user seems to have wanted Debug from a build that is something else, or null. */
static const char *sign_of_debug(const json_t *cmake)
{
    if (get_flag(cmake, "multi_config"))
        return is_debug(get_string(cmake, "build_type"))
                   ? "CMAKE_BUILD_TYPE is Debug, but this generator heeds only --config."
                   : NULL;
    if (is_debug(get_string(cmake, "configuration_types")))
        return "CMAKE_CONFIGURATION_TYPES asks for Debug, but this generator ignores that too.";
    return is_named_debug(get_string(cmake, "folder"))
               ? "The folder's name says that Debug was wanted."
               : NULL;
}

static bool variable_asks_for_lines(const json_t *cmake, const char *variable,
                                    const char *configuration)
{
    static const char *const levels = "-g -g1 -g2 -g3 -gmlt -gline-tables-only -gfull";
    AUTO_FREE char *flags = cmake_flags_for(cmake, variable, configuration);
    AUTO_STRINGS struct strings words = strings_split(flags, " \t");
    bool asks = false;
    FOR_EACH_STRING (word, words)
        asks = !same(word, "-g0") && (asks || contains_word(levels, word) ||
                                      starts_with(word, "-ggdb") || starts_with(word, "-gdwarf"));
    return asks;
}

static bool asks_for_lines(const json_t *cmake, const char *configuration)
{
    return (!has(cmake, "c") || variable_asks_for_lines(cmake, "CMAKE_C_FLAGS", configuration)) &&
           (!has(cmake, "cxx") || variable_asks_for_lines(cmake, "CMAKE_CXX_FLAGS", configuration));
}

static struct finding *judge_configuration(const struct diagnosis *diagnosis, const json_t *cmake)
{
    const char *type = get_string(cmake, "build_type");
    if (get_flag(cmake, "multi_config") || is_debug(type))
        return NULL;
    const char *sign = asks_for_lines(cmake, type) ? NULL : sign_of_debug(cmake);
    struct finding *finding =
        finding_add(diagnosis, BUILD_CONFIG_IGNORED, sign ? WARNING : INFO, NULL, NULL);
    finding_evidence(finding,
                     "The generator %s builds only CMAKE_BUILD_TYPE, which is %s%s, and ignores "
                     "`cmake --build --config`.",
                     get_string(cmake, "generator"), *type ? type : "empty",
                     same(type, "Release") ? " (ggml and llama.cpp set that when none is given)"
                                           : "");
    if (sign)
        finding_evidence(finding, "%s", sign);
    json_auto_t *variables = json_pack("{ss}", "CMAKE_BUILD_TYPE", "Debug");
    fix_by_configuring(finding, cmake, variables, "Debug", "For a Debug build");
    return finding;
}

/* One word of flags without what makes the linker strip; empty if that was all. The caller frees
 * it.
 */
static char *without_stripping(const char *word)
{
    if (!starts_with(word, "-Wl,"))
        return must_copy(same(word, "-s") ? "" : word);
    AUTO_STRINGS struct strings options = strings_split(word, ",");
    AUTO_STRINGS struct strings kept = {0};
    FOR_EACH_STRING (option, options)
        if (!contains_word("-s -S --strip-all --strip-debug", option))
            strings_add(&kept, option);
    if (kept.count == options.count)
        return must_copy(word);
    return kept.count > 1 ? strings_join(&kept, ",") : must_copy("");
}

static void drop_stripping(json_t *variables, const json_t *cmake, const char *name)
{
    AUTO_STRINGS struct strings words = strings_split(get_string(get(cmake, "flags"), name), " \t");
    AUTO_TEXT struct text kept = {0};
    bool strips = false;
    FOR_EACH_STRING (word, words) {
        AUTO_FREE char *rest = without_stripping(word);
        strips |= !same(rest, word);
        if (*rest)
            text_add_item(&kept, " ", "%s", rest);
    }
    if (strips)
        set(variables, name, new_string(text_view(&kept)));
}

/* The variables that strip what a configuration links, with values that do not. */
static json_t *unstripped_variables(const json_t *cmake, const char *configuration)
{
    static const char *const names[] = {"CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS",
                                        "CMAKE_EXE_LINKER_FLAGS", "CMAKE_SHARED_LINKER_FLAGS",
                                        "CMAKE_MODULE_LINKER_FLAGS"};
    json_t *variables = json_object();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO_FREE char *specific = cmake_variable_for(names[i], configuration);
        drop_stripping(variables, cmake, names[i]);
        drop_stripping(variables, cmake, specific);
    }
    return variables;
}

static void fix_by_flags(struct finding *finding, const json_t *cmake, bool wants_debug)
{
    const char *now = get_string(cmake, "configuration");
    const char *wanted = asks_for_lines(cmake, now) ? now
                         : wants_debug              ? "Debug"
                                                    : "RelWithDebInfo";
    json_auto_t *variables = unstripped_variables(cmake, wanted);
    if (!same_ignoring_case(wanted, now) && !get_flag(cmake, "multi_config"))
        set(variables, "CMAKE_BUILD_TYPE", new_string(wanted));
    if (!asks_for_lines(cmake, wanted)) {
        variables_add_flag(variables, cmake, "CMAKE_C_FLAGS", wanted, "-g");
        variables_add_flag(variables, cmake, "CMAKE_CXX_FLAGS", wanted, "-g");
    }
    fix_by_configuring(finding, cmake, variables, wanted, "To get them");
}

/* CMake takes a file that was stripped afterwards to be up to date. */
static void fix_by_linking_again(struct finding *finding, const json_t *cmake, const json_t *bare)
{
    AUTO_TEXT struct text files = {0};
    FOR_EACH (binary, bare) {
        AUTO_FREE char *quoted = shell_quote(get_string(binary, "path"));
        text_add_item(&files, " ", "%s", quoted);
    }
    AUTO_FREE char *build = cmake_build_command(cmake, get_string(cmake, "configuration"));
    AUTO_FREE char *command = format("rm %s && %s", text_view(&files), build);
    finding_fix(finding, command, "Build again:");
}

static void explain_bareness(struct finding *finding, const json_t *cmake, const json_t *bare,
                             bool wants_debug)
{
    const char *configuration = get_string(cmake, "configuration");
    const json_t *first = json_array_get(bare, 0);
    json_auto_t *stripping = unstripped_variables(cmake, configuration);
    FOR_EACH_MEMBER (name, value, stripping)
        finding_evidence(finding, "%s is \"%s\", which makes the linker strip them.", name,
                         get_string(get(cmake, "flags"), name));
    if (!asks_for_lines(cmake, configuration))
        finding_evidence(finding, "The configuration is %s, whose flags have no -g.",
                         *configuration ? configuration : "not set");
    if (json_object_size(stripping) || !asks_for_lines(cmake, configuration)) {
        fix_by_flags(finding, cmake, wants_debug);
        return;
    }
    if (has(first, "debug_link"))
        finding_evidence(finding, "They were moved to %s, which is missing or from another build.",
                         get_string(first, "debug_link"));
    else if (!get_flag(first, "has_symbols"))
        finding_evidence(finding, "The flags of %s have -g, so they were stripped afterwards.",
                         configuration);
    else
        finding_evidence(finding,
                         "The flags of %s have -g, so the build has not been run to its end since "
                         "they were set, or the symbols were stripped afterwards.",
                         configuration);
    fix_by_linking_again(finding, cmake, bare);
}

static bool spoils_a_stack(const struct diagnosis *diagnosis, const json_t *binary)
{
    const char *id = get_string(binary, "build_id");
    FOR_ALL (finding, diagnosis->findings)
        FOR_EACH (frame, get(finding->crash, "frames"))
            if (!has(frame, "line") && (string_is(frame, "module", get_string(binary, "path")) ||
                                        (*id && string_is(frame, "build_id", id))))
                return true;
    return false;
}

static char *name_files(const json_t *bare)
{
    struct text names = {0};
    size_t count = json_array_size(bare);
    FOR_EACH (binary, bare)
        if (binary_index < (count > NAMED_FILES ? 1 : count))
            text_add_item(&names, binary_index + 1 == count ? " and " : ", ", "%s",
                          base_name(get_string(binary, "path")));
    if (count > NAMED_FILES)
        text_addf(&names, " and %zu other files", count - 1);
    text_add(&names, count == 1 ? " has" : " have");
    return text_take(&names);
}

static void judge_symbols(const struct diagnosis *diagnosis, const json_t *cmake,
                          const struct finding *ignored)
{
    const char *configuration = get_string(cmake, "configuration");
    json_auto_t *bare = json_array();
    bool in_stack = false;
    FOR_EACH (binary, get(cmake, "binaries")) {
        /* The C library's start-up code can bring lines of its own into a file built without -g. */
        bool spoils = spoils_a_stack(diagnosis, binary);
        if (get_flag(binary, "has_debug_info") && (!spoils || asks_for_lines(cmake, configuration)))
            continue;
        json_array_append(bare, binary);
        in_stack |= spoils;
    }
    if (!json_array_size(bare))
        return;
    bool wants_debug = is_debug(configuration) || sign_of_debug(cmake);
    AUTO_FREE char *files = name_files(bare);
    struct finding *finding =
        finding_add(diagnosis, DEBUG_SYMBOLS_MISSING, wants_debug || in_stack ? WARNING : INFO,
                    NULL, files, NULL);
    if (in_stack)
        finding_evidence(finding, "That is why a stack in this report lacks source lines.");
    if (get_flag(cmake, "multi_config") && !is_debug(configuration) && sign_of_debug(cmake))
        finding_evidence(finding, "%s", sign_of_debug(cmake));
    else if (in_stack && ignored && ignored->severity == INFO)
        finding_evidence(finding, "`--config Debug` has no effect with %s.",
                         get_string(cmake, "generator"));
    explain_bareness(finding, cmake, bare, wants_debug);
    if (ignored && ignored->severity > INFO)
        finding_blame(diagnosis, finding, ignored);
}

/* What works of a build that stopped half-way must not pass for the whole. */
static void judge_progress(const struct diagnosis *diagnosis, const json_t *cmake)
{
    bool unbuilt = get_flag(cmake, "unbuilt");
    if (!unbuilt && (!cmake_wants_sycl(cmake) || get_flag(cmake, "has_sycl_backend")))
        return;
    struct finding *finding =
        add_incomplete(diagnosis, unbuilt ? "the app has not been built"
                                          : "the app's SYCL backend has not been built");
    finding_evidence(finding, "%s is configured%s.", get_string(cmake, "folder"),
                     unbuilt ? ", and has no program or library yet"
                             : " with GGML_SYCL=ON, and has no libggml-sycl");
    AUTO_FREE char *build = cmake_build_command(cmake, get_string(cmake, "configuration"));
    finding_fix(finding, build, "Build it, and run doctor again:");
    finding->link = "toolchain";
}

void rule_build_folder(const struct diagnosis *diagnosis)
{
    const json_t *cmake = get(diagnosis->facts, "cmake");
    if (!cmake)
        return;
    judge_progress(diagnosis, cmake);
    /* Advice from half of the flags would mislead, and its commands would drop the other half. */
    if (!has(cmake, "damage"))
        judge_symbols(diagnosis, cmake, judge_configuration(diagnosis, cmake));
}
