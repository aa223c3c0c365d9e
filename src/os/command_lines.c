#include "os/command.h"

#define LONGEST_LINE 4096

void command_end_line(const struct command *command, struct text *line)
{
    if (line->length && line->data[line->length - 1] == '\r')
        line->data[--line->length] = '\0';
    if (line->length)
        command->take_line(text_view(line), command->context);
    text_release(line);
}

void command_take_bytes(const struct command *command, struct text *line, const char *bytes,
                        size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] != '\n')
            text_add_bytes(line, &bytes[i], 1);
        if (bytes[i] == '\n' || line->length == LONGEST_LINE)
            command_end_line(command, line);
    }
}
