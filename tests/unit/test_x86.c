#include "formats/x86.h"

#include "base/text.h"
#include "unit.h"

#define CODE(bytes) (bytes), sizeof(bytes) - 1

/* As GNU as assembles them. */
static const struct {
    const char *bytes;
    size_t length;
    const char *assembly, *extensions;
} samples[] = {
    {CODE("\x48\x01\xc3"), "add %rax,%rbx", ""},
    {CODE("\x0f\x58\xc8"), "addps %xmm0,%xmm1", ""},
    {CODE("\x66\x41\x0f\x38\x04\xc8"), "pmaddubsw %xmm8,%xmm1", "ssse3"},
    {CODE("\x66\x0f\x38\x40\xc8"), "pmulld %xmm0,%xmm1", "sse4_1"},
    {CODE("\xf3\x48\x0f\xb8\xd8"), "popcnt %rax,%rbx", "popcnt"},
    {CODE("\xc5\xf4\x58\xd0"), "vaddps %ymm0,%ymm1,%ymm2", "avx"},
    {CODE("\xc5\xf1\xfe\xd0"), "vpaddd %xmm0,%xmm1,%xmm2", "avx"},
    {CODE("\xc5\xf5\xfe\xd0"), "vpaddd %ymm0,%ymm1,%ymm2", "avx2"},
    {CODE("\x67\xc4\xe2\x7d\x18\x00"), "vbroadcastss (%eax),%ymm0", "avx"},
    {CODE("\xc4\xe2\x7d\x18\xc0"), "vbroadcastss %xmm0,%ymm0", "avx2"},
    {CODE("\xc4\xe2\x75\xb8\xd0"), "vfmadd231ps %ymm0,%ymm1,%ymm2", "fma"},
    {CODE("\xc4\xe2\x7d\x13\xc8"), "vcvtph2ps %xmm0,%ymm1", "f16c"},
    {CODE("\xc4\xe3\x7d\x1d\xc1\x00"), "vcvtps2ph $0,%ymm0,%xmm1", "f16c"},
    {CODE("\xc4\xe2\x79\xf7\xcb"), "shlx %eax,%ebx,%ecx", "bmi2"},
    {CODE("\xc4\xe2\x78\xf7\xcb"), "bextr %eax,%ebx,%ecx", "bmi1"},
    {CODE("\xc4\xe2\x75\x50\xd0"), "{vex} vpdpbusd %ymm0,%ymm1,%ymm2", "avx_vnni"},
    {CODE("\x62\xf1\x74\x48\x58\xd0"), "vaddps %zmm0,%zmm1,%zmm2", "avx512f"},
    {CODE("\xc5\xf8\x92\xc8"), "kmovw %eax,%k1", "avx512f"},
    {CODE("\xc5\xfb\x92\xc8"), "kmovd %eax,%k1", "avx512f avx512bw"},
    {CODE("\x62\xf2\x75\x48\x00\xd0"), "vpshufb %zmm0,%zmm1,%zmm2", "avx512f avx512bw"},
    {CODE("\x62\xf1\x74\x48\x54\xd0"), "vandps %zmm0,%zmm1,%zmm2", "avx512f avx512dq"},
    {CODE("\x62\xf2\x75\x48\x8d\xd0"), "vpermb %zmm0,%zmm1,%zmm2", "avx512f avx512vbmi"},
    {CODE("\x62\xf2\xf5\x48\x8d\xd0"), "vpermw %zmm0,%zmm1,%zmm2", "avx512f avx512bw"},
    {CODE("\x62\xf2\x75\x28\x50\xd0"), "vpdpbusd %ymm0,%ymm1,%ymm2", "avx512f avx512_vnni"},
    {CODE("\x62\xf2\x76\x48\x52\xd0"), "vdpbf16ps %zmm0,%zmm1,%zmm2", "avx512f avx512_bf16"},
    {CODE("\x62\xf5\x74\x48\x58\xd0"), "vaddph %zmm0,%zmm1,%zmm2", "avx512f avx512_fp16"},
    {CODE("\xc4\xe2\x78\x49\x00"), "ldtilecfg (%rax)", "amx_tile"},
    {CODE("\xc4\xe2\x7b\x5e\xd1"), "tdpbssd %tmm0,%tmm1,%tmm2", "amx_tile amx_int8"},
    {CODE("\xc4\xe2\x7a\x5c\xd1"), "tdpbf16ps %tmm0,%tmm1,%tmm2", "amx_tile amx_bf16"},
};

TEST(instructions_need_their_extensions)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct x86_needs needs = x86_decode((struct span){samples[i].bytes, samples[i].length});
        if (needs.is_trap || !same(needs.extensions ? needs.extensions : "", samples[i].extensions))
            fail_msg("%s: %s", samples[i].assembly, needs.extensions);
    }
}

TEST(traps_are_told_apart)
{
    assert_true(x86_decode((struct span){CODE("\x0f\x0b")}).is_trap);
    assert_true(x86_decode((struct span){CODE("\x67\x0f\xb9\x40\x16")}).is_trap);
    assert_false(x86_decode((struct span){CODE("\x0f\x05")}).is_trap);
}

TEST(an_instruction_without_its_opcode_is_unknown)
{
    assert_null(x86_decode((struct span){0}).extensions);
    assert_null(x86_decode((struct span){CODE("\x66\x66\x66")}).extensions);
    assert_null(x86_decode((struct span){CODE("\x66\x0f\x38")}).extensions);
    assert_null(x86_decode((struct span){CODE("\xc5\xf4")}).extensions);
    assert_null(x86_decode((struct span){CODE("\x62\xf1\x74\x48")}).extensions);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_need_their_extensions),
        cmocka_unit_test(traps_are_told_apart),
        cmocka_unit_test(an_instruction_without_its_opcode_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
