#include "run/invocation.h"

#include "os/environment.h"
#include "os/files.h"
#include "run/watch.h"

void invocation_adopt(const json_t *invocation)
{
    AUTO_STRINGS struct strings names = environment_names();
    FOR_EACH_STRING (name, names)
        if (get_flag(invocation, "whole") && variable_is_of_invocation(name))
            environment_set(name, NULL);
    FOR_EACH_MEMBER (name, value, get(invocation, "variables"))
        environment_set(name, string_of(value));
    if (get_integer(invocation, "address_limit") > 0)
        watch_limit_address_space((uint64_t)get_integer(invocation, "address_limit"));
}

struct strings invocation_words(const json_t *invocation)
{
    const char *directory = get_string(invocation, "directory");
    struct file_identity here = os_file_identity("."), there = os_file_identity(directory);
    bool has_moved = there.number && (there.number != here.number || there.device != here.device);
    struct strings words = {0};
    FOR_EACH (argument, get(invocation, "arguments")) {
        const char *word = string_of(argument);
        AUTO_FREE char *path = format("%s/%s", directory, word);
        bool is_relative = has_moved && !is_absolute_path(word) && os_is_regular_file(path);
        strings_add(&words, is_relative ? path : word);
    }
    return words;
}
