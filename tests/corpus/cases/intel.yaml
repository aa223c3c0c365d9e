# Intel's drivers, their releases and their companion libraries.

a broken release that passes is only a warning:
  like: linux-with-battlemage-gpu
  expect:
    verdict: ready
    findings:
      - warning driver-regression:
          title: Release 26.27.39122.12 of Intel's driver is known to crash on Test GPU
          evidence:
            - It is reported to die of SIGSEGV on Battlemage cards.
          fixes:
            - {text: 'Go back to release 26.22, or on to a later one.'}
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0

a crash in a release that is known to be broken (26.22.38646.4-driver-crash):
  like: linux-with-battlemage-gpu
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl/devices/0:
      driver_version: 26.22.38646.4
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
          crash:
            like: opencl-sigsegv
            frames/0/module: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
          lacks: [output, output_bytes]
    level_zero/devices/0/checks:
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
        crash:
          like: opencl-sigsegv
          frames/0:
            module: /lib/x86_64-linux-gnu/libze_intel_gpu.so.1
            offset: '0xa0d5'
            build_id: 8b90a3c9b80248ce4a3cba99b52287d2bd70ccf7
        lacks: [output, output_bytes]
  facts/experiments:
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: level_zero
    - like: experiment-control-failed
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libigdrcl.so
      - error driver-crash@level_zero:libze_intel_gpu.so.1:
          fixes:
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device level_zero:0 --level quick --seed 1 --case 'matmul q4_0 m=33
                n=3 k=96'
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/x86_64-linux-gnu/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
      - info vulkan-driver-missing@8086
    devices:
      opencl:0: failed, pci:0000:03:00.0
      level_zero:0: failed, pci:0000:03:00.0
    cards:
      pci:0000:03:00.0:
        opencl: failed
        level_zero: failed
        vulkan: not listed, No Vulkan driver is registered for Test GPU
        sycl: not listed, not installed

a crash in a release that is known to be broken (26.27.39122.12-driver-regression):
  like: linux-with-battlemage-gpu
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl/devices/0/checks:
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
        crash:
          like: opencl-sigsegv
          frames/0/module: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        lacks: [output, output_bytes]
    level_zero/devices/0/checks:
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
        crash:
          like: opencl-sigsegv
          frames/0:
            module: /lib/x86_64-linux-gnu/libze_intel_gpu.so.1
            offset: '0xa0d5'
            build_id: 8b90a3c9b80248ce4a3cba99b52287d2bd70ccf7
        lacks: [output, output_bytes]
  facts/experiments:
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
    - like: experiment-control-failed
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
  expect:
    verdict: not-ready
    findings:
      - error driver-regression:
          fixes:
            - {text: 'Go back to release 26.22, or on to a later one.'}
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/x86_64-linux-gnu/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
      - error driver-crash@opencl:libigdrcl.so <- driver-regression
      - error driver-crash@level_zero:libze_intel_gpu.so.1 <- driver-regression
      - info vulkan-driver-missing@8086

a driver that does not take the spirv:
  like: linux-with-battlemage-gpu
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl:
      like: opencl-with-igdrcl
      devices/0/checks:
        - like: opencl-quick-check-that-fails
          result/errors/0:
            code: 1879048196
            message: Unsupported SPIR-V version number
            lacks: [name]
    level_zero/devices/0:
      spirv_versions: ['1.2']
      checks:
        - like: opencl-quick-check-that-fails
          result/errors/0:
            call: zeModuleCreate
            code: 1879048196
            name: ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
            message: Unsupported SPIR-V version number
  facts/experiments:
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
    - like: experiment-control-failed
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
  expect:
    verdict: not-ready
    findings:
      - error intel-driver-too-old@0000:03:00.0:
          evidence:
            - It does not take SPIR-V 1.2.
          fixes:
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/x86_64-linux-gnu/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
            - {text: Install a current release of Intel's compute runtime.}
      - error kernel-build-failed@opencl:0 <- intel-driver-too-old@0000:03:00.0
      - error kernel-build-failed@level_zero:0 <- intel-driver-too-old@0000:03:00.0
      - info vulkan-driver-missing@8086

a driver that predates the card:
  like: linux-with-battlemage-gpu
  facts/system/kernel: 6.14.0
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.27642
      listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.27642
  facts/packages/intel-opencl-icd: 23.43.27642.40-1
  lacks: [facts/variables/values/LD_LIBRARY_PATH]
  expect:
    verdict: not-ready
    findings:
      - error intel-driver-too-old@0000:03:00.0:
          title: Intel's driver is too old for Intel Battlemage GPU
          evidence:
            - Battlemage needs release 24.31 or later, and this is 23.43.27642.40.
          fixes:
            - {text: Install a current release of Intel's compute runtime.}
          about: {card: 'pci:0000:03:00.0'}
          explains:
            - {card: 'pci:0000:03:00.0', api: level_zero}
            - {card: 'pci:0000:03:00.0', api: opencl}
      - error gpu-unusable@0000:03:00.0 <- intel-driver-too-old@0000:03:00.0
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, Intel's driver is too old for Intel Battlemage GPU
        level_zero: not listed, needed, Intel's driver is too old for Intel Battlemage GPU
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Battlemage GPU
        sycl: not listed, Intel's driver is too old for Intel Battlemage GPU

a hang at the first kernel is no watchdog:
  like: linux-with-iris-xe-graphics
  request: {timeout: 4.0, devices: [opencl], strict: false}
  facts/pci/gpus: [{like: arc-a770}]
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-igdrcl
      devices/0/checks:
        - like: opencl-quick-check-that-hangs
          result: {deaths/0/crash/message: no progress for 4 s, outcomes/get_rows/f16: l}
          crash: {like: ggml-hang, message: no progress for 4 s}
          lacks: [output, output_bytes]
  facts/kernel_log/lines: ['Fence expiration time out i915-0000:03:00.0:doctor[77]:2!']
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error kernel-runtime-mismatch:
          title: The kernel and Intel's compute runtime disagree
          evidence:
            - Intel Arc A770 runs on i915 in Linux 7.3.0, with runtime of an unknown release.
            - The very first small piece of work hangs, which no time limit explains.
          fixes:
            - text: Update both the kernel and the compute runtime, or go back to the last pair that
                worked.
      - error driver-hang@opencl:libigdrcl.so <- kernel-runtime-mismatch

a loader that does not know the legacy driver:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/variables/values/LD_LIBRARY_PATH: /opt/drivers
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/apis:
    opencl: {like: opencl-without-driver}
    level_zero/drivers_unknown_to_loader: [/lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1]
  facts/experiments:
    - {like: experiment-register-failed}
    - {like: experiment-drop-entry-failed, subject: /opt/drivers, api: opencl}
    - like: experiment-register-worked
      subject: /lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1
      environment:
        like: nothing
        ZE_ENABLE_ALT_DRIVERS: /lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1
      api: level_zero
      met/0/vendor_id: '8086'
  expect:
    verdict: not-ready
    findings:
      - error level-zero-loader-mismatch:
          evidence:
            - /lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1 is installed, but /lib/x86_64-linux-gnu/libze_loader.so.1
              does not look for it.
            - Loaders before 1.17.28 do not know that name.
          fixes:
            - text: 'Register /lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1 for this shell:'
              command: export ZE_ENABLE_ALT_DRIVERS=/lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1
              env: {ZE_ENABLE_ALT_DRIVERS: /lib/x86_64-linux-gnu/libze_intel_gpu_legacy1.so.1}
              tried: worked
              seen: [Level Zero then computes right results on Test GPU.]
      - error gpu-unusable@0000:03:00.0 <- level-zero-loader-mismatch
      - error no-device <- gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for Intel HD Graphics 620
        level_zero: not listed, needed, The Level Zero loader does not fit the legacy driver
        vulkan: not listed, needed, No Vulkan driver is registered for Intel HD Graphics 620
        sycl: not listed, The Level Zero loader does not fit the legacy driver

a small bar hides discrete cards only (39497-268435456-gpu-unusable):
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/system/kernel: 6.14.0
  facts/pci/gpus/0: {driver: xe, largest_bar: 268435456}
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
      listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086

a small bar hides discrete cards only (57867-268435456-small-bar):
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/system/kernel: 6.14.0
  facts/pci/gpus: [{like: battlemage-gpu, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
      listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  expect:
    verdict: not-ready
    findings:
      - error small-bar@0000:03:00.0:
          evidence:
            - Its largest memory window is 256 MiB.
            - Intel's driver hides such a card under xe, and under i915 from release 25.18 until 25.27.
          explains:
            - {card: 'pci:0000:03:00.0', api: level_zero}
            - {card: 'pci:0000:03:00.0', api: opencl}
      - error gpu-unusable@0000:03:00.0 <- small-bar@0000:03:00.0
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, Intel Battlemage GPU lacks Resizable BAR
        level_zero: not listed, needed, Intel Battlemage GPU lacks Resizable BAR
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Battlemage GPU
        sycl: not listed, Intel Battlemage GPU lacks Resizable BAR

a small bar on a listed card (ready):
  like: linux-with-battlemage-gpu
  facts/pci/gpus: [{like: arc-a770, largest_bar: 268435456}]
  facts/apis/opencl/devices/0/driver_version: 1.2.3
  expect:
    verdict: ready
    findings:
      - warning small-bar@0000:03:00.0:
          title: Intel Arc A770 lacks Resizable BAR
          evidence:
            - Its largest memory window is 256 MiB.
          fixes:
            - text: In the firmware settings, turn on Above 4G Decoding and Resizable BAR, and turn
                off CSM.
          about: {card: 'pci:0000:03:00.0'}
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0

a small bar on a listed card (not-ready):
  like: linux-with-battlemage-gpu
  facts/pci/gpus: [{like: arc-a770, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl:
      like: opencl-with-igdrcl
      devices/0/checks:
        - like: opencl-quick-check-that-dies-of-sigabrt
          result:
            deaths:
              0/crash/signal: SIGBUS
              '1':
                crash: {kind: signal, signal: SIGBUS}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {passed: 0, failed: 2}
          alone: false
          last/step: upload
          crash/signal: SIGBUS
    level_zero/devices/0:
      spirv_versions: ['1.2']
      checks:
        - like: opencl-quick-check-that-dies-of-sigabrt
          result:
            deaths:
              0/crash/signal: SIGBUS
              '1':
                crash: {kind: signal, signal: SIGBUS}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {passed: 0, failed: 2}
          alone: false
          last/step: upload
          crash/signal: SIGBUS
  facts/experiments:
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
    - like: experiment-control-failed
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
  expect:
    verdict: not-ready
    findings:
      - error small-bar@0000:03:00.0:
          fixes:
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/x86_64-linux-gnu/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
            - text: In the firmware settings, turn on Above 4G Decoding and Resizable BAR, and turn
                off CSM.
      - error driver-crash@opencl:libigdrcl.so <- small-bar@0000:03:00.0
      - error driver-crash@level_zero:libze_intel_gpu.so.1 <- small-bar@0000:03:00.0
      - info vulkan-driver-missing@8086

an hd 620 with a current driver leads with the legacy driver (quick):
  like: linux-with-battlemage-gpu
  facts/system:
    distribution: {name: ubuntu 24.04, id: ubuntu, version: '24.04'}
    kernel: 6.5.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl:
      like: opencl-with-intelocl
      devices/0: {checks: [{like: ggml-quick-check-that-passes}], lacks: [skipped]}
    level_zero:
      drivers/0/path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
      devices: []
      listing:
        like: level-zero-listing-that-fails
        result:
          loader/path: /opt/level-zero/lib/libze_loader.so.1
          init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
      lacks: [measuring]
    sycl:
      like: sycl-with-sycl
      devices/0/skipped: doctor has no kernels for this API
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/experiments:
    - like: experiment-drop-entry-failed
      subject: /opt/oneapi/lib
      environment/LD_LIBRARY_PATH: /opt/level-zero/lib
      api: sycl
      other_drivers: true
    - like: experiment-drop-entry-worked
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: /opt/oneapi/lib
      api: sycl
      devices/0/name: AMD EPYC
      met: []
      outcome: failed
  expect:
    verdict: not-ready
    findings:
      - error intel-legacy-gpu@0000:03:00.0:
          fixes:
            - text: 'Install the legacy1 packages, from Intel''s repository or its release 24.35.30872:'
              command: sudo apt install libze1 intel-level-zero-gpu-legacy1 intel-opencl-icd-legacy1
            - text: 'Take /opt/oneapi/lib off the library path:'
              command: export LD_LIBRARY_PATH=/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: /opt/level-zero/lib}
              tried: failed
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: export LD_LIBRARY_PATH=/opt/oneapi/lib
              env: {LD_LIBRARY_PATH: /opt/oneapi/lib}
              tried: failed
      - error gpu-unusable@0000:03:00.0 <- intel-legacy-gpu@0000:03:00.0
      - warning ggml-backend-would-fail@sycl <- intel-legacy-gpu@0000:03:00.0: {fixes: []}
      - info vulkan-driver-missing@8086
    devices: {'opencl:0': ok, 'sycl:0': 'listed, doctor has no kernels for this API'}

an hd 620 with a current driver leads with the legacy driver (standard --no-load):
  like: linux-with-battlemage-gpu
  request: {level: standard, no_load: true}
  facts/system:
    distribution: {name: ubuntu 24.04, id: ubuntu, version: '24.04'}
    kernel: 6.5.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      drivers/0/path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.33578
      devices: []
      lacks: [listing, measuring]
    sycl: {like: sycl-with-sycl-unloaded}
    lacks: [cuda/listing, vulkan/listing, hip/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: not-ready
    findings:
      - error intel-legacy-gpu@0000:03:00.0:
          title: Intel's current driver does not support Intel HD Graphics 620
          evidence:
            - The kernel drives this GPU, but the compute runtime dropped Kaby Lake in 24.35, and
              this is 25.18.33578.6.
          fixes:
            - text: 'Install the legacy1 packages, from Intel''s repository or its release 24.35.30872:'
              command: sudo apt install libze1 intel-level-zero-gpu-legacy1 intel-opencl-icd-legacy1
          about: {card: 'pci:0000:03:00.0'}
          explains:
            - {card: 'pci:0000:03:00.0', api: level_zero}
            - {card: 'pci:0000:03:00.0', api: opencl}
      - error gpu-unusable@0000:03:00.0 <- intel-legacy-gpu@0000:03:00.0
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, Intel's current driver does not support Intel HD Graphics 620
        level_zero: not listed, needed, Intel's current driver does not support Intel HD Graphics
          620
        vulkan: not listed, needed, No Vulkan driver is registered for Intel HD Graphics 620
        sycl: not listed, needed, Intel's current driver does not support Intel HD Graphics 620

an hd 620 with a driver that supports it is not blamed on age:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/system/kernel: 6.5.0
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.27642
      listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.27642
  facts/packages/intel-opencl-icd: 23.43.27642.40-1
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:03:00.0:
          evidence:
            - 'OpenCL: its drivers do not list this card.'
            - 'Level Zero: zeInit returned ZE_RESULT_ERROR_UNINITIALIZED (0x78000001).'
            - 'Vulkan: No Vulkan driver is registered for Intel HD Graphics 620.'
            - 'SYCL: not installed.'
          fixes:
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
            - text: Update the card's driver, and look for its messages in the kernel log. If the
                card is not meant to be used, waive this with --ignore gpu-unusable@pci:ADDRESS.
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, its drivers do not list this card
        level_zero: not listed, needed, zeInit returned ZE_RESULT_ERROR_UNINITIALIZED (0x78000001)
        vulkan: not listed, needed, No Vulkan driver is registered for Intel HD Graphics 620
        sycl: not listed, not installed

an hd 620 with no driver leads with the missing driver:
  like: linux-with-battlemage-gpu
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/apis:
    opencl:
      like: opencl-with-intelocl
      devices/0: {checks: [{like: ggml-quick-check-that-passes}], lacks: [skipped]}
    level_zero:
      drivers: []
      devices: []
      listing:
        like: level-zero-listing-that-fails
        result/loader/path: /opt/level-zero/lib/libze_loader.so.1
      lacks: [measuring]
    sycl:
      like: sycl-with-sycl
      devices/0/skipped: doctor has no kernels for this API
  facts/experiments:
    - like: experiment-drop-entry-failed
      subject: /opt/oneapi/lib
      environment/LD_LIBRARY_PATH: /opt/level-zero/lib
      api: sycl
      other_drivers: true
    - like: experiment-drop-entry-worked
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: /opt/oneapi/lib
      api: sycl
      devices/0/name: AMD EPYC
      met: []
      outcome: failed
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086:
          fixes:
            - text: 'Where your distribution''s release is older than 24.35:'
              command: sudo apt install libze1 intel-opencl-icd
            - text: 'Otherwise take the legacy1 packages from Intel:'
              command: sudo apt install libze1 intel-level-zero-gpu-legacy1 intel-opencl-icd-legacy1
            - text: 'Take /opt/oneapi/lib off the library path:'
              command: export LD_LIBRARY_PATH=/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: /opt/level-zero/lib}
              tried: failed
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: export LD_LIBRARY_PATH=/opt/oneapi/lib
              env: {LD_LIBRARY_PATH: /opt/oneapi/lib}
              tried: failed
      - error gpu-unusable@0000:03:00.0 <- level-zero-missing@8086
      - warning ggml-backend-would-fail@sycl <- level-zero-missing@8086
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for Intel HD Graphics 620
        level_zero: not listed, needed, No Level Zero driver is installed for Intel HD Graphics 620
        vulkan: not listed, needed, No Vulkan driver is registered for Intel HD Graphics 620
        sycl: not listed, needed, No Level Zero driver is installed for Intel HD Graphics 620

level zero missing has the distributions command (arch-sudo pacman -S level-zero-loader intel):
  like: linux-with-arc-a770
  facts/system/distribution: {like: nothing, name: 'arch ', id: arch}
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086:
          fixes:
            - text: 'Install the loader and the driver:'
              command: sudo pacman -S level-zero-loader intel-compute-runtime
      - info vulkan-driver-missing@8086:
          fixes:
            - text: 'Install the driver:'
              command: sudo pacman -S vulkan-icd-loader vulkan-intel

level zero missing has the distributions command (debian-13):
  like: linux-with-arc-a770
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086:
          title: No Level Zero driver is installed for Intel Arc A770
          evidence:
            - The kernel drives this GPU, but libze_intel_gpu.so.1 is not installed.
          fixes:
            - text: Install the loader and the driver, from Intel's compute-runtime releases, since
                this Debian has no package.
          about: {api: level_zero, card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: level_zero}]
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: ok
        level_zero: not listed, No Level Zero driver is installed for Intel Arc A770
        vulkan: not listed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, No Level Zero driver is installed for Intel Arc A770

level zero missing has the distributions command (fedora-42-sudo dnf install oneapi-level):
  like: linux-with-arc-a770
  facts/system/distribution: {name: fedora 42, id: fedora, version: '42'}
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086:
          fixes:
            - text: 'Install the loader and the driver:'
              command: sudo dnf install oneapi-level-zero intel-level-zero
      - info vulkan-driver-missing@8086:
          fixes:
            - text: 'Install the driver:'
              command: sudo dnf install vulkan-loader mesa-vulkan-drivers

level zero missing has the distributions command (ubuntu-24.04-sudo apt install libze1 libze):
  like: linux-with-arc-a770
  facts/system/distribution: {name: ubuntu 24.04, id: ubuntu, version: '24.04'}
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086:
          fixes:
            - text: 'Install the loader and the driver:'
              command: sudo apt install libze1 libze-intel-gpu1
      - info vulkan-driver-missing@8086

linux 6 8 with an early runtime (quick):
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/system/kernel: 6.8.0-31-generic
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
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.28454
      listing/result/init_error/subject: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.28454
  facts/packages/intel-opencl-icd: 24.05.28454.6-1
  expect:
    verdict: not-ready
    findings:
      - error kernel-runtime-mismatch:
          explains:
            - {card: 'pci:0000:03:00.0', api: level_zero}
            - {card: 'pci:0000:03:00.0', api: opencl}
      - error gpu-unusable@0000:03:00.0 <- kernel-runtime-mismatch
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, The kernel and Intel's compute runtime disagree
        level_zero: not listed, needed, The kernel and Intel's compute runtime disagree
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, The kernel and Intel's compute runtime disagree

linux 6 8 with an early runtime (standard --no-load):
  like: linux-with-iris-xe-graphics
  request: {level: standard, strict: false, no_load: true}
  facts/system/kernel: 6.8.0-31-generic
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/packages/intel-opencl-icd: 24.05.28454.6-1
  facts/apis:
    opencl:
      like: opencl-with-igdrcl-and-pocl
      devices: []
      lacks: [listing, drivers/0/listing, drivers/1/listing]
    level_zero:
      like: level-zero-with-ze-intel-gpu-unloaded
      drivers/0/path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1.3.28454
    lacks: [cuda/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: inspected
    findings:
      - warning kernel-runtime-mismatch:
          evidence:
            - Intel Arc A770 runs on i915 in Linux 6.8.0-31-generic, with runtime 24.05.28454.6.
            - From Linux 6.8 on, runtimes of early 2024 and before may list no GPU.
          about: {card: 'pci:0000:03:00.0'}
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: installed
        level_zero: installed
        vulkan: not listed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, not installed

the loader and the driver are told apart:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/system/kernel: 6.5.0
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
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-unloaded
      loader: {like: level-zero-loader-absent}
      listing:
        result/loader/error: 'libze_loader.so.1: cannot open shared object file: No such file or directory'
        outcome: finished
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:03:00.0:
          evidence:
            - 'OpenCL: its drivers do not list this card.'
            - 'Level Zero: No Level Zero loader is installed for Intel Arc A770.'
            - 'Vulkan: No Vulkan driver is registered for Intel Arc A770.'
            - 'SYCL: No Level Zero loader is installed for Intel Arc A770.'
      - info level-zero-missing@8086:
          evidence:
            - libze_loader.so.1 is not installed.
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, its drivers do not list this card
        level_zero: not listed, needed, No Level Zero loader is installed for Intel Arc A770
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, No Level Zero loader is installed for Intel Arc A770

the stop gap is tried:
  like: linux-with-battlemage-gpu
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis:
    opencl/devices: []
    level_zero:
      devices: []
      listing/result:
        listing_errors: [{step: enumerate, call: zeDeviceGet, code: 4294967295}]
        lacks: [platforms]
      lacks: [measuring]
  facts/experiments:
    - like: experiment-stop-gap-failed
      devices/0: {name: Test GPU, type: gpu}
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
    - like: experiment-stop-gap-failed
      api: level_zero
      devices/0: {name: Test GPU, type: gpu}
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
  expect:
    verdict: not-ready
    findings:
      - error kernel-runtime-mismatch:
          fixes:
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: worked
              seen:
                - OpenCL then computes right results on Test GPU.
                - Level Zero then computes right results on Test GPU.
      - error gpu-unusable@0000:03:00.0 <- kernel-runtime-mismatch
      - error no-device <- gpu-unusable@0000:03:00.0
      - warning enumeration-failed@level_zero:libze_intel_gpu.so.1 <- kernel-runtime-mismatch: {fixes: []}
      - info vulkan-driver-missing@8086
