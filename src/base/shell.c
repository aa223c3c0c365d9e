#include "base/shell.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

char *shell_quote(const char *value)
{
    if (*value && strspn(value, NAME_CHARACTERS "+,./:@-") == strlen(value))
        return must_copy(value);
    struct text word = {0};
    text_add(&word, "'");
    for (; *value; value++) {
        if (*value == '\'')
            text_add(&word, "'\\''");
        else if (iscntrl((unsigned char)*value) && *value != '\n')
            text_addf(&word, "'\"$(printf '\\%03o')\"'", (unsigned)*value);
        else
            text_add_bytes(&word, value, 1);
    }
    text_add(&word, "'");
    return text_take(&word);
}

bool shell_is_name(const char *name)
{
    return *name && !isdigit((unsigned char)*name) && strspn(name, NAME_CHARACTERS) == strlen(name);
}

char *shell_assignment(const char *name, const char *value)
{
    if (!shell_is_name(name))
        return must_copy(":");
    AUTO_FREE char *quoted = value ? shell_quote(value) : NULL;
    return value ? format("export %s=%s", name, quoted) : format("unset %s", name);
}
