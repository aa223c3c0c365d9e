#include "probes/vulkan/manifests.h"

#include "os/environment.h"

void manifests_add_installed(struct strings *manifests, enum manifest_kind kind,
                             const json_t *environment)
{
    static const char *const places[][2] = {
        {"XDG_CONFIG_HOME", "~/.config"},
        {"XDG_CONFIG_DIRS", "/etc/xdg"},
        {"", "/etc"},
        {"XDG_DATA_HOME", "~/.local/share"},
        {"XDG_DATA_DIRS", "/usr/local/share:/usr/share"},
    };
    AUTO_FREE char *suffix =
        format("/vulkan/%s", kind == MANIFESTS_OF_DRIVERS ? "icd.d" : "implicit_layer.d");
    const char *home = environment_get(environment, "HOME");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *chosen = environment_get(environment, places[i][0]);
        bool in_home = places[i][1][0] == '~';
        AUTO_FREE char *usual = format("%s%s", in_home && home ? home : "", places[i][1] + in_home);
        manifests_add_listed(manifests, chosen && *chosen ? chosen : usual, suffix);
    }
}

bool manifests_can_be_chosen(void)
{
    return true;
}
