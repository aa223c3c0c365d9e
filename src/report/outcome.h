/* Questions about the runs in a survey's facts. They read nothing else. */
#pragma once

#include "base/json.h"

/* Words of a report that code also reads back, and that saved reports therefore fix. */
#define REASON_DEADLINE "deadline" /* these two are an unfinished run's `reason` */
#define REASON_INTERRUPTED "interrupted"
#define SKIPPED_NOT_SELECTED "not selected" /* a device's `skipped` */
#define SKIPPED_CUT_SHORT "cut short"       /* the start of that, before the run's reason */
#define STATE_NOT_LISTED "not listed"       /* the `state` of a card in an API */
#define UNCLAIMED_FEATURE_STEP "unclaimed feature"

bool run_finished(const json_t *run);
bool run_died(const json_t *run);
bool run_was_cut_short(const json_t *run);
bool run_left_process(const json_t *run);

/* The step of a compiler that programs do not need, as they bring their kernels compiled. A device
 * whose check ends there has not been tested, and has not failed. */
#define COMPILE_STEP "compile"

/* A driver that prints more is noisy. */
#define FLOOD_BYTES (1 << 20)

/* Of a run that died: whether it said so. One that is killed for memory has been cut short. */
bool run_may_have_lacked_memory(const json_t *run);

/* {passed, failed, unsupported, left_out?} of some marks (report/marks.h). The caller owns it. */
json_t *count_marks(const char *marks);

/* The run in which this driver was listed alone, or null if it never was. */
json_t *listing_of_driver(const json_t *api, const json_t *driver);

/* The dynamic linker's reason for refusing this driver, or "". */
const char *driver_load_error(const json_t *api, const json_t *driver);

/* A death in a call that the driver never promised to support is not held against it. */
bool check_died_of_unclaimed_feature(const json_t *check);

/* Whether a check ran to its end with cases, and nothing in it went wrong. */
bool check_passed(const json_t *check);

/* Whether it ended well, but had no case, or none that the device supports. */
bool check_ran_nothing(const json_t *check);

/* Whether something went wrong in it. A check that was cut short may have neither passed nor
 * failed. */
bool check_failed(const json_t *check);

/* Whether all that went wrong could be due to other users of the device. */
bool check_met_contention(const json_t *check);

/* The last of the device's checks that failed, or null. */
json_t *device_failed_check(const json_t *device);

/* Whether the device has checks, and all of them passed. */
bool device_passed(const json_t *device);
