"""What the tests of `doctor run` have in common."""

import fcntl
import json
import shutil
import socket
import struct
import subprocess

import app_builds
import components
import sandbox
from machine import SCHEMA, Report, with_developers_name

APPS = components.REPOSITORY / "tests/apps"
CLONE_NEWNET, SIOCSIFFLAGS, IFF_UP = 0x40000000, 0x8914, 1


def compiler_for(source):
    if source.suffix == ".sycl":
        # The program has no kernel, so one pass for the host will do.
        compiler = components.from_conda("dpcpp/bin/icpx")
        include = compiler.parents[1] / "include"
        return [compiler, "-O0", "-w", f"-I{include}", "-Wl,--no-as-needed", "-lsycl", "-x", "c++"]
    return [components.program("c++" if source.suffix == ".cpp" else "cc"), "-g", "-pthread"]


def build(output, source, *options):
    """Compiles a file of tests/apps into the build folder, unless that is done."""
    source = APPS / source
    command = [*compiler_for(source), source, *options, "-o"]
    return app_builds.make_once(
        components.TEST_DRIVERS / "watched" / output,
        source,
        lambda path: subprocess.run([*command, path], check=True),
    )


def endings():
    return build("endings", "endings.cpp")


def endings_library():
    return build("libendings.so", "endings.cpp", "-shared", "-fPIC")


def read(path):
    report = Report(json.loads(with_developers_name(path.read_text())))
    SCHEMA.validate(report)
    return report


def watch(machine, *command, options=("--no-load",)):
    """Runs a command under doctor. Returns the result and the saved report."""
    saved = machine.folder / "report.json"
    result = machine.run("run", *options, "-o", saved, "--", *command)
    return result, read(saved)


def leave_the_network():
    sandbox.check(sandbox.libc.unshare(CLONE_NEWNET), "unshare")
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def start_ollama(machine, folder, cuda_backend=None):
    """Starts `ollama serve` under a doctor that writes r.json, on a network of its own."""
    machine.needs_isolation()
    installed = components.from_conda("ollama")
    machine.env |= {"OLLAMA_HOST": "127.0.0.1:18434", "OLLAMA_NO_CLOUD": "1"}
    machine.before_exec.append(leave_the_network)
    if cuda_backend:
        libraries = folder / "ollama"
        shutil.copytree(installed / "lib/ollama", libraries, symlinks=True)
        (libraries / "cuda_v12").mkdir()
        shutil.copy(cuda_backend, libraries / "cuda_v12/libggml-cuda.so")
        machine.before_exec.append(lambda: sandbox.bind(libraries, installed / "lib/ollama"))
    command = [
        machine.doctor,
        "run",
        "--no-load",
        "-o",
        "r.json",
        installed / "bin/ollama",
        "serve",
    ]
    return machine.start(command)
