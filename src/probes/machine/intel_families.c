#include "probes/machine/intel_families.h"

enum { LEGACY = 1, OPENCL_ONLY = 2, DISCRETE = 4 };

/* The first match counts. Distributions backport, so a kernel version here only ever explains a
 * driver that is seen not to bind. */
static const struct family {
    unsigned first, last;
    const char *name;
    unsigned traits;
    const char *first_kernel, *first_runtime;
} families[] = {
#define FAMILY(from, to, title, ...)                                                               \
    {                                                                                              \
        .first = (from), .last = (to), .name = (title), __VA_ARGS__                                \
    }
    FAMILY(0x1602, 0x163E, "Broadwell", .traits = LEGACY | OPENCL_ONLY),
    FAMILY(0x0A84, 0x0A84, "Apollo Lake", .traits = LEGACY | OPENCL_ONLY),
    FAMILY(0x1A84, 0x1A85, "Apollo Lake", .traits = LEGACY | OPENCL_ONLY),
    FAMILY(0x5A84, 0x5A85, "Apollo Lake", .traits = LEGACY | OPENCL_ONLY),
    FAMILY(0x3184, 0x3185, "Gemini Lake", .traits = LEGACY | OPENCL_ONLY),
    FAMILY(0x1902, 0x193D, "Skylake", .traits = LEGACY),
    FAMILY(0x5902, 0x593D, "Kaby Lake", .traits = LEGACY),
    FAMILY(0x87C0, 0x87CA, "Amber Lake", .traits = LEGACY),
    FAMILY(0x3E90, 0x3EA9, "Coffee Lake", .traits = LEGACY),
    FAMILY(0x9B21, 0x9BF6, "Comet Lake", .traits = LEGACY, .first_kernel = "5.2"),
    FAMILY(0x8A50, 0x8A5C, "Ice Lake", .traits = LEGACY, .first_kernel = "5.2"),
    FAMILY(0x4500, 0x4571, "Elkhart Lake", .traits = LEGACY | OPENCL_ONLY, .first_kernel = "5.14"),
    FAMILY(0x4E51, 0x4E71, "Jasper Lake", .traits = LEGACY | OPENCL_ONLY, .first_kernel = "5.14"),
    FAMILY(0x9A40, 0x9AF8, "Tiger Lake", .first_kernel = "5.7"),
    FAMILY(0x4C80, 0x4C9A, "Rocket Lake", .first_kernel = "5.13"),
    FAMILY(0x4626, 0x46D4, "Alder Lake", .first_kernel = "5.17"),
    FAMILY(0xA720, 0xA7AD, "Raptor Lake", .first_kernel = "6.1"),
    FAMILY(0x4905, 0x4909, "DG1", .traits = DISCRETE),
    FAMILY(0x4F80, 0x4F88, "Alchemist", .traits = DISCRETE, .first_kernel = "6.2",
           .first_runtime = "22.01"),
    FAMILY(0x5690, 0x56C2, "Alchemist", .traits = DISCRETE, .first_kernel = "6.2",
           .first_runtime = "22.01"),
    FAMILY(0x0BD0, 0x0BDB, "Ponte Vecchio", .traits = DISCRETE),
    FAMILY(0x0B69, 0x0B6E, "Ponte Vecchio", .traits = DISCRETE),
    FAMILY(0x7D41, 0x7D41, "Arrow Lake", .first_kernel = "6.10", .first_runtime = "23.52"),
    FAMILY(0x7D51, 0x7D51, "Arrow Lake", .first_kernel = "6.10", .first_runtime = "23.52"),
    FAMILY(0x7D67, 0x7D67, "Arrow Lake", .first_kernel = "6.10", .first_runtime = "23.52"),
    FAMILY(0x7DD1, 0x7DD1, "Arrow Lake", .first_kernel = "6.10", .first_runtime = "23.52"),
    FAMILY(0x7D40, 0x7DD5, "Meteor Lake", .first_kernel = "6.7", .first_runtime = "22.53"),
    FAMILY(0x6420, 0x64B0, "Lunar Lake", .first_kernel = "6.12", .first_runtime = "24.31"),
    FAMILY(0xE202, 0xE223, "Battlemage", .traits = DISCRETE, .first_kernel = "6.12",
           .first_runtime = "24.31"),
    FAMILY(0xB080, 0xB0B0, "Panther Lake", .first_kernel = "6.17", .first_runtime = "25.05"),
    FAMILY(0xFD80, 0xFD81, "Wildcat Lake", .first_kernel = "6.17", .first_runtime = "25.27"),
    FAMILY(0xD740, 0xD75F, "Nova Lake", .traits = 0),
    FAMILY(0x674C, 0x6750, "Crescent Island", .traits = DISCRETE),
};

/* Haswell, Cherry Trail and everything before them. */
static bool is_too_old(unsigned id)
{
    return id < 0x1000 || (id >= 0x2200 && id < 0x2F00) || (id >= 0xA001 && id <= 0xA012);
}

void intel_describe_family(json_t *gpu, unsigned device_id)
{
    for (const struct family *family = families; family < families + COUNT_OF(families); family++) {
        if (device_id < family->first || device_id > family->last)
            continue;
        set_string(gpu, "family", family->name);
        set_flag(gpu, "discrete", family->traits & DISCRETE);
        set_flag(gpu, "legacy", family->traits & LEGACY);
        set_flag(gpu, "level_zero", !(family->traits & OPENCL_ONLY));
        set_string(gpu, "first_kernel", family->first_kernel);
        set_string(gpu, "first_runtime", family->first_runtime);
        return;
    }
    /* Any other id is newer than this table. */
    set_flag(gpu, is_too_old(device_id) ? "too_old" : "level_zero", true);
}
