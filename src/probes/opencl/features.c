/* Optional features that ggml's OpenCL backend uses, tried and not only asked about.
 *
 * Each is reported as {name, claimed, outcome, failure?, faults?}, where the outcome is "works",
 * "refused", "wrong" or "not tried". */
#include <string.h>

#include "base/embedded.h"
#include "probes/opencl/opencl.h"
#include "report/outcome.h"
#include "tensor/judge.h"
#include "worker/reply.h"

#define WHOLE_GROUPS (2 * GROUP_SIZE)
#define RAGGED_GROUPS (2 * GROUP_SIZE + 5)
#define LARGEST_ALIGNMENT (1 << 20)

enum placement { WHOLE_BUFFER, ALIGNED_SUB_BUFFER, MISALIGNED_SUB_BUFFER };

struct feature {
    const char *name;
    const char *claim; /* the device property that promises it; null if the specification decides */
    const char *define;
    uint32_t items;
    enum placement placement;
    bool try_unclaimed; /* old ggml builds use it without asking */
};

/* What a driver never promised comes last, since a driver may die of it. */
static const struct feature features[] = {
    {.name = "fp16", .claim = "fp16", .define = "-DFP16", .items = WHOLE_GROUPS},
    {.name = "sub_group_reduce",
     .claim = "sub_groups",
     .define = "-DSUB_GROUP_REDUCE",
     .items = WHOLE_GROUPS},
    {.name = "sub_group_shuffle",
     .claim = "sub_group_shuffle",
     .define = "-DSUB_GROUP_SHUFFLE",
     .items = WHOLE_GROUPS},
    {.name = "aligned_sub_buffer", .items = WHOLE_GROUPS, .placement = ALIGNED_SUB_BUFFER},
    {.name = "non_uniform_work_groups",
     .claim = "non_uniform_work_groups",
     .items = RAGGED_GROUPS,
     .try_unclaimed = true},
    {.name = "misaligned_sub_buffer",
     .items = WHOLE_GROUPS,
     .placement = MISALIGNED_SUB_BUFFER,
     .try_unclaimed = true},
};

struct trial {
    struct opencl_device *device;
    const json_t *properties;
    const struct feature *feature;
    size_t origin; /* of the guarded output within its buffer */
    void *program, *kernel, *buffer, *sub_buffer;
};

static size_t origin_for(const struct feature *feature, const json_t *properties)
{
    long long stated = get_integer(properties, "sub_buffer_alignment");
    size_t alignment = stated >= 8 && stated <= LARGEST_ALIGNMENT ? (size_t)stated : 8;
    if (feature->placement == WHOLE_BUFFER)
        return 0;
    return feature->placement == ALIGNED_SUB_BUFFER ? alignment : alignment / 2;
}

static json_t *prepare(struct trial *trial, struct bytes whole)
{
    struct compute_device *base = &trial->device->base;
    /* ggml builds with the newest language version, and before 2.0 groups are always uniform. */
    const char *language = get_string(trial->properties, "newest_opencl_c");
    bool is_first_generation = starts_with(language, "1.");
    AUTO_FREE char *options = format("%s%s %s", is_first_generation ? "" : "-cl-std=CL",
                                     is_first_generation ? "" : language,
                                     trial->feature->define ? trial->feature->define : "");
    json_t *failure =
        opencl_build(trial->device, embedded_features_cl.data, options, &trial->program);
    if (!failure)
        failure = base->find_kernel(base, trial->program, "feature", &trial->kernel);
    if (!failure)
        failure = base->allocate(base, whole.size, &trial->buffer);
    if (!failure)
        failure = base->write(base, trial->buffer, whole);
    if (failure || !trial->origin)
        return failure;
    cl_buffer_region region = {trial->origin, whole.size - trial->origin};
    cl_int code = CL_SUCCESS;
    trial->sub_buffer = cl.clCreateSubBuffer(trial->buffer, CL_MEM_READ_WRITE,
                                             CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    return opencl_failure("clCreateSubBuffer", code);
}

static void clean_up(const struct trial *trial)
{
    struct compute_device *base = &trial->device->base;
    if (trial->sub_buffer)
        base->release(base, RESOURCE_BUFFER, trial->sub_buffer);
    if (trial->buffer)
        base->release(base, RESOURCE_BUFFER, trial->buffer);
    if (trial->kernel)
        base->release(base, RESOURCE_KERNEL, trial->kernel);
    if (trial->program)
        base->release(base, RESOURCE_PROGRAM, trial->program);
}

/* The output is read through the parent buffer, which shows where a sub-buffer really points. */
static json_t *compute(struct trial *trial, struct bytes output)
{
    struct bytes whole = {must_alloc(trial->origin + output.size, 1), trial->origin + output.size};
    memcpy((char *)whole.data + trial->origin, output.data, output.size);
    json_t *failure = prepare(trial, whole);
    struct launch launch = {.buffers = {trial->origin ? trial->sub_buffer : trial->buffer},
                            .buffer_count = 1,
                            .numbers = {GUARD_WORDS},
                            .number_count = 1};
    if (!failure)
        failure = opencl_launch_items(trial->device, trial->kernel, &launch,
                                      (size_t[]){trial->feature->items, 1});
    if (!failure)
        failure = trial->device->base.read(&trial->device->base, trial->buffer, whole);
    memcpy(output.data, (char *)whole.data + trial->origin, output.size);
    free(whole.data);
    clean_up(trial);
    return failure;
}

static void try_feature(struct trial *trial, json_t *result)
{
    double expected[RAGGED_GROUPS];
    double bounds[RAGGED_GROUPS] = {0};
    size_t count = trial->feature->items;
    for (size_t i = 0; i < count; i++)
        expected[i] = (double)i + 1;
    struct tensor_problem problem = {
        .count = count, .row_length = count, .expected = expected, .bounds = bounds};
    struct bytes output = guarded_output_new(count);
    json_t *failure = compute(trial, output);
    json_t *faults = failure ? NULL : tensor_judge(&problem, &output);
    set_string(result, "outcome", failure ? "refused" : faults ? "wrong" : "works");
    if (failure || faults)
        set(result, failure ? "failure" : "faults", failure ? failure : faults);
    free(output.data);
}

void opencl_try_features(struct compute_device *base)
{
    struct opencl_device *device = (struct opencl_device *)base;
    json_auto_t *properties = opencl_describe(device->id);
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        const struct feature *feature = &features[i];
        bool claimed =
            feature->claim ? get_flag(properties, feature->claim) : !feature->try_unclaimed;
        json_t *result = json_pack("{ss sb ss}", "name", feature->name, "claimed", claimed,
                                   "outcome", "not tried");
        if (claimed || feature->try_unclaimed) {
            reply_step(claimed ? "feature" : UNCLAIMED_FEATURE_STEP, feature->name);
            try_feature(&(struct trial){.device = device,
                                        .properties = properties,
                                        .feature = feature,
                                        .origin = origin_for(feature, properties)},
                        result);
        }
        reply_append("features", result);
    }
}
