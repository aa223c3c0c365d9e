#include <string.h>

#include "redact/redactor.h"
#include "redact/vocabulary.h"

#define LONGEST_HEX 33
#define LONGEST_LOCAL_PART 64
#define LONGEST_DOMAIN 253
#define MAC_BYTES 6
#define IPV6_GROUPS 8
/* Drivers and libraries count their releases from 0, and none is this far yet. */
#define LARGEST_MAJOR_VERSION 40
/* Intel's is a week of the year. */
#define LARGEST_MINOR_VERSION 53
#define NEWEST_VULKAN_MINOR 4
#define OLDEST_VULKAN_PATCH 61

#define VERSION_WORDS                                                                              \
    "version versions ver v driver release build runtime sdk firmware kernel linux cuda rocm hip " \
    "tensorrt curand cublas cudnn cufft cusolver cusparse nccl rocblas vulkan opencl mesa oneapi " \
    "compiler dll exe so"
#define NETWORK_WORDS                                                                              \
    "ip ipv4 inet addr address host server servers rpc peer remote client endpoint proxy dns "     \
    "nameserver gateway connect connecting connected connection listen listening reach tcp udp "   \
    "http https ssh ping ffff"
#define FILE_ENDINGS "so dll exe icd json gguf service socket slice scope plt got cpp"

static size_t hex_length(const char *text)
{
    size_t length = 0;
    while (length < LONGEST_HEX &&
           (is_digit(text[length]) || (is_letter(text[length]) && lower_case(text[length]) <= 'f')))
        length++;
    return length;
}

/* A mask may give only the start of a card's UUID, and AMD's have 16 digits. */
static size_t uuid_length(const char *text, bool is_cards)
{
    static const size_t groups[] = {8, 4, 4, 4, 12};
    size_t length = hex_length(text);
    if (is_cards && length > groups[0])
        return is_alphanumeric(text[length]) ? 0 : length;
    if (length != groups[0])
        return 0;
    size_t whole = 1;
    for (; whole < COUNT_OF(groups) && text[length] == '-'; whole++) {
        size_t group = hex_length(text + length + 1);
        length += group && group <= groups[whole] ? 1 + group : 0;
        if (group != groups[whole])
            break;
    }
    return (is_cards || whole >= COUNT_OF(groups) - 1) && !is_alphanumeric(text[length]) ? length
                                                                                         : 0;
}

static size_t mac_length(const char *text)
{
    /* An interface that is named after its address. */
    if ((starts_with(text, "enx") || starts_with(text, "wlx")) &&
        hex_length(text + 3) == 2 * (size_t)MAC_BYTES)
        return 3 + 2 * MAC_BYTES;
    if (hex_length(text) != 2 || !is_one_of(text[2], ":-"))
        return 0;
    size_t length = 2;
    while (text[length] == text[2] && hex_length(text + length + 1) == 2 &&
           !is_alphanumeric(text[length + 3]))
        length += 3;
    return length >= 3 * MAC_BYTES - 1 ? length : 0;
}

/* A short form must start as a global or local address does, which face::add does not. */
static size_t ipv6_length(const char *text)
{
    size_t length = 0;
    size_t groups = 0;
    bool is_short = false;
    for (size_t group; groups < IPV6_GROUPS && (group = hex_length(text + length)) && group <= 4;) {
        length += group;
        groups++;
        if (!is_short && groups < IPV6_GROUPS && starts_with(text + length, "::")) {
            is_short = true;
            length += 2;
        } else if (groups < IPV6_GROUPS && text[length] == ':' && hex_length(text + length + 1)) {
            length++;
        } else {
            break;
        }
    }
    bool starts_well =
        hex_length(text) == 4 && (is_one_of(*text, "23") || starts_like(text, "fd") ||
                                  starts_like(text, "fc") || starts_like(text, "fe8"));
    bool is_address = is_short ? starts_well : groups == IPV6_GROUPS;
    return is_address && !is_alphanumeric(text[length]) && text[length] != '_' ? length : 0;
}

static size_t read_four_numbers(const char *text, unsigned numbers_ret[4])
{
    size_t length = 0;
    for (int i = 0; i < 4; i++) {
        if (i && text[length++] != '.')
            return 0;
        size_t start = length;
        for (numbers_ret[i] = 0; length - start < 3 && is_digit(text[length]); length++)
            numbers_ret[i] = 10 * numbers_ret[i] + (unsigned)(text[length] - '0');
        if (length == start || numbers_ret[i] > 255 || (text[start] == '0' && length - start > 1))
            return 0;
    }
    bool goes_on =
        is_alphanumeric(text[length]) || (text[length] == '.' && is_digit(text[length + 1]));
    return goes_on ? 0 : length;
}

void learn_versions(struct redactor *redactor, const char *text)
{
    for (const char *at = text; *at; at++) {
        unsigned numbers[4];
        size_t length = is_digit(*at) ? read_four_numbers(at, numbers) : 0;
        if (!length)
            continue;
        AUTO_FREE char *version = must_copy_bytes(at, length);
        json_object_set_new(redactor->versions, version, json_true());
        at += length - 1;
    }
}

/* As in libfoo-1.2.3.4, 5.15.167.4-microsoft, /opt/foo/1.2.3.4 and foo==1.2.3.4. */
static bool is_in_name(const struct scan *scan, size_t at, size_t length)
{
    char before = scan_before(scan, at, 1);
    char earlier = scan_before(scan, at, 2);
    const char *after = scan->text + at + length;
    unsigned numbers[4];
    /* A dash also joins the two ends of a range of addresses. */
    bool has_suffix = is_one_of(*after, "-+~") && is_alphanumeric(after[1]) &&
                      !read_four_numbers(after + 1, numbers);
    bool ends_range =
        is_digit(earlier) && scan->count && scan->spans[scan->count - 1].end + 1 == at;
    return has_suffix || (is_one_of(before, "-_") && is_alphanumeric(earlier) && !ends_range) ||
           (before == '/' && earlier != '/') || (before == '=' && is_one_of(earlier, "=<>"));
}

/* No host's address ends in 0, and Vulkan's tools print versions such as 1.3.280.1. */
static bool has_shape_of_version(const unsigned numbers[4])
{
    return (!numbers[3] && numbers[0] != 10) ||
           (numbers[0] == 1 && numbers[1] <= NEWEST_VULKAN_MINOR &&
            numbers[2] >= OLDEST_VULKAN_PATCH && numbers[3] < 10);
}

/* Four numbers are an address unless something shows them to be a version, as 10.3.5.147 is one of
 * cuRAND. */
static size_t ipv4_length(const struct redactor *redactor, const struct scan *scan, size_t at)
{
    unsigned numbers[4];
    size_t length = read_four_numbers(scan->text + at, numbers);
    char before = scan_before(scan, at, 1);
    if (!length || (before == '.' && is_alphanumeric(scan_before(scan, at, 2))) ||
        numbers[0] == 0 || numbers[0] == 127)
        return 0;
    const char *after = scan->text + at + length;
    char word[WORD_SIZE];
    char earlier[WORD_SIZE];
    scan_word_before(scan, scan_word_before(scan, at, word), earlier);
    if ((after[0] == ':' && is_digit(after[1])) || before == '@' ||
        contains_word(NETWORK_WORDS, word) || (numbers[0] == 192 && numbers[1] == 168))
        return length;
    if (contains_word(VERSION_WORDS, word))
        return 0;
    if (numbers[0] > LARGEST_MAJOR_VERSION || numbers[1] > LARGEST_MINOR_VERSION ||
        (contains_word("to on at from is", word) && contains_word(NETWORK_WORDS, earlier)))
        return length;
    AUTO_FREE char *text = must_copy_bytes(scan->text + at, length);
    bool is_version = scan->is_version || json_object_get(redactor->versions, text) ||
                      is_in_name(scan, at, length) || has_shape_of_version(numbers) ||
                      starts_with(word, "lib") || ends_with(word, "version") ||
                      (contains_word("is of than", word) && contains_word(VERSION_WORDS, earlier));
    return is_version ? 0 : length;
}

/* There the part before the @ is a password, and the host is no part of it. */
static bool is_in_url(const struct scan *scan, size_t at)
{
    size_t back = 1;
    while (back < LONGEST_LOCAL_PART && scan_before(scan, at, back) &&
           !is_one_of(scan_before(scan, at, back), "/ \t\n"))
        back++;
    return back + 2 <= at && starts_with(scan->text + at - back - 2, "://");
}

/* `at` is the place of the @. Also takes the user@host:~ of a shell's prompt. */
static void hide_email(const struct redactor *redactor, struct scan *scan, size_t at)
{
    size_t local = 0;
    while (local < LONGEST_LOCAL_PART && (is_alphanumeric(scan_before(scan, at, local + 1)) ||
                                          is_one_of(scan_before(scan, at, local + 1), "._%+-")))
        local++;
    const char *domain = scan->text + at + 1;
    size_t length = run_length(domain, ".-", LONGEST_DOMAIN);
    while (length && !is_alphanumeric(domain[length - 1]))
        length--;
    AUTO_FREE char *name = lower_case_copy(scan->text + at - local, local);
    /* A finding's key is its id, an @, and a scope. */
    if (!local || !length || (strchr(name, '-') && vocabulary_has(redactor->vocabulary, name)))
        return;
    AUTO_FREE char *host = lower_case_copy(domain, length);
    const char *dot = strrchr(host, '.');
    if (starts_with(domain + length, ":~") || starts_with(domain + length, ":/")) {
        scan_hide(scan, at - local, local, HIDDEN_USER);
        scan_hide(scan, at + 1, length, HIDDEN_HOST);
    } else if (dot && is_letter(dot[1]) && is_letter(dot[2]) &&
               !contains_word(FILE_ENDINGS, dot + 1) && !is_in_url(scan, at - local)) {
        scan_hide(scan, at - local, local + 1 + length, HIDDEN_EMAIL);
    }
}

void find_addresses(const struct redactor *redactor, struct scan *scan)
{
    for (size_t at = 0; at < scan->length; at++) {
        const char *text = scan->text + at;
        if (*text == '@')
            hide_email(redactor, scan, at);
        if (!is_alphanumeric(*text) || !scan_starts_word(scan, at))
            continue;
        bool is_cards = at >= 4 && (starts_with(text - 4, "GPU-") || starts_with(text - 4, "MIG-"));
        size_t length = uuid_length(text, is_cards);
        enum hidden kind = length ? HIDDEN_UUID : HIDDEN_ADDRESS;
        length = length ? length : mac_length(text);
        length = length ? length : ipv6_length(text);
        length = length ? length : ipv4_length(redactor, scan, at);
        scan_hide(scan, at, length, kind);
        at += length ? length - 1 : 0;
    }
}
