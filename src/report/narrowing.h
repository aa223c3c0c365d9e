/* The options that make a verdict say less than it seems to. They are read from a report's
 * `request`, which every saved report has too. */
#pragma once

#include "base/json.h"

#define NARROWING_OPENING "Narrowed by "

/* [{option, value}], such as "--op" and "matmul". */
json_t *narrowing_options(const json_t *request);

bool is_narrowed(const json_t *request);

/* "Narrowed by --op matmul.", or "". The caller frees it. */
char *narrowing_sentence(const json_t *request);
