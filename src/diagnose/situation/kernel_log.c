#include "diagnose/situation/kernel_log.h"

#include <string.h>

static bool is_about(const struct diagnosis *diagnosis, const char *line, const struct card *card)
{
    /* NVIDIA's messages leave out the function, so that is not compared. */
    AUTO_FREE char *slot = must_copy_bytes(card->pci, strcspn(card->pci, "."));
    if (contains(line, slot))
        return true;
    FOR_ALL (other, diagnosis->cards)
        if (*other->pci && contains(line, other->pci))
            return false;
    if (same(card->vendor_id, VENDOR_NVIDIA))
        return contains(line, "NVRM") && !contains(line, "PCI:");
    return same(card->vendor_id, VENDOR_AMD)
               ? contains(line, "amdgpu")
               : contains(line, "i915") || contains(line, "Fence expiration");
}

static bool tells(const struct diagnosis *diagnosis, const char *line, const struct card *card,
                  const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (contains(line, *phrases))
            return *card->pci && is_about(diagnosis, line, card);
    return false;
}

const char *kernel_log_line(const struct diagnosis *diagnosis, const struct card *card,
                            const char *const *phrases)
{
    FOR_EACH (line, get(diagnosis->facts, "kernel_log.lines"))
        if (tells(diagnosis, string_of(line), card, phrases))
            return string_of(line);
    return NULL;
}

static bool is_harmless(const char *line, const struct card *card)
{
    /* Computing needs no firmware of the display or the video decoder. */
    if (*card->driver &&
        (contains_ignoring_case(line, "huc") || contains_ignoring_case(line, "dmc") ||
         contains_ignoring_case(line, "gsc") || contains(line, "force_probe")))
        return true;
    /* Drivers also ask for optional files, and then carry on to make their node. */
    return *card->node && !contains(line, "fetch failed");
}

const char *kernels_refusal(const struct diagnosis *diagnosis, const struct card *card)
{
    static const char *const phrases[] = {"force_probe",
                                          "fetch failed",
                                          "firmware load for",
                                          "failed to load firmware",
                                          "Failed to load firmware",
                                          NULL};
    FOR_EACH (line, get(diagnosis->facts, "kernel_log.lines"))
        if (tells(diagnosis, string_of(line), card, phrases) && !is_harmless(string_of(line), card))
            return string_of(line);
    return NULL;
}
