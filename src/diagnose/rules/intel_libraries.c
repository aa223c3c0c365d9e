/* The parts of Intel's stack that must fit each other: loader, driver, compiler and gmmlib. */
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"

#define DEPENDENCY_UNAVAILABLE 0x70020000

static json_t *copies_of(const struct diagnosis *diagnosis, const char *library)
{
    return json_object_get(get(diagnosis->facts, "libraries.copies"), library);
}

static bool lacks_compiler(const struct diagnosis *diagnosis)
{
    return diagnosis->knows_libraries && !diagnosis->is_windows &&
           !json_array_size(copies_of(diagnosis, "libigc.so.1")) &&
           !json_array_size(copies_of(diagnosis, "libigc.so.2"));
}

static struct finding *suspect_companions(const struct diagnosis *diagnosis)
{
    static const char *const companions[] = {"libigc.so.1", "libigc.so.2", "libigdfcl.so.1",
                                             "libigdfcl.so.2", "libigdgmm.so.12"};
    struct finding *finding =
        finding_candidate(diagnosis, INTEL_COMPANION_LIBRARY_MISMATCH, WARNING, NULL, NULL, NULL);
    if (lacks_compiler(diagnosis))
        finding_evidence(finding, "Intel's graphics compiler, libigc, is not on the library path.");
    for (size_t i = 0; i < COUNT_OF(companions); i++) {
        AUTO_FREE char *copies =
            array_join(copies_of(diagnosis, companions[i]), ", which shadows ");
        if (json_array_size(copies_of(diagnosis, companions[i])) > 1)
            finding_evidence(finding, "%s is %s.", companions[i], copies);
    }

    fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_COMPILER,
                      "Remove copies from other releases, and install the driver's own companions");
    return finding;
}

/* The line numbers in the driver's abort message change between releases; the file's name does not.
 */
static bool blames_a_companion(const struct finding *symptom)
{
    return finding_says(symptom, "Abort was called") &&
           (finding_says(symptom, "gmm") || finding_says(symptom, "compiler_interface") ||
            finding_says(symptom, "igc"));
}

static void blame_companions(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    bool needs_compiler = symptom->kind != DRIVER_HANG && symptom->kind != WRONG_RESULTS;
    if (!blames_a_companion(symptom) && !(needs_compiler && lacks_compiler(diagnosis)))
        return;
    struct finding *cause = suspect_companions(diagnosis);
    if (blames_a_companion(symptom))
        finding_evidence(cause, "The driver aborts in the code that talks to one of them.");
    finding_blame(diagnosis, symptom, cause);
}

static void explain_by_companions(const struct diagnosis *diagnosis, const struct card *card,
                                  const struct api *api)
{
    bool says_so = get_integer(api->init_error, "code") == DEPENDENCY_UNAVAILABLE;
    bool is_unreached = api->listing.json ? is_open_gap(diagnosis, card, api->id) : !card->obstacle;
    if (!is_unreached || !has(makers_driver(api, card), "path") ||
        !(says_so || lacks_compiler(diagnosis)))
        return;
    struct finding *cause = suspect_companions(diagnosis);
    if (says_so)
        finding_evidence(cause, "The driver answers ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE.");
    finding_explains(diagnosis, cause, card, api->id);
}

static void judge_companions(const struct diagnosis *diagnosis)
{
    FOR_ALL (symptom, diagnosis->findings)
        if (finding_is_open_symptom(symptom) && !same(symptom->api, API_VULKAN) &&
            driver_is_makers_own(symptom->library, VENDOR_INTEL))
            blame_companions(diagnosis, symptom);
    FOR_ALL (card, diagnosis->cards)
        FOR_ALL (api, diagnosis->apis)
            if (same(card->vendor_id, VENDOR_INTEL) && !same(api->id, API_VULKAN))
                explain_by_companions(diagnosis, card, api);
}

static bool dies_in_loader(const struct finding *symptom)
{
    for (size_t i = 0; i < 2; i++)
        if (contains(
                base_name(get_string(json_array_get(get(symptom->crash, "frames"), i), "module")),
                "ze_loader"))
            return true;
    return finding_says(symptom, "undefined symbol: ze");
}

static void judge_loader_under_sycl(const struct diagnosis *diagnosis)
{
    const struct api *level_zero = diagnosis_api(diagnosis, API_LEVEL_ZERO);
    FOR_ALL (symptom, diagnosis->findings) {
        if (!finding_is_open_symptom(symptom) || !same(symptom->api, API_SYCL) ||
            !dies_in_loader(symptom))
            continue;
        struct finding *cause = finding_candidate(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, WARNING,
                                                  NULL, "the SYCL runtime", NULL);
        const char *version = get_string(level_zero->listing.result, "components.loader");
        finding_evidence(cause, "SYCL's adapter fails inside the loader %s%s%s.",
                         level_zero->loader_path, *version ? ", version " : "", version);
        finding_blame(diagnosis, symptom, cause);
    }
}

static void judge_loader_over_driver(const struct diagnosis *diagnosis)
{
    const struct api *level_zero = diagnosis_api(diagnosis, API_LEVEL_ZERO);
    FOR_ALL (card, diagnosis->cards) {
        FOR_EACH (unknown, get(level_zero->json, "drivers_unknown_to_loader")) {
            const char *path = string_of(unknown);
            bool is_legacy = contains(base_name(path), "legacy");
            if (!contains(base_name(path), "_gpu") || (is_legacy && !card->legacy) ||
                !is_open_gap(diagnosis, card, API_LEVEL_ZERO))
                continue;
            struct finding *cause =
                finding_candidate(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, WARNING, NULL,
                                  is_legacy ? "the legacy driver" : "the driver", NULL);
            finding_evidence(cause, "%s is installed, but %s does not look for it.", path,
                             level_zero->loader_path);
            finding_evidence(cause, "Loaders %s.",
                             is_legacy && !get_flag(level_zero->loader, "has_init_drivers")
                                 ? "before 1.17.28 do not know that name"
                                 : "from 1.26 on find no driver through a run path");
            finding_explains(diagnosis, cause, card, API_LEVEL_ZERO);
        }
    }
}

void rule_intel_libraries(const struct diagnosis *diagnosis)
{
    judge_loader_over_driver(diagnosis);
    judge_companions(diagnosis);
    judge_loader_under_sycl(diagnosis);
}
