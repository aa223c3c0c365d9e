#include "os/host.h"

#include <fcntl.h>
#include <io.h>

#include "os/environment.h"
#include "os/windows/win32.h"

#include <shellapi.h>

static UINT inherited_code_page;

char **os_arguments(int *count, char **given)
{
    static struct strings arguments;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide)
        return given;
    for (int i = 0; i < *count; i++)
        strings_add_owned(&arguments, win32_narrow(wide[i]));
    LocalFree((void *)wide);
    return arguments.items;
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

static bool is_console(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

void os_prepare_process(void)
{
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    /* Lengths that formats promise, such as a line's 80 bytes, leave no room for carriage returns.
     */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* A console would otherwise get its text byte by byte, even inside a UTF-8 character. */
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
}

/* The console is shared with the shell and with a watched program, so it is changed only once there
 * is something to show. */
static void prepare_console(void)
{
    if (!inherited_code_page && (inherited_code_page = GetConsoleOutputCP()))
        SetConsoleOutputCP(CP_UTF8);
}

/* Launchers start their helpers hidden or without a window, and session 0, where services and
 * unattended tasks run, has no screen. */
static bool console_can_be_seen(void)
{
    STARTUPINFOW startup;
    GetStartupInfoW(&startup);
    bool is_hidden = startup.dwFlags & STARTF_USESHOWWINDOW && startup.wShowWindow == SW_HIDE;
    DWORD session = 0;
    return GetConsoleWindow() && !is_hidden &&
           ProcessIdToSessionId(GetCurrentProcessId(), &session) && session;
}

void os_finish_process(void)
{
    /* A console with no other process was made for this one, as by a double click, and goes with
     * it. */
    DWORD processes[2];
    if (GetConsoleProcessList(processes, COUNT_OF(processes)) == 1 && is_console(stdin) &&
        is_console(stdout) && console_can_be_seen()) {
        fputs("\nPress Enter to close this window.", stdout);
        fflush(stdout);
        getchar();
    }
    if (inherited_code_page)
        SetConsoleOutputCP(inherited_code_page);
}

double os_now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

uint32_t os_nonce(void)
{
    LARGE_INTEGER ticks;
    FILETIME now;
    QueryPerformanceCounter(&ticks);
    GetSystemTimeAsFileTime(&now);
    return (uint32_t)(ticks.LowPart ^ now.dwLowDateTime * 2654435761U ^
                      GetCurrentProcessId() << 16);
}

bool os_output_was_closed(void)
{
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    return !output || output == INVALID_HANDLE_VALUE;
}

bool os_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned os_terminal_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? (unsigned)(screen.srWindow.Right - screen.srWindow.Left + 1)
               : 0;
}

/* A shell decodes what it captures by the console's code page, which is seldom UTF-8. The old
 * console's fonts have no tick and no cross, so only Windows Terminal and editors are trusted. */
bool os_displays_utf8(void)
{
    if (is_console(stdout) &&
        (environment_get(NULL, "WT_SESSION") || environment_get(NULL, "TERM_PROGRAM")))
        prepare_console();
    return GetConsoleOutputCP() == CP_UTF8;
}

const char *os_own_path(void)
{
    static char *path;
    if (!path)
        path = win32_module_path(NULL);
    return path ? path : "doctor.exe";
}

/* Handles have no limit that a user sets. */
int os_spare_descriptors(int most)
{
    return most;
}

/* Windows keeps no load average. */
double os_load(void)
{
    return 0;
}
