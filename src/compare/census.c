#include "compare/census.h"

#include "compare/noise.h"

/* Each camp is tried against this many of the largest, which bounds the work. */
#define MOST_CAMPS_TO_JOIN 64

struct census {
    json_t *scopes; /* {SCOPE: [machine]} */
    json_t *items;  /* {KEY: {aspect, subject, about, scope?, camps: {VALUE: camp}}} */
};

struct census *census_new(void)
{
    struct census *census = must_alloc(1, sizeof *census);
    *census = (struct census){json_object(), json_object()};
    return census;
}

void census_free(struct census **census)
{
    json_decref((*census)->scopes);
    json_decref((*census)->items);
    free(*census);
}

const struct aspect *aspect_of(const json_t *dispute)
{
    return &aspects[get_integer(dispute, "aspect")];
}

static json_t *camp_for(struct census *census, const char *key, json_t *item)
{
    json_t *known = json_object_get(census->items, key);
    if (!known) {
        known = set(census->items, key, json_copy(item));
        set(known, "camps", json_object());
    }
    json_t *camp = json_object_get(get(known, "camps"), get_string(item, "value"));
    return camp ? camp
                : set(get(known, "camps"), get_string(item, "value"),
                      json_pack("{sO sO sO*}", "value", get(item, "value"), "about",
                                get(item, "about"), "number", get(item, "number")));
}

bool census_knows(const struct census *census, const json_t *profile)
{
    FOR_EACH_MEMBER (scope, mark, get(profile, "scopes"))
        if (!json_object_get(census->scopes, scope))
            return false;
    FOR_EACH_MEMBER (key, item, get(profile, "items"))
        if (!json_object_get(get(json_object_get(census->items, key), "camps"),
                             get_string(item, "value")))
            return false;
    return true;
}

void census_add(struct census *census, size_t machine, const json_t *profile, bool was_plain)
{
    json_auto_t *number = json_integer((json_int_t)machine);
    FOR_EACH_MEMBER (key, item, get(profile, "scopes"))
        append(census->scopes, key, json_incref(number));
    FOR_EACH_MEMBER (key, item, get(profile, "items")) {
        json_t *camp = camp_for(census, key, item);
        append(camp, "machines", json_incref(number));
        if (!was_plain)
            set_flag(camp, "redacted", true);
    }
}

struct ranked {
    long long rank;
    size_t place;
    json_t *value;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

/* Integers go lowest first. */
void sort_by_rank(json_t *array)
{
    size_t count = json_array_size(array);
    AUTO_FREE struct ranked *list = must_alloc(count + 1, sizeof *list);
    FOR_EACH (value, array) {
        long long rank =
            json_is_integer(value) ? -json_integer_value(value) : get_integer(value, "rank");
        list[value_index] = (struct ranked){rank, value_index, json_incref(value)};
        json_object_del(value, "rank");
    }
    qsort(list, count, sizeof *list, compare_ranked);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, list[i].value);
}

size_t camp_size(const json_t *camp)
{
    return has(camp, "size") ? (size_t)get_integer(camp, "size") : get_count(camp, "machines");
}

static void sort_by_size(json_t *camps)
{
    FOR_EACH (camp, camps)
        set_integer(camp, "rank", (long long)camp_size(camp));
    sort_by_rank(camps);
}

static bool hides(const json_t *redacted, const json_t *plain)
{
    return get_flag(redacted, "redacted") && !get_flag(plain, "redacted") &&
           could_be_redaction_of(get_string(redacted, "value"), get_string(plain, "value"));
}

static bool are_alike(const struct aspect *aspect, const json_t *a, const json_t *b)
{
    if (!has(a, "number") || !has(b, "number"))
        return hides(a, b) || hides(b, a);
    double first = get_number(a, "number"), second = get_number(b, "number");
    double larger = first > second ? first : second, smaller = first > second ? second : first;
    return larger - smaller <= larger * aspect->tolerance;
}

static json_t *joined_camps(const json_t *item)
{
    json_auto_t *all = json_array();
    FOR_EACH_MEMBER (value, each, get(item, "camps"))
        json_array_append_new(all, json_deep_copy(each));
    sort_by_size(all);
    json_t *camps = json_array();
    FOR_EACH (camp, all) {
        json_t *like = NULL;
        for (size_t i = 0; !like && i < json_array_size(camps) && i < MOST_CAMPS_TO_JOIN; i++)
            if (are_alike(aspect_of(item), json_array_get(camps, i), camp))
                like = json_array_get(camps, i);
        if (like)
            json_array_extend(get(like, "machines"), get(camp, "machines"));
        else
            json_array_append(camps, camp);
    }
    FOR_EACH (camp, camps)
        sort_by_rank(get(camp, "machines"));
    return camps;
}

/* Where every machine has something of its own, naming all that lack each would take the square of
 * their number. So a majority that lacks a thing is only counted, unless its names are shown. */
static void add_those_without(json_t *camps, const struct aspect *aspect, const json_t *lookers)
{
    size_t count = json_array_size(lookers);
    size_t with = 0;
    FOR_EACH (camp, camps)
        with += camp_size(camp);
    if (with >= count)
        return;
    json_t *without = json_object();
    if (count - with > with && aspect->part != PART_REQUEST) {
        set_integer(without, "size", (long long)(count - with));
    } else {
        json_auto_t *holders = json_array();
        FOR_EACH (camp, camps)
            json_array_extend(holders, get(camp, "machines"));
        sort_by_rank(holders);
        size_t next = 0;
        FOR_EACH (machine, lookers) {
            if (json_equal(machine, json_array_get(holders, next)))
                next++;
            else
                append(without, "machines", json_incref(machine));
        }
    }
    json_array_append_new(camps, without);
}

json_t *census_disputes(struct census *census)
{
    json_t *disputes = json_array();
    FOR_EACH_MEMBER (key, item, census->items) {
        json_auto_t *camps = joined_camps(item);
        add_those_without(camps, aspect_of(item),
                          json_object_get(census->scopes, get_string(item, "scope")));
        sort_by_size(camps);
        if (json_array_size(camps) > 1)
            json_array_append_new(
                disputes, json_pack("{sO sO* sO sO sI}", "aspect", get(item, "aspect"), "subject",
                                    get(item, "subject"), "about", get(item, "about"), "camps",
                                    camps, "rank", (json_int_t)-get_integer(item, "aspect")));
    }
    sort_by_rank(disputes);
    return disputes;
}
