#include "render/digest.h"

#include <string.h>

#include "base/json.h"
#include "render/markup.h"
#include "render/page.h"

/* The rest, up to 60,000, is for saying what was cut. */
#define ROOM 58000
#define LONGEST_WORDS 1000
#define LONGEST_LINE 2000
#define LEAST_LINES_ROOM 200

/* Each rank first gets its share, so that a flood of one kind does not push out all that ranks
 * lower. What is then left goes to the ranks in order. */
static const size_t shares[RANKS] = {
    [RANK_VERDICT] = ROOM,   [RANK_RESULTS] = 4000, [RANK_CAUSE_DETAILS] = 8000,
    [RANK_FINDINGS] = 12000, [RANK_DEVICES] = 5000, [RANK_VARIABLES] = 3000,
    [RANK_PACKAGES] = 2000,  [RANK_INDEX] = 3000,
};

struct digest_part {
    struct digest_place place;
    char *whole;
    const char *summary;
    struct strings lines; /* none for finished Markdown */
    char *kept;           /* null while it is left out */
    bool is_whole;
};

static struct digest_part *new_part(struct digest *digest, struct digest_place place)
{
    if (digest->count == digest->capacity) {
        digest->capacity = 2 * digest->capacity + 16;
        digest->parts = must_resize(digest->parts, digest->capacity, sizeof *digest->parts);
    }
    digest->parts[digest->count] = (struct digest_part){.place = place};
    return &digest->parts[digest->count++];
}

size_t digest_add(struct digest *digest, struct digest_place place, const char *markdown)
{
    new_part(digest, place)->whole = must_copy(markdown);
    return digest->count - 1;
}

/* The first `head` and the last `tail` lines. */
static char *block_of(const struct digest_part *part, size_t head, size_t tail)
{
    AUTO_TEXT struct text lines = {0};
    size_t count = part->lines.count;
    for (size_t i = 0; i < head; i++)
        text_addf(&lines, "%s\n", part->lines.items[i]);
    if (head + tail < count)
        text_addf(&lines, "[%zu of %zu lines cut]\n", count - head - tail, count);
    for (size_t i = count - tail; i < count; i++)
        text_addf(&lines, "%s\n", part->lines.items[i]);
    struct text block = {0};
    if (part->summary)
        text_addf(&block, "<details><summary>%s</summary>\n\n", part->summary);
    markup_block(&block, "text", text_view(&lines));
    if (part->summary)
        text_add(&block, "</details>\n\n");
    return text_take(&block);
}

void digest_add_lines(struct digest *digest, struct digest_place place, const char *summary,
                      const char *lines)
{
    AUTO_STRINGS struct strings list = strings_split(lines, "\n");
    if (!list.count)
        return;
    struct digest_part *part = new_part(digest, place);
    part->summary = summary;
    FOR_EACH_STRING (line, list) {
        size_t length = length_within(line, LONGEST_LINE);
        digest->long_texts += line[length] != '\0';
        strings_add_owned(&part->lines,
                          format("%.*s%s", (int)length, line, line[length] ? " …" : ""));
    }
    part->whole = block_of(part, list.count, 0);
}

void digest_words(struct digest *digest, struct text *out, const char *words)
{
    digest->long_texts += !markup_words(out, words, LONGEST_WORDS);
}

/* A stack starts with what matters and a driver's output ends with it, so both ends stay. */
static char *shortened(const struct digest_part *part, size_t room)
{
    char *best = NULL;
    size_t fits = 0;
    size_t too_many = part->lines.count < room ? part->lines.count : room;
    while (room >= LEAST_LINES_ROOM && fits + 1 < too_many) {
        size_t count = (fits + too_many) / 2;
        char *block = block_of(part, count - count / 3, count / 3);
        if (strlen(block) > room) {
            too_many = count;
            free(block);
            continue;
        }
        fits = count;
        free(best);
        best = block;
    }
    return best;
}

/* Keeps more of a part if `room` allows, and returns how much of it that took. */
static size_t extend(struct digest_part *part, size_t room)
{
    size_t before = part->kept ? strlen(part->kept) : 0;
    part->is_whole = strlen(part->whole) <= before + room;
    char *longer = part->is_whole ? must_copy(part->whole) : shortened(part, before + room);
    if (!longer || strlen(longer) < before) {
        free(longer);
        return 0;
    }
    free(part->kept);
    part->kept = longer;
    return strlen(longer) - before;
}

/* With `fairly`, a block of lines leaves half of the room to those after it. */
static size_t fill(struct digest *digest, enum rank rank, size_t room, bool fairly)
{
    size_t last = 0;
    for (size_t i = 0; i < digest->count; i++)
        last = digest->parts[i].place.rank == rank ? i : last;
    size_t used = 0;
    for (size_t i = 0; i < digest->count; i++) {
        struct digest_part *part = &digest->parts[i];
        size_t owner = part->place.owner;
        if (part->place.rank != rank || part->is_whole ||
            (owner != DIGEST_NO_OWNER && !digest->parts[owner].kept))
            continue;
        used += extend(part, (room - used) / (fairly && part->lines.count && i < last ? 2 : 1));
        /* Findings are in order of importance, so a short one must not overtake. */
        if (!part->is_whole && !part->lines.count)
            break;
    }
    return used;
}

static void add_cuts(const struct digest *digest, struct text *out)
{
    json_auto_t *kinds = json_object();
    for (size_t i = 0; i < digest->count; i++) {
        const struct digest_part *part = &digest->parts[i];
        json_t *counts = json_object_get(kinds, part->place.kind);
        counts = counts ? counts : set(kinds, part->place.kind, json_object());
        const char *fate = part->is_whole ? "whole" : part->kept ? "shortened" : "gone";
        set_integer(counts, fate, get_integer(counts, fate) + 1);
    }
    AUTO_TEXT struct text cuts = {0};
    FOR_EACH_MEMBER (kind, counts, kinds) {
        long long gone = get_integer(counts, "gone");
        long long partial = get_integer(counts, "shortened");
        long long all = gone + partial + get_integer(counts, "whole");
        if (gone && all > 1 && gone < all)
            text_add_item(&cuts, "; ", "%lld of %lld %s", gone, all, kind);
        else if (gone)
            text_add_item(&cuts, "; ", "all %s", kind);
        if (partial)
            text_add_item(&cuts, "; ", "lines from %s", kind);
    }
    if (digest->long_texts)
        text_add_item(&cuts, "; ", "the end of %zu long text%s", digest->long_texts,
                      plural((long long)digest->long_texts));
    if (cuts.length)
        text_addf(out, "**Cut to fit an issue:** %s. `-o report.json` saves everything.\n",
                  text_view(&cuts));
}

void digest_finish(struct digest *digest, struct text *out)
{
    size_t room = ROOM;
    for (enum rank rank = RANK_VERDICT; rank < RANKS; rank++)
        room -= fill(digest, rank, shares[rank] < room ? shares[rank] : room, true);
    for (enum rank rank = RANK_VERDICT; rank < RANKS; rank++)
        room -= fill(digest, rank, room, false);
    for (size_t i = 0; i < digest->count; i++)
        text_add(out, digest->parts[i].kept ? digest->parts[i].kept : "");
    add_cuts(digest, out);
    for (size_t i = 0; i < digest->count; i++) {
        free(digest->parts[i].whole);
        free(digest->parts[i].kept);
        strings_release(&digest->parts[i].lines);
    }
    free(digest->parts);
    *digest = (struct digest){0};
}
