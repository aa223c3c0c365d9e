#include "tensor/judge.h"

#include <math.h>

/* A quiet NaN with a payload that arithmetic does not produce. */
#define POISON 0x7FDEAD01U
/* A small number and not a NaN, so that adding to a guard changes it too. */
#define GUARD_BASE 0x3A5AA000U
#define EXAMPLES 3

/* Each word differs, so that a shifted copy of the guard is no guard. */
static uint32_t guard_word(size_t position)
{
    return GUARD_BASE + (uint32_t)(position % 4093);
}

static bool is_guard(size_t position, size_t count)
{
    return position < GUARD_WORDS || position >= GUARD_WORDS + count;
}

struct bytes guarded_output_new(size_t count)
{
    size_t total = count + 2 * (size_t)GUARD_WORDS;
    uint32_t *words = must_alloc(total, sizeof *words);
    for (size_t i = 0; i < total; i++)
        words[i] = is_guard(i, count) ? guard_word(i) : POISON;
    return (struct bytes){words, total * sizeof *words};
}

struct miss {
    size_t index;
    double got, error;
};

struct tally {
    long long unwritten, not_finite, inexact;
    struct miss worst[EXAMPLES];
};

static void rank_miss(struct tally *tally, struct miss miss)
{
    tally->inexact++;
    for (size_t i = 0; i < EXAMPLES; i++) {
        if (miss.error > tally->worst[i].error) {
            struct miss displaced = tally->worst[i];
            tally->worst[i] = miss;
            miss = displaced;
        }
    }
}

static struct tally tally_results(const struct tensor_problem *problem, const uint32_t *results)
{
    const struct tensor_type *type =
        problem->result_type ? problem->result_type : tensor_type_named("f32");
    AUTO_FREE float *values = must_alloc(problem->count, sizeof *values);
    type->decode(results, values, (int64_t)problem->count);
    struct tally tally = {0};
    for (size_t i = 0; i < problem->count; i++) {
        double error = __builtin_fabs((double)values[i] - problem->expected[i]);
        if (error <= problem->bounds[i])
            continue;
        if (results[tensor_row_bytes(type, i) / sizeof *results] == POISON)
            tally.unwritten++;
        else if (!isfinite(values[i]))
            tally.not_finite++;
        else
            rank_miss(&tally, (struct miss){i, (double)values[i], error});
    }
    return tally;
}

static void judge_guards(json_t *faults, const uint32_t *words, size_t count)
{
    long long changed = 0;
    long long first = 0;
    for (size_t i = 0; i < count + 2 * (size_t)GUARD_WORDS; i++)
        if (is_guard(i, count) && words[i] != guard_word(i) && !changed++)
            first = (long long)i - GUARD_WORDS;
    if (changed)
        set(faults, "out_of_bounds", json_pack("{sI sI}", "count", changed, "first", first));
}

static void set_count(json_t *faults, const char *key, long long count)
{
    if (count)
        set_integer(faults, key, count);
}

json_t *tensor_judge(const struct tensor_problem *problem, const struct bytes *guarded_output)
{
    const uint32_t *words = guarded_output->data;
    struct tally tally = tally_results(problem, words + GUARD_WORDS);
    json_auto_t *faults = json_object();
    set_count(faults, "unwritten", tally.unwritten);
    set_count(faults, "not_finite", tally.not_finite);
    set_count(faults, "inexact", tally.inexact);
    judge_guards(faults, words, guarded_output->size / sizeof *words - 2 * (size_t)GUARD_WORDS);
    if (!json_object_size(faults))
        return NULL;
    set_integer(faults, "elements", (long long)problem->count);
    for (long long i = 0; i < EXAMPLES && i < tally.inexact; i++) {
        size_t index = tally.worst[i].index;
        append(faults, "examples",
               json_pack("{sI sI sf sf sf}", "row", (json_int_t)(index / problem->row_length),
                         "column", (json_int_t)(index % problem->row_length), "got",
                         tally.worst[i].got, "expected", problem->expected[index], "bound",
                         problem->bounds[index]));
    }
    return json_incref(faults);
}
