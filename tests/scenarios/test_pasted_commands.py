"""A suggested command does what it says when it is pasted, whatever the locale and the names."""

import os
import re

import pytest
from saved import doctor, kept, write

NAMES = {
    "utf-8": "модели é 🖥",
    "latin-1": os.fsdecode(b"caf\xe9"),
    "invisible": "a\u00a0b\u200b\nc",
}


def shadow_the_loader(machine, name):
    """Returns what a fix must leave of the library path: a folder in the home, both so named."""
    machine.add_pocl()
    home = machine.folder / f"home {name}"
    folder = home / name
    folder.mkdir(parents=True)
    (machine.folder / "drivers/libOpenCL.so.1").write_text("<html>")
    machine.env |= {"HOME": str(home), "LD_LIBRARY_PATH": f"{folder}:{machine.folder}/drivers"}
    return folder


def library_path_after(machine, command):
    script = command + '\nprintf %s "$LD_LIBRARY_PATH" | od -An -v -tx1'
    return os.fsdecode(bytes.fromhex(machine.execute("sh", "-c", script, machine.doctor).stdout))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("locale", "form"), [("C", "text"), ("C.UTF-8", "markdown")])
def test_a_fix_names_the_real_folder(machine, name, locale, form):
    folder = shadow_the_loader(machine, NAMES[name])
    machine.env["LC_ALL"] = locale
    shown = machine.run("devices", "--format", form).stdout
    command = re.findall(r"export LD_LIBRARY_PATH=.*", shown)[0]
    assert locale != "C" or command.isascii()
    assert library_path_after(machine, command) == str(folder)


@pytest.mark.parametrize("name", NAMES)
def test_so_does_doctor_env(machine, name):
    folder = shadow_the_loader(machine, NAMES[name])
    machine.env["LC_ALL"] = "C"
    assert library_path_after(machine, 'eval "$("$0" env --level quick)"') == str(folder)


def test_powershell_gets_escapes_of_its_own(tmp_path):
    report = kept("crash")
    report["facts"]["system"]["os"] = "windows"
    report["findings"][0]["fixes"] = [
        {"text": "Do:", "command": "dir 'D:\\é''s $x' 'plain' \"${HOME}\\`$ü\""}
    ]
    shown = doctor("show", write(tmp_path / "report.json", report), env={"LANG": "C"}).stdout
    assert 'dir "D:\\$([char]0xE9)\'s `$x" \'plain\' "${HOME}\\`$$([char]0xFC)"\n' in shown
