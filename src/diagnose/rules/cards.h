/* The parts of the rules on cards that have files of their own. */
#pragma once

#include "diagnose/diagnosis.h"

/* Explains the gaps that MIG mode leaves, once NVIDIA's driver has been judged. */
void judge_mig(struct diagnosis *diagnosis);

/* Adds `vulkan` to the diagnosis's `ggml`, and names the devices that the backend cannot use. */
void judge_ggmls_vulkan_devices(struct diagnosis *diagnosis);
