# The libraries that an app needs on Linux.

a Level Zero loader that lacks a function:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {like: sycl-backend}
    problems:
      - kind: symbol
        name: zeInitDrivers
        chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml-sycl.so]
        needed_by: /opt/app/bin/libggml-sycl.so
        backend: /opt/app/bin/libggml-sycl.so
    uses/libze_loader.so.1: /home/user/old/libze_loader.so.1
  facts/variables/values/LD_LIBRARY_PATH: /home/user/old
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers/1: {like: ggml-driver-sycl, lacks: [listing]}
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

a build for another generation:
  like: linux-unloaded
  request: {level: standard, app: /home/user/build/app}
  facts/app:
    like: app-with-sycl
    problems:
      - kind: missing
        name: libsycl.so.7
        chain: [/home/user/build/app]
        needed_by: /home/user/build/app
        other_releases: [/opt/oneapi/lib/libsycl.so.8]
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    sycl: {like: sycl-with-sycl-unloaded}
    ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/build/app}
  expect:
    verdict: not-ready
    findings:
      - error oneapi-soname-mismatch@app:
          evidence:
            - app needs libsycl.so.7.
            - 'Installed instead, and not compatible: /opt/oneapi/lib/libsycl.so.8.'
          fixes:
            - text: Install the runtime of oneAPI 2024, or build the app again with the oneAPI that
                is installed. A link from one name to the other does not work.
          stops_app: true

a build from a newer distribution:
  like: linux-unloaded
  request: {level: standard, app: /opt/app}
  facts/app:
    like: app-with-no-backend
    program: /opt/app
    host: /opt/app
    path: /opt/app
    problems:
      - kind: version
        name: libm.so.6
        chain: [/opt/app]
        needed_by: /opt/app
        path: /usr/lib/libm.so.6
        version: GLIBC_9.99
        newest: GLIBC_2.35
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app}
  expect:
    verdict: not-ready
    findings:
      - error glibc-too-old@app:
          title: The C library is too old for app
          evidence:
            - app needs GLIBC_9.99, which /usr/lib/libm.so.6 lacks; its newest is GLIBC_2.35.
          fixes:
            - text: Build the app on this machine, take a build for an older distribution, or run
                it in a container.
          about: {api: ggml}
          stops_app: true

a build that lost its plugins:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app: {like: llama-cli-with-cpu-and-opencl, backends: []}
  facts/apis/ggml:
    like: ggml-without-driver-unloaded
    loader/path: /opt/app/bin/llama-cli
    lacks: [not_started]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:backends:
          title: libggml-cpu.so is missing
          evidence:
            - This build has its backends as plugins, and there is none in /opt/app/bin. ggml does
              not look for them on the library path.
          fixes:
            - {text: Put the build's libggml-*.so files into that folder.}
          about: {api: ggml}
          stops_app: true

a build without its libggml still has a layout:
  like: linux-unloaded
  request: {level: standard, app: /home/user/build}
  facts/app:
    path: /home/user/build
    program: /home/user/build/llama-cli
    host: /home/user/build/llama-cli
    backends: []
    problems:
      - kind: missing
        name: libggml.so
        chain: [/home/user/build/llama-cli]
        needed_by: /home/user/build/llama-cli
        searched: [/home/user/build]
    hazards: []
    linkage: linked
  facts/apis/ggml:
    like: ggml-without-driver-unloaded
    loader/path: /home/user/build/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:libggml.so:
          evidence:
            - llama-cli needs libggml.so.
            - It is not in /home/user/build, the system's folders or the usual places.
          fixes:
            - {text: It is a part of the app. Build or unpack the app again.}

a damaged plugin:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {like: cuda-backend, libraries: []}
    problems:
      - kind: damaged
        name: /opt/app/bin/libggml-cuda.so
        chain: [/opt/app/bin/llama-cli]
        needed_by: /opt/app/bin/llama-cli
        path: /opt/app/bin/libggml-cuda.so
        reason: it is not an ELF file
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis/ggml: {like: ggml-with-cpu-and-cuda-unloaded}
  expect:
    verdict: inspected
    findings:
      - info library-damaged@plugin:/opt/app/bin/libggml-cuda.so:
          evidence:
            - '/opt/app/bin/libggml-cuda.so: it is not an ELF file.'
            - llama-cli needs it.

a file for another processor:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends:
      - {name: cpu, path: /opt/app/bin/libggml-cpu.so, plugin: true, libraries: []}
    problems:
      - kind: architecture
        name: /opt/app/bin/libggml-cpu.so
        chain: [/opt/app/bin/llama-cli]
        needed_by: /opt/app/bin/llama-cli
        path: /opt/app/bin/libggml-cpu.so
        processor: 64-bit ARM
        searched: []
        backend: /opt/app/bin/libggml-cpu.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers:
      - library: /opt/app/bin/libggml-cpu.so
        path: /opt/app/bin/libggml-cpu.so
        backend: cpu
        plugin: true
        files: [/opt/app/bin/libggml-cpu.so]
  expect:
    verdict: not-ready
    findings:
      - error wrong-architecture@plugin:64-bit ARM:
          evidence:
            - llama-cli needs /opt/app/bin/libggml-cpu.so, and the dynamic linker passes over it.
          fixes:
            - {text: Install the build for this machine's processor.}

a function that is bound late:
  like: linux-unloaded
  request: {level: standard, app: /opt/app}
  facts/app:
    like: app-with-no-backend
    program: /opt/app
    host: /opt/app
    path: /opt/app
    hazards:
      - kind: symbol
        name: rare
        chain: [/opt/app]
        needed_by: /opt/app
        lazy: true
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app}
  expect:
    verdict: inspected
    findings:
      - warning library-symbol-missing@later:
          evidence:
            - app needs rare, which no library defines; the first call ends the program.

a library that is cut short:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends: [{name: cpu, path: /opt/app/bin/libggml-cpu.so, plugin: true}]
    problems:
      - kind: damaged
        name: libggml-base.so
        chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml.so]
        needed_by: /opt/app/bin/libggml.so
        path: /opt/app/bin/libggml-base.so
        reason: it is empty or cannot be read
    lacks: [base]
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app/bin/llama-cli}
  expect:
    verdict: not-ready
    findings:
      - error library-damaged@app:/opt/app/bin/libggml-base.so:
          evidence:
            - '/opt/app/bin/libggml-base.so: it is empty or cannot be read.'
            - llama-cli > libggml.so needs it.

a library that is not installed:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends: [{name: cpu, path: /opt/app/bin/libggml-cpu.so, plugin: true}]
    problems:
      - like: problem-missing
        name: libgomp.so.1
        chain: {'1': /opt/app/bin/libggml.so, '2': /opt/app/bin/libggml-base.so}
        needed_by: /opt/app/bin/libggml-base.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers:
      - library: /opt/app/bin/libggml-cpu.so
        path: /opt/app/bin/libggml-cpu.so
        backend: cpu
        plugin: true
        files: [/opt/app/bin/libggml-cpu.so]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:libgomp.so.1:
          fixes:
            - {text: 'Install it:', command: sudo apt install libgomp1}

a link between generations only moves the error:
  like: linux-unloaded
  request: {level: standard, app: /home/user/build/app}
  facts/app:
    like: app-with-sycl
    problems:
      - kind: symbol
        name: _ZN4sycl3_V13oldEv
        chain: [/home/user/build/app]
        needed_by: /home/user/build/app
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
    ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/build/app}
  expect:
    verdict: not-ready
    findings:
      - error oneapi-soname-mismatch@later
      - error library-symbol-missing@app <- oneapi-soname-mismatch@later
      - warning oneapi-runtime-not-found:
          fixes:
            - {text: Source oneAPI's setvars.sh before starting the program.}

a missing dynamic linker:
  like: linux-unloaded
  request: {level: standard, app: /opt/app}
  facts/app:
    like: app-with-no-backend
    program: /opt/app
    host: /opt/app
    path: /opt/app
    problems:
      - kind: missing
        name: /lib/ld-other.so.1
        chain: [/opt/app]
        needed_by: /opt/app
        interpreter: true
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/lib/ld-other.so.1:
          evidence:
            - app needs /lib/ld-other.so.1.
            - That is its dynamic linker, so a shell says "not found" of the program itself. It was
              built for another kind of Linux.
          fixes:
            - {text: 'Use a build for this distribution, or build it here.'}

a plugin needs a function of a newer ggml:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {name: vulkan, path: /opt/app/bin/libggml-vulkan.so}
    problems:
      - kind: symbol
        name: ggml_newer
        chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml-vulkan.so]
        needed_by: /opt/app/bin/libggml-vulkan.so
        backend: /opt/app/bin/libggml-vulkan.so
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda-unloaded
    drivers/1:
      library: /opt/app/bin/libggml-vulkan.so
      path: /opt/app/bin/libggml-vulkan.so
      backend: vulkan
      files: [/opt/app/bin/libggml-vulkan.so]
  expect:
    verdict: inspected
    findings:
      - warning ggml-libraries-mixed@vulkan:
          evidence:
            - /opt/app/bin/libggml-vulkan.so does not belong with /opt/app/bin/libggml-base.so. It
              needs ggml_newer, which that lacks.
      - info library-symbol-missing@plugin <- ggml-libraries-mixed@vulkan: {fixes: []}

a setuid program ignores origin and the library path:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu
    path: /opt/app/bin
    backends: []
    problems:
      - like: problem-missing
        name: libggml.so
        chain: [/opt/app/bin/llama-cli]
        needed_by: /opt/app/bin/llama-cli
        found_in: /opt/app/bin
    setuid: true
    lacks: [base]
  facts/variables/values/LD_LIBRARY_PATH: /opt/app/bin
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app/bin/llama-cli}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/opt/app/bin:
          evidence:
            - llama-cli needs libggml.so.
            - libggml.so is installed in /opt/app/bin, which is not on the library path.
            - The program is setuid or setgid, so the dynamic linker ignores LD_LIBRARY_PATH and $ORIGIN.
          fixes:
            - {text: 'List the folder in /etc/ld.so.conf.d, and run ldconfig.'}

an OpenCL loader that lacks a function:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    problems:
      - kind: version
        name: libOpenCL.so.1
        chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml-opencl.so]
        needed_by: /opt/app/bin/libggml-opencl.so
        path: /home/user/old/libOpenCL.so.1
        version: OPENCL_3.0
        newest: OPENCL_1.0
        backend: /opt/app/bin/libggml-opencl.so
  facts/variables/values/LD_LIBRARY_PATH: /home/user/old
  facts/apis/ggml: {like: ggml-with-cpu-and-opencl-unloaded}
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

an adapter lacks umf:
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    backends/1: {like: sycl-backend}
    hazards:
      - kind: missing
        name: libumf.so.1
        chain:
          - /opt/app/bin/llama-cli
          - /opt/app/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        adapter: libur_adapter_level_zero.so.0
        api: level_zero
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /opt/app/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
      - kind: missing
        name: libumf.so.1
        chain:
          - /opt/app/bin/llama-cli
          - /opt/app/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero_v2.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero_v2.so.0
        adapter: libur_adapter_level_zero_v2.so.0
        api: level_zero
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /opt/app/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
      - kind: missing
        name: libumf.so.1
        chain:
          - /opt/app/bin/llama-cli
          - /opt/app/bin/libggml-sycl.so
          - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
          - /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
        adapter: libur_adapter_opencl.so.0
        api: opencl
        found_in: /opt/intel/oneapi/umf/1.0/lib
        backend: /opt/app/bin/libggml-sycl.so
        mended_by/LD_LIBRARY_PATH: /opt/intel/oneapi/compiler/2025.3/lib:/opt/intel/oneapi/umf/1.0/lib
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
            soname: libsycl.so.8
        name: libsycl.so.8
        backend: /opt/app/bin/libggml-sycl.so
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
      like: sycl-with-sycl-and-no-device
      loader/copies: [/opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
      adapters:
        0/unmet_needs:
          - name: libumf.so.1
            needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
        1/unmet_needs:
          - name: libumf.so.1
            needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
      lacks: [config, listing]
    ggml:
      like: ggml-with-cpu-and-cuda-unloaded
      drivers/1: {like: ggml-driver-sycl, lacks: [listing]}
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
  like: linux-unloaded
  request: {level: standard, app: /opt/prefix}
  facts/app:
    path: /opt/prefix
    program: /opt/prefix/bin/llama-cli
    host: /opt/prefix/bin/llama-cli
    backends: []
    problems:
      - kind: missing
        name: libggml.so
        chain: [/opt/prefix/bin/llama-cli]
        needed_by: /opt/prefix/bin/llama-cli
        found_in: /opt/prefix/lib
        mended_by/LD_LIBRARY_PATH: /kepC:/work/prefix/lib
    hazards: []
    linkage: linked
  facts/variables/values/LD_LIBRARY_PATH: /kept
  facts/apis/ggml:
    like: ggml-without-driver-unloaded
    loader/path: /opt/prefix/bin/llama-cli
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:/opt/prefix/lib:
          fixes:
            - text: 'Add to the library path:'
              command: export LD_LIBRARY_PATH=/kepC:/work/prefix/lib
              env: {LD_LIBRARY_PATH: '/kepC:/work/prefix/lib'}

an old C++ runtime comes first:
  like: linux-unloaded
  request: {level: standard, app: /opt/app}
  facts/app:
    like: app-with-no-backend
    program: /opt/app
    host: /opt/app
    path: /opt/app
    problems:
      - like: problem-version
        chain: [/opt/app]
        needed_by: /opt/app
        path: /opt/conda/libstdc++.so.6
        version: GLIBCXX_3.4.29
        newer_copy: /usr/lib/libstdc++.so.6
  facts/variables/values/LD_LIBRARY_PATH: /opt/conda
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app}
  expect:
    verdict: not-ready
    findings:
      - error libstdcxx-too-old@app:
          title: The C++ runtime is too old for app
          evidence:
            - app needs GLIBCXX_3.4.29, which /opt/conda/libstdc++.so.6 lacks; its newest is GLIBCXX_3.4.
          fixes:
            - text: 'Update that copy, or load a newer one first:'
              command: export LD_PRELOAD=/usr/lib/libstdc++.so.6
              env: {LD_PRELOAD: /usr/lib/libstdc++.so.6}
          about: {api: ggml}
          stops_app: true

libraries that leave functions to others:
  like: linux-unloaded
  request: {level: standard, app: /opt/app}
  facts/app:
    like: app-with-no-backend
    program: /opt/app
    host: /opt/app
    path: /opt/app
    hazards:
      - kind: symbol
        name: never_called
        chain: [/opt/app, /home/user/libcore.so]
        needed_by: /home/user/libcore.so
        lazy: true
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /opt/app}
  expect: {verdict: inspected, findings: []}

oneAPI is not installed:
  like: linux-unloaded
  request: {level: standard, app: /home/user/build/app}
  facts/app:
    like: app-with-sycl
    problems:
      - like: problem-missing
        name: libsycl.so.8
        chain: [/home/user/build/app]
        needed_by: /home/user/build/app
      - like: problem-missing
        name: libsvml.so
        chain: [/home/user/build/app]
        needed_by: /home/user/build/app
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/build/app}
  expect:
    verdict: not-ready
    findings:
      - error oneapi-runtime-not-found@app:absent:
          evidence:
            - app needs libsycl.so.8.
            - 'Not found: libsycl.so.8, libsvml.so.'
            - It is not in the system's folders or the usual places.
          fixes:
            - {text: 'Install these parts of oneAPI, and source its setvars.sh.'}
          stops_app: true

real libraries of two releases:
  like: linux-unloaded
  request: {level: standard, app: /opt/llama-9222}
  facts/app:
    like: llama-cli-with-cpu
    path: /opt/llama-9222
    program: /opt/app/bin/llama-server
    host: /opt/app/bin/llama-server
    backends:
      0/libraries: [/opt/app/lib/libggml-base.so.0]
      '1': {like: blas-backend, libraries: [/opt/app/lib/libggml-base.so.0]}
      '2': {like: vulkan-backend, libraries: [/opt/app/lib/libggml-base.so.0]}
    problems:
      - kind: symbol
        name: gguf_init_from_file_ptr
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: ggml_gated_delta_net
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: gguf_write_to_file_ptr
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: ggml_backend_meta_device
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: ggml_build_forward_select
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: ggml_mul_mat_set_hint
        chain: [/opt/app/bin/llama-server, /opt/app/lib/libllama.so.0]
        needed_by: /opt/app/lib/libllama.so.0
      - kind: symbol
        name: quantize_row_nvfp4_ref
        chain:
          - /opt/app/bin/llama-server
          - /opt/app/lib/libllama-common.so.0
          - /opt/app/lib/libggml.so.0
          - /opt/app/lib/libggml-cpu.so.0
        needed_by: /opt/app/lib/libggml-cpu.so.0
    hazards:
      - like: hazard-shadowed
        name: libggml-base.so.0
        chain: [/opt/app/bin/llama-server]
        needed_by: /opt/app/bin/llama-server
        path: /opt/app/lib/libggml-base.so.0
        own: /opt/app/lib/libggml-base.so.0
  facts/variables/values/LD_PRELOAD: /opt/app/lib/libggml-base.so.0
  facts/apis/ggml:
    like: windows-ggml-with-cpu-unloaded
    loader/path: /opt/app/bin/llama-server
    drivers:
      - {like: ggml-driver-cpu, lacks: [listing]}
      - {like: ggml-driver-blas, lacks: [listing]}
      - {like: ggml-driver-vulkan, lacks: [listing]}
    shadowed: true
  expect:
    verdict: not-ready
    findings:
      - error dll-shadowing@later
      - error library-symbol-missing@app <- dll-shadowing@later:
          evidence:
            - llama-server > libllama.so.0 needs gguf_init_from_file_ptr, which no library defines.
            - llama-server > libllama.so.0 needs ggml_gated_delta_net, which no library defines.
            - llama-server > libllama.so.0 needs gguf_write_to_file_ptr, which no library defines.
            - llama-server > libllama.so.0 needs ggml_backend_meta_device, which no library defines.
            - llama-server > libllama.so.0 needs ggml_build_forward_select, which no library defines.
            - llama-server > libllama.so.0 needs ggml_mul_mat_set_hint, which no library defines.
            - The JSON report has the rest.

the app's C++ runtime is too old for a driver that matters (libstdcxx-too-old):
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    hazards:
      - {like: hazard-version}
      - {like: hazard-version, version: CXXABI_1.3.8, lacks: [newest]}
      - {like: hazard-version, version: CXXABI_1.3.9, lacks: [newest]}
      - {like: hazard-version, version: GLIBCXX_3.4.29}
      - {like: hazard-version, version: GLIBCXX_3.4.18}
      - {like: hazard-version, version: GLIBCXX_3.4.9}
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/nodes/list: [{like: node-render}]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-unloaded}
    ggml: {like: ggml-with-cpu-and-opencl-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning libstdcxx-too-old:
          evidence:
            - The app loads its C++ runtime first, and the driver has to use that.
            - libigdrcl.so needs GLIBCXX_3.4.20, which /opt/app/bin/libstdc++.so.6 lacks; its newest
              is GLIBCXX_3.4.
            - libigdrcl.so needs CXXABI_1.3.8, which /opt/app/bin/libstdc++.so.6 lacks.
            - libigdrcl.so needs CXXABI_1.3.9, which /opt/app/bin/libstdc++.so.6 lacks.
            - libigdrcl.so needs GLIBCXX_3.4.29, which /opt/app/bin/libstdc++.so.6 lacks; its newest
              is GLIBCXX_3.4.
            - libigdrcl.so needs GLIBCXX_3.4.18, which /opt/app/bin/libstdc++.so.6 lacks; its newest
              is GLIBCXX_3.4.
            - The JSON report has the rest.
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086

the app's C++ runtime is too old for a driver that matters (no finding):
  like: linux-unloaded
  request: {level: standard, app: /opt/app/bin}
  facts/app:
    like: llama-cli-with-cpu-and-opencl
    hazards:
      - {like: hazard-version}
      - {like: hazard-version, version: CXXABI_1.3.8, lacks: [newest]}
  facts/pci/gpus:
    - like: arc-a770
      vendor_id: '1002'
      name: AMD GPU
      name_is_generic: true
      driver: amdgpu
      can_compute: false
      lacks: [family, discrete, legacy, level_zero, first_kernel, first_runtime]
  facts/nodes/list: [{like: node-render}, {like: node-kfd}]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-unloaded}
    ggml: {like: ggml-with-cpu-and-opencl-unloaded}
  expect: {verdict: inspected, findings: []}

the loader of another oneAPI release:
  like: linux-unloaded
  request: {level: standard, app: /home/user/build/app}
  facts/app:
    like: app-with-sycl
    problems:
      - kind: symbol
        name: urBindlessImagesImportExternalMemoryExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesMapExternalLinearMemoryExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesReleaseExternalMemoryExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesFreeMappedLinearMemoryExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesSupportsImportingHandleTypeExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesImportExternalSemaphoreExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
      - kind: symbol
        name: urBindlessImagesReleaseExternalSemaphoreExp
        chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
        needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
        version: LIBUR_LOADER_0.12
        library: libur_loader.so.0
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
      like: sycl-with-sycl-and-no-device
      loader/copies: [/opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
      components/1/path: /opt/oneapi-2024/lib/libur_loader.so.0.9.8
      lacks: [config, listing]
    ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/build/app}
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
  like: linux-unloaded
  request: {level: standard, app: /home/user/build/app}
  facts/app:
    like: app-with-sycl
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
      loader/copies: {'1': /opt/oneapi-2024/lib/libOpenCL.so.1, '2': /lib/libOpenCL.so.1}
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
    ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/build/app}
  expect:
    verdict: inspected
    findings:
      - warning oneapi-mixed-install@later:
          evidence:
            - The runtime is /opt/oneapi/lib/libsycl.so.8.0.0.
            - It would load /opt/oneapi-2024/lib/libsycl.so.7.2.0.
          fixes:
            - text: Start a fresh shell, leave any conda environment, and source the setvars.sh of
                one installation.
