#include "os/processors.h"

#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/threads.h"

size_t os_core_count(void)
{
    AUTO_STRINGS struct strings files =
        os_glob("/sys/devices/system/cpu/cpu*/topology/thread_siblings");
    AUTO_STRINGS struct strings cores = {0};
    FOR_EACH_STRING (file, files) {
        AUTO_FREE char *siblings = os_read_value("%s", file);
        if (siblings)
            strings_add_unique(&cores, siblings);
    }
    return cores.count;
}

/* In processors, rounded up; 0 for none. */
static size_t quota_of(const char *group, bool is_unified)
{
    AUTO_FREE char *limit = is_unified
                                ? os_read_value("/sys/fs/cgroup%s/cpu.max", group)
                                : os_read_value("/sys/fs/cgroup/cpu%s/cpu.cfs_quota_us", group);
    AUTO_FREE char *old_period =
        is_unified ? NULL : os_read_value("/sys/fs/cgroup/cpu%s/cpu.cfs_period_us", group);
    char *rest = NULL;
    long long time = limit ? strtoll(limit, &rest, 10) : 0;
    long long period = time > 0 ? strtoll(old_period ? old_period : rest, NULL, 10) : 0;
    return period > 0 ? (size_t)((time - 1) / period + 1) : 0;
}

/* A quota on any ancestor binds too. */
size_t os_processor_allowance(void)
{
    size_t allowed = os_processor_count();
    AUTO_FREE char *groups = os_read_value("/proc/self/cgroup");
    AUTO_STRINGS struct strings lines = strings_split(groups, "\n");
    FOR_EACH_STRING (line, lines) {
        bool is_unified = starts_with(line, "0::");
        bool counts = is_unified || contains(line, ":cpu,") || contains(line, ":cpu:") ||
                      contains(line, ",cpu:");
        char *group = counts ? strchr(line, '/') : NULL;
        for (char *end = group ? group + strlen(group) : NULL; end; end = strrchr(group, '/')) {
            *end = '\0';
            size_t quota = quota_of(group, is_unified);
            allowed = quota && quota < allowed ? quota : allowed;
        }
    }
    return allowed;
}
