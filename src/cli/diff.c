/* doctor diff: what changed between two reports, or which of many machines differ from the rest. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/deliver.h"
#include "compare/census.h"
#include "compare/comparison.h"
#include "compare/profile.h"
#include "render/render.h"
#include "report/narrowing.h"
#include "report/reading.h"
#include "report/saved.h"

/* As diff(1) has them. */
#define EXIT_SAME EXIT_READY
#define EXIT_DIFFERENT EXIT_NOT_READY
#define EXIT_TROUBLE EXIT_UNKNOWN

#define MOST_REPORTS 100000
/* The comparison itself names every unreadable report. */
#define MOST_COMPLAINTS 5

static const struct document_kind comparisons = {
    .command = "diff",
    .source = "a file that is being compared",
    .formats = {{.name = "text", .render = render_diff_text},
                {.name = "json", .render = render_json},
                {.name = "markdown", .render = render_diff_markdown}},
};

struct gathering {
    const struct options *options;
    const char *path;
    struct census *census;
    json_t *machines;  /* [{label?, and verdict, summary and narrowed?, or problem}] */
    json_t *origins;   /* [{file, sender?}], for the same machines */
    json_t *summaries; /* a set of theirs */
    struct strings caveats;
    size_t unreadable;
    bool has_too_many;
};

static void complain_of(const struct gathering *gathering, const struct saved_report *saved)
{
    bool is_host = *saved->sender && !starts_with(saved->sender, "task ");
    console_complain(
        "%s%s%s %s", is_host && !gathering->options->no_redact ? "a sender" : saved->sender,
        *saved->sender ? " of " : "", saved_file_title(gathering->path), saved->problem);
}

/* Its profile, with its `summary`. */
static json_t *gist_of(const json_t *report)
{
    json_t *gist = profile_of(report);
    AUTO_FREE char *summary = verdict_sentence(report);
    set_string(gist, "summary", summary);
    return gist;
}

/* Redaction comes before the comparison, or it would make differences that show two equal values.
 * It is also the slowest step, and most of a fleet's reports need none: all that would be kept of
 * them is, to the letter, what redaction has left of earlier ones. */
static json_t *gist_to_share(const struct gathering *gathering, json_t *report)
{
    json_auto_t *gist = gist_of(report);
    if (census_knows(gathering->census, gist) &&
        json_object_get(gathering->summaries, get_string(gist, "summary")))
        return json_incref(gist);
    json_auto_t *shared = report_to_share(gathering->options, report);
    return json_equal(shared, report) ? json_incref(gist) : gist_of(shared);
}

static void gather(void *context, const struct saved_report *saved)
{
    struct gathering *gathering = context;
    size_t number = json_array_size(gathering->machines);
    gathering->has_too_many = number == MOST_REPORTS;
    if (gathering->has_too_many)
        return;
    json_t *machine = json_object();
    json_t *origin = json_object();
    json_array_append_new(gathering->machines, machine);
    json_array_append_new(gathering->origins, origin);
    set_string(origin, "file", saved_file_title(gathering->path));
    set_string(origin, "sender", saved->sender);
    set_string(machine, "label", saved->label);
    if (saved->caveat && !strings_contain(&gathering->caveats, saved->caveat)) {
        console_complain("%s %s", saved_file_title(gathering->path), saved->caveat);
        strings_add(&gathering->caveats, saved->caveat);
    }
    if (saved->problem) {
        if (gathering->unreadable++ < MOST_COMPLAINTS)
            complain_of(gathering, saved);
        set_string(machine, "problem", saved->problem);
        return;
    }
    set_from(machine, "verdict", saved->report);
    json_auto_t *gist = gist_to_share(gathering, saved->report);
    set_from(machine, "summary", gist);
    if (is_narrowed(get(saved->report, "request")))
        set_flag(machine, "narrowed", true);
    set_flag(gathering->summaries, get_string(gist, "summary"), true);
    census_add(gathering->census, number, gist, !get_flag(saved->report, "redacted"));
}

static void name_by_origin(const struct options *options, json_t *machines, json_t *origins)
{
    json_auto_t *plain = json_pack("{sO}", "origins", origins);
    json_auto_t *shared = report_to_share(options, plain);
    FOR_EACH (machine, machines)
        json_object_update(machine, json_array_get(get(shared, "origins"), machine_index));
    name_machines(machines);
}

static enum exit_code compare(const struct gathering *gathering)
{
    size_t count = json_array_size(gathering->machines);
    bool has_unreadable = gathering->unreadable > 0;
    if (gathering->has_too_many)
        console_complain("diff compares at most %d reports", MOST_REPORTS);
    if (count == 1 && !has_unreadable)
        console_complain("diff needs two reports or more, and %s holds one",
                         saved_file_title(gathering->path));
    if (gathering->has_too_many || count == 1 || (count == 2 && has_unreadable))
        return EXIT_TROUBLE;
    name_by_origin(gathering->options, gathering->machines, gathering->origins);
    json_auto_t *disputes = census_disputes(gathering->census);
    json_auto_t *comparison = count == 2 ? compare_pair(disputes, gathering->machines)
                                         : compare_fleet(disputes, gathering->machines);
    if (!deliver_document(gathering->options, &comparisons, comparison) || has_unreadable)
        return EXIT_TROUBLE;
    return get_flag(comparison, "same") ? EXIT_SAME : EXIT_DIFFERENT;
}

enum exit_code command_diff(const struct options *options)
{
    size_t dashes = 0;
    FOR_EACH_STRING (path, options->arguments)
        dashes += same(path, "-");
    if (dashes > 1)
        console_complain("standard input can be read only once");
    if (dashes > 1 || !can_deliver_document(options, &comparisons))
        return EXIT_TROUBLE;
    AUTO_CENSUS struct census *census = census_new();
    json_auto_t *machines = json_array();
    json_auto_t *origins = json_array();
    json_auto_t *summaries = json_object();
    struct gathering gathering = {.options = options,
                                  .census = census,
                                  .machines = machines,
                                  .origins = origins,
                                  .summaries = summaries};
    FOR_EACH_STRING (path, options->arguments) {
        gathering.path = path;
        saved_reports_read(path, members_not_compared, gather, &gathering);
    }
    strings_release(&gathering.caveats);
    return compare(&gathering);
}
