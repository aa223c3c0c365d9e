#include "os/linux/tasks.h"

#include <string.h>

#include "os/files.h"

static json_t *describe_thread(int pid, long id)
{
    json_t *thread = json_pack("{sI}", "id", (json_int_t)id);
    AUTO_FREE char *name = os_read_value("/proc/%d/task/%ld/comm", pid, id);
    AUTO_FREE char *status = os_read_value("/proc/%d/task/%ld/stat", pid, id);
    AUTO_FREE char *channel = os_read_value("/proc/%d/task/%ld/wchan", pid, id);
    set_string(thread, "name", name);
    const char *after_name = status ? strrchr(status, ')') : NULL;
    if (after_name && after_name[1])
        set_format(thread, "state", "%.1s", after_name + 2);
    if (channel && !same(channel, "0"))
        set_string(thread, "waiting_in", channel);
    if (id == pid)
        set_flag(thread, "main", true);
    return thread;
}

json_t *tasks_describe(int pid)
{
    json_t *threads = json_array();
    json_array_append_new(threads, describe_thread(pid, pid));
    AUTO_FREE char *folder = format("/proc/%d/task", pid);
    AUTO_STRINGS struct strings ids = os_list_folder(folder);
    FOR_EACH_STRING (text, ids) {
        long id = strtol(text, NULL, 10);
        if (id != pid)
            json_array_append_new(threads, describe_thread(pid, id));
    }
    return threads;
}
