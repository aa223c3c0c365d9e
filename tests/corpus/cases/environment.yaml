# Loaders, variables and caches, and the experiments that change them.

a cache that root left behind:
  like: linux
  request/devices: [opencl]
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-pocl
      devices/0/checks:
        - like: opencl-quick-check-that-fails
          result/errors/0/message: Device pthread-AMD EPYC failed to build the program
  facts/nodes: {uid: 1073761765, groups: [1073761765]}
  facts/caches/unwritable:
    - variable: POCL_CACHE_DIR
      folder: /mnt/pocl/kcache
      problem: Permission denied
      pocl: true
  facts/experiments:
    - like: experiment-control-failed
      devices/0: {name: pthread-AMD EPYC, type: cpu}
    - like: experiment-cache-worked
      subject: /mnt
      environment: {like: nothing, POCL_CACHE_DIR: /mnt/doctor-scratch/doctor-scratch/cache}
      advice: {like: nothing, POCL_CACHE_DIR: /mnt/gpu-cache-DaLVv1}
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable:
          evidence:
            - '/mnt/pocl/kcache cannot be written: Permission denied.'
          fixes:
            - text: 'Let drivers write to a folder in /mnt:'
              command: export POCL_CACHE_DIR=/mnt/gpu-cache-DaLVv1
              env: {POCL_CACHE_DIR: /mnt/gpu-cache-DaLVv1}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error kernel-build-failed@opencl:0 <- cache-not-writable

a gpu that needs no cache is ready:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/no_temporary_folder: true
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    drivers/0:
      library: /usr/local/lib/libfake.so
      path: /usr/local/lib/libfake.so
      listing/result/platforms/0/library: /usr/local/lib/libfake.so
    devices:
      - like: opencl-device-good
        name: Test GPU
        library: /usr/local/lib/libfake.so
        driver: /usr/local/lib/libfake.so
    listing/result/platforms/0/library: /usr/local/lib/libfake.so
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: ${HOME}/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  expect:
    verdict: ready
    findings:
      - info cache-not-writable:
          title: A driver has nowhere to write the kernels that it compiles
          evidence:
            - '${HOME}/.cache cannot be written: Read-only file system.'
            - PoCL lists no device without it.
          fixes:
            - text: Make that folder writable, or point XDG_CACHE_HOME at one that is and that lets
                programs run. For a read-only Docker container, add --tmpfs /tmp:exec -e XDG_CACHE_HOME=/tmp.

a read only root gets a cache that was tried:
  like: linux
  request/devices: [opencl]
  facts/no_temporary_folder: true
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-pocl
      devices/0/checks:
        - like: opencl-quick-check-that-fails
          result/errors/0/message: Device pthread-AMD EPYC failed to build the program
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: ${HOME}/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  facts/experiments:
    - {like: experiment-cache-worked}
    - like: experiment-cache-worked
      environment/TMPDIR: /dev/shm/doctor-scratch/doctor-scratch
      advice: {XDG_CACHE_HOME: /dev/shm/gpu-cache-MdPiDP, TMPDIR: /dev/shm}
  expect:
    verdict: not-ready
    findings:
      - error cache-not-writable:
          fixes:
            - text: 'Let drivers write to a folder in /dev/shm:'
              command: export XDG_CACHE_HOME=/dev/shm/gpu-cache-SxMpPb
              env: {XDG_CACHE_HOME: /dev/shm/gpu-cache-SxMpPb}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error kernel-build-failed@opencl:0 <- cache-not-writable

the cause is named where no folder can be tried:
  like: linux
  facts/no_temporary_folder: true
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-fails
      result/errors/0/message: Device pthread-AMD EPYC failed to build the program
  facts/caches/unwritable:
    - variable: XDG_CACHE_HOME
      folder: ${HOME}/.cache
      problem: Read-only file system
      pocl: true
    - {variable: TMPDIR, folder: /tmp, problem: Read-only file system}
  facts/experiments:
    - like: experiment-control-failed
      devices/0: {name: pthread-AMD EPYC, type: cpu}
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
          about:
            api: opencl
            device: opencl:0
            library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
    devices: {'opencl:0': failed}

the cure keeps the driver that was chosen:
  like: linux
  facts/variables/values/OCL_ICD_VENDORS: /home/user/own/
  facts/apis/opencl:
    like: opencl-with-igdrcl
    drivers:
      - library: /home/user/own/libown.so
        source: /home/user/own/own.icd
        path: /home/user/own/libown.so
    vendor_folder: /home/user/own/
    devices: []
    listing/result/platforms/0/library: /home/user/own/libown.so
  facts/experiments:
    - like: experiment-search-worked
      kind: unset
      subject: OCL_ICD_VENDORS
      environment: {like: nothing, OCL_ICD_VENDORS: null}
      devices/0/name: Other
      other_drivers: true
      lacks: [out_of_time]
    - like: experiment-drop-entry-worked
      kind: register
      subject: libpocl.so.2
      environment: {like: nothing, OCL_ICD_VENDORS: libpocl.so.2}
      devices/0/passed: true
      other_drivers: true
    - like: experiment-vendor-file-worked
      subject: libpocl.so.2
      devices: [{name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}]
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

the cure keeps the level zero driver that was chosen:
  like: linux
  request: {command: devices, level: standard, devices: [level_zero]}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis:
    like: nothing
    level_zero:
      like: level-zero-with-ze-fake
      devices: []
      listing:
        last/step: enumerate
        outcome: died
        crash:
          like: opencl-sigsegv
          frames/0:
            module: /opt/drivers/libze_fake.so
            offset: '0xa0d5'
            build_id: 8b90a3c9b80248ce4a3cba99b52287d2bd70ccf7
        lacks: [result/platforms]
      lacks: [measuring]
  facts/experiments:
    - like: experiment-search-worked
      api: level_zero
      subject: ZZ_TUNING
      environment: {like: nothing, ZZ_TUNING: null}
      devices/0/passed: false
      met: [{kind: alive, key: 'alive:'}]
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

the cure keeps the vulkan driver that was chosen:
  like: linux
  request/devices: [vulkan]
  facts/variables/values/VK_ICD_FILENAMES: /home/user/own.json
  facts/apis:
    like: nothing
    vulkan:
      like: vulkan-with-lavapipe
      drivers:
        - library: /home/user/libown.so
          source: /home/user/own.json
          path: /home/user/libown.so
      devices: []
      listing:
        last: {step: load, subject: /home/user/libown.so}
        outcome: died
        crash: {like: ggml-sigabrt}
  facts/experiments:
    - like: experiment-search-worked
      api: vulkan
      subject: VENDOR_TUNING
      environment: {like: nothing, VENDOR_TUNING: null}
      devices/0: {name: 'llvmpipe (LLVM 15.0.6, 256 bits)', type: cpu}
      met: [{kind: alive, key: 'alive:'}]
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

a bad loader shadows the good one:
  like: linux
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
    - like: experiment-drop-entry-worked
      environment/LD_LIBRARY_PATH: /kept
      devices/0/passed: true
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

a compatibility libcuda under an empty mask is no mismatch:
  like: linux-with-two-rtx-4090
  facts/variables/values: {CUDA_VISIBLE_DEVICES: '', LD_LIBRARY_PATH: /opt/cuda/compat}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda:
      like: cuda-with-cuda-and-no-device
      loader:
        path: /opt/cuda/compat/libcuda.so.1
        real_path: /opt/cuda/compat/libcuda.so.590.44.01
        copies: [/opt/cuda/compat/libcuda.so.1, /lib/x86_64-linux-gnu/libcuda.so.1]
      drivers/0/path: /opt/cuda/compat/libcuda.so.590.44.01
      listing/result/loader/path: /opt/cuda/compat/libcuda.so.1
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
      - error device-mask-variable@CUDA_VISIBLE_DEVICES
      - error gpu-unusable@0000:03:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - error gpu-unusable@0000:04:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a crashing vulkan driver is not blamed on a layer:
  like: linux
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      drivers:
        - library: /opt/drivers/libbad_icd.so
          source: /etc/vulkan/icd.d/bad.json
          path: /opt/drivers/libbad_icd.so
        - {like: vulkan-driver-lavapipe}
      listing:
        last/step: load
        outcome: died
        crash:
          like: opencl-sigsegv
          frames:
            '0':
              module: /opt/drivers/libbad_icd.so
              offset: '0xab4d'
              build_id: 31ff58f020b3ac38204ae704d7c3773453e92747
            '1':
              module: /opt/drivers/libbad_icd.so
              offset: '0xab4d'
              build_id: 31ff58f020b3ac38204ae704d7c3773453e92747
              function: fake::write_through_null()
        lacks: [result/init_error]
  facts/experiments:
    - like: experiment-hide-worked
      subject: /opt/drivers/libbad_icd.so
      environment:
        like: nothing
        VK_ICD_FILENAMES: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
      api: vulkan
      devices/0: {name: 'llvmpipe (LLVM 15.0.6, 256 bits)', type: cpu}
      met: [{kind: alive, key: 'alive:'}]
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

a deliberate mask is a note and is kept:
  like: linux-with-two-rtx-4090
  facts/variables: {values/CUDA_VISIBLE_DEVICES: '', scheduler: Slurm}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device}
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

a deliberate mask is a note and is kept (--require):
  like: linux-with-two-rtx-4090
  request/require: [gpu=2]
  facts/variables: {values/CUDA_VISIBLE_DEVICES: '', scheduler: Slurm}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda: {like: cuda-with-cuda-and-no-device}
  facts/experiments: [{like: experiment-unset-worked}]
  expect:
    verdict: not-ready
    findings:
      - error device-mask-variable@CUDA_VISIBLE_DEVICES
      - error requirement-unmet@gpu=2 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de

a deliberate mask is a note and is kept (1):
  like: linux-with-two-rtx-4090
  facts/variables/values/CUDA_VISIBLE_DEVICES: '1'
  facts/apis: {opencl: {like: opencl-with-pocl}, cuda/devices/0/pci: '0000:04:00.0'}
  facts/experiments: [{like: experiment-unset-failed}]
  expect:
    verdict: ready
    findings:
      - info device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a deliberate mask is a note and is kept (1, --require):
  like: linux-with-two-rtx-4090
  request/require: [gpu=2]
  facts/variables/values/CUDA_VISIBLE_DEVICES: '1'
  facts/apis: {opencl: {like: opencl-with-pocl}, cuda/devices/0/pci: '0000:04:00.0'}
  facts/experiments: [{like: experiment-unset-failed}]
  expect:
    verdict: not-ready
    findings:
      - error device-mask-variable@CUDA_VISIBLE_DEVICES
      - error requirement-unmet@gpu=2 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a device that was there all along proves no fix:
  like: linux-with-radeon-rx-7900-xt
  facts/variables: {like: nothing, values/POCL_INNOCENT: '1'}
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:04:00.0', node: /dev/dri/renderD132}
  facts/apis/opencl: {like: opencl-with-amdocl64, lacks: [devices/0/pci]}
  facts/nodes/list: {1/path: /dev/dri/renderD132, '2': {like: node-kfd}}
  facts/experiments:
    - like: experiment-control-failed
      kind: unset
      subject: POCL_INNOCENT
      environment/POCL_INNOCENT: null
      devices/0: {passed: true, failed: false}
    - {like: experiment-disable-layer-failed}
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
  like: linux-with-radeon-rx-7900-xt
  facts/variables: {like: nothing, values/ROCR_VISIBLE_DEVICES: '0'}
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:04:00.0', node: /dev/dri/renderD132}
  facts/apis/opencl:
    like: opencl-with-clover-and-good
    drivers:
      '0':
        library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
        source: /etc/OpenCL/vendors/libRusticlOpenCL.so.9.icd
        path: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
        listing/result/platforms/0: {library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9, name: rusticl}
      '1':
        like: opencl-with-amdocl64
        library: /usr/lib/x86_64-linux-gnu/libamdocl64.so
        source: /etc/OpenCL/vendors/libamdocl64.so.icd
        path: /usr/lib/x86_64-linux-gnu/libamdocl64.so
        lacks: [loader, drivers, vendor_folder, api, devices]
    devices:
      '0':
        vendor_id: '1002'
        platform: rusticl
        library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
        driver: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
      '1':
        vendor_id: '1002'
        platform: rusticl
        library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
        driver: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9
        skipped: ROCR_VISIBLE_DEVICES hides this card
        lacks: [checks]
      '2':
        vendor_id: '1002'
        platform: Test platform
        library: /usr/lib/x86_64-linux-gnu/libamdocl64.so
        driver: /usr/lib/x86_64-linux-gnu/libamdocl64.so
    listing/result/platforms:
      '0': {library: /usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.9, name: rusticl}
      '1': {library: /usr/lib/x86_64-linux-gnu/libamdocl64.so, name: Test platform}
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

a driver without a vendor file (opencl-icd-missing and vulkan-driver-missing):
  like: linux-with-radeon-rx-7900-xt
  facts/apis/opencl: {like: opencl-with-pocl}
  facts/experiments:
    - like: experiment-register-worked
      subject: libamdocl64.so
      environment/OCL_ICD_VENDORS: libamdocl64.so
      met/0/vendor_id: '1002'
    - like: experiment-vendor-file-worked
      subject: libamdocl64.so
      met/0/vendor_id: '1002'
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-missing@libamdocl64.so
      - error gpu-unusable@0000:03:00.0 <- opencl-icd-missing@libamdocl64.so
      - info vulkan-driver-missing@1002

a driver without a vendor file (vulkan-driver-missing):
  like: linux-with-radeon-rx-7900-xt
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002:
          title: No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900 XTX
          evidence: []
          fixes:
            - text: 'Install the driver:'
              command: sudo apt install libvulkan1 mesa-vulkan-drivers
          about: {api: vulkan, card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: vulkan}]
    cards:
      pci:0000:03:00.0:
        opencl: ok
        vulkan: not listed, No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900 XTX
        hip: not listed, not installed

a fix is tried at the level that showed the fault:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/variables/values/POCL_INNOCENT: '1'
  facts/apis/opencl/devices/0/checks: [{like: opencl-standard-check-with-wrong-results}]
  facts/experiments:
    - like: experiment-control-failed
      kind: unset
      subject: POCL_INNOCENT
      environment/POCL_INNOCENT: null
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
            - text: 'Unset POCL_INNOCENT:'
              command: unset POCL_INNOCENT
              env: {POCL_INNOCENT: null}
              tried: failed

a library that is not installed (quick):
  like: linux
  facts/apis/opencl:
    like: opencl-without-driver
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

a library that is not installed (standard --no-load):
  like: linux-unloaded-with-model
  facts/apis/opencl/drivers:
    - library: /opt/drivers/libneedy.so
      source: /etc/OpenCL/vendors/libneedy.so.icd
      path: /opt/drivers/libneedy.so
      unmet_needs: [{name: libhelper.so.3, needed_by: /opt/drivers/libneedy.so}]
  lacks: [facts/model, request/model]
  expect:
    verdict: inspected
    findings:
      - warning linux-library-missing@libhelper.so.3:
          fixes:
            - text: 'Install the package that has it, which this finds:'
              command: apt-file search -- libhelper.so.3
      - warning driver-not-loadable@libneedy.so <- linux-library-missing@libhelper.so.3: {fixes: []}

a mask that hides every gpu is lifted without running kernels:
  like: linux-with-two-rtx-4090
  facts/variables: {like: nothing, values: {}}
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda/devices/1: {like: cuda-device-test-gpu, id: 'cuda:1', pci: '0000:04:00.0'}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a platform that lists a gpu and cannot compile for it:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    devices/0:
      platform: Clover
      checks:
        - like: opencl-quick-check-that-fails
          result/errors/0/message: 'fatal error: cannot open file ''gfx1030-amdgcn-mesa-mesa3d.bc'''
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

a stub of cuda on the library path (cuda-driver-mismatch and vulkan-driver-missing):
  like: linux-with-rtx-4090
  facts/variables/values/LD_LIBRARY_PATH: /opt/cuda/stubs
  facts/apis/cuda:
    like: cuda-with-cuda-and-no-device
    loader:
      path: /opt/cuda/stubs/libcuda.so.1
      real_path: /opt/cuda/stubs/libcuda.so.1
      copies: [/opt/cuda/stubs/libcuda.so.1, /lib/x86_64-linux-gnu/libcuda.so.1]
    drivers/0/path: /opt/cuda/stubs/libcuda.so.1
    listing/result: {loader/path: /opt/cuda/stubs/libcuda.so.1, init_error/code: 34}
  facts/experiments:
    - like: experiment-register-worked
      kind: drop-entry
      subject: /opt/cuda/stubs
      environment: {like: nothing, LD_LIBRARY_PATH: null}
      api: cuda
    - like: experiment-register-worked
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libcuda.so.1
      environment: {like: nothing, LD_LIBRARY_PATH: '/lib/x86_64-linux-gnu:/opt/cuda/stubs'}
      api: cuda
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

a stub of cuda on the library path (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de:
          fixes:
            - text: 'Install the OpenCL driver:'
              command: sudo apt install nvidia-opencl-icd

a variable sends the loader elsewhere (OCL_ICD_VENDORS, opencl-icd-hidden):
  like: linux
  facts/variables/values/OCL_ICD_VENDORS: /nowhere
  facts/apis/opencl:
    like: opencl-without-driver
    drivers: [{library: /nowhere, source: OCL_ICD_VENDORS}]
    listing/result:
      init_error/subject: /nowhere
      driver_error: '/nowhere: cannot open shared object file: No such file or directory'
    lacks: [vendor_folder]
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: unset
      subject: OCL_ICD_VENDORS
      environment: {like: nothing, OCL_ICD_VENDORS: null}
      devices/0/passed: true
      other_drivers: true
      met/0/library: /nowhere
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-hidden:
          fixes:
            - text: 'Unset OCL_ICD_VENDORS:'
              command: unset OCL_ICD_VENDORS
              env: {OCL_ICD_VENDORS: null}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
      - error driver-not-loadable@nowhere <- opencl-icd-hidden:
          fixes:
            - {text: Reinstall the driver.}
      - error no-device <- driver-not-loadable@nowhere

a variable sends the loader elsewhere (OCL_ICD_VENDORS, no finding):
  like: linux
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
  like: linux
  facts/variables/values/OPENCL_VENDOR_PATH: /nowhere
  facts/apis/opencl: {like: opencl-without-driver, vendor_folder: /nowhere}
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: unset
      subject: OPENCL_VENDOR_PATH
      environment: {like: nothing, OPENCL_VENDOR_PATH: null}
      devices/0/passed: true
      other_drivers: true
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

a vendor file saved on windows:
  like: linux
  facts/apis/opencl:
    like: opencl-without-driver
    drivers:
      - library: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
        source: /etc/OpenCL/vendors/pocl.icd
    listing/result:
      init_error/subject: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
      driver_error: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2: cannot open shared object file:\
        \ No such file or directory"
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: register
      subject: libpocl.so.2
      environment: {like: nothing, OCL_ICD_VENDORS: libpocl.so.2}
      devices/0/passed: true
      other_drivers: true
      met/0/library: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
    - like: experiment-vendor-file-worked
      subject: libpocl.so.2
      devices: [{name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}]
      met:
        - kind: more
          key: 'more:'
          count: 0
          library: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
    - like: experiment-drop-entry-worked
      kind: register
      subject: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      environment: {like: nothing, OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2}
      devices/0/passed: true
      other_drivers: true
      met/0/library: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
    - like: experiment-vendor-file-worked
      subject: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      devices: [{name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}]
      met:
        - kind: more
          key: 'more:'
          count: 0
          library: "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2"
  expect:
    verdict: not-ready
    findings:
      - error driver-not-loadable@libpocl.so.2:
          evidence:
            - "\uFEFF/usr/lib/x86_64-linux-gnu/libpocl.so.2: cannot open shared object file: No such\
              \ file or directory"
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
              command: printf '%s\n' /usr/lib/x86_64-linux-gnu/libpocl.so.2 | sudo tee /etc/OpenCL/vendors/pocl.icd
      - error no-device <- driver-not-loadable@libpocl.so.2

a vulkan driver in a slim image:
  like: linux-with-radeon-rx-7900-xt
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      drivers:
        - library: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
          source: /usr/share/vulkan/icd.d/radeon_icd.x86_64.json
          path: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
          unmet_needs:
            - name: libdrm_amdgpu.so.1
              needed_by: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
      listing/result:
        init_error/subject: /usr/lib/x86_64-linux-gnu/libvulkan_radeon.so
        driver_error: 'libdrm_amdgpu.so.1: cannot open shared object file: No such file or directory'
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - {like: experiment-search-failed, api: vulkan}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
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
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900
          XTX
        vulkan: not listed, needed, libdrm_amdgpu.so.1 is missing
        hip: not listed, not installed

among three drivers the lasting fix is tried too:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    drivers:
      - like: opencl-driver-bad
        listing:
          like: opencl-listing-that-dies-of-sigabrt
          last/subject: /opt/drivers/libbad.so
          lacks: [output, output_bytes]
      - {like: opencl-driver-good, listing/result/platforms/0/name: Test platform}
      - like: opencl-with-pocl
        library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
        source: /etc/OpenCL/vendors/pocl.icd
        path: /usr/lib/x86_64-linux-gnu/libpocl.so.2.10.0
        lacks: [loader, drivers, vendor_folder, api, devices]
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
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output, output_bytes]}
  facts/experiments:
    - like: experiment-vendor-file-worked
      kind: hide
      subject: /opt/drivers/libbad.so
      met:
        - {kind: alive, key: 'alive:'}
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Test GPU
          level: quick
        - kind: device
          key: device:opencl:1
          device: opencl:1
          name: pthread-AMD EPYC
          level: quick
    - like: experiment-keep-only-worked
      subject: /opt/drivers/libgood.so
      environment/OCL_ICD_VENDORS: /opt/drivers/libgood.so
      devices/0/name: Test GPU
      met/1/name: Test GPU
    - like: experiment-hide-worked
      kind: keep-only
      subject: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      environment/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      devices/0: {name: pthread-AMD EPYC, type: cpu}
      met/1/name: pthread-AMD EPYC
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

an older cxx runtime comes first:
  like: linux
  facts/variables/values/LD_PRELOAD: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
  facts/apis/opencl:
    like: opencl-without-driver
    drivers:
      - like: opencl-driver-intelocl
        source: /etc/OpenCL/vendors/libintelocl.so.icd
    listing/result:
      init_error/subject: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so.2026.20.1.0
      driver_error: '/usr/lib/x86_64-linux-gnu/libstdc++.so.6: version `CXXABI_1.3.15'' not found
        (required by /opt/oneapi/lib/intel-ocl-cpu/libtbb.so.12)'
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: preload
      subject: /opt/oneapi/lib/intel-ocl-cpu/../libstdc++.so.6
      environment:
        like: nothing
        LD_PRELOAD: /opt/oneapi/lib/intel-ocl-cpu/../libstdc++.so.6:/usr/lib/x86_64-linux-gnu/libstdc++.so.6
      devices/0: {name: AMD EPYC, passed: true}
      met/0/library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
    - like: experiment-drop-entry-worked
      subject: /usr/lib/x86_64-linux-gnu/libstdc++.so.6
      environment: {like: nothing, LD_PRELOAD: null}
      devices/0: {name: AMD EPYC, passed: true}
      met/0/library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
  expect:
    verdict: not-ready
    findings:
      - error libstdcxx-too-old:
          evidence:
            - '/usr/lib/x86_64-linux-gnu/libstdc++.so.6: version `CXXABI_1.3.15'' not found (required
              by /opt/oneapi/lib/intel-ocl-cpu/libtbb.so.12)'
          fixes:
            - text: 'Take /usr/lib/x86_64-linux-gnu/libstdc++.so.6 off the library path:'
              command: unset LD_PRELOAD
              env: {LD_PRELOAD: null}
              tried: worked
              seen: [OpenCL then computes right results on AMD EPYC.]
      - error driver-not-loadable@libintelocl.so <- libstdcxx-too-old
      - error no-device <- driver-not-loadable@libintelocl.so

an overlay crashes vulkan (vulkan-implicit-layer):
  like: linux
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      like: vulkan-with-lavapipe
      implicit_layers:
        - name: VK_LAYER_TEST_overlay
          library: /opt/drivers/liboverlay.so
          source: /etc/vulkan/implicit_layer.d/overlay.json
        - name: VK_LAYER_MESA_device_select
          library: libVkLayer_MESA_device_select.so
          source: /usr/share/vulkan/implicit_layer.d/VkLayer_MESA_device_select.json
      devices: []
      listing:
        last: {step: load, subject: /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so}
        outcome: died
        crash:
          like: opencl-sigsegv
          frames:
            '0':
              module: /opt/drivers/liboverlay.so
              offset: '0xab4d'
              build_id: 31ff58f020b3ac38204ae704d7c3773453e92747
            '1':
              module: /opt/drivers/liboverlay.so
              offset: '0xab4d'
              build_id: 31ff58f020b3ac38204ae704d7c3773453e92747
              function: fake::write_through_null()
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: disable-layer
      subject: VK_LAYER_TEST_overlay
      environment: {like: nothing, NO_OVERLAY: '1'}
      api: vulkan
      devices/0: {name: 'llvmpipe (LLVM 15.0.6, 256 bits)', passed: true}
      met: [{kind: alive, key: 'alive:'}]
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

an overlay crashes vulkan (no finding):
  like: linux
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan: {like: vulkan-with-lavapipe}
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    devices: {'vulkan:0': ok}
    ggml: {vulkan: {devices: []}}

bisection finds a culprit that no rule knows:
  like: linux
  facts/apis/opencl:
    like: opencl-with-illegal-and-no-device
    drivers: [{like: opencl-driver-fake}]
    listing:
      last: {step: enumerate, subject: Test platform}
      crash: {like: opencl-sigsegv}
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
  like: linux
  request: {command: devices, level: standard}
  facts/apis/opencl:
    like: opencl-with-one-and-two
    drivers:
      0/listing:
        like: opencl-listing-that-dies-of-sigabrt
        last/subject: /opt/drivers/libone.so
        lacks: [output, output_bytes]
      1/listing:
        like: opencl-listing-that-dies-of-sigabrt
        last/subject: /opt/drivers/libtwo.so
        lacks: [output, output_bytes]
    devices: []
    listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output, output_bytes]}
  facts/experiments:
    - like: experiment-search-worked
      subject: CLUTTER_A1 CLUTTER_Z1
      environment: {like: nothing, CLUTTER_A1: null, CLUTTER_Z1: null}
      devices/0: {name: Test GPU, passed: false}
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

condas loader hides the systems driver:
  like: linux-with-radeon-rx-7900-xt
  facts/variables: {like: nothing, values/LD_LIBRARY_PATH: /opt/conda}
  facts/apis/opencl:
    like: opencl-with-intelocl
    loader: {path: /opt/conda/libOpenCL.so.1, copies/0: /opt/conda/libOpenCL.so.1}
    devices/0: {checks: [{like: ggml-quick-check-that-passes}], lacks: [skipped]}
    listing/result/loader/path: /opt/conda/libOpenCL.so.1
  facts/experiments:
    - like: experiment-register-worked
      kind: vendor-folder
      subject: /etc/OpenCL/vendors/
      environment/OCL_ICD_VENDORS: /etc/OpenCL/vendors/
      met/0/vendor_id: '1002'
    - like: experiment-register-worked
      kind: drop-entry
      subject: /opt/conda
      environment: {like: nothing, LD_LIBRARY_PATH: null}
      met/0/vendor_id: '1002'
    - like: experiment-register-worked
      kind: other-loader
      subject: /lib/x86_64-linux-gnu/libOpenCL.so.1
      environment: {like: nothing, LD_LIBRARY_PATH: '/lib/x86_64-linux-gnC:/work/conda'}
      met/0/vendor_id: '1002'
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-hidden:
          evidence:
            - The loader /opt/conda/libOpenCL.so.1 reads /opt/oneapi/etc/OpenCL/vendors, and not /etc/OpenCL/vendors.
          fixes:
            - text: 'Point the loader at /etc/OpenCL/vendors/:'
              command: export OCL_ICD_VENDORS=/etc/OpenCL/vendors/
              env: {OCL_ICD_VENDORS: /etc/OpenCL/vendors/}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: opencl}]
      - error gpu-unusable@0000:03:00.0 <- opencl-icd-hidden
      - info vulkan-driver-missing@1002
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, The OpenCL loader looks for drivers in the wrong place
        vulkan: not listed, needed, No Vulkan driver is registered for AMD Radeon RX 7900 XT/7900
          XTX
        hip: not listed, not installed

cuda installed off the path:
  like: linux-with-rtx-4090
  facts/apis/cuda: {like: cuda-without-loader}
  facts/experiments:
    - like: experiment-register-worked
      kind: add-folder
      subject: libcuda.so.1
      environment: {like: nothing, LD_LIBRARY_PATH: /usr/local/nvidia/lib64}
      api: cuda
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

ggml would take the first platform although another works (opencl-wrong-platform):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl: {like: opencl-with-clover-and-good}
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
    summary: 'Ready: 1 warning.'

ggml would take the first platform although another works (no finding):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/variables/values/GGML_OPENCL_PLATFORM: Good
  facts/apis/opencl: {like: opencl-with-clover-and-good}
  expect:
    verdict: ready
    findings: []
    runtimes:
      opencl: 3 devices (GPU)
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader
    devices:
      opencl:0: ok, pci:0000:03:00.0
      opencl:1: ok, pci:0000:04:00.0
      opencl:2: ok, pci:0000:03:00.0
    cards: {'pci:0000:03:00.0': {opencl: ok}, 'pci:0000:04:00.0': {opencl: ok}}

ggml would take the first platform although another works (ggml-backend-would-fail):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/variables/values/GGML_OPENCL_PLATFORM: Absent
  facts/apis/opencl: {like: opencl-with-clover-and-good}
  expect:
    verdict: ready
    findings:
      - warning ggml-backend-would-fail@opencl:
          title: ggml's OpenCL backend would exit at start-up
          evidence:
            - GGML_OPENCL_PLATFORM matches no platform.
          fixes:
            - text: 'Take an index or a name from `doctor devices`, or let ggml choose:'
              command: unset GGML_OPENCL_PLATFORM; unset GGML_OPENCL_DEVICE
              env: {GGML_OPENCL_PLATFORM: null, GGML_OPENCL_DEVICE: null}
          about: {api: opencl}
    ggml:
      opencl:
        devices: []
        failure: selection
        message: GGML_OPENCL_PLATFORM matches no platform

lifting a level zero mask makes the machine ready:
  like: linux-with-battlemage-gpu
  facts/pci/gpus: [{like: arc-a770}]
  facts/apis/opencl/devices/0/driver_version: 1.2.3
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0
    cards:
      pci:0000:03:00.0:
        opencl: ok
        level_zero: ok
        vulkan: not listed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, not installed

no driver at all is not hidden:
  like: linux-with-radeon-rx-7900-xt
  request/devices: ['opencl:gpu']
  facts/apis: {like: nothing, opencl: {like: opencl-without-driver}}
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-missing@1002
      - error requirement-unmet@opencl:gpu <- opencl-icd-missing@1002
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for AMD Radeon RX 7900 XT/7900
          XTX

no experiment renumbers the cards under a mask:
  like: linux-with-two-rtx-4090
  facts/variables/values/CUDA_DEVICE_ORDER: PCI_BUS_ID
  facts/apis:
    opencl: {like: opencl-with-pocl}
    cuda/devices/0/checks/0:
      result: {outcomes: {}, cases/passed: 0}
      last/step: context
      outcome: died
      crash: {like: ggml-sigabrt}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@cuda:libcuda.so.1
      - info device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

one mask on two real drivers is one finding:
  like: linux-with-iris-xe-graphics
  request/strict: false
  facts/variables/values:
    NEOReadDebugKeys: '1'
    ProductFamilyOverride: tgllp
    SetCommandStreamReceiver: '1'
    ZE_AFFINITY_MASK: '5'
  facts/pci/gpus/0:
    device_id: ff20
    name: Intel GPU
    name_is_generic: true
    lacks: [family, discrete, legacy, first_kernel]
  facts/libraries/copies:
    libigc.so.1: [/usr/lib/x86_64-linux-gnu/libigc.so.1.0.1]
    libigc.so.2: []
    libigdfcl.so.1: [/usr/lib/x86_64-linux-gnu/libigdfcl.so.1.0.1]
    libigdfcl.so.2: []
    libigdgmm.so.12: [/usr/lib/x86_64-linux-gnu/libigdgmm.so.12.3.0]
    libEGL.so.1: [/usr/lib/x86_64-linux-gnu/libEGL.so.1.1.0]
    libstdc++.so.6: [/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30]
  facts/apis:
    opencl: {like: opencl-with-igdrcl-and-no-device}
    level_zero: {like: level-zero-with-ze-intel-gpu-and-no-device}
  facts/experiments:
    - like: experiment-register-worked
      kind: unset
      subject: ZE_AFFINITY_MASK
      environment: {like: nothing, ZE_AFFINITY_MASK: null}
      lists_only: true
      devices/0: {name: 'Intel(R) Graphics [0xff20]', passed: false}
      met/0/vendor_id: '8086'
      lacks: [other_drivers]
    - like: experiment-register-worked
      kind: unset
      subject: ZE_AFFINITY_MASK
      environment: {like: nothing, ZE_AFFINITY_MASK: null}
      lists_only: true
      api: level_zero
      devices/0: {name: 'Intel(R) Graphics [0xff20]', passed: false}
      met/0/vendor_id: '8086'
      lacks: [other_drivers]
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

pocl without its linker is no source error:
  like: linux
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-dies-of-sigabrt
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
      output_bytes: 235
  facts/experiments:
    - like: experiment-control-failed
      devices/0: {name: pthread-AMD EPYC, type: cpu}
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
            library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
            case: matmul q4_0 m=33 n=3 k=96

the driver that breaks the others is hidden:
  like: linux
  facts/variables/values/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2
  facts/apis/opencl: {drivers/0/source: OCL_ICD_VENDORS, lacks: [vendor_folder]}
  expect: {verdict: ready, cpu_only: true, findings: []}
