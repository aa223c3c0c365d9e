#include "diagnose/diagnose.h"

#include "diagnose/ggml.h"
#include "diagnose/inventory.h"
#include "diagnose/ollama.h"
#include "diagnose/rerun.h"
#include "diagnose/rules.h"
#include "diagnose/rules/program.h"
#include "diagnose/settle.h"
#include "diagnose/verdict.h"
#include "report/narrowing.h"

#define REPORT_SCHEMA 1

static void (*const rules[])(struct diagnosis *) = {
    rule_hardware,
    rule_windows_adapters,
    rule_loaders,
    rule_drivers,
    rule_kernels,
    rule_features,
    rule_conflicts,
    rule_app_libraries,
    rule_app_releases,
    rule_backends,
    rule_program,
    rule_msvc_runtime,
    rule_masks,
    rule_signatures,
    rule_windows_drivers,
    rule_nvidia,
    rule_intel_libraries,
    rule_oneapi,
    rule_device_code,
    rule_instructions,
    rule_experiments,
    rule_intel_releases,
    rule_windows_intel_releases,
    rule_absent_drivers,
    rule_hazards,
    rule_windows_watchdog,
    rule_cards,
    rule_ggml,
    rule_app_reach,
    rule_app_causes,
    rule_app_experiments,
    rule_app_host_failures,
    rule_app_without_gpu,
    rule_app_untested,
    rule_app_path,
    rule_toolchain,
    rule_model,
    rule_incomplete,
    rule_memory,
    rule_speed,
    rule_no_device,
    rule_requirements,
    rule_app_requirements,
    rule_program_stopped,
    rule_hardships,
    offer_reruns,
    rule_failed_experiments,
};

/* All that applies to a build for another system. */
static void (*const rules_on_files[])(struct diagnosis *) = {
    rule_app_libraries,
    rule_app_releases,
    rule_msvc_runtime,
};

json_t *diagnose(json_t *request, json_t *facts)
{
    json_auto_t *apis = json_array();
    json_auto_t *devices = json_array();
    json_auto_t *findings_by_key = json_object();
    struct diagnosis diagnosis = {.request = request,
                                  .facts = facts,
                                  .apis = apis,
                                  .devices = devices,
                                  .cards = json_array(),
                                  .findings = json_array(),
                                  .findings_by_key = findings_by_key};
    inventory_take(&diagnosis);
    ollama_leave_out_devices(&diagnosis);
    diagnosis.ggml = json_pack(
        "{so* so*}", "sycl", ggml_sycl_choice(diagnosis_api(&diagnosis, "sycl")), "opencl",
        ggml_opencl_choice(diagnosis_api(&diagnosis, "opencl"), get(facts, "variables.values")));
    bool has_only_files = get_flag(facts, "app.other_system");
    for (size_t i = 0; i < (has_only_files ? COUNT_OF(rules_on_files) : COUNT_OF(rules)); i++)
        (has_only_files ? rules_on_files : rules)[i](&diagnosis);
    findings_settle(&diagnosis);

    json_t *report =
        json_pack("{si ss}", "schema", REPORT_SCHEMA, "doctor_version", DOCTOR_VERSION);
    verdict_give(&diagnosis, report);
    AUTO_FREE char *narrowing = narrowing_sentence(request);
    if (*narrowing)
        set_format(report, "summary", "%s %s", get_string(report, "summary"), narrowing);
    set_from(report, "label", request);
    set(report, "request", json_incref(request));
    set(report, "cards", diagnosis.cards);
    set(report, "runtimes", inventory_runtimes(&diagnosis));
    set(report, "devices", inventory_devices(&diagnosis));
    set(report, "ggml", diagnosis.ggml);
    set(report, "findings", diagnosis.findings);
    set(report, "facts", json_incref(facts));
    return report;
}
