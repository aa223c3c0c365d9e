/* How much the machine's faults weigh when the user asks about one app. */
#include "base/selector.h"
#include "diagnose/app.h"
#include "diagnose/rules.h"

static bool is_on_path(const struct diagnosis *diagnosis, const json_t *finding)
{
    const char *api = get_string(finding, "api");
    if (same(api, "ggml") || contains_word("app toolchain program", get_string(finding, "link")))
        return true;
    const json_t *card = find_by(diagnosis->cards, "key", get_string(finding, "card"));
    if (!app_uses_api(diagnosis, api, card) || (has(finding, "device") && !card))
        return false;
    /* The app's own kernels passing does not make up for wrong results on the same card. */
    return !app_was_started(diagnosis) ||
           (finding_is(finding, WRONG_RESULTS) && app_device_on(diagnosis, card, false));
}

static bool is_wanted(const struct diagnosis *diagnosis, const char *api)
{
    FOR_EACH (text, get(diagnosis->request, "devices"))
        if (same(selector_from(string_of(text)).api, api))
            return true;
    return same(api, "ggml") || app_uses_api(diagnosis, api, NULL);
}

static bool is_of_intels_runtime(const json_t *finding)
{
    return finding_is(finding, INTEL_LEGACY_GPU) || finding_is(finding, INTEL_DRIVER_TOO_OLD) ||
           finding_is(finding, DRIVER_REGRESSION) || finding_is(finding, KERNEL_RUNTIME_MISMATCH) ||
           finding_is(finding, INTEL_COMPANION_LIBRARY_MISMATCH);
}

/* The APIs in which each cause has a consequence, by its key. The caller owns them. */
static json_t *apis_by_cause(const struct diagnosis *diagnosis)
{
    json_t *apis = json_object();
    FOR_EACH (finding, diagnosis->findings)
        if (has(finding, "caused_by") && has(finding, "api"))
            append(apis, get_string(finding, "caused_by"), json_incref(get(finding, "api")));
    return apis;
}

/* A fault of the hardware concerns every API, whichever one met it. */
static bool is_of_unwanted_apis(const struct diagnosis *diagnosis, const json_t *finding,
                                const json_t *apis_of_consequences)
{
    if (!contains_word("runtimes kernels", get_string(finding, "link")) ||
        finding_is(finding, CHECK_INCOMPLETE))
        return false;
    AUTO_STRINGS struct strings apis = strings_of(get(finding, "restores"));
    if (has(finding, "api"))
        strings_add(&apis, get_string(finding, "api"));
    FOR_EACH (api, apis_of_consequences)
        strings_add(&apis, string_of(api));
    if (is_of_intels_runtime(finding)) {
        strings_add(&apis, "opencl");
        strings_add(&apis, "level_zero");
    }
    FOR_EACH (gap, get(finding, "explains")) {
        if (!has(gap, "api"))
            return false;
        strings_add(&apis, get_string(gap, "api"));
    }
    FOR_EACH_STRING (api, apis)
        if (is_wanted(diagnosis, api))
            return false;
    return apis.count > 0;
}

/* What causes one of the app's errors becomes an error again when the findings settle. */
void rule_app_path(struct diagnosis *diagnosis)
{
    json_auto_t *apis = apis_by_cause(diagnosis);
    FOR_EACH (finding, app_has_ggml(diagnosis) ? diagnosis->findings : NULL) {
        if (is_of_unwanted_apis(diagnosis, finding,
                                json_object_get(apis, get_string(finding, "key"))))
            finding_set_severity(finding, INFO);
        else if (finding_severity(finding) == ERROR && !get_count(diagnosis->request, "devices") &&
                 !is_on_path(diagnosis, finding))
            finding_set_severity(finding, WARNING);
    }
}
