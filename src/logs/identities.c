#include "logs/identities.h"

#include <string.h>

#include "logs/prefixes.h"

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS DIGITS CAPITALS "abcdefghijklmnopqrstuvwxyz._-"
#define PROGRAMS "llama whisper sd ggml rpc python slurmstepd nvidia"

static const char *end_of_name(const char *name)
{
    return name + strspn(name, NAME_CHARACTERS);
}

static void add_name(json_t *explanation, const char *label, const char *name)
{
    AUTO_FREE char *field = format("%s: %.*s", label, (int)(end_of_name(name) - name), name);
    append(explanation, "identities", new_string(field));
}

/* "ann@box:~$", "[ann@box src]$" and "ann@box src %", perhaps after conda's "(base)". */
static void add_shell_prompt(json_t *explanation, const char *line)
{
    const char *user = *line == '(' ? line + strcspn(line, " ") : line;
    user += strspn(user, " [");
    if (*end_of_name(user) != '@')
        return;
    const char *host = end_of_name(user) + 1;
    const char *after = end_of_name(host);
    if (starts_with(after, ":~") || starts_with(after, ":/") || contains(after, "]$ ") ||
        contains(after, "]# ") || contains(after, " % ")) {
        add_name(explanation, "username", user);
        add_name(explanation, "hostname", host);
    }
}

/* Open MPI's "[box:123]", and Slurm's "slurmstepd-box:" and "srun: error: box: task 0:"; or "". */
static const char *launchers_host(const char *line)
{
    if (starts_with(line, "slurmstepd-"))
        return line + strlen("slurmstepd-");
    if (starts_with(line, "srun: error: ")) {
        const char *host = line + strlen("srun: error: ");
        return starts_with(end_of_name(host), ": task") ? host : "";
    }
    if (*line != '[' || *end_of_name(line + 1) != ':')
        return "";
    const char *process = end_of_name(line + 1) + 1;
    size_t digits = strspn(process, DIGITS);
    /* Those are five at least, unlike the line in "[main.cpp:12]". */
    return digits >= 5 && process[digits] == ']' ? line + 1 : "";
}

/* pdsh and clush start each line with "HOST: ". A program or a function looks the same, but seldom
 * has a number, a dash or a domain. Returns "" for none. */
static const char *senders_host(const char *line)
{
    const char *end = end_of_name(line);
    AUTO_FREE char *name = must_copy_bytes(line, (size_t)(end - line));
    AUTO_FREE char *first_word = must_copy_bytes(name, strcspn(name, DIGITS ".-"));
    if (!starts_with(end, ": ") || *name < 'a' || strpbrk(name, "_" CAPITALS) ||
        contains_word(PROGRAMS, first_word) || starts_with(name, "lib"))
        return "";
    const char *dot = strchr(name, '.');
    return (dot ? dot != strrchr(name, '.') : strpbrk(name, DIGITS "-") != NULL) ? line : "";
}

void add_identities(json_t *explanation, const char *line)
{
    const char *origin = "";
    AUTO_FREE char *bare = without_prefixes(line, &origin);
    const char *hosts[] = {origin, launchers_host(bare), senders_host(bare)};
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (*hosts[i])
            add_name(explanation, "hostname", hosts[i]);
    add_shell_prompt(explanation, bare);
    append(explanation, "identities", new_string(bare));
}
