"""doctor.exe itself: what it imports, its files and paths, and kernels through Wine's OpenCL."""

import json
import re
import shutil
import subprocess
import zipfile

import components
from wine import native, windows_path

SYSTEM_DLLS = {
    *("kernel32", "msvcrt", "advapi32", "shell32", "user32", "ntdll", "version"),
    *("setupapi", "cfgmgr32", "dbghelp", "psapi", "bcrypt"),
}


def test_it_imports_only_system_dlls():
    dump = [components.program("objdump"), "-p", components.built_for_windows("doctor.exe")]
    imports = re.findall(r"DLL Name: (\S+)\.dll", subprocess.check_output(dump, text=True), re.I)
    assert "kernel32" in map(str.lower, imports)
    assert set(map(str.lower, imports)) <= SYSTEM_DLLS


def test_kernels_pass_on_pocl(windows):
    report = windows.report()
    assert (report["verdict"], report.faults) == ("ready", [])
    cases = report.device("opencl:0")["cases"]
    assert cases["passed"] > 300
    assert cases["failed"] == 0


def test_it_runs_from_and_writes_to_a_folder_with_other_letters(windows):
    folder = windows.folder / "Ünï 漢字 🙂"
    folder.mkdir()
    windows.doctor = shutil.copy(windows.doctor, folder)
    target = folder / "отчёт.json"
    target.write_text("old")
    result = windows.run("--level", "quick", "--label", "стенд", "-o", native(target))
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(target.read_text())["label"] == "стенд"
    assert sorted(path.name for path in folder.iterdir()) == ["doctor.exe", target.name]


def test_a_path_beyond_260_characters_is_written(windows):
    folder = windows.folder.joinpath(*["a" * 100] * 3)
    folder.mkdir(parents=True)
    assert windows.run("devices", "-o", windows_path(folder / "report.json")).returncode == 0
    assert json.loads((folder / "report.json").read_text())["schema"] == 1


def test_an_unwritable_file_is_noticed_first(windows):
    result = windows.run("-o", "C:\\absent\\report.json")
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot write C:\\absent\\report.json: No such file or directory" in result.stderr


def test_an_unmet_requirement_gives_1(windows):
    assert windows.quick("--require", "gpu").faults == ["requirement-unmet"]


def test_the_zip_runs_by_itself_and_has_its_licences(windows):
    (archive,) = components.WINDOWS_BUILD.glob("*.zip")
    zipfile.ZipFile(archive).extractall(windows.folder)
    top = windows.folder / archive.stem
    windows.doctor = top / "doctor.exe"
    assert windows.quick("--device", "opencl")["verdict"] == "ready"
    notice = (top / "manual/copyright").read_text()
    for part in ("jansson", "zstd", "libmingwex.a", "libsupc++.a", "cl.h"):
        (licence,) = re.findall(rf"^  {re.escape(part)}\b.*: (licences/\S+)$", notice, re.M)
        assert (top / "manual" / licence).stat().st_size > 500


def test_a_window_of_its_own_stays_open_until_enter(windows):
    clicker = components.built_for_windows("tests/windows/console/double_click.exe")
    result = windows.execute(clicker, windows_path(windows.doctor))
    assert result.returncode == 0, result.stdout
    assert re.search(r"doctor.+\d.*Press.+Enter.*\[pressed]", result.stdout, re.S)


def test_it_does_not_wait_in_a_shells_window(windows):
    clicker = components.built_for_windows("tests/windows/console/double_click.exe")
    result = windows.execute(clicker, "cmd.exe /c " + native(windows.doctor))
    assert result.returncode == 0, result.stdout
    assert re.search(r"\x1b.*doctor.+\d.*\[ended by itself]", result.stdout, re.S)
    assert "Press" not in result.stdout


def test_it_does_not_wait_in_a_console_without_a_window(windows):
    clicker = components.built_for_windows("tests/windows/console/double_click.exe")
    result = windows.execute(clicker, "--unseen", windows_path(windows.doctor))
    assert (result.returncode, result.stdout) == (0, "")


def test_saved_reports_and_logs_are_read_and_the_profile_is_redacted(windows):
    saved = components.REPOSITORY / "tests/reports/schema-1/healthy.json"
    assert windows.run("show", windows_path(saved), "--format", "line").stdout.startswith("Ready")
    profile = windows.execute("cmd", "/c", "echo", "%USERPROFILE%").stdout.strip()
    log = windows.folder / "cwd/log.txt"
    log.write_text(f"{profile}\\llama.exe: exit status 0xc0000135\r\n", encoding="utf-16")
    with log.open() as piped:
        explained = windows.run("explain", "-", stdin=piped).stdout
    assert "windows-dll-missing" in explained
    assert "${HOME}\\llama.exe" in explained
    doctor = native(windows.doctor)
    result = windows.execute("cmd", "/c", f"{doctor} explain - -o log.txt <log.txt")
    assert "would replace the log itself" in result.stderr
