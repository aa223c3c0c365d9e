/* How APIs and device types are spelt for people. */
#pragma once

/* "OpenCL" for "opencl". An unknown id is returned as it is. */
const char *api_title(const char *id);

/* "GPU" for "gpu". */
const char *type_title(const char *type);
