#include "run/interruption.h"

#include "os/host.h"

#define SECONDS_TO_NOTICE 2
#define SECONDS_TO_OBEY 10

void interruption_update(struct interruption *interruption, json_t *hang, bool is_request)
{
    json_auto_t *owned = hang;
    double waited = os_now() - interruption->time;
    if (hang && interruption->hang && waited > SECONDS_TO_NOTICE && !interruption->has_told) {
        interruption->tell(hang);
        interruption->has_told = true;
    }
    /* Otherwise the program has got over both the wait and the request. */
    if ((hang && is_request) || (!hang && waited > SECONDS_TO_OBEY)) {
        json_decref(interruption->hang);
        interruption->hang = json_incref(owned);
        interruption->time = os_now();
    }
}

void interruption_finish(struct interruption *interruption, json_t *last_hang, json_t *run)
{
    interruption->has_told = true;
    interruption_update(interruption, last_hang, true);
    if (interruption->hang)
        set(run, "hang", interruption->hang);
}
