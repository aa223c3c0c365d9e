/* What a signal's context says about a fault. */
#include "crash/linux/capture/shared.h"

#define OVERFLOW_REACH ((uintptr_t)65536)

bool signal_is_fatal(int number)
{
    return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
           number == SIGABRT || number == SIGTRAP || number == SIGSYS;
}

struct fault_site fault_site_of(int number, const siginfo_t *info, const ucontext_t *context)
{
    struct fault_site site = {.address = (uintptr_t)info->si_addr};
    uintptr_t stack_pointer = 0;
#if defined(__x86_64__)
    site.instruction = (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
    stack_pointer = (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    site.instruction = context->uc_mcontext.pc;
    stack_pointer = context->uc_mcontext.sp;
#else
    (void)context;
#endif
    site.bad_access =
        (number == SIGSEGV || number == SIGBUS) && info->si_code > 0 && info->si_code != SI_KERNEL;
    if (site.bad_access && stack_pointer) {
        site.jumped_wild = site.address == site.instruction;
        site.overflow = !site.jumped_wild &&
                        site.address - (stack_pointer - OVERFLOW_REACH) < 2 * OVERFLOW_REACH;
    }
    return site;
}

void record_fault_site(struct record *record, const struct fault_site *site)
{
    if (site->bad_access)
        record_address(record, "address", site->address);
    if (site->overflow)
        record_true(record, "overflow");
}

void context_undo_call(ucontext_t *context)
{
#if defined(__x86_64__)
    greg_t *registers = context->uc_mcontext.gregs;
    registers[REG_RIP] = *(const greg_t *)registers[REG_RSP] - 1;
    registers[REG_RSP] += (greg_t)sizeof(greg_t);
#elif defined(__aarch64__)
    context->uc_mcontext.pc = context->uc_mcontext.regs[30] - 1;
#else
    (void)context;
#endif
}
