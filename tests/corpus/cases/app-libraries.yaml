# The libraries that an app needs on Linux.

a build without its libggml still has a layout:
  like: linux-unloaded-with-app
  request/app: /home/user/build
  facts/app:
    like: llama-cli-with-no-backend
    path: /home/user/build
    program: /home/user/build/llama-cli
    host: /home/user/build/llama-cli
    problems/0:
      chain: [/home/user/build/llama-cli]
      needed_by: /home/user/build/llama-cli
      searched: [/home/user/build]
      lacks: [found_in]
    lacks: [setuid]
  facts/apis/ggml/loader/path: /home/user/build/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:libggml.so:
          fixes:
            - {text: It is a part of the app. Build or unpack the app again.}

a build for another generation:
  like: linux-unloaded-with-app
  request/app: /home/user/build/app
  facts/app: {like: app-with-sycl}
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      like: level-zero-with-ze-intel-gpu
      drivers: []
      devices: []
      lacks: [listing, measuring]
    sycl: {like: sycl-with-sycl-unloaded}
    ggml/loader/path: /home/user/build/app
  expect:
    verdict: not-ready
    findings:
      - error oneapi-soname-mismatch@app:
          title: libsycl.so.7 is not of the installed oneAPI generation
          evidence:
            - app needs libsycl.so.7.
            - 'Installed instead, and not compatible: /opt/oneapi/lib/libsycl.so.8.'
          fixes:
            - text: Install the runtime of oneAPI 2024, or build the app again with the oneAPI that
                is installed. A link from one name to the other does not work.
          about: {api: ggml}
          stops_app: true

a build from a newer distribution:
  like: linux-unloaded-with-app
  facts/app:
    like: app-with-no-backend
    problems/0:
      kind: version
      name: libm.so.6
      path: /usr/lib/x86_64-linux-gnu/libm.so.6
      version: GLIBC_9.99
      newest: GLIBC_2.35
  expect:
    verdict: not-ready
    findings:
      - error glibc-too-old@app:
          title: The C library is too old for app
          evidence:
            - app needs GLIBC_9.99, which /usr/lib/x86_64-linux-gnu/libm.so.6 lacks; its newest is
              GLIBC_2.35.
          fixes:
            - text: Build the app on this machine, take a build for an older distribution, or run
                it in a container.
          about: {api: ggml}
          stops_app: true

a build that lost its plugins:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app: {like: llama-cli-with-cpu, backends: [], problems: []}
  facts/apis/ggml: {like: ggml-with-cpu-and-cuda-unloaded, drivers: []}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:backends:
          evidence:
            - This build has its backends as plugins, and there is none in /home/user/build/bin. ggml
              does not look for them on the library path.
          fixes:
            - {text: Put the build's libggml-*.so files into that folder.}

a damaged plugin:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    backends/1:
      like: cuda-backend
      path: /home/user/build/bin/libggml-cuda.so
      libraries: []
    problems:
      - kind: damaged
        name: /home/user/build/bin/libggml-cuda.so
        chain: [/home/user/build/bin/llama-cli]
        needed_by: /home/user/build/bin/llama-cli
        path: /home/user/build/bin/libggml-cuda.so
        reason: it is not an ELF file
        backend: /home/user/build/bin/libggml-cuda.so
  facts/apis/ggml: {like: ggml-with-cpu-and-cuda-unloaded}
  expect:
    verdict: inspected
    findings:
      - info library-damaged@plugin:/home/user/build/bin/libggml-cuda.so:
          evidence:
            - '/home/user/build/bin/libggml-cuda.so: it is not an ELF file.'
            - llama-cli needs it.

a file for another processor:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    backends/0/libraries: []
    problems/0:
      kind: architecture
      name: /home/user/build/bin/libggml-cpu.so
      chain: [/home/user/build/bin/llama-cli]
      needed_by: /home/user/build/bin/llama-cli
      path: /home/user/build/bin/libggml-cpu.so
      processor: 64-bit ARM
      backend: /home/user/build/bin/libggml-cpu.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers:
      - library: /home/user/build/bin/libggml-cpu.so
        path: /home/user/build/bin/libggml-cpu.so
        backend: cpu
        plugin: true
        files: [/home/user/build/bin/libggml-cpu.so]
  expect:
    verdict: not-ready
    findings:
      - error wrong-architecture@plugin:64-bit ARM:
          title: libggml-cpu.so is built for 64-bit ARM
          evidence:
            - llama-cli needs /home/user/build/bin/libggml-cpu.so, and the dynamic linker passes over
              it.
          fixes:
            - {text: Install the build for this machine's processor.}
          about: {api: ggml}

a function that is bound late (rare-lazy-warning):
  like: linux-unloaded-with-app
  facts/app/hazards/0: {name: rare, chain: [/opt/app], needed_by: /opt/app}
  expect:
    verdict: inspected
    findings:
      - warning library-symbol-missing@later:
          evidence:
            - app needs rare, which no library defines; the first call ends the program.
    summary: 'Inspected: no error found, and no kernel run, 1 warning.'

a function that is bound late (rare-now-error):
  like: linux-unloaded-with-app
  facts/app: {like: app-with-no-backend}
  expect:
    verdict: not-ready
    findings:
      - error library-symbol-missing@app:
          title: app needs a function that no library has
          evidence:
            - app needs rare, which no library defines.
          fixes:
            - text: Use the libraries that the file was built against, or build it again.
          about: {api: ggml}
          stops_app: true
    summary: 'Not ready: 1 error.'

a level zero loader that lacks a function:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    backends/1: {like: sycl-backend, path: /home/user/build/bin/libggml-sycl.so}
    problems:
      - kind: symbol
        name: zeInitDrivers
        chain: [/home/user/build/bin/llama-cli, /home/user/build/bin/libggml-sycl.so]
        needed_by: /home/user/build/bin/libggml-sycl.so
        backend: /home/user/build/bin/libggml-sycl.so
    uses/libze_loader.so.1: /home/user/old/libze_loader.so.1
  facts/variables/values/LD_LIBRARY_PATH: /home/user/old
  facts/apis:
    level_zero/loader:
      path: /home/user/old/libze_loader.so.1
      real_path: /home/user/old/libze_loader.so.1
      copies: [/home/user/old/libze_loader.so.1, /lib/x86_64-linux-gnu/libze_loader.so.1]
    ggml:
      like: ggml-with-cpu-and-cuda-unloaded
      drivers/1:
        library: /home/user/build/bin/libggml-sycl.so
        path: /home/user/build/bin/libggml-sycl.so
        backend: sycl
        files: [/home/user/build/bin/libggml-sycl.so]
  expect:
    verdict: inspected
    findings:
      - info level-zero-loader-mismatch@plugin:
          title: The Level Zero loader does not fit libggml-sycl.so
          evidence:
            - llama-cli > libggml-sycl.so needs zeInitDrivers, which /home/user/old/libze_loader.so.1
              lacks.
          fixes:
            - text: Install a Level Zero loader that is as recent as the driver and the oneAPI runtime.
          about: {api: ggml}

a library that is cut short:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    problems:
      - kind: damaged
        name: libggml-base.so
        chain: [/home/user/build/bin/llama-cli, /home/user/build/bin/libggml.so]
        needed_by: /home/user/build/bin/libggml.so
        path: /home/user/build/bin/libggml-base.so
        reason: it is empty or cannot be read
    lacks: [base]
  facts/apis/ggml/loader/path: /home/user/build/bin/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error library-damaged@app:/home/user/build/bin/libggml-base.so:
          title: libggml-base.so is damaged
          evidence:
            - '/home/user/build/bin/libggml-base.so: it is empty or cannot be read.'
            - llama-cli > libggml.so needs it.
          fixes:
            - {text: 'Build, unpack or install it again.'}
          about: {api: ggml}
          stops_app: true

a library that is not installed:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app: {like: llama-cli-with-cpu}
  facts/system/distribution: {name: 'debian ', lacks: [version]}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers:
      - library: /home/user/build/bin/libggml-cpu.so
        path: /home/user/build/bin/libggml-cpu.so
        backend: cpu
        plugin: true
        files: [/home/user/build/bin/libggml-cpu.so]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:libgomp.so.1:
          evidence:
            - llama-cli > libggml.so > libggml-base.so needs libgomp.so.1.
            - It is not in the system's folders or the usual places.
          fixes:
            - {text: 'Install it:', command: sudo apt install libgomp1}

a link between generations only moves the error:
  like: linux-unloaded-with-app
  request/app: /home/user/build/app
  facts/app:
    like: app-with-sycl
    problems/0: {kind: symbol, name: _ZN4sycl3_V13oldEv, lacks: [other_releases]}
    sycl_runtimes:
      - parts:
          - name: libsycl.so.7
            path: /opt/oneapi/lib/libsycl.so.8.0.0
            soname: libsycl.so.8
        name: libsycl.so.7
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    sycl:
      like: sycl-with-sycl-unloaded
      loader:
        name: libsycl.so.7
        path: /home/user/build/libsycl.so.7
        copies: [/home/user/build/libsycl.so.7]
      drivers/0/library: libsycl.so.7
      adapters:
        - {name: libpi_level_zero.so, backend: level_zero}
        - {name: libpi_opencl.so, backend: opencl}
    ggml/loader/path: /home/user/build/app
  expect:
    verdict: not-ready
    findings:
      - error oneapi-soname-mismatch@later:
          evidence:
            - libsycl.so.7 leads to /opt/oneapi/lib/libsycl.so.8.0.0, which is libsycl.so.8.
          fixes:
            - text: Remove any such link, and install the generation that the program was built with,
                or build it again.
      - error library-symbol-missing@app <- oneapi-soname-mismatch@later
      - warning oneapi-runtime-not-found:
          evidence:
            - Without libpi_opencl.so, SYCL silently lacks those devices.
          fixes:
            - {text: Source oneAPI's setvars.sh before starting the program.}
    summary: 'Not ready: 1 error, 1 warning.'

a missing dynamic linker:
  like: linux-unloaded-with-app
  facts/app:
    like: app-with-no-backend
    problems/0: {kind: missing, name: /lib/ld-other.so.1, interpreter: true}
    uses: {}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/lib/ld-other.so.1:
          title: /lib/ld-other.so.1 is missing
          evidence:
            - app needs /lib/ld-other.so.1.
            - That is its dynamic linker, so a shell says "not found" of the program itself. It was
              built for another kind of Linux.
          fixes:
            - {text: 'Use a build for this distribution, or build it here.'}
          about: {api: ggml}
          stops_app: true

a plugin needs a function of a newer ggml:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    backends/1: {name: vulkan, path: /home/user/build/bin/libggml-vulkan.so, plugin: true}
    problems:
      - kind: symbol
        name: ggml_newer
        chain: [/home/user/build/bin/llama-cli, /home/user/build/bin/libggml-vulkan.so]
        needed_by: /home/user/build/bin/libggml-vulkan.so
        backend: /home/user/build/bin/libggml-vulkan.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers/1:
      library: /home/user/build/bin/libggml-vulkan.so
      path: /home/user/build/bin/libggml-vulkan.so
      backend: vulkan
      files: [/home/user/build/bin/libggml-vulkan.so]
  expect:
    verdict: inspected
    findings:
      - warning ggml-libraries-mixed@vulkan:
          evidence:
            - /home/user/build/bin/libggml-vulkan.so does not belong with /home/user/build/bin/libggml-base.so.
              It needs ggml_newer, which that lacks.
      - info library-symbol-missing@plugin <- ggml-libraries-mixed@vulkan: {fixes: []}

a plugin of another build:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {like: cuda-backend, path: /home/user/other/libggml-cuda.so, named: true}
    hazards:
      - kind: mixed
        name: libggml-cuda.so
        chain: []
        path: /home/user/other/libggml-cuda.so
        base: /home/user/build/bin/libggml-base.so
        backend: /home/user/other/libggml-cuda.so
  facts/variables/values/GGML_BACKEND_PATH: /home/user/other/libggml-cuda.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers/1:
      library: /home/user/other/libggml-cuda.so
      path: /home/user/other/libggml-cuda.so
      files: [/home/user/other/libggml-cuda.so]
  expect:
    verdict: inspected
    findings:
      - warning dll-shadowing@later:
          title: libggml-cuda.so comes from another build
          evidence:
            - /home/user/other/libggml-cuda.so was not built with /home/user/build/bin/libggml-base.so,
              which it gets.
          fixes:
            - text: Keep the libraries of one build together, and take the others off the library
                path.
          about: {api: ggml}

a plugins lack is a note where there is no such gpu:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu
    backends/1: {like: cuda-backend, path: /home/user/build/bin/libggml-cuda.so}
    problems/0:
      name: libcudart.so.99
      chain: [/home/user/build/bin/llama-cli, /home/user/build/bin/libggml-cuda.so]
      needed_by: /home/user/build/bin/libggml-cuda.so
      searched: [/home/user/build/bin]
      other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
      backend: /home/user/build/bin/libggml-cuda.so
  facts/apis/ggml: {like: ggml-with-cpu-and-cuda-unloaded}
  expect:
    verdict: inspected
    findings:
      - info linux-library-missing@plugin:cuda:
          evidence:
            - llama-cli > libggml-cuda.so needs libcudart.so.99.
            - It is not in /home/user/build/bin, the system's folders or the usual places.
            - 'Installed instead, and not compatible: /usr/local/cuda-13.0/lib/libcudart.so.13.'
            - This machine has no NVIDIA GPU for the CUDA backend. The program does without that backend,
              and runs models on the CPU.
          fixes:
            - {text: 'There is nothing to install: CUDA is of no use without such a GPU.'}

a setuid program ignores origin and the library path:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app: {like: llama-cli-with-no-backend}
  facts/variables/values/LD_LIBRARY_PATH: /home/user/build/bin
  facts/apis/ggml/loader/path: /home/user/build/bin/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/home/user/build/bin:
          evidence:
            - llama-cli needs libggml.so.
            - libggml.so is installed in /home/user/build/bin, which is not on the library path.
            - The program is setuid or setgid, so the dynamic linker ignores LD_LIBRARY_PATH and $ORIGIN.
          fixes:
            - {text: 'List the folder in /etc/ld.so.conf.d, and run ldconfig.'}

an adapter lacks umf:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {like: sycl-backend, path: /home/user/build/bin/libggml-sycl.so}
    hazards:
      - kind: missing
        name: libumf.so.1
        chain:
          - /home/user/build/bin/llama-cli
          - /home/user/build/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        adapter: libur_adapter_level_zero.so.0
        api: level_zero
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /home/user/build/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
      - kind: missing
        name: libumf.so.1
        chain:
          - /home/user/build/bin/llama-cli
          - /home/user/build/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero_v2.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero_v2.so.0
        adapter: libur_adapter_level_zero_v2.so.0
        api: level_zero
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /home/user/build/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
      - kind: missing
        name: libumf.so.1
        chain:
          - /home/user/build/bin/llama-cli
          - /home/user/build/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
        adapter: libur_adapter_opencl.so.0
        api: opencl
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /home/user/build/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
            soname: libsycl.so.8
        name: libsycl.so.8
        backend: /home/user/build/bin/libggml-sycl.so
  facts/variables/values/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib
  facts/oneapi/installations:
    - folder: /opt/intel/oneapi/compiler/2025.3/lib
      runtime: libsycl.so.8
      setvars: /opt/intel/oneapi/setvars.sh
  facts/apis:
    opencl:
      like: opencl-with-intelocl-unloaded
      loader:
        path: /opt/intel/oneapi/compiler/2025.3/lib/libOpenCL.so.1
        copies/0: /opt/intel/oneapi/compiler/2025.3/lib/libOpenCL.so.1
    level_zero/loader:
      path: /usr/lib/x86_64-linux-gnu/libze_loader.so.1
      copies: [/usr/lib/x86_64-linux-gnu/libze_loader.so.1]
    sycl:
      like: sycl-with-sycl-unloaded
      loader:
        path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        real_path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        copies: [/opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
      drivers/0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
      components:
        0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        1/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
      adapters:
        '0':
          path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
          unmet_needs:
            - name: libumf.so.1
              needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        '1':
          path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
          unmet_needs:
            - name: libumf.so.1
              needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
    ggml:
      like: ggml-with-cpu-and-cuda-unloaded
      drivers/1:
        library: /home/user/build/bin/libggml-sycl.so
        path: /home/user/build/bin/libggml-sycl.so
        backend: sycl
        files: [/home/user/build/bin/libggml-sycl.so]
  expect:
    verdict: inspected
    findings:
      - warning oneapi-runtime-not-found@later:off-path:
          evidence:
            - llama-cli > libggml-sycl.so > libsycl.so.8 > libur_loader.so.0 > libur_adapter_opencl.so.0
              needs libumf.so.1.
            - SYCL drops the adapter libur_adapter_opencl.so.0 without a word, and its devices too.
            - libumf.so.1 is installed in /opt/intel/oneapi/umf/1.0/lib, which is not on the library
              path.
          fixes:
            - text: 'Add to the library path:'
              command: export LD_LIBRARY_PATH=/opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
              env:
                LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
            - text: 'Before starting a SYCL program:'
              command: source /opt/intel/oneapi/setvars.sh

an install without a run path:
  like: linux-unloaded-with-app
  request/app: /opt/prefix
  facts/app:
    like: llama-cli-with-no-backend
    path: /opt/prefix
    program: /opt/prefix/bin/llama-cli
    host: /opt/prefix/bin/llama-cli
    problems/0:
      chain: [/opt/prefix/bin/llama-cli]
      needed_by: /opt/prefix/bin/llama-cli
      found_in: /opt/prefix/lib
      mended_by/LD_LIBRARY_PATH: /kepC:/work/prefix/lib
      lacks: [searched]
    lacks: [setuid]
  facts/variables/values/LD_LIBRARY_PATH: /kept
  facts/apis/ggml/loader/path: /opt/prefix/bin/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/opt/prefix/lib:
          fixes:
            - text: 'Add to the library path:'
              command: export LD_LIBRARY_PATH=/kepC:/work/prefix/lib
              env: {LD_LIBRARY_PATH: '/kepC:/work/prefix/lib'}

an old cxx runtime comes first:
  like: linux-unloaded-with-app
  facts/app:
    like: app-with-no-backend
    problems/0:
      kind: version
      name: libstdc++.so.6
      path: /opt/conda/libstdc++.so.6
      version: GLIBCXX_3.4.29
      newest: GLIBCXX_3.4
      newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
  facts/variables/values/LD_LIBRARY_PATH: /opt/conda
  expect:
    verdict: not-ready
    findings:
      - error libstdcxx-too-old@app:
          title: The C++ runtime is too old for app
          evidence:
            - app needs GLIBCXX_3.4.29, which /opt/conda/libstdc++.so.6 lacks; its newest is GLIBCXX_3.4.
          fixes:
            - text: 'Update that copy, or load a newer one first:'
              command: export LD_PRELOAD=/usr/lib/x86_64-linux-gnu/libstdc++.so.6
              env: {LD_PRELOAD: /usr/lib/x86_64-linux-gnu/libstdc++.so.6}
          about: {api: ggml}
          stops_app: true

an opencl loader that lacks a function:
  like: linux-unloaded-with-app
  request/app: /home/user/build/bin
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    problems: [{like: problem-version}]
    hazards: []
  facts/variables/values/LD_LIBRARY_PATH: /home/user/old
  facts/apis:
    opencl/loader: {like: opencl-loader-khronos}
    ggml: {like: ggml-with-cpu-and-opencl-unloaded}
  expect:
    verdict: inspected
    findings:
      - info opencl-wrong-loader@plugin:
          title: The wrong OpenCL loader comes first
          evidence:
            - llama-cli > libggml-opencl.so needs OPENCL_3.0, which /home/user/old/libOpenCL.so.1
              lacks; its newest is OPENCL_1.0.
          fixes:
            - {text: Take that copy's folder off the library path.}
          about: {api: ggml}

libraries that leave functions to others:
  like: linux-unloaded-with-app
  expect:
    verdict: inspected
    findings: []
    summary: 'Inspected: no error found, and no kernel run.'

oneapi is not installed:
  like: linux-unloaded-with-app
  request/app: /home/user/build/app
  facts/app:
    like: app-with-sycl
    problems:
      '0': {name: libsycl.so.8, searched: [], lacks: [other_releases]}
      '1':
        kind: missing
        name: libsvml.so
        chain: [/home/user/build/app]
        needed_by: /home/user/build/app
        searched: []
  facts/apis/ggml/loader/path: /home/user/build/app
  expect:
    verdict: not-ready
    findings:
      - error oneapi-runtime-not-found@app:absent:
          title: oneAPI's libsycl.so.8 is missing
          evidence:
            - app needs libsycl.so.8.
            - 'Not found: libsycl.so.8, libsvml.so.'
            - It is not in the system's folders or the usual places.
          fixes:
            - {text: 'Install these parts of oneAPI, and source its setvars.sh.'}
          about: {api: ggml}
          stops_app: true

real libraries of two releases:
  like: linux-unloaded-with-app
  request/app: /opt/llama-9222
  facts/app:
    like: whisper-cli-with-cpu
    path: /opt/llama-9222
    program: /opt/llama-9222/bin/llama-server
    host: /opt/llama-9222/bin/llama-server
    backends:
      '0':
        path: /opt/llama-9222/lib/libggml-cpu.so.0
        libraries: [/opt/whisper/lib/libggml-base.so.0]
      '1': {like: blas-backend, libraries: [/opt/whisper/lib/libggml-base.so.0]}
      '2': {like: vulkan-backend, libraries: [/opt/whisper/lib/libggml-base.so.0]}
    problems:
      - kind: symbol
        name: gguf_init_from_file_ptr
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: ggml_gated_delta_net
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: gguf_write_to_file_ptr
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: ggml_backend_meta_device
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: ggml_build_forward_select
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: ggml_mul_mat_set_hint
        chain: [/opt/llama-9222/bin/llama-server, /opt/llama-9222/lib/libllama.so.0]
        needed_by: /opt/llama-9222/lib/libllama.so.0
      - kind: symbol
        name: quantize_row_nvfp4_ref
        chain:
          - /opt/llama-9222/bin/llama-server
          - /opt/llama-9222/lib/libllama-common.so.0
          - /opt/llama-9222/lib/libggml.so.0
          - /opt/llama-9222/lib/libggml-cpu.so.0
        needed_by: /opt/llama-9222/lib/libggml-cpu.so.0
      - kind: symbol
        name: quantize_row_q1_0_ref
        chain:
          - /opt/llama-9222/bin/llama-server
          - /opt/llama-9222/lib/libllama-common.so.0
          - /opt/llama-9222/lib/libggml.so.0
          - /opt/llama-9222/lib/libggml-cpu.so.0
        needed_by: /opt/llama-9222/lib/libggml-cpu.so.0
    hazards:
      - kind: shadowed
        name: libggml-base.so.0
        chain: [/opt/llama-9222/bin/llama-server]
        needed_by: /opt/llama-9222/bin/llama-server
        path: /opt/whisper/lib/libggml-base.so.0
        own: /opt/llama-9222/lib/libggml-base.so.0
        cured_by/LD_PRELOAD: null
  facts/variables/values/LD_PRELOAD: /opt/whisper/lib/libggml-base.so.0
  facts/apis:
    vulkan/loader:
      path: /opt/llama-9222/lib/libvulkan.so.1
      real_path: /opt/llama-9222/lib/libvulkan.so.1.4.357
      copies: [/opt/llama-9222/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
    ggml:
      like: ggml-with-cpu-and-blas-and-vulkan
      loader/path: /opt/llama-9222/bin/llama-server
      shadowed: true
      devices: []
      lacks: [listing, drivers/0/listing, drivers/1/listing, drivers/2/listing]
  expect:
    verdict: not-ready
    findings:
      - error dll-shadowing@later:
          fixes:
            - text: 'Let the app''s own libraries win:'
              command: unset LD_PRELOAD
              env: {LD_PRELOAD: null}
      - error library-symbol-missing@app <- dll-shadowing@later:
          evidence:
            - llama-server > libllama.so.0 needs gguf_init_from_file_ptr, which no library defines.
            - llama-server > libllama.so.0 needs ggml_gated_delta_net, which no library defines.
            - llama-server > libllama.so.0 needs gguf_write_to_file_ptr, which no library defines.
            - llama-server > libllama.so.0 needs ggml_backend_meta_device, which no library defines.
            - llama-server > libllama.so.0 needs ggml_build_forward_select, which no library defines.
            - llama-server > libllama.so.0 needs ggml_mul_mat_set_hint, which no library defines.
            - The JSON report has the rest.

the apps cxx runtime is too old for a driver that matters (32902-1):
  like: linux-with-iris-xe-graphics
  request: {level: standard, app: /home/user/build/bin, strict: false, no_load: true}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    hazards:
      '1':
        like: problem-version
        name: libstdc++.so.6
        chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
        needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        path: /home/user/build/bin/libstdc++.so.6
        version: CXXABI_1.3.8
        driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        api: opencl
        newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
        lacks: [newest]
      '2':
        like: problem-version
        name: libstdc++.so.6
        chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
        needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        path: /home/user/build/bin/libstdc++.so.6
        version: CXXABI_1.3.9
        driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        api: opencl
        newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
        lacks: [newest]
      '3':
        like: problem-version
        name: libstdc++.so.6
        chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
        needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        path: /home/user/build/bin/libstdc++.so.6
        version: GLIBCXX_3.4.29
        newest: GLIBCXX_3.4
        driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        api: opencl
        newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
      '4':
        like: problem-version
        name: libstdc++.so.6
        chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
        needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        path: /home/user/build/bin/libstdc++.so.6
        version: GLIBCXX_3.4.18
        newest: GLIBCXX_3.4
        driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        api: opencl
        newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
      '5':
        like: problem-version
        name: libstdc++.so.6
        chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
        needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        path: /home/user/build/bin/libstdc++.so.6
        version: GLIBCXX_3.4.9
        newest: GLIBCXX_3.4
        driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        api: opencl
        newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {devices: [], lacks: [listing]}
    ggml: {like: ggml-with-cpu-and-opencl-unloaded}
    lacks: [level_zero/listing, cuda/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: inspected
    findings:
      - warning libstdcxx-too-old:
          evidence:
            - The app loads its C++ runtime first, and the driver has to use that.
            - libigdrcl.so needs GLIBCXX_3.4.20, which /home/user/build/bin/libstdc++.so.6 lacks;
              its newest is GLIBCXX_3.4.
            - libigdrcl.so needs CXXABI_1.3.8, which /home/user/build/bin/libstdc++.so.6 lacks.
            - libigdrcl.so needs CXXABI_1.3.9, which /home/user/build/bin/libstdc++.so.6 lacks.
            - libigdrcl.so needs GLIBCXX_3.4.29, which /home/user/build/bin/libstdc++.so.6 lacks;
              its newest is GLIBCXX_3.4.
            - libigdrcl.so needs GLIBCXX_3.4.18, which /home/user/build/bin/libstdc++.so.6 lacks;
              its newest is GLIBCXX_3.4.
            - The JSON report has the rest.
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086

the apps cxx runtime is too old for a driver that matters (4098-0):
  like: linux-with-radeon-rx-7900-xt
  request: {level: standard, app: /home/user/build/bin, no_load: true}
  facts/app: {like: llama-cli-with-cpu-and-opencl}
  facts/pci/gpus/0: {device_id: 56a0, name: AMD GPU, name_is_generic: true, can_compute: false}
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-no-device, lacks: [listing]}
    ggml: {like: ggml-with-cpu-and-opencl-unloaded}
    lacks: [level_zero/listing, cuda/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks:
    - facts/inspection
    - facts/experiments
    - facts/variables/values/OCL_ICD_VENDORS
  expect: {verdict: inspected, findings: []}

the loader of another oneapi release:
  like: linux-unloaded-with-app
  request/app: /home/user/build/app
  facts/app:
    like: app-with-sycl
    problems:
      - {like: problem-symbol}
      - {like: problem-symbol, name: urBindlessImagesMapExternalLinearMemoryExp}
      - {like: problem-symbol, name: urBindlessImagesReleaseExternalMemoryExp}
      - {like: problem-symbol, name: urBindlessImagesFreeMappedLinearMemoryExp}
      - like: problem-symbol
        name: urBindlessImagesSupportsImportingHandleTypeExp
      - {like: problem-symbol, name: urBindlessImagesImportExternalSemaphoreExp}
      - {like: problem-symbol, name: urBindlessImagesReleaseExternalSemaphoreExp}
      - like: problem-symbol
        name: urBindlessImagesGetImageMemoryHandleTypeSupportExp
      - like: problem-symbol
        name: urBindlessImagesGetImageUnsampledHandleSupportExp
      - like: problem-symbol
        name: urBindlessImagesGetImageSampledHandleSupportExp
      - {like: problem-symbol, name: urUSMPoolGetDefaultDevicePoolExp}
      - {like: problem-symbol, name: urEnqueueCommandBufferExp}
      - {like: problem-symbol, name: urMemoryExportAllocExportableMemoryExp}
      - {like: problem-symbol, name: urMemoryExportFreeExportableMemoryExp}
      - {like: problem-symbol, name: urMemoryExportExportMemoryHandleExp}
      - {like: problem-symbol, name: urUSMContextMemcpyExp}
      - {like: problem-symbol, name: urCommandBufferAppendNativeCommandExp}
      - {like: problem-symbol, name: urEnqueueUSMFreeExp}
      - {like: problem-symbol, name: urEnqueueTimestampRecordingExp}
      - {like: problem-symbol, name: urEnqueueEventsWaitWithBarrierExt}
      - {like: problem-symbol, name: urEnqueueNativeCommandExp}
      - {like: problem-symbol, name: urAdapterSetLoggerCallback}
      - {like: problem-symbol, name: urCommandBufferGetNativeHandleExp}
      - {like: problem-symbol, name: urKernelSuggestMaxCooperativeGroupCount}
      - {like: problem-symbol, name: urUSMPoolCreateExp}
      - {like: problem-symbol, name: urUSMPoolDestroyExp}
      - {like: problem-symbol, name: urUSMPoolGetInfoExp}
      - {like: problem-symbol, name: urUSMPoolSetInfoExp}
      - {like: problem-symbol, name: urEnqueueUSMDeviceAllocExp}
    uses/libur_loader.so.0: /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
            soname: libsycl.so.8
          - name: libur_loader.so.0
            path: /opt/oneapi-2024/lib/libur_loader.so.0.9.8
            soname: libur_loader.so.0
        name: libsycl.so.8
  facts/variables/values/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib
  facts/oneapi/installations:
    - folder: /opt/intel/oneapi/compiler/2025.3/lib
      runtime: libsycl.so.8
      setvars: /opt/intel/oneapi/setvars.sh
  facts/apis:
    opencl:
      like: opencl-with-intelocl-unloaded
      loader:
        path: /opt/intel/oneapi/compiler/2025.3/lib/libOpenCL.so.1
        copies/0: /opt/intel/oneapi/compiler/2025.3/lib/libOpenCL.so.1
    sycl:
      like: sycl-with-sycl-unloaded
      loader:
        path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        real_path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        copies: [/opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
      drivers/0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
      components:
        0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        1/path: /opt/oneapi-2024/lib/libur_loader.so.0.9.8
      adapters:
        0/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        1/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
    ggml/loader/path: /home/user/build/app
  expect:
    verdict: not-ready
    findings:
      - error oneapi-mixed-install@later
      - error oneapi-mixed-install@app <- oneapi-mixed-install@later:
          evidence:
            - app > libsycl.so.8 needs urBindlessImagesImportExternalMemoryExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - app > libsycl.so.8 needs urBindlessImagesMapExternalLinearMemoryExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - app > libsycl.so.8 needs urBindlessImagesReleaseExternalMemoryExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - app > libsycl.so.8 needs urBindlessImagesFreeMappedLinearMemoryExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - app > libsycl.so.8 needs urBindlessImagesSupportsImportingHandleTypeExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - app > libsycl.so.8 needs urBindlessImagesImportExternalSemaphoreExp, which /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
              lacks.
            - The JSON report has the rest.
          fixes: []
          stops_app: true

two generations in one process:
  like: linux-unloaded-with-app
  request/app: /home/user/build/app
  facts/app:
    like: app-with-sycl
    problems: []
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/oneapi/lib/libsycl.so.8.0.0
            soname: libsycl.so.8
          - name: libsycl.so.7
            path: /opt/oneapi-2024/lib/libsycl.so.7.2.0
            soname: libsycl.so.7
        name: libsycl.so.8
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib:/opt/oneapi-2024/lib
  facts/apis:
    opencl:
      like: opencl-with-intelocl-unloaded
      loader/copies:
        '1': /opt/oneapi-2024/lib/libOpenCL.so.1
        '2': /lib/x86_64-linux-gnu/libOpenCL.so.1
    level_zero:
      like: level-zero-with-ze-intel-gpu
      loader/copies:
        '1': /opt/oneapi-2024/lib/libze_loader.so.1
        '2': /lib/x86_64-linux-gnu/libze_loader.so.1
      drivers: []
      devices: []
      lacks: [listing, measuring]
    sycl:
      like: sycl-with-sycl-unloaded
      components:
        '1':
          name: libsycl.so.7
          path: /opt/oneapi-2024/lib/libsycl.so.7.2.0
          soname: libsycl.so.7
        '2':
          name: libur_loader.so.0
          path: /opt/oneapi/lib/libur_loader.so.0.12.0
          soname: libur_loader.so.0
    ggml/loader/path: /home/user/build/app
  expect:
    verdict: inspected
    findings:
      - warning oneapi-mixed-install@later:
          title: Parts of several oneAPI installations are on the library path
          evidence:
            - The runtime is /opt/oneapi/lib/libsycl.so.8.0.0.
            - It would load /opt/oneapi-2024/lib/libsycl.so.7.2.0.
          fixes:
            - text: Start a fresh shell, leave any conda environment, and source the setvars.sh of
                one installation.
          about: {api: ggml}
