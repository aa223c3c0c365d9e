"""Faults at random calls of a card's only driver, and which verdicts each allows.

The driver itself (tests/storm) writes down whether its fault came about, so what is expected owes
nothing to doctor's report. docs/internals/robustness.md states these rules in words.
"""

import os
import random
import re
import shutil
import signal
from dataclasses import dataclass

import components
import hardware as hw
from machine import VENDORS
from real_app import App

DEATHS = {
    "crash": ["segfault", "segfault-in-thread", "overflow", "call-null", "abort"],
    "exit": ["exit", "_exit", "errx", "catch-then-exit"],
    "throw": ["throw", "throw-virtual", "throw-int"],
    "hang": ["hang", "flood-for-ever"],
}
HARMLESS = {"flood": ["flood"], "child": ["child"], "handled": ["throw-caught", "segfault-handled"]}
FROM_OUTSIDE = {"kill": ["signal"], "interrupt": ["interrupt"]}
SILENT = {"garbage": ["garbage"], "unwritten": ["skip"]}
FAULTS = {"error": ["error"], **SILENT, **DEATHS, **HARMLESS, **FROM_OUTSIDE}
WEIGHTS = {"error": 10, "garbage": 3, "unwritten": 3, "crash": 4, "exit": 2, "throw": 2}

MOVES_DATA = r"clEnqueue|cuMemcpy|cuLaunch|zeCommandListAppend|zeCommandQueue(Execute|Synchronize)"
# Descriptions of a device or a build, and the releasing of what has served.
NO_RESULT_DEPENDS_ON = (
    r"clGet\w+Info|clRelease"
    r"|cu(DriverGetVersion|DeviceGetName|DeviceGetAttribute|DeviceTotalMem)"
    r"|cu(MemFree|ModuleUnload|CtxDestroy|CtxSetCurrent)"
    r"|zeDriverGet\w|zeDevice(GetCompute|GetModule|GetMemory|PciGet)Properties|zeModuleBuildLog"
    r"|ze\w+Destroy|zeMemFree|zes"
)
ASKS_FOR_FREE_MEMORY = r"zes"


@dataclass
class Fault:
    kind: str
    settings: dict
    strikes_once: bool  # in the first process that gets there, and not in every one
    beside_a_cpu: bool


class Card:
    """A machine with one card. A subclass installs its driver, and lists that API's error codes."""

    arguments = ()
    busy_codes = ()

    def __init__(self, machine):
        self.machine = machine
        self.journal, self.witness = machine.folder / "journal", machine.folder / "struck"
        self.backend = components.instant_backend()
        self.cpu = machine.fake(
            "opencl", machine.folder / "drivers/libcpu.so", backend=self.backend, type="cpu"
        )
        self.install()
        self.stages, self.deliveries = self.take_census()

    def install_layer(self, name, driver, path, **settings):
        hw.install(self.machine, driver, f"libfake_{driver}.so", bus=3, **settings)
        layer = self.machine.place(hw.LIBRARIES / path)
        shutil.copy(components.fake(f"storm/libstorm_{name}.so"), layer)
        self.layer = layer

    def configure(self, **settings):
        lines = "".join(f"{name}={value}\n" for name, value in settings.items())
        self.layer.with_name(self.layer.name + ".conf").write_text(lines)

    def check(self, *arguments):
        return self.machine.quick(*self.arguments, *arguments)

    def take_census(self):
        census = self.machine.folder / "census"
        self.configure(census=census)
        report = self.check()
        assert (report["verdict"], report["cpu_only"], report.faults) == ("ready", False, [])
        lines = [line.split() for line in sorted(set(census.read_text().splitlines()))]
        return [line[0] for line in lines], [line[0] for line in lines if line[1:]]

    def stages_for(self, kind):
        if kind == "unwritten":
            return [stage for stage in self.stages if re.match(MOVES_DATA, stage)]
        if kind == "garbage":
            return self.deliveries
        return self.stages if kind == "error" else ["load", *self.stages]

    def draw(self, seed):
        dice = random.Random(seed)
        (kind,) = dice.choices(list(FAULTS), [WEIGHTS.get(kind, 1) for kind in FAULTS])
        stages = self.stages_for(kind)
        # The name first, so that a call that is made often does not crowd out the rest.
        call = dice.choice(sorted({stage.split("#")[0] for stage in stages}))
        settings = {
            "fault": dice.choice(FAULTS[kind]),
            "at": dice.choice([stage for stage in stages if stage.split("#")[0] == call]),
            "code": dice.choice([*self.codes, *self.busy_codes]),
            "value": dice.choice(["nan", "inf", "1e30", "-123456.7"]),
            "place": int(dice.triangular(0, 999)),
            "signal": signal.SIGKILL if kind == "kill" else dice.choice([2, 15]),
        }
        return Fault(kind, settings, dice.random() < 0.3, dice.random() < 0.5)

    def suffer(self, fault):
        """Returns the report, and whether the fault came about."""
        self.journal.write_text("")
        self.witness.unlink(missing_ok=True)
        vendor_file = self.machine.place(f"{VENDORS}/cpu.icd")
        if fault.beside_a_cpu:
            vendor_file.write_text(f"{self.cpu}\n")
        self.configure(
            **fault.settings, journal=self.journal, once=self.witness if fault.strikes_once else ""
        )
        report = self.check(*(["--timeout", "1"] if fault.kind == "hang" else []))
        for folder in ("tmp", "home", "cwd"):
            assert os.listdir(self.machine.folder / folder) == []
        return report, self.journal.read_text() != ""

    def excuse_for_ready(self, fault, came_about):
        """Why the card may be called ready, or None."""
        stage = fault.settings["at"]
        if not came_about:
            return "no fault"
        if fault.kind in HARMLESS:
            return "harmless"
        if fault.kind == "error" and re.match(NO_RESULT_DEPENDS_ON, stage):
            return "no result depends on the call"
        if (
            fault.kind == "error"
            and fault.strikes_once
            and fault.settings["code"] in self.busy_codes
        ):
            return "busy once"
        if fault.kind in DEATHS and re.match(ASKS_FOR_FREE_MEMORY, stage):
            return "only the query of free memory"
        return None

    def judge(self, fault, report, came_about):
        verdict = report["verdict"]
        if verdict == "ready":
            assert self.excuse_for_ready(fault, came_about), "a wrong ready"
            assert not report["cpu_only"], "a CPU vouches for the card"
        # The short timeout of these runs can also end a healthy worker on a loaded machine.
        if fault.kind == "hang":
            return
        if not came_about or fault.kind in HARMLESS:
            assert (verdict, report.faults) == ("ready", []), "a false alarm"
        elif fault.kind in FROM_OUTSIDE:
            assert (verdict, report.faults) == ("unknown", ["check-incomplete"]), "a false alarm"
        elif fault.kind in DEATHS:
            assert any("crash" in finding for finding in report["findings"]), "an untold death"
        elif fault.kind in SILENT:
            assert "wrong-results" in report.faults


class OpenCl(Card):
    codes = (-1, -11, -30, -36, -54, -9999)
    busy_codes = (-2, -4, -5, -6)

    def install(self):
        hw.add_gpu(self.machine, hw.AMD, hw.RX_7900, "amdgpu")
        library = "libamdocl64.so"
        self.install_layer("opencl", "opencl", library, backend=self.backend, vendor=hw.AMD)
        self.machine.register(hw.LIBRARIES / library)
        # Otherwise the loader asks for devices itself, and keeps an error to itself.
        self.machine.env["OCL_ICD_PLATFORM_SORT"] = "none"


class LevelZero(Card):
    codes = (0x70000001, 0x70000004, 0x78000001, 0x78000003, 0x78000004, 0x7FFFFFFE)
    busy_codes = (0x70000003,)

    def install(self):
        self.machine.env |= components.level_zero_loader("system")
        hw.add_gpu(self.machine, hw.INTEL, hw.ARC_A770, "i915")
        hw.set_kernel(self.machine, "6.12.0")
        card = {"backend": self.backend, "vendor": hw.INTEL, "device": hw.ARC_A770}
        self.install_layer("level_zero", "level_zero", "libze_intel_gpu.so.1", **card)


class Cuda(Card):
    codes = (1, 3, 100, 201, 700, 719, 999)
    busy_codes = (2, 46)

    def install(self):
        hw.add_gpu(self.machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
        self.install_layer("cuda", "vendor_runtime", "libcuda.so.1")


class Ggml(Card):
    """whisper.cpp with the test backend, which fails at its own few stages. CUDA itself works."""

    codes = (1,)

    def install(self):
        hw.add_gpu(self.machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
        hw.install_cuda(self.machine)
        self.app = App(self.machine)
        self.arguments = ("--app", self.app.program)

    def configure(self, fault, once, **settings):
        # This backend asks several times in one call whether its fault is due.
        self.app.add_fake(fault="one-wrong" if fault == "garbage" else fault, **settings)

    def take_census(self):
        return ["init", "context", "launch"], ["launch"]

    def stages_for(self, kind):
        return self.deliveries if kind in SILENT else super().stages_for(kind)


CARDS = {"opencl": OpenCl, "level_zero": LevelZero, "cuda": Cuda, "ggml": Ggml}
