/* Which APIs reach which cards, and which findings explain the gaps. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Whether the API lists the card in the environment as given. When no driver was loaded: whether a
 * driver for it is installed whole. */
bool api_reaches(const struct diagnosis *diagnosis, const char *api, const struct card *card);

/* Whether any examined API reaches the card. */
bool card_is_reached(const struct diagnosis *diagnosis, const struct card *card);

/* Whether the card passes on some API or, where no kernel was to run, is reached by one. */
bool card_works(const struct diagnosis *diagnosis, const struct card *card);
bool another_card_works(const struct diagnosis *diagnosis, const struct card *card);
bool any_card_may_compute(const struct diagnosis *diagnosis);

/* Whether the card is not set up to compute, and need not be. */
bool card_is_idle(const struct diagnosis *diagnosis, const struct card *card);

/* Whether a finding says that the card is kept from some API on purpose. */
bool card_is_withheld(const struct diagnosis *diagnosis, const struct card *card);

/* A gap is a card that can compute and that an examined API could reach, but does not. */
bool is_gap(const struct diagnosis *diagnosis, const struct card *card, const char *api);

/* A gap that no finding explains yet. */
bool is_open_gap(const struct diagnosis *diagnosis, const struct card *card, const char *api);

/* How bad the gap is if the card works some other way. */
enum severity severity_of_gap(const struct diagnosis *diagnosis, const struct card *card,
                              const struct api *api);

/* The finding that explains a gap, or null. With the API "", only one that holds for every API. A
 * loader or a driver that fails explains its gaps too, but is no stated cause. */
const struct finding *cause_of_gap(const struct diagnosis *diagnosis, const struct card *card,
                                   const char *api);
const struct finding *stated_cause_of_gap(const struct diagnosis *diagnosis,
                                          const struct card *card, const char *api);

/* The API's registered driver from this card's maker, or null. */
const json_t *makers_driver(const struct api *api, const struct card *card);

/* Whether NVIDIA's own kernel driver has the card, on either system or on a Jetson. */
bool has_nvidias_driver(const struct card *card);
