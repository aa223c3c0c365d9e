/* Keeping clear of the out-of-memory killer. */
#pragma once

#include <stdint.h>

/* The bytes that this process could take now: the least of what the host has available and of what
 * each of its control groups has left. 0 if the host does not say. */
uint64_t os_memory_room(void);

/* What the tightest control group has left if it gives up all its page cache, which is how the host
 * counts what is available. UINT64_MAX if none has a limit. */
uint64_t os_cgroup_available(void);

/* What `ulimit -v` would count of this process. 0 where there is no such limit. */
uint64_t os_address_space_in_use(void);

/* A count that rises when the kernel kills a process of this control group for lack of memory or,
 * where that is not counted, any process. Only on Linux. */
uint64_t os_memory_kills(void);

/* How often this process has waited for a page from a disk. Only on Linux. */
uint64_t os_pages_read_in(void);

/* If memory runs out all the same, makes this process the first to be killed. */
void os_volunteer_for_killing(void);
