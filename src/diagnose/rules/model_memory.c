/* Whether a model fits. */
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/model.h"
#include "diagnose/situation/model_fit.h"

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
    bool is_known = fit->model->architecture_known;
    AUTO_TEXT struct text parts = {0};
    text_addf(&parts, "%s of weights", size_of(fit->needs.weights).text);
    if (fit->needs.cache > 0)
        text_addf(&parts, "%s %s of KV cache", is_known ? "," : " and",
                  size_of(fit->needs.cache).text);
    if (fit->needs.cache > 0 && !fit->model->fixed)
        text_addf(&parts, " for %lld tokens", fit->context);
    if (is_known)
        text_addf(&parts, " and about %s of working memory", size_of(fit->needs.working).text);
    finding_evidence(finding, "It needs %s%s: %s.", is_known ? "" : "at least ",
                     size_of(fit->needs.total).text, text_view(&parts));
}

static void add_room(const struct diagnosis *diagnosis, struct finding *finding,
                     const struct model_room *room)
{
    for (const struct model_gpu *gpu = room->gpus; gpu < room->gpus + room->gpu_count; gpu++) {
        AUTO_FREE char *label = label_of(gpu->device);
        struct size_text available = size_text((uint64_t)gpu->available);
        if (gpu->shares_host)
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

/* The flags are llama.cpp's, which loads no safetensors. */
static void add_advice(struct finding *finding, const struct fit *fit, long long context,
                       long long layers)
{
    bool is_split = layers < fit->all_layers;
    AUTO_TEXT struct text advice = {0};
    if (context < fit->context)
        text_addf(&advice, "Use a context of %lld tokens%s", context, is_split ? ", and put" : "");
    else
        text_add(&advice, "Put");
    if (is_split)
        text_addf(&advice, " %lld of its %lld layers on the GPU%s and the rest on the CPU", layers,
                  fit->all_layers, plural((long long)fit->room.gpu_count));
    if (same(fit->model->format, "gguf")) {
        text_add(&advice, ":");
        if (fit->all_layers)
            text_addf(&advice, " -ngl %lld", layers);
        text_addf(&advice, " -c %lld", context);
    }
    finding_fix(finding, NULL, "%s%s", text_view(&advice),
                fit->model->architecture_known ? "" : " (at most)");
}

static void report_misfit(const struct diagnosis *diagnosis, const struct fit *fit)
{
    AUTO_FREE char *place = describe_room(&fit->room);
    const struct model_room *room = &fit->room;
    long long for_all = model_context_that_fits(fit->model, fit->context, room, fit->all_layers);
    long long for_some = model_context_that_fits(fit->model, fit->context, room, 0);
    /* Without --ctx, nobody asked for the context that is too long. */
    bool can_run = !fit->model->fixed && (fit->layers >= 0 || (for_some && !fit->model->context));
    struct finding *finding = finding_add(diagnosis, MODEL_DOES_NOT_FIT, can_run ? WARNING : ERROR,
                                          NULL, base_name(fit->model->path), place, NULL);
    if (room->gpu_count == 1) {
        finding->device = room->gpus[0].device;
        finding->card = finding->device->card;
    }
    add_needs(finding, fit);
    add_room(diagnosis, finding, room);
    if (fit->model->fixed) {
        if (fit->layers >= 0)
            finding_fix(finding, NULL, "Run it on the CPU, or use a smaller model: --no-gpu");
        return;
    }
    if (for_all)
        add_advice(finding, fit, for_all, fit->all_layers);
    if (fit->layers >= 0)
        add_advice(finding, fit, fit->context, fit->layers);
    else if (for_some > for_all)
        add_advice(finding, fit, for_some, model_layers_that_fit(fit->model, for_some, room));
    else if (!for_all)
        finding_evidence(finding, "No shorter context%s would make it fit.",
                         room->gpu_count ? ", and no split with the CPU," : "");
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
    bool matters = fit->layers < fit->all_layers ||
                   (fit->needs.total > all / 2 && (misleads || !gpu->shares_host));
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
    for (size_t i = 0; i < fit.room.gpu_count; i++) {
        judge_free_figure(diagnosis, &fit, &fit.room.gpus[i]);
        if (fit.layers > 0)
            judge_allocation(diagnosis, &fit, &fit.room.gpus[i]);
    }
}
