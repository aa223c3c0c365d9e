#include "formats/json_objects.h"

#include <errno.h>
#include <string.h>

#include "base/json.h"
#include "formats/text_file.h"

#define PIECE_SIZE 65536
#define LONGEST_SENDER 64
#define MOST_SENDERS 100000
#define BLANKS " \t\r\n"
#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ._-"

/* The lines that have one prefix. */
struct stream {
    char sender[LONGEST_SENDER];
    struct text object; /* without its indentation */
    size_t depth;
    size_t hollow_depth; /* that of the unwanted member which is passing, or 0 */
    char last[2];        /* that were not blank, the latest first */
    bool is_outermost; /* whether this line is indented as doctor indents a report's own members */
    bool awaits_key, in_string, escaped;
};

struct finder {
    const struct object_search *search;
    struct stream *streams;
    size_t stream_count, current;
    json_t *places;  /* in `streams`, by sender */
    uint64_t waited; /* bytes since an object last ended */
    struct surroundings surroundings;
};

static bool is_blank(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

static const char *skip_indent(const char *text)
{
    return text + strspn(text, " \t");
}

static void reset(struct stream *stream)
{
    text_release(&stream->object);
    stream->depth = stream->hollow_depth = 0;
    stream->awaits_key = stream->in_string = stream->escaped = false;
}

static void finish(struct finder *finder, struct stream *stream, enum object_end end)
{
    finder->search->take(finder->search->context,
                         &(struct found_object){stream->sender, &stream->object, end});
    if (end == OBJECT_CLOSED)
        finder->waited = 0;
    reset(stream);
}

static bool is_hollow(const struct stream *stream)
{
    return stream->hollow_depth && stream->depth > stream->hollow_depth;
}

/* `text` starts with a quote. A member's value may begin with the same key, but it is indented. */
static bool starts_over(const struct finder *finder, const struct stream *stream, const char *text)
{
    return stream->last[0] == '{' && stream->last[1] &&
           (stream->last[1] != ':' || stream->is_outermost) &&
           starts_with(text, finder->search->first_key);
}

static void start_over(struct finder *finder, struct stream *stream)
{
    struct text *object = &stream->object;
    while (!is_hollow(stream) && object->length > 1 && object->data[--object->length] != '{')
        object->data[object->length] = '\0';
    object->data[object->length] = '\0';
    finish(finder, stream, OBJECT_UNCLOSED);
    text_add(object, "{\n");
    stream->depth = 1;
}

static void open_string(const struct finder *finder, struct stream *stream, const char *text)
{
    if (is_hollow(stream))
        return;
    stream->hollow_depth = 0;
    for (const struct unwanted_member *member = finder->search->unwanted; member && member->key;
         member++)
        if (member->depth == stream->depth && starts_with(text, member->key))
            stream->hollow_depth = stream->depth;
}

static void remember(struct stream *stream, char character)
{
    if (!is_blank(character)) {
        stream->last[1] = stream->last[0];
        stream->last[0] = character;
    }
}

static void step(struct stream *stream, char character)
{
    remember(stream, character);
    if (stream->escaped || character == '\n') {
        stream->escaped = false;
        stream->in_string &= character != '\n';
    } else if (character == '"') {
        stream->in_string = !stream->in_string;
    } else if (stream->in_string) {
        stream->escaped = character == '\\';
    } else {
        stream->depth += character == '{';
        stream->depth -= character == '}';
        stream->hollow_depth = stream->depth < stream->hollow_depth ? 0 : stream->hollow_depth;
    }
}

/* Passes over characters that open, close and escape nothing, and returns how many there were. */
static size_t skip_plain(struct stream *stream, const char *bytes)
{
    static const bool is_special[256] = {
        ['\0'] = true, ['\n'] = true, ['"'] = true, ['\\'] = true, ['{'] = true, ['}'] = true};
    size_t length = 0;
    while (!is_special[(unsigned char)bytes[length]])
        length++;
    size_t start = length;
    for (size_t marks = 0; start && marks < COUNT_OF(stream->last);)
        marks += !is_blank(bytes[--start]);
    for (; start < length; start++)
        remember(stream, bytes[start]);
    return length;
}

/* `bytes` has a NUL after its length. What precedes `kept` has been stored or dropped. */
static void scan(struct finder *finder, struct stream *stream, const char *bytes, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        if (stream->awaits_key && !is_blank(bytes[at])) {
            stream->awaits_key = false;
            if (bytes[at] != '"')
                reset(stream);
        }
        if (!stream->depth) {
            const char *brace = memchr(bytes + at, '{', length - at);
            if (!brace)
                return;
            kept = at = (size_t)(brace - bytes);
            stream->awaits_key = true;
            stream->last[0] = '\0';
        } else if (bytes[at] == '"' && starts_over(finder, stream, bytes + at)) {
            text_add_bytes(&stream->object, bytes + kept, at - kept);
            kept = at;
            start_over(finder, stream);
        } else if (bytes[at] == '"' && !stream->in_string) {
            open_string(finder, stream, bytes + at);
        }
        bool was_hollow = is_hollow(stream);
        step(stream, bytes[at]);
        /* Line ends stay, for the line numbers of errors. */
        if (was_hollow && is_hollow(stream) && bytes[at] != '\n') {
            if (kept < at)
                text_add_bytes(&stream->object, bytes + kept, at - kept);
            kept = at + 1;
        } else if (!stream->depth) {
            text_add_bytes(&stream->object, bytes + kept, at + 1 - kept);
            finish(finder, stream, OBJECT_CLOSED);
        }
        if (stream->depth && !stream->awaits_key && !stream->escaped) {
            bool is_dropped = is_hollow(stream);
            if (is_dropped && kept <= at)
                text_add_bytes(&stream->object, bytes + kept, at + 1 - kept);
            at += skip_plain(stream, bytes + at + 1);
            kept = is_dropped ? at + 1 : kept;
        }
    }
    if (stream->depth)
        text_add_bytes(&stream->object, bytes + kept, length - kept);
}

/* Most lines of a report have no brace, and either lie in an unwanted member or are a whole member.
 * Takes such a line without looking at each character, and returns false for any other. */
static bool take_plain_line(struct stream *stream, const char *bytes, size_t length)
{
    if (!stream->depth || stream->last[0] == '{' || length < 2 || bytes[length - 1] != '\n' ||
        strpbrk(bytes, "{}"))
        return false;
    if (is_hollow(stream)) {
        text_add_bytes(&stream->object, "\n", 1);
    } else if (!stream->hollow_depth && bytes[length - 2] == ',') {
        text_add_bytes(&stream->object, bytes, length);
        remember(stream, ',');
    } else {
        return false;
    }
    step(stream, '\n');
    return true;
}

/* The stream without a prefix is the first, and also takes the senders that are too many. */
static size_t stream_of(struct finder *finder, const char *sender)
{
    const json_t *place = json_object_get(finder->places, sender);
    if (place || finder->stream_count > MOST_SENDERS)
        return (size_t)json_integer_value(place);
    size_t count = finder->stream_count++;
    if (!(count & (count - 1)))
        finder->streams = must_resize(finder->streams, 2 * count + 1, sizeof *finder->streams);
    finder->streams[count] = (struct stream){0};
    memcpy(finder->streams[count].sender, sender, strlen(sender) + 1);
    set_integer(finder->places, sender, (long long)count);
    return count;
}

/* Chooses the line's stream, and returns where its own text starts. `line` is `own` without its
 * indentation. */
static const char *begin_line(struct finder *finder, const char *own, const char *line)
{
    const char *previous = finder->streams[finder->current].sender;
    size_t known = *previous ? strlen(previous) : 0;
    if (known && strncmp(line, previous, known) == 0 && starts_with(line + known, ": "))
        return line + known + strlen(": ");
    finder->current = 0;
    if (*line == '"' || strchr("{}[]", *line))
        return own;
    size_t stamp = strspn(line, DIGITS "-T:."); /* as CI logs and `docker logs -t` have */
    if (stamp >= strlen("2000-01-01T00:00:00") && starts_with(line + stamp, "Z ")) {
        own = line + stamp + strlen("Z ");
        line = skip_indent(own);
    }
    size_t length = strspn(line, NAME_CHARACTERS);
    if (!length || length >= LONGEST_SENDER || !starts_with(line + length, ": "))
        return own;
    char sender[LONGEST_SENDER] = "";
    memcpy(sender, line, length);
    finder->current = stream_of(finder, sender);
    uint64_t task = 0;
    if (parse_count(sender, MOST_SENDERS - 1, &task) && task >= finder->surroundings.tasks)
        finder->surroundings.tasks = (size_t)task + 1;
    return line + length + strlen(": ");
}

/* A line, or part of a long one, with a NUL after its length. */
static void take_piece(struct finder *finder, const char *whole, size_t length, bool begins_line)
{
    char *opening = finder->surroundings.opening;
    if (!*opening)
        snprintf(opening, sizeof finder->surroundings.opening, "%s", whole + strspn(whole, BLANKS));
    const char *line = begins_line ? skip_indent(whole) : whole;
    const char *own = begins_line ? begin_line(finder, whole, line) : whole;
    struct stream *stream = &finder->streams[finder->current];
    stream->is_outermost = begins_line && starts_with(own, "  \"");
    own = own == whole ? line : skip_indent(own);
    length -= (size_t)(own - whole);
    if (!take_plain_line(stream, own, length))
        scan(finder, stream, own, length);
    if (stream->object.length > (size_t)LARGEST_OBJECT_MIB << 20)
        finish(finder, stream, OBJECT_TOO_LARGE);
}

static void read_pieces(struct finder *finder, struct text_file *file)
{
    AUTO_FREE char *block = must_alloc(PIECE_SIZE + 1, 1);
    AUTO_TEXT struct text piece = {0};
    bool begins_line = true;
    size_t length = 0;
    while (!finder->surroundings.gave_up && (length = text_file_read(file, block, PIECE_SIZE))) {
        finder->surroundings.has_nul |= memchr(block, '\0', length) != NULL;
        for (size_t at = 0, size = 0; at < length; at += size) {
            const char *line_end = memchr(block + at, '\n', length - at);
            size = line_end ? (size_t)(line_end - block) + 1 - at : length - at;
            if (line_end && !piece.length) {
                char next = block[at + size];
                block[at + size] = '\0';
                take_piece(finder, block + at, size, begins_line);
                block[at + size] = next;
            } else {
                text_add_bytes(&piece, block + at, size);
                if (!line_end && piece.length < PIECE_SIZE)
                    break;
                take_piece(finder, piece.data, piece.length, begins_line);
                text_drop_front(&piece, piece.length);
            }
            begins_line = line_end != NULL;
        }
        finder->waited += length;
        finder->surroundings.gave_up =
            finder->waited >> 20 >= LONGEST_WAIT_MIB + finder->stream_count - 1;
    }
    take_piece(finder, text_view(&piece), piece.length, begins_line);
}

struct surroundings json_objects_find(const char *path, const struct object_search *search)
{
    AUTO_TEXT_FILE struct text_file *file = text_file_open(path);
    if (!file)
        return (struct surroundings){.error = errno};
    json_auto_t *places = json_object();
    struct finder finder = {.search = search, .places = places};
    stream_of(&finder, "");
    read_pieces(&finder, file);
    for (size_t i = 0; i < finder.stream_count; i++)
        if (finder.streams[i].depth)
            finish(&finder, &finder.streams[i], OBJECT_UNCLOSED);
    free(finder.streams);
    finder.surroundings.error = text_file_error(file);
    return finder.surroundings;
}
