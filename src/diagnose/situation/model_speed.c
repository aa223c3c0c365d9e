#include "diagnose/situation/model_speed.h"

/* A layer's many small steps take about this long on a GPU, however little they read. */
#define SECONDS_FOR_A_LAYER 100e-6
#define LARGE_GAP 2.5

static double bandwidth_of(const json_t *result, const char *label)
{
    return get_number(find_by(get(result, "bandwidths"), "device", label), "bytes_per_second");
}

/* Each token reads the weights once, on one device after another. The host's buffer also has the
 * table of tokens, which is not read, so its share goes by layers. */
static double seconds_for_a_byte(const json_t *result, const struct model_speed *speed)
{
    double on_gpus = 0;
    FOR_EACH (buffer, get(result, "buffers"))
        on_gpus += string_is(buffer, "device", HOST_LABEL) ? 0 : get_number(buffer, "weights");
    double gpu_share =
        speed->layers_on_gpu ? (double)speed->layers_on_gpu / (double)speed->layers : 0;
    double seconds = 0;
    FOR_EACH (buffer, get(result, "buffers")) {
        double weights = get_number(buffer, "weights");
        double share = string_is(buffer, "device", HOST_LABEL) ? 1 - gpu_share
                       : weights > 0                           ? gpu_share * weights / on_gpus
                                                               : 0;
        double bandwidth = bandwidth_of(result, get_string(buffer, "device"));
        if (share > 0 && bandwidth <= 0)
            return 0;
        seconds += share > 0 ? share / bandwidth : 0;
    }
    return seconds;
}

struct model_speed model_speed_of(const struct model *model, const struct model_load *load)
{
    const json_t *result = load->run.result;
    struct model_speed speed = {.measured = get_number(result, "speed.generation"),
                                .best_gpu = "",
                                .layers = get_integer(result, "layers.all")};
    speed.layers_on_gpu = speed.layers > 0 ? get_integer(result, "layers.on_gpu") : 0;
    if (model->read_per_token <= 0)
        return speed;
    double seconds = seconds_for_a_byte(result, &speed) * model->read_per_token;
    speed.allowed = seconds > 0 ? 1 / seconds : 0;
    FOR_EACH (entry, get(result, "bandwidths")) {
        double allowed = get_number(entry, "bytes_per_second") / model->read_per_token;
        if (string_is(entry, "device", HOST_LABEL) || allowed <= speed.allowed_on_best_gpu)
            continue;
        speed.allowed_on_best_gpu = allowed;
        speed.best_gpu = get_string(entry, "device");
    }
    return speed;
}

bool model_speed_falls_short(const struct model_speed *speed, double allowed)
{
    return speed->measured > 0 && allowed > 0 &&
           1 / speed->measured >
               LARGE_GAP * (1 / allowed + (double)speed->layers * SECONDS_FOR_A_LAYER);
}

const struct device *app_device_labelled(const struct diagnosis *diagnosis, const char *label)
{
    FOR_ALL (device, diagnosis->devices)
        if (device->is_apps && device->as_given && string_is(device->json, "label", label))
            return device;
    return NULL;
}
