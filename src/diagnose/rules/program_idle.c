/* A watched program that was meant to use a GPU, and ended well without it. */
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"

/* A mask that hides every GPU is lifted only to list them, so no kernel has vouched for the card.
 */
static const struct finding *mask_over(const struct diagnosis *diagnosis, const struct card *card)
{
    FOR_ALL (api, diagnosis->apis) {
        const struct finding *cause = cause_of_gap(diagnosis, card, api->id);
        if (cause && finding_root(cause)->kind == DEVICE_MASK_VARIABLE && !cause->deliberate)
            return finding_root(cause);
    }
    return NULL;
}

static const struct finding *why_app_misses(const struct diagnosis *diagnosis,
                                            const struct card *card)
{
    const struct finding *miss = finding_with_scope(diagnosis, APP_MISSES_GPU, card->key);
    return miss ? miss : finding_of_kind(diagnosis, APP_RUNS_ON_CPU);
}

void rule_program_idle(const struct diagnosis *diagnosis)
{
    const json_t *program = get(diagnosis->facts, "program");
    const char *name = base_name(get_string(program, "last.path"));
    FOR_ALL (card, diagnosis->cards) {
        const struct finding *mask = mask_over(diagnosis, card);
        if (!has(program, "wanted_gpu") || !(mask || card_works(diagnosis, card)))
            continue;
        struct finding *finding =
            finding_add(diagnosis, GPU_LEFT_IDLE, WARNING, NULL, name, card->name, NULL);
        finding->card = card;
        if (has(program, "wanted_gpu.by"))
            finding_evidence(finding, "%s asked for a GPU, and the program found none.",
                             get_string(program, "wanted_gpu.by"));
        else
            finding_evidence(finding, "It uses a GPU unless it is told not to, and found none.");
        const struct finding *miss = why_app_misses(diagnosis, card);
        bool lacks_backend = miss && miss->kind == APP_RUNS_ON_CPU;
        finding_blame(diagnosis, finding, mask && !lacks_backend ? mask : miss);
        return;
    }
}
