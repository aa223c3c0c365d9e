"""Runs that end without a crash: stopped, killed, or short of a file."""

import os
import shutil
import signal
import sys
from pathlib import Path

import components
import pytest
import sandbox
import tiny_model
from machine import PATIENCE, text_of, wait_until
from watched import build, endings, read, start_ollama, watch


def start_watching(machine, *command, options=("--no-load",)):
    """Returns doctor, and the number that the command prints first."""
    doctor = machine.start([machine.doctor, "run", *options, "-o", "r.json", "--", *command])
    return doctor, int(doctor.stdout.readline())


def finish_watching(machine, doctor):
    return machine.finish(doctor), read(machine.folder / "cwd/r.json")


HANGS = "echo $$; exec sleep 600"
OBEYS = "trap 'exit 0' INT TERM; echo $$; while :; do sleep 0.05; done"


@pytest.mark.parametrize(
    ("script", "number", "through_doctor", "status"),
    [
        (HANGS, signal.SIGINT, True, 130),
        (HANGS, signal.SIGTERM, False, 143),
        (OBEYS, signal.SIGTERM, True, 0),
        (OBEYS, signal.SIGTERM, False, 0),
    ],
)
def test_a_program_that_was_stopped_is_not_ready(machine, script, number, through_doctor, status):
    machine.add_pocl()
    doctor, program = start_watching(machine, "sh", "-c", script, options=())
    os.kill(doctor.pid if through_doctor else program, number)
    result, report = finish_watching(machine, doctor)
    assert (result.returncode, result.stderr) == (status, "")
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])
    assert number.name in text_of(report.finding("check-incomplete"))


def test_a_server_that_was_stopped_behind_a_script_is_not_ready(machine):
    machine.add_pocl()
    doctor, server = start_watching(machine, "sh", "-c", 'sh -c "$0" & wait $!', OBEYS, options=())
    os.kill(server, signal.SIGTERM)
    result, report = finish_watching(machine, doctor)
    assert (result.returncode, report["verdict"]) == (0, "unknown")


def test_a_script_may_stop_its_own_server(machine):
    machine.add_pocl()
    script = 'mkfifo up; sh -c "$0" >up & read pid <up; kill $pid; wait $!'
    result, report = watch(machine, "sh", "-c", script, OBEYS, options=())
    assert (result.returncode, report["verdict"]) == (0, "ready")


def test_a_stop_does_not_hide_what_the_machine_lacks(machine):
    machine.add_pocl()
    _, report = watch(machine, "sh", "-c", "kill $$", options=("--require", "gpu"))
    assert report["verdict"] == "not-ready"
    assert "requirement-unmet" in report.faults


CHILD = "import os, subprocess as s; c = s.Popen(['sh', '-c', 'echo $$; exec cat'], stdin=s.PIPE); "
# As Go waits and kills: by system calls.
WAIT4, KILL = {"x86_64": (61, 62), "aarch64": (260, 129)}[os.uname().machine]
RAW_CHILD = CHILD + "from ctypes import CDLL; call = CDLL(None).syscall; "
RAW_WAIT = f"call({WAIT4}, c.pid, None, 0, None)"


def kill_when_started(pid, name):
    wait_until(lambda: f"/{name}\n" in Path(f"/proc/{pid}/maps").read_text())
    wait_until(lambda: Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "S")
    os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-c", CHILD + "c.wait()"],
        [sys.executable, "-c", CHILD + "os.waitid(os.P_PID, c.pid, os.WEXITED)"],
        ["sh", "-c", "mkfifo pipe; sh -c 'echo $$; exec cat pipe'; true"],
        [sys.executable, "-c", "import os; os.system('mkfifo pipe; echo $$; exec cat pipe')"],
    ],
    ids=["waitpid", "waitid", "shell", "system"],
)
def test_a_child_that_is_killed_from_outside(machine, command):
    doctor, child = start_watching(machine, *command)
    kill_when_started(child, "cat")
    result, report = finish_watching(machine, doctor)
    assert (result.returncode, report["verdict"]) == (0, "not-ready")
    assert report.finding("program-killed")["title"] == "cat is killed by SIGKILL"
    assert "program-killed" in result.stderr


def test_a_killed_child_explains_its_parents_status(machine):
    result, report = watch(machine, "sh", "-c", f"{endings()} kill; exit $?")
    assert (result.returncode, report.roots) == (137, ["program-killed"])


def test_a_killed_child_that_doctor_cannot_enter(machine):
    script = "import os; os.wait() if os.fork() else os.kill(os.getpid(), 9)"
    result = machine.run("run", "--no-load", sys.executable, "-c", script)
    assert "A child of python" in result.stderr


@pytest.mark.parametrize(
    "script",
    [
        CHILD + "c.kill(); c.wait()",
        CHILD + "s.run(['sh', '-c', f'kill -9 {c.pid}']); c.wait()",
        CHILD.replace("PIPE", "PIPE, process_group=0") + "os.killpg(c.pid, 9); c.wait()",
        RAW_CHILD + f"call({KILL}, c.pid, 9); {RAW_WAIT}",
    ],
    ids=["parent", "sibling", "group", "as Go does"],
)
def test_a_program_may_kill_its_own_children(machine, script):
    result, report = watch(machine, sys.executable, "-c", script)
    assert (result.returncode, result.stderr, report.faults) == (0, "", [])


@pytest.fixture
def count_memory_kill(machine):
    """Gives the machine a control group, and returns what raises its count of kills."""
    tables = [
        machine.place(f"/sys/fs/cgroup/{n}") for n in ("memory.events", "memory/memory.oom_control")
    ]

    def set_count(count=4):
        for table in tables:
            table.with_name("new").write_text(f"oom_kill_disable 0\noom_kill {count}\n")
            table.with_name("new").replace(table)

    set_count(3)
    return set_count


def test_a_kill_for_memory_elsewhere_is_not_the_programs(machine, count_memory_kill):
    script = CHILD + "c.wait()"
    doctor, child = start_watching(machine, sys.executable, "-c", script)
    count_memory_kill()
    os.kill(child, signal.SIGTERM)
    result, report = finish_watching(machine, doctor)
    assert (result.stderr, report.faults) == ("", [])


def test_ollama_kills_its_runners_without_alarm(machine, tmp_path):
    doctor = start_ollama(machine, tmp_path)
    assert any("inference compute" in line for line in iter(doctor.stderr.readline, ""))
    doctor.terminate()
    result, report = finish_watching(machine, doctor)
    assert "program-killed" not in result.stderr
    assert (report["verdict"], report.faults) == ("unknown", ["check-incomplete"])


def test_ollamas_runner_is_killed_for_lack_of_memory(machine, tmp_path, count_memory_kill):
    machine.env["WAIT_AS"] = str(tmp_path / "runner")
    doctor = start_ollama(machine, tmp_path, build("libwaits.so", "waits.c", "-shared", "-fPIC"))
    wait_until((tmp_path / "runner").is_symlink)
    count_memory_kill()
    os.kill(int(os.readlink(tmp_path / "runner")), signal.SIGKILL)
    assert any("inference compute" in line for line in iter(doctor.stderr.readline, ""))
    doctor.terminate()
    result, report = finish_watching(machine, doctor)
    (finding,) = [f for f in report["findings"] if f["severity"] == "error"]
    assert finding["title"] == "ollama is killed for lack of memory"
    assert finding["title"] in result.stderr


@pytest.mark.parametrize(
    ("command", "title"),
    [
        ("llama-9222/bin/llama-cli -m no.gguf", "no.gguf does not exist"),
        ("llama-9222/bin/llama-bench -m folder", "folder is a folder, not a file"),
        ("llama-9222/bin/llama-cli -m model.gguf -f no.txt", "no.txt does not exist"),
        ("llama-5649/bin/llama-cli -m no/model.gguf", "no/model.gguf does not exist"),
        ("llama-5649/bin/llama-cli -m model.gguf --lora no.gguf", "no.gguf does not exist"),
        ("llama-5649/bin/llama-cli", "named-by-variable.gguf does not exist"),
        ("whisper/bin/whisper-cli -m no.bin model.gguf", "no.bin does not exist"),
        ("whisper/bin/whisper-cli -m folder model.gguf", "folder is a folder, not a file"),
        ("whisper/bin/whisper-cli -m model.gguf no.wav", "no.wav does not exist"),
    ],
)
def test_a_mistyped_path_is_a_missing_file(machine, command, title):
    tiny_model.write(machine.folder / "cwd/model.gguf")
    (machine.folder / "cwd/folder").mkdir()
    machine.env["LLAMA_ARG_MODEL"] = "named-by-variable.gguf"
    program, *arguments = command.split()
    result, report = watch(machine, components.from_conda(program), *arguments)
    assert report.faults == ["file-not-found"]
    assert report.finding("file-not-found")["title"] == title
    assert result.stderr.splitlines()[-1].startswith(f"doctor: {title}")


@pytest.mark.skipif(os.getuid() != 0, reason="needs a second user")
def test_a_model_that_may_not_be_read(machine, tmp_path):
    machine.needs_isolation()
    llama = components.from_conda("llama-5649")
    public = tmp_path / "public"
    (public / "llama").mkdir(parents=True)
    shutil.copy(machine.doctor, public)
    tiny_model.write(public / "model.gguf").chmod(0o600)
    machine.before_exec += [
        lambda: sandbox.bind(public, Path("/mnt")),
        lambda: sandbox.bind(llama, Path("/mnt/llama")),
        lambda: os.chdir("/mnt"),
        sandbox.become_nobody,
    ]
    command = ["/mnt/llama/bin/llama-cli", "-m", "/mnt/model.gguf"]
    result = machine.execute("/mnt/doctor", "run", "--no-load", *command)
    assert "doctor: /mnt/model.gguf may not be read by this user" in result.stderr


def test_an_uncaught_error_of_the_file_system_library(machine):
    result, report = watch(machine, endings(), "size-of-absent")
    assert (result.returncode, report.faults) == (134, ["file-not-found"])
    assert report.finding("file-not-found")["title"] == "absent.gguf does not exist"


def test_a_file_that_the_program_can_do_without_is_not_blamed(machine):
    model = tiny_model.write(machine.folder / "cwd/model.gguf", without="blk.0.attn_q")
    program = components.from_conda("llama-5649/bin/llama-cli")
    machine.env["LLAMA_ARG_MODEL"] = str(model)
    assert watch(machine, program)[1].faults == ["model-damaged", "program-crash"]
    opens = "import ctypes; c = ctypes.CDLL(None); c.fopen(b'absent', b'r'); "
    for ending in ("c.fopen(b'model.gguf', b'r'); exit(1)", "ctypes.string_at(0)"):
        _, report = watch(machine, sys.executable, "-c", opens + ending, "absent", "model.gguf")
        assert report.faults == ["program-crash"]


@pytest.mark.parametrize("own", [None, "libm.so.6"])
def test_an_environment_that_outlives_the_run_does_not_name_the_library(machine, own):
    """As sbatch, at and tmux keep it."""
    machine.env |= {"LD_PRELOAD": own} if own else {}
    saved = machine.run("run", "sh", "-c", "export -p; env; :").stdout
    named = {line.split("=")[1].strip("'") for line in saved.splitlines() if "LD_PRELOAD" in line}
    assert named == ({own} if own else set())


def test_what_starts_after_the_run_gets_no_library(machine, tmp_path):
    os.mkfifo(tmp_path / "go")
    script = f"(read line <{tmp_path}/go; cat /proc/self/environ /proc/self/maps) &"
    doctor = machine.start([machine.doctor, "run", "sh", "-c", script])
    assert doctor.wait(PATIENCE) == 0
    (tmp_path / "go").write_text("\n")
    seen = doctor.communicate(timeout=PATIENCE)[0]
    assert "libc.so" in seen
    assert "preload" not in seen.lower()


@pytest.mark.parametrize(
    "start",
    [
        "os.system(shlex.join(argv))",
        "c = ctypes.CDLL(None); c.popen(shlex.join(argv).encode(), b'r'); os.wait()",
        "os.waitpid(os.posix_spawn(argv[0], argv, os.environ), 0)",
        "os.wait() if os.fork() else os.execve(os.open(argv[0], 0), argv, os.environ)",
        "subprocess.run(argv, env=os.environ | {'LD_PRELOAD': 'libm.so.6'})",
    ],
    ids=["system", "popen", "posix_spawn", "fexecve", "another preload"],
)
def test_children_are_watched_all_the_same(machine, start):
    argv = [str(endings()), "segv", "it's"]
    script = f"import ctypes, os, shlex, subprocess; argv = {argv}; {start}"
    _, report = watch(machine, sys.executable, "-c", script)
    assert report.finding("program-crash")["title"] == "endings dies of SIGSEGV"
