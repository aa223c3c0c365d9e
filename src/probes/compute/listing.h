/* How an API probe announces devices in a worker. docs/reference/report.md has their members. */
#pragma once

#include "base/json.h"

/* No machine has more of any one thing that an API counts; a driver that says so is lying. */
#define MOST_LISTED 256

/* Reports a device, taking over the reference. `handle` is what the probe's `open` will get. */
void listing_add(json_t *device, void *handle);

struct listed_device {
    json_t *properties;
    void *handle;
};

/* Device `index`, or null after the last. */
const struct listed_device *listing_at(size_t index);

/* Device `index`, provided that it still has this name; otherwise null. */
const struct listed_device *listing_find(size_t index, const char *name);

/* Sets `name` from a fixed field that may lack its NUL. */
void listing_set_name(json_t *device, const char *field, size_t size);

void listing_set_pci(json_t *device, unsigned domain, unsigned bus, unsigned slot,
                     unsigned function);

/* Sets `uuid` unless all 16 bytes are zero. */
void listing_set_uuid(json_t *device, const void *bytes);

/* Sets vendor_id or device_id, as four hex digits. */
void listing_set_id(json_t *device, const char *key, unsigned id);

/* Free memory is `measured` only if the driver gave a figure below the total: one that equals the
 * total is how drivers say that they do not know. */
void listing_set_free_memory(json_t *device, uint64_t bytes);
