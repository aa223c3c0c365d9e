"""Planted identities and secrets reach no format, nothing else is touched, and fixes still run."""

import json
import re
import socket

import components
import hardware as hw
import models
import pytest
import sandbox
import watched
from machine import SCHEMA, text_of

CLONE_NEWUTS = 0x04000000
FORMATS = ["text", "json", "markdown", "junit", "github", "prometheus", "line"]
EXTENSIONS = ["txt", "json", "md", "xml", "prom"]
USER, HOST = "quillonb", "zorbulon"
UUID = "8932f937-d72c-4106-c12f-20bd9faed9f6"
PASSWORD = "Vx7kQ2mZp9Lr4TnB8wYd"
# What is planted, and the part of it that must not be seen.
PLANTED = {
    USER: USER,
    "sudoerin": "sudoerin",
    "Berengaria Quillon": "Berengaria",
    f"{HOST}.wrenfield.example": "wrenfield",
    HOST.upper(): HOST,
    f"GPU-{UUID}": UUID[:8],
    "Serial Number: 1324021045678": "1324021045678",
    "192.168.77.31": "168.77",
    "2001:db8::77:31": "db8::",
    "3c:ec:ef:12:ab:9d": "ef:12:ab",
    "b.q@mailhost.example": "mailhost",
    PASSWORD: PASSWORD[:10],
    "hf" + "_Zq8rT2vLw9XbN4kPd7sYc1MfA6hUe3JgRo": "Zq8rT2vL",
    "https://me:urlword@models.example/m.gguf?sig=queryword": "urlword|queryword",
    "--api-key optionword": "optionword",
    "-p 'ask about my divorce'": "divorce",
}


def name_host(machine, name):
    def enter():
        sandbox.check(sandbox.libc.unshare(CLONE_NEWUTS), "unshare")
        socket.sethostname(name)

    machine.needs_isolation()
    machine.before_exec.append(enter)


def move_home(machine, name):
    home = machine.folder / name
    home.mkdir()
    machine.env["HOME"] = str(home)
    return home


def plant(machine):
    """A machine on which a driver, the kernel's log and variables all give everything away."""
    name_host(machine, HOST)
    home = move_home(machine, USER)
    machine.write(
        "/etc/passwd", f"root:x:0:0::/root:/bin/sh\n{USER}:x:1000:1000:Berengaria Quillon,,,:/:\n"
    )
    everything = " ; ".join(PLANTED)
    machine.env |= {
        "USER": USER,
        "SUDO_USER": "sudoerin",
        "SERVICE_PASSWORD": PASSWORD,
        "GGML_NOTE": everything,
        "GGML_RPC_TOKEN": "rpcword",
        "UNRELATED": "unrelatedword",
        "NVIDIA_VISIBLE_DEVICES": f"GPU-{UUID}",
    }
    hw.set_kernel_log(machine, f"NVRM: {everything}")
    machine.register(
        machine.fake(
            "opencl",
            home / f"lib-{HOST}.so",
            backend=components.pocl(),
            name=f"GPU of {USER} at 192.168.77.31",
            fault="abort",
            at="context",
            say=everything,
        )
    )
    return home


def leaks(text):
    parts = [*PLANTED.values(), "rpcword", "unrelatedword"]
    return [part for part in parts if re.search(part, text, re.IGNORECASE)]


def all_files(machine):
    paths = [machine.folder / f"report.{extension}" for extension in EXTENSIONS]
    return paths, [word for path in paths for word in ("-o", path)]


@pytest.mark.parametrize(
    "command", [["--level", "quick"], ["devices"], ["env", "--level", "quick"], ["run"]]
)
def test_no_command_writes_what_was_planted(machine, command):
    plant(machine)
    paths, options = all_files(machine)
    summary = machine.folder / "summary.md"
    machine.env["GITHUB_STEP_SUMMARY"] = str(summary)
    options += [] if command[0] == "env" else ["-v", "--format", "github"]
    program = ["--", "sh", "-c", "kill -SEGV $$"] if command == ["run"] else []
    result = machine.run(*command, *options, *program)
    shown = result.stderr + ("" if command[0] == "env" else result.stdout + summary.read_text())
    assert leaks(shown) == []
    assert {path.name: leaks(path.read_text()) for path in paths} == {p.name: [] for p in paths}
    report = watched.read(paths[1])
    assert report["redacted"]
    assert report.device("GPU of")["name"].endswith(" at <address-1>")
    assert report["facts"]["variables"]["values"]["NVIDIA_VISIBLE_DEVICES"] == "GPU-<uuid-1>"


def test_a_plain_report_has_it_all_and_no_format_shows_it(machine):
    plant(machine)
    plain, other = machine.folder / "plain.json", machine.folder / "other.json"
    machine.run("--level", "quick", "--no-redact", "-o", plain)
    assert leaks(plain.read_text()) == list(PLANTED.values())
    assert "redacted" not in watched.read(plain)
    for name in FORMATS:
        result = machine.run("show", plain, "-v", "--format", name)
        assert (name, result.returncode, leaks(result.stdout)) == (name, 1, [])
    del machine.env["GGML_NOTE"]
    machine.run("--no-load", "--no-redact", "-o", other)
    result = machine.run("diff", "-v", other, plain)
    assert ("GGML_NOTE" in result.stdout, leaks(result.stdout)) == (True, [])


def test_a_secret_that_the_end_of_the_output_cuts_in_half(machine):
    kept = 8192
    lines = "filler\n" * ((kept - 20) // 7)
    say = f"password={'x' * 30}secondhalf {lines}".replace("\n", " ")
    machine.add_opencl_fake(fault="abort", at="load", say=say)
    report = machine.report("devices")
    assert "filler" in json.dumps(report)
    assert "secondhalf" not in json.dumps(report)


@pytest.mark.parametrize(
    "script",
    [
        None,
        "{} -p 'ask about my divorce' --hf-token=optionword; exit",
        "sh -ec \"{} --system-prompt 'ask about my divorce' --api-key optionword\"",
    ],
)
def test_a_program_that_repeats_its_arguments(machine, script):
    program = watched.build("echoes", "echoes.cpp")
    # The report keeps only the start of so long a message.
    long_prompt = "Über my divorce:\nwhat next? " * 400
    direct = [program, "--api-key", "optionword", "--negative-prompt=divorce", "-p", long_prompt]
    command = ["sh", "-c", script.format(program)] if script else direct
    result, report = watched.watch(machine, *command)
    message = report.finding("program-crash")["crash"]["message"]
    assert message.startswith("cannot use [<")
    assert ("<prompt>" in message, "<secret>" in message) == (True, True)
    assert leaks(json.dumps(report)) == []
    assert "program-crash" in result.stderr


def test_a_common_name_changes_nothing_else(machine):
    hw.add_gpu(machine, hw.INTEL, hw.HD_620, "i915")
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia", bus=4)
    hw.set_distribution(machine, "ubuntu", "24.04")
    hw.set_packages(machine, libvulkan1="1.3.250.0-1", libze1="10.3.5.147")
    hw.install_cuda(machine, bus=4, fault="abort", at="load", say="error: a GPU is not ok, root")
    machine.add_opencl_fake(name="Intel(R) GPU", version="OpenCL 3.0 32.0.101.8425")
    plain = machine.folder / "plain.json"
    machine.run("--level", "quick", "--no-redact", "--label", "10.0.0.7", "-o", plain)
    expected = json.loads(plain.read_text()) | {"redacted": True}
    assert "error: a GPU is not ok, root" in plain.read_text()
    for name in ["gpu", "a", "root", "intel", "cuda", "ubuntu", "opencl", "ok", "error", "driver"]:
        machine.env |= {"USER": name, "HOSTNAME": name, "HOME": f"/home/{name}"}
        # pytest's folder is named after whoever runs it.
        shown, wanted = (
            json.loads(re.sub(r"pytest-of-[^/]*", "", text))
            for text in (machine.run("show", plain, "--format=json").stdout, json.dumps(expected))
        )
        SCHEMA.validate(shown)
        assert shown == wanted, name


def shadow_the_loader(machine, folder, kept):
    """Returns the fix, which keeps only `kept` on the library path."""
    machine.add_pocl()
    (folder / "libOpenCL.so.1").write_text("<html>")
    machine.env["LD_LIBRARY_PATH"] = f"{kept}:{folder}"
    return machine.report("devices").finding("opencl-wrong-loader")["fixes"][0]


def library_path_after(machine, command):
    return machine.execute("sh", "-c", command + '; printf %s "$LD_LIBRARY_PATH"').stdout


@pytest.mark.parametrize("name", ["plain", 'it\'s a "$(home)" \\ é'])
def test_a_fix_with_paths_in_the_home_still_runs(machine, name):
    home = move_home(machine, name)
    kept = f"{home}/my libs:{home}:{home}2/lib"
    fix = shadow_the_loader(machine, machine.folder / "drivers", kept)
    assert fix["env"]["LD_LIBRARY_PATH"].startswith("${HOME}/my libs:${HOME}:/")
    assert fix["command"].startswith("""export LD_LIBRARY_PATH="${HOME}"'/my libs:'"${HOME}"':/""")
    assert library_path_after(machine, fix["command"]) == kept


@pytest.mark.parametrize("home", ["/", None])
def test_a_fix_with_the_names_of_user_and_host_still_runs(machine, home):
    name_host(machine, HOST)
    del machine.env["HOME"]
    machine.env |= {"USER": USER} | ({"HOME": home} if home else {})
    kept = f"/home/{USER}/lib:/net/{HOST}/lib"
    fix = shadow_the_loader(machine, machine.folder / "drivers", kept)
    assert (leaks(json.dumps(fix)), "${HOME}" in json.dumps(fix)) == ([], False)
    assert library_path_after(machine, fix["command"]) == kept
    assert kept in machine.run("env", "--level", "quick").stdout


def test_a_fix_that_needs_what_is_hidden_asks_for_it(machine):
    kept = f"/media/{UUID}/lib:/home/{USER}/lib"
    fix = shadow_the_loader(machine, machine.folder / "drivers", kept)
    assert leaks(json.dumps(fix)) == []
    assert "first set REDACTED_UUID_1 and REDACTED_USER_1" in fix["text"]
    assert "REDACTED_UUID_1" in machine.execute("sh", "-c", fix["command"]).stderr
    machine.env |= {"REDACTED_UUID_1": UUID, "REDACTED_USER_1": USER}
    assert library_path_after(machine, fix["command"]) == kept


def test_a_fix_that_extends_a_variable_refers_to_it(machine):
    old = f"/media/{UUID}/lib"
    new = f"/opt/new lib:{old}"
    fix = {
        "text": "Add it:",
        "command": f"export LD_LIBRARY_PATH='{new}'",
        "env": {"LD_LIBRARY_PATH": new},
    }
    machine.env["LD_LIBRARY_PATH"] = old
    report = machine.report("--no-load", "--no-redact")
    report["findings"] = [
        {"id": "x", "key": "x", "severity": "info", "title": "x", "evidence": [], "fixes": [fix]}
    ]
    saved = machine.folder / "saved.json"
    saved.write_text(json.dumps(report))
    shown = json.loads(machine.run("show", saved, "--format=json").stdout)["findings"][0]
    assert leaks(json.dumps(shown)) == []
    assert library_path_after(machine, shown["fixes"][0]["command"]) == new


def test_a_mask_that_holds_a_uuid_is_still_lifted(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_opencl(machine, "libnvidia-opencl.so.1", hw.NVIDIA, hidden_by="CUDA_VISIBLE_DEVICES")
    machine.env["CUDA_VISIBLE_DEVICES"] = f"GPU-{UUID}"
    report = machine.quick()
    (finding,) = [f for f in report["findings"] if "GPU-<uuid-1>" in text_of(f)]
    assert leaks(json.dumps(report)) == []
    script = finding["fixes"][0]["command"] + '; "$0" --level quick --require gpu'
    assert machine.execute("sh", "-c", script, machine.doctor).returncode == 0


def test_a_case_in_the_home_can_be_run_again(machine):
    home = move_home(machine, "it's home")
    machine.add_opencl_fake(fault="error", at="launch", real=True)
    model = home / "my model.gguf"
    models.write_gguf(model, *models.small())
    report = machine.quick("--model", model)
    rerun = report.finding("kernel-launch-failed")["fixes"][-1]["command"]
    assert """--model "${HOME}"'/my model.gguf'""" in rerun
    machine.env["PATH"] += f":{machine.doctor.parent}"
    again = machine.read_report(machine.execute("sh", "-c", rerun + " --format json"))
    assert again["request"]["model"] == "${HOME}/my model.gguf"
    assert "kernel-launch-failed" in again.faults
