"""`doctor run` with llama.cpp, whisper.cpp, ollama, Python and Intel's SYCL runtime."""

import json
import sys

import components
import pytest
import tiny_model
from machine import functions_of, text_of
from watched import build, endings_library, read, start_ollama, watch

RELEASES = ["llama-9222", "llama-5649"]


def with_ggml(release, statement):
    library = components.from_conda(f"{release}/lib/libggml.so")
    return [sys.executable, "-c", f"import ctypes; g = ctypes.CDLL('{library}'); {statement}"]


@pytest.mark.parametrize("release", RELEASES)
def test_llama_bench_runs_as_ever(machine, tmp_path, release):
    program = components.from_conda(f"{release}/bin/llama-bench")
    model = tiny_model.write(tmp_path / "model.gguf")
    command = [program, "-m", model, *["-p", "8", "-n", "2", "-r", "1", "-t", "1", "-o", "json"]]
    result = machine.run("run", *command)
    assert (result.returncode, result.stderr) == (0, machine.execute(*command).stderr)
    assert len(json.loads(result.stdout)) == 2


@pytest.mark.parametrize("release", RELEASES)
def test_llama_cli_catches_an_exception_and_returns(machine, tmp_path, release):
    program = components.from_conda(f"{release}/bin/llama-cli")
    model = tiny_model.write(tmp_path / "model.gguf", without="blk.0.attn_q")
    result, report = watch(machine, program, "-m", model)
    finding = report.finding("program-crash")
    assert (result.returncode, finding["api"]) == (1, "ggml")
    assert finding["crash"]["message"] == "missing tensor 'blk.0.attn_q.weight'"
    assert "libllama" in finding["crash"]["frames"][0]["module"]
    assert f"Loaded from {components.LAB / release}/lib: " in text_of(finding)
    assert report["facts"]["app"]["program"] == str(program.resolve())


@pytest.mark.parametrize(
    "command",
    [
        "llama-9222/bin/llama-cli --no-such-flag",
        # Its Vulkan backend throws and catches as it starts, for want of a driver.
        "llama-9222/bin/llama-bench --no-such-flag",
        "whisper/bin/whisper-cli -m no.bin .",
    ],
)
def test_a_mistake_in_the_arguments_costs_one_line(machine, command):
    program, *arguments = command.split()
    alone = machine.execute(components.from_conda(program), *arguments)
    result = machine.run("run", components.from_conda(program), *arguments)
    assert result.returncode == alone.returncode != 0
    assert result.stderr.splitlines()[:-1] == alone.stderr.splitlines()


@pytest.mark.parametrize("release", RELEASES)
def test_an_assertion_under_python_starts_no_debugger(machine, tmp_path, release):
    debugger = tmp_path / "bin/gdb"
    debugger.parent.mkdir()
    debugger.write_text("#!/bin/sh\necho the debugger ran\n")
    debugger.chmod(0o755)
    machine.env["PATH"] = f"{debugger.parent}:{machine.env['PATH']}"
    command = with_ggml(release, "g.ggml_backend_dev_get(99)")
    assert "the debugger ran" in machine.execute(*command).stdout
    result, report = watch(machine, *command)
    crash = report.finding("program-crash")["crash"]
    assert (result.returncode, result.stdout) == (134, "")
    assert crash["message"].endswith("GGML_ASSERT(index < ggml_backend_dev_count()) failed")
    assert result.stderr.splitlines().count(crash["message"]) >= 1
    assert "ggml_backend_dev_get" in functions_of(crash)
    assert f"{release}/lib/libggml" in report["facts"]["app"]["host"]


def test_what_ggml_logged_as_an_error_is_kept(machine):
    command = with_ggml("llama-9222", "g.ggml_backend_load(b'/no/libggml-cuda.so'); exit(1)")
    result, report = watch(machine, *command)
    logged = report.finding("program-crash")["output"]
    assert "failed to load /no/libggml-cuda.so" in logged
    assert result.stderr.startswith(machine.execute(*command).stderr)


def test_the_message_of_a_static_ggml(machine):
    _, report = watch(machine, build("static-ggml", "static_ggml.c", "-O2"), "SYCL error")
    assert report.finding("program-crash")["crash"]["message"] == "/src/ggml.c:12: SYCL error"


def test_founding_case_b_a_sycl_program_that_finds_no_gpu(machine):
    program = build("prefers-gpu", "prefers_gpu.sycl")
    machine.env["LD_LIBRARY_PATH"] = str(components.from_conda("dpcpp/lib"))
    machine.register(components.from_conda("dpcpp/lib/intel-ocl-cpu/libintelocl.so"))
    result, report = watch(machine, program)
    finding = report.finding("program-crash")
    assert result.returncode == 1
    assert finding["crash"]["message"] == "can not find preferred GPU platform"
    assert finding["crash"]["certainty"] == "sure"
    assert functions_of(finding["crash"])[:2] == ["choose_platform()", "main"]
    libraries = report["facts"]["program"]["failures"][0]["libraries"]
    assert any("libintelocl" in path for path in libraries)


def test_ollamas_runner_crashes_and_the_server_goes_on(machine, tmp_path):
    machine.env["CRASH_EARLY"] = "1"
    doctor = start_ollama(machine, tmp_path, endings_library())
    assert any("inference compute" in line for line in iter(doctor.stderr.readline, ""))
    doctor.terminate()
    machine.finish(doctor)
    finding = read(machine.folder / "cwd/r.json").finding("program-crash")
    assert finding["title"] == "ollama dies of SIGSEGV"
    assert functions_of(finding["crash"])[0] == "write_nowhere()"
    assert "It ran under ollama" in text_of(finding)


def test_run_and_explain_agree_on_a_programs_message(machine, tmp_path):
    program = components.from_conda("llama-5649/bin/llama-cli")
    model = tiny_model.write(tmp_path / "model.gguf")
    model.write_bytes(b"JUNK" + model.read_bytes()[4:])
    result, report = watch(machine, program, "-m", model)
    log = tmp_path / "log.txt"
    log.write_text(machine.execute(program, "-m", model).stderr)
    explained = json.loads(machine.run("explain", "--format", "json", log).stdout)["findings"][0]
    assert (result.returncode, report.roots) == (1, [explained["id"]])
    assert report.finding("program-crash")["caused_by"].startswith("model-damaged")


def test_a_context_that_cannot_be_allocated_is_named_by_its_message(machine, tmp_path):
    program = components.from_conda("llama-5649/bin/llama-bench")
    model = tiny_model.write(tmp_path / "model.gguf")
    command = ["sh", "-c", 'ulimit -v 4000000; exec "$@"', "sh", program, "-m", model]
    command += ["-p", "100000000", "-n", "0", "-v"]
    _, report = watch(machine, *command)
    log = tmp_path / "log.txt"
    log.write_text(machine.execute(*command).stderr)
    explained = json.loads(machine.run("explain", "--format", "json", log).stdout)["findings"][0]
    assert report.roots == [explained["id"]] == ["model-does-not-fit"]
    advice = report.finding("model-does-not-fit")["fixes"][0]["text"]
    assert advice == explained["causes"][0]["fix"]
