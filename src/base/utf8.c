#include "base/utf8.h"

#include "base/text.h"

#define REPLACEMENT_BYTES "\xEF\xBF\xBD"

size_t utf8_decode(const char *bytes, size_t length, uint32_t *character_ret)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)bytes[0];
    *character_ret = lead < 0x80 ? lead : UTF8_REPLACEMENT;
    if (lead < 0xC0 || lead >= 0xF8)
        return 1;
    size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (size > length)
        return 1;
    uint32_t character = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        unsigned char next = (unsigned char)bytes[i];
        if ((next & 0xC0) != 0x80)
            return 1;
        character = character << 6 | (next & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[size] || character > 0x10FFFF || surrogate)
        return 1;
    *character_ret = character;
    return size;
}

char *utf8_repair(const char *bytes, size_t length)
{
    struct text repaired = {0};
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(bytes + at, length - at, &character);
        if (character == 0 || character == UTF8_REPLACEMENT)
            text_add(&repaired, REPLACEMENT_BYTES);
        else
            text_add_bytes(&repaired, bytes + at, size);
        at += size;
    }
    return text_take(&repaired);
}

bool utf8_was_repaired(const char *string)
{
    return contains(string, REPLACEMENT_BYTES);
}
