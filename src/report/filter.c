#include "report/filter.h"

#include "base/shell.h"

bool has_filter(const json_t *request)
{
    return has(request, "ops") || has(request, "types") || has(request, "case");
}

char *filter_as_options(const json_t *request)
{
    AUTO_FREE char *ops = array_join(get(request, "ops"), ",");
    AUTO_FREE char *types = array_join(get(request, "types"), ",");
    const char *const options[][2] = {
        {"--op", ops}, {"--type", types}, {"--case", get_string(request, "case")}};
    struct text line = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        AUTO_FREE char *value = shell_quote(options[i][1]);
        if (*options[i][1])
            text_add_item(&line, " ", "%s %s", options[i][0], value);
    }
    return text_take(&line);
}
