#include "formats/text_file.h"

#include <errno.h>
#include <string.h>

#include "base/utf8.h"
#include "os/files.h"
#include "os/input.h"

#define BLOCK_SIZE 65536
#define SAMPLE_SIZE 4096
#define LARGEST_FILE ((uint64_t)32 << 30)

enum encoding { ENCODING_UNSEEN, ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

struct text_file {
    struct os_input *input;
    enum encoding encoding;
    int error;
    bool ended;
    uint64_t bytes_read;
    uint32_t high_surrogate; /* waits for its other half */
    const char *pending;
    size_t pending_length;
    unsigned char block[BLOCK_SIZE];
    char converted[BLOCK_SIZE / 2 * 3 + 8];
};

static bool is_too_large(const char *path)
{
    struct large_file file;
    if (same(path, "-") || !os_is_regular_file(path) || !os_open_large_file(path, &file))
        return false;
    os_close_large_file(&file);
    return file.size > LARGEST_FILE;
}

struct text_file *text_file_open(const char *path)
{
    if (is_too_large(path)) {
        errno = EFBIG;
        return NULL;
    }
    struct os_input *input = os_input_open(path);
    if (!input)
        return NULL;
    struct text_file *file = must_alloc(1, sizeof *file);
    file->input = input;
    return file;
}

/* Logs and reports are mostly ASCII, which in UTF-16 leaves every other byte zero. */
static enum encoding guess_encoding(const unsigned char *bytes, size_t length)
{
    size_t units = (length < SAMPLE_SIZE ? length : SAMPLE_SIZE) / 2;
    /* PowerShell's >> adds UTF-16 to a file that began as ASCII. */
    if (units >= 2 && !memchr(bytes, 0, 4))
        return ENCODING_UTF8;
    size_t little = 0;
    size_t big = 0;
    for (size_t i = 0; i < units; i++) {
        little += bytes[2 * i] && !bytes[2 * i + 1];
        big += !bytes[2 * i] && bytes[2 * i + 1];
    }
    if (little > units / 2)
        return ENCODING_UTF16_LITTLE;
    return big > units / 2 ? ENCODING_UTF16_BIG : ENCODING_UTF8;
}

/* Returns the length of the byte-order mark. */
static size_t find_encoding(struct text_file *file, size_t length)
{
    static const struct {
        const char *mark;
        enum encoding encoding;
    } MARKS[] = {
        {"\xEF\xBB\xBF", ENCODING_UTF8},
        {"\xFF\xFE", ENCODING_UTF16_LITTLE},
        {"\xFE\xFF", ENCODING_UTF16_BIG},
    };
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        size_t size = strlen(MARKS[i].mark);
        if (length >= size && memcmp(file->block, MARKS[i].mark, size) == 0) {
            file->encoding = MARKS[i].encoding;
            return size;
        }
    }
    file->encoding = guess_encoding(file->block, length);
    return 0;
}

static char *put_character(char *out, uint32_t character)
{
    if (character < 0x80) {
        *out++ = (char)character;
        return out;
    }
    unsigned following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *out++ = (char)((0xFF80U >> following) | (character >> (6 * following)));
    while (following--)
        *out++ = (char)(0x80U | ((character >> (6 * following)) & 0x3FU));
    return out;
}

static void convert(struct text_file *file, size_t from, size_t length)
{
    char *out = file->converted;
    size_t high_byte = file->encoding == ENCODING_UTF16_LITTLE;
    for (size_t at = from; at + 1 < length; at += 2) {
        uint32_t unit =
            (uint32_t)file->block[at + high_byte] << 8 | file->block[at + 1 - high_byte];
        uint32_t waiting = file->high_surrogate;
        bool low = unit >= 0xDC00 && unit <= 0xDFFF;
        file->high_surrogate = unit >= 0xD800 && unit <= 0xDBFF ? unit : 0;
        if (waiting && low)
            out = put_character(out, 0x10000 + ((waiting - 0xD800) << 10) + (unit - 0xDC00));
        else if (waiting || low)
            out = put_character(out, UTF8_REPLACEMENT);
        if (!low && !file->high_surrogate)
            out = put_character(out, unit);
    }
    if (file->ended && (file->high_surrogate || length % 2))
        out = put_character(out, UTF8_REPLACEMENT);
    file->pending = file->converted;
    file->pending_length = (size_t)(out - file->converted);
}

static void read_block(struct text_file *file)
{
    size_t length = 0;
    if (!os_input_read(file->input, file->block, BLOCK_SIZE, &length))
        file->error = errno;
    file->bytes_read += length;
    if (file->bytes_read > LARGEST_FILE)
        file->error = EFBIG;
    file->ended = length < BLOCK_SIZE || file->error;
    size_t mark = file->encoding == ENCODING_UNSEEN ? find_encoding(file, length) : 0;
    if (file->encoding == ENCODING_UTF8) {
        file->pending = (const char *)file->block + mark;
        file->pending_length = length - mark;
    } else {
        convert(file, mark, length);
    }
}

size_t text_file_read(struct text_file *file, char *bytes, size_t size)
{
    while (!file->pending_length && !file->ended)
        read_block(file);
    size_t length = size < file->pending_length ? size : file->pending_length;
    memcpy(bytes, file->pending, length);
    file->pending += length;
    file->pending_length -= length;
    return length;
}

int text_file_error(const struct text_file *file)
{
    return file->error;
}

const char *text_file_cause(int error)
{
    return error == EFBIG ? "it has more than 32 GiB; pass on a part, as with `tail -c 1G`"
                          : strerror(error);
}

void text_file_close(struct text_file **file)
{
    if (*file)
        os_input_close((*file)->input);
    free(*file);
    *file = NULL;
}
