#include "report/sharing.h"

#include "base/apis.h"
#include "base/platform.h"
#include "os/host_memory.h"

bool may_share_card(const json_t *a, const json_t *b)
{
    static const char *const identities[] = {"pci", "uuid", "vendor_id"};
    if (string_is(a, "type", "cpu") || string_is(b, "type", "cpu"))
        return string_is(a, "type", get_string(b, "type"));
    for (size_t i = 0; i < COUNT_OF(identities); i++)
        if (has(a, identities[i]) && has(b, identities[i]))
            return string_is(a, identities[i], get_string(b, identities[i]));
    return true;
}

long long integrated_free_memory(const json_t *view, long long host_available)
{
    bool is_from_sysman =
        string_is(view, "api", API_LEVEL_ZERO) || string_is(view, "backend", API_SYCL);
    long long claimed = get_integer(view, "memory_free");
    long long total = get_integer(view, "memory_total");
    long long reachable = host_available < total ? host_available : total;
    return is_from_sysman && reachable > claimed ? reachable : claimed;
}

/* An integrated GPU's memory is the host's, of which a desktop alone may take half. */
static bool is_mostly_in_use(const json_t *view, bool integrated)
{
    long long total = get_integer(view, "memory_total");
    if (!integrated)
        return get_integer(view, "memory_free") < total / 2;
    return integrated_free_memory(view, ON_WINDOWS ? 0 : (long long)os_memory_room()) < total / 4;
}

static const char *sign_of_others(const json_t *view, bool integrated)
{
    if (get_flag(view, "held_exclusively") || get_flag(view, "other_processes"))
        return "other processes compute on this card";
    return get_flag(view, "memory_free_measured") && is_mostly_in_use(view, integrated)
               ? "most of this card's memory is in use"
               : NULL;
}

const char *reason_to_spare(const json_t *apis, const json_t *device)
{
    if (string_is(device, "type", "cpu"))
        return NULL;
    const char *reason = NULL;
    FOR_EACH_MEMBER (id, api, apis) {
        FOR_EACH (view, get(api, "devices")) {
            if (reason || !may_share_card(view, device))
                continue;
            bool integrated = get_flag(view, "integrated") || get_flag(device, "integrated");
            reason = sign_of_others(get(view, "usage"), integrated);
            reason = reason ? reason : sign_of_others(view, integrated);
        }
    }
    return reason;
}
