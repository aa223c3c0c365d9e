
#include <string.h>

#include "probes/model/parts.h"

#define MOST_SHARDS 9999

static bool is_few_enough(size_t files, struct model_header *header)
{
    return files <= MOST_SHARDS ||
           model_header_refuse(header, "absurd", "%zu files, and the limit is %d", files,
                               MOST_SHARDS);
}

/* Those of "NAME-00002-of-00005.EXT", or none. */
static struct strings numbered_siblings(const char *path, struct model_header *given)
{
    struct strings paths = {0};
    const char *of = NULL;
    for (const char *at = base_name(path); (at = strstr(at, "-of-")); at++)
        of = at;
    if (!of)
        return paths;
    const char *number = of;
    while (number > path && strchr("0123456789", number[-1]))
        number--;
    char *extension = NULL;
    long own = strtol(number, NULL, 10);
    long count = strtol(of + strlen("-of-"), &extension, 10);
    if (own < 1 || own > count || *extension != '.' || !is_few_enough((size_t)count, given))
        return paths;
    for (long i = 1; i <= count; i++)
        strings_add_owned(
            &paths, format("%.*s%0*ld%s", (int)(number - path), path, (int)(of - number), i, of));
    return paths;
}

static struct strings indexed_files(const char *path, struct model_header *index)
{
    json_auto_t *names = json_object();
    FOR_EACH_MEMBER (key, value, get(index->settings, "weight_map"))
        set_flag(names, string_of(value), true);
    struct strings paths = {0};
    if (!json_object_size(names))
        model_header_refuse(index, "absurd", "0 files");
    if (!is_few_enough(json_object_size(names), index))
        return paths;
    FOR_EACH_MEMBER (key, value, names)
        strings_add_owned(&paths, format("%.*s%s", (int)(base_name(path) - path), path, key));
    strings_sort(&paths);
    return paths;
}

static long long split_setting(const struct model_header *header, const char *key)
{
    return json_integer_value(json_object_get(header->settings, key));
}

static void note_damage(json_t *model, const char *path, struct model_header *header)
{
    if (header->damage)
        set_string(append(model, "damage", header->damage), "file", path);
    header->damage = NULL;
}

static void merge(struct model_header *whole, struct model_header *part, const char *path)
{
    if (whole->count + part->count > MOST_MODEL_TENSORS) {
        model_header_refuse(whole, "absurd", "more than %zu tensors", MOST_MODEL_TENSORS);
        return;
    }
    if (!whole->settings)
        whole->settings = json_incref(part->settings);
    for (size_t i = 0; i < part->count; i++) {
        part->tensors[i].file = whole->paths.count;
        model_header_add(whole, part->tensors[i]);
    }
    strings_add(&whole->paths, path);
    part->count = 0;
}

static void read_shard(const struct strings *paths, size_t index, json_t *model,
                       struct model_header *whole)
{
    AUTO_MODEL_HEADER struct model_header part = {0};
    const char *format = model_file_read(paths->items[index], &part);
    if (!has(model, "format"))
        set_string(model, "format", format);
    long long number = split_setting(&part, "split.no");
    long long count = split_setting(&part, "split.count");
    if (*format && !string_is(model, "format", format))
        model_header_refuse(&part, "wrong-shard", "it is not a %s file",
                            get_string(model, "format"));
    else if (same(format, "gguf") &&
             (number != (long long)index || count != (long long)paths->count))
        model_header_refuse(&part, "wrong-shard", "its header says that it is part %llu of %lld",
                            (unsigned long long)number + 1, count ? count : 1);
    note_damage(model, paths->items[index], &part);
    merge(whole, &part, paths->items[index]);
}

/* `expected` has a key for each tensor that an index names. */
static void check_whole(struct model_header *whole, json_t *expected)
{
    json_auto_t *names = json_object();
    for (size_t i = 0; i < whole->count; i++) {
        const char *name = whole->tensors[i].name;
        if (json_object_get(names, name))
            model_header_refuse(whole, "malformed", "the tensor %s occurs twice", name);
        set_flag(names, name, true);
    }
    FOR_EACH_MEMBER (name, file, expected)
        if (!json_object_get(names, name))
            model_header_refuse(whole, "malformed", "the tensor %s is not in %s", name,
                                string_of(file));
    long long count = split_setting(whole, "split.tensors.count");
    if (split_setting(whole, "split.count") > 1 && count != (long long)whole->count)
        model_header_refuse(whole, "malformed", "its parts have %zu tensors, and should have %lld",
                            whole->count, count);
    if (!whole->count)
        model_header_refuse(whole, "no-tensors", "%s", "");
}

void model_shards_read(const char *path, json_t *model, struct model_header *whole)
{
    AUTO_MODEL_HEADER struct model_header given = {0};
    const char *format = model_file_read(path, &given);
    bool is_index = same(format, "index");
    long long parts = split_setting(&given, "split.count");
    AUTO_STRINGS struct strings paths = {0};
    set_string(model, "format", is_index ? "safetensors" : format);
    /* A GGUF file that was merged may keep the name of its first part. */
    if (!same(format, "gguf") || parts > 1 || given.damage)
        paths = is_index ? indexed_files(path, &given) : numbered_siblings(path, &given);
    if (parts > 1 && !paths.count)
        model_header_refuse(&given, "renamed-shard", "%lld", parts);
    for (size_t i = 0; i < paths.count && !whole->damage; i++)
        read_shard(&paths, i, model, whole);
    if (!paths.count) {
        note_damage(model, path, &given);
        merge(whole, &given, path);
    }
    set_integer(model, "files", paths.count ? (long long)paths.count : 1);
    if (!has(model, "damage"))
        check_whole(whole, is_index ? get(given.settings, "weight_map") : NULL);
    note_damage(model, path, whole);
}
