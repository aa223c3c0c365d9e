"""Runs a process on a made-up machine: this one, with a tree of files laid over it.

The tree's /sys and /dev replace the real ones, so a test sees no hardware but its own.
"""

import ctypes
import os
import stat
import struct
import subprocess
from pathlib import Path

libc = ctypes.CDLL(None, use_errno=True)

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
MS_BIND, MS_REC, MS_PRIVATE = 0x1000, 0x4000, 0x40000
REPLACED = ("sys", "dev")
BORROWED = ("sys/devices/system", "dev/null", "dev/zero", "dev/full", "dev/urandom", "dev/shm")
OPAQUE_MARK = ".opaque"
NOBODY = 65534


def check(result, what):
    if result != 0:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")


def mount(source, target, kind=None, flags=0, options=None):
    words = [
        None if word is None else os.fsencode(word) for word in (source, target, kind, options)
    ]
    check(libc.mount(*words[:3], ctypes.c_ulong(flags), words[3]), f"mount {target}")


def bind(source, target):
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.mkdir() if source.is_dir() else target.touch()
    mount(source, target, flags=MS_BIND | MS_REC)


def unshare():
    user, group = os.getuid(), os.getgid()
    check(libc.unshare(CLONE_NEWNS | (CLONE_NEWUSER if user else 0)), "unshare")
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    mount(None, "/", flags=MS_REC | MS_PRIVATE)


def lay_over(tree, name, new_root):
    real, made_up, target = Path("/", name), tree / name, new_root / name
    if real.is_symlink():
        target.symlink_to(os.readlink(real))
    elif name == "proc":
        bind(real, target)
        if (made_up / "driver").exists():
            bind(made_up / "driver", target / "driver")
        for path in made_up.rglob("*"):
            if path.is_file() and (real / path.relative_to(made_up)).exists():
                bind(path, target / path.relative_to(made_up))
    elif not made_up.exists():
        if real.is_dir():
            bind(real, target)
    elif name in REPLACED or not real.is_dir():
        bind(made_up, target)
    else:
        target.mkdir()
        mount("overlay", target, "overlay", options=f"lowerdir={made_up}:{real}")


def enter(tree, new_root):
    """Call between fork and exec."""
    folder = os.getcwd()
    unshare()
    mount("tmpfs", new_root, "tmpfs", options="mode=755")
    for name in {*os.listdir("/"), *os.listdir(tree)}:
        lay_over(tree, name, new_root)
    for mark in tree.rglob(OPAQUE_MARK):
        bind(mark.parent, new_root / mark.parent.relative_to(tree))
    for path in BORROWED:
        if Path("/", path).exists():
            bind(Path("/", path), new_root / path)
    os.chroot(new_root)
    os.chdir(folder)


def whiteout(path):
    os.mknod(path, stat.S_IFCHR, 0)


def become_nobody(groups=()):
    if os.getuid() == 0:
        os.setgroups(list(groups))
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def forbid_ptrace():
    """As a container's seccomp profile may: ptrace and process_vm_readv give EPERM."""
    calls = {"x86_64": (101, 310), "aarch64": (117, 270)}[os.uname().machine]
    program = [
        (0x20, 0, 0, 0),
        (0x15, 2, 0, calls[0]),
        (0x15, 1, 0, calls[1]),
        (0x06, 0, 0, 0x7FFF0000),
        (0x06, 0, 0, 0x50001),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    check(libc.prctl(38, 1, 0, 0, 0), "no new privileges")
    check(libc.prctl(22, 2, header, 0, 0), "seccomp")
    assert libc.ptrace(0, 0, 0, 0) == -1


def is_available(scratch):
    (scratch / "tree/etc").mkdir(parents=True)
    (scratch / "root").mkdir()
    try:
        subprocess.run(
            ["true"], preexec_fn=lambda: enter(scratch / "tree", scratch / "root"), check=True
        )
    except subprocess.SubprocessError:
        return False
    return True
