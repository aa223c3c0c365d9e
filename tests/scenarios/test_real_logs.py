"""`doctor explain` on what real programs, drivers and debuggers print."""

import subprocess
import sys

import components
import pytest
import tiny_model
from explained import causes_of, details_of, explain, only_finding

RELEASES = ["llama-9222", "llama-5649"]


def log_of(machine, *command, succeeds):
    result = machine.execute(*command, stderr=subprocess.STDOUT, errors="replace")
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def bench(release, model, prompt=8):
    program = components.from_conda(f"{release}/bin/llama-bench")
    return [program, "-v", "-m", model, "-p", prompt, "-n", 2, "-r", 1, "-t", 1]


@pytest.mark.parametrize("release", RELEASES)
def test_llama_with_a_whole_model_and_with_half_of_one(machine, tmp_path, release):
    model = tiny_model.write(tmp_path / "model.gguf")
    assert explain(log_of(machine, *bench(release, model), succeeds=True))["findings"] == []
    model.write_bytes(model.read_bytes()[: model.stat().st_size // 2])
    log = log_of(machine, *bench(release, model), succeeds=False)
    assert only_finding(log)["id"] == "model-damaged"


def test_llama_out_of_memory(machine, tmp_path):
    command = bench("llama-5649", tiny_model.write(tmp_path / "model.gguf"), prompt=50000000)
    log = log_of(machine, "prlimit", f"--as={4 << 30}", *command, succeeds=False)
    assert only_finding(log)["id"] == "model-does-not-fit"


def test_whisper_with_a_web_page_for_a_model(machine, tmp_path):
    page = tmp_path / "model.bin"
    page.write_text("<html>Not found</html>")
    program = components.from_conda("whisper/bin/whisper-cli")
    log = log_of(machine, program, "-m", page, page, succeeds=False)
    assert only_finding(log)["id"] == "model-damaged"


def test_clinfo_without_a_driver_and_with_one(machine):
    clinfo = components.program("clinfo")
    finding = only_finding(log_of(machine, clinfo, succeeds=True))
    assert causes_of(finding)[0] == "opencl-icd-missing"
    machine.add_pocl()
    machine.env |= {"OCL_ICD_DEBUG": "7", "OCL_ICD_ENABLE_TRACE": "1"}
    assert explain(log_of(machine, clinfo, succeeds=True))["findings"] == []


def test_the_loaders_traces_under_sycl_ls(machine):
    machine.needs_isolation()
    folders = [components.from_conda(f"{name}/lib") for name in ("dpcpp", "level-zero")]
    machine.register(components.from_conda("dpcpp/lib/intel-ocl-cpu/libintelocl.so"))
    machine.env |= {
        "LD_LIBRARY_PATH": ":".join(map(str, folders)),
        "SYCL_UR_TRACE": "1",
        "ZE_ENABLE_LOADER_DEBUG_TRACE": "1",
    }
    log = log_of(machine, components.from_conda("dpcpp/bin/sycl-ls"), "--verbose", succeeds=True)
    assert "failed to load adapter" in log
    assert explain(log)["findings"] == []


def assertion_in_ggml(machine, in_a_thread):
    library = components.from_conda("llama-9222/lib/libggml.so")
    call = f"import ctypes, threading; f = ctypes.CDLL('{library}').ggml_backend_dev_get; "
    call += "threading.Thread(target=f, args=(99,)).start()" if in_a_thread else "f(99)"
    return explain(log_of(machine, sys.executable, "-c", call, succeeds=False))


def test_ggmls_own_stack(machine):
    (machine.folder / "bin").mkdir()
    machine.env["PATH"] = str(machine.folder / "bin")
    explanation = assertion_in_ggml(machine, in_a_thread=False)
    (finding,) = explanation["findings"]
    assert "GGML_ASSERT(index <" in finding["evidence"][0]["text"]
    assert "bugs in the program" in details_of(finding)
    assert explanation["stack"]["printer"] == "glibc"
    assert "ggml_abort" in [frame.get("function") for frame in explanation["stack"]["frames"]]


@pytest.mark.parametrize("in_a_thread", [False, True])
def test_the_gdb_that_ggml_attaches_shows_only_the_main_thread(machine, in_a_thread):
    components.program("gdb")
    stack = assertion_in_ggml(machine, in_a_thread)["stack"]
    assert (stack["printer"], stack["wrong_thread"]) == ("gdb", in_a_thread)
