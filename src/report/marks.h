/* The letters in which a check records what became of each case. */
#pragma once

enum case_mark {
    MARK_PASSED = 'p',
    MARK_UNSUPPORTED = 'u',
    MARK_WRONG = 'w',
    MARK_BROKE = 'b', /* a call failed */
    MARK_DIED = 'd',
    MARK_LEFT_OUT = 'l',
};

/* ggml has other kernels for one column, for up to eight, and for more. */
enum batch_class { BATCH_ONE, BATCH_SMALL, BATCH_LARGE, BATCH_NONE };

/* Between the marks of the three classes, for an op that has batches. */
#define BATCH_SEPARATOR '|'
