"""Input past each limit of docs/reference/limits.md is refused, in little memory and time."""

import json
import os
import re
import shutil
import struct

import app_builds as builds
import components
import hardware
import models
import saved
from machine import VENDORS, text_of

MIB = 1 << 20
GIB = 1 << 30
OUT_OF_MEMORY = "doctor: out of memory; free some, or raise this process's limit on it\n"
NESTED = "[" * 100 + "]" * 100
SWARM = "[" + ",".join(["[" + "{}," * 999 + "{}]"] * 1000) + "]"


def run(machine, *arguments, mebibytes=256, **options):
    script = f'ulimit -v {int(mebibytes * 1024)}; ulimit -t 10; exec "$@"'
    return machine.execute("sh", "-c", script, "sh", machine.doctor, *arguments, **options)


def inspect(machine, *arguments, **options):
    return machine.read_report(run(machine, "--no-load", "--format=json", *arguments, **options))


def refusal(machine, *arguments, **options):
    result = run(machine, *arguments, **options)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


def write(path, contents, size=None):
    path.write_bytes(os.fsencode(contents))
    os.truncate(path, size or len(contents))
    return path


def test_saved_reports(machine):
    start = '{"schema": 1, "verdict": "ready", "devices": [], "findings": '
    for cause, text in {
        "more than 64 levels of nesting": start + NESTED + "}",
        "more than 1000000 values": start + SWARM + "}",
        "more than 10000 items in one list": start + "[" + "{}," * 10000 + "{}]}",
        "larger than the 16 MiB": start + '"' + "x" * 17 * MIB + '"}',
        "values, which no report may have": '{"schema": 1, "label": ' + SWARM,
    }.items():
        path = write(machine.folder / "report.json", text)
        assert cause in refusal(machine, "show", path)
        assert cause in refusal(machine, "diff", path, saved.KEPT / "schema-1/healthy.json")
    assert "256 MiB without a report" in refusal(machine, "show", "/dev/zero")
    write(path, '{"schema": 1, "verdict": 0}\n' * 100_001)
    assert "at most 100000 reports" in refusal(machine, "diff", path)


def test_a_report_at_the_limits_opens(machine):
    deep = json.loads("[" * 62 + "]" * 62)
    facts = {"deep": deep, "long": [0] * 10000, "text": '\\"' + "[," * 20000}
    path = saved.write(machine.folder / "report.json", saved.kept("healthy", facts=facts))
    result = run(machine, "show", path)
    assert (result.returncode, result.stderr) == (0, "")


def test_logs(machine):
    error = "CUDA error: out of memory\n"
    path = write(machine.folder / "log", error, 33 * GIB)
    for command in ("explain", "show"):
        assert "more than 32 GiB" in refusal(machine, command, path)
    write(path, "x" * 40 * MIB + " " + error)
    assert error in run(machine, "explain", path, mebibytes=32).stdout


def test_an_endless_log(machine):
    script = "ulimit -v 32768; yes $(printf %01000d 0) 2>&- | exec $0 explain -"
    result = machine.execute("sh", "-c", script, machine.doctor)
    assert result.returncode == 2
    assert "more than 32 GiB" in result.stderr


def test_models(machine):
    def damage(path):
        report = inspect(machine, "--model", path)
        assert report["verdict"] == "not-ready"
        return text_of(report.finding("model-damaged"))

    def gguf(tensors, keys, rest=b""):
        return b"GGUF" + struct.pack("<IQQ", 3, tensors, keys) + rest

    def safetensors(value):
        return struct.pack("<Q", len(value) + 6) + b'{"a":%s}' % value.encode()

    key = struct.pack("<Qc", 1, b"k")
    files = json.dumps({"weight_map": {str(i): str(i) for i in range(10000)}})
    for cause, start in {
        "524289 tensors, and the limit is 524288": gguf(524289, 0),
        "16385 keys, and the limit is 16384": gguf(1, 16385),
        "1025 bytes in a name, and the limit is 1024": gguf(1, 1, struct.pack("<Q", 1025)),
        "and the limit is 16777216": gguf(1, 1, key + struct.pack("<IIQ", 9, 8, 1 << 25)),
        "a header of more than 256 MiB": gguf(1, 1, key + struct.pack("<IQ", 8, GIB)),
        "6 dimensions in a tensor, and the limit is 5": gguf(1, 0, key + struct.pack("<I", 6)),
        "a header of 33 MiB, and the limit is 32 MiB": struct.pack("<Q", 33 * MIB) + b'{"',
        "more than 64 levels of nesting in its header": safetensors(NESTED),
        "more than 1000000 values in its header": safetensors(SWARM),
        "more than 32 MiB in model": '{"weight_map": {',
    }.items():
        assert cause in damage(write(machine.folder / "model", start, 100 * GIB))
    assert "10000 files, and the limit is 9999" in damage(write(machine.folder / "index", files))
    part = models.write_safetensors(machine.folder / "m-00001-of-10000.safetensors", {"a": [8]})
    assert "10000 files, and the limit is 9999" in damage(part)
    tall = models.write_gguf(machine.folder / "m.gguf", *models.small(block_count=4097))
    assert "4097 as its block_count, and the limit is 4096" in damage(tall)
    write(machine.folder / "config.json", SWARM)
    assert "values in config.json" in damage(part.rename(machine.folder / "m.safetensors"))


def patched(path, size, *changes):
    contents = bytearray(path.read_bytes())
    for layout, offset, value in changes:
        struct.pack_into(layout, contents, offset, value)
    return write(path, bytes(contents), size)


def test_elf_files(machine):
    def linked_with(*options):
        words = write(machine.folder / "words", " ".join(options))
        return builds.library(machine.folder / "liba.so", f"-Wl,@{words}")

    def reason(path, mebibytes=128):
        return refusal(machine, "--no-load", "--app", path, mebibytes=mebibytes)

    assert "name in it has more than 4096 bytes" in reason(linked_with("-soname", "a" * 4097))
    assert "run path has more than 1 MiB" in reason(linked_with("-rpath", "a" * (MIB + 1)))
    filters = (f"-f a{i}" for i in range(4096))
    assert "more than 4096 dynamic entries" in reason(linked_with(*filters))
    assert "more than 1024 segments" in reason(patched(linked_with(), MIB, ("<H", 56, 1025)))
    (table,) = struct.unpack_from("<Q", linked_with().read_bytes(), 40)
    sections = patched(linked_with(), GIB, ("<H", 60, 0), ("<Q", table + 32, 10_000_000))
    assert "more than 65535 sections" in reason(sections, 1024 + 128)


def test_a_section_too_large_to_search_is_unknown(machine):
    source = '__attribute__((section(".nv_fatbin"))) const char code[0x1234] = {0};'
    builds.ggml(folder := machine.folder / "app")
    builds.link(machine.folder / "code.o", source, "-c")
    path = builds.plugin(folder, "cuda", machine.folder / "code.o")
    size = path.read_bytes().rindex(struct.pack("<Q", 0x1234))
    patched(path, 65 * GIB, ("<Q", size, 64 * GIB))
    report = inspect(machine, "--app", folder, mebibytes=512 << 10)
    (backend,) = [each for each in report["facts"]["app"]["backends"] if each["name"] == "cuda"]
    assert not backend["device_code"]["complete"]


def test_a_closure_of_too_many_libraries(machine):
    first = builds.link(machine.folder / "0.so", "", "-shared", "-nostdlib")
    copies = [shutil.copy(first, machine.folder / f"{i}.so") for i in range(1, 1030)]
    report = inspect(machine, "--app", builds.program(machine.folder / "program", *copies))
    assert "one library more than doctor follows" in text_of(report.finding("library-damaged"))


def test_a_pe_file_of_too_many_sections(machine):
    header = struct.pack("<2s58xI4sHH12xHHH", b"MZ", 64, b"PE", 0x8664, 257, 240, 2, 0x20B)
    path = write(machine.folder / "a.exe", header, MIB)
    assert "more than 256 sections" in refusal(machine, "--app", path)


def test_vendor_files(machine):
    write(machine.place(f"{VENDORS}/huge.icd"), "a.so", 100 * GIB)
    for i in range(300):
        machine.register(f"lib{i}.so")
    write(machine.place("/usr/share/vulkan/icd.d/huge.json"), '{"ICD": {"a": "', 100 * GIB)
    apis = inspect(machine)["facts"]["apis"]
    problems = [file["problem"] for file in apis["opencl"]["unusable_files"]]
    assert len(apis["opencl"]["drivers"]) == 64
    assert problems[0] == "it has more than 4 KiB"
    assert problems[1:] == ["it comes after the 64 drivers that doctor examines"] * 236
    assert apis["vulkan"]["unusable_files"][0]["problem"] == "it is not a driver's manifest"


def test_arguments_and_environment(machine):
    many = [f"--device=opencl:{i}" for i in range(4097)]
    assert "more than 4096 options" in refusal(machine, *many)
    assert run(machine, "run", *["-v"] * 4097, "true").returncode == 125
    assert run(machine, "run", "true", *many).returncode == 0
    assert "at most 127 bytes" in refusal(machine, "--device", "opencl:" + "a" * 128)
    assert "from 1 to 4096" in refusal(machine, "--require", "gpu=4097")
    machine.env["LD_LIBRARY_PATH"] = ":".join(f"/{i}" for i in range(4097))
    assert "LD_LIBRARY_PATH has more than 4096 different entries" in refusal(machine)
    del machine.env["LD_LIBRARY_PATH"]
    assert run(machine, "run", "--", "/bin/true", *many).returncode == 0


def test_a_driver_that_floods_the_workers_channel(machine):
    channel = (components.REPOSITORY / "src/os/linux/worker_link.h").read_text()
    source = """#include <unistd.h>
    __attribute__((constructor)) void flood(void) {
        static char block[65536];
        for (;;) write(%s, block, sizeof block);
    }"""
    source %= re.search(r"WORKER_RECORD_FD = (\d+)", channel)[1]
    machine.register(builds.link(machine.folder / "libflood.so", source, "-shared"))
    report = machine.read_report(run(machine, "--format=json", "--device=opencl", mebibytes=512))
    assert report["verdict"] != "ready"
    assert "a record of more than 1 MiB" in text_of(report.finding("check-incomplete"))


def test_doctors_own_lack_of_memory_is_no_verdict(machine):
    roomy = json.dumps(saved.kept("healthy", facts={"a": [[{}] * 9000] * 100}))
    path = write(machine.folder / "a.json", roomy)
    assert refusal(machine, "show", path, mebibytes=64) == OUT_OF_MEMORY
    program = builds.ggml(machine.folder / "app")
    write(machine.folder / "app/model", "GGUF", 100 * GIB).chmod(0o755)
    assert "it is a model" in refusal(machine, "--app", machine.folder / "app/model")
    assert inspect(machine, "--app", program.parent).faults == []
    os.truncate(machine.folder / "app/libggml-base.so", GIB)
    assert refusal(machine, "--no-load", "--app", program) == OUT_OF_MEMORY


def test_no_limit_on_memory_hides_a_broken_gpu(machine):
    hardware.add_gpu(machine, 0x10DE, 0x2684, None)
    outcomes = set()
    for step in range(30):
        result = run(machine, "--no-load", "--format=line", mebibytes=4 * 1.2**step)
        # The dynamic linker and the kernel give up first.
        if result.returncode not in (127, -11):
            outcomes.add((result.returncode, result.stderr))
    assert outcomes == {(2, OUT_OF_MEMORY), (1, "")}
