/* Why the model is slow. A cause is a warning if the speed shows it, and otherwise a note. */
#include "diagnose/rules/rules.h"
#include "diagnose/situation/model_speed.h"
#include "report/settings.h"

#define CLEAR_GAIN 1.3
/* Of the processors, taken by others. */
#define BUSY_LOAD 0.5
/* For each token. A few come from code that runs for the first time. */
#define MANY_PAGE_FAULTS 64

struct inquiry {
    const struct diagnosis *diagnosis;
    struct model_load load;
    struct settings wishes, plan;
    struct model_speed speed;
    bool has_company; /* so that its speed shows nothing about the app */
    bool is_slow_where_it_is;
    bool uses_cpu;
};

static struct finding *add_cause(const struct inquiry *inquiry, bool shows, const char *scope,
                                 const char *cause)
{
    return finding_add(inquiry->diagnosis, MODEL_SLOW, shows ? WARNING : INFO, scope,
                       shows ? "is" : "may be", cause, NULL);
}

static void add_speeds(struct finding *finding, double measured, double allowed, const char *where)
{
    if (measured > 0 && allowed > 0)
        finding_evidence(finding,
                         "It generates %s tokens a second, and the memory %s would allow %s.",
                         rate_text(measured).text, where, rate_text(allowed).text);
}

static struct finding *add_local_cause(const struct inquiry *inquiry, const char *scope,
                                       const char *cause)
{
    struct finding *finding = add_cause(inquiry, inquiry->is_slow_where_it_is, scope, cause);
    add_speeds(finding, inquiry->speed.measured, inquiry->speed.allowed, "that it runs in");
    return finding;
}

static void judge_instructions(const struct inquiry *inquiry)
{
    /* The ones that quantised kernels gain most from, as Linux and ggml name them. */
    static const struct {
        const char *flag, *feature;
    } sets[] = {{"avx2", "AVX2"}, {"avx", "AVX"}, {"asimddp", "DOTPROD"}};
    const json_t *features = get(inquiry->load.accept.result, "cpu.features");
    const json_t *flags = get(inquiry->diagnosis->facts, "system.cpu.instruction_sets");
    for (size_t i = 0; features && inquiry->uses_cpu && i < COUNT_OF(sets); i++) {
        if (!array_has_string(flags, sets[i].flag))
            continue;
        if (array_has_string(features, sets[i].feature))
            return;
        AUTO_FREE char *cause = format("the app does not use this CPU's %s", sets[i].feature);
        AUTO_FREE char *listed = array_join(features, ", ");
        struct finding *finding = add_local_cause(inquiry, "cpu-instructions", cause);
        finding_evidence(finding, "Its backend for the CPU was built with: %s.",
                         *listed ? listed : "no extension");
        finding_fix(finding, NULL,
                    "Use the makers' own release, or build it here with -DGGML_NATIVE=ON. A "
                    "package for many machines needs -DGGML_CPU_ALL_VARIANTS=ON.");
        return;
    }
}

static void judge_build(const struct inquiry *inquiry)
{
    if (!get_flag(inquiry->load.accept.result, "cpu.unoptimised"))
        return;
    struct finding *finding = add_local_cause(inquiry, "debug-build", "the app is a debug build");
    finding_evidence(finding, "Its ggml was compiled without optimisation.");
    finding_fix(finding, NULL,
                "Build it again with -DCMAKE_BUILD_TYPE=Release, or in Visual Studio with "
                "--config Release.");
}

static void judge_threads(const struct inquiry *inquiry)
{
    double fewer = get_number(inquiry->load.run.result, "speed.with_fewer_threads");
    long long allowed = get_integer(inquiry->load.processors, "allowed");
    if (inquiry->speed.measured <= 0 || fewer < CLEAR_GAIN * inquiry->speed.measured)
        return;
    struct finding *finding =
        add_cause(inquiry, true, "threads", "it starts more threads than may run here");
    finding_evidence(finding, "It starts %lld, and this process may keep %lld processor%s busy.",
                     inquiry->plan.threads, allowed, plural(allowed));
    finding_evidence(finding, "It generates %s tokens a second, and %s with %lld thread%s.",
                     rate_text(inquiry->speed.measured).text, rate_text(fewer).text, allowed,
                     plural(allowed));
    const char *way = same(inquiry->wishes.runner, RUNNER_OLLAMA)   ? "the parameter num_thread "
                      : same(inquiry->wishes.runner, RUNNER_PYTHON) ? "n_threads="
                                                                    : "-t ";
    finding_fix(finding, NULL, "Give it %s%lld", way, allowed)->tried = TRIED_AND_WORKED;
}

static void judge_paging(const struct inquiry *inquiry)
{
    long long faults = get_integer(inquiry->load.run.result, "speed.page_faults");
    if (faults < MANY_PAGE_FAULTS)
        return;
    struct finding *finding =
        add_local_cause(inquiry, "swapping", "it is read from the disk again and again");
    finding_evidence(finding, "Each token waited %lld times for swap or for the model's file.",
                     faults);
    finding_fix(finding, NULL, "Close other programs, or use a smaller model or quantisation.");
}

static void judge_ops(const struct inquiry *inquiry)
{
    AUTO_FREE char *ops = array_join(get(inquiry->load.run.result, "cpu_ops"), ", ");
    if (!*ops || inquiry->plan.cpu_experts || inquiry->plan.cache_on_host)
        return;
    struct finding *finding =
        add_local_cause(inquiry, "ops-on-cpu", "the GPU's backend leaves steps to the CPU");
    finding_evidence(finding, "All layers are on the GPU, but the CPU computes %s.", ops);
    finding_fix(finding, NULL, "%s",
                contains(ops, "FLASH_ATTN")
                    ? "Use the default types for the cache, or turn flash attention off."
                    : "Update the app, or use a more usual quantisation such as Q4_K_M or Q8_0.");
}

static bool has_room_for_all(const struct inquiry *inquiry, const struct device *gpu)
{
    double needed = 0;
    FOR_EACH (buffer, get(inquiry->load.run.result, "buffers"))
        needed += get_number(buffer, "cache") + get_number(buffer, "working");
    return gpu && (double)gpu->memory_free > needed + inquiry->diagnosis->model.weights;
}

/* Layers that stay on the CPU for want of memory are `model-does-not-fit`'s to explain. */
static void judge_placement(const struct inquiry *inquiry)
{
    const struct model_speed *speed = &inquiry->speed;
    const struct device *best = app_device_labelled(inquiry->diagnosis, speed->best_gpu);
    if (!best || !best->is_gpu || !has_room_for_all(inquiry, best) ||
        speed->allowed_on_best_gpu < 2 * speed->allowed ||
        !model_speed_falls_short(speed, speed->allowed_on_best_gpu))
        return;
    long long on_cpu = speed->layers - speed->layers_on_gpu;
    bool is_wanted = (on_cpu && has(inquiry->wishes.from, "gpu_layers")) ||
                     same(inquiry->wishes.devices, "none");
    AUTO_FREE char *cause =
        on_cpu ? format("%lld of its %lld layers are on the CPU", on_cpu, speed->layers)
               : must_copy("it runs on a slower GPU than it could");
    struct finding *finding =
        add_cause(inquiry, !is_wanted, on_cpu ? "layers-on-cpu" : "slower-gpu", cause);
    AUTO_FREE char *where = format("of %s", best->name);
    add_speeds(finding, speed->measured, speed->allowed_on_best_gpu, where);
    if (!on_cpu)
        finding_fix(finding, NULL, "Keep it to that card, which has room for it: -dev %s",
                    speed->best_gpu);
    else
        finding_fix(finding, NULL, "That card has room for all of them: %s",
                    same(inquiry->wishes.runner, RUNNER_PYTHON) ? "n_gpu_layers=-1" : "-ngl 999");
}

static void note_company(const struct inquiry *inquiry)
{
    if (!inquiry->has_company || !model_speed_falls_short(&inquiry->speed, inquiry->speed.allowed))
        return;
    struct finding *finding =
        add_cause(inquiry, false, "busy-processors", "other programs keep the processors busy");
    add_speeds(finding, inquiry->speed.measured, inquiry->speed.allowed, "that it runs in");
}

static void note_unexplained_gap(const struct inquiry *inquiry)
{
    if (!inquiry->is_slow_where_it_is || inquiry->diagnosis->proposal->drafts.count)
        return;
    struct finding *finding = finding_add(inquiry->diagnosis, MODEL_SLOW, INFO, NULL, "is",
                                          "of something that doctor did not find", NULL);
    add_speeds(finding, inquiry->speed.measured, inquiry->speed.allowed, "that it runs in");
}

void rule_model_slow(const struct diagnosis *diagnosis)
{
    struct inquiry inquiry = {.diagnosis = diagnosis,
                              .load = model_load_of(diagnosis->model.json),
                              .wishes = settings_of(get(diagnosis->model.json, "settings"))};
    if (!inquiry.load.accepted || inquiry.load.failure.json)
        return;
    inquiry.plan = settings_of(inquiry.load.plan);
    inquiry.speed = model_speed_of(&diagnosis->model, &inquiry.load);
    inquiry.has_company = get_number(inquiry.load.processors, "load") >= BUSY_LOAD;
    inquiry.is_slow_where_it_is =
        !inquiry.has_company && model_speed_falls_short(&inquiry.speed, inquiry.speed.allowed);
    inquiry.uses_cpu = !inquiry.speed.layers_on_gpu ||
                       inquiry.speed.layers_on_gpu < inquiry.speed.layers ||
                       inquiry.plan.cpu_experts;
    if (!inquiry.load.ran) {
        inquiry.uses_cpu = true;
        FOR_ALL (device, diagnosis->devices)
            inquiry.uses_cpu &= !(device->is_apps && device->is_gpu && device->as_given);
    }
    judge_instructions(&inquiry);
    judge_build(&inquiry);
    judge_threads(&inquiry);
    judge_paging(&inquiry);
    judge_ops(&inquiry);
    judge_placement(&inquiry);
    note_company(&inquiry);
    note_unexplained_gap(&inquiry);
}
