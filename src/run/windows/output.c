#include "run/windows/output.h"

#include <string.h>

#include "os/files.h"
#include "os/host.h"
#include "os/windows/spawn.h"
#include "run/watch.h"

#define BLOCK_BYTES (64 * 1024)
#define MILLISECONDS_TO_DRAIN 2000
#define ROWS_OF_LANDMARK 3

static struct printed printed;
static struct {
    HANDLE errors;
    char *landmark; /* the last rows of a console, before the program's */
    uint64_t file_start;
    HANDLE source, sink, thread; /* of the relay */
    atomic_bool is_busy;
} output;

static void add_now(struct printer *printer, const char *bytes, size_t count)
{
    printer->time = (long long)(os_now() * 1000);
    printed_add(&printed, printer, bytes, count);
}

/* The last rows above the cursor, and perhaps its own; null without a console. The caller frees
 * them. */
static char *read_console(int rows, bool with_cursors)
{
    AUTO_HANDLE HANDLE screen = CreateFileW(
        L"CONOUT$", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(screen, &info) || info.dwSize.X < 2)
        return NULL;
    struct text text = {0};
    int end = info.dwCursorPosition.Y + with_cursors;
    for (int y = end > rows ? end - rows : 0; y < end; y++) {
        AUTO_FREE wchar_t *cells = must_alloc((size_t)info.dwSize.X + 1, sizeof *cells);
        DWORD count = 0;
        ReadConsoleOutputCharacterW(screen, cells, (DWORD)info.dwSize.X, (COORD){0, (SHORT)y},
                                    &count);
        AUTO_FREE char *row = win32_narrow(cells);
        bool is_wrapped = !ends_with(row, "  ");
        text_addf(&text, is_wrapped ? "%s" : "%s\n", is_wrapped ? row : trim(row));
    }
    return text_take(&text);
}

/* Rows move as the console scrolls, so the program's start is known by what stood before it. */
static void read_console_back(void)
{
    AUTO_FREE char *rows = read_console(PRINTED_LINES, true);
    const char *start = rows;
    bool is_telling = output.landmark[strspn(output.landmark, "\n")];
    for (const char *at = rows; is_telling && at && (at = strstr(at, output.landmark)); at++)
        start = at + strlen(output.landmark);
    if (start)
        add_now(&(struct printer){0}, start, strlen(start));
}

static uint64_t size_of(HANDLE file)
{
    LARGE_INTEGER size = {0};
    GetFileSizeEx(file, &size);
    return (uint64_t)size.QuadPart;
}

static void read_file_back(void)
{
    AUTO_HANDLE HANDLE reader = ReOpenFile(
        output.errors, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0);
    struct large_file file = {(intptr_t)reader, size_of(output.errors)};
    if (reader != INVALID_HANDLE_VALUE)
        printed_add_file(&printed, &file, output.file_start, file.size);
}

/* When the reader leaves, so does the relay, and the program finds its pipe broken. */
static DWORD WINAPI run_relay(void *unused)
{
    (void)unused;
    static char block[BLOCK_BYTES];
    struct printer printer = {0};
    for (DWORD count = 0; ReadFile(output.source, block, sizeof block, &count, NULL);) {
        output.is_busy = true;
        add_now(&printer, block, count);
        if (!win32_write(output.errors, block, count))
            win32_close(&output.source);
        output.is_busy = false;
    }
    return 0;
}

int watch_relay(const char *source)
{
    output.source = (HANDLE)(uintptr_t)strtoull(source, NULL, 10);
    output.errors = GetStdHandle(STD_ERROR_HANDLE);
    return (int)run_relay(NULL);
}

static bool is_same_pipe(HANDLE a, HANDLE b)
{
    BOOL(WINAPI * compare)
    (HANDLE, HANDLE) = (__typeof__(compare))(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernelbase.dll"), "CompareObjectHandles");
    /* Wine makes an object of each descriptor that it inherits, and gives the inode as its index.
     */
    BY_HANDLE_FILE_INFORMATION one, other;
    return a == b || (compare && compare(a, b)) ||
           (GetFileInformationByHandle(a, &one) && GetFileInformationByHandle(b, &other) &&
            one.nFileIndexLow && one.nFileIndexLow == other.nFileIndexLow);
}

static void begin_relay(STARTUPINFOW *startup)
{
    if (!CreatePipe(&output.source, &output.sink, NULL, BLOCK_BYTES))
        return;
    bool takes_output = is_same_pipe(startup->hStdOutput, output.errors);
    if (!(output.thread = CreateThread(NULL, 0, run_relay, NULL, 0, NULL)))
        return;
    SetHandleInformation(output.sink, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    startup->hStdError = output.sink;
    /* Streams that share a pipe keep their order only if they share the relay. */
    if (takes_output)
        startup->hStdOutput = output.sink;
}

/* If the program has left writers behind, another doctor relays for them. */
static void end_relay(void)
{
    DWORD waiting = 0;
    ULONGLONG limit = GetTickCount64() + MILLISECONDS_TO_DRAIN;
    while (WaitForSingleObject(output.thread, 10) == WAIT_TIMEOUT && GetTickCount64() < limit)
        if (!output.is_busy)
            CancelSynchronousIo(output.thread);
    if (!output.source || !PeekNamedPipe(output.source, NULL, 0, NULL, &waiting, NULL))
        return;
    AUTO_STRINGS struct strings words = {0};
    strings_add_owned(&words, win32_module_path(NULL));
    strings_add(&words, RELAY_ARGUMENT);
    strings_add_owned(&words, format("%llu", (unsigned long long)(uintptr_t)output.source));
    HANDLE successor = spawn_process(&(struct spawn){.words = &words,
                                                     .errors = output.errors,
                                                     .others = {output.source},
                                                     .flags = DETACHED_PROCESS});
    win32_close(&successor);
}

void output_begin(STARTUPINFOW *startup_ret)
{
    output.errors = GetStdHandle(STD_ERROR_HANDLE);
    *startup_ret = (STARTUPINFOW){.cb = sizeof *startup_ret,
                                  .dwFlags = STARTF_USESTDHANDLES,
                                  .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                                  .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                                  .hStdError = output.errors};
    DWORD mode = 0;
    if (GetConsoleMode(output.errors, &mode))
        output.landmark = read_console(ROWS_OF_LANDMARK, false);
    else if (GetFileType(output.errors) == FILE_TYPE_PIPE)
        begin_relay(startup_ret);
    else
        output.file_start = size_of(output.errors);
}

void output_let_go(void)
{
    win32_close(&output.sink);
}

const struct printed *output_end(void)
{
    if (output.thread)
        end_relay();
    else if (output.landmark)
        read_console_back();
    else if (GetFileType(output.errors) == FILE_TYPE_DISK)
        read_file_back();
    return &printed;
}
