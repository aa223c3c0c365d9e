/* The first half of a survey: who lists what, merged into one list of devices. */
#pragma once

#include "survey/survey.h"

/* An environment in which an API is loaded: as given, or with one driver alone. */
struct site {
    json_t *environment;
    json_t *driver;        /* the only one that is loaded here, or null */
    json_t *setup;         /* for its workers (probes/serve.h), or null */
    json_t *listing;       /* a run, owned by the facts */
    struct worker *lister; /* stays alive to check one of its devices */
};

/* A device as one site lists it. */
struct sighting {
    struct site *site; /* null if there is none */
    long long index;
};

struct device_entry {
    json_t *device; /* owned by the facts */
    struct sighting together, alone;
};

struct device_list {
    struct survey *survey;
    struct site *sites; /* the first is the environment as given */
    size_t site_count;
    struct device_entry *entries;
    size_t entry_count;
};

/* The start of any request to a worker at this site. The caller owns it. */
json_t *site_request(const struct site *site, const struct api_probe *api);

/* Discovers the drivers and starts the listings. */
void device_list_begin(struct device_list *list, struct survey *survey, struct pool *pool);

/* Once the listings are over, fills in the entries and the facts' devices. */
void device_list_merge(struct device_list *list);

/* Asks why drivers whose devices are listed only alone do not load beside the others. */
void device_list_explain_losses(struct device_list *list, struct pool *pool);

/* Starts the measurement of free memory, where the API needs a worker for that. */
void device_list_begin_measuring(struct device_list *list, struct pool *pool);

/* Once that is over, adds its figures to the devices. */
void device_list_finish_measuring(struct device_list *list);

void device_list_release(struct device_list *list);
