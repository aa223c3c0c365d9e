/* From settled findings to the verdict. */
#pragma once

#include "diagnose/situation/diagnosis.h"
#include "report/reading.h"

struct judgement {
    enum verdict verdict;
    bool cpu_only;
    long long errors, warnings;
    bool model_not_loaded;
    const char *reason; /* what limits the verdict, or null */
};

/* A note that makes the verdict unknown gets the flag `unsettled`. */
struct judgement verdict_give(struct diagnosis *diagnosis);

/* "Not ready: 1 error.". The caller frees it. */
char *verdict_summary(struct judgement judgement);
