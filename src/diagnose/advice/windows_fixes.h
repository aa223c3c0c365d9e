/* The advice that Windows gets in place of what suits Linux. */
#pragma once

#include "diagnose/advice/fixes.h"

/* The catalogue's remedy, or the one for Windows, WSL2 or a Jetson. */
const char *remedy_for(const struct diagnosis *diagnosis, enum finding_kind kind);

/* On Windows, nearly all such software comes with the graphics driver. */
const char *windows_source_of(enum software software);

/* Advises the current graphics driver of the card's maker. */
void fix_by_graphics_driver(struct finding *finding, const struct card *card);

/* Adds the command that sets a number under HKLM, and returns the fix. */
struct fix *fix_by_registry(struct finding *finding, const char *key, const char *value, int number,
                            const char *text);
