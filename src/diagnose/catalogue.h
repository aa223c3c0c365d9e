/* Every kind of finding, with its texts. `doctor explain` and docs/findings.md are made from these.
 */
#pragma once

#include <stdbool.h>

/* In the order of the chain from hardware to results, which is how findings of one severity sort.
 */
enum finding_kind {
    LOADER_UNUSABLE,
    DRIVER_NOT_LOADABLE,
    DRIVER_CRASH,
    DRIVER_HANG,
    OPENCL_ICD_CONFLICT,
    DRIVER_CONFLICT,
    ENUMERATION_FAILED,
    DRIVER_NOISY,
    DRIVER_LEFT_PROCESS,
    DEVICE_BUSY,
    CONTEXT_FAILED,
    UPLOAD_FAILED,
    KERNEL_BUILD_FAILED,
    KERNEL_UNAVAILABLE,
    KERNEL_LAUNCH_FAILED,
    READ_BACK_FAILED,
    WRONG_RESULTS,
    OPENCL_FEATURE_BROKEN,
    OPENCL_FEATURE_MISSING,
    NO_DEVICE,
    REQUIREMENT_UNMET,
    CHECK_INCOMPLETE,
    FINDING_KIND_COUNT,
};

struct catalogue_entry {
    const char *id;
    const char *link;    /* the line of the summary that it belongs to */
    const char *title;   /* each {...} stands for the next argument */
    const char *meaning; /* what it is, and how doctor tells */
    const char *remedy;  /* the advice when a rule has nothing more exact */
};

const struct catalogue_entry *catalogue_entry(enum finding_kind kind);

bool catalogue_find(const char *id, enum finding_kind *kind_ret);

/* All ids, separated by spaces. The caller frees it. */
char *catalogue_ids(void);
