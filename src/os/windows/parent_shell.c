#include "os/host.h"

#include "os/windows/win32.h"

#include <tlhelp32.h>

static bool find_process(HANDLE snapshot, DWORD id, PROCESSENTRY32W *process)
{
    *process = (PROCESSENTRY32W){.dwSize = sizeof *process};
    bool found = Process32FirstW(snapshot, process);
    while (found && process->th32ProcessID != id)
        found = Process32NextW(snapshot, process);
    return found;
}

enum shell os_parent_shell(void)
{
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE)
        return SHELL_POWERSHELL;
    PROCESSENTRY32W process;
    bool found = find_process(snapshot, GetCurrentProcessId(), &process) &&
                 find_process(snapshot, process.th32ParentProcessID, &process);
    CloseHandle(snapshot);
    AUTO_FREE char *name = win32_narrow(found ? _wcslwr(process.szExeFile) : L"");
    if (same(name, "cmd.exe"))
        return SHELL_CMD;
    return *name && contains_word("sh.exe bash.exe dash.exe zsh.exe", name) ? SHELL_SH
                                                                            : SHELL_POWERSHELL;
}

char *os_batch_file(const char *lines)
{
    UINT page = GetConsoleOutputCP() ? GetConsoleOutputCP() : GetOEMCP();
    if (page == CP_UTF8)
        return must_copy(lines);
    AUTO_FREE wchar_t *wide = win32_wide(lines);
    BOOL lacks_a_letter = FALSE;
    int size = WideCharToMultiByte(page, WC_NO_BEST_FIT_CHARS, wide, -1, NULL, 0, NULL, NULL);
    AUTO_FREE char *bytes = must_alloc((size_t)size + 1, 1);
    if (WideCharToMultiByte(page, WC_NO_BEST_FIT_CHARS, wide, -1, bytes, size, NULL,
                            &lacks_a_letter) &&
        !lacks_a_letter)
        return must_copy(bytes);
    return format("@chcp %u >nul\r\n%s@chcp %u >nul\r\n", CP_UTF8, lines, page);
}
