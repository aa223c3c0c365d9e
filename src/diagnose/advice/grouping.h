/* Saying in a few words which of a check's cases failed. */
#pragma once

#include "base/json.h"
#include "report/marks.h"

/* The cases with this mark, such as "every q5_K matmul with batch above 8" or "3 of 14 q5_K matmul
 * cases"; null if there is none. "Every" is said only if no such case ran with another outcome. The
 * caller frees it. */
char *describe_cases(const json_t *check, enum case_mark mark);
