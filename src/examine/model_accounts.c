#include "examine/model_accounts.h"

#include "diagnose/diagnose.h"

/* The searches take about four each. */
#define MOST_ACCOUNTS 48

void model_accounts_add(json_t *facts, const json_t *plan, const json_t *run)
{
    json_t *account = append(get(facts, "model"), "accounts", json_object());
    set_from(account, "context", plan);
    set_from(account, "gpu_layers", plan);
    set_from(account, "devices", plan);
    set_from(account, "buffers", get(run, "result"));
    set_from(account, "address_space", get(run, "result"));
}

/* Returns whether it answered in full. The first figures of free memory stay, since a search would
 * start afresh with each change. */
static bool ask(struct pool *pool, struct worker *worker, const json_t *question, json_t *facts)
{
    json_auto_t *run = worker_ask(worker, question, "Model");
    pool_wait(pool);
    if (!has(facts, "model.free_memory"))
        set_from(get(facts, "model"), "free_memory", get(run, "result"));
    if (has(question, "load.plan"))
        model_accounts_add(facts, get(question, "load.plan"), run);
    return worker_is_idle(worker) && !has(run, "result.refused");
}

void model_accounts_complete(struct pool *pool, struct worker *worker, json_t *question,
                             const json_t *request, json_t *facts)
{
    bool goes_on = !worker_is_idle(worker) || ask(pool, worker, question, facts);
    while (goes_on && get_count(facts, "model.accounts") < MOST_ACCOUNTS) {
        json_t *plan = diagnose_unasked_plan(request, facts);
        if (!plan)
            return;
        set(get(question, "load"), "plan", plan);
        worker = worker_is_idle(worker) ? worker : worker_start(pool, NULL);
        goes_on = ask(pool, worker, question, facts);
    }
}
