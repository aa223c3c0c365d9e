"""Apps that the dynamic linker refuses, or serves wrongly. Where it can, it confirms each fault."""

import os
import shutil
from pathlib import Path

import app_builds as builds
import components
import hardware as hw
import pytest
from app_builds import library, linker_findings, only_finding, plugin, program, runpath
from machine import text_of

ONEAPI = "/opt/intel/oneapi"


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return builds.ggml(tmp_path_factory.mktemp("original")).parent


@pytest.fixture
def build(machine, original):
    """A healthy build with plugins."""
    return Path(shutil.copytree(original, machine.folder / "build/bin"))


def elsewhere(machine, name, **options):
    """A library to link against, where neither the linker nor doctor looks."""
    return library(machine.folder / "elsewhere" / name, **options)


def complaint(machine, *command):
    result = machine.execute(*command)
    assert result.returncode != 0
    return result.stderr


def with_fix(machine, finding):
    for name, value in finding["fixes"][0]["env"].items():
        machine.env.pop(name, None)
        machine.env |= {} if value is None else {name: value}


def assert_stops_app(finding):
    assert (finding["severity"], finding["stops_app"]) == ("error", True)


def assert_concerns(finding, backend):
    assert (finding["backends"], "stops_app" in finding) == ([str(backend)], False)


def test_a_library_that_is_not_installed(machine, build):
    library(build / "libggml-base.so", elsewhere(machine, "libgomp.so.1"), defines="ggml_init")
    machine.hide_library("libgomp.so.1")
    hw.set_distribution(machine, "debian")
    assert "libgomp.so.1: cannot open" in complaint(machine, build / "llama-cli")
    report = builds.inspect(machine, build)
    (finding,) = linker_findings(report)
    assert (finding["id"], report["verdict"]) == ("linux-library-missing", "not-ready")
    assert_stops_app(finding)
    assert "llama-cli > libggml.so > libggml-base.so needs libgomp.so.1" in text_of(finding)
    assert finding["fixes"][0]["command"].endswith("apt install libgomp1")


def test_a_plugins_lack_is_a_note_where_there_is_no_such_gpu(machine, build):
    cuda = plugin(build, "cuda", elsewhere(machine, "libcudart.so.99"))
    report = builds.inspect(machine, build)
    (finding,) = linker_findings(report)
    assert (finding["id"], finding["severity"], report.faults) == (
        "linux-library-missing",
        "info",
        [],
    )
    assert_concerns(finding, cuda)


def test_an_install_without_a_run_path(machine, original):
    prefix = machine.folder / "prefix"
    shutil.copytree(original, prefix / "lib", ignore=shutil.ignore_patterns("llama-cli", "*cpu*"))
    app = program(prefix / "bin/llama-cli", prefix / "lib/libggml.so")
    shutil.copy(original / "libggml-cpu.so", app.parent)
    machine.env["LD_LIBRARY_PATH"] = "/kept"
    assert "libggml.so: cannot open" in complaint(machine, app)
    finding = only_finding(machine, prefix, "linux-library-missing")
    assert finding["fixes"][0]["env"] == {"LD_LIBRARY_PATH": f"/kept:{prefix}/lib"}
    with_fix(machine, finding)
    assert machine.execute(app).returncode == 0
    assert linker_findings(builds.inspect(machine, prefix)) == []


def test_another_builds_ggml_is_never_offered(machine, build, original):
    (build / "libggml.so").unlink()
    shutil.copy(original / "libggml.so", machine.place("/opt/other/lib/libggml.so"))
    (fix,) = only_finding(machine, build, "linux-library-missing")["fixes"]
    assert ("env" in fix, "part of the app" in fix["text"]) == (False, True)


def test_a_build_that_lost_its_plugins(machine, build):
    (build / "libggml-cpu.so").unlink()
    finding = only_finding(machine, build, "linux-library-missing")
    assert_stops_app(finding)
    assert f"there is none in {build}" in text_of(finding)


def test_a_missing_dynamic_linker(machine):
    app = program(machine.folder / "app", "-Wl,--dynamic-linker=/lib/ld-other.so.1")
    assert "not found" in complaint(machine, "sh", "-c", app)
    finding = only_finding(machine, app, "linux-library-missing")
    assert (finding["title"], finding["stops_app"]) == ("/lib/ld-other.so.1 is missing", True)


def test_a_setuid_program_ignores_origin_and_the_library_path(machine, build):
    if os.getuid() != 0:
        components.lacking("root, to give a file away")
    os.chown(build / "llama-cli", 12345, -1)
    (build / "llama-cli").chmod(0o4755)
    machine.env["LD_LIBRARY_PATH"] = str(build)
    finding = only_finding(machine, build, "linux-library-missing")
    assert "setuid" in text_of(finding)
    assert not any("env" in fix for fix in finding["fixes"])


def install_oneapi(machine, umf=f"{ONEAPI}/compiler/2025.3/lib"):
    """Intel's real runtime in the installer's folders. Returns the compiler's."""
    folder = f"{ONEAPI}/compiler/2025.3/lib"
    for file in components.from_conda("oneapi/lib").glob("lib*.so*"):
        if file.name.startswith(("libsycl.so.8", "libur_loader", "libur_adapter")):
            if file.suffix in (".8", ".0") and file.is_symlink():
                shutil.copy(file, machine.place(f"{folder}/{file.name}"))
        elif file.name.startswith("libumf"):
            machine.place(f"{umf}/{file.name}").symlink_to(file)
        elif not file.name.startswith("libsycl"):
            machine.place(f"{folder}/{file.name}").symlink_to(file)
    machine.write(f"{ONEAPI}/setvars.sh")
    return folder


def sycl_program(machine, *options, generation=8, calls=""):
    runtime = elsewhere(machine, f"libsycl.so.{generation}", defines=calls)
    return program(machine.folder / "build/app", runtime, *options, calls=calls)


def test_oneapi_is_installed_but_not_on_the_path(machine):
    compiler = install_oneapi(machine, umf=f"{ONEAPI}/umf/1.0/lib")
    app = sycl_program(machine)
    assert "libsycl.so.8: cannot open" in complaint(machine, app)
    finding = only_finding(machine, app, "oneapi-runtime-not-found")
    assert_stops_app(finding)
    assert f"installed in {compiler}" in text_of(finding)
    assert finding["fixes"][0]["env"] == {"LD_LIBRARY_PATH": f"{compiler}:{ONEAPI}/umf/1.0/lib"}
    assert finding["fixes"][1]["command"] == f"source {ONEAPI}/setvars.sh"
    with_fix(machine, finding)
    assert machine.execute(app).returncode == 0
    assert linker_findings(builds.inspect(machine, app)) == []


def test_oneapi_is_not_installed(machine):
    machine.needs_isolation()
    app = sycl_program(machine, elsewhere(machine, "libsvml.so"))
    finding = only_finding(machine, app, "oneapi-runtime-not-found")
    assert "Not found: libsycl.so.8, libsvml.so." in finding["evidence"]
    assert [fix["text"].split()[0] for fix in finding["fixes"]] == ["Install"]


def test_an_adapter_lacks_umf(machine, build):
    machine.env["LD_LIBRARY_PATH"] = install_oneapi(machine, umf=f"{ONEAPI}/umf/1.0/lib")
    sycl = plugin(build, "sycl", elsewhere(machine, "libsycl.so.8"))
    report = builds.inspect(machine, build)
    (finding,) = [f for f in report["findings"] if f["id"] == "oneapi-runtime-not-found"]
    assert finding["severity"] == "warning"
    assert_concerns(finding, sycl)
    assert (
        "libggml-sycl.so > libsycl.so.8 > libur_loader.so.0 > libur_adapter_opencl.so.0 "
        "needs libumf.so.1"
    ) in text_of(finding)
    with_fix(machine, finding)
    assert linker_findings(builds.inspect(machine, build)) == []


def test_a_build_for_another_generation(machine):
    hw.activate_oneapi(machine)
    app = sycl_program(machine, generation=7)
    assert "libsycl.so.7: cannot open" in complaint(machine, app)
    finding = only_finding(machine, app, "oneapi-soname-mismatch")
    assert_stops_app(finding)
    assert "oneapi/lib/libsycl.so.8" in text_of(finding)
    assert "oneAPI 2024" in finding["fixes"][0]["text"]


def test_a_link_between_generations_only_moves_the_error(machine):
    app = sycl_program(machine, runpath(), "-Wl,-z,now", generation=7, calls="_ZN4sycl3_V13oldEv")
    (app.parent / "libsycl.so.7").symlink_to(components.from_conda("oneapi/lib/libsycl.so.8"))
    machine.env["LD_LIBRARY_PATH"] = str(components.from_conda("oneapi/lib"))
    assert "undefined symbol" in complaint(machine, app)
    cause, effect = linker_findings(builds.inspect(machine, app))
    assert (cause["id"], effect["caused_by"]) == ("oneapi-soname-mismatch", cause["key"])
    assert "sycl::_V1::old()" in text_of(effect)


def test_the_loader_of_another_oneapi_release(machine):
    compiler = install_oneapi(machine)
    machine.place(f"{compiler}/libur_loader.so.0").symlink_to(
        components.from_conda("oneapi-2024/lib/libur_loader.so.0")
    )
    machine.env["LD_LIBRARY_PATH"] = compiler
    app = sycl_program(machine)
    assert "libur_loader" in complaint(machine, app)
    (root,) = [f for f in linker_findings(builds.inspect(machine, app)) if "caused_by" not in f]
    assert (root["id"], root["severity"]) == ("oneapi-mixed-install", "error")


def test_two_generations_in_one_process(machine):
    hw.activate_oneapi(machine)
    machine.env["LD_LIBRARY_PATH"] += f":{components.from_conda('oneapi-2024/lib')}"
    app = sycl_program(machine, elsewhere(machine, "libsycl.so.7"))
    finding = only_finding(machine, app, "oneapi-mixed-install")
    assert finding["severity"] == "warning"
    assert "libsycl.so.7" in text_of(finding)


def old_cxx_runtime(folder):
    return library(folder / "libstdc++.so.6", defines="__cxa_throw", version="GLIBCXX_3.4")


def test_an_old_cxx_runtime_comes_first(machine):
    source = "void _ZSt28__throw_bad_array_new_lengthv(void);"
    source += "int main(int n) { if (n > 1) _ZSt28__throw_bad_array_new_lengthv(); return 0; }"
    app = builds.link(machine.folder / "app", source, "-l:libstdc++.so.6")
    old = old_cxx_runtime(machine.folder / "conda")
    machine.env["LD_LIBRARY_PATH"] = str(old.parent)
    assert "GLIBCXX_3.4.29' not found" in complaint(machine, app)
    finding = only_finding(machine, app, "libstdcxx-too-old")
    assert_stops_app(finding)
    assert f"GLIBCXX_3.4.29, which {old} lacks; its newest is GLIBCXX_3.4." in text_of(finding)
    with_fix(machine, finding)
    assert machine.execute(app).returncode == 0


@pytest.mark.parametrize(("vendor", "count"), [(hw.INTEL, 1), (hw.AMD, 0)])
def test_the_apps_cxx_runtime_is_too_old_for_a_driver_that_matters(machine, build, vendor, count):
    hw.add_gpu(machine, vendor, hw.ARC_A770, "i915" if vendor == hw.INTEL else "amdgpu")
    machine.register(components.intel_gpu_opencl())
    opencl = plugin(build, "opencl", old_cxx_runtime(build))
    findings = linker_findings(builds.inspect(machine, build))
    assert [(f["id"], f["title"], f["backends"]) for f in findings] == count * [
        ("libstdcxx-too-old", "The C++ runtime is too old for libigdrcl.so", [str(opencl)])
    ]


def test_a_build_from_a_newer_distribution(machine):
    future = elsewhere(machine, "libm.so.6", defines="future", version="GLIBC_9.99")
    app = program(machine.folder / "app", future, calls="future")
    assert "GLIBC_9.99' not found" in complaint(machine, app)
    finding = only_finding(machine, app, "glibc-too-old")
    assert_stops_app(finding)
    assert "its newest is GLIBC_2." in text_of(finding)


def test_a_plugin_needs_a_function_of_a_newer_ggml(machine, build):
    vulkan = plugin(build, "vulkan", calls="ggml_newer")
    finding = only_finding(machine, build, "library-symbol-missing")
    assert_concerns(finding, vulkan)
    assert "libggml-vulkan.so needs ggml_newer" in text_of(finding)


@pytest.mark.parametrize(
    ("symbol", "binding", "severity"),
    [("rare", "lazy", "warning"), ("rare", "now", "error"), ("ggml_newer", "lazy", "error")],
)
def test_a_function_that_is_bound_late(machine, symbol, binding, severity):
    helper = library(machine.folder / "libhelper.so", defines=symbol)
    app = program(machine.folder / "app", runpath(), helper, f"-Wl,-z,{binding}", calls=symbol)
    library(helper)
    assert (machine.execute(app).returncode == 0) == (binding == "lazy")
    assert only_finding(machine, app, "library-symbol-missing")["severity"] == severity


def test_libraries_that_leave_functions_to_others(machine):
    core = library(machine.folder / "libcore.so", "-Wl,-z,lazy", calls="of_sibling never_called")
    thread = library(machine.folder / "libthread.so", defines="of_sibling")
    app = program(machine.folder / "app", runpath(), core, thread)
    assert machine.execute(app).returncode == 0
    assert linker_findings(builds.inspect(machine, app)) == []
    assert linker_findings(builds.inspect(machine, core)) == []


def test_an_opencl_loader_that_lacks_a_function(machine, build):
    real = components.system_library("libOpenCL.so.1")
    opencl = plugin(build, "opencl", real, calls="clFinish clCreateBufferWithProperties")
    assert linker_findings(builds.inspect(machine, build)) == []
    old = library(machine.folder / "old/libOpenCL.so.1", defines="clFinish", version="OPENCL_1.0")
    machine.env["LD_LIBRARY_PATH"] = str(old.parent)
    finding = only_finding(machine, build, "opencl-wrong-loader")
    assert_concerns(finding, opencl)
    assert f"needs OPENCL_3.0, which {old} lacks" in text_of(finding)


def test_a_level_zero_loader_that_lacks_a_function(machine, build):
    recent = components.from_conda("level-zero/lib/libze_loader.so.1")
    sycl = plugin(build, "sycl", recent, calls="zeInit zeInitDrivers")
    old = library(machine.folder / "old/libze_loader.so.1", defines="zeInit")
    machine.env["LD_LIBRARY_PATH"] = str(old.parent)
    finding = only_finding(machine, build, "level-zero-loader-mismatch")
    assert_concerns(finding, sycl)
    assert f"needs zeInitDrivers, which {old} lacks" in text_of(finding)


@pytest.mark.parametrize("name", ["llama-cli", "libggml-base.so", "libggml-cpu.so"])
def test_a_file_for_another_processor(machine, build, name):
    builds.make_foreign(build / name)
    finding = only_finding(machine, build, "wrong-architecture")
    assert finding["title"] == f"{name} is built for {builds.FOREIGN[1]}"
    assert finding.get("stops_app", False) == (name != "libggml-cpu.so")


@pytest.mark.parametrize("length", [0, 10, 2000])
def test_a_library_that_is_cut_short(machine, build, length):
    os.truncate(build / "libggml-base.so", length)
    assert machine.execute(build / "llama-cli").returncode != 0
    finding = only_finding(machine, build, "library-damaged")
    assert (finding["title"], finding["stops_app"]) == ("libggml-base.so is damaged", True)


def test_a_damaged_plugin(machine, build):
    (build / "libggml-cuda.so").write_text("libggml-cuda.so.0")
    assert_concerns(only_finding(machine, build, "library-damaged"), build / "libggml-cuda.so")


@pytest.mark.parametrize("variable", ["LD_LIBRARY_PATH", "LD_PRELOAD"])
def test_another_builds_ggml_wins(machine, build, variable):
    other = library(machine.folder / "other/libggml-base.so", defines="ggml_init ggml_other")
    machine.env[variable] = str(other if variable == "LD_PRELOAD" else other.parent)
    assert str(other) in machine.execute("ldd", build / "llama-cli").stdout
    finding = only_finding(machine, build, "dll-shadowing")
    assert finding["severity"] == "warning"
    assert_concerns(finding, build / "libggml-cpu.so")
    assert f"{other} is loaded instead of the app's own {build}/libggml-base.so" in text_of(finding)
    assert finding["fixes"][0]["env"] == {variable: None}


def test_a_copy_of_the_same_build_shadows_nothing(machine, build, original):
    machine.env["LD_LIBRARY_PATH"] = str(original)
    assert linker_findings(builds.inspect(machine, build)) == []


def test_an_older_ggml_that_wins_is_why_a_function_is_missing(machine, original):
    app = builds.ggml(machine.folder / "new", extra="ggml_newer")
    (machine.folder / "old").mkdir()
    shutil.copy(original / "libggml-base.so", machine.folder / "old")
    machine.env["LD_LIBRARY_PATH"] = str(machine.folder / "old")
    cause, effect = linker_findings(builds.inspect(machine, app))
    assert (cause["id"], cause["severity"]) == ("dll-shadowing", "error")
    assert (effect["id"], effect["caused_by"]) == ("library-symbol-missing", cause["key"])


def test_real_libraries_of_two_releases(machine):
    machine.env["LD_PRELOAD"] = str(components.from_conda("whisper/lib/libggml-base.so.0"))
    report = builds.inspect(machine, components.from_conda("llama-9222"))
    assert linker_findings(report)[0]["id"] == "dll-shadowing"


def test_a_plugin_of_another_build(machine, build):
    other = builds.ggml(machine.folder / "other", extra="ggml_other").parent
    machine.env["GGML_BACKEND_PATH"] = str(plugin(other, "cuda"))
    finding = only_finding(machine, build, "dll-shadowing")
    assert_concerns(finding, other / "libggml-cuda.so")
    assert f"was not built with {build}/libggml-base.so" in text_of(finding)
