"""Jobs of any size, for the tests of growth and for `scripts/bench growth`.

Each takes a size and a folder to fill, and returns doctor's arguments and more variables.
"""

import json
from pathlib import Path

KEPT = Path(__file__).resolve().parents[1] / "reports/schema-1"


def variables(count, _folder):
    """As Kubernetes sets for the services of a namespace."""
    names = {f"SERVICE_{i}_PORT": f"tcp://10.0.{i // 250}.{i % 250}:80" for i in range(count)}
    return ["--level", "quick"], names


def library_folders(count, folder):
    """As environment modules, Spack and Nix set."""
    entries = [folder / str(i) for i in range(count)]
    for entry in entries:
        entry.mkdir(exist_ok=True)
        (entry / f"libpackage{entry.name}.so").touch()
    return ["--level", "quick"], {"LD_LIBRARY_PATH": ":".join(map(str, entries))}


def requirements(count, _folder):
    """Each is a finding, and all have one cause."""
    wanted = [f"--require=opencl:{i}" for i in range(count)]
    return ["--level", "quick", "--device=opencl", *wanted], {"OCL_ICD_VENDORS": "/nowhere.so"}


def chain(count, folder):
    """A saved report in which each finding follows from the one before, and has its own device."""
    report = json.loads((KEPT / "crash.json").read_text())
    finding = {"id": "driver-crash", "severity": "error", "title": "It crashes"}
    finding |= {"evidence": [], "fixes": [{"text": "Mend it."}]}
    report["findings"] = [
        finding | {"key": f"k{i}", "caused_by": f"k{i - 1}", "device": f"opencl:{i}"}
        for i in range(count)
    ]
    report["devices"] = [{"id": f"opencl:{i}", "status": "failed"} for i in range(count)]
    (folder / "chain.json").write_text(json.dumps(report))
    outputs = ["-o", f"{folder}/chain.md", "-o", f"{folder}/chain.xml"]
    return ["show", str(folder / "chain.json"), "--format=github", *outputs], {}


def unlike_reports(count, folder):
    """A fleet in which every machine has a variable that no other has."""
    report = {"schema": 1, "verdict": "ready", "findings": [], "devices": []}
    with (folder / "fleet").open("w") as fleet:
        for i in range(count):
            facts = {"variables": {"values": {f"GGML_JOB_{i}": "1"}}}
            print(json.dumps(report | {"label": f"node{i}", "facts": facts}), file=fleet)
    return ["diff", str(folder / "fleet")], {}
