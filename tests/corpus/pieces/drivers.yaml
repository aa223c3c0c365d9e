# Loaders, and items of an API's drivers.

ggml-driver-blas:
  like: ggml-driver-cpu
  library: /opt/llama-9222/lib/libggml-blas.so.0
  path: /opt/llama-9222/lib/libggml-blas.so.0
  backend: blas
  files: [/opt/llama-9222/lib/libggml-blas.so.0]
  listing/result:
    loader/path: /opt/llama-9222/lib/libggml-base.so.0
    version: 0.12.0
    registered/0: {library: /opt/llama-9222/lib/libggml-blas.so.0, backend: blas}

ggml-driver-cpu:
  library: /opt/whisper/lib/libggml-cpu.so.0
  path: /opt/whisper/lib/libggml-cpu.so.0
  backend: cpu
  plugin: false
  files: [/opt/whisper/lib/libggml-cpu.so.0]
  listing:
    result:
      loaded: true
      loader/path: /opt/whisper/lib/libggml-base.so.0
      version: 0.9.5
      registered:
        - api_version: 2
          library: /opt/whisper/lib/libggml-cpu.so.0
          backend: cpu
          device_count: 1
    outcome: finished

ggml-driver-cuda:
  like: ggml-driver-cpu
  library: /opt/app/bin/libggml-cuda.so
  path: /opt/app/bin/libggml-cuda.so
  backend: cuda
  plugin: true
  files: [/opt/app/bin/libggml-cuda.so]
  listing/result:
    files: [{path: /opt/app/bin/libggml-cuda.so}]
    registered/0: {library: /opt/app/bin/libinner.so, backend: cuda}

ggml-driver-hip:
  like: ggml-driver-vulkan
  library: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  path: /opt/ollama/lib/ollama/gpu/libggml-hip.so
  backend: hip
  files: [/opt/ollama/lib/ollama/gpu/libggml-hip.so]
  listing/result:
    files/0/path: /opt/ollama/lib/ollama/gpu/libggml-hip.so
    registered/0: {library: /opt/ollama/lib/ollama/gpu/libggml-hip.so, backend: hip}

ggml-driver-sycl:
  like: ggml-driver-cuda
  library: /opt/app/bin/libggml-sycl.so
  path: /opt/app/bin/libggml-sycl.so
  backend: sycl
  files: [/opt/app/bin/libggml-sycl.so]
  listing/result:
    files: [{path: /opt/app/bin/libggml-sycl.so, score: 1}]
    registered/0: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}

ggml-driver-vulkan:
  like: ggml-driver-sycl
  library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
  path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
  backend: vulkan
  files: [/opt/ollama/lib/ollama/vulkan/libggml-vulkan.so]
  listing/result:
    loader/path: /opt/ollama/lib/ollama/libggml-base.so.0
    files/0/path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
    registered/0: {library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, backend: vulkan}

level-zero-driver-ze-intel-gpu:
  library: libze_intel_gpu.so.1
  path: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1

level-zero-loader-absent:
  name: libze_loader.so.1
  has_init_drivers: false

opencl-driver-bad:
  like: opencl-driver-good
  library: /opt/drivers/libbad.so
  source: /etc/OpenCL/vendors/libbad.so.icd
  path: /opt/drivers/libbad.so
  listing/result/platforms/0: {library: /opt/drivers/libbad.so, name: Other}

opencl-driver-fake:
  library: /opt/drivers/libfake.so
  source: /etc/OpenCL/vendors/libfake.so.icd
  path: /opt/drivers/libfake.so

opencl-driver-gone:
  like: opencl-driver-bad
  library: /nowhere/libgone.so
  source: /etc/OpenCL/vendors/libgone.so.icd
  listing/result:
    init_error:
      step: load
      subject: /nowhere/libgone.so
      call: clGetPlatformIDs
      code: -1001
      name: CL_PLATFORM_NOT_FOUND_KHR
    driver_error: '/nowhere/libgone.so: cannot open shared object file: No such file or directory'
    lacks: [platforms]
  lacks: [path]

opencl-driver-good:
  library: /opt/drivers/libgood.so
  source: /etc/OpenCL/vendors/libgood.so.icd
  path: /opt/drivers/libgood.so
  listing:
    result:
      loader/path: /lib/x86_64-linux-gnu/libOpenCL.so.1
      platforms: [{library: /opt/drivers/libgood.so, name: Good, version: OpenCL 3.0 test}]
    outcome: finished

opencl-driver-igdrcl:
  library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
  source: /etc/OpenCL/vendors/libigdrcl.so.icd
  path: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so

opencl-driver-intelocl:
  library: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so
  source: /opt/oneapi/etc/OpenCL/vendors/intel-ocl-cpu.icd
  path: /opt/oneapi/lib/intel-ocl-cpu/libintelocl.so.2026.20.1.0

opencl-driver-one:
  like: opencl-driver-bad
  library: /opt/drivers/libone.so
  source: /etc/OpenCL/vendors/libone.so.icd
  path: /opt/drivers/libone.so
  listing/result/platforms/0: {library: /opt/drivers/libone.so, name: Test platform}

opencl-loader-khronos:
  name: libOpenCL.so.1
  path: /home/user/old/libOpenCL.so.1
  real_path: /home/user/old/libOpenCL.so.1
  copies: [/home/user/old/libOpenCL.so.1, /lib/x86_64-linux-gnu/libOpenCL.so.1]
  kind: Khronos
  vendor_folder: /etc/OpenCL/vendors

vulkan-driver-lavapipe:
  library: /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so
  source: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
  path: /usr/lib/x86_64-linux-gnu/libvulkan_lvp.so

vulkan-driver-vulkan-radeon:
  library: /opt/drivers/libvulkan_radeon.so
  source: /usr/share/vulkan/icd.d/libvulkan_radeon.so.json
  path: /opt/drivers/libvulkan_radeon.so
