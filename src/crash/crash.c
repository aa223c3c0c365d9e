#include "crash/crash.h"

#include <string.h>

#include "crash/cxx_abi.h"
#include "crash/symbols.h"

static json_t *stack_of(const json_t *notes, long long thread)
{
    AUTO_FREE char *key = format("%lld", thread);
    return json_object_get(notes, key);
}

static json_t *open_stack(json_t *notes, const json_t *record)
{
    AUTO_FREE char *key = format("%lld", get_integer(record, "thread"));
    json_t *stack = json_object_get(notes, key);
    return stack && !get_flag(stack, "complete") ? stack : set(notes, key, json_object());
}

bool crash_note(json_t *notes, const json_t *record)
{
    if (string_is(record, "event", "crash")) {
        set(notes, "crash", json_deep_copy(record));
    } else if (string_is(record, "event", "stack-end")) {
        set_flag(open_stack(notes, record), "complete", true);
    } else if (string_is(record, "event", "frame")) {
        json_t *frame = append(open_stack(notes, record), "frames", json_object());
        set(frame, "module", new_string(get_string(record, "module")));
        set(frame, "offset", new_string(get_string(record, "offset")));
        set_string(frame, "build_id", get_string(record, "build_id"));
        if (get_flag(record, "own"))
            set_flag(frame, "own", true);
    } else {
        return false;
    }
    return true;
}

json_t *crash_take_samples(json_t *notes)
{
    json_t *samples = json_array();
    const char *thread = NULL;
    json_t *stack = NULL;
    void *next = NULL;
    json_object_foreach_safe(has(notes, "crash") ? NULL : notes, next, thread, stack)
    {
        if (!get_flag(stack, "complete"))
            continue;
        json_array_append(samples, get(stack, "frames"));
        json_object_del(notes, thread);
    }
    return samples;
}

bool crash_has_stacks_of(const json_t *notes, const json_t *threads)
{
    FOR_EACH (thread, threads)
        if (!get_flag(stack_of(notes, get_integer(thread, "id")), "complete"))
            return false;
    return true;
}

static json_t *named_frames(const json_t *notes, long long thread)
{
    return symbols_name_frames(get(stack_of(notes, thread), "frames"));
}

static const char *after_last(const char *text, const char *marker)
{
    const char *found = NULL;
    for (const char *at = text; (at = strstr(at, marker));)
        found = at += strlen(marker);
    return found;
}

static void set_until(json_t *crash, const char *key, const char *start, const char *terminator)
{
    const char *end = strstr(start, terminator);
    size_t line = strcspn(start, "\n");
    set_format(crash, key, "%.*s", (int)(end && end < start + line ? (size_t)(end - start) : line),
               start);
}

/* A C++ runtime that is linked statically throws unseen, but names the exception as it gives up. */
static bool read_terminate_message(json_t *crash, const char *output)
{
    const char *gnu = after_last(output, "terminate called after throwing an instance of '");
    const char *llvm = after_last(output, "uncaught exception of type ");
    if (!gnu && !llvm)
        return false;
    set_until(crash, "type", gnu ? gnu : llvm, gnu ? "'" : ": ");
    const char *marker = gnu ? "what():  " : ": ";
    const char *message = strstr(gnu ? gnu : llvm, marker);
    if (message)
        set_until(crash, "message", message + strlen(marker), "\n");
    return true;
}

static void drop_frames_above_throw(json_t *frames)
{
    const json_t *thrower = find_by(frames, "function", "__cxa_throw");
    for (bool done = !thrower; !done; json_array_remove(frames, 0))
        done = json_array_get(frames, 0) == thrower;
}

void crash_describe_fault(json_t *crash, const json_t *record)
{
    set_from(crash, "code", record);
    if (has(record, "fault"))
        set_string(crash, "message", get_string(record, "fault"));
    else if (get_flag(record, "overflow"))
        set_string(crash, "message", "stack overflow");
    else if (has(record, "address"))
        set_format(crash, "message", "invalid access at %s", get_string(record, "address"));
}

static void describe_signal(json_t *crash, const json_t *record, const char *output)
{
    if (string_is(crash, "signal", "SIGABRT") && read_terminate_message(crash, output)) {
        set_string(crash, "kind", "exception");
        drop_frames_above_throw(get(crash, "frames"));
    } else {
        crash_describe_fault(crash, record);
    }
}

json_t *crash_from_death(const json_t *notes, const struct child_end *end, const char *output)
{
    const json_t *record = get(notes, "crash");
    json_t *crash = json_object();
    /* The first signal is the driver's; a later one may come from unwinding a ruined stack. */
    const char *signal = has(record, "signal") ? get_string(record, "signal") : end->signal;
    bool exited = has(record, "status") || !*signal;
    set_string(crash, "kind", exited ? "exit" : "signal");
    if (exited)
        set_integer(crash, "status",
                    has(record, "status") ? get_integer(record, "status") : end->status);
    else
        set_string(crash, "signal", signal);
    set(crash, "frames", named_frames(notes, get_integer(record, "thread")));

    if (string_is(record, "kind", "exception")) {
        AUTO_FREE char *type = cxx_demangle_type(get_string(record, "type"));
        set_string(crash, "kind", "exception");
        set_string(crash, "type", type);
        set_string(crash, "message", get_string(record, "message"));
    } else if (!exited) {
        describe_signal(crash, record, output);
    }
    return crash;
}

json_t *crash_from_hang(const json_t *notes, const json_t *threads)
{
    json_t *crash = json_pack("{ss s[] s[]}", "kind", "hang", "frames", "threads");
    FOR_EACH (listed, threads) {
        json_t *thread = append(crash, "threads", json_deep_copy(listed));
        set(thread, "frames", named_frames(notes, get_integer(thread, "id")));
        if (get_flag(thread, "main"))
            set_from(crash, "frames", thread);
    }
    return crash;
}
