#include "diagnose/situation/inventory.h"

#include <stdlib.h>

#include "diagnose/situation/cards.h"
#include "diagnose/situation/descriptions.h"
#include "diagnose/situation/ggml.h"
#include "diagnose/situation/ggml_vulkan.h"
#include "diagnose/situation/obstacles.h"
#include "diagnose/situation/ollama.h"
#include "report/memory_outcome.h"
#include "report/outcome.h"
#include "report/sharing.h"

/* Less than this is too little for a driver to make a context in. */
#define SCARCE_BYTES ((long long)1 << 30)
/* Less may lie in a cache, whose rate says nothing of the memory's. */
#define LEAST_TIMED_BYTES ((long long)256 << 20)

static bool shows_other_users(const struct device *view)
{
    return view->held_exclusively ||
           (view->memory_free_measured && view->memory_free < SCARCE_BYTES &&
            view->memory_free < view->memory_total / 4);
}

/* The same error codes come from a broken driver, so something else must show the other users. */
static bool is_used_by_others(const struct diagnosis *diagnosis, const struct device *device,
                              struct run check)
{
    FOR_EACH (error, get(check.result, "errors"))
        if (get_flag(error, "occupied"))
            return true;
    FOR_ALL (view, diagnosis->devices)
        if ((view == device || (device->card && view->card == device->card)) &&
            shows_other_users(view))
            return true;
    struct device usage = device_of(get(check.result, "usage"));
    return shows_other_users(&usage);
}

/* ggml does not return such an error: it prints it and aborts. */
static bool could_be_contention(const struct device *device, struct run check)
{
    return check_met_contention(check.json) ||
           (device->is_apps && string_is(check.crash, "signal", "SIGABRT") &&
            !has(check.result, "wrong") && get_count(check.result, "deaths") <= 1 &&
            run_may_have_lacked_memory(check.json));
}

static enum device_status status_of(const struct diagnosis *diagnosis, const struct device *device)
{
    if (!device->failed_check.json)
        return device_passed(device->json) ? DEVICE_PASSED : DEVICE_LISTED;
    FOR_EACH (json, device->checks) {
        struct run check = run_of(json);
        if (check.failed &&
            !(could_be_contention(device, check) && is_used_by_others(diagnosis, device, check)))
            return DEVICE_FAILED;
    }
    return DEVICE_IN_USE;
}

/* To the rules, a device that the filter left nothing is one that was only listed. It keeps its
 * check only while nothing else has judged its card, which they then take as untested. */
static void set_aside_if_filtered_out(const struct diagnosis *diagnosis, struct device *device)
{
    if (!device->checks || !*device->skipped || device->status != DEVICE_LISTED)
        return;
    device->empty_check = json_array_get(device->checks, json_array_size(device->checks) - 1);
    if (device->is_apps || card_is_ready(diagnosis, device->card))
        device->checks = NULL;
}

static void set_aside(struct device *device, const char *reason)
{
    device->status = DEVICE_LISTED;
    device->skipped = reason;
    device->checks = NULL;
}

static void set_aside_if_without_kernels(struct diagnosis *diagnosis, struct device *device)
{
    struct run check = run_of(json_array_get(device->checks, 0));
    const json_t *error = json_array_get(get(check.result, "errors"), 0);
    if (device->status != DEVICE_FAILED || check.passed_cases || has(check.result, "wrong") ||
        !same(error ? get_string(error, "step") : check.step, COMPILE_STEP))
        return;
    AUTO_FREE char *how = error ? describe_failure(error) : describe_crash(check.crash);
    set_aside(device,
              diagnosis_text(diagnosis, "doctor's kernels could not be compiled for it (%s)", how));
    device->untested = true;
}

/* The device that ggml takes in this one's place: the same GPU under another driver. */
static const struct device *preferred_twin(const struct diagnosis *diagnosis, const json_t *taken,
                                           const struct device *device)
{
    FOR_EACH (id, array_has_string(taken, device->id) ? NULL : taken) {
        const struct device *twin = device_with_id(diagnosis, string_of(id));
        if (twin && *device->uuid && same(twin->uuid, device->uuid))
            return twin;
    }
    return NULL;
}

/* doctor's kernel asks less of a Vulkan device than ggml's do, so its passing is not enough. */
static void set_aside_if_useless_to_ggml(struct diagnosis *diagnosis, struct device *device)
{
    if (!same(device->api, API_VULKAN) || device->status != DEVICE_PASSED)
        return;
    const json_t *choice = get(diagnosis->choices, API_VULKAN);
    const json_t *dropped = find_by(get(choice, "dropped"), "device", device->id);
    const struct device *twin = preferred_twin(diagnosis, get(choice, "devices"), device);
    if (dropped)
        set_aside(device, diagnosis_text(diagnosis, "ggml cannot use it, as %s",
                                         get_string(dropped, "reason")));
    else if (twin && twin->status == DEVICE_FAILED)
        set_aside(device, diagnosis_text(diagnosis, "ggml takes %s for this card", twin->id));
}

/* Only the card tells which GPUs are integrated, since most builds of ggml do not say. */
static void count_page_cache_as_free(const struct diagnosis *diagnosis, struct device *device)
{
    if (device->memory_free_measured && device->card && device->card->integrated &&
        !diagnosis->is_windows)
        device->memory_free = integrated_free_memory(
            device->json, get_integer(diagnosis->facts, "system.memory.available"));
}

/* A device that fails a heavy test no longer counts, although it passed its cases. The memory is
 * tested through one API, and is the same for all. */
static void disqualify(struct diagnosis *diagnosis, const json_t *run, bool whole_card)
{
    const struct device *tested = device_with_id(diagnosis, get_string(run, "device"));
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        if (tested && device->status == DEVICE_PASSED &&
            (device == tested || (whole_card && device->card && device->card == tested->card)))
            device->status = DEVICE_FAILED;
}

double steady_rate(struct run timing, const char *name)
{
    const json_t *measurement = json_object_get(timing.result, name);
    return get_flag(measurement, "steady") ? get_number(measurement, "rate") : 0;
}

static void take_timing(struct diagnosis *diagnosis, struct run timing)
{
    bool failed = heavy_test_broke(timing.json);
    FOR_EACH_MEMBER (name, measurement, timing.result)
        failed |= has(measurement, "faults");
    if (failed)
        disqualify(diagnosis, timing.json, false);
    FOR_ALL_MUTABLE (device, diagnosis->devices) {
        if (!string_is(timing.json, "device", device->id) ||
            get_integer(timing.result, "bandwidth.bytes") < LEAST_TIMED_BYTES)
            continue;
        device->is_timed = true;
        for (enum speed_figure figure = 0; figure < SPEED_FIGURES; figure++)
            device->speed[figure] = steady_rate(timing, speed_figure_id(figure)) / 1e9;
    }
}

static void take_heavy_tests(struct diagnosis *diagnosis)
{
    /* A device that fails only in huge buffers still serves whoever waives that. */
    FOR_EACH (test, get(diagnosis->facts, "memory.tests"))
        if (heavy_test_broke(test) || (memory_test_saw_faults(test) && !memory_test_wrapped(test)))
            disqualify(diagnosis, test,
                       memory_test_saw_wrong_words(test) && !memory_test_wrapped(test));
    FOR_EACH (timing, get(diagnosis->facts, "memory.speeds"))
        take_timing(diagnosis, run_of(timing));
}

static void judge_devices(struct diagnosis *diagnosis)
{
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        count_page_cache_as_free(diagnosis, device);
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        device->status = status_of(diagnosis, device);
    FOR_ALL_MUTABLE (device, diagnosis->devices) {
        set_aside_if_without_kernels(diagnosis, device);
        set_aside_if_useless_to_ggml(diagnosis, device);
    }
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        set_aside_if_filtered_out(diagnosis, device);
    if (diagnosis->app.ollama)
        ollama_leave_out_devices(diagnosis);
    take_heavy_tests(diagnosis);
}

static void take_api(struct diagnosis *diagnosis, const char *id, const json_t *survey)
{
    if (!same(id, API_GGML)) {
        struct api *api = must_alloc(1, sizeof *api);
        *api = api_of(survey);
        LIST_ADD(diagnosis->apis, api);
    }
    FOR_EACH (json, get(survey, "devices")) {
        struct device *device = must_alloc(1, sizeof *device);
        *device = device_of(json);
        LIST_ADD(diagnosis->devices, device);
    }
}

/* For facts that do not say how the model is run. */
static void assume_settings(struct diagnosis *diagnosis)
{
    if (diagnosis->model.settings.json)
        return;
    json_t *settings = settings_assumed();
    settings_force_context(settings, diagnosis->model.context);
    json_array_append_new(diagnosis->kept, settings);
    diagnosis->model.settings = settings_of(settings);
}

void inventory_take(struct diagnosis *diagnosis, const json_t *request, const json_t *facts)
{
    json_t *apis = get(facts, "apis");
    const json_t *variables = get(facts, "variables.values");
    *diagnosis = (struct diagnosis){
        .facts = facts,
        .request = request_of(request),
        .is_windows = string_is(facts, "system.os", "windows"),
        .is_wsl2 = get_flag(facts, "system.wsl2"),
        .is_jetson = get_flag(facts, "pci.jetson"),
        .in_container = has(facts, "system.container"),
        .knows_libraries = get_flag(facts, "libraries.recorded"),
        .kernel = get_string(facts, "system.kernel"),
        .scheduler = get_string(facts, "variables.scheduler"),
        .variables = variables,
        .ggml = api_of(get(apis, API_GGML)),
        .app = app_of(get(facts, "app")),
        .model = model_of(get(facts, "model")),
        .choices = json_pack("{so* so* so*}", API_SYCL, ggml_sycl_choice(get(apis, API_SYCL)),
                             API_OPENCL, ggml_opencl_choice(get(apis, API_OPENCL), variables),
                             API_VULKAN, ggml_vulkan_choice(facts)),
        .findings_by_key = json_object(),
        .kept = json_array(),
    };
    assume_settings(diagnosis);
    FOR_EACH_MEMBER (id, survey, apis)
        take_api(diagnosis, id, survey);
    cards_join(diagnosis);
    if (diagnosis->is_wsl2)
        cards_infer_under_wsl2(diagnosis);
    judge_devices(diagnosis);
    FOR_ALL_MUTABLE (card, diagnosis->cards)
        card->obstacle = obstacle_to(diagnosis, card);
}

void inventory_release(struct diagnosis *diagnosis)
{
    LIST_FREE(diagnosis->apis);
    LIST_FREE(diagnosis->devices);
    LIST_FREE(diagnosis->cards);
    LIST_FREE(diagnosis->app.backends);
    free(diagnosis->findings.items);
    json_decref(diagnosis->choices);
    json_decref(diagnosis->findings_by_key);
    json_decref(diagnosis->kept);
}
