/* The inherited environment, seen through a set of changes.
 *
 * Changes are a JSON object {NAME: value, or null to unset}; a null object changes nothing. */
#pragma once

#include "base/json.h"

/* The variable's value, or null if it is unset. */
const char *environment_get(const json_t *changes, const char *name);

/* The sorted names of the inherited variables. */
struct strings environment_names(void);

/* Every variable that is set, {NAME: value}, in the order of their names. Neither need be UTF-8. A
 * loop over many variables takes their values from here, as environment_get() searches them all. */
json_t *environment_variables(const json_t *changes);

/* Each system's part of that: in any order, and with null for what the changes unset. */
json_t *environment_read(const json_t *changes);

/* NAME=value entries for a child that will start in another folder: relative paths in them are
 * made absolute, so that they still name the same files. */
struct strings environment_for_child(const json_t *changes);

/* Changes this process's own environment; a null value unsets. */
void environment_set(const char *name, const char *value);
