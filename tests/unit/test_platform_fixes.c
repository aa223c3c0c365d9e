/* No remedy of the catalogue's may replace the driver of WSL2 or of a Jetson. */
#include "diagnose/situation/diagnosis.h"
#include "facts.h"

static bool replaces_a_driver(const char *remedy)
{
    static const char *const phrases[] = {"install the driver",
                                          "install this driver",
                                          "update the driver",
                                          "update this driver",
                                          "nvidia's driver",
                                          "gpu's driver.",
                                          "card's driver",
                                          "the kernel driver",
                                          "card's vulkan",
                                          "card's opencl",
                                          "newer kernel",
                                          "udevadm",
                                          "reboot"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (contains_ignoring_case(remedy, phrases[i]))
            return true;
    return false;
}

static size_t count_harmful(struct diagnosis diagnosis)
{
    size_t count = 0;
    /* Intel's runtime is installed inside Linux everywhere. */
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        count += kind != INTEL_COMPANION_LIBRARY_MISMATCH &&
                 replaces_a_driver(kind_remedy(kind, diagnosis_platform(&diagnosis)));
    return count;
}

TEST(only_ordinary_machines_are_told_to_replace_a_driver)
{
    assert_true(count_harmful((struct diagnosis){0}) > 10);
    assert_int_equal(count_harmful((struct diagnosis){.is_wsl2 = true}), 0);
    assert_int_equal(count_harmful((struct diagnosis){.is_jetson = true}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_ordinary_machines_are_told_to_replace_a_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
