# Requirements, filters, limits and ordinary machines: what the verdict rests on.

a machine without a gpu is told so:
  like: linux
  facts/apis/opencl: {like: opencl-without-driver}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error no-device:
          title: This machine has no GPU
          evidence:
            - ggml programs will run models on the CPU, which needs no driver. A build that links
              CUDA, HIP or SYCL may not start.
            - 'OpenCL: no driver.'
            - 'Level Zero: no driver.'
            - 'CUDA: no loader is installed (libcuda.so.1).'
            - 'Vulkan: no driver.'
            - 'HIP: no loader is installed (libamdhip64.so.7).'
            - 'SYCL: no loader is installed (libsycl.so.9).'
          fixes:
            - text: To test a program's own kernels on the CPU, name it with --app. If there should
                be a GPU, see that it is seated, switched on in the firmware, or passed to this virtual
                machine.

an opencl loader that misses the card is no concern of a cuda build:
  like: linux-with-rtx-4090
  facts/variables/values/OCL_ICD_FILENAMES: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
  facts/apis/opencl: {like: opencl-with-pocl}
  facts/experiments:
    - {like: experiment-register-worked}
    - {like: experiment-vendor-file-worked}
    - like: experiment-register-worked
      subject: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
      environment/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
    - like: experiment-vendor-file-worked
      subject: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
  expect:
    verdict: ready
    findings:
      - warning opencl-icd-missing@libnvidia-opencl.so.1:
          evidence:
            - libnvidia-opencl.so.1 is installed, but no file in /etc/OpenCL/vendors names it.
            - OCL_ICD_FILENAMES is set, but this loader is ocl-icd, which ignores it.
          fixes:
            - text: 'Register libnvidia-opencl.so.1 for this shell:'
              command: export OCL_ICD_VENDORS=libnvidia-opencl.so.1
              env: {OCL_ICD_VENDORS: libnvidia-opencl.so.1}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
            - text: 'Register libnvidia-opencl.so.1 for every program:'
              command: sudo mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 | sudo tee
                /etc/OpenCL/vendors/nvidia.icd
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
          about: {card: 'pci:0000:03:00.0'}
      - info vulkan-driver-missing@10de

the cause of a fault in an unused api is a note too:
  like: linux-with-rtx-4090
  facts/apis/opencl:
    drivers:
      - library: /opt/drivers/libbroken.so
        source: /etc/OpenCL/vendors/libbroken.so.icd
        path: /opt/drivers/libbroken.so
        unmet_needs: [{name: libgone.so.1, needed_by: /opt/drivers/libbroken.so}]
    listing/result:
      init_error/subject: /opt/drivers/libbroken.so
      driver_error: 'libgone.so.1: cannot open shared object file: No such file or directory'
  expect:
    verdict: ready
    findings:
      - warning linux-library-missing@libgone.so.1
      - warning driver-not-loadable@libbroken.so <- linux-library-missing@libgone.so.1
      - info vulkan-driver-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, clGetPlatformIDs returned CL_PLATFORM_NOT_FOUND_KHR (-1001)
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

"every format gives the same verdict (warned-ready-Ready: 1 warning.-warning)":
  like: linux-with-test-gpu
  request: {timeout: 30.0, label: n7}
  facts/apis/opencl/drivers:
    0/listing: {like: opencl-listing-that-passes}
    '1': {like: opencl-driver-gone}
  expect:
    verdict: ready
    findings:
      - warning driver-not-loadable@libgone.so:
          title: The OpenCL driver libgone.so cannot be loaded
          evidence:
            - '/nowhere/libgone.so: cannot open shared object file: No such file or directory'
            - It is registered by /etc/OpenCL/vendors/libgone.so.icd.
          fixes:
            - {text: Reinstall the driver.}
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libgone.so.icd /etc/OpenCL/vendors/libgone.so.icd.disabled
          about: {api: opencl, library: /nowhere/libgone.so}

every format gives the same verdict (warned-not-ready- -strict-error error):
  like: linux-with-test-gpu
  request: {timeout: 30.0, label: n7, strict: true}
  facts/apis/opencl/drivers:
    0/listing: {like: opencl-listing-that-passes}
    '1': {like: opencl-driver-gone}
  expect:
    verdict: not-ready
    findings:
      - warning driver-not-loadable@libgone.so
    summary: 'Not ready: 1 warning under --strict.'

"every format gives the same verdict (warned-inspected-Inspected: no error)":
  like: linux-unloaded-with-model
  request: {level: quick, label: n7, lacks: [model]}
  facts/apis/opencl/drivers: [{like: opencl-driver-fake}, {like: opencl-driver-gone, lacks: [listing]}]
  lacks: [facts/model]
  expect:
    verdict: inspected
    findings:
      - warning driver-not-loadable@libgone.so:
          evidence:
            - /nowhere/libgone.so is not there.
            - It is registered by /etc/OpenCL/vendors/libgone.so.icd.
    runtimes:
      opencl: 2 drivers, not loaded
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

every format gives the same verdict (wrong-ready-1 waived-notice notice):
  like: linux-with-test-gpu
  request: {timeout: 30.0, label: n7, ignore: [wrong-results]}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    devices/0:
      name: A very long name A very long name A very long name A very long name A very long name
      checks:
        - like: opencl-quick-check-with-wrong-results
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
        - like: ggml-quick-check-with-wrong-results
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
  facts/experiments:
    - like: experiment-control-failed
      devices:
        0/name: A very long name A very long name A very long name A very long name A very long name
        '1': {name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}
    - {like: experiment-search-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - error wrong-results@opencl:0 (ignored)
    summary: Ready (CPU only). Narrowed by --ignore wrong-results.

a waived fault shows in every format:
  like: linux-with-test-gpu
  request: {timeout: 30.0, ignore: [wrong-results]}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    drivers/1:
      like: opencl-driver-one
      library: /opt/drivers/libsound.so
      source: /etc/OpenCL/vendors/libsound.so.icd
      path: /opt/drivers/libsound.so
      listing/result/platforms/0/library: /opt/drivers/libsound.so
    devices:
      0/checks:
        - {like: opencl-quick-check-with-wrong-results}
        - like: ggml-quick-check-with-wrong-results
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
      devices: {'0': {passed: false, failed: true}, '1': {passed: true, failed: false}}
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

a cpu gets a quick check beside a gpu unless selected:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    devices/0:
      like: opencl-device-test-gpu
      checks: {0/alone: true, '1': {like: opencl-standard-check-that-passes}}
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a cpu gets a quick check beside a gpu unless selected (--device):
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0, devices: [cpu]}
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    devices:
      '0': {skipped: not selected, lacks: [checks]}
      1/checks: {0/alone: true, '1': {like: opencl-standard-check-that-passes}}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info opencl-feature-missing@opencl:1
    summary: Ready (CPU only). Narrowed by --device cpu.
    devices: {'opencl:0': 'listed, card:0, not selected', 'opencl:1': ok}

a cpu never vouches for anything else:
  like: linux
  request/devices: ['opencl:7']
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-pocl
      devices/0: {skipped: not selected, lacks: [checks]}
  facts/experiments: [{like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@opencl:7:
          title: --device opencl:7 is not met
          evidence:
            - 'No device matches. There is: opencl:0, pthread-AMD EPYC (CPU).'
          fixes:
            - {text: 'Mend the devices, or choose a selector from `doctor devices`.'}
          about: {api: opencl}
          selector: opencl:7
    summary: 'Not ready: 1 error. Narrowed by --device opencl:7.'
    devices: {'opencl:0': 'listed, not selected'}

an error before the deadline is still not ready:
  like: linux-with-test-gpu
  request: {timeout: 30.0, deadline: 4.0}
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-bad
        listing:
          like: opencl-listing-that-dies-of-sigabrt
          last: {step: enumerate, subject: Test platform}
          lacks: [output, output_bytes]
      - like: opencl-driver-one
        library: /opt/drivers/libslow.so
        source: /etc/OpenCL/vendors/libslow.so.icd
        path: /opt/drivers/libslow.so
        listing/result/platforms/0/library: /opt/drivers/libslow.so
    devices/0:
      library: /opt/drivers/libslow.so
      as_given: false
      driver: /opt/drivers/libslow.so
      checks: [{like: opencl-quick-check-unfinished, alone: true, reason: deadline}]
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output, output_bytes]}
  facts/experiments:
    - {like: experiment-control-failed, devices: [], outcome: unfinished}
    - like: experiment-register-failed
      kind: hide
      subject: /opt/drivers/libbad.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libslow.so
      outcome: unfinished
    - {like: experiment-search-unfinished}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libbad.so
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libbad.so
      - warning check-incomplete
    devices: {'opencl:0': 'listed, card:0, cut short: deadline'}

an ignored sigchld does no harm:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-dies-of-sigsegv
      output: 'fake driver: giving up'
      output_bytes: 22
      crash:
        kind: exit
        status: 0
        frames/0:
          offset: '0x8e1b'
          function: fake::give_up(void (*)(int))
          code: d3c6050d950000015bc34883ec0848
          lacks: [inlined]
        lacks: [signal, message]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          evidence:
            - While building (the tensor kernels), it ends the process with status 0.

an interrupt gives a partial report:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0, devices: [opencl]}
  facts/apis:
    opencl/devices/0/checks: [{like: opencl-standard-check-unfinished}]
    lacks: [level_zero, cuda, vulkan, hip, sycl]
  facts/interrupted_by: SIGINT
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    summary: 'Unknown: the check is incomplete. Narrowed by --device opencl.'
    devices: {'opencl:0': 'listed, card:0, cut short: interrupted'}

device leaves other apis unloaded:
  like: linux
  request/devices: [opencl]
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  lacks:
    - facts/apis/level_zero
    - facts/apis/cuda
    - facts/apis/vulkan
    - facts/apis/hip
    - facts/apis/sycl
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    summary: Ready (CPU only). Narrowed by --device opencl.

devices runs no kernel and exits with zero:
  like: linux-with-test-gpu
  request: {command: devices, level: standard, timeout: 30.0}
  facts/apis/opencl/devices/0: {skipped: '`doctor devices` runs no kernel', lacks: [checks]}
  expect:
    verdict: inspected
    findings: []
    devices: {'opencl:0': 'listed, card:0, `doctor devices` runs no kernel'}
    cards: {'card:0': {opencl: listed}}

every device of a driver is checked:
  like: linux-with-test-gpu
  request: {timeout: 30.0, require: [gpu=3, 'pci:04:00.0']}
  facts/apis/opencl/devices:
    0/pci: '0000:03:00.0'
    '1': {like: opencl-device-test-gpu, id: 'opencl:1', pci: '0000:04:00.0'}
    '2': {like: opencl-device-test-gpu, id: 'opencl:2', pci: '0000:05:00.0'}
  expect: {verdict: ready, findings: []}

one card through two apis is one gpu (without, device-limit-exceeded):
  like: linux-with-test-gpu
  request: {timeout: 30.0, require: [gpu, 'opencl:gpu', level_zero]}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero: {like: level-zero-with-ze-fake}
  expect:
    verdict: ready
    findings:
      - info device-limit-exceeded@level_zero:0

one card through two apis is one gpu (without, requirement-unmet and device-limit-exceeded):
  like: linux-with-test-gpu
  request: {timeout: 30.0, require: [gpu=2]}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero: {like: level-zero-with-ze-fake}
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@gpu=2
      - info device-limit-exceeded@level_zero:0

relative paths in variables still work in the scratch folder:
  like: linux-with-test-gpu
  request/timeout: 30.0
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

a card that the container was not given (--require):
  like: linux-with-rtx-4090
  request/require: [gpu]
  facts/system/container: docker
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/nodes/nvidia/0000:04:00.0: /dev/nvidia4
  expect:
    verdict: ready
    findings:
      - info gpu-not-passed@0000:04:00.0:
          fixes:
            - {text: 'To use it, start the container with --gpus all.'}
      - info vulkan-driver-missing@10de:
          fixes:
            - text: 'Install the driver:'
              command: apt install libvulkan1 nvidia-vulkan-icd
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
      pci:0000:04:00.0:
        opencl: not listed, needed, NVIDIA GeForce RTX 4090 was not given to this container
        cuda: not listed, needed, NVIDIA GeForce RTX 4090 was not given to this container
        vulkan: not listed, needed, NVIDIA GeForce RTX 4090 was not given to this container
        blocked: 'yes'
        withheld: 'yes'

a card that the container was not given (--require), variant 2:
  like: linux-with-rtx-4090
  request/require: [gpu=2]
  facts/system/container: docker
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/nodes/nvidia/0000:04:00.0: /dev/nvidia4
  expect:
    verdict: not-ready
    findings:
      - error gpu-not-passed@0000:04:00.0
      - error requirement-unmet@gpu=2 <- gpu-not-passed@0000:04:00.0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a display chip or a reserved card (no finding):
  like: linux
  facts/pci/gpus:
    - like: hd-graphics-620
      device_id: '0416'
      too_old: true
      name: Intel 4th Gen Core Processor Integrated Graphics Controller
      can_compute: false
      lacks: [family, discrete, legacy, level_zero]
  facts/nodes/list: [{like: node-render}]
  expect: {verdict: ready, cpu_only: true, findings: []}

a display chip or a reserved card (gpu-reserved):
  like: linux
  facts/pci/gpus: [{like: rtx-4090, driver: vfio-pci}]
  facts/libraries/recorded: true
  facts/nodes/list: [{like: node-render}]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info gpu-reserved@0000:03:00.0:
          title: NVIDIA GeForce RTX 4090 is reserved for a virtual machine
          evidence:
            - It is bound to vfio-pci.
          fixes:
            - {text: 'To use it here, bind it to its maker''s kernel driver.'}
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0'}]
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, NVIDIA GeForce RTX 4090 is reserved for a virtual machine
        cuda: not listed, needed, NVIDIA GeForce RTX 4090 is reserved for a virtual machine
        vulkan: not listed, needed, NVIDIA GeForce RTX 4090 is reserved for a virtual machine
        blocked: 'yes'
        withheld: 'yes'

a laptop with two gpus (level-zero-missing and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request/require: [gpu=2]
  facts/pci/gpus:
    - like: iris-xe-graphics
      pci: '0000:02:00.0'
      node: /dev/dri/renderD130
      largest_bar: 268435456
    - {like: rtx-4090}
  facts/apis/opencl: {like: opencl-with-igdrcl, devices/0/pci: '0000:02:00.0'}
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/nvidiactl
    2/path: /dev/nvidia-uvm
    '3': {like: node-nvidia}
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a laptop with two gpus (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-battlemage-gpu
  request/require: [gpu=2]
  facts/pci:
    gpus:
      - like: iris-xe-graphics
        pci: '0000:02:00.0'
        node: /dev/dri/renderD130
        largest_bar: 268435456
      - {like: rtx-4090}
    nvidia_module: 580.65.06
  facts/apis:
    opencl/devices/0: {driver_version: 1.2.3, pci: '0000:02:00.0', integrated: true}
    level_zero/devices/0: {integrated: true, pci: '0000:02:00.0'}
    cuda: {like: cuda-with-cuda}
  facts/nodes:
    list:
      0/path: /dev/dri/renderD130
      '1': {like: node-nvidiactl}
      '2': {like: node-nvidia-uvm}
      '3': {like: node-nvidia}
    nvidia/0000:03:00.0: /dev/nvidia3
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@8086
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info device-limit-exceeded@level_zero:0

a mask that gets the cards it names:
  like: linux-with-two-rtx-4090
  expect:
    verdict: ready
    findings:
      - info device-mask-variable@CUDA_VISIBLE_DEVICES:
          evidence:
            - Its value is "0".
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
      pci:0000:04:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: not listed, needed, CUDA_VISIBLE_DEVICES hides some devices
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
        withheld: 'yes'

a pod without any marker file:
  like: linux
  facts/system/container: kubernetes
  facts/pci/gpus: [{like: radeon-rx-7900-xt}]
  facts/libraries/recorded: true
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info gpu-not-passed@0000:03:00.0:
          title: AMD Radeon RX 7900 XT/7900 XTX was not given to this container
          evidence:
            - /dev/dri/renderD131 does not exist here.
          fixes:
            - text: To use it, start the container with --device /dev/kfd --device /dev/dri.
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0'}]
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, AMD Radeon RX 7900 XT/7900 XTX was not given to this container
        vulkan: not listed, needed, AMD Radeon RX 7900 XT/7900 XTX was not given to this container
        hip: not listed, AMD Radeon RX 7900 XT/7900 XTX was not given to this container
        blocked: 'yes'
        withheld: 'yes'

amd without intel software (quick):
  like: linux-with-radeon-rx-7900-xt
  facts/pci/gpus/0/largest_bar: 268435456
  facts/apis:
    opencl: {like: opencl-with-amdocl64}
    level_zero:
      loader: {like: level-zero-loader-absent}
      listing/result:
        like: nothing
        loader/error: 'libze_loader.so.1: cannot open shared object file: No such file or directory'
    hip: {like: hip-with-amdhip64}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings: []
    devices:
      opencl:0: ok, pci:0000:03:00.0
      hip:0: 'listed, pci:0000:03:00.0, doctor''s kernels could not be compiled for it (libhiprtc.so.6:
        cannot open shared object file: No such file or directory)'
    cards:
      pci:0000:03:00.0:
        opencl: ok
        vulkan: not listed, vkCreateInstance returned VK_ERROR_INCOMPATIBLE_DRIVER (-9)
        hip: listed

amd without intel software (standard --no-load):
  like: linux-with-radeon-rx-7900-xt
  request: {level: standard, no_load: true}
  facts/pci/gpus/0/largest_bar: 268435456
  facts/apis:
    opencl: {like: opencl-with-amdocl64, devices: [], lacks: [listing]}
    level_zero: {like: level-zero-without-loader-unloaded}
    hip: {like: hip-with-amdhip64, devices: [], lacks: [listing]}
    lacks: [cuda/listing, vulkan/listing, sycl/listing]
  lacks:
    - facts/inspection
    - facts/experiments
    - facts/variables/values/OCL_ICD_VENDORS
  expect:
    verdict: inspected
    findings: []
    runtimes:
      opencl: 1 driver, not loaded
      level_zero: no loader
      cuda: no loader
      vulkan: no driver
      hip: installed
      sycl: no loader
    cards:
      pci:0000:03:00.0:
        opencl: installed
        vulkan: not listed, its drivers do not list this card
        hip: installed

an accelerator without a compiler:
  like: linux
  facts/apis/opencl:
    like: opencl-with-igdrcl-and-pocl
    drivers/0:
      library: /opt/drivers/libfake.so
      source: /etc/OpenCL/vendors/libfake.so.icd
      path: /opt/drivers/libfake.so
      listing: {like: opencl-listing-that-passes}
    devices/1:
      like: opencl-device-test-gpu
      id: opencl:1
      type: accelerator
      platform_index: 1
      skipped: it has no compiler
      lacks: [checks]
    listing/result/platforms/1:
      library: /opt/drivers/libfake.so
      name: Test platform
      version: OpenCL 3.0 test
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    devices: {'opencl:0': ok, 'opencl:1': 'listed, card:0, it has no compiler'}

an amd card in another pci domain with optional firmware missing (quick --require):
  like: linux-with-radeon-rx-7900-xt
  request/require: ['pci:0002:03:00.0']
  facts/pci/gpus/0/pci: '0002:03:00.0'
  facts/apis/opencl:
    like: opencl-with-amdocl64
    devices/0: {pci: '0002:03:00.0', memory_free: 0, memory_free_measured: true}
  facts/kernel_log/lines: ['amdgpu 0002:03:00.0: Direct firmware load for amdgpu/cap.bin failed']
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002

an amd card in another pci domain with optional firmware missing (standard --no-load):
  like: linux-with-radeon-rx-7900-xt
  request: {level: standard, no_load: true}
  facts/pci/gpus/0/pci: '0002:03:00.0'
  facts/kernel_log/lines: ['amdgpu 0002:03:00.0: Direct firmware load for amdgpu/cap.bin failed']
  facts/apis:
    opencl: {like: opencl-with-amdocl64, devices: [], lacks: [listing]}
    lacks: [level_zero/listing, cuda/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks:
    - facts/inspection
    - facts/experiments
    - facts/variables/values/OCL_ICD_VENDORS
  expect:
    verdict: inspected
    findings:
      - info vulkan-driver-missing@1002

nvidia without intel software (vulkan-driver-missing and opencl-feature-missing):
  like: linux-with-rtx-4090
  request: {level: standard, require: [gpu, cuda]}
  facts/apis:
    opencl:
      like: opencl-with-nvidia-opencl
      devices/0/checks: [{like: opencl-standard-check-that-passes}]
    level_zero:
      loader: {like: level-zero-loader-absent}
      listing/result:
        like: nothing
        loader/error: 'libze_loader.so.1: cannot open shared object file: No such file or directory'
    cuda/devices/0/checks: [{like: cuda-standard-check-that-passes}]
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-feature-missing@opencl:0

nvidia without intel software (vulkan-driver-missing):
  like: linux-with-rtx-4090
  request: {level: standard, no_load: true}
  facts/apis:
    opencl: {like: opencl-with-nvidia-opencl, devices: [], lacks: [listing]}
    level_zero: {like: level-zero-without-loader-unloaded}
    cuda: {devices: [], lacks: [listing]}
    lacks: [vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: inspected
    findings:
      - info vulkan-driver-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: installed
        cuda: installed
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

pocl alone:
  like: linux
  request: {level: standard, strict: true}
  facts/apis/opencl/devices/0/checks: [{like: opencl-standard-check-that-passes}]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info opencl-feature-missing@opencl:0:
          title: pthread-AMD EPYC (opencl:0) lacks features that ggml's OpenCL backend uses
          evidence:
            - It does not offer FP16. ggml's OpenCL backend passes over such a device.
            - It does not offer sub-groups. ggml's OpenCL backend passes over such a device.
            - 'It refuses non-uniform work-groups: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE
              (-54). ggml builds from before May 2025 do this regardless, and abort.'
            - 'It refuses misaligned sub-buffers: clCreateSubBuffer returned CL_MISALIGNED_SUB_BUFFER_OFFSET
              (-13). ggml builds from before May 2025 do this regardless, and abort.'
            - Its sub-buffers must start at a multiple of 128 bytes.
          fixes:
            - text: For ggml's OpenCL backend use a build from May 2025 or later. Other backends are
                not affected.
          about:
            api: opencl
            device: opencl:0
            library: /usr/lib/x86_64-linux-gnu/libpocl.so.2

pocl with gpu drivers installed and no gpu:
  like: linux
  facts/apis:
    opencl:
      drivers:
        - like: opencl-driver-bad
          library: /usr/lib/x86_64-linux-gnu/libMesaOpenCL.so.1
          source: /etc/OpenCL/vendors/libMesaOpenCL.so.1.icd
          path: /usr/lib/x86_64-linux-gnu/libMesaOpenCL.so.1.0.0
          listing/result/platforms:
            - library: /usr/lib/x86_64-linux-gnu/libMesaOpenCL.so.1
              name: Clover
              version: OpenCL 1.1 Mesa 22.3.6
        - like: opencl-driver-bad
          library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1
          source: /etc/OpenCL/vendors/libRusticlOpenCL.so.1.icd
          path: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1.0.0
          listing/result/platforms:
            - library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1
              name: rusticl
              version: OpenCL 3.0
        - like: opencl-with-igdrcl-and-no-device
          library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
          source: /etc/OpenCL/vendors/libigdrcl.so.icd
          path: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
          lacks: [loader, drivers, vendor_folder, api, devices]
        - like: opencl-driver-gone
          library: libnvidia-opencl.so.1
          source: /etc/OpenCL/vendors/libnvidia-opencl.so.1.icd
          listing/result:
            init_error/subject: libnvidia-opencl.so.1
            driver_error: 'libnvidia-opencl.so.1: cannot open shared object file: No such file or
              directory'
        - like: opencl-with-pocl
          library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
          source: /etc/OpenCL/vendors/pocl.icd
          path: /usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0
          lacks: [loader, drivers, vendor_folder, api, devices]
      listing/result/platforms:
        '1':
          library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1
          name: rusticl
          version: OpenCL 3.0
        '2':
          library: /usr/lib/x86_64-linux-gnu/libMesaOpenCL.so.1
          name: Clover
          version: OpenCL 1.1 Mesa 22.3.6
    level_zero: {like: level-zero-with-ze-intel-gpu-and-no-device}
    vulkan:
      like: vulkan-with-lavapipe
      drivers:
        - library: /usr/lib/x86_64-linux-gnu/libvulkan_intel.so
          source: /usr/share/vulkan/icd.d/intel_icd.x86_64.json
          path: /usr/lib/x86_64-linux-gnu/libvulkan_intel.so
        - {like: vulkan-driver-lavapipe}
        - library: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
          source: /usr/share/vulkan/icd.d/radeon_icd.x86_64.json
          path: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
      lacks: [devices/0/driver]
    hip:
      loader:
        name: libamdhip64.so.5
        path: /lib/x86_64-linux-gnu/libamdhip64.so.5
        real_path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5.2.21153
        copies: [/lib/x86_64-linux-gnu/libamdhip64.so.5]
      drivers:
        - library: libamdhip64.so.5
          path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5.2.21153
      listing/result:
        like: nothing
        loader/path: /lib/x86_64-linux-gnu/libamdhip64.so.5
        init_error:
          step: load
          subject: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5.2.21153
          call: hipGetDeviceCount
          code: 100
          name: hipErrorNoDevice
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info driver-not-loadable@libnvidia-opencl.so.1
    runtimes:
      opencl: 1 device (CPU)
      level_zero: no device
      cuda: no loader
      vulkan: 1 device (CPU)
      hip: no device
      sycl: no loader

vulkan computes on a real driver and its validation layer raises nothing:
  like: linux
  request: {level: standard, devices: [vulkan]}
  facts/variables/values:
    VK_INSTANCE_LAYERS: VK_LAYER_KHRONOS_validation
    VK_LAYER_ENABLES: VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
  facts/apis:
    like: nothing
    vulkan:
      like: vulkan-with-lavapipe
      devices/0/checks: [{like: cuda-standard-check-that-passes}]
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    summary: Ready (CPU only). Narrowed by --device vulkan.

wsl2:
  like: linux-with-rtx-4090
  request/require: [gpu]
  facts/system: {kernel: 5.15.167.4-microsoft-standard-WSL2, wsl2: true}
  facts/pci:
    gpus:
      '0':
        pci: '0000:09:00.0'
        vendor_id: '1414'
        device_id: 008e
        name: Basic Render Driver
        driver: dxgkrnl
        can_compute: false
        node: /dev/dri/renderD137
      '1':
        like: gpu
        node: /dev/dxg
        lacks: [pci, device_id, largest_bar, watchdog_ms]
    lacks: [nvidia_module]
  facts/apis/cuda/devices/0/pci: '0000:01:00.0'
  facts/nodes: {list: [{like: node-nvidia, path: /dev/dxg}], lacks: ['nvidia/0000:03:00.0']}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de:
          fixes:
            - text: Under WSL2 the makers' Vulkan drivers do not reach the GPU. Use CUDA.
      - info opencl-icd-missing@10de:
          fixes:
            - {text: Under WSL2 NVIDIA offers no OpenCL. Use CUDA.}
    devices: {'cuda:0': 'ok, card:1'}
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, No OpenCL driver is registered for Test GPU
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for Test GPU

a recorded hd 620 with only a cpu platform:
  like: linux-with-arc-a770
  request: {level: standard, no_load: true}
  facts/system: {like: nothing, distribution: {}, cpu: {}, memory: {}, wsl2: false}
  facts/pci:
    gpus: [{like: hd-graphics-620, name: Intel Kaby Lake GPU, name_is_generic: true}]
    lacks: [boot_parameters]
  facts/apis:
    opencl:
      loader: {like: nothing, name: libOpenCL.so.1}
      drivers: [{library: libintelocl.so, source: /etc/OpenCL/vendors/intel64.icd}]
      devices: []
      lacks: [listing]
    level_zero: {like: level-zero-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
    lacks: [cuda/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/nodes/list/0/group]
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
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for Intel Kaby Lake GPU
        level_zero: not listed, needed, No Level Zero driver is installed for Intel Kaby Lake GPU
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Kaby Lake GPU
        sycl: not listed, No Level Zero driver is installed for Intel Kaby Lake GPU

a tree of hardware alone says nothing about software:
  like: linux-with-rtx-4090
  request: {level: standard, no_load: true}
  facts/system: {like: nothing, distribution: {}, cpu: {}, memory: {}, wsl2: false}
  facts/pci:
    gpus:
      - {like: gpu}
      - like: radeon-rx-7900-xt
        pci: '0000:04:00.0'
        name: AMD GPU
        name_is_generic: true
        node: /dev/dri/renderD132
    lacks: [boot_parameters]
  facts/nodes/list:
    - {like: node-nvidia, path: /dev/dri/renderD132, lacks: [group]}
    - {like: node-kfd, lacks: [group]}
    - {like: node-nvidiactl, lacks: [group]}
    - {like: node-nvidia-uvm, lacks: [group]}
    - {like: node-nvidia, lacks: [group]}
  facts/apis:
    opencl: {like: opencl-without-loader-unloaded}
    level_zero: {like: level-zero-without-loader-unloaded}
    cuda: {like: cuda-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
    lacks: [hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
  expect: {verdict: inspected, findings: []}

odd files in a tree do no harm:
  like: linux-with-arc-a770
  request: {level: standard, no_load: true}
  facts/system: {like: nothing, distribution: {}, cpu: {}, memory: {}, wsl2: false}
  facts/pci:
    gpus/0: {name: Intel Alchemist GPU, name_is_generic: true}
    lacks: [boot_parameters]
  facts/apis:
    opencl:
      like: opencl-without-driver-unloaded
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
    lacks: [cuda/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/nodes/list/0/group]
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

packages from rpm:
  like: linux-unloaded-with-model
  facts/system:
    like: nothing
    distribution: {}
    kernel: '6.1'
    cpu: {}
    memory: {}
    wsl2: false
  facts/pci: {visible: false, lacks: [boot_parameters]}
  facts/packages/intel-level-zero: 25.18.33578.6-1
  facts/apis:
    opencl: {like: opencl-without-loader-unloaded}
    level_zero: {like: level-zero-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
  lacks: [facts/model, request/model]
  expect: {verdict: inspected, findings: []}

the winning loader is the one that is loaded:
  like: linux
  request: {command: devices, level: standard}
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib
  facts/apis: {opencl: {like: opencl-with-intelocl}, sycl: {like: sycl-with-sycl}}
  expect:
    verdict: inspected
    findings:
      - info ggml-backend-would-fail@sycl:
          evidence:
            - Its message would be "can not find preferred GPU platform".
            - It needs a GPU on Level Zero, or on the backend that ONEAPI_DEVICE_SELECTOR names; a
              CPU will not do.
          fixes:
            - {text: See the evidence for what the backend looks for.}
    devices:
      opencl:0: listed, `doctor devices` runs no kernel
      sycl:0: listed, `doctor devices` runs no kernel
    ggml:
      sycl:
        devices: []
        failure: no platform
        message: can not find preferred GPU platform
      opencl:
        devices: []
        platform: Intel(R) OpenCL
        dropped: [{device: 'opencl:0', reason: it supports only Intel and Adreno devices}]

a card that mig keeps out is a note (0 1):
  like: linux-with-two-rtx-4090
  request/strict: true
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus: [{like: a100-sxm4-40gb}, {like: a100-sxm4-40gb, pci: '0000:04:00.0'}]
  facts/apis/cuda:
    devices/0: {memory_free: 7516192768, memory_free_measured: true}
    listing/result/mig_modes: [{pci: '0000:03:00.0', enabled: true}, {pci: '0000:04:00.0', enabled: true}]
  expect:
    verdict: ready
    findings:
      - info gpu-not-passed@0000:04:00.0:
          evidence:
            - cuda:0 is a MIG instance, and CUDA keeps other cards from a process that has one.
          fixes:
            - text: 'To use it, set CUDA_VISIBLE_DEVICES to its UUID, or in MIG mode to that of one
                of its instances. This lists them:'
              command: nvidia-smi -L
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA A100 SXM4 40GB
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA A100 SXM4 40GB
      pci:0000:04:00.0:
        opencl: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        cuda: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA A100 SXM4 40GB
        withheld: 'yes'

a card that mig keeps out is a note (1):
  like: linux-with-two-rtx-4090
  request/strict: true
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus: [{like: a100-sxm4-40gb}, {like: a100-sxm4-40gb, pci: '0000:04:00.0'}]
  facts/apis/cuda:
    devices/0: {memory_free: 7516192768, memory_free_measured: true}
    listing/result/mig_modes: [{pci: '0000:03:00.0', enabled: false}, {pci: '0000:04:00.0', enabled: true}]
  expect:
    verdict: ready
    findings:
      - info gpu-not-passed@0000:04:00.0:
          evidence:
            - It is in MIG mode, and CUDA lists no instance of it.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a level zero driver that crashes is an error beside opencl:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_intel_gpu.so.1
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis/level_zero:
    drivers:
      - library: /opt/drivers/libze_intel_gpu.so.1
        source: ZE_ENABLE_ALT_DRIVERS
        path: /opt/drivers/libze_intel_gpu.so.1
    listing:
      last: {step: load, subject: /opt/drivers/libze_intel_gpu.so.1}
      outcome: died
      crash:
        like: opencl-sigsegv
        frames/0:
          module: /opt/drivers/libze_intel_gpu.so.1
          offset: '0xa0d5'
          build_id: 8b90a3c9b80248ce4a3cba99b52287d2bd70ccf7
      lacks: [result/init_error]
  facts/experiments:
    - kind: unset
      subject: ZE_ENABLE_ALT_DRIVERS
      environment/ZE_ENABLE_ALT_DRIVERS: null
      api: level_zero
      devices: []
      met: []
      outcome: failed
      lasting: true
    - like: experiment-drop-entry-failed
      subject: /opt/drivers
      api: level_zero
    - {like: experiment-stop-gap-failed, api: level_zero, devices: []}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@level_zero:libze_intel_gpu.so.1:
          fixes:
            - text: 'Unset ZE_ENABLE_ALT_DRIVERS:'
              command: unset ZE_ENABLE_ALT_DRIVERS
              env: {ZE_ENABLE_ALT_DRIVERS: null}
              tried: failed
            - text: 'Take /opt/drivers off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
      - error gpu-not-listed@level_zero <- driver-crash@level_zero:libze_intel_gpu.so.1: {fixes: []}
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: ok
        level_zero: not listed, needed, The Level Zero driver libze_intel_gpu.so.1 crashes
        vulkan: not listed, No Vulkan driver is registered for Intel Iris Xe Graphics
        sycl: not listed, The Level Zero driver libze_intel_gpu.so.1 crashes

a level zero driver that is there and lists nothing is an error:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_intel_gpu.so.1
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: [/usr/lib/x86_64-linux-gnu/libigc.so.2]
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6:
      - /opt/oneapi/lib/libstdc++.so.6.0.36
      - /usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
  facts/apis/level_zero:
    like: level-zero-with-ze-fake
    drivers/0:
      library: /opt/drivers/libze_intel_gpu.so.1
      path: /opt/drivers/libze_intel_gpu.so.1
    devices: []
    lacks: [measuring]
  facts/experiments:
    - kind: unset
      subject: ZE_ENABLE_ALT_DRIVERS
      environment/ZE_ENABLE_ALT_DRIVERS: null
      api: level_zero
      devices: []
      met: []
      outcome: failed
      lasting: true
    - like: experiment-drop-entry-failed
      subject: /opt/drivers
      api: level_zero
    - {like: experiment-stop-gap-failed, api: level_zero, devices: []}
  expect:
    verdict: not-ready
    findings:
      - error gpu-not-listed@level_zero:
          title: Level Zero does not list Intel Iris Xe Graphics
          evidence:
            - its drivers do not list this card.
          fixes:
            - text: 'Unset ZE_ENABLE_ALT_DRIVERS:'
              command: unset ZE_ENABLE_ALT_DRIVERS
              env: {ZE_ENABLE_ALT_DRIVERS: null}
              tried: failed
            - text: 'Take /opt/drivers off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
            - {text: Reinstall the driver for this API.}
          about: {api: level_zero, card: 'pci:0000:03:00.0'}
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: ok
        level_zero: not listed, needed, its drivers do not list this card
        vulkan: not listed, No Vulkan driver is registered for Intel Iris Xe Graphics
        sycl: not listed, not installed

an idle card that is not integrated is an error:
  like: linux-with-rtx-4090
  facts/pci/gpus:
    - {like: radeon-rx-7900-xt, pci: '0000:02:00.0', node: /dev/dri/renderD130}
    - {like: rtx-4090}
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error vulkan-driver-missing@1002
      - error gpu-unusable@0000:02:00.0 <- vulkan-driver-missing@1002
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de

an idle integrated gpu beside a card that fails is an error:
  like: linux-with-rtx-4090
  facts/pci/gpus:
    - {like: iris-xe-graphics, pci: '0000:02:00.0', node: /dev/dri/renderD130}
    - {like: rtx-4090}
  facts/apis/cuda/devices/0/checks/0/result:
    wrong:
      - unwritten: 99
        elements: 99
        case: matmul f32 m=33 n=3 k=96
        kernel: matmul f32
    outcomes/matmul/f32: '|w|'
    cases: {passed: 0, failed: 1}
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/nvidiactl
    2/path: /dev/nvidia-uvm
    '3': {like: node-nvidia}
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086
      - error gpu-unusable@0000:02:00.0 <- level-zero-missing@8086
      - error wrong-results@cuda:0
      - info vulkan-driver-missing@8086
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@8086
      - info opencl-icd-missing@10de

an idle integrated gpu is a note unless it is asked for (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090
  request/strict: true
  facts/pci/gpus: [{like: phoenix1}, {like: rtx-4090}]
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002
      - info gpu-unusable@0000:02:00.0 <- vulkan-driver-missing@1002:
          fixes:
            - text: 'Nothing, unless you want it to compute: programs take the card that passes.'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de

an idle integrated gpu is a note unless it is asked for (vulkan-driver-missing and opencl-icd-missing), variant 2:
  like: linux-with-rtx-4090
  request: {level: standard, no_load: true}
  facts/pci/gpus: [{like: phoenix1}, {like: rtx-4090}]
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/apis:
    cuda: {devices: [], lacks: [listing]}
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: inspected
    findings:
      - info vulkan-driver-missing@1002
      - info gpu-unusable@0000:02:00.0 <- vulkan-driver-missing@1002
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de

an idle integrated gpu is a note unless it is asked for (opencl-icd-missing and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request/require: [gpu=2]
  facts/pci/gpus: [{like: phoenix1}, {like: rtx-4090}]
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  expect:
    verdict: not-ready
    findings:
      - error vulkan-driver-missing@1002
      - error requirement-unmet@gpu=2 <- vulkan-driver-missing@1002
      - info gpu-unusable@0000:02:00.0 <- vulkan-driver-missing@1002
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de

an idle integrated gpu is a note unless it is asked for (opencl-icd-missing and vulkan-driver-missing), variant 2:
  like: linux-with-rtx-4090
  request/devices: ['pci:0000:02:00.0']
  facts/pci/gpus: [{like: phoenix1}, {like: rtx-4090}]
  facts/apis/cuda/devices/0: {skipped: not selected, lacks: [checks]}
  facts/nodes/list:
    0/path: /dev/dri/renderD130
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error vulkan-driver-missing@1002
      - error requirement-unmet@pci:0000:02:00.0 <- vulkan-driver-missing@1002
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@1002
      - info opencl-icd-missing@10de

intel without level zero is a note (opencl):
  like: linux-with-iris-xe-graphics
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086:
          fixes:
            - text: 'Install the loader and the driver:'
              command: sudo apt install libze1 intel-opencl-icd
      - info vulkan-driver-missing@8086

intel without level zero is a note (vulkan):
  like: linux-with-iris-xe-graphics
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      like: vulkan-with-lavapipe
      drivers:
        - library: /opt/drivers/libvulkan_intel.so
          source: /usr/share/vulkan/icd.d/libvulkan_intel.so.json
          path: /opt/drivers/libvulkan_intel.so
      devices/0:
        type: gpu
        name: Test GPU
        vendor_id: '8086'
        integrated: true
        driver: /opt/drivers/libvulkan_intel.so
  facts/experiments:
    - {like: experiment-register-failed}
    - like: experiment-register-failed
      kind: vendor-file
      environment/OCL_ICD_VENDORS: /tmp/doctor-scratch/doctor-scratch/
      lasting: false
  expect:
    verdict: ready
    findings:
      - info level-zero-missing@8086
      - info opencl-icd-missing@8086:
          fixes:
            - text: 'Install the OpenCL driver:'
              command: sudo apt install ocl-icd-libopencl1 intel-opencl-icd

mig excuses no card that is missing for another reason:
  like: linux-with-two-rtx-4090
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus: [{like: a100-sxm4-40gb}, {like: a100-sxm4-40gb, pci: '0000:04:00.0'}]
  facts/apis/cuda/devices/0: {memory_free: 7516192768, memory_free_measured: true}
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - {like: experiment-search-failed, api: cuda}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:04:00.0:
          evidence:
            - 'OpenCL: No OpenCL driver is registered for NVIDIA A100 SXM4 40GB.'
            - 'CUDA: its drivers do not list this card.'
            - 'Vulkan: No Vulkan driver is registered for NVIDIA A100 SXM4 40GB.'
          fixes:
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
            - text: Update the card's driver, and look for its messages in the kernel log. If the
                card is not meant to be used, waive this with --ignore gpu-unusable@pci:ADDRESS.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA A100 SXM4 40GB
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA A100 SXM4 40GB
      pci:0000:04:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA A100 SXM4 40GB
        cuda: not listed, needed, its drivers do not list this card
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA A100 SXM4 40GB

mig mode without any instance is an error:
  like: linux-with-two-rtx-4090
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus: [{like: a100-sxm4-40gb}, {like: a100-sxm4-40gb, pci: '0000:04:00.0'}]
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda:
      like: cuda-with-cuda-and-no-device
      listing/result/mig_modes: [{pci: '0000:03:00.0', enabled: true}, {pci: '0000:04:00.0', enabled: true}]
  expect:
    verdict: not-ready
    findings:
      - error gpu-not-passed@0000:03:00.0:
          evidence:
            - It is in MIG mode, and has no instance that this process may use.
          fixes:
            - text: Create an instance with `nvidia-smi mig -cgi PROFILE -C`, or leave MIG mode with
                `nvidia-smi -mig 0`. Both need root on the host.
      - error gpu-unusable@0000:03:00.0 <- gpu-not-passed@0000:03:00.0
      - error gpu-not-passed@0000:04:00.0
      - error gpu-unusable@0000:04:00.0 <- gpu-not-passed@0000:04:00.0
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        cuda: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        vulkan: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
      pci:0000:04:00.0:
        opencl: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        cuda: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
        vulkan: not listed, needed, NVIDIA A100 SXM4 40GB was not given to this process
