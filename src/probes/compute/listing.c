#include "probes/compute/listing.h"

#include <string.h>

#include "base/selector.h"
#include "worker/reply.h"

#define UUID_BYTES 16

static struct listed_device listed[MOST_LISTED];
static size_t listed_count;

static bool is_software_renderer(const json_t *device)
{
    static const char *const names[] = {"llvmpipe", "lavapipe", "softpipe", "SwiftShader",
                                        "Microsoft Basic Render"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (contains_ignoring_case(get_string(device, "name"), names[i]))
            return true;
    return false;
}

void listing_add(json_t *device, void *handle)
{
    if (listed_count == MOST_LISTED) {
        json_decref(device);
        return;
    }
    if (!has(device, "name"))
        set_string(device, "name", "unnamed device");
    if (is_software_renderer(device)) {
        set_string(device, "type", "cpu");
        set_flag(device, "software_renderer", true);
    }
    if (!has(device, "memory_free_measured"))
        set_flag(device, "memory_free_measured", false);
    set_integer(device, "index", (long long)listed_count);
    listed[listed_count++] = (struct listed_device){json_incref(device), handle};
    reply_append("devices", device);
}

const struct listed_device *listing_at(size_t index)
{
    return index < listed_count ? &listed[index] : NULL;
}

const struct listed_device *listing_find(size_t index, const char *name)
{
    return index < listed_count && string_is(listed[index].properties, "name", name)
               ? &listed[index]
               : NULL;
}

void listing_set_name(json_t *device, const char *field, size_t size)
{
    AUTO_FREE char *name = must_copy_bytes(field, size);
    set_string(device, "name", trim(name));
}

void listing_set_pci(json_t *device, unsigned domain, unsigned bus, unsigned slot,
                     unsigned function)
{
    /* The first address belongs to the host bridge; drivers give it when they have none. */
    if (bus > 0xFF || !(domain | bus | slot | function))
        return;
    char address[PCI_ADDRESS_SIZE];
    pci_address_format(address, domain, bus, slot, function);
    set_string(device, "pci", address);
}

void listing_set_uuid(json_t *device, const void *bytes)
{
    static const uint8_t nothing[UUID_BYTES];
    if (memcmp(bytes, nothing, UUID_BYTES) == 0)
        return;
    AUTO_TEXT struct text uuid = {0};
    for (int i = 0; i < UUID_BYTES; i++)
        text_addf(&uuid, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "",
                  ((const uint8_t *)bytes)[i]);
    set_string(device, "uuid", text_view(&uuid));
}

void listing_set_id(json_t *device, const char *key, unsigned id)
{
    if (id && id <= 0xFFFF)
        set_format(device, key, "%04x", id);
}

void listing_set_free_memory(json_t *device, uint64_t bytes)
{
    set_integer(device, "memory_free", (long long)bytes);
    set_flag(device, "memory_free_measured", bytes < (uint64_t)get_integer(device, "memory_total"));
}
