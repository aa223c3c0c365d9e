/* The inherited environment, seen through a set of changes.
 *
 * Changes are a JSON object {NAME: value, or null to unset}; a null object changes nothing. */
#pragma once

#include "base/json.h"

/* The variable's value, or null if it is unset. */
const char *environment_get(const json_t *changes, const char *name);

/* The names of the inherited variables. */
struct strings environment_names(void);

/* NAME=value entries for a child that will start in another folder: relative paths in them are
 * made absolute, so that they still name the same files. */
struct strings environment_for_child(const json_t *changes);

/* Changes this process's own environment; a null value unsets. */
void environment_set(const char *name, const char *value);
