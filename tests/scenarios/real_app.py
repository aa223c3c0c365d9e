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

    def drop_whisper(self):
        """Leaves a program with only ggml, which has no library to refuse a model with."""
        source = "void ggml_backend_load_all(void); int main(void) { ggml_backend_load_all(); }"
        ggml = self.libraries / "libggml.so"
        options = "-Wl,-rpath,$ORIGIN/../lib,--allow-shlib-undefined"
        self.program = app_builds.link(self.folder / "program", source, ggml, options)
        return self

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


class OllamaWithServer(App):
    """The layout of ollama from 0.30 on, made of a real program and its real libraries.

    Those link their backends, so the copy of libggml gets empty ones, and each real backend becomes
    a plugin through a few lines that hand it over.
    """

    def __init__(self, machine, program="whisper/bin/whisper-cli"):
        self.machine = machine
        self.prefix = machine.folder / "ollama"
        self.folder = self.prefix / "lib/ollama"
        self.folder.mkdir(parents=True)
        self.libraries = components.from_conda(program).parents[1] / "lib"
        self.server = shutil.copy(components.from_conda(program), self.folder / "llama-server")
        for pattern in ("libggml-base", "libllama*", "libmtmd", "libwhisper", "libstdc++"):
            for library in self.libraries.glob(f"{pattern}.so.?"):
                (self.folder / library.name).symlink_to(library)
        registry = (self.libraries / "libggml.so.0").read_bytes()
        for name, entry in (("cpu", "cpu"), ("blas", "blas"), ("vulkan", "vk")):
            registry = registry.replace(
                f"libggml-{name}.so".encode(), f"libnone-{name}.so".encode()
            )
            function = f"ggml_backend_{entry}_reg"
            source = f"void *{function}(void) {{ return 0; }}"
            app_builds.link(self.folder / f"libnone-{name}.so.0", source, "-shared")
        (self.folder / "libggml.so.0").write_bytes(registry)
        self.add_real("libggml-cpu.so", "cpu")
        # The real one is written in Go, and has no ggml.
        source = 'char *text = "dropping integrated GPU; to enable, set OLLAMA_IGPU_ENABLE=1";'
        self.program = app_builds.link(self.prefix / "bin/ollama", source + "int main(void) {}")
        machine.env["LD_LIBRARY_PATH"] = str(self.libraries)

    def add_real(self, file, entry):
        real = (self.libraries / file.split("/")[-1]).resolve()
        source = f"""#include <dlfcn.h>
            void *ggml_backend_init(void) {{
                void *real = dlopen("{real}", RTLD_NOW);
                return ((void *(*)(void))dlsym(real, "ggml_backend_{entry}_reg"))(); }}"""
        app_builds.link(self.folder / file, source, "-shared", real)
