/* How fast the model ran, and how fast the memory of its devices would let it. */
#pragma once

#include "diagnose/situation/diagnosis.h"
#include "report/model_load.h"

/* In tokens a second. Each is 0 if it is not known. */
struct model_speed {
    double measured;
    double allowed; /* where its layers were */
    double allowed_on_best_gpu;
    const char *best_gpu; /* the label of the fastest one, or "" */
    long long layers, layers_on_gpu;
};

struct model_speed model_speed_of(const struct model *model, const struct model_load *load);

/* Whether the measured speed is far below this one, beyond what small models lose to overheads. */
bool model_speed_falls_short(const struct model_speed *speed, double allowed);

/* The app's device that has this label, or null. */
const struct device *app_device_labelled(const struct diagnosis *diagnosis, const char *label);
