#include "knowledge/codes.h"

#include "base/text.h"

const char *code_name(enum code_family family, long long value)
{
    for (const struct code_table *table = code_tables; table < code_tables + codes_count; table++)
        for (size_t i = 0; table->family == family && i < table->names.count; i++)
            if (table->names.items[i].value == value)
                return table->names.items[i].name;
    return NULL;
}

const char *code_meaning(const char *name)
{
    for (size_t i = 0; i < code_meaning_count; i++)
        if (contains(name, code_meanings[i].word))
            return code_meanings[i].meaning;
    return NULL;
}
