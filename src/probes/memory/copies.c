#include "probes/memory/copies.h"

#include "probes/compute/listing.h"
#include "probes/memory/budget.h"
#include "worker/reply.h"

/* Drivers choose their path by size. */
static const size_t sizes[] = {4096, MIB + 24, 16 * MIB};
#define LARGEST_COPY (16 * MIB)

struct pair {
    struct compute_device *devices[2];
    void *buffers[2];
    uint64_t *words; /* on the host */
    uint32_t label;  /* new for each copy, so that no earlier one can stand in for it */
};

static json_t *upload(const struct pair *pair, int side, size_t size, bool inverse)
{
    for (size_t i = 0; i < size / sizeof *pair->words; i++)
        pair->words[i] = pattern_word(pair->label, i, inverse);
    reply_step("upload", "a pattern to copy between cards");
    return pair->devices[side]->write(pair->devices[side], pair->buffers[side],
                                      (struct bytes){pair->words, size});
}

static void compare(const struct pair *pair, size_t size, json_t *copy)
{
    size_t count = size / sizeof *pair->words;
    size_t wrong = 0;
    size_t first = 0;
    bool untouched = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t expected = pattern_word(pair->label, i, false);
        untouched &= pair->words[i] == ~expected;
        if (pair->words[i] != expected && !wrong++)
            first = i * sizeof expected;
    }
    if (wrong)
        set(copy, "wrong",
            json_pack("{sI sI sI sb}", "bytes", (json_int_t)size, "words", (json_int_t)wrong,
                      "offset", (json_int_t)first, "untouched", untouched));
}

static json_t *copy_once(struct pair *pair, int from, size_t size, json_t *copy)
{
    int to = !from;
    struct compute_device *receiver = pair->devices[to];
    pair->label += LARGEST_COPY / BLOCK_BYTES;
    json_t *failure = upload(pair, from, size, false);
    if (!failure)
        failure = upload(pair, to, size, true);
    if (failure)
        return failure;
    reply_step("copying between cards", size_text(size).text);
    failure = receiver->peers->copy_from(receiver, pair->buffers[to], pair->devices[from],
                                         pair->buffers[from], size);
    if (failure) {
        set(copy, "failure", failure);
        return NULL;
    }
    reply_step("read back", "a copy between cards");
    failure = receiver->read(receiver, pair->buffers[to], (struct bytes){pair->words, size});
    if (!failure)
        compare(pair, size, copy);
    return failure;
}

/* Takes over `refusal`, the failure to enable access, which may be null. */
static json_t *copy_one_way(struct pair *pair, int from, bool direct, json_t *refusal)
{
    json_auto_t *copy =
        json_pack("{sb sb so*}", "back", from, "direct", direct, "failure", refusal);
    json_t *failure = NULL;
    for (size_t i = 0;
         i < COUNT_OF(sizes) && !failure && !has(copy, "failure") && !has(copy, "wrong"); i++)
        failure = copy_once(pair, from, sizes[i], copy);
    if (!failure)
        reply_append("copies", json_incref(copy));
    return failure;
}

static json_t *copy_every_way(struct pair *pair)
{
    const struct peer_calls *calls = pair->devices[0]->peers;
    json_t *failure = NULL;
    for (int from = 0; from < 2 && !failure && calls->copies_without_access; from++)
        failure = copy_one_way(pair, from, false, NULL);
    if (failure)
        return failure;
    bool offered[2] = {false, false};
    json_t *refusals[2];
    reply_step("enabling peer access", NULL);
    for (int from = 0; from < 2; from++)
        refusals[from] =
            calls->allow_access(pair->devices[!from], pair->devices[from], &offered[from]);
    for (int from = 0; from < 2; from++) {
        if (offered[from] && !failure)
            failure = copy_one_way(pair, from, true, json_incref(refusals[from]));
        json_decref(refusals[from]);
    }
    if (!offered[0] && !offered[1] && !calls->copies_without_access)
        reply_set("skipped", new_string("the driver offers no copies between them"));
    return failure;
}

static json_t *copy_in_new_buffers(struct pair *pair)
{
    json_t *failure = NULL;
    int held = 0;
    reply_step(ALLOCATING_STEP, size_text(LARGEST_COPY).text);
    while (held < 2 && !(failure = pair->devices[held]->allocate(pair->devices[held], LARGEST_COPY,
                                                                 &pair->buffers[held])))
        held++;
    if (!failure)
        failure = copy_every_way(pair);
    reply_step("release", "the copies between cards");
    while (held--)
        pair->devices[held]->release(pair->devices[held], RESOURCE_BUFFER, pair->buffers[held]);
    return failure;
}

json_t *copies_run(struct compute_device *device, const json_t *check)
{
    const struct listed_device *peer = listing_find((size_t)get_integer(check, "memory.peer.index"),
                                                    get_string(check, "memory.peer.name"));
    if (!peer)
        return reply_failure(NULL, 0, NULL, "a second process does not see the other device");
    if (!budget_host_allows(&(struct budget){.shares_host = true}, 3 * LARGEST_COPY)) {
        reply_set("skipped", new_string("the host is short of memory"));
        return NULL;
    }
    AUTO_FREE uint64_t *words = must_alloc(LARGEST_COPY, 1);
    struct pair pair = {.devices = {device},
                        .words = words,
                        .label = pattern_first_label((uint64_t)get_integer(check, "seed"))};
    json_t *failure = device->peers->open_beside(device, peer->handle, &pair.devices[1]);
    if (failure)
        return failure;
    if (!pair.devices[1]) {
        reply_set("skipped", new_string("they have different drivers"));
        return NULL;
    }
    failure = copy_in_new_buffers(&pair);
    pair.devices[1]->close(pair.devices[1]);
    return failure;
}
