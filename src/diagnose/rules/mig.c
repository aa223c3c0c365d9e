/* NVIDIA's cards in MIG mode, which offer instances in place of themselves. A process that gets an
 * instance gets no card that is whole, and under older drivers no second instance. */
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"

static const struct device *listed_instance(const struct diagnosis *diagnosis, const json_t *modes)
{
    FOR_ALL (device, diagnosis->devices)
        if (same(device->api, API_CUDA) && get_flag(find_by(modes, "pci", device->pci), "enabled"))
            return device;
    return NULL;
}

static void note_kept_out(const struct diagnosis *diagnosis, const struct card *card,
                          const struct device *instance)
{
    struct finding *finding =
        finding_candidate(diagnosis, GPU_NOT_PASSED, INFO, card->pci, card->name, "process");
    finding_explains(diagnosis, finding, card, API_CUDA);
    finding_also_explains(diagnosis, finding, card, API_OPENCL);
    finding->deliberate = true;
    if (instance)
        finding_evidence(finding,
                         "%s is a MIG instance, and CUDA keeps other cards from a process that has "
                         "one.",
                         instance->id);
    else
        finding_evidence(finding, "It is in MIG mode, and CUDA lists no instance of it.");
    finding_fix(finding, "nvidia-smi -L",
                "To use it, set CUDA_VISIBLE_DEVICES to its UUID, or in MIG mode to that of one of "
                "its instances. This lists them:");
}

static void report_no_instance(const struct diagnosis *diagnosis, const struct card *card)
{
    struct finding *finding =
        finding_candidate(diagnosis, GPU_NOT_PASSED, WARNING, card->pci, card->name, "process");
    finding_explains(diagnosis, finding, card, API_CUDA);
    finding_also_explains(diagnosis, finding, card, "");
    finding_evidence(finding, "It is in MIG mode, and has no instance that this process may use.");
    finding_fix(finding, NULL,
                "Create an instance with `nvidia-smi mig -cgi PROFILE -C`, or leave MIG mode with "
                "`nvidia-smi -mig 0`. Both need root on the host.");
}

void rule_mig(const struct diagnosis *diagnosis)
{
    const struct api *cuda = diagnosis_api(diagnosis, API_CUDA);
    const json_t *modes = get(cuda->listing.result, "mig_modes");
    const struct device *instance = listed_instance(diagnosis, modes);
    FOR_ALL (card, diagnosis->cards) {
        /* MIG is no excuse for a card that even the management library misses. */
        const json_t *mode = find_by(modes, "pci", card->pci);
        if (!mode || !is_open_gap(diagnosis, card, API_CUDA))
            continue;
        if (instance || (get_flag(mode, "enabled") && json_array_size(cuda->devices)))
            note_kept_out(diagnosis, card, instance);
        else if (get_flag(mode, "enabled"))
            report_no_instance(diagnosis, card);
    }
}
