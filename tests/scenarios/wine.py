"""doctor.exe under Wine, with the same checks after every run as on a Linux machine."""

import shutil
import subprocess
import uuid
from pathlib import Path

import components
from machine import PATIENCE, System, wait_until


def windows_path(path):
    """A file of this machine, as doctor.exe writes it."""
    return f"Z:{path}"


def native(path):
    """The same as Windows writes it."""
    return windows_path(path).replace("/", "\\")


class Prefix:
    """An installation of Windows, whose server runs until `stop`."""

    def __init__(self, folder):
        components.built_for_windows("doctor.exe")
        self.wine, self.server = components.program("wine"), components.program("wineserver")
        self.folder, self.drive = folder, folder / "drive_c"
        folder.mkdir()
        self.env = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(folder.parent),
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            # These would offer to download Mono and Gecko, and write menu entries.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        self.call(self.server, "--persistent")
        self.call(self.wine, "wineboot", "--init")

    def call(self, *command, check=True):
        # Wine's services inherit the streams, so a pipe would never end.
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.env, check=check, timeout=PATIENCE, **nowhere)

    def stop(self):
        self.call(self.server, "--kill", check=False)
        self.call(self.server, "--wait", check=False)
        shutil.rmtree(self.folder)


class Windows(System):
    """Changes to the prefix last for one test. `env` has Unix paths; WINEPATH adds to PATH."""

    def __init__(self, folder, prefix):
        self.folder, self.prefix, self.undo = folder, prefix, []
        for name in ("cwd", "vendors"):
            (folder / name).mkdir()
        (folder / "vendors/pocl.icd").write_text(f"{components.pocl()}\n")
        self.doctor = components.built_for_windows("doctor.exe")
        self.env = prefix.env | {
            "XDG_CACHE_HOME": str(components.BUILD / "driver-caches"),
            "OCL_ICD_VENDORS": str(folder / "vendors"),
            "VK_ICD_FILENAMES": "",
            "TEST_FOLDER": str(folder / "cwd"),
        }

    def prefer_native(self, *names):
        """Makes Wine load these DLLs from files, as Windows does, rather than use its own."""
        self.env["WINEDLLOVERRIDES"] += f";{','.join(names)}=n"

    def install(self, source, path):
        """Copies a file to a path under C:, or with no source takes that one away."""
        target = self.prefix.drive / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            kept = target.rename(self.folder / uuid.uuid4().hex)
            self.undo.append(lambda: kept.replace(target))
        else:
            self.undo.append(lambda: target.unlink(missing_ok=True))
        if source:
            shutil.copy(source, target)

    def add_to_registry(self, keys):
        """Takes {key: {name: a string, strings, a number or (type, bytes)}}, of new keys."""

        def written(value):
            if isinstance(value, int):
                return f"dword:{value:08x}"
            if isinstance(value, tuple):
                return f"hex({value[0]:x}):{value[1].hex(',')}"
            if isinstance(value, list):
                return "hex(7):" + "\0".join([*value, "", ""]).encode("utf-16-le").hex(",")
            return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'

        lines = []
        for key, values in keys.items():
            lines += [f"[{key}]", *(f"{written(n)}={written(v)}" for n, v in values.items())]
        self._import(lines)
        self.undo.append(lambda: self._import(f"[-{key}]" for key in keys))

    def _import(self, lines):
        path = self.folder / "changes.reg"
        text = "\r\n".join(["Windows Registry Editor Version 5.00", "", *lines, ""])
        path.write_bytes(text.encode("utf-16"))
        self.prefix.call(self.prefix.wine, "reg", "import", windows_path(path))

    def restore(self):
        for step in reversed(self.undo):
            step()

    def start(self, command, **options):
        return super().start([self.prefix.wine, *command], **options)

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=PATIENCE)
        # Wine's server takes a moment to end the Unix process behind a Windows one.
        wait_until(lambda: not self.processes(), patience=PATIENCE / 10)
        assert not list(Path(self.prefix.drive).glob("users/*/**/Temp/doctor-*"))
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)
