/* The oneAPI installations on this machine, whether or not one is on the library path. */
#include <string.h>

#include "base/platform.h"
#include "linker/library_search.h"
#include "os/files.h"
#include "probes/common/probe.h"

static char *setup_script_above(const char *folder)
{
    AUTO_FREE char *prefix = must_copy(folder);
    for (char *end; (end = strrchr(prefix, '/')) && end != prefix;) {
        *end = '\0';
        AUTO_FREE char *script = format("%s/%s", prefix, BY_SYSTEM("setvars.sh", "setvars.bat"));
        if (os_exists(script))
            return must_copy(script);
    }
    return NULL;
}

static json_t *collect(void)
{
    json_t *facts = json_pack("{s[]}", "installations");
    AUTO_STRINGS struct strings libraries =
        library_elsewhere(BY_SYSTEM("libsycl.so.?", "sycl?.dll"));
    FOR_EACH_STRING (library, libraries) {
        AUTO_FREE char *folder = folder_of(library);
        AUTO_FREE char *script = setup_script_above(folder);
        json_t *installation = append(facts, "installations", json_object());
        set_string(installation, "folder", folder);
        set_string(installation, "runtime", base_name(library));
        set_string(installation, "setvars", script);
    }
    return facts;
}

const struct machine_probe oneapi_probe = {.id = "oneapi", .collect = collect};
