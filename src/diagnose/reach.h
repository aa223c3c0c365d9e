/* Which APIs reach which cards, and which findings explain the gaps. */
#pragma once

#include "diagnose/diagnosis.h"

/* Whether the API lists the card in the environment as given. When no driver was loaded: whether a
 * driver for it is installed whole. */
bool api_reaches(const struct diagnosis *diagnosis, const json_t *api, const json_t *card);

/* Whether the card passes on some API or, where no kernel was to run, is reached by one. */
bool card_works(const struct diagnosis *diagnosis, const json_t *card);

/* Whether any examined API reaches the card. */
bool card_is_reached(const struct diagnosis *diagnosis, const json_t *card);

/* A gap is a card that can compute and that an examined API could reach, but does not. */
bool is_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api);

/* A gap that no finding explains yet. */
bool is_open_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api);

/* Records that a finding explains why `api` does not reach the card; with a null `api`, why none
 * does. */
void finding_explains(json_t *finding, const json_t *card, const char *api);

/* A finding that explains why no API reaches the card, which is the title's first argument.
 * `detail` is the second, or null. */
json_t *finding_add_for_card(struct diagnosis *diagnosis, enum finding_kind kind,
                             enum severity severity, const json_t *card, const char *detail);

/* Marks an explanation as no fault: the card was withheld on purpose. */
void finding_excuses(json_t *finding);

/* The finding that explains a gap, or null. With a null `api`, only one that holds for every API.
 */
json_t *cause_of_gap(const struct diagnosis *diagnosis, const json_t *card, const char *api);

/* The API's registered driver from this card's maker, or null. */
json_t *makers_driver(const json_t *api, const json_t *card);

/* Whether NVIDIA's own kernel driver has the card, on either system or on a Jetson. */
bool has_nvidias_driver(const json_t *card);
