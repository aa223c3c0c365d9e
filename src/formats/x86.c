#include "formats/x86.h"

#include <stdlib.h>

#include "base/memory.h"

enum encoding { LEGACY, VEX, EVEX };
enum map { MAP_0F = 1, MAP_0F38, MAP_0F3A, MAP_5 = 5, MAP_6 };

/* What an instruction has, of which a row names those that it accepts. A row that names none of a
 * group accepts all of it. */
enum trait {
    PLAIN = 1 << 0,
    P66 = 1 << 1,
    PF3 = 1 << 2,
    PF2 = 1 << 3,
    PREFIXES = PLAIN | P66 | PF3 | PF2,
    W0 = 1 << 4,
    W1 = 1 << 5,
    YMM = 1 << 6,
    REGISTER = 1 << 7, /* no operand is in memory */
};

struct instruction {
    enum encoding encoding;
    unsigned map, opcode, traits;
};

#define AVX512(subset) "avx512f " subset

/* The first match counts. Opcodes are in hex, alone or as ranges; null stands for all. */
static const struct row {
    enum encoding encoding;
    enum map map;
    unsigned traits;
    const char *opcodes, *extensions;
} rows[] = {
    {LEGACY, MAP_0F, PF3, "b8", "popcnt"},
    {LEGACY, MAP_0F, P66 | PF2, "78-79", "sse4a"},
    {LEGACY, MAP_0F38, 0, "00-0b 1c-1e", "ssse3"},
    {LEGACY, MAP_0F38, P66, "37", "sse4_2"},
    {LEGACY, MAP_0F38, P66, "10-41", "sse4_1"},
    {LEGACY, MAP_0F38, PF2, "f0-f1", "sse4_2"},
    {LEGACY, MAP_0F38, 0, "f0-f1", "movbe"},
    {LEGACY, MAP_0F3A, 0, "0f", "ssse3"},
    {LEGACY, MAP_0F3A, P66, "08-42", "sse4_1"},
    {LEGACY, MAP_0F3A, P66, "60-63", "sse4_2"},

    /* Those on mask registers. */
    {VEX, MAP_0F, PF2, "92-93", AVX512("avx512bw")},
    {VEX, MAP_0F, W1, "41-4b 90-99", AVX512("avx512bw")},
    {VEX, MAP_0F, 0, "4a 99", AVX512("avx512dq")},
    {VEX, MAP_0F, PLAIN, "4b", AVX512("avx512bw")},
    {VEX, MAP_0F, P66, "41-47 90-98", AVX512("avx512dq")},
    {VEX, MAP_0F, 0, "41-4b 90-98", "avx512f"},
    {VEX, MAP_0F3A, W1, "30 32", "avx512f"},
    {VEX, MAP_0F3A, 0, "30 32", AVX512("avx512dq")},
    {VEX, MAP_0F3A, 0, "31 33", AVX512("avx512bw")},

    {VEX, MAP_0F, YMM, "60-6d 70-76 d1-e5 e8-ef f1-fe", "avx2"},
    {VEX, MAP_0F, 0, NULL, "avx"},
    {VEX, MAP_0F38, 0, "13", "f16c"},
    {VEX, MAP_0F38, 0, "96-9f a6-af b6-bf", "fma"},
    {VEX, MAP_0F38, PLAIN, "f2-f3 f7", "bmi1"},
    {VEX, MAP_0F38, 0, "f5-f7", "bmi2"},
    {VEX, MAP_0F38, P66, "50-53", "avx_vnni"},
    {VEX, MAP_0F38, 0, "49 4b", "amx_tile"},
    {VEX, MAP_0F38, PF3, "5c", "amx_tile amx_bf16"},
    {VEX, MAP_0F38, 0, "5e", "amx_tile amx_int8"},
    {VEX, MAP_0F38, 0, "16 36 45-47 58-5a 78-79 8c 8e 90-93", "avx2"},
    {VEX, MAP_0F38, REGISTER, "18-19", "avx2"},
    {VEX, MAP_0F38, YMM, "00-0b 1c-2b 30-40", "avx2"},
    {VEX, MAP_0F38, 0, "00-41", "avx"},
    {VEX, MAP_0F3A, 0, "1d", "f16c"},
    {VEX, MAP_0F3A, 0, "f0", "bmi2"},
    {VEX, MAP_0F3A, 0, "5c-5f 68-6f 78-7f", "fma4"},
    {VEX, MAP_0F3A, 0, "00-02 38-39 46", "avx2"},
    {VEX, MAP_0F3A, YMM, "0e-0f 42 4c", "avx2"},
    {VEX, MAP_0F3A, 0, "04-42 4a-4c 60-63", "avx"},

    {EVEX, MAP_0F, PF2, "6f 7f", AVX512("avx512bw")},
    {EVEX, MAP_0F, PF2 | PF3, "70", AVX512("avx512bw")},
    {EVEX, MAP_0F, 0,
     "60-61 63-65 67-69 6b 71 74-75 c4-c5 d1 d5 d8-da dc-de e0-e1 e3-e5 e8-ea ec-ee f1 f5-f6 f8-f9 "
     "fc-fd",
     AVX512("avx512bw")},
    {EVEX, MAP_0F, 0, "54-57", AVX512("avx512dq")},
    {EVEX, MAP_0F, P66, "78-7b", AVX512("avx512dq")},
    {EVEX, MAP_0F, PLAIN | W1, "5b", AVX512("avx512dq")},
    {EVEX, MAP_0F, PF3 | W1, "e6", AVX512("avx512dq")},
    {EVEX, MAP_0F, 0, NULL, "avx512f"},
    {EVEX, MAP_0F38, P66, "50-53", AVX512("avx512_vnni")},
    {EVEX, MAP_0F38, PF2 | PF3, "52 72", AVX512("avx512_bf16")},
    {EVEX, MAP_0F38, W0, "75 7d 8d", AVX512("avx512vbmi")},
    {EVEX, MAP_0F38, 0, "83", AVX512("avx512vbmi")},
    {EVEX, MAP_0F38, 0, "62-63 70-73", AVX512("avx512_vbmi2")},
    {EVEX, MAP_0F38, 0, "44 c4", AVX512("avx512cd")},
    {EVEX, MAP_0F38, PF3, "28-29", AVX512("avx512bw")},
    {EVEX, MAP_0F38, P66, "11-12 2b 38 3a", AVX512("avx512bw")},
    {EVEX, MAP_0F38, 0, "00 04 0b 10 1c-1d 20 26 30 3c 3e 66 75 78-7b 7d 8d", AVX512("avx512bw")},
    {EVEX, MAP_0F38, PF3, "38-39", AVX512("avx512dq")},
    {EVEX, MAP_0F38, W1, "1a 40 5a", AVX512("avx512dq")},
    {EVEX, MAP_0F38, W0, "19 1b 59 5b", AVX512("avx512dq")},
    {EVEX, MAP_0F38, 0, "00-cd", "avx512f"},
    {EVEX, MAP_0F3A, PLAIN | PF3, "08 0a 26-27 56-57 66-67 c2", AVX512("avx512_fp16")},
    {EVEX, MAP_0F3A, 0, "70-73", AVX512("avx512_vbmi2")},
    {EVEX, MAP_0F3A, 0, "0f 14-15 20 3e-3f 42", AVX512("avx512bw")},
    {EVEX, MAP_0F3A, 0, "16 22 50-51 56-57 66-67", AVX512("avx512dq")},
    {EVEX, MAP_0F3A, W1, "18-19 38-39", AVX512("avx512dq")},
    {EVEX, MAP_0F3A, W0, "1a-1b 3a-3b", AVX512("avx512dq")},
    {EVEX, MAP_0F3A, 0, "00-55", "avx512f"},
    {EVEX, MAP_5, 0, NULL, AVX512("avx512_fp16")},
    {EVEX, MAP_6, 0, NULL, AVX512("avx512_fp16")},
};

static bool lists(const char *opcodes, unsigned opcode)
{
    for (char *at = (char *)opcodes; *at;) {
        unsigned long first = strtoul(at, &at, 16);
        unsigned long last = *at == '-' ? strtoul(at + 1, &at, 16) : first;
        if (opcode >= first && opcode <= last)
            return true;
    }
    return false;
}

static bool matches(const struct row *row, const struct instruction *instruction)
{
    unsigned prefixes = row->traits & PREFIXES;
    return row->encoding == instruction->encoding && row->map == instruction->map &&
           (!prefixes || (prefixes & instruction->traits)) &&
           !(row->traits & ~(unsigned)PREFIXES & ~instruction->traits) &&
           (!row->opcodes || lists(row->opcodes, instruction->opcode));
}

static unsigned byte_at(struct span code, size_t offset)
{
    return (unsigned)span_number(code, offset, 1);
}

/* `fields` is the byte that has the width, the vector length and the implied prefix. */
static struct instruction read_vector(struct span code, enum encoding encoding, unsigned map,
                                      unsigned fields, size_t opcode_at)
{
    unsigned traits = (unsigned)PLAIN << (fields & 3) | (fields & 0x80 ? W1 : W0) |
                      (fields & 4 ? YMM : 0) |
                      (byte_at(code, opcode_at + 1) >= 0xC0 ? REGISTER : 0);
    return (struct instruction){encoding, opcode_at < code.length ? map : 0,
                                byte_at(code, opcode_at), traits};
}

static struct instruction read_legacy(struct span code, unsigned prefix)
{
    unsigned second = byte_at(code, 1);
    unsigned map = second == 0x38 ? MAP_0F38 : second == 0x3A ? MAP_0F3A : MAP_0F;
    size_t opcode_at = map == MAP_0F ? 1 : 2;
    return (struct instruction){LEGACY, opcode_at < code.length ? map : 0, byte_at(code, opcode_at),
                                prefix};
}

/* One that no row could match has the map 0. */
static struct instruction read_instruction(struct span code)
{
    unsigned prefix = PLAIN;
    for (; lists("26 2e 36 3e 40-4f 64-67 f0 f2-f3", byte_at(code, 0)); code = span_from(code, 1)) {
        if (byte_at(code, 0) == 0x66 && prefix == PLAIN)
            prefix = P66;
        else if (lists("f2-f3", byte_at(code, 0)))
            prefix = byte_at(code, 0) == 0xF2 ? PF2 : PF3;
    }
    switch (byte_at(code, 0)) {
    case 0x0F:
        return read_legacy(code, prefix);
    case 0xC5:
        return read_vector(code, VEX, MAP_0F, byte_at(code, 1) & 0x7F, 2);
    case 0xC4:
        return read_vector(code, VEX, byte_at(code, 1) & 0x1F, byte_at(code, 2), 3);
    case 0x62:
        return read_vector(code, EVEX, byte_at(code, 1) & 7, byte_at(code, 2), 4);
    default:
        return (struct instruction){0};
    }
}

struct x86_needs x86_decode(struct span code)
{
    static const struct row traps = {LEGACY, MAP_0F, 0, "0b b9 ff", NULL};
    struct instruction instruction = read_instruction(code);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (matches(&rows[i], &instruction))
            return (struct x86_needs){.extensions = rows[i].extensions};
    return (struct x86_needs){.is_trap = matches(&traps, &instruction)};
}
