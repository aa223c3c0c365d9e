/* Reading the records (report/record.h) from their JSON. */
#include "base/apis.h"
#include "report/api.h"
#include "report/app.h"
#include "report/device.h"
#include "report/model.h"
#include "report/model_load.h"
#include "report/outcome.h"
#include "report/request.h"
#include "report/settings.h"

#define get_json get
#define READ(type, name) .name = get_##type(json, #name),

struct run run_of(const json_t *json)
{
    return (struct run){.json = json,
                        .finished = run_finished(json),
                        .died = run_died(json),
                        .cut_short = run_was_cut_short(json),
                        .step = get_string(json, "last.step"),
                        .subject = get_string(json, "last.subject"),
                        .failed = check_failed(json),
                        .passed_cases = get_integer(json, "result.cases.passed"),
                        RUN_FIELDS(READ)};
}

struct api api_of(const json_t *json)
{
    return (struct api){.json = json,
                        .id = get_string(json, "api"),
                        .loader_name = get_string(json, "loader.name"),
                        .loader_path = get_string(json, "loader.path"),
                        .has_loader =
                            has(json, "loader.path") || has(json, "listing.result.loader.path"),
                        .listing = run_of(get(json, "listing")),
                        .init_error = get(json, "listing.result.init_error"),
                        API_FIELDS(READ)};
}

struct card card_of(const json_t *json)
{
    return (struct card){.json = json,
                         .key = "",
                         .is_on_bus = has(json, "can_compute"),
                         .may_compute = !json_is_false(get(json, "can_compute")),
                         .integrated = json_is_false(get(json, "discrete")),
                         CARD_FIELDS(READ)};
}

struct device device_of(const json_t *json)
{
    return (struct device){.json = json,
                           .is_gpu = string_is(json, "type", "gpu"),
                           .is_cpu = string_is(json, "type", "cpu"),
                           .is_apps = string_is(json, "api", API_GGML),
                           .failed_check = run_of(device_failed_check(json)),
                           DEVICE_FIELDS(READ)};
}

const char *device_status_id(enum device_status status)
{
    static const char *const ids[] = {[DEVICE_LISTED] = "listed",
                                      [DEVICE_PASSED] = "ok",
                                      [DEVICE_FAILED] = "failed",
                                      [DEVICE_IN_USE] = "busy"};
    return ids[status];
}

const char *speed_figure_id(enum speed_figure figure)
{
    return figure == SPEED_BANDWIDTH ? "bandwidth" : "fp32";
}

bool device_is_ready(const struct device *device)
{
    return device && device->status == DEVICE_PASSED && device->as_given;
}

static struct backend *new_backend(const json_t *json, const json_t *problems)
{
    struct backend *backend = must_alloc(1, sizeof *backend);
    *backend = (struct backend){BACKEND_FIELDS(READ)};
    backend->cannot_link = find_by(problems, "backend", backend->path);
    return backend;
}

struct app app_of(const json_t *json)
{
    struct app app = {
        .json = json, .is_for_windows = string_is(json, "format", "pe"), APP_FIELDS(READ)};
    app.has_ggml = json && !app.without_ggml;
    FOR_EACH (backend, get(json, "backends"))
        LIST_ADD(app.backends, new_backend(backend, app.problems));
    FOR_EACH (problem, app.problems)
        app.cannot_link |= !has(problem, "backend");
    return app;
}

const struct backend *backend_named(const struct app *app, const char *name)
{
    FOR_ALL (backend, app->backends)
        if (same(backend->name, name))
            return backend;
    return NULL;
}

const struct backend *backend_at(const struct app *app, const char *path)
{
    FOR_ALL (backend, app->backends)
        if (same(backend->path, path))
            return backend;
    return NULL;
}

struct model model_of(const json_t *json)
{
    return (struct model){
        .json = json, .settings = settings_of(get(json, "settings")), MODEL_FIELDS(READ)};
}

static bool library_failed(struct run run)
{
    return has(run.result, "library") && (run.died || has(run.result, "refused"));
}

struct model_load model_load_of(const json_t *model)
{
    const json_t *json = get(model, "load");
    struct model_load load = {.json = json,
                              .accept = run_of(get(json, "accept")),
                              .run = run_of(get(json, "run")),
                              .plan = get(json, "run.plan"),
                              .accepted = get_flag(json, "accept.result.accepted"),
                              .ran = has(json, "run.result.outputs"),
                              LOAD_FIELDS(READ)};
    load.failure = library_failed(load.accept) ? load.accept
                   : library_failed(load.run)  ? load.run
                                               : run_of(NULL);
    return load;
}

struct settings settings_of(const json_t *json)
{
    return (struct settings){.json = json, SETTINGS_FIELDS(READ)};
}

struct request request_of(const json_t *json)
{
    return (struct request){.json = json,
                            .selects_devices = get_count(json, "devices"),
                            .runs_kernels = !get_flag(json, "no_load") &&
                                            !string_is(json, "command", "devices"),
                            REQUEST_FIELDS(READ)};
}

bool outputs_are_sound(const json_t *outputs)
{
    return get_flag(outputs, "finite") && !json_is_false(get(outputs, "sense.makes_sense"));
}
