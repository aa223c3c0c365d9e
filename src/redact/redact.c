/* The walk over a report: once to learn, and once to copy. */
#include "redact/redact.h"

#include <string.h>

#include "base/secret_names.h"
#include "redact/quoting.h"
#include "redact/redactor.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
/* Members that hold one of doctor's own words, or a number in hex. */
#define FIXED_MEMBERS                                                                              \
    "verdict severity status type api kind id tried level certainty outcome step state stage "     \
    "standing command backend link linkage os offset build_id vendor_id device_id"
/* Members by which parts of a report refer to each other. */
#define REFERENCES "id key caused_by finding card device"

static struct {
    bool is_own_machine;
    char *const *program;
} this_process;

void redact_as_own_machine(char *const *program)
{
    this_process.is_own_machine = true;
    this_process.program = program;
}

/* What a name says of the values under it. */
struct member {
    const char *name;
    enum secrecy secrecy;
    bool is_own, is_fixed, is_reference, is_identifier, is_version, holds_arguments;
    bool may_be_the_authors;
};

struct walk {
    const json_t *report, *packages;
    struct redactor redactor;
    json_t *program_texts;
    json_t *seen; /* each text, and later its redaction; most occur many times */
    struct member *members;
    json_t *places;     /* in `members`, by name */
    json_t *references; /* what each has become */
    json_t *taken;      /* how often each result was wanted */
};

static bool consists_of(const char *text, const char *characters)
{
    return strspn(text, characters) == strlen(text);
}

static struct member describe_member(const char *name)
{
    enum secrecy secrecy = secrecy_of_name(name, strlen(name));
    return (struct member){
        .name = name,
        .secrecy = secrecy == SECRECY_POSSIBLE || strpbrk(name, "/\\ ") ? SECRECY_NONE : secrecy,
        .is_own = consists_of(name, LOWER_CASE "_"),
        .is_fixed = contains_word(FIXED_MEMBERS, name),
        .is_reference = contains_word(REFERENCES, name),
        .is_identifier = contains_word("uuid serial serial_number", name),
        .is_version = contains(name, "version"),
        .holds_arguments = contains_word("command arguments flags link_flags", name),
        /* A source file lies where somebody else built the code, and quotes may distort a command.
         */
        .may_be_the_authors = !contains_word("file command", name)};
}

static struct member member_named(struct walk *walk, const char *name)
{
    const json_t *place = json_object_get(walk->places, name);
    if (place)
        return walk->members[json_integer_value(place)];
    size_t count = json_object_size(walk->places);
    if (!(count & (count - 1)))
        walk->members = must_resize(walk->members, 2 * count + 1, sizeof *walk->members);
    json_object_set_new_nocheck(walk->places, name, json_integer((json_int_t)count));
    walk->members[count] = describe_member(name);
    return walk->members[count];
}

static void learn_string(struct walk *walk, const struct member *member, const char *text)
{
    if (member->secrecy)
        learn_secret(&walk->redactor, text, strlen(text),
                     member->secrecy == SECRECY_PROMPT ? HIDDEN_PROMPT : HIDDEN_SECRET);
    if (member->is_version)
        learn_versions(&walk->redactor, text);
    if (!member->is_own && is_private_value(member->name, text))
        learn_name(&walk->redactor, text, strlen(text), HIDDEN_TEXT);
    if (json_object_get(walk->seen, text))
        return;
    redactor_learn(&walk->redactor, text, member->may_be_the_authors);
    if (member->may_be_the_authors)
        json_object_set_new_nocheck(walk->seen, text, json_null());
}

static void learn(struct walk *walk, const struct member *member, json_t *value)
{
    struct redactor *redactor = &walk->redactor;
    if (json_is_string(value))
        learn_string(walk, member, string_of(value));
    if (json_is_array(value) && member->holds_arguments) {
        AUTO_STRINGS struct strings words = strings_of(value);
        learn_secret_arguments(redactor, words.items);
    }
    FOR_EACH (item, value)
        learn(walk, member, item);
    FOR_EACH_MEMBER (name, inner, value) {
        struct member its = member_named(walk, name);
        its.is_version |= value == walk->packages;
        if (!its.is_own)
            learn_homes(redactor, name, true);
        learn(walk, &its, inner);
    }
}

/* Two names that differ only in what is hidden must still differ. The caller frees the result. */
static char *distinct_name(struct walk *walk, const char *name)
{
    const json_t *known = json_object_get(walk->references, name);
    if (known)
        return must_copy(string_of(known));
    AUTO_FREE char *plain = redactor_redact(&walk->redactor, name, false);
    long long count =
        same(plain, name) ? 0 : json_integer_value(json_object_get(walk->taken, plain)) + 1;
    if (count)
        set_integer(walk->taken, plain, count);
    char *result = count > 1 ? format("%s~%lld", plain, count) : must_copy(plain);
    set(walk->references, name, new_string(result));
    return result;
}

static bool stays(const struct walk *walk, const json_t *parent, const struct member *member,
                  const char *text)
{
    if (same(member->name, "label"))
        return parent == walk->report || parent == get(walk->report, "request");
    if (same(member->name, "pci"))
        return consists_of(text, "0123456789abcdef:.");
    if (same(member->name, "signal"))
        return starts_with(text, "SIG") && run_length(text, "+", SIZE_MAX) == strlen(text);
    return json_is_object(parent) && member->is_fixed &&
           consists_of(text, LOWER_CASE "0123456789_-");
}

static char *redacted_log_line(struct walk *walk, const json_t *evidence)
{
    AUTO_FREE char *line = redactor_redact(&walk->redactor, get_string(evidence, "text"), false);
    AUTO_FREE char *match = redactor_redact(&walk->redactor, get_string(evidence, "match"), false);
    return quotable_line(line, match, get_flag(evidence, "follows_text"));
}

static char *redacted_string(struct walk *walk, const json_t *parent, const struct member *member,
                             const char *text)
{
    if (stays(walk, parent, member, text))
        return must_copy(text);
    if (member->secrecy && !is_plain_setting(text, strlen(text)))
        return must_copy(member->secrecy == SECRECY_PROMPT ? "<prompt>" : "<secret>");
    if (*text && member->is_identifier && !strchr(text, '-')) {
        AUTO_SCAN struct scan scan = scan_of(text);
        struct span all = {0, scan.length,
                           same(member->name, "uuid") ? HIDDEN_UUID : HIDDEN_SERIAL};
        return redactor_placeholder(&walk->redactor, &scan, &all);
    }
    if (member->is_reference)
        return distinct_name(walk, text);
    if (!member->is_own && is_private_value(member->name, text))
        return must_copy("<text>");
    /* pdsh starts each line with its host's name, and srun with a task's number. */
    if (same(member->name, "sender") && *text && !starts_with(text, "task "))
        return redactor_numbered(&walk->redactor, "host", text);
    if (same(member->name, "text") && has(walk->report, "explanation") && has(parent, "line"))
        return redacted_log_line(walk, parent);
    char *quoted = program_texts_redact(&walk->redactor, walk->program_texts, text);
    if (quoted)
        return quoted;
    bool is_version = member->is_version || parent == walk->packages;
    const char *known = is_version ? NULL : json_string_value(json_object_get(walk->seen, text));
    if (known)
        return must_copy(known);
    char *redacted = redactor_redact(&walk->redactor, text, is_version);
    if (!is_version)
        json_object_set_new_nocheck(walk->seen, text, json_string_nocheck(redacted));
    return redacted;
}

static void set_command(struct walk *walk, json_t *copy, const json_t *fix)
{
    AUTO_STRINGS struct strings blanks = {0};
    AUTO_FREE char *command = redacted_command(&walk->redactor, walk->report, fix, &blanks);
    set(copy, "command", new_string(command));
    if (!blanks.count)
        return;
    AUTO_FREE char *names = strings_join(&blanks, " and ");
    AUTO_FREE char *text = must_copy(get_string(copy, "text"));
    if (ends_with(text, ":") || ends_with(text, "."))
        text[strlen(text) - 1] = '\0';
    set_format(copy, "text", "%s (first set %s, or see the whole command with --no-redact):", text,
               names);
}

static json_t *copy_of(struct walk *walk, const json_t *parent, const struct member *member,
                       json_t *value);

static json_t *copy_of_array(struct walk *walk, const struct member *member, json_t *array)
{
    json_t *copy = NULL;
    FOR_EACH (item, array) {
        json_auto_t *redacted = copy_of(walk, array, member, item);
        if (redacted == item)
            continue;
        copy = copy ? copy : json_copy(array);
        json_array_set(copy, item_index, redacted);
    }
    return copy ? copy : json_incref(array);
}

static json_t *members_before(json_t *object, const char *end)
{
    json_t *copy = json_object();
    FOR_EACH_MEMBER (name, inner, object) {
        if (same(name, end))
            break;
        json_object_set_nocheck(copy, name, inner);
    }
    return copy;
}

static json_t *copy_of_object(struct walk *walk, const struct member *member, json_t *object)
{
    bool has_command = same(member->name, "fixes") && json_is_string(get(object, "command"));
    json_t *copy = has_command || object == walk->report ? json_object() : NULL;
    FOR_EACH_MEMBER (name, inner, object) {
        struct member its = member_named(walk, name);
        AUTO_FREE char *new_name = its.is_own ? NULL : distinct_name(walk, name);
        json_auto_t *redacted = copy_of(walk, object, &its, inner);
        if (!copy && (redacted != inner || (new_name && !same(new_name, name))))
            copy = members_before(object, name);
        if (copy)
            set(copy, new_name ? new_name : name, json_incref(redacted));
    }
    if (has_command)
        set_command(walk, copy, object);
    return copy ? copy : json_incref(object);
}

/* A value with nothing to hide is shared, not copied. */
static json_t *copy_of(struct walk *walk, const json_t *parent, const struct member *member,
                       json_t *value)
{
    if (json_is_array(value))
        return copy_of_array(walk, member, value);
    if (json_is_object(value))
        return copy_of_object(walk, member, value);
    AUTO_FREE char *text =
        json_is_string(value) ? redacted_string(walk, parent, member, string_of(value)) : NULL;
    return !text || same(text, string_of(value)) ? json_incref(value) : new_string(text);
}

json_t *redacted_copy(const json_t *report)
{
    json_auto_t *seen = json_object();
    json_auto_t *places = json_object();
    json_auto_t *references = json_object();
    json_auto_t *taken = json_object();
    struct walk walk = {.report = report,
                        .packages = get(report, "facts.packages"),
                        .seen = seen,
                        .members = must_alloc(1, sizeof(struct member)),
                        .places = places,
                        .redactor =
                            redactor_new(report, this_process.is_own_machine, this_process.program),
                        .references = references,
                        .taken = taken};
    struct member top = describe_member("");
    learn(&walk, &top, (json_t *)report);
    FOR_EACH (finding, get(report, "findings"))
        FOR_EACH (fix, get(finding, "fixes"))
            learn_homes(&walk.redactor, get_string(fix, "command"), true);
    json_auto_t *program_texts = program_texts_of(&walk.redactor, report);
    walk.program_texts = program_texts;
    json_t *copy = copy_of(&walk, NULL, &top, (json_t *)report);
    set_flag(copy, "redacted", true);
    redactor_release(&walk.redactor);
    free(walk.members);
    return copy;
}

char *redacted_complaint(const char *text)
{
    struct redactor redactor = redactor_new(NULL, true, this_process.program);
    AUTO_SCAN struct scan scan = scan_of(text);
    find_homes(&redactor, &scan);
    find_names(&redactor, &scan);
    find_credentials(&scan);
    scan_settle(&scan);
    char *redacted = redactor_replace(&redactor, &scan);
    redactor_release(&redactor);
    return redacted;
}
