/* The names of the APIs' error codes, without loading anything. Null for an unknown code. */
#pragma once

const char *opencl_code_name(long long code);
const char *vulkan_code_name(long long code);
/* Only in a build with DOCTOR_LEVEL_ZERO. */
const char *level_zero_code_name(long long code);
