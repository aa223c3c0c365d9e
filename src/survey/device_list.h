/* The first half of a survey: who lists what, merged into one list of devices. */
#pragma once

#include "survey/survey.h"

/* An environment in which an API is loaded: as given, or with one driver alone. */
struct site {
    json_t *environment;
    json_t *driver;        /* the only one that is loaded here, or null */
    json_t *setup;         /* for its workers (compute/serve.h), or null */
    json_t *listing;       /* a run, owned by the facts */
    struct worker *lister; /* stays alive to check one of its devices */
};

/* A device as one site lists it. */
struct sighting {
    struct site *site; /* null if there is none */
    long long index;
};

struct roster_entry {
    json_t *device; /* owned by the facts */
    struct sighting together, alone;
};

struct roster {
    struct survey *survey;
    struct site *sites; /* the first is the environment as given */
    size_t site_count;
    struct roster_entry *entries;
    size_t entry_count;
};

/* The start of any request to a worker at this site. The caller owns it. */
json_t *site_request(const struct site *site, const struct api_probe *api);

/* Discovers the drivers and starts the listings. */
void roster_begin(struct roster *roster, struct survey *survey, struct pool *pool);

/* Once the listings are over, fills in the entries and the facts' devices. */
void roster_merge(struct roster *roster);

/* Asks why drivers whose devices are listed only alone do not load beside the others. */
void roster_explain_losses(struct roster *roster, struct pool *pool);

/* Starts the measurement of free memory, where the API needs a worker for that. */
void roster_begin_measuring(struct roster *roster, struct pool *pool);

/* Once that is over, adds its figures to the devices. */
void roster_finish_measuring(struct roster *roster);

void roster_release(struct roster *roster);
