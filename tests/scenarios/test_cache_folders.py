"""A driver that cannot write its cache is not a driver to reinstall."""

import os
from pathlib import Path

import components
import pytest
import sandbox
from machine import text_of
from test_hardship import MS_REMOUNT_READ_ONLY, add_gpus, become_a_user

MS_NOEXEC = 0x8


def freeze(machine, shared_memory=None):
    """Makes every mount read-only, and then gives /dev/shm the flags of `shared_memory`."""

    def step():
        Path("/dev/shm").mkdir(exist_ok=True)
        for line in Path("/proc/self/mountinfo").read_text().splitlines():
            sandbox.mount(None, line.split()[4], flags=MS_REMOUNT_READ_ONLY)
        if shared_memory is not None:
            sandbox.mount("tmpfs", "/dev/shm", "tmpfs", flags=shared_memory)

    machine.needs_isolation()
    if os.getuid() != 0:
        components.lacking("root, to change mounts")
    del machine.env["XDG_CACHE_HOME"], machine.env["TMPDIR"]
    machine.before_exec.append(step)


def test_a_read_only_root_gets_a_cache_that_was_tried(machine):
    machine.add_pocl()
    (machine.folder / "home/.cache/pocl/kcache").mkdir(parents=True)
    freeze(machine, shared_memory=0)
    report = machine.quick("--device", "opencl")
    assert report.faults == ["cache-not-writable", "kernel-build-failed"]
    assert "Read-only file system" in text_of(report.finding("cache-not-writable"))
    assert "einstall" not in str(report["findings"])
    (fix,) = report.finding("cache-not-writable")["fixes"]
    assert (fix["tried"], list(fix["env"])) == ("worked", ["XDG_CACHE_HOME"])
    check = f'{fix["command"]}; exec "$0" --level quick --device opencl'
    assert machine.execute("sh", "-c", check, machine.doctor).returncode == 0


@pytest.mark.parametrize("was_used", [False, True])
def test_the_cause_is_named_where_no_folder_can_be_tried(machine, was_used):
    machine.add_pocl()
    if was_used:
        (machine.folder / "home/.cache/pocl/kcache").mkdir(parents=True)
    freeze(machine)
    report = machine.quick()
    assert report.faults == [
        "cache-not-writable",
        "kernel-build-failed" if was_used else "no-device",
    ]
    assert report.roots == ["cache-not-writable"]
    (fix,) = [fix for finding in report["findings"] for fix in finding["fixes"]]
    assert "tried" not in fix
    assert "XDG_CACHE_HOME" in fix["text"]


def test_a_gpu_that_needs_no_cache_is_ready(machine):
    add_gpus(machine)
    machine.add_pocl()
    freeze(machine, shared_memory=MS_NOEXEC)
    report = machine.quick()
    assert (report["verdict"], report.faults) == ("ready", [])
    assert "cache-not-writable" in report.notes


def test_a_fault_that_a_cache_does_not_mend_is_not_blamed_on_it(machine):
    add_gpus(machine, fault="segfault", at="launch")
    freeze(machine, shared_memory=0)
    assert machine.quick().roots == ["driver-crash"]


def test_a_cache_that_root_left_behind(machine):
    machine.add_pocl()
    become_a_user(machine)
    (machine.folder / "tmp/pocl/kcache").mkdir(parents=True)
    machine.env["XDG_CACHE_HOME"] = "/mnt"
    report = machine.report("--device", "opencl", "--level", "quick")
    assert report.roots == ["cache-not-writable"]
    assert "/mnt/pocl/kcache cannot be written: Permission denied" in text_of(report["findings"][0])
    assert report["findings"][0]["fixes"][0]["tried"] == "worked"
