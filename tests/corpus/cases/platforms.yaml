# WSL2, Jetson, HIP, and what ggml asks of Vulkan.

AMD under WSL2:
  like: linux-with-pocl
  facts/system: {kernel: 6.6.87.2-microsoft-standard-WSL2, wsl2: true}
  facts/pci: {gpus: [{like: basic-render-driver}], windows_drivers: ['1002']}
  facts/apis/hip:
    like: hip-with-amdhip64
    devices/0/checks: [{like: quick-check-that-passes}]
  facts/nodes/list: [{like: node-dxg}]
  expect:
    verdict: ready
    findings: []
    devices: {'opencl:0': ok, 'hip:0': 'ok, pci:0000:03:00.0'}
    cards: {'pci:0000:09:00.0': {}, 'pci:0000:03:00.0': {hip: ok}}

CUDA fails on a Jetson:
  like: jetson
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device, listing/result/init_error/code: 999}
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - api: cuda
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@:
          evidence:
            - 'OpenCL: No OpenCL driver is registered for NVIDIA Jetson GPU.'
            - 'CUDA: cuInit returned 999.'
            - 'Vulkan: No Vulkan driver is registered for NVIDIA Jetson GPU.'
          fixes:
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
            - text: 'On a Jetson the GPU''s driver is part of Jetson Linux: renew the nvidia-l4t packages
                of your JetPack release, such as nvidia-l4t-cuda, and take no other package''s driver.
                A container''s image must be for the same JetPack release.'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      card:0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA Jetson GPU
        cuda: not listed, needed, cuInit returned 999
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA Jetson GPU

CUDA fails under WSL2 (context-failed):
  like: wsl2-with-cuda
  facts/pci/gpus/1:
    like: wsl2-nvidia-gpu
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda/devices/0/checks:
      - like: cuda-quick-check-that-fails
        result/errors/0: {code: 719, lacks: [contention, occupied]}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: cuda
      devices: [{like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - api: cuda
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error context-failed@cuda:0:
          fixes:
            - text: 'Under WSL2 the GPU''s driver comes from Windows: update the graphics driver in
                Windows, and run `wsl --update` and `wsl --shutdown` there. Inside Linux, renew only
                runtimes, such as Intel''s compute runtime, ROCm for WSL or PoCL.'
          about: {api: cuda, card: 'card:1', device: 'cuda:0', library: libcuda.so.1}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, No OpenCL driver is registered for Test GPU
        cuda: failed
        vulkan: not listed, No Vulkan driver is registered for Test GPU

CUDA fails under WSL2 (cuda-driver-mismatch):
  like: wsl2-with-cuda
  facts/pci/gpus/1:
    like: wsl2-nvidia-gpu
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device, listing/result/init_error/code: 803}
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - api: cuda
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-mismatch:
          fixes:
            - text: 'Under WSL2 the GPU''s driver comes from Windows: update the graphics driver in
                Windows, and run `wsl --update` and `wsl --shutdown` there. Inside Linux, renew only
                runtimes, such as Intel''s compute runtime, ROCm for WSL or PoCL.'
      - error gpu-unusable@ <- cuda-driver-mismatch
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA GPU
        cuda: not listed, needed, CUDA's library does not fit NVIDIA's kernel module
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GPU

CUDA fails under WSL2 (gpu-unusable):
  like: wsl2-with-cuda
  facts/pci/gpus/1:
    like: wsl2-nvidia-gpu
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device, listing/result/init_error/code: 999}
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - api: cuda
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@:
          evidence:
            - 'OpenCL: No OpenCL driver is registered for NVIDIA GPU.'
            - 'CUDA: cuInit returned 999.'
            - 'Vulkan: No Vulkan driver is registered for NVIDIA GPU.'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA GPU
        cuda: not listed, needed, cuInit returned 999
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GPU

HIP without a device under WSL2:
  like: linux-with-pocl
  facts/system: {kernel: 6.6.87.2-microsoft-standard-WSL2, wsl2: true}
  facts/pci/gpus: [{like: basic-render-driver}]
  facts/apis:
    vulkan:
      drivers:
        - library: /usr/lib/libvulkan_radeon.so
          source: /usr/share/vulkan/icd.d/radeon_icd.x86_64.json
          path: /usr/lib/libvulkan_radeon.so
      listing/result/init_error:
        step: enumerate
        call: vkEnumeratePhysicalDevices
        code: -3
        name: VK_ERROR_INITIALIZATION_FAILED
        contention: true
        occupied: false
    hip: {like: hip-with-amdhip64-and-no-device}
  facts/nodes/list: [{like: node-dxg}]
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@:
          evidence:
            - 'OpenCL: No OpenCL driver is registered for AMD GPU.'
            - 'Vulkan: No Vulkan driver is registered for AMD GPU.'
            - 'HIP: its drivers do not list this card.'
            - WSL2 does not show which GPUs there are. Its maker's software is installed, and no API
              lists it.
      - info vulkan-driver-missing@1002:
          fixes:
            - text: Under WSL2 the makers' Vulkan drivers do not reach the GPU. Use HIP, from AMD's
                ROCm for WSL, without its kernel module (--no-dkms).
      - info opencl-icd-missing@1002:
          fixes:
            - text: 'Under WSL2 the GPU''s driver comes from Windows: update AMD''s graphics driver
                in Windows, and run `wsl --update` and `wsl --shutdown` there. Inside Linux, install
                AMD''s ROCm for WSL, without its kernel module (--no-dkms).'
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, needed, No OpenCL driver is registered for AMD GPU
        vulkan: not listed, needed, No Vulkan driver is registered for AMD GPU
        hip: not listed, needed, its drivers do not list this card

Intel under WSL2:
  like: linux-with-pocl
  facts/system: {kernel: 6.6.87.2-microsoft-standard-WSL2, wsl2: true}
  facts/pci: {gpus: [{like: basic-render-driver}], windows_drivers: ['8086']}
  facts/apis/opencl:
    like: opencl-with-faulty-and-pocl
    drivers/0:
      like: opencl-driver-igdrcl
      listing:
        like: opencl-listing-that-passes
        result/platforms/0/library: /usr/lib/intel-opencl/libigdrcl.so
    devices/0:
      like: opencl-device-test-gpu
      pci: '0000:03:00.0'
      vendor_id: '8086'
      library: /usr/lib/intel-opencl/libigdrcl.so
      driver: /usr/lib/intel-opencl/libigdrcl.so
    listing/result/platforms/0/library: /usr/lib/intel-opencl/libigdrcl.so
  facts/nodes/list: [{like: node-dxg}]
  expect:
    verdict: ready
    findings: []
    devices: {'opencl:0': 'ok, pci:0000:03:00.0', 'opencl:1': ok}

Intel without its runtime under WSL2:
  like: linux-with-pocl
  facts/system:
    distribution: {name: ubuntu 24.04, id: ubuntu, version: '24.04'}
    kernel: 6.6.87.2-microsoft-standard-WSL2
    wsl2: true
  facts/pci: {gpus: [{like: basic-render-driver}], windows_drivers: ['8086']}
  facts/apis/vulkan:
    drivers:
      - library: /usr/lib/libvulkan_intel.so
        source: /usr/share/vulkan/icd.d/intel_icd.x86_64.json
        path: /usr/lib/libvulkan_intel.so
    listing/result/init_error:
      step: enumerate
      call: vkEnumeratePhysicalDevices
      code: -3
      name: VK_ERROR_INITIALIZATION_FAILED
      contention: true
      occupied: false
  facts/nodes/list: [{like: node-dxg}]
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086:
          fixes:
            - text: 'Install the loader and the driver:'
              command: sudo apt install libze1 libze-intel-gpu1
      - error gpu-unusable@ <- level-zero-missing@8086
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, needed, No OpenCL driver is registered for Intel GPU
        level_zero: not listed, needed, No Level Zero driver is installed for Intel GPU
        vulkan: not listed, needed, No Vulkan driver is registered for Intel GPU
        sycl: not listed, No Level Zero driver is installed for Intel GPU

Intel's real driver without a device under WSL2:
  like: linux-with-pocl
  facts/system: {kernel: 6.6.87.2-microsoft-standard-WSL2, wsl2: true}
  facts/pci/gpus: [{like: basic-render-driver}]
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
    level_zero: {like: level-zero-with-ze-intel-gpu-and-no-device}
  facts/nodes/list: [{like: node-dxg}]
  facts/experiments:
    - {like: experiment-stop-gap-failed}
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@:
          evidence:
            - 'OpenCL: its drivers do not list this card.'
            - 'Level Zero: zeInit returned ZE_RESULT_ERROR_UNINITIALIZED (0x78000001).'
            - 'Vulkan: No Vulkan driver is registered for Intel GPU.'
            - 'SYCL: not installed.'
            - WSL2 does not show which GPUs there are. Its maker's software is installed, and no API
              lists it.
          fixes:
            - text: 'As a stop-gap, set OverrideGpuAddressSpace:'
              command: export NEOReadDebugKeys=1; export OverrideGpuAddressSpace=48
              env: {NEOReadDebugKeys: '1', OverrideGpuAddressSpace: '48'}
              tried: failed
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
            - text: 'Under WSL2 the GPU''s driver comes from Windows: update the graphics driver in
                Windows, and run `wsl --update` and `wsl --shutdown` there. Inside Linux, renew only
                runtimes, such as Intel''s compute runtime, ROCm for WSL or PoCL.'
      - info vulkan-driver-missing@8086:
          fixes:
            - text: Under WSL2 the makers' Vulkan drivers do not reach the GPU. Use Intel's compute
                runtime.
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, needed, its drivers do not list this card
        level_zero: not listed, needed, zeInit returned ZE_RESULT_ERROR_UNINITIALIZED (0x78000001)
        vulkan: not listed, needed, No Vulkan driver is registered for Intel GPU
        sycl: not listed, not installed

NVIDIA under WSL2 beside software for other GPUs:
  like: wsl2-with-cuda
  facts/pci:
    gpus/1:
      like: wsl2-nvidia-gpu
    windows_drivers: ['1002', '8086']
  facts/apis:
    opencl: {like: opencl-with-pocl}
    hip: {like: hip-with-amdhip64-and-no-device}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info vulkan-driver-missing@1002
      - info opencl-icd-missing@10de
      - info opencl-icd-missing@1002
      - info gpu-unusable@
    cards:
      pci:0000:09:00.0: {}
      card:1:
        opencl: not listed, No OpenCL driver is registered for Test GPU
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for Test GPU
      card:2:
        opencl: not listed, No OpenCL driver is registered for AMD GPU
        vulkan: not listed, No Vulkan driver is registered for AMD GPU
        hip: not listed, its drivers do not list this card

ROCm 5 compiles the kernels:
  like: linux-with-radeon
  request/level: standard
  facts/variables/values/LD_LIBRARY_PATH: /opt/drivers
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
          - like: cuda-standard-check-that-passes
            result:
              error_counts/build: 1
              errors:
                - step: build
                  subject: the compiled kernels
                  call: hipModuleLoadData
                  code: 209
                  name: hipErrorUnknown
      listing/result/loader/path: /opt/drivers/libamdhip64.so.6
  facts/experiments:
    - kind: drop-entry
      subject: /opt/drivers
      environment/LD_LIBRARY_PATH: null
      api: hip
      devices: []
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error kernel-build-failed@hip:0:
          fixes:
            - text: 'Take /opt/drivers off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - {text: Reinstall the driver together with its compiler packages.}
      - info opencl-icd-missing@1002
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: not listed, vkCreateInstance returned VK_ERROR_INCOMPATIBLE_DRIVER (-9)
        hip: failed

WSL2 without a sign of a GPU:
  like: linux-with-pocl
  facts/system: {kernel: 6.6.87.2-microsoft-standard-WSL2, wsl2: true}
  facts/pci/gpus: [{like: basic-render-driver}]
  facts/nodes/list: [{like: node-dxg}]
  expect: {verdict: ready, cpu_only: true, findings: []}

a Jetson without CUDA:
  like: linux-with-pocl
  facts/pci: {gpus: [{like: jetson-gpu}], jetson: true}
  facts/nodes/list:
    - {like: node-nvidia, path: /dev/dri/renderD128}
    - {like: node-nvidia, path: /dev/nvmap}
    - {like: node-nvidia, path: /dev/nvgpu/igpu0/ctrl}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-missing@10de:
          fixes:
            - text: 'On a Jetson the GPU''s driver is part of Jetson Linux: renew the nvidia-l4t packages
                of your JetPack release, such as nvidia-l4t-cuda, and take no other package''s driver.'
      - error gpu-unusable@ <- cuda-driver-missing@10de
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      card:0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA Jetson GPU
        cuda: not listed, needed, No CUDA driver is installed for NVIDIA Jetson GPU
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA Jetson GPU

a Linux driver displaces the one from Windows:
  like: wsl2-with-cuda
  facts/pci/gpus/1:
    like: wsl2-nvidia-gpu
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda:
      like: cuda-with-cuda-and-no-device
      loader/real_path: /usr/lib/libcuda.so.535.183.01
      drivers/0/path: /usr/lib/libcuda.so.535.183.01
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - api: cuda
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-mismatch:
          evidence:
            - cuInit returned 100.
            - /usr/lib/libcuda.so.535.183.01 is for another kind of machine, and displaces the one
              from Windows in /usr/lib/wsl/lib.
          fixes:
            - text: Remove the packages of NVIDIA's Linux driver, to which that library belongs. The
                CUDA toolkit can stay.
      - error gpu-unusable@ <- cuda-driver-mismatch
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a container on a Jetson that was not given the GPU:
  like: bare-linux
  request/require: [gpu]
  facts/system/container: docker
  facts/pci: {gpus: [{like: jetson-gpu}], jetson: true}
  expect:
    verdict: not-ready
    findings:
      - error gpu-not-passed@:
          fixes:
            - {text: 'To use it, start the container with --runtime nvidia.'}
      - error no-device <- gpu-not-passed@
      - error requirement-unmet@gpu <- no-device
    cards:
      card:0:
        opencl: not listed, needed, NVIDIA Jetson GPU was not given to this container
        cuda: not listed, needed, NVIDIA Jetson GPU was not given to this container
        vulkan: not listed, needed, NVIDIA Jetson GPU was not given to this container
        blocked: 'yes'
        withheld: 'yes'

a device that ggml dies on has not passed:
  like: linux-with-radeon
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-vulkan-radeon, devices/0/fp16: false}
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
  like: linux-with-radeon
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-vulkan-radeon}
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
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        vulkan: ok
        hip: not listed, not installed
    ggml: {vulkan: {devices: ['vulkan:0']}}

a driver that needs more descriptors than any program gets:
  like: linux-with-test-gpu
  facts/spare_descriptors: 29
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: quick-check-that-dies-of-sigsegv
          last/step: context
          crash/frames: [{module: '[no module]'}]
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
  facts/spare_descriptors: 29
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: quick-check-unfinished
          last: {step: launch, subject: matmul q4_0 m=33 n=3 k=96}
          reason: the system refused a worker another open file
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: the system refused a worker another open file'

a healthy Jetson:
  like: jetson
  request/require: [gpu]
  facts/apis/opencl: {like: opencl-with-pocl}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de:
          fixes:
            - text: On a Jetson the Vulkan driver is in Jetson Linux's package nvidia-l4t-3d-core.
      - info opencl-icd-missing@10de:
          fixes:
            - {text: On a Jetson NVIDIA offers no OpenCL. Use CUDA.}
    cards:
      card:0:
        opencl: not listed, No OpenCL driver is registered for Test GPU
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for Test GPU

a jetsons user outside its groups:
  like: bare-linux
  request/devices: [cuda]
  facts/pci: {gpus: [{like: jetson-gpu}], jetson: true}
  facts/apis:
    cuda: {like: cuda-with-cuda-and-no-device, listing/result/init_error/code: 999}
    lacks: [opencl, vulkan, level_zero/listing, hip/listing, sycl/listing]
  facts/nodes:
    uid: 65534
    groups: [65534]
    list:
      - like: node-nvidia
        path: /dev/dri/renderD128
        error: EACCES
        message: Permission denied
        mode: '0660'
        gid: 104
        group: render
        process_in_group: false
      - like: node-nvidia
        path: /dev/nvmap
        error: EACCES
        message: Permission denied
        mode: '0660'
        gid: 44
        group: video
        process_in_group: false
      - like: node-nvidia
        path: /dev/nvgpu/igpu0/ctrl
        error: EACCES
        message: Permission denied
        mode: '0660'
        gid: 44
        group: video
        process_in_group: false
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /opt/lib/driver-caches
      problem: Permission denied
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Permission denied}
  facts/experiments:
    - kind: cache
      subject: /tmp
      environment/XDG_CACHE_HOME: /tmp/doctor-scratch/doctor-scratch/cache
      advice/XDG_CACHE_HOME: /tmp/gpu-cache-a1b2c3
      api: cuda
      devices: []
      met: []
      outcome: failed
      lasting: false
    - kind: cache
      subject: /tmp
      environment:
        XDG_CACHE_HOME: /tmp/doctor-scratch/doctor-scratch/cache
        TMPDIR: /tmp/doctor-scratch/doctor-scratch
      advice: {XDG_CACHE_HOME: /tmp/gpu-cache-a1b2c3, TMPDIR: /tmp}
      api: cuda
      devices: []
      met: []
      outcome: failed
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error device-node-permission:
          fixes:
            - text: 'Join the group, then log in again:'
              command: sudo usermod -aG render "$USER"
            - text: 'Join the group, then log in again:'
              command: sudo usermod -aG video "$USER"
      - error requirement-unmet@cuda <- device-node-permission
    cards:
      card:0:
        cuda: not listed, needed, This user may not open /dev/dri/renderD128
        blocked: 'yes'

a read only root with no home and no temporary folder (harmful-variable):
  like: linux-with-test-gpu
  facts/no_temporary_folder: true
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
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
          crash: {like: driver-sigsegv, frames/0/module: /usr/local/lib/libfake.so}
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
  like: linux-with-pocl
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
  request/devices: [opencl]
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
      checks:
        - like: quick-check-unfinished
          last: {step: launch, subject: matmul q4_0 m=33 n=3 k=96}
          reason: a worker was stopped by a signal or a debugger
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
    devices:
      opencl:0: 'listed, pci:0000:03:00.0, cut short: a worker was stopped by a signal or a debugger'

a worker killed for memory is no crash:
  like: linux-with-test-gpu
  request/require: [gpu=2]
  facts/apis/opencl:
    drivers:
      '0':
        library: /usr/local/lib/libfake.so
        path: /usr/local/lib/libfake.so
        listing: {like: opencl-listing-unfinished, last/subject: /usr/local/lib/libfake.so}
      '1':
        like: opencl-driver-faulty
        library: /usr/local/lib/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /usr/local/lib/libgood.so
        listing/result/platforms/0/library: /usr/local/lib/libgood.so
    devices/0:
      name: Good
      pci: '0000:03:00.0'
      library: /usr/local/lib/libgood.so
      as_given: false
      driver: /usr/local/lib/libgood.so
      checks/0/alone: true
    listing: {like: opencl-listing-unfinished}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: opencl
      devices: []
      met: []
      outcome: unfinished
      lasting: true
    - like: experiment-hide-worked
      subject: /usr/local/lib/libfake.so
      environment/OCL_ICD_VENDORS: /usr/local/lib/libgood.so
      devices/0: {name: Good, type: gpu}
      met:
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Good
          pci: '0000:03:00.0'
          level: quick
    - kind: hide
      subject: /usr/local/lib/libgood.so
      environment/OCL_ICD_VENDORS: /usr/local/lib/libfake.so
      api: opencl
      devices: []
      other_drivers: true
      met: []
      outcome: unfinished
      lasting: true
    - {like: experiment-search-unfinished}
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete

an index beyond the devices:
  like: linux-with-radeon
  facts/variables/values/GGML_VK_VISIBLE_DEVICES: 0,1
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

an interrupt before any worker:
  like: linux-unloaded
  request: {app: /bin/true, no_load: false}
  facts/app:
    like: app-with-no-backend
    program: /usr/bin/true
    host: /usr/bin/true
    path: /usr/bin/true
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
      like: ggml-without-driver-unloaded
      loader/path: /usr/bin/true
      listing: {result: {}, outcome: unfinished, reason: interrupted}
  facts/inspection: {outcome: unfinished, reason: interrupted}
  facts/experiments: []
  facts/interrupted_by: SIGTERM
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
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-faulty
        library: /usr/local/lib/libbad.so
        source: /etc/OpenCL/vendors/libbad.so.icd
        path: /usr/local/lib/libbad.so
        listing/result/platforms/0/library: /usr/local/lib/libbad.so
      - like: opencl-driver-fake
        library: /usr/local/lib/libfake.so
        path: /usr/local/lib/libfake.so
        listing:
          like: opencl-listing-that-passes
          result/platforms/0/library: /usr/local/lib/libfake.so
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libbad.so
      driver: /usr/local/lib/libbad.so
      checks:
        - like: quick-check-that-dies-of-sigabrt
          result:
            deaths/1:
              crash: {kind: signal, signal: SIGABRT}
              case: get_rows f16 m=37 n=9 k=67
              kernel: get_rows f16
            outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
            cases: {passed: 0, failed: 2}
          alone: false
        - {like: quick-check-that-dies-of-sigabrt, result/cases/passed: 0}
    listing/result/platforms:
      0/library: /usr/local/lib/libbad.so
      '1':
        library: /usr/local/lib/libfake.so
        name: Test platform
        version: OpenCL 3.0 test
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-unfinished}]
  facts/interrupted_by: SIGINT
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libbad.so
      - warning check-incomplete

an interrupt keeps what has passed:
  like: linux-with-test-gpu
  request: {level: standard, require: [gpu=2]}
  facts/apis/opencl:
    drivers:
      0/listing: {like: opencl-listing-that-passes}
      '1':
        like: opencl-driver-faulty
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0/library: /opt/drivers/libgood.so
    devices:
      '0':
        name: Good
        pci: '0000:03:00.0'
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
        checks:
          0/alone: true
          '1':
            like: standard-check-unfinished
            last: {step: build, subject: the tensor kernels}
      '1':
        like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        platform_index: 1
        checks:
          0/alone: true
          '1':
            like: standard-check-unfinished
            result/cases/passed: 1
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

an untested card beside one that passes (kind ocl-icd):
  like: linux-with-two-rtx
  facts/pci/gpus/0: {like: radeon-rx-7900-xt}
  facts/apis:
    cuda: {like: cuda-with-cuda, devices/0/pci: '0000:04:00.0'}
    hip: {like: hip-with-amdhip64}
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

an untested card beside one that passes (--require gpu=2):
  like: linux-with-two-rtx
  request/require: [gpu=2]
  facts/pci/gpus/0: {like: radeon-rx-7900-xt}
  facts/apis:
    cuda: {like: cuda-with-cuda, devices/0/pci: '0000:04:00.0'}
    hip: {like: hip-with-amdhip64}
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

an untested card beside one that passes (--device hip):
  like: bare-linux
  request/devices: [hip]
  facts/pci:
    gpus: [{like: radeon-rx-7900-xt}, {like: rtx-4090, pci: '0000:04:00.0'}]
    nvidia_module: 580.65.06
  facts/apis:
    hip: {like: hip-with-amdhip64}
    lacks: [opencl, cuda, vulkan, level_zero/listing, sycl/listing]
  facts/nodes:
    list:
      - {like: node-render}
      - {like: node-kfd}
      - {like: node-nvidiactl}
      - {like: node-nvidia-uvm}
      - {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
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

few processes are allowed:
  like: linux-with-test-gpu
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices:
      - like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:05:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:3
        pci: '0000:06:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:4
        pci: '0000:07:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:5
        pci: '0000:08:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:6
        pci: '0000:09:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
      - like: opencl-device-test-gpu
        id: opencl:7
        pci: 0000:0a:00.0
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks: [{like: quick-check-unfinished}]
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  facts/nodes: {uid: 1073761763, groups: [1073761763]}
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /opt/lib/driver-caches
      problem: Permission denied
      pocl: true
  facts/experiments:
    - kind: cache
      subject: /mnt
      environment/XDG_CACHE_HOME: /mnt/doctor-scratch/doctor-scratch/cache
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-a1b2c3
      api: level_zero
      devices: []
      met: []
      outcome: failed
      lasting: false
    - kind: cache
      subject: /mnt
      environment/XDG_CACHE_HOME: /mnt/doctor-scratch/doctor-scratch/cache
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-a1b2c3
      api: vulkan
      devices: []
      met: []
      outcome: failed
      lasting: false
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

few processes are allowed, variant 2:
  like: linux-with-test-gpu
  facts/apis/opencl:
    drivers/0: {library: /usr/local/lib/libfake.so, path: /usr/local/lib/libfake.so}
    devices:
      - like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:05:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:3
        pci: '0000:06:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:4
        pci: '0000:07:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:5
        pci: '0000:08:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:6
        pci: '0000:09:00.0'
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
      - like: opencl-device-test-gpu
        id: opencl:7
        pci: 0000:0a:00.0
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
        checks:
          - like: quick-check-unfinished
            reason: the system refused a worker another thread
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  facts/nodes: {uid: 1073761765, groups: [1073761765]}
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /opt/lib/driver-caches
      problem: Permission denied
      pocl: true
  facts/experiments:
    - kind: cache
      subject: /mnt
      environment/XDG_CACHE_HOME: /mnt/doctor-scratch/doctor-scratch/cache
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-a1b2c3
      api: level_zero
      devices: []
      met: []
      outcome: failed
      lasting: false
    - kind: cache
      subject: /mnt
      environment/XDG_CACHE_HOME: /mnt/doctor-scratch/doctor-scratch/cache
      advice/XDG_CACHE_HOME: /mnt/gpu-cache-a1b2c3
      api: vulkan
      devices: []
      met: []
      outcome: failed
      lasting: false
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

it is a note for a card that passes another way (notes only):
  like: linux-with-radeon
  facts/apis/vulkan:
    like: vulkan-with-vulkan-radeon
    devices: [{like: vulkan-device-test-gpu}]
  expect:
    verdict: ready
    findings:
      - info ggml-backend-would-fail@vulkan:0:
          title: ggml's Vulkan backend would not run on Test GPU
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

it is a note for a card that passes another way (ggml-backend-would-fail):
  like: linux-with-radeon
  request/require: [vulkan]
  facts/apis/vulkan:
    like: vulkan-with-vulkan-radeon
    devices: [{like: vulkan-device-test-gpu}]
  expect:
    verdict: not-ready
    findings:
      - error ggml-backend-would-fail@vulkan:0
      - error requirement-unmet@vulkan <- ggml-backend-would-fail@vulkan:0:
          evidence:
            - It asks for 1, and 0 passed.
            - 'vulkan:0 was only listed: ggml cannot use it, as it needs 16-bit storage.'

no CPU vouches for such a GPU off the bus:
  like: linux-with-pocl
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

"of two drivers for a card the one that ggml takes counts (device vulkan:0)":
  like: linux-with-radeon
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
          lacks: [driver]
        '1':
          like: vulkan-device-test-gpu
          id: vulkan:1
          storage_16_bit: true
          checks/0/result/instance_version: '1.3'
          lacks: [driver]
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: vulkan
      devices: [{like: tried-gpu-failed}, {like: tried-gpu-passed}]
      met:
        - kind: device
          key: device:vulkan:0
          device: vulkan:0
          name: Test GPU
          level: quick
      outcome: worked
      lasting: true
    - kind: disable-layer
      subject: VK_LAYER_MESA_device_select
      environment/NODEVICE_SELECT: '1'
      api: vulkan
      devices: [{like: tried-gpu-failed}, {like: tried-gpu-passed}]
      met:
        - kind: device
          key: device:vulkan:0
          device: vulkan:0
          name: Test GPU
          level: quick
      outcome: inconclusive
      lasting: true
  expect:
    verdict: ready
    findings:
      - warning context-failed@vulkan:0
      - info opencl-icd-missing@1002

"of two drivers for a card the one that ggml takes counts (device vulkan:1)":
  like: linux-with-radeon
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
          lacks: [driver]
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: vulkan
      devices: [{like: tried-gpu-passed}, {like: tried-gpu-failed}]
      met:
        - kind: device
          key: device:vulkan:1
          device: vulkan:1
          name: Test GPU
          level: quick
      outcome: worked
      lasting: true
    - kind: disable-layer
      subject: VK_LAYER_MESA_device_select
      environment/NODEVICE_SELECT: '1'
      api: vulkan
      devices: [{like: tried-gpu-passed}, {like: tried-gpu-failed}]
      met:
        - kind: device
          key: device:vulkan:1
          device: vulkan:1
          name: Test GPU
          level: quick
      outcome: inconclusive
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error context-failed@vulkan:1:
          title: Test GPU (vulkan:1) cannot be opened
          evidence:
            - vkCreateDevice returned VK_ERROR_INITIALIZATION_FAILED (-3).
            - A second try passed, so the fault comes and goes.
          fixes:
            - text: Look for GPU errors in the kernel log, and check that the driver suits the kernel.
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

without a kernel the card is not tested and no CPU vouches (HIPRTC_ERROR_COMPILATION):
  like: linux-with-radeon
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
  expect:
    verdict: unknown
    findings:
      - info opencl-icd-missing@1002
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled)
    devices:
      opencl:0: ok
      hip:0: listed, pci:0000:03:00.0, doctor's kernels could not be compiled for it (hiprtcCompileProgram
        returned HIPRTC_ERROR_COMPILATION (6))

without a kernel the card is not tested and no CPU vouches (SIGSEGV):
  like: linux-with-radeon
  facts/apis:
    opencl: {like: opencl-with-pocl}
    hip:
      like: hip-with-amdhip64
      devices/0/checks: [{like: quick-check-that-dies-of-sigsegv}]
  expect:
    verdict: unknown
    findings:
      - info opencl-icd-missing@1002
      - info gpu-not-tested@pci:0000:03:00.0 (unsettled):
          evidence:
            - 'hip:0 was only listed: doctor''s kernels could not be compiled for it (it dies of SIGSEGV
              (invalid access at 0x0)).'
    summary: 'Unknown: a GPU was not tested.'
    devices:
      opencl:0: ok
      hip:0: listed, pci:0000:03:00.0, doctor's kernels could not be compiled for it (it dies of SIGSEGV
        (invalid access at 0x0))
