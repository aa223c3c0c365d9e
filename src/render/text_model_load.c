/* What the app's own library did with the model, in the overview. */
#include "render/text_parts.h"
#include "report/model_load.h"

static void add_places(struct page *page, const json_t *result)
{
    AUTO_TEXT struct text line = {0};
    if (get_integer(result, "layers.on_gpu"))
        text_addf(&line, "with %lld of %lld layers on the GPU",
                  get_integer(result, "layers.on_gpu"), get_integer(result, "layers.all"));
    else if (get_count(result, "buffers") == 1 &&
             !find_by(get(result, "buffers"), "device", HOST_LABEL))
        text_add(&line, "on the GPU");
    else
        text_add(&line, "on the CPU");
    if (string_is(result, "work", "detections"))
        text_add(&line, ", as the detector of speech that --vad-model takes");
    FOR_EACH (buffer, get(result, "buffers")) {
        const char *label = get_string(buffer, "device");
        const json_t *taken = find_by(get(result, "taken"), "device", label);
        double counted = get_number(buffer, "weights") + get_number(buffer, "cache") +
                         get_number(buffer, "working");
        counted = counted > 0 && counted < 0x1p63 ? counted : 0;
        text_addf(&line, "%s %s %s %s", buffer_index ? "," : ", in",
                  taken ? size_at(taken, "bytes").text : size_text((uint64_t)counted).text,
                  same(label, HOST_LABEL) ? "of the" : "of",
                  same(label, HOST_LABEL) ? "host" : label);
    }
    page_paragraph(page, OVERVIEW_COLUMN, "the app ran it %s", text_view(&line));
}

static void add_speed(struct page *page, const json_t *model, const json_t *result)
{
    if (!has(result, "speed.generation"))
        return;
    AUTO_TEXT struct text line = {0};
    text_addf(&line, "it generates %s tokens a second",
              rate_text(get_number(result, "speed.generation")).text);
    if (has(model, "allowed_tokens_per_second"))
        text_addf(&line, " (the memory would allow %s)",
                  rate_text(get_number(model, "allowed_tokens_per_second")).text);
    page_paragraph(page, OVERVIEW_COLUMN, "%s, and reads a prompt at %s", text_view(&line),
                   rate_text(get_number(result, "speed.prompt")).text);
}

static void add_comparison(struct page *page, const json_t *result)
{
    if (has(result, "not_compared"))
        page_paragraph(page, OVERVIEW_COLUMN, "not compared with the CPU: %s",
                       get_string(result, "not_compared"));
    else if (has(result, "reference") && page->style->verbose)
        page_paragraph(page, OVERVIEW_COLUMN,
                       "its outputs differ from the plain CPU's by %.1e of their variance",
                       get_number(result, "reference.difference"));
}

static void add_projector(struct page *page, const json_t *projector)
{
    const char *name = base_name(get_string(projector, "path"));
    if (get_flag(projector, "run.result.accepted"))
        page_paragraph(page, OVERVIEW_COLUMN,
                       "the projector %s loads with it; no image was encoded", name);
    else if (has(projector, "run.result.not_driven"))
        page_paragraph(page, OVERVIEW_COLUMN, "the projector %s was not loaded: %s", name,
                       get_string(projector, "run.result.not_driven"));
    else if (has(projector, "weights") && !has(projector, "run"))
        page_paragraph(page, OVERVIEW_COLUMN, "the projector %s was not loaded", name);
}

void text_model_load(struct page *page, const json_t *report)
{
    const json_t *model = get(report, "facts.model");
    struct model_load load = model_load_of(model);
    const json_t *note = find_by(get(report, "findings"), "id", "model-not-loaded");
    if (load.ran) {
        add_places(page, load.run.result);
        add_speed(page, model, load.run.result);
        add_comparison(page, load.run.result);
    } else if (note) {
        const char *command = get_string(json_array_get(get(note, "fixes"), 0), "command");
        page_paragraph(page, OVERVIEW_COLUMN, "not loaded: %s%s%s", load.skipped,
                       *command ? "; try: " : "", command);
    } else if (load.accepted && !load.failure.json) {
        page_paragraph(page, OVERVIEW_COLUMN, "the app accepts it; --level standard runs it");
    }
    add_projector(page, load.projector);
}
