#include "compare/profile.h"

#include <string.h>

#include "compare/noise.h"

#define LONGEST_CLUES 8192
#define TELLING_FRAMES 8

struct profile {
    json_t *scopes, *items;
    char *app_folder; /* null if the app has none of its own */
};

static char *scope_name(const struct aspect *aspect, const char *scope)
{
    return format("%d %s", (int)(aspect - aspects), scope ? scope : "");
}

void profile_looked_at(struct profile *profile, const struct aspect *aspect, const char *scope)
{
    if (aspect->absence != ABSENCE_COUNTS)
        return;
    AUTO_FREE char *name = scope_name(aspect, scope);
    set_flag(profile->scopes, name, true);
}

/* Null for no value. Lists are sets. */
static char *words_for(const struct aspect *aspect, const json_t *value)
{
    if (json_is_string(value))
        return must_copy(*string_of(value) ? string_of(value) : "(empty)");
    if (json_is_number(value) && aspect->is_size && json_number_value(value) >= 0 &&
        json_number_value(value) < (double)INT64_MAX)
        return must_copy(size_text((uint64_t)json_number_value(value)).text);
    if (json_is_number(value))
        return format("%.10g", json_number_value(value));
    if (json_is_true(value))
        return must_copy("yes");
    AUTO_STRINGS struct strings list = strings_of(value);
    strings_sort(&list);
    return list.count ? strings_join(&list, ", ") : NULL;
}

/* What a finding names, and so which changes may have to do with it. */
static void describe_finding(json_t *about, const json_t *finding)
{
    AUTO_TEXT struct text clues = {0};
    AUTO_FREE char *evidence = array_join(get(finding, "evidence"), " ");
    text_addf(&clues, "%s %s %s", get_string(finding, "title"), get_string(finding, "library"),
              evidence);
    FOR_EACH (fix, get(finding, "fixes")) {
        if (!string_is(fix, "tried", "worked"))
            continue;
        text_addf(&clues, " %s", get_string(fix, "command"));
        FOR_EACH_MEMBER (name, value, get(fix, "env"))
            append(about, "cured_by", new_string(name));
    }
    /* The frames nearest the fault say most. */
    FOR_EACH (frame, get(finding, "crash.frames"))
        if (frame_index < TELLING_FRAMES && !get_flag(frame, "own"))
            text_addf(&clues, " %s", base_name(get_string(frame, "module")));
    set_format(about, "clues", "%.*s", LONGEST_CLUES, text_view(&clues));
    set_string(about, "id", get_string(finding, "id"));
    set_string(about, "title", get_string(finding, "title"));
    set_string(about, "link", get_string(finding, "link"));
    set_string(about, "severity",
               get_flag(finding, "ignored") ? "info" : get_string(finding, "severity"));
    set_flag(about, "is_consequence", has(finding, "caused_by"));
}

static json_t *item_for(struct profile *profile, const struct aspect *aspect,
                        const struct owner *owner)
{
    const char *star = strchr(aspect->subject, '*');
    AUTO_FREE char *title = without_noise(owner->title ? owner->title : "");
    AUTO_FREE char *scope = scope_name(aspect, owner->scope);
    AUTO_FREE char *key = format("%s %s", scope, title);
    json_t *item = json_object_get(profile->items, key);
    if (item)
        return item;
    item = set(profile->items, key, json_object());
    set_integer(item, "aspect", aspect - aspects);
    AUTO_FREE char *shown = owner->shown_as && !same(owner->shown_as, title)
                                ? format("%s [%s]", owner->shown_as, title)
                                : must_copy(title);
    if (star)
        set_format(item, "subject", "%.*s%s%s", (int)(star - aspect->subject), aspect->subject,
                   shown, star + 1);
    else
        set_string(item, "subject", aspect->subject);
    set_string(item, "scope", aspect->absence == ABSENCE_COUNTS ? scope : NULL);
    json_t *about = set(item, "about", json_object());
    set_string(about, "apis", owner->apis ? owner->apis : aspect->apis);
    set_string(about, "name", owner->name);
    if (owner->finding)
        describe_finding(about, owner->finding);
    return item;
}

void profile_record(struct profile *profile, const struct aspect *aspect, const struct owner *owner)
{
    profile_looked_at(profile, aspect, owner->scope);
    const json_t *value = !aspect->member   ? NULL
                          : *aspect->member ? get(owner->object, aspect->member)
                                            : owner->object;
    AUTO_FREE char *words = aspect->member ? words_for(aspect, value) : must_copy("present");
    if (!words && !owner->fallback)
        return;
    /* An app that has moved is one change, not one for each of its libraries. */
    const char *own = profile->app_folder;
    bool is_own = words && own && same(aspect->kind, "library") && starts_with(words, own);
    AUTO_FREE char *steady = is_own ? format("its own %s", words + strlen(own))
                                    : without_noise(words ? words : owner->fallback);
    json_t *item = item_for(profile, aspect, owner);
    append(item, "values", new_string(steady));
    if (json_is_number(value) && aspect->tolerance > 0 &&
        (!has(item, "number") || json_number_value(value) < get_number(item, "number")))
        set(item, "number", json_real(json_number_value(value)));
}

/* Like owners that agree have one value, however many they are: another item counts them. */
static void settle_value(json_t *item)
{
    const struct aspect *aspect = &aspects[get_integer(item, "aspect")];
    AUTO_STRINGS struct strings values = strings_of(get(item, "values"));
    strings_sort(&values);
    bool agree = same(values.items[0], values.items[values.count - 1]);
    bool counts = !agree || !aspect->member || aspect->part == PART_FINDING;
    AUTO_TEXT struct text value = {0};
    for (size_t i = 0, run = 0; i < values.count; i += run) {
        for (run = 1; i + run < values.count && same(values.items[i], values.items[i + run]);)
            run++;
        if (counts && (run > 1 || !agree))
            text_add_item(&value, ", ", "%zu%s%s", run, aspect->member ? " x " : " ",
                          values.items[i]);
        else
            text_add(&value, values.items[i]);
    }
    set(item, "value", new_string(text_view(&value)));
    json_object_del(item, "values");
}

static char *folder_of_app(const json_t *report)
{
    AUTO_FREE char *folder = folder_of(get_string(report, "facts.app.host"));
    if (ends_with(folder, "/bin") || ends_with(folder, "/lib"))
        folder[strlen(folder) - strlen("/bin")] = '\0';
    return strlen(folder) <= 1 || same(folder, "/usr") ? NULL : format("%s/", folder);
}

json_t *profile_of(const json_t *report)
{
    AUTO_FREE char *app_folder = folder_of_app(report);
    struct profile profile = {json_object(), json_object(), app_folder};
    for (size_t i = 0; i < aspect_count; i++)
        aspects[i].collect(&profile, &aspects[i], report);
    FOR_EACH_MEMBER (key, item, profile.items)
        settle_value(item);
    return json_pack("{so so}", "scopes", profile.scopes, "items", profile.items);
}
