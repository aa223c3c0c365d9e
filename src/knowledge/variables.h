/* The environment variables that bear on GPUs, from knowledge/variables.toml. */
#pragma once

#include "base/json.h"

enum variable_role {
    VARIABLE_RECORDED, /* worth a line in a report */
    VARIABLE_SETTING,  /* changes how an API behaves, so an experiment may unset it */
    VARIABLE_ORDER,    /* numbers the cards, so no experiment may touch it */
    VARIABLE_MASK,     /* hides devices, often on purpose */
};

struct known_variable {
    const char *pattern; /* a name, or a prefix and a star */
    enum variable_role role;
    const char *apis;   /* those that a mask or a setting affects, separated by spaces */
    const char *vendor; /* the maker whose cards a mask is meant for; null for any */
};

extern const struct known_variable known_variables[];
extern const size_t variable_count;

/* Null for a variable that is not known to matter. */
const struct known_variable *known_variable(const char *name);

bool variable_is_mask(const char *name);

/* Whether the mask applies to a listed device's API and driver. Mesa's drivers ignore the makers'
 * masks. */
bool mask_governs(const struct known_variable *mask, const json_t *device);

/* Whether it changes how cards are numbered, and so which ones a mask leaves. */
bool variable_renumbers(const char *name);

/* Whether its value is a list of libraries or their folders, which can be changed entry by entry.
 */
bool variable_is_library_list(const char *name);

/* A value, which may be null, without the spaces and quotes that ollama drops. The caller frees it.
 */
char *ollama_setting(const char *value);

/* As ollama reads a variable with this value, which may be null. */
bool ollama_switch_is_on(const char *value, bool by_default);
