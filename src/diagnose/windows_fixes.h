/* The advice that Windows gets in place of what suits Linux. */
#pragma once

#include "diagnose/fixes.h"

bool diagnosis_is_of_windows(const struct diagnosis *diagnosis);

/* The catalogue's remedy, or the one for Windows, WSL2 or a Jetson. */
const char *remedy_for(const struct diagnosis *diagnosis, enum finding_kind kind);

/* On Windows, nearly all such software comes with the graphics driver. */
const char *windows_source_of(enum software software);

/* Advises the current graphics driver of the card's maker. */
void fix_by_graphics_driver(json_t *finding, const json_t *card);

/* Adds the command that sets a number under HKLM, and returns the fix. */
json_t *fix_by_registry(json_t *finding, const char *key, const char *value, int number,
                        const char *text);
