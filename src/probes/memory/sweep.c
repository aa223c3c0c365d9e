#include "probes/memory/sweep.h"

#include <inttypes.h>

#include "os/host.h"
#include "worker/reply.h"

#define LANE_WORDS (BLOCK_WORDS / GROUP_SIZE)
#define ANSWER_BYTES(blocks) ((size_t)(blocks)*GROUP_SIZE * sizeof(uint32_t))
#define SAMPLE_WORDS 512U
#define TIMED_LAUNCHES 5
#define CRAWLING_SECONDS 0.005 /* for one block */

json_t *sweeper_open(struct sweeper *sweeper, struct compute_device *device)
{
    static const char subject[] = "the memory test";
    *sweeper = (struct sweeper){.device = device};
    void *made = NULL;
    reply_step("build", subject);
    json_t *failure = device->build(device, device->programs[PROGRAM_MEMORY], &made);
    if (failure)
        return failure;
    sweeper->program = made;
    reply_step("kernel", subject);
    failure = device->find_kernel(device, sweeper->program, "memory_fill", &sweeper->fill);
    if (!failure)
        failure = device->find_kernel(device, sweeper->program, "memory_verify", &sweeper->verify);
    if (failure)
        return failure;
    reply_step("upload", subject);
    failure = device->allocate(device, ANSWER_BYTES(SLICE_BLOCKS), &made);
    if (failure)
        return failure;
    sweeper->answers = made;
    /* A driver that allocates at the first use must do so while there is room. */
    AUTO_FREE void *zeros = must_alloc(ANSWER_BYTES(SLICE_BLOCKS), 1);
    return device->write(device, made, (struct bytes){zeros, ANSWER_BYTES(SLICE_BLOCKS)});
}

void sweeper_close(struct sweeper *sweeper)
{
    struct compute_device *device = sweeper->device;
    reply_step("release", "the memory test");
    if (sweeper->answers)
        device->release(device, RESOURCE_BUFFER, sweeper->answers);
    if (sweeper->verify)
        device->release(device, RESOURCE_KERNEL, sweeper->verify);
    if (sweeper->fill)
        device->release(device, RESOURCE_KERNEL, sweeper->fill);
    if (sweeper->program)
        device->release(device, RESOURCE_PROGRAM, sweeper->program);
}

static void announce(const char *step, struct slice slice)
{
    AUTO_FREE char *subject =
        format("the memory test, %s into buffer %zu",
               size_text((uint64_t)slice.first_block * BLOCK_BYTES).text, slice.buffer->number);
    reply_step(step, subject);
}

static json_t *launch_on(const struct sweeper *sweeper, struct slice slice, bool verifies)
{
    const struct launch launch = {
        .buffers = {slice.buffer->handle, sweeper->answers},
        .buffer_count = verifies ? 2 : 1,
        .numbers = {slice.first_block, slice.buffer->first_label + slice.first_block,
                    slice.inverse ? UINT32_MAX : 0},
        .number_count = 3,
        .groups = {slice.blocks, 1},
    };
    announce("launch", slice);
    return sweeper->device->launch(sweeper->device, verifies ? sweeper->verify : sweeper->fill,
                                   &launch);
}

json_t *slice_fill(const struct sweeper *sweeper, struct slice slice)
{
    return launch_on(sweeper, slice, false);
}

/* One quick launch among several is enough, so neither compiling nor a busy host counts. */
json_t *sweeper_time(const struct sweeper *sweeper, bool *crawls_ret)
{
    const struct tested_buffer scratch = {.handle = sweeper->answers};
    json_t *failure = NULL;
    *crawls_ret = true;
    for (int i = 0; i < TIMED_LAUNCHES && *crawls_ret && !failure; i++) {
        double start = os_now();
        failure = slice_fill(sweeper, (struct slice){.buffer = &scratch, .blocks = 1});
        *crawls_ret = os_now() - start > CRAWLING_SECONDS;
    }
    return failure;
}

/* Here and below, a word is counted from the start of its buffer. */
static uint64_t expected_at(struct slice slice, uint64_t word)
{
    return pattern_word(slice.buffer->first_label, word, slice.inverse);
}

static json_t *read_words(const struct sweeper *sweeper, struct slice slice, uint64_t word,
                          uint64_t *words_ret, size_t count)
{
    return sweeper->device->read_at(sweeper->device, slice.buffer->handle, word * sizeof word,
                                    (struct bytes){words_ret, count * sizeof word});
}

static void add_to(json_t *faults, const char *key, long long count)
{
    if (count)
        set_integer(faults, key, get_integer(faults, key) + count);
}

static void note_first(json_t *faults, struct slice slice, uint64_t word, uint64_t found)
{
    if (has(faults, "first"))
        return;
    json_t *first = set(faults, "first", json_object());
    set_integer(first, "buffer", (long long)slice.buffer->number);
    set_integer(first, "buffer_bytes", (long long)slice.buffer->bytes);
    set_integer(first, "offset", (long long)word * (long long)sizeof word);
    set_format(first, "expected", "%016" PRIx64, expected_at(slice, word));
    set_format(first, "found", "%016" PRIx64, found);
}

struct answers {
    long long wrong_words, unanswered;
    uint64_t first_word;
};

static json_t *ask_kernel(const struct sweeper *sweeper, struct slice slice, struct answers *sum)
{
    *sum = (struct answers){.first_word = UINT64_MAX};
    json_t *failure = launch_on(sweeper, slice, true);
    if (failure)
        return failure;
    AUTO_FREE uint32_t *answers = must_alloc(ANSWER_BYTES(slice.blocks), 1);
    announce("read back", slice);
    failure = sweeper->device->read(sweeper->device, sweeper->answers,
                                    (struct bytes){answers, ANSWER_BYTES(slice.blocks)});
    for (uint32_t i = 0; !failure && i < slice.blocks * GROUP_SIZE; i++) {
        uint64_t start = (uint64_t)(slice.first_block + i / GROUP_SIZE) * BLOCK_WORDS;
        uint32_t lane = i % GROUP_SIZE;
        uint32_t answer = answers[i] ^ (uint32_t)expected_at(slice, start + lane);
        uint32_t count = answer & 0xFFFF;
        uint32_t first = answer >> 16;
        if (count && count <= LANE_WORDS && first < BLOCK_WORDS && first % GROUP_SIZE == lane) {
            sum->wrong_words += count;
            sum->first_word = least_of(sum->first_word, start + first);
        } else if (answer) {
            sum->unanswered++;
        }
    }
    /* Of many garbled answers, a few look possible by chance. */
    if (sum->unanswered > slice.blocks * GROUP_SIZE / 2)
        sum->wrong_words = 0;
    return failure;
}

/* The host reads by another path than the kernels', which may both be wrong in the same way. */
static json_t *sample(const struct sweeper *sweeper, struct slice slice, uint64_t start,
                      json_t *faults)
{
    uint64_t words[SAMPLE_WORDS] = {0};
    json_t *failure = read_words(sweeper, slice, start, words, SAMPLE_WORDS);
    long long wrong = 0;
    for (uint32_t i = 0; !failure && i < SAMPLE_WORDS; i++)
        if (words[i] != expected_at(slice, start + i) && !wrong++)
            note_first(faults, slice, start + i, words[i]);
    add_to(faults, "wrong_sampled", wrong);
    add_to(faults, "spoiled_samples", wrong > SAMPLE_WORDS / 2);
    return failure;
}

json_t *slice_verify(const struct sweeper *sweeper, struct slice slice, json_t *faults)
{
    struct answers sum;
    json_t *failure = ask_kernel(sweeper, slice, &sum);
    add_to(faults, "wrong_words", sum.wrong_words);
    add_to(faults, "unanswered", sum.unanswered);
    if (sum.wrong_words && !has(faults, "first")) {
        uint64_t found = 0;
        failure = read_words(sweeper, slice, sum.first_word, &found, 1);
        if (!failure)
            note_first(faults, slice, sum.first_word, found);
    }
    uint64_t start = (uint64_t)slice.first_block * BLOCK_WORDS;
    uint64_t end = start + (uint64_t)slice.blocks * BLOCK_WORDS;
    if (!failure)
        failure = sample(sweeper, slice, start, faults);
    return failure ? failure : sample(sweeper, slice, end - SAMPLE_WORDS, faults);
}

json_t *slice_try_verifier(const struct sweeper *sweeper, struct slice slice, json_t *faults)
{
    slice.blocks = 1;
    slice.inverse = !slice.inverse;
    struct answers sum;
    json_t *failure = ask_kernel(sweeper, slice, &sum);
    if (!failure && !sum.wrong_words)
        set_flag(faults, "blind", true);
    return failure;
}
