#include "diagnose/situation/model_fit.h"

#include <stdint.h>

#define MIB 1048576.0
#define GIB ((long long)1 << 30)
#define AMPLE 0x1p62
#define HOST_SPARE (512 * MIB)
/* For the program's libraries, stacks and vocabulary, where the app has not shown its own. */
#define PROGRAM_ADDRESS_SPACE (256 * MIB)

/* The bytes that a placement leaves over, or that it lacks. */
typedef double (*slack_of)(const struct fit *fit, const struct model_needs *needs);

static long long lesser(long long a, long long b)
{
    return a < b ? a : b;
}

double model_host_load(const struct fit *fit, const struct model_needs *needs)
{
    double load = needs->on_host;
    for (size_t i = 0; i < fit->room.gpu_count; i++)
        if (fit->room.gpus[i].shares_host)
            load += larger(0, needs->on_gpus[i] - (double)fit->room.gpus[i].set_aside);
    return load;
}

/* The whole file is mapped, whatever is then copied from it. */
double model_address_load(const struct fit *fit, const struct model_needs *needs)
{
    double program = get_number(json_array_get(fit->model->accounts, 0), "address_space");
    double weights =
        fit->model->settings.no_mmap ? needs->host_weights : fit->model->weights + needs->repacked;
    return (program > 0 ? program : PROGRAM_ADDRESS_SPACE) + weights + needs->on_host -
           needs->host_weights;
}

/* CUDA and Vulkan expand one layer's quantised cache to F16, outside the buffers. */
static double expanded_cache(const struct fit *fit, const struct model_needs *needs)
{
    const struct settings *settings = &fit->model->settings;
    bool is_quantised = contains(settings->key_type, "q") || contains(settings->value_type, "q");
    return is_quantised ? 4 * needs->largest_cache_tensor : 0;
}

static double gpu_slack(const struct fit *fit, const struct model_needs *needs)
{
    double slack = AMPLE;
    for (size_t i = 0; i < fit->room.gpu_count; i++)
        if (needs->on_gpus[i] > 0)
            slack = smaller(slack, (double)fit->room.gpus[i].available - needs->on_gpus[i] -
                                       expanded_cache(fit, needs));
    return slack;
}

/* A host of unknown size takes anything. */
static double host_slack(const struct fit *fit, const struct model_needs *needs)
{
    const struct model_room *room = &fit->room;
    double host = room->host ? (double)room->host - model_host_load(fit, needs) : AMPLE;
    double addresses =
        room->address_limit ? (double)room->address_limit - model_address_load(fit, needs) : AMPLE;
    return smaller(host, addresses);
}

static double whole_slack(const struct fit *fit, const struct model_needs *needs)
{
    return smaller(gpu_slack(fit, needs), host_slack(fit, needs));
}

/* A context that is advised must not take the host's last byte. */
static double slack_for_advice(const struct fit *fit, const struct model_needs *needs)
{
    double spare = smaller(HOST_SPARE, (needs->cache + needs->working) / 2);
    return smaller(gpu_slack(fit, needs), host_slack(fit, needs) - spare);
}

/* As an app that fits by itself sees it. llama.cpp believes each driver, and without a GPU it takes
 * all the host's memory for free. */
static double apps_slack(const struct fit *fit, const struct model_needs *needs)
{
    const struct settings *settings = &fit->model->settings;
    double margin = (double)settings->fit_margin * MIB;
    if (same(settings->runner, RUNNER_OLLAMA))
        return gpu_slack(fit, needs);
    if (!fit->room.gpu_count)
        return settings->fits_host && fit->room.host_total
                   ? (double)fit->room.host_total - margin - needs->total
                   : AMPLE;
    double slack = AMPLE;
    for (size_t i = 0; i < fit->room.gpu_count; i++)
        slack = smaller(slack, (double)fit->room.gpus[i].believed - margin - needs->on_gpus[i]);
    return slack;
}

static struct model_needs needs_of(struct fit *fit, struct placement placement)
{
    if (!fit->unasked.context && placement.context <= LONGEST_DRY_CONTEXT &&
        !model_account(fit->model, &fit->room, placement))
        fit->unasked = placement;
    return model_needs(fit->model, &fit->room, placement);
}

static double slack_at(struct fit *fit, slack_of slack, struct placement placement)
{
    struct model_needs needs = needs_of(fit, placement);
    return slack(fit, &needs);
}

static bool fits(struct fit *fit, struct placement placement)
{
    return slack_at(fit, whole_slack, placement) >= 0;
}

/* Lowers `*value`, which is a member of `*placement`, to the most that fits among `least` and the
 * steps above it, or else to 0. Each trial may cost the app a load, and memory grows nearly in
 * proportion, so this interpolates. It halves only where that fails to converge. */
static void lower(struct fit *fit, slack_of slack, struct placement *placement, long long *value,
                  long long least, long long step)
{
    long long high = *value;
    double lacking = -slack_at(fit, slack, *placement);
    if (lacking <= 0)
        return;
    long long low = *value = lesser(least, high);
    double spare = slack_at(fit, slack, *placement);
    for (int trial = 0; spare >= 0 && low + step < high; trial++) {
        double share = trial > 3 && trial % 2 ? 0.5 : spare / (spare + lacking);
        long long steps = (long long)(share * (double)(high - low - 1)) / step;
        *value = low + (steps ? steps : 1) * step;
        double left = slack_at(fit, slack, *placement);
        *(left >= 0 ? &low : &high) = *value;
        *(left >= 0 ? &spare : &lacking) = left >= 0 ? left : -left;
    }
    *value = spare >= 0 ? low : 0;
}

static long long context_step(const struct fit *fit)
{
    return CONTEXT_STEP * settings_caches(&fit->model->settings);
}

static struct placement with_shorter_context(struct fit *fit, slack_of slack,
                                             struct placement placement, long long least)
{
    lower(fit, slack, &placement, &placement.context, least, context_step(fit));
    return placement;
}

static struct placement with_fewer_layers(struct fit *fit, slack_of slack,
                                          struct placement placement)
{
    if (fit->room.gpu_count)
        lower(fit, slack, &placement, &placement.layers, 1, 1);
    placement.avoids_gpus = fit->room.gpu_count && !placement.layers;
    return placement;
}

long long model_longest_context(const struct model *model)
{
    return model->trained_context ? model->trained_context * settings_caches(&model->settings)
                                  : INT32_MAX;
}

static struct placement as_asked(const struct fit *fit)
{
    const struct model *model = fit->model;
    long long context = model_asked_context(model);
    long long memory = 0;
    for (size_t i = 0; i < fit->room.gpu_count; i++)
        memory += fit->room.gpus[i].total;
    if (model->settings.context_by_memory && !has(model->settings.from, "context") &&
        memory >= 23 * GIB)
        context = lesser((memory >= 47 * GIB ? 262144 : 32768) * model->settings.slots,
                         model_longest_context(model));
    return (struct placement){context, lesser(model_asked_layers(model), fit->all_layers), false};
}

static bool app_would_split(const struct settings *settings)
{
    return settings->fit && !has(settings->from, "gpu_layers") && !settings->cpu_experts &&
           !*settings->tensor_overrides && !*settings->tensor_split;
}

/* llama.cpp first shortens a context that the user left open, and then moves weights. */
static struct placement as_the_app_fits_it(struct fit *fit)
{
    const struct settings *settings = &fit->model->settings;
    struct placement run = fit->asked;
    long long least = lesser(settings->fit_context, run.context);
    if (settings->fit && least && !has(settings->from, "context")) {
        run = with_shorter_context(fit, apps_slack, run, least);
        run.context = run.context ? run.context : least;
    }
    return app_would_split(settings) && run.layers ? with_fewer_layers(fit, apps_slack, run) : run;
}

/* The most layers that fit at this context, with the rest on the host; or else no context. */
static struct placement best_split(struct fit *fit, long long context)
{
    struct placement split =
        with_fewer_layers(fit, gpu_slack, (struct placement){context, fit->all_layers, false});
    return fits(fit, split) ? split : (struct placement){0};
}

static bool has_experts(const struct model *model)
{
    return get_integer(model->widths, "experts_used") > 0;
}

/* Only the app can keep every layer on the GPU and move just experts, which is much faster. */
static void advise(struct fit *fit, struct placement placement)
{
    const struct settings *settings = &fit->model->settings;
    bool is_better_left = same(settings->runner, RUNNER_OLLAMA) ||
                          (settings->can_fit && has_experts(fit->model) && !settings->cpu_experts &&
                           !*settings->tensor_overrides && !placement.avoids_gpus);
    if (placement.context)
        fit->advice[fit->advice_count++] =
            (struct advice){placement, is_better_left && placement.layers < fit->all_layers};
}

static long long longest_advised(const struct fit *fit)
{
    return lesser(fit->run.context, model_longest_context(fit->model));
}

static long long useful_context(const struct fit *fit)
{
    return lesser(USUAL_CONTEXT * settings_caches(&fit->model->settings), longest_advised(fit));
}

/* `split` is the best one at the longest context, or has none. A shorter context comes first,
 * unless it is too short to be of use. */
static void find_advice(struct fit *fit, struct placement split)
{
    bool keeps_layers = has(fit->model->settings.from, "gpu_layers");
    struct placement whole = {longest_advised(fit),
                              keeps_layers ? fit->asked.layers : fit->all_layers, false};
    whole = fit->model->fixed
                ? (struct placement){0}
                : with_shorter_context(fit, slack_for_advice, whole, context_step(fit));
    long long useful = useful_context(fit);
    bool is_useful = whole.context >= useful;
    bool seeks_split =
        fit->room.gpu_count && !fit->model->fixed && !is_useful && fit->outcome != FITS_PARTLY;
    for (long long context = useful; seeks_split && !split.context && context > whole.context;
         context = context / 2 / context_step(fit) * context_step(fit))
        split = best_split(fit, context);
    if (split.context == whole.context && split.layers == whole.layers)
        split.context = 0;
    advise(fit, is_useful ? whole : split);
    advise(fit, is_useful ? split : whole);
}

static bool keeps_what_was_set(const struct fit *fit, struct placement placement)
{
    const json_t *from = fit->model->settings.from;
    return !fit->model->fixed &&
           (!has(from, "context") || placement.context == fit->asked.context) &&
           (!has(from, "gpu_layers") || placement.layers == fit->asked.layers);
}

static void weigh_misfit(struct fit *fit)
{
    struct placement split = best_split(fit, longest_advised(fit));
    fit->layers = split.context == fit->run.context ? split.layers : -1;
    fit->outcome = fit->layers >= 0 && keeps_what_was_set(fit, split) ? FITS_PARTLY : DOES_NOT_FIT;
    find_advice(fit, split);
    for (size_t i = 0; i < fit->advice_count; i++)
        fit->can_run |= keeps_what_was_set(fit, fit->advice[i].placement);
    fit->plan = fit->advice[0];
}

/* Older releases use a GPU only when they are told to. */
static void offer_idle_gpu(struct fit *fit)
{
    if (fit->run.layers || !fit->room.gpu_count || has(fit->model->settings.from, "gpu_layers"))
        return;
    struct placement split = best_split(fit, fit->run.context);
    if (split.layers)
        fit->plan.placement = split;
}

static void weigh_fit(struct fit *fit)
{
    bool is_split = fit->run.layers < fit->asked.layers;
    fit->outcome = is_split ? FITS_PARTLY : FITS;
    fit->layers = fit->run.layers;
    fit->can_run = true;
    fit->plan = (struct advice){fit->run, is_split};
    if (is_split)
        find_advice(fit, (struct placement){0});
    else
        offer_idle_gpu(fit);
    if (fit->advice[0].placement.context >= useful_context(fit))
        fit->plan = fit->advice[0];
}

static bool is_open(const struct fit *fit)
{
    const struct model_room *room = &fit->room;
    if (fit->outcome == FITS)
        return !room->host && (!room->gpu_count || room->gpus[0].shares_host);
    return room->has_unknown_gpu ||
           (*fit->model->settings.tensor_overrides && room->gpu_count && !fit->needs.is_counted);
}

struct fit model_fit(const struct diagnosis *diagnosis)
{
    struct fit fit = {.model = &diagnosis->model, .room = model_room_find(diagnosis)};
    fit.all_layers = fit.room.gpu_count ? model_layer_count(fit.model) : 0;
    fit.asked = as_asked(&fit);
    fit.run = as_the_app_fits_it(&fit);
    fit.needs = needs_of(&fit, fit.run);
    fit.lacks_addresses = fit.room.address_limit &&
                          model_address_load(&fit, &fit.needs) > (double)fit.room.address_limit;
    if (whole_slack(&fit, &fit.needs) >= 0)
        weigh_fit(&fit);
    else
        weigh_misfit(&fit);
    if (is_open(&fit)) {
        fit.outcome = FIT_UNKNOWN;
        fit.plan = (struct advice){0};
    }
    return fit;
}

char *describe_place(const struct fit *fit)
{
    const struct model_room *room = &fit->room;
    if (fit->lacks_addresses)
        return must_copy("in the address space that is allowed");
    if (!fit->asked.layers)
        return must_copy("in the host's memory");
    return room->gpu_count > 1 ? format("on %zu GPUs", room->gpu_count)
                               : format("on %s", room->gpus[0].device->name);
}
