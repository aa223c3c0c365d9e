#include "os/processors.h"

#include "base/memory.h"
#include "os/windows/win32.h"

size_t os_core_count(void)
{
    DWORD size = 0;
    GetLogicalProcessorInformationEx(RelationProcessorCore, NULL, &size);
    AUTO_FREE char *records = must_alloc(size + 1, 1);
    if (!GetLogicalProcessorInformationEx(RelationProcessorCore, (void *)records, &size))
        return 0;
    size_t cores = 0;
    for (DWORD at = 0; at < size; cores++)
        at += ((SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX *)(records + at))->Size;
    return cores;
}

size_t os_processor_allowance(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    bool is_narrowed =
        GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed && allowed != all;
    return is_narrowed ? (size_t)__builtin_popcountll(allowed)
                       : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
