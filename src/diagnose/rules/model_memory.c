/* Whether a model fits. */
#include "diagnose/advice/fixes.h"
#include "diagnose/advice/model_flags.h"
#include "diagnose/rules/model.h"
#include "report/model_load.h"

#define RELAXED_LIMITS "UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS"

static struct size_text size_of(double bytes)
{
    return size_text((uint64_t)whole_bytes(bytes));
}

static char *label_of(const struct device *device)
{
    return format("%s (%s)", device->name, device->id);
}

static void add_needs(struct finding *finding, const struct fit *fit)
{
    bool is_known = fit->model->architecture_known || fit->needs.is_counted;
    AUTO_TEXT struct text parts = {0};
    text_addf(&parts, "%s of weights", size_of(fit->needs.weights).text);
    if (fit->needs.cache > 0)
        text_addf(&parts, "%s %s of KV cache", is_known ? "," : " and",
                  size_of(fit->needs.cache).text);
    if (fit->needs.cache > 0 && !fit->model->fixed)
        text_addf(&parts, " for %lld tokens", fit->run.context);
    if (is_known)
        text_addf(&parts, " and %s%s of working memory", fit->needs.is_counted ? "" : "about ",
                  size_of(fit->needs.working).text);
    finding_evidence(finding, "It needs %s%s: %s.", is_known ? "" : "at least ",
                     size_of(fit->needs.total).text, text_view(&parts));
}

static void add_room(const struct diagnosis *diagnosis, struct finding *finding,
                     const struct model_room *room)
{
    for (const struct model_gpu *gpu = room->gpus; gpu < room->gpus + room->gpu_count; gpu++) {
        AUTO_FREE char *label = label_of(gpu->device);
        struct size_text available = size_text((uint64_t)gpu->available);
        if (gpu->set_aside)
            finding_evidence(finding,
                             "%s may use up to %s: %s of its own, and the rest from the host.",
                             label, available.text, size_text((uint64_t)gpu->set_aside).text);
        else if (gpu->shares_host)
            finding_evidence(finding, "%s shares the host's memory, and may use up to %s of it.",
                             label, available.text);
        else
            finding_evidence(finding, "%s has %s%s for it, of %s.", label,
                             gpu->is_measured ? "" : "at most ", available.text,
                             size_text((uint64_t)gpu->total).text);
    }
    long long total = get_integer(diagnosis->facts, "system.memory.total");
    if (room->host_is_limited)
        finding_evidence(
            finding, "A cgroup limits the host's memory to %s, and has %s left.",
            size_text((uint64_t)get_integer(diagnosis->facts, "system.memory.cgroup_limit")).text,
            size_text((uint64_t)room->host).text);
    else if (room->host)
        finding_evidence(finding, "The host has %s available, of %s.",
                         size_text((uint64_t)room->host).text, size_text((uint64_t)total).text);
}

static void add_address_limit(struct finding *finding, const struct fit *fit)
{
    finding_evidence(finding, "`ulimit -v` allows %s, and the program would map %s.",
                     size_text((uint64_t)fit->room.address_limit).text,
                     size_of(model_address_load(fit, &fit->needs)).text);
}

static void add_settings(struct finding *finding, const struct fit *fit)
{
    const struct settings *settings = &fit->model->settings;
    const char *source = get_string(settings->from, "context");
    if (fit->run.context < fit->asked.context)
        finding_evidence(finding, "%s shortens the context from %lld tokens by itself%s.",
                         settings->runner, fit->asked.context,
                         fit->room.gpu_count ? "" : ", but takes all the host's memory for free");
    else if (*settings->runner && !fit->model->fixed && !same(source, "--ctx"))
        finding_evidence(finding, "That context is %s%s.",
                         *source ? "set by " : "the app's default", source);
    if (fit->run.context > model_longest_context(fit->model))
        finding_evidence(finding, "The model was trained for only %lld tokens.",
                         fit->model->trained_context);
    if (fit->outcome == FITS_PARTLY && fit->run.layers < fit->asked.layers)
        finding_evidence(
            finding,
            "%s splits it by itself. It puts about %lld of the %lld layers on the GPU%s, "
            "and runs the rest more slowly on the CPU.",
            settings->runner, fit->run.layers, fit->all_layers,
            plural((long long)fit->room.gpu_count));
}

/* The caller frees it. */
static char *describe_advice(const struct fit *fit, const struct advice *advice)
{
    struct placement placement = advice->placement;
    bool is_shorter = placement.context < fit->run.context;
    struct text text = {0};
    const struct settings *settings = &fit->model->settings;
    long long slots = same(settings->runner, RUNNER_OLLAMA) ? settings->slots : 1;
    if (is_shorter)
        text_addf(&text, "Use a context of %lld tokens%s", placement.context / slots,
                  slots > 1 ? " for each slot" : "");
    if (placement.avoids_gpus)
        text_add(&text, is_shorter ? ", on the CPU alone" : "Run it on the CPU alone");
    else if (advice->app_splits)
        text_addf(&text, "%s %s split it between the GPU and the CPU",
                  is_shorter ? ", and let" : "Let", settings->runner);
    else if (placement.layers && placement.layers < fit->all_layers)
        text_addf(&text, "%s %lld of its %lld layers on the GPU%s and the rest on the CPU",
                  is_shorter ? ", and put" : "Put", placement.layers, fit->all_layers,
                  plural((long long)fit->room.gpu_count));
    else if (!is_shorter)
        text_addf(&text, "Put all its layers on the GPU%s", plural((long long)fit->room.gpu_count));
    return text_take(&text);
}

static bool was_loaded(const struct fit *fit, const struct advice *advice,
                       const struct model_load *load)
{
    json_auto_t *plan = model_plan(fit->model, &fit->room, advice->placement);
    return !advice->app_splits && get_integer(load->plan, "context") == advice->placement.context &&
           get_integer(load->plan, "gpu_layers") == get_integer(plan, "gpu_layers");
}

static void add_advice(struct finding *finding, const struct fit *fit, const struct advice *advice)
{
    AUTO_FREE char *text = describe_advice(fit, advice);
    AUTO_FREE char *flags = model_flags(fit, advice);
    bool is_known = fit->model->architecture_known ||
                    model_needs(fit->model, &fit->room, advice->placement).is_counted;
    const char *caveat = is_known ? "" : " (at most)";
    struct model_load load = model_load_of(fit->model->json);
    struct fix *fix = NULL;
    if (!starts_with(flags, OLLAMA_CONTEXT)) {
        fix = finding_fix(finding, NULL, "%s%s%s%s", text, *flags ? ": " : "", flags, caveat);
    } else if (advice->placement.context < fit->run.context) {
        AUTO_FREE char *where = format("%s%s. Set this where ollama's server starts", text, caveat);
        fix = fix_by_variable(finding, OLLAMA_CONTEXT, flags + sizeof OLLAMA_CONTEXT, where);
    }
    if (fix && was_loaded(fit, advice, &load) && (load.ran || load.failure.json))
        fix->tried = load.ran ? TRIED_AND_WORKED : TRIED_AND_FAILED;
}

static void report_misfit(const struct diagnosis *diagnosis, const struct fit *fit)
{
    AUTO_FREE char *place = describe_place(fit);
    const struct model_room *room = &fit->room;
    struct finding *finding =
        finding_add(diagnosis, MODEL_DOES_NOT_FIT, fit->can_run ? WARNING : ERROR, NULL,
                    base_name(fit->model->path), place, NULL);
    if (room->gpu_count == 1) {
        finding->device = room->gpus[0].device;
        finding->card = finding->device->card;
    }
    add_needs(finding, fit);
    add_settings(finding, fit);
    if (fit->lacks_addresses)
        add_address_limit(finding, fit);
    else
        add_room(diagnosis, finding, room);
    for (size_t i = 0; i < fit->advice_count; i++)
        add_advice(finding, fit, &fit->advice[i]);
    if (!fit->plan.placement.context && !fit->model->fixed)
        finding_evidence(finding, "No shorter context%s would make it fit.",
                         room->gpu_count ? ", and no split with the CPU," : "");
    if (fit->lacks_addresses)
        finding_fix(finding, "ulimit -v unlimited",
                    "Lift the limit, or ask the job's scheduler for more:");
}

static void judge_free_figure(const struct diagnosis *diagnosis, const struct fit *fit,
                              const struct model_gpu *gpu)
{
    bool misleads = gpu->shares_host && gpu->claim;
    if (gpu->is_measured && !misleads)
        return;
    /* For an integrated GPU that claims nothing, the host's figure is the measurement. */
    double all = 0;
    for (size_t i = 0; i < fit->room.gpu_count; i++)
        all += (double)fit->room.gpus[i].available;
    bool matters =
        fit->outcome != FITS || (fit->needs.total > all / 2 && (misleads || !gpu->shares_host));
    const struct device *view = gpu->claim ? gpu->claim : gpu->device;
    struct finding *finding = finding_add_for_device(diagnosis, FREE_MEMORY_NOT_MEASURED,
                                                     matters ? WARNING : INFO, view, NULL);
    if (gpu->claim)
        finding_evidence(finding, "It claims %s free of %s, whatever is in use.",
                         size_text((uint64_t)view->memory_free).text,
                         size_text((uint64_t)view->memory_total).text);
    else
        finding_evidence(finding, "No driver tells how much of its %s is free.",
                         size_text((uint64_t)gpu->total).text);
    if (gpu->shares_host && fit->room.host)
        finding_evidence(finding, "That is the host's memory, of which %s is available.",
                         size_text((uint64_t)fit->room.host).text);
    else
        finding_evidence(finding, "The sums take it that nothing else uses the card.");
}

static void judge_allocation(const struct diagnosis *diagnosis, const struct fit *fit,
                             const struct model_gpu *gpu)
{
    double weight = get_number(fit->model->largest_tensor, "bytes");
    bool is_cache = fit->needs.largest_cache_tensor > weight;
    double largest = is_cache ? fit->needs.largest_cache_tensor : weight;
    const char *backend = gpu->device->backend;
    bool can_relax = same(gpu->device->vendor_id, VENDOR_INTEL) &&
                     (same(backend, API_SYCL) || !gpu->device->is_apps);
    if (!gpu->largest_allocation || largest <= (double)gpu->largest_allocation ||
        (can_relax && string_is(diagnosis->variables, RELAXED_LIMITS, "1")))
        return;
    /* The Vulkan backend leaves such a weight to the CPU. Of several GPUs, another may get it. */
    bool is_fatal = gpu->device->is_apps && fit->room.gpu_count == 1 &&
                    (is_cache || !same(backend, API_VULKAN));
    struct finding *finding =
        finding_add_for_device(diagnosis, DEVICE_LIMIT_EXCEEDED, is_fatal ? ERROR : WARNING,
                               gpu->device, base_name(fit->model->path));
    finding->link = "model";
    finding_evidence(finding, "%s%s takes %s, and the device gives at most %s in one allocation.",
                     is_cache ? "One layer's tensor in the KV cache" : "The tensor ",
                     is_cache ? "" : get_string(fit->model->largest_tensor, "name"),
                     size_of(largest).text, size_text((uint64_t)gpu->largest_allocation).text);

    if (can_relax)
        fix_by_variable(finding, RELAXED_LIMITS, "1", "For a SYCL program, lift the limit");
    finding_fix(finding, NULL, "%s",
                is_cache ? "Use a shorter context."
                         : "Use a smaller quantisation, or keep that tensor on the CPU with "
                           "llama.cpp's --override-tensor.");
}

void judge_model_memory(const struct diagnosis *diagnosis)
{
    struct fit fit = model_fit(diagnosis);
    if (fit.outcome == FITS_PARTLY || fit.outcome == DOES_NOT_FIT)
        report_misfit(diagnosis, &fit);
    for (size_t i = 0; i < fit.room.gpu_count && fit.asked.layers; i++) {
        judge_free_figure(diagnosis, &fit, &fit.room.gpus[i]);
        if (fit.layers > 0)
            judge_allocation(diagnosis, &fit, &fit.room.gpus[i]);
    }
}
