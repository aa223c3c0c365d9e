#include "run/unreadable.h"

#include <errno.h>
#include <string.h>

#include "os/files.h"

static const char *trouble_of(long long cause)
{
    return cause == EISDIR ? "folder" : cause == EACCES ? "forbidden" : "absent";
}

/* A path at the end of a sentence, in quotes or among other words; not a part of another. */
static bool names_file(const char *text, const char *file)
{
    for (const char *at = text; *file && (at = strstr(at, file)); at++)
        if ((at == text || strchr(" '\"([=", at[-1])) && strchr(" '\")],:\n", at[strlen(file)]))
            return true;
    return false;
}

/* Programs look for many files that they can do without, so the others are dropped. */
void unreadable_note(json_t *ending, const char *file, long long cause, bool is_argument,
                     const char *directory)
{
    bool is_named = names_file(get_string(ending, "exception.message"), file) ||
                    names_file(get_string(ending, "last_words"), file) ||
                    names_file(get_string(ending, "log"), file);
    if (!*file || !(is_named || is_argument) || get_flag(ending, "unreadable.named"))
        return;
    json_t *unreadable = set(ending, "unreadable", json_object());
    set_string(unreadable, "file", file);
    set_string(unreadable, "trouble", trouble_of(cause));
    set_string(unreadable, "directory", is_absolute_path(file) ? NULL : directory);
    set_flag(unreadable, "named", is_named);
}

/* std::filesystem ends its message with the cause and the path, as in "...: Not a directory [a/b]".
 */
void unreadable_find_in_exception(json_t *ending, const char *directory)
{
    static const int causes[] = {ENOENT, ENOTDIR, EISDIR, EACCES};
    const char *message = get_string(ending, "exception.message");
    for (size_t i = 0; i < COUNT_OF(causes) && ends_with(message, "]"); i++) {
        AUTO_FREE char *before_path = format(": %s [", strerror(causes[i]));
        const char *found = strstr(message, before_path);
        if (!found || !ends_with(get_string(ending, "exception.type"), "filesystem_error") ||
            contains(found, "] ["))
            continue;
        AUTO_FREE char *file = must_copy(found + strlen(before_path));
        file[strlen(file) - 1] = '\0';
        unreadable_note(ending, file, causes[i], false, directory);
    }
}

void unreadable_find_in_arguments(json_t *ending, char *const *arguments)
{
    const char *message = get_string(ending, "exception.message");
    for (; *arguments && (contains(message, "open") || contains(message, "load")); arguments++) {
        const char *file = *arguments;
        bool is_folder = os_is_folder(file);
        if (!names_file(message, file) ||
            (!is_folder && (!strpbrk(file, "./\\") || os_is_readable(file))))
            continue;
        unreadable_note(ending, file,
                        is_folder         ? EISDIR
                        : os_exists(file) ? EACCES
                                          : ENOENT,
                        true, NULL);
    }
}
