/* Recognising ggml's libraries by name. What is said of libggml-NAME.so holds for ggml-NAME.dll
 * too, and a name may be a path. */
#pragma once

#include <stdbool.h>

/* The NAME of libggml-NAME.so or libggml-NAME-VARIANT.so; null for another file, and for
 * libggml-base. The caller frees it. */
char *ggml_backend_name_of(const char *path);

bool ggml_is_library_name(const char *name);
bool ggml_is_base_name(const char *name);

/* ggml's libraries, and those of the programs that are built together with it. */
bool ggml_is_family_name(const char *name);
