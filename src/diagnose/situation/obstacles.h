/* What keeps every API from a card: its kernel driver, its device node, or Windows. */
#pragma once

#include "diagnose/situation/diagnosis.h"

#define PROBLEM_DISABLED 22

/* A card that an API was seen to list has none. */
enum obstacle obstacle_to(const struct diagnosis *diagnosis, const struct card *card);

/* Whether no driver is bound, and the kernel is older than the card. */
bool kernel_predates(const struct diagnosis *diagnosis, const struct card *card);

/* The path of the node that a program opens for the card, or "". */
const char *node_path_of(const struct card *card);

/* The facts of a node, or null if it does not exist. node_of() gives NVIDIA's control node instead
 * of the card's own if that is refused. */
const json_t *node_at(const struct diagnosis *diagnosis, const char *path);
const json_t *node_of(const struct diagnosis *diagnosis, const struct card *card);

bool node_is_refused(const json_t *node);

/* Whether the card was set aside, or kept from this container or job. */
bool obstacle_is_deliberate(const struct card *card);
