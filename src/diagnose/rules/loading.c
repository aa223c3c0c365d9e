/* Loaders and drivers that are there, and that the dynamic linker refuses. */
#include "base/shell.h"
#include "diagnose/advice/evidence.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "report/outcome.h"

static void explain_old_runtime(const struct diagnosis *diagnosis, struct finding *symptom,
                                const char *library, const char *error)
{
    struct finding *cause =
        finding_once(diagnosis, LIBSTDCXX_TOO_OLD, WARNING, NULL, base_name(library), NULL);
    finding_evidence(cause, "%s", error);
    finding_blame(diagnosis, symptom, cause);
}

static void explain_need(const struct diagnosis *diagnosis, struct finding *symptom,
                         const json_t *need)
{
    const char *name = get_string(need, "name");
    if (diagnosis->is_windows) {
        finding_evidence(symptom, "%s needs %s, which Windows does not find.",
                         get_string(need, "needed_by"), name);
        return;
    }
    bool is_companion = starts_with(name, "libigdgmm") || starts_with(name, "libigc") ||
                        starts_with(name, "libigdfcl");
    struct finding *cause =
        is_companion
            ? finding_once(diagnosis, INTEL_COMPANION_LIBRARY_MISMATCH, WARNING, NULL, NULL, NULL)
            : finding_once(diagnosis, LINUX_LIBRARY_MISSING, WARNING, name, name, NULL);
    finding_evidence(cause, "%s needs %s, which is not on the library path.",
                     get_string(need, "needed_by"), name);
    if (!cause->fixes.count && is_companion)
        fix_by_installing(diagnosis, cause, SOFTWARE_INTEL_COMPILER,
                          "Install the driver's companions");
    else if (!cause->fixes.count)
        fix_by_installing_library(diagnosis, cause, name);
    finding_blame(diagnosis, symptom, cause);
}

/* `file` has the unmet needs that were read from disk, and `error` is what the linker said, or "".
 */
static void explain_refusal(const struct diagnosis *diagnosis, struct finding *symptom,
                            const json_t *file, const char *library, const char *error)
{
    const json_t *need = json_array_get(get(file, "unmet_needs"), 0);
    symptom->unloadable = true;
    if (symptom->severity > INFO && (contains(error, "GLIBCXX_") || contains(error, "CXXABI_")))
        explain_old_runtime(diagnosis, symptom, library, error);
    else if (symptom->severity > INFO && need && !has(need, "problem"))
        explain_need(diagnosis, symptom, need);
    else if (*error)
        evidence_of_words(symptom, error);
    else if (need)
        finding_evidence(symptom, "%s: %s.", get_string(need, "name"),
                         has(need, "problem") ? get_string(need, "problem") : "not found");
    else
        finding_evidence(symptom, "%s is not there.", library);
}

/* Software for hardware that is absent may be broken without harm. */
static enum severity severity_for(const struct diagnosis *diagnosis, const char *api,
                                  const char *library)
{
    const char *vendors = same(api, API_LEVEL_ZERO) && !library
                              ? VENDOR_INTEL
                              : vendors_of_driver(library ? library : "");
    if (!vendors || (!*vendors && !same(api, API_VULKAN)) || !bus_shows_all_gpus(diagnosis))
        return WARNING;
    FOR_ALL (card, diagnosis->cards)
        if (contains_word(vendors, card->vendor_id) && !card->obstacle)
            return WARNING;
    return INFO;
}

static void judge_loader(const struct diagnosis *diagnosis, const struct api *api)
{
    const json_t *loaded = get(api->listing.result, "loader");
    const char *id = api->id;
    const char *name = api->loader_name;
    bool refused = api->listing.json ? has(loaded, "error") || has(loaded, "missing_symbols")
                                     : has(api->loader, "unmet_needs");
    if (!api->has_loader || !refused)
        return;
    struct finding *finding =
        finding_add(diagnosis, LOADER_UNUSABLE,
                    severity_for(diagnosis, id, same(id, API_LEVEL_ZERO) ? NULL : name), id,
                    api_title(id), NULL);
    finding->api = id;
    AUTO_FREE char *missing = array_join(get(loaded, "missing_symbols"), ", ");
    AUTO_FREE char *lack = format("%s lacks %.200s.", get_string(loaded, "path"), missing);
    explain_refusal(diagnosis, finding, api->loader, name,
                    *missing ? lack : get_string(loaded, "error"));
}

static void fix_vendor_file(const struct diagnosis *diagnosis, struct finding *finding,
                            const json_t *driver)
{
    const char *library = get_string(driver, "library");
    const char *source = get_string(driver, "source");
    AUTO_FREE char *cleaned =
        trim(must_copy(library + (starts_with(library, "\xEF\xBB\xBF") ? 3 : 0)));
    if (same(cleaned, library) || source[0] != '/') {
        fix_by_updating_driver(diagnosis, finding, "Reinstall the driver.");
        fix_by_unregistering(diagnosis, finding, driver);
        return;
    }
    AUTO_FREE char *quoted_library = shell_quote(cleaned);
    AUTO_FREE char *quoted_source = shell_quote(source);
    AUTO_FREE char *command =
        format("printf '%%s\\n' %s | %stee %s", quoted_library, as_root(diagnosis), quoted_source);
    finding_evidence(finding, "That file has a carriage return, blanks or a byte-order mark, which "
                              "the loader takes as part of the name.");
    finding_fix(finding, command, "Write the file again:");
}

/* Windows' installers leave the entries of old drivers behind, and loaders pass over them. */
static bool is_harmless_leftover(const struct api *api, const json_t *driver)
{
    return has(driver, "value") && !has(driver, "path") && find_by(api->devices, "type", "gpu");
}

static void judge_driver(const struct diagnosis *diagnosis, const struct api *api,
                         const json_t *driver)
{
    const char *error = driver_load_error(api->json, driver);
    const char *library = get_string(driver, "library");
    const char *id = api->id;
    bool was_tried = listing_of_driver(api->json, driver) || has(driver, "in_company");
    bool refused = was_tried ? *error : !has(driver, "path") || has(driver, "unmet_needs");
    if (!refused || !api->has_loader || same(library, api->loader_name))
        return;
    struct finding *finding =
        finding_add(diagnosis, DRIVER_NOT_LOADABLE,
                    is_harmless_leftover(api, driver) ? INFO : severity_for(diagnosis, id, library),
                    base_name(library), api_title(id), base_name(library), NULL);
    finding->api = id;
    finding->library = library;
    explain_refusal(diagnosis, finding, driver, library, error);
    if (finding->cause || !has(driver, "source"))
        return;
    finding_evidence(finding, "It is registered by %s.", get_string(driver, "source"));
    if (!has(driver, "path"))
        fix_vendor_file(diagnosis, finding, driver);
}

void rule_loaders(const struct diagnosis *diagnosis)
{
    FOR_ALL (api, diagnosis->apis) {
        judge_loader(diagnosis, api);
        FOR_EACH (driver, api->drivers)
            judge_driver(diagnosis, api, driver);
    }
}
