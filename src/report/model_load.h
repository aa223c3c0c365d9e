/* The model under the app's own library (examine/model_load.h, probes/load/load.h). */
#pragma once

#include "report/run.h"

#define HOST_LABEL "CPU"

/* The `purpose` of a file that turns images or sounds into a text model's input. */
#define PURPOSE_PROJECTOR "mmproj"

#define LOAD_FIELDS(FIELD)                                                                         \
    FIELD(string, driver)                                                                          \
    FIELD(string, skipped)                                                                         \
    FIELD(json, projector)                                                                         \
    FIELD(json, processors)

struct model_load {
    const json_t *json; /* null if no app was asked */
    LOAD_FIELDS(RECORD_MEMBER)
    struct run accept, run;
    struct run
        failure; /* the one of those in which the library refused the model or died, if any */
    const json_t *plan; /* the settings (report/settings.h) of `run` */
    bool accepted;
    bool ran; /* it gave outputs, whatever they are worth */
};

/* `model` is `facts.model`. */
struct model_load model_load_of(const json_t *model);

/* Whether a run's `outputs` or `reference` are finite, and make sense where that can be told. */
bool outputs_are_sound(const json_t *outputs);
