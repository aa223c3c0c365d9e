/* A program that ends, or carries on, in the way that its argument names. It is also built as a
 * library, whose entry is end_by(). */
#include <cassert>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <map>
#include <stdexcept>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

static int *volatile nowhere;
static void (*volatile no_function)();
static sigjmp_buf recovery;
static char *volatile guarded_page;

static void write_nowhere()
{
    *nowhere = 1;
}

static void open_device()
{
    throw std::runtime_error("the device is gone");
}

static void throw_and_catch()
{
    try {
        open_device();
    } catch (const std::exception &) {
    }
}

static int recurse(int depth)
{
    volatile char frame[256] = {1};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void abort_below(int depth)
{
    if (!depth)
        abort();
    abort_below(depth - 1);
}

static void on_named_thread(void (*work)())
{
    std::thread([work] {
        pthread_setname_np(pthread_self(), "uploader");
        work();
    }).join();
}

static void handle_by(void (*ending)())
{
    try {
        open_device();
    } catch (const std::exception &) {
        ending();
    }
}

static void recover_by_jumping()
{
    signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
    if (!sigsetjmp(recovery, 1))
        write_nowhere();
}

static void recover_by_mending()
{
    signal(SIGSEGV, [](int) { mprotect(guarded_page, 1, PROT_WRITE); });
    guarded_page = (char *)mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *guarded_page = 1;
}

static void crash_into(void (*handler)(int))
{
    signal(SIGSEGV, handler);
    write_nowhere();
}

static void repeat(long times, void (*work)())
{
    while (times--)
        work();
}

/* A stack of the smallest customary size, above a page that faults. */
static void use_small_signal_stack()
{
    const size_t page = 4096;
    const size_t size = 4096 + (size_t)sysconf(_SC_MINSIGSTKSZ);
    auto *memory = (char *)mmap(nullptr, page + size, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory, page, PROT_NONE);
    stack_t stack = {memory + page, 0, size};
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = [](int) { siglongjmp(recovery, 1); };
    action.sa_flags = SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
    if (!sigsetjmp(recovery, 1))
        write_nowhere();
}

static const std::map<std::string, void (*)()> steps = {
    {"segv", write_nowhere},
    {"thread-segv", [] { on_named_thread(write_nowhere); }},
    {"overflow", [] { recurse(0); }},
    {"thread-overflow", [] { on_named_thread([] { recurse(0); }); }},
    {"wild-call", [] { no_function(); }},
    {"assert", [] { assert(nowhere != nullptr); }},
    {"uncaught", open_device},
    {"thread-uncaught", [] { on_named_thread(open_device); }},
    {"future", [] { std::async(std::launch::async, open_device).get(); }},
    {"exit-in-handler", [] { handle_by([] { exit(1); }); }},
    {"abort-in-handler", [] { handle_by(abort); }},
    {"catch", throw_and_catch},
    {"catch-often", [] { repeat(20000, throw_and_catch); }},
    {"many-threads", [] { repeat(1000, [] { std::thread([] {}).join(); }); }},
    {"jump", recover_by_jumping},
    {"mend", recover_by_mending},
    {"mend-often", [] { repeat(200, recover_by_mending); }},
    {"small-stack", use_small_signal_stack},
    {"handler-exits", [] { crash_into([](int) { _exit(3); }); }},
    {"handler-forgives", [] { crash_into([](int) { _exit(0); }); }},
    {"handler-resets", [] { crash_into([](int number) { signal(number, SIG_DFL); }); }},
    {"abort-handler", [] { signal(SIGABRT, [](int) {}); }},
    {"close-all", [] { closefrom(0); }},
    {"size-of-absent", [] { (void)std::filesystem::file_size("absent.gguf"); }},
    {"abort", abort},
    {"deep-abort", [] { abort_below(8); }},
    {"exit", [] { exit(1); }},
    {"kill", [] { raise(SIGKILL); }},
};

extern "C" void end_by(const char *step)
{
    steps.at(step)();
}

/* Before main(), and in the library before the program's own start. */
static const bool crashed_early = getenv("CRASH_EARLY") && (write_nowhere(), true);

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++)
        end_by(arguments[i]);
    return 0;
}
