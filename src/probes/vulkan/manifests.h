/* Where the Vulkan loader of this system finds manifests. */
#pragma once

#include "base/json.h"

enum manifest_kind { MANIFESTS_OF_DRIVERS, MANIFESTS_OF_IMPLICIT_LAYERS };

/* Adds those that are installed, which the loader reads unless a variable says otherwise. */
void manifests_add_installed(struct strings *manifests, enum manifest_kind kind,
                             const json_t *environment);

/* Adds those of a list of files and folders, each with `suffix` after it. */
void manifests_add_listed(struct strings *manifests, const char *list, const char *suffix);

/* Whether the loader reads the variables that name manifests. */
bool manifests_can_be_chosen(void);
