# Loaders, variables and caches, and the experiments that change them.

CUDA installed off the path:
  like: linux-with-rtx
  facts/apis/cuda: {like: cuda-without-loader}
  facts/experiments:
    - kind: add-folder
      subject: libcuda.so.1
      environment/LD_LIBRARY_PATH: /usr/local/nvidia/lib64
      api: cuda
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
      outcome: worked
      lasting: true
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@libcuda.so.1:
          evidence:
            - It is installed, but not on the library path.
          fixes:
            - text: 'Add the folders that libcuda.so.1 needs:'
              command: export LD_LIBRARY_PATH=/usr/local/nvidia/lib64
              env: {LD_LIBRARY_PATH: /usr/local/nvidia/lib64}
              tried: worked
              seen: [CUDA then computes right results on Test GPU.]
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: cuda}]
      - error gpu-unusable@0000:03:00.0 <- linux-library-missing@libcuda.so.1
      - error no-device <- gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: not listed, needed, libcuda.so.1 is missing
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

PoCL without its linker is no source error:
  like: linux-with-pocl
  facts/apis/opencl/devices/0/checks:
    - like: quick-check-that-dies-of-sigabrt
      result:
        deaths/1:
          crash: {kind: signal, signal: SIGABRT}
          case: get_rows f16 m=37 n=9 k=67
          kernel: get_rows f16
        outcomes: {matmul/q4_0: '|d|', get_rows/f16: d}
        cases: {passed: 0, failed: 2}
      alone: false
      output: |
        Final linking of kernel matmul_q4_0 failed.
  facts/experiments:
    - {like: experiment-control-failed, devices: [{like: tried-cpu-failed}]}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error opencl-jit-toolchain-missing:
          title: PoCL cannot link kernels
          evidence:
            - Kernels compile, but the linker that the driver runs at their first launch fails.
          fixes:
            - text: 'Install the linker and its files:'
              command: sudo apt install gcc libc6-dev
      - error driver-crash@opencl:libpocl.so.2 <- opencl-jit-toolchain-missing:
          about:
            api: opencl
            device: opencl:0
            library: /usr/lib/libpocl.so.2
            case: matmul q4_0 m=33 n=3 k=96
    devices: {'opencl:0': failed}

a GPU that needs no cache is ready:
  like: linux-with-test-gpu
  facts/no_temporary_folder: true
  facts/apis/opencl:
    drivers:
      '0':
        library: /usr/local/lib/libfake.so
        path: /usr/local/lib/libfake.so
        listing:
          like: opencl-listing-that-passes
          result/platforms/0/library: /usr/local/lib/libfake.so
      '1':
        like: opencl-driver-pocl
        listing:
          like: windows-opencl-listing-that-passes
          result:
            loader/path: /lib/libOpenCL.so.1
            platforms/0/library: /usr/lib/libpocl.so.2
    devices/0:
      pci: '0000:03:00.0'
      library: /usr/local/lib/libfake.so
      driver: /usr/local/lib/libfake.so
    listing/result/platforms:
      0/library: /usr/local/lib/libfake.so
      '1':
        library: /usr/lib/libpocl.so.2
        name: Portable Computing Language
        version: OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF,
          DISTRO, POCL_DEBUG
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /home/user/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  expect:
    verdict: ready
    findings:
      - info cache-not-writable:
          title: A driver has nowhere to write the kernels that it compiles
          evidence:
            - '/home/user/.cache cannot be written: Read-only file system.'
            - PoCL lists no device without it.
          fixes:
            - text: Make that folder writable, or point XDG_CACHE_HOME at one that is and that lets
                programs run. For a read-only Docker container, add --tmpfs /tmp:exec -e XDG_CACHE_HOME=/tmp.

a GPU that only one loader sees:
  like: linux-with-rtx
  request/strict: true
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/cuda-opencl/targets/x86_64-linux/lib
    OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
  facts/apis/opencl: {like: opencl-with-pocl-and-nvidia-opencl}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: ok
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

a Vulkan driver in a slim image:
  like: linux-with-radeon
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      drivers:
        - library: /usr/lib/libvulkan_radeon.so
          source: /usr/share/vulkan/icd.d/radeon_icd.x86_64.json
          path: /usr/lib/libvulkan_radeon.so
          unmet_needs: [{name: libdrm_amdgpu.so.1, needed_by: /usr/lib/libvulkan_radeon.so}]
      listing/result:
        init_error/subject: /usr/lib/libvulkan_radeon.so
        driver_error: 'libdrm_amdgpu.so.1: cannot open shared object file: No such file or directory'
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - api: vulkan
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@libdrm_amdgpu.so.1:
          fixes:
            - text: 'Install the package that has it, which this finds:'
              command: apt-file search -- libdrm_amdgpu.so.1
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
      - error driver-not-loadable@libvulkan_radeon.so <- linux-library-missing@libdrm_amdgpu.so.1
      - error gpu-unusable@0000:03:00.0 <- driver-not-loadable@libvulkan_radeon.so
      - error no-device <- gpu-unusable@0000:03:00.0
      - info opencl-icd-missing@1002

a bad loader shadows the good one:
  like: bare-linux
  facts/variables/values/LD_LIBRARY_PATH: /kepC:/work/drivers
  facts/apis/opencl:
    like: opencl-with-pocl-and-no-device
    listing/result/loader:
      like: nothing
      path: /opt/drivers/libOpenCL.so.1
      missing_symbols:
        - clGetPlatformIDs
        - clGetPlatformInfo
        - clGetDeviceIDs
        - clGetDeviceInfo
        - clCreateContext
        - clCreateCommandQueue
        - clCreateProgramWithSource
        - clBuildProgram
        - clGetProgramBuildInfo
        - clCreateKernel
        - clGetKernelWorkGroupInfo
        - clSetKernelArg
        - clCreateBuffer
        - clCreateSubBuffer
        - clEnqueueWriteBuffer
        - clEnqueueReadBuffer
        - clEnqueueNDRangeKernel
        - clFinish
        - clGetEventInfo
        - clReleaseEvent
        - clReleaseMemObject
        - clReleaseKernel
        - clReleaseProgram
        - clReleaseCommandQueue
        - clReleaseContext
    lacks: [loader/unmet_needs]
  facts/experiments:
    - kind: drop-entry
      subject: /opt/drivers
      environment/LD_LIBRARY_PATH: /kept
      api: opencl
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0}]
      outcome: worked
      lasting: true
    - like: experiment-other-loader-worked
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/kepC:/work/drivers
      devices/0/passed: true
  expect:
    verdict: not-ready
    findings:
      - error opencl-wrong-loader
      - error loader-unusable@opencl <- opencl-wrong-loader:
          evidence:
            - /opt/drivers/libOpenCL.so.1 lacks clGetPlatformIDs, clGetPlatformInfo, clGetDeviceIDs,
              clGetDeviceInfo, clCreateContext, clCreateCommandQueue, clCreateProgramWithSource, clBuildProgram,
              clGetProgramBuildInfo, clCreateKernel, clGetKern.
      - error no-device <- loader-unusable@opencl

a cache that root left behind:
  like: linux-with-pocl
  request/devices: [opencl]
  facts/apis/opencl/devices/0/checks/0/result:
    error_counts/build: 1
    errors:
      - step: build
        subject: the tensor kernels
        call: clBuildProgram
        code: -11
        name: CL_BUILD_PROGRAM_FAILURE
        message: Device pthread-AMD EPYC failed to build the program
    cases/passed: 0
  facts/nodes: {uid: 1073761765, groups: [1073761765]}
  facts/caches/unwritable:
    - variable: POCL_CACHE_DIR
      folder: /mnt/pocl/kcache
      problem: Permission denied
      pocl: true
  facts/experiments:
    - {like: experiment-control-failed, devices: [{like: tried-cpu-failed}]}
    - like: experiment-cache-worked
      subject: /mnt
      environment: {like: nothing, POCL_CACHE_DIR: /mnt/doctor-scratch/doctor-scratch/cache}
      advice: {like: nothing, POCL_CACHE_DIR: /mnt/gpu-cache-a1b2c3}
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable:
          evidence:
            - '/mnt/pocl/kcache cannot be written: Permission denied.'
          fixes:
            - text: 'Let drivers write to a folder in /mnt:'
              command: export POCL_CACHE_DIR=/mnt/gpu-cache-a1b2c3
              env: {POCL_CACHE_DIR: /mnt/gpu-cache-a1b2c3}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error kernel-build-failed@opencl:0 <- cache-not-writable

a compatibility libcuda under an empty mask is no mismatch:
  like: linux-with-pocl
  facts/variables/values: {CUDA_VISIBLE_DEVICES: '', LD_LIBRARY_PATH: /opt/cuda/compat}
  facts/pci:
    gpus: [{like: rtx-4090}, {like: rtx-4090, pci: '0000:04:00.0'}]
    nvidia_module: 580.65.06
  facts/apis/cuda:
    like: cuda-with-cuda-and-no-device
    loader:
      path: /opt/cuda/compat/libcuda.so.1
      real_path: /opt/cuda/compat/libcuda.so.590.44.01
      copies: [/opt/cuda/compat/libcuda.so.1, /lib/libcuda.so.1]
    drivers/0/path: /opt/cuda/compat/libcuda.so.590.44.01
    listing/result/loader/path: /opt/cuda/compat/libcuda.so.1
  facts/nodes:
    list:
      - {like: node-nvidiactl}
      - {like: node-nvidia-uvm}
      - {like: node-nvidia}
      - {like: node-nvidia, path: /dev/nvidia4}
    nvidia: {'0000:03:00.0': /dev/nvidia3, '0000:04:00.0': /dev/nvidia4}
  facts/experiments:
    - like: experiment-unset-worked
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
        - kind: card
          key: card:pci:0000:04:00.0
          card: pci:0000:04:00.0
          pci: '0000:04:00.0'
          vendor_id: 10de
  expect:
    verdict: not-ready
    findings:
      - error device-mask-variable@CUDA_VISIBLE_DEVICES:
          fixes:
            - text: 'Unset CUDA_VISIBLE_DEVICES:'
              command: unset CUDA_VISIBLE_DEVICES
              env: {CUDA_VISIBLE_DEVICES: null}
              tried: worked
              seen: [CUDA then lists Test GPU.]
              lifts_mask: true
      - error gpu-unusable@0000:03:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - error gpu-unusable@0000:04:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a crashing Vulkan driver is not blamed on a layer:
  like: bare-linux
  facts/apis/vulkan:
    drivers:
      - library: /opt/drivers/libbad_icd.so
        source: /etc/vulkan/icd.d/bad.json
        path: /opt/drivers/libbad_icd.so
      - {like: vulkan-driver-lavapipe}
    listing:
      last/step: load
      outcome: died
      crash: {like: driver-sigsegv, frames/0/module: /opt/drivers/libbad_icd.so}
      lacks: [result/init_error]
  facts/experiments:
    - kind: hide
      subject: /opt/drivers/libbad_icd.so
      environment/VK_ICD_FILENAMES: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
      api: vulkan
      devices: [{like: tried-cpu-passed, name: 'llvmpipe (LLVM 15.0.6, 256 bits)'}]
      other_drivers: true
      met: [{kind: alive, key: 'alive:'}]
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@vulkan:libbad_icd.so:
          fixes:
            - text: 'Do without libbad_icd.so:'
              command: export VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.x86_64.json
              env: {VK_ICD_FILENAMES: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json}
              tried: worked
              seen: ['Vulkan then computes right results on llvmpipe (LLVM 15.0.6, 256 bits).']
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/vulkan/icd.d/bad.json /etc/vulkan/icd.d/bad.json.disabled
      - error no-device <- driver-crash@vulkan:libbad_icd.so

a deliberate mask is a note and is kept (outcome worked):
  like: linux-with-rtx
  facts/variables: {values/CUDA_VISIBLE_DEVICES: '', scheduler: Slurm}
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device}
  facts/nodes:
    list/3: {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  facts/experiments: [{like: experiment-unset-worked}]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info device-mask-variable@CUDA_VISIBLE_DEVICES:
          title: CUDA_VISIBLE_DEVICES hides devices
          evidence:
            - Its value is "", in a job of Slurm.
          fixes:
            - text: Nothing, if that is what you want. doctor leaves hidden cards alone.
          about: {card: 'pci:0000:03:00.0'}
          explains:
            - {card: 'pci:0000:03:00.0', api: opencl}
            - {card: 'pci:0000:03:00.0', api: cuda}
            - {card: 'pci:0000:04:00.0', api: opencl}
            - {card: 'pci:0000:04:00.0', api: cuda}
      - info vulkan-driver-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, CUDA_VISIBLE_DEVICES hides devices
        cuda: not listed, needed, CUDA_VISIBLE_DEVICES hides devices
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
        withheld: 'yes'
      pci:0000:04:00.0:
        opencl: not listed, needed, CUDA_VISIBLE_DEVICES hides devices
        cuda: not listed, needed, CUDA_VISIBLE_DEVICES hides devices
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
        withheld: 'yes'

a deliberate mask is a note and is kept (device-mask-variable):
  like: linux-with-rtx
  request/require: [gpu=2]
  facts/variables: {values/CUDA_VISIBLE_DEVICES: '', scheduler: Slurm}
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device}
  facts/nodes:
    list/3: {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  facts/experiments: [{like: experiment-unset-worked}]
  expect:
    verdict: not-ready
    findings:
      - error device-mask-variable@CUDA_VISIBLE_DEVICES
      - error requirement-unmet@gpu=2 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de

a deliberate mask is a note and is kept (outcome failed):
  like: linux-with-two-rtx
  facts/variables/values/CUDA_VISIBLE_DEVICES: '1'
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda, devices/0/pci: '0000:04:00.0'}
  facts/experiments:
    - kind: unset
      subject: CUDA_VISIBLE_DEVICES
      environment/CUDA_VISIBLE_DEVICES: null
      lists_only: true
      api: opencl
      devices: [{like: tried-cpu-listed}]
      met: []
      outcome: failed
      lasting: true
  expect:
    verdict: ready
    findings:
      - info device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a device that was there all along proves no fix:
  like: linux-with-radeon
  facts/variables/values/POCL_INNOCENT: '1'
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:04:00.0', node: /dev/dri/renderD132}
  facts/nodes/list: {1/path: /dev/dri/renderD132, '2': {like: node-kfd}}
  facts/experiments:
    - kind: unset
      subject: POCL_INNOCENT
      environment/POCL_INNOCENT: null
      api: opencl
      devices: [{like: tried-gpu-passed}]
      met: []
      outcome: failed
      lasting: true
    - {like: experiment-disable-layer-failed}
  lacks: [facts/apis/opencl/devices/0/pci]
  expect:
    verdict: not-ready
    findings:
      - error gpu-unusable@0000:04:00.0:
          evidence:
            - 'OpenCL: its drivers do not list this card.'
            - 'Vulkan: No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900 XTX.'
            - 'HIP: not installed.'
          fixes:
            - text: 'Unset POCL_INNOCENT:'
              command: unset POCL_INNOCENT
              env: {POCL_INNOCENT: null}
              tried: failed
            - text: 'Disable the layer VK_LAYER_MESA_device_select:'
              command: export NODEVICE_SELECT=1
              env: {NODEVICE_SELECT: '1'}
              tried: failed
            - text: Update the card's driver, and look for its messages in the kernel log. If the
                card is not meant to be used, waive this with --ignore gpu-unusable@pci:ADDRESS.
      - info vulkan-driver-missing@1002
    cards:
      pci:0000:03:00.0:
        opencl: ok
        vulkan: not listed, No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        hip: not listed, not installed
      pci:0000:04:00.0:
        opencl: not listed, needed, its drivers do not list this card
        vulkan: not listed, needed, No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900
          XTX
        hip: not listed, not installed

a driver that ignores the mask leaves the hidden card alone:
  like: linux-with-radeon
  facts/variables/values/ROCR_VISIBLE_DEVICES: '0'
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:04:00.0', node: /dev/dri/renderD132}
  facts/apis/opencl:
    like: opencl-with-arc-and-cpu
    drivers:
      '0':
        library: /usr/lib/libRusticlOpenCL.so.9
        source: /etc/OpenCL/vendors/libRusticlOpenCL.so.9.icd
        path: /usr/lib/libRusticlOpenCL.so.9
        listing/result/platforms/0: {library: /usr/lib/libRusticlOpenCL.so.9, name: rusticl}
      '1':
        like: opencl-driver-amdocl64
        listing:
          like: opencl-listing-that-passes
          result/platforms/0/library: /usr/lib/libamdocl64.so
    devices:
      '0':
        like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        vendor_id: '1002'
        platform: rusticl
        library: /usr/lib/libRusticlOpenCL.so.9
        driver: /usr/lib/libRusticlOpenCL.so.9
      '1':
        name: Test GPU
        vendor_id: '1002'
        platform: rusticl
        library: /usr/lib/libRusticlOpenCL.so.9
        driver: /usr/lib/libRusticlOpenCL.so.9
        skipped: ROCR_VISIBLE_DEVICES hides this card
      '2':
        like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:03:00.0'
        vendor_id: '1002'
        platform_index: 1
        library: /usr/lib/libamdocl64.so
        driver: /usr/lib/libamdocl64.so
    listing/result/platforms:
      '0': {library: /usr/lib/libRusticlOpenCL.so.9, name: rusticl}
      '1': {library: /usr/lib/libamdocl64.so, name: Test platform}
  facts/nodes/list: {1/path: /dev/dri/renderD132, '2': {like: node-kfd}}
  expect:
    verdict: not-ready
    findings:
      - error vulkan-driver-missing@1002
      - error gpu-unusable@0000:04:00.0 <- vulkan-driver-missing@1002:
          evidence:
            - 'opencl:1 was only listed: ROCR_VISIBLE_DEVICES hides this card.'
          fixes:
            - text: 'If this card is not meant to compute:'
              command: doctor --ignore gpu-unusable@pci:0000:04:00.0
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: listed, pci:0000:04:00.0, ROCR_VISIBLE_DEVICES hides this card
      opencl:2: ok, pci:0000:03:00.0

a driver without a vendor file (opencl-icd-missing):
  like: linux-with-radeon
  facts/apis/opencl: {like: opencl-with-pocl}
  facts/experiments:
    - like: experiment-register-worked
      subject: libamdocl64.so
      environment/OCL_ICD_VENDORS: libamdocl64.so
      met/0/vendor_id: '1002'
    - like: experiment-vendor-file-worked
      subject: libamdocl64.so
      met/0/vendor_id: '1002'
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-missing@libamdocl64.so
      - error gpu-unusable@0000:03:00.0 <- opencl-icd-missing@libamdocl64.so
      - info vulkan-driver-missing@1002

a driver without a vendor file (notes only):
  like: linux-with-radeon
  facts/variables/values/OCL_ICD_VENDORS: libamdocl64.so
  facts/apis/opencl:
    drivers/0: {library: libamdocl64.so, source: OCL_ICD_VENDORS}
    devices/0: {library: /lib/libamdocl64.so, driver: libamdocl64.so}
    listing/result/platforms/0/library: /lib/libamdocl64.so
    lacks: [vendor_folder]
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002

a library that is not installed (--level quick):
  like: bare-linux
  facts/apis/opencl:
    drivers:
      - library: /opt/drivers/libneedy.so
        source: /etc/OpenCL/vendors/libneedy.so.icd
        path: /opt/drivers/libneedy.so
        unmet_needs: [{name: libhelper.so.3, needed_by: /opt/drivers/libneedy.so}]
    listing/result:
      init_error/subject: /opt/drivers/libneedy.so
      driver_error: 'libhelper.so.3: cannot open shared object file: No such file or directory'
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@libhelper.so.3
      - error driver-not-loadable@libneedy.so <- linux-library-missing@libhelper.so.3
      - error no-device <- driver-not-loadable@libneedy.so

a library that is not installed (--no-load):
  like: linux-unloaded
  request/level: standard
  facts/apis/opencl/drivers:
    - library: /opt/drivers/libneedy.so
      source: /etc/OpenCL/vendors/libneedy.so.icd
      path: /opt/drivers/libneedy.so
      unmet_needs: [{name: libhelper.so.3, needed_by: /opt/drivers/libneedy.so}]
  expect:
    verdict: inspected
    findings:
      - warning linux-library-missing@libhelper.so.3:
          fixes:
            - text: 'Install the package that has it, which this finds:'
              command: apt-file search -- libhelper.so.3
      - warning driver-not-loadable@libneedy.so <- linux-library-missing@libhelper.so.3: {fixes: []}

a mask that hides every GPU is lifted without running kernels:
  like: linux-with-two-rtx
  facts/apis/opencl: {like: opencl-with-pocl}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a platform that lists a GPU and cannot compile for it:
  like: linux-with-test-gpu
  facts/apis/opencl:
    devices/0:
      platform: Clover
      checks/0/result:
        error_counts/build: 1
        errors:
          - step: build
            subject: the tensor kernels
            call: clBuildProgram
            code: -11
            name: CL_BUILD_PROGRAM_FAILURE
            message: 'fatal error: cannot open file ''gfx1030-amdgcn-mesa-mesa3d.bc'''
        cases/passed: 0
    listing/result/platforms/0/name: Clover
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error opencl-wrong-platform:
          evidence:
            - It is the first that lists a GPU, but it cannot compile for it.
          fixes:
            - text: Install the maker's own OpenCL driver, and choose it with GGML_OPENCL_PLATFORM.
      - {'error kernel-build-failed@opencl:0 <- opencl-wrong-platform': {fixes: []}}

a read only root gets a cache that was tried:
  like: linux-with-pocl
  request/devices: [opencl]
  facts/no_temporary_folder: true
  facts/apis/opencl/devices/0/checks/0/result:
    error_counts/build: 1
    errors:
      - step: build
        subject: the tensor kernels
        call: clBuildProgram
        code: -11
        name: CL_BUILD_PROGRAM_FAILURE
        message: Device pthread-AMD EPYC failed to build the program
    cases/passed: 0
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /home/user/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  facts/experiments:
    - {like: experiment-cache-worked}
    - like: experiment-cache-worked
      environment/TMPDIR: /dev/shm/doctor-scratch/doctor-scratch
      advice/TMPDIR: /dev/shm
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable:
          fixes:
            - text: 'Let drivers write to a folder in /dev/shm:'
              command: export XDG_CACHE_HOME=/dev/shm/gpu-cache-a1b2c3
              env: {XDG_CACHE_HOME: /dev/shm/gpu-cache-a1b2c3}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error kernel-build-failed@opencl:0 <- cache-not-writable

a stub of CUDA on the library path (cuda-driver-mismatch):
  like: linux-with-rtx
  facts/variables/values/LD_LIBRARY_PATH: /opt/cuda/stubs
  facts/apis/cuda:
    like: cuda-with-cuda-and-no-device
    loader:
      path: /opt/cuda/stubs/libcuda.so.1
      real_path: /opt/cuda/stubs/libcuda.so.1
      copies: [/opt/cuda/stubs/libcuda.so.1, /lib/libcuda.so.1]
    drivers/0/path: /opt/cuda/stubs/libcuda.so.1
    listing/result: {loader/path: /opt/cuda/stubs/libcuda.so.1, init_error/code: 34}
  facts/experiments:
    - kind: drop-entry
      subject: /opt/cuda/stubs
      environment/LD_LIBRARY_PATH: null
      api: cuda
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
      outcome: worked
      lasting: true
    - kind: other-loader
      subject: /lib/libcuda.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/cuda/stubs
      api: cuda
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-mismatch:
          evidence:
            - cuInit returned 34.
            - /opt/cuda/stubs/libcuda.so.1 is the toolkit's stub, which is only for linking.
          fixes:
            - text: 'Take /opt/cuda/stubs off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: worked
              seen: [CUDA then computes right results on Test GPU.]
      - error gpu-unusable@0000:03:00.0 <- cuda-driver-mismatch
      - error no-device <- gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a stub of CUDA on the library path (notes only):
  like: linux-with-rtx
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de:
          fixes:
            - text: 'Install the OpenCL driver:'
              command: sudo apt install nvidia-opencl-icd

a variable sends the loader elsewhere (OCL_ICD_VENDORS, opencl-icd-hidden):
  like: bare-linux
  facts/variables/values/OCL_ICD_VENDORS: /nowhere
  facts/apis/opencl:
    drivers: [{library: /nowhere, source: OCL_ICD_VENDORS}]
    listing/result:
      init_error/subject: /nowhere
      driver_error: '/nowhere: cannot open shared object file: No such file or directory'
    lacks: [vendor_folder]
  facts/experiments:
    - kind: unset
      subject: OCL_ICD_VENDORS
      environment/OCL_ICD_VENDORS: null
      api: opencl
      devices: [{like: tried-cpu-passed}]
      other_drivers: true
      met: [{kind: more, key: 'more:', count: 0, library: /nowhere}]
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-hidden
      - error driver-not-loadable@nowhere <- opencl-icd-hidden:
          fixes:
            - {text: Reinstall the driver.}
      - error no-device <- driver-not-loadable@nowhere

a variable sends the loader elsewhere (OCL_ICD_VENDORS, no finding):
  like: linux-with-pocl
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    summary: Ready (CPU only).
    runtimes:
      opencl: 1 device (CPU)
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader
    devices: {'opencl:0': ok}
    ggml:
      opencl:
        devices: []
        platform: Portable Computing Language
        dropped: [{device: 'opencl:0', reason: it supports only Intel and Adreno devices}]

a variable sends the loader elsewhere (OPENCL_VENDOR_PATH):
  like: bare-linux
  facts/variables/values/OPENCL_VENDOR_PATH: /nowhere
  facts/experiments:
    - kind: unset
      subject: OPENCL_VENDOR_PATH
      environment/OPENCL_VENDOR_PATH: null
      api: opencl
      devices: [{like: tried-cpu-passed}]
      other_drivers: true
      met: [{kind: more, key: 'more:', count: 0}]
      outcome: worked
      lasting: true
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-hidden:
          title: The OpenCL loader looks for drivers in the wrong place
          evidence:
            - OPENCL_VENDOR_PATH is "/nowhere".
          fixes:
            - text: 'Unset OPENCL_VENDOR_PATH:'
              command: unset OPENCL_VENDOR_PATH
              env: {OPENCL_VENDOR_PATH: null}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error no-device <- opencl-icd-hidden:
          evidence:
            - This machine has no GPU.
            - ggml programs will run models on the CPU, which needs no driver. A build that links
              CUDA, HIP or SYCL may not start.

a vendor file saved on Windows:
  like: bare-linux
  facts/apis/opencl:
    drivers:
      - library: "\uFEFF/usr/lib/libpocl.so.2"
        source: /etc/OpenCL/vendors/pocl.icd
    listing/result:
      init_error/subject: "\uFEFF/usr/lib/libpocl.so.2"
      driver_error: "\uFEFF/usr/lib/libpocl.so.2: cannot open shared object file: No such file or\
        \ directory"
  facts/experiments:
    - like: experiment-register-worked
      subject: libpocl.so.2
      environment/OCL_ICD_VENDORS: libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0, library: "\uFEFF/usr/lib/libpocl.so.2"}]
    - like: experiment-vendor-file-worked
      subject: libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0, library: "\uFEFF/usr/lib/libpocl.so.2"}]
    - like: experiment-register-worked
      subject: /usr/lib/libpocl.so.2
      environment/OCL_ICD_VENDORS: /usr/lib/libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0, library: "\uFEFF/usr/lib/libpocl.so.2"}]
    - like: experiment-vendor-file-worked
      subject: /usr/lib/libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0, library: "\uFEFF/usr/lib/libpocl.so.2"}]
  expect:
    verdict: not-ready
    findings:
      - error driver-not-loadable@libpocl.so.2:
          evidence:
            - "\uFEFF/usr/lib/libpocl.so.2: cannot open shared object file: No such file or directory"
            - It is registered by /etc/OpenCL/vendors/pocl.icd.
            - That file has a carriage return, blanks or a byte-order mark, which the loader takes
              as part of the name.
          fixes:
            - text: 'Register libpocl.so.2 for this shell:'
              command: export OCL_ICD_VENDORS=libpocl.so.2
              env: {OCL_ICD_VENDORS: libpocl.so.2}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
            - text: 'Write the file again:'
              command: printf '%s\n' /usr/lib/libpocl.so.2 | sudo tee /etc/OpenCL/vendors/pocl.icd
      - error no-device <- driver-not-loadable@libpocl.so.2

among three drivers the lasting fix is tried too:
  like: linux-with-test-gpu
  facts/apis/opencl:
    drivers:
      - library: /opt/drivers/libbad.so
        source: /etc/OpenCL/vendors/libbad.so.icd
        path: /opt/drivers/libbad.so
        listing:
          like: opencl-listing-that-dies-of-sigabrt
          last/subject: /opt/drivers/libbad.so
          lacks: [output]
      - like: opencl-driver-faulty
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0/library: /opt/drivers/libgood.so
      - like: opencl-driver-pocl
        listing:
          like: windows-opencl-listing-that-passes
          result:
            loader/path: /lib/libOpenCL.so.1
            platforms/0/library: /usr/lib/libpocl.so.2
    devices:
      '0':
        library: /opt/drivers/libgood.so
        as_given: false
        driver: /opt/drivers/libgood.so
        checks/0/alone: true
      '1':
        like: opencl-device-pocl
        id: opencl:1
        as_given: false
        checks/0/alone: true
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output]}
  facts/experiments:
    - like: experiment-hide-worked
      subject: /opt/drivers/libbad.so
      environment/OCL_ICD_VENDORS: /tmp/doctor-scratch/doctor-scratch/
      devices: [{like: tried-gpu-passed}, {like: tried-cpu-passed}]
      met:
        1/name: Test GPU
        '2':
          kind: device
          key: device:opencl:1
          device: opencl:1
          name: pthread-AMD EPYC
          level: quick
      lasting: false
    - like: experiment-keep-only-worked
      subject: /opt/drivers/libgood.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libgood.so
      devices/0/name: Test GPU
      met/1/name: Test GPU
    - like: experiment-keep-only-worked
      subject: /usr/lib/libpocl.so.2
      environment/OCL_ICD_VENDORS: /usr/lib/libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met/1: {key: 'device:opencl:1', device: 'opencl:1', name: pthread-AMD EPYC}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libbad.so:
          fixes:
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libbad.so.icd /etc/OpenCL/vendors/libbad.so.icd.disabled
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
            - text: 'Use only libgood.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libgood.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libgood.so}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libbad.so

an older C++ runtime comes first:
  like: bare-linux
  facts/variables/values/LD_PRELOAD: /usr/lib/libstdc++.so.6
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-intelocl
        source: /etc/OpenCL/vendors/libintelocl.so.icd
    listing/result:
      init_error/subject: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so.2026.20.1.0
      driver_error: '/usr/lib/libstdc++.so.6: version `CXXABI_1.3.15'' not found (required by /opt/oneapi/lib/intel-ocl-cpu/libtbb.so.12)'
  facts/experiments:
    - kind: preload
      subject: /opt/oneapi/lib/intel-ocl-cpu/../libstdc++.so.6
      environment/LD_PRELOAD: /opt/oneapi/lib/intel-ocl-cpu/../libstdc++.so.6:/usr/lib/libstdc++.so.6
      api: opencl
      devices: [{like: tried-cpu-passed, name: AMD EPYC}]
      met:
        - kind: more
          key: 'more:'
          count: 0
          library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
      outcome: worked
      lasting: true
    - kind: drop-entry
      subject: /usr/lib/libstdc++.so.6
      environment/LD_PRELOAD: null
      api: opencl
      devices: [{like: tried-cpu-passed, name: AMD EPYC}]
      met:
        - kind: more
          key: 'more:'
          count: 0
          library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error libstdcxx-too-old:
          evidence:
            - '/usr/lib/libstdc++.so.6: version `CXXABI_1.3.15'' not found (required by /opt/oneapi/lib/intel-ocl-cpu/libtbb.so.12)'
          fixes:
            - text: 'Take /usr/lib/libstdc++.so.6 off the library path:'
              command: unset LD_PRELOAD
              env: {LD_PRELOAD: null}
              tried: worked
              seen: [OpenCL then computes right results on AMD EPYC.]
      - error driver-not-loadable@libintelocl.so <- libstdcxx-too-old
      - error no-device <- driver-not-loadable@libintelocl.so

an overlay crashes Vulkan (vulkan-implicit-layer):
  like: bare-linux
  facts/apis/vulkan:
    drivers: [{like: vulkan-driver-lavapipe}]
    implicit_layers:
      - name: VK_LAYER_TEST_overlay
        library: /opt/drivers/liboverlay.so
        source: /etc/vulkan/implicit_layer.d/overlay.json
      - name: VK_LAYER_MESA_device_select
        library: libVkLayer_MESA_device_select.so
        source: /usr/share/vulkan/implicit_layer.d/VkLayer_MESA_device_select.json
    listing:
      last: {step: load, subject: /usr/lib/libvulkan_lvp.so}
      outcome: died
      crash:
        like: driver-sigsegv
        frames:
          0/module: /opt/drivers/liboverlay.so
          '1':
            module: /opt/drivers/liboverlay.so
            function: fake::write_through_null()
            line: 54
      lacks: [result/init_error]
  facts/experiments:
    - kind: disable-layer
      subject: VK_LAYER_TEST_overlay
      environment/NO_OVERLAY: '1'
      api: vulkan
      devices: [{like: tried-cpu-passed, name: 'llvmpipe (LLVM 15.0.6, 256 bits)'}]
      met: [{kind: alive, key: 'alive:'}]
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error vulkan-implicit-layer@VK_LAYER_TEST_overlay:
          title: The Vulkan layer VK_LAYER_TEST_overlay breaks compute
          evidence:
            - The fault is in liboverlay.so, which /etc/vulkan/implicit_layer.d/overlay.json registers.
          fixes:
            - text: 'Disable the layer VK_LAYER_TEST_overlay:'
              command: export NO_OVERLAY=1
              env: {NO_OVERLAY: '1'}
              tried: worked
              seen: ['Vulkan then computes right results on llvmpipe (LLVM 15.0.6, 256 bits).']
      - error driver-crash@vulkan:libvulkan_lvp.so <- vulkan-implicit-layer@VK_LAYER_TEST_overlay
      - error no-device <- driver-crash@vulkan:libvulkan_lvp.so

an overlay crashes Vulkan (no finding):
  like: bare-linux
  facts/apis/vulkan: {like: vulkan-with-lavapipe}
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    devices: {'vulkan:0': ok}
    ggml: {vulkan: {devices: []}}

bisection finds a culprit that no rule knows:
  like: linux-with-test-gpu
  facts/apis/opencl:
    devices: []
    listing:
      like: opencl-listing-that-dies-of-sigsegv
      crash: {like: driver-sigsegv}
      lacks: [result/platforms]
  facts/experiments:
    - {like: experiment-control-failed, devices: []}
    - like: experiment-search-worked
      subject: CLUTTER_M7
      environment: {like: nothing, CLUTTER_M7: null}
      devices/0/name: Test GPU
      met: [{kind: alive, key: 'alive:'}]
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@CLUTTER_M7:
          fixes:
            - text: 'Remove CLUTTER_M7 from the environment:'
              command: unset CLUTTER_M7
              env: {CLUTTER_M7: null}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
      - error driver-crash@opencl:libfake.so <- harmful-variable@CLUTTER_M7
      - error no-device <- driver-crash@opencl:libfake.so

bisection finds two culprits:
  like: bare-linux
  request: {command: devices, level: standard}
  facts/apis/opencl:
    drivers:
      - library: /opt/drivers/libone.so
        source: /etc/OpenCL/vendors/libone.so.icd
        path: /opt/drivers/libone.so
        listing:
          like: opencl-listing-that-dies-of-sigabrt
          last/subject: /opt/drivers/libone.so
          lacks: [output]
      - library: /opt/drivers/libtwo.so
        source: /etc/OpenCL/vendors/libtwo.so.icd
        path: /opt/drivers/libtwo.so
        listing:
          like: opencl-listing-that-dies-of-sigabrt
          last/subject: /opt/drivers/libtwo.so
          lacks: [output]
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output]}
  facts/experiments:
    - like: experiment-search-worked
      subject: CLUTTER_A1 CLUTTER_Z1
      environment: {like: nothing, CLUTTER_A1: null, CLUTTER_Z1: null}
      devices: [{like: tried-gpu-listed}]
      met: [{kind: alive, key: 'alive:'}]
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@CLUTTER_A1 CLUTTER_Z1:
          fixes:
            - text: 'Remove CLUTTER_A1 CLUTTER_Z1 from the environment:'
              command: unset CLUTTER_A1; unset CLUTTER_Z1
              env: {CLUTTER_A1: null, CLUTTER_Z1: null}
              tried: worked
              seen: [OpenCL then lists Test GPU.]
      - error driver-crash@opencl:libone.so <- harmful-variable@CLUTTER_A1 CLUTTER_Z1
      - error driver-crash@opencl:libtwo.so <- harmful-variable@CLUTTER_A1 CLUTTER_Z1

drivers run alone under this loader too:
  like: linux-with-rtx
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/cuda-opencl/targets/x86_64-linux/lib
    OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
  facts/apis/opencl:
    like: opencl-with-pocl-and-nvidia-opencl
    drivers/2:
      like: opencl-driver-fake
      listing:
        like: opencl-listing-that-dies-of-sigabrt
        result/loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
        last/subject: /opt/drivers/libfake.so
        lacks: [output]
    devices:
      '0': {as_given: false, checks/0/alone: true}
      '1': {platform_index: 0, as_given: false, checks/0/alone: true}
    listing:
      last/step: load
      outcome: died
      crash: {like: driver-sigabrt}
      lacks: [result/platforms]
  facts/experiments:
    - like: experiment-keep-only-worked
      subject: libpocl.so.2
      environment: {OCL_ICD_VENDORS: /nonexistent/, OCL_ICD_FILENAMES: libpocl.so.2}
      devices: [{like: tried-cpu-passed}]
      met/1/name: pthread-AMD EPYC
    - like: experiment-keep-only-worked
      subject: libnvidia-opencl.so.1
      environment: {OCL_ICD_VENDORS: /nonexistent/, OCL_ICD_FILENAMES: libnvidia-opencl.so.1}
      devices/0/name: Test GPU
      met:
        '1': {key: 'device:opencl:1', device: 'opencl:1', name: Test GPU, pci: '0000:03:00.0'}
        '2':
          kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
    - like: experiment-hide-worked
      subject: /opt/drivers/libfake.so
      environment:
        OCL_ICD_VENDORS: /nonexistent/
        OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
      devices/1: {like: tried-gpu-passed}
      met:
        '2':
          kind: device
          key: device:opencl:1
          device: opencl:1
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
        '3':
          kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          fixes:
            - text: 'Do without libfake.so:'
              command: export OCL_ICD_VENDORS=/nonexistent/; export OCL_ICD_FILENAMES=libpocl.so.2:libnvidia-opencl.so.1
              env:
                OCL_ICD_VENDORS: /nonexistent/
                OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libfake.so.icd /etc/OpenCL/vendors/libfake.so.icd.disabled
          about: {api: opencl, card: 'pci:0000:03:00.0', library: /opt/drivers/libfake.so}
          explains: [{card: 'pci:0000:03:00.0', api: opencl}]
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libfake.so
      - info vulkan-driver-missing@10de

ggml would take the first platform although another works (opencl-wrong-platform):
  like: bare-linux
  facts/apis/opencl:
    like: opencl-with-arc-and-cpu
    drivers:
      '0': {like: opencl-driver-clover}
      '1':
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0: {library: /opt/drivers/libgood.so, name: Good}
    devices:
      - like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:03:00.0'
        platform: Good
        platform_index: 1
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
    listing/result/platforms:
      '0': {library: /opt/drivers/libclover.so, name: Clover}
      '1': {library: /opt/drivers/libgood.so, name: Good}
  expect:
    verdict: ready
    findings:
      - warning opencl-wrong-platform:
          title: ggml would take the OpenCL platform Clover
          evidence:
            - It is the first that lists a GPU, but it can seldom compile ggml's kernels.
          fixes:
            - text: 'Choose the platform that passed:'
              command: export GGML_OPENCL_PLATFORM=Good
              env: {GGML_OPENCL_PLATFORM: Good}
          about: {api: opencl}

ggml would take the first platform although another works (no finding):
  like: bare-linux
  facts/variables/values/GGML_OPENCL_PLATFORM: Good
  facts/apis/opencl:
    like: opencl-with-arc-and-cpu
    drivers:
      '0': {like: opencl-driver-clover}
      '1':
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0: {library: /opt/drivers/libgood.so, name: Good}
    devices:
      - like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:03:00.0'
        platform: Good
        platform_index: 1
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
    listing/result/platforms:
      '0': {library: /opt/drivers/libclover.so, name: Clover}
      '1': {library: /opt/drivers/libgood.so, name: Good}
  expect:
    verdict: ready
    findings: []
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: ok, pci:0000:04:00.0
      opencl:2: ok, pci:0000:03:00.0

ggml would take the first platform although another works (ggml-backend-would-fail):
  like: bare-linux
  facts/variables/values/GGML_OPENCL_PLATFORM: Absent
  facts/apis/opencl:
    like: opencl-with-arc-and-cpu
    drivers:
      '0': {like: opencl-driver-clover}
      '1':
        library: /opt/drivers/libgood.so
        source: /etc/OpenCL/vendors/libgood.so.icd
        path: /opt/drivers/libgood.so
        listing/result/platforms/0: {library: /opt/drivers/libgood.so, name: Good}
    devices:
      - like: opencl-device-test-gpu
        pci: '0000:03:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:1
        pci: '0000:04:00.0'
        platform: Clover
        library: /opt/drivers/libclover.so
        driver: /opt/drivers/libclover.so
      - like: opencl-device-test-gpu
        id: opencl:2
        pci: '0000:03:00.0'
        platform: Good
        platform_index: 1
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
    listing/result/platforms:
      '0': {library: /opt/drivers/libclover.so, name: Clover}
      '1': {library: /opt/drivers/libgood.so, name: Good}
  expect:
    verdict: ready
    findings:
      - warning ggml-backend-would-fail@opencl:
          evidence:
            - GGML_OPENCL_PLATFORM matches no platform.

lifting a Level Zero mask makes the machine ready:
  like: linux-with-arc
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0

no driver at all is not hidden:
  like: linux-with-radeon
  request/devices: ['opencl:gpu']
  facts/apis: {opencl: {like: opencl-without-driver}, lacks: [vulkan, hip]}
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-missing@1002
      - error requirement-unmet@opencl:gpu <- opencl-icd-missing@1002: {fixes: []}
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900
          XTX

no experiment renumbers the card's under a mask:
  like: linux-with-two-rtx
  facts/variables/values: {CUDA_DEVICE_ORDER: PCI_BUS_ID, CUDA_VISIBLE_DEVICES: '0'}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda:
      like: cuda-with-cuda
      devices/0/checks:
        - like: app-quick-check-that-dies-of-sigabrt
          lacks: [output, result/loaded]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@cuda:libcuda.so.1
      - info device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

one mask on two real drivers is one finding:
  like: linux-with-radeon
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: tgllp
    SetCommandStreamReceiver: '1'
    ZE_AFFINITY_MASK: '5'
  facts/pci/gpus/0:
    vendor_id: '8086'
    device_id: ff20
    level_zero: true
    name: Intel GPU
    name_is_generic: true
    driver: i915
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-no-device}
    level_zero: {like: level-zero-with-ze-intel-gpu-and-no-device}
  facts/nodes/list: [{like: node-render}]
  facts/experiments:
    - kind: unset
      subject: ZE_AFFINITY_MASK
      environment/ZE_AFFINITY_MASK: null
      lists_only: true
      api: opencl
      devices: [{like: tried-gpu-listed, name: 'Intel(R) Graphics [0xff20]'}]
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: '8086'
      outcome: worked
      lasting: true
    - kind: unset
      subject: ZE_AFFINITY_MASK
      environment/ZE_AFFINITY_MASK: null
      lists_only: true
      api: level_zero
      devices: [{like: tried-gpu-listed, name: 'Intel(R) Graphics [0xff20]'}]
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
      - error device-mask-variable@ZE_AFFINITY_MASK:
          fixes:
            - text: 'Unset ZE_AFFINITY_MASK:'
              command: unset ZE_AFFINITY_MASK
              env: {ZE_AFFINITY_MASK: null}
              tried: worked
              seen:
                - OpenCL then lists Intel(R) Graphics [0xff20].
                - Level Zero then lists Intel(R) Graphics [0xff20].
              lifts_mask: true
      - error gpu-unusable@0000:03:00.0 <- device-mask-variable@ZE_AFFINITY_MASK
      - error no-device <- gpu-unusable@0000:03:00.0
      - info vulkan-driver-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, ZE_AFFINITY_MASK hides devices
        level_zero: not listed, needed, ZE_AFFINITY_MASK hides devices
        vulkan: not listed, needed, No Vulkan driver is registered for Intel GPU
        sycl: not listed, ZE_AFFINITY_MASK hides devices

the cause is named where no folder can be tried:
  like: linux-with-pocl
  facts/no_temporary_folder: true
  facts/apis/opencl/devices/0/checks/0/result:
    error_counts/build: 1
    errors:
      - step: build
        subject: the tensor kernels
        call: clBuildProgram
        code: -11
        name: CL_BUILD_PROGRAM_FAILURE
        message: Device pthread-AMD EPYC failed to build the program
    cases/passed: 0
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: /home/user/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  facts/experiments:
    - {like: experiment-control-failed, devices: [{like: tried-cpu-failed}]}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable
      - error kernel-build-failed@opencl:0 <- cache-not-writable:
          evidence:
            - For the tensor kernels, clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11).
            - No temporary folder can be written here. Some drivers, such as PoCL, need a folder for
              their cache (XDG_CACHE_HOME).
          about: {api: opencl, device: 'opencl:0', library: /usr/lib/libpocl.so.2}

the cure keeps the Level Zero driver that was chosen:
  like: bare-linux
  request: {command: devices, level: standard, devices: [level_zero]}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis/level_zero:
    drivers:
      - library: /opt/drivers/libze_fake.so
        source: ZE_ENABLE_ALT_DRIVERS
        path: /opt/drivers/libze_fake.so
    listing:
      result: {components/loader: 1.8.0, lacks: [init_error]}
      last/step: enumerate
      outcome: died
      crash: {like: driver-sigsegv, frames/0/module: /opt/drivers/libze_fake.so}
  facts/experiments:
    - api: level_zero
      kind: search
      subject: ZZ_TUNING
      environment/ZZ_TUNING: null
      devices: [{like: tried-gpu-listed, name: Wanted}]
      met: [{kind: alive, key: 'alive:'}]
      outcome: worked
      out_of_time: false
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@ZZ_TUNING:
          fixes:
            - text: 'Remove ZZ_TUNING from the environment:'
              command: unset ZZ_TUNING
              env: {ZZ_TUNING: null}
              tried: worked
              seen: [Level Zero then lists Wanted.]
      - error driver-crash@level_zero:libze_fake.so <- harmful-variable@ZZ_TUNING
      - error requirement-unmet@level_zero <- driver-crash@level_zero:libze_fake.so

the cure keeps the Vulkan driver that was chosen:
  like: bare-linux
  request/devices: [vulkan]
  facts/variables/values/VK_ICD_FILENAMES: /home/user/own.json
  facts/apis/vulkan:
    drivers:
      - library: /home/user/libown.so
        source: /home/user/own.json
        path: /home/user/libown.so
    listing:
      last: {step: load, subject: /home/user/libown.so}
      outcome: died
      crash: {like: driver-sigabrt}
      lacks: [result/init_error]
  facts/experiments:
    - api: vulkan
      kind: search
      subject: VENDOR_TUNING
      environment/VENDOR_TUNING: null
      devices: [{like: tried-cpu-passed, name: 'llvmpipe (LLVM 15.0.6, 256 bits)'}]
      met: [{kind: alive, key: 'alive:'}]
      outcome: worked
      out_of_time: false
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@VENDOR_TUNING:
          fixes:
            - text: 'Remove VENDOR_TUNING from the environment:'
              command: unset VENDOR_TUNING
              env: {VENDOR_TUNING: null}
              tried: worked
              seen: ['Vulkan then computes right results on llvmpipe (LLVM 15.0.6, 256 bits).']
      - error driver-crash@vulkan:libown.so <- harmful-variable@VENDOR_TUNING
      - error requirement-unmet@vulkan <- driver-crash@vulkan:libown.so

the cure keeps the driver that was chosen:
  like: linux-with-test-gpu
  facts/variables/values/OCL_ICD_VENDORS: /home/user/own/
  facts/apis/opencl:
    drivers:
      - library: /home/user/own/libown.so
        source: /home/user/own/own.icd
        path: /home/user/own/libown.so
    vendor_folder: /home/user/own/
    devices: []
    listing/result/platforms/0/library: /home/user/own/libown.so
  facts/experiments:
    - kind: unset
      subject: OCL_ICD_VENDORS
      environment/OCL_ICD_VENDORS: null
      api: opencl
      devices: [{like: tried-gpu-passed, name: Other}]
      other_drivers: true
      met: [{kind: more, key: 'more:', count: 0}]
      outcome: worked
      lasting: true
    - like: experiment-register-worked
      subject: libpocl.so.2
      environment/OCL_ICD_VENDORS: libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0}]
    - like: experiment-vendor-file-worked
      subject: libpocl.so.2
      devices: [{like: tried-cpu-passed}]
      met: [{kind: more, key: 'more:', count: 0}]
    - {like: experiment-search-worked}
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@OCL_HARMFUL:
          fixes:
            - text: 'Remove OCL_HARMFUL from the environment:'
              command: unset OCL_HARMFUL
              env: {OCL_HARMFUL: null}
              tried: worked
              seen: [OpenCL then computes right results on Wanted.]
      - error no-device <- harmful-variable@OCL_HARMFUL

the driver that breaks the others is hidden:
  like: linux-with-pocl
  facts/variables/values/OCL_ICD_VENDORS: /usr/lib/libpocl.so.2
  facts/apis/opencl: {drivers/0/source: OCL_ICD_VENDORS, lacks: [vendor_folder]}
  expect: {verdict: ready, cpu_only: true, findings: []}

the quick level looks under the other loader once and during the checks:
  like: linux-with-rtx
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/cuda-opencl/targets/x86_64-linux/lib
    OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
  facts/apis/opencl: {like: opencl-with-pocl-and-nvidia-opencl}
  facts/experiments:
    - kind: under-loader
      subject: /lib/libOpenCL.so.1
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/cuda-opencl/targets/x86_64-linux/lib
      unconditional: true
      api: opencl
      devices: [{like: tried-cpu-listed}]
      other_drivers: true
      met: []
      outcome: failed
      lasting: true
    - kind: vendor-file-under-loader
      subject: libnvidia-opencl.so.1
      environment:
        OCL_ICD_VENDORS: /tmp/doctor-scratch/doctor-scratch/
        LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/cuda-opencl/targets/x86_64-linux/lib
      unconditional: true
      api: opencl
      devices: [{like: tried-gpu-listed}, {like: tried-cpu-listed}]
      met: []
      outcome: failed
      lasting: false
  expect:
    verdict: ready
    findings:
      - warning opencl-icd-missing@libnvidia-opencl.so.1:
          evidence:
            - There are two loaders. /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1 comes
              first, and finds the driver through OCL_ICD_FILENAMES.
            - /lib/libOpenCL.so.1 ignores that variable, and no vendor file names libnvidia-opencl.so.1.
              Under it this GPU is not listed, so a program that gets that loader sees none.
          fixes:
            - text: 'Register libnvidia-opencl.so.1 for every loader:'
              command: sudo mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 | sudo tee
                /etc/OpenCL/vendors/nvidia.icd
              tried: worked
              seen: [OpenCL then lists Test GPU.]
          about: {api: opencl}
      - info vulkan-driver-missing@10de

this loader needs a slash after the folder:
  like: linux-with-rtx
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/cuda-opencl/targets/x86_64-linux/lib
    OCL_ICD_VENDORS: /opt/vendors
  facts/apis/opencl:
    loader: {like: opencl-loader-khronos}
    unusable_files:
      - path: /opt/vendors
        problem: this loader needs a slash at the end of OCL_ICD_VENDORS
    listing/result/loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
    lacks: [vendor_folder]
  facts/experiments:
    - {like: experiment-vendor-folder-worked}
    - like: experiment-register-worked
      environment: {like: nothing, OCL_ICD_FILENAMES: libnvidia-opencl.so.1}
    - {like: experiment-vendor-file-worked, devices: [{like: tried-gpu-passed}]}
    - kind: drop-entry
      subject: /opt/cuda-opencl/targets/x86_64-linux/lib
      environment/LD_LIBRARY_PATH: null
      api: opencl
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
      outcome: worked
      lasting: true
    - like: experiment-other-loader-worked
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu:/opt/cuda-opencl/targets/x86_64-linux/lib
      devices: [{like: tried-gpu-passed}]
      other_drivers: true
      met:
        - kind: card
          key: card:pci:0000:03:00.0
          card: pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
  expect:
    verdict: ready
    findings:
      - warning opencl-icd-hidden:
          evidence:
            - '/opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1: this loader needs a slash
              at the end of OCL_ICD_VENDORS.'
          fixes:
            - text: 'Point the loader at /opt/vendors/:'
              command: export OCL_ICD_VENDORS=/opt/vendors/
              env: {OCL_ICD_VENDORS: /opt/vendors/}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: opencl}]
      - info vulkan-driver-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, The OpenCL loader looks for drivers in the wrong place
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

under ocl ICD the vendor file is what is missing:
  like: linux-with-rtx
  facts/variables/values/OCL_ICD_FILENAMES: libpocl.so.2:libnvidia-opencl.so.1
  facts/apis/opencl: {like: opencl-with-pocl}
  facts/experiments:
    - kind: unset
      subject: OCL_ICD_FILENAMES
      environment/OCL_ICD_FILENAMES: null
      api: opencl
      devices: [{like: tried-cpu-passed}]
      met: []
      outcome: failed
      lasting: true
    - {like: experiment-register-worked}
    - {like: experiment-vendor-file-worked}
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

unified memory that is set to 0 is on:
  like: linux-with-rtx
  facts/variables: {like: nothing, values: {GGML_CUDA_ENABLE_UNIFIED_MEMORY: '0'}}
  expect:
    verdict: ready
    findings:
      - info switch-on-by-mistake@GGML_CUDA_ENABLE_UNIFIED_MEMORY:
          title: GGML_CUDA_ENABLE_UNIFIED_MEMORY is on, although its value says off
          evidence:
            - The CUDA and HIP backends then allocate managed memory, which can spill into the host's
              and run slowly.
          fixes:
            - text: 'To turn it off:'
              command: unset GGML_CUDA_ENABLE_UNIFIED_MEMORY
              env: {GGML_CUDA_ENABLE_UNIFIED_MEMORY: null}
      - info vulkan-driver-missing@10de:
          title: No Vulkan driver is registered for NVIDIA GeForce RTX 4090
          evidence: []
          fixes:
            - text: 'Install the driver:'
              command: sudo apt install libvulkan1 nvidia-vulkan-icd
      - info opencl-icd-missing@10de:
          title: No OpenCL driver is registered for NVIDIA GeForce RTX 4090
          evidence: []
          fixes:
            - text: 'Install the OpenCL driver:'
              command: sudo apt install nvidia-opencl-icd
    devices: {'cuda:0': 'ok, pci:0000:03:00.0'}
