"""Real builds of ggml programs, and Intel's real SYCL runtime under a plugin."""

import shutil
import subprocess
import sys

import app_builds
import components
import hardware as hw
import pytest
from machine import functions_of, text_of
from real_app import App
from watched import build, read


def passing(report):
    return {d["id"]: d["cases"]["passed"] for d in report["devices"] if d["status"] == "ok"}


@pytest.mark.parametrize(
    ("path", "devices"),
    [
        ("llama-9222/bin/llama-cli", ["ggml:BLAS", "ggml:CPU"]),
        ("llama-5649", ["ggml:BLAS", "ggml:CPU"]),
        ("whisper/lib/libwhisper.so", ["ggml:CPU"]),
        ("ollama/bin/ollama", ["ggml:CPU"]),
    ],
)
def test_a_healthy_build_is_ready_on_its_own_kernels(machine, path, devices):
    # This ollama is built without optimisation.
    fewer = ["--type", "f32,q4_K,mxfp4"] if "ollama" in path else []
    report = machine.report("--app", components.from_conda(path), "--strict", *fewer)
    assert (report["verdict"], report["cpu_only"], sorted(passing(report))) == (
        "ready",
        True,
        devices,
    )
    ops = report.device("ggml:CPU")["ops"]
    lacking = [op for op in ops if any("unsupported" in counts for counts in ops[op].values())]
    assert lacking == (["set_rows"] if path == "llama-5649" else [])


def on_llvmpipe(machine, *arguments):
    hw.install_vulkan(machine, "lvp_icd*.json")
    machine.env["GGML_VK_VISIBLE_DEVICES"] = "0"
    app = components.from_conda("llama-9222")
    report = machine.report(
        "--app", app, "--device", "ggml:vulkan0", "--timeout", "120", *arguments
    )
    assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", True, [])
    return passing(report)


def test_vulkan_on_llvmpipe(machine):
    assert on_llvmpipe(machine, "--level", "quick") == {"ggml:Vulkan0": 2}


@pytest.mark.parametrize(
    "selection", ["--type=q8_0", "--op=get_rows,add,silu,rms_norm,softmax,rope,copy,im2col"]
)
def test_vulkan_on_llvmpipe_beyond_the_quick_cases(machine, selection):
    """Without the F32 matmul on a view, which corrupts the heap of llvmpipe 22.3."""
    # Nearly all the time would go into optimising shaders that run once.
    machine.env["GALLIVM_PERF"] = "nopt"
    assert on_llvmpipe(machine, selection)["ggml:Vulkan0"] > 15


def test_the_list_agrees_with_the_programs_own(machine):
    hw.install_vulkan(machine, "lvp_icd*.json")
    machine.env["GGML_VK_VISIBLE_DEVICES"] = "0"
    program = components.from_conda("llama-9222/bin/llama-cli")
    theirs = machine.execute(program, "--list-devices").stdout
    devices = machine.report("devices", "--app", program, "--device", "ggml")["devices"]
    assert [f"{d['label']}: {d['name']}" in theirs for d in devices if d["label"] != "CPU"] == [
        True,
        True,
    ]


def test_ollama_without_its_best_variants_takes_the_next(machine):
    root = machine.folder / "ollama"
    shutil.copytree(components.from_conda("ollama/lib/ollama"), root / "lib/ollama", symlinks=True)
    (root / "bin").mkdir()
    shutil.copy(components.from_conda("ollama/bin/ollama"), root / "bin")
    machine.env["LD_LIBRARY_PATH"] = str(components.from_conda("ollama/lib"))
    best = machine.quick("--app", root).device("ggml:CPU")["library"]
    with open(best, "r+b") as file:
        file.truncate(100)
    report = machine.quick("--app", root)
    assert (report["verdict"], report.device("ggml:CPU")["library"] != best) == ("ready", True)


@pytest.mark.slow
def test_llama_cpp_python_from_pypi(machine):
    environment = components.LAB / "llama-cpp-python"
    if not list(environment.glob("lib/python*/site-packages/llama_cpp")):
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run(
            [environment / "bin/pip", "install", "-q", "llama-cpp-python==0.3.38"], check=True
        )
    (package,) = environment.glob("lib/python*/site-packages/llama_cpp")
    for path in (package, environment):
        report = machine.report("--app", path, "--strict")
        assert (report["verdict"], list(passing(report))) == ("ready", ["ggml:CPU"])


def test_a_python_module_that_links_ggml_needs_no_interpreter(machine):
    real = components.from_conda("whisper/lib")
    module = app_builds.link(
        machine.folder / "_speech.so",
        "extern char PyType_Type; void *type = &PyType_Type;"
        "void PyModule_Create2(void); void PyInit__speech(void) { PyModule_Create2(); }",
        "-shared",
        real / "libwhisper.so",
        app_builds.runpath(real),
    )
    report = machine.quick("--app", module, "--strict")
    assert (report["verdict"], list(passing(report))) == ("ready", ["ggml:CPU"])


def test_a_package_whose_libraries_auditwheel_has_renamed(machine):
    real = components.from_conda("whisper/lib")
    site = machine.folder / "venv/lib/python3.99/site-packages"
    (site / "speech").mkdir(parents=True)
    library = app_builds.library(
        site / "speech.libs/libwhisper-1ab89ae8.so.1", real / "libggml.so", app_builds.runpath(real)
    )
    for path in (machine.folder / "venv", site / "speech", library.parent):
        assert app_builds.layout(machine, path)["host"] == str(library)


@pytest.fixture
def sycl_app(machine):
    built = build(
        "libsycl_backend.so", "sycl_backend.sycl", "-shared", "-fPIC", "-Wl,-rpath,$ORIGIN"
    )
    app = App(machine)
    shutil.copy(built, app.folder / "libggml-sycl.so")
    app.add_fake("libinner.so", name="SYCL", description="Intel(R) Graphics")
    hw.activate_oneapi(machine)
    return app


def test_founding_case_b_leads_with_the_driver_that_dropped_the_card(machine, sycl_app):
    hw.add_gpu(machine, hw.INTEL, hw.HD_620, "i915")
    hw.install_real_intel(machine, "25.18.33578.6")
    report = sycl_app.check()
    assert (report["verdict"], report.roots) == ("not-ready", ["intel-legacy-gpu"])
    crash = report.finding("backend-init-failed")["crash"]
    assert (crash["type"], crash["message"]) == (
        "std::runtime_error",
        "can not find preferred GPU platform",
    )
    assert functions_of(crash)[:2] == ["choose_gpu_platform()", "ggml_backend_init"]
    assert "can not find preferred GPU platform" in sycl_app.start().stderr
    saved = machine.folder / "run.json"
    assert (
        "intel-legacy-gpu"
        in machine.run("run", "-o", saved, "--", sycl_app.program, "--help").stderr
    )
    assert read(saved).roots == ["intel-legacy-gpu"]


def test_a_sycl_build_on_a_machine_without_a_gpu(machine, sycl_app):
    machine.env.pop("OCL_ICD_VENDORS", None)
    report = sycl_app.check()
    assert report.faults == ["backend-init-failed"]
    assert "a CPU will not do" in text_of(report["findings"][0])


def test_a_selector_that_the_backend_refuses_is_rewritten(machine, sycl_app):
    hw.add_gpu(machine, hw.INTEL, hw.CAPTURED_GPU, "i915")
    hw.install_real_intel(machine)
    machine.env |= components.CAPTURE_MODE | {"ONEAPI_DEVICE_SELECTOR": "*:gpu"}
    report = machine.report("devices", "--app", sycl_app.program)
    finding = report.finding("backend-init-failed")
    assert finding["crash"]["message"] == "invalid device filter: *:gpu"
    assert finding["fixes"][0]["env"] == {"ONEAPI_DEVICE_SELECTOR": "level_zero:gpu"}
    assert "ggml then lists Intel(R) Graphics." in finding["fixes"][0]["seen"]


@pytest.mark.parametrize(
    ("library", "kind"),
    [("libggml-base.so.0", "dll-shadowing"), ("libstdc++.so.6", "libstdcxx-too-old")],
)
def test_the_fix_for_a_library_that_wins_wrongly_is_tried(machine, library, kind):
    real = components.from_conda("whisper/lib")
    program = app_builds.program(
        machine.folder / "app/whisper-cli",
        real / "libggml.so",
        real / "libggml-base.so",
        real / "libstdc++.so.6",
        app_builds.runpath(real),
        calls="ggml_init _ZSt28__throw_bad_array_new_lengthv",
    )
    old = app_builds.library(
        machine.folder / "old" / library,
        version="GLIBCXX_3.4" if kind == "libstdcxx-too-old" else None,
        defines="nothing_useful",
    )
    machine.env["LD_PRELOAD" if kind == "dll-shadowing" else "LD_LIBRARY_PATH"] = str(
        old if kind == "dll-shadowing" else old.parent
    )
    report = machine.quick("--app", program, "--device", "ggml")
    assert (report.roots, report["findings"][0]["fixes"][0].get("tried")) == ([kind], "worked")
