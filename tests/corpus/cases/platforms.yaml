# WSL2, Jetson, HIP, and what ggml asks of Vulkan.

a device that ggml dies on has not passed:
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-vulkan-radeon, devices/0/fp16: false}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error ggml-backend-would-fail@vulkan:0:
          evidence:
            - vulkan:0 is listed, but it needs more shared memory.
            - 'The backend would throw: it takes vulkan:0, and it needs more shared memory.'
      - error gpu-unusable@0000:03:00.0 <- ggml-backend-would-fail@vulkan:0
      - error no-device <- gpu-unusable@0000:03:00.0
      - info opencl-icd-missing@1002
    devices:
      vulkan:0: listed, pci:0000:03:00.0, ggml cannot use it, as it needs more shared memory
    ggml:
      vulkan:
        devices: []
        failure: device
        message: it takes vulkan:0, and it needs more shared memory
        dropped: [{device: 'vulkan:0', reason: it needs more shared memory}]

a device that has what ggml needs:
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-vulkan-radeon}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings:
      - info opencl-icd-missing@1002:
          title: No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
          evidence: []
          fixes:
            - {text: 'Install the OpenCL driver, from AMD''s ROCm repository.'}
          about: {api: opencl, card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: opencl}]
    devices: {'vulkan:0': 'ok, pci:0000:03:00.0'}
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: ok
        hip: not listed, not installed
    ggml: {vulkan: {devices: ['vulkan:0']}}

an index beyond the devices:
  like: linux-with-radeon-rx-7900-xt
  facts/variables: {like: nothing, values/GGML_VK_VISIBLE_DEVICES: '0,1'}
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-vulkan-radeon, devices/0/shared_memory: 32768}
  expect:
    verdict: ready
    findings:
      - warning ggml-backend-would-fail@vulkan:
          evidence:
            - GGML_VK_VISIBLE_DEVICES has an index beyond the devices.
          fixes:
            - text: 'Take an index from `doctor devices`, or let ggml choose:'
              command: unset GGML_VK_VISIBLE_DEVICES
              env: {GGML_VK_VISIBLE_DEVICES: null}
      - info opencl-icd-missing@1002
    ggml:
      vulkan:
        devices: []
        failure: selection
        message: GGML_VK_VISIBLE_DEVICES has an index beyond the devices

it is a note for a card that passes another way:
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-with-amdocl64}
    vulkan:
      like: vulkan-with-vulkan-radeon
      devices: [{like: vulkan-device-test-gpu}]
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings:
      - info ggml-backend-would-fail@vulkan:0:
          evidence:
            - vulkan:0 is listed, but it needs 16-bit storage.
            - 'The backend would throw: it takes vulkan:0, and it needs 16-bit storage.'
          fixes:
            - {text: 'Try a newer Vulkan driver, or use another backend on this card.'}
          about: {api: vulkan, card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: vulkan}]
    devices:
      opencl:0: ok, pci:0000:03:00.0
      vulkan:0: listed, pci:0000:03:00.0, ggml cannot use it, as it needs 16-bit storage
    cards:
      pci:0000:03:00.0: {opencl: ok, vulkan: listed, hip: 'not listed, not installed'}
    ggml:
      opencl:
        devices: []
        platform: Test platform
        dropped: [{device: 'opencl:0', reason: it supports only Intel and Adreno devices}]
      vulkan:
        devices: []
        failure: device
        message: it takes vulkan:0, and it needs 16-bit storage
        dropped: [{device: 'vulkan:0', reason: it needs 16-bit storage}]

it is a note for a card that passes another way (--require):
  like: linux-with-radeon-rx-7900-xt
  request/require: [vulkan]
  facts/apis:
    opencl: {like: opencl-with-amdocl64}
    vulkan:
      like: vulkan-with-vulkan-radeon
      devices: [{like: vulkan-device-test-gpu}]
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error ggml-backend-would-fail@vulkan:0
      - error requirement-unmet@vulkan <- ggml-backend-would-fail@vulkan:0:
          evidence:
            - It asks for 1, and 0 passed.
            - 'vulkan:0 was only listed: ggml cannot use it, as it needs 16-bit storage.'

no cpu vouches for such a gpu off the bus:
  like: linux
  facts/libraries/recorded: true
  facts/apis/vulkan:
    like: vulkan-with-lavapipe
    drivers:
      - library: /opt/drivers/libvulkan_freedreno.so
        source: /usr/share/vulkan/icd.d/libvulkan_freedreno.so.json
        path: /opt/drivers/libvulkan_freedreno.so
    devices:
      - like: vulkan-device-test-gpu
        vendor_id: '5143'
        driver_id: 13
        driver: /opt/drivers/libvulkan_freedreno.so
  expect:
    verdict: not-ready
    findings:
      - error ggml-backend-would-fail@vulkan:0
      - error gpu-unusable@ <- ggml-backend-would-fail@vulkan:0:
          evidence:
            - 'vulkan:0 was only listed: ggml cannot use it, as it needs 16-bit storage.'
    devices:
      opencl:0: ok
      vulkan:0: listed, card:0, ggml cannot use it, as it needs 16-bit storage
    cards: {'card:0': {vulkan: listed}}

of two drivers for a card the one that ggml takes counts (2-ready):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      like: vulkan-with-vulkan-radeon
      drivers:
        - library: /opt/drivers/amdvlk64.so
          source: /usr/share/vulkan/icd.d/amdvlk64.so.json
          path: /opt/drivers/amdvlk64.so
        - {like: vulkan-driver-vulkan-radeon}
      devices:
        '0':
          shared_memory: 32768
          driver_id: 2
          checks:
            - like: cuda-quick-check-that-fails
              result:
                instance_version: '1.3'
                errors/0: {call: vkCreateDevice, code: -3, name: VK_ERROR_INITIALIZATION_FAILED}
                lacks: [usage]
          lacks: [driver]
        '1':
          like: vulkan-device-test-gpu
          id: vulkan:1
          storage_16_bit: true
          checks/0/result/instance_version: '1.3'
          lacks: [driver]
  facts/experiments:
    - like: experiment-control-worked
      api: vulkan
      devices: {'0': {passed: false, failed: true}, '1': {passed: true, failed: false}}
      met/0: {key: 'device:vulkan:0', device: 'vulkan:0', lacks: [pci]}
    - like: experiment-disable-layer-failed
      devices:
        - {name: Test GPU, type: gpu, passed: false, failed: true}
        - {name: Test GPU, type: gpu, passed: true, failed: false}
      met:
        - kind: device
          key: device:vulkan:0
          device: vulkan:0
          name: Test GPU
          level: quick
      outcome: inconclusive
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings:
      - warning context-failed@vulkan:0
      - info opencl-icd-missing@1002

of two drivers for a card the one that ggml takes counts (3-not-ready):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      like: vulkan-with-vulkan-radeon
      drivers:
        - library: /opt/drivers/amdvlk64.so
          source: /usr/share/vulkan/icd.d/amdvlk64.so.json
          path: /opt/drivers/amdvlk64.so
        - {like: vulkan-driver-vulkan-radeon}
      devices:
        '0': {shared_memory: 32768, driver_id: 2, lacks: [driver]}
        '1':
          like: vulkan-device-test-gpu
          id: vulkan:1
          storage_16_bit: true
          checks:
            - like: cuda-quick-check-that-fails
              result:
                instance_version: '1.3'
                errors/0: {call: vkCreateDevice, code: -3, name: VK_ERROR_INITIALIZATION_FAILED}
                lacks: [usage]
          lacks: [driver]
  facts/experiments:
    - like: experiment-control-worked
      api: vulkan
      met/0: {key: 'device:vulkan:1', device: 'vulkan:1', lacks: [pci]}
    - like: experiment-control-worked
      kind: disable-layer
      subject: VK_LAYER_MESA_device_select
      environment/NODEVICE_SELECT: '1'
      api: vulkan
      met/0: {key: 'device:vulkan:1', device: 'vulkan:1', lacks: [pci]}
      outcome: inconclusive
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error context-failed@vulkan:1:
          evidence:
            - vkCreateDevice returned VK_ERROR_INITIALIZATION_FAILED (-3).
            - A second try passed, so the fault comes and goes.
          about: {api: vulkan, card: 'pci:0000:03:00.0', device: 'vulkan:1'}
      - info opencl-icd-missing@1002
    devices:
      vulkan:0: listed, pci:0000:03:00.0, ggml takes vulkan:1 for this card
      vulkan:1: failed, pci:0000:03:00.0
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: failed
        hip: not listed, not installed

a driver that needs more descriptors than any program gets:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/spare_descriptors: 29
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: opencl-quick-check-that-dies-of-sigsegv
          last: {like: nothing, step: context}
          crash/frames: [{module: '[no module]', offset: '0x0'}]
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          evidence:
            - While creating a context, it dies of SIGSEGV (invalid access at 0x0).
            - A process may open only 29 more files here (ulimit -n), which is too few for some drivers.
    devices: {'opencl:0': 'failed, pci:0000:03:00.0'}
    cards: {'pci:0000:03:00.0': {opencl: failed}}

a driver that says it has too few descriptors is not blamed:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/spare_descriptors: 29
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: opencl-quick-check-unfinished
          last: {step: launch, subject: matmul q4_0 m=33 n=3 k=96}
          reason: the system refused a worker another open file
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: the system refused a worker another open file'

a read only root with no home and no temporary folder (harmful-variable):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/no_temporary_folder: true
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: opencl-quick-check-that-hangs
          result:
            deaths:
              0/crash: {like: ggml-sigsegv}
              '1':
                crash: {like: ggml-sigsegv}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {failed: 2, lacks: [left_out]}
            lacks: [stopped]
          crash: {like: opencl-sigsegv, frames/0/module: /usr/local/lib/libfake.so}
          lacks: [output, output_bytes]
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /tmp
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  facts/experiments:
    - {like: experiment-control-failed}
    - like: experiment-search-worked
      devices/0/name: Test GPU
      met:
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@OCL_HARMFUL
      - error driver-crash@opencl:libfake.so <- harmful-variable@OCL_HARMFUL:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=3 k=96), it dies of SIGSEGV (invalid access
              at 0x0).
            - That happens in every case.
            - No temporary folder can be written here. Some drivers, such as PoCL, need a folder for
              their cache (XDG_CACHE_HOME).

a read only root with no home and no temporary folder (cache-not-writable):
  like: linux
  facts/no_temporary_folder: true
  facts/apis/opencl: {drivers/0/source: /etc/OpenCL/vendors/libfake.so.icd, devices: []}
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /tmp
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable
      - error no-device <- cache-not-writable:
          evidence:
            - ggml programs will run models on the CPU, which needs no driver. A build that links
              CUDA, HIP or SYCL may not start.
            - 'OpenCL: no device.'
            - 'Level Zero: no driver.'
            - 'CUDA: no loader is installed (libcuda.so.1).'
            - 'Vulkan: no driver.'
            - 'HIP: no loader is installed (libamdhip64.so.7).'
            - 'SYCL: no loader is installed (libsycl.so.9).'
            - No temporary folder can be written here. Some drivers, such as PoCL, need a folder for
              their cache (XDG_CACHE_HOME).
          fixes: []

a stopped worker is no hang:
  like: linux-with-test-gpu
  request: {timeout: 2.0, devices: [opencl]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-test-driver
      drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
      devices/0:
        pci: '0000:03:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks/0:
          result: {stopped: the run was cut short, cases: {passed: 0, left_out: 2}}
          last: {step: launch, subject: matmul q4_0 m=33 n=3 k=96}
          outcome: unfinished
          reason: a worker was stopped by a signal or a debugger
      listing/result/platforms/0/library: /usr/local/lib/libfake.so
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: a worker was stopped by a signal or a debugger'

a worker killed for memory is no crash (launch):
  like: linux-with-test-gpu
  request: {timeout: 30.0, require: [gpu=2]}
  facts/apis/opencl: {like: opencl-with-test-driver-and-good}
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          title: 'The check is incomplete: a worker was killed by SIGKILL, as when memory runs out'
          evidence:
            - opencl:1 was stopped at the step "launch".
          fixes:
            - text: 'Run doctor again, with more of what ran out: time (--deadline), memory, processes
                (ulimit -u, or a container''s pids limit) or open files (ulimit -n).'
    summary: 'Unknown: the check is incomplete.'
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: 'listed, pci:0000:04:00.0, cut short: a worker was killed by SIGKILL, as when memory
        runs out'

a worker killed for memory is no crash (load):
  like: linux-with-test-gpu
  request: {timeout: 30.0, require: [gpu=2]}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-good
    drivers/0/listing:
      last: {step: load, subject: /usr/local/lib/libfake.so}
      outcome: unfinished
      reason: a worker was killed by SIGKILL, as when memory runs out
      lacks: [result/platforms]
    devices: [{like: opencl-device-good, as_given: false, checks/0/alone: true}]
    listing:
      last/step: load
      outcome: unfinished
      reason: a worker was killed by SIGKILL, as when memory runs out
      lacks: [result/platforms]
  facts/experiments:
    - {like: experiment-control-failed, devices: [], outcome: unfinished}
    - like: experiment-hide-worked
      subject: /usr/local/lib/libfake.so
      environment/OCL_ICD_VENDORS: /usr/local/lib/libgood.so
      devices/0/name: Good
      met:
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Good
          pci: '0000:03:00.0'
          level: quick
    - like: experiment-register-failed
      kind: hide
      subject: /usr/local/lib/libgood.so
      environment/OCL_ICD_VENDORS: /usr/local/lib/libfake.so
      outcome: unfinished
    - {like: experiment-search-unfinished}
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    runtimes:
      opencl: not listed
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

an interrupt before any worker:
  like: linux-unloaded-with-app
  request: {level: quick, app: /bin/true, no_load: false}
  facts/app:
    program: /usr/bin/true
    host: /usr/bin/true
    path: /usr/bin/true
    hazards: []
  facts/apis:
    opencl:
      drivers:
        - like: opencl-driver-fake
          library: /usr/local/lib/libfake.so
          path: /usr/local/lib/libfake.so
      listing: {result: {}, outcome: unfinished, reason: interrupted}
    level_zero/listing: {result: {}, outcome: unfinished, reason: interrupted}
    cuda/listing: {result: {}, outcome: unfinished, reason: interrupted}
    vulkan/listing: {result: {}, outcome: unfinished, reason: interrupted}
    hip/listing: {result: {}, outcome: unfinished, reason: interrupted}
    sycl/listing: {result: {}, outcome: unfinished, reason: interrupted}
    ggml:
      loader/path: /usr/bin/true
      listing: {result: {}, outcome: unfinished, reason: interrupted}
  facts/inspection: {outcome: unfinished, reason: interrupted}
  facts/experiments: []
  facts/interrupted_by: SIGTERM
  lacks: [facts/kernel_log, facts/packages, facts/nodes, facts/caches]
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          evidence:
            - The inspection of the system did not start.
            - OpenCL did not start.
            - Level Zero did not start.
            - CUDA did not start.
            - Vulkan did not start.
            - HIP did not start.
            - SYCL did not start.
            - ggml did not start.
      - info app-not-tested

an interrupt during experiments keeps the error and proves no fix:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-test-driver-and-good
    drivers:
      '0':
        library: /usr/local/lib/libbad.so
        source: /etc/OpenCL/vendors/libbad.so.icd
        path: /usr/local/lib/libbad.so
        listing/result/platforms/0/library: /usr/local/lib/libbad.so
      '1':
        library: /usr/local/lib/libfake.so
        source: /etc/OpenCL/vendors/libfake.so.icd
        path: /usr/local/lib/libfake.so
        listing/result/platforms/0/library: /usr/local/lib/libfake.so
    devices:
      - like: opencl-device-good
        name: Test GPU
        library: /usr/local/lib/libbad.so
        driver: /usr/local/lib/libbad.so
        checks:
          - like: opencl-quick-check-that-dies-of-sigabrt
            result:
              deaths/1:
                crash: {kind: signal, signal: SIGABRT}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
              outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
              cases: {passed: 0, failed: 2}
            alone: false
          - like: opencl-quick-check-that-dies-of-sigabrt
            result:
              stopped: this check ends at the first death
              cases: {passed: 0, left_out: 1}
    listing/result/platforms/0/library: /usr/local/lib/libbad.so
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-unfinished}]
  facts/interrupted_by: SIGINT
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libbad.so
      - warning check-incomplete

an interrupt keeps what has passed:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0, require: [gpu=2]}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    drivers/1: {like: opencl-driver-good, listing/result/platforms/0/name: Test platform}
    devices:
      - like: opencl-device-good
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
        checks:
          0/alone: true
          '1':
            like: opencl-standard-check-unfinished
            last: {step: build, subject: the tensor kernels}
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        platform_index: 1
        checks:
          0/alone: true
          '1':
            like: opencl-standard-check-unfinished
            result:
              stopped: the run was cut short
              cases: {passed: 1, left_out: 328}
              lacks: [outcomes]
            last: {step: launch, subject: matmul f32 m=3 n=2 k=31}
    listing/result/platforms:
      0/library: /opt/drivers/libgood.so
      '1':
        library: /opt/drivers/libfake.so
        name: Test platform
        version: OpenCL 3.0 test
  facts/interrupted_by: SIGHUP
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: interrupted'
      opencl:1: 'listed, pci:0000:04:00.0, cut short: interrupted'

few processes (1-process):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-test-driver-and-good
    drivers:
      - like: opencl-driver-fake
        library: /usr/local/lib/libfake.so
        path: /usr/local/lib/libfake.so
    devices:
      '0':
        name: Test GPU
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '1': {platform_index: 0, checks: [{like: opencl-quick-check-unfinished}]}
      '2':
        like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:05:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '3':
        like: opencl-device-test-gpu
        id: opencl:3
        pci: '0000:06:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '4':
        like: opencl-device-test-gpu
        id: opencl:4
        pci: '0000:07:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '5':
        like: opencl-device-test-gpu
        id: opencl:5
        pci: '0000:08:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '6':
        like: opencl-device-test-gpu
        id: opencl:6
        pci: '0000:09:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
      '7':
        like: opencl-device-test-gpu
        id: opencl:7
        pci: 0000:0a:00.0
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: opencl-quick-check-unfinished}]
    listing:
      like: opencl-listing-that-passes
      result/platforms/0/library: /usr/local/lib/libfake.so
  facts/nodes: {uid: 1073761763, groups: [1073761763]}
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /opt/lib/driver-caches
      problem: Permission denied
      pocl: true
  facts/experiments:
    - {like: experiment-cache-failed}
    - like: experiment-cache-failed
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-lTLkw7
      api: vulkan
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: the system refused a worker another process'
      opencl:1: 'listed, pci:0000:04:00.0, cut short: the system refused a worker another process'
      opencl:2: 'listed, pci:0000:05:00.0, cut short: the system refused a worker another process'
      opencl:3: 'listed, pci:0000:06:00.0, cut short: the system refused a worker another process'
      opencl:4: 'listed, pci:0000:07:00.0, cut short: the system refused a worker another process'
      opencl:5: 'listed, pci:0000:08:00.0, cut short: the system refused a worker another process'
      opencl:6: 'listed, pci:0000:09:00.0, cut short: the system refused a worker another process'
      opencl:7: 'listed, pci:0000:0a:00.0, cut short: the system refused a worker another process'

few processes (3-thread):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-test-driver-and-good
    drivers:
      - like: opencl-driver-fake
        library: /usr/local/lib/libfake.so
        path: /usr/local/lib/libfake.so
    devices:
      '0':
        name: Test GPU
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '1':
        platform_index: 0
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '2':
        like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:05:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '3':
        like: opencl-device-test-gpu
        id: opencl:3
        pci: '0000:06:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '4':
        like: opencl-device-test-gpu
        id: opencl:4
        pci: '0000:07:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '5':
        like: opencl-device-test-gpu
        id: opencl:5
        pci: '0000:08:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '6':
        like: opencl-device-test-gpu
        id: opencl:6
        pci: '0000:09:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
      '7':
        like: opencl-device-test-gpu
        id: opencl:7
        pci: 0000:0a:00.0
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: opencl-quick-check-unfinished
            reason: the system refused a worker another thread
    listing:
      like: opencl-listing-that-passes
      result/platforms/0/library: /usr/local/lib/libfake.so
  facts/nodes: {uid: 1073761765, groups: [1073761765]}
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /opt/lib/driver-caches
      problem: Permission denied
      pocl: true
  facts/experiments:
    - like: experiment-cache-failed
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-C9rV3Z
    - like: experiment-cache-failed
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-AmlW2T
      api: vulkan
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: the system refused a worker another thread'
      opencl:1: 'listed, pci:0000:04:00.0, cut short: the system refused a worker another thread'
      opencl:2: 'listed, pci:0000:05:00.0, cut short: the system refused a worker another thread'
      opencl:3: 'listed, pci:0000:06:00.0, cut short: the system refused a worker another thread'
      opencl:4: 'listed, pci:0000:07:00.0, cut short: the system refused a worker another thread'
      opencl:5: 'listed, pci:0000:08:00.0, cut short: the system refused a worker another thread'
      opencl:6: 'listed, pci:0000:09:00.0, cut short: the system refused a worker another thread'
      opencl:7: 'listed, pci:0000:0a:00.0, cut short: the system refused a worker another thread'

a radeon fails by hip alone (wrong-results):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    hip:
      like: hip-with-amdhip64
      devices/0/checks: [{like: opencl-quick-check-with-wrong-results}]
  facts/experiments:
    - {like: experiment-control-failed, api: hip}
    - {like: experiment-search-failed, api: hip}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@hip:0
      - info opencl-icd-missing@1002
    devices: {'hip:0': 'failed, pci:0000:03:00.0'}
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: not listed, vkCreateInstance returned VK_ERROR_INCOMPATIBLE_DRIVER (-9)
        hip: failed

a radeon fails by hip alone (kernel-launch-failed):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    hip:
      like: hip-with-amdhip64
      devices/0/checks/0/result:
        error_counts: {launch: 2, lacks: [compile]}
        errors:
          - step: launch
            subject: matmul q4_0 m=33 n=3 k=96
            call: hipModuleLaunchKernel
            code: 719
            name: hipErrorUnknown
            in_case: true
          - step: launch
            subject: get_rows f16 m=37 n=9 k=67
            call: hipModuleLaunchKernel
            code: 719
            name: hipErrorUnknown
            in_case: true
        outcomes/matmul/q4_0: '|b|'
        cases/failed: 2
  facts/experiments:
    - {like: experiment-control-failed, api: hip}
    - {like: experiment-search-failed, api: hip}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error kernel-launch-failed@hip:0
      - info opencl-icd-missing@1002

a radeon fails by hip alone (driver-crash):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    hip:
      like: hip-with-amdhip64
      devices/0/checks:
        - like: opencl-quick-check-that-dies-of-sigsegv
          last: {like: nothing, step: context}
          crash/frames/0:
            module: /lib/x86_64-linux-gnu/libamdhip64.so.6
            offset: '0xab4d'
            build_id: 31ff58f020b3ac38204ae704d7c3773453e92747
  facts/experiments:
    - {like: experiment-control-failed, api: hip}
    - {like: experiment-search-failed, api: hip}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@hip:libamdhip64.so.6
      - info opencl-icd-missing@1002

a radeon passes by hip alone:
  like: linux-with-radeon-rx-7900-xt
  request: {require: [hip], strict: true}
  facts/apis:
    opencl: {like: opencl-without-driver}
    hip:
      like: hip-with-amdhip64
      devices/0/checks: [{like: ggml-quick-check-that-passes}]
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings:
      - info opencl-icd-missing@1002
    devices: {'hip:0': 'ok, pci:0000:03:00.0'}
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: not listed, vkCreateInstance returned VK_ERROR_INCOMPATIBLE_DRIVER (-9)
        hip: ok

an untested card beside one that passes (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-two-rtx-4090
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus/0: {like: radeon-rx-7900-xt}
  facts/apis: {cuda/devices/0/pci: '0000:04:00.0', hip: {like: hip-with-amdhip64}}
  facts/nodes:
    list:
      - {like: node-render}
      - {like: node-kfd}
      - {like: node-nvidiactl}
      - {like: node-nvidia-uvm}
      - {like: node-nvidia, path: /dev/nvidia4}
    lacks: ['nvidia/0000:03:00.0']
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de
      - info gpu-not-tested@pci:0000:03:00.0

an untested card beside one that passes (vulkan-driver-missing and opencl-icd-missing), variant 2:
  like: linux-with-two-rtx-4090
  request/require: [gpu=2]
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus/0: {like: radeon-rx-7900-xt}
  facts/apis: {cuda/devices/0/pci: '0000:04:00.0', hip: {like: hip-with-amdhip64}}
  facts/nodes:
    list:
      - {like: node-render}
      - {like: node-kfd}
      - {like: node-nvidiactl}
      - {like: node-nvidia-uvm}
      - {like: node-nvidia, path: /dev/nvidia4}
    lacks: ['nvidia/0000:03:00.0']
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled)
      - info requirement-unmet@gpu=2 (unsettled) <- gpu-not-tested@pci:0000:03:00.0:
          evidence:
            - It asks for 2, and 1 passed.
            - 'hip:0 was only listed: doctor''s kernels could not be compiled for it (libhiprtc.so.6:
              cannot open shared object file: No such file or directory).'

an untested card beside one that passes (gpu-not-tested):
  like: linux-with-radeon-rx-7900-xt-and-app
  facts/pci: {gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}, nvidia_module: 580.65.06}
  facts/apis: {hip: {like: hip-with-amdhip64}, lacks: [ggml]}
  facts/nodes:
    list:
      '2': {like: node-nvidiactl}
      '3': {like: node-nvidia-uvm}
      '4': {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  lacks: [facts/app, request/app]
  expect:
    verdict: unknown
    findings:
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled):
          title: AMD Radeon RX 7900 XT/7900 XTX was not tested
          evidence:
            - 'hip:0 was only listed: doctor''s kernels could not be compiled for it (libhiprtc.so.6:
              cannot open shared object file: No such file or directory).'
          fixes:
            - text: 'Check it with a program''s own kernels: doctor --app PATH. Or install the hiprtc
                of the same ROCm release, which on Windows is in the HIP SDK.'
          about: {api: hip, card: 'pci:0000:03:00.0'}
    summary: 'Unknown: a GPU was not tested. Narrowed by --device hip.'

rocm 5 compiles the kernels:
  like: linux-with-radeon-rx-7900-xt
  request/level: standard
  facts/variables: {like: nothing, values/LD_LIBRARY_PATH: /opt/drivers}
  facts/apis:
    opencl: {like: opencl-without-driver}
    hip:
      like: hip-with-amdhip64
      loader:
        path: /opt/drivers/libamdhip64.so.6
        real_path: /opt/drivers/libamdhip64.so.6
        copies: [/opt/drivers/libamdhip64.so.6]
      drivers/0/path: /opt/drivers/libamdhip64.so.6
      devices/0:
        architecture: gfx1030
        checks:
          - like: opencl-quick-check-that-fails
            result/errors/0:
              subject: the compiled kernels
              call: hipModuleLoadData
              code: 209
              name: hipErrorUnknown
            level: standard
      listing/result/loader/path: /opt/drivers/libamdhip64.so.6
  facts/experiments:
    - like: experiment-drop-entry-failed
      subject: /opt/drivers
      api: hip
      other_drivers: true
  expect:
    verdict: not-ready
    findings:
      - error kernel-build-failed@hip:0:
          evidence:
            - For the compiled kernels, hipModuleLoadData returned hipErrorUnknown (209).
          fixes:
            - text: 'Take /opt/drivers off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - {text: Reinstall the driver together with its compiler packages.}
      - info opencl-icd-missing@1002

without a kernel the card is not tested and no cpu vouches (HIPRTC_ERROR_COMPILATION):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-with-pocl}
    hip:
      like: hip-with-amdhip64
      devices/0/checks/0/result/errors/0:
        call: hiprtcCompileProgram
        code: 6
        name: HIPRTC_ERROR_COMPILATION
        message: |-
          hiprtc-hJjh5D/kernels.cpp:53:2: error: #error no such target
             53 | #error no such target
                |  ^~~~~
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: unknown
    findings:
      - info opencl-icd-missing@1002
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled)
    summary: 'Unknown: a GPU was not tested.'
    devices:
      opencl:0: ok
      hip:0: listed, pci:0000:03:00.0, doctor's kernels could not be compiled for it (hiprtcCompileProgram
        returned HIPRTC_ERROR_COMPILATION (6))

without a kernel the card is not tested and no cpu vouches (SIGSEGV):
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-with-pocl}
    hip:
      like: hip-with-amdhip64
      devices/0/checks:
        - like: opencl-quick-check-that-dies-of-sigsegv
          last: {like: nothing, step: compile}
          crash/frames/0:
            module: /lib/x86_64-linux-gnu/libhiprtc.so.6
            offset: '0x70f1'
            build_id: eb46da58853b0b7373fbf9ba97450a44ef10bcea
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: unknown
    findings:
      - info opencl-icd-missing@1002
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled):
          evidence:
            - 'hip:0 was only listed: doctor''s kernels could not be compiled for it (it dies of SIGSEGV
              (invalid access at 0x0)).'
    devices:
      opencl:0: ok
      hip:0: listed, pci:0000:03:00.0, doctor's kernels could not be compiled for it (it dies of SIGSEGV
        (invalid access at 0x0))
