# Intel's drivers, their releases and their companion libraries.

Level Zero missing has the distribution's command (name arch ):
  like: linux-with-arc
  facts/system/distribution: {like: nothing, name: 'arch ', id: arch}
  facts/apis/level_zero: {like: level-zero-without-driver}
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

Level Zero missing has the distribution's command (debian-13):
  like: linux-with-arc
  facts/system/distribution: {name: debian 13, version: '13'}
  facts/apis/level_zero: {like: level-zero-without-driver}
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

Level Zero missing has the distribution's command (name fedora 42):
  like: linux-with-arc
  facts/system/distribution: {name: fedora 42, id: fedora, version: '42'}
  facts/apis/level_zero: {like: level-zero-without-driver}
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

Linux 6 8 with an early runtime (--level quick):
  like: linux-with-pocl
  facts/system/kernel: 6.8.0-31-generic
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/libze_intel_gpu.so.1.3.28454
      listing/result/init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.28454
  facts/packages/intel-opencl-icd: 24.05.28454.6-1
  facts/nodes/list: [{like: node-render}]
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

Linux 6 8 with an early runtime (--no-load):
  like: linux-unloaded
  request/level: standard
  facts/system/kernel: 6.8.0-31-generic
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/packages/intel-opencl-icd: 24.05.28454.6-1
  facts/nodes/list: [{like: node-render}]
  facts/apis:
    opencl/drivers: [{like: opencl-driver-igdrcl}, {like: opencl-driver-pocl}]
    level_zero/drivers:
      - library: libze_intel_gpu.so.1
        path: /usr/lib/libze_intel_gpu.so.1.3.28454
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

a broken release that passes is only a warning:
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/apis/opencl/devices/0/driver_version: 26.27.39122.12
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

a crash in a release that is known to be broken (driver-crash):
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/opt/level-zero/lib/libstdc++.so.6.0.36, /usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl/devices/0:
      driver_version: 26.22.38646.4
      checks:
        - like: quick-check-that-dies-of-sigabrt
          result:
            deaths:
              0/crash: {like: app-sigsegv}
              '1':
                crash: {like: app-sigsegv}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {passed: 0, failed: 2}
          alone: false
          crash: {like: driver-sigsegv, frames/0/module: /usr/lib/intel-opencl/libigdrcl.so}
    level_zero/devices/0/checks:
      - like: quick-check-that-dies-of-sigabrt
        result:
          deaths:
            0/crash: {like: app-sigsegv}
            '1':
              crash: {like: app-sigsegv}
              case: get_rows f16 m=37 n=9 k=67
              kernel: get_rows f16
          components: {loader: 1.33.1, tracing layer: 1.33.1}
          outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
          cases: {passed: 0, failed: 2}
        alone: false
        crash: {like: driver-sigsegv, frames/0/module: /lib/libze_intel_gpu.so.1}
  facts/experiments:
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: other-loader
      subject: /lib/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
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
            - text: 'Put /lib/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
      - info vulkan-driver-missing@8086

a crash in a release that is known to be broken (driver-regression):
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/opt/level-zero/lib/libstdc++.so.6.0.36, /usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl/devices/0:
      driver_version: 26.27.39122.12
      checks:
        - like: quick-check-that-dies-of-sigabrt
          result:
            deaths:
              0/crash: {like: app-sigsegv}
              '1':
                crash: {like: app-sigsegv}
                case: get_rows f16 m=37 n=9 k=67
                kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {passed: 0, failed: 2}
          alone: false
          crash: {like: driver-sigsegv, frames/0/module: /usr/lib/intel-opencl/libigdrcl.so}
    level_zero/devices/0/checks:
      - like: quick-check-that-dies-of-sigabrt
        result:
          deaths:
            0/crash: {like: app-sigsegv}
            '1':
              crash: {like: app-sigsegv}
              case: get_rows f16 m=37 n=9 k=67
              kernel: get_rows f16
          components: {loader: 1.33.1, tracing layer: 1.33.1}
          outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
          cases: {passed: 0, failed: 2}
        alone: false
        crash: {like: driver-sigsegv, frames/0/module: /lib/libze_intel_gpu.so.1}
  facts/experiments:
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: other-loader
      subject: /lib/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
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
            - text: 'Put /lib/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
      - error driver-crash@opencl:libigdrcl.so <- driver-regression
      - error driver-crash@level_zero:libze_intel_gpu.so.1 <- driver-regression
      - info vulkan-driver-missing@8086

a crash in sysman costs only the free memory figure:
  like: bare-linux
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero:
    like: level-zero-with-ze-fake
    devices/0: {memory_free_measured: false, lacks: [memory_free]}
    measuring:
      last/step: enumerate
      outcome: died
      crash: {like: driver-sigsegv, frames/0/module: /opt/drivers/libze_fake.so}
  expect:
    verdict: ready
    findings:
      - warning free-memory-query-failed:
          title: The Level Zero driver dies when asked for free memory
          evidence:
            - While listing devices, it dies of SIGSEGV (invalid access at 0x0).
          fixes:
            - {text: Update the driver.}
          about: {api: level_zero}
      - info device-limit-exceeded@level_zero:0

a crashing driver is told from a healthy one:
  like: bare-linux
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/level-zero/lib
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_good.so,/opt/drivers/libze_bad.so
  facts/apis/level_zero:
    like: level-zero-with-ze-intel-gpu
    drivers:
      - library: /opt/drivers/libze_good.so
        source: ZE_ENABLE_ALT_DRIVERS
        path: /opt/drivers/libze_good.so
        listing: {like: level-zero-listing-that-passes}
      - library: /opt/drivers/libze_bad.so
        source: ZE_ENABLE_ALT_DRIVERS
        path: /opt/drivers/libze_bad.so
        listing:
          like: level-zero-listing-that-dies-of-sigsegv
          last/subject: /opt/drivers/libze_bad.so
    devices/0:
      name: Good GPU
      vendor_id: abcd
      memory_free_measured: false
      as_given: false
      driver: /opt/drivers/libze_good.so
      checks/0/alone: true
      lacks: [pci, memory_free]
    listing: {like: level-zero-listing-that-dies-of-sigsegv}
    lacks: [measuring]
  facts/experiments:
    - kind: keep-only
      subject: /opt/drivers/libze_good.so
      environment/ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_good.so
      api: level_zero
      devices: [{like: tried-gpu-passed, name: Good GPU}]
      other_drivers: true
      met:
        - {kind: alive, key: 'alive:'}
        - kind: device
          key: device:level_zero:0
          device: level_zero:0
          name: Good GPU
          level: quick
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@level_zero:libze_bad.so:
          fixes:
            - text: 'Use only libze_good.so:'
              command: export ZE_ENABLE_ALT_DRIVERS=/opt/drivers/libze_good.so
              env: {ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_good.so}
              tried: worked
              seen: [Level Zero then computes right results on Good GPU.]
      - error driver-conflict@level_zero <- driver-crash@level_zero:libze_bad.so:
          title: Level Zero drivers that work alone fail together
          evidence:
            - Every Level Zero program loads all of libze_good.so, libze_bad.so.
            - No program can reach Good GPU (level_zero:0), which its driver lists when alone.
          fixes: []
          about: {api: level_zero}

a driver that does not take the spirv:
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/opt/level-zero/lib/libstdc++.so.6.0.36, /usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl/devices/0/checks/0/result:
      error_counts/build: 1
      errors:
        - step: build
          subject: the tensor kernels
          call: clBuildProgram
          code: 1879048196
          message: Unsupported SPIR-V version number
      cases/passed: 0
    level_zero/devices/0/checks/0/result:
      error_counts/build: 1
      errors:
        - step: build
          subject: the tensor kernels
          call: zeModuleCreate
          code: 1879048196
          name: ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
          message: Unsupported SPIR-V version number
      cases/passed: 0
  facts/experiments:
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: other-loader
      subject: /lib/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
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
            - text: 'Put /lib/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
            - {text: Install a current release of Intel's compute runtime.}
      - error kernel-build-failed@opencl:0 <- intel-driver-too-old@0000:03:00.0
      - error kernel-build-failed@level_zero:0 <- intel-driver-too-old@0000:03:00.0
      - info vulkan-driver-missing@8086

a driver that predates the card:
  like: linux-with-pocl
  facts/system/kernel: 6.14.0
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/libze_intel_gpu.so.1.3.27642
      listing/result/init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.27642
  facts/packages/intel-opencl-icd: 23.43.27642.40-1
  facts/nodes/list: [{like: node-render}]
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
  like: linux-with-arc
  request: {timeout: 4.0, devices: [opencl]}
  facts/apis:
    opencl/devices/0/checks:
      - like: quick-check-that-hangs
        result: {deaths/0/crash/message: no progress for 4 s, outcomes/get_rows/f16: l}
        crash: {like: app-hang, message: no progress for 4 s}
        lacks: [output]
    lacks: [level_zero, vulkan, sycl]
  facts/kernel_log/lines: ['Fence expiration time out i915-0000:03:00.0:doctor[77]:2!']
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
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
  like: bare-linux
  facts/variables/values/LD_LIBRARY_PATH: /opt/drivers
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/apis/level_zero/drivers_unknown_to_loader: [/lib/libze_intel_gpu_legacy1.so.1]
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - {like: experiment-register-failed}
    - kind: drop-entry
      subject: /opt/drivers
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: []
      met: []
      outcome: failed
      lasting: true
    - kind: register
      subject: /lib/libze_intel_gpu_legacy1.so.1
      environment/ZE_ENABLE_ALT_DRIVERS: /lib/libze_intel_gpu_legacy1.so.1
      api: level_zero
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error level-zero-loader-mismatch:
          evidence:
            - /lib/libze_intel_gpu_legacy1.so.1 is installed, but /lib/libze_loader.so.1 does not
              look for it.
            - Loaders before 1.17.28 do not know that name.
          fixes:
            - text: 'Register /lib/libze_intel_gpu_legacy1.so.1 for this shell:'
              command: export ZE_ENABLE_ALT_DRIVERS=/lib/libze_intel_gpu_legacy1.so.1
              env: {ZE_ENABLE_ALT_DRIVERS: /lib/libze_intel_gpu_legacy1.so.1}
              tried: worked
              seen: [Level Zero then computes right results on Test GPU.]
      - error gpu-unusable@0000:03:00.0 <- level-zero-loader-mismatch
      - error no-device <- gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086

a small BAR hides discrete cards only (gpu-unusable):
  like: linux-with-pocl
  facts/system/kernel: 6.14.0
  facts/pci/gpus: [{like: iris-xe-graphics, driver: xe, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/libze_intel_gpu.so.1.3.33578
      listing/result/init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.33578
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086

a small BAR hides discrete cards only (small-bar):
  like: linux-with-pocl
  facts/system/kernel: 6.14.0
  facts/pci/gpus: [{like: battlemage-gpu, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/libze_intel_gpu.so.1.3.33578
      listing/result/init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.33578
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/nodes/list: [{like: node-render}]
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

a small BAR on a listed card (ready):
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus/0/largest_bar: 268435456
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

a small BAR on a listed card (not-ready):
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus/0/largest_bar: 268435456
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/opt/level-zero/lib/libstdc++.so.6.0.36, /usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl/devices/0/checks:
      - like: quick-check-that-dies-of-sigabrt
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
    level_zero/devices/0/checks:
      - like: quick-check-that-dies-of-sigabrt
        result:
          deaths:
            0/crash/signal: SIGBUS
            '1':
              crash: {kind: signal, signal: SIGBUS}
              case: get_rows f16 m=37 n=9 k=67
              kernel: get_rows f16
          components: {loader: 1.33.1, tracing layer: 1.33.1}
          outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
          cases: {passed: 0, failed: 2}
        alone: false
        last/step: upload
        crash/signal: SIGBUS
  facts/experiments:
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: other-loader
      subject: /lib/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error small-bar@0000:03:00.0:
          fixes:
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
            - text: In the firmware settings, turn on Above 4G Decoding and Resizable BAR, and turn
                off CSM.
      - error driver-crash@opencl:libigdrcl.so <- small-bar@0000:03:00.0
      - error driver-crash@level_zero:libze_intel_gpu.so.1 <- small-bar@0000:03:00.0
      - info vulkan-driver-missing@8086

a tiny allocation that fails is told from true exhaustion (notes only):
  like: linux-with-arc
  request/devices: [level_zero]
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/apis:
    level_zero/devices/0:
      checks/0/result:
        error_counts/upload: 2
        errors:
          - step: upload
            subject: matmul q4_0 m=33 n=3 k=96
            call: zeMemAllocDevice
            code: 1879048195
            name: ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
            contention: true
            occupied: false
            in_case: true
          - step: upload
            subject: get_rows f16 m=37 n=9 k=67
            call: zeMemAllocDevice
            code: 1879048195
            name: ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
            contention: true
            occupied: false
            in_case: true
        cases: {passed: 0, failed: 2}
      memory_free: 1048576
    lacks: [opencl, vulkan, sycl]
  expect:
    verdict: unknown
    findings:
      - info device-busy@level_zero:0
    devices: {'level_zero:0': 'busy, pci:0000:03:00.0'}
    cards: {'pci:0000:03:00.0': {level_zero: busy}}

a tiny allocation that fails is told from true exhaustion (kernel-runtime-mismatch):
  like: linux-with-arc
  request/devices: [level_zero]
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/apis:
    level_zero/devices/0:
      spirv_versions: ['1.2']
      checks/0/result:
        error_counts/upload: 2
        errors:
          - step: upload
            subject: matmul q4_0 m=33 n=3 k=96
            call: zeMemAllocDevice
            code: 1879048195
            name: ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
            contention: true
            occupied: false
            in_case: true
          - step: upload
            subject: get_rows f16 m=37 n=9 k=67
            call: zeMemAllocDevice
            code: 1879048195
            name: ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
            contention: true
            occupied: false
            in_case: true
        outcomes/matmul/q4_0: '|b|'
        cases: {passed: 0, failed: 2}
      memory_free: 7516192768
    lacks: [opencl]
  facts/experiments:
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - kind: other-loader
      subject: /lib/libze_loader.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/level-zero/lib
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error kernel-runtime-mismatch:
          evidence:
            - Test GPU runs on xe in Linux 7.3.0, with runtime 1.3.30000.
            - Even a few kilobytes cannot be allocated, and nothing shows that memory is short.
          fixes:
            - text: 'Take /opt/level-zero/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'Put /lib/libze_loader.so.1 first on the library path:'
              command: export LD_LIBRARY_PATH=/lib/x86_64-linux-gnu:/opt/level-zero/lib
              env: {LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/level-zero/lib'}
              tried: failed
            - text: Update both the kernel and the compute runtime, or go back to the last pair that
                worked.
      - error upload-failed@level_zero:0 <- kernel-runtime-mismatch
    cards: {'pci:0000:03:00.0': {level_zero: failed}}

an abort is read by its file and not its line:
  like: bare-linux
  request/devices: [opencl]
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl:
      like: opencl-with-igdrcl-unloaded
      listing:
        like: opencl-listing-that-dies-of-sigabrt
        last: {step: enumerate, subject: Test platform}
        output: 'Abort was called at 41 line in file: shared/source/gmm_helper/client_context/gmm_client_context.cpp'
    lacks: [level_zero, vulkan, sycl]
  facts/nodes/list: [{like: node-render}]
  facts/experiments: [{like: experiment-stop-gap-failed, devices: []}]
  expect:
    verdict: not-ready
    findings:
      - error intel-companion-library-mismatch:
          title: Intel's compiler or gmmlib does not fit its driver
          evidence:
            - The driver aborts in the code that talks to one of them.
          fixes:
            - text: 'Remove copies from other releases, and install the driver''s own companions:'
              command: sudo apt install --reinstall intel-opencl-icd 'libigc[0-9]' 'libigdfcl[0-9]'
                libigdgmm12
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
      - error driver-crash@opencl:libigdrcl.so <- intel-companion-library-mismatch
      - error requirement-unmet@opencl <- driver-crash@opencl:libigdrcl.so
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, Intel's compiler or gmmlib does not fit its driver

an hd 620 with a current driver leads with the legacy driver (--level quick):
  like: bare-linux
  facts/system/kernel: 6.5.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/libstdc++.so.6.0.30
  facts/apis:
    opencl: {like: opencl-with-intelocl}
    level_zero:
      loader:
        path: /opt/level-zero/lib/libze_loader.so.1
        real_path: /opt/level-zero/lib/libze_loader.so.1.33.1
        copies: [/opt/level-zero/lib/libze_loader.so.1, /lib/libze_loader.so.1]
        has_init_drivers: true
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/libze_intel_gpu.so.1.3.33578
      listing/result:
        loader/path: /opt/level-zero/lib/libze_loader.so.1
        init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.33578
        components: {loader: 1.33.1, tracing layer: 1.33.1}
    sycl: {like: sycl-with-sycl}
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: drop-entry
      subject: /opt/oneapi/lib
      environment/LD_LIBRARY_PATH: /opt/level-zero/lib
      api: sycl
      devices: []
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: /opt/oneapi/lib
      api: sycl
      devices: [{like: tried-cpu-listed, name: AMD EPYC}]
      met: []
      outcome: failed
      lasting: true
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

an hd 620 with a current driver leads with the legacy driver (--no-load):
  like: linux-unloaded
  request/level: standard
  facts/system/kernel: 6.5.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620, largest_bar: 268435456}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /opt/level-zero/lib/libstdc++.so.6.0.36
      - /usr/lib/libstdc++.so.6.0.30
  facts/packages/intel-opencl-icd: 25.18.33578.6-1
  facts/nodes/list: [{like: node-render}]
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      loader:
        path: /opt/level-zero/lib/libze_loader.so.1
        real_path: /opt/level-zero/lib/libze_loader.so.1.33.1
        copies: [/opt/level-zero/lib/libze_loader.so.1, /lib/libze_loader.so.1]
        has_init_drivers: true
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/libze_intel_gpu.so.1.3.33578
    sycl: {like: sycl-with-sycl-unloaded}
  expect:
    verdict: not-ready
    findings:
      - error intel-legacy-gpu@0000:03:00.0:
          evidence:
            - The kernel drives this GPU, but the compute runtime dropped Kaby Lake in 24.35, and
              this is 25.18.33578.6.
          fixes:
            - text: 'Install the legacy1 packages, from Intel''s repository or its release 24.35.30872:'
              command: sudo apt install libze1 intel-level-zero-gpu-legacy1 intel-opencl-icd-legacy1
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
  like: linux-with-pocl
  facts/system/kernel: 6.5.0
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/path: /usr/lib/libze_intel_gpu.so.1.3.27642
      listing/result/init_error/subject: /usr/lib/libze_intel_gpu.so.1.3.27642
  facts/packages/intel-opencl-icd: 23.43.27642.40-1
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086

an hd 620 with no driver leads with the missing driver:
  like: bare-linux
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/pci/gpus: [{like: hd-graphics-620}]
  facts/apis: {opencl: {like: opencl-with-intelocl}, sycl: {like: sycl-with-sycl}}
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: drop-entry
      subject: /opt/oneapi/lib
      environment/LD_LIBRARY_PATH: /opt/level-zero/lib
      api: sycl
      devices: []
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
    - kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: /opt/oneapi/lib
      api: sycl
      devices: [{like: tried-cpu-listed, name: AMD EPYC}]
      met: []
      outcome: failed
      lasting: true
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

an npu is listed and left alone:
  like: linux-with-pocl
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero:
    like: level-zero-with-ze-fake
    devices/0:
      type: accelerator
      skipped: an NPU runs whole graphs, and no kernels
      lacks: [checks]
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    devices:
      opencl:0: ok
      level_zero:0: listed, card:0, an NPU runs whole graphs, and no kernels

the build log is kept:
  like: bare-linux
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero:
    like: level-zero-with-ze-fake
    devices/0/checks/0/result:
      error_counts/build: 1
      errors:
        - step: build
          subject: the tensor kernels
          call: zeModuleCreate
          code: 1879048196
          name: ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
          message: 'error: no such target'
      cases/passed: 0
  facts/experiments:
    - like: experiment-unset-failed
      subject: ZE_ENABLE_ALT_DRIVERS
      environment: {like: nothing, ZE_ENABLE_ALT_DRIVERS: null}
      other_drivers: true
    - kind: drop-entry
      subject: /opt/drivers
      environment/LD_LIBRARY_PATH: null
      api: level_zero
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error kernel-build-failed@level_zero:0:
          title: Test GPU (level_zero:0) cannot build kernels
          evidence:
            - For the tensor kernels, zeModuleCreate returned ZE_RESULT_ERROR_MODULE_BUILD_FAILURE
              (0x70000004).
          fixes:
            - text: 'Unset ZE_ENABLE_ALT_DRIVERS:'
              command: unset ZE_ENABLE_ALT_DRIVERS
              env: {ZE_ENABLE_ALT_DRIVERS: null}
              tried: failed
            - text: 'Take /opt/drivers off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - {text: Reinstall the driver together with its compiler packages.}
          about:
            api: level_zero
            card: card:0
            device: level_zero:0
            library: /opt/drivers/libze_fake.so
    cards: {'card:0': {level_zero: failed}}

the loader and the driver are told apart:
  like: linux-with-pocl
  facts/system/kernel: 6.5.0
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-pocl}
    level_zero:
      like: level-zero-without-loader
      drivers:
        - library: libze_intel_gpu.so.1
          path: /usr/lib/libze_intel_gpu.so.1.3.24595
  facts/nodes/list: [{like: node-render}]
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

the real driver without a companion (libigc.so.1):
  like: linux-with-pocl
  facts/system/kernel: 6.5.0
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: tgllp
    SetCommandStreamReceiver: '1'
  facts/pci/gpus: [{like: iris-xe-graphics}]
  facts/apis:
    opencl:
      like: opencl-with-igdrcl-and-pocl
      drivers/0/listing:
        like: opencl-listing-that-dies-of-sigabrt
        last/subject: /usr/lib/intel-opencl/libigdrcl.so
        output: |
          Abort was called at 38 line in file:
          ./shared/source/built_ins/built_ins.cpp
      devices/0: {as_given: false, checks/0/alone: true}
      listing:
        like: opencl-listing-that-dies-of-sigabrt
        output: |
          Abort was called at 38 line in file:
          ./shared/source/built_ins/built_ins.cpp
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      listing/result/init_error: {code: 1879179264, name: ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE}
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: unset
      subject: NEOReadDebugKeys
      environment/NEOReadDebugKeys: null
      api: opencl
      devices: [{like: tried-cpu-passed}]
      met:
        - {kind: alive, key: 'alive:'}
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: pthread-AMD EPYC
          level: quick
      outcome: worked
      lasting: true
    - {like: experiment-hide-worked, subject: /usr/lib/intel-opencl/libigdrcl.so}
    - like: experiment-search-worked
      subject: NEOReadDebugKeys
      environment: {like: nothing, NEOReadDebugKeys: null}
      devices: [{like: tried-cpu-passed}]
      met:
        - {kind: alive, key: 'alive:'}
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: pthread-AMD EPYC
          level: quick
  expect:
    verdict: not-ready
    findings:
      - error intel-companion-library-mismatch:
          evidence:
            - Intel's graphics compiler, libigc, is not on the library path.
            - The driver answers ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE.
          fixes:
            - text: 'Unset NEOReadDebugKeys:'
              command: unset NEOReadDebugKeys
              env: {NEOReadDebugKeys: null}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
            - text: 'Remove copies from other releases, and install the driver''s own companions:'
              command: sudo apt install --reinstall intel-opencl-icd 'libigc[0-9]' 'libigdfcl[0-9]'
                libigdgmm12
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: level_zero}]
      - error driver-crash@opencl:libigdrcl.so <- intel-companion-library-mismatch
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libigdrcl.so
      - error gpu-unusable@0000:03:00.0 <- driver-crash@opencl:libigdrcl.so
      - info vulkan-driver-missing@8086

the real driver without a companion (libigdgmm.so.12):
  like: linux-with-pocl
  facts/system/kernel: 6.5.0
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: tgllp
    SetCommandStreamReceiver: '1'
  facts/pci/gpus: [{like: iris-xe-graphics}]
  facts/apis:
    opencl:
      like: opencl-with-igdrcl-and-pocl
      drivers/0:
        unmet_needs: [{name: libigdgmm.so.12, needed_by: /usr/lib/intel-opencl/libigdrcl.so}]
        listing/result/driver_error: 'libigdgmm.so.12: cannot open shared object file: No such file
          or directory'
    level_zero:
      like: level-zero-with-ze-intel-gpu-and-no-device
      drivers/0/unmet_needs: [{name: libigdgmm.so.12, needed_by: /usr/lib/libze_intel_gpu.so.1}]
      listing/result:
        driver_error: 'libigdgmm.so.12: cannot open shared object file: No such file or directory'
        lacks: [components/loader]
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: unset
      subject: NEOReadDebugKeys
      environment/NEOReadDebugKeys: null
      api: opencl
      devices: [{like: tried-cpu-passed}]
      met: []
      outcome: failed
      lasting: true
    - kind: stop-gap
      subject: OverrideGpuAddressSpace
      environment: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
      api: level_zero
      devices: []
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error intel-companion-library-mismatch:
          evidence:
            - /usr/lib/intel-opencl/libigdrcl.so needs libigdgmm.so.12, which is not on the library
              path.
            - /usr/lib/libze_intel_gpu.so.1 needs libigdgmm.so.12, which is not on the library path.
          fixes:
            - text: 'Install the driver''s companions:'
              command: sudo apt install --reinstall intel-opencl-icd 'libigc[0-9]' 'libigdfcl[0-9]'
                libigdgmm12
            - text: 'Unset NEOReadDebugKeys:'
              command: unset NEOReadDebugKeys
              env: {NEOReadDebugKeys: null}
              tried: failed
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
      - error driver-not-loadable@libigdrcl.so <- intel-companion-library-mismatch
      - error gpu-unusable@0000:03:00.0 <- driver-not-loadable@libigdrcl.so
      - warning driver-not-loadable@libze_intel_gpu.so.1 <- intel-companion-library-mismatch
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, Intel's compiler or gmmlib does not fit its driver
        level_zero: not listed, needed, Intel's compiler or gmmlib does not fit its driver
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Iris Xe Graphics
        sycl: not listed, Intel's compiler or gmmlib does not fit its driver

the stop gap is tried:
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/opt/level-zero/lib/libstdc++.so.6.0.36, /usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl/devices: []
    level_zero:
      devices: []
      listing/result:
        listing_errors: [{step: enumerate, call: zeDeviceGet, code: 4294967295}]
        lacks: [platforms]
      lacks: [measuring]
  facts/experiments:
    - kind: stop-gap
      subject: OverrideGpuAddressSpace
      environment: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
      api: opencl
      devices: [{like: tried-gpu-passed}]
      met:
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
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
      lasting: true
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
      - warning enumeration-failed@level_zero:libze_intel_gpu.so.1 <- kernel-runtime-mismatch
      - info vulkan-driver-missing@8086
