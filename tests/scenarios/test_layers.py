"""scripts/check_layers.py, on a small tree into which each test plants one fault."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[2] / "scripts/check_layers.py"
SOUND_TREE = {
    "base/text.h": "bool same(const char *a, const char *b);\n",
    "base/text.c": '#include "base/text.h"\nbool same(const char *a, const char *b)\n{\n}\n',
    "os/host.h": '#include "base/text.h"\ndouble os_now(void);\n',
    "os/linux/host.c": '#include "os/host.h"\ndouble os_now(void)\n{\n}\n',
    "probes/compute/device.h": '#include "os/host.h"\n',
    "probes/cuda/cuda.h": '#include "probes/compute/device.h"\n',
    "probes/cuda/probe.c": "const struct api_probe cuda_probe = {0};\n",
    "probes/ggml/ggml.h": '#include "probes/cuda/cuda.h"\n',
    "diagnose/diagnose.c": '#include "base/text.h"\n',
    "cli/options.h": '#include "probes/ggml/ggml.h"\n',
    "cli/console.c": "void complain(const char *text,\n              int length)\n{\n}\n",
}


def check(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    result = subprocess.run([sys.executable, CHECK, folder], capture_output=True, text=True)
    assert result.stderr == ""
    return result.returncode, result.stdout.splitlines()


def test_a_sound_tree_passes(tmp_path):
    assert check(tmp_path, SOUND_TREE) == (0, [])


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("os/linux/new.c", '#include "cli/options.h"\n', "cli is above os"),
        ("os/new.c", '#include "../cli/options.h"\n', "cli is above os"),
        ("os/new.h", "void complain(const char *text, int length);\n", "declares complain of cli"),
        ("diagnose/new.c", '#include "os/host.h"\n', "diagnose may not use os"),
        ("probes/compute/new.c", '#include "probes/ggml/ggml.h"\n', "a circle"),
        ("probes/compute/new.c", "extern const struct api_probe other, cuda_probe;\n", "a circle"),
        ("helpers/new.c", "", "'helpers' is in no layer"),
    ],
    ids=["upward", "relative", "declared", "forbidden", "circle", "hidden-circle", "no-layer"],
)
def test_a_planted_fault_is_named(tmp_path, file, text, complaint):
    status, (line,) = check(tmp_path, SOUND_TREE | {file: text})
    assert status == 1
    assert complaint in line
    assert file in line or file.startswith("helpers")


def test_a_folder_without_source_does_not_pass(tmp_path):
    assert check(tmp_path, {}) == (1, [f"{tmp_path} holds no C source"])
