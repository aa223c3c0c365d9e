"""Machines whose reports are kept in tests/reports. Each function sets one up, and returns doctor's
arguments.

Usage: situations.py DOCTOR FOLDER [NAME]..., to save that program's reports there. Those of Windows
come from the Windows build.
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

import components
import hardware as hw
import models
import sandbox
import watched
import windows_failures
from adapters import Adapters
from machine import Machine
from real_app import App
from wine import Prefix, Windows, native

QUICK = ["--level", "quick"]
OWN_SOURCE = r'"file": "/usr/src/gpu-doctor/\1/'
OPENCL = [*QUICK, "--device", "opencl"]


def healthy(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)
    hw.install_opencl(machine, "libnvidia-opencl.so.1", hw.NVIDIA, name="NVIDIA GeForce RTX 4090")
    hw.set_packages(machine, nvidia_driver="580.65.06-1", ocl_icd_libopencl1="2.3.1-1")
    machine.add_pocl()
    return QUICK


def crash(machine):
    machine.add_pocl()
    machine.add_opencl_fake("libfaulty.so", fault="segfault", at="build")
    return OPENCL


def wrong_results(machine):
    machine.add_opencl_fake(fault="nan", at="read")
    return OPENCL


def hardware(machine):
    hw.add_gpu(machine, hw.INTEL, hw.ARC_B580, None)
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu", bus=4, node=False)
    hw.set_kernel(machine, "6.8.0-51-generic")
    return ["--no-load"]


def app_and_model(machine):
    app = App(machine)
    models.write_gguf(machine.folder / "model.gguf", *models.small())
    return [*QUICK, "--device", "ggml", "--app", app.program, "--model", "../model.gguf"]


def run(machine):
    return ["run", "--no-load", "--", shutil.copy(watched.endings(), machine.folder), "segv"]


def devices(machine):
    machine.add_pocl()
    return ["devices"]


def experiments(machine):
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu")
    hw.install_opencl(machine, "libamdocl64.so", hw.AMD)
    machine.env["OCL_ICD_VENDORS"] = "/nowhere"
    return QUICK


def app_with_faults(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)
    app = App(machine)
    app.add_plugin_that_lacks("libcublas.so.11")
    model = Path(models.write_gguf(machine.folder / "model.gguf", *models.small()))
    model.write_bytes(model.read_bytes()[:-4096])
    return [*QUICK, "--app", app.program, "--model", model]


def full_level(machine):
    hw.add_gpu(machine, hw.AMD, hw.RX_7900, "amdgpu")
    sizes = {"memory": 128 * hw.MIB, "largest_allocation": 32 * hw.MIB}
    machine.add_opencl_fake(vendor=hw.AMD, integrated=0, bus=3, **sizes)
    model = models.write_gguf(machine.folder / "model.gguf", *models.small())
    return ["--level", "full", "--device", "opencl", "--model", model, "--ctx", "256"]


def windows_crash(windows):
    adapters = Adapters(windows)
    values = {"DriverVersion": "32.0.15.6094"}
    adapters.add_card("10de:2520", "NVIDIA GeForce RTX 3060", "nvlddmkm", values=values, bus=1)
    adapters.commit()
    windows.install(windows_failures.built("nvcuda.dll"), "windows/system32/nvcuda.dll")
    windows.env["FAIL"] = "write"
    return QUICK


def windows_run(windows):
    program = shutil.copy(windows_failures.built("crash_failures.exe"), windows.folder)
    return ["run", "--no-load", "--", native(program), "write"]


ALL = [healthy, crash, wrong_results, hardware, app_and_model, run, devices]
COSTLY = [experiments, app_with_faults, full_level]
OF_WINDOWS = [windows_crash, windows_run]


def save(machine, arguments, path, *options):
    place = 1 if arguments[0] == "run" else 0
    machine.run(*arguments[:place], "-o", path, *options, *arguments[place:])
    return path


def _report_of(situation, doctor, trial, work):
    if situation in OF_WINDOWS:
        work.mkdir()
        prefix = Prefix(trial / "prefix")
        try:
            windows = Windows(work, prefix)
            return (work / "cwd" / save(windows, situation(windows), "report.json")).read_text()
        finally:
            prefix.stop()
    machine = Machine(work, trial, sandbox.is_available(trial))
    machine.doctor = doctor
    hw.set_kernel(machine, "6.14.0-37-generic")
    return save(machine, situation(machine), work / "report.json").read_text()


def _keep(doctor, folder, names):
    for situation in ALL + COSTLY + OF_WINDOWS:
        name = situation.__name__.replace("_", "-")
        if names and name not in names:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            trial, work = Path(scratch, "trial"), Path(scratch, "work")
            trial.mkdir()
            text = _report_of(situation, doctor, trial, work)
        for path, neutral in (
            (work, "/srv/test"),
            (components.LAB, "/opt"),
            (doctor, "/usr/bin/doctor"),
            (components.BUILD, "/usr/src/gpu-doctor/build"),
            (components.REPOSITORY, "/usr/src/gpu-doctor"),
        ):
            for slash in ("/", "\\\\"):
                text = text.replace(str(path).replace("/", slash), neutral.replace("/", slash))
        text = re.sub(r'"file": "/[^"]*/(src|probes)/(?!gpu-doctor)', OWN_SOURCE, text)
        compact = json.dumps(json.loads(text), separators=(",", ":"))
        (folder / f"{name}.json").write_text(compact + "\n")


if __name__ == "__main__":
    _keep(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:])
