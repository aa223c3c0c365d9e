"""Writes the reports of a fleet of 8-GPU nodes, for `scripts/bench diff`.

Usage: fleet.py REPORT FOLDER COUNT. Each node is REPORT with its best-tested device repeated as
every GPU of three APIs. FOLDER gets one file a node, and `sweep`, in which their lines are mixed as
`srun --label` at its worst mixes them.
"""

import json
import sys
from pathlib import Path

GPUS = 8
APIS = ["opencl", "cuda", "vulkan"]


def with_gpus(report):
    device = max(report["devices"], key=lambda each: each["cases"]["passed"])
    (facts,) = [
        each
        for each in report["facts"]["apis"][device["api"]]["devices"]
        if each["id"] == device["id"]
    ]
    for gpu in range(GPUS):
        pci = f"0000:{gpu + 16:02x}:00.0"
        card = {"key": f"pci:{pci}", "name": "Big GPU", "pci": pci, "driver": "nvidia"}
        report["cards"].append(card | {"vendor_id": "10de", "device_id": "2335"})
        for api in APIS:
            own = {"id": f"{api}:{gpu + 9}", "api": api, "type": "gpu", "name": "Big GPU"}
            report["devices"].append(device | own | {"card": card["key"], "pci": pci})
            report["facts"]["apis"][api]["devices"].append(facts | own)
    return report


def main(source, folder, count):
    report = with_gpus(json.loads(source.read_text()))
    report["label"], report["facts"]["system"]["kernel"] = "LABEL", "KERNEL"
    lines = (json.dumps(report, indent=2) + "\n").splitlines(keepends=True)

    def of_node(text, node):
        kernel = "6.8.0-51" if node % 10 else f"6.8.0-{node}"
        return text.replace("LABEL", f"node{node}").replace("KERNEL", kernel)

    for node in range(count):
        (folder / f"node{node}.json").write_text(of_node("".join(lines), node))
    with (folder / "sweep").open("w") as sweep:
        for start in range(0, len(lines), 100):
            block = "".join("TASK: " + line for line in lines[start : start + 100])
            for node in range(count):
                sweep.write(of_node(block, node).replace("TASK", f"{node:3}"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
