#include <string.h>

#include "redact/redactor.h"

/* Of random characters in a row. A token that was cut short has few. */
#define SHORTEST_MIXED_RUN 8
#define SHORTEST_PLAIN_RUN 20
#define LONGEST_LOOK 64
#define END_OF_URL " \t\r\n\"<>`\033"
#define KEY_START "-----BEGIN "
#define KEY_END "-----END "

/* hf_hub_download and sk-learn are not. */
static bool looks_random(const char *body)
{
    size_t length = run_length(body, "-_", LONGEST_LOOK);
    for (size_t at = 0; at < length; at++) {
        size_t run = run_length(body + at, "", LONGEST_LOOK);
        bool is_mixed = false;
        for (size_t i = at; i < at + run; i++)
            is_mixed |= is_digit(body[i]) || body[i] != lower_case(body[i]);
        if (run >= (is_mixed ? SHORTEST_MIXED_RUN : SHORTEST_PLAIN_RUN))
            return true;
        at += run;
    }
    return false;
}

static size_t token_length(const char *text)
{
    static const char *const prefixes[] = {
        "hf_",    "ghp_",  "gho_", "ghs_",     "ghu_", "ghr_",  "github_pat_",
        "glpat-", "glrt-", "sk-",  "sk_live_", "gsk_", "xoxb-", "xoxp-",
        "nvapi-", "pypi-", "npm_", "AKIA",     "ASIA", "AIza",  "eyJ"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (*text != *prefixes[i] || !starts_with(text, prefixes[i]) ||
            !looks_random(text + strlen(prefixes[i])))
            continue;
        /* A JSON web token has three parts. */
        return run_length(text, *text == 'e' ? "-_." : "-_", SIZE_MAX);
    }
    return 0;
}

static size_t private_key_length(const char *text)
{
    if (!starts_with(text, KEY_START))
        return 0;
    const char *title = text + strlen(KEY_START);
    if (!find_in_bytes(title, run_length(title, " ", LONGEST_LOOK), "PRIVATE KEY"))
        return 0;
    const char *end = title;
    while (*end && !(*end == '-' && starts_with(end, KEY_END)))
        end++;
    return (size_t)(end - text) + run_length(end, " -", strlen(KEY_END "OPENSSH PRIVATE KEY-----"));
}

/* `start` follows the scheme. Returns the length of the rest. */
static size_t hide_in_url(struct scan *scan, size_t start)
{
    const char *url = scan->text + start;
    size_t length = strcspn(url, END_OF_URL);
    while (length && is_one_of(url[length - 1], ".,;:')]"))
        length--;
    size_t authority = 0;
    while (authority < length && !is_one_of(url[authority], "/?#"))
        authority++;
    /* What follows a colon and is no port is a password, which may have a slash or be cut short. */
    const char *colon = *url == '[' ? NULL : memchr(url, ':', authority);
    bool has_password = colon && colon + 1 < url + authority && !is_digit(colon[1]);
    size_t host = has_password && !memchr(url, '@', authority) ? length : authority;
    while (host && url[host - 1] != '@')
        host--;
    scan_hide(scan, start,
              host                                  ? host - 1
              : has_password && authority == length ? length
                                                    : 0,
              HIDDEN_SECRET);
    for (size_t at = host; at < length; at++) {
        if (url[at] == '?' || (url[at] == '#' && memchr(url + at, '=', length - at))) {
            scan_hide(scan, start + at + 1, length - at - 1, HIDDEN_SECRET);
            break;
        }
        if (url[at] == '#')
            break;
    }
    return length;
}

void find_credentials(struct scan *scan)
{
    size_t end_of_url = 0;
    for (size_t at = 0; at < scan->length; at++) {
        const char *text = scan->text + at;
        if (at >= end_of_url && *text == ':' && starts_with(text, "://"))
            end_of_url = at + hide_in_url(scan, at + strlen("://"));
        if (!(is_letter(*text) || *text == '-') || !scan_starts_word(scan, at))
            continue;
        size_t length = *text == '-' ? private_key_length(text) : token_length(text);
        if (starts_like(text, "bearer ") && looks_random(text + strlen("bearer "))) {
            at += strlen("bearer ");
            length = run_length(scan->text + at, "-_.~+/=", SIZE_MAX);
        }
        scan_hide(scan, at, length, HIDDEN_SECRET);
        at += length ? length - 1 : 0;
    }
}
