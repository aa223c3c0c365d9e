"""Whether a model fits: on the host, on cards, and on a GPU that shares the host's memory."""

import re

import hardware as hw
import models
import pytest
from machine import text_of
from real_app import App

METEOR_LAKE = 0x7D55


@pytest.fixture
def seven_b(machine):
    """3.8 GiB of weights, and 128 KiB of cache for each token."""
    models.set_memory(machine, 32768, 30000)
    return models.write_gguf(machine.folder / "7b.gguf", *models.llama())


def add_nvidia(machine, cards=1, **settings):
    """Each has 8 GiB."""
    for card in range(cards):
        hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia", bus=3 + card)
    hw.install_cuda(machine, devices=cards, **settings)
    if "free" in settings:
        hw.install_cuda(machine, "libnvidia-ml.so.1", devices=cards, **settings)


def estimate_of(report):
    return report["facts"]["model"]["estimate"]


def flags_of(report):
    fixes = report.finding("model-does-not-fit")["fixes"]
    return [re.search(r": (-.*)", fix["text"])[1] for fix in fixes]


def model_lines(machine, *arguments):
    return " ".join(machine.run(*arguments).stdout.split())


def test_a_healthy_fit_has_no_warning(machine, seven_b):
    add_nvidia(machine, free=7 * hw.GIB)
    report = machine.quick("--model", seven_b, "--strict")
    estimate = estimate_of(report)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert (estimate["outcome"], estimate["layers"], estimate["context"]) == ("fits", 33, 4096)


def test_a_model_that_runs_split_is_advice_with_flags_that_work(machine, seven_b):
    add_nvidia(machine, free=7 * hw.GIB)
    report = machine.quick("--model", seven_b, "--ctx", 65536)
    assert (report["verdict"], report.faults) == ("ready", ["model-does-not-fit"])
    # 6.5 GiB, less 3.725 of weights and 0.166 of working memory, holds 21,370 tokens. A layer with
    # its cache takes 373 MiB: 16 fit beside 70 MiB of output and 300 of working memory.
    assert flags_of(report) == ["-ngl 33 -c 21248", "-ngl 17 -c 65536"]
    assert machine.quick("--model", seven_b, "--ctx", 21248).faults == []
    assert machine.quick("--model", seven_b, "--ctx", 21249).faults == ["model-does-not-fit"]


def test_the_rest_of_a_split_must_fit_on_the_host(machine, seven_b):
    add_nvidia(machine, free=2 * hw.GIB)
    models.set_memory(machine, 32768, 1000)
    report = machine.quick("--model", seven_b)
    assert (report["verdict"], report.faults) == ("not-ready", ["model-does-not-fit"])


def test_two_cards_add_up(machine, seven_b):
    add_nvidia(machine, cards=2, free=4 * hw.GIB)
    report = machine.quick("--model", seven_b)
    assert (report.faults, estimate_of(report)["where"]) == ([], "on 2 GPUs")
    assert machine.quick("--model", seven_b, "--device", "cuda:0").faults == ["model-does-not-fit"]


def test_an_app_has_only_its_own_devices_and_the_best_measurement_of_each(machine, seven_b):
    add_nvidia(machine, free=3 * hw.GIB)
    app = App(machine).drop_whisper()
    assert estimate_of(app.check("--model", seven_b))["where"] == "in the host's memory"
    app.add_fake(free=8 * hw.GIB)
    report = app.check("--model", seven_b)
    assert report.faults == ["model-does-not-fit"]
    assert "(ggml:CUDA0) has 2.5 GiB for it" in text_of(report.finding("model-does-not-fit"))


def test_a_free_figure_that_is_no_measurement_warns_only_where_it_matters(machine, seven_b):
    add_nvidia(machine)
    assert machine.quick("--model", seven_b).faults == ["free-memory-not-measured"]
    report = machine.quick("--model", models.write_gguf(machine.folder / "m", *models.small()))
    assert report.faults == []
    assert "free-memory-not-measured" in report.notes


@pytest.mark.parametrize("through", ["level_zero", "ggml"])
def test_founding_case_d_an_integrated_gpu_that_claims_all_is_free(machine, through):
    claim = {"integrated": 1, "memory": 29469 * hw.MIB, "free": 29469 * hw.MIB}
    hw.add_gpu(machine, hw.INTEL, METEOR_LAKE, "i915")
    arguments = ["--model", machine.folder / "35b.gguf"]
    models.write_gguf(arguments[1], *models.llama(40, 8192, 28672, 248320, name="qwen35moe"))
    if through == "ggml":
        app = App(machine).drop_whisper()
        app.add_fake("libggml-sycl.so", name="SYCL", description="Intel Arc Graphics", **claim)
        arguments += ["--app", app.program, "--device", "ggml"]
    else:
        hw.install_intel(machine, real=True, device=METEOR_LAKE, **claim)
    models.set_memory(machine, 31829, 14000)
    report = machine.quick(*arguments)
    misfit, figure = (
        report.finding("model-does-not-fit"),
        report.finding("free-memory-not-measured"),
    )
    assert (report["verdict"], misfit["severity"]) == ("not-ready", "error")
    assert "at least 22 GiB" in text_of(misfit)
    assert "The host has 14 GiB available, of 31 GiB" in text_of(misfit)
    assert figure["severity"] == "warning"
    assert "It claims 29 GiB free of 29 GiB" in text_of(figure)
    models.set_memory(machine, 31829, 28000)
    assert machine.quick(*arguments).faults == ["free-memory-not-measured"]


def test_the_page_cache_leaves_room_on_the_integrated_gpu_of_a_sycl_build(machine, seven_b):
    hw.add_gpu(machine, hw.INTEL, METEOR_LAKE, "i915")
    app = App(machine).drop_whisper()
    sysman = {"memory": 29 * hw.GIB, "free": 200 * hw.MIB}
    app.add_fake("libggml-sycl.so", name="SYCL", description="Intel Arc Graphics", **sysman)
    arguments = ["--model", seven_b, "--app", app.program, "--device", "ggml"]
    models.set_memory(machine, 32768, 20480)
    report = machine.quick(*arguments)
    assert (report.faults, estimate_of(report)["outcome"]) == ([], "fits")
    assert report.device("ggml:SYCL0")["memory_free"] == 20 * hw.GIB
    models.set_memory(machine, 32768, 1000)
    assert machine.quick(*arguments).faults == ["model-does-not-fit"]


def test_the_page_cache_gives_a_discrete_card_no_room(machine, seven_b):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_intel(machine, real=True, memory=16 * hw.GIB, free=2 * hw.GIB)
    report = machine.quick("--device", "level_zero", "--model", seven_b)
    assert report.faults == ["model-does-not-fit"]


def test_a_tensor_beyond_the_largest_allocation(machine, seven_b):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_A770, "i915")
    hw.install_intel(machine, real=True, memory=16 * hw.GIB, free=15 * hw.GIB)
    settings, tensors = models.small()
    tensors["blk.0.ffn_up_exps.weight"] = ("q8_0", (256, 65536, 160))
    path = models.write_gguf(machine.folder / "m.gguf", settings, tensors)
    arguments = ["--device", "level_zero", "--model"]
    report = machine.quick(*arguments, path)
    assert report.faults == ["device-limit-exceeded"]
    assert "blk.0.ffn_up_exps.weight takes 2.7 GiB" in text_of(report["findings"][0])
    assert machine.quick(*arguments, seven_b).faults == []


def test_on_the_host_a_context_that_was_asked_for_makes_the_error(machine, seven_b):
    models.set_memory(machine, 8192, 4300)
    unasked = machine.report("--no-load", "--model", seven_b)
    assert (unasked["verdict"], unasked.faults) == ("inspected", ["model-does-not-fit"])
    asked = machine.report("--no-load", "--model", seven_b, "--ctx", 4096)
    assert (asked["verdict"], flags_of(asked)) == ("not-ready", ["-c 1280"])


def test_a_cgroup_limit_binds_under_sysroot(machine):
    models.set_memory(machine, 32768, 30000)
    machine.write("/proc/self/cgroup", "0::/job\n")
    machine.write("/sys/fs/cgroup/job/memory.max", f"{2 * hw.GIB}\n")
    models.write_gguf(machine.place("/srv/7b.gguf"), *models.llama())
    machine.isolated = False
    report = machine.report("--sysroot", machine.tree, "--model", "/srv/7b.gguf")
    assert "limits the host's memory to 2 GiB" in text_of(report.finding("model-does-not-fit"))


@pytest.mark.parametrize(
    ("used", "cached", "outcome"), [(1, 0, "fits"), (6, 0, "no"), (8, 0, "no"), (8, 7, "fits")]
)
def test_what_a_cgroup_uses_is_taken_but_for_its_page_cache(machine, used, cached, outcome):
    models.set_memory(machine, 32768, 30000)
    machine.write("/proc/self/cgroup", "0::/job\n")
    machine.write("/sys/fs/cgroup/job/memory.max", f"{8 * hw.GIB}\n")
    machine.write("/sys/fs/cgroup/job/memory.current", f"{used * hw.GIB}\n")
    machine.write("/sys/fs/cgroup/job/memory.stat", f"active_file {cached * hw.GIB}\n")
    models.write_gguf(machine.place("/srv/7b.gguf"), *models.llama())
    machine.isolated = False
    report = machine.report("--sysroot", machine.tree, "--model", "/srv/7b.gguf")
    assert estimate_of(report)["outcome"] == outcome


def test_without_loading_a_card_is_not_taken_for_absent(machine, seven_b):
    add_nvidia(machine)
    models.set_memory(machine, 4096, 2000)
    assert machine.report("--no-load", "--model", seven_b).faults == []
    assert "cannot tell whether it fits" in model_lines(machine, "--no-load", "--model", seven_b)


def test_a_card_that_the_filter_left_nothing_is_not_taken_for_absent(machine, seven_b):
    add_nvidia(machine)
    models.set_memory(machine, 4096, 2000)
    report = machine.report("--model", seven_b, "--type", "q4_0")
    assert (report["verdict"], estimate_of(report)["outcome"]) == ("unknown", "unknown")


def test_an_unknown_architecture_gives_a_lower_bound(machine, seven_b):
    assert "lower bound" not in model_lines(machine, "--no-load", "--model", seven_b)
    settings, tensors = models.llama(name="novel", **{"attention.sliding_window": 512})
    for layer in range(8):
        del tensors[f"blk.{layer}.attn_k.weight"]
    arguments = ["--no-load", "--model", models.write_gguf(seven_b, settings, tensors)]
    assert "a lower bound" in model_lines(machine, *arguments)
    assert estimate_of(machine.report(*arguments))["cache"] == 24 * 1024 * 2 * 1024 * 2


def test_the_model_line_names_the_types_that_no_device_validated(machine):
    machine.add_pocl()
    settings, tensors = models.small(kind="q8_0")
    tensors["output.weight"] = ("future", (256, 256))
    path = models.write_gguf(machine.folder / "m.gguf", settings, tensors)
    lines = model_lines(machine, "--model", path, "--op", "matmul", "--type", "q8_0")
    assert "no device validated type 200 " in lines
