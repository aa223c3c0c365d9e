#include "diagnose/rerun.h"

#include "base/shell.h"

static void add_option(struct text *command, const char *option, const char *value)
{
    AUTO_FREE char *quoted = shell_quote(value);
    if (*value)
        text_addf(command, " %s %s", option, quoted);
}

static char *command_for(const struct diagnosis *diagnosis, const struct finding *finding)
{
    const struct request *request = &diagnosis->request;
    struct text command = {0};
    text_add(&command, "doctor");
    /* `doctor run` finds its app by itself. */
    add_option(&command, "--app", *request->app ? request->app : diagnosis->app.host);
    add_option(&command, "--model", request->model);
    if (request->context)
        text_addf(&command, " --ctx %lld", request->context);
    add_option(&command, "--device", finding->device->id);
    if (!same(finding->level, "standard"))
        add_option(&command, "--level", finding->level);
    if (string_is(finding->crash, "kind", "hang"))
        text_addf(&command, " --timeout %g", request->timeout);
    text_addf(&command, " --seed %lld", request->seed);
    add_option(&command, "--case", finding->failing_case);
    return text_take(&command);
}

void offer_reruns(struct diagnosis *diagnosis)
{
    FOR_ALL_MUTABLE (finding, diagnosis->findings) {
        if (!*finding->failing_case || !finding->device || has(diagnosis->request.json, "case"))
            continue;
        /* The command cures nothing, so it must not displace the remedy. */
        if (!finding->fixes.count && !finding->cause)
            finding_fix(finding, NULL, "%s",
                        kind_remedy(finding->kind, diagnosis_platform(diagnosis)));
        AUTO_FREE char *command = command_for(diagnosis, finding);
        finding_fix(finding, command, "To see whether a change helps, run one such case again:");
    }
}
