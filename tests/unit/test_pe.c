/* The reader of PE files and the closure, on a small DLL that is made here and then spoilt. */
#include <stdio.h>
#include <unistd.h>

#include "formats/sections.h"
#include "linker/dll_closure.h"
#include "unit.h"

#define SIZE 0x600
#define COFF 0x40
#define OPTIONAL (COFF + 24)
#define DIRECTORIES (OPTIONAL + 112)
#define SECTION (DIRECTORIES + 16 * 8)

static char image[SIZE];
static char folder[] = "/tmp/test-pe-XXXXXX";
static char *path;

static void put(size_t offset, uint32_t number)
{
    memcpy(image + offset, &number, sizeof number);
}

static void put_text(size_t offset, const char *text)
{
    memcpy(image + offset, text, strlen(text) + 1);
}

static void put_directory(enum pe_directory directory, uint32_t address, uint32_t size)
{
    put(DIRECTORIES + 8UL * directory, address);
    put(DIRECTORIES + 8UL * directory + 4, size);
}

/* Its one section has the same address as offset. */
static void make_headers(void)
{
    put_text(0, "MZ");
    put(0x3c, COFF);
    put_text(COFF, "PE");
    put(COFF + 4, PE_MACHINE_X64 | 1 << 16);
    put(COFF + 20, (112 + 16 * 8) | 0x2002 << 16);
    put(OPTIONAL, 0x20b | 14 << 16 | 44 << 24);
    put(OPTIONAL + 108, 16);
    put_text(SECTION, ".nv_fatb");
    put(SECTION + 8, 0x400), put(SECTION + 12, 0x200);
    put(SECTION + 16, 0x400), put(SECTION + 20, 0x200);
}

/* It exports `loop`, which is forwarded to itself, and imports that and an ordinal from itself. */
static void make_tables(void)
{
    put_directory(PE_EXPORTS, 0x200, 0x80);
    put(0x20c, 0x260), put(0x210, 1), put(0x214, 1), put(0x218, 1);
    put(0x21c, 0x230), put(0x220, 0x234), put(0x224, 0x238);
    put(0x230, 0x240), put(0x234, 0x245);
    put_text(0x240, "self.loop");
    put_text(0x260, "self.dll");
    put_directory(PE_IMPORTS, 0x280, 40);
    put(0x280, 0x2c0), put(0x28c, 0x260), put(0x290, 0x2c0);
    put(0x2c0, 0x243), put(0x2c8, 9), put(0x2cc, 0x80000000);
    put_directory(PE_RESOURCES, 0x300, 0x100);
    for (uint32_t level = 0; level < 3; level++) {
        put(0x300 + 24 * level + 12, 1 << 16);
        put(0x300 + 24 * level + 16, 16);
        put(0x300 + 24 * level + 20, 24 * (level + 1));
    }
    put(0x348, 0x360), put(0x34c, 92);
    put(0x388, 0xfeef04bd), put(0x390, 14 << 16 | 38), put(0x394, 33135U << 16);
    put_directory(PE_FUNCTIONS, 0x400, 12);
    put(0x400, 0x500), put(0x404, 0x540), put(0x408, 0x410);
    put_directory(PE_DEBUG, 0x420, 28);
    put(0x42c, 2), put(0x434, 0x440);
    put_text(0x440, "RSDS");
    put(0x444, 0xabcd), put(0x454, 3);
}

static void save(size_t length)
{
    unlink(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(image, 1, length, file), length);
    fclose(file);
}

static json_t *problems_of_loading(void)
{
    struct strings folders = {0};
    strings_add(&folders, folder);
    AUTO_DLL_CLOSURE struct dll_closure *closure = dll_closure_new(folders, PE_MACHINE_X64);
    dll_closure_open(closure, path, NULL);
    dll_closure_follow_delayed(closure, 0);
    return json_incref(closure->problems);
}

TEST(every_table_is_read)
{
    save(SIZE);
    AUTO_PE struct pe_file pe = {0};
    assert_null(pe_open(path, &pe));
    AUTO_FREE char *version = pe_version(&pe);
    AUTO_FREE char *id = pe_build_id(&pe);
    assert_true(pe.is_dll && pe.linker_major == 14 && pe.linker_minor == 44);
    assert_string_equal(version, "14.38.33135.0");
    assert_string_equal(id, "0000abcd0000000000000000000000003");
    assert_string_equal(pe_own_name(&pe), "self.dll");
    assert_string_equal(pe_export_at(&pe, 0).forwarder, "self.loop");
    assert_int_equal(pe_function_start(&pe, 0x53f), 0x500);
    assert_int_equal(pe_function_start(&pe, 0x540), 0);
    AUTO_SECTIONS struct sections sections = sections_open(path);
    assert_int_equal(sections_named(&sections, ".nv_fatbin").length, 0x400);
}

TEST(a_forwarder_that_leads_to_itself_provides_nothing)
{
    save(SIZE);
    json_auto_t *problems = problems_of_loading();
    assert_int_equal(json_array_size(problems), 2);
    assert_non_null(find_by(problems, "name", "loop"));
    assert_non_null(find_by(problems, "name", "#9"));
}

TEST(a_file_that_is_cut_short_is_damaged)
{
    for (size_t length = 0; length < SIZE; length += 7) {
        save(length);
        json_auto_t *problems = problems_of_loading();
        assert_true(string_is(json_array_get(problems, 0), "kind", "damaged"));
    }
}

TEST(no_byte_leads_outside_the_file)
{
    size_t refused = 0;
    for (size_t i = 0; i < 0x460; i++) {
        image[i] = (char)~image[i];
        save(SIZE);
        image[i] = (char)~image[i];
        json_decref(problems_of_loading());
        AUTO_PE struct pe_file pe = {0};
        if (pe_open(path, &pe)) {
            refused++;
            continue;
        }
        free(pe_version(&pe));
        free(pe_build_id(&pe));
        uint32_t start = pe_function_start(&pe, 0x520);
        assert_true(start <= 0x520);
    }
    assert_in_range(refused, 10, 100);
}

int main(void)
{
    if (!mkdtemp(folder))
        return 1;
    path = format("%s/self.dll", folder);
    make_headers();
    make_tables();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_table_is_read),
        cmocka_unit_test(a_forwarder_that_leads_to_itself_provides_nothing),
        cmocka_unit_test(a_file_that_is_cut_short_is_damaged),
        cmocka_unit_test(no_byte_leads_outside_the_file),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    rmdir(folder);
    free(path);
    return failures;
}
