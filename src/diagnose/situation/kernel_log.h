/* What the kernel's log says about a card. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* The first line that is about this card and has one of the phrases, which end with a null pointer;
 * or null. */
const char *kernel_log_line(const struct diagnosis *diagnosis, const struct card *card,
                            const char *const *phrases);

/* The line in which the kernel says why it gave up on the card, or null. */
const char *kernels_refusal(const struct diagnosis *diagnosis, const struct card *card);
