#include "probes/llama/params.h"
#include "probes/llama/session.h"
#include "probes/llama/tasks.h"
#include "probes/load/build.h"
#include "probes/load/load.h"
#include "worker/reply.h"

static void accept_dry(const json_t *order)
{
    const json_t *plan = get(order, "plan");
    void *model = llama_open_model(order, plan, LOAD_DRY);
    if (!model) {
        load_report_refusal("model");
        return;
    }
    reply_set("accepted", json_true());
    reply_set("work", json_string(llama_work_of(model)));
    void *context = llama_open_context(model, plan, NULL);
    if (context)
        reply_set("buffers", llama_buffers(context, true));
    else
        load_report_refusal("context");
}

void llama_accept(const json_t *order)
{
    reply_set("cpu", load_describe_cpu_backend());
    if (llama_can_load_dry())
        accept_dry(order);
    else if (llama_would_open_model(order))
        reply_set("accepted", json_true());
    else
        load_report_refusal("model");
}
