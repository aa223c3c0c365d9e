/* The text file that node_exporter collects. Names, titles and device indices are no labels, since
 * they change while the machine stays the same. */
#include "render/page.h"
#include "report/narrowing.h"
#include "report/reading.h"

#define LONGEST_LABEL 128

/* Samples are summed by their labels as written, so that no series occurs twice. */
struct family {
    json_t *sums;
    const char *machine;
};

static void add_label(struct text *labels, const char *name, const char *value)
{
    AUTO_FREE char *safe = harmless_within(value, LONGEST_LABEL);
    if (!*safe)
        return;
    text_add_item(labels, ",", "%s=\"", name);
    for (const char *at = safe; *at; at++)
        text_addf(labels, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    text_add(labels, "\"");
}

/* `pairs` has names and values in turn, and then a null pointer. */
static void count(struct family *family, double amount, const char *const *pairs)
{
    AUTO_TEXT struct text labels = {0};
    add_label(&labels, "machine", family->machine);
    for (; *pairs; pairs += 2)
        add_label(&labels, pairs[0], pairs[1]);
    double sum = json_number_value(json_object_get(family->sums, text_view(&labels)));
    set(family->sums, text_view(&labels), json_real(sum + amount));
}

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_LABELS ((const char *const[]){NULL})

static void count_ready(struct family *family, const json_t *report)
{
    count(family, verdict_of(report) == VERDICT_READY, NO_LABELS);
}

static void count_verdicts(struct family *family, const json_t *report)
{
    for (enum verdict verdict = VERDICT_READY; verdict < VERDICTS; verdict++)
        count(family, verdict == verdict_of(report), LABELS("verdict", verdict_id(verdict)));
}

static void count_cpu_only(struct family *family, const json_t *report)
{
    count(family, is_cpu_only(report), NO_LABELS);
}

static void count_narrowed(struct family *family, const json_t *report)
{
    count(family, is_narrowed(get(report, "request")), NO_LABELS);
}

static void count_narrowing_options(struct family *family, const json_t *report)
{
    json_auto_t *options = narrowing_options(get(report, "request"));
    FOR_EACH (each, options)
        count(family, 1,
              LABELS("option", get_string(each, "option"), "value", get_string(each, "value")));
}

static void count_findings(struct family *family, const json_t *report)
{
    FOR_EACH (finding, get(report, "findings"))
        count(family, 1,
              LABELS("id", get_string(finding, "id"), "severity", get_string(finding, "severity"),
                     "waived", get_flag(finding, "ignored") ? "true" : "false"));
}

#define PLACE_OF(device)                                                                           \
    "api", get_string(device, "api"), "type", get_string(device, "type"), "card",                  \
        get_string(device, "card")

static void count_devices(struct family *family, const json_t *report)
{
    static const char *const statuses[] = {"ok", "alone", "failed", "busy", "listed"};
    FOR_EACH (device, get(report, "devices"))
        for (size_t i = 0; i < COUNT_OF(statuses); i++)
            count(family, same(device_shown_status(device), statuses[i]),
                  LABELS(PLACE_OF(device), "status", statuses[i]));
}

static void count_cases(struct family *family, const json_t *report)
{
    static const char *const results[] = {"passed", "failed", "unsupported"};
    FOR_EACH (device, get(report, "devices"))
        for (size_t i = 0; i < COUNT_OF(results); i++)
            count(family, (double)get_integer(get(device, "cases"), results[i]),
                  LABELS(PLACE_OF(device), "result", results[i]));
}

static void count_info(struct family *family, const json_t *report)
{
    count(family, 1,
          LABELS("version", get_string(report, "doctor_version"), "level",
                 get_string(report, "request.level"), "strict",
                 get_flag(report, "request.strict") ? "true" : "false"));
}

static const struct {
    const char *name, *help;
    void (*collect)(struct family *family, const json_t *report);
} metrics[] = {
    {"gpu_doctor_ready", "1 if the verdict is ready, and 0 for every other.", count_ready},
    {"gpu_doctor_verdict", "1 for the verdict that was given.", count_verdicts},
    {"gpu_doctor_cpu_only", "1 if the machine is ready, but on CPUs alone.", count_cpu_only},
    {"gpu_doctor_narrowed", "1 if options made the verdict cover less.", count_narrowed},
    {"gpu_doctor_narrowed_by", "Those options.", count_narrowing_options},
    {"gpu_doctor_findings", "Findings, by kind.", count_findings},
    {"gpu_doctor_devices", "Devices, by what became of their check.", count_devices},
    {"gpu_doctor_cases", "Test cases, by result.", count_cases},
    {"gpu_doctor_info", "The release of doctor, and how it was run.", count_info},
};

void render_prometheus(struct text *out, const json_t *report, const struct style *style)
{
    (void)style;
    AUTO_FREE char *sentence = verdict_sentence(report);
    AUTO_FREE char *comment = harmless_within(sentence, LONGEST_LABEL);
    text_addf(out, "# %s\n", comment);
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        const char *name = metrics[i].name;
        json_auto_t *sums = json_object();
        metrics[i].collect(&(struct family){sums, get_string(report, "label")}, report);
        text_addf(out, "# HELP %s %s\n# TYPE %s gauge\n", name, metrics[i].help, name);
        FOR_EACH_MEMBER (labels, sum, sums)
            text_addf(out, "%s%s%s%s %.0f\n", name, *labels ? "{" : "", labels, *labels ? "}" : "",
                      json_number_value(sum));
    }
}
