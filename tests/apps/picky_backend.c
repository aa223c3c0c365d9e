/* A ggml plugin around the test backend (tests/fakes/ggml_backend.cpp), which lies beside it as
 * libinner.so. Its settings are the targets of links there, since doctor would blame variables:
 *   pick    "OP TYPE LEAST MOST": the variable DUE is set while a graph has a node with this op,
 *           this type of first operand, and a batch in this range
 *   once    if it is there, the first such graph removes `pick`
 *   lacks   an op that is unsupported */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REGISTRATION_DEVICE = 3, DEVICE_INIT = 5, DEVICE_SUPPORTS = 9, BACKEND_COMPUTE = 11 };

/* The start of ggml 0.9's. */
struct tensor {
    int type;
    void *buffer;
    int64_t counts[4];
    size_t strides[4];
    int op, parameters[16], flags;
    const struct tensor *operand;
};

const char *ggml_op_name(int op);
const char *ggml_type_name(int type);
int ggml_graph_n_nodes(void *graph);
struct tensor *ggml_graph_node(void *graph, int index);

static void **(*inner_init)(void *, const char *);
static int (*inner_compute)(void *, void *);
static bool (*inner_supports)(void *, const struct tensor *);

struct line {
    char text[PATH_MAX];
};

static struct line beside(const char *name)
{
    Dl_info self = {0};
    dladdr(&inner_init, &self);
    struct line path = {""};
    snprintf(path.text, sizeof path.text, "%.*s/%s",
             (int)(strrchr(self.dli_fname, '/') - self.dli_fname), self.dli_fname, name);
    return path;
}

static struct line setting(const char *name)
{
    struct line value = {""};
    return readlink(beside(name).text, value.text, sizeof value.text - 1) < 0 ? (struct line){""}
                                                                              : value;
}

static bool is_picked(const struct tensor *node)
{
    struct line pick = setting("pick");
    char start[64];
    if (!node->operand)
        return false;
    size_t length = (size_t)snprintf(start, sizeof start, "%s %s ", ggml_op_name(node->op),
                                     ggml_type_name(node->operand->type));
    if (strncmp(pick.text, start, length) != 0)
        return false;
    char *rest = NULL;
    long least = strtol(pick.text + length, &rest, 10);
    return node->counts[1] >= least && node->counts[1] <= strtol(rest, NULL, 10);
}

static int compute(void *backend, void *graph)
{
    for (int i = 0; i < ggml_graph_n_nodes(graph); i++)
        if (is_picked(ggml_graph_node(graph, i)))
            setenv("DUE", "1", 1);
    if (getenv("DUE") && *setting("once").text)
        unlink(beside("pick").text);
    int status = inner_compute(backend, graph);
    unsetenv("DUE");
    return status;
}

static void **init(void *device, const char *parameters)
{
    void **backend = inner_init(device, parameters);
    inner_compute = backend[BACKEND_COMPUTE];
    backend[BACKEND_COMPUTE] = compute;
    return backend;
}

static bool supports(void *device, const struct tensor *node)
{
    return strcmp(setting("lacks").text, ggml_op_name(node->op)) != 0 &&
           inner_supports(device, node);
}

void *ggml_backend_init(void);

void *ggml_backend_init(void)
{
    void **(*inner)(void) =
        dlsym(dlopen(beside("libinner.so").text, RTLD_NOW), "ggml_backend_init");
    void **registration = inner();
    void **(*get_device)(void *, size_t) = registration[REGISTRATION_DEVICE];
    void **device = get_device(registration, 0);
    inner_init = device[DEVICE_INIT];
    inner_supports = device[DEVICE_SUPPORTS];
    device[DEVICE_INIT] = init;
    device[DEVICE_SUPPORTS] = supports;
    return registration;
}
