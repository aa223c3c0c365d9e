#include "report/narrowing.h"

#include "base/shell.h"

/* Of one option, so that a long list leaves room for the others. */
#define MOST_VALUES_NAMED 4

static const struct narrower {
    const char *member, *option;
    bool takes_commas;
} narrowers[] = {
    {"ops", "--op", true},          {"types", "--type", true},     {"case", "--case", false},
    {"devices", "--device", false}, {"ignore", "--ignore", false},
};

static struct strings values_of(const json_t *request, const struct narrower *narrower)
{
    struct strings values = strings_of(get(request, narrower->member));
    if (*get_string(request, narrower->member))
        strings_add(&values, get_string(request, narrower->member));
    return values;
}

json_t *narrowing_options(const json_t *request)
{
    json_t *options = json_array();
    for (size_t i = 0; i < COUNT_OF(narrowers); i++) {
        AUTO_STRINGS struct strings values = values_of(request, &narrowers[i]);
        FOR_EACH_STRING (value, values)
            json_array_append_new(options, json_pack("{ss so}", "option", narrowers[i].option,
                                                     "value", new_string(value)));
    }
    return options;
}

bool is_narrowed(const json_t *request)
{
    json_auto_t *options = narrowing_options(request);
    return json_array_size(options) > 0;
}

static void add_option(struct text *words, const struct narrower *narrower, const char *value)
{
    AUTO_FREE char *quoted = shell_quote(value);
    text_add_item(words, " ", "%s %s", narrower->option, quoted);
}

char *narrowing_sentence(const json_t *request)
{
    AUTO_TEXT struct text words = {0};
    for (size_t i = 0; i < COUNT_OF(narrowers); i++) {
        AUTO_STRINGS struct strings values = values_of(request, &narrowers[i]);
        if (narrowers[i].takes_commas && values.count) {
            AUTO_FREE char *joined = strings_join(&values, ",");
            add_option(&words, &narrowers[i], joined);
            continue;
        }
        for (size_t at = 0; at < values.count && at < MOST_VALUES_NAMED; at++)
            add_option(&words, &narrowers[i], values.items[at]);
        if (values.count > MOST_VALUES_NAMED)
            text_addf(&words, " (and %zu more)", values.count - MOST_VALUES_NAMED);
    }
    return words.length ? format(NARROWING_OPENING "%s.", text_view(&words)) : must_copy("");
}
