"""doctor leaves a program its room, and other users their files."""

import os
import shutil
from pathlib import Path

import components
import pytest
import sandbox
from sandbox import NOBODY
from watched import build

needs_root = pytest.mark.skipif(os.getuid() != 0, reason="needs a second user")


@pytest.mark.parametrize("logs", [False, True])
def test_threads_fit_under_a_limit_on_address_space(machine, logs):
    library = [components.from_conda("llama-9222/lib/libggml-base.so")] if logs else []
    program = [build("many-threads", "many_threads.c"), *library]
    limited = ["sh", "-c", 'ulimit -v 900000; exec "$@"', "sh"]
    assert machine.execute(*limited, *program).stdout == "3000\n"
    assert machine.execute(*limited, machine.doctor, "run", *program).stdout == "3000\n"


def give_away(folder):
    folder.mkdir(exist_ok=True)
    os.chown(folder, NOBODY, NOBODY)
    return folder


@needs_root
@pytest.mark.parametrize("variable", ["HOME", "XDG_CACHE_HOME", "POCL_CACHE_DIR"])
def test_root_leaves_nothing_in_a_users_caches(machine, variable):
    machine.add_pocl()
    theirs = give_away(machine.folder / "theirs")
    del machine.env["XDG_CACHE_HOME"]
    machine.env[variable] = str(theirs)
    assert machine.quick()["verdict"] == "ready"
    assert list(theirs.iterdir()) == []


def environment_of_worker(machine):
    """What a driver sees as it loads."""
    seen = machine.folder / "seen"
    driver = build("libtells-environment.so", "tells_environment.c", "-shared", "-fPIC")
    machine.register(driver)
    machine.env["TELL_TO"] = str(seen)
    machine.report("devices")
    return dict(line.split("=", 1) for line in seen.read_text().splitlines())


@needs_root
def test_every_drivers_cache_moves_and_its_settings_stay(machine):
    home = give_away(machine.folder / "home")
    (machine.folder / "tmp").chmod(0o1777)
    given = ["MESA_SHADER_CACHE_DIR", "NEO_CACHE_DIR", "SYCL_CACHE_DIR", "AMD_COMGR_CACHE_DIR"]
    implied = ["CUDA_CACHE_PATH", "__GL_SHADER_DISK_CACHE_PATH", "GGML_OPENCL_KERNEL_CACHE_DIR"]
    machine.env |= {name: str(home / "caches" / name) for name in given}
    machine.env["XDG_CACHE_HOME"] = str(machine.folder / "roots")
    seen = environment_of_worker(machine)
    for name in given + implied:
        assert Path(seen[name]).parent.match("tmp/doctor-*"), name
    assert (seen["HOME"], seen["XDG_CACHE_HOME"]) == (str(home), str(machine.folder / "roots"))


@pytest.fixture
def shared(machine):
    folder = machine.folder / "cwd/shared"
    folder.mkdir()
    folder.chmod(0o1777)
    return folder


@needs_root
@pytest.mark.parametrize("output", ["shared/r.md", "shared/folder/precious.md", "mine.md"])
def test_another_users_link_in_a_shared_folder_is_not_followed(machine, shared, output):
    precious = machine.folder / "precious.md"
    precious.write_text("precious")
    for name, target in (("r.md", precious), ("folder", machine.folder)):
        (shared / name).symlink_to(target)
        os.lchown(shared / name, NOBODY, NOBODY)
    (machine.folder / "cwd/mine.md").symlink_to("shared/r.md")
    result = machine.run("--no-load", "-o", output)
    assert result.stderr == f"doctor: cannot write {output}: Permission denied\n"
    machine.env["GITHUB_STEP_SUMMARY"] = output
    assert machine.run("--no-load", "--format", "github").returncode == result.returncode == 2
    assert precious.read_text() == "precious"


def test_ones_own_links_are_followed_and_kept(machine, shared):
    (shared / "new.md").symlink_to("../target.md")
    (shared / "errors.md").symlink_to("/proc/self/fd/2")
    result = machine.run("--no-load", "-o", "shared/new.md", "-o", "shared/errors.md")
    assert (shared / "new.md").is_symlink()
    assert (machine.folder / "cwd/target.md").read_text() == result.stderr != ""


@needs_root
def test_root_leaves_a_file_its_owner(machine):
    path = machine.folder / "cwd/r.md"
    path.write_text("old")
    path.chmod(0o600)
    os.chown(path, NOBODY, 12)
    assert machine.run("--no-load", "-o", path).returncode == 0
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (NOBODY, 12, 0o600)
    assert path.read_text() != "old"


@needs_root
def test_so_does_a_user_who_may_write_to_it(machine):
    machine.needs_isolation()
    team = give_away(machine.folder / "team")
    shutil.copy(machine.doctor, team)
    (team / "r.md").write_text("old " * 100_000)
    (team / "r.md").chmod(0o666)
    machine.before_exec += [lambda: sandbox.bind(team, Path("/mnt")), sandbox.become_nobody]
    assert machine.execute("/mnt/doctor", "--no-load", "-o", "/mnt/r.md").returncode == 0
    assert (team / "r.md").stat().st_uid == 0
    assert "old old" not in (team / "r.md").read_text()
    assert sorted(os.listdir(team)) == ["doctor", "r.md"]
