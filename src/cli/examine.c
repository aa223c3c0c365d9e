#include "cli/examine.h"

#include "base/selector.h"
#include "cli/progress.h"
#include "diagnose/diagnose.h"
#include "os/host.h"
#include "os/process.h"
#include "survey/survey.h"

#define MOST_APIS 16

static void survey_apis(struct pool *pool, const struct options *options, const json_t *request,
                        json_t *facts)
{
    struct survey surveys[MOST_APIS];
    size_t count = 0;
    for (const struct api_probe *const *api = api_probes; *api; api++) {
        if (!selectors_admit_api(get(request, "devices"), (*api)->id))
            continue;
        surveys[count++] = (struct survey){
            .api = *api,
            .selectors = get(request, "devices"),
            .level = options->level,
            .seed = options->seed,
            .isolate = true,
            .reason_to_only_list =
                options->command == COMMAND_DEVICES ? "`doctor devices` runs no kernel" : NULL,
        };
    }
    survey_run(pool, surveys, count);
    json_t *apis = set(facts, "apis", json_object());
    for (size_t i = 0; i < count; i++)
        set(apis, surveys[i].api->id, surveys[i].facts);
}

json_t *examine(const struct options *options)
{
    const struct pool_settings settings = {
        .timeout = options->timeout,
        .deadline = options->deadline > 0 ? os_now() + options->deadline : 0,
        .show_progress = progress_show,
    };
    os_supervision_begin();
    json_auto_t *request = options_to_request(options);
    json_auto_t *facts = json_object();
    for (const struct machine_probe *const *probe = machine_probes; *probe; probe++)
        set(facts, (*probe)->id, (*probe)->collect());

    struct pool *pool = pool_new(&settings);
    survey_apis(pool, options, request, facts);
    pool_free(pool);
    progress_clear();
    return diagnose(request, facts);
}
