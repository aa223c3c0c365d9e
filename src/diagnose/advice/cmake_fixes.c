#include "diagnose/advice/cmake_fixes.h"

#include "base/shell.h"
#include "report/toolchain_stage.h"

char *cmake_build_command(const json_t *cmake, const char *configuration)
{
    AUTO_FREE char *folder = shell_quote(get_string(cmake, "folder"));
    AUTO_FREE char *quoted = shell_quote(configuration);
    if (get_flag(cmake, "multi_config") && *configuration)
        return format("cmake --build %s --config %s", folder, quoted);
    return format("cmake --build %s", folder);
}

struct fix *fix_by_configuring(struct finding *finding, const json_t *cmake,
                               const json_t *variables, const char *configuration, const char *text)
{
    AUTO_TEXT struct text definitions = {0};
    FOR_EACH_MEMBER (name, value, variables) {
        AUTO_FREE char *definition = format("-D%s=%s", name, string_of(value));
        AUTO_FREE char *quoted = shell_quote(definition);
        text_add_item(&definitions, " ", "%s", quoted);
    }
    if (!cmake) {
        AUTO_FREE char *command = format("cmake -B build %s", text_view(&definitions));
        return finding_fix(finding, command, "%s:", text);
    }
    AUTO_FREE char *folder = shell_quote(get_string(cmake, "folder"));
    AUTO_FREE char *build = cmake_build_command(cmake, configuration);
    AUTO_FREE char *both = format("cmake %s %s && %s", text_view(&definitions), folder, build);
    return finding_fix(finding, definitions.length ? both : build, "%s:", text);
}

void variables_add_flag(json_t *variables, const json_t *cmake, const char *variable,
                        const char *configuration, const char *flag)
{
    AUTO_FREE char *name = cmake_variable_for(variable, configuration);
    const char *value = get_string(has(variables, name) ? variables : get(cmake, "flags"), name);
    set_format(variables, name, "%s%s%s", value, *value ? " " : "", flag);
}

/* CMake passes a project's definitions first and a configuration's flags last, so these win. */
struct fix *fix_by_dropping_assertions(struct finding *finding, const json_t *cmake,
                                       const char *configuration)
{
    json_auto_t *variables = json_object();
    if (!cmake)
        variables_add_flag(variables, NULL, "CMAKE_CXX_FLAGS", configuration,
                           same(configuration, "Debug") ? "-g" : "-O3 -DNDEBUG");
    variables_add_flag(variables, cmake, "CMAKE_CXX_FLAGS", configuration, "-U" ASSERTIONS_MACRO);
    return fix_by_configuring(finding, cmake, variables, configuration,
                              "Add -U" ASSERTIONS_MACRO " to the C++ flags");
}
