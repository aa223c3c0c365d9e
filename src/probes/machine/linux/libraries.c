/* Libraries that drivers load by name, so that no list of dependencies shows them. */
#include "linker/library_search.h"
#include "os/files.h"
#include "probes/common/probe.h"

static const char *const names[] = {
    "libigc.so.1",     "libigc.so.2", "libigdfcl.so.1", "libigdfcl.so.2",
    "libigdgmm.so.12", "libEGL.so.1", "libstdc++.so.6",
};

static json_t *collect(void)
{
    /* A recorded tree may hold hardware alone, and then says nothing about what is installed. */
    json_t *facts =
        json_pack("{sb s{}}", "recorded",
                  os_exists("/usr/lib") || os_exists("/lib") || os_exists("/etc/OpenCL"), "copies");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO_STRINGS struct strings copies = library_copies(names[i], NULL, NULL);
        json_t *listed = set(get(facts, "copies"), names[i], json_array());
        FOR_EACH_STRING (path, copies) {
            AUTO_FREE char *real = os_real_path(path);
            json_array_append_new(listed, new_string(real ? real : path));
        }
    }
    return facts;
}

const struct machine_probe libraries_probe = {.id = "libraries", .collect = collect};
