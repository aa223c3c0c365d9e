"""`doctor run` knows the model and settings of a run, and whether it used the GPU."""

import re
import shutil

import components
import hardware as hw
import pytest
from machine import text_of
from watched import watch

FEW_TOKENS = ["-p", "Hello", "-n", "1", "-t", "1", "-no-cnv", "--no-warmup"]


def llama(release, *options):
    model = components.trained_model("smollm2-Q4_0.gguf")
    return [components.llama_cpp(release), "-m", model, *FEW_TOKENS, *options]


@pytest.mark.parametrize("release", ["5649", "9222"])
def test_a_kv_cache_of_172_gib_gets_a_context_that_fits(machine, release):
    limited = ["sh", "-c", 'ulimit -v 4000000; "$@"; exit $?', "sh"]
    result, report = watch(machine, *limited, *llama(release, "-c", "8000000"))
    assert (result.returncode, report.roots) == (1, ["model-does-not-fit"])
    finding = report.finding("model-does-not-fit")
    assert re.search(r"17[12](\.\d)? GiB of KV cache", text_of(finding))
    assert report.finding("program-crash")["caused_by"] == finding["key"]
    context = re.search(r"-c (\d+)", str(finding["fixes"][0]))[1]
    assert machine.execute(*limited, *llama(release, "-c", context)).returncode == 0


def test_a_wrappers_folder_and_variables_name_the_model(machine, tmp_path):
    model = shutil.copy(components.trained_model("smollm2-Q4_0.gguf"), tmp_path / "half.gguf")
    with model.open("r+b") as file:
        file.truncate(model.stat().st_size // 2)
    script = f'cd {tmp_path}; LLAMA_ARG_CTX_SIZE=768 "$0" -m half.gguf -p zebra; exit $?'
    _, report = watch(machine, "sh", "-c", script, components.llama_cpp("5649"))
    assert report.roots == ["model-damaged"]
    assert "half.gguf" in report.finding("model-damaged")["title"]
    assert report["facts"]["model"]["settings"]["context"] == 768
    assert "zebra" not in str(report)


@pytest.fixture
def rtx(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine, witness=machine.folder / "cwd/ran-on-")
    return machine


def told(result):
    return result.stderr.partition("\ndoctor: ")[2]


def test_a_hidden_gpu_gets_a_short_finding(rtx):
    command = ["env", "CUDA_VISIBLE_DEVICES=", *llama("9222", "-c", "256", "-ngl", "99")]
    result = rtx.run("run", *command)
    assert result.returncode == 0
    assert told(result).startswith("llama-completion ran on the CPU, and left ")
    assert "unset CUDA_VISIBLE_DEVICES" in told(result)
    assert len(told(result).splitlines()) <= 8


def test_so_does_a_build_without_a_backend(rtx):
    rtx.env["LLAMA_ARG_N_GPU_LAYERS"] = "99"
    result, report = watch(rtx, *llama("5649", "-c", "256"), options=())
    assert (result.returncode, report.faults) == (0, ["app-runs-on-cpu", "gpu-left-idle"])
    assert "-DGGML_CUDA=ON" in told(result)


@pytest.mark.parametrize(
    ("release", "options", "variables"),
    [
        ("9222", "-ngl 0", {}),
        ("9222", "-ngl 99 -dev none", {}),
        ("9222", "", {"CUDA_VISIBLE_DEVICES": ""}),
        ("5649", "", {}),
    ],
)
def test_who_chose_the_cpu_gets_no_diagnosis(rtx, release, options, variables):
    rtx.env |= variables
    result = rtx.run("run", *llama(release, "-c", "256", *options.split()))
    assert (result.returncode, told(result)) == (0, "")
    assert not list((rtx.folder / "cwd").glob("ran-on-*"))


@pytest.mark.parametrize("has_card", [False, True])
def test_nor_is_there_a_finding_without_a_usable_gpu(machine, has_card):
    if has_card:
        hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    result = machine.run("run", *llama("5649", "-c", "256", "-ngl", "99"))
    assert (result.returncode, told(result)) == (0, "")


@pytest.mark.slow
def test_a_run_on_the_gpu_is_silent(rtx):
    hw.install_vulkan_gpu(rtx, "libgpu.so", hw.NVIDIA)
    result, report = watch(rtx, *llama("9222", "-c", "256", "-ngl", "1"))
    assert (result.returncode, told(result)) == (0, "")
    assert report["facts"]["program"]["last"]["computed_on"] == "gpu"
