/* Recognising ggml and its backends inside files. */
#pragma once

#include "base/ggml_names.h"
#include "base/json.h"

/* What is linked into a file: {ggml, ollama (flags), backends[] (names)}. Without ggml, `backends`
 * has the GPU runtimes that it links. ollama also has the flags `vulkan_is_optional`,
 * `takes_one_folder` and `skips_jetpack`, if it knows OLLAMA_VULKAN, OLLAMA_LLM_LIBRARY and that a
 * JetPack may be absent. libggml-base and libggml-cpu may have `source_folder`, and of some recent
 * ops the `declared_ops[]` and the `computed_ops[]`. The result stays valid until
 * ggml_files_release(). */
const json_t *ggml_built_into(const char *path);

/* The folders with plugins whose names are compiled into the registry. */
struct strings ggml_compiled_in_folders(const char *registry);

void ggml_files_release(void);
