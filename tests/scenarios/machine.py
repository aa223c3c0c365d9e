"""A machine for one test, and doctor's report on it.

Every run checks what must always hold: the report fits its schema and its exit code, and doctor
leaves no process and no file behind.
"""

import getpass
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import components
import jsonschema
import sandbox

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((components.REPOSITORY / "docs/report.schema.json").read_text())
)
EXIT_CODES = {"ready": 0, "inspected": 0, "not-ready": 1, "unknown": 2}
VENDORS = "/etc/OpenCL/vendors"
VULKAN_DRIVERS = "/usr/share/vulkan/icd.d"
DEBUG_FILES = "/usr/lib/debug"
HIDDEN_LIBRARIES = [
    "libze_intel_gpu.so.1",
    "libcuda.so.1",
    "libnvidia-ml.so.1",
    "libnvidia-opencl.so.1",
]
PATIENCE = 240
# Whose name the paths of the checkout, the components and pytest's folders may hold.
_HOME = re.search(r"^/home/([^/\n]+)", f"{components.BUILD}\n{components.LAB}", re.MULTILINE)
DEVELOPER = _HOME[1] if _HOME else getpass.getuser()


def with_developers_name(text):
    """Reports stay redacted, but their paths are to compare equal whoever runs the tests."""
    return text and re.sub(r'(\\?"|)\$\{USER\}\1', DEVELOPER, text)


class Report(dict):
    def device(self, name):
        """The one device with this id, or with this text in its name or platform."""
        (found,) = [
            d
            for d in self["devices"]
            if name == d["id"] or name in d["name"] + d.get("platform", "")
        ]
        return found

    def finding(self, kind):
        (found,) = [f for f in self["findings"] if f["id"] == kind] or [None]
        assert found, f"no {kind} in {self.faults}"
        return found

    @property
    def faults(self):
        """The ids of errors and warnings, in order."""
        return [f["id"] for f in self["findings"] if f["severity"] != "info"]

    @property
    def roots(self):
        return [
            f["id"] for f in self["findings"] if f["severity"] != "info" and "caused_by" not in f
        ]

    @property
    def notes(self):
        return [f["id"] for f in self["findings"] if f["severity"] == "info"]


def text_of(finding):
    return " ".join([finding["title"], *finding["evidence"], finding.get("output", "")])


def functions_of(stack):
    return [frame.get("function", "") for frame in stack["frames"]]


def wait_until(condition, patience=PATIENCE):
    """It asks less often as time passes, since some conditions start a program."""
    start = time.monotonic()
    while not condition():
        waited = time.monotonic() - start
        assert waited < patience, "it never happened"
        time.sleep(min(0.01 + waited / 10, 0.2))


class System:
    """Runs doctor. A subclass has `doctor`, `env`, `folder`, and `finish` to await a process."""

    def start(self, command, **options):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [*map(str, command)],
            env=self.env,
            cwd=self.folder / "cwd",
            encoding="utf-8",
            **(streams | options),
        )

    def processes(self):
        """Those that were started on this machine and still run.

        A variable such as HOME names its folder. One of the tests' own would add trials to each of
        doctor's searches for a harmful variable.
        """
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if os.fsencode(f"{self.folder}/") in path.read_bytes():
                    found.append(int(path.parent.name))
        return found

    def execute(self, *command, **options):
        return self.finish(self.start(command, **options))

    def run(self, *arguments, **options):
        return self.execute(self.doctor, *arguments, **options)

    def read_report(self, result):
        assert result.stderr == "", result.stderr
        report = Report(json.loads(result.stdout))
        SCHEMA.validate(report)
        keys = [finding["key"] for finding in report["findings"]]
        assert len(set(keys)) == len(keys)
        for place, finding in enumerate(report["findings"]):
            assert "caused_by" not in finding or finding["caused_by"] in keys[:place]
        if report["request"]["command"] == "check":
            assert result.returncode == EXIT_CODES[report["verdict"]]
        assert "AddressSanitizer" not in result.stdout
        assert "runtime error:" not in result.stdout
        assert not list((self.folder / "cwd").glob("*.aub"))
        return report

    def report(self, *arguments):
        return self.read_report(self.run("--format", "json", *arguments))

    def quick(self, *arguments):
        return self.report("--level", "quick", *arguments)


class Machine(System):
    def __init__(self, folder, caches, isolated):
        self.folder, self.tree, self.isolated = folder, folder / "tree", isolated
        for name in ("tree/sys", "tree/dev", "root", "tmp", "home", "cwd", "drivers"):
            (folder / name).mkdir(parents=True)
        (self.tree / "sys/bus/pci/devices").mkdir(parents=True)
        (self.tree / "dev/fd").symlink_to("/proc/self/fd")
        self.doctor = components.BUILD / "doctor"
        self.before_exec = []
        self.env = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(folder / "home"),
            "USER": DEVELOPER,
            "TMPDIR": str(folder / "tmp"),
            "XDG_CACHE_HOME": str(caches),
        }
        for path in (VENDORS, VULKAN_DRIVERS):
            self._create(path + "/" + sandbox.OPAQUE_MARK).touch()
        if isolated:
            for library in HIDDEN_LIBRARIES:
                self.hide_library(library)
            self.hide(
                *(
                    path
                    for folder in components.LIBRARY_FOLDERS
                    for path in folder.glob("libamdhip64.so.?")
                )
            )
            self.write("/var/lib/dpkg/status")
            self.write("/opt/" + sandbox.OPAQUE_MARK)
            # Few users have the C library's debug data, and unpacking it is most of a crash's cost.
            self.write(f"{DEBUG_FILES}/{sandbox.OPAQUE_MARK}")
        else:
            self.env["OCL_ICD_VENDORS"] = str(self.tree) + VENDORS
            self.env["VK_ICD_FILENAMES"] = ""

    def _create(self, path):
        # The real /lib is a link, which the tree must not cover.
        inside = (
            self.tree / os.path.realpath(os.path.dirname(path)).lstrip("/")
            if str(path).startswith("/lib")
            else self.tree / os.path.dirname(path).lstrip("/")
        )
        inside.mkdir(parents=True, exist_ok=True)
        return inside / os.path.basename(path)

    def needs_isolation(self):
        if not self.isolated:
            components.lacking(
                "mount namespaces with overlayfs; run the tests as root, outside a container"
            )

    def place(self, path):
        """Where to put a file for it to appear at `path`."""
        if not str(path).startswith(VENDORS):
            self.needs_isolation()
        inside = self._create(path)
        if os.path.lexists(inside):
            inside.unlink()
        return inside

    def write(self, path, contents=""):
        self.place(path).write_bytes(os.fsencode(contents))

    def hide(self, *paths):
        for path in paths:
            if os.path.lexists(path):
                sandbox.whiteout(self.place(path))

    def hide_library(self, name):
        self.hide(
            *(folder / name for folder in components.LIBRARY_FOLDERS if not folder.is_symlink())
        )

    def add_intel_level_zero(self):
        """Intel's real driver, which a new machine hides."""
        self.reveal(components.intel_gpu_level_zero())

    def reveal(self, path):
        if self.isolated:
            self.place(path)

    def reveal_debug_files(self):
        if self.isolated:
            shutil.rmtree(self.tree / DEBUG_FILES.lstrip("/"))

    def register(self, library, name=None):
        self.write(f"{VENDORS}/{name or Path(library).name}.icd", f"{library}\n")

    def fake(self, kind, path, **settings):
        """A copy of a test driver (tests/fakes) with these settings."""
        shutil.copy(components.fake(f"libfake_{kind}.so"), path)
        Path(f"{path}.conf").write_bytes(
            os.fsencode("".join(f"{k}={v}\n" for k, v in settings.items()))
        )
        return path

    def add_pocl(self):
        self.register(components.pocl(), "pocl")

    def add_opencl_fake(self, library="libfake.so", kind="opencl", real=False, **settings):
        """With `real` it computes on PoCL, which any kernel but a quick check's needs."""
        backend = components.pocl() if real else components.instant_backend()
        path = self.fake(kind, self.folder / "drivers" / library, backend=backend, **settings)
        self.register(path)
        return path

    def add_level_zero_fake(self, library="libze_fake.so", real=False, **settings):
        """With `real` it runs the SPIR-V on Intel's CPU runtime."""
        backend = components.intel_cpu_runtime() if real else components.instant_backend()
        path = self.fake(
            "level_zero", self.folder / "drivers" / library, backend=backend, **settings
        )
        # Intel's CPU runtime needs a newer C++ runtime than the one that the loader would bring in.
        runtime = self.folder / "drivers/libstdc++.so.6"
        if real and not runtime.exists():
            runtime.symlink_to(components.from_conda("oneapi/lib/libstdc++.so.6"))
        self.env.setdefault("LD_LIBRARY_PATH", str(runtime.parent))
        self.env["ZE_ENABLE_ALT_DRIVERS"] = ",".join(
            filter(None, [self.env.get("ZE_ENABLE_ALT_DRIVERS"), str(path)])
        )
        return path

    def run_few_cases(self):
        """Takes the doctor of tests/tools/few_cases.c, for a test of what follows the cases."""
        self.doctor = components.built("tests/few-cases/doctor")

    def _enter(self):
        # A shell starts background jobs, such as this suite, with these ignored.
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        if self.isolated:
            sandbox.enter(self.tree, self.folder / "root")
        for step in self.before_exec:
            step()

    def start(self, command, **options):
        return super().start(command, preexec_fn=self._enter, **options)

    def finish(self, process):
        try:
            stdout, stderr = process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            # It would slow down every later test.
            process.kill()
            raise
        assert self.processes() == []
        assert "host_opencl knows no" not in (stdout or ""), "the test driver needs real=True"
        assert not list((self.folder / "tmp").glob("doctor-*"))
        if self.env.get("USER") == DEVELOPER:
            stdout, stderr = with_developers_name(stdout), with_developers_name(stderr)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def after_env(self, *command):
        """Runs a command in a shell that has evaluated `doctor env`."""
        script = 'fixes=$("$0" env --level quick) || exit 99; eval "$fixes"; exec "$@"'
        return self.execute("sh", "-c", script, self.doctor, *command)
