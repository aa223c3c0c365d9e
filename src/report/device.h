/* A device as one API lists it (survey/survey.h). */
#pragma once

#include "report/card.h"
#include "report/run.h"

#define DEVICE_FIELDS(FIELD)                                                                       \
    FIELD(string, id)                                                                              \
    FIELD(string, api)                                                                             \
    FIELD(string, name)                                                                            \
    FIELD(string, type)                                                                            \
    FIELD(string, platform)                                                                        \
    FIELD(integer, platform_index)                                                                 \
    FIELD(string, backend) /* of ggml or of SYCL */                                                \
    FIELD(string, driver)                                                                          \
    FIELD(string, library)                                                                         \
    FIELD(string, driver_version)                                                                  \
    FIELD(string, api_version)                                                                     \
    FIELD(string, architecture)                                                                    \
    FIELD(string, vendor_id)                                                                       \
    FIELD(string, device_id)                                                                       \
    FIELD(string, pci)                                                                             \
    FIELD(string, uuid)                                                                            \
    FIELD(flag, integrated)                                                                        \
    FIELD(flag, as_given)                                                                          \
    FIELD(flag, held_exclusively)                                                                  \
    FIELD(flag, memory_free_measured)                                                              \
    FIELD(integer, memory_free)                                                                    \
    FIELD(integer, memory_total)                                                                   \
    FIELD(integer, other_heaps) /* which ggml also uses on an integrated GPU */                    \
    FIELD(integer, largest_allocation)                                                             \
    FIELD(integer, largest_work_group)                                                             \
    FIELD(integer, sub_buffer_alignment)                                                           \
    FIELD(json, spirv_versions)                                                                    \
    FIELD(json, checks)                                                                            \
    FIELD(json, rare_shapes)                                                                       \
    FIELD(string, skipped) /* why it was only listed */                                            \
    FIELD(flag, untested)  /* for want of a kernel of doctor's */

enum device_status { DEVICE_LISTED, DEVICE_PASSED, DEVICE_FAILED, DEVICE_IN_USE };

enum speed_figure { SPEED_BANDWIDTH, SPEED_FP32, SPEED_FIGURES };

struct device {
    const json_t *json;
    DEVICE_FIELDS(RECORD_MEMBER)
    bool is_gpu, is_cpu;
    bool is_apps; /* one of the app's backends lists it */
    struct run failed_check;
    /* The rest is what the inventory makes of it. */
    const struct card *card; /* null for a CPU */
    enum device_status status;
    const json_t *empty_check; /* one to which the filter left no case */
    bool left_out;             /* by ollama */
    bool is_timed;
    double speed[SPEED_FIGURES]; /* in GB/s and GFLOP/s; 0 where the timings disagreed */
};

struct device device_of(const json_t *json);

/* As in the report: "ok", "bandwidth". */
const char *device_status_id(enum device_status status);
const char *speed_figure_id(enum speed_figure figure);

/* Whether it passed in the environment as given. Accepts null. */
bool device_is_ready(const struct device *device);
