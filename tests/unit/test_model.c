/* The readers of model files, on sound files and on every kind of mutation of them. */
#include "unit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "diagnose/diagnose.h"
#include "probes/model/model.h"
#include "tensor/catalogue.h"

#define MUTATIONS 3000

static char path[] = "/tmp/test_model_XXXXXX";
static int scratch;

static void add_number(struct text *file, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        text_add_bytes(file, &(char){(char)(number >> 8 * i)}, 1);
}

static void add_string(struct text *file, const char *string)
{
    add_number(file, strlen(string), 8);
    text_add(file, string);
}

static void add_key(struct text *file, const char *key, unsigned type)
{
    add_string(file, key);
    add_number(file, type, 4);
}

static void add_matrix(struct text *file, const char *name, unsigned type, uint64_t row_length,
                       uint64_t offset)
{
    add_string(file, name);
    add_number(file, 2, 4);
    add_number(file, row_length, 8);
    add_number(file, 2, 8);
    add_number(file, type, 4);
    add_number(file, offset, 8);
}

static struct text sound_gguf(unsigned version)
{
    static const char *const counts[] = {"llama.block_count", "llama.embedding_length",
                                         "llama.attention.head_count"};
    struct text file = {0};
    text_add(&file, "GGUF");
    add_number(&file, version, 4);
    add_number(&file, 3, 8);
    add_number(&file, 3 + COUNT_OF(counts), 8);
    add_key(&file, "general.architecture", 8);
    add_string(&file, "llama");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        add_key(&file, counts[i], 10);
        add_number(&file, 2, 8);
    }
    add_key(&file, "llama.attention.head_count_kv", 9);
    add_number(&file, 5, 4);
    add_number(&file, 2, 8);
    add_number(&file, 0x200000001, 8);
    add_key(&file, "tokenizer.ggml.tokens", 9);
    add_number(&file, 8, 4);
    add_number(&file, 1, 8);
    add_string(&file, "token");
    add_matrix(&file, "token_embd.weight", 8, 32, 0);
    add_matrix(&file, "blk.0.attn_k.weight", (unsigned)ggml_types[ggml_type_count - 1].id + 1, 16,
               96);
    add_matrix(&file, "blk.1.attn_k.weight", 1, 16, 160);
    for (size_t end = (file.length + 31) / 32 * 32 + 224; file.length < end;)
        add_number(&file, 0, 1);
    return file;
}

static struct text sound_safetensors(void)
{
    struct text file = {0};
    add_string(&file, "{\"b\":{\"dtype\":\"F8_E4M3\",\"shape\":[2,4],\"data_offsets\":[24,32]},"
                      "\"a\":{\"dtype\":\"F32\",\"shape\":[2,3],\"data_offsets\":[0,24]}}");
    for (int i = 0; i < 4; i++)
        add_number(&file, 0, 8);
    return file;
}

static json_t *inspect(const char *bytes, size_t length)
{
    assert_int_equal(pwrite(scratch, bytes, length, 0), length);
    assert_int_equal(ftruncate(scratch, (off_t)length), 0);
    AUTO_FREE char *problem = NULL;
    AUTO_MODEL_HEADER struct model_header header = {0};
    json_t *model = model_inspect(path, 0, &header, &problem);
    assert_non_null(model);
    return model;
}

/* `listing` is that of the app's ggml, or null. */
static bool gives_finding(json_t *model, json_t *listing, const char *id)
{
    json_auto_t *request = json_pack("{ss sb}", "model", path, "no_load", true);
    json_auto_t *facts =
        json_pack("{sO s{s{si}}}", "model", model, "system", "memory", "available", 1 << 30);
    if (listing)
        set(facts, "apis", json_pack("{s{sO}}", "ggml", "listing", listing));
    json_auto_t *report = diagnose(request, facts);
    return find_by(get(report, "findings"), "id", id) != NULL;
}

TEST(sound_files_are_read)
{
    for (unsigned version = 2; version <= 3; version++) {
        AUTO_TEXT struct text file = sound_gguf(version);
        json_auto_t *model = inspect(file.data, file.length);
        assert_int_equal(get_integer(model, "weights"), 68 + 64 + 64);
        assert_int_equal(get_integer(json_array_get(get(model, "layers"), 1), "keys"), 2);
        assert_int_equal(get_count(model, "rows"), 2);
    }
    AUTO_TEXT struct text file = sound_safetensors();
    json_auto_t *model = inspect(file.data, file.length);
    assert_int_equal(get_integer(model, "weights"), 32);
    assert_int_equal(get_integer(json_array_get(get(model, "rows"), 0), "k"), 3);
}

TEST(every_beginning_of_a_file_is_damaged)
{
    struct text files[] = {sound_gguf(3), sound_safetensors()};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t length = 0; length < files[i].length; length++) {
            json_auto_t *model = inspect(files[i].data, length);
            assert_int_equal(get_count(model, "damage"), 1);
            if (length > 8)
                assert_true(find_by(get(model, "damage"), "kind", "cut-off"));
        }
        text_release(&files[i]);
    }
}

static uint64_t next(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 33;
}

static void mutate(char *bytes, size_t length, uint64_t *state)
{
    static const char extremes[] = {0, 1, 0x7F, (char)0x80, (char)0xFF, '9', '-', '"'};
    size_t at = next(state) % length;
    size_t run = 1 + next(state) % 8;
    if (next(state) % 2)
        bytes[at] = (char)(bytes[at] ^ 1 << next(state) % 8);
    else
        memset(bytes + at, extremes[next(state) % sizeof extremes],
               run < length - at ? run : length - at);
}

TEST(a_mutated_file_is_damaged_or_holds_all_its_weights)
{
    struct text files[] = {sound_gguf(3), sound_safetensors()};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        int damaged = 0;
        for (int round = 0; round < MUTATIONS; round++) {
            AUTO_FREE char *bytes = must_copy_bytes(files[i].data, files[i].length);
            for (int count = 0; count <= round % 3; count++)
                mutate(bytes, files[i].length, &seed);
            json_auto_t *model = inspect(bytes, files[i].length);
            damaged += has(model, "damage");
            assert_int_equal(gives_finding(model, NULL, "model-damaged"), has(model, "damage"));
            assert_in_range(get_integer(model, "weights"), 0, files[i].length);
        }
        assert_in_range(damaged, MUTATIONS / 4, MUTATIONS - 1);
        text_release(&files[i]);
    }
}

TEST(a_type_beyond_doctors_is_never_taken_for_one_that_the_app_knows)
{
    AUTO_TEXT struct text file = sound_gguf(3);
    json_auto_t *model = inspect(file.data, file.length);
    json_auto_t *listing = json_pack("{s{s[ss]}}", "result", "types", "f16", "q8_0");
    assert_true(gives_finding(model, listing, "model-type-unknown"));
    append(get(listing, "result"), "types", json_string(ggml_types[ggml_type_count - 1].name));
    assert_true(gives_finding(model, listing, "model-type-unknown"));
    set_string(find_by(get(model, "types"), "type", "type 44"), "type", "f8_e4m3");
    assert_false(gives_finding(model, listing, "model-type-unknown"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_files_are_read),
        cmocka_unit_test(every_beginning_of_a_file_is_damaged),
        cmocka_unit_test(a_mutated_file_is_damaged_or_holds_all_its_weights),
        cmocka_unit_test(a_type_beyond_doctors_is_never_taken_for_one_that_the_app_knows),
    };
    scratch = mkstemp(path);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
