#include "os/files.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"
#include "os/environment.h"
#include "os/windows/win32.h"

bool os_set_root(const char *folder)
{
    (void)folder;
    errno = ENOSYS;
    return false;
}

char *os_host_path(const char *path)
{
    return must_copy(path);
}

static char *full_path(const char *path)
{
    AUTO_FREE wchar_t *native = win32_native_path(path);
    return win32_portable_path(native);
}

static bool is_device(const wchar_t *native)
{
    return wcsncmp(native, L"\\\\.\\", 4) == 0;
}

static DWORD attributes_of(const char *path)
{
    AUTO_FREE wchar_t *native = win32_native_path(path);
    /* Asking a named pipe for its attributes would connect to it. */
    DWORD attributes = is_device(native) ? FILE_ATTRIBUTE_DEVICE : GetFileAttributesW(native);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        win32_fail();
    return attributes;
}

char *os_real_path(const char *path)
{
    if (!os_exists(path))
        return NULL;
    AUTO_HANDLE HANDLE file =
        attributes_of(path) & FILE_ATTRIBUTE_DEVICE ? NULL : win32_open(path, 0);
    DWORD room = file ? GetFinalPathNameByHandleW(file, NULL, 0, 0) : 0;
    AUTO_FREE wchar_t *real = must_alloc((size_t)room + 1, sizeof *real);
    /* Some file systems, such as those of RAM disks, cannot give a final name. */
    return room && GetFinalPathNameByHandleW(file, real, room + 1, 0) ? win32_portable_path(real)
                                                                      : full_path(path);
}

char *os_link_target(const char *path)
{
    return os_exists(path) && attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT
               ? os_real_path(path)
               : NULL;
}

bool os_exists(const char *path)
{
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool os_is_folder(const char *path)
{
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool os_is_regular_file(const char *path)
{
    return !(attributes_of(path) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE));
}

bool os_is_readable(const char *path)
{
    AUTO_HANDLE HANDLE file = win32_open(path, GENERIC_READ);
    return file != NULL;
}

bool os_is_executable(const char *path)
{
    const char *extension = strrchr(base_name(path), '.');
    return extension &&
           (same_ignoring_case(extension, ".exe") || same_ignoring_case(extension, ".com")) &&
           os_is_regular_file(path);
}

bool os_changes_identity(const char *path)
{
    (void)path;
    return false;
}

static struct file_identity identity_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (!file || !GetFileInformationByHandle(file, &info))
        return (struct file_identity){0};
    return (struct file_identity){info.dwVolumeSerialNumber,
                                  (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
}

struct file_identity os_file_identity(const char *path)
{
    AUTO_HANDLE HANDLE file = win32_open(path, 0);
    return identity_of(file);
}

struct file_identity os_standard_input_identity(void)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    return identity_of(GetFileType(input) == FILE_TYPE_DISK ? input : NULL);
}

char *os_tidy_path(const char *path)
{
    AUTO_FREE char *full = full_path(path);
    AUTO_FREE char *folder = folder_of(full);
    AUTO_FREE char *real = os_real_path(folder);
    return real ? format("%s%s%s", real, ends_with(real, "/") ? "" : "/", base_name(full))
                : must_copy(full);
}

char *os_find_program(const char *name)
{
    AUTO_STRINGS struct strings folders =
        strings_split(environment_get(NULL, "PATH"), LIST_SEPARATOR "\"");
    FOR_EACH_STRING (folder, folders) {
        AUTO_FREE char *as_named = format("%s/%s", folder, name);
        AUTO_FREE char *completed = format("%s.exe", as_named);
        if (os_is_executable(as_named))
            return os_tidy_path(as_named);
        if (os_is_executable(completed))
            return os_tidy_path(completed);
    }
    return NULL;
}

struct strings os_list_folder(const char *path)
{
    struct strings names = {0};
    AUTO_FREE char *pattern = format("%s/*", path);
    AUTO_FREE wchar_t *native = win32_native_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = *path ? FindFirstFileW(native, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return names;
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            strings_add_owned(&names, win32_narrow(entry.cFileName));
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    strings_sort(&names);
    return names;
}

char *os_read_file(const char *path, size_t limit, size_t *length_ret)
{
    AUTO_HANDLE HANDLE file = win32_open_regular(path);
    if (!file)
        return NULL;
    AUTO_TEXT struct text contents = {0};
    for (DWORD got = 1; got && contents.length < limit;) {
        char chunk[16384];
        size_t room = limit - contents.length;
        if (!ReadFile(file, chunk, (DWORD)(room < sizeof chunk ? room : sizeof chunk), &got,
                      NULL)) {
            win32_fail();
            return NULL;
        }
        text_add_bytes(&contents, chunk, got);
    }
    if (length_ret)
        *length_ret = contents.length;
    return text_take(&contents);
}

struct mapped_file os_map_file(const char *path)
{
    AUTO_HANDLE HANDLE file = win32_open_regular(path);
    LARGE_INTEGER size;
    if (!file || !GetFileSizeEx(file, &size))
        return (struct mapped_file){0};
    /* A writable view would count against the commit limit with its whole size. */
    AUTO_HANDLE HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    char *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (!bytes)
        win32_fail();
    return (struct mapped_file){bytes, bytes ? (size_t)size.QuadPart : 0};
}

void os_unmap_file(struct mapped_file *file)
{
    if (file->bytes)
        UnmapViewOfFile(file->bytes);
    *file = (struct mapped_file){0};
}

bool os_open_large_file(const char *path, struct large_file *file_ret)
{
    HANDLE file = win32_open_regular(path);
    LARGE_INTEGER size;
    if (file)
        *file_ret = (struct large_file){(intptr_t)file,
                                        GetFileSizeEx(file, &size) ? (uint64_t)size.QuadPart : 0};
    return file != NULL;
}

size_t os_read_large_file(const struct large_file *file, uint64_t offset, void *bytes,
                          size_t length)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD got = 0;
    DWORD wanted = length < MAXLONG ? (DWORD)length : MAXLONG;
    return ReadFile((HANDLE)file->handle, bytes, wanted, &got, &place) ? got : 0;
}

void os_close_large_file(struct large_file *file)
{
    CloseHandle((HANDLE)file->handle);
}
