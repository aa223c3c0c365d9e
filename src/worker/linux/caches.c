#include "worker/linux/caches.h"

#include <sys/stat.h>
#include <unistd.h>

#include "os/environment.h"

/* HOME itself stays, since drivers and loaders also read their settings from it. */
static const struct cache {
    const char *variable;
    const char *base, *below; /* its place if the variable is unset; null if XDG_CACHE_HOME rules */
} caches[] = {
    {"XDG_CACHE_HOME", "HOME", ".cache"},
    {"CUDA_CACHE_PATH", "HOME", ".nv/ComputeCache"}, /* NVIDIA's OpenCL too */
    {"__GL_SHADER_DISK_CACHE_PATH", "HOME", ".nv/GLCache"},
    {"GGML_OPENCL_KERNEL_CACHE_DIR", "TMPDIR", "llama.cpp/cl-cache"},
    {"CCACHE_DIR", "HOME", ".ccache"},
    {.variable = "POCL_CACHE_DIR"},
    {.variable = "MESA_SHADER_CACHE_DIR"},
    {.variable = "MESA_GLSL_CACHE_DIR"},
    {.variable = "NEO_CACHE_DIR"},
    {.variable = "cl_cache_dir"},
    {.variable = "l0_cache_dir"},
    {.variable = "SYCL_CACHE_DIR"},
    {.variable = "AMD_COMGR_CACHE_DIR"},
    {.variable = "AMD_VK_PIPELINE_CACHE_PATH"},
};

static char *place_of(const struct cache *cache, const json_t *changes)
{
    const char *given = environment_get(changes, cache->variable);
    /* ggml takes these words for a switch. */
    bool is_ggmls = starts_with(cache->variable, "GGML_");
    if (given && is_ggmls && contains_word("0 off none disable disabled", given))
        return NULL;
    if (given && *given && !(is_ggmls && contains_word("1 default", given)))
        return must_copy(given);
    const char *base = cache->base ? environment_get(changes, cache->base) : NULL;
    if (!base && is_ggmls)
        base = "/tmp";
    return base ? format("%s/%s", base, cache->below) : NULL;
}

/* By the nearest folder that exists. In one that all share, the first to come takes the name. */
static bool is_for_others(const char *place, bool has_one_name_for_all)
{
    struct stat status;
    if (stat(place, &status) == 0)
        return status.st_uid != 0 || (has_one_name_for_all && status.st_mode & S_IWOTH);
    AUTO_FREE char *folder = folder_of(place);
    return !same(folder, place) && is_for_others(folder, has_one_name_for_all);
}

json_t *caches_kept_apart(const json_t *changes, const char *scratch)
{
    json_t *all = changes ? json_deep_copy(changes) : json_object();
    for (size_t i = 0; i < COUNT_OF(caches) && geteuid() == 0; i++) {
        AUTO_FREE char *place = place_of(&caches[i], changes);
        if (!place || !is_for_others(place, starts_with(caches[i].variable, "GGML_")))
            continue;
        AUTO_FREE char *own = format("%s/%s", scratch ? scratch : "/dev/null", caches[i].variable);
        mkdir(own, 0700); /* some drivers create only the last folder of their path */
        set_string(all, caches[i].variable, own);
    }
    return all;
}
