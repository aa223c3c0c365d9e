# Requirements, filters, limits and ordinary machines: what the verdict rests on.

a CPU gets a quick check beside a GPU unless selected:
  like: bare-linux
  request/level: standard
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    drivers/0: {like: opencl-driver-fake, listing: {like: opencl-listing-that-passes}}
    devices/0:
      like: opencl-device-test-gpu
      checks: {0/alone: true, '1': {like: standard-check-that-passes}}
    listing/result/platforms/0/library: /opt/drivers/libfake.so
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a CPU gets a quick check beside a GPU unless selected (--device cpu):
  like: bare-linux
  request: {level: standard, devices: [cpu]}
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    drivers/0: {like: opencl-driver-fake, listing: {like: opencl-listing-that-passes}}
    devices:
      '0': {like: opencl-device-test-gpu, skipped: not selected, lacks: [checks]}
      1/checks: {0/alone: true, '1': {like: standard-check-that-passes}}
    listing/result/platforms/0/library: /opt/drivers/libfake.so
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info opencl-feature-missing@opencl:1
    summary: Ready (CPU only). Narrowed by --device cpu.
    devices: {'opencl:0': 'listed, card:0, not selected', 'opencl:1': ok}

a device that was only listed meets no requirement:
  like: linux-with-test-gpu
  request: {devices: ['opencl:0'], require: [gpu=2]}
  facts/apis/opencl/devices:
    0/pci: '0000:03:00.0'
    '1':
      like: opencl-device-test-gpu
      id: opencl:1
      pci: '0000:04:00.0'
      skipped: not selected
      lacks: [checks]
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@gpu=2:
          title: --require gpu=2 is not met
          evidence:
            - It asks for 2, and 1 passed.
            - 'opencl:1 was only listed: not selected.'
          fixes:
            - {text: 'Mend the devices, or choose a selector from `doctor devices`.'}
          selector: gpu=2
    summary: 'Not ready: 1 error. Narrowed by --device opencl:0.'
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: listed, pci:0000:04:00.0, not selected

a recorded hd 620 with only a CPU platform:
  like: linux-unloaded
  request/level: standard
  facts/system:
    cpu: {like: nothing}
    lacks: [kernel, distribution/name, distribution/id, distribution/version]
  facts/pci:
    gpus: [{like: hd-graphics-620, name: Intel Kaby Lake GPU, name_is_generic: true}]
    lacks: [boot_parameters]
  facts/nodes/list: [{like: node-render, lacks: [group]}]
  facts/apis:
    opencl:
      like: opencl-without-loader-unloaded
      drivers: [{library: libintelocl.so, source: /etc/OpenCL/vendors/intel64.icd}]
    level_zero: {like: level-zero-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086:
          evidence:
            - libze_loader.so.1 is not installed.
            - The kernel drives this GPU, but libze_intel_gpu.so.1 is not installed.
            - Intel's compute runtime dropped Kaby Lake in release 24.35.
          fixes:
            - {text: Where your distribution's release is older than 24.35.}
            - {text: Otherwise take the legacy1 packages from Intel.}
      - error gpu-unusable@0000:03:00.0 <- level-zero-missing@8086
      - info vulkan-driver-missing@8086:
          evidence:
            - libvulkan.so.1 is not installed.
          fixes:
            - {text: Install the driver.}
      - info opencl-icd-missing@8086:
          evidence:
            - libOpenCL.so.1 is not installed.

a tree of hardware alone says nothing about software:
  like: linux-unloaded
  request/level: standard
  facts/system: {cpu: {like: nothing}, lacks: [kernel]}
  facts/pci:
    gpus:
      - {like: rtx-4090, name: NVIDIA GPU, name_is_generic: true}
      - like: radeon-rx-7900-xt
        pci: '0000:04:00.0'
        name: AMD GPU
        name_is_generic: true
        node: /dev/dri/renderD132
    nvidia_module: 580.65.06
    lacks: [boot_parameters]
  facts/nodes:
    list:
      - {like: node-nvidia, path: /dev/dri/renderD132, lacks: [group]}
      - {like: node-kfd, lacks: [group]}
      - {like: node-nvidiactl, lacks: [group]}
      - {like: node-nvidia-uvm, lacks: [group]}
      - {like: node-nvidia, lacks: [group]}
    nvidia/0000:03:00.0: /dev/nvidia3
  lacks: [facts/libraries]
  expect: {verdict: inspected, findings: []}

a waived fault shows in every format:
  like: linux-with-test-gpu
  request/ignore: [wrong-results]
  facts/apis/opencl:
    drivers:
      0/listing: {like: opencl-listing-that-passes}
      '1':
        like: opencl-driver-faulty
        library: /opt/drivers/libsound.so
        source: /etc/OpenCL/vendors/libsound.so.icd
        path: /opt/drivers/libsound.so
        listing/result/platforms/0/library: /opt/drivers/libsound.so
    devices:
      0/checks:
        - {like: quick-check-with-wrong-results}
        - like: app-quick-check-with-wrong-results
          result/wrong/0: {unwritten: 99, elements: 99, case: matmul q4_0 m=33 n=3 k=96}
          alone: true
      '1':
        like: opencl-device-test-gpu
        id: opencl:1
        platform_index: 1
        library: /opt/drivers/libsound.so
        driver: /opt/drivers/libsound.so
    listing/result/platforms/1:
      library: /opt/drivers/libsound.so
      name: Test platform
      version: OpenCL 3.0 test
  facts/experiments:
    - like: experiment-control-worked
      devices: [{like: tried-gpu-failed}, {like: tried-gpu-passed}]
      met/0: {key: 'device:opencl:0', device: 'opencl:0', lacks: [pci]}
  expect:
    verdict: ready
    findings:
      - error wrong-results@opencl:0 (ignored):
          evidence:
            - The driver reports success, but with seed 1 it is wrong in every case.
            - 'matmul q4_0 m=33 n=3 k=96: 99 of 99 results never written.'
            - 'get_rows f16 m=37 n=9 k=67: 603 of 603 results never written.'
            - A second try passed, so the fault comes and goes.

an error before the deadline is still not ready:
  like: linux-with-test-gpu
  request/deadline: 4.0
  facts/apis/opencl:
    drivers:
      - library: /opt/drivers/libbad.so
        source: /etc/OpenCL/vendors/libbad.so.icd
        path: /opt/drivers/libbad.so
        listing:
          like: opencl-listing-that-dies-of-sigsegv
          crash: {like: driver-sigabrt}
          lacks: [result/platforms]
      - like: opencl-driver-faulty
        library: /opt/drivers/libslow.so
        source: /etc/OpenCL/vendors/libslow.so.icd
        path: /opt/drivers/libslow.so
        listing/result/platforms/0/library: /opt/drivers/libslow.so
    devices/0:
      library: /opt/drivers/libslow.so
      as_given: false
      driver: /opt/drivers/libslow.so
      checks: [{like: quick-check-unfinished, alone: true, reason: deadline}]
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output]}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: opencl
      devices: []
      met: []
      outcome: unfinished
      lasting: true
    - kind: hide
      subject: /opt/drivers/libbad.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libslow.so
      api: opencl
      devices: []
      other_drivers: true
      met: []
      outcome: unfinished
      lasting: true
    - {like: experiment-search-unfinished}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libbad.so
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libbad.so
      - warning check-incomplete
    devices: {'opencl:0': 'listed, card:0, cut short: deadline'}

an interrupt gives a partial report:
  like: linux-with-test-gpu
  request: {level: standard, devices: [opencl]}
  facts/apis/opencl/devices/0/checks: [{like: standard-check-unfinished}]
  facts/interrupted_by: SIGINT
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          title: 'The check is incomplete: interrupted'
          evidence:
            - opencl:0 was stopped at the step "context".
          fixes:
            - text: 'Run doctor again, with more of what ran out: time (--deadline), memory, processes
                (ulimit -u, or a container''s pids limit) or open files (ulimit -n).'
    summary: 'Unknown: the check is incomplete. Narrowed by --device opencl.'
    devices: {'opencl:0': 'listed, card:0, cut short: interrupted'}

device leaves other APIs unloaded:
  like: linux-with-pocl
  request/devices: [opencl]
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  expect: {verdict: ready, cpu_only: true, findings: []}

devices runs no kernel and exits with zero:
  like: linux-with-test-gpu
  request: {command: devices, level: standard}
  facts/apis/opencl/devices/0: {skipped: '`doctor devices` runs no kernel', lacks: [checks]}
  expect:
    verdict: inspected
    findings: []
    devices: {'opencl:0': 'listed, card:0, `doctor devices` runs no kernel'}
    cards: {'card:0': {opencl: listed}}

every device of a driver is checked:
  like: linux-with-test-gpu
  request/require: [gpu=3, 'pci:04:00.0']
  facts/apis/opencl/devices:
    0/pci: '0000:03:00.0'
    '1': {like: opencl-device-test-gpu, id: 'opencl:1', pci: '0000:04:00.0'}
    '2': {like: opencl-device-test-gpu, id: 'opencl:2', pci: '0000:05:00.0'}
  expect:
    verdict: ready
    findings: []
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: ok, pci:0000:04:00.0
      opencl:2: ok, pci:0000:05:00.0

every format gives the same verdict (name Test GPU):
  like: linux-with-test-gpu
  request/label: n7
  facts/apis/opencl/drivers:
    0/listing: {like: opencl-listing-that-passes}
    '1':
      library: /nowhere/libgone.so
      source: /etc/OpenCL/vendors/libgone.so.icd
      listing:
        like: opencl-listing-that-fails
        result:
          init_error/subject: /nowhere/libgone.so
          driver_error: '/nowhere/libgone.so: cannot open shared object file: No such file or directory'
  expect:
    verdict: ready
    findings:
      - warning driver-not-loadable@libgone.so:
          evidence:
            - '/nowhere/libgone.so: cannot open shared object file: No such file or directory'
            - It is registered by /etc/OpenCL/vendors/libgone.so.icd.
    summary: 'Ready: 1 warning.'

every format gives the same verdict (--strict):
  like: linux-with-test-gpu
  request: {label: n7, strict: true}
  facts/apis/opencl/drivers:
    0/listing: {like: opencl-listing-that-passes}
    '1':
      library: /nowhere/libgone.so
      source: /etc/OpenCL/vendors/libgone.so.icd
      listing:
        like: opencl-listing-that-fails
        result:
          init_error/subject: /nowhere/libgone.so
          driver_error: '/nowhere/libgone.so: cannot open shared object file: No such file or directory'
  expect:
    verdict: not-ready
    findings:
      - warning driver-not-loadable@libgone.so
    summary: 'Not ready: 1 warning under --strict.'

every format gives the same verdict (--no-load):
  like: linux-unloaded
  request/label: n7
  facts/apis/opencl/drivers:
    - {like: opencl-driver-fake}
    - {library: /nowhere/libgone.so, source: /etc/OpenCL/vendors/libgone.so.icd}
  expect:
    verdict: inspected
    findings:
      - warning driver-not-loadable@libgone.so:
          title: The OpenCL driver libgone.so cannot be loaded
          evidence:
            - /nowhere/libgone.so is not there.
            - It is registered by /etc/OpenCL/vendors/libgone.so.icd.
          fixes:
            - {text: Reinstall the driver.}
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libgone.so.icd /etc/OpenCL/vendors/libgone.so.icd.disabled
          about: {api: opencl, library: /nowhere/libgone.so}
    runtimes:
      opencl: 2 drivers, not loaded
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

every format gives the same verdict (wrong-results):
  like: bare-linux
  request: {label: n7, ignore: [wrong-results]}
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    drivers/0: {like: opencl-driver-fake, listing: {like: opencl-listing-that-passes}}
    devices/0:
      like: opencl-device-test-gpu
      name: A very long name A very long name A very long name A very long name A very long name
      checks:
        - like: quick-check-with-wrong-results
          result/wrong:
            '0':
              inexact: 1
              examples:
                - row: 2
                  column: 32
                  got: -4.02861023
                  expected: -4.03861023
                  bound: 0.000168849082
              lacks: [unwritten]
            '1':
              inexact: 1
              examples: [{row: 8, column: 66, got: 0.98265624, expected: 0.97265625, bound: 0.0}]
              lacks: [unwritten]
        - like: app-quick-check-with-wrong-results
          result/wrong:
            - inexact: 1
              elements: 99
              examples:
                - row: 2
                  column: 32
                  got: -4.02861023
                  expected: -4.03861023
                  bound: 0.000168849082
              case: matmul q4_0 m=33 n=3 k=96
              kernel: matmul q4_0
          alone: true
    listing/result/platforms/0/library: /opt/drivers/libfake.so
  facts/experiments:
    - like: experiment-control-failed
      devices:
        0/name: A very long name A very long name A very long name A very long name A very long name
        '1': {like: tried-cpu-passed}
    - {like: experiment-search-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - error wrong-results@opencl:0 (ignored)
    summary: Ready (CPU only). Narrowed by --ignore wrong-results.

odd files in a tree do no harm:
  like: linux-unloaded
  request/level: standard
  facts/system:
    cpu: {like: nothing}
    lacks: [kernel, distribution/name, distribution/id, distribution/version]
  facts/pci:
    gpus: [{like: arc-a770, name: Intel Alchemist GPU, name_is_generic: true}]
    lacks: [boot_parameters]
  facts/nodes/list: [{like: node-render, lacks: [group]}]
  facts/apis:
    opencl:
      loader:
        path: /usr/lib/libOpenCL.so.1
        real_path: /usr/lib/libOpenCL.so.1
        copies: [/usr/lib/libOpenCL.so.1]
        unmet_needs: [{name: /usr/lib/libOpenCL.so.1, problem: it is cut short}]
        kind: Khronos
      unusable_files:
        - {path: /etc/OpenCL/vendors/loop.icd, problem: it cannot be read}
        - {path: /etc/OpenCL/vendors/pipe.icd, problem: it cannot be read}
    level_zero: {like: level-zero-without-loader-unloaded}
    vulkan:
      like: vulkan-without-loader-unloaded
      unusable_files:
        - path: /usr/share/vulkan/icd.d/x.json
          problem: it is not a driver's manifest
  expect:
    verdict: not-ready
    findings:
      - error loader-unusable@opencl:
          evidence:
            - '/usr/lib/libOpenCL.so.1: it is cut short.'
      - error gpu-unusable@0000:03:00.0 <- loader-unusable@opencl
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086:
          evidence:
            - libvulkan.so.1 is not installed.
            - '/usr/share/vulkan/icd.d/x.json: it is not a driver''s manifest.'
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, The OpenCL loader cannot be used
        level_zero: not listed, needed, No Level Zero driver is installed for Intel Alchemist GPU
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Alchemist GPU
        sycl: not listed, No Level Zero driver is installed for Intel Alchemist GPU

one card through two APIs is one GPU (without, notes only):
  like: linux-with-test-gpu
  request/require: [gpu, 'opencl:gpu', level_zero]
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero: {like: level-zero-with-ze-fake}
  expect:
    verdict: ready
    findings:
      - info device-limit-exceeded@level_zero:0

one card through two APIs is one GPU (without, requirement-unmet):
  like: linux-with-test-gpu
  request/require: [gpu=2]
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero: {like: level-zero-with-ze-fake}
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@gpu=2
      - info device-limit-exceeded@level_zero:0

packages from rpm:
  like: linux-unloaded
  request/level: standard
  facts/system: {kernel: '6.1', cpu: {like: nothing}}
  facts/pci: {visible: false, lacks: [boot_parameters]}
  facts/packages/intel-level-zero: 25.18.33578.6-1
  expect: {verdict: inspected, findings: []}

relative paths in variables still work in the scratch folder:
  like: linux-with-test-gpu
  facts/variables/values: {LD_LIBRARY_PATH: ../drivers, OCL_ICD_VENDORS: vendors}
  facts/apis/opencl:
    drivers/0: {library: libfake.so, source: vendors/x.icd}
    vendor_folder: vendors
    devices/0: {library: /home/user/work/../drivers/libfake.so, driver: libfake.so}
    listing/result/platforms/0/library: /home/user/work/../drivers/libfake.so
  expect: {verdict: ready, findings: []}

slow progress is no hang:
  like: linux-with-test-gpu
  expect:
    verdict: ready
    findings: []
    summary: Ready.
    devices: {'opencl:0': 'ok, card:0'}
    cards: {'card:0': {opencl: ok}}
