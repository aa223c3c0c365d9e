/* What Windows' dbghelp.dll knows of MSVC's names and PDB files. Callers free every string. */
#pragma once

#include "base/json.h"

/* "std::runtime_error" for ".?AVruntime_error@std@@". What cannot be read is copied. */
char *debug_help_type_name(const char *decorated);

/* A function's qualified name, without its parameters. What cannot be read is copied. */
char *debug_help_function_name(const char *decorated);

/* Sets `function`, `file` and `line` from a matching PDB in the module's folder. */
void debug_help_name_frame(json_t *frame, const char *module, uint32_t offset);

/* Closes the files that stay open between calls. */
void debug_help_release(void);
