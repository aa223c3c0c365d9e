# Drivers that crash, hang, fail or conflict.

Intel's GPU driver in capture mode computes nothing:
  like: bare-linux
  request/level: standard
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: tgllp
    SetCommandStreamReceiver: '1'
    ZE_ENABLE_HANDLE_LIFETIME: '1'
    ZE_ENABLE_PARAMETER_VALIDATION: '1'
    ZE_ENABLE_VALIDATION_LAYER: '1'
  facts/apis:
    opencl:
      like: opencl-with-igdrcl
      devices:
        - like: opencl-device-intel-graphics-0xff20
          checks:
            - like: cuda-standard-check-that-passes
              result:
                wrong:
                  - unwritten: 1
                    elements: 1
                    case: matmul f32 m=1 n=1 k=1
                    kernel: matmul f32
                  - unwritten: 1
                    elements: 1
                    case: matmul f16 m=1 n=1 k=1
                    kernel: matmul f16
                  - unwritten: 1
                    elements: 1
                    case: matmul bf16 m=1 n=1 k=1
                    kernel: matmul bf16
                outcomes: {matmul/f32: wwww|wwwwww|wwww, get_rows/f16: wwwwww}
                cases/failed: 330
          lacks: [skipped]
      listing/result/platforms/0: {name: Intel(R) OpenCL HD Graphics, version: OpenCL 3.0}
    level_zero:
      like: level-zero-with-ze-fake
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/libze_intel_gpu.so.1.3.24595
      devices:
        - like: level-zero-device-intel-graphics-0xff20
          checks:
            - like: cuda-standard-check-that-passes
              result:
                copy_damaged: true
                wrong:
                  - unwritten: 1
                    elements: 1
                    case: matmul f32 m=1 n=1 k=1
                    kernel: matmul f32
                  - unwritten: 1
                    elements: 1
                    case: matmul f16 m=1 n=1 k=1
                    kernel: matmul f16
                  - unwritten: 1
                    elements: 1
                    case: matmul bf16 m=1 n=1 k=1
                    kernel: matmul bf16
                outcomes: {matmul/f32: wwww|wwwwww|wwww, get_rows/f16: wwwwww}
                cases/failed: 330
          lacks: [skipped]
      listing/result/components/validation layer: 1.8.0
      measuring/result/components/validation layer: 1.8.0
  facts/experiments:
    - kind: unset
      subject: NEOReadDebugKeys
      environment/NEOReadDebugKeys: null
      api: opencl
      devices: []
      met: []
      outcome: failed
      lasting: true
    - {like: experiment-unset-failed}
    - like: experiment-unset-failed
      subject: ZE_ENABLE_HANDLE_LIFETIME
      environment: {like: nothing, ZE_ENABLE_HANDLE_LIFETIME: null}
      devices: [{like: tried-gpu-failed, name: 'Intel(R) Graphics [0xff20]'}]
    - like: experiment-unset-failed
      subject: ZE_ENABLE_PARAMETER_VALIDATION
      environment: {like: nothing, ZE_ENABLE_PARAMETER_VALIDATION: null}
      devices: [{like: tried-gpu-failed, name: 'Intel(R) Graphics [0xff20]'}]
    - like: experiment-unset-failed
      subject: ZE_ENABLE_VALIDATION_LAYER
      environment: {like: nothing, ZE_ENABLE_VALIDATION_LAYER: null}
      devices: [{like: tried-gpu-failed, name: 'Intel(R) Graphics [0xff20]'}]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device opencl:0 --seed 1 --case 'matmul f32 m=1 n=1 k=1'
            - text: 'Unset NEOReadDebugKeys:'
              command: unset NEOReadDebugKeys
              env: {NEOReadDebugKeys: null}
              tried: failed
      - error wrong-results@level_zero:0:
          evidence:
            - Even a plain copy to the device and back does not return the data.
            - The driver reports success, but with seed 1 it is wrong in every case.
            - 'matmul f32 m=1 n=1 k=1: 1 of 1 results never written.'
            - 'matmul f16 m=1 n=1 k=1: 1 of 1 results never written.'
            - 'matmul bf16 m=1 n=1 k=1: 1 of 1 results never written.'
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device level_zero:0 --seed 1 --case 'matmul f32 m=1 n=1 k=1'
            - text: 'Unset NEOReadDebugKeys:'
              command: unset NEOReadDebugKeys
              env: {NEOReadDebugKeys: null}
              tried: failed
            - text: 'Unset ZE_ENABLE_HANDLE_LIFETIME:'
              command: unset ZE_ENABLE_HANDLE_LIFETIME
              env: {ZE_ENABLE_HANDLE_LIFETIME: null}
              tried: failed
            - text: 'Unset ZE_ENABLE_PARAMETER_VALIDATION:'
              command: unset ZE_ENABLE_PARAMETER_VALIDATION
              env: {ZE_ENABLE_PARAMETER_VALIDATION: null}
              tried: failed
            - text: 'Unset ZE_ENABLE_VALIDATION_LAYER:'
              command: unset ZE_ENABLE_VALIDATION_LAYER
              env: {ZE_ENABLE_VALIDATION_LAYER: null}
              tried: failed

a claimed feature that fails is an error:
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl/devices/0:
    non_uniform_work_groups: true
    checks:
      - like: standard-check-that-passes
        result/features/4:
          claimed: true
          outcome: wrong
          faults: {out_of_bounds: {count: 27, first: 69}, elements: 69}
          lacks: [failure]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error opencl-feature-broken@opencl:0:
          title: Test GPU (opencl:0) claims non-uniform work-groups but fails it
          evidence:
            - 'In a small kernel that uses it: 27 words written out of bounds, the first at index
              69 of 69.'
          fixes:
            - text: Update the driver, or use another backend than OpenCL on this device.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so
      - info opencl-feature-missing@opencl:0

a common name changes nothing else:
  like: linux-with-test-gpu
  request/label: 10.0.0.7
  facts/system/distribution: {name: ubuntu 24.04, id: ubuntu, version: '24.04'}
  facts/pci:
    gpus: [{like: hd-graphics-620}, {like: rtx-4090, pci: '0000:04:00.0'}]
    nvidia_module: 580.65.06
  facts/apis:
    opencl/devices/0: {name: Intel(R) GPU, driver_version: OpenCL 3.0 32.0.101.8425}
    cuda:
      like: cuda-with-cuda-unloaded
      listing:
        result: {}
        last: {step: open loader, subject: libcuda.so.1}
        output: 'error: a GPU is not ok, root'
        outcome: died
        crash: {like: driver-sigabrt}
  facts/packages: {libvulkan1: 1.3.250.0-1, libze1: 10.3.5.147}
  facts/nodes:
    list:
      - {like: node-render}
      - {like: node-nvidiactl}
      - {like: node-nvidia-uvm}
      - {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@cuda:libcuda.so.1
      - error gpu-unusable@0000:04:00.0 <- driver-crash@cuda:libcuda.so.1
      - info level-zero-missing@8086
      - info gpu-unusable@0000:03:00.0 <- level-zero-missing@8086
      - info vulkan-driver-missing@8086
      - info vulkan-driver-missing@10de:
          fixes:
            - {text: 'Install the driver:', command: sudo ubuntu-drivers install}

a device that works only alone meets no requirement:
  like: bare-linux
  request: {devices: [opencl], require: [cpu]}
  facts/apis/opencl:
    like: opencl-with-igdrcl-and-pocl
    drivers/0:
      like: opencl-driver-faulty
      listing:
        like: opencl-listing-that-dies-of-sigabrt
        last/subject: /opt/drivers/libfaulty.so
        lacks: [output]
    devices/0: {as_given: false, checks/0/alone: true}
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output]}
  facts/experiments: [{like: experiment-hide-worked}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfaulty.so
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libfaulty.so
      - error requirement-unmet@cpu <- driver-crash@opencl:libfaulty.so:
          evidence:
            - It asks for 1, and 0 passed.
            - opencl:0 is listed only when its driver is alone.

a driver that cannot list its devices:
  like: linux-with-pocl
  facts/apis/opencl:
    like: opencl-with-igdrcl-and-pocl
    drivers/0:
      like: opencl-driver-fake
      listing:
        like: opencl-listing-that-passes
        result/listing_errors:
          - step: enumerate
            subject: Test platform
            call: clGetDeviceIDs
            code: -6
            name: CL_OUT_OF_HOST_MEMORY
            contention: true
            occupied: false
    listing/result:
      platforms/1:
        library: /opt/drivers/libfake.so
        name: Test platform
        version: OpenCL 3.0 test
      listing_errors:
        - step: enumerate
          subject: Test platform
          call: clGetDeviceIDs
          code: -6
          name: CL_OUT_OF_HOST_MEMORY
          contention: true
          occupied: false
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning enumeration-failed@opencl:libfake.so:
          title: The OpenCL driver libfake.so cannot list its devices
          evidence:
            - For Test platform, clGetDeviceIDs returned CL_OUT_OF_HOST_MEMORY (-6).
          fixes:
            - {text: Update or reinstall this driver.}
          about: {api: opencl, library: /opt/drivers/libfake.so}
    summary: 'Ready (CPU only): 1 warning.'

a dying driver is named (--timeout 6.0):
  like: bare-linux
  request: {timeout: 6.0, devices: [opencl]}
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    devices/0/checks:
      - {like: quick-check-that-hangs}
      - like: quick-check-that-hangs
        alone: true
        output_bytes: 8318763008
        lacks: [result/stopped, result/cases/left_out]
  facts/experiments:
    - {like: experiment-control-failed, devices/1: {like: tried-cpu-passed}}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfaulty.so:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=3 k=96), it makes no progress for 6 s.
            - 1 case was left out, because a quick check ends at the first hang.
      - info driver-noisy@opencl:libfaulty.so

a dying driver is named (hang-enumerate):
  like: bare-linux
  request/devices: [opencl]
  facts/apis/opencl:
    like: opencl-with-igdrcl-and-pocl
    drivers/0:
      like: opencl-driver-faulty
      listing:
        like: opencl-listing-that-dies-of-sigsegv
        crash: {like: app-hang, message: no progress for 6 s}
        lacks: [result/platforms]
    devices/0: {as_given: false, checks/0/alone: true}
    listing:
      like: opencl-listing-that-dies-of-sigabrt
      crash: {like: app-hang, message: no progress for 6 s}
      lacks: [output]
  facts/experiments: [{like: experiment-hide-worked}]
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfaulty.so:
          fixes:
            - text: 'Do without libfaulty.so:'
              command: export OCL_ICD_VENDORS=/usr/lib/libpocl.so.2
              env: {OCL_ICD_VENDORS: /usr/lib/libpocl.so.2}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libfaulty.so.icd /etc/OpenCL/vendors/libfaulty.so.icd.disabled
          about: {api: opencl, library: /opt/drivers/libfaulty.so}
      - error opencl-icd-conflict@opencl <- driver-hang@opencl:libfaulty.so: {fixes: []}
    runtimes:
      opencl: hangs
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

a fault that only the deeper level finds is no conflict:
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-faulty
        library: /opt/drivers/libone.so
        source: /etc/OpenCL/vendors/libone.so.icd
        path: /opt/drivers/libone.so
        listing/result/platforms/0/library: /opt/drivers/libone.so
      - like: opencl-driver-faulty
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
          like: standard-check-with-wrong-results
          result:
            wrong:
              '1':
                not_finite: 1
                elements: 6
                case: matmul q8_0 m=3 n=2 k=32
                kernel: matmul q8_0
              '2':
                not_finite: 1
                elements: 7
                case: matmul q8_0 m=7 n=1 k=64
                kernel: matmul q8_0
            outcomes/matmul: {f32: pppp|pppppp|pppp, q8_0: wwww|wwwwww|www}
          alone: false
        '2': {like: standard-check-with-wrong-results}
    listing/result/platforms:
      0/library: /opt/drivers/libtwo.so
      '1':
        library: /opt/drivers/libone.so
        name: Test platform
        version: OpenCL 3.0 test
  facts/experiments:
    - kind: hide
      subject: /opt/drivers/libone.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libtwo.so
      api: opencl
      devices: [{like: tried-gpu-failed}]
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
    - kind: hide
      subject: /opt/drivers/libtwo.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libone.so
      api: opencl
      devices: []
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in every q8_0 matmul.
            - 'matmul q8_0 m=1 n=1 k=32: 1 of 1 results NaN or infinite.'
            - 'matmul q8_0 m=3 n=2 k=32: 1 of 6 results NaN or infinite.'
            - 'matmul q8_0 m=7 n=1 k=64: 1 of 7 results NaN or infinite.'
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device opencl:0 --seed 1 --case 'matmul q8_0 m=1 n=1 k=32'
            - text: 'Do without libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libtwo.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libtwo.so}
              tried: failed
            - text: 'Do without libtwo.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libone.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libone.so}
              tried: failed

a fix with paths in the home still runs:
  like: bare-linux
  request: {command: devices, level: standard}
  facts/variables/values/LD_LIBRARY_PATH: /home/user/my libs:${HOME}:/home/user/it's a "$(home)" \
    é2/liC:/work/drivers
  facts/apis/opencl: {like: opencl-with-pocl-and-no-device}
  facts/experiments:
    - kind: drop-entry
      subject: /opt/drivers
      environment/LD_LIBRARY_PATH: /home/user/my libs:${HOME}:/home/user/it's a "$(home)" \ é2/lib
      api: opencl
      devices: [{like: tried-cpu-listed}]
      met: [{kind: more, key: 'more:', count: 0}]
      outcome: worked
      lasting: true
    - {like: experiment-other-loader-worked}
  expect:
    verdict: inspected
    findings:
      - warning opencl-wrong-loader:
          evidence:
            - /opt/drivers/libOpenCL.so.1 shadows /lib/libOpenCL.so.1.
          fixes:
            - text: 'Take /opt/drivers off the library path:'
              command: export LD_LIBRARY_PATH='/home/user/my libs:${HOME}:/home/user/it'\''s a "$(home)"
                \ é2/lib'
              env:
                LD_LIBRARY_PATH: /home/user/my libs:${HOME}:/home/user/it's a "$(home)" \ é2/lib
              tried: worked
              seen: [OpenCL then lists pthread-AMD EPYC.]
      - warning loader-unusable@opencl <- opencl-wrong-loader:
          evidence:
            - '/opt/drivers/libOpenCL.so.1: file too short'
          fixes: []
    runtimes:
      opencl: unusable loader
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

a hang gives every thread even one that blocks signals:
  like: linux-with-test-gpu
  facts/apis/opencl/devices/0/checks:
    - like: quick-check-that-dies-of-sigsegv
      last/step: context
      crash: {like: app-hang, message: no progress for 2 s}
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfake.so:
          title: The OpenCL driver libfake.so hangs
          evidence:
            - While creating a context, it makes no progress for 2 s.
          fixes:
            - text: Update this driver, and look for GPU resets in the system's log. On a very slow
                machine, raise --timeout.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a kernel that cannot be created is named:
  like: bare-linux
  request/devices: [level_zero]
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: dg2
    SetCommandStreamReceiver: '1'
  facts/apis/level_zero:
    like: level-zero-with-ze-fake
    drivers:
      - library: libze_intel_gpu.so.1
        path: /usr/lib/libze_intel_gpu.so.1.3.24595
    devices/0:
      name: Intel(R) Graphics [0x0000]
      vendor_id: '8086'
      largest_allocation: 4294959104
      driver_version: 1.3.24595
      memory_total: 27487789056
      largest_work_group: 0
      memory_free_measured: false
      driver: libze_intel_gpu.so.1
      checks/0/result:
        error_counts/kernel: 2
        errors:
          - step: kernel
            subject: matmul_q4_0
            call: zeKernelCreate
            code: 2013265939
            name: ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION
          - step: kernel
            subject: get_rows_f16
            call: zeKernelCreate
            code: 2013265939
            name: ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION
        outcomes/matmul/q4_0: '|b|'
        cases: {passed: 0, failed: 2}
      lacks: [device_id, memory_free]
  facts/experiments: [{like: experiment-unset-failed}]
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error kernel-unavailable@level_zero:0:
          evidence:
            - For matmul_q4_0, zeKernelCreate returned ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION
              (0x78000013).
            - It fails for matmul_q4_0, get_rows_f16.
          fixes:
            - text: 'Unset NEOReadDebugKeys:'
              command: unset NEOReadDebugKeys
              env: {NEOReadDebugKeys: null}
              tried: failed
            - text: Install the driver and its compiler from one release that supports this device.

a refusal is a warning when the card works another way:
  like: linux-with-test-gpu
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-cpu
        library: /opt/drivers/libbad.so
        source: /etc/OpenCL/vendors/libbad.so.icd
        path: /opt/drivers/libbad.so
        listing/result/platforms/0: {library: /opt/drivers/libbad.so, name: Other}
      - like: opencl-driver-faulty
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0/library: /opt/drivers/libgood.so
    devices:
      '0':
        pci: '0000:03:00.0'
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
      '1':
        like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:03:00.0'
        platform: Other
        platform_index: 1
        library: /opt/drivers/libbad.so
        driver: /opt/drivers/libbad.so
        checks:
          0/result:
            error_counts/build: 1
            errors:
              - step: build
                subject: the tensor kernels
                call: clBuildProgram
                code: -11
                name: CL_BUILD_PROGRAM_FAILURE
            cases/passed: 0
          '1':
            like: quick-check-that-passes
            result:
              error_counts/build: 1
              errors:
                - step: build
                  subject: the tensor kernels
                  call: clBuildProgram
                  code: -11
                  name: CL_BUILD_PROGRAM_FAILURE
              cases/passed: 0
            alone: true
    listing/result/platforms:
      0/library: /opt/drivers/libgood.so
      '1': {library: /opt/drivers/libbad.so, name: Other, version: OpenCL 3.0 test}
  facts/experiments: [{like: experiment-control-worked}]
  expect:
    verdict: ready
    findings:
      - warning kernel-build-failed@opencl:1:
          evidence:
            - For the tensor kernels, clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11).
            - A second try passed, so the fault comes and goes.
          fixes:
            - {text: Reinstall the driver together with its compiler packages.}

a rude driver is named and still checked (left process):
  like: linux-with-pocl
  request/devices: [opencl]
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    devices/0/checks:
      '0': {left_process: true, lacks: [output]}
      '1': {left_process: true, lacks: [output, output_bytes]}
  expect:
    verdict: ready
    findings:
      - info driver-left-process@opencl:libfaulty.so:
          title: The OpenCL driver libfaulty.so left a process running
          evidence:
            - The process kept the program's output open; doctor ended it.
          fixes:
            - {text: 'Nothing, unless pipelines hang.'}
          about: {api: opencl, library: /opt/drivers/libfaulty.so}

a rude driver is named and still checked:
  like: linux-with-pocl
  request/devices: [opencl]
  facts/apis/opencl: {like: opencl-with-faulty-and-pocl}
  expect:
    verdict: ready
    findings:
      - info driver-noisy@opencl:libfaulty.so:
          title: The OpenCL driver libfaulty.so floods its output
          evidence:
            - It printed 64 MiB.
          fixes:
            - {text: Look for a debugging variable that was left set.}
          about: {api: opencl, library: /opt/drivers/libfaulty.so}
    summary: Ready. Narrowed by --device opencl.

a stale compiler cache is caught from the standard level:
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl/devices/0/checks/0:
    result:
      wrong:
        - inexact: 77
          elements: 77
          examples:
            - {row: 0, column: 0, got: 1.0, expected: 806559.0, bound: 0.0}
            - {row: 0, column: 1, got: 0.0, expected: 806558.0, bound: 0.0}
            - {row: 0, column: 2, got: 3.0, expected: 806561.0, bound: 0.0}
          case: a newly compiled kernel
      cases: {passed: 329, failed: 1}
    level: standard
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in a newly compiled kernel.
            - 'a newly compiled kernel: 77 of 77 results off, the worst in row 0, column 0: 1 instead
              of 806559 (0 allowed).'
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

many drivers and faults at once (harmful-variable):
  like: linux-with-rtx
  facts/apis:
    opencl:
      like: opencl-with-a-driver
      drivers:
        - like: opencl-driver-cpu
          source: /etc/OpenCL/vendors/cpu.icd
          lacks: [listing]
      devices/0:
        type: cpu
        library: /opt/drivers/libcpu.so
        driver: /opt/drivers/libcpu.so
      listing/result/platforms/0/library: /opt/drivers/libcpu.so
    cuda:
      devices: []
      listing/result/listing_errors: [{step: enumerate, call: cuDeviceGet, code: 100}]
  facts/experiments:
    - api: cuda
      kind: search
      subject: LANG
      environment/LANG: null
      devices: [{like: tried-gpu-passed}]
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
      outcome: worked
      out_of_time: false
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@LANG:
          fixes:
            - text: 'Remove LANG from the environment:'
              command: unset LANG
              env: {LANG: null}
              tried: worked
              seen: [CUDA then computes right results on Test GPU.]
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: cuda}]
      - error gpu-unusable@0000:03:00.0 <- harmful-variable@LANG
      - warning enumeration-failed@cuda:libcuda.so.1 <- harmful-variable@LANG: {fixes: []}
      - info vulkan-driver-missing@10de

many drivers and faults at once (architecture sm_0):
  like: linux-with-rtx
  facts/apis:
    opencl:
      like: opencl-with-a-driver
      drivers:
        - like: opencl-driver-cpu
          source: /etc/OpenCL/vendors/cpu.icd
          lacks: [listing]
      devices/0:
        type: cpu
        library: /opt/drivers/libcpu.so
        driver: /opt/drivers/libcpu.so
      listing/result/platforms/0/library: /opt/drivers/libcpu.so
    cuda/devices/0/checks:
      - like: quick-check-unfinished
        reason: a worker was killed by SIGKILL, as when memory runs out
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
      - info vulkan-driver-missing@10de
    devices:
      opencl:0: ok
      cuda:0: 'listed, pci:0000:03:00.0, cut short: a worker was killed by SIGKILL, as when memory
        runs out'

many drivers and faults at once (kind disable-layer):
  like: linux-with-rtx
  facts/apis/cuda:
    devices: []
    listing:
      like: opencl-listing-unfinished
      result/loader/path: /lib/libcuda.so.1
      last/step: enumerate
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

many drivers and faults at once (kind stop-gap):
  like: bare-linux
  facts/system/kernel: 6.12.0
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis/level_zero:
    drivers: [{like: level-zero-driver-ze-intel-gpu}]
    listing:
      result:
        components/loader: 1.8.0
        platforms: [{name: Level Zero}]
        lacks: [init_error]
      last/step: enumerate
      outcome: died
      crash:
        like: app-sigsegv
        frames:
          - {module: /lib/libze_intel_gpu.so.1, function: 'fake::recurse(int)', line: 59}
        message: stack overflow
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: level_zero
      devices: [{like: tried-gpu-passed}]
      met:
        - {kind: alive, key: 'alive:'}
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
      lasting: true
    - kind: stop-gap
      subject: OverrideGpuAddressSpace
      environment: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
      api: level_zero
      devices: [{like: tried-gpu-passed}]
      met:
        - {kind: alive, key: 'alive:'}
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: inconclusive
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@level_zero:libze_intel_gpu.so.1:
          evidence:
            - While listing devices, it dies of SIGSEGV (stack overflow).
            - A second try passed, so the fault comes and goes.
      - error gpu-unusable@0000:03:00.0 <- driver-crash@level_zero:libze_intel_gpu.so.1
      - error no-device <- driver-crash@level_zero:libze_intel_gpu.so.1
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086

many drivers and faults at once (wrong-results):
  like: linux-with-arc
  facts/system/kernel: 6.12.0
  facts/apis:
    opencl: {like: opencl-without-driver}
    level_zero:
      like: level-zero-with-ze-fake
      drivers: [{like: level-zero-driver-ze-intel-gpu}]
      devices/0:
        vendor_id: '8086'
        device_id: 56a0
        pci: '0000:03:00.0'
        spirv_versions: ['1.2']
        driver: libze_intel_gpu.so.1
        checks/0/result:
          wrong:
            - like: wrong-result
              unwritten: 99
              elements: 99
              case: matmul q4_0 m=33 n=3 k=96
          outcomes/matmul/q4_0: '|w|'
          cases: {passed: 1, failed: 1}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: level_zero
      devices: [{like: tried-gpu-passed}]
      met:
        - kind: device
          key: device:level_zero:0
          device: level_zero:0
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@level_zero:0
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086

many drivers and faults at once (kind exception):
  like: linux-with-radeon
  facts/variables/values/OCL_ICD_PLATFORM_SORT: none
  facts/apis/opencl/devices/0/checks:
    - like: quick-check-that-dies-of-sigsegv
      last/step: context
      output: |
        terminate called after throwing an instance of 'fake::DriverError'
          what():  No device of requested type available
      crash:
        kind: exception
        signal: SIGABRT
        frames/0: {module: /usr/lib/libamdocl64.so, function: operator(), line: 223}
        type: fake::DriverError
        message: No device of requested type available
  facts/experiments:
    - kind: unset
      subject: OCL_ICD_PLATFORM_SORT
      environment/OCL_ICD_PLATFORM_SORT: null
      api: opencl
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libamdocl64.so:
          evidence:
            - 'While creating a context, it throws fake::DriverError: "No device of requested type
              available".'
          fixes:
            - text: 'Unset OCL_ICD_PLATFORM_SORT:'
              command: unset OCL_ICD_PLATFORM_SORT
              env: {OCL_ICD_PLATFORM_SORT: null}
              tried: failed
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
      - info vulkan-driver-missing@1002

"many drivers and faults at once (device opencl:0)":
  like: linux-with-radeon
  facts/variables/values/OCL_ICD_PLATFORM_SORT: none
  facts/apis/opencl:
    like: opencl-with-a-driver
    drivers:
      - like: opencl-driver-cpu
        source: /etc/OpenCL/vendors/cpu.icd
        listing/result/platforms/0/name: Test platform
      - like: opencl-driver-amdocl64
        listing:
          like: opencl-listing-that-dies-of-sigsegv
          last: {step: load, subject: /usr/lib/libamdocl64.so}
          lacks: [result/platforms]
    devices/0:
      type: cpu
      library: /opt/drivers/libcpu.so
      as_given: false
      driver: /opt/drivers/libcpu.so
      checks/0/alone: true
    listing: {like: opencl-listing-that-dies-of-sigsegv}
  facts/experiments:
    - like: experiment-keep-only-worked
      subject: /opt/drivers/libcpu.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libcpu.so
      devices/0: {name: Test GPU, type: cpu}
      met/1/name: Test GPU
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libamdocl64.so
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libamdocl64.so
      - error gpu-unusable@0000:03:00.0 <- driver-crash@opencl:libamdocl64.so
      - info vulkan-driver-missing@1002

many drivers and faults at once (opencl-icd-conflict):
  like: linux-with-radeon
  facts/variables/values/OCL_ICD_PLATFORM_SORT: none
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-cpu
        source: /etc/OpenCL/vendors/cpu.icd
        listing/result/platforms/0/name: Test platform
      - like: opencl-driver-amdocl64
        listing:
          like: opencl-listing-that-passes
          result/platforms/0/library: /usr/lib/libamdocl64.so
    devices:
      - like: opencl-device-test-gpu
        type: cpu
        library: /opt/drivers/libcpu.so
        driver: /opt/drivers/libcpu.so
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:03:00.0'
        vendor_id: '1002'
        platform_index: 1
        library: /usr/lib/libamdocl64.so
        driver: /usr/lib/libamdocl64.so
        checks:
          0/result:
            wrong:
              - out_of_bounds: {count: 1, first: -196}
                elements: 603
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes/get_rows/f16: w
            cases: {passed: 1, failed: 1}
          '1': {like: quick-check-that-passes, alone: true}
    listing/result/platforms:
      0/library: /opt/drivers/libcpu.so
      '1':
        library: /usr/lib/libamdocl64.so
        name: Test platform
        version: OpenCL 3.0 test
  facts/experiments:
    - like: experiment-control-worked
      devices: {0/type: cpu, '1': {passed: true, failed: false}}
    - kind: unset
      subject: OCL_ICD_PLATFORM_SORT
      environment/OCL_ICD_PLATFORM_SORT: null
      api: opencl
      devices: [{like: tried-gpu-passed}, {like: tried-gpu-passed, type: cpu}]
      met:
        - kind: device
          key: device:opencl:1
          device: opencl:1
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
      outcome: inconclusive
      lasting: true
    - kind: hide
      subject: /opt/drivers/libcpu.so
      environment/OCL_ICD_VENDORS: /usr/lib/libamdocl64.so
      api: opencl
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: device
          key: device:opencl:1
          device: opencl:1
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
      outcome: inconclusive
      lasting: true
    - kind: keep-only
      subject: /opt/drivers/libcpu.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libcpu.so
      api: opencl
      devices: [{like: tried-gpu-passed, type: cpu}]
      other_drivers: true
      met: []
      outcome: inconclusive
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-conflict@opencl:
          evidence:
            - Every OpenCL program loads all of libcpu.so, libamdocl64.so.
            - Test GPU (opencl:1) passes the same check with its driver alone.
            - A second try passed, so the fault comes and goes.
          fixes:
            - {text: Remove or hide one of the drivers.}
      - error wrong-results@opencl:1 <- opencl-icd-conflict@opencl:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in 1 of 1 f16 get_rows case.
            - 'get_rows f16 m=37 n=9 k=67: 1 word written out of bounds, the first at index -196 of
              603.'
      - info vulkan-driver-missing@1002

an exception gives its type and message:
  like: linux-with-test-gpu
  facts/apis/opencl/devices/0/checks:
    - like: app-quick-check-that-dies-of-sigabrt
      output: |
        terminate called after throwing an instance of 'int'
      crash:
        kind: exception
        frames:
          - module: /opt/drivers/libfake.so
            function: operator()
            line: 224
            inlined: true
        type: int
      lacks: [result/loaded]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          title: The OpenCL driver libfake.so throws an exception
          evidence:
            - While creating a context, it throws int.
          fixes:
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

compiling for longer than the timeout is no hang:
  like: linux-with-test-gpu
  request: {ops: [matmul], devices: [opencl]}
  facts/apis/opencl/devices/0/checks/0/result/cases/passed: 1
  expect:
    verdict: ready
    findings: []
    summary: Ready. Narrowed by --op matmul --device opencl.

drivers that die only in company are a conflict:
  like: linux-with-test-gpu
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-faulty
        library: /opt/drivers/libone.so
        source: /etc/OpenCL/vendors/libone.so.icd
        path: /opt/drivers/libone.so
        listing/result/platforms/0/library: /opt/drivers/libone.so
      - like: opencl-driver-faulty
        library: /opt/drivers/libtwo.so
        source: /etc/OpenCL/vendors/libtwo.so.icd
        path: /opt/drivers/libtwo.so
        listing/result/platforms/0/library: /opt/drivers/libtwo.so
    devices:
      '0':
        name: One
        library: /opt/drivers/libone.so
        as_given: false
        driver: /opt/drivers/libone.so
        checks/0/alone: true
      '1':
        like: opencl-device-test-gpu
        id: opencl:1
        name: Two
        library: /opt/drivers/libtwo.so
        as_given: false
        driver: /opt/drivers/libtwo.so
        checks/0/alone: true
    listing: {like: opencl-listing-that-dies-of-sigabrt}
  facts/experiments:
    - like: experiment-hide-worked
      subject: /opt/drivers/libone.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libtwo.so
      devices/0: {name: Two, type: gpu}
      met/1: {key: 'device:opencl:1', device: 'opencl:1', name: Two}
    - {like: experiment-keep-only-worked}
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-conflict@opencl:
          title: OpenCL drivers that work alone fail together
          evidence:
            - Every OpenCL program loads all of libone.so, libtwo.so.
            - No program can reach One (opencl:0), Two (opencl:1), which its driver lists when alone.
            - While loading the driver, it dies of SIGABRT.
          fixes:
            - text: 'Do without libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libtwo.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libtwo.so}
              tried: worked
              seen: [OpenCL then computes right results on Two.]
            - text: 'Use only libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libone.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libone.so}
              tried: worked
              seen: [OpenCL then computes right results on One.]
          about: {api: opencl}
    runtimes:
      opencl: crashes
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

failing what was never claimed is a note (round-down-computes wrongly):
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl/devices/0/checks:
    - like: standard-check-that-passes
      result/features/5:
        outcome: wrong
        faults:
          unwritten: 16
          inexact: 48
          out_of_bounds: {count: 16, first: -16}
          elements: 64
          examples:
            - {row: 0, column: 0, got: 17.0, expected: 1.0, bound: 0.0}
            - {row: 0, column: 1, got: 18.0, expected: 2.0, bound: 0.0}
            - {row: 0, column: 2, got: 19.0, expected: 3.0, bound: 0.0}
        lacks: [failure]
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          evidence:
            - It does not offer FP16. ggml's OpenCL backend passes over such a device.
            - It does not offer sub-groups. ggml's OpenCL backend passes over such a device.
            - 'It refuses non-uniform work-groups: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE
              (-54). ggml builds from before May 2025 do this regardless, and abort.'
            - 'It accepts misaligned sub-buffers and computes wrongly: 16 of 64 results never written;
              48 of 64 results off, the worst in row 0, column 0: 17 instead of 1 (0 allowed); 16
              words written out of bounds, the first at index -16 of 64. ggml builds from before May
              2025 give garbage.'
            - Its sub-buffers must start at a multiple of 128 bytes.

failing what was never claimed is a note (segfault-dies of):
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl/devices/0/checks/0:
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
      cases/passed: 330
    level: standard
    last: {step: unclaimed feature, subject: misaligned_sub_buffer}
    outcome: died
    crash: {like: driver-sigsegv}
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          evidence:
            - It does not offer FP16. ggml's OpenCL backend passes over such a device.
            - It does not offer sub-groups. ggml's OpenCL backend passes over such a device.
            - 'It refuses non-uniform work-groups: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE
              (-54). ggml builds from before May 2025 do this regardless, and abort.'
            - Its driver dies of misaligned sub-buffers, which it does not claim. So will ggml builds
              from before May 2025.

one missing kernel costs only its cases:
  like: linux-with-test-gpu
  request/level: standard
  facts/apis/opencl/devices/0/checks/0:
    result:
      error_counts/kernel: 1
      errors:
        - step: kernel
          subject: get_rows_q8_0
          call: clCreateKernel
          code: -46
          name: CL_INVALID_KERNEL_NAME
      outcomes/get_rows: {f32: pppppp, q8_0: bbbbbb}
      cases: {passed: 324, failed: 6}
    level: standard
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error kernel-unavailable@opencl:0:
          title: Test GPU (opencl:0) cannot create the kernel get_rows_q8_0
          evidence:
            - For get_rows_q8_0, clCreateKernel returned CL_INVALID_KERNEL_NAME (-46).
          fixes:
            - text: Install the driver and its compiler from one release that supports this device.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

spinning is a hang after one timeout:
  like: linux-with-test-gpu
  request: {timeout: 5.0, ops: [matmul], devices: [opencl]}
  facts/apis/opencl/devices/0/checks:
    - like: quick-check-that-hangs
      result:
        deaths/0/crash/message: no progress for 5 s
        lacks: [stopped, cases/left_out]
      crash:
        frames:
          - module: /opt/drivers/libfake.so
            function: fake::read_register()
            line: 103
        message: no progress for 5 s
      lacks: [output]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfake.so:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=3 k=96), it makes no progress for 5 s.
          fixes:
            - text: Update this driver, and look for GPU resets in the system's log. On a very slow
                machine, raise --timeout.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device opencl:0 --level quick --timeout 5 --seed 1 --case 'matmul
                q4_0 m=33 n=3 k=96'
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so
            case: matmul q4_0 m=33 n=3 k=96
    summary: 'Not ready: 1 error. Narrowed by --op matmul --device opencl.'

without any loader doctor starts and says so:
  like: bare-linux
  request/level: standard
  facts/apis:
    opencl:
      like: opencl-without-loader-unloaded
      listing:
        result/loader/error: 'libOpenCL.so.1: cannot open shared object file: No such file or directory'
        outcome: finished
    level_zero: {like: level-zero-without-loader}
    vulkan:
      listing/result:
        like: nothing
        loader/error: 'libvulkan.so.1: cannot open shared object file: No such file or directory'
      lacks: [loader/path, loader/real_path, loader/copies]
  expect:
    verdict: not-ready
    findings:
      - error no-device:
          title: This machine has no GPU
          evidence:
            - ggml programs will run models on the CPU, which needs no driver. A build that links
              CUDA, HIP or SYCL may not start.
            - 'OpenCL: no loader is installed (libOpenCL.so.1).'
            - 'Level Zero: no loader is installed (libze_loader.so.1).'
            - 'CUDA: no loader is installed (libcuda.so.1).'
            - 'Vulkan: no loader is installed (libvulkan.so.1).'
            - 'HIP: no loader is installed (libamdhip64.so.7).'
            - 'SYCL: no loader is installed (libsycl.so.9).'
          fixes:
            - text: To test a program's own kernels on the CPU, name it with --app. If there should
                be a GPU, see that it is seated, switched on in the firmware, or passed to this virtual
                machine.
