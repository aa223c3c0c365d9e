#include "probes/machine/linux/fields.h"

#include <string.h>

#include "os/files.h"

char *field_of(const char *text, const char *name, char separator)
{
    for (const char *line = text; line && *line;
         line += strcspn(line, "\n"), line += *line == '\n') {
        if (!starts_with(line, name))
            continue;
        const char *rest = line + strlen(name);
        rest += strspn(rest, " \t");
        if (*rest != separator)
            continue;
        AUTO_FREE char *value = trim(must_copy_bytes(rest + 1, strcspn(rest + 1, "\n")));
        size_t length = strlen(value);
        bool quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
        return quoted ? must_copy_bytes(value + 1, length - 2) : must_copy(value);
    }
    return NULL;
}

void set_field(json_t *object, const char *key, const char *text, const char *name, char separator)
{
    AUTO_FREE char *value = field_of(text, name, separator);
    set_string(object, key, value);
}

void set_file_value(json_t *object, const char *key, const char *folder, const char *name)
{
    AUTO_FREE char *value = os_read_value("%s/%s", folder, name);
    set_string(object, key, value);
}
