#include "run/windows/launch.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "crash/windows/debugger.h"
#include "os/environment.h"
#include "os/files.h"
#include "os/windows/spawn.h"

#include <shellapi.h>

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && same_ignoring_case(dot, extension);
}

static bool is_batch_file(const char *path)
{
    return has_extension(path, ".bat") || has_extension(path, ".cmd");
}

/* Links and mapped drives are kept: a batch file could not change to its own folder by that
 * folder's network path. */
static char *complete(const char *stem)
{
    static const char *const extensions[] = {".com", ".exe", ".bat", ".cmd"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        AUTO_FREE char *path =
            format("%s%s", stem, has_extension(stem, extensions[i]) ? "" : extensions[i]);
        if (os_is_regular_file(path))
            return must_copy(path);
    }
    return NULL;
}

static char *find_program(const char *name)
{
    bool is_path = strpbrk(name, "/\\:") != NULL;
    char *found = is_path || NeedCurrentDirectoryForExePathW(L"") ? complete(name) : NULL;
    if (is_path)
        return found || !os_exists(name) ? found : must_copy(name);
    AUTO_STRINGS struct strings folders = strings_split(environment_get(NULL, "PATH"), ";\"");
    for (size_t i = 0; i < folders.count && !found; i++) {
        AUTO_FREE char *stem = format("%s/%s", folders.items[i], name);
        found = complete(stem);
    }
    return found;
}

static bool reads_as(const wchar_t *arguments, const struct strings *words)
{
    AUTO_FREE char *narrow = win32_narrow(arguments);
    AUTO_FREE char *line = format("program %s", narrow);
    AUTO_FREE wchar_t *wide = win32_wide(line);
    int count = 0;
    wchar_t **read = CommandLineToArgvW(wide, &count);
    bool is_same = read && (size_t)count == words->count + 1;
    for (size_t i = 0; is_same && i < words->count; i++) {
        AUTO_FREE char *word = win32_narrow(read[i + 1]);
        is_same = same(word, words->items[i]);
    }
    LocalFree((void *)read);
    return is_same;
}

/* Each program splits its command line itself, and cmd by other rules than most. So the arguments
 * are taken from the end of doctor's own line, as they were typed. */
static char *typed_arguments(char *const *arguments)
{
    AUTO_STRINGS struct strings words = {0};
    while (*arguments)
        strings_add(&words, *arguments++);
    for (const wchar_t *at = GetCommandLineW(); words.count && (at = wcspbrk(at, L" \t"));)
        if (reads_as(++at, &words))
            return win32_narrow(at);
    AUTO_FREE wchar_t *quoted = spawn_command_line(&words);
    return win32_narrow(quoted);
}

static char *command_line(const char *name, const char *path, const char *arguments)
{
    const char *gap = *arguments ? " " : "";
    if (!is_batch_file(path))
        return format(strpbrk(name, " \t") ? "\"%s\"%s%s" : "%s%s%s", name, gap, arguments);
    AUTO_FREE wchar_t *native = win32_native_path(path);
    AUTO_FREE char *script = win32_narrow(native);
    return format("cmd.exe /d /s /c \"\"%s\"%s%s\"", script, gap, arguments);
}

static wchar_t *executable_for(const char *path)
{
    wchar_t system[MAX_PATH] = L"";
    if (!is_batch_file(path) || !GetSystemDirectoryW(system, MAX_PATH))
        return win32_native_path(path);
    AUTO_FREE char *folder = win32_portable_path(system);
    AUTO_FREE char *interpreter = format("%s/cmd.exe", folder);
    return win32_native_path(interpreter);
}

bool launch_debugged(char *const *command, STARTUPINFOW *startup, PROCESS_INFORMATION *started_ret,
                     char **path_ret)
{
    AUTO_FREE char *path = find_program(command[0]);
    *path_ret = path ? os_tidy_path(path) : NULL;
    errno = ENOENT;
    if (!path)
        return false;
    AUTO_FREE char *arguments = typed_arguments(command + 1);
    AUTO_FREE char *line = command_line(command[0], path, arguments);
    AUTO_FREE wchar_t *wide_line = win32_wide(line);
    AUTO_FREE wchar_t *executable = executable_for(path);
    if (!environment_get(NULL, NO_DEBUG_HEAP_VARIABLE))
        environment_set(NO_DEBUG_HEAP_VARIABLE, "1");
    /* Inherited, this makes a missing DLL a status rather than a dialog. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    return CreateProcessW(executable, wide_line, NULL, NULL, TRUE, DEBUG_PROCESS, NULL, NULL,
                          startup, started_ret) ||
           win32_fail();
}
