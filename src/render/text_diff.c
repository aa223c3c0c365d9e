#include "render/render.h"

#include <string.h>

#include "render/markup.h"
#include "render/text_parts.h"

#define INDENT 2
#define LONGEST_VALUE 200
/* Without -v. */
#define BRIEF_CHANGES 12
#define BRIEF_DIFFERENCES 7
#define BRIEF_NAMES 6
#define BRIEF_VALUES 3
#define BRIEF_SPLITS 4
#define LINES_FOR_GROUPS 26

static size_t at_most(const struct page *page, size_t brief)
{
    return page->style->verbose ? SIZE_MAX : brief;
}

static void add_cut(struct text *line, const struct page *page, const char *text)
{
    size_t most = at_most(page, LONGEST_VALUE);
    text_add_bytes(line, text, strlen(text) < most ? strlen(text) : most);
    text_add(line, strlen(text) > most ? "..." : "");
}

static void add_value(struct text *line, const struct page *page, const json_t *item,
                      const char *key)
{
    bool is_set = string_is(item, "kind", "variable") || string_is(item, "kind", "option");
    const json_t *value = get(item, key);
    add_cut(line, page, json_is_string(value) ? string_of(value) : is_set ? "not set" : "absent");
}

static void add_heading(struct page *page, const char *heading)
{
    page_end_line(page);
    page_add_toned(page, TONE_STRONG, heading);
    page_end_line(page);
}

static void add_item(struct page *page, const char *sign, const struct text *line)
{
    page_add(page, "%*s%s ", INDENT, "", sign);
    page_paragraph(page, 2 * (size_t)INDENT, "%s", text_view(line));
}

static void add_rest(struct page *page, size_t rest, const char *what)
{
    if (rest)
        page_paragraph(page, INDENT, "(%zu more%s; -v shows all)", rest, what);
}

/* `old` and `new` are the keys of the two values. */
static void add_change(struct page *page, const json_t *change, const char *old, const char *new)
{
    bool was_there = json_is_string(get(change, old));
    bool is_there = json_is_string(get(change, new));
    bool is_fleet = same(old, "majority");
    AUTO_TEXT struct text line = {0};
    add_cut(&line, page, get_string(change, has(change, "title") ? "title" : "subject"));
    if (has(change, "id"))
        text_addf(&line, " [%s]", get_string(change, "id"));
    text_add(&line, ": ");
    if (has(change, "id") && was_there != is_there) {
        text_add(&line, is_there ? "" : is_fleet ? "not here; most have it as " : "gone; was ");
        add_value(&line, page, change, is_there ? new : old);
    } else {
        add_value(&line, page, change, is_fleet ? new : old);
        text_add(&line, is_fleet ? " (most: " : " -> ");
        add_value(&line, page, change, is_fleet ? old : new);
        text_add(&line, is_fleet ? ")" : "");
    }
    add_item(page, was_there == is_there ? "~" : is_there ? "+" : "-", &line);
}

struct section {
    const char *heading, *part;
    bool bears; /* on a finding */
};

static void add_section(struct page *page, const json_t *changes, struct section section)
{
    size_t count = 0;
    size_t most = at_most(page, BRIEF_CHANGES);
    FOR_EACH (change, changes) {
        if (!string_is(change, "part", section.part) || has(change, "bears_on") != section.bears)
            continue;
        if (!count)
            add_heading(page, section.heading);
        if (count++ < most)
            add_change(page, change, "before", "after");
    }
    add_rest(page, count > most ? count - most : 0, "");
}

static void add_side(struct page *page, const json_t *machine, const char *when)
{
    page_mark(page, tone_of_verdict(machine));
    page_add_toned(page, TONE_STRONG, when);
    page_pad(page, strlen("+ Before  "), 0);
    AUTO_TEXT struct text line = {0};
    add_cut(&line, page, get_string(machine, "name"));
    text_add(&line, ": ");
    add_cut(&line, page, get_string(machine, "summary"));
    page_paragraph(page, page->column, "%s", text_view(&line));
}

static void add_pair(struct page *page, const json_t *comparison)
{
    const json_t *changes = get(comparison, "changes");
    bool has_suspects = false;
    bool has_causes = false;
    FOR_EACH (change, changes) {
        has_suspects |= has(change, "bears_on");
        has_causes |= string_is(change, "part", "cause");
    }
    add_side(page, get(comparison, "before"), "Before");
    add_side(page, get(comparison, "after"), "After");
    add_section(page, changes, (struct section){"Likely causes, likeliest first", "cause", true});
    add_section(page, changes,
                (struct section){has_suspects ? "Other changes" : "Changes", "cause", false});
    add_section(page, changes, (struct section){"Findings", "finding", false});
    add_section(page, changes, (struct section){"Devices", "device", false});
    add_section(page, changes,
                (struct section){"The checks were run differently", "request", false});
    if (has_causes)
        return;
    page_end_line(page);
    page_paragraph(page, 0, "%s",
                   get_flag(comparison, "same")
                       ? "No differences."
                       : "The reports record no change of hardware, software or variables.");
}

static void add_names(struct text *line, const struct page *page, const json_t *names, size_t brief)
{
    size_t count = json_array_size(names);
    size_t shown = count < at_most(page, brief) ? count : at_most(page, brief);
    for (size_t i = 0; i < shown; i++) {
        text_add(line, i ? ", " : "");
        add_cut(line, page, string_of(json_array_get(names, i)));
    }
    if (shown < count)
        text_addf(line, " and %zu more", count - shown);
}

/* Returns how many lines it took, if none was wrapped. */
static size_t add_group(struct page *page, const json_t *group)
{
    size_t machines = get_count(group, "machines");
    size_t count = get_count(group, "differences");
    size_t most = at_most(page, BRIEF_DIFFERENCES);
    AUTO_TEXT struct text heading = {0};
    if (machines > 1)
        text_addf(&heading, "%zu machines: ", machines);
    add_names(&heading, page, get(group, "machines"), BRIEF_NAMES);
    page_end_line(page);
    page_paragraph(page, 0, "%s", text_view(&heading));
    /* Many causes must not crowd out the findings and the devices. */
    size_t causes = 0, shown = 0;
    FOR_EACH (difference, get(group, "differences"))
        causes += string_is(difference, "part", "cause");
    size_t room = count - causes + most / 2 < most ? most - (count - causes) : most / 2;
    FOR_EACH (difference, get(group, "differences")) {
        bool is_cause = string_is(difference, "part", "cause");
        if (shown == most || (is_cause && !room))
            continue;
        room -= is_cause;
        shown++;
        add_change(page, difference, "majority", "value");
    }
    add_rest(page, count - shown, "");
    return 2 + shown + (shown < count);
}

static void add_groups(struct page *page, const json_t *groups)
{
    size_t lines = 0, left_out = 0;
    json_auto_t *others = json_array();
    json_auto_t *seen = json_object();
    FOR_EACH (group, groups) {
        if (lines < at_most(page, LINES_FOR_GROUPS)) {
            lines += add_group(page, group);
            continue;
        }
        left_out++;
        FOR_EACH (name, get(group, "machines")) {
            if (!json_object_get(seen, string_of(name)))
                json_array_append(others, name);
            set_flag(seen, string_of(name), true);
        }
    }
    if (!left_out)
        return;
    AUTO_TEXT struct text names = {0};
    add_names(&names, page, others, BRIEF_NAMES);
    page_end_line(page);
    page_paragraph(page, 0, "-v shows %zu more group%s, with %s.", left_out,
                   plural((long long)left_out), text_view(&names));
}

static void add_split(struct page *page, const json_t *split)
{
    AUTO_TEXT struct text line = {0};
    size_t count = get_count(split, "values");
    add_cut(&line, page, get_string(split, "subject"));
    FOR_EACH (camp, get(split, "values")) {
        if (camp_index == at_most(page, BRIEF_VALUES)) {
            text_addf(&line, "; %zu more", count - camp_index);
            break;
        }
        text_add(&line, camp_index ? "; " : ": ");
        add_value(&line, page, camp, "value");
        text_add(&line, " on ");
        add_names(&line, page, get(camp, "machines"), 2);
    }
    add_item(page, "~", &line);
}

static void add_splits(struct page *page, const json_t *splits, const char *heading)
{
    size_t count = json_array_size(splits);
    size_t most = at_most(page, BRIEF_SPLITS);
    if (count)
        add_heading(page, heading);
    for (size_t i = 0; i < count && i < most; i++)
        add_split(page, json_array_get(splits, i));
    add_rest(page, count > most ? count - most : 0, "");
}

static void add_unreadable(struct page *page, const json_t *machines)
{
    size_t count = json_array_size(machines);
    size_t most = at_most(page, BRIEF_NAMES);
    if (count)
        add_heading(page, "Not compared");
    for (size_t i = 0; i < count && i < most; i++) {
        AUTO_TEXT struct text line = {0};
        add_cut(&line, page, get_string(json_array_get(machines, i), "name"));
        text_addf(&line, " %s", get_string(json_array_get(machines, i), "problem"));
        add_item(page, "!", &line);
    }
    add_rest(page, count > most ? count - most : 0, "");
}

static void add_fleet(struct page *page, const json_t *comparison)
{
    long long compared = get_integer(comparison, "compared");
    long long differing = get_integer(comparison, "differing");
    long long narrowed = get_integer(comparison, "narrowed");
    size_t splits = get_count(comparison, "no_majority");
    size_t unreadable = get_count(comparison, "unreadable");
    AUTO_TEXT struct text verdicts = {0};
    FOR_EACH_MEMBER (verdict, count, get(comparison, "verdicts"))
        text_add_item(&verdicts, ", ", "%lld %s", (long long)json_integer_value(count), verdict);
    AUTO_TEXT struct text line = {0};
    text_addf(&line, "%lld machine%s%s%s.", compared, plural(compared), compared ? ": " : "",
              text_view(&verdicts));
    if (narrowed)
        text_addf(&line, " Options narrowed %lld verdict%s.", narrowed, plural(narrowed));
    if (differing)
        text_addf(&line, " %lld differ%s from the majority.", differing, differing == 1 ? "s" : "");
    if (splits)
        text_addf(&line, " There is no majority on %zu point%s.", splits,
                  plural((long long)splits));
    if (!differing && !splits && compared > 1)
        text_add(&line, " No differences.");
    if (unreadable)
        text_addf(&line, " %zu more could not be read.", unreadable);
    page_paragraph(page, 0, "%s", text_view(&line));
    add_unreadable(page, get(comparison, "unreadable"));
    add_groups(page, get(comparison, "groups"));
    add_splits(page, get(comparison, "no_majority"), "No majority");
    add_splits(page, get(comparison, "requests"), "The checks were run differently");
}

void render_diff_text(struct text *out, const json_t *comparison, const struct style *style)
{
    struct page page = {.out = out, .style = style};
    if (string_is(comparison, "comparison", "pair"))
        add_pair(&page, comparison);
    else
        add_fleet(&page, comparison);
}

/* The brief text, whose length is bounded. */
void render_diff_markdown(struct text *out, const json_t *comparison, const struct style *style)
{
    (void)style;
    AUTO_TEXT struct text body = {0};
    render_diff_text(&body, comparison, &BRIEF_STYLE);
    text_add(out, "## doctor diff\n\n");
    markup_block(out, "text", text_view(&body));
}
