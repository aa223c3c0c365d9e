"""conda-forge's whisper.cpp, in a folder where a test can put plugins beside the program."""

import shutil

import components


class App:
    def __init__(self, machine):
        self.machine = machine
        self.folder = machine.folder / "app/bin"
        self.folder.mkdir(parents=True)
        self.libraries = components.from_conda("whisper/lib")
        (self.folder.parent / "lib").symlink_to(self.libraries)
        self.program = shutil.copy(components.from_conda("whisper/bin/whisper-cli"), self.folder)

    def add_fake(self, file="libggml-cuda.so", **settings):
        """The test backend (tests/fakes/ggml_backend.cpp), which poses as CUDA by default."""
        return self.machine.fake(
            "ggml", self.folder / file, backend=self.libraries / "libggml-cpu.so", **settings
        )

    def check(self, *arguments):
        return self.machine.quick("--app", self.program, *arguments)

    def start(self):
        """The program itself, as far as it gets without a model."""
        return self.machine.execute("env", "GGML_NO_BACKTRACE=1", self.program, "--help")
