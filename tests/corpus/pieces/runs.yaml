# What workers did: listings, checks, crashes and experiments.

cuda-full-check-that-passes:
  like: ggml-quick-check-that-passes
  result/cases/passed: 19
  level: full

cuda-quick-check-that-fails:
  like: opencl-quick-check-that-fails
  result:
    usage:
      type: gpu
      vendor_id: 10de
      name: Test GPU
      memory_total: 8589934592
      pci: '0000:03:00.0'
      api_version: '13.0'
      architecture: sm_0
      integrated: false
      fp16: false
      largest_work_group: 0
      memory_free: 104857600
      memory_free_measured: true
    error_counts: {context: 1, lacks: [build]}
    errors:
      - step: context
        call: cuCtxCreate_v2
        code: 2
        contention: true
        occupied: false

cuda-quick-check-that-passes:
  like: ggml-quick-check-that-passes
  result/cases/passed: 1

cuda-standard-check-that-passes:
  like: ggml-quick-check-that-passes
  result/cases/passed: 15
  level: standard

experiment-cache-failed:
  kind: cache
  subject: /mnt
  environment/XDG_CACHE_HOME: /mnt/doctor-scratch/doctor-scratch/cache
  advice/XDG_CACHE_HOME: /mnt/gpu-cache-Rcymox
  api: level_zero
  devices: []
  met: []
  outcome: failed
  lasting: false

experiment-cache-worked:
  like: experiment-drop-entry-worked
  kind: cache
  subject: /dev/shm
  environment:
    like: nothing
    XDG_CACHE_HOME: /dev/shm/doctor-scratch/doctor-scratch/cache
  advice/XDG_CACHE_HOME: /dev/shm/gpu-cache-SxMpPb
  devices/0/passed: true
  met:
    - kind: device
      key: device:opencl:0
      device: opencl:0
      name: pthread-AMD EPYC
      level: quick
  lasting: false

experiment-control-failed:
  kind: control
  subject: ''
  environment: {}
  api: opencl
  devices: [{name: Test GPU, type: gpu, passed: false, failed: true}]
  met: []
  outcome: failed
  lasting: true

experiment-control-worked:
  like: experiment-control-failed
  devices:
    '0': {passed: true, failed: false}
    '1': {name: Test GPU, type: gpu, passed: false, failed: true}
  met:
    - kind: device
      key: device:opencl:1
      device: opencl:1
      name: Test GPU
      pci: '0000:03:00.0'
      level: quick
  outcome: worked

experiment-disable-layer-failed:
  like: experiment-drop-entry-failed
  kind: disable-layer
  subject: VK_LAYER_MESA_device_select
  environment: {like: nothing, NODEVICE_SELECT: '1'}

experiment-drop-entry-failed:
  like: experiment-control-failed
  kind: drop-entry
  subject: /opt/whisper/lib
  environment/LD_LIBRARY_PATH: null
  api: vulkan
  devices: []

experiment-drop-entry-worked:
  like: experiment-control-failed
  kind: drop-entry
  subject: /opt/drivers
  environment/LD_LIBRARY_PATH: ${HOME}/my libs:${HOME}:/home/user/it's a "$(home)" \ é2/lib
  devices/0: {name: pthread-AMD EPYC, type: cpu, failed: false}
  met: [{kind: more, key: 'more:', count: 0}]
  outcome: worked

experiment-hide-worked:
  like: experiment-register-worked
  kind: hide
  subject: /opt/drivers/libone.so
  environment/OCL_ICD_VENDORS: /opt/drivers/libtwo.so
  devices/0/name: Two
  met:
    - {kind: alive, key: 'alive:'}
    - kind: device
      key: device:opencl:1
      device: opencl:1
      name: Two
      level: quick

experiment-keep-only-worked:
  like: experiment-hide-worked
  kind: keep-only
  environment/OCL_ICD_VENDORS: /opt/drivers/libone.so
  devices/0/name: One
  met/1: {key: 'device:opencl:0', device: 'opencl:0', name: One}

experiment-other-loader-failed:
  like: experiment-drop-entry-failed
  kind: other-loader
  subject: /lib/x86_64-linux-gnu/libvulkan.so.1
  environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/whisper/lib

experiment-other-loader-worked:
  like: experiment-drop-entry-worked
  kind: other-loader
  subject: /lib/x86_64-linux-gnu/libOpenCL.so.1
  environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:${HOME}/my libs:${HOME}:/home/user/it's a "$(home)"
    \ é2/liC:/work/drivers

experiment-register-failed:
  like: experiment-register-worked
  subject: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
  environment/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
  devices: []
  met: []
  outcome: failed

experiment-register-worked:
  like: experiment-control-failed
  kind: register
  subject: libnvidia-opencl.so.1
  environment/OCL_ICD_VENDORS: libnvidia-opencl.so.1
  devices/0: {passed: true, failed: false}
  other_drivers: true
  met:
    - kind: card
      key: card:pci:0000:03:00.0
      card: pci:0000:03:00.0
      pci: '0000:03:00.0'
      vendor_id: 10de
  outcome: worked

experiment-search-failed:
  api: opencl
  kind: search
  outcome: failed
  out_of_time: false
  lasting: false

experiment-search-unfinished:
  like: experiment-search-failed
  outcome: unfinished
  out_of_time: true

experiment-search-worked:
  like: experiment-drop-entry-worked
  kind: search
  subject: OCL_HARMFUL
  environment: {like: nothing, OCL_HARMFUL: null}
  devices/0: {name: Wanted, type: gpu, passed: true}
  out_of_time: false

experiment-stop-gap-failed:
  like: experiment-unset-failed
  kind: stop-gap
  subject: OverrideGpuAddressSpace
  environment: {like: nothing, NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
  devices/0/passed: true
  lacks: [lists_only]

experiment-unset-failed:
  like: experiment-unset-worked
  api: opencl
  devices: [{name: pthread-AMD EPYC, type: cpu, passed: false, failed: false}]
  met: []
  outcome: failed

experiment-unset-worked:
  like: experiment-control-failed
  kind: unset
  subject: CUDA_VISIBLE_DEVICES
  environment/CUDA_VISIBLE_DEVICES: null
  lists_only: true
  api: cuda
  devices:
    0/failed: false
    '1': {name: Test GPU, type: gpu, passed: false, failed: false}
  met: [{kind: more, key: 'more:', count: 0}]
  outcome: worked

experiment-vendor-file-worked:
  like: experiment-register-worked
  kind: vendor-file
  environment/OCL_ICD_VENDORS: /tmp/doctor-scratch/doctor-scratch/
  devices/1: {name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}
  lasting: false

ggml-hang:
  like: ggml-sigabrt
  kind: hang
  frames/0:
    offset: '0xcf545'
    function: clock_nanosleep
    code: 4489c748890424e84f63fbff488b04
  message: no progress for 3 s
  lacks: [signal]

ggml-listing-that-dies-of-sigabrt:
  like: opencl-listing-that-dies-of-sigabrt
  result:
    loaded: true
    loader/path: /opt/whisper/lib/libggml-base.so.0
    version: 0.9.5
    files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
  last: {step: start, subject: /opt/app/bin/libggml-cuda.so}
  output: |
    CUDA error: out of memory
  output_bytes: 26

ggml-listing-that-passes:
  result:
    loaded: true
    loader/path: /opt/whisper/lib/libggml-base.so.0
    version: 0.9.5
    registered:
      - api_version: 2
        library: /opt/whisper/lib/libggml-cpu.so.0
        backend: cpu
        device_count: 1
  outcome: finished

ggml-quick-check-that-dies-of-sigabrt:
  result:
    deaths:
      - like: wrong-result
        crash: {kind: signal, signal: SIGABRT}
        lacks: [unwritten, elements]
    loaded: true
    version: 0.9.5
    files: [{path: /opt/ollama/lib/ollama/rocm/libggml-hip.so}]
    registered:
      - api_version: 2
        library: /opt/ollama/lib/ollama/rocm/libinner.so
        backend: hip
        device_count: 1
    cases: {passed: 0, failed: 2}
  level: quick
  alone: false
  last: {step: launch, subject: matmul q4_0 m=33 n=35 k=256}
  outcome: died
  crash:
    kind: signal
    signal: SIGABRT
    frames:
      - module: /lib/x86_64-linux-gnu/libc.so.6
        offset: '0x8aeec'
        build_id: 93ac61ec5a8eb1396f9fbd350e3169a558528a40
        function: __pthread_kill_implementation
        code: 89c5f7dd3d00f0ffffb8000000000f

ggml-quick-check-that-dies-of-sigsegv:
  like: ggml-quick-check-that-dies-of-sigabrt
  result:
    version: 0.12.0
    registered/0: {library: /opt/mixed/lib/libggml-cpu.so.0, backend: cpu}
    deaths/0/crash: {signal: SIGSEGV, message: invalid access at 0xd1}
    stopped: this check ends at the first death
    cases: {failed: 1, left_out: 3}
    lacks: [files]
  alone: true
  last/step: upload
  crash:
    signal: SIGSEGV
    frames:
      - module: /opt/mixed/lib/libggml-base.so.0
        offset: '0x30295'
        function: ggml_backend_dev_buffer_type
        code: ff6730488d0de7aa06005031c0488d
    message: invalid access at 0xd1

ggml-quick-check-that-fails:
  like: cuda-quick-check-that-fails
  result:
    loaded: true
    version: 0.9.5
    registered:
      - api_version: 2
        library: /opt/whisper/lib/libggml-cpu.so.0
        backend: cpu
        device_count: 1
      - api_version: 2
        library: /opt/app/bin/libggml-cuda.so
        backend: cuda
        device_count: 1
    errors/0: {code: 0, message: ggml_backend_dev_init gives no backend, lacks: [call]}
    lacks: [usage]
  output: |
    load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  output_bytes: 122

ggml-quick-check-that-passes:
  result/cases: {passed: 2, failed: 0}
  level: quick
  alone: false
  outcome: finished

ggml-quick-check-with-wrong-results:
  result: {wrong: [{like: wrong-result}], cases: {passed: 0, failed: 2}}
  level: quick
  alone: false
  outcome: finished

ggml-sigabrt:
  kind: signal
  signal: SIGABRT
  frames:
    - module: /lib/x86_64-linux-gnu/libc.so.6
      offset: '0x8aeec'
      build_id: 93ac61ec5a8eb1396f9fbd350e3169a558528a40
      function: __pthread_kill_implementation
      code: 89c5f7dd3d00f0ffffb8000000000f

ggml-sigsegv:
  kind: signal
  signal: SIGSEGV
  message: invalid access at 0x0

level-zero-listing-that-fails:
  result:
    loader/path: /lib/x86_64-linux-gnu/libze_loader.so.1
    init_error:
      step: load
      call: zeInit
      code: 2013265921
      name: ZE_RESULT_ERROR_UNINITIALIZED
  outcome: finished

memory-copie-run:
  result/copies:
    - {back: false, direct: false}
    - {back: true, direct: false}
    - {back: false, direct: true}
    - {back: true, direct: true}
  outcome: finished
  seconds: 1
  device: cuda:0
  peer: cuda:1

memory-speed-run:
  device: cuda:1
  skipped: that needs OpenCL or Level Zero

memory-test-run:
  result/round: {faults: {}, tested: 33554432, largest: 33554432, complete: true}
  outcome: finished
  device: cuda:0

opencl-full-check-that-passes:
  like: opencl-standard-check-that-passes
  result/cases/passed: 372
  level: full

opencl-listing-that-dies-of-sigabrt:
  result/loader/path: /lib/x86_64-linux-gnu/libOpenCL.so.1
  last/step: load
  output: 'LLVM ERROR: inconsistency in registered CommandLine options'
  output_bytes: 59
  outcome: died
  crash: {like: ggml-sigabrt}

opencl-listing-that-passes:
  result:
    loader/path: /lib/x86_64-linux-gnu/libOpenCL.so.1
    platforms:
      - library: /opt/drivers/libfake.so
        name: Test platform
        version: OpenCL 3.0 test
  outcome: finished

opencl-quick-check-that-dies-of-sigabrt:
  like: ggml-quick-check-that-dies-of-sigabrt
  result:
    deaths/0/case: matmul q4_0 m=33 n=3 k=96
    cases: {passed: 1, failed: 1}
    lacks: [loaded, version, files, registered]
  alone: true
  last/subject: matmul q4_0 m=33 n=3 k=96

opencl-quick-check-that-dies-of-sigsegv:
  like: opencl-quick-check-unfinished
  last: {step: build, subject: the tensor kernels}
  outcome: died
  crash:
    like: ggml-sigsegv
    frames:
      - module: /opt/drivers/libfake.so
        offset: '0x870d'
        build_id: 194d9bb504fa92b8477e3a0714a84d6396b838fa
        function: fake::store_inlined()
        inlined: true
        code: c70001000000c3534881ec00020000
  lacks: [reason]

opencl-quick-check-that-fails:
  like: ggml-quick-check-that-passes
  result:
    error_counts/build: 1
    errors:
      - step: build
        subject: the tensor kernels
        call: clBuildProgram
        code: -11
        name: CL_BUILD_PROGRAM_FAILURE
    outcomes: {}
    cases/passed: 0

opencl-quick-check-that-hangs:
  like: opencl-quick-check-that-dies-of-sigabrt
  result:
    deaths/0/crash: {like: nothing, kind: hang, message: no progress for 6 s}
    stopped: a quick check ends at the first hang
    cases: {passed: 0, left_out: 1}
  alone: false
  output: |
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  output_bytes: 4117217280
  crash:
    kind: hang
    frames/0:
      offset: '0xf838d'
      function: __GI___libc_write
      inlined: true
      code: 0f05483d00f0ffff77314489c74889
    message: no progress for 6 s
    lacks: [signal]

opencl-quick-check-unfinished:
  like: ggml-quick-check-that-passes
  result: {outcomes: {}, cases/passed: 0}
  last/step: context
  outcome: unfinished
  reason: the system refused a worker another process

opencl-quick-check-with-wrong-results:
  like: ggml-quick-check-with-wrong-results
  result:
    wrong:
      '0': {unwritten: 99, elements: 99, case: matmul q4_0 m=33 n=3 k=96}
      '1':
        unwritten: 603
        elements: 603
        case: get_rows f16 m=37 n=9 k=67
        kernel: get_rows f16
    outcomes: {matmul/q4_0: '|w|', get_rows/f16: w}

opencl-sigsegv:
  like: ggml-sigsegv
  frames:
    - module: /opt/drivers/libfake.so
      offset: '0x870d'
      build_id: 194d9bb504fa92b8477e3a0714a84d6396b838fa
      function: fake::store_inlined()
      inlined: true
      code: c70001000000c3534881ec00020000

opencl-standard-check-that-passes:
  like: cuda-standard-check-that-passes
  result:
    features:
      - {name: fp16, claimed: false, outcome: not tried}
      - {name: sub_group_reduce, claimed: false, outcome: not tried}
      - {name: sub_group_shuffle, claimed: false, outcome: not tried}
      - {name: aligned_sub_buffer, claimed: true, outcome: works}
      - name: non_uniform_work_groups
        claimed: false
        outcome: refused
        failure:
          step: unclaimed feature
          subject: non_uniform_work_groups
          call: clEnqueueNDRangeKernel
          code: -54
          name: CL_INVALID_WORK_GROUP_SIZE
      - name: misaligned_sub_buffer
        claimed: false
        outcome: refused
        failure:
          step: unclaimed feature
          subject: misaligned_sub_buffer
          call: clCreateSubBuffer
          code: -13
          name: CL_MISALIGNED_SUB_BUFFER_OFFSET
    cases/passed: 330

opencl-standard-check-unfinished:
  like: opencl-quick-check-unfinished
  level: standard
  reason: interrupted

opencl-standard-check-with-wrong-results:
  like: cuda-standard-check-that-passes
  result:
    wrong:
      - not_finite: 1
        elements: 1
        case: matmul q8_0 m=1 n=1 k=32
        kernel: matmul q8_0
      - not_finite: 1
        elements: 6
        case: matmul q8_0 m=3 n=2 k=32
        kernel: matmul q8_0
      - not_finite: 1
        elements: 7
        case: matmul q8_0 m=7 n=1 k=64
        kernel: matmul q8_0
    outcomes/matmul/q8_0: wwww|wwwwww|www
    cases: {passed: 317, failed: 13}

wrong-result:
  unwritten: 1155
  elements: 1155
  case: matmul q4_0 m=33 n=35 k=256
  kernel: matmul q4_0
