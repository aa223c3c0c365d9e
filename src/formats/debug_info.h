/* What an ELF file offers for naming the frames of a stack. */
#pragma once

#include "base/json.h"

/* Null if the file cannot be read as ELF; else
 *   has_symbols     it has a table of all its functions, which strip removes
 *   has_debug_info  it, or its debug file, has source lines
 *   build_id?
 *   debug_link?     the name of the separate debug file that it asks for
 *   debug_file?     where that file is, found by this name or by build id */
json_t *debug_info_describe(const char *path);
