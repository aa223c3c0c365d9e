#include "probes/app/elf/layout.h"
#include "probes/app/elf/target.h"

static bool is_loaded(const void *process, const char *path)
{
    const struct draft *draft = process;
    struct file_identity identity = os_file_identity(path);
    for (size_t i = 0; i < draft->closure->count; i++)
        if (draft->closure->files[i]->identity.number == identity.number &&
            draft->closure->files[i]->identity.device == identity.device)
            return true;
    return false;
}

static enum plugin_kind kind_of(const void *process, const char *path)
{
    (void)process;
    AUTO_ELF_LINKS struct elf_links links = {0};
    if (elf_read_links(path, &links) || !links.is_native)
        return UNSOUND_LIBRARY;
    return ggml_is_plugin(path) ? PLUGIN : OTHER_LIBRARY;
}

static bool chooses_its_folder(const struct draft *draft)
{
    for (size_t i = 0; i < draft->closure->count; i++) {
        struct loaded_file *file = draft->closure->files[i];
        if (file != draft->registry &&
            elf_imports(loaded_symbols(file), "ggml_backend_load_all_from_path"))
            return true;
    }
    return false;
}

struct plugin_search layout_plugin_search(const struct draft *draft)
{
    return (struct plugin_search){
        .target = draft->target,
        .environment = draft->closure->environment,
        .layout = draft->layout,
        .host = draft->host ? draft->host->path : NULL,
        .base = draft->base ? draft->base->path : NULL,
        .registry = draft->registry ? draft->registry->path : NULL,
        .chooses_folder = draft->registry &&
                          (draft->host != draft->closure->program || chooses_its_folder(draft)),
        .prefix = "libggml-",
        .extension = ".so",
        .process = draft,
        .is_loaded = is_loaded,
        .kind_of = kind_of,
    };
}
