/* What is wrong with a model's files. */
#include "diagnose/rules/model.h"

#define MOST_NAMED 8

static const char DOWNLOAD[] = "Download it again.";
static const char CONVERT[] =
    "Get the model as a current GGUF file, or convert it from its source.";
static const char DIRECT_LINK[] =
    "Download the file itself: use its direct link, follow redirects, "
    "and sign in if the model is gated.";

/* The damage's detail, if it has one, goes between the two parts of the evidence. */
static const struct wording {
    const char *kind, *title, *before, *after, *fix;
} wordings[] = {
    {"cut-off", "is cut off", NULL, NULL,
     "Resume the download or repeat it, and check that the disk is not full."},
    {"lfs-pointer", "is a Git LFS pointer, not the model", NULL, NULL,
     "Install Git LFS and run `git lfs pull` in that repository."},
    {"html", "is a web page, not a model", "It starts as HTML does", ".", DIRECT_LINK},
    {"text", "is text, not a model", "It may be a server's error message", ".", DIRECT_LINK},
    {"empty", "is empty", "It has no bytes at all", ".", DOWNLOAD},
    {"zeros", "starts with zeros", "A downloader may have reserved the space and not filled it",
     ".", DOWNLOAD},
    {"byte-swapped", "is byte-swapped", "It was written for a big-endian machine", ".",
     "Get the little-endian file, whose name usually lacks \"BE\"."},
    {"old-format", "is in a format older than GGUF", "It is a ",
     " file, which llama.cpp has not read since 2023.", CONVERT},
    {"version", "has a GGUF version that is not read", "It has version ",
     ", and ggml reads 2 and 3.", CONVERT},
    {"archive", "is an archive, not a model", "It is a ", " file.",
     "Unpack it or, if it is a PyTorch checkpoint, convert it."},
    {"absurd", "has an absurd header", "It claims ", ".", DOWNLOAD},
    {"malformed", "has a broken header", "What is wrong: ", ".", DOWNLOAD},
    {"broken-json", "is not the JSON that a model needs", "What is wrong: ", ".", DOWNLOAD},
    {"no-tensors", "has no tensors", "It may hold only a vocabulary", ".",
     "Name the file that has the weights."},
    {"renamed-shard", "is one part of a split model, under another name",
     "Its header says that there are ", " parts, which are found by their names.",
     "Give the parts their names back, which end like -00001-of-00003.gguf."},
    {"wrong-shard", "is not the part that its name says", "What is wrong: ", ".",
     "Download all parts again from one source."},
    {"unreadable", "cannot be read", "The system says: ", ".",
     "Check the file's permissions, and the disk."},
    {"unrecognised", "is neither GGUF nor safetensors", "It does not start as either does", ".",
     CONVERT},
};

static const struct wording *wording_of(const json_t *damage)
{
    const struct wording *wording = wordings;
    while (wording + 1 < wordings + COUNT_OF(wordings) && !string_is(damage, "kind", wording->kind))
        wording++;
    return wording;
}

static void add_sizes(struct finding *finding, const json_t *damage)
{
    uint64_t size = (uint64_t)get_integer(damage, "size");
    uint64_t expected = (uint64_t)get_integer(damage, "expected");
    if (string_is(damage, "kind", "lfs-pointer"))
        finding_evidence(finding, "It stands for a file of %s.", size_text(expected).text);
    else if (!expected)
        finding_evidence(finding, "It ends inside its header, after %s.", size_text(size).text);
    else
        finding_evidence(finding, "It lacks %s: it has %llu of %llu bytes.",
                         size_text(expected - size).text, (unsigned long long)size,
                         (unsigned long long)expected);
}

static void add_damage(const struct diagnosis *diagnosis, const json_t *damage)
{
    const struct wording *wording = wording_of(damage);
    const char *name = base_name(get_string(damage, "file"));
    struct finding *finding =
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, name, name, wording->title, NULL);
    if (wording->before)
        finding_evidence(finding, "%s%s%s", wording->before, get_string(damage, "detail"),
                         wording->after);
    else
        add_sizes(finding, damage);
    finding_fix(finding, NULL, "%s", wording->fix);
}

static void add_missing(const struct diagnosis *diagnosis, const struct model *model,
                        const struct strings *missing)
{
    const char *name = base_name(model->path);
    AUTO_FREE char *title = format("lacks %zu of its %lld parts", missing->count, model->files);
    struct finding *finding =
        finding_add(diagnosis, MODEL_DAMAGED, ERROR, "parts", name, title, NULL);
    for (size_t i = 0; i < missing->count && i < MOST_NAMED; i++)
        finding_evidence(finding, "%s is missing.", missing->items[i]);
    finding_fix(finding, NULL, "Download the missing parts into the same folder.");
}

void judge_model_damage(const struct diagnosis *diagnosis, const struct model *model)
{
    AUTO_STRINGS struct strings missing = {0};
    size_t named = 0;
    FOR_EACH (damage, model->damage) {
        if (string_is(damage, "kind", "missing"))
            strings_add(&missing, base_name(get_string(damage, "file")));
        else if (named++ < MOST_NAMED)
            add_damage(diagnosis, damage);
    }
    if (missing.count)
        add_missing(diagnosis, model, &missing);
}
