#include "os/output.h"

#include <errno.h>

#include "os/files.h"
#include "os/host.h"
#include "os/windows/win32.h"

#define MOST_NAMES_TRIED 100
#define HOLDER_PATIENCE_MILLISECONDS 1000
#define PAUSE_MILLISECONDS 20

/* After a failure: whether it may pass, and there was time left to pause. A file cannot be replaced
 * or removed while a virus scanner, a reader or a process that is still ending holds it. */
static bool pause_for_holder(ULONGLONG first_try)
{
    DWORD code = GetLastError();
    bool may_pass = code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED ||
                    code == ERROR_DIR_NOT_EMPTY;
    if (!may_pass || GetTickCount64() - first_try >= HOLDER_PATIENCE_MILLISECONDS)
        return false;
    Sleep(PAUSE_MILLISECONDS);
    return true;
}

/* Replacing a link's target keeps the link. */
static char *destination_of(const char *path)
{
    char *real = os_real_path(path);
    return real ? real : must_copy(path);
}

/* Creates an empty file beside the destination. Null with errno on failure. */
static HANDLE open_draft(const char *destination, DWORD flags, wchar_t **path_ret)
{
    AUTO_FREE char *folder = folder_of(destination);
    AUTO_FREE char *path = format("%s/.doctor-%08x", folder, os_nonce());
    *path_ret = win32_native_path(path);
    HANDLE file = CreateFileW(*path_ret, GENERIC_WRITE, 0, NULL, CREATE_NEW, flags, NULL);
    if (file != INVALID_HANDLE_VALUE)
        return file;
    win32_fail();
    return NULL;
}

bool os_can_replace_file(const char *path)
{
    AUTO_FREE char *destination = destination_of(path);
    if (os_is_folder(destination)) {
        errno = EISDIR;
        return false;
    }
    AUTO_HANDLE HANDLE old = win32_open(destination, GENERIC_WRITE | DELETE);
    if (!old && errno != ENOENT)
        return false;
    AUTO_FREE wchar_t *draft_path = NULL;
    AUTO_HANDLE HANDLE draft = open_draft(destination, FILE_FLAG_DELETE_ON_CLOSE, &draft_path);
    return draft != NULL;
}

static bool move_over(const wchar_t *draft, const wchar_t *destination)
{
    ULONGLONG first_try = GetTickCount64();
    while (!MoveFileExW(draft, destination, MOVEFILE_REPLACE_EXISTING))
        if (!pause_for_holder(first_try))
            return win32_fail();
    return true;
}

/* Giving a file away takes a privilege, so the owner is set apart from the permissions. */
static void take_after(const wchar_t *draft, const wchar_t *old)
{
    static const SECURITY_INFORMATION parts[] = {OWNER_SECURITY_INFORMATION,
                                                 DACL_SECURITY_INFORMATION};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        DWORD size = 0;
        GetFileSecurityW(old, parts[i], NULL, 0, &size);
        AUTO_FREE char *security = size ? must_alloc(size, 1) : NULL;
        if (security && GetFileSecurityW(old, parts[i], security, size, &size))
            SetFileSecurityW(draft, parts[i], security);
    }
}

bool os_replace_file(const char *path, const char *bytes, size_t length)
{
    AUTO_FREE char *destination = destination_of(path);
    AUTO_FREE wchar_t *native = win32_native_path(destination);
    AUTO_FREE wchar_t *draft_path = NULL;
    HANDLE draft = open_draft(destination, FILE_ATTRIBUTE_NORMAL, &draft_path);
    if (!draft)
        return false;
    bool written = win32_write(draft, bytes, length) && (FlushFileBuffers(draft) || win32_fail());
    CloseHandle(draft);
    if (written)
        take_after(draft_path, native);
    if (written && move_over(draft_path, native))
        return true;
    DeleteFileW(draft_path);
    return false;
}

bool os_append_to_file(const char *path, const char *bytes, size_t length, size_t largest)
{
    AUTO_FREE wchar_t *native = win32_native_path(path);
    AUTO_HANDLE HANDLE file = CreateFileW(native, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                          NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    LARGE_INTEGER end;
    if (file == INVALID_HANDLE_VALUE || !SetFilePointerEx(file, (LARGE_INTEGER){0}, &end, FILE_END))
        return win32_fail();
    if ((uint64_t)end.QuadPart + length > largest) {
        errno = EFBIG;
        return false;
    }
    if (win32_write(file, bytes, length))
        return true;
    if (SetFilePointerEx(file, end, NULL, FILE_BEGIN))
        SetEndOfFile(file);
    return false;
}

char *os_make_folder_in(const char *parent)
{
    for (unsigned i = 0; i < MOST_NAMES_TRIED; i++) {
        AUTO_FREE char *path = format("%s/doctor-%08x", parent, os_nonce() + i);
        AUTO_FREE wchar_t *native = win32_native_path(path);
        if (CreateDirectoryW(native, NULL))
            return os_real_path(path);
        if (GetLastError() != ERROR_ALREADY_EXISTS)
            break;
    }
    return NULL;
}

char *os_make_scratch_folder(void)
{
    wchar_t native[MAX_PATH + 2];
    DWORD length = GetTempPathW(COUNT_OF(native), native);
    AUTO_FREE char *parent = length && length < COUNT_OF(native) ? win32_narrow(native) : NULL;
    return parent ? os_make_folder_in(parent) : NULL;
}

static void remove_tree(const char *path, ULONGLONG first_try)
{
    AUTO_FREE wchar_t *native = win32_native_path(path);
    DWORD attributes = GetFileAttributesW(native);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return;
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        AUTO_STRINGS struct strings names = os_list_folder(path);
        FOR_EACH_STRING (name, names) {
            AUTO_FREE char *inside = format("%s/%s", path, name);
            remove_tree(inside, first_try);
        }
        SetFileAttributesW(native, FILE_ATTRIBUTE_NORMAL);
    }
    while (!(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW : DeleteFileW)(native))
        if (!pause_for_holder(first_try))
            return;
}

void os_remove_tree(const char *path)
{
    remove_tree(path, GetTickCount64());
}
