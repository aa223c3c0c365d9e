/* The sizes of a model's buffers, as libllama itself counts them. */
#include <stdio.h>
#include <string.h>

#include "base/platform.h"
#include "linker/library.h"
#include "probes/ggml/ggml.h"
#include "probes/llama/session.h"
#include "probes/load/devices.h"
#include "probes/load/load.h"

#define MIB 1048576.0
#define MOST_BUFFER_TYPES 64

static void add_bytes(json_t *buffers, const char *buffer, const char *part, double bytes)
{
    const char *label = load_label_of_buffer(buffer);
    json_t *entry = find_by(buffers, "device", label);
    if (!entry)
        json_array_append_new(buffers, entry = json_pack("{ss si si si}", "device", label,
                                                         "weights", 0, "cache", 0, "working", 0));
    set_integer(entry, part, get_integer(entry, part) + (long long)bytes);
    bool is_files_layout =
        contains_word("CPU CPU_Mapped Host", buffer) || ends_with(buffer, "_Host");
    if (same(part, "weights") && same(label, HOST_LABEL) && !is_files_layout)
        set_integer(entry, "repacked", get_integer(entry, "repacked") + (long long)bytes);
}

/* As in "load_tensors: CUDA0 model buffer size = 12.50 MiB". */
static void add_logged(json_t *buffers, const char *line)
{
    char buffer[64] = "";
    char use[16] = "";
    const char *size = strstr(line, " buffer size =");
    if (!size || sscanf(line, "%*s %63s %15s", buffer, use) != 2)
        return;
    const char *part = same(use, "model")                     ? "weights"
                       : contains_word("compute output", use) ? "working"
                                                              : "cache";
    add_bytes(buffers, buffer, part, strtod(size + strlen(" buffer size ="), NULL) * MIB);
}

/* A row of its table, as in "| - CUDA0 (name) | 8 = 2 + (5 = 3 + 1 + 1) + 1 |" for a GPU and in
 * "| - Host | 5 = 3 + 1 + 1 |" for the rest. The three parts follow the last equals sign. */
static void add_row(json_t *buffers, const char *line)
{
    static const char *const parts[] = {"weights", "cache", "working"};
    char buffer[64] = "";
    const char *name = strstr(line, "|   - ");
    char *figure = strrchr(line, '=');
    if (!name || !figure || sscanf(name, "|   - %63s", buffer) != 1)
        return;
    for (size_t i = 0; figure && i < COUNT_OF(parts); i++) {
        add_bytes(buffers, buffer, parts[i], strtod(figure + 1, &figure) * MIB);
        figure = strchr(figure, '+');
    }
}

/* Later releases have only a std::map from a buffer's type to these sizes. */
struct map_node {
#ifdef _WIN32
    const struct map_node *left, *parent, *right;
    bool colour, is_end;
#else
    int colour;
    const struct map_node *parent, *left, *right;
#endif
    void *buffer_type;
    size_t weights, cache, working;
};

struct map {
#ifdef _WIN32
    const struct map_node *end; /* its parent is the root */
#else
    void *comparison, *colour;
    const struct map_node *root, *first, *last;
#endif
    size_t count;
    void *excess[8];
};

/* Returns how many it added. The map is a few hundred bytes, and is left to the worker's end. */
static size_t add_map(json_t *buffers, void *context)
{
    struct map (*breakdown)(void *) = library_symbol(
        llama.library,
        BY_SYSTEM("_Z26llama_get_memory_breakdownPK13llama_context",
                  "?llama_get_memory_breakdown@@YA?AV?$map@PEAUggml_backend_buffer_type@@Ullama_"
                  "memory_breakdown_data@@U?$less@PEAUggml_backend_buffer_type@@@std@@V?$allocator@"
                  "U?$pair@QEAUggml_backend_buffer_type@@Ullama_memory_breakdown_data@@@std@@@4@@"
                  "std@@PEBUllama_context@@@Z"));
    /* The other C++ libraries lay a map out differently. */
    if (!breakdown || library_symbol(llama.library, "_ZNSt3__14coutE"))
        return 0;
    struct map map = breakdown(context);
    if (!map.count || map.count > MOST_BUFFER_TYPES)
        return 0;
    const struct map_node *nodes[MOST_BUFFER_TYPES + 2] = {BY_SYSTEM(map.root, map.end->parent)};
    const struct map_node *none = BY_SYSTEM(NULL, map.end);
    size_t count = 1;
    for (size_t i = 0; i < count && count <= map.count; i++) {
        const char *name = ggml.ggml_backend_buft_name(nodes[i]->buffer_type);
        add_bytes(buffers, name, "weights", (double)nodes[i]->weights);
        add_bytes(buffers, name, "cache", (double)nodes[i]->cache);
        add_bytes(buffers, name, "working", (double)nodes[i]->working);
        if (nodes[i]->left != none)
            nodes[count++] = nodes[i]->left;
        if (nodes[i]->right != none)
            nodes[count++] = nodes[i]->right;
    }
    return count;
}

/* Without a GPU the CPU and BLAS have one working buffer, which a dry context counts for each. */
static void count_shared_buffer_once(json_t *buffers)
{
    json_t *host = json_array_size(buffers) == 1 ? find_by(buffers, "device", HOST_LABEL) : NULL;
    if (host && load_host_device_count())
        set_integer(host, "working", get_integer(host, "working") / load_host_device_count());
}

json_t *llama_buffers(void *context, bool is_dry)
{
    json_t *buffers = json_array();
    bool has_map = is_dry && add_map(buffers, context);
    if (is_dry)
        load_log_clear();
    if (is_dry && !has_map && llama.llama_memory_breakdown_print)
        llama.llama_memory_breakdown_print(context);
    FOR_EACH_STRING (line, *load_log_lines())
        if (!has_map)
            (is_dry ? add_row : add_logged)(buffers, line);
    if (is_dry)
        count_shared_buffer_once(buffers);
    return buffers;
}
