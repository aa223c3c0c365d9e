"""The build for aarch64, under qemu-user."""

import fcntl
import os
import platform
import shutil
import subprocess

import components
import emulation
import models
import pytest
import watched
from machine import functions_of
from saved import KEPT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.uname().machine != "x86_64", reason="compares with a build for x86-64"),
]
FORMATS = ["text", "json", "markdown", "junit", "github", "prometheus", "line"]
# With bytes above 127, since `char` is unsigned there.
LOG = (
    "\x1b[31mggml_cuda_init: failed to initialize CUDA: no CUDA-capable device is detected\x1b[0m\n"
    "./llama-cli: error while loading shared libraries: libsycl.so.8: cannot open shared object "
    "file: No such file or directory \x1b[é modèle-模型 \u202e\n"
).encode() + b"\xff\x80 Illegal instruction (core dumped)\n"
STACKS = {
    "throw": "fake::throw_error()",
    "segfault": "fake::write_through_null()",
    "call-null": "fake::call_null()",
    "overflow-in-thread": "fake::recurse(int)",
    "abort": "abort",
    "exit": "fake::give_up(void (*)(int))",
}


@pytest.fixture(scope="module")
def build():
    if platform.freedesktop_os_release()["ID"] != "debian":
        pytest.skip("needs Debian, whose archive has the libraries for arm64")
    folder = components.REPOSITORY / "build-aarch64"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        script = components.REPOSITORY / "scripts/aarch64"
        subprocess.run([script, folder, "-DDOCTOR_TESTS=ON", "-DDOCTOR_WERROR=ON"], check=True)
    return folder


def emulate(machine, build, cpu="max,pauth-impdef=on"):
    """The default processor signs return addresses, by an algorithm that is quick to emulate."""
    emulator = emulation.aarch64(machine.folder / "emulator", cpu)
    machine.doctor = emulator.wrap(build / "doctor")
    return emulator


def add_cuda(machine, build, **settings):
    driver = machine.fake("vendor_runtime", machine.folder / "drivers/libcuda.so.1", **settings)
    shutil.copy(build / "tests/libfake_vendor_runtime.so", driver)
    machine.env["LD_LIBRARY_PATH"] = str(driver.parent)
    return driver


def test_the_unit_tests_pass(build):
    selection = ["--no-tests=error", "-E", "^scenarios$"]
    subprocess.run(["ctest", "--test-dir", build, "--output-on-failure", *selection], check=True)


def test_reports_and_logs_read_as_on_x86(machine, build):
    native = machine.doctor
    emulate(machine, build)
    log = machine.folder / "server.log"
    log.write_bytes(LOG)
    reports = sorted(KEPT.glob("*/*.json"))
    for arguments in [
        *(["show", "-v", report] for report in reports),
        *(["show", "--format", name, KEPT / "schema-1/crash.json"] for name in FORMATS),
        ["diff", *reports[:2]],
        ["diff", "--format", "json", *reports],
        ["explain", log],
        ["explain", "all"],
    ]:
        expected, result = machine.execute(native, *arguments), machine.run(*arguments)
        assert (expected.stdout != "", expected.stderr) == (True, "")
        assert (result.returncode, result.stdout) == (expected.returncode, expected.stdout)


def test_models_read_as_on_x86(machine, build):
    files = [
        models.write_gguf(machine.folder / "modèle.gguf", *models.small()),
        models.write_safetensors(machine.folder / "m.safetensors", {"模型.weight": [64, 64]}),
    ]

    def read_all():
        read = [machine.report("--no-load", "--model", file)["facts"]["model"] for file in files]
        for model in read:
            del model["sample"]["seconds"]
        return read

    expected = read_all()
    emulate(machine, build)
    assert read_all() == expected


@pytest.mark.parametrize("fault", STACKS)
def test_a_dying_driver_gives_its_stack(machine, build, fault):
    emulate(machine, build)
    add_cuda(machine, build, fault=fault, at="init")
    functions = functions_of(machine.quick("--device", "cuda").finding("driver-crash")["crash"])
    assert any(name.endswith(STACKS[fault]) for name in functions[:4])
    assert "thread" in fault or "cuInit" in functions


@pytest.mark.parametrize("fault", ["throw", "segfault", "call-null"])
def test_a_watched_program_gives_its_stack(machine, build, fault):
    program = machine.folder / "opens_library"
    compiler = components.program("aarch64-linux-gnu-gcc")
    subprocess.run([compiler, watched.APPS / "opens_library.c", "-o", program], check=True)
    wrapped = emulate(machine, build).wrap(program)
    _, report = watched.watch(machine, wrapped, add_cuda(machine, build, fault=fault, at="load"))
    functions = functions_of(report.finding("program-crash")["crash"])
    assert STACKS[fault] in functions
    assert "on_load()" in functions


@pytest.mark.parametrize(("cpu", "variant"), [("cortex-a72", "8.0_1"), ("neoverse-n1", "8.2_2")])
def test_ggmls_real_kernels_pass(machine, build, cpu, variant):
    app = components.LAB / "ggml-aarch64/transcribe_cpp_native/_native/libtranscribe.so"
    if not app.exists():
        components.lacking("ggml for aarch64, from scripts/test --all")
    emulate(machine, build, cpu)
    # qemu does not redirect access(), by which doctor would find these in their usual place.
    machine.env["LD_LIBRARY_PATH"] = str(emulation.AARCH64_LIBRARIES)
    selection = ["--device", "ggml:cpu", "--type", "f16,q4_0", "--timeout", "120"]
    report = machine.report("--app", app, *selection)
    assert (report["verdict"], report.faults) == ("ready", [])
    device = report.device("ggml:CPU")
    assert device["cases"]["passed"] > 50
    assert device["library"].endswith(f"/libggml-cpu-armv{variant}.so")
