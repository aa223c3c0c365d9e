# Loaders, and items of an API's drivers.

ggml-driver-blas:
  library: /opt/app/lib/libggml-blas.so.0
  path: /opt/app/lib/libggml-blas.so.0
  backend: blas
  plugin: false
  files: [/opt/app/lib/libggml-blas.so.0]
  listing:
    result:
      loaded: true
      registered:
        - api_version: 2
          library: /opt/app/lib/libggml-blas.so.0
          backend: blas
          device_count: 1
    outcome: finished

ggml-driver-cpu:
  library: /opt/app/lib/libggml-cpu.so.0
  path: /opt/app/lib/libggml-cpu.so.0
  backend: cpu
  plugin: false
  files: [/opt/app/lib/libggml-cpu.so.0]
  listing:
    result:
      loaded: true
      registered:
        - api_version: 2
          library: /opt/app/lib/libggml-cpu.so.0
          backend: cpu
          device_count: 1
    outcome: finished

ggml-driver-cuda:
  library: /opt/app/bin/libggml-cuda.so
  path: /opt/app/bin/libggml-cuda.so
  backend: cuda
  plugin: true
  files: [/opt/app/bin/libggml-cuda.so]
  listing:
    result:
      loaded: true
      files: [{path: /opt/app/bin/libggml-cuda.so}]
      registered:
        - api_version: 2
          library: /opt/app/bin/libinner.so
          backend: cuda
          device_count: 1
    outcome: finished

ggml-driver-hip:
  library: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  path: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  backend: hip
  plugin: true
  files: [/opt/ollama/lib/ollama/gpu/libggml-hip.so]
  listing:
    result:
      loaded: true
      files: [{path: /opt/ollama/lib/ollama/gpu/libggml-hip.so, score: 1}]
      registered:
        - api_version: 2
          library: /opt/ollama/lib/ollama/gpu/libggml-hip.so
          backend: hip
          device_count: 1
    outcome: finished

ggml-driver-sycl:
  library: /opt/app/bin/libggml-sycl.so
  path: /opt/app/bin/libggml-sycl.so
  backend: sycl
  plugin: true
  files: [/opt/app/bin/libggml-sycl.so]
  listing:
    result:
      loaded: true
      files: [{path: /opt/app/bin/libggml-sycl.so, score: 1}]
      registered:
        - api_version: 2
          library: /opt/app/bin/libggml-sycl.so
          backend: sycl
          device_count: 1
    outcome: finished

ggml-driver-vulkan:
  library: /opt/app/lib/libggml-vulkan.so.0
  path: /opt/app/lib/libggml-vulkan.so.0
  backend: vulkan
  plugin: false
  files: [/opt/app/lib/libggml-vulkan.so.0]
  listing:
    result: {loaded: true, declined: its ggml_backend_vk_reg returns nothing}
    outcome: finished

level-zero-driver-ze-intel-gpu:
  library: libze_intel_gpu.so.1
  path: /usr/lib/libze_intel_gpu.so.1

msvcp140-dll:
  path: /opt/app/msvcp140.dll
  version: 14.29.30139.0
  locks: true
  name: msvcp140.dll
  place: before
  toolset: {version: '14.29', path: /opt/app/locker.exe}

opencl-driver-amdocl64:
  library: /usr/lib/libamdocl64.so
  source: /etc/OpenCL/vendors/libamdocl64.so.icd
  path: /usr/lib/libamdocl64.so

opencl-driver-clover:
  like: opencl-driver-cpu
  library: /opt/drivers/libclover.so
  source: /etc/OpenCL/vendors/libclover.so.icd
  path: /opt/drivers/libclover.so
  listing/result/platforms/0: {library: /opt/drivers/libclover.so, name: Clover}

opencl-driver-cpu:
  library: /opt/drivers/libcpu.so
  source: /etc/OpenCL/vendors/libcpu.so.icd
  path: /opt/drivers/libcpu.so
  listing:
    result:
      loader/path: /lib/libOpenCL.so.1
      platforms: [{library: /opt/drivers/libcpu.so, name: Host, version: OpenCL 3.0 test}]
    outcome: finished

opencl-driver-fake:
  library: /opt/drivers/libfake.so
  source: /etc/OpenCL/vendors/libfake.so.icd
  path: /opt/drivers/libfake.so

opencl-driver-faulty:
  like: opencl-driver-cpu
  library: /opt/drivers/libfaulty.so
  source: /etc/OpenCL/vendors/libfaulty.so.icd
  path: /opt/drivers/libfaulty.so
  listing/result/platforms/0: {library: /opt/drivers/libfaulty.so, name: Test platform}

opencl-driver-igdrcl:
  library: /usr/lib/intel-opencl/libigdrcl.so
  source: /etc/OpenCL/vendors/libigdrcl.so.icd
  path: /usr/lib/intel-opencl/libigdrcl.so

opencl-driver-intelocl:
  library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
  source: /opt/oneapi/etc/OpenCL/vendors/intel-ocl-cpu.icd
  path: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so.2026.20.1.0

opencl-driver-nvidia-opencl:
  library: /usr/lib/libnvidia-opencl.so.1
  source: /etc/OpenCL/vendors/libnvidia-opencl.so.1.icd
  path: /usr/lib/libnvidia-opencl.so.1

opencl-driver-pocl:
  library: /usr/lib/libpocl.so.2
  source: /etc/OpenCL/vendors/pocl.icd
  path: /usr/lib/libpocl.so.2.10.0

opencl-loader-khronos:
  name: libOpenCL.so.1
  path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
  real_path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1.0.0
  copies:
    - /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
    - /lib/libOpenCL.so.1
  kind: Khronos
  vendor_folder: /etc/OpenCL/vendors

vcruntime140-dll:
  path: C:/work/Größe 模型/vcruntime140.dll
  version: 14.44.35208.0
  name: vcruntime140.dll
  place: before
  toolset: {version: '14.44', path: 'C:/work/Größe 模型/ggml-base.dll'}

vulkan-driver-lavapipe:
  library: /usr/lib/libvulkan_lvp.so
  source: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
  path: /usr/lib/libvulkan_lvp.so

vulkan-driver-vulkan-radeon:
  library: /opt/drivers/libvulkan_radeon.so
  source: /usr/share/vulkan/icd.d/libvulkan_radeon.so.json
  path: /opt/drivers/libvulkan_radeon.so

windows-ggml-driver-sycl:
  like: ggml-driver-sycl
  library: C:/work/app/ggml-sycl.dll
  path: C:/work/app/ggml-sycl.dll
  files: ['C:/work/app/ggml-sycl.dll']
  listing/result:
    files: [{path: 'C:/work/app/ggml-sycl.dll'}]
    declined: its ggml_backend_init returns nothing
    lacks: [registered]
