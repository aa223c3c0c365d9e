/* Unwinding, and naming the module of each frame from memory alone. */
#define UNW_LOCAL_ONLY
#include <libunwind.h>
#include <link.h>
#include <string.h>
#include <ucontext.h>

#include "os/host.h"
#include "os/linux/capture/internal.h"

#define LONGEST_BUILD_ID 32
#define OVERFLOW_REACH 65536

struct module {
    uintptr_t address; /* the one sought */
    uintptr_t base;
    const char *path;
    char build_id[2 * LONGEST_BUILD_ID + 1];
};

static size_t aligned(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static void read_build_id(const char *notes, const ElfW(Phdr) * segment, struct module *module)
{
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        size_t value = aligned(at + sizeof *note + note->n_namesz, alignment);
        at = aligned(value + note->n_descsz, alignment);
        if (value + note->n_descsz > segment->p_memsz || note->n_type != NT_GNU_BUILD_ID ||
            note->n_namesz != 4 || memcmp(note + 1, "GNU", 4) != 0)
            continue;
        for (size_t i = 0; i < note->n_descsz && i < LONGEST_BUILD_ID; i++) {
            unsigned char byte = (unsigned char)notes[value + i];
            module->build_id[2 * i] = "0123456789abcdef"[byte >> 4];
            module->build_id[2 * i + 1] = "0123456789abcdef"[byte & 15];
        }
    }
}

static int match_module(struct dl_phdr_info *info, size_t size, void *sought)
{
    (void)size;
    struct module *module = sought;
    bool inside = false;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        inside |= segment->p_type == PT_LOAD &&
                  module->address - (info->dlpi_addr + segment->p_vaddr) < segment->p_memsz;
    }
    if (!inside)
        return 0;
    module->base = info->dlpi_addr;
    module->path = info->dlpi_name;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            read_build_id((const char *)(info->dlpi_addr + segment->p_vaddr), segment, module);
    }
    return 1;
}

static void send_frame(uintptr_t address)
{
    struct module module = {.address = address, .path = "[no module]"};
    dl_iterate_phdr(match_module, &module);
    struct record record;
    record_begin(&record, "frame");
    record_address(&record, "offset", address - module.base);
    if (*module.build_id)
        record_string(&record, "build_id", module.build_id);
    if (!*module.path)
        record_true(&record, "own");
    record_string(&record, "module", *module.path ? module.path : os_own_path());
    record_send(&record);
}

static void send_end(void)
{
    struct record record;
    record_begin(&record, "stack-end");
    record_send(&record);
}

__attribute__((noinline)) void stack_of_caller(struct stack *stack_ret)
{
    enum { SKIPPED = 2 };
    void *addresses[MOST_FRAMES + SKIPPED];
    int count = unw_backtrace(addresses, MOST_FRAMES + SKIPPED);
    stack_ret->count = 0;
    for (int i = SKIPPED; i < count; i++)
        stack_ret->addresses[stack_ret->count++] = (uintptr_t)addresses[i] - 1;
}

void stack_send(const struct stack *stack)
{
    for (size_t i = 0; i < stack->count; i++)
        send_frame(stack->addresses[i]);
    send_end();
}

/* After a call through a bad pointer there is no frame to unwind, but the return address is known.
 */
static void undo_call(ucontext_t *context)
{
#if defined(__x86_64__)
    greg_t *registers = context->uc_mcontext.gregs;
    send_frame((uintptr_t)registers[REG_RIP]);
    registers[REG_RIP] = *(const greg_t *)registers[REG_RSP] - 1;
    registers[REG_RSP] += (greg_t)sizeof(greg_t);
#elif defined(__aarch64__)
    send_frame(context->uc_mcontext.pc);
    context->uc_mcontext.pc = context->uc_mcontext.regs[30] - 1;
#else
    (void)context;
#endif
}

void stack_send_interrupted(void *signal_context, bool jumped_wild)
{
    if (jumped_wild)
        undo_call(signal_context);
    unw_cursor_t cursor;
    bool more = unw_init_local2(&cursor, signal_context, UNW_INIT_SIGNAL_FRAME) == 0;
    for (size_t depth = 0; more && depth < MOST_FRAMES; depth++) {
        unw_word_t address = 0;
        unw_get_reg(&cursor, UNW_REG_IP, &address);
        if (depth && !address)
            break;
        send_frame(depth ? address - 1 : address);
        more = unw_step(&cursor) > 0;
    }
    send_end();
}

bool stack_ran_out(void *signal_context, uintptr_t address)
{
    unw_cursor_t cursor;
    unw_word_t pointer = 0;
    return unw_init_local2(&cursor, signal_context, UNW_INIT_SIGNAL_FRAME) == 0 &&
           unw_get_reg(&cursor, UNW_REG_SP, &pointer) == 0 &&
           address - (pointer - OVERFLOW_REACH) < 2 * (uintptr_t)OVERFLOW_REACH;
}
