"""What --app accepts, and which of ggml's files it takes to belong to it."""

import os
import random
import shutil
import sys
from pathlib import Path

import app_builds as builds
import components
import pytest
from app_builds import backends_of, layout, library, program, runpath

GGML_STRINGS = """
const char *texts[] = {"GGML_ASSERT(%s) failed", "not enough space in the context's memory pool",
                       "ggml/src/ggml-cpu/ggml-cpu.c", "ggml_vulkan: No devices found."};
int main(void) { return 0; }"""


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    builds.ggml(folder / "plugins")
    builds.ggml(folder / "linked", linked=True)
    return folder


def copy(originals, kind, folder):
    return Path(shutil.copytree(originals / kind, folder))


def refusal(machine, app):
    result = machine.run("--no-load", "--app", app)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.parametrize(
    ("app", "host", "linkage", "names"),
    [
        ("llama-9222", "llama-server", "linked", {"cpu", "blas", "vulkan"}),
        ("llama-9222/bin/llama-bench", "llama-bench", "linked", {"cpu", "blas", "vulkan"}),
        ("llama-9222/lib/libllama.so", "libllama.so", "linked", {"cpu", "blas", "vulkan"}),
        ("llama-5649/bin", "llama-server", "linked", {"cpu", "blas"}),
        ("whisper", "whisper-cli", "linked", {"cpu"}),
        ("ollama", "ollama", "plugins", {"cpu"}),
        ("ollama/lib/ollama/libggml-cpu-x64.so", "libggml-base.so.0", "plugins", {"cpu"}),
    ],
)
def test_a_real_install_is_found_and_healthy(machine, app, host, linkage, names):
    report = builds.inspect(machine, components.from_conda(app))
    found = report["facts"]["app"]
    assert (Path(found["host"]).name, found["linkage"]) == (host, linkage)
    assert {backend["name"] for backend in found["backends"]} == names
    assert Path(found["base"]).is_relative_to(components.from_conda(app.split("/")[0]).resolve())
    assert (found["problems"], found["hazards"], report.faults) == ([], [], [])
    assert (builds.linker_findings(report), report["verdict"]) == ([], "inspected")


def test_ollama_puts_a_plugins_folder_on_its_path(machine):
    real = components.from_conda("ollama")
    prefix = machine.folder / "ollama"
    shutil.copytree(real / "lib/ollama", prefix / "lib/ollama", symlinks=True)
    (prefix / "bin").mkdir()
    shutil.copy(real / "bin/ollama", prefix / "bin")
    (prefix / "lib/libstdc++.so.6").symlink_to(real / "lib/libstdc++.so.6")
    cuda = prefix / "lib/ollama/cuda_v12"
    runtime = library(cuda / "libcudart.so.12")
    library(cuda / "libggml-cuda.so", runtime, defines="ggml_backend_init")
    found = layout(machine, prefix)
    (backend,) = [each for each in found["backends"] if each["name"] == "cuda"]
    assert backend["library_path"] == f"{cuda.parent}:{cuda}"
    assert str(runtime) in backend["libraries"]
    assert len(found["backends"]) == len(list(cuda.parent.glob("libggml-cpu-*.so"))) + 1
    assert (found["problems"], "registry" in found) == ([], False)


def test_a_name_on_path_that_is_a_link(machine, originals):
    build = copy(originals, "linked", machine.folder / "build")
    (machine.folder / "drivers/chat").symlink_to(build / "llama-cli")
    machine.env["PATH"] += f":{machine.folder}/drivers"
    found = layout(machine, "chat")
    assert (found["program"], found["base"]) == (f"{build}/llama-cli", f"{build}/libggml-base.so")


def test_plugins_come_from_the_programs_folder_and_never_the_current_one(machine, originals):
    build = copy(originals, "plugins", machine.folder / "source/build/bin")
    for name in ("cpu-haswell", "unheard"):
        shutil.copy(build / "libggml-cpu.so", build / f"libggml-{name}.so")
    shutil.copy(build / "libggml-cpu.so", machine.folder / "cwd/libggml-cuda.so")
    extra = shutil.copy(build / "libggml-cpu.so", machine.folder / "libggml-extra.so")
    machine.env["GGML_BACKEND_PATH"] = str(extra)
    found = layout(machine, "../source")
    assert backends_of(found) == [
        ("cpu", "libggml-cpu-haswell.so"),
        ("cpu", "libggml-cpu.so"),
        ("extra", "libggml-extra.so"),
    ]
    assert (found["linkage"], found["plugin_folder"]) == ("plugins", str(build))


def test_a_folder_of_plugins_that_is_compiled_in(machine, originals):
    build = copy(originals, "plugins", machine.folder / "bin")
    plugins = machine.folder / "libexec"
    plugins.mkdir()
    shutil.copy(build / "libggml-cpu.so", plugins)
    source = f'const char *ggml_backend_dev_count(void) {{ return "{plugins}"; }}'
    builds.link(build / "libggml.so", source, "-shared", runpath(), build / "libggml-base.so")
    (backend,) = layout(machine, build)["backends"]
    assert backend["path"] == f"{plugins}/libggml-cpu.so"


def test_what_an_earlier_build_left_is_no_backend(machine, originals):
    build = copy(originals, "linked", machine.folder / "build/bin")
    library(build / "libggml-cuda.so", defines="ggml_backend_cuda_reg")
    (build / "libggml-sycl.so").touch()
    found = layout(machine, build.parent)
    assert (backends_of(found), found["problems"]) == ([("cpu", "libggml-cpu.so")], [])


def test_ggmls_own_build_folder(machine, originals):
    source = copy(originals, "linked", machine.folder / "build/src")
    (source / "llama-cli").unlink()
    test = program(source.parent / "bin/test-backend-ops", runpath(source), source / "libggml.so")
    found = layout(machine, source.parent)
    assert (found["program"], found["registry"]) == (str(test), f"{source}/libggml.so")


@pytest.mark.parametrize(
    "given", [".", "lib/python3.11/site-packages", "{}/llama_cpp", "{}/llama_cpp/lib"]
)
def test_a_python_package_has_its_interpreter(machine, originals, given):
    venv, site = machine.folder / "venv", "lib/python3.11/site-packages"
    folder = copy(originals, "linked", venv / site / "llama_cpp/lib")
    (folder / "llama-cli").unlink()
    # Only the interpreter's RPATH leads to this library.
    needed = library(venv / "lib/libneeded.so")
    library(folder / "libllama.so", builds.rpath(), folder / "libggml.so", needed)
    shutil.copytree(folder, venv / site / "lib")
    python = program(venv / "bin/python3.11", builds.rpath("$ORIGIN/../lib"))
    found = layout(machine, venv / given.format(site))
    assert (found["program"], found["host"]) == (str(python), f"{folder}/libllama.so")
    assert (found["uses"]["libneeded.so"], found["problems"]) == (str(needed), [])


def test_a_static_build_by_its_symbols(machine):
    names = "ggml_init ggml_backend_cpu_reg ggml_backend_opencl_reg"
    app = program(machine.folder / "build/bin/painter", "-rdynamic", defines=names)
    found = layout(machine, app.parents[1])
    assert backends_of(found) == [("opencl", "painter"), ("cpu", "painter")]
    assert (found["linkage"], found.keys() & {"base", "registry", "without_ggml"}) == (
        "static",
        set(),
    )


def test_a_stripped_static_build_by_its_strings(machine):
    app = builds.link(machine.folder / "sd", GGML_STRINGS, "-s")
    assert backends_of(layout(machine, app)) == [("vulkan", "sd"), ("cpu", "sd")]


def test_ggml_inside_a_library_that_exports_it(machine):
    names = "ggml_init ggml_backend_dev_count ggml_backend_cpu_reg"
    file = library(machine.folder / "package/lib/libstable-diffusion.so", defines=names)
    found = layout(machine, file.parents[1])
    assert (found["linkage"], found["base"], found["registry"]) == ("static", str(file), str(file))
    assert backends_of(found) == [("cpu", file.name)]


@pytest.mark.parametrize(
    ("runtime", "name"),
    [("libsycl.so.8", "sycl"), ("libcudart.so.12", "cuda"), ("libamdhip64.so.6", "hip")],
)
def test_a_program_without_ggml_has_its_gpu_runtime(machine, runtime, name):
    app = program(machine.folder / "app", library(machine.folder / runtime))
    found = layout(machine, app)
    assert (backends_of(found), found["without_ggml"]) == ([(name, "app")], True)


def test_a_plain_program(machine):
    found = layout(machine, sys.executable)
    assert (found["linkage"], found["backends"], found["without_ggml"]) == ("static", [], True)


def test_a_build_without_its_libggml_still_has_a_layout(machine, originals):
    build = copy(originals, "linked", machine.folder / "build")
    (build / "libggml.so").unlink()
    found = layout(machine, build)
    assert [problem["name"] for problem in found["problems"]] == ["libggml.so"]
    assert (found["linkage"], "without_ggml" in found) == ("linked", False)


def test_two_builds_are_never_mixed(machine, originals):
    first = copy(originals, "linked", machine.folder / "source/build-cpu/bin")
    second = copy(originals, "plugins", machine.folder / "source/build-sycl/bin")
    message = refusal(machine, machine.folder / "source")
    assert f"2 different builds; name one of them: {first}/llama-cli, {second}/llama-cli" in message
    builds.link(first / "sd", GGML_STRINGS)
    assert f"{first}/llama-cli, {first}/sd" in refusal(machine, first)


def test_a_name_that_is_both_a_folder_and_a_program(machine):
    (machine.folder / "cwd/install").mkdir()
    assert "the folder ./install or the program /usr/bin/install" in refusal(machine, "install")


def make_huge(path):
    with open(path, "wb") as file:
        file.truncate(1 << 36)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "no such file or folder"),
        (Path.mkdir, "the folder is empty"),
        (Path.touch, "it is empty"),
        (os.mkfifo, "a pipe, a socket or a device"),
        (make_huge, "not an ELF file"),
        (lambda path: path.symlink_to(path), "form a loop"),
        (lambda path: path.symlink_to("gone"), "a link to gone, which does not exist"),
        (lambda path: path.write_text("words"), "not an ELF file"),
        (lambda path: path.write_bytes(b"MZ\x90\0"), "a Windows program"),
        (lambda path: path.write_bytes(b"GGUF\3\0\0\0"), "it is a model"),
        (lambda path: path.write_bytes(b"\x7fELF\2"), "cut short"),
        (lambda path: path.write_bytes(Path("/bin/sh").read_bytes()[:5000]), "cut short"),
        (lambda path: builds.link(path, "", "-c"), "neither a program nor a shared library"),
    ],
)
def test_what_cannot_be_an_app(machine, make, message):
    make(machine.folder / "app")
    assert message in refusal(machine, machine.folder / "app")


def test_a_wrapper_is_named_and_not_run(machine, originals):
    wrapper, mark = machine.folder / "wrapper", machine.folder / "ran"
    wrapper.write_text(f'#!/bin/sh\ntouch {mark}\nexec "{originals}/linked/llama-cli" "$@"\n')
    wrapper.chmod(0o755)
    message = refusal(machine, wrapper)
    assert "a script (/bin/sh)" in message
    assert f"{originals}/linked/llama-cli" in message
    assert not mark.exists()


def test_a_huge_program_and_a_pipe_beside_it(machine, originals):
    build = copy(originals, "plugins", machine.folder / "build")
    os.truncate(build / "llama-cli", 1 << 36)
    os.mkfifo(build / "libggml-cuda.so")
    assert backends_of(layout(machine, build)) == [("cpu", "libggml-cpu.so")]


def test_garbled_headers_never_crash_doctor(machine, originals):
    build = copy(originals, "linked", machine.folder / "build")
    generator = random.Random(1)
    for name in ["llama-cli", "libggml.so"] * 20:
        contents = bytearray((originals / "linked" / name).read_bytes())
        for _ in range(12):
            contents[generator.randrange(20, 1700)] = generator.choice([0, 1, 0x7F, 0xFF])
        (build / name).write_bytes(contents)
        result = machine.run("--no-load", "--device", "hip", "--app", build / "llama-cli")
        assert result.returncode in (0, 1, 2)
        assert result.stdout or "--app" in result.stderr
        shutil.copy(originals / "linked" / name, build)
