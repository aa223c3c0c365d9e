# What is known of one API, for facts/apis/NAME.

cuda-with-cuda:
  like: cuda-without-loader
  loader:
    path: /lib/x86_64-linux-gnu/libcuda.so.1
    real_path: /usr/lib/x86_64-linux-gnu/libcuda.so.1
    copies: [/lib/x86_64-linux-gnu/libcuda.so.1]
  drivers: [{library: libcuda.so.1, path: /usr/lib/x86_64-linux-gnu/libcuda.so.1}]
  devices: [{like: cuda-device-test-gpu}]
  listing/result: {like: nothing, loader/path: /lib/x86_64-linux-gnu/libcuda.so.1}

cuda-with-cuda-and-no-device:
  like: cuda-with-cuda
  devices: []
  listing/result/init_error: {step: load, subject: libcuda.so.1, call: cuInit, code: 100}

cuda-without-loader:
  like: sycl-without-loader
  loader/name: libcuda.so.1
  api: cuda
  listing/result/loader/error: 'libcuda.so.1: cannot open shared object file: No such file or directory'

cuda-without-loader-unloaded:
  like: cuda-without-loader
  lacks: [listing]

ggml-with-cpu:
  like: ggml-with-cpu-and-cuda
  drivers: [{like: ggml-driver-cpu}]

ggml-with-cpu-and-blas-and-vulkan:
  like: ggml-with-cpu-and-sycl
  loader/path: /opt/llama-9222/bin/llama-bench
  drivers:
    - like: ggml-driver-blas
      library: /opt/llama-9222/lib/libggml-cpu.so.0
      path: /opt/llama-9222/lib/libggml-cpu.so.0
      backend: cpu
      files: [/opt/llama-9222/lib/libggml-cpu.so.0]
      listing/result/registered/0: {library: /opt/llama-9222/lib/libggml-cpu.so.0, backend: cpu}
    - {like: ggml-driver-blas}
    - like: ggml-driver-blas
      library: /opt/llama-9222/lib/libggml-vulkan.so.0
      path: /opt/llama-9222/lib/libggml-vulkan.so.0
      backend: vulkan
      files: [/opt/llama-9222/lib/libggml-vulkan.so.0]
      listing/result: {declined: its ggml_backend_vk_reg returns nothing, lacks: [registered]}
  devices:
    '0':
      id: ggml:BLAS
      label: BLAS
      name: MKL
      backend: blas
      library: /opt/llama-9222/lib/libggml-blas.so.0
      driver: /opt/llama-9222/lib/libggml-blas.so.0
      skipped: '`doctor devices` runs no kernel'
    '1':
      like: ggml-device-cpu
      library: /opt/llama-9222/lib/libggml-cpu.so.0
      driver: /opt/llama-9222/lib/libggml-cpu.so.0
      skipped: '`doctor devices` runs no kernel'
      lacks: [checks]
  listing:
    result:
      loader/path: /opt/llama-9222/lib/libggml-base.so.0
      version: 0.12.0
      registered:
        '0': {library: /opt/llama-9222/lib/libggml-blas.so.0, backend: blas}
        '1': {library: /opt/llama-9222/lib/libggml-cpu.so.0, backend: cpu}
    lacks: [output, output_bytes]

ggml-with-cpu-and-cuda:
  loader: {name: ggml, path: /opt/app/bin/whisper-cli}
  drivers:
    - {like: ggml-driver-cpu}
    - like: ggml-driver-cuda
      listing/result:
        files/0/score: 1
        registered/0: {api_version: 1, library: /opt/app/bin/libggml-cuda.so}
  apart: false
  shadowed: false
  api: ggml
  devices: [{like: ggml-device-cpu}]
  listing: {like: ggml-listing-that-passes}

ggml-with-cpu-and-cuda-unloaded:
  like: ggml-without-driver
  loader/path: /home/user/build/bin/llama-cli
  drivers:
    - library: /home/user/build/bin/libggml-cpu.so
      path: /home/user/build/bin/libggml-cpu.so
      backend: cpu
      plugin: true
      files: [/home/user/build/bin/libggml-cpu.so]
    - library: /home/user/build/bin/libggml-cuda.so
      path: /home/user/build/bin/libggml-cuda.so
      backend: cuda
      plugin: true
      files: [/home/user/build/bin/libggml-cuda.so]
  lacks: [listing, not_started]

ggml-with-cpu-and-hip:
  like: ggml-with-cpu
  loader/path: /opt/ollama/lib/ollama/llama-server
  drivers:
    '0':
      library: /opt/ollama/lib/ollama/libggml-cpu.so
      path: /opt/ollama/lib/ollama/libggml-cpu.so
      plugin: true
      files: [/opt/ollama/lib/ollama/libggml-cpu.so]
      listing/result:
        loader/path: /opt/ollama/lib/ollama/libggml-base.so.0
        files: [{path: /opt/ollama/lib/ollama/libggml-cpu.so}]
    '1': {like: ggml-driver-hip}
  apart: true
  devices:
    0/driver: /opt/ollama/lib/ollama/libggml-cpu.so
    '1':
      like: ggml-device-sycl
      id: ggml:ROCm0
      label: ROCm0
      backend: hip
      library: /opt/ollama/lib/ollama/gpu/libggml-hip.so
      vendor_id: '1002'
      integrated: true
      driver: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  listing/result:
    loader/path: /opt/ollama/lib/ollama/libggml-base.so.0
    lacks: [registered]

ggml-with-cpu-and-no-device:
  like: ggml-with-cpu
  loader/path: /opt/mixed/bin/whisper-cli
  drivers/0:
    library: /opt/mixed/lib/libggml-cpu.so.0
    path: /opt/mixed/lib/libggml-cpu.so.0
    files: [/opt/mixed/lib/libggml-cpu.so.0]
    listing/result:
      like: nothing
      load_error: '/opt/mixed/lib/libggml-cpu.so.0: undefined symbol: quantize_row_nvfp4_ref'
  devices: []
  listing/result:
    like: nothing
    load_error: '/opt/mixed/lib/libggml-cpu.so.0: undefined symbol: quantize_row_nvfp4_ref'

ggml-with-cpu-and-opencl-unloaded:
  like: ggml-with-cpu-and-cuda-unloaded
  drivers/1:
    library: /home/user/build/bin/libggml-opencl.so
    path: /home/user/build/bin/libggml-opencl.so
    backend: opencl
    files: [/home/user/build/bin/libggml-opencl.so]

ggml-with-cpu-and-sycl:
  like: ggml-with-cpu-and-cuda
  drivers/1: {like: ggml-driver-sycl}
  devices: {'0': {skipped: not selected, lacks: [checks]}, '1': {like: ggml-device-sycl}}
  listing:
    result/registered/1:
      api_version: 2
      library: /opt/app/bin/libggml-sycl.so
      backend: sycl
      device_count: 1
    output: |
      load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
    output_bytes: 122

ggml-without-driver:
  like: ggml-with-cpu-and-cuda
  loader/path: /opt/app/program
  drivers: []
  not_started: static
  devices: []
  listing/result: {like: nothing, loaded: true}

hip-with-amdhip64:
  like: cuda-with-cuda
  loader:
    name: libamdhip64.so.6
    path: /lib/x86_64-linux-gnu/libamdhip64.so.6
    real_path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.6
    copies: [/lib/x86_64-linux-gnu/libamdhip64.so.6]
  drivers:
    - library: libamdhip64.so.6
      path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.6
  api: hip
  devices/0:
    id: hip:0
    api: hip
    vendor_id: '1002'
    driver_version: 6.4.43482
    driver: libamdhip64.so.6
    checks/0/result:
      error_counts/compile: 1
      errors:
        - step: compile
          code: 0
          message: 'libhiprtc.so.6: cannot open shared object file: No such file or directory'
      outcomes: {}
      cases/passed: 0
    lacks: [api_version, architecture, integrated, fp16, largest_work_group]
  listing/result/loader/path: /lib/x86_64-linux-gnu/libamdhip64.so.6

level-zero-with-ze-fake:
  like: level-zero-with-ze-intel-gpu
  loader:
    path: /lib/x86_64-linux-gnu/libze_loader.so.1
    real_path: /usr/lib/x86_64-linux-gnu/libze_loader.so.1.8.0
    copies: [/lib/x86_64-linux-gnu/libze_loader.so.1]
    has_init_drivers: false
  drivers:
    - library: /opt/drivers/libze_fake.so
      source: ZE_ENABLE_ALT_DRIVERS
      path: /opt/drivers/libze_fake.so
  devices/0: {vendor_id: abcd, driver: /opt/drivers/libze_fake.so, lacks: [pci]}
  listing/result/loader/path: /lib/x86_64-linux-gnu/libze_loader.so.1
  measuring/result/loader/path: /lib/x86_64-linux-gnu/libze_loader.so.1

level-zero-with-ze-intel-gpu:
  like: cuda-with-cuda
  loader:
    name: libze_loader.so.1
    path: /opt/level-zero/lib/libze_loader.so.1
    real_path: /opt/level-zero/lib/libze_loader.so.1.33.1
    copies:
      - /opt/level-zero/lib/libze_loader.so.1
      - /lib/x86_64-linux-gnu/libze_loader.so.1
    has_init_drivers: true
  drivers: [{like: level-zero-driver-ze-intel-gpu}]
  api: level_zero
  devices/0:
    id: level_zero:0
    api: level_zero
    vendor_id: '8086'
    device_id: '0001'
    uuid: <uuid-1>
    largest_allocation: 2147483648
    api_version: '1.3'
    driver_version: 1.3.30000
    largest_work_group: 256
    fp16: true
    spirv_versions: []
    memory_free_measured: true
    driver: libze_intel_gpu.so.1
    checks/0/result/cases/passed: 2
    memory_free: 6442450944
    lacks: [architecture]
  listing/result:
    loader/path: /opt/level-zero/lib/libze_loader.so.1
    platforms: [{name: Level Zero}]
  measuring:
    result:
      loader/path: /opt/level-zero/lib/libze_loader.so.1
      platforms: [{name: Level Zero}]
    outcome: finished

level-zero-with-ze-intel-gpu-and-no-device:
  like: level-zero-without-driver
  drivers:
    - library: libze_intel_gpu.so.1
      path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.24595
  listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.24595

level-zero-with-ze-intel-gpu-unloaded:
  like: level-zero-with-ze-intel-gpu-and-no-device
  lacks: [listing]

level-zero-without-driver:
  loader:
    like: level-zero-loader-absent
    path: /lib/x86_64-linux-gnu/libze_loader.so.1
    real_path: /usr/lib/x86_64-linux-gnu/libze_loader.so.1.8.0
    copies: [/lib/x86_64-linux-gnu/libze_loader.so.1]
  drivers: []
  api: level_zero
  devices: []
  listing: {like: level-zero-listing-that-fails}

level-zero-without-loader-unloaded:
  loader: {like: level-zero-loader-absent}
  drivers: []
  api: level_zero
  devices: []

opencl-with-amdocl64:
  like: opencl-with-igdrcl
  drivers:
    - library: /usr/lib/x86_64-linux-gnu/libamdocl64.so
      source: /etc/OpenCL/vendors/libamdocl64.so.icd
      path: /usr/lib/x86_64-linux-gnu/libamdocl64.so
  devices/0:
    vendor_id: '1002'
    library: /usr/lib/x86_64-linux-gnu/libamdocl64.so
    driver: /usr/lib/x86_64-linux-gnu/libamdocl64.so
  listing/result/platforms/0/library: /usr/lib/x86_64-linux-gnu/libamdocl64.so

opencl-with-arc-and-cpu:
  like: opencl-with-faulty-and-pocl
  drivers:
    '0':
      library: /opt/drivers/libarc.so
      source: /etc/OpenCL/vendors/libarc.so.icd
      path: /opt/drivers/libarc.so
      listing/result/platforms/0: {library: /opt/drivers/libarc.so, name: Arc}
    '1':
      like: opencl-driver-bad
      library: /opt/drivers/libcpu.so
      source: /etc/OpenCL/vendors/libcpu.so.icd
      path: /opt/drivers/libcpu.so
      listing/result/platforms/0: {library: /opt/drivers/libcpu.so, name: Host}
  devices:
    - {like: opencl-device-a770}
    - {like: opencl-device-a770, id: 'opencl:1', pci: '0000:04:00.0'}
    - like: opencl-device-a770
      id: opencl:2
      type: cpu
      name: Intel Core
      platform: Host
      platform_index: 1
      library: /opt/drivers/libcpu.so
      driver: /opt/drivers/libcpu.so
      lacks: [pci]
  listing/result/platforms:
    '0': {library: /opt/drivers/libarc.so, name: Arc}
    '1': {library: /opt/drivers/libcpu.so, name: Host, version: OpenCL 3.0 test}

opencl-with-clover-and-good:
  like: opencl-with-arc-and-cpu
  drivers:
    '0':
      library: /opt/drivers/libclover.so
      source: /etc/OpenCL/vendors/libclover.so.icd
      path: /opt/drivers/libclover.so
      listing/result/platforms/0: {library: /opt/drivers/libclover.so, name: Clover}
    '1': {like: opencl-driver-good}
  devices:
    - like: opencl-device-good
      name: Test GPU
      platform: Clover
      library: /opt/drivers/libclover.so
      driver: /opt/drivers/libclover.so
    - like: opencl-device-test-gpu
      id: opencl:1
      pci: '0000:04:00.0'
      platform: Clover
      library: /opt/drivers/libclover.so
      driver: /opt/drivers/libclover.so
    - like: opencl-device-good
      id: opencl:2
      name: Test GPU
      platform: Good
      platform_index: 1
      library: /opt/drivers/libgood.so
      driver: /opt/drivers/libgood.so
  listing/result/platforms:
    '0': {library: /opt/drivers/libclover.so, name: Clover}
    '1': {library: /opt/drivers/libgood.so, name: Good}

opencl-with-faulty-and-pocl:
  like: opencl-with-test-driver-and-pocl
  drivers/0:
    library: /opt/drivers/libfaulty.so
    source: /etc/OpenCL/vendors/libfaulty.so.icd
    path: /opt/drivers/libfaulty.so
    listing/result/platforms/0/library: /opt/drivers/libfaulty.so
  devices/0:
    like: opencl-device-test-gpu
    library: /opt/drivers/libfaulty.so
    driver: /opt/drivers/libfaulty.so
    checks:
      0/left_process: true
      '1': {like: ggml-quick-check-that-passes, alone: true, left_process: true}
  listing/result/platforms/0/library: /opt/drivers/libfaulty.so

opencl-with-igdrcl:
  like: opencl-with-test-driver
  drivers: [{like: opencl-driver-igdrcl}]
  devices/0:
    pci: '0000:03:00.0'
    vendor_id: '8086'
    library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
    driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
  listing/result/platforms/0/library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so

opencl-with-igdrcl-and-no-device:
  like: opencl-without-driver
  drivers: [{like: opencl-driver-igdrcl}]
  listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so

opencl-with-igdrcl-and-pocl:
  like: opencl-with-pocl
  drivers:
    - like: opencl-driver-igdrcl
      listing:
        like: opencl-listing-that-passes
        result:
          init_error:
            step: load
            subject: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
            call: clGetPlatformIDs
            code: -1001
            name: CL_PLATFORM_NOT_FOUND_KHR
          lacks: [platforms]
    - like: opencl-with-pocl
      library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      source: /etc/OpenCL/vendors/pocl.icd
      path: /usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0
      lacks: [loader, drivers, vendor_folder, api, devices]

opencl-with-illegal-and-no-device:
  like: opencl-without-driver
  drivers:
    - library: /opt/drivers/libillegal.so
      source: /etc/OpenCL/vendors/libillegal.so.icd
      path: /opt/drivers/libillegal.so
  listing:
    like: opencl-listing-that-dies-of-sigabrt
    last/subject: /opt/drivers/libillegal.so
    crash:
      signal: SIGILL
      frames:
        - module: /opt/drivers/libillegal.so
          offset: '0x10fd'
          build_id: 1745dfccbe8b36cbeaf0bdc853ed0e7fa10d3aad
          function: start_driver
          code: c4e27849c0905dc30000004883ec08
    lacks: [output, output_bytes]

opencl-with-intelocl:
  like: opencl-with-pocl
  loader:
    path: /opt/oneapi/lib/libOpenCL.so.1
    real_path: /opt/oneapi/lib/libOpenCL.so.1.0.0
    copies: [/opt/oneapi/lib/libOpenCL.so.1, /lib/x86_64-linux-gnu/libOpenCL.so.1]
    vendor_folder: /opt/oneapi/etc/OpenCL/vendors
  drivers: [{like: opencl-driver-intelocl}]
  vendor_folder: /opt/oneapi/etc/OpenCL/vendors
  devices/0:
    name: AMD EPYC
    driver_version: 2026.20.1.0.12_160000
    api_version: OpenCL 3.0 (Build 0)
    non_uniform_work_groups: true
    uuid: <uuid-1>
    vendor_id: '8086'
    memory_total: 25769803776
    largest_allocation: 12636766208
    fp16: true
    sub_groups: true
    sub_group_shuffle: true
    largest_work_group: 8192
    platform: Intel(R) OpenCL
    library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
    driver: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
    skipped: '`doctor devices` runs no kernel'
    lacks: [checks]
  listing/result:
    loader/path: /opt/oneapi/lib/libOpenCL.so.1
    platforms:
      - library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
        name: Intel(R) OpenCL
        version: OpenCL 3.0 LINUX

opencl-with-intelocl-unloaded:
  like: opencl-without-driver-unloaded
  loader:
    path: /opt/oneapi/lib/libOpenCL.so.1
    real_path: /opt/oneapi/lib/libOpenCL.so.1.0.0
    copies: [/opt/oneapi/lib/libOpenCL.so.1, /lib/x86_64-linux-gnu/libOpenCL.so.1]
    vendor_folder: /opt/oneapi/etc/OpenCL/vendors
  drivers: [{like: opencl-driver-intelocl}]
  vendor_folder: /opt/oneapi/etc/OpenCL/vendors

opencl-with-nvidia-opencl:
  like: opencl-with-igdrcl
  drivers:
    - library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
      source: /etc/OpenCL/vendors/libnvidia-opencl.so.1.icd
      path: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
  devices/0:
    vendor_id: 10de
    library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
    driver: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
    checks/0: {result/cases/passed: 6, level: standard}
  listing/result/platforms/0/library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1

opencl-with-one-and-two:
  like: opencl-with-test-driver
  drivers:
    - {like: opencl-driver-one}
    - like: opencl-driver-one
      library: /opt/drivers/libtwo.so
      source: /etc/OpenCL/vendors/libtwo.so.icd
      path: /opt/drivers/libtwo.so
      listing/result/platforms/0/library: /opt/drivers/libtwo.so
  devices/0:
    library: /opt/drivers/libtwo.so
    driver: /opt/drivers/libtwo.so
    checks:
      0/alone: true
      '1':
        like: opencl-standard-check-with-wrong-results
        result/outcomes/matmul/f32: pppp|pppppp|pppp
      '2':
        like: opencl-standard-check-with-wrong-results
        result:
          wrong:
            - not_finite: 1
              elements: 1
              case: matmul q8_0 m=1 n=1 k=32
              kernel: matmul q8_0
          lacks: [outcomes]
        alone: true
  listing/result/platforms:
    0/library: /opt/drivers/libtwo.so
    '1':
      library: /opt/drivers/libone.so
      name: Test platform
      version: OpenCL 3.0 test

opencl-with-pocl:
  like: opencl-without-driver
  drivers:
    - library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      source: /etc/OpenCL/vendors/pocl.icd
      path: /usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0
  devices: [{like: opencl-device-pocl}]
  listing/result:
    platforms:
      - library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
        name: Portable Computing Language
        version: OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF,
          DISTRO, POCL_DEBUG
    lacks: [init_error]

opencl-with-pocl-and-no-device:
  like: opencl-with-pocl
  loader:
    like: opencl-loader-khronos
    path: /opt/drivers/libOpenCL.so.1
    real_path: /opt/drivers/libOpenCL.so.1
    copies/0: /opt/drivers/libOpenCL.so.1
    unmet_needs: [{name: /opt/drivers/libOpenCL.so.1, problem: it is not an ELF file}]
  devices: []
  listing/result: {like: nothing, loader/error: '/opt/drivers/libOpenCL.so.1: file too short'}

opencl-with-test-driver:
  like: opencl-with-pocl
  drivers: [{like: opencl-driver-fake}]
  devices: [{like: opencl-device-test-gpu}]
  listing: {like: opencl-listing-that-passes}

opencl-with-test-driver-and-good:
  like: opencl-with-test-driver-and-pocl
  drivers:
    '0':
      library: /usr/local/lib/libfake.so
      path: /usr/local/lib/libfake.so
      listing/result/platforms/0/library: /usr/local/lib/libfake.so
    '1':
      like: opencl-driver-good
      library: /usr/local/lib/libgood.so
      path: /usr/local/lib/libgood.so
      listing/result/platforms/0: {library: /usr/local/lib/libgood.so, name: Test platform}
  devices:
    - {like: opencl-device-good}
    - like: opencl-device-test-gpu
      id: opencl:1
      pci: '0000:04:00.0'
      platform_index: 1
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks/0:
        result: {stopped: the run was cut short, cases: {passed: 0, left_out: 2}}
        last: {step: launch, subject: matmul q4_0 m=33 n=3 k=96}
        outcome: unfinished
        reason: a worker was killed by SIGKILL, as when memory runs out
  listing/result/platforms:
    0/library: /usr/local/lib/libgood.so
    '1':
      library: /usr/local/lib/libfake.so
      name: Test platform
      version: OpenCL 3.0 test

opencl-with-test-driver-and-pocl:
  like: opencl-with-test-driver
  drivers:
    0/listing: {like: opencl-listing-that-passes}
    '1':
      like: opencl-with-pocl
      library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      source: /etc/OpenCL/vendors/pocl.icd
      path: /usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0
      lacks: [loader, drivers, vendor_folder, api, devices]
  devices:
    0/checks:
      - like: cuda-quick-check-that-fails
        result:
          errors/0: {call: clCreateContext, code: -33, name: CL_INVALID_DEVICE}
          lacks: [usage]
      - like: cuda-quick-check-that-fails
        result:
          errors/0: {call: clCreateContext, code: -33, name: CL_INVALID_DEVICE}
          lacks: [usage]
        alone: true
    '1': {like: opencl-device-pocl, id: 'opencl:1', platform_index: 1}
  listing/result/platforms/1:
    library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
    name: Portable Computing Language
    version: OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO,
      POCL_DEBUG

opencl-without-driver:
  like: opencl-driver-gone
  loader:
    like: opencl-loader-khronos
    path: /lib/x86_64-linux-gnu/libOpenCL.so.1
    real_path: /usr/lib/x86_64-linux-gnu/libOpenCL.so.1.0.0
    copies: [/lib/x86_64-linux-gnu/libOpenCL.so.1]
    kind: ocl-icd
  drivers: []
  vendor_folder: /etc/OpenCL/vendors
  api: opencl
  devices: []
  lacks:
    - library
    - source
    - listing/result/driver_error
    - listing/result/init_error/subject

opencl-without-driver-unloaded:
  like: opencl-without-driver
  lacks: [listing]

opencl-without-loader-unloaded:
  like: opencl-without-driver-unloaded
  loader: {like: nothing, name: libOpenCL.so.1}

sycl-with-sycl:
  like: sycl-with-sycl-unloaded
  devices:
    - like: ggml-device-cpu
      id: sycl:0
      api: sycl
      driver_version: 2026.20.1.0.12_160000
      vendor_id: '8086'
      platform: Intel(R) OpenCL
      platform_index: 0
      backend: opencl
      is_default: true
      driver: libsycl.so.8
      skipped: '`doctor devices` runs no kernel'
      lacks: [label, library, checks]
  listing:
    result:
      loader/path: /opt/oneapi/lib/libsycl.so.8
      platforms: [{backend: opencl, name: Intel(R) OpenCL}]
    outcome: finished

sycl-with-sycl-unloaded:
  loader:
    name: libsycl.so.8
    path: /opt/oneapi/lib/libsycl.so.8
    real_path: /opt/oneapi/lib/libsycl.so.8.0.0
    copies: [/opt/oneapi/lib/libsycl.so.8]
  drivers: [{library: libsycl.so.8, path: /opt/oneapi/lib/libsycl.so.8.0.0}]
  components:
    - name: libsycl.so.8
      path: /opt/oneapi/lib/libsycl.so.8.0.0
      soname: libsycl.so.8
    - name: libur_loader.so.0
      path: /opt/oneapi/lib/libur_loader.so.0.12.0
      soname: libur_loader.so.0
  adapters:
    - name: libur_adapter_level_zero.so.0
      backend: level_zero
      path: /opt/oneapi/lib/libur_adapter_level_zero.so.0.12.0
    - name: libur_adapter_opencl.so.0
      backend: opencl
      path: /opt/oneapi/lib/libur_adapter_opencl.so.0.12.0
  api: sycl
  devices: []

sycl-without-loader:
  loader/name: libsycl.so.9
  drivers: []
  api: sycl
  devices: []
  listing:
    result/loader/error: 'libsycl.so.9: cannot open shared object file: No such file or directory'
    outcome: finished

vulkan-with-lavapipe:
  like: vulkan-with-vulkan-radeon
  drivers: [{like: vulkan-driver-lavapipe}]
  devices/0:
    type: cpu
    name: llvmpipe (LLVM 15.0.6, 256 bits)
    shared_memory: 32768
    driver_id: 13
    driver: /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so
    lacks: [vendor_id]

vulkan-with-vulkan-radeon:
  like: vulkan-without-driver
  drivers: [{like: vulkan-driver-vulkan-radeon}]
  devices:
    - {like: vulkan-device-test-gpu, shared_memory: 16384, storage_16_bit: true}
  lacks: [listing/result/init_error]

vulkan-without-driver:
  like: sycl-without-loader
  loader:
    name: libvulkan.so.1
    path: /lib/x86_64-linux-gnu/libvulkan.so.1
    real_path: /usr/lib/x86_64-linux-gnu/libvulkan.so.1.3.239
    copies: [/lib/x86_64-linux-gnu/libvulkan.so.1]
  implicit_layers:
    - name: VK_LAYER_MESA_device_select
      library: libVkLayer_MESA_device_select.so
      source: /usr/share/vulkan/implicit_layer.d/VkLayer_MESA_device_select.json
  api: vulkan
  listing/result:
    like: nothing
    loader/path: /lib/x86_64-linux-gnu/libvulkan.so.1
    instance_version: '1.3'
    init_error:
      step: load
      call: vkCreateInstance
      code: -9
      name: VK_ERROR_INCOMPATIBLE_DRIVER

vulkan-without-loader-unloaded:
  loader/name: libvulkan.so.1
  drivers: []
  api: vulkan
  devices: []
