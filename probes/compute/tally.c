#include "compute/tally.h"

#include "worker/reply.h"

void tally_case(struct tally *tally, const char *name, enum case_outcome outcome, json_t *faults)
{
    if (outcome == CASE_UNSUPPORTED)
        tally->unsupported++;
    else if (outcome == CASE_BROKE || faults)
        tally->failed++;
    else
        tally->passed++;
    if (faults) {
        tally->has_wrong_results = true;
        set_string(faults, "case", name);
        reply_append("wrong", faults);
    }
    reply_set("cases", json_pack("{sI sI sI}", "passed", tally->passed, "failed", tally->failed,
                                 "unsupported", tally->unsupported));
}

static void note_judged(struct tensor_backend *backend, const struct tensor_case *tensor_case,
                        enum case_outcome outcome, json_t *faults)
{
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    if (faults)
        set_format(faults, "kernel", "%s %s", tensor_op_name(tensor_case->op),
                   tensor_case->type->name);
    tally_case((struct tally *)backend, name, outcome, faults);
}

struct tally tally_new(__typeof__(((struct tensor_backend *)0)->compute) compute)
{
    return (struct tally){.backend = {.compute = compute, .judged = note_judged}};
}

void tally_select(struct tensor_plan *plan)
{
    (void)plan;
}

void tally_run(struct tally *tally, const struct tensor_plan *plan, uint64_t seed)
{
    tensor_validate(&tally->backend, plan, seed);
}
