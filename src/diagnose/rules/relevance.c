/* How much the machine's faults weigh, given what the user will run. What causes one of the app's
 * errors, or leaves a requirement unmet, becomes an error again when the findings settle. */
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"
#include "diagnose/situation/reach.h"

static bool concerns_only_idle_cards(const struct diagnosis *diagnosis,
                                     const struct finding *finding)
{
    FOR_ALL (gap, finding->explains)
        if (!card_is_idle(diagnosis, gap->card))
            return false;
    return finding->explains.count && !finding->crash;
}

static bool is_on_apps_path(const struct diagnosis *diagnosis, const struct finding *finding)
{
    if (same(finding->api, API_GGML) || contains_word("app toolchain program model", finding->link))
        return true;
    if (!app_uses_api(diagnosis, finding->api, finding->card) ||
        (finding->device && !finding->card))
        return false;
    /* The app's own kernels passing does not make up for wrong results on the same card. */
    return !app_was_started(diagnosis) ||
           (finding->kind == WRONG_RESULTS && app_device_on(diagnosis, finding->card, false));
}

static bool is_wanted(const struct diagnosis *diagnosis, const char *api)
{
    FOR_EACH (text, diagnosis->request.devices)
        if (same(selector_from(string_of(text)).api, api))
            return true;
    return same(api, API_GGML) || app_uses_api(diagnosis, api, NULL);
}

static bool is_of_intels_runtime(enum finding_kind kind)
{
    return kind == INTEL_LEGACY_GPU || kind == INTEL_DRIVER_TOO_OLD || kind == DRIVER_REGRESSION ||
           kind == KERNEL_RUNTIME_MISMATCH || kind == INTEL_COMPANION_LIBRARY_MISMATCH;
}

/* A fault of the hardware concerns every API, whichever one met it. */
static bool is_of_unwanted_apis(const struct diagnosis *diagnosis, const struct finding *finding)
{
    if (!contains_word("runtimes kernels", finding->link) || finding->kind == CHECK_INCOMPLETE)
        return false;
    AUTO_STRINGS struct strings apis = strings_split(finding->api, "");
    FOR_EACH_STRING (api, finding->restores)
        strings_add(&apis, api);
    FOR_ALL (consequence, finding->consequences)
        if (*consequence->api)
            strings_add(&apis, consequence->api);
    if (is_of_intels_runtime(finding->kind)) {
        strings_add(&apis, API_OPENCL);
        strings_add(&apis, API_LEVEL_ZERO);
    }
    FOR_ALL (gap, finding->explains) {
        if (!*gap->api)
            return false;
        strings_add(&apis, gap->api);
    }
    FOR_EACH_STRING (api, apis)
        if (is_wanted(diagnosis, api))
            return false;
    return apis.count > 0;
}

enum severity weighed_severity(const struct diagnosis *diagnosis, const struct finding *finding)
{
    if (finding->asked_for)
        return finding->severity;
    if (finding->severity == WARNING && concerns_only_idle_cards(diagnosis, finding))
        return INFO;
    /* A heavy test goes through one API, and speaks for the card under all. */
    bool tests_apps_card = finding->of_heavy_test &&
                           (!finding->card || app_backend_for(diagnosis, finding->card, false));
    if (!diagnosis->app.has_ggml || tests_apps_card)
        return finding->severity;
    if (!finding->of_heavy_test && is_of_unwanted_apis(diagnosis, finding))
        return INFO;
    bool is_aside = !diagnosis->request.selects_devices && !is_on_apps_path(diagnosis, finding);
    return finding->severity == ERROR && is_aside ? WARNING : finding->severity;
}

void rule_relevance(const struct diagnosis *diagnosis)
{
    FOR_ALL (finding, diagnosis->findings) {
        enum severity severity = weighed_severity(diagnosis, finding);
        if (severity < finding->severity)
            finding_limit(diagnosis, finding, severity);
    }
}
