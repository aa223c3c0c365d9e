"""conda-forge's whisper.cpp, in a folder where a test can put plugins beside the program."""

import shutil

import app_builds
import components


class App:
    def __init__(self, machine):
        self.machine = machine
        # Some scenarios preload a library, which a sanitized doctor would refuse.
        machine.env["ASAN_OPTIONS"] = "verify_asan_link_order=0"
        self.folder = machine.folder / "app/bin"
        self.folder.mkdir(parents=True)
        self.libraries = components.from_conda("whisper/lib")
        (self.folder.parent / "lib").symlink_to(self.libraries)
        self.program = shutil.copy(components.from_conda("whisper/bin/whisper-cli"), self.folder)

    def add_fake(self, file="libggml-cuda.so", **settings):
        """The test backend (tests/fakes/ggml_backend.cpp), which poses as CUDA by default."""
        (self.folder / file).parent.mkdir(exist_ok=True)
        return self.machine.fake(
            "ggml", self.folder / file, backend=self.libraries / "libggml-cpu.so", **settings
        )

    def add_plugin_that_lacks(self, *names, file="libggml-cuda.so"):
        needs = [app_builds.library(self.machine.folder / "nowhere" / name) for name in names]
        app_builds.library(self.folder / file, *needs, defines="ggml_backend_init")

    def shadow(self, name):
        """Lets a copy that works, but is not the app's own, win."""
        copy = self.machine.folder / name
        copy.write_bytes((self.libraries / name).read_bytes() + b"another build")
        self.machine.env |= {"LD_PRELOAD": str(copy), "LD_LIBRARY_PATH": str(self.libraries)}

    def check(self, *arguments):
        return self.machine.quick("--app", self.program, *arguments)

    def start(self):
        """The program itself, as far as it gets without a model."""
        return self.machine.execute("env", "GGML_NO_BACKTRACE=1", self.program, "--help")


class Ollama(App):
    """ollama's real program, over the ggml that the test backend fits."""

    def __init__(self, machine):
        self.machine = machine
        self.folder = machine.folder / "ollama/lib/ollama"
        self.folder.mkdir(parents=True)
        self.libraries = components.from_conda("whisper/lib")
        (self.folder / "libggml-base.so.0").symlink_to(self.libraries / "libggml-base.so.0")
        app_builds.link(
            self.folder / "libggml-cpu.so",
            "void *ggml_backend_cpu_reg(void);"
            "void *ggml_backend_init(void) { return ggml_backend_cpu_reg(); }",
            "-shared",
            (self.libraries / "libggml-cpu.so").resolve(),
        )
        (machine.folder / "ollama/bin").mkdir()
        self.program = shutil.copy(
            components.from_conda("ollama/bin/ollama"), machine.folder / "ollama/bin"
        )
        machine.env["LD_LIBRARY_PATH"] = str(self.libraries)
