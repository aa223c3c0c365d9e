/* Ends of a watched program that are no crash of its own: a file that it lacks, and SIGKILL. */
#include "diagnose/rules/program.h"
#include "diagnose/rules/rules.h"

const char *describe_file_trouble(const json_t *failure)
{
    if (string_is(failure, "unreadable.trouble", "folder"))
        return "is a folder, not a file";
    return string_is(failure, "unreadable.trouble", "forbidden") ? "may not be read by this user"
                                                                 : "does not exist";
}

struct finding *add_unreadable_file(const struct diagnosis *diagnosis, const json_t *failure)
{
    const char *name = base_name(get_string(failure, "path"));
    const char *file = get_string(failure, "unreadable.file");
    struct finding *finding = finding_add(diagnosis, FILE_NOT_FOUND, ERROR, name, file,
                                          describe_file_trouble(failure), NULL);
    finding->plain_exit = true;
    if (has(failure, "crash.signal"))
        finding_evidence(finding, "%s failed to read it, and aborted.", name);
    else
        finding_evidence(finding, "%s failed to read it, and exited with status %lld.", name,
                         get_integer(failure, "crash.status"));
    if (has(failure, "unreadable.directory"))
        finding_evidence(finding, "It ran in %s.", get_string(failure, "unreadable.directory"));
    if (string_is(failure, "unreadable.trouble", "folder"))
        finding_fix(finding, NULL, "Name a file in that folder.");
    else if (string_is(failure, "unreadable.trouble", "forbidden"))
        finding_fix(finding, NULL,
                    "Let this user read the file, and enter each folder on the way to it.");
    return finding;
}

void fix_by_finding_killer(struct finding *finding)
{
    finding_fix(finding, "sudo dmesg | grep -i 'killed process'",
                "Look for the out-of-memory killer in the kernel's log. If it was that, use a "
                "smaller model or context.");
}

void add_killed_process(const struct diagnosis *diagnosis, const json_t *program,
                        const json_t *killed)
{
    bool for_memory = string_is(killed, "by", "memory");
    bool by_outsider = string_is(killed, "by", "outsider");
    const char *top = base_name(get_string(program, "name"));
    const char *name = base_name(get_string(killed, has(killed, "path") ? "path" : "parent"));
    AUTO_FREE char *label = format(has(killed, "path") ? "%s" : "A child of %s", name);
    struct finding *finding =
        finding_add(diagnosis, PROGRAM_KILLED, for_memory || by_outsider ? ERROR : INFO, name,
                    label, for_memory ? "for lack of memory" : "by SIGKILL", NULL);
    finding_evidence(finding, "It ran under %s, as process %lld.", top, get_integer(killed, "pid"));
    if (get_integer(killed, "count") > 1)
        finding_evidence(finding, "%lld processes ended like this.", get_integer(killed, "count"));
    if (for_memory) {
        finding_evidence(finding,
                         "As it ended, the kernel counted a kill by its out-of-memory killer.");
        finding_fix(finding, NULL,
                    "Use a smaller model or context, close other programs, or raise the memory "
                    "limit of the container or job.");
    } else if (by_outsider) {
        finding_evidence(finding, "No other process of %s was seen to send the signal.", top);
        fix_by_finding_killer(finding);
    } else if (string_is(killed, "by", "program")) {
        finding_evidence(finding, "A process of %s sent the signal.", top);
    } else {
        finding_evidence(finding,
                         "The kernel counted no kill for lack of memory. %s may have sent the "
                         "signal itself, as a server does to unload a model.",
                         top);
    }
}

void rule_program_refused(const struct diagnosis *diagnosis)
{
    FOR_ALL (crash, diagnosis->findings)
        FOR_ALL (cause, diagnosis->findings)
            if (crash->failed_to_link && cause->stops_app)
                finding_blame(diagnosis, crash, cause);
}
