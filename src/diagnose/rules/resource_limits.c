/* What the process lacks, and a driver may have needed. The user's program would lack it too, so
 * the faults stand. */
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"
#include "report/outcome.h"

static const json_t *unwritable_folders(const struct diagnosis *diagnosis)
{
    return get(diagnosis->facts, "caches.unwritable");
}

static void describe_folder(struct finding *finding, const json_t *cache)
{
    finding_evidence(finding, "%s cannot be written: %s.", get_string(cache, "folder"),
                     get_string(cache, "problem"));
}

struct finding *cache_candidate(const struct diagnosis *diagnosis, const json_t *changes)
{
    struct finding *finding =
        finding_candidate(diagnosis, CACHE_NOT_WRITABLE, INFO, NULL, NULL, NULL);
    FOR_EACH (cache, unwritable_folders(diagnosis))
        if (json_object_get(changes, get_string(cache, "variable")))
            describe_folder(finding, cache);
    return finding;
}

static bool is_pocl(const char *library)
{
    return starts_with(base_name(library), "libpocl");
}

static bool pocl_lists_nothing(const struct diagnosis *diagnosis)
{
    const struct api *opencl = diagnosis_api(diagnosis, API_OPENCL);
    FOR_EACH (driver, opencl->drivers)
        if (is_pocl(get_string(driver, "library")) &&
            run_finished(listing_of_driver(opencl->json, driver)) &&
            !*driver_load_error(opencl->json, driver) &&
            !find_by(opencl->devices, "driver", get_string(driver, "library")))
            return true;
    return false;
}

const struct finding *why_pocl_lists_nothing(const struct diagnosis *diagnosis)
{
    FOR_EACH (cache, unwritable_folders(diagnosis))
        if (get_flag(cache, "pocl") && pocl_lists_nothing(diagnosis))
            return finding_of_kind(diagnosis, CACHE_NOT_WRITABLE);
    return NULL;
}

/* PoCL does nothing without its cache. That holds where no other folder could be tried, or where
 * the only one does not let programs run, as Docker's /dev/shm does not. */
void rule_pocl_cache(const struct diagnosis *diagnosis)
{
    FOR_EACH (cache, unwritable_folders(diagnosis)) {
        if (!get_flag(cache, "pocl"))
            continue;
        json_auto_t *changes = json_pack("{sn}", get_string(cache, "variable"));
        if (pocl_lists_nothing(diagnosis)) {
            struct finding *finding =
                finding_once(diagnosis, CACHE_NOT_WRITABLE, INFO, NULL, NULL, NULL);
            describe_folder(finding, cache);
            finding_evidence(finding, "PoCL lists no device without it.");
        }
        FOR_ALL (finding, diagnosis->findings)
            if (finding->kind == KERNEL_BUILD_FAILED && is_pocl(finding->library))
                finding_blame(diagnosis, finding, cache_candidate(diagnosis, changes));
    }
}

void evidence_of_resource_limits(const struct diagnosis *diagnosis, struct finding *finding)
{
    if (has(diagnosis->facts, "spare_descriptors"))
        finding_evidence(finding,
                         "A process may open only %lld more files here (ulimit -n), which is "
                         "too few for some drivers.",
                         get_integer(diagnosis->facts, "spare_descriptors"));
    if (get_flag(diagnosis->facts, "no_temporary_folder"))
        finding_evidence(finding, "No temporary folder can be written here. Some drivers, such "
                                  "as PoCL, need a folder for their cache (XDG_CACHE_HOME).");
}

void rule_resource_limits(const struct diagnosis *diagnosis)
{
    FOR_ALL (finding, diagnosis->findings) {
        if (!(*finding->api || finding->kind == GPU_UNUSABLE) ||
            weighed_severity(diagnosis, finding) == INFO)
            continue;
        struct finding *amendment = finding_amend(diagnosis, finding);
        if (finding->kind == KERNEL_BUILD_FAILED && !finding->cause)
            FOR_EACH (cache, unwritable_folders(diagnosis))
                describe_folder(amendment, cache);
        evidence_of_resource_limits(diagnosis, amendment);
    }
}
