"""The files in examples/: under a real Slurm, and as far as the others go without a cluster."""

import json
import subprocess

import components
import hardware as hw
import pytest
import yaml
from machine import wait_until
from slurm import EXAMPLES, Cluster

KUBERNETES = components.REPOSITORY / "examples/kubernetes"


def healthy(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine)


def failing(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine, fault="skip", at="launch")


def busy(machine):
    hw.add_gpu(machine, hw.NVIDIA, hw.RTX_4090, "nvidia")
    hw.install_cuda(machine, fault="error", at="context", code=2)
    hw.install(machine, "vendor_runtime", "libnvidia-ml.so.1", free=100 * hw.MIB)


def last_verdict(node):
    return json.loads((node.folder / "report.json").read_text())["verdict"]


def set_fault(node, fault):
    """Gives the node a GPU on PoCL, or changes how it fails."""
    settings = node.folder / "drivers/libfake.so.conf"
    if not settings.exists():
        node.add_opencl_fake()
    changed = settings.with_suffix(".new")
    changed.write_text(f"backend={components.pocl()}\nfault={fault}\nat=enumerate\n")
    changed.replace(settings)


@pytest.fixture
def cluster(tmp_path_factory, isolated):
    # A short name, since the folder holds sockets.
    with Cluster(tmp_path_factory.mktemp("slurm"), isolated) as cluster:
        yield cluster


@pytest.mark.slow
def test_slurm_drains_a_failing_node_and_never_a_busy_one(cluster):
    for kind in (healthy, failing, busy):
        kind(cluster.add_node(kind.__name__))
    set_fault(cluster.add_node("hanging"), "hang")
    cluster.start(health_check=True)
    assert [cluster.next_check(name) for name in ("healthy", "failing", "busy")] == [0, 0, 2]
    wait_until(lambda: "DRAIN" in cluster.state("hanging"))
    assert {
        name: (last_verdict(node), cluster.state(name)) for name, node in cluster.nodes.items()
    } == {
        "healthy": ("ready", "IDLE"),
        "failing": ("not-ready", "IDLE+DRAIN"),
        "busy": ("unknown", "IDLE"),
        "hanging": ("not-ready", "IDLE+DRAIN"),
    }
    line = cluster.run("doctor", "show", cluster.folder / "failing/report.json", "--format", "line")
    assert cluster.reason("failing") == "doctor: " + line.stdout.strip()


@pytest.mark.slow
def test_slurm_resumes_only_what_doctor_drained_and_only_if_asked(cluster):
    for name, settings in (("asked", "RESUME=yes"), ("unasked", ""), ("held", "RESUME=yes")):
        set_fault(cluster.add_node(name, settings), "abort")
    cluster.start(health_check=True)
    wait_until(lambda: all("DRAIN" in cluster.state(name) for name in cluster.nodes))
    cluster.run("scontrol", "update", "NodeName=held", "State=DRAIN", "Reason=new fans")
    assert (cluster.next_check("held"), cluster.reason("held")) == (0, "new fans")
    for node in cluster.nodes.values():
        set_fault(node, "")
    assert [cluster.next_check(name) for name in cluster.nodes] == [0, 0, 0]
    assert last_verdict(cluster.nodes["unasked"]) == "ready"
    assert [cluster.state(name) for name in cluster.nodes] == ["IDLE", "IDLE+DRAIN", "IDLE+DRAIN"]
    assert cluster.reason("held") == "new fans"


@pytest.mark.slow
def test_slurm_checks_a_node_with_jobs_only_if_asked(cluster):
    for name, settings in (("asked", "CHECK_WITH_JOBS=yes"), ("unasked", "")):
        set_fault(cluster.add_node(name, settings), "")
    cluster.start(health_check=True)
    until_told = f"until [ -e {cluster.folder}/end ]; do sleep 0.2; done"
    job = cluster.spawn(cluster.login, "job", "srun", "--nodes=2", "sh", "-c", until_told)
    wait_until(lambda: cluster.state("unasked") == "ALLOCATED")
    cluster.next_check("unasked")
    for node in cluster.nodes.values():
        set_fault(node, "abort")
    assert [cluster.next_check(name) for name in cluster.nodes] == [0, 0]
    assert [cluster.state(name) for name in cluster.nodes] == ["ALLOCATED+DRAIN", "ALLOCATED"]
    (cluster.folder / "end").touch()
    assert job.wait() == 0
    wait_until(lambda: cluster.state("unasked") == "IDLE+DRAIN")


@pytest.mark.slow
def test_a_sweep_names_the_node_that_differs(cluster):
    for name in ("n1", "n2", "n3", "bare"):
        healthy(cluster.add_node(name))
    failing(cluster.add_node("odd"))
    cluster.nodes["bare"].place("/usr/local/bin/doctor")
    cluster.login.env["DOCTOR_OPTIONS"] = "--level quick"
    cluster.start()

    def sweep(folder, nodes):
        return cluster.run(EXAMPLES / "sweep.sh", folder, f"--nodelist={nodes}")

    assert sweep("alike", "n[1-3]").returncode == 0
    result = sweep("all", "n[1-3],odd")
    assert (result.returncode, result.stderr) == (1, "")
    assert "odd" in result.stdout
    assert "wrong-results" in result.stdout
    reports = (cluster.login.folder / "cwd/all").iterdir()
    assert {path.name: json.loads(path.read_text())["label"] for path in reports} == {
        f"{name}.json": name for name in ("n1", "n2", "n3", "odd")
    }
    for folder, nodes, complaint in (
        ("some", "n[1-3],bare", "bare gave no report"),
        ("all", "n[1-3]", "not empty"),
        ("none", "absent", "fewer than two"),
    ):
        result = sweep(folder, nodes)
        assert (result.returncode, complaint in result.stderr) == (2, True), result.stderr


def install(machine):
    machine.place("/usr/bin/doctor").symlink_to(machine.doctor)


def test_the_daemonsets_command_keeps_a_text_file(machine):
    failing(machine)
    install(machine)
    pod = yaml.safe_load((KUBERNETES / "daemonset.yaml").read_text())["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    machine.env |= {item["name"]: item.get("value", "node-7") for item in container["env"]}
    assert machine.env["TEXTFILE_FOLDER"] == container["volumeMounts"][0]["mountPath"]
    machine.env |= {"TEXTFILE_FOLDER": str(machine.folder / "cwd"), "INTERVAL": "0.1"}
    process = machine.start(container["command"])
    try:
        # By its second line, the loop has outlived a check that failed.
        lines = [process.stdout.readline() for _ in range(2)]
    finally:
        process.terminate()
    assert (process.communicate()[1], process.returncode) == ("", 0)
    assert all("wrong-results" in line for line in lines)
    (written,) = (machine.folder / "cwd").iterdir()
    assert written.name == "gpu-doctor.prom"
    assert 'id="wrong-results"' in written.read_text()


def test_the_daemonset_fits_kubernetes_schema():
    validator = components.from_pypi("kubernetes/bin/kubernetes-validate")
    output = subprocess.check_output([validator, "--strict", KUBERNETES / "daemonset.yaml"])
    assert b"passed for resource daemonset/gpu-doctor" in output


@pytest.mark.parametrize(("kind", "code"), [(healthy, 0), (failing, 1), (busy, 2)])
def test_the_commands_for_node_problem_detector_and_nhc(machine, kind, code):
    kind(machine)
    install(machine)
    monitor = json.loads((KUBERNETES / "node-problem-detector.json").read_text())
    (rule,) = monitor["rules"]
    assert [rule["condition"]] == [condition["type"] for condition in monitor["conditions"]]
    result = machine.execute(rule["path"], *rule["args"])
    assert result.returncode == code
    assert 0 < len(result.stdout.strip().encode()) <= monitor["pluginConfig"]["max_output_length"]

    line = (components.REPOSITORY / "examples/nhc/nhc.conf").read_text().splitlines()[-1]
    command = line.removeprefix("* || check_cmd_status -t 25 ")
    assert machine.execute("sh", "-c", command).returncode == (code == 1)
