#include "probes/memory/memory_test.h"

#include "os/host_memory.h"
#include "probes/compute/listing.h"
#include "probes/memory/copies.h"
#include "probes/memory/rounds.h"
#include "probes/probe.h"
#include "probes/speed/speed.h"
#include "worker/reply.h"

void memory_serve(const struct api_probe *api, const struct listed_device *device,
                  const json_t *check)
{
    os_volunteer_for_killing();
    struct compute_device *opened = NULL;
    reply_step("context", NULL);
    json_t *failure = api->open(device->handle, &opened);
    if (!failure)
        failure = has(check, "memory.peer")    ? copies_run(opened, check)
                  : has(check, "memory.speed") ? speed_run(opened, device->properties, check)
                                               : rounds_run(opened, device->properties, check);
    if (failure)
        reply_set("error", failure);
    reply_step("release", "the context");
    if (opened)
        opened->close(opened);
}
