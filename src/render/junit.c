/* JUnit XML: a test case for the verdict, for each finding and for each device. There are failures
 * only when the verdict is "not ready", and an error only when it is unknown. */
#include "render/text_parts.h"
#include "report/narrowing.h"
#include "report/reading.h"

/* XML parsers refuse very long attributes and texts. */
#define LONGEST_ATTRIBUTE 1000
#define LONGEST_BODY 200000

enum outcome { PASSED, FAILED, UNDECIDED, SKIPPED, OUTCOMES };

struct suite {
    const json_t *report, *device_fails_run;
    char *name;
    struct text cases;
    size_t counts[OUTCOMES];
};

struct test_case {
    const char *group, *name;
    enum outcome outcome;
    const char *message, *body; /* the body has been through a page */
};

static void add_escaped(struct text *out, const char *safe, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char *entity = safe[i] == '&'   ? "&amp;"
                             : safe[i] == '<' ? "&lt;"
                             : safe[i] == '>' ? "&gt;"
                             : safe[i] == '"' ? "&quot;"
                                              : NULL;
        if (entity)
            text_add(out, entity);
        else
            text_add_bytes(out, safe + i, 1);
    }
}

static void add_attribute(struct text *out, const char *name, const char *value)
{
    AUTO_FREE char *safe = harmless_within(value, LONGEST_ATTRIBUTE);
    text_addf(out, " %s=\"", name);
    add_escaped(out, safe, length_within(safe, SIZE_MAX));
    text_add(out, "\"");
}

static void add_body(struct text *out, const char *element, const char *body)
{
    size_t length = length_within(body, LONGEST_BODY);
    text_add(out, ">");
    add_escaped(out, body, length);
    text_addf(out, "%s</%s>\n", body[length] ? "... (cut)\n" : "", element);
}

static void add_case(struct suite *suite, const struct test_case *test)
{
    static const char *const elements[OUTCOMES] = {[PASSED] = "system-out",
                                                   [FAILED] = "failure",
                                                   [UNDECIDED] = "error",
                                                   [SKIPPED] = "skipped"};
    struct text *out = &suite->cases;
    AUTO_FREE char *class_name = format("%s.%s", suite->name, test->group);
    suite->counts[test->outcome]++;
    text_add(out, "    <testcase");
    add_attribute(out, "classname", class_name);
    add_attribute(out, "name", test->name);
    text_addf(out, ">\n      <%s", elements[test->outcome]);
    if (test->outcome != PASSED)
        add_attribute(out, "message", test->message);
    add_body(out, elements[test->outcome], test->body);
    text_add(out, "    </testcase>\n");
}

static void add_verdict(struct suite *suite)
{
    static const enum outcome outcomes[VERDICTS] = {[VERDICT_READY] = PASSED,
                                                    [VERDICT_INSPECTED] = SKIPPED,
                                                    [VERDICT_NOT_READY] = FAILED,
                                                    [VERDICT_UNKNOWN] = UNDECIDED};
    const json_t *report = suite->report;
    const json_t *leading = leading_finding(report);
    AUTO_FREE char *sentence = verdict_sentence(report);
    AUTO_FREE char *message =
        format("%s%s%s", sentence, leading ? " " : "", get_string(leading, "title"));
    AUTO_TEXT struct text body = {0};
    struct page page = {.out = &body, .style = &BRIEF_STYLE};
    page_paragraph(&page, 0, "%s", message);
    text_overview(&page, report);
    add_case(suite, &(struct test_case){"machine", "verdict", outcomes[verdict_of(report)], message,
                                        text_view(&body)});
    /* Most viewers show nothing but the name of a test that passed. */
    if (is_cpu_only(report))
        add_case(suite,
                 &(struct test_case){"machine", "GPU", SKIPPED, "CPU only: no GPU passed", ""});
}

static void add_finding(struct suite *suite, const json_t *finding)
{
    AUTO_TEXT struct text body = {0};
    text_finding(&(struct page){.out = &body, .style = &FULL_STYLE}, suite->report, finding);
    AUTO_FREE char *message =
        format("%s (%s)", get_string(finding, "title"), finding_weight(suite->report, finding));
    add_case(suite,
             &(struct test_case){"findings", get_string(finding, "key"),
                                 finding_fails_run(suite->report, finding) ? FAILED : SKIPPED,
                                 message, text_view(&body)});
}

/* {a device's id: whether one of its findings fails the run}, for those that have any. */
static json_t *weigh_devices(const json_t *report)
{
    json_t *fails = json_object();
    FOR_EACH (finding, get(report, "findings")) {
        const char *id = get_string(finding, "device");
        if (!finding_is_note(finding) && !json_is_true(json_object_get(fails, id)))
            set_flag(fails, id, finding_fails_run(report, finding));
    }
    return fails;
}

/* A device's failure may be waived, or off the path that was asked about. */
static bool failure_counts(const struct suite *suite, const json_t *device)
{
    const json_t *fails = json_object_get(suite->device_fails_run, get_string(device, "id"));
    return fails ? json_is_true(fails) : verdict_of(suite->report) == VERDICT_NOT_READY;
}

static void add_device(struct suite *suite, const json_t *device)
{
    const char *status = device_shown_status(device);
    bool failed = same(status, "failed");
    enum outcome outcome = same(status, "ok")                        ? PASSED
                           : failed && failure_counts(suite, device) ? FAILED
                                                                     : SKIPPED;
    AUTO_TEXT struct text body = {0};
    struct page page = {.out = &body, .style = &FULL_STYLE};
    text_device_status(&page, device);
    if (failed && outcome == SKIPPED)
        page_add(&page, "; this failure does not decide the verdict");
    AUTO_FREE char *name = format("%s %s", get_string(device, "id"), get_string(device, "name"));
    add_case(suite,
             &(struct test_case){"devices", name, outcome, text_view(&body), text_view(&body)});
}

static void open_suite(struct text *out, const char *element, const struct suite *suite)
{
    const size_t *counts = suite->counts;
    text_add(out, element);
    add_attribute(out, "name", suite->name);
    text_addf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
              counts[PASSED] + counts[FAILED] + counts[UNDECIDED] + counts[SKIPPED], counts[FAILED],
              counts[UNDECIDED], counts[SKIPPED]);
}

void render_junit(struct text *out, const json_t *given, const struct style *style)
{
    json_auto_t *report = report_with_index(given);
    (void)style;
    const char *label = get_string(report, "label");
    AUTO_FREE char *name = format("gpu-doctor%s%s", *label ? "." : "", label);
    json_auto_t *device_fails_run = weigh_devices(report);
    struct suite suite = {.report = report, .device_fails_run = device_fails_run, .name = name};
    add_verdict(&suite);
    FOR_EACH (finding, get(report, "findings"))
        if (!finding_is_note(finding))
            add_finding(&suite, finding);
    FOR_EACH (device, get(report, "devices"))
        add_device(&suite, device);
    AUTO_FREE char *narrowing = narrowing_sentence(get(report, "request"));
    if (*narrowing)
        add_case(&suite, &(struct test_case){"machine", "narrowed", SKIPPED, narrowing, ""});
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite(out, "<testsuites", &suite);
    open_suite(out, "  <testsuite", &suite);
    text_addf(out, "%s  </testsuite>\n</testsuites>\n", text_view(&suite.cases));
    text_release(&suite.cases);
}
