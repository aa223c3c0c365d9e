# What is known of one API, for facts/apis/NAME.

cuda-with-cuda:
  like: cuda-without-loader
  loader:
    path: /lib/libcuda.so.1
    real_path: /usr/lib/libcuda.so.1
    copies: [/lib/libcuda.so.1]
  drivers: [{library: libcuda.so.1, path: /usr/lib/libcuda.so.1}]
  devices: [{like: cuda-device-test-gpu}]
  listing/result: {like: nothing, loader/path: /lib/libcuda.so.1}

cuda-with-cuda-and-no-device:
  like: cuda-with-cuda
  devices: []
  listing/result/init_error: {step: load, subject: libcuda.so.1, call: cuInit, code: 100}

cuda-with-cuda-unloaded:
  like: cuda-with-cuda-and-no-device
  lacks: [listing]

cuda-without-loader:
  loader/name: libcuda.so.1
  drivers: []
  api: cuda
  devices: []
  listing:
    result/loader/error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
    outcome: finished

cuda-without-loader-unloaded:
  like: cuda-without-loader
  lacks: [listing]

ggml-with-cpu:
  like: ggml-with-cpu-and-cuda
  drivers: [{like: ggml-driver-cpu}]
  devices: [{like: ggml-device-cpu}]
  listing: {like: ggml-listing-that-passes}

ggml-with-cpu-and-blas-and-vulkan:
  like: ggml-with-cpu-and-sycl
  loader/path: /opt/app/bin/llama-server
  drivers: {'1': {like: ggml-driver-blas}, '2': {like: ggml-driver-vulkan}}
  devices:
    '0':
      id: ggml:BLAS
      label: BLAS
      name: MKL
      backend: blas
      library: /opt/app/lib/libggml-blas.so.0
      driver: /opt/app/lib/libggml-blas.so.0
      skipped: '`doctor devices` runs no kernel'
    '1':
      like: ggml-device-cpu
      skipped: '`doctor devices` runs no kernel'
      lacks: [checks]
  listing/result/registered:
    '0': {library: /opt/app/lib/libggml-blas.so.0, backend: blas}
    '1': {library: /opt/app/lib/libggml-cpu.so.0, backend: cpu}

ggml-with-cpu-and-cuda:
  loader: {name: ggml, path: /opt/app/bin/llama-cli}
  drivers:
    - {like: ggml-driver-cpu}
    - like: ggml-driver-cuda
      listing/result: {files/0/score: 1, registered/0/library: /opt/app/bin/libggml-cuda.so}
  apart: false
  shadowed: false
  api: ggml
  devices: [{like: ggml-device-cpu}, {like: ggml-device-cuda}]
  listing:
    like: ggml-listing-that-passes
    result/registered/1:
      api_version: 2
      library: /opt/app/bin/libggml-cuda.so
      backend: cuda
      device_count: 1

ggml-with-cpu-and-cuda-unloaded:
  like: ggml-with-cpu-unloaded
  loader/path: /opt/app/bin/llama-cli
  drivers:
    '0':
      library: /opt/app/bin/libggml-cpu.so
      path: /opt/app/bin/libggml-cpu.so
      files: [/opt/app/bin/libggml-cpu.so]
    '1': {like: ggml-driver-cuda, lacks: [listing]}
  apart: false

ggml-with-cpu-and-hip:
  like: ggml-with-cpu-and-sycl
  loader/path: /opt/ollama/lib/ollama/llama-server
  drivers:
    '0':
      library: /opt/ollama/lib/ollama/libggml-cpu.so
      path: /opt/ollama/lib/ollama/libggml-cpu.so
      plugin: true
      files: [/opt/ollama/lib/ollama/libggml-cpu.so]
      listing/result:
        files: [{path: /opt/ollama/lib/ollama/libggml-cpu.so}]
        registered/0/library: /opt/ggml/lib/libggml-cpu.so.0
    '1': {like: ggml-driver-hip}
  apart: true
  devices:
    '0':
      like: ggml-device-cpu
      library: /opt/ggml/lib/libggml-cpu.so.0
      driver: /opt/ollama/lib/ollama/libggml-cpu.so
    '1':
      id: ggml:ROCm0
      label: ROCm0
      backend: hip
      library: /opt/ollama/lib/ollama/gpu/libggml-hip.so
      vendor_id: '1002'
      integrated: true
      driver: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  lacks: [listing/result/registered]

ggml-with-cpu-and-no-device:
  like: ggml-with-cpu-unloaded
  loader/path: /opt/app/bin/llama-cli
  drivers:
    - like: ggml-driver-cpu
      listing/result:
        like: nothing
        load_error: '/opt/app/lib/libggml-cpu.so.0: undefined symbol: quantize_row_nvfp4_ref'
  apart: false
  listing:
    result/load_error: '/opt/app/lib/libggml-cpu.so.0: undefined symbol: quantize_row_nvfp4_ref'
    outcome: finished

ggml-with-cpu-and-opencl-unloaded:
  like: ggml-with-cpu-and-cuda-unloaded
  drivers/1:
    library: /opt/app/bin/libggml-opencl.so
    path: /opt/app/bin/libggml-opencl.so
    backend: opencl
    files: [/opt/app/bin/libggml-opencl.so]

ggml-with-cpu-and-sycl:
  like: ggml-with-cpu-and-cuda
  drivers/1: {like: ggml-driver-sycl}
  devices:
    '0': {skipped: not selected, lacks: [checks]}
    '1':
      id: ggml:SYCL0
      label: SYCL0
      backend: sycl
      library: /opt/app/bin/libggml-sycl.so
      driver: /opt/app/bin/libggml-sycl.so
      checks: [{like: quick-check-that-passes}]
      lacks: [vendor_id]
  listing/result/registered/1: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}

ggml-with-cpu-unloaded:
  like: ggml-with-cpu
  loader/path: /opt/ollama/bin/ollama
  drivers:
    - library: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
      path: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
      backend: cpu
      plugin: true
      files: []
  apart: true
  devices: []
  lacks: [listing]

ggml-without-driver:
  like: ggml-with-cpu-and-cuda
  loader/path: /opt/app/program
  drivers: []
  not_started: static
  devices: []
  lacks: [listing/result/registered]

ggml-without-driver-unloaded:
  like: ggml-without-driver
  loader/path: /home/user/my build/bin/app
  lacks: [listing]

hip-with-amdhip64:
  loader:
    name: libamdhip64.so.6
    path: /lib/libamdhip64.so.6
    real_path: /usr/lib/libamdhip64.so.6
    copies: [/lib/libamdhip64.so.6]
  drivers: [{library: libamdhip64.so.6, path: /usr/lib/libamdhip64.so.6}]
  api: hip
  devices:
    - id: hip:0
      api: hip
      type: gpu
      vendor_id: '1002'
      name: Test GPU
      pci: '0000:03:00.0'
      memory_total: 8589934592
      driver_version: 6.4.43482
      memory_free_measured: false
      as_given: true
      driver: libamdhip64.so.6
      checks:
        - like: quick-check-that-passes
          result:
            error_counts/compile: 1
            errors:
              - step: compile
                code: 0
                message: 'libhiprtc.so.6: cannot open shared object file: No such file or directory'
            cases/passed: 0
  listing: {result/loader/path: /lib/libamdhip64.so.6, outcome: finished}

hip-with-amdhip64-and-no-device:
  like: hip-with-amdhip64
  devices: []

hip-without-loader:
  loader/name: libamdhip64.so.7
  drivers: []
  api: hip
  devices: []
  listing:
    result/loader/error: 'libamdhip64.so.7: cannot open shared object file: No such file or directory'
    outcome: finished

level-zero-with-ze-fake:
  like: level-zero-with-ze-intel-gpu
  loader:
    path: /lib/libze_loader.so.1
    real_path: /usr/lib/libze_loader.so.1.8.0
    copies: [/lib/libze_loader.so.1]
    has_init_drivers: false
  drivers:
    - library: /opt/drivers/libze_fake.so
      source: ZE_ENABLE_ALT_DRIVERS
      path: /opt/drivers/libze_fake.so
  devices/0: {vendor_id: abcd, driver: /opt/drivers/libze_fake.so, lacks: [pci]}
  listing/result:
    loader/path: /lib/libze_loader.so.1
    components: {like: nothing, loader: 1.8.0}
  measuring/result:
    loader/path: /lib/libze_loader.so.1
    components: {like: nothing, loader: 1.8.0}

level-zero-with-ze-intel-gpu:
  like: level-zero-without-driver
  loader:
    path: /opt/level-zero/lib/libze_loader.so.1
    real_path: /opt/level-zero/lib/libze_loader.so.1.33.1
    copies: [/opt/level-zero/lib/libze_loader.so.1, /lib/libze_loader.so.1]
    has_init_drivers: true
  drivers: [{like: level-zero-driver-ze-intel-gpu}]
  devices:
    - id: level_zero:0
      api: level_zero
      type: gpu
      name: Test GPU
      vendor_id: '8086'
      device_id: '0001'
      uuid: <uuid-1>
      integrated: false
      largest_allocation: 2147483648
      pci: '0000:03:00.0'
      api_version: '1.3'
      driver_version: 1.3.30000
      memory_total: 8589934592
      largest_work_group: 256
      fp16: true
      spirv_versions: []
      memory_free_measured: true
      as_given: true
      driver: libze_intel_gpu.so.1
      checks: [{like: quick-check-that-passes}]
      memory_free: 6442450944
  listing: {like: level-zero-listing-that-passes}
  measuring: {like: level-zero-listing-that-passes}

level-zero-with-ze-intel-gpu-and-no-device:
  like: level-zero-without-driver
  drivers:
    - library: libze_intel_gpu.so.1
      path: /usr/lib/libze_intel_gpu.so.1.3.24595
  listing/result:
    init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.24595
    components/loader: 1.8.0

level-zero-without-driver:
  loader:
    name: libze_loader.so.1
    path: /lib/libze_loader.so.1
    real_path: /usr/lib/libze_loader.so.1.8.0
    copies: [/lib/libze_loader.so.1]
    has_init_drivers: false
  drivers: []
  api: level_zero
  devices: []
  listing:
    like: opencl-listing-that-fails
    result:
      loader/path: /lib/libze_loader.so.1
      init_error: {call: zeInit, code: 2013265921, name: ZE_RESULT_ERROR_UNINITIALIZED}
      components: {}

level-zero-without-loader:
  like: level-zero-without-driver
  listing/result:
    like: nothing
    loader/error: 'libze_loader.so.1: cannot open shared object file: No such file or directory'
  lacks: [loader/path, loader/real_path, loader/copies]

level-zero-without-loader-unloaded:
  like: level-zero-without-loader
  lacks: [listing]

opencl-with-a-driver:
  like: opencl-with-pocl
  drivers: [{like: opencl-driver-fake}]
  devices: [{like: opencl-device-test-gpu}]
  listing: {like: opencl-listing-that-passes}

opencl-with-amdocl64:
  like: opencl-with-igdrcl
  drivers: [{like: opencl-driver-amdocl64}]
  devices/0:
    vendor_id: '1002'
    library: /usr/lib/libamdocl64.so
    driver: /usr/lib/libamdocl64.so
  listing/result/platforms/0/library: /usr/lib/libamdocl64.so

opencl-with-arc-and-cpu:
  like: opencl-with-igdrcl
  drivers:
    - like: opencl-driver-cpu
      library: /opt/drivers/libarc.so
      source: /etc/OpenCL/vendors/libarc.so.icd
      path: /opt/drivers/libarc.so
      listing/result/platforms/0: {library: /opt/drivers/libarc.so, name: Arc}
    - {like: opencl-driver-cpu}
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

opencl-with-faulty-and-pocl:
  like: opencl-with-a-driver
  drivers:
    - {like: opencl-driver-faulty}
    - like: opencl-driver-pocl
      listing:
        like: windows-opencl-listing-that-passes
        result:
          loader/path: /lib/libOpenCL.so.1
          platforms/0/library: /usr/lib/libpocl.so.2
  devices:
    '0':
      library: /opt/drivers/libfaulty.so
      driver: /opt/drivers/libfaulty.so
      checks:
        0/output: |
          xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        '1':
          like: quick-check-that-passes
          alone: true
          output: |
            xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          output_bytes: 67108864
    '1': {like: opencl-device-pocl, id: 'opencl:1', platform_index: 1}
  listing/result/platforms:
    0/library: /opt/drivers/libfaulty.so
    '1':
      library: /usr/lib/libpocl.so.2
      name: Portable Computing Language
      version: OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO,
        POCL_DEBUG

opencl-with-igdrcl:
  like: opencl-with-a-driver
  drivers: [{like: opencl-driver-igdrcl}]
  devices/0:
    pci: '0000:03:00.0'
    vendor_id: '8086'
    library: /usr/lib/intel-opencl/libigdrcl.so
    driver: /usr/lib/intel-opencl/libigdrcl.so
  listing/result/platforms/0/library: /usr/lib/intel-opencl/libigdrcl.so

opencl-with-igdrcl-and-no-device:
  like: opencl-without-driver
  drivers: [{like: opencl-driver-igdrcl}]
  listing/result/init_error/subject: /usr/lib/intel-opencl/libigdrcl.so

opencl-with-igdrcl-and-pocl:
  like: opencl-with-pocl
  drivers:
    - like: opencl-driver-igdrcl
      listing:
        like: opencl-listing-that-fails
        result/init_error/subject: /usr/lib/intel-opencl/libigdrcl.so
    - like: opencl-driver-pocl
      listing:
        like: windows-opencl-listing-that-passes
        result:
          loader/path: /lib/libOpenCL.so.1
          platforms/0/library: /usr/lib/libpocl.so.2

opencl-with-igdrcl-unloaded:
  like: opencl-with-igdrcl-and-no-device
  lacks: [listing]

opencl-with-intelocl:
  like: opencl-with-pocl
  loader:
    path: /opt/oneapi/lib/libOpenCL.so.1
    real_path: /opt/oneapi/lib/libOpenCL.so.1.0.0
    copies: [/opt/oneapi/lib/libOpenCL.so.1, /lib/libOpenCL.so.1]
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
    copies: [/opt/oneapi/lib/libOpenCL.so.1, /lib/libOpenCL.so.1]
    vendor_folder: /opt/oneapi/etc/OpenCL/vendors
  drivers: [{like: opencl-driver-intelocl}]
  vendor_folder: /opt/oneapi/etc/OpenCL/vendors

opencl-with-nvidia-opencl:
  like: opencl-with-igdrcl
  drivers: [{like: opencl-driver-nvidia-opencl}]
  devices/0:
    vendor_id: 10de
    library: /usr/lib/libnvidia-opencl.so.1
    driver: /usr/lib/libnvidia-opencl.so.1
    checks/0: {result/cases/passed: 6, level: standard}
  listing/result/platforms/0/library: /usr/lib/libnvidia-opencl.so.1

opencl-with-pocl:
  like: opencl-without-driver
  drivers: [{like: opencl-driver-pocl}]
  devices: [{like: opencl-device-pocl}]
  listing:
    like: windows-opencl-listing-that-passes
    result:
      loader/path: /lib/libOpenCL.so.1
      platforms/0/library: /usr/lib/libpocl.so.2

opencl-with-pocl-and-no-device:
  like: opencl-without-driver
  loader:
    like: opencl-loader-khronos
    path: /opt/drivers/libOpenCL.so.1
    real_path: /opt/drivers/libOpenCL.so.1
    copies/0: /opt/drivers/libOpenCL.so.1
    unmet_needs: [{name: /opt/drivers/libOpenCL.so.1, problem: it is not an ELF file}]
  drivers: [{like: opencl-driver-pocl}]
  listing/result: {like: nothing, loader/error: '/opt/drivers/libOpenCL.so.1: file too short'}

opencl-with-pocl-and-nvidia-opencl:
  like: opencl-with-pocl
  loader: {like: opencl-loader-khronos}
  drivers:
    '0':
      library: libpocl.so.2
      source: OCL_ICD_FILENAMES
      listing:
        like: windows-opencl-listing-that-passes
        result:
          loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
          platforms/0/library: /lib/libpocl.so.2
    '1':
      like: opencl-driver-faulty
      library: libnvidia-opencl.so.1
      source: OCL_ICD_FILENAMES
      path: /usr/lib/libnvidia-opencl.so.1
      listing/result:
        loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
        platforms/0/library: /lib/libnvidia-opencl.so.1
  devices:
    '0': {library: /lib/libpocl.so.2, driver: libpocl.so.2}
    '1':
      like: opencl-device-test-gpu
      id: opencl:1
      pci: '0000:03:00.0'
      vendor_id: 10de
      platform_index: 1
      library: /lib/libnvidia-opencl.so.1
      driver: libnvidia-opencl.so.1
  listing/result:
    loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
    platforms:
      0/library: /lib/libpocl.so.2
      '1':
        library: /lib/libnvidia-opencl.so.1
        name: Test platform
        version: OpenCL 3.0 test

opencl-without-driver:
  loader:
    name: libOpenCL.so.1
    path: /lib/libOpenCL.so.1
    real_path: /usr/lib/libOpenCL.so.1.0.0
    copies: [/lib/libOpenCL.so.1]
    kind: ocl-icd
    vendor_folder: /etc/OpenCL/vendors
  drivers: []
  vendor_folder: /etc/OpenCL/vendors
  api: opencl
  devices: []
  listing: {like: opencl-listing-that-fails}

opencl-without-driver-unloaded:
  like: opencl-without-driver
  lacks: [listing]

opencl-without-loader-unloaded:
  like: opencl-without-driver-unloaded
  loader: {like: nothing, name: libOpenCL.so.1}

sycl-with-sycl:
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
  devices: [{like: sycl-device-epyc}]
  listing:
    result:
      loader/path: /opt/oneapi/lib/libsycl.so.8
      platforms: [{backend: opencl, name: Intel(R) OpenCL}]
    outcome: finished

sycl-with-sycl-and-no-device:
  like: sycl-with-sycl-unloaded
  loader:
    path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
    real_path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
    copies:
      - /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
      - /opt/oneapi/lib/libsycl.so.8
  drivers/0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
  components:
    0/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
    1/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_loader.so.0
  adapters:
    0/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_level_zero.so.0
    1/path: /opt/intel/oneapi/compiler/2025.3/lib/libur_adapter_opencl.so.0
  config: {path: /opt/intel/oneapi/compiler/2025.3/lib/sycl.conf, settings: {}}
  listing:
    result/loader/path: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
    outcome: finished

sycl-with-sycl-unloaded:
  like: sycl-with-sycl
  devices: []
  lacks: [listing]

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
    driver: /usr/lib/libvulkan_lvp.so
    lacks: [vendor_id]

vulkan-with-vulkan-radeon:
  like: vulkan-without-driver
  drivers: [{like: vulkan-driver-vulkan-radeon}]
  devices:
    - {like: vulkan-device-test-gpu, shared_memory: 16384, storage_16_bit: true}
  lacks: [listing/result/init_error]

vulkan-without-driver:
  loader:
    name: libvulkan.so.1
    path: /lib/libvulkan.so.1
    real_path: /usr/lib/libvulkan.so.1.3.239
    copies: [/lib/libvulkan.so.1]
  drivers: []
  implicit_layers:
    - name: VK_LAYER_MESA_device_select
      library: libVkLayer_MESA_device_select.so
      source: /usr/share/vulkan/implicit_layer.d/VkLayer_MESA_device_select.json
  api: vulkan
  devices: []
  listing:
    like: opencl-listing-that-fails
    result:
      loader/path: /lib/libvulkan.so.1
      instance_version: '1.3'
      init_error: {call: vkCreateInstance, code: -9, name: VK_ERROR_INCOMPATIBLE_DRIVER}

vulkan-without-loader-unloaded:
  loader/name: libvulkan.so.1
  drivers: []
  api: vulkan
  devices: []

windows-cuda-with-nvcuda-and-no-device:
  loader:
    name: nvcuda.dll
    path: C:/windows/system32/nvcuda.dll
    real_path: C:/windows/system32/nvcuda.dll
    copies: ['C:/windows/system32/nvcuda.dll']
  drivers: [{library: nvcuda.dll, path: 'C:/windows/system32/nvcuda.dll'}]
  api: cuda
  devices: []
  listing:
    like: opencl-listing-unfinished
    result/loader/path: C:/windows/system32/nvcuda.dll
    last/subject: nvcuda.dll
    reason: interrupted

windows-ggml-with-cpu:
  like: ggml-with-cpu
  loader/path: C:/work/Ünï 漢字/host.exe
  drivers/0:
    library: C:/work/Ünï 漢字/ggml-cpu-sse42.dll
    path: C:/work/Ünï 漢字/ggml-cpu-sse42.dll
    plugin: true
    files:
      - C:/work/Ünï 漢字/ggml-cpu-sse42.dll
      - C:/work/Ünï 漢字/ggml-cpu-x64.dll
    listing/result:
      files:
        - {path: 'C:/work/Ünï 漢字/ggml-cpu-sse42.dll', score: 5}
        - {path: 'C:/work/Ünï 漢字/ggml-cpu-x64.dll', score: 1}
      registered/0:
        api_version: 3
        library: C:/work/Ünï 漢字/ggml-cpu-sse42.dll
  devices/0:
    library: C:/work/Ünï 漢字/ggml-cpu-sse42.dll
    driver: C:/work/Ünï 漢字/ggml-cpu-sse42.dll
  listing/result:
    files:
      - {path: 'C:/work/Ünï 漢字/ggml-cpu-sse42.dll', score: 5}
      - {path: 'C:/work/Ünï 漢字/ggml-cpu-x64.dll', score: 1}
    registered/0:
      api_version: 3
      library: C:/work/Ünï 漢字/ggml-cpu-sse42.dll

windows-ggml-with-cpu-unloaded:
  like: ggml-with-cpu-unloaded
  loader/path: C:/work/Größe 模型/llama-cli.exe
  drivers/0:
    library: C:/work/Größe 模型/ggml-cpu-x64.dll
    path: C:/work/Größe 模型/ggml-cpu-x64.dll
    files: ['C:/work/Größe 模型/ggml-cpu-x64.dll']
  apart: false

windows-ggml-without-driver:
  like: ggml-without-driver
  loader/path: C:/work/app/locker.exe

windows-hip-without-loader:
  like: hip-without-loader
  loader/name: amdhip64_7.dll
  listing/result/loader/error: 'amdhip64_7.dll: the DLL, or one that it imports, was not found (error
    126)'

windows-hip-without-loader-unloaded:
  like: windows-hip-without-loader
  lacks: [listing]

windows-level-zero-without-loader:
  like: level-zero-without-loader
  loader/name: ze_loader.dll
  listing/result/loader/error: 'ze_loader.dll: the DLL, or one that it imports, was not found (error
    126)'

windows-opencl-without-driver:
  loader:
    name: OpenCL.dll
    path: C:/windows/system32/opencl.dll
    real_path: C:/windows/system32/opencl.dll
    copies: ['C:/windows/system32/opencl.dll']
    kind: Wine
  drivers: []
  api: opencl
  devices: [{like: opencl-device-pocl, vendor_id: '8086', lacks: [library, driver]}]
  listing: {like: windows-opencl-listing-that-passes}

windows-sycl-without-loader:
  like: sycl-without-loader
  loader/name: sycl9.dll
  listing/result/loader/error: 'sycl9.dll: the DLL, or one that it imports, was not found (error 126)'

windows-sycl-without-loader-unloaded:
  like: windows-sycl-without-loader
  lacks: [listing]

windows-vulkan-with-winevulkan-and-no-device:
  like: windows-vulkan-with-winevulkan-unloaded
  listing:
    like: opencl-listing-that-fails
    result:
      loader/path: C:/windows/system32/vulkan-1.dll
      instance_version: '1.0'
      init_error:
        subject: C:/windows/system32/winevulkan.dll
        call: vkCreateInstance
        code: -3
        name: VK_ERROR_INITIALIZATION_FAILED
        contention: true
        occupied: false

windows-vulkan-with-winevulkan-unloaded:
  loader:
    name: vulkan-1.dll
    path: C:/windows/system32/vulkan-1.dll
    real_path: C:/windows/system32/vulkan-1.dll
    copies: ['C:/windows/system32/vulkan-1.dll']
  drivers:
    - library: C:/windows/system32/winevulkan.dll
      source: C:/windows/system32/winevulkan.json
      path: C:/windows/system32/winevulkan.dll
  api: vulkan
  devices: []
