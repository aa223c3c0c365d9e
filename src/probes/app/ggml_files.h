/* Recognising ggml's libraries, and ggml inside other files. What is said of libggml-NAME.so
 * holds for ggml-NAME.dll too, and a name may be a path. */
#pragma once

#include "base/json.h"

/* The NAME of libggml-NAME.so or libggml-NAME-VARIANT.so; null for another file, and for
 * libggml-base. The caller frees it. */
char *ggml_backend_name_of(const char *path);

bool ggml_is_library_name(const char *name);
bool ggml_is_base_name(const char *name);

/* ggml's libraries, and those of the programs that are built together with it. */
bool ggml_is_family_name(const char *name);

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
