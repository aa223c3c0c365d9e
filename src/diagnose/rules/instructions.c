/* Illegal instructions, against what the CPU offers. */
#include <stdlib.h>

#include "diagnose/rules/rules.h"
#include "formats/x86.h"
#include "knowledge/wordings.h"

#define LONGEST_INSTRUCTION 15

static bool offers(const json_t *cpu, const char *flag)
{
    return array_has_string(get(cpu, "instruction_sets"), flag);
}

static struct x86_needs decode(const char *hex)
{
    char bytes[LONGEST_INSTRUCTION];
    size_t count = 0;
    for (; count < sizeof bytes && hex[0] && hex[1]; hex += 2)
        bytes[count++] = (char)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return x86_decode((struct span){bytes, count});
}

static const struct cpu_extension *first_lacking(const json_t *cpu, const char *needed)
{
    for (size_t i = 0; i < cpu_extension_count; i++)
        if (contains_word(needed, cpu_extensions[i].flag) && !offers(cpu, cpu_extensions[i].flag))
            return &cpu_extensions[i];
    return NULL;
}

static struct finding *add_cause(const struct diagnosis *diagnosis, const struct finding *symptom,
                                 const json_t *frame, const char *what)
{
    const char *path = get_string(frame, "module");
    const char *module = is_absolute_path(path) ? base_name(path) : NULL;
    struct finding *cause = finding_candidate(diagnosis, CPU_ISA_MISSING, symptom->severity, module,
                                              module ? module : "Generated code", what);
    cause->api = symptom->api;
    finding_blame(diagnosis, symptom, cause);
    return cause;
}

/* `lacking` may be null. */
static void add_fixes(struct finding *cause, const struct finding *symptom, const json_t *cpu,
                      const struct cpu_extension *lacking)
{

    if (lacking && (same(symptom->api, API_GGML) || symptom->kind == PROGRAM_CRASH))
        finding_fix(cause, NULL,
                    "Build it on this machine with -DGGML_NATIVE=ON%s%s%s, or for every CPU with "
                    "-DGGML_NATIVE=OFF -DGGML_BACKEND_DL=ON -DGGML_CPU_ALL_VARIANTS=ON.",
                    lacking->option ? " -D" : "", lacking->option ? lacking->option : "",
                    lacking->option ? "=OFF" : "");
    else
        finding_fix(cause, NULL, "Use a build for this CPU.");
    if (get_flag(cpu, "hypervisor"))
        finding_fix(cause, NULL,
                    "This is a virtual machine, which may hide what the host's CPU has: set its "
                    "CPU type to \"host\".");
}

static void explain_known(const struct diagnosis *diagnosis, const struct finding *symptom,
                          const json_t *frame, const char *needed)
{
    const json_t *cpu = get(diagnosis->facts, "system.cpu");
    const struct cpu_extension *lacking = first_lacking(cpu, needed);
    if (!lacking) {
        finding_evidence(finding_amend(diagnosis, symptom),
                         "The CPU reports all that the instruction needs (%s).", needed);
        return;
    }
    AUTO_FREE char *what = format("%s instructions", lacking->title);
    struct finding *cause = add_cause(diagnosis, symptom, frame, what);
    finding_evidence(cause, "The instruction at %s%s%s needs %s, and %s does not offer that.",
                     get_string(frame, "offset"), has(frame, "function") ? " in " : "",
                     get_string(frame, "function"), lacking->title,
                     has(cpu, "name") ? get_string(cpu, "name") : "this CPU");
    add_fixes(cause, symptom, cpu, lacking);
}

/* Generated code is in no file, and a handler may raise the signal again from elsewhere. Then only
 * a CPU that lacks what most builds assume is a suspect. */
static void explain_unknown(const struct diagnosis *diagnosis, const struct finding *symptom,
                            const json_t *frame)
{
    const json_t *cpu = get(diagnosis->facts, "system.cpu");
    bool is_arm = offers(cpu, "asimd");
    if (offers(cpu, is_arm ? "asimddp" : "avx2"))
        return;
    struct finding *cause = add_cause(diagnosis, symptom, frame, "instructions");
    AUTO_FREE char *sets = array_join(get(cpu, "instruction_sets"), ", ");
    finding_evidence(cause, "The instruction could not be identified, but %s offers %s, and no %s.",
                     has(cpu, "name") ? get_string(cpu, "name") : "this CPU",
                     *sets ? sets : "only the basic instructions",
                     is_arm ? "dot products" : "AVX2");
    add_fixes(cause, symptom, cpu, NULL);
}

static void explain(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    const json_t *cpu = get(diagnosis->facts, "system.cpu");
    const json_t *frame = json_array_get(get(symptom->crash, "frames"), 0);
    struct x86_needs needs = decode(offers(cpu, "asimd") ? "" : get_string(frame, "code"));
    /* This member is there whenever the CPU's flags could be read. */
    bool knows_cpu = has(cpu, "hypervisor");
    if (needs.is_trap)
        finding_evidence(finding_amend(diagnosis, symptom),
                         "The instruction is a trap, which compilers put at a failed "
                         "check or in code that should be unreachable. The CPU is not at "
                         "fault.");
    else if (knows_cpu && needs.extensions)
        explain_known(diagnosis, symptom, frame, needs.extensions);
    else if (knows_cpu)
        explain_unknown(diagnosis, symptom, frame);
}

void rule_instructions(const struct diagnosis *diagnosis)
{
    FOR_ALL (finding, diagnosis->findings)
        if ((string_is(finding->crash, "signal", "SIGILL") ||
             string_is(finding->crash, "signal", "STATUS_ILLEGAL_INSTRUCTION")) &&
            !finding->cause)
            explain(diagnosis, finding);
}
