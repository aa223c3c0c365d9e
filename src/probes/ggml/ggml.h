/* What the files of the ggml probe share. Its calls are declared here, because an app comes without
 * headers; these have not changed since December 2024. */
#pragma once

#include <stdint.h>

#include "probes/compute/listing.h"
#include "probes/compute/loader.h"
#include "tensor/ops.h"
#include "tensor/plans.h"

enum { TYPE_F32 = 0 };

struct ggml_init_params {
    size_t size;
    void *memory;
    bool no_alloc;
};

struct ggml_type_traits {
    const char *name;
    int64_t block_length, interleave;
    size_t block_bytes;
    bool is_quantized;
    void (*to_float)(const void *blocks, float *values, int64_t length);
};

void *ggml_init(struct ggml_init_params params);
void ggml_free(void *context);
size_t ggml_tensor_overhead(void);
size_t ggml_graph_overhead(void);
void *ggml_new_tensor_3d(void *context, int type, int64_t length, int64_t rows, int64_t slices);
void *ggml_reshape_3d(void *context, void *tensor, int64_t length, int64_t rows, int64_t slices);
void *ggml_permute(void *context, void *tensor, int first, int second, int third, int fourth);
void *ggml_cont(void *context, void *tensor);
void *ggml_cpy(void *context, void *source, void *destination);
void *ggml_add(void *context, void *rows, void *other);
void *ggml_mul(void *context, void *rows, void *other);
void *ggml_scale(void *context, void *rows, float factor);
void *ggml_silu(void *context, void *rows);
void *ggml_gelu(void *context, void *rows);
void *ggml_rms_norm(void *context, void *rows, float epsilon);
void *ggml_norm(void *context, void *rows, float epsilon);
void *ggml_group_norm(void *context, void *image, int groups, float epsilon);
void *ggml_soft_max_ext(void *context, void *rows, void *mask, float scale, float bias);
void *ggml_rope_ext(void *context, void *rows, void *positions, void *factors, int length, int mode,
                    int trained_context, float base, float scale, float extrapolation,
                    float attention, float beta_fast, float beta_slow);
void *ggml_mul_mat_id(void *context, void *experts, void *activations, void *choices);
void *ggml_flash_attn_ext(void *context, void *queries, void *keys, void *values, void *mask,
                          float scale, float bias, float cap);
void *ggml_argsort(void *context, void *rows, int order);
void *ggml_im2col(void *context, void *filter, void *image, int stride_x, int stride_y,
                  int padding_x, int padding_y, int dilation_x, int dilation_y, bool is_2d,
                  int type);
int ggml_graph_n_nodes(void *graph);
void *ggml_graph_node(void *graph, int index);
const struct ggml_type_traits *ggml_get_type_traits(int type);
size_t ggml_quantize_chunk(int type, const float *values, void *blocks, int64_t start, int64_t rows,
                           int64_t length, const float *importance);
void *ggml_set_rows(void *context, void *destination, void *rows, void *places);
void *ggml_swiglu_split(void *context, void *gate, void *up);
void *ggml_mul_mat(void *context, void *weights, void *activations);
void *ggml_get_rows(void *context, void *table, void *rows);
void *ggml_new_graph(void *context);
void ggml_build_forward_expand(void *graph, void *tensor);
void ggml_log_set(void (*callback)(int level, const char *text, void *data), void *data);
const char *ggml_version(void);
const char *ggml_commit(void);
const char *ggml_backend_reg_name(void *registration);
size_t ggml_backend_reg_dev_count(void *registration);
void *ggml_backend_reg_dev_get(void *registration, size_t index);
void *ggml_backend_reg_get_proc_address(void *registration, const char *name);
void *ggml_backend_dev_backend_reg(void *device);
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
void *ggml_backend_alloc_ctx_tensors_from_buft(void *context, void *buffer_type);
void *ggml_backend_buft_alloc_buffer(void *buffer_type, size_t size);
void ggml_backend_buffer_free(void *buffer);
void ggml_backend_tensor_set(void *tensor, const void *data, size_t offset, size_t size);
void ggml_backend_tensor_get(const void *tensor, void *data, size_t offset, size_t size);
int ggml_backend_graph_compute(void *backend, void *graph);

#define GGML_CALLS(REQUIRED, OPTIONAL)                                                             \
    REQUIRED(ggml_init)                                                                            \
    REQUIRED(ggml_free)                                                                            \
    REQUIRED(ggml_tensor_overhead)                                                                 \
    REQUIRED(ggml_graph_overhead)                                                                  \
    REQUIRED(ggml_new_tensor_3d)                                                                   \
    REQUIRED(ggml_reshape_3d)                                                                      \
    REQUIRED(ggml_permute)                                                                         \
    REQUIRED(ggml_cont)                                                                            \
    REQUIRED(ggml_cpy)                                                                             \
    REQUIRED(ggml_add)                                                                             \
    REQUIRED(ggml_mul)                                                                             \
    REQUIRED(ggml_scale)                                                                           \
    REQUIRED(ggml_silu)                                                                            \
    REQUIRED(ggml_gelu)                                                                            \
    REQUIRED(ggml_rms_norm)                                                                        \
    REQUIRED(ggml_norm)                                                                            \
    REQUIRED(ggml_group_norm)                                                                      \
    REQUIRED(ggml_soft_max_ext)                                                                    \
    REQUIRED(ggml_rope_ext)                                                                        \
    REQUIRED(ggml_mul_mat_id)                                                                      \
    REQUIRED(ggml_flash_attn_ext)                                                                  \
    REQUIRED(ggml_argsort)                                                                         \
    REQUIRED(ggml_im2col)                                                                          \
    REQUIRED(ggml_graph_n_nodes)                                                                   \
    REQUIRED(ggml_graph_node)                                                                      \
    REQUIRED(ggml_get_type_traits)                                                                 \
    REQUIRED(ggml_quantize_chunk)                                                                  \
    OPTIONAL(ggml_set_rows)                                                                        \
    OPTIONAL(ggml_swiglu_split)                                                                    \
    REQUIRED(ggml_mul_mat)                                                                         \
    REQUIRED(ggml_get_rows)                                                                        \
    REQUIRED(ggml_new_graph)                                                                       \
    REQUIRED(ggml_build_forward_expand)                                                            \
    REQUIRED(ggml_backend_reg_name)                                                                \
    REQUIRED(ggml_backend_reg_dev_count)                                                           \
    REQUIRED(ggml_backend_reg_dev_get)                                                             \
    REQUIRED(ggml_backend_reg_get_proc_address)                                                    \
    REQUIRED(ggml_backend_dev_backend_reg)                                                         \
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
    REQUIRED(ggml_backend_alloc_ctx_tensors_from_buft)                                             \
    REQUIRED(ggml_backend_buft_alloc_buffer)                                                       \
    REQUIRED(ggml_backend_buffer_free)                                                             \
    REQUIRED(ggml_backend_tensor_set)                                                              \
    REQUIRED(ggml_backend_tensor_get)                                                              \
    REQUIRED(ggml_backend_graph_compute)                                                           \
    OPTIONAL(ggml_log_set)                                                                         \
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

/* Call before a backend starts, since one tells only the log what it computes on. */
void ggml_listen_to_log(void);

/* Announces the devices of a backend's registration, and reports it under `registered`:
 * {backend, library, api_version, device_count}. */
void ggml_list_devices(void *registration);

/* Finds the types of weights that this build knows, and reports their names as `types`. */
void ggml_learn_types(void *base);

/* Those types, with the build's own decoder for the ones that doctor has none for. */
const struct tensor_type *ggml_weight_types(size_t *count_ret);

/* One case as ggml's tensors. */
struct ggml_case {
    void *inputs[MOST_INPUTS];
    void *output[3]; /* guard, results, guard: made in this order, so they lie in it too */
    void *nodes;     /* the graph; null if this build has no such op */
};

/* With room for one case's tensors, but not for their data. */
void *ggml_new_case_context(void);

/* Whether the input's slices are interleaved in memory. */
bool ggml_input_is_view(const struct tensor_case *shape, size_t input);

/* The first input goes into `weights_context`, unless that is null. */
struct ggml_case ggml_describe_case(void *context, void *weights_context,
                                    const struct tensor_case *shape,
                                    const struct tensor_problem *problem);

/* The kind of buffer, other than the device's usual one, in which llama.cpp would keep the weights
 * of this matmul or matmul_id; or null. Such weights are uploaded whole, and cannot be read back.
 */
void *ggml_repacking_buffer_type(void *device, const struct tensor_case *shape);

/* The cases that the request (compute/serve.h) asks of a started device. Reports `has_rare_shapes`
 * if it leaves some for later (ggml/rare_shapes.h). */
struct tensor_plan ggml_plan(const struct listed_device *device, enum level level);

void ggml_check(const struct listed_device *device, enum level level, uint64_t seed);
