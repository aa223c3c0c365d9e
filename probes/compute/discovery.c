#include "compute/discovery.h"

#include "os/files.h"
#include "os/library_search.h"

json_t *discovery_new(const char *loader_name, const json_t *environment)
{
    json_t *facts = json_pack("{s{ss} s[]}", "loader", "name", loader_name, "drivers");
    AUTO_STRINGS struct strings copies = library_copies(loader_name, NULL, environment);
    if (copies.count) {
        set_string(get(facts, "loader"), "path", copies.items[0]);
        set(get(facts, "loader"), "copies", new_string_array(&copies));
    }
    return facts;
}

json_t *discovery_add_driver(json_t *facts, const char *library, const char *source,
                             const json_t *environment)
{
    AUTO_FREE char *path =
        library_find(library, json_string_value(get(facts, "loader.path")), environment);
    AUTO_FREE char *real_path = path ? os_real_path(path) : NULL;
    json_t *drivers = get(facts, "drivers");
    json_t *driver =
        real_path ? find_by(drivers, "path", real_path) : find_by(drivers, "library", library);
    if (driver)
        return driver;
    driver = append(facts, "drivers", json_object());
    set_string(driver, "library", library);
    set_string(driver, "source", source);
    set_string(driver, "path", real_path);
    return driver;
}

bool discovery_loader_mentions(const char *path, const char *text)
{
    AUTO_UNMAP struct mapped_file file = os_map_file(path);
    return file.bytes && find_in_bytes(file.bytes, file.length, text);
}
