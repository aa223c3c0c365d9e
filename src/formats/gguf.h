/* The header of a GGUF file of version 2 or 3. */
#pragma once

#include "formats/model_header.h"

#define GGUF_MAGIC "GGUF"

/* Reads a file that starts with GGUF_MAGIC. The vocabulary is passed over and not kept. A tensor of
 * an unknown type reaches to the next one. Damage may also be of the kinds "byte-swapped" and
 * "version". */
void gguf_read(const struct large_file *file, struct model_header *header);
