/* Questions about the entries of facts.memory (memory/memory_test.h). They read nothing else. */
#pragma once

#include "base/json.h"

/* Why a test or a pair's copies did not run, or null. */
const char *memory_skip_reason(const json_t *entry);

/* Whether the test saw anything but the pattern. */
bool memory_test_saw_faults(const json_t *test);

/* Whether it did so only with a buffer over 4 GiB, and not in the same memory in small ones. */
bool memory_test_wrapped(const json_t *test);

/* Whether the test ran to its end on some memory, and that held the patterns. */
bool memory_test_passed(const json_t *test);

/* Whether one of a pair's copies failed or arrived wrong. */
bool copy_went_wrong(const json_t *copy);

/* Whether all of a pair's copies were made, and arrived right. */
bool copies_passed(const json_t *pair);
