"""Real builds of ggml for Windows in workers, and founding case B: a backend that throws."""

import re
import shutil

import pytest
from machine import text_of
from windows_builds import (
    RUNTIME,
    linked_build,
    plugin_build,
    put_fixture,
    put_runtime,
    runtime_files,
)
from wine import native, windows_path


def check(windows, program):
    return windows.quick("--device", "ggml", "--app", windows_path(program))


def with_test_backend(windows):
    program = plugin_build(windows.folder / "app")
    put_fixture("backend.dll", program.parent / "ggml-sycl.dll")
    put_runtime(program.parent, "14.44")
    windows.prefer_native(*RUNTIME)
    return program


def test_the_best_variant_computes_in_a_folder_with_other_letters(windows):
    program = plugin_build(windows.folder / "Ünï 漢字", "x64", "sse42")
    put_runtime(program.parent, "14.44")
    windows.prefer_native(*RUNTIME)
    report = check(windows, program)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("ggml:CPU")["cases"]["passed"] > 0
    (device,) = report["facts"]["apis"]["ggml"]["devices"]
    assert device["library"].endswith("Ünï 漢字/ggml-cpu-sse42.dll")


def test_a_linked_backend_computes_and_wines_own_runtime_is_not_judged(windows):
    report = check(windows, linked_build(windows.folder / "app"))
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("ggml:CPU")["cases"]["passed"] > 0
    (driver,) = report["facts"]["apis"]["ggml"]["drivers"]
    assert driver["listing"]["result"]["device_count"] == 1


def test_the_kernels_beside_ollamas_server_run(windows):
    program = put_fixture("host.exe", windows.folder / "Ollama/ollama.exe")
    (program.parent / "lib").mkdir()
    server = plugin_build(program.parent / "lib/ollama")
    server.rename(server.with_name("llama-server.exe"))
    report = check(windows, program)
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("ggml:CPU")["cases"]["passed"] > 0


def test_every_standard_case_passes(windows):
    program = plugin_build(windows.folder / "app", "x64", "haswell")
    report = windows.report("--device", "ggml", "--app", windows_path(program))
    assert (report["verdict"], report.faults) == ("ready", [])
    assert report.device("ggml:CPU")["cases"]["passed"] > 300


@pytest.mark.parametrize("stage", ["FAIL_AT_INIT", "FAIL_AT_LOAD"])
@pytest.mark.parametrize("runtime", ["mingw", "msvc"])
def test_a_backend_that_throws_is_reported_with_type_and_message(windows, runtime, stage):
    windows.env[stage] = runtime
    report = check(windows, with_test_backend(windows))
    assert (report["verdict"], report.roots) == ("not-ready", ["backend-init-failed"])
    finding = report.finding("backend-init-failed")
    assert finding["title"].endswith("SYCL backend throws at start-up")
    assert (finding["crash"]["type"], finding["crash"]["message"]) == (
        "std::runtime_error",
        "can not find preferred GPU platform",
    )
    assert any(frame["module"].endswith("ggml-sycl.dll") for frame in finding["crash"]["frames"])


def test_dlls_come_from_where_the_app_looks_and_not_from_beside_doctor(windows):
    program = with_test_backend(windows)
    for place in ("app", "path", "doctor"):
        put_fixture("backend.dll", windows.folder / place / f"{place}.dll")
    windows.env["WINEPATH"] = native(windows.folder / "path")
    windows.env["FAIL_AT_INIT"] = "open"
    beside_doctor = windows.folder / "doctor"
    windows.doctor = shutil.copy(windows.doctor, beside_doctor)
    for name in ("ggml-base.dll", "msvcp140.dll", "vcruntime140.dll"):
        (beside_doctor / name).write_text("not a DLL")
    plugin = put_fixture("backend.dll", program.parent / "ggml-cuda.dll")
    plugin.write_bytes(plugin.read_bytes().replace(b"MSVCP140.dll", b"absent00.dll"))
    shutil.copy(runtime_files("14.44")[0], beside_doctor / "absent00.dll")

    report = check(windows, program)
    assert (report["verdict"], report.faults) == ("ready", [])
    skipped = {f["backend"]: f for f in report["findings"] if f["id"] == "backend-skipped"}
    assert re.findall(r"opened (\S+)", skipped["sycl"]["output"]) == ["app.dll", "path.dll"]
    assert "the DLL, or one that it imports, was not found (error 126)" in text_of(skipped["cuda"])
