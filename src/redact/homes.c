#include <string.h>

#include "redact/lexicon.h"
#include "redact/redactor.h"
#include "redact/vocabulary.h"

#define LONGEST_FOLDER 64
#define MOST_SPACES 2
/* As in a path that was escaped twice. */
#define MOST_SLASHES 4
#define NOBODYS "linuxbrew conda public default shared models data share lib bin opt"
/* Besides homes, desktops and clusters give each user a folder in these. A number may follow. */
#define PARENTS_OF_USERS "media scratch home homes users user u people staff students nobackup"
/* Clusters put these between such a folder and the user's. A number may follow. */
#define GROUPINGS "gpfs lustre beegfs nfs fs global local work project projects proj group groups"
#define DEEPEST_PARENT 3
#define LONGEST_LOGIN 32

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

static size_t slashes_at(const char *text)
{
    size_t count = 0;
    while (count < MOST_SLASHES && is_slash(text[count]))
        count++;
    return count;
}

static bool has_drive(const char *path)
{
    return is_letter(path[0]) && path[1] == ':' && is_slash(path[2]);
}

/* A full stop may end the sentence. */
static bool continues_name(const char *text)
{
    return is_alphanumeric(*text) || is_one_of(*text, "_-+") || (unsigned char)*text >= 0x80 ||
           (is_one_of(*text, ".@") && is_alphanumeric(text[1]));
}

static bool starts_path(const struct scan *scan, size_t at)
{
    if (scan->text[at] != '/' && scan->text[at + 1] != ':')
        return false;
    char before = scan_before(scan, at, 1);
    /* In /opt/a:/home/b the colon parts two paths. */
    if (has_drive(scan->text + at))
        return (scan_starts_word(scan, at) || scan_before(scan, at, 2) == '-') &&
               !starts_with(scan->text + at + 2, "/home/") &&
               (before != '/' || scan_before(scan, at, 2) == '/');
    if (scan->text[at] != '/' || (before == ':' && scan->text[at + 1] == '/'))
        return false;
    if (before == '/')
        return scan_before(scan, at, 2) == '/' && scan_before(scan, at, 3) == ':';
    if (is_one_of(before, "ILB") && scan_before(scan, at, 2) == '-')
        return !is_alphanumeric(scan_before(scan, at, 3));
    return scan_starts_word(scan, at) && !is_one_of(before, "._}+") && (unsigned char)before < 0x80;
}

/* How much of `text` spells the folder, or 0. */
static size_t folder_at(const char *text, const char *folder)
{
    bool is_windows = has_drive(folder);
    const char *at = text;
    while (*folder && folder[slashes_at(folder)]) {
        if (is_slash(*folder) && is_slash(*at)) {
            folder += slashes_at(folder);
            at += slashes_at(at);
        } else if (is_windows ? lower_case(*at) == lower_case(*folder) : *at == *folder) {
            folder++;
            at++;
        } else {
            return 0;
        }
    }
    return continues_name(at) ? 0 : (size_t)(at - text);
}

static size_t own_home_at(const struct redactor *redactor, const char *text)
{
    size_t longest = 0;
    FOR_EACH_STRING (home, redactor->identity.homes) {
        size_t length = folder_at(text, home);
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* Spaces and apostrophes count only if the path goes on after them. */
static size_t name_length(const char *name, bool may_have_spaces)
{
    size_t length = 0;
    while (length < LONGEST_FOLDER && continues_name(name + length))
        length++;
    size_t spaces = 0;
    for (size_t end = length; length && end < LONGEST_FOLDER; end++) {
        if (is_slash(name[end]))
            return continues_name(name + end - 1) ? end : length;
        spaces += name[end] == ' ';
        if (spaces > (may_have_spaces ? MOST_SPACES : 0) ||
            !(continues_name(name + end) || is_one_of(name[end], " '~.")))
            break;
    }
    return length;
}

/* A user's folder by its form, as offsets from the start of the path. */
struct form {
    size_t name, end; /* 0 if it is none */
    bool is_native;   /* unlike a Windows home that is seen from WSL */
};

static struct form home_at(const char *path)
{
    size_t at = has_drive(path) ? 2 : 0;
    /* /home/NAME, /var/home/NAME, /mnt/c/Users/NAME */
    for (int depth = 0; depth <= 2 && is_slash(path[at]); depth++) {
        at += slashes_at(path + at);
        size_t length = run_length(path + at, "_-", LONGEST_FOLDER);
        bool is_users = length == strlen("users") && starts_like(path + at, "users");
        bool is_home = depth < 2 && length == strlen("home") && starts_with(path + at, "home");
        at += length;
        if (!(is_users || is_home) || !is_slash(path[at]))
            continue;
        at += slashes_at(path + at);
        length = name_length(path + at, is_users);
        /* /scratch/users/j/NAME */
        if (is_users && depth == 1 && length == 1)
            break;
        AUTO_FREE char *name = lower_case_copy(path + at, length);
        if (length && !contains_word(NOBODYS, name))
            return (struct form){at, at + length, is_home || !depth};
        break;
    }
    return (struct form){0};
}

/* Disks and projects are there too, so a common word is not taken for a name. */
static bool may_be_login(const struct redactor *redactor, const char *name, size_t length)
{
    AUTO_FREE char *lower = lower_case_copy(name, length);
    AUTO_FREE char *stem = must_copy_bytes(lower, strcspn(lower, "0123456789"));
    return length && length <= LONGEST_LOGIN && !is_digit(*name) && !is_file_name(name, length) &&
           !contains_word(NOBODYS " " PARENTS_OF_USERS, lower) &&
           !contains_word("cdrom usb disk ssd hdd nvme", stem) &&
           !vocabulary_has(redactor->vocabulary, lower);
}

/* /gpfs, /project_2001, /01234 and /j, each with the slash after it; or 0. */
static size_t grouping_length(const char *path)
{
    size_t length = run_length(path, "_-", LONGEST_FOLDER);
    AUTO_FREE char *lower = lower_case_copy(path, length);
    size_t letters = strspn(lower, "abcdefghijklmnopqrstuvwxyz");
    bool has_only_number = !lower[letters + strspn(lower + letters, "_-0123456789")];
    lower[letters] = '\0';
    bool is_grouping = has_only_number && (length == 1 || !letters ||
                                           contains_word(GROUPINGS " " PARENTS_OF_USERS, lower));
    return length && is_grouping && path[length] == '/' ? length + 1 : 0;
}

/* Desktops mount a volume at media/NAME/VOLUME, whatever word the name is. */
static bool is_above_volume(const char *parent, const char *name, size_t length)
{
    AUTO_FREE char *lower = lower_case_copy(name, length);
    size_t volume = length && name[length] == '/' ? name_length(name + length + 1, false) : 0;
    return same(parent, "media") && volume && name[length + 1 + volume] == '/' &&
           !contains_word(NOBODYS, lower);
}

/* /run/media/NAME, /gpfs/fs1/scratch2/NAME */
static struct form users_folder_at(const struct redactor *redactor, const char *path)
{
    size_t at = 0;
    for (int depth = 0; depth <= DEEPEST_PARENT && path[at] == '/'; depth++) {
        at += slashes_at(path + at);
        size_t length = run_length(path + at, "_-.", LONGEST_FOLDER);
        char parent[LONGEST_FOLDER + 1] = "";
        for (size_t i = 0; i < length && is_letter(path[at + i]); i++)
            parent[i] = path[at + i];
        at += length;
        /* The system's own folders, and those of the kernel's drivers. */
        if (!depth && contains_word("usr sys dev proc lib etc", parent))
            break;
        bool is_parent = path[at] == '/' && contains_word(PARENTS_OF_USERS, parent) &&
                         (strlen(parent) == length || is_digit(path[at - 1]));
        if (!is_parent)
            continue;
        size_t name = at + 1;
        for (int level = 0; level < DEEPEST_PARENT; level++)
            name += grouping_length(path + name);
        length = name_length(path + name, false);
        if (may_be_login(redactor, path + name, length) ||
            is_above_volume(parent, path + name, length))
            return (struct form){name, name + length, false};
    }
    return (struct form){0};
}

static struct form form_at(const struct redactor *redactor, const char *path)
{
    struct form home = home_at(path);
    return home.end ? home : users_folder_at(redactor, path);
}

void learn_homes(struct redactor *redactor, const char *text, bool may_be_the_authors)
{
    AUTO_SCAN struct scan scan = scan_of(text);
    for (size_t at = 0; at < scan.length; at++) {
        if (!starts_path(&scan, at))
            continue;
        struct form form = form_at(redactor, text + at);
        size_t own = own_home_at(redactor, text + at);
        redactor->has_seen_own_home |= own > 0;
        /* The user's home may itself be called home. */
        if (own && own < form.end)
            continue;
        learn_name(redactor, text + at + form.name, form.end - form.name, HIDDEN_USER);
        size_t length = form.is_native ? form.end : folder_at(text + at, "/root");
        if (length && may_be_the_authors && !redactor->is_own_machine && !redactor->foreign_home)
            redactor->foreign_home = must_copy_bytes(text + at, length);
        at += form.end;
    }
}

void find_homes(const struct redactor *redactor, struct scan *scan)
{
    const char *foreign = redactor->has_seen_own_home ? NULL : redactor->foreign_home;
    for (size_t at = 0; at < scan->length; at++) {
        if (!starts_path(scan, at))
            continue;
        const char *path = scan->text + at;
        size_t length = foreign ? folder_at(path, foreign) : own_home_at(redactor, path);
        struct form form = form_at(redactor, path);
        /* C:\Users\Ann is not the home in C:\Users\Ann Lee\. */
        if (length && (length <= form.name || length >= form.end)) {
            scan_hide(scan, at, length, HIDDEN_HOME);
            at += length - 1;
        } else {
            scan_hide(scan, at + form.name, form.end - form.name, HIDDEN_USER);
            at += form.end;
        }
    }
}
