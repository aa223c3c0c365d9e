#include "logs/stacks.h"

#include <ctype.h>
#include <string.h>

#include "logs/mangled.h"

#define MOST_FRAMES 64
#define FRAME_SIZE 1024
#define KEPT_TAIL 256
/* gdb puts source lines and local variables between frames. */
#define WIDEST_GDB_GAP 100
#define WIDEST_GLIBC_GAP 3

struct stack {
    uint64_t first_line, last_line;
    size_t count; /* of frames seen, kept or not */
    bool is_numbered, is_failing;
    char frames[MOST_FRAMES][FRAME_SIZE];
};

struct stacks {
    struct stack both[2], *current, *best;
};

struct stacks *stacks_new(void)
{
    struct stacks *stacks = must_alloc(1, sizeof *stacks);
    stacks->current = &stacks->both[0];
    stacks->best = &stacks->both[1];
    return stacks;
}

static void finish(struct stacks *stacks)
{
    struct stack *done = stacks->current;
    if (done->count > 1 &&
        (!stacks->best->count || (done->is_failing && !stacks->best->is_failing))) {
        stacks->current = stacks->best;
        stacks->best = done;
    }
    stacks->current->count = 0;
    stacks->current->is_failing = false;
}

/* The middle of a long frame is its arguments, and its end the file. */
static void keep(char *kept, const char *frame, size_t length)
{
    size_t head = length < FRAME_SIZE ? length : FRAME_SIZE - 1 - KEPT_TAIL;
    size_t tail = head < length ? KEPT_TAIL : 0;
    memcpy(kept, frame, head);
    memcpy(kept + head, frame + length - tail, tail);
    kept[head + tail] = '\0';
}

/* What follows "#N", if N starts a stack or continues this one. */
static const char *numbered_frame(struct stacks *stacks, const struct log_line *line, size_t end)
{
    const char *at = line->text + end - 1;
    size_t number = 0;
    for (; isdigit((unsigned char)*at) && number < 1000000; at++)
        number = number * 10 + (size_t)(*at - '0');
    at += *at == ':';
    if (*at != ' ')
        return NULL;
    at += strspn(at, " ");
    bool has_place = contains(at, ") at ") || contains(at, ") from ");
    if (!number && (starts_with(at, "0x") || has_place)) {
        finish(stacks);
        return at;
    }
    const struct stack *stack = stacks->current;
    bool continues = stack->is_numbered && line->number - stack->last_line <= WIDEST_GDB_GAP;
    return number && number == stack->count && continues ? at : NULL;
}

/* The start of "module(symbol+offset)[address]". */
static const char *glibc_frame(struct stacks *stacks, const struct log_line *line, size_t end)
{
    const char *address = line->text + end;
    const char *after = address + strspn(address, "0123456789abcdef");
    if (*after != ']' || after[1 + strspn(after + 1, " `")])
        return NULL;
    const char *start = address - strlen("[0x");
    start -= start - line->text > 1 && start[-1] == ' ' && start[-2] == ')';
    while (start > line->text && start[-1] != ' ' && start[-1] != '\t' && start[-1] != '`')
        start--;
    if (*start == '[')
        return NULL;
    if (stacks->current->is_numbered ||
        line->number - stacks->current->last_line > WIDEST_GLIBC_GAP)
        finish(stacks);
    return start;
}

bool stacks_add(struct stacks *stacks, const struct log_line *line, size_t end, bool is_numbered,
                bool is_failing)
{
    const char *frame =
        is_numbered ? numbered_frame(stacks, line, end) : glibc_frame(stacks, line, end);
    if (!frame)
        return false;
    struct stack *stack = stacks->current;
    if (!stack->count)
        stack->first_line = line->number;
    if (stack->count < MOST_FRAMES)
        keep(stack->frames[stack->count], frame, (size_t)(line->text + line->length - frame));
    stack->count++;
    stack->last_line = line->number;
    stack->is_numbered = is_numbered;
    stack->is_failing |= is_failing;
    return true;
}

static void set_function(json_t *frame, const char *name)
{
    AUTO_FREE char *readable = mangled_readable(name);
    if (!same(name, "??") && !same(name, "n/a"))
        set_string(frame, "function", readable);
}

/* Ends `text` at the last `separator`, and returns what followed it, or null. */
static char *cut_last(char *text, const char *separator)
{
    char *last = NULL;
    for (char *at = text; (at = strstr(at, separator)); at++)
        last = at;
    if (!last)
        return NULL;
    *last = '\0';
    return last + strlen(separator);
}

/* gdb prints the strings that arguments point to, and a prompt may hold any of the words that part
 * a frame. Only a place that ends the line is kept. */
static void drop_strings(char *text)
{
    char *quote = strchr(text, '"');
    if (!quote)
        return;
    const char *end = strrchr(quote, ')');
    const char *place = !end                           ? NULL
                        : starts_with(end, ") at ")    ? end + strlen(") at ")
                        : starts_with(end, ") from /") ? end + strlen(") from /")
                                                       : NULL;
    if (place && !strpbrk(place, "\" "))
        memmove(quote, end, strlen(end) + 1);
    else
        *quote = '\0';
}

/* gdb: "0x1 in f (x=1) at f.c:2" or "... from lib.so"; lldb: "0x1 lib.so`f + 2";
 * systemd-coredump: "0x1 f (lib.so + 0x2)". */
static void read_numbered(json_t *frame, char *text)
{
    if (starts_with(text, "0x")) {
        text += strcspn(text, " ");
        text += strspn(text, " ");
    }
    drop_strings(text);
    text += starts_with(text, "in ") ? strlen("in ") : 0;
    char *tick = memchr(text, '`', strcspn(text, " "));
    const char *module = cut_last(text, " from /");
    const char *file = module ? NULL : cut_last(text, " at ");
    bool has_offset = cut_last(text, " + ") != NULL;
    if (tick) {
        *tick = '\0';
        module = text;
        text = tick + 1;
    } else if (has_offset) {
        module = cut_last(text, " (");
    }
    char *arguments = strstr(text, " (");
    if (arguments)
        *arguments = '\0';
    set_function(frame, text);
    set_string(frame, "module", module ? base_name(module) : NULL);
    set_string(frame, "file", file ? base_name(file) : NULL);
}

static void read_glibc(json_t *frame, char *text)
{
    cut_last(text, "[0x");
    char *symbol = cut_last(text, "(");
    const char *offset = symbol ? cut_last(symbol, "+") : NULL;
    /* A call that never returns can end its function, and the address is then the next one's. */
    if (offset && !starts_with(offset, "0x0)"))
        set_function(frame, symbol);
    set_string(frame, "module", base_name(text));
}

json_t *stacks_best(struct stacks *stacks)
{
    finish(stacks);
    const struct stack *best = stacks->best;
    if (!best->count)
        return NULL;
    json_t *stack = json_pack("{sI ss sb}", "line", (json_int_t)best->first_line, "printer",
                              best->is_numbered ? "gdb" : "glibc", "failing",
                              best->is_failing || !best->is_numbered);
    for (size_t i = 0; i < best->count && i < MOST_FRAMES; i++) {
        AUTO_FREE char *text = trim(must_copy(best->frames[i]));
        (best->is_numbered ? read_numbered : read_glibc)(append(stack, "frames", json_object()),
                                                         text);
    }
    return stack;
}

void stacks_free(struct stacks *stacks)
{
    free(stacks);
}
