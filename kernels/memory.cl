/* The pattern test of device memory. src/probes/memory/pattern.h has the host's side of all this.
 *
 * A work-group takes one block, and each of its lanes every 32nd word of that. */
#define GROUP_SIZE 32
#define BLOCK_WORDS 8192

ulong pattern(uint label, uint word, uint flip)
{
    ulong mixed = ((ulong)label * BLOCK_WORDS + word) * 0x9E3779B97F4A7C15UL;
    return mixed ^ (mixed >> 32) ^ ((ulong)flip << 32 | flip);
}

ulong start_of(uint block)
{
    return (ulong)block * BLOCK_WORDS;
}

__kernel void memory_fill(__global ulong *memory, uint first_block, uint first_label, uint flip)
{
    uint group = get_group_id(0);
    __global ulong *block = memory + start_of(first_block + group);
    for (uint word = get_local_id(0); word < BLOCK_WORDS; word += GROUP_SIZE)
        block[word] = pattern(first_label + group, word, flip);
}

/* An answer is the count of wrong words, with the first of them in its upper half. It is masked
 * with the pattern, so that neither zeros nor an earlier launch's answer read as "all right". */
__kernel void memory_verify(__global const ulong *memory, __global uint *answers, uint first_block,
                            uint first_label, uint flip)
{
    uint group = get_group_id(0), lane = get_local_id(0);
    __global const ulong *block = memory + start_of(first_block + group);
    uint answer = 0;
    for (uint word = lane; word < BLOCK_WORDS; word += GROUP_SIZE)
        if (block[word] != pattern(first_label + group, word, flip))
            answer = (answer ? answer : word << 16) + 1;
    answers[group * GROUP_SIZE + lane] = answer ^ (uint)pattern(first_label + group, lane, flip);
}
