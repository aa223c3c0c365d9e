/* NAME=value, "name": "value", Name: value and --name value. */
#include <string.h>

#include "base/secret_names.h"
#include "redact/redactor.h"

#define LONGEST_SETTING 5 /* digits */
#define LONGEST_PADDING 48
#define SHORTEST_TOKEN 8
#define SHORTEST_SERIAL 5
#define END_OF_WORD " \t\r\n\"'`\033"
#define END_OF_LINE "\r\n"

struct field {
    const char *name;
    size_t name_length;
    bool is_option;
    char separator; /* '=', ':' or ' ' */
    char quote;     /* or NUL */
    const char *value;
};

bool is_plain_setting(const char *value, size_t length)
{
    if (length > strlen("disabled"))
        return false;
    AUTO_FREE char *lower = lower_case_copy(value, length);
    return (length <= LONGEST_SETTING && strspn(lower, "0123456789.-") == length) ||
           contains_word("true false yes no on off none null (null) nil unset enabled disabled",
                         lower);
}

static const char *skip_padding(const char *text)
{
    const char *at = text;
    while (at - text < LONGEST_PADDING && is_one_of(*at, " \t"))
        at++;
    return at;
}

/* Fills in what follows the name. */
static bool read_separator(struct field *field)
{
    const char *end = field->name + field->name_length;
    bool is_quoted = end[0] == '"' || end[0] == '\'' || (end[0] == '\\' && end[1] == '"');
    const char *at = skip_padding(end + (is_quoted ? 1 + (end[0] == '\\') : 0));
    bool is_in_list = field->is_option && is_quoted && *at == ',';
    if (is_one_of(*at, "=:") && at[1] != *at) {
        field->separator = *at;
        /* NAME= followed by a space is an empty variable. */
        at = *at == '=' && at == end ? at + 1 : skip_padding(at + 1);
    } else if (is_in_list || (at > end && !is_quoted)) {
        field->separator = ' ';
        at = skip_padding(at + is_in_list);
    } else {
        return false;
    }
    at += at[0] == '\\' && at[1] == '"';
    field->quote = *(is_one_of(*at, "\"'") ? at++ : "");
    field->value = at;
    return true;
}

/* A value that was cut short has no closing quote. Only a prompt then runs past its line. */
static size_t quoted_length(const struct field *field, bool may_span_lines)
{
    const char *value = field->value;
    bool is_escaped = value[-2] == '\\';
    size_t length = 0;
    for (; value[length] && (may_span_lines || value[length] != '\n'); length++) {
        if (value[length] == '\\' && value[length + 1]) {
            if (is_escaped && value[length + 1] == field->quote)
                break;
            length++;
        } else if (value[length] == field->quote && !is_alphanumeric(value[length + 1])) {
            break;
        }
    }
    return length;
}

static size_t word_length(const struct field *field)
{
    if (field->quote)
        return quoted_length(field, false);
    size_t length = strcspn(field->value, END_OF_WORD);
    while (length && is_one_of(field->value[length - 1], ",;.)]}"))
        length--;
    return length;
}

/* A logged command line has lost its quotes, so the next option ends the prompt. */
static size_t prompt_length(const struct field *field)
{
    if (field->quote)
        return quoted_length(field, true);
    const char *at = field->value;
    while (*at && !is_one_of(*at, END_OF_LINE) &&
           !(at[0] == ' ' && at[1] == '-' && (is_letter(at[2]) || at[2] == '-')))
        at++;
    return (size_t)(at - field->value);
}

static size_t digits_in(const char *text, size_t length)
{
    size_t digits = 0;
    for (size_t i = 0; i < length; i++)
        digits += is_digit(text[i]);
    return digits;
}

static bool is_named(const struct field *field, const char *names)
{
    char lower[WORD_SIZE];
    if (field->name_length >= WORD_SIZE)
        return false;
    for (size_t i = 0; i < field->name_length; i++)
        lower[i] = lower_case(field->name[i]);
    lower[field->name_length] = '\0';
    return contains_word(names, lower);
}

static bool follows_word(const struct scan *scan, const struct field *field, const char *expected)
{
    char word[WORD_SIZE];
    scan_word_before(scan, (size_t)(field->name - scan->text), word);
    return same(word, expected);
}

static enum secrecy secrecy_of(const struct scan *scan, const struct field *field,
                               bool line_runs_a_model)
{
    if (field->separator != ' ' && is_named(field, "key") && follows_word(scan, field, "api"))
        return SECRECY_SECRET;
    if (field->is_option && is_named(field, "p sys"))
        return field->quote || line_runs_a_model ? SECRECY_PROMPT : SECRECY_NONE;
    if (field->is_option && is_named(field, "hft"))
        return SECRECY_SECRET;
    if (field->separator == ':' && field->quote && is_named(field, "content"))
        return SECRECY_PROMPT;
    if (field->separator == ' ' && !field->is_option)
        return SECRECY_NONE;
    enum secrecy secrecy = secrecy_of_name(field->name, field->name_length);
    return secrecy == SECRECY_POSSIBLE && field->is_option ? SECRECY_SECRET : secrecy;
}

/* Returns how much of the value is secret. */
static size_t secret_length(const struct field *field, enum secrecy secrecy)
{
    const char *value = field->value;
    /* A placeholder, a model's special token, or the next option. */
    if (*value == '<' ? secrecy != SECRECY_PROMPT || starts_with(value, "<prompt>")
                      : starts_with(value, "${") ||
                            (*value == '-' && field->separator == ' ' && !field->quote))
        return 0;
    if (secrecy == SECRECY_PROMPT) {
        /* llama-bench counts tokens with -p, and llama-cli gives "Prompt: 12.3 t/s". */
        size_t number = run_length(value, ".,", WORD_SIZE);
        bool is_figure = !field->quote && is_digit(*value) && is_digit(value[number - 1]);
        return is_figure ? 0 : prompt_length(field);
    }
    if (secrecy == SECRECY_HEADER && !field->quote)
        return strcspn(value, END_OF_LINE "\"'");
    if (secrecy != SECRECY_POSSIBLE)
        return word_length(field);
    size_t run = run_length(value, "+/", LONGEST_PADDING);
    size_t digits = digits_in(value, run_length(value, "+/-_", LONGEST_PADDING));
    bool is_token = lower_case(field->name[field->name_length - 1]) == 'n';
    bool is_random = digits && digits < run_length(value, "+/-_", LONGEST_PADDING) &&
                     (is_token ? run_length(value, "+/-_", SHORTEST_TOKEN) == SHORTEST_TOKEN
                               : run >= 2 * (size_t)SHORTEST_TOKEN);
    bool is_assigned = is_token && field->value[-1] == '=' && is_letter(*value);
    return is_random || is_assigned ? word_length(field) : 0;
}

/* Returns how much of the value names a person or a thing. */
static size_t identity_length(const struct scan *scan, const struct field *field,
                              enum hidden *kind_ret)
{
    bool is_serial = is_named(field, "serial serial_number serial-number serialnumber serial_no "
                                     "product_serial board_serial sn") ||
                     (is_named(field, "number no") && follows_word(scan, field, "serial")) ||
                     (is_named(field, "n") && follows_word(scan, field, "s"));
    bool is_field = field->separator != ' ';
    if (is_serial)
        *kind_ret = HIDDEN_SERIAL;
    else if (is_field && is_named(field, "uuid deviceuuid guid machine-id machine_id unique_id"))
        *kind_ret = HIDDEN_UUID;
    else if (is_field && is_named(field, "hostname nodename computername"))
        *kind_ret = HIDDEN_HOST;
    else if (is_field &&
             (is_named(field, "username logname sudo_user") || starts_like(field->name, "user=")))
        *kind_ret = HIDDEN_USER;
    else
        return 0;
    size_t length = run_length(field->value, "-_.", 2 * (size_t)LONGEST_PADDING);
    while (length && field->value[length - 1] == '.')
        length--;
    if (*kind_ret == HIDDEN_HOST || *kind_ret == HIDDEN_USER)
        return is_letter(*field->value) ? length : 0;
    /* The search for UUIDs keeps the GPU- of one. */
    bool has_prefix = starts_with(field->value, "GPU-") || starts_with(field->value, "MIG-");
    return !has_prefix && length >= SHORTEST_SERIAL && digits_in(field->value, length) ? length : 0;
}

static bool tells_of_a_model(const struct field *field)
{
    return starts_with(field->name, "llama") || starts_with(field->name, "whisper") ||
           is_named(field, field->is_option ? "m model hf" : "sd sd-cli sd.exe main.exe");
}

void find_labelled_values(struct scan *scan)
{
    bool line_runs_a_model = false;
    for (size_t at = 0; at < scan->length;) {
        line_runs_a_model &= scan->text[at] != '\n';
        if (scan->text[at] == '\033' && scan->text[at + 1] == '[')
            at += 2 + strspn(scan->text + at + 2, "0123456789;") + 1;
        size_t length = at < scan->length ? run_length(scan->text + at, "-_.", SIZE_MAX) : 0;
        if (!length) {
            at++;
            continue;
        }
        size_t dashes = strspn(scan->text + at, "-");
        struct field field = {.name = scan->text + at + dashes,
                              .name_length = length - dashes,
                              .is_option = dashes > 0};
        bool is_file = scan_before(scan, at, 1) == '/' && length > 1;
        bool is_expansion = scan_before(scan, at, 1) == '{' && scan_before(scan, at, 2) == '$';
        line_runs_a_model |= tells_of_a_model(&field);
        at += length;
        if (is_expansion || !read_separator(&field) || (is_file && field.separator != '='))
            continue;
        enum secrecy secrecy = secrecy_of(scan, &field, line_runs_a_model);
        enum hidden kind = secrecy == SECRECY_PROMPT ? HIDDEN_PROMPT : HIDDEN_SECRET;
        length = secrecy ? secret_length(&field, secrecy) : identity_length(scan, &field, &kind);
        if (!length)
            continue;
        at = (size_t)(field.value - scan->text) + length;
        if (!is_plain_setting(field.value, length))
            scan_hide(scan, at - length, length, kind);
    }
}
