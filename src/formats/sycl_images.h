/* The SYCL device images that a linked file registers, and the kernels that its host code names.
 *
 * A set of kernels is an object whose keys are their mangled names. */
#pragma once

#include "base/json.h"
#include "formats/sections.h"

/* Whether the file was linked with device images, and whether with objects that have kernels. These
 * two read only the table of sections. */
bool sycl_has_images(const struct sections *sections);
bool sycl_has_objects(const struct sections *sections);

/* Adds the kernels that the images list to `provided`, and appends to `targets` or counts there
 *   {target, format, processor?, images, kernels}
 * for the images that list any. `processor` is the one GPU that the runtime will use them on.
 * Returns false if there may be images that could not be read. */
bool sycl_read_images(struct sections *sections, json_t *targets, json_t *provided);

/* The kernels that the host code can launch, apart from those in `provided`. The caller owns it. */
json_t *sycl_missing_kernels(const struct sections *sections, const json_t *provided);
