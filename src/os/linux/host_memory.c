#include "os/host_memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "os/files.h"

#define LONGEST_TABLE 65536

struct hierarchy {
    const char *mount, *limits[2], *usage, *caches[2], *events;
};

/* Past memory.high nothing is killed, but the whole group crawls. */
static const struct hierarchy unified = {"/sys/fs/cgroup",
                                         {"memory.max", "memory.high"},
                                         "memory.current",
                                         {"inactive_file ", "active_file "},
                                         "memory.events"};
static const struct hierarchy legacy = {"/sys/fs/cgroup/memory",
                                        {"memory.limit_in_bytes"},
                                        "memory.usage_in_bytes",
                                        {"total_inactive_file ", "total_active_file "},
                                        "memory.oom_control"};

static uint64_t number_after(const char *path, const char *start_of_line)
{
    AUTO_FREE char *table = os_read_file(path, LONGEST_TABLE, NULL);
    AUTO_STRINGS struct strings lines = strings_split(table, "\n");
    FOR_EACH_STRING (line, lines)
        if (starts_with(line, start_of_line))
            return strtoull(line + strlen(start_of_line), NULL, 10);
    return 0;
}

static uint64_t count_in(const char *folder, const char *file, uint64_t fallback)
{
    AUTO_FREE char *text = os_read_value("%s/%s", folder, file);
    uint64_t count = 0;
    return text && parse_count(text, INT64_MAX, &count) ? count : fallback;
}

static uint64_t room_in(const struct hierarchy *hierarchy, const char *folder, bool evicting,
                        uint64_t room)
{
    for (size_t i = 0; i < COUNT_OF(hierarchy->limits) && hierarchy->limits[i]; i++) {
        uint64_t limit = count_in(folder, hierarchy->limits[i], UINT64_MAX);
        if (limit == UINT64_MAX)
            continue;
        /* Usage includes the page cache, which fills any group that has read a model. */
        AUTO_FREE char *statistics = format("%s/memory.stat", folder);
        uint64_t allowed = limit + number_after(statistics, hierarchy->caches[0]) +
                           (evicting ? number_after(statistics, hierarchy->caches[1]) : 0);
        uint64_t used = count_in(folder, hierarchy->usage, 0);
        uint64_t left = allowed > used ? allowed - used : 0;
        left = left < limit ? left : limit;
        room = left < room ? left : room;
    }
    return room;
}

/* A limit on any ancestor binds too. */
static uint64_t room_along(const struct hierarchy *hierarchy, char *group, bool evicting,
                           uint64_t room)
{
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        AUTO_FREE char *folder = format("%s%s", hierarchy->mount, group);
        room = room_in(hierarchy, folder, evicting, room);
    }
    return room;
}

/* With `evicting`, even the page cache that is in use counts as room. */
static uint64_t room_in_groups(bool evicting, uint64_t room)
{
    AUTO_FREE char *groups = os_read_value("/proc/self/cgroup");
    AUTO_STRINGS struct strings lines = strings_split(groups, "\n");
    FOR_EACH_STRING (line, lines) {
        char *controller = strstr(line, ":memory:");
        if (controller)
            room = room_along(&legacy, controller + strlen(":memory:"), evicting, room);
        else if (starts_with(line, "0::"))
            room = room_along(&unified, line + strlen("0::"), evicting, room);
    }
    return room;
}

uint64_t os_memory_room(void)
{
    return room_in_groups(false, number_after("/proc/meminfo", "MemAvailable:") * 1024);
}

uint64_t os_cgroup_available(void)
{
    return room_in_groups(true, UINT64_MAX);
}

uint64_t os_address_space_in_use(void)
{
    return number_after("/proc/self/status", "VmSize:") * 1024;
}

/* Without a namespace of its own, a container has its group mounted as the root. */
static char *kill_table_in(const struct hierarchy *hierarchy, const char *group)
{
    const char *folders[] = {group, ""};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        AUTO_FREE char *path = format("%s%s/%s", hierarchy->mount, folders[i], hierarchy->events);
        if (os_is_readable(path))
            return must_copy(path);
    }
    return NULL;
}

uint64_t os_memory_kills(void)
{
    AUTO_FREE char *groups = os_read_value("/proc/self/cgroup");
    AUTO_STRINGS struct strings lines = strings_split(groups, "\n");
    AUTO_FREE char *table = NULL;
    FOR_EACH_STRING (line, lines) {
        const char *controller = strstr(line, ":memory:");
        if (!table && controller)
            table = kill_table_in(&legacy, controller + strlen(":memory:"));
        else if (!table && starts_with(line, "0::"))
            table = kill_table_in(&unified, line + strlen("0::"));
    }
    return number_after(table ? table : "/proc/vmstat", "oom_kill ");
}

uint64_t os_pages_read_in(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_majflt : 0;
}

void os_volunteer_for_killing(void)
{
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (!score)
        return;
    fputs("1000", score);
    fclose(score);
}
