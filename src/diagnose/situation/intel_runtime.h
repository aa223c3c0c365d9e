/* Which release of Intel's compute runtime is installed. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Releases are year.week.build.hotfix, but Level Zero's own numbers give only the build. */
struct intel_runtime {
    char version[64]; /* "" if unknown */
    bool has_date;
    long build; /* 0 if unknown */
};

struct intel_runtime intel_runtime_of(const struct diagnosis *diagnosis);

/* Whether this driver is known to be of a release that no longer supports the card. */
bool intel_driver_has_dropped(const struct diagnosis *diagnosis, const json_t *driver,
                              const struct card *card);

/* Whether it is one of Intel's cards that can compute, and no obstacle keeps the runtime from it.
 */
bool is_intels_to_drive(const struct card *card);

/* Whether a finding has no cause yet, and is about this card under Intel's compute runtime. */
bool is_intel_runtimes_symptom(const struct finding *symptom, const struct card *card);
