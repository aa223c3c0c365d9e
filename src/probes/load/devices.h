/* In a worker: what the app's devices give to a model (load/load.h). */
#pragma once

#include "base/json.h"

/* The device of the app's ggml that has this label, or null. */
void *load_device_labelled(const char *label);

/* HOST_LABEL, or the label of the GPU that has the buffers of this name, such as "CUDA0_Split". */
const char *load_label_of_buffer(const char *name);

/* How many devices compute in the host's own buffers. */
long long load_host_device_count(void);

/* {label: bytes} for each GPU. The caller owns it. */
json_t *load_free_memory(void);

/* Call before loading, and then to report `taken` for the devices of `buffers`. */
void load_note_free_memory(void);
void load_report_taken(const json_t *order, const json_t *buffers);

/* Reports `bandwidths` for the order's `timed_devices`. */
void load_report_bandwidths(const json_t *order);
