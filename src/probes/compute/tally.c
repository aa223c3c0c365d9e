#include "probes/compute/tally.h"

#include "probes/compute/request.h"
#include "report/marks.h"
#include "worker/reply.h"

#define CASES_PER_RECORD 512
/* After the first few, only the first wrong case of a kernel says something new. */
#define FIRST_EXAMPLES 3
#define MOST_EXAMPLES 12

static json_t *mark_of(struct tally *tally, enum case_outcome outcome, const json_t *faults)
{
    tally->has_wrong_results |= faults != NULL;
    tally->failed |= faults || outcome == CASE_BROKE;
    if (faults)
        return json_integer(MARK_WRONG);
    if (outcome == CASE_UNSUPPORTED)
        return json_integer(MARK_UNSUPPORTED);
    return json_integer(outcome == CASE_BROKE ? MARK_BROKE : MARK_PASSED);
}

void tally_case(struct tally *tally, const char *name, enum case_outcome outcome, json_t *faults)
{
    reply_append("other_marks", mark_of(tally, outcome, faults));
    if (faults) {
        set_string(faults, "case", name);
        reply_append("wrong", faults);
    }
}

static char *kernel_of(const struct tensor_case *tensor_case)
{
    return format("%s %s", tensor_op_name(tensor_case->op), tensor_case->type->name);
}

static void note_judged(struct tensor_backend *backend, const struct tensor_case *tensor_case,
                        enum case_outcome outcome, json_t *faults)
{
    struct tally *tally = (struct tally *)backend;
    reply_append("marks", mark_of(tally, outcome, faults));
    bool is_new = tensor_case->op != tally->example_op || tensor_case->type != tally->example_type;
    if (!faults || tally->examples >= (is_new ? MOST_EXAMPLES : FIRST_EXAMPLES)) {
        json_decref(faults);
        return;
    }
    tally->examples++;
    tally->example_op = tensor_case->op;
    tally->example_type = tensor_case->type;
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    AUTO_FREE char *kernel = kernel_of(tensor_case);
    set_string(faults, "case", name);
    set_string(faults, "kernel", kernel);
    reply_append("wrong", faults);
}

struct tally tally_new(__typeof__(((struct tensor_backend *)0)->compute) compute)
{
    return (struct tally){.backend = {.compute = compute, .judged = note_judged}};
}

static bool admits(const json_t *names, const char *name)
{
    FOR_EACH (admitted, names)
        if (same_ignoring_case(string_of(admitted), name))
            return true;
    return !names;
}

static bool is_named(const struct tensor_case *tensor_case, const char *wanted)
{
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    return same_ignoring_case(name, wanted);
}

void tally_select(struct tensor_plan *plan)
{
    const json_t *ops = get(request_order(), "ops");
    const json_t *types = get(request_order(), "types");
    const char *name = get_string(request_order(), "case");
    size_t kept = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const struct tensor_case *candidate = &plan->cases[i];
        if (admits(ops, tensor_op_name(candidate->op)) && admits(types, candidate->type->name) &&
            (!*name || is_named(candidate, name)))
            plan->cases[kept++] = *candidate;
    }
    plan->count = kept;
}

static enum batch_class batch_class_of(const struct tensor_case *tensor_case)
{
    if (!contains_word("matmul matmul_id flash_attention", tensor_op_name(tensor_case->op)))
        return BATCH_NONE;
    if (tensor_case->n > LARGEST_SMALL_BATCH)
        return BATCH_LARGE;
    return tensor_case->n > 1 ? BATCH_SMALL : BATCH_ONE;
}

static void announce(const struct tensor_plan *plan)
{
    for (size_t first = 0; first < plan->count; first += CASES_PER_RECORD) {
        json_t *piece = json_array();
        for (size_t i = first; i < plan->count && i < first + CASES_PER_RECORD; i++) {
            const struct tensor_case *planned = &plan->cases[i];
            AUTO_FREE char *name = tensor_case_name(planned);
            json_array_append_new(piece, json_pack("[sssi]", name, tensor_op_name(planned->op),
                                                   planned->type->name, batch_class_of(planned)));
        }
        reply_append("plan", piece);
    }
}

static bool is_abandoned(const struct tensor_case *tensor_case, const json_t *kernels)
{
    AUTO_FREE char *kernel = kernels ? kernel_of(tensor_case) : NULL;
    return kernel && array_has_string(kernels, kernel);
}

void tally_run(struct tally *tally, const struct tensor_plan *plan, uint64_t seed)
{
    const json_t *abandoned = get(request_order(), "abandoned");
    size_t first = (size_t)get_integer(request_order(), "resume_at");
    tally->failed |= first > 0;
    announce(plan);
    for (size_t next = first; next < plan->count;) {
        struct tensor_plan stretch = {plan->cases + next, 0};
        for (; next < plan->count && !is_abandoned(&plan->cases[next], abandoned); next++)
            stretch.count++;
        tensor_validate(&tally->backend, &stretch, seed);
        if (next++ < plan->count)
            reply_append("marks", json_integer(MARK_LEFT_OUT));
    }
}
