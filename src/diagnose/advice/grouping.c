/* Takes the widest rule that holds, then the widest for what is left, and counts the rest. */
#include "diagnose/advice/grouping.h"

#define MOST_RULES 3
#define MOST_COUNTED_KERNELS 3
#define MOST_NAMED_TYPES 6

/* The cases of one op, type and batch class. */
struct cell {
    const char *op, *type;
    enum batch_class batch;
    int hits, misses; /* those that ran, with the mark and without */
    int left_out;
    bool is_irregular; /* some cell of its kernel has both hits and misses */
    bool is_told;
};

struct cells {
    struct cell *first, *end;
};

static const struct batches {
    enum batch_class least, most;
    const char *words;
} batch_ranges[] = {
    {BATCH_ONE, BATCH_NONE, ""},
    {BATCH_ONE, BATCH_ONE, " with batch 1"},
    {BATCH_SMALL, BATCH_SMALL, " with batch 2 to 8"},
    {BATCH_LARGE, BATCH_LARGE, " with batch above 8"},
    {BATCH_ONE, BATCH_SMALL, " with batch up to 8"},
    {BATCH_SMALL, BATCH_LARGE, " with batch above 1"},
};

struct rule {
    const char *op; /* null for any */
    const struct batches *batches;
    struct strings types; /* those for which it holds and says something new */
    bool holds_for_any_type;
    int hits; /* that no earlier rule has told */
};

static void add_kernel(struct cells *cells, const char *op, const char *type, const char *marks,
                       enum case_mark mark)
{
    struct cell kernel[BATCH_NONE] = {0};
    size_t last = 0;
    for (; *marks; marks++) {
        if (*marks == BATCH_SEPARATOR)
            last += last < BATCH_LARGE;
        else if (*marks == (char)mark)
            kernel[last].hits++;
        else if (*marks == MARK_LEFT_OUT)
            kernel[last].left_out++;
        else
            kernel[last].misses += *marks != MARK_UNSUPPORTED;
    }
    bool is_irregular = false;
    for (size_t i = 0; i <= last; i++)
        is_irregular |= kernel[i].hits && kernel[i].misses;
    for (size_t i = 0; i <= last; i++) {
        kernel[i].op = op;
        kernel[i].type = type;
        kernel[i].batch = last ? (enum batch_class)i : BATCH_NONE;
        kernel[i].is_irregular = is_irregular;
        *cells->end++ = kernel[i];
    }
}

static bool in_scope(const struct rule *rule, const struct cell *cell)
{
    return cell->batch >= rule->batches->least && cell->batch <= rule->batches->most &&
           (!rule->op || same(rule->op, cell->op));
}

static bool covers(const struct rule *rule, const struct cell *cell)
{
    return in_scope(rule, cell) &&
           (rule->holds_for_any_type || strings_contain(&rule->types, cell->type));
}

static struct rule try_rule(const struct cells *cells, const char *op,
                            const struct batches *batches)
{
    struct rule rule = {.op = op, .batches = batches};
    AUTO_STRINGS struct strings exceptions = {0};
    for (struct cell *cell = cells->first; cell != cells->end; cell++)
        if (in_scope(&rule, cell) && (cell->misses || cell->is_irregular))
            strings_add_unique(&exceptions, cell->type);
    rule.holds_for_any_type = !exceptions.count;
    for (struct cell *cell = cells->first; cell != cells->end; cell++) {
        if (cell->hits && !cell->is_told && in_scope(&rule, cell) &&
            !strings_contain(&exceptions, cell->type)) {
            strings_add_unique(&rule.types, cell->type);
            rule.hits += cell->hits;
        }
    }
    return rule;
}

static size_t complexity(const struct rule *rule)
{
    return (size_t)(rule->op != NULL) + (rule->batches == batch_ranges ? 0 : 2) +
           (rule->holds_for_any_type ? 0 : rule->types.count);
}

static void try_op(const struct cells *cells, const char *op, struct rule *best)
{
    for (size_t i = 0; i < COUNT_OF(batch_ranges); i++) {
        struct rule rule = try_rule(cells, op, &batch_ranges[i]);
        bool is_better = rule.hits > best->hits ||
                         (rule.hits == best->hits && complexity(&rule) < complexity(best));
        strings_release(is_better ? &best->types : &rule.types);
        if (is_better)
            *best = rule;
    }
}

static struct rule widest_rule(const struct cells *cells)
{
    struct rule best = {.batches = batch_ranges};
    try_op(cells, NULL, &best);
    for (struct cell *cell = cells->first; cell != cells->end; cell++)
        if (cell == cells->first || !same(cell->op, cell[-1].op))
            try_op(cells, cell->op, &best);
    return best;
}

static void add_types(struct text *words, const struct strings *types)
{
    size_t named = types->count > MOST_NAMED_TYPES ? MOST_NAMED_TYPES - 1 : types->count;
    for (size_t i = 0; i < named; i++)
        text_addf(words, "%s%s", !i ? "" : i + 1 == types->count ? " and " : ", ", types->items[i]);
    if (named < types->count)
        text_addf(words, " and %zu more types", types->count - named);
}

/* Names the op or the type even where the rule needs none, if it has seen just the one. */
static void tell_rule(struct strings *clauses, const struct cells *cells, const struct rule *rule)
{
    AUTO_STRINGS struct strings ops = {0};
    AUTO_STRINGS struct strings types = {0};
    bool is_partial = false;
    for (struct cell *cell = cells->first; cell != cells->end; cell++) {
        if (!covers(rule, cell))
            continue;
        cell->is_told = true;
        is_partial |= cell->left_out > 0;
        if (cell->hits) {
            strings_add_unique(&ops, cell->op);
            strings_add_unique(&types, cell->type);
        }
    }
    struct text words = {0};
    text_add(&words, "every ");
    if (types.count == 1)
        text_addf(&words, "%s ", types.items[0]);
    text_add(&words, ops.count == 1 ? ops.items[0] : "case");
    if (types.count > 1 && !rule->holds_for_any_type) {
        text_add(&words, " of ");
        add_types(&words, &types);
    }
    text_addf(&words, "%s%s", rule->batches->words, is_partial ? " that ran" : "");
    strings_add_owned(clauses, text_take(&words));
}

static bool is_same_kernel(const struct cell *a, const struct cell *b)
{
    return a->op == b->op && a->type == b->type;
}

static void count_the_rest(struct strings *clauses, const struct cells *cells)
{
    AUTO_STRINGS struct strings counts = {0};
    AUTO_STRINGS struct strings ops = {0};
    int all_hits = 0;
    int all_run = 0;
    for (const struct cell *cell = cells->first; cell != cells->end;) {
        const struct cell *first = cell;
        int hits = 0;
        int run = 0;
        bool is_untold = false;
        for (; cell != cells->end && is_same_kernel(first, cell); cell++) {
            is_untold |= cell->hits && !cell->is_told;
            hits += cell->hits;
            run += cell->hits + cell->misses;
        }
        if (!is_untold)
            continue;
        strings_add_owned(&counts, format("%d of %d %s %s case%s", hits, run, first->type,
                                          first->op, plural(run)));
        strings_add_unique(&ops, first->op);
        all_hits += hits;
        all_run += run;
    }
    if (counts.count <= MOST_COUNTED_KERNELS) {
        FOR_EACH_STRING (count, counts)
            strings_add(clauses, count);
    } else if (ops.count == 1) {
        strings_add_owned(clauses, format("%d of %d %s cases of %zu types", all_hits, all_run,
                                          ops.items[0], counts.count));
    } else {
        strings_add_owned(clauses,
                          format("%d of %d cases of %zu kernels", all_hits, all_run, counts.count));
    }
}

char *describe_cases(const json_t *check, enum case_mark mark)
{
    size_t kernels = 0;
    FOR_EACH_MEMBER (op, types, get(check, "result.outcomes"))
        kernels += json_object_size(types);
    AUTO_FREE struct cell *room = must_alloc(kernels * BATCH_NONE + 1, sizeof *room);
    struct cells cells = {room, room};
    FOR_EACH_MEMBER (op, types, get(check, "result.outcomes"))
        FOR_EACH_MEMBER (type, marks, types)
            add_kernel(&cells, op, type, string_of(marks), mark);
    AUTO_STRINGS struct strings clauses = {0};
    for (bool found = true; found && clauses.count < MOST_RULES;) {
        struct rule rule = widest_rule(&cells);
        /* One case makes no rule. */
        found = rule.hits > 1;
        if (found)
            tell_rule(&clauses, &cells, &rule);
        strings_release(&rule.types);
    }
    count_the_rest(&clauses, &cells);
    return clauses.count ? strings_join(&clauses, "; ") : NULL;
}
