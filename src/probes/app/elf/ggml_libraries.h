/* ggml's libraries as ELF files. */
#pragma once

#include "probes/app/ggml_files.h"

/* The library STEM.so of this folder, by the name that programs link, or null. The caller frees it.
 */
char *ggml_library_in(const char *folder, const char *stem);

bool ggml_is_plugin(const char *path);
