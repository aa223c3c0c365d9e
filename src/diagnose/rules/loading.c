/* Loaders and drivers that are there, and that the dynamic linker refuses. */
#include "base/names.h"
#include "diagnose/inventory.h"
#include "diagnose/rules.h"

static void judge_loader(struct diagnosis *diagnosis, const json_t *api)
{
    const json_t *loader = get(api, "listing.result.loader");
    const char *id = get_string(api, "api");
    if (!runtime_has_loader(api) || !(has(loader, "error") || has(loader, "missing_symbols")))
        return;
    json_t *finding = finding_add(diagnosis, LOADER_UNUSABLE, WARNING, id, api_title(id), NULL);
    set_string(finding, "api", id);
    AUTO_FREE char *missing = array_join(get(loader, "missing_symbols"), ", ");
    if (*missing)
        finding_evidence(finding, "%s lacks %s.", get_string(loader, "path"), missing);
    else
        finding_evidence(finding, "%s", get_string(loader, "error"));
}

static void judge_driver(struct diagnosis *diagnosis, const json_t *api, const json_t *driver)
{
    const char *error = get_string(listing_of_driver(api, driver), "result.driver_error");
    const char *library = get_string(driver, "library");
    if (!*error)
        return;
    json_t *finding = finding_add(diagnosis, DRIVER_NOT_LOADABLE, WARNING, base_name(library),
                                  api_title(get_string(api, "api")), base_name(library), NULL);
    set_from(finding, "api", api);
    set_string(finding, "library", library);
    finding_evidence(finding, "%s", error);
    if (has(driver, "source"))
        finding_evidence(finding, "It is registered by %s.", get_string(driver, "source"));
}

void rule_loaders(struct diagnosis *diagnosis)
{
    FOR_EACH (api, diagnosis->apis) {
        judge_loader(diagnosis, api);
        FOR_EACH (driver, get(api, "drivers"))
            judge_driver(diagnosis, api, driver);
    }
}
