#include "compare/comparison.h"

#include "compare/relevance.h"

/* More than any relevance. */
#define RANKS_IN_A_PART 10000
/* Every change is held against each of these, so their number bounds the work. */
#define MOST_FINDINGS_TO_EXPLAIN 100

static const char *const part_names[] = {[PART_VERDICT] = "verdict",
                                         [PART_CAUSE] = "cause",
                                         [PART_FINDING] = "finding",
                                         [PART_DEVICE] = "device",
                                         [PART_REQUEST] = "request"};

/* On one item: some machines have `found` where `expected` was, or is usual. */
struct departure {
    const json_t *dispute, *expected, *found;
};

struct departures {
    struct departure *items;
    size_t count;
};

static void add_departure(struct departures *list, struct departure departure)
{
    list->items = must_resize(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = departure;
}

static json_t *value_of(const json_t *camp)
{
    return has(camp, "value") ? get(camp, "value") : json_null();
}

static json_t *describe(const json_t *dispute)
{
    const struct aspect *aspect = aspect_of(dispute);
    return json_pack("{ss ss ss}", "part", part_names[aspect->part], "kind", aspect->kind,
                     "subject", get_string(dispute, "subject"));
}

static void keep_gravest(json_t *findings)
{
    FOR_EACH (finding, findings)
        set_integer(finding, "rank", gravity_of(finding));
    sort_by_rank(findings);
    for (size_t count = json_array_size(findings); count > MOST_FINDINGS_TO_EXPLAIN; count--)
        json_array_remove(findings, count - 1);
}

/* The findings that want a cause: those that came, or if none did, those that went. */
static json_t *findings_to_explain(const struct departures *list)
{
    json_t *findings = json_array();
    for (int went = 0; went < 2 && !json_array_size(findings); went++) {
        for (size_t i = 0; i < list->count; i++) {
            json_t *about = get(went ? list->items[i].expected : list->items[i].found, "about");
            if (has(about, "id"))
                json_array_append(findings, about);
        }
    }
    if (json_array_size(findings) > MOST_FINDINGS_TO_EXPLAIN)
        keep_gravest(findings);
    return findings;
}

static json_t *ranked_changes(const struct departures *list, const char *expected_key,
                              const char *found_key)
{
    json_auto_t *findings = findings_to_explain(list);
    json_t *changes = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const struct departure *departure = &list->items[i];
        enum part part = aspect_of(departure->dispute)->part;
        bool is_there = has(departure->found, "value");
        const json_t *about = get(is_there ? departure->found : departure->expected, "about");
        json_t *change = describe(departure->dispute);
        json_object_set(change, expected_key, value_of(departure->expected));
        json_object_set(change, found_key, value_of(departure->found));
        long long rank =
            part == PART_CAUSE ? relevance_of(departure->dispute, findings, change) : 0;
        if (has(about, "id")) {
            set_from(change, "id", about);
            set_from(change, "title", about);
            set_from(change, "severity", about);
            rank = gravity_of(about) + (is_there ? RANKS_IN_A_PART / 2 : 0);
        }
        set_integer(change, "rank", rank - (long long)part * RANKS_IN_A_PART);
        json_array_append_new(changes, change);
    }
    sort_by_rank(changes);
    return changes;
}

json_t *compare_pair(const json_t *disputes, const json_t *machines)
{
    struct departures list = {0};
    bool is_same = true;
    FOR_EACH (dispute, disputes) {
        const json_t *a = json_array_get(get(dispute, "camps"), 0);
        const json_t *b = json_array_get(get(dispute, "camps"), 1);
        bool a_is_later = json_integer_value(json_array_get(get(a, "machines"), 0)) != 0;
        add_departure(&list, (struct departure){dispute, a_is_later ? b : a, a_is_later ? a : b});
        is_same &= aspect_of(dispute)->part == PART_REQUEST;
    }
    json_t *changes = ranked_changes(&list, "before", "after");
    free(list.items);
    return json_pack("{ss sb sO sO so}", "comparison", "pair", "same", is_same, "before",
                     json_array_get(machines, 0), "after", json_array_get(machines, 1), "changes",
                     changes);
}

static json_t *names_of(const json_t *camp, const json_t *machines)
{
    json_t *names = json_array();
    FOR_EACH (number, get(camp, "machines"))
        json_array_append(
            names, get(json_array_get(machines, (size_t)json_integer_value(number)), "name"));
    return names;
}

static bool has_majority(const json_t *dispute)
{
    size_t voters = 0;
    FOR_EACH (camp, get(dispute, "camps"))
        voters += camp_size(camp);
    return 2 * camp_size(json_array_get(get(dispute, "camps"), 0)) > voters;
}

static json_t *describe_camps(const json_t *dispute, const json_t *machines)
{
    json_t *split = describe(dispute);
    FOR_EACH (camp, get(dispute, "camps"))
        append(split, "values",
               json_pack("{sO so}", "value", value_of(camp), "machines", names_of(camp, machines)));
    return split;
}

/* `members` is [[dispute, camp]]. Those that are not ready come first, then those with faults. */
static json_t *describe_group(const json_t *members, const json_t *machines)
{
    struct departures list = {0};
    long long rank = 0;
    const json_t *camp = NULL;
    FOR_EACH (member, members) {
        const json_t *dispute = json_array_get(member, 0);
        camp = json_array_get(member, 1);
        add_departure(&list,
                      (struct departure){dispute, json_array_get(get(dispute, "camps"), 0), camp});
        long long weight = aspect_of(dispute)->part == PART_VERDICT ? RANKS_IN_A_PART
                           : has(camp, "about.id") ? 10 * gravity_of(get(camp, "about"))
                                                   : aspect_of(dispute)->weight;
        rank = weight > rank ? weight : rank;
    }
    json_t *differences = ranked_changes(&list, "majority", "value");
    free(list.items);
    return json_pack("{so so sI}", "machines", names_of(camp, machines), "differences", differences,
                     "rank", (json_int_t)rank);
}

/* A group is all that exactly the same machines differ in. */
static void add_groups(json_t *result, const json_t *disputes, const json_t *machines)
{
    json_auto_t *groups = json_object();
    json_auto_t *odd = json_object();
    FOR_EACH (dispute, disputes) {
        if (aspect_of(dispute)->part == PART_REQUEST || !has_majority(dispute))
            continue;
        for (size_t i = 1; i < get_count(dispute, "camps"); i++) {
            json_t *camp = json_array_get(get(dispute, "camps"), i);
            AUTO_FREE char *key = array_join(get(camp, "machines"), " ");
            append(groups, key, json_pack("[OO]", dispute, camp));
        }
    }
    FOR_EACH_MEMBER (key, members, groups) {
        const json_t *group = append(result, "groups", describe_group(members, machines));
        FOR_EACH (name, get(group, "machines"))
            set_flag(odd, string_of(name), true);
    }
    sort_by_rank(get(result, "groups"));
    set_integer(result, "differing", (long long)json_object_size(odd));
}

json_t *compare_fleet(const json_t *disputes, const json_t *machines)
{
    json_t *result = json_pack("{ss sb si si s{} s[] s[] s[] s[]}", "comparison", "fleet", "same",
                               true, "compared", 0, "differing", 0, "verdicts", "groups",
                               "no_majority", "requests", "unreadable");
    json_t *verdicts = get(result, "verdicts");
    long long narrowed = 0;
    FOR_EACH (machine, machines) {
        narrowed += get_flag(machine, "narrowed");
        const char *verdict = get_string(machine, "verdict");
        if (has(machine, "problem"))
            append(result, "unreadable", json_incref(machine));
        else
            set_integer(verdicts, verdict, get_integer(verdicts, verdict) + 1);
    }
    set_integer(result, "compared",
                (long long)(json_array_size(machines) - get_count(result, "unreadable")));
    set_integer(result, "narrowed", narrowed);
    add_groups(result, disputes, machines);
    FOR_EACH (dispute, disputes) {
        if (aspect_of(dispute)->part == PART_REQUEST)
            append(result, "requests", describe_camps(dispute, machines));
        else if (!has_majority(dispute))
            append(result, "no_majority", describe_camps(dispute, machines));
    }
    set_flag(result, "same",
             !get_count(result, "groups") && !get_count(result, "no_majority") &&
                 !get_count(result, "unreadable"));
    return result;
}
