#include "probes/llama/params.h"
#include "probes/llama/session.h"
#include "probes/llama/tasks.h"
#include "probes/load/build.h"
#include "probes/load/load.h"
#include "worker/reply.h"

void llama_accept(const json_t *order)
{
    reply_set("cpu", load_describe_cpu_backend());
    if (llama_can_load_dry())
        llama_account(order);
    else if (llama_would_open_model(order))
        reply_set("accepted", json_true());
    else
        load_report_refusal("model");
}
