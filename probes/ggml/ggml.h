/* What the files of the ggml probe share. Its calls are declared here, because an app comes without
 * headers; these have not changed since December 2024. */
#pragma once

#include <stdint.h>

#include "compute/listing.h"
#include "compute/loader.h"
#include "tensor/cases.h"

struct ggml_init_params {
    size_t size;
    void *memory;
    bool no_alloc;
};

void *ggml_init(struct ggml_init_params params);
void ggml_free(void *context);
size_t ggml_tensor_overhead(void);
size_t ggml_graph_overhead(void);
void *ggml_new_tensor_2d(void *context, int type, int64_t columns, int64_t rows);
void *ggml_mul_mat(void *context, void *weights, void *activations);
void *ggml_get_rows(void *context, void *table, void *rows);
void *ggml_new_graph(void *context);
void ggml_build_forward_expand(void *graph, void *tensor);
const char *ggml_version(void);
const char *ggml_commit(void);
const char *ggml_backend_reg_name(void *registration);
size_t ggml_backend_reg_dev_count(void *registration);
void *ggml_backend_reg_dev_get(void *registration, size_t index);
const char *ggml_backend_dev_name(void *device);
const char *ggml_backend_dev_description(void *device);
int ggml_backend_dev_type(void *device);
void ggml_backend_dev_memory(void *device, size_t *available, size_t *total);
void ggml_backend_dev_get_props(void *device, void *properties);
void *ggml_backend_dev_buffer_type(void *device);
bool ggml_backend_buft_is_host(void *buffer_type);
bool ggml_backend_dev_supports_op(void *device, const void *tensor);
void *ggml_backend_dev_init(void *device, const char *parameters);
void ggml_backend_free(void *backend);
void *ggml_backend_alloc_ctx_tensors(void *context, void *backend);
void ggml_backend_buffer_free(void *buffer);
void ggml_backend_tensor_set(void *tensor, const void *data, size_t offset, size_t size);
void ggml_backend_tensor_get(const void *tensor, void *data, size_t offset, size_t size);
int ggml_backend_graph_compute(void *backend, void *graph);

#define GGML_CALLS(REQUIRED, OPTIONAL)                                                             \
    REQUIRED(ggml_init)                                                                            \
    REQUIRED(ggml_free)                                                                            \
    REQUIRED(ggml_tensor_overhead)                                                                 \
    REQUIRED(ggml_graph_overhead)                                                                  \
    REQUIRED(ggml_new_tensor_2d)                                                                   \
    REQUIRED(ggml_mul_mat)                                                                         \
    REQUIRED(ggml_get_rows)                                                                        \
    REQUIRED(ggml_new_graph)                                                                       \
    REQUIRED(ggml_build_forward_expand)                                                            \
    REQUIRED(ggml_backend_reg_name)                                                                \
    REQUIRED(ggml_backend_reg_dev_count)                                                           \
    REQUIRED(ggml_backend_reg_dev_get)                                                             \
    REQUIRED(ggml_backend_dev_name)                                                                \
    REQUIRED(ggml_backend_dev_description)                                                         \
    REQUIRED(ggml_backend_dev_type)                                                                \
    REQUIRED(ggml_backend_dev_memory)                                                              \
    REQUIRED(ggml_backend_dev_get_props)                                                           \
    REQUIRED(ggml_backend_dev_buffer_type)                                                         \
    REQUIRED(ggml_backend_buft_is_host)                                                            \
    REQUIRED(ggml_backend_dev_supports_op)                                                         \
    REQUIRED(ggml_backend_dev_init)                                                                \
    REQUIRED(ggml_backend_free)                                                                    \
    REQUIRED(ggml_backend_alloc_ctx_tensors)                                                       \
    REQUIRED(ggml_backend_buffer_free)                                                             \
    REQUIRED(ggml_backend_tensor_set)                                                              \
    REQUIRED(ggml_backend_tensor_get)                                                              \
    REQUIRED(ggml_backend_graph_compute)                                                           \
    OPTIONAL(ggml_version)                                                                         \
    OPTIONAL(ggml_commit)

extern struct ggml_calls {
    GGML_CALLS(LOADER_POINTER, LOADER_POINTER)
} ggml;

/* The app as an API. Its loader is the file that brings ggml in. Its drivers are the backends:
 * {library, path, backend, plugin, files[]}, where `files` are the variants that ggml chooses from.
 * `not_started` says why its backends cannot be started, and `apart` that it has no registry. */
json_t *ggml_discover(const json_t *environment);

struct proposals;
void ggml_propose(struct proposals *proposals, const json_t *facts);

/* Announces the devices of a backend's registration, and reports it under `registered`:
 * {backend, library, api_version, device_count}. */
void ggml_list_devices(void *registration);

void ggml_check(const struct listed_device *device, enum level level, uint64_t seed);
