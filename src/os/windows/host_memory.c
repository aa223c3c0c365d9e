#include "os/host_memory.h"

#include "os/windows/win32.h"

uint64_t os_memory_room(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    if (!GlobalMemoryStatusEx(&status))
        return 0;
    /* Windows does not overcommit, so the commit limit can bind before memory is full. */
    return status.ullAvailPageFile < status.ullAvailPhys ? status.ullAvailPageFile
                                                         : status.ullAvailPhys;
}

uint64_t os_cgroup_available(void)
{
    return UINT64_MAX;
}

/* Windows counts faults that need no disk along with those that do. */
uint64_t os_pages_read_in(void)
{
    return 0;
}

uint64_t os_address_space_in_use(void)
{
    return 0;
}

/* Windows refuses the allocation instead of killing anybody. */
void os_volunteer_for_killing(void)
{
}
