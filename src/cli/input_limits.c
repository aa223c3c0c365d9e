#include "cli/input_limits.h"

#include "base/platform.h"
#include "base/text.h"
#include "base/text_set.h"
#include "os/environment.h"

#define MOST_ENTRIES 4096

char *excess_in_environment(void)
{
    static const char *const lists[] = {"PATH",
                                        "LD_LIBRARY_PATH",
                                        "LD_PRELOAD",
                                        "OCL_ICD_FILENAMES",
                                        "XDG_DATA_DIRS",
                                        "XDG_CONFIG_DIRS",
                                        "VK_ICD_FILENAMES",
                                        "VK_DRIVER_FILES",
                                        "VK_ADD_DRIVER_FILES"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        AUTO_STRINGS struct strings entries =
            strings_split(environment_get(NULL, lists[i]), LIST_SEPARATOR);
        strings_drop_repeats(&entries);
        if (entries.count > MOST_ENTRIES)
            return format("%s has more than %d different entries", lists[i], MOST_ENTRIES);
    }
    return NULL;
}
