#include "probes/toolchain/jobs.h"

#include <errno.h>
#include <string.h>

#include "os/command.h"
#include "probes/toolchain/toolchain.h"
#include "report/outcome.h"
#include "worker/reply.h"

#define KEPT_LINES 8
#define MARK "doctor-"

/* Each record counts as progress, so a command that prints without end must run out of them. */
struct tally {
    size_t lines, errors, marks;
};

static bool speaks_of_error(const char *line)
{
    return contains(line, "error:") || contains(line, "error #") ||
           contains(line, "undefined reference") || contains(line, "ld: ");
}

static void take_line(const char *line, void *context)
{
    struct tally *tally = context;
    const char *space = strchr(line, ' ');
    if (starts_with(line, MARK) && space && tally->marks++ < KEPT_LINES) {
        const char *word = line + strlen(MARK);
        AUTO_FREE char *key = format("said_%.*s", (int)(space - word), word);
        reply_set(key, new_string(space + 1));
        return;
    }
    puts(line);
    if (tally->lines++ < KEPT_LINES)
        reply_append("lines", new_string(line));
    if (speaks_of_error(line) && tally->errors++ < KEPT_LINES)
        reply_append("errors", new_string(line));
}

void toolchain_serve(const json_t *request)
{
    AUTO_STRINGS struct strings words = {0};
    FOR_EACH (word, get(request, "command"))
        strings_add(&words, string_of(word));
    if (!words.count)
        return;
    reply_step(get_string(request, "step"), get_string(request, "subject"));
    struct tally tally = {0};
    struct command command = {
        .words = &words, .with_errors = true, .take_line = take_line, .context = &tally};
    struct child_end end;
    if (!os_run_command(&command, &end))
        reply_set("not_started", new_string(strerror(errno)));
    else if (*end.signal)
        reply_set("signal", new_string(end.signal));
    else
        reply_set("status", json_integer(end.status));
}

struct pool *jobs_begin(const struct pool_settings *settings, double patience)
{
    struct pool_settings patient = *settings;
    patient.timeout *= patience;
    return pool_new(&patient);
}

json_t *job_start(struct pool *pool, const json_t *command, const json_t *environment,
                  const char *step, const char *subject)
{
    /* A compiler that is killed cannot remove its temporary files. */
    json_auto_t *changes = environment ? json_deep_copy(environment) : json_object();
    set_string(changes, "TMPDIR", pool_scratch(pool));
    json_auto_t *request = json_pack("{s{sO ss ss}}", "toolchain", "command", command, "step", step,
                                     "subject", subject);
    json_t *job = worker_ask(worker_start(pool, changes), request, "Toolchain");
    set(job, "command", json_deep_copy(command));
    set_string(job, "step", step);
    return job;
}

bool job_succeeded(const json_t *job)
{
    return run_finished(job) && has(job, "result.status") && !get_integer(job, "result.status");
}

void add_word(json_t *command, const char *word)
{
    json_array_append_new(command, new_string(word));
}

/* Returns where the word ends. */
static const char *read_word(const char *at, struct text *word)
{
    for (char quote = 0; *at && (quote || !strchr(" \t\n", *at)); at++) {
        bool escapes =
            *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
        if (escapes)
            text_add_bytes(word, ++at, 1);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_add_bytes(word, at, 1);
    }
    return at;
}

void add_words(json_t *command, const char *text)
{
    while (text && *(text += strspn(text, " \t\n"))) {
        AUTO_TEXT struct text word = {0};
        text = read_word(text, &word);
        add_word(command, text_view(&word));
    }
}
