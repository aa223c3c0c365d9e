#include "diagnose/situation/intel_runtime.h"
#include "knowledge/releases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_YEAR 18

static void consider(struct intel_runtime *runtime, const char *version)
{
    const char *after_epoch = strchr(version, ':');
    version = after_epoch ? after_epoch + 1 : version;
    AUTO_STRINGS struct strings parts = strings_split(version, ".");
    if (runtime->has_date || parts.count < 3 || strtol(parts.items[2], NULL, 10) < 1000)
        return;
    snprintf(runtime->version, sizeof runtime->version, "%.*s", (int)strspn(version, "0123456789."),
             version);
    runtime->has_date = strtol(version, NULL, 10) >= FIRST_YEAR;
    runtime->build = strtol(parts.items[2], NULL, 10);
}

struct intel_runtime intel_runtime_of(const struct diagnosis *diagnosis)
{
    static const char *const packages[] = {"intel-opencl-icd",      "libze-intel-gpu1",
                                           "intel-compute-runtime", "intel-opencl",
                                           "intel-level-zero",      "intel-level-zero-gpu"};
    struct intel_runtime runtime = {0};
    FOR_ALL (device, diagnosis->devices)
        if (device->is_gpu && same(device->vendor_id, VENDOR_INTEL) &&
            !contains(device->driver, "legacy") &&
            (same(device->api, API_OPENCL) || same(device->api, API_LEVEL_ZERO)))
            consider(&runtime, device->driver_version);
    /* The library's own name is better evidence than a package, which a manual install may shadow.
     */
    struct intel_runtime from_file = {0};
    FOR_EACH (driver, diagnosis_api(diagnosis, API_LEVEL_ZERO)->drivers)
        if (starts_with(base_name(get_string(driver, "path")), "libze_intel_gpu.so."))
            consider(&from_file,
                     base_name(get_string(driver, "path")) + strlen("libze_intel_gpu.so."));
    runtime = runtime.build ? runtime : from_file;
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        struct intel_runtime packaged = {0};
        consider(&packaged, get_string(get(diagnosis->facts, "packages"), packages[i]));
        if (packaged.build && (!runtime.build || (packaged.build == runtime.build &&
                                                  packaged.has_date && !runtime.has_date)))
            runtime = packaged;
    }
    return runtime;
}

bool intel_driver_has_dropped(const struct diagnosis *diagnosis, const json_t *driver,
                              const struct card *card)
{
    return !diagnosis->is_windows && card->legacy &&
           !contains(get_string(driver, "library"), "legacy") &&
           intel_runtime_of(diagnosis).build >=
               strtol(milestones[MILESTONE_INTEL_BUILD_DROPS_LEGACY].version, NULL, 10);
}

bool is_intels_to_drive(const struct card *card)
{
    return same(card->vendor_id, VENDOR_INTEL) && card->can_compute && !card->obstacle;
}

bool is_intel_runtimes_symptom(const struct finding *symptom, const struct card *card)
{
    return finding_is_open_symptom(symptom) && !same(symptom->api, API_VULKAN) &&
           (symptom->card ? symptom->card == card
                          : driver_is_makers_own(symptom->library, VENDOR_INTEL));
}
