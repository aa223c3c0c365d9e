/* NVIDIA's cards in MIG mode, which offer instances in place of themselves. A process that gets an
 * instance gets no card that is whole, and under older drivers no second instance. */
#include "diagnose/reach.h"
#include "diagnose/rules/cards.h"

static const json_t *listed_instance(const json_t *cuda, const json_t *modes)
{
    FOR_EACH (device, get(cuda, "devices"))
        if (get_flag(find_by(modes, "pci", get_string(device, "pci")), "enabled"))
            return device;
    return NULL;
}

static void note_kept_out(struct diagnosis *diagnosis, const json_t *card, const json_t *instance)
{
    json_t *finding = finding_add(diagnosis, GPU_NOT_PASSED, INFO, get_string(card, "pci"),
                                  get_string(card, "name"), "process", NULL);
    finding_explains(finding, card, "cuda");
    finding_explains(finding, card, "opencl");
    finding_excuses(finding);
    if (instance)
        finding_evidence(finding,
                         "%s is a MIG instance, and CUDA keeps other cards from a process that has "
                         "one.",
                         get_string(instance, "id"));
    else
        finding_evidence(finding, "It is in MIG mode, and CUDA lists no instance of it.");
    finding_fix(finding, "nvidia-smi -L",
                "To use it, set CUDA_VISIBLE_DEVICES to its UUID, or in MIG mode to that of one of "
                "its instances. This lists them:");
}

static void report_no_instance(struct diagnosis *diagnosis, const json_t *card)
{
    json_t *finding = finding_add(diagnosis, GPU_NOT_PASSED, WARNING, get_string(card, "pci"),
                                  get_string(card, "name"), "process", NULL);
    finding_explains(finding, card, NULL);
    finding_evidence(finding, "It is in MIG mode, and has no instance that this process may use.");
    finding_fix(finding, NULL,
                "Create an instance with `nvidia-smi mig -cgi PROFILE -C`, or leave MIG mode with "
                "`nvidia-smi -mig 0`. Both need root on the host.");
}

void judge_mig(struct diagnosis *diagnosis)
{
    const json_t *cuda = diagnosis_api(diagnosis, "cuda");
    const json_t *modes = get(cuda, "listing.result.mig_modes");
    const json_t *instance = listed_instance(cuda, modes);
    FOR_EACH (card, diagnosis->cards) {
        /* MIG is no excuse for a card that even the management library misses. */
        const json_t *mode = find_by(modes, "pci", get_string(card, "pci"));
        if (!mode || !is_open_gap(diagnosis, card, "cuda"))
            continue;
        if (instance || (get_flag(mode, "enabled") && get_count(cuda, "devices")))
            note_kept_out(diagnosis, card, instance);
        else if (get_flag(mode, "enabled"))
            report_no_instance(diagnosis, card);
    }
}
