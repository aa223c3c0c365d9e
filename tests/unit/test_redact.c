#include <stdlib.h>
#include <string.h>

#include "os/environment.h"
#include "redact/redact.h"
#include "unit.h"

#define UUID "8932f937-d72c-4106-c12f-20bd9faed9f6"
/* In two parts, so that scanners for leaked tokens pass over this file. */
#define TOKEN                                                                                      \
    "hf"                                                                                           \
    "_Zq8rT2vLw9XbN4kPd7sYc1MfA6hUe3JgRo"

static int become_alice(void **state)
{
    (void)state;
    AUTO_STRINGS struct strings names = environment_names();
    FOR_EACH_STRING (name, names)
        environment_set(name, NULL);
    environment_set("HOME", "/home/alice");
    environment_set("USER", "alice");
    environment_set("HOSTNAME", "zorbulon");
    return 0;
}

static char *redacted_text(const char *text)
{
    json_auto_t *report = json_pack("{so}", "output", new_string(text));
    json_auto_t *redacted = redacted_copy(report);
    return must_copy(get_string(redacted, "output"));
}

static void check(const char *text, const char *expected)
{
    AUTO_FREE char *redacted = redacted_text(text);
    assert_string_equal(redacted, expected);
    AUTO_FREE char *again = redacted_text(redacted);
    assert_string_equal(again, expected);
}

#define CHECK_ALL(pairs)                                                                           \
    for (size_t i = 0; i < COUNT_OF(pairs); i++)                                                   \
    check((pairs)[i][0], (pairs)[i][1])

static json_t *redact_json(const char *text)
{
    json_auto_t *report = json_loads(text, 0, NULL);
    assert_non_null(report);
    return redacted_copy(report);
}

TEST(homes_and_names_go)
{
    static const char *const pairs[][2] = {
        {"/home/alice/a:/home/alice. -L/home/alice/b", "${HOME}/a:${HOME}. -L${HOME}/b"},
        {"/home/alice /home/alice2/x", "${HOME} /home/<user-1>/x"},
        {"/home/alice /snap/home/alice/x /scratch/alice",
         "${HOME} /snap/home/${USER}/x /scratch/${USER}"},
        {"file:///home/alice/x", "file://${HOME}/x"},
        {"/home/berta/x is berta's, /home/carl/y", "${HOME}/x is <user-1>'s, /home/<user-2>/y"},
        {"/Users/berta/x", "${HOME}/x"},
        {"C:\\Users\\Ann Lee\\x c:/users/ANN LEE/y", "${HOME}\\x ${HOME}/y"},
        {"\"C:\\\\Users\\\\berta\\\\x\"", "\"${HOME}\\\\x\""},
        {"/mnt/c/Users/Berta/x", "/mnt/c/Users/<user-1>/x"},
        {"alice@zorbulon.corp.example.org, ZORBULON.log", "<email-1>, <host>.log"},
        {"on zorbulon.corp.example.org.", "on <host>."},
        {"\033[1;32malice\033[0m", "\033[1;32m${USER}\033[0m"},
        {"berta@elsewhere:~$ ls", "<user-1>@<host>:~$ ls"},
        {"hostname: far-away, then far-away", "hostname: <host>, then <host>"},
    };
    CHECK_ALL(pairs);
}

TEST(addresses_go)
{
    static const char *const pairs[][2] = {
        {"GPU-" UUID ",MIG-" UUID " 8932F937-D72C-4106-C12F-20BD9FAED9F7",
         "GPU-<uuid-1>,MIG-<uuid-1> <uuid-2>"},
        {"GPU-8932f937 GPU-4b2c1a9f8d3e6f7a", "GPU-<uuid-1> GPU-<uuid-2>"},
        {"Serial Number   : 1324021045678, S/N AB12345",
         "Serial Number   : <serial-1>, S/N <serial-2>"},
        {"10.1.2.3 192.168.0.7:50052 203.0.113.9.", "<address-1> <address-2>:50052 <address-3>."},
        {"34.120.55.201", "<address-1>"},
        {"cannot connect to 8.8.4.4", "cannot connect to <address-1>"},
        {"[2001:db8::7]:80 fe80::1ff:fe23:4567:890a%eth0", "[<address-1>]:80 <address-2>%eth0"},
        {"3c:ec:ef:12:ab:9d 3C-EC-EF-12-AB-9E", "<address-1> <address-2>"},
        {"by <b.b+x@example.org>.", "by <<email-1>>."},
    };
    CHECK_ALL(pairs);
}

TEST(secrets_and_prompts_go)
{
    static const char *const pairs[][2] = {
        {"with " TOKEN ".", "with <secret>."},
        {"PGPASSWORD=hunter2 OPENAI_API_KEY='a b' x",
         "PGPASSWORD=<secret> OPENAI_API_KEY='<secret>' x"},
        {"--api-key abc --hf-token=def -hft ghi",
         "--api-key <secret> --hf-token=<secret> -hft <secret>"},
        {"{\"apiKey\": \"abc\", \"prompt\": \"a \\\"b\\\" c\"}",
         "{\"apiKey\": \"<secret>\", \"prompt\": \"<prompt>\"}"},
        {"Authorization: Basic YTpi\nnext", "Authorization: <secret>\nnext"},
        {"API key: abc user=berta", "API key: <secret> user=<user-1>"},
        {"token: 9f8e7d6c5b4a", "token: <secret>"},
        {"https://u:p/w@example.org/m.gguf?sig=1&x=2.", "https://<secret>/m.gguf?<secret>."},
        {"https://u:pw@example.org/a", "https://<secret>@example.org/a"},
        {"-----BEGIN RSA PRIVATE"
         " KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----\nx",
         "<secret>\nx"},
        {"llama-cli -p tell me more -n 5", "llama-cli -p <prompt> -n 5"},
        {"x --negative-prompt 'it's\nugly' --system-prompt=\"be",
         "x --negative-prompt '<prompt>' --system-prompt=\"<prompt>"},
        {"['x', '--prompt', 'a cat']", "['x', '--prompt', '<prompt>']"},
        {"x -p \"draw my neighbour\"\ndraw my neighbour, it said",
         "x -p \"<prompt>\"\n<prompt>, it said"},
    };
    CHECK_ALL(pairs);
}

TEST(what_only_looks_private_stays)
{
    static const char *const texts[] = {
        "0000:03:00.0 pci:00000000:3B:00.0 [8086:5916] 12:34:56.789",
        "32.0.101.8425 25.18.33578.6 1.3.250.0 libfoo.so.1.2.3.4 libcurand.so.10.3.5.147",
        "version 10.3.5.147, from 1.3.250.0 to 1.3.275.0, 5.15.167.4-microsoft-standard-WSL2",
        "127.0.0.1:11434 0.0.0.0:8080 [::1]:80 http://localhost:8080/v1",
        "build 4b2c1a9f8d3e6f7a4b2c1a9f8d3e6f7a4b2c1a9f (a1b2c3d)",
        "dpct::dev_mgr::dev_mgr() face::add ::abc Token::parse sycl::_V1::detail::key::get",
        "BOS token        = 128000 '<|begin_of_text|>', n_tokens = 512, 3 ms per token",
        "pad_token=[PAD] user=0.52s TensorRT 10.0.1.6",
        "tokenizer.ggml.eos_token_id u32 = 2; token_embd.weight: q4_K; unexpected token: '}'",
        "key not found in model: llama.attention.key_length; key: general.architecture",
        "prompt eval time = 5 ms [ Prompt: 12.3 t/s ] llama-bench -p 512 --no-display-prompt -n 4",
        "mkdir -p /etc/OpenCL/vendors; gdb -p 1234; /run/secrets/token: No such file",
        "driver-crash@libfake.so program-crash@my.app memcpy@GLIBC_2.14 user@1000.service",
        "hf_hub_download sk-learn TOKENIZERS_PARALLELISM=false HF_TOKEN= SSH_KEY_FILE=id",
        "/home/linuxbrew/.linuxbrew C:\\Users\\Public\\x malice https://example.org/users/list#top",
        "serial mode, Serial Number: N/A",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        check(texts[i], texts[i]);
}

TEST(a_variables_secret_goes_even_in_part)
{
    environment_set("SERVICE_PASSWORD", "Vx7kQ2mZp9Lr4TnB8wYd");
    environment_set("DB_PASS", "tr0ub4");
    environment_set("https_proxy", "http://me:s3cr3tpw@proxy:3128");
    environment_set("SUDO_PASSWORD", "nvidia");
    environment_set("MAX_TOKEN", "4096");
    check("aVx7kQ2mZp9Lr4TnB8wYdb", "a<secret>b");
    check("p9Lr4TnB8wYd and Vx7kQ2mZp9L", "<secret> and <secret>");
    check("tr0ub4, me:s3cr3tpw, nvidia 4096", "<secret>, <secret>, nvidia 4096");
}

TEST(a_common_name_goes_only_where_it_is_one)
{
    environment_set("USER", "gpu");
    environment_set("HOSTNAME", "cuda");
    environment_set("HOME", "/");
    check("gpu@cuda user=gpu /home/gpu/x /media/gpu/y host: cuda",
          "${USER}@<host> user=${USER} ${HOME}/x /media/${USER}/y host: <host>");
    const char *text = "second-gpu-interferes@cuda:0 /usr/local/cuda /drivers/gpu/drm no GPU /";
    check(text, text);
}

TEST(keys_stay_distinct_and_references_whole)
{
    json_auto_t *report = redact_json("{\"label\":\"zorbulon\",\"findings\":[{\"key\":\"x@" TOKEN
                                      "a\"},{\"key\":\"x@" TOKEN "b\"},"
                                      "{\"caused_by\":\"x@" TOKEN
                                      "b\"}],\"facts\":{\"/home/alice/x\":1,\"GGML_KEY\":\"abc\","
                                      "\"command\":[\"cc\",\"--token\",\"swordfish\"],\"packages\":"
                                      "{\"curand\":\"10.3.5.147\"}}}");
    AUTO_FREE char *text = json_dumps(report, JSON_COMPACT);
    assert_string_equal(
        text,
        "{\"label\":\"zorbulon\",\"findings\":[{\"key\":\"x@<secret>\"},{\"key\":\"x@<secret>~2\"},"
        "{\"caused_by\":\"x@<secret>~2\"}],\"facts\":{\"${HOME}/x\":1,\"GGML_KEY\":\"<secret>\","
        "\"command\":[\"cc\",\"--token\",\"<secret>\"],\"packages\":{\"curand\":\"10.3.5.147\"}},"
        "\"redacted\":true}");
}

TEST(a_redacted_report_keeps_the_readers_name)
{
    json_auto_t *report = redact_json("{\"redacted\":true,\"summary\":\"alice\"}");
    assert_string_equal(get_string(report, "summary"), "alice");
}

TEST(a_redacted_report_loses_what_was_left_in_it)
{
    json_auto_t *report =
        redact_json("{\"redacted\":true,\"output\":\"/media/berta/x /home/<user-1>/y 34.12.5.9 "
                    "<address-2>\",\"fixes\":[{\"command\":\"x \\\"${REDACTED_SECRET:?}\\\"\"}]}");
    assert_string_equal(get_string(report, "output"),
                        "/media/<user-2>/x /home/<user-1>/y <address-3> <address-2>");
    assert_string_equal(get_string(json_array_get(get(report, "fixes"), 0), "command"),
                        "x \"${REDACTED_SECRET:?}\"");
}

TEST(other_hosts_go)
{
    static const char *const pairs[][2] = {
        {"RPC0[wren:50052] RPC[gpu:9] on wren", "RPC0[<host>:50052] RPC[<host>:9] on <host>"},
        {"node7:4211:4290 [0] NCCL WARN", "<host>:4211:4290 [0] NCCL WARN"},
        {"--rpc wren:50052,finch.uni.edu:50052", "--rpc <host>:50052,<host>:50052"},
        {"Failed to connect to wren", "Failed to connect to <host>"},
        {"GET https://models.wren.io/m.gguf", "GET https://<host>/m.gguf"},
        {"no route to nas.lan.", "no route to <host>."},
    };
    CHECK_ALL(pairs);
    const char *text = "ggml-cuda.cu:5522 line:2060 opencl:0 [10de:2330] a.cpp:12:5 [-Wall] "
                       "https://huggingface.co/a connect to server, symbol lookup error";
    check(text, text);
}

TEST(small_numbers_are_an_address_unless_shown_to_be_a_version)
{
    check("34.12.5.9 (8.8.8.8) 1.1.1.1, 13.7.2.1/24 3.5.1.2-3.5.1.9",
          "<address-1> (<address-2>) <address-3>, <address-4>/24 <address-5>-<address-6>");
    const char *text = "cuBLAS 12.4.5.8, libcudnn 9.1.0.70, /opt/x/4.1.2.60/lib x==1.2.3.4 "
                       "driverVersion = 23.19.12.3 1.3.280.1";
    check(text, text);
    json_auto_t *report = redact_json("{\"driver_version\":\"24.3.1.7\",\"a\":\"has 24.3.1.7\"}");
    assert_string_equal(get_string(report, "a"), "has 24.3.1.7");
}

TEST(users_folders_beside_their_homes_go)
{
    check("/media/berta/SSD/m.gguf /run/media/carl/x:/scratch/dora /gpfs/fs1/scratch2/ab123/x",
          "/media/<user-1>/SSD/m.gguf /run/media/<user-2>/x:/scratch/<user-3> "
          "/gpfs/fs1/scratch2/<user-4>/x");
    check("/scratch/users/berta/x /home2/carl", "/scratch/users/<user-1>/x /home2/<user-2>");
    check("/scratch/gpfs/berta/x /scratch/project_2001/carl /scratch/users/d/dora "
          "/scratch/01234/emil",
          "/scratch/gpfs/<user-1>/x /scratch/project_2001/<user-2> /scratch/users/d/<user-3> "
          "/scratch/01234/<user-4>");
    check("/run/media/max/USB/m.gguf", "/run/media/<user-1>/USB/m.gguf");
    const char *text = "/media/cdrom0/x /scratch/models/a /scratch/m.gguf /usr/src/media/zork";
    check(text, text);
}

TEST(a_variable_shows_only_what_looks_like_a_setting)
{
    check("GGML_RPC_SERVERS=gpu-node GGML_X=wren07, GGML_NOTE='ask Berta' GGML_PEER=10.0.0.7:9",
          "GGML_RPC_SERVERS=<text> GGML_X=<text>, GGML_NOTE='<text>' GGML_PEER=<address-1>:9");
    check("GGML_SYNC_DIR=wren07:/srv GGML_X_PATH=//nas/share/x.so",
          "GGML_SYNC_DIR=<text> GGML_X_PATH=<text>");
    const char *text =
        "GGML_RPC_DEBUG=1 GGML_OPENCL_PLATFORM='Portable Computing' GGML_BACKEND_PATH=x/y "
        "HSA_OVERRIDE_GFX_VERSION=10.3.0 RUSTICL_ENABLE=radeonsi,iris POCL_DEVICES=pthread "
        "UR_LOG_LOADER=level:debug;flush:debug VK_INSTANCE_LAYERS=VK_LAYER_MANGOHUD_overlay "
        "ONEAPI_DEVICE_SELECTOR=levelzero:gpu GGML_CUDA_CUBLAS_COMPUTE_TYPE=bf16 GGML_X=512M";
    check(text, text);
}

static void check_command(const char *system, const char *command, const char *expected)
{
    json_auto_t *report = json_pack("{s[{s[{ss}]}] s{s{ss}}}", "findings", "fixes", "command",
                                    command, "facts", "system", "os", system);
    set_string(report, "summary", same(system, "windows") ? "C:\\Users\\O'Neil\\app.exe" : "");
    json_auto_t *redacted = redacted_copy(report);
    const json_t *finding = json_array_get(get(redacted, "findings"), 0);
    assert_string_equal(get_string(json_array_get(get(finding, "fixes"), 0), "command"), expected);
}

TEST(commands_keep_their_meaning)
{
    check_command("linux", "ls '/home/alice/a b' '-I/home/alice' /home/alice \"/home/alice/c\"",
                  "ls \"${HOME}\"'/a b' '-I'\"${HOME}\" \"${HOME}\" \"\"\"${HOME}\"\"/c\"");
    check_command("linux", "sudo usermod -aG render \"$USER\"",
                  "sudo usermod -aG render \"$USER\"");
    check_command("linux", "ls /net/zorbulon/alice/" UUID,
                  "ls /net/\"${REDACTED_HOST:?}\"/\"${USER}\"/\"${REDACTED_UUID_1:?}\"");
    check_command("windows", "$env:PATH = 'C:\\Users\\O''Neil\\$x;D:\\y'; dir C:\\Users\\Public",
                  "$env:PATH = \"${HOME}\\`$x;D:\\y\"; dir C:\\Users\\Public");
}

/* These would take very long if a search went back over them. */
TEST(repetitive_text_is_no_trap)
{
    static const char *const units[] = {
        "a://b:", "a@",           "/home/",  "key=",  "1.",
        "ab:",    "-p '",         "hf_",     "\033[", "-----BEGIN PRIVATE KEY",
        "C:\\",   "a_token=\"\\", "GGML_A=", "RPC0[", "/media/",
        "<user-"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        AUTO_TEXT struct text text = {0};
        while (text.length < 100000)
            text_add(&text, units[i]);
        text_add(&text, "\n" TOKEN);
        AUTO_FREE char *redacted = redacted_text(text_view(&text));
        assert_false(contains(redacted, TOKEN));
    }
}

TEST(text_may_end_anywhere)
{
    const char *whole = "\033[1m GPU-" UUID " C:\\\\Users\\\\é x\\ {\\\"password\\\":\\\"a\\\"} "
                        "-p 'é a://b:c@d?e fe80::1 1.2.3.4 aa:bb:cc:dd:ee:ff Bearer " TOKEN;
    for (size_t length = 0; length <= strlen(whole); length++) {
        AUTO_FREE char *start = must_copy_bytes(whole, length);
        AUTO_FREE char *end = must_copy(whole + length);
        AUTO_FREE char *first = redacted_text(start);
        AUTO_FREE char *second = redacted_text(end);
        assert_false(contains(first, UUID) || contains(second, UUID));
    }
}

#define AS_ALICE(test) cmocka_unit_test_setup(test, become_alice)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AS_ALICE(homes_and_names_go),
        AS_ALICE(addresses_go),
        AS_ALICE(secrets_and_prompts_go),
        AS_ALICE(what_only_looks_private_stays),
        AS_ALICE(a_variables_secret_goes_even_in_part),
        AS_ALICE(a_common_name_goes_only_where_it_is_one),
        AS_ALICE(keys_stay_distinct_and_references_whole),
        AS_ALICE(a_redacted_report_keeps_the_readers_name),
        AS_ALICE(a_redacted_report_loses_what_was_left_in_it),
        AS_ALICE(other_hosts_go),
        AS_ALICE(small_numbers_are_an_address_unless_shown_to_be_a_version),
        AS_ALICE(users_folders_beside_their_homes_go),
        AS_ALICE(a_variable_shows_only_what_looks_like_a_setting),
        AS_ALICE(commands_keep_their_meaning),
        AS_ALICE(repetitive_text_is_no_trap),
        AS_ALICE(text_may_end_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
