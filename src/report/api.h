/* One API's survey (survey/survey.h). The app's ggml is such an API too. */
#pragma once

#include "report/run.h"

#define API_FIELDS(FIELD)                                                                          \
    FIELD(json, loader)                                                                            \
    FIELD(json, drivers)                                                                           \
    FIELD(json, devices)

struct api {
    const json_t *json; /* null if the API was not examined */
    const char *id;
    API_FIELDS(RECORD_MEMBER)
    const char *loader_name, *loader_path; /* the path is "" if no loader is on disk */
    bool has_loader;                       /* there, or by what a worker found */
    struct run listing;                    /* in the environment as given */
    const json_t *init_error;
};

struct api api_of(const json_t *json);
