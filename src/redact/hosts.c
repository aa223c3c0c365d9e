/* Other machines' names, where the text around them shows what they are. */
#include <string.h>

#include "redact/lexicon.h"
#include "redact/redactor.h"
#include "redact/vocabulary.h"

#define LONGEST_HOST 253
#define DIGITS "0123456789"
#define PCI_ID_DIGITS 4
#define PUBLIC_DOMAINS                                                                             \
    "github.com githubusercontent.com gitlab.com huggingface.co hf.co ollama.com ollama.ai "       \
    "docker.io docker.com ghcr.io pypi.org python.org intel.com nvidia.com amd.com microsoft.com " \
    "aka.ms khronos.org lunarg.com kernel.org freedesktop.org gnu.org sourceware.org llvm.org "    \
    "debian.org ubuntu.com example.org example.com"
#define PRIVATE_ENDINGS "local lan localdomain internal intranet corp"

static bool is_public(const char *host)
{
    for (const char *domain = host; domain; domain = strchr(domain + 1, '.'))
        if (contains_word(PUBLIC_DOMAINS, domain + (*domain == '.')))
            return true;
    return same(host, "localhost") || same(host, "host.docker.internal");
}

/* Of the digits after a colon. */
static size_t number_after_colon(const char *text)
{
    size_t digits = *text == ':' ? run_length(text + 1, "", WORD_SIZE) : 0;
    return digits && strspn(text + 1, DIGITS) == digits ? digits : 0;
}

/* NCCL starts a line with "HOST:PROCESS:THREAD [DEVICE]" or "HOST:PROCESS:THREAD NCCL". */
static bool precedes_process_and_thread(const char *after)
{
    size_t process = number_after_colon(after);
    size_t thread = process ? number_after_colon(after + 1 + process) : 0;
    const char *rest = after + (thread ? process + thread + 2 : 0);
    return thread && ((starts_with(rest, " [") && is_digit(rest[2])) || starts_with(rest, " NCCL"));
}

/* ggml calls a remote device RPC0[HOST:PORT]. */
static bool is_in_rpc_name(const struct scan *scan, size_t at)
{
    size_t back = 2;
    while (back < WORD_SIZE && is_digit(scan_before(scan, at, back)))
        back++;
    return scan_before(scan, at, 1) == '[' && back + 2 <= at &&
           starts_with(scan->text + at - back - 2, "RPC");
}

static bool is_in_url(const struct scan *scan, size_t at)
{
    size_t user = at >= strlen("<secret>@") && starts_with(scan->text + at - 2, ">@")
                      ? strlen("<secret>@")
                      : 0;
    return at >= user + 3 && starts_with(scan->text + at - user - 3, "://");
}

static bool follows_network_words(const struct scan *scan, size_t at)
{
    char word[WORD_SIZE];
    char earlier[WORD_SIZE];
    size_t start = scan_word_before(scan, at, word);
    if (!contains_word("lookup endpoint rpc to host", word))
        return false;
    scan_word_before(scan, start, earlier);
    return contains_word("lookup endpoint rpc", word) ||
           (same(word, "to") && starts_with(earlier, "connect")) ||
           (same(word, "host") && contains_word("resolve unknown to", earlier));
}

static bool has_port(const char *host, const char *after)
{
    size_t digits = number_after_colon(after);
    bool is_pci_id = strlen(host) == PCI_ID_DIGITS && !host[strspn(host, DIGITS "abcdef")];
    bool is_usual = starts_with(after, ":443") || starts_with(after, ":80");
    return !is_pci_id && digits && after[1] != '0' && digits <= strlen("65535") &&
           (digits >= strlen("1024") || (is_usual && strchr(host, '.')));
}

static bool is_host(const struct redactor *redactor, const struct scan *scan, size_t at,
                    size_t length)
{
    const char *after = scan->text + at + length;
    bool is_certain =
        is_in_rpc_name(scan, at) || precedes_process_and_thread(after) ||
        (is_in_url(scan, at) && *after != '@' && (*after != ':' || number_after_colon(after)));
    bool has_domain = memchr(scan->text + at, '.', length) != NULL;
    bool is_announced = !is_certain && follows_network_words(scan, at);
    if (!is_certain && !is_announced && !has_domain && *after != ':')
        return false;
    AUTO_FREE char *host = lower_case_copy(scan->text + at, length);
    if (is_public(host) || !host[strspn(host, DIGITS ".")])
        return false;
    if (is_certain)
        return true;
    if (!is_letter(*host) || is_file_name(host, length) || strchr(host, '_') ||
        is_one_of(scan_before(scan, at, 1), "/\\") || *after == '(')
        return false;
    bool has_shape = has_port(host, after) ||
                     (has_domain && contains_word(PRIVATE_ENDINGS, strrchr(host, '.') + 1));
    /* The lists of words come last, since most reports never need them made. */
    if ((!has_shape && !is_announced) || vocabulary_has(redactor->vocabulary, host) ||
        is_listed_word(host, length))
        return false;
    enum term term = term_of(scan->text + at, length);
    return has_shape || (term != TERM_WORD && term != TERM_FAILURE);
}

void find_hosts(const struct redactor *redactor, struct scan *scan)
{
    for (size_t at = 0; at < scan->length; at++) {
        const char *text = scan->text + at;
        size_t placeholder = is_one_of(*text, "<$") ? placeholder_length(text) : 0;
        if (placeholder || !is_alphanumeric(*text) || !scan_starts_word(scan, at)) {
            at += placeholder ? placeholder - 1 : 0;
            continue;
        }
        size_t length = run_length(text, "-_.", LONGEST_HOST);
        while (!is_alphanumeric(text[length - 1]))
            length--;
        if (is_host(redactor, scan, at, length))
            scan_hide(scan, at, length, HIDDEN_HOST);
        at += length - 1;
    }
}
