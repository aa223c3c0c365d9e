#include "faults.hpp"

#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <stdexcept>
#include <thread>

#define OUT_OF_LINE __attribute__((noinline))

namespace fake
{

// Laid out as sycl::exception is: the base that has what() is virtual, and not the first.
struct Padding {
    virtual ~Padding() = default;
    long bytes[3] = {};
};

struct DriverError : Padding, virtual std::exception {
    const char *what() const noexcept override
    {
        return "No device of requested type available";
    }
};

int *volatile nowhere = nullptr;
volatile bool keep_going = true;

OUT_OF_LINE void throw_error()
{
    throw std::runtime_error("can not find preferred GPU platform");
}

inline __attribute__((always_inline)) void store_inlined()
{
    *nowhere = 1; // the line of the fault
}

OUT_OF_LINE void write_through_null()
{
    store_inlined();
}

OUT_OF_LINE int recurse(int depth)
{
    volatile char frame[512] = {};
    return keep_going ? recurse(depth + 1) + frame[depth % 512] : 0;
}

OUT_OF_LINE void call_null()
{
    void (*volatile function)() = reinterpret_cast<void (*)()>(nowhere);
    function();
    keep_going = true;
}

OUT_OF_LINE void give_up(void (*end)(int))
{
    std::printf("fake driver: giving up");
    end(0);
    keep_going = true;
}

OUT_OF_LINE void sleep_with_signals_blocked()
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    while (keep_going)
        sleep(1);
}

OUT_OF_LINE void spin()
{
    while (keep_going)
        usleep(1000);
}

// Keeps a processor busy for the setting `milliseconds`, or for ever.
OUT_OF_LINE void work(void (*step)())
{
    const std::chrono::milliseconds length(number_setting("milliseconds", 86400000));
    const auto start = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - start < length)
        step();
}

OUT_OF_LINE void read_register()
{
    for (int i = 0; i < 100000 && keep_going; i++) {
    }
}

OUT_OF_LINE void compile_kernels()
{
    work(read_register);
}

// As in a stripped compiler, no name gives it away, and its calls are never the same for long.
OUT_OF_LINE void descend(int depth)
{
    if (depth)
        descend(depth - 1);
    else
        read_register();
}

void walk_a_tree()
{
    static int turn = 0;
    descend(turn++ % 64);
}

void hang()
{
    std::signal(SIGTERM, SIG_IGN);
    std::thread(sleep_with_signals_blocked).detach();
    spin();
}

// As when other programs take the processors. The test has put a file in that place.
void load_then_hang()
{
    std::ofstream("/proc/loadavg") << "9999.00 0.00 0.00 1/100 1\n";
    hang();
}

// It rests for the setting `milliseconds` after each 256 KiB.
void flood(bool for_ever)
{
    const auto pause = static_cast<useconds_t>(number_setting("milliseconds", 0)) * 1000;
    const std::string line = std::string(4095, 'x') + "\n";
    for (int i = 0; i < 8192 || (for_ever && keep_going); i++) {
        std::fputs(line.c_str(), i % 2 ? stdout : stderr);
        if (pause && i % 64 == 0)
            usleep(pause);
    }
}

// The grandchild leaves the session and holds every inherited pipe, as a careless daemon does.
void leave_child()
{
    if (fork() != 0)
        return;
    setsid();
    std::signal(SIGTERM, SIG_IGN);
    if (fork() == 0)
        sleep(120);
    _exit(0);
}

// As a garbage collector or a JIT does: the fault is expected, and the driver carries on.
void handle_own_fault()
{
    static void *page = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sigaction action = {};
    struct sigaction previous = {};
    action.sa_handler = [](int) { mprotect(page, 4096, PROT_READ | PROT_WRITE); };
    sigaction(SIGSEGV, &action, &previous);
    *static_cast<volatile int *>(page) = 1;
    sigaction(SIGSEGV, &previous, nullptr);
}

// As a crash reporter does: it has its say, and then dies by the default action.
void report_own_fault()
{
    std::signal(SIGSEGV, [](int number) { std::signal(number, SIG_DFL); });
    write_through_null();
}

// Shows whether two drivers are at their stages at the same time: only then does a file stay.
void meet()
{
    const std::string mine = setting("mine");
    std::ofstream(mine) << "here";
    for (long waited = 0; waited < number_setting("milliseconds", 0); waited += 10) {
        if (access(setting("theirs").c_str(), F_OK) == 0)
            return;
        usleep(10000);
    }
    unlink(mine.c_str());
}

// As drivers do that keep a pool of threads, and check nothing.
void start_threads()
{
    for (long i = 0; i < number_setting("threads", 1); i++)
        std::thread(spin).detach();
}

// As drivers do that run a linker.
void run_program()
{
    char name[] = "/bin/true";
    char *const arguments[] = {name, nullptr};
    pid_t child = 0;
    if (posix_spawn(&child, name, nullptr, nullptr, arguments, environ) != 0)
        std::abort();
    waitpid(child, nullptr, 0);
}

void open_files()
{
    for (long i = 0; i < number_setting("files", 1); i++)
        if (dup(STDERR_FILENO) < 0)
            std::abort();
}

void catch_and(const std::function<void()> &handler)
{
    try {
        throw_error();
    } catch (const std::exception &) {
        handler();
    }
}

std::map<std::string, std::function<void()>> faults()
{
    return {
        {"throw", throw_error},
        {"throw-virtual", [] { throw DriverError(); }},
        {"throw-int", [] { throw 7; }},
        {"throw-caught", [] { catch_and([] {}); }},
        {"catch-then-exit", [] { catch_and([] { std::exit(1); }); }},
        {"caught-then-abort", [] { catch_and([] {}), std::abort(); }},
        {"segfault", write_through_null},
        {"segfault-handled", handle_own_fault},
        {"segfault-reported", report_own_fault},
        {"segfault-in-thread", [] { std::thread(write_through_null).join(); }},
        {"overflow", [] { recurse(0); }},
        {"overflow-in-thread", [] { std::thread(recurse, 0).join(); }},
        {"call-null", call_null},
        {"abort", [] { std::fputs(setting("say").c_str(), stderr), std::abort(); }},
        {"exit", [] { give_up(std::exit); }},
        {"_exit", [] { give_up(_exit); }},
        {"errx", [] { errx(3, "fake driver: giving up"); }},
        {"signal", [] { raise(static_cast<int>(number_setting("signal", SIGKILL))); }},
        {"hang", hang},
        {"spin", [] { work(read_register); }},
        {"compile", compile_kernels},
        {"work-unnamed", [] { work(walk_a_tree); }},
        {"slow", [] { usleep(static_cast<useconds_t>(number_setting("milliseconds", 0)) * 1000); }},
        {"flood", [] { flood(false); }},
        {"flood-for-ever", [] { flood(true); }},
        {"child", leave_child},
        {"child-then-hang", [] { leave_child(), std::ofstream("litter") << "x", hang(); }},
        {"load-then-hang", load_then_hang},
        {"threads", start_threads},
        {"program", run_program},
        {"files", open_files},
        {"interrupt", [] { kill(getppid(), static_cast<int>(number_setting("signal", SIGINT))); }},
        {"meet", meet},
        {"print", [] { std::puts(setting("say").c_str()); }},
    };
}

} // namespace fake

std::string setting(const std::string &name, const std::string &fallback)
{
    Dl_info self = {};
    dladdr(const_cast<bool *>(&fake::keep_going), &self);
    std::ifstream file(std::string(self.dli_fname) + ".conf");
    for (std::string line; std::getline(file, line);) {
        if (line.rfind(name + "=", 0) != 0)
            continue;
        for (std::string more; file.peek() == '\t' && std::getline(file, more);)
            line += "\n" + more.substr(1);
        return line.substr(name.size() + 1);
    }
    return fallback;
}

long number_setting(const std::string &name, long fallback)
{
    const std::string value = setting(name);
    return value.empty() ? fallback : std::stol(value, nullptr, 0);
}

std::string fault_at(const std::string &stage)
{
    if (setting("at") != stage)
        return "";
    const std::string when_set = setting("when_set");
    const std::string unless_set = setting("unless_set");
    const std::string when_loaded = setting("when_loaded");
    const bool due = (when_set.empty() || std::getenv(when_set.c_str())) &&
                     (unless_set.empty() || !std::getenv(unless_set.c_str())) &&
                     (when_loaded.empty() || dlopen(when_loaded.c_str(), RTLD_LAZY | RTLD_NOLOAD));
    const std::string witness = setting("once");
    if (due && !witness.empty() && symlink("failed", witness.c_str()) != 0)
        return "";
    std::string fault = due ? setting("fault") : "";
    if (due && !setting("journal").empty())
        std::ofstream(setting("journal"), std::ios::app) << fault + " " + stage + "\n";
    return fault;
}

void commit(const std::string &fault)
{
    const auto known = fake::faults();
    const auto found = known.find(fault);
    if (found != known.end())
        found->second();
}

void reach(const std::string &stage)
{
    commit(fault_at(stage));
}

long error_at(const std::string &stage)
{
    reach(stage);
    return fault_at(stage) == "error" ? number_setting("code", -5) : 0;
}

__attribute__((constructor)) static void on_load()
{
    reach("load");
}

bool masked()
{
    return std::getenv(setting("hidden_by").c_str()) != nullptr;
}
