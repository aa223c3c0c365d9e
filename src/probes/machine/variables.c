/* The variables that select, hide or reconfigure devices, and the scheduler that may have set them.
 */
#include "knowledge/variables.h"

#include <string.h>

#include "base/secret_names.h"
#include "os/environment.h"
#include "probes/common/probe.h"

static const char *scheduler(void)
{
    static const char *const marks[][2] = {
        {"SLURM_JOB_ID", "Slurm"},      {"PBS_JOBID", "PBS"},         {"LSB_JOBID", "LSF"},
        {"SGE_TASK_ID", "Grid Engine"}, {"_CONDOR_SLOT", "HTCondor"}, {"FLUX_JOB_ID", "Flux"},
        {"RAY_JOB_ID", "Ray"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (environment_get(NULL, marks[i][0]))
            return marks[i][1];
    return NULL;
}

static json_t *collect(void)
{
    json_t *facts = json_pack("{s{}}", "values");
    json_auto_t *variables = environment_variables(NULL);
    FOR_EACH_MEMBER (name, value, variables)
        if (known_variable(name) && !secrecy_of_name(name, strlen(name)))
            set(get(facts, "values"), name, new_string(string_of(value)));
    set_string(facts, "scheduler", scheduler());
    return facts;
}

const struct machine_probe variables_probe = {.id = "variables", .collect = collect};
