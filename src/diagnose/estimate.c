#include "diagnose/estimate.h"

#include "diagnose/advice/model_flags.h"

/* Each token reads the weights once, and layers that are spread over cards run one after another.
 */
static double most_tokens_per_second(const struct diagnosis *diagnosis, const struct fit *fit)
{
    long long bandwidth = 0;
    FOR_ALL (device, diagnosis->devices)
        if (!device->card == !fit->room.gpu_count &&
            device->speed[SPEED_BANDWIDTH] > (double)bandwidth)
            bandwidth = (long long)device->speed[SPEED_BANDWIDTH];
    bool is_known = fit->model->read_per_token > 0 && fit->model->architecture_known &&
                    fit->outcome == FITS && fit->run.layers == fit->all_layers;
    return is_known ? (double)bandwidth * 1e9 / fit->model->read_per_token : 0;
}

static json_t *needs_of(const struct fit *fit, struct placement placement)
{
    struct model_needs needs = model_needs(fit->model, &fit->room, placement);
    json_t *json = json_pack("{s[]}", "devices");
    set_integer(json, "host", whole_bytes(model_host_load(fit, &needs)));
    for (size_t i = 0; i < fit->room.gpu_count; i++) {
        const struct model_gpu *gpu = &fit->room.gpus[i];
        if (needs.on_gpus[i] <= 0)
            continue;
        json_t *device = append(json, "devices", json_object());
        set_string(device, "id", gpu->device->id);
        set_integer(device, "buffers", whole_bytes(needs.on_gpus[i]));
        set_integer(device, "bytes", whole_bytes(needs.on_gpus[i] + (double)gpu->driver));
    }
    return json;
}

static void add_plan(json_t *estimate, const struct fit *fit)
{
    AUTO_FREE char *flags = model_flags(fit, &fit->plan);
    set_string(estimate, "flags", flags);
    set(estimate, "plan", model_plan(fit->model, &fit->room, fit->plan.placement));
    set(estimate, "needs", needs_of(fit, fit->plan.placement));
}

json_t *estimate_of(const struct diagnosis *diagnosis)
{
    static const char *const outcomes[] = {[FITS] = "fits",
                                           [FITS_PARTLY] = "partly",
                                           [DOES_NOT_FIT] = "no",
                                           [FIT_UNKNOWN] = "unknown"};
    struct fit fit = model_fit(diagnosis);
    AUTO_FREE char *place = describe_place(&fit);
    json_t *estimate = json_object();
    set_integer(estimate, "context", fit.run.context);
    if (fit.run.context < fit.asked.context)
        set_integer(estimate, "shortened_from", fit.asked.context);
    set_integer(estimate, "cache", whole_bytes(fit.needs.cache));
    set_integer(estimate, "working", whole_bytes(fit.needs.working));
    set_integer(estimate, "total", whole_bytes(fit.needs.total));
    if (fit.needs.is_counted)
        set_flag(estimate, "counted_by_app", true);
    set_string(estimate, "outcome", outcomes[fit.outcome]);
    set_string(estimate, "where", place);
    set_flag(estimate, "on_gpu", fit.room.gpu_count && fit.asked.layers);
    set_flag(estimate, "has_unknown_gpu", fit.room.has_unknown_gpu);
    if (fit.room.gpu_count && fit.layers >= 0)
        set_integer(estimate, "layers", fit.layers);
    if (most_tokens_per_second(diagnosis, &fit) > 0)
        set(estimate, "most_tokens_per_second", json_real(most_tokens_per_second(diagnosis, &fit)));
    if (fit.plan.placement.context)
        add_plan(estimate, &fit);
    return estimate;
}
