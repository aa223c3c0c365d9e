/* Walks a stack by the tables of Microsoft's "x64 exception handling". DbgHelp's walker serves one
 * thread at a time and wants a session for each process, which is too much for every throw. */
#include <string.h>

#include "crash/windows/debuggee.h"

#define LARGEST_TABLE (64 << 20)
#define LONGEST_CHAIN 32
#define REGISTER_COUNT 16
#define STACK_POINTER 4
#define IS_CHAINED (UNW_FLAG_CHAININFO << 3)

enum operation {
    PUSH_NONVOL,
    ALLOC_LARGE,
    ALLOC_SMALL,
    SET_FPREG,
    SAVE_NONVOL,
    SAVE_NONVOL_FAR,
    EPILOG,
    SAVE_XMM128 = 8,
    SAVE_XMM128_FAR,
    PUSH_MACHFRAME,
};

struct unwind_info {
    uint8_t version_and_flags, prolog_size, code_count, frame_register_and_offset;
    uint16_t codes[256 + sizeof(RUNTIME_FUNCTION) / 2];
};

struct cursor {
    const struct debuggee *debuggee;
    uint64_t pc, registers[REGISTER_COUNT];
    bool interrupted;
};

static int compare_with_function(const void *key, const void *entry)
{
    uint64_t offset = *(const uint64_t *)key;
    const RUNTIME_FUNCTION *function = entry;
    return offset < function->BeginAddress ? -1 : offset >= function->EndAddress;
}

static const RUNTIME_FUNCTION *function_at(const struct debuggee *debuggee, struct module *module,
                                           uint64_t offset)
{
    size_t size = module->function_table.Size;
    if (!size || size > LARGEST_TABLE)
        return NULL;
    if (!module->functions) {
        module->functions = must_alloc(1, size);
        debuggee_read(debuggee, module->base + module->function_table.VirtualAddress,
                      module->functions, size);
    }
    return bsearch(&offset, module->functions, size / sizeof(RUNTIME_FUNCTION),
                   sizeof(RUNTIME_FUNCTION), compare_with_function);
}

static unsigned slots_of(enum operation operation, unsigned detail)
{
    if (operation == ALLOC_LARGE)
        return detail ? 3 : 2;
    if (operation == SAVE_NONVOL || operation == SAVE_XMM128)
        return 2;
    return operation == SAVE_NONVOL_FAR || operation == SAVE_XMM128_FAR ? 3 : 1;
}

static uint64_t pop(struct cursor *cursor)
{
    cursor->registers[STACK_POINTER] += 8;
    return debuggee_word(cursor->debuggee, cursor->registers[STACK_POINTER] - 8);
}

/* Undoes as much of a prolog as has run, `progress` bytes into its function. */
static void undo_prolog(struct cursor *cursor, const struct unwind_info *info, uint64_t progress)
{
    uint64_t *sp = &cursor->registers[STACK_POINTER];
    unsigned frame_register = info->frame_register_and_offset & 0xF;
    uint64_t by_register =
        cursor->registers[frame_register] - (info->frame_register_and_offset & 0xF0);
    uint64_t frame = frame_register && progress >= info->prolog_size ? by_register : *sp;
    for (unsigned i = 0, slots = 0; i < info->code_count; i += slots) {
        enum operation operation = (info->codes[i] >> 8) & 0xF;
        unsigned detail = info->codes[i] >> 12;
        slots = slots_of(operation, detail);
        uint64_t operand = slots == 3 ? info->codes[i + 1] | (uint64_t)info->codes[i + 2] << 16
                                      : (uint64_t)info->codes[i + 1] * 8;
        if (progress < (info->codes[i] & 0xFFU))
            continue;
        if (operation == PUSH_NONVOL) {
            cursor->registers[detail] = pop(cursor);
        } else if (operation == ALLOC_LARGE || operation == ALLOC_SMALL) {
            *sp += operation == ALLOC_LARGE ? operand : (detail + 1ULL) * 8;
        } else if (operation == SET_FPREG) {
            *sp = frame = by_register;
        } else if (operation == SAVE_NONVOL || operation == SAVE_NONVOL_FAR) {
            cursor->registers[detail] = debuggee_word(cursor->debuggee, frame + operand);
        } else if (operation == PUSH_MACHFRAME) {
            *sp += detail ? 8 : 0; /* an error code */
            cursor->pc = pop(cursor);
            *sp = debuggee_word(cursor->debuggee, *sp + 16);
            cursor->interrupted = true;
        }
    }
}

static bool undo_function(struct cursor *cursor, uint64_t base, RUNTIME_FUNCTION function)
{
    uint64_t progress = cursor->pc - base - function.BeginAddress;
    for (int link = 0; link < LONGEST_CHAIN; link++, progress = UINT64_MAX) {
        struct unwind_info info = {0};
        uint64_t address = base + function.UnwindData;
        size_t header = offsetof(struct unwind_info, codes);
        if (!debuggee_read(cursor->debuggee, address, &info, header))
            return false;
        bool is_chained = info.version_and_flags & IS_CHAINED;
        size_t padded = (info.code_count + 1U) & ~1U;
        size_t rest = padded * 2 + (is_chained ? sizeof function : 0);
        if (rest && !debuggee_read(cursor->debuggee, address + header, info.codes, rest))
            return false;
        undo_prolog(cursor, &info, progress);
        if (!is_chained)
            return true;
        memcpy(&function, &info.codes[padded], sizeof function);
    }
    return false;
}

static bool step_out(struct cursor *cursor)
{
    uint64_t address = cursor->pc - !cursor->interrupted;
    uint64_t sp = cursor->registers[STACK_POINTER];
    struct module *module = debuggee_module_at(cursor->debuggee, address);
    const RUNTIME_FUNCTION *function =
        module ? function_at(cursor->debuggee, module, address - module->base) : NULL;
    /* A function without an entry is a leaf, as is whatever a wild call reached. */
    if (!module && !cursor->interrupted)
        return false;
    cursor->interrupted = false;
    if (function && !undo_function(cursor, module->base, *function))
        return false;
    if (!cursor->interrupted)
        cursor->pc = pop(cursor);
    return cursor->registers[STACK_POINTER] > sp &&
           (cursor->interrupted || debuggee_module_at(cursor->debuggee, cursor->pc));
}

void debuggee_walk(const struct debuggee *debuggee, const CONTEXT *context, struct stack *stack)
{
    struct cursor cursor = {.debuggee = debuggee, .pc = context->Rip, .interrupted = true};
    /* CONTEXT has them in the order in which the unwind codes number them. */
    memcpy(cursor.registers, (const char *)context + offsetof(CONTEXT, Rax),
           sizeof cursor.registers);
    stack->depth = 0;
    do {
        stack->frames[stack->depth].pc = cursor.pc;
        stack->frames[stack->depth].sp = cursor.registers[STACK_POINTER];
        stack->frames[stack->depth++].interrupted = cursor.interrupted;
    } while (stack->depth < MOST_FRAMES && step_out(&cursor));
}
