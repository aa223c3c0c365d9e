"""--toolchain with Intel's real compilers, and real CMake build folders.

A real compile takes seconds, so the faults that no real compiler has on demand come from a script
that stands in for one.
"""

import json
import os
import shutil
import signal
import subprocess
import time

import components
import hardware as hw
import pytest
from machine import Report, text_of

KERNEL_ERROR = "SYCL kernel cannot call an undefined function without SYCL_EXTERNAL attribute"

# The lines that matter are those of ggml's own build: the forced Release, the definition in Debug,
# and the test of -fsycl.
PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES ${LANGUAGE})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_compile_definitions($<$<CONFIG:Debug>:_GLIBCXX_ASSERTIONS>)
option(GGML_SYCL "" OFF)
option(GGML_NATIVE "" ON)
if(LANGUAGE STREQUAL C)
  add_executable(app app.c)
  install(TARGETS app)
else()
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-fsycl SUPPORTS_SYCL)
  add_library(ggml-sycl OBJECT kernel.cpp)
  target_compile_options(ggml-sycl PRIVATE -fsycl -fsycl-device-only)
endif()
"""
PROGRAM = "int main(int count, char **words) { return count > 1 ? *(volatile char *)words[2] : 0; }"

# It "links" by writing a script that does what kernels/toolchain.sycl does.
STAND_IN = r"""#!/bin/sh
for last; do :; done
case " $* " in
*" --version "*) step=version; echo "Stand-in 1.0" ;;
*" -E "*) step=probe ;;
*" -c "*) step=compile ;;
*) step=link ;;
esac
printf '[%s]' "$@" >>"$0.log"; echo >>"$0.log"
case "$step $*" in
@BUILD_FAULT@
esac
[ $step = link ] || exit 0
cat >"$last" <<'END'
#!/bin/sh
echo doctor-started main
@RUN_FAULT@
echo doctor-device Stand-in device
results= i=0
while [ $i -lt $2 ]; do
    for weight in 3 5 7 11; do
        results="$results $((($1 + weight * i) % 4294967296))" i=$((i + 1))
    done
done
echo doctor-results$results
END
chmod +x "$last"
"""


def stand_in(machine, build="", run="", path=None):
    compiler = path or machine.folder / "drivers/icpx"
    compiler.write_text(STAND_IN.replace("@BUILD_FAULT@", build).replace("@RUN_FAULT@", run))
    compiler.chmod(0o755)
    if not path:
        machine.env["PATH"] = f"{compiler.parent}:{machine.env['PATH']}"
    return compiler


def check(machine, *arguments):
    report = machine.quick(*arguments)
    assert list((machine.folder / "tmp").iterdir()) == []
    assert list((machine.folder / "cwd").iterdir()) == []
    return report


def stages(report):
    return [(b["configuration"], b["stage"]) for b in report["facts"]["toolchain"]["builds"]]


def shell(command, succeeds=True):
    result = subprocess.run(
        command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def configure(machine, *options, name="my build", language="C", build=True):
    source, folder = machine.folder / "source", machine.folder / name
    source.mkdir(exist_ok=True)
    (source / "CMakeLists.txt").write_text(PROJECT)
    (source / "app.c").write_text(PROGRAM)
    shutil.copy(components.REPOSITORY / "kernels/toolchain.sycl", source / "kernel.cpp")
    command = ["cmake", "-S", source, "-B", folder, f"-DLANGUAGE={language}", *options]
    subprocess.run(command, check=True, env={"PATH": os.environ["PATH"]})
    if build:
        subprocess.run(["cmake", "--build", folder, "--config", "Debug"], check=True)
    return folder


def inspect(machine, app):
    return machine.report("--no-load", "--app", app)


def mend(report, kind):
    shell(report.finding(kind)["fixes"][0]["command"])


@pytest.fixture
def healthy(machine):
    machine.add_pocl()
    return machine


def activate(machine, name):
    machine.env["PATH"] = f"{components.from_conda(f'{name}/bin')}:{machine.env['PATH']}"
    machine.env["LD_LIBRARY_PATH"] = str(components.from_conda(f"{name}/lib"))
    machine.env.pop("OCL_ICD_VENDORS", None)


def test_founding_case_e(machine):
    activate(machine, "dpcpp-2025.1")
    compiler = components.from_conda("dpcpp-2025.1/bin/icpx")
    options = [f"-DCMAKE_CXX_COMPILER={compiler}", "-DCMAKE_BUILD_TYPE=Debug", "-DGGML_SYCL=ON"]
    gcc_12 = f"-DCMAKE_CXX_FLAGS=--gcc-toolchain={compiler.parents[1]}"
    sysroot = f"--sysroot={compiler.parents[1]}/x86_64-conda-linux-gnu/sysroot"
    flags = f"{gcc_12} {sysroot} -target x86_64-conda-linux-gnu"
    folder = configure(machine, *options, flags, language="CXX", build=False)
    assert KERNEL_ERROR in shell(f"cmake --build '{folder}'", succeeds=False)

    report = check(machine, "--app", folder, "--toolchain")
    assert (report["verdict"], report.faults) == (
        "not-ready",
        ["sycl-debug-assertions", "check-incomplete"],
    )
    finding = report.finding("sycl-debug-assertions")
    assert KERNEL_ERROR in finding["output"]
    assert finding["fixes"][0]["tried"] == "worked"
    assert stages(report) == [("Release", "done"), ("Debug", "done")]
    mend(report, "sycl-debug-assertions")


# doctor's source is always the same, so the flags before -c decide the object. It links afresh.
COMPILES_ONCE = r"""#!/bin/sh
case " $* " in *" -c "*) ;; *) exec '@REAL@' "$@" ;; esac
for output; do :; done
words=$*
kept='@KEPT@'/$(echo "${words%% -c *}" | cksum | tr ' ' -).o
exec 9>"$kept.lock"
flock 9
[ -e "$kept" ] || { '@REAL@' "$@" && cp "$output" "$kept"; } || exit
cp "$kept" "$output"
"""


@pytest.fixture
def good_compiler(machine, shared_folder):
    """Intel's, behind a script that keeps its objects for the other tests of this run."""
    path = machine.folder / "drivers/icpx"
    real = components.from_conda("dpcpp/bin/icpx")
    path.write_text(
        COMPILES_ONCE.replace("@REAL@", str(real)).replace("@KEPT@", str(shared_folder))
    )
    path.chmod(0o755)
    return path


def test_a_good_compiler_whose_runtime_is_not_on_the_path(healthy, good_compiler):
    healthy.env["CXX"] = str(good_compiler)
    healthy.env.pop("OCL_ICD_VENDORS", None)
    report = check(healthy, "--toolchain")
    assert report.faults == ["oneapi-runtime-not-found"]
    (fix,) = report["findings"][0]["fixes"]
    folder = components.from_conda("dpcpp/lib").resolve()
    assert (fix["tried"], fix["env"]) == ("worked", {"LD_LIBRARY_PATH": str(folder)})
    assert stages(report) == [("Release", "done"), ("Debug", "done")]


def test_a_good_compiler_gives_no_finding(machine, good_compiler):
    activate(machine, "dpcpp")
    machine.env["CXX"] = str(good_compiler)
    report = check(machine, "--toolchain")
    assert (report["verdict"], report.faults) == ("ready", [])
    assert stages(report) == [("Release", "done"), ("Debug", "done")]


def test_a_mask_takes_the_blame_for_no_device(machine, good_compiler):
    activate(machine, "dpcpp")
    machine.env["CXX"] = str(good_compiler)
    machine.env["ONEAPI_DEVICE_SELECTOR"] = "opencl:7"
    report = check(machine, "--toolchain")
    assert report.roots == ["device-mask-variable"]
    assert "No device of requested type" in text_of(report.finding("sycl-toolchain-failed"))


def test_a_runtime_older_than_the_compiler(machine, good_compiler):
    activate(machine, "dpcpp-2025.1")
    machine.env["CXX"] = str(good_compiler)
    report = check(machine, "--toolchain")
    assert report.faults == ["oneapi-mixed-install"]
    assert stages(report) == [("Release", "done"), ("Debug", "done")]


def test_no_compiler_is_an_error(healthy):
    healthy.needs_isolation()
    healthy.env["CXX"] = components.program("g++")
    report = check(healthy, "--toolchain")
    assert (report["verdict"], report.faults) == ("not-ready", ["sycl-compiler-missing"])
    assert "g++, from CXX, has no SYCL" in text_of(report["findings"][0])


def test_cxx_comes_before_path_and_keeps_its_words(healthy):
    on_path = stand_in(healthy)
    chosen = stand_in(healthy, path=healthy.folder / "drivers/my c++")
    healthy.env |= {"CXX": f"'{chosen}' -m64", "CXXFLAGS": r'-DA="b c" -DD=\$e', "LDFLAGS": "-lf"}
    result = healthy.run("--toolchain", "--level", "quick")
    assert result.returncode == 0
    assert "Stand-in 1.0: Release works · Debug works" in result.stdout
    log = chosen.with_suffix(".log").read_text()
    assert "[-m64][-D_GLIBCXX_ASSERTIONS][-DA=b c][-DD=$e][-g]" in log
    assert "[-m64][-DA=b c][-DD=$e][-O3][-DNDEBUG][-lf][-fsycl]" in log
    assert not on_path.with_suffix(".log").exists()


def test_a_compiler_that_is_not_activated(healthy):
    stand_in(healthy, path=healthy.place("/opt/intel/oneapi/compiler/2025.3/bin/icpx"))
    healthy.write("/opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8")
    healthy.write("/opt/intel/oneapi/setvars.sh")
    report = check(healthy, "--toolchain")
    finding = report.finding("sycl-compiler-missing")
    assert (report.faults, finding["severity"]) == (["sycl-compiler-missing"], "warning")
    assert finding["fixes"][0]["command"] == "source /opt/intel/oneapi/setvars.sh"
    assert stages(report) == [("Release", "done"), ("Debug", "done")]


FLOOD = "echo 'a.h:1: error: first'; seq 9000"


@pytest.mark.parametrize(
    ("build", "run", "title", "evidence"),
    [
        ("version*) echo no libz; exit 127;;", "", "icpx does not start", "no libz"),
        ("probe*) echo 'error: no headers'; exit 1;;", "", "fails with -fsycl", "no headers"),
        (f"compile*) {FLOOD}; exit 1;;", "", "does not compile", "error: first"),
        ("compile*-O3*) kill -SEGV $$;;", "", "does not compile in Release", "SIGSEGV"),
        ("link*' -g '*) echo 'ld: bad'; exit 1;;", "", "does not link in Debug", "ld: bad"),
        ("link*) echo 'ld: cannot find -lm'; exit 1;;", "", "does not link", "cannot find -lm"),
        ("link*) exit 0;;", "", "does not start", "No such file"),
        ("", "echo doctor-no_device none; exit 1", "has no device to run on", "not at fault"),
        ("", "kill -ABRT $$", "fails while SYCL looks for a device", "SIGABRT"),
        ("", "echo doctor-device X; exit 3", "fails on the device", "status 3"),
        ("", "set -- $(($1 + 1)) $2", "computes wrong results", "Stand-in device"),
        ("", "echo doctor-device X; exit 0", "computes wrong results", "runs on X"),
    ],
)
def test_each_step_is_told_apart(healthy, build, run, title, evidence):
    stand_in(healthy, build, run)
    report = check(healthy, "--toolchain")
    assert (report["verdict"], report.faults) == ("not-ready", ["sycl-toolchain-failed"])
    assert report["findings"][0]["title"].endswith(title)
    assert evidence in text_of(report["findings"][0])


def test_a_missing_driver_takes_the_blame_for_no_device(healthy):
    hw.add_gpu(healthy, hw.INTEL, hw.CAPTURED_GPU, "i915")
    stand_in(healthy, run="echo doctor-no_device none; exit 1")
    report = check(healthy, "--toolchain")
    cause = report.finding("level-zero-missing")
    assert report.finding("sycl-toolchain-failed")["caused_by"] == cause["key"]


def test_the_experiment_decides_and_not_the_wording(healthy):
    stand_in(healthy, f"compile*' -g '*) echo 'error: {KERNEL_ERROR}'; exit 1;;")
    report = check(healthy, "--toolchain")
    assert report.faults == ["sycl-toolchain-failed"]
    assert report["findings"][0]["fixes"][0]["tried"] == "failed"
    stand_in(healthy, "*-U_GLIBCXX_ASSERTIONS*) ;; *-D_GLIBCXX_ASSERTIONS*) echo Fehler; exit 1;;")
    assert check(healthy, "--toolchain").faults == ["sycl-debug-assertions"]


def test_a_compiler_that_prints_for_ever_is_stopped(machine):
    stand_in(machine, 'compile*) : >"$TMPDIR/left"; while sleep 0.01; do echo error: x; done;;')
    report = check(machine, "--toolchain", "--timeout", "0.3", "--device", "cuda")
    assert "no progress for 3 s" in text_of(report.finding("sycl-toolchain-failed"))


def test_a_server_that_the_compiler_leaves_is_no_hang(healthy):
    stand_in(healthy, "compile*) sleep 600 & ;;")
    assert check(healthy, "--toolchain").faults == []


def test_an_interrupted_test_is_incomplete(healthy):
    compiler = stand_in(healthy, "compile*) sleep 600;;")
    process = healthy.start([healthy.doctor, "--toolchain", "--level", "quick", "--format", "json"])
    log = compiler.with_suffix(".log")
    while process.poll() is None and not (log.exists() and "[-c]" in log.read_text()):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    report = healthy.read_report(healthy.finish(process))
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])


def test_a_deadline_leaves_the_test_incomplete(machine):
    stand_in(machine, "compile*) sleep 600;;")
    report = check(machine, "--toolchain", "--deadline", "1")
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert "SYCL compiler" in text_of(report["findings"][0])


def test_config_debug_does_nothing_with_makefiles(machine):
    folder = configure(machine, "-G", "Unix Makefiles")
    for app in (folder, folder / "bin", folder / "bin/app"):
        report = inspect(machine, app)
        assert report.faults == []
        assert "which is Release" in text_of(report.finding("build-config-ignored"))
        assert "no -g" in text_of(report.finding("debug-symbols-missing"))
    assert report["facts"]["cmake"]["options"] == ["GGML_NATIVE"]
    mend(report, "build-config-ignored")
    assert {"build-config-ignored", "debug-symbols-missing"}.isdisjoint(
        finding["id"] for finding in inspect(machine, folder)["findings"]
    )


def test_a_folder_named_debug_shows_what_was_wanted(machine):
    report = inspect(machine, configure(machine, name="build-debug"))
    assert report.faults == ["build-config-ignored", "debug-symbols-missing"]
    assert report.roots == ["build-config-ignored"]


def test_a_crash_without_lines_makes_the_symbols_matter(healthy):
    folder = configure(healthy)

    def crash():
        saved = healthy.folder / "report.json"
        result = healthy.run("run", "--app", folder, "-o", saved, "--", folder / "bin/app", "crash")
        assert result.returncode == 128 + signal.SIGSEGV
        return Report(json.loads(saved.read_text()))

    report = crash()
    assert report.faults == ["program-crash", "debug-symbols-missing"]
    mend(report, "debug-symbols-missing")
    report = crash()
    assert report.faults == ["program-crash"]
    assert report["findings"][0]["crash"]["frames"][0]["file"].endswith("app.c")


def test_several_configurations(machine):
    components.program("ninja")
    folder = configure(machine, "-G", "Ninja Multi-Config")
    assert inspect(machine, folder)["facts"]["cmake"]["configuration"] == "Debug"
    shell(f"cmake --build '{folder}' --config Release")
    report = inspect(machine, folder / "bin/Release/app")
    assert (report.faults, "build-config-ignored" in report.notes) == ([], False)
    mend(report, "debug-symbols-missing")
    assert "debug-symbols-missing" not in inspect(machine, folder / "bin/RelWithDebInfo/app").notes
    assert machine.run("--app", folder, "--toolchain").stdout == ""


@pytest.mark.parametrize(
    ("option", "afterwards", "evidence"),
    [
        ("-DCMAKE_EXE_LINKER_FLAGS=-Wl,-O1,-s", "true", "makes the linker strip"),
        ("-DCMAKE_C_FLAGS=-s", "true", "makes the linker strip"),
        ("-DCMAKE_C_FLAGS_DEBUG=-O0", "true", "no -g"),
        ("-DGGML_NATIVE=OFF", "strip bin/app", "so they were stripped afterwards"),
        ("-DCMAKE_BUILD_TYPE=Release", "cmake -DCMAKE_BUILD_TYPE=Debug .", "not been run"),
    ],
)
def test_a_debug_build_without_symbols_is_mended(machine, option, afterwards, evidence):
    folder = configure(machine, "-DCMAKE_BUILD_TYPE=Debug", option)
    shell(f"cd '{folder}' && {afterwards}")
    report = inspect(machine, folder)
    assert report.faults == ["debug-symbols-missing"]
    assert evidence in text_of(report["findings"][0])
    mend(report, "debug-symbols-missing")
    assert inspect(machine, folder).faults == []


def test_symbols_in_a_separate_file(machine):
    folder = configure(machine, "-DCMAKE_BUILD_TYPE=Debug")
    shell(
        f"cd '{folder}/bin' && objcopy --only-keep-debug app app.debug && strip app"
        " && objcopy --add-gnu-debuglink=app.debug app"
    )
    assert inspect(machine, folder / "bin/app").faults == []
    (folder / "bin/app.debug").unlink()
    assert "moved to app.debug" in text_of(inspect(machine, folder)["findings"][0])


def test_a_cache_above_is_not_the_apps(machine):
    folder = configure(machine)
    shell(f"cmake --install '{folder}' --prefix '{folder}/installed'")
    shutil.copy(folder / "bin/app", folder / "bin/download")
    for app in ("installed", "installed/bin/app", "bin/download"):
        assert "cmake" not in inspect(machine, folder / app)["facts"]


def test_odd_caches_do_no_harm(machine):
    folder = configure(machine, name="debug")
    cache = folder / "CMakeCache.txt"
    text, sound = cache.read_bytes(), inspect(machine, folder)
    cache.write_bytes(text.replace(b"\n", b"\r\n"))
    assert inspect(machine, folder)["facts"]["cmake"] == sound["facts"]["cmake"]
    flood = b"".join(b"GGML_%d:BOOL=ON\n" % i for i in range(200_000))
    long_flags = text + b"CMAKE_C_FLAGS:STRING=" + b"x" * 100_000 + b"\n"
    for contents in (b"", text[:999] + b"x", bytes(range(256)) * 99, text + flood, long_flags):
        cache.write_bytes(contents)
        report = inspect(machine, folder)
        assert (report.faults, "damage" in report["facts"]["cmake"]) == ([], True)
    os.truncate(cache, 1 << 36)
    assert "too large" in inspect(machine, folder)["facts"]["cmake"]["damage"]
    cache.unlink()


def test_an_unbuilt_folder_is_never_ready(healthy):
    stand_in(healthy)
    folder = configure(healthy, build=False)
    report = check(healthy, "--app", folder, "--toolchain")
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert stages(report) == [("Release", "done"), ("Debug", "done")]
    assert "build it first" in healthy.run("--app", folder).stderr


def test_a_sycl_build_with_gcc_is_examined_unasked(healthy):
    compiler = stand_in(healthy)
    gcc = f"-DCMAKE_CXX_COMPILER={components.program('g++')}"
    folder = configure(healthy, gcc, "-DGGML_SYCL=ON", language="CXX", build=False)
    report = check(healthy, "--app", folder)
    finding = report.finding("sycl-compiler-missing")
    assert (report["verdict"], finding["severity"]) == ("not-ready", "error")
    assert f"-DCMAKE_CXX_COMPILER={compiler}" in finding["fixes"][0]["command"]


def half_built(machine, compiler, *options):
    """A SYCL build that has made a program, and no backend."""
    folder = configure(machine, "-DCMAKE_BUILD_TYPE=Debug")
    configure(
        machine,
        f"-DCMAKE_CXX_COMPILER={compiler}",
        "-DGGML_SYCL=ON",
        *options,
        language="CXX",
        build=False,
    )
    return folder


def test_the_cache_alone_shows_a_compiler_without_sycl(machine):
    report = inspect(machine, half_built(machine, components.program("g++")))
    assert report.faults == ["sycl-compiler-missing", "check-incomplete"]


@pytest.mark.parametrize(
    ("release", "flags", "expected"),
    [
        ("dpcpp-2025.1", "-g", ["sycl-debug-assertions"]),
        ("dpcpp-2025.1", "-g -U_GLIBCXX_ASSERTIONS", []),
        ("dpcpp", "-g", []),
    ],
)
def test_the_cache_alone_foresees_case_e(machine, release, flags, expected):
    compiler = components.from_conda(f"{release}/bin/icpx")
    report = inspect(machine, half_built(machine, compiler, f"-DCMAKE_CXX_FLAGS_DEBUG={flags}"))
    assert (report["verdict"], report.faults) == ("unknown", [*expected, "check-incomplete"])
    assert ("--toolchain" in str(report["findings"])) == bool(expected)
