"""doctor for Linux on the files of Windows builds."""

import shutil

import pytest
from dll_folders import CHAIN, built, folder_of, linked_ggml, plugin_ggml, real, sycl_app
from machine import text_of


def check(machine, files, name="app"):
    return machine.report("--app", folder_of(machine.folder / name, files))


def first(report):
    return report["findings"][0]["id"], text_of(report["findings"][0])


def test_a_sound_folder_is_inspected_and_this_machine_is_not(machine):
    machine.env["ONEAPI_DEVICE_SELECTOR"] = "nonsense"
    files = CHAIN | {"leaf.dll": None, "Leaf.DLL": "leaf.dll"}
    report = check(machine, files, "Größe 模型")
    assert (report["verdict"], report["findings"], report["devices"]) == ("inspected", [], [])
    assert list(report["facts"]) == ["app"]
    assert report["facts"]["app"]["uses"]["leaf.dll"].endswith("Größe 模型/Leaf.DLL")
    assert report["facts"]["app"]["needs"]["kernel32.dll"] == "windows"


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ({"leaf.dll": None}, "windows-dll-missing", "program.exe > middle.dll needs LEAF.dll"),
        ({"leaf.dll": "leaf-old.dll"}, "library-symbol-missing", "middle.dll needs leaf, which"),
        ({"leaf.dll": "leaf-32.dll"}, "wrong-architecture", "leaf.dll is built for 32-bit x86"),
        ({"leaf.dll": "libdlls_ggml.a"}, "library-damaged", "not a Windows program or DLL"),
        (
            {"middle.dll": "middle-ordinal.dll", "leaf.dll": "leaf-old.dll"},
            "library-symbol-missing",
            "needs function #7",
        ),
        (
            {"middle.dll": "middle-forwarder.dll", "leaf.dll": None},
            "windows-dll-missing",
            "middle.dll needs leaf.dll",
        ),
    ],
)
def test_a_broken_link_is_the_only_finding(machine, changes, kind, words):
    report = check(machine, CHAIN | changes)
    assert (report["verdict"], report.faults) == ("not-ready", [kind])
    assert words in first(report)[1]


@pytest.mark.parametrize("middle", ["middle-ordinal.dll", "middle-forwarder.dll"])
def test_ordinals_and_forwarders_resolve(machine, middle):
    report = check(machine, CHAIN | {"middle.dll": middle})
    assert report["findings"] == []
    assert "leaf.dll" in report["facts"]["app"]["uses"]


def test_a_known_dll_beside_the_program_is_never_taken(machine):
    assert check(machine, CHAIN | {"kernel32.dll": "leaf.dll"})["findings"] == []


def test_a_plugin_of_a_package_must_load_whatever_the_gpu(machine):
    files = plugin_ggml() | {"llama-cli.exe": "ggml-user.exe", "ggml-cuda.dll": "plugin.dll"}
    report = check(machine, files | {"middle.dll": "middle.dll"})
    assert (report["verdict"], report.faults) == ("not-ready", ["windows-dll-missing"])
    assert "ggml-cuda.dll > middle.dll needs LEAF.dll" in first(report)[1]
    report = check(machine, files | {"ggml-cuda.dll": None, "ggml-cpu-x64.dll": None}, "bare")
    assert "ggml-cpu.dll is missing" in first(report)[1]


def test_ollama_gets_the_copy_beside_its_program_before_its_own(machine):
    top = machine.folder / "ollama"
    folder_of(top / "lib/ollama", plugin_ggml() | {"ggml.dll": None})
    folder_of(top / "lib/ollama/cuda_v12", CHAIN | {"ggml-cuda.dll": "plugin.dll"})
    folder_of(top, {"ollama.exe": "ollama.exe"})
    report = machine.report("--app", top)
    assert report["findings"] == []
    assert [b["name"] for b in report["facts"]["app"]["backends"]] == ["cpu", "cuda"]
    shutil.copy(linked_ggml()["ggml-base.dll"], top)
    assert first(machine.report("--app", top))[0] == "dll-shadowing"


@pytest.mark.parametrize("given", ["", "ollama.exe", "lib/ollama", "lib/ollama/llama-server.exe"])
def test_ollama_with_a_server_gets_the_copies_beside_that(machine, given):
    top = machine.folder / "ollama"
    folder_of(top / "lib/ollama", plugin_ggml() | {"llama-server.exe": "ggml-user.exe"})
    folder_of(top / "lib/ollama/cuda_v12", CHAIN | {"ggml-cuda.dll": "plugin.dll"})
    folder_of(top, CHAIN | {"ollama.exe": "program.exe"} | linked_ggml())
    report = machine.report("--app", top / given)
    assert report["findings"] == []
    assert [b["name"] for b in report["facts"]["app"]["backends"]] == ["cpu", "cuda"]
    assert report["facts"]["app"]["base"] == str(top / "lib/ollama/ggml-base.dll")


def test_a_cpu_backend_of_another_build(machine):
    files = plugin_ggml() | {"llama-cli.exe": "ggml-user.exe"}
    report = check(machine, linked_ggml() | files | {"ggml.dll": linked_ggml()["ggml.dll"]})
    assert report.roots == ["ggml-libraries-mixed"]
    assert first(report)[1].startswith("ggml-cpu.dll is of another release")


@pytest.mark.parametrize(
    ("package", "host"),
    [("libggml", "ggml.dll"), ("transcribe_cpp_native", "transcribe.dll")],
)
def test_real_packages_raise_no_alarm(machine, package, host):
    report = machine.report("--strict", "--app", real("ggml-windows", package))
    assert (report["verdict"], report["findings"]) == ("inspected", [])
    assert report["facts"]["app"]["host"].endswith(host)


def test_what_cannot_be_looked_for_is_stated(machine):
    shown = machine.run("--app", real("ggml-windows", "transcribe_cpp_native")).stdout
    assert "needs from a graphics driver: vulkan-1.dll" in shown
    assert "msvcp140.dll" in shown
    assert "Hardware" not in shown


@pytest.mark.parametrize(
    ("removed", "severity"),
    [
        ("sycl8.dll", "error"),
        ("ur_win_proxy_loader.dll", "error"),
        ("libmmd.dll", "error"),
        ("ur_loader.dll", "error"),
        ("ur_adapter_level_zero.dll", "warning"),
        ("ur_adapter_opencl.dll", "warning"),
        ("umf.dll", "warning"),
        ("libhwloc-15.dll", "warning"),
    ],
)
def test_intels_runtime_without_one_dll(machine, removed, severity):
    (finding,) = check(machine, sycl_app() | {removed: None})["findings"]
    assert (finding["id"], finding["severity"]) == ("oneapi-runtime-not-found", severity)
    assert removed in finding["title"].lower()


def test_generations_of_intels_runtime(machine):
    files = sycl_app()
    assert check(machine, files)["findings"] == []
    older = files | {"sycl8.dll": None, "sycl7.dll": files["sycl8.dll"]}
    finding = check(machine, older, "older")["findings"][0]
    assert finding["id"] == "oneapi-soname-mismatch"
    assert "oneAPI 2025" in finding["fixes"][0]["text"]

    renamed = folder_of(machine.folder / "renamed", older)
    program = renamed / "program.exe"
    program.write_bytes(program.read_bytes().replace(b"sycl8.dll", b"sycl7.dll"))
    kind, text = first(machine.report("--app", renamed))
    assert kind == "oneapi-soname-mismatch"
    assert "is sycl8.dll under another name" in text

    adapter = machine.folder / "app/ur_adapter_opencl.dll"
    contents = bytearray(adapter.read_bytes())
    year = contents.index(bytes.fromhex("bd04effe00000100")) + 10
    contents[year : year + 2] = (2026).to_bytes(2, "little")
    adapter.write_bytes(contents)
    assert machine.report("--app", adapter.parent).faults == ["oneapi-mixed-install"]


def test_what_needs_windows_is_refused(machine):
    app = folder_of(machine.folder / "app", CHAIN)
    for arguments in (["env"], ["devices"], ["--require", "gpu"]):
        result = machine.run(*arguments, "--app", app)
        assert result.returncode == 2
        assert "only its files can be checked" in result.stderr
    result = machine.run("run", "--app", app, "--", "true")
    assert (result.returncode, "doctor.exe" in result.stderr) == (125, True)
    (app / "program.exe").write_bytes(built("program.exe").read_bytes()[:2000])
    result = machine.run("--app", app)
    assert result.returncode == 2
    assert "it is cut short" in result.stderr
