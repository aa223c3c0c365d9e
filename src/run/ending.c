#include "run/ending.h"

#include <string.h>

#include "crash/crash.h"
#include "crash/cxx_abi.h"
#include "crash/symbols.h"
#include "os/files.h"
#include "run/unreadable.h"

/* Freeing a large model between a failure and the exit takes seconds. */
#define LATELY_MILLISECONDS 10000

static char *absolute_path(const char *path, const char *directory)
{
    if (!contains(path, "/"))
        return must_copy(path);
    AUTO_FREE char *whole =
        is_absolute_path(path) ? must_copy(path) : format("%s/%s", directory, path);
    char *tidy = os_tidy_path(whole);
    return tidy ? tidy : must_copy(whole);
}

static void add_frame(json_t *stack, const json_t *record, const char *directory)
{
    AUTO_FREE char *module = absolute_path(get_string(record, "module"), directory);
    json_t *frame = append(stack, "frames", json_object());
    set(frame, "module", new_string(module));
    set(frame, "offset", new_string(get_string(record, "offset")));
    set_from(frame, "build_id", record);
}

static json_t *read_exception(const json_t *record)
{
    AUTO_FREE char *type = cxx_demangle_type(get_string(record, "type"));
    json_t *exception = json_pack("{s[]}", "frames");
    set_string(exception, "type", type);
    set_string(exception, "message", get_string(record, "message"));
    set_integer(exception, "thread", get_integer(record, "thrower"));
    set_from(exception, "handling", record);
    set_from(exception, "age_ms", record);
    return exception;
}

static void set_trimmed(json_t *ending, const char *key, const json_t *record)
{
    AUTO_FREE char *text = trim(must_copy(get_string(record, "text")));
    set_string(ending, key, text);
}

/* Returns whatever the frames that follow belong to, or null. */
static json_t *read_record(json_t *ending, const json_t *record, const char *directory)
{
    json_t *invocation = get(ending, "invocation");
    bool is_recent = get_integer(record, "age_ms") <= LATELY_MILLISECONDS;
    AUTO_FREE char *path = absolute_path(get_string(record, "path"), directory);
    if (string_is(record, "event", "crash"))
        return get(ending, "crash");
    if (string_is(record, "event", "exception") && (is_recent || has(record, "handling")))
        return set(ending, "exception", read_exception(record));
    if (string_is(record, "event", "last-words")) {
        set_trimmed(ending, "last_words", record);
    } else if (string_is(record, "event", "log") && is_recent) {
        set_trimmed(ending, "log", record);
    } else if (string_is(record, "event", "unreadable") && is_recent) {
        unreadable_note(ending, get_string(record, "file"), get_integer(record, "errno"),
                        get_flag(record, "argument"), directory);
    } else if (string_is(record, "event", "library")) {
        append(ending, "libraries", new_string(path));
    } else if (string_is(record, "event", "argument")) {
        append(invocation, "arguments", new_string(get_string(record, "value")));
    } else if (string_is(record, "event", "variable")) {
        set(get(invocation, "variables"), get_string(record, "name"),
            new_string(get_string(record, "value")));
    } else if (string_is(record, "event", "address-limit")) {
        set_integer(invocation, "address_limit", get_integer(record, "bytes"));
    } else if (string_is(record, "event", "unloadable") &&
               !find_by(get(ending, "unloadable"), "path", path)) {
        json_t *library = append(ending, "unloadable", json_object());
        set_string(library, "path", path);
        set_from(library, "error", record);
    }
    return NULL;
}

json_t *ending_unseen(const json_t *launch, long long status, const char *signal)
{
    json_t *ending = json_pack("{s[] s{s{}}}", "libraries", "invocation", "variables");
    set_from(ending, "pid", launch);
    set_from(ending, "path", launch);
    set_from(ending, "printed", launch);
    set_string(get(ending, "invocation.variables"), "LD_LIBRARY_PATH",
               get_string(launch, "library_path"));
    json_t *crash =
        set(ending, "crash", json_pack("{ss s[]}", "kind", *signal ? "signal" : "exit", "frames"));
    set_string(crash, "signal", signal);
    set_from(crash, "code", launch);
    if (!*signal)
        set_integer(crash, "status", status);
    return ending;
}

json_t *ending_read(const json_t *entry)
{
    const json_t *first = json_array_get(get(entry, "records"), 0);
    if (!string_is(first, "event", "crash"))
        return NULL;
    json_t *ending =
        ending_unseen(first, get_integer(first, "status"), get_string(first, "signal"));
    set_string(ending, "path", get_string(first, "process"));
    set_from(ending, "printed", entry);
    set_from(ending, "computed_on", first);
    set_from(get(ending, "invocation"), "directory", first);
    set_from(ending, "sender", first);
    set_from(ending, "chose_status", first);
    crash_describe_fault(get(ending, "crash"), first);
    json_t *thread = set(ending, "thread", json_object());
    set_integer(thread, "id", get_integer(first, "thread"));
    set_string(thread, "name", get_string(first, "thread_name"));
    if (get_flag(first, "in_main_thread"))
        set_flag(thread, "main", true);

    json_t *stack = NULL;
    FOR_EACH (record, get(entry, "records")) {
        if (!string_is(record, "event", "frame"))
            stack = read_record(ending, record, get_string(first, "directory"));
        else if (stack)
            add_frame(stack, record, get_string(first, "directory"));
    }
    set_flag(get(ending, "invocation"), "whole", has(ending, "invocation.arguments"));
    unreadable_find_in_exception(ending, get_string(first, "directory"));
    return ending;
}

void ending_name_frames(json_t *ending)
{
    json_t *stacks[] = {get(ending, "crash"), get(ending, "exception")};
    for (size_t i = 0; i < COUNT_OF(stacks); i++)
        if (stacks[i])
            set(stacks[i], "frames", symbols_name_frames(get(stacks[i], "frames")));
}

/* MSVC's name for libggml.so is ggml.dll, and MinGW's may be libggml.dll. */
static bool is_named(const char *name, const char *prefix)
{
    if (!ends_with(name, ".dll") && !ends_with(name, ".DLL"))
        return starts_with(name, prefix);
    const char *stem = prefix + strlen("lib");
    size_t length = strlen(stem) - (ends_with(stem, ".so") ? strlen(".so") : 0);
    name += starts_with(name, "lib") ? strlen("lib") : 0;
    /* The number of sycl8.dll is part of its name. */
    return !strncmp(name, stem, length) &&
           (!stem[length] || name[length + strspn(name + length, "0123456789")] == '.');
}

const char *ending_library(const json_t *ending, const char *prefix)
{
    FOR_EACH (library, get(ending, "libraries"))
        if (is_named(base_name(string_of(library)), prefix))
            return string_of(library);
    return NULL;
}
