#include "knowledge/messages.h"

const char *message_fix(const struct message *message, enum finding_kind cause,
                        enum platform platform)
{
    bool has_foreign_driver = platform == PLATFORM_WSL2 || platform == PLATFORM_JETSON;
    if (has_foreign_driver && kind_rows[cause].remedy_on[platform])
        return kind_remedy(cause, platform);
    for (size_t i = 0; i < message->fixes.count; i++)
        if (message->fixes.items[i].cause == cause)
            return message->fixes.items[i].text;
    return kind_remedy(cause, platform);
}
