/* JSON without the heap or stdio. */
#include <sys/syscall.h>
#include <unistd.h>

#include "crash/linux/capture/shared.h"

/* Long strings stop short by this much, which leaves room for the members after them. */
#define RESERVE 512

static const char digits[] = "0123456789abcdef";

static void add_byte(struct record *record, char byte)
{
    if (record->length < sizeof record->bytes)
        record->bytes[record->length++] = byte;
}

static void add(struct record *record, const char *text)
{
    while (*text)
        add_byte(record, *text++);
}

static void add_key(struct record *record, const char *key)
{
    add(record, ",\"");
    add(record, key);
    add(record, "\":");
}

static void add_number(struct record *record, uintptr_t value, unsigned base)
{
    char reversed[24];
    size_t count = 0;
    do {
        reversed[count++] = digits[value % base];
        value /= base;
    } while (value);
    while (count)
        add_byte(record, reversed[--count]);
}

void record_begin(struct record *record, const char *event)
{
    record->length = 0;
    /* The newline ends any line that was being written when the signal came. */
    add(record, "\n{\"event\":\"");
    add(record, event);
    add(record, "\"");
    record_integer(record, "thread", syscall(SYS_gettid));
}

void record_string(struct record *record, const char *key, const char *value)
{
    add_key(record, key);
    add(record, "\"");
    for (; *value && record->length < sizeof record->bytes - RESERVE; value++) {
        unsigned char byte = (unsigned char)*value;
        if (byte < ' ' || byte == '"' || byte == '\\') {
            add(record, "\\u00");
            add_byte(record, digits[byte >> 4]);
            add_byte(record, digits[byte & 15]);
        } else {
            add_byte(record, *value);
        }
    }
    add(record, "\"");
}

void record_integer(struct record *record, const char *key, long value)
{
    add_key(record, key);
    if (value < 0)
        add(record, "-");
    add_number(record, value < 0 ? -(uintptr_t)value : (uintptr_t)value, 10);
}

void record_address(struct record *record, const char *key, uintptr_t value)
{
    add_key(record, key);
    add(record, "\"0x");
    add_number(record, value, 16);
    add(record, "\"");
}

void record_true(struct record *record, const char *key)
{
    add_key(record, key);
    add(record, "true");
}

void record_send(struct record *record)
{
    add(record, "}\n");
    capture_deliver(record->bytes, record->length);
}
