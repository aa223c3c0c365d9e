#include "crash/windows/incidents.h"

#include "crash/windows/thrown.h"
#include "os/windows/spawn.h"

#define FAST_FAIL 0xC0000409
#define STATUS_OF_ABORT 3
#define REASON_OF_ABORT 7
#define ACCESS_WRITE 1
#define ACCESS_EXECUTE 8

static bool is_throw(DWORD code)
{
    return code == MSVC_THROW || code == MINGW_THROW;
}

/* `age` counts from 0 for the newest. */
static const struct incident *incident_at(const struct incidents *incidents, size_t age)
{
    return age < incidents->count && age < REMEMBERED_INCIDENTS
               ? &incidents->recent[(incidents->count - 1 - age) % REMEMBERED_INCIDENTS]
               : NULL;
}

void death_set_status(json_t *death, DWORD status)
{
    struct child_end end = spawn_end_from(status);
    set_string(death, "signal", end.signal);
    if (*end.signal)
        set_format(death, "code", "0x%08lX", status);
    else
        set_integer(death, "status", status);
}

static void describe_fast_fail(json_t *fault, ULONG_PTR reason)
{
    static const char *const reasons[] = {
        [2] = "a buffer on the stack was overrun",
        [3] = "a linked list was damaged",
        [5] = "the C runtime was given a bad argument",
        [10] = "an indirect call had an invalid target",
    };
    if (reason == REASON_OF_ABORT)
        set_string(fault, "signal", "SIGABRT");
    else if (reason < COUNT_OF(reasons) && reasons[reason])
        set_string(fault, "fault", reasons[reason]);
    else
        set_format(fault, "fault", "a check failed, with fast-fail code %llu", reason);
}

static void describe_fault(json_t *fault, const EXCEPTION_RECORD *record)
{
    const ULONG_PTR *values = record->ExceptionInformation;
    DWORD code = record->ExceptionCode;
    set_format(fault, "signal", "0x%08lX", code);
    death_set_status(fault, code);
    json_object_del(fault, "status");
    if (code == FAST_FAIL && record->NumberParameters)
        describe_fast_fail(fault, values[0]);
    else if (code == EXCEPTION_STACK_OVERFLOW)
        set_string(fault, "fault", "stack overflow");
    else if ((code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_IN_PAGE_ERROR) &&
             record->NumberParameters >= 2)
        set_format(fault, "fault", "invalid %s at 0x%llx",
                   values[0] == ACCESS_EXECUTE ? "jump"
                   : values[0] == ACCESS_WRITE ? "write"
                                               : "read",
                   values[1]);
}

/* Above it are RaiseException, then _CxxThrowException or _Unwind_RaiseException and __cxa_throw.
 */
static size_t frame_of_thrower(const struct debuggee *debuggee, const struct stack *stack,
                               DWORD code)
{
    size_t frame = debuggee_skip_system(debuggee, stack, 0) + (code == MSVC_THROW ? 1 : 2);
    return frame < stack->depth ? frame : 0;
}

bool incidents_end_in_overflow(const struct incidents *incidents)
{
    const struct incident *last = incident_at(incidents, 0);
    return last && last->code == EXCEPTION_STACK_OVERFLOW;
}

void incidents_note(struct incidents *incidents, const struct debuggee *debuggee,
                    const EXCEPTION_RECORD *record, const struct stack *stack)
{
    DWORD code = record->ExceptionCode;
    /* The handlers of an overflow have little stack, and fault when they use that up too. */
    if (code == EXCEPTION_ACCESS_VIOLATION && incidents_end_in_overflow(incidents) &&
        stack->frames[0].sp < incident_at(incidents, 0)->sp)
        return;
    json_t *description = json_object();
    size_t first = is_throw(code) ? frame_of_thrower(debuggee, stack, code) : 0;
    set(description, "frames", debuggee_frames(debuggee, stack, first));
    if (is_throw(code)) {
        set_string(description, "type", "an exception of unknown type");
        /* MSVC's `throw;` names no object. */
        const struct incident *last = incident_at(incidents, 0);
        if (code == MSVC_THROW && !record->ExceptionInformation[2] && last && last->code == code)
            json_object_update(description, last->description);
        thrown_describe(description, debuggee, record);
    } else {
        describe_fault(description, record);
    }
    struct incident *incident = &incidents->recent[incidents->count++ % REMEMBERED_INCIDENTS];
    json_decref(incident->description);
    *incident = (struct incident){code, stack->frames[first].pc, stack->frames[first].sp,
                                  GetTickCount64(), description};
}

/* Filters and terminate() run on top of the code that raised the exception. So does a catch block
 * of MSVC's, but there a frame of ntdll's leads a walk past the thrower, which is still intact. */
static bool is_in_hand(const struct incident *incident, const struct debuggee *debuggee,
                       const struct stack *stack)
{
    for (size_t i = 1; i < stack->depth; i++) {
        if (stack->frames[i].pc == incident->pc &&
            (is_throw(incident->code) || stack->frames[i].sp == incident->sp))
            return true;
        if (incident->code == MSVC_THROW && stack->frames[i - 1].sp < incident->sp &&
            stack->frames[i].sp >= incident->sp &&
            debuggee_is_in(debuggee, stack->frames[i - 1].pc, "ntdll.dll") &&
            debuggee_word(debuggee, incident->sp - 8) == incident->pc)
            return true;
    }
    return false;
}

static void set_exception(json_t *death, const struct incident *incident, bool in_hand)
{
    json_t *exception = set(death, "exception", json_deep_copy(incident->description));
    set_integer(exception, "age_ms", (long long)(GetTickCount64() - incident->time));
    if (in_hand)
        set_flag(exception, "handling", true);
}

static json_t *death_by(const struct incident *incident)
{
    if (!is_throw(incident->code))
        return json_deep_copy(incident->description);
    json_t *death = json_pack("{ss s[]}", "signal", "SIGABRT", "frames");
    set_format(death, "code", "0x%08lX", incident->code);
    set_exception(death, incident, true);
    return death;
}

/* Takes over `death`. A fault whose handler ends the process takes its place. */
static json_t *with_cause(json_t *death, const struct incidents *incidents,
                          const struct debuggee *debuggee, const struct stack *stack)
{
    const struct incident *incident = NULL;
    for (size_t age = 0; (incident = incident_at(incidents, age)); age++) {
        bool in_hand = is_in_hand(incident, debuggee, stack);
        if (is_throw(incident->code) && (in_hand || !has(death, "exception")))
            set_exception(death, incident, in_hand);
        if (in_hand && !is_throw(incident->code)) {
            json_decref(death);
            return death_by(incident);
        }
        if (in_hand)
            break;
    }
    return death;
}

json_t *incidents_fatal(const struct incidents *incidents, const struct debuggee *debuggee,
                        const struct stack *stack)
{
    const struct incident *last = incident_at(incidents, 0);
    json_t *death = death_by(last);
    return last->code == FAST_FAIL ? with_cause(death, incidents, debuggee, stack) : death;
}

/* msvcrt.dll's abort() exits with 3, from inside itself or raise(). */
static bool is_aborting(const struct debuggee *debuggee, const struct stack *stack)
{
    for (size_t i = 0; i < stack->depth; i++) {
        uint64_t pc = stack->frames[i].pc - 1;
        if (debuggee_is_in(debuggee, pc, "msvcrt.dll ucrtbase.dll") &&
            (debuggee_is_in_export(debuggee, pc, "abort") ||
             debuggee_is_in_export(debuggee, pc, "raise")))
            return true;
    }
    return false;
}

json_t *incidents_exit(const struct incidents *incidents, const struct debuggee *debuggee,
                       const struct stack *stack, DWORD status)
{
    /* A filter that accepts an exception has the stack unwound, and its code made the status. */
    const struct incident *last = incident_at(incidents, 0);
    if (last && last->code == status)
        return death_by(last);
    json_t *death = json_object();
    size_t first = debuggee_skip_system(debuggee, stack, 0);
    set(death, "frames", debuggee_frames(debuggee, stack, first));
    if (status == STATUS_OF_ABORT && is_aborting(debuggee, stack))
        set_string(death, "signal", "SIGABRT");
    else
        death_set_status(death, status);
    if (has(death, "code") && first < stack->depth)
        set_flag(death, "chose_status", true);
    return status ? with_cause(death, incidents, debuggee, stack) : death;
}

void incidents_release(struct incidents *incidents)
{
    for (size_t i = 0; i < REMEMBERED_INCIDENTS; i++)
        json_decref(incidents->recent[i].description);
}
