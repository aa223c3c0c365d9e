/* ggml's choice of Vulkan devices, where no loader or driver at hand can show it. */
#include "diagnose/situation/ggml_vulkan.h"
#include "facts.h"

static json_t *choice_under(const char *loader_version, const char *devices)
{
    AUTO_FREE char *text = format("{'apis': {'vulkan': {'devices': [%s], 'listing': {'outcome':"
                                  " 'finished', 'result': {'instance_version': '%s'}}}}}",
                                  devices, loader_version);
    json_auto_t *facts = parse(text);
    return ggml_vulkan_choice(facts);
}

TEST(a_loader_before_1_2_stops_every_device)
{
    json_auto_t *choice = choice_under("1.1", "{'id': 'vulkan:0', 'type': 'gpu'}");
    assert_string_equal(get_string(choice, "message"),
                        "it takes vulkan:0, and it needs a loader for Vulkan 1.2");
    assert_int_equal(get_count(choice, "dropped"), 1);
}

TEST(a_device_without_16_bit_storage_is_passed_over_for_another)
{
    json_auto_t *choice =
        choice_under("1.2", "{'id': 'vulkan:0', 'type': 'gpu', 'storage_16_bit': false},"
                            "{'id': 'vulkan:1', 'type': 'gpu', 'storage_16_bit': true}");
    json_auto_t *expected =
        parse("{'devices': ['vulkan:1'], 'dropped':"
              " [{'device': 'vulkan:0', 'reason': 'it needs 16-bit storage'}]}");
    assert_true(json_equal(choice, expected));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loader_before_1_2_stops_every_device),
        cmocka_unit_test(a_device_without_16_bit_storage_is_passed_over_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
