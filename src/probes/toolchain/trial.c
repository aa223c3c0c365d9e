/* Compiles, links and runs kernels/toolchain.sycl as CMake would for ggml. */
#include <errno.h>
#include <string.h>

#include "base/apis.h"
#include "base/embedded.h"
#include "base/path_list.h"
#include "base/platform.h"
#include "base/selector.h"
#include "linker/library_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/host.h"
#include "os/output.h"
#include "probes/toolchain/compiler.h"
#include "probes/toolchain/jobs.h"
#include "probes/toolchain/toolchain.h"
#include "report/outcome.h"
#include "report/toolchain_stage.h"

#define RESULT_COUNT 64
#define RUNTIME "libsycl.so"

struct trial {
    const struct pool_settings *settings;
    const json_t *compiler;
    const char *folder, *source;
    uint32_t seed;
};

static char *product_of(const struct trial *trial, const json_t *attempt, const char *extension)
{
    return format("%s/%s%s", trial->folder,
                  string_is(attempt, "configuration", "Debug") ? "debug" : "release", extension);
}

/* CMake puts a project's definitions before the user's flags, which can therefore undo them. */
static json_t *plan(const json_t *cmake, const char *configuration)
{
    bool is_debug = same(configuration, "Debug");
    json_t *attempt = json_pack("{so s[] s[] s[]}", "configuration", new_string(configuration),
                                "definitions", "flags", "link_flags");
    if (is_debug)
        append(attempt, "definitions", new_string("-D" ASSERTIONS_MACRO));
    if (cmake) {
        AUTO_FREE char *flags = cmake_flags_for(cmake, "CMAKE_CXX_FLAGS", configuration);
        AUTO_FREE char *link = cmake_flags_for(cmake, "CMAKE_EXE_LINKER_FLAGS", configuration);
        add_words(get(attempt, "flags"), flags);
        add_words(get(attempt, "link_flags"), link);
    } else {
        add_words(get(attempt, "flags"), environment_get(NULL, "CXXFLAGS"));
        add_words(get(attempt, "flags"), is_debug ? "-g" : "-O3 -DNDEBUG");
        add_words(get(attempt, "link_flags"), environment_get(NULL, "LDFLAGS"));
    }
    stage_set(attempt, STAGE_COMPILE);
    return attempt;
}

static json_t *command_for(const struct trial *trial, const json_t *attempt)
{
    AUTO_FREE char *object = product_of(trial, attempt, ".o");
    AUTO_FREE char *program = product_of(trial, attempt, "");
    bool compiles = stage_of(attempt) == STAGE_COMPILE;
    json_t *command = json_deep_copy(get(trial->compiler, "command"));
    json_array_extend(command, compiles ? get(attempt, "definitions") : NULL);
    json_array_extend(command, get(attempt, "flags"));
    json_array_extend(command, compiles ? NULL : get(attempt, "link_flags"));
    add_words(command, compiles ? "-std=gnu++17 -fsycl -c" : "-fsycl");
    add_word(command, compiles ? trial->source : object);
    add_word(command, "-o");
    add_word(command, compiles ? object : program);
    return command;
}

static void build(const struct trial *trial, json_t *attempts, const json_t *environment)
{
    for (enum stage stage = STAGE_COMPILE; stage <= STAGE_LINK; stage++) {
        struct pool *pool = jobs_begin(trial->settings, COMPILER_PATIENCE);
        FOR_EACH (attempt, attempts) {
            json_auto_t *command = command_for(trial, attempt);
            if (stage_of(attempt) == stage)
                set(attempt, "job",
                    job_start(pool, command, environment, get_string(attempt, "stage"),
                              get_string(attempt, "configuration")));
        }
        pool_free(pool);
        FOR_EACH (attempt, attempts)
            if (stage_of(attempt) == stage && job_succeeded(get(attempt, "job")))
                stage_set(attempt, stage + 1);
    }
}

static bool results_are_right(const struct trial *trial, const char *results)
{
    static const uint32_t weights[] = {3, 5, 7, 11};
    AUTO_TEXT struct text expected = {0};
    for (uint32_t i = 0; i < RESULT_COUNT; i++)
        text_add_item(&expected, " ", "%u", trial->seed + weights[i % COUNT_OF(weights)] * i);
    return same(results, text_view(&expected));
}

static enum stage stage_of_run(const struct trial *trial, const json_t *job)
{
    if (!has(job, "result.said_started"))
        return STAGE_START;
    if (!has(job, "result.said_device"))
        return STAGE_DEVICE;
    if (!job_succeeded(job))
        return STAGE_COMPUTE;
    return results_are_right(trial, get_string(job, "result.said_results")) ? STAGE_DONE
                                                                            : STAGE_RESULTS;
}

/* One at a time, since a device in exclusive mode admits only one process. */
static void run(const struct trial *trial, json_t *attempt, const json_t *environment)
{
    AUTO_FREE char *program = product_of(trial, attempt, "");
    AUTO_FREE char *arguments = format("%u %d", trial->seed, RESULT_COUNT);
    json_auto_t *command = json_array();
    add_word(command, program);
    add_words(command, arguments);
    struct pool *pool = jobs_begin(trial->settings, 1);
    json_t *job =
        job_start(pool, command, environment, "run", get_string(attempt, "configuration"));
    pool_free(pool);
    stage_set(attempt, stage_of_run(trial, set(attempt, "job", job)));
}

/* If `retry` got further it becomes the attempt, and the first failure is kept under `key`. */
static bool adopt_if_further(json_t *attempt, json_t *retry, const char *key)
{
    if (stage_of(retry) <= stage_of(attempt))
        return false;
    json_t *failure = set(retry, key, json_object());
    set_from(failure, "stage", attempt);
    set_from(failure, "job", attempt);
    json_object_update(attempt, retry);
    return true;
}

static void try_without_assertions(const struct trial *trial, json_t *attempt)
{
    AUTO_FREE char *command = array_join(get(attempt, "flags"), " ");
    bool has_assertions = get_count(attempt, "definitions") || contains(command, ASSERTIONS_MACRO);
    if (!has_assertions || stage_of(attempt) > STAGE_LINK || !run_finished(get(attempt, "job")))
        return;
    json_t *retry = json_deep_copy(attempt);
    json_auto_t *retries = json_pack("[o]", retry);
    append(retry, "flags", new_string("-U" ASSERTIONS_MACRO));
    stage_set(retry, STAGE_COMPILE);
    build(trial, retries, NULL);
    if (adopt_if_further(attempt, retry, "with_assertions"))
        return;
    if (run_was_cut_short(get(retry, "job")))
        set(attempt, "unfinished_retry", json_incref(get(retry, "job")));
    else
        set_flag(attempt, "cure_failed", true);
}

/* The compiler's own runtime; null if it has none, or if that is the one in use anyway. */
static json_t *unused_runtime(const struct trial *trial, const json_t *attempt)
{
    AUTO_FREE char *folder = compiler_folder_with(trial->compiler, RUNTIME);
    AUTO_FREE char *library = folder ? format("%s/" RUNTIME, folder) : NULL;
    AUTO_FREE char *soname = library ? library_own_name(library) : NULL;
    if (!soname)
        return NULL;
    AUTO_FREE char *program = product_of(trial, attempt, "");
    AUTO_FREE char *found = library_find(soname, os_exists(program) ? program : NULL, NULL);
    AUTO_FREE char *real_found = found ? os_real_path(found) : NULL;
    AUTO_FREE char *real_own = os_real_path(library);
    if (real_found && real_own && same(real_found, real_own))
        return NULL;
    const char *path = environment_get(NULL, LIBRARY_PATH);
    json_t *runtime = json_object();
    set_string(runtime, "name", soname);
    set_string(runtime, "found", found);
    set_string(runtime, "folder", folder);
    set_path_list(set(runtime, "environment", json_object()), LIBRARY_PATH, folder, path);
    return runtime;
}

/* The linker follows the library path too, for what the runtime itself needs. */
static void try_own_runtime(const struct trial *trial, json_t *toolchain, json_t *attempt)
{
    enum stage stage = stage_of(attempt);
    if (stage == STAGE_COMPILE || stage == STAGE_DONE || !run_finished(get(attempt, "job")))
        return;
    json_auto_t *runtime = unused_runtime(trial, attempt);
    if (!runtime)
        return;
    json_t *retry = json_deep_copy(attempt);
    json_auto_t *retries = json_pack("[o]", retry);
    if (stage == STAGE_LINK)
        build(trial, retries, get(runtime, "environment"));
    if (stage_of(retry) > STAGE_LINK)
        run(trial, retry, get(runtime, "environment"));
    if (adopt_if_further(attempt, retry, "as_given"))
        set(toolchain, "runtime", json_incref(runtime));
    else if (run_was_cut_short(get(retry, "job")))
        set(attempt, "unfinished_retry", json_incref(get(retry, "job")));
}

static void try_builds(const struct trial *trial, json_t *toolchain, const json_t *cmake)
{
    /* The cache's flags are meant for the cache's compiler. */
    const json_t *own = string_is(trial->compiler, "origin", "cache") ? cmake : NULL;
    const char *configuration = get_string(own, "configuration");
    bool is_release = *configuration && !same_ignoring_case(configuration, "Debug");
    append(toolchain, "builds", plan(own, is_release ? configuration : "Release"));
    append(toolchain, "builds", plan(own, "Debug"));
    build(trial, get(toolchain, "builds"), NULL);
    FOR_EACH (attempt, get(toolchain, "builds")) {
        try_without_assertions(trial, attempt);
        if (stage_of(attempt) == STAGE_START)
            run(trial, attempt, NULL);
        try_own_runtime(trial, toolchain, attempt);
    }
}

/* Returns the new file's path, which the caller frees, or null. */
static char *write_source(const char *folder, const char *name, const struct bytes *source)
{
    char *path = format("%s/%s", folder, name);
    if (os_replace_file(path, (const char *)source->data, source->size))
        return path;
    free(path);
    return NULL;
}

static json_t *toolchain_try(const struct pool_settings *settings, const json_t *facts)
{
    json_t *toolchain = json_object();
    AUTO_FREE char *folder = os_make_scratch_folder();
    AUTO_FREE char *probe =
        folder ? write_source(folder, "probe.cpp", &embedded_has_sycl_sycl) : NULL;
    AUTO_FREE char *source =
        probe ? write_source(folder, "test.cpp", &embedded_toolchain_sycl) : NULL;
    if (source)
        compiler_find(toolchain, settings, get(facts, "cmake"), probe);
    else
        set_string(toolchain, "problem", strerror(errno));
    const struct trial trial = {settings, get(toolchain, "compiler"), folder, source, os_nonce()};
    if (get_flag(trial.compiler, "has_sycl"))
        try_builds(&trial, toolchain, get(facts, "cmake"));
    if (folder)
        os_remove_tree(folder);
    return toolchain;
}

static bool lacks_sycl_backend(const json_t *cmake)
{
    return cmake_wants_sycl(cmake) && !get_flag(cmake, "has_sycl_backend");
}

bool toolchain_takes_unbuilt(const char *given, bool was_asked_for)
{
    json_auto_t *cmake = cmake_describe_unbuilt(given);
    return cmake && (was_asked_for || lacks_sycl_backend(cmake));
}

void toolchain_examine(const struct pool_settings *settings, const json_t *request, json_t *facts)
{
    json_t *unbuilt = has(request, "app") && !has(facts, "app")
                          ? cmake_describe_unbuilt(get_string(request, "app"))
                          : NULL;
    if (unbuilt)
        set(facts, "cmake", unbuilt);
    if (get_flag(request, "toolchain") ||
        (string_is(request, "command", "check") && lacks_sycl_backend(get(facts, "cmake")) &&
         selectors_admit_api(get(request, "devices"), API_SYCL)))
        set(facts, "toolchain", toolchain_try(settings, facts));
}
