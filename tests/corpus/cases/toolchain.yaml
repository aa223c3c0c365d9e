# The SYCL compiler, and build folders.

a SYCL build with gcc is examined unasked:
  like: linux-with-pocl
  request/app: /home/user/my build
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE, GGML_SYCL]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Release
    cxx: {path: /usr/bin/g++, id: GNU, version: 12.2.0, takes_sycl_flag: false}
    flags: {CMAKE_CXX_FLAGS_DEBUG: -g, CMAKE_CXX_FLAGS_RELEASE: -O3 -DNDEBUG}
    configuration: Release
    has_sycl_backend: false
    unbuilt: true
  facts/toolchain:
    like: toolchain
    passed_over:
      - origin: cache
        name: /usr/bin/g++
        path: /usr/bin/g++
        command: [/usr/bin/g++]
        job:
          result:
            lines: ['g++: error: unrecognized command-line option ‘-fsycl’']
            errors: ['g++: error: unrecognized command-line option ‘-fsycl’']
            status: 1
          step: identify
          outcome: finished
          output: |
            g++: error: unrecognized command-line option ‘-fsycl’
        starts: true
        version: g++ (Debian 12.2.0-14+deb12u1) 12.2.0
  expect:
    verdict: not-ready
    findings:
      - error sycl-compiler-missing
      - warning check-incomplete
      - info build-config-ignored
      - info app-not-tested

a compiler that is not activated:
  like: linux-with-toolchain
  facts/oneapi/installations:
    - folder: /opt/intel/oneapi/compiler/2025.3/lib
      runtime: libsycl.so.8
      setvars: /opt/intel/oneapi/setvars.sh
  facts/toolchain:
    passed_over:
      - origin: PATH
        name: clang++
        path: /usr/bin/clang++
        command: [/usr/bin/clang++]
        job:
          result:
            lines: ['/tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp']
            errors: ['/tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp']
            status: 1
          step: identify
          outcome: finished
          output: |
            /tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp
            #error there is no sycl/sycl.hpp
             ^
            1 error generated.
        starts: true
        version: Debian clang version 14.0.6
    compiler:
      origin: installed
      name: /opt/intel/oneapi/compiler/2025.3/lib/../bin/icpx
      path: /opt/intel/oneapi/compiler/2025.3/bin/icpx
      command: [/opt/intel/oneapi/compiler/2025.3/bin/icpx]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning sycl-compiler-missing:
          evidence:
            - /opt/intel/oneapi/compiler/2025.3/bin/icpx is installed but not activated. doctor tested
              that one.
          fixes:
            - text: 'Activate oneAPI in each new shell:'
              command: source /opt/intel/oneapi/setvars.sh
      - info oneapi-runtime-not-found

a compiler that prints for ever is stopped:
  like: bare-linux
  request: {toolchain: true, devices: [cuda]}
  facts/toolchain:
    like: toolchain
    builds:
      '0':
        like: trial-build-compile
        job:
          result: {lines: ['error: x'], errors: ['error: x', 'error: x']}
          command:
            - /opt/drivers/icpx
            - -O3
            - -DNDEBUG
            - -std=gnu++17
            - -fsycl
            - -c
            - /tmp/doctor-scratch/test.cpp
            - -o
            - /tmp/doctor-scratch/release.o
          outcome: died
          output: |
            error: x
          crash: {like: app-hang, frames/0: {function: __poll, line: 29}}
          lacks: [reason]
      '1':
        stage: compile
        job:
          result: {like: nothing, lines: ['error: x'], errors: ['error: x', 'error: x']}
          command:
            - /opt/drivers/icpx
            - -D_GLIBCXX_ASSERTIONS
            - -g
            - -std=gnu++17
            - -fsycl
            - -c
            - /tmp/doctor-scratch/test.cpp
            - -o
            - /tmp/doctor-scratch/debug.o
          step: compile
          last: {step: compile, subject: Debug}
          outcome: died
          output: |
            error: x
          crash: {like: app-hang, frames/0: {function: __poll, line: 29}}
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@compile:
          evidence:
            - icpx made no progress for 3 s, and was stopped.
            - 'The flags of Release: -O3 -DNDEBUG'
            - 'The flags of Debug: -D_GLIBCXX_ASSERTIONS -g'
          fixes:
            - {text: 'If the machine is only slow, raise --timeout.'}
      - error requirement-unmet@cuda
    summary: 'Not ready: 2 errors. Narrowed by --device cuda.'

a deadline leaves the test incomplete:
  like: bare-linux
  request: {deadline: 1.0, toolchain: true}
  facts/toolchain:
    like: toolchain
    builds:
      - {like: trial-build-compile}
      - like: trial-build-compile
        configuration: Debug
        definitions: [-D_GLIBCXX_ASSERTIONS]
        flags: [-g]
        job/last/subject: Debug
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          evidence:
            - The test of the SYCL compiler did not get past the step "compile".
    summary: 'Unknown: the check is incomplete.'

a Debug build of the SYCL backend with the compiler of 2025.1:
  like: linux-with-toolchain
  request/app: /home/user/my build
  facts/variables/values/LD_LIBRARY_PATH: /opt/dpcpp-2025.1/lib
  facts/apis:
    opencl:
      like: opencl-with-intelocl
      loader:
        path: /opt/dpcpp-2025.1/lib/libOpenCL.so.1
        real_path: /opt/dpcpp-2025.1/lib/libOpenCL.so.1.0.0
        copies/0: /opt/dpcpp-2025.1/lib/libOpenCL.so.1
        vendor_folder: /opt/dpcpp-2025.1/etc/OpenCL/vendors
      drivers:
        - library: /opt/dpcpp-2025.1/lib/intel-ocl-cpu/libintelocl.so
          source: /opt/dpcpp-2025.1/etc/OpenCL/vendors/intel-ocl-cpu.icd
          path: /opt/dpcpp-2025.1/lib/intel-ocl-cpu/libintelocl.so.2025.19.3.0
      vendor_folder: /opt/dpcpp-2025.1/etc/OpenCL/vendors
      devices/0:
        driver_version: 2025.19.3.0.17_230222
        library: /opt/dpcpp-2025.1/lib/intel-ocl-cpu/libintelocl.so
        driver: /opt/dpcpp-2025.1/lib/intel-ocl-cpu/libintelocl.so
      listing/result:
        loader/path: /opt/dpcpp-2025.1/lib/libOpenCL.so.1
        platforms/0/library: /opt/dpcpp-2025.1/lib/intel-ocl-cpu/libintelocl.so
    sycl:
      like: sycl-with-sycl
      loader:
        path: /opt/dpcpp-2025.1/lib/libsycl.so.8
        real_path: /opt/dpcpp-2025.1/lib/libsycl.so.8.0.0
        copies: [/opt/dpcpp-2025.1/lib/libsycl.so.8]
      drivers/0/path: /opt/dpcpp-2025.1/lib/libsycl.so.8.0.0
      components:
        0/path: /opt/dpcpp-2025.1/lib/libsycl.so.8.0.0
        1/path: /opt/dpcpp-2025.1/lib/libur_loader.so.0.11.10
      adapters:
        0/path: /opt/dpcpp-2025.1/lib/libur_adapter_level_zero.so.0.11.10
        1/path: /opt/dpcpp-2025.1/lib/libur_adapter_opencl.so.0.11.10
      config: {path: /opt/dpcpp-2025.1/lib/sycl.conf, settings: {}}
      devices/0/driver_version: 2025.19.3.0.17_230222
      listing/result/loader/path: /opt/dpcpp-2025.1/lib/libsycl.so.8
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE, GGML_SYCL]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    cxx:
      path: /opt/dpcpp-2025.1/bin/icpx
      id: IntelLLVM
      version: 2025.1.0
      takes_sycl_flag: true
    flags:
      CMAKE_CXX_FLAGS: --gcc-toolchain=/opt/dpcpp-2025.1 --sysroot=/opt/dpcpp-2025.1/x86_64-conda-linux-gnu/sysroot
        -target x86_64-conda-linux-gnu
      CMAKE_CXX_FLAGS_DEBUG: -g
      CMAKE_CXX_FLAGS_RELEASE: -O3 -DNDEBUG
    configuration: Debug
    has_sycl_backend: false
    unbuilt: true
  facts/toolchain:
    compiler:
      origin: cache
      name: /opt/dpcpp-2025.1/bin/icpx
      path: /opt/dpcpp-2025.1/bin/icpx
      command: [/opt/dpcpp-2025.1/bin/icpx]
      version: Intel(R) oneAPI DPC++/C++ Compiler 2025.1.0 (2025.1.0.20250317)
    builds:
      '0':
        flags:
          - --gcc-toolchain=/opt/dpcpp-2025.1
          - --sysroot=/opt/dpcpp-2025.1/x86_64-conda-linux-gnu/sysroot
          - -target
          - x86_64-conda-linux-gnu
          - -O3
          - -DNDEBUG
        job/result/said_device: AMD EPYC
      '1':
        flags:
          - --gcc-toolchain=/opt/dpcpp-2025.1
          - --sysroot=/opt/dpcpp-2025.1/x86_64-conda-linux-gnu/sysroot
          - -target
          - x86_64-conda-linux-gnu
          - -g
          - -U_GLIBCXX_ASSERTIONS
        job/result/said_device: AMD EPYC
        with_assertions:
          stage: compile
          job:
            result:
              lines:
                - 'icpx: remark: note that use of ''-g'' without any optimization-level option will
                  turn off most compiler optimizations similar to use of ''-O0''; use ''-Rno-debug-disables-optimization''
                  to disable this remark [-Rdebug-disables-optimization]'
              errors:
                - '/opt/dpcpp-2025.1/lib/gcc/x86_64-conda-linux-gnu/12.4.0/../../../gcc/x86_64-conda-linux-gnu/12.4.0/include/c++/array:217:2:
                  error: SYCL kernel cannot call an undefined function without SYCL_EXTERNAL attribute'
              status: 1
            command:
              - /opt/dpcpp-2025.1/bin/icpx
              - -D_GLIBCXX_ASSERTIONS
              - --gcc-toolchain=/opt/dpcpp-2025.1
              - --sysroot=/opt/dpcpp-2025.1/x86_64-conda-linux-gnu/sysroot
              - -target
              - x86_64-conda-linux-gnu
              - -g
              - -std=gnu++17
              - -fsycl
              - -c
              - /tmp/doctor-scratch/test.cpp
              - -o
              - /tmp/doctor-scratch/debug.o
            step: compile
            outcome: finished
            output: |
              1 error generated.
  expect:
    verdict: not-ready
    findings:
      - error sycl-debug-assertions
      - warning check-incomplete
      - info ggml-backend-would-fail@sycl
      - info app-not-tested

a debug build without symbols is mended (CMAKE_C_FLAGS_DEBUG=-g):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: []
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: false
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing:
          title: app has no debug symbols
          evidence:
            - The flags of Debug have -g, so they were stripped afterwards.
          fixes:
            - text: 'Build again:'
              command: rm '/home/user/my build/bin/app' && cmake --build '/home/user/my build'

a debug build without symbols is mended (no finding):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: []
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: true
        has_debug_info: true
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect: {verdict: inspected, findings: []}

a debug build without symbols is mended (has symbols, CMAKE_C_FLAGS_DEBUG=-g):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: true
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing:
          evidence:
            - The flags of Debug have -g, so the build has not been run to its end since they were
              set, or the symbols were stripped afterwards.

a debug build without symbols is mended (CMAKE_C_FLAGS=-s):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS: -s
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: false
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing:
          evidence:
            - CMAKE_C_FLAGS is "-s", which makes the linker strip them.

a debug build without symbols is mended (CMAKE_C_FLAGS_DEBUG=-O0):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -O0
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: true
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing:
          evidence:
            - The configuration is Debug, whose flags have no -g.
          fixes:
            - text: 'To get them:'
              command: cmake '-DCMAKE_C_FLAGS_DEBUG=-O0 -g' '-DCMAKE_CXX_FLAGS_DEBUG=-g' '/home/user/my
                build' && cmake --build '/home/user/my build'

a debug build without symbols is mended (CMAKE_EXE_LINKER_FLAGS=-Wl,-O1,-s):
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
      CMAKE_EXE_LINKER_FLAGS: -Wl,-O1,-s
    binaries:
      - has_symbols: false
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing

a missing driver takes the blame for no device:
  like: linux-with-radeon
  request/toolchain: true
  facts/pci/gpus/0:
    vendor_id: '8086'
    device_id: ff20
    level_zero: true
    name: Intel GPU
    name_is_generic: true
    driver: i915
  facts/apis/opencl: {like: opencl-with-pocl}
  facts/nodes/list: [{like: node-render}]
  facts/toolchain:
    like: toolchain
    builds:
      '0':
        stage: device
        job/result: {like: nothing, said_no_device: none, status: 1}
      '1':
        stage: device
        job/result: {like: nothing, said_no_device: none, status: 1}
  facts/experiments: [{like: experiment-register-failed}]
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086
      - error gpu-unusable@0000:03:00.0 <- level-zero-missing@8086
      - error sycl-toolchain-failed@device <- level-zero-missing@8086:
          evidence:
            - It builds and starts, so the compiler is not at fault.
            - SYCL throws "none"
          fixes: []
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for Intel GPU
        level_zero: not listed, needed, No Level Zero driver is installed for Intel GPU
        vulkan: not listed, needed, No Vulkan driver is registered for Intel GPU
        sycl: not listed, No Level Zero driver is installed for Intel GPU

an unbuilt folder is never ready:
  like: linux-with-toolchain
  request/app: /home/user/my build
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Release
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    configuration: Release
    has_sycl_backend: false
    unbuilt: true
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          evidence:
            - /home/user/my build is configured, and has no program or library yet.
      - info build-config-ignored
      - info app-not-tested

config debug does nothing with makefiles:
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Release
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: true
        has_debug_info: false
        path: /home/user/my build/bin/app
    configuration: Release
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - info build-config-ignored:
          title: --config Debug has no effect on this build
          evidence:
            - The generator Unix Makefiles builds only CMAKE_BUILD_TYPE, which is Release (ggml and
              llama.cpp set that when none is given), and ignores `cmake --build --config`.
          fixes:
            - text: 'For a Debug build:'
              command: cmake '-DCMAKE_BUILD_TYPE=Debug' '/home/user/my build' && cmake --build '/home/user/my
                build'
      - info debug-symbols-missing

each step is told apart (stage results):
  like: linux-with-toolchain
  facts/toolchain/builds:
    '0': {stage: results, job/result/said_device: X}
    '1': {stage: results, job/result/said_device: X}
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@results:
          title: A small SYCL program computes wrong results
          evidence:
            - It builds, and runs on X.
          fixes:
            - {text: Update that device's driver.}
            - {text: Or choose another device with ONEAPI_DEVICE_SELECTOR.}
          about: {api: sycl}

each step is told apart (signal SIGABRT):
  like: linux-with-toolchain
  facts/toolchain/builds:
    '0': {stage: device, job/result: {like: nothing, signal: SIGABRT}}
    '1': {stage: device, job/result: {like: nothing, signal: SIGABRT}}
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@device:
          evidence:
            - It builds and starts, so the compiler is not at fault.
            - The program dies of SIGABRT.
          fixes:
            - text: 'Install a driver that SYCL can use: Intel''s compute runtime for a GPU, or Intel''s
                OpenCL runtime for the CPU.'

each step is told apart (step compile):
  like: linux-with-toolchain
  facts/toolchain/builds/0:
    stage: compile
    job:
      result: {like: nothing, signal: SIGSEGV}
      command:
        - /opt/drivers/icpx
        - -O3
        - -DNDEBUG
        - -std=gnu++17
        - -fsycl
        - -c
        - /tmp/doctor-scratch/test.cpp
        - -o
        - /tmp/doctor-scratch/release.o
      step: compile
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@compile:
          evidence:
            - icpx dies of SIGSEGV.
            - 'The flags of Release: -O3 -DNDEBUG'

each step is told apart (step link):
  like: linux-with-toolchain
  facts/toolchain/builds/1:
    stage: link
    job:
      result: {like: nothing, lines: ['ld: bad'], errors: ['ld: bad'], status: 1}
      command:
        - /opt/drivers/icpx
        - -g
        - -fsycl
        - /tmp/doctor-scratch/debug.o
        - -o
        - /tmp/doctor-scratch/debug
      step: link
      output: |
        ld: bad
    cure_failed: true
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@link:
          evidence:
            - icpx ends with status 1.
            - 'The flags of Debug: -D_GLIBCXX_ASSERTIONS -g'
          fixes:
            - {text: Adding -U_GLIBCXX_ASSERTIONS., tried: failed}
            - text: Start a fresh shell, source the setvars.sh of one oneAPI release, and try again
                without flags of your own. If it still fails, reinstall the compiler.

each step is told apart (stage start):
  like: linux-with-toolchain
  facts/toolchain/builds:
    '0':
      stage: start
      job/result: {like: nothing, not_started: No such file or directory}
    '1':
      stage: start
      job/result: {like: nothing, not_started: No such file or directory}
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@start:
          evidence:
            - 'The program cannot be started: No such file or directory.'

each step is told apart (command -E):
  like: linux-with-toolchain
  facts/toolchain:
    compiler/job:
      result: {lines: ['error: no headers'], errors: ['error: no headers'], status: 1}
      command:
        - /opt/drivers/icpx
        - -fsycl
        - -E
        - -o
        - probe.ii
        - /tmp/doctor-scratch/probe.cpp
      output: |
        error: no headers
    lacks: [builds]
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@identify

each step is told apart (command --version):
  like: linux-with-toolchain
  facts/toolchain:
    compiler:
      job:
        result: {lines: [Stand-in 1.0], status: 127}
        command: [/opt/drivers/icpx, --version]
        output: |
          Stand-in 1.0
          no libz
      lacks: [starts, version]
    lacks: [builds]
  expect:
    verdict: not-ready
    findings:
      - error sycl-toolchain-failed@identify:
          evidence:
            - The compiler is /opt/drivers/icpx.
            - icpx ends with status 127.
          fixes:
            - text: Start a fresh shell, source the setvars.sh of one oneAPI release, and try again
                without flags of your own. If it still fails, reinstall the compiler.

no compiler is an error:
  like: linux-with-pocl
  request/toolchain: true
  facts/toolchain/passed_over:
    - origin: CXX
      name: /usr/bin/g++
      path: /usr/bin/g++
      command: [/usr/bin/g++]
      job:
        result:
          lines: ['g++: error: unrecognized command-line option ‘-fsycl’']
          errors: ['g++: error: unrecognized command-line option ‘-fsycl’']
          status: 1
        step: identify
        outcome: finished
        output: |
          g++: error: unrecognized command-line option ‘-fsycl’
      starts: true
      version: g++ (Debian 12.2.0-14+deb12u1) 12.2.0
    - origin: PATH
      name: clang++
      path: /usr/bin/clang++
      command: [/usr/bin/clang++]
      job:
        result:
          lines: ['/tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp']
          errors: ['/tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp']
          status: 1
        step: identify
        outcome: finished
        output: |
          /tmp/doctor-scratch/probe.cpp:6:2: error: there is no sycl/sycl.hpp
          #error there is no sycl/sycl.hpp
           ^
          1 error generated.
      starts: true
      version: Debian clang version 14.0.6
  expect:
    verdict: not-ready
    findings:
      - error sycl-compiler-missing:
          title: No SYCL compiler was found
          evidence:
            - '/usr/bin/g++, from CXX, has no SYCL: unrecognized command-line option ‘-fsycl’.'
            - '/usr/bin/clang++ has no SYCL: there is no sycl/sycl.hpp.'
            - There is no icpx on PATH or in the folders of oneAPI.
          fixes:
            - text: Install Intel's oneAPI DPC++ compiler and source its setvars.sh, or name another
                in CXX.

odd caches do no harm (build-config-ignored):
  like: linux-unloaded
  request: {level: standard, app: /home/user/debug}
  facts/app:
    like: app-with-no-backend
    path: /home/user/debug
    program: /home/user/debug/bin/app
    host: /home/user/debug/bin/app
  facts/cmake:
    folder: /home/user/debug
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Release
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - {has_symbols: true, has_debug_info: false, path: /home/user/debug/bin/app}
    configuration: Release
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/debug/bin/app}
  expect:
    verdict: inspected
    findings:
      - warning build-config-ignored:
          evidence:
            - The generator Unix Makefiles builds only CMAKE_BUILD_TYPE, which is Release (ggml and
              llama.cpp set that when none is given), and ignores `cmake --build --config`.
            - The folder's name says that Debug was wanted.
          fixes:
            - text: 'For a Debug build:'
              command: cmake '-DCMAKE_BUILD_TYPE=Debug' /home/user/debug && cmake --build /home/user/debug
      - warning debug-symbols-missing <- build-config-ignored

odd caches do no harm (no finding):
  like: linux-unloaded
  request: {level: standard, app: /home/user/debug}
  facts/app:
    like: app-with-no-backend
    path: /home/user/debug
    program: /home/user/debug/bin/app
    host: /home/user/debug/bin/app
  facts/cmake:
    folder: /home/user/debug
    options: []
    damage: it names no generator
    multi_config: false
    flags: {}
    binaries:
      - {has_symbols: true, has_debug_info: false, path: /home/user/debug/bin/app}
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded, loader/path: /home/user/debug/bin/app}
  expect: {verdict: inspected, findings: []}

a build folder with several configurations:
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build/bin/Release/app}
  facts/app:
    like: app-with-no-backend
    program: /home/user/my build/bin/Release/app
    host: /home/user/my build/bin/Release/app
    path: /home/user/my build/bin/Release/app
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Ninja Multi-Config
    multi_config: true
    build_type: Release
    configuration_types: Debug;Release;RelWithDebInfo
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: true
        has_debug_info: false
        path: /home/user/my build/bin/Release/app
    configuration: Release
    has_sycl_backend: false
  facts/apis/ggml:
    like: ggml-without-driver-unloaded
    loader/path: /home/user/my build/bin/Release/app
  expect:
    verdict: inspected
    findings:
      - info debug-symbols-missing:
          fixes:
            - text: 'To get them:'
              command: cmake --build '/home/user/my build' --config RelWithDebInfo

symbols in a separate file:
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    flags:
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries:
      - has_symbols: false
        has_debug_info: false
        debug_link: app.debug
        path: /home/user/my build/bin/app
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: inspected
    findings:
      - warning debug-symbols-missing:
          evidence:
            - They were moved to app.debug, which is missing or from another build.

the cache alone foresees case e:
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE, GGML_SYCL]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    cxx:
      path: /opt/dpcpp-2025.1/bin/icpx
      id: IntelLLVM
      version: 2025.1.0
      takes_sycl_flag: true
    flags:
      CMAKE_CXX_FLAGS_DEBUG: -g
      CMAKE_CXX_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries: []
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: unknown
    findings:
      - warning sycl-debug-assertions:
          evidence:
            - This is a Debug build with GGML_SYCL=ON, so ggml defines _GLIBCXX_ASSERTIONS. Intel's
              compiler 2025.1.0 is older than 2025.3, the first release known to accept that in a
              kernel.
          fixes:
            - text: 'To find out:'
              command: doctor --app '/home/user/my build' --toolchain
            - text: 'Add -U_GLIBCXX_ASSERTIONS to the C++ flags:'
              command: cmake '-DCMAKE_CXX_FLAGS_DEBUG=-g -U_GLIBCXX_ASSERTIONS' '/home/user/my build'
                && cmake --build '/home/user/my build'
      - warning check-incomplete
    summary: 'Unknown: the check is incomplete, 1 warning.'

the cache alone shows a compiler without SYCL:
  like: linux-unloaded
  request: {level: standard, app: /home/user/my build}
  facts/app: {like: app-with-no-backend}
  facts/cmake:
    folder: /home/user/my build
    options: [GGML_NATIVE, GGML_SYCL]
    source: /home/user/source
    generator: Unix Makefiles
    multi_config: false
    build_type: Debug
    c: {path: /usr/bin/cc, id: GNU, version: 12.2.0}
    cxx: {path: /usr/bin/g++, id: GNU, version: 12.2.0, takes_sycl_flag: false}
    flags:
      CMAKE_CXX_FLAGS_DEBUG: -g
      CMAKE_CXX_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_DEBUG: -g
      CMAKE_C_FLAGS_RELEASE: -O3 -DNDEBUG
      CMAKE_C_FLAGS_RELWITHDEBINFO: -O2 -g -DNDEBUG
    binaries: []
    configuration: Debug
    has_sycl_backend: false
  facts/apis/ggml: {like: ggml-without-driver-unloaded}
  expect:
    verdict: not-ready
    findings:
      - error sycl-compiler-missing:
          evidence:
            - /usr/bin/g++, from CMakeCache.txt, does not take -fsycl.
          fixes:
            - text: 'With oneAPI installed and activated, configure a new folder, adding your other
                options. CMake would drop them on a change of compiler in this one:'
              command: cmake -S /home/user/source -B '/home/user/my build-sycl' -DCMAKE_CXX_COMPILER=icpx
                -DGGML_SYCL=ON
      - warning check-incomplete:
          evidence:
            - /home/user/my build is configured with GGML_SYCL=ON, and has no libggml-sycl.
          fixes:
            - text: 'Build it, and run doctor again:'
              command: cmake --build '/home/user/my build'

the experiment decides and not the wording:
  like: linux-with-toolchain
  facts/toolchain/builds/1:
    flags/1: -U_GLIBCXX_ASSERTIONS
    with_assertions:
      stage: compile
      job:
        result: {lines: [Fehler], status: 1}
        command:
          - /opt/drivers/icpx
          - -D_GLIBCXX_ASSERTIONS
          - -g
          - -std=gnu++17
          - -fsycl
          - -c
          - /tmp/doctor-scratch/test.cpp
          - -o
          - /tmp/doctor-scratch/debug.o
        step: compile
        outcome: finished
        output: |
          Fehler
  expect:
    verdict: not-ready
    findings:
      - error sycl-debug-assertions:
          title: Debug builds of SYCL code fail
          evidence:
            - With _GLIBCXX_ASSERTIONS, which ggml defines in Debug, /opt/drivers/icpx cannot compile
              a kernel that indexes a std::array.
            - 'The flags of Debug: -D_GLIBCXX_ASSERTIONS -g'
            - icpx ends with status 1.
          fixes:
            - text: 'Add -U_GLIBCXX_ASSERTIONS to the C++ flags:'
              command: cmake -B build '-DCMAKE_CXX_FLAGS_DEBUG=-g -U_GLIBCXX_ASSERTIONS'
              tried: worked
              seen: ['With it, the test program builds and computes the right results.']
