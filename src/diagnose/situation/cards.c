#include "diagnose/situation/cards.h"

struct card *cards_add(struct diagnosis *diagnosis, json_t *json)
{
    json_array_append_new(diagnosis->kept, json);
    struct card *card = must_alloc(1, sizeof *card);
    *card = card_of(json);
    card->key = *card->pci ? diagnosis_text(diagnosis, "pci:%s", card->pci)
                           : diagnosis_text(diagnosis, "card:%zu", diagnosis->cards.count);
    LIST_ADD(diagnosis->cards, card);
    return card;
}

static const struct card *card_with_identity_of(const struct diagnosis *diagnosis,
                                                const struct device *device)
{
    FOR_ALL (card, diagnosis->cards)
        if (*device->pci && same(card->pci, device->pci))
            return card;
    FOR_ALL (other, diagnosis->devices)
        if (!*device->pci && other->card && *device->uuid && same(other->uuid, device->uuid))
            return other->card;
    return NULL;
}

static bool has_sibling_on(const struct diagnosis *diagnosis, const struct device *device,
                           const struct card *card)
{
    FOR_ALL (other, diagnosis->devices)
        if (other->card == card && same(other->api, device->api) &&
            same(other->driver, device->driver) && same(other->platform, device->platform) &&
            other->platform_index == device->platform_index)
            return true;
    return false;
}

/* One platform lists a card once, so its second such device is a second card. When in doubt devices
 * are joined: counting a card twice could meet a requirement that the machine does not. */
static const struct card *likely_card_of(const struct diagnosis *diagnosis,
                                         const struct device *device)
{
    FOR_ALL (other, diagnosis->devices)
        if (other->card && same(other->name, device->name) &&
            !has_sibling_on(diagnosis, device, other->card))
            return other->card;
    FOR_ALL (card, diagnosis->cards) {
        bool same_maker = *device->vendor_id ? same(card->vendor_id, device->vendor_id)
                                             : same(card->name, device->name);
        bool same_model =
            !*card->device_id || !*device->device_id || same(card->device_id, device->device_id);
        if (same_maker && same_model && !has_sibling_on(diagnosis, device, card))
            return card;
    }
    return NULL;
}

/* Windows lists all its adapters, so a device of a known maker is on one of them, whatever its
 * address. Beside a remote or virtual display, drivers list one GPU twice. */
static const struct card *adapter_of(const struct diagnosis *diagnosis, const struct device *device)
{
    const struct card *card = likely_card_of(diagnosis, device);
    FOR_ALL (other, diagnosis->cards)
        if (!card && other->is_on_bus && same(other->vendor_id, device->vendor_id))
            card = other;
    return card;
}

static const struct card *find_card(struct diagnosis *diagnosis, const struct device *device)
{
    const struct card *card = card_with_identity_of(diagnosis, device);
    if (!card && !*device->pci)
        card = likely_card_of(diagnosis, device);
    FOR_ALL_MUTABLE (unplaced, diagnosis->cards) {
        if (!card && *device->pci && !*unplaced->pci &&
            same(unplaced->vendor_id, device->vendor_id)) {
            card = unplaced;
            unplaced->pci = device->pci;
        }
    }
    return !card && diagnosis->is_windows ? adapter_of(diagnosis, device) : card;
}

static void join(struct diagnosis *diagnosis, struct device *device)
{
    static const char *const members[] = {"name", "pci", "vendor_id", "device_id"};
    struct card *card = (struct card *)find_card(diagnosis, device);
    if (!card) {
        json_t *json = json_object();
        for (size_t i = 0; i < COUNT_OF(members); i++)
            set_from(json, members[i], device->json);
        card = cards_add(diagnosis, json);
    }
    device->card = card;
    card->integrated |= device->integrated;
    if (card->name_is_generic && *device->name)
        card->name = device->name;
    card->name_is_generic = false;
}

void cards_join(struct diagnosis *diagnosis)
{
    const json_t *nvidias_nodes = get(diagnosis->facts, "nodes.nvidia");
    FOR_EACH (gpu, get(diagnosis->facts, "pci.gpus")) {
        json_t *json = json_copy(gpu);
        set_string(json, "node", string_of(json_object_get(nvidias_nodes, get_string(gpu, "pci"))));
        cards_add(diagnosis, json);
    }
    /* Devices with an address go first, so that the others can find their cards. */
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        if (!device->is_cpu && *device->pci)
            join(diagnosis, device);
    FOR_ALL_MUTABLE (device, diagnosis->devices)
        if (!device->is_cpu && !device->card)
            join(diagnosis, device);
}
