/* The rules, in the order in which they run. A later one leaves alone what an earlier one has
 * explained, so the surer kinds of evidence come first. */
#pragma once

#include "diagnose/diagnosis.h"

/* What was seen to go wrong. */
void rule_hardware(struct diagnosis *diagnosis);
void rule_windows_adapters(struct diagnosis *diagnosis);
void rule_loaders(struct diagnosis *diagnosis);
void rule_drivers(struct diagnosis *diagnosis);
void rule_kernels(struct diagnosis *diagnosis);
void rule_features(struct diagnosis *diagnosis);
void rule_conflicts(struct diagnosis *diagnosis);
void rule_app_libraries(struct diagnosis *diagnosis);
void rule_app_releases(struct diagnosis *diagnosis);
void rule_backends(struct diagnosis *diagnosis);
void rule_program(struct diagnosis *diagnosis);

/* Causes that the failure itself shows. */
void rule_msvc_runtime(struct diagnosis *diagnosis);
void rule_masks(struct diagnosis *diagnosis);
void rule_signatures(struct diagnosis *diagnosis);
void rule_windows_drivers(struct diagnosis *diagnosis);
void rule_nvidia(struct diagnosis *diagnosis);
void rule_intel_libraries(struct diagnosis *diagnosis);
void rule_oneapi(struct diagnosis *diagnosis);
void rule_device_code(struct diagnosis *diagnosis);
void rule_instructions(struct diagnosis *diagnosis);

/* Causes that an experiment shows. */
void rule_experiments(struct diagnosis *diagnosis);

/* Causes that versions and absences suggest. */
void rule_intel_releases(struct diagnosis *diagnosis);
void rule_windows_intel_releases(struct diagnosis *diagnosis);
void rule_absent_drivers(struct diagnosis *diagnosis);
void rule_hazards(struct diagnosis *diagnosis);
void rule_windows_watchdog(struct diagnosis *diagnosis);

/* What it all comes to. */
void rule_cards(struct diagnosis *diagnosis);
void rule_ggml(struct diagnosis *diagnosis);
void rule_app_reach(struct diagnosis *diagnosis);
void rule_app_causes(struct diagnosis *diagnosis);
void rule_app_experiments(struct diagnosis *diagnosis);
void rule_app_host_failures(struct diagnosis *diagnosis);
void rule_app_without_gpu(struct diagnosis *diagnosis);
void rule_app_untested(struct diagnosis *diagnosis);
void rule_app_path(struct diagnosis *diagnosis);
void rule_toolchain(struct diagnosis *diagnosis);
void rule_model(struct diagnosis *diagnosis);
void rule_incomplete(struct diagnosis *diagnosis);
void rule_memory(struct diagnosis *diagnosis);
void rule_speed(struct diagnosis *diagnosis);
void rule_no_device(struct diagnosis *diagnosis);
void rule_requirements(struct diagnosis *diagnosis);
void rule_app_requirements(struct diagnosis *diagnosis);
void rule_hardships(struct diagnosis *diagnosis);
void rule_failed_experiments(struct diagnosis *diagnosis);

/* A driver-crash or driver-hang for a run that died. `device` and `library` may be null. */
json_t *add_death(struct diagnosis *diagnosis, const char *api, const char *library,
                  const json_t *device, const json_t *run);

/* A backend-init-failed for a run that died. `backend` is "" for ggml as a whole. */
json_t *add_backend_death(struct diagnosis *diagnosis, const char *backend, const char *library,
                          const json_t *run);

/* What a call that returned an error at this step of a worker comes to. */
enum finding_kind kind_of_failed_step(const char *step);

/* The API's driver that is innermost on the stack of a run that died, or null. */
json_t *driver_on_stack(const json_t *api, const json_t *run);

/* Whether a finding has no cause yet, and is about this card under Intel's compute runtime. */
bool is_intel_runtimes_symptom(const json_t *symptom, const json_t *card);

/* The device-mask-variable finding for this variable, made at the first call. */
json_t *mask_finding(struct diagnosis *diagnosis, const char *variable);

/* The first line of the kernel's log that is about this card and has one of the phrases, which end
 * with a null pointer; or null. */
const char *kernel_log_line(const struct diagnosis *diagnosis, const json_t *card,
                            const char *const *phrases);
