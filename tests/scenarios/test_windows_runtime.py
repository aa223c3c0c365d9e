"""Founding case A, with Microsoft's real DLLs: a C++ runtime that is older than the program."""

import json
import shutil

import components
import pytest
from machine import Report, text_of
from windows_builds import (
    RUNTIME,
    install_runtime,
    linked_build,
    plugin_build,
    put_fixture,
    put_runtime,
    runtime_files,
)
from wine import native, windows_path

OUTDATED = "msvc-runtime-outdated"


@pytest.fixture
def windows(windows):
    windows.prefer_native(*RUNTIME)
    return windows


def locker(folder, toolset, beside=None):
    program = put_fixture("locker.exe", folder / "app/locker.exe", toolset)
    if beside:
        put_runtime(program.parent, beside)
    return program


def check(windows, program, *options):
    return windows.quick("--device", "opencl", "--app", windows_path(program), *options)


def fixes_of(finding):
    return " ".join(fix["text"] for fix in finding["fixes"])


def test_14_29_in_the_system_is_an_error_and_the_program_dies_inside_it(windows):
    install_runtime(windows, "14.29")
    program = locker(windows.folder, "14.44")
    report = check(windows, program)
    finding = report.finding(OUTDATED)
    assert (report["verdict"], report.faults) == ("not-ready", [OUTDATED])
    assert "is version 14.29.30139" in text_of(finding)
    assert "locker.exe imports it, and was built with toolset 14.44" in text_of(finding)
    assert "locks a mutex as they do, it dies of STATUS_ACCESS_VIOLATION" in text_of(finding)
    assert fixes_of(finding).startswith("Update the system's copy")

    result = windows.run("run", "--format", "json", "--", windows_path(program))
    report = Report(json.loads(result.stderr[result.stderr.index("{\n") :]))
    assert (bool(result.returncode), result.stdout) == (True, "")
    assert report.faults == [OUTDATED, "program-crash"]
    crash = report.finding("program-crash")
    assert crash["caused_by"] == report.finding(OUTDATED)["key"]
    assert crash["crash"]["frames"][0]["module"].lower().endswith("/system32/msvcp140.dll")


def test_a_stale_copy_beside_the_program_is_to_be_deleted(windows):
    install_runtime(windows, "14.44")
    program = locker(windows.folder, "14.44", beside="14.29")
    finding = check(windows, program).finding(OUTDATED)
    (fix,) = finding["fixes"]
    assert (finding["severity"], fix["tried"]) == ("error", "worked")
    assert "which is version 14.44.35" in fix["text"]

    for name in fix["text"].removeprefix("Delete the stale ").split(" from ")[0].split(", "):
        (program.parent / name).unlink()
    assert windows.execute(program).stdout == "locked\n"
    report = check(windows, program)
    assert (report["verdict"], report.faults, report.notes) == ("unknown", [], ["app-not-tested"])


def test_deleting_is_not_enough_if_the_system_is_old_too(windows):
    install_runtime(windows, "14.38")
    finding = check(windows, locker(windows.folder, "14.44", beside="14.29")).finding(OUTDATED)
    assert "version 14.38.33135.0 will not do either" in text_of(finding)
    assert [fix["text"][:12] for fix in finding["fixes"]] == ["First update", "Then delete "]


def test_14_38_under_a_14_44_program_is_a_warning(windows):
    report = check(windows, locker(windows.folder, "14.44", beside="14.38"))
    assert (report["verdict"], report.faults) == ("unknown", [OUTDATED])
    assert "It passed the test of locking a mutex" in text_of(report.finding(OUTDATED))


def test_a_good_copy_beside_the_program_wins_over_an_old_system(windows):
    install_runtime(windows, "14.29")
    assert check(windows, locker(windows.folder, "14.44", beside="14.44")).faults == []


def test_the_crash_is_no_fault_for_a_program_of_its_time(windows):
    report = check(windows, locker(windows.folder, "14.29", beside="14.29"))
    assert (report["verdict"], report.faults) == ("unknown", [])
    assert [
        dll["trial"]["outcome"] for dll in report["facts"]["msvc_runtime"] if "trial" in dll
    ] == ["died"]


def test_a_copy_on_the_path_calls_for_installing(windows):
    install_runtime(windows, None)
    other = windows.folder / "other"
    other.mkdir()
    put_runtime(other, "14.29")
    windows.env["WINEPATH"] = native(other)
    finding = check(windows, locker(windows.folder, "14.44"), "--no-load").finding(OUTDATED)
    assert finding["severity"] == "warning"
    assert fixes_of(finding).startswith("This copy is used because the system has none")


@pytest.mark.parametrize("is_virtual", [False, True])
def test_a_stale_copy_beside_python_is_to_be_deleted(windows, is_virtual):
    install_runtime(windows, "14.44")
    home = put_fixture("host.exe", windows.folder / "conda/python.exe").parent
    put_runtime(home, "14.29")
    prefix = windows.folder / "env" if is_virtual else home
    package = prefix / "Lib/site-packages/package"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("ctypes.CDLL(path, winmode=0)")
    if is_virtual:
        (prefix / "pyvenv.cfg").write_text(f"home = {native(home)}\r\n")
    library = put_fixture("backend.dll", package / "backend.dll", "14.44")
    finding = check(windows, library, "--no-load").finding(OUTDATED)
    assert fixes_of(finding).startswith("Delete the stale msvcp140.dll")


@pytest.mark.parametrize(("release", "faults"), [("14.29", [OUTDATED]), ("14.38", []), (None, [])])
def test_without_an_app_only_a_system_copy_that_crashes_is_a_warning(windows, release, faults):
    install_runtime(windows, release)
    report = windows.quick("--device", "opencl")
    assert (report["verdict"], report.faults) == ("ready", faults)


def test_a_real_ggml_dies_inside_14_29(windows):
    program = linked_build(windows.folder / "app")
    put_runtime(program.parent, "14.29")
    report = windows.quick("--device", "ggml", "--app", windows_path(program))
    assert (report["verdict"], report.roots) == ("not-ready", [OUTDATED])
    assert "backend-init-failed" in report.faults
    assert "toolset 14.51" in text_of(report.finding(OUTDATED))


def test_a_backend_that_dies_of_it_while_loading_points_to_it(windows):
    program = plugin_build(windows.folder / "app")
    put_fixture("backend.dll", program.parent / "ggml-sycl.dll")
    put_runtime(program.parent, "14.29")
    windows.env["FAIL_AT_LOAD"] = "lock"
    report = windows.quick("--device", "ggml", "--app", windows_path(program))
    assert report.roots == [OUTDATED]
    assert report.finding("backend-init-failed")["backend"] == "sycl"


@pytest.mark.parametrize(
    ("toolset", "release", "evidence"),
    [
        ("14.44", "14.29", "It was not tried"),
        ("14.39", "14.29", "toolset 14.39"),
        ("14.0", "14.29", "as code from toolset 14.40 or later does"),
        ("14.50", "14.44", "toolset 14.50"),
        ("14.39", "14.38", None),
        ("14.44", "14.44", None),
        ("14.16", "14.29", None),
        (None, "14.29", None),
    ],
)
def test_on_linux_a_version_gives_at_most_a_warning(machine, toolset, release, evidence):
    report = machine.report("--no-load", "--app", locker(machine.folder, toolset, beside=release))
    assert (report["verdict"], report.faults) == ("inspected", [OUTDATED] if evidence else [])
    if evidence:
        assert evidence in text_of(report.finding(OUTDATED))
        assert "or replace them with current ones" in fixes_of(report.finding(OUTDATED))


def test_a_function_that_the_old_runtime_lacks_points_to_it(machine):
    program = locker(machine.folder, "14.44", beside="14.38")
    program.write_bytes(program.read_bytes().replace(b"_Mtx_lock", b"_Mtx_next"))
    report = machine.report("--app", program)
    assert (report.faults, report.roots) == ([OUTDATED, "library-symbol-missing"], [OUTDATED])


@pytest.mark.parametrize(("release", "severity"), [("14.29", "warning"), ("14.38", "info")])
def test_a_copy_that_a_wheel_renamed_is_not_to_be_deleted(machine, release, severity):
    program = put_fixture("wheel_locker.exe", machine.folder / "app/locker.exe", "14.44")
    renamed = program.parent / f"msvcp140-{'0123456789abcdef' * 2}.dll"
    shutil.copy(runtime_files(release)[0], renamed)
    finding = machine.report("--app", program).finding(OUTDATED)
    assert finding["severity"] == severity
    assert fixes_of(finding).endswith("Take another release of the package.")


@pytest.mark.parametrize(
    ("part", "release", "faults"),
    [
        ("msvcp140_1.dll", "14.44", [OUTDATED]),
        ("msvcp140.dll", "14.38", [OUTDATED]),
        ("msvcp140_1.dll", "14.29", []),
    ],
)
def test_parts_of_two_releases_in_one_folder(machine, part, release, faults):
    program = locker(machine.folder, "14.29", beside="14.29")
    shutil.copy(components.from_conda(f"vc-{release}/{part}"), program.parent)
    report = machine.report("--app", program)
    assert report.faults == faults
    if faults:
        finding = report.finding(OUTDATED)
        assert finding["title"] == "The Visual C++ runtime has parts of different releases"
        assert f"{part} beside it is version {release}" in text_of(finding)
        assert fixes_of(finding).startswith("Replace all of the runtime's DLLs")
