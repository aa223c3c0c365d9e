/* Questions about the app and its ggml that several rules ask. */
#pragma once

#include "diagnose/situation/diagnosis.h"

/* Whether workers set out to start the app's own backends. If so, only its devices vouch for it. */
bool app_was_started(const struct diagnosis *diagnosis);

/* Whether one of its backends works through this API: on this card, if one is given. */
bool app_uses_api(const struct diagnosis *diagnosis, const char *api, const struct card *card);

/* The name of a backend of the app that is for this card, or null. With `reaching`, only one that
 * can load and whose API lists the card. */
const char *app_backend_for(const struct diagnosis *diagnosis, const struct card *card,
                            bool reaching);

/* Whether this device's passing says that the app, if there is one, can compute. */
bool device_vouches(const struct diagnosis *diagnosis, const struct device *device);

/* The first of the app's own devices on the card, or with a null card on any; or null. */
const struct device *app_device_on(const struct diagnosis *diagnosis, const struct card *card,
                                   bool must_work);

/* Whether the app's ggml lists a device of this backend. */
bool app_lists_device_of(const struct diagnosis *diagnosis, const char *backend);

/* The finding about a library that keeps the plugin at this path from loading, or null. */
const struct finding *library_fault_that_stops(const struct diagnosis *diagnosis,
                                               const char *plugin);

/* Whether its files show that it cannot work at all: it does not link, or lacks one of these. */
bool app_is_stopped(const struct diagnosis *diagnosis);
bool app_lacks_plugins(const struct diagnosis *diagnosis);
bool app_lacks_server(const struct diagnosis *diagnosis);

/* Whether it computes on the CPU even without a plugin for that, as ollama before 0.30 does. */
bool app_has_built_in_cpu(const struct diagnosis *diagnosis);

/* Whether the app would find a plugin in the current folder that doctor left alone: one of this
 * name, or one for this card. There `name` may be "" for any. */
bool current_folder_has_backend(const struct diagnosis *diagnosis, const char *name);
bool current_folder_serves(const struct diagnosis *diagnosis, const struct card *card,
                           const char *name);
