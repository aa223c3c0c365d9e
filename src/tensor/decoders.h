/* The decoders of tensor/types.h. */
#pragma once

#include <stdint.h>

typedef void decoder(const void *blocks, float *values_ret, int64_t length);

decoder decode_f32, decode_f16, decode_bf16, decode_i32, decode_q4_0, decode_q4_1, decode_q5_0,
    decode_q5_1, decode_q8_0, decode_q2_K, decode_q3_K, decode_q4_K, decode_q5_K, decode_q6_K,
    decode_iq4_nl, decode_iq4_xs, decode_mxfp4;
