/* What the process lacks, and a driver may have needed. The user's program would lack it too, so
 * the faults stand. */
#include "diagnose/rules/resource_limits.h"

#include "base/selector.h"
#include "diagnose/rules.h"
#include "report/outcome.h"

static const json_t *unwritable_folders(const struct diagnosis *diagnosis)
{
    return get(diagnosis->facts, "caches.unwritable");
}

static void describe_folder(json_t *finding, const json_t *cache)
{
    finding_evidence(finding, "%s cannot be written: %s.", get_string(cache, "folder"),
                     get_string(cache, "problem"));
}

json_t *cache_finding(struct diagnosis *diagnosis, const json_t *changes)
{
    json_t *finding = finding_once(diagnosis, CACHE_NOT_WRITABLE, INFO, NULL, NULL, NULL);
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
    const json_t *opencl = diagnosis_api(diagnosis, "opencl");
    FOR_EACH (driver, get(opencl, "drivers"))
        if (is_pocl(get_string(driver, "library")) &&
            run_finished(listing_of_driver(opencl, driver)) &&
            !*driver_load_error(opencl, driver) &&
            !find_by(get(opencl, "devices"), "driver", get_string(driver, "library")))
            return true;
    return false;
}

static bool wants_what_pocl_has(const json_t *finding)
{
    struct selector selector = selector_from(get_string(finding, "selector"));
    return finding_is(finding, NO_DEVICE) ||
           (finding_is(finding, REQUIREMENT_UNMET) && !*selector.pci &&
            (!*selector.api || same(selector.api, "opencl")) &&
            (!*selector.type || same(selector.type, "cpu")));
}

/* PoCL does nothing without its cache. That holds where no other folder could be tried, or where
 * the only one does not let programs run, as Docker's /dev/shm does not. */
static void judge_pocl(struct diagnosis *diagnosis, const json_t *cache)
{
    json_auto_t *changes = json_pack("{sn}", get_string(cache, "variable"));
    bool lists_nothing = pocl_lists_nothing(diagnosis);
    if (lists_nothing)
        finding_evidence(cache_finding(diagnosis, changes), "PoCL lists no device without it.");
    FOR_EACH (finding, diagnosis->findings) {
        bool follows = finding_is(finding, KERNEL_BUILD_FAILED)
                           ? is_pocl(get_string(finding, "library"))
                           : lists_nothing && wants_what_pocl_has(finding);
        if (follows && !has(finding, "caused_by")) {
            finding_blame(diagnosis, finding, cache_finding(diagnosis, changes));
            json_array_clear(get(finding, "fixes"));
        }
    }
}

static bool may_come_from_a_driver(const json_t *finding)
{
    return finding_severity(finding) > INFO &&
           (has(finding, "api") || finding_is(finding, NO_DEVICE) ||
            finding_is(finding, GPU_UNUSABLE) || finding_is(finding, REQUIREMENT_UNMET));
}

void rule_hardships(struct diagnosis *diagnosis)
{
    FOR_EACH (cache, unwritable_folders(diagnosis))
        if (get_flag(cache, "pocl"))
            judge_pocl(diagnosis, cache);
    FOR_EACH (finding, diagnosis->findings) {
        if (!may_come_from_a_driver(finding))
            continue;
        if (finding_is(finding, KERNEL_BUILD_FAILED) && !has(finding, "caused_by"))
            FOR_EACH (cache, unwritable_folders(diagnosis))
                describe_folder(finding, cache);
        if (has(diagnosis->facts, "spare_descriptors"))
            finding_evidence(finding,
                             "A process may open only %lld more files here (ulimit -n), which is "
                             "too few for some drivers.",
                             get_integer(diagnosis->facts, "spare_descriptors"));
        if (get_flag(diagnosis->facts, "no_temporary_folder"))
            finding_evidence(finding, "No temporary folder can be written here. Some drivers, such "
                                      "as PoCL, need a folder for their cache (XDG_CACHE_HOME).");
    }
}
