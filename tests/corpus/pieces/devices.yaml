# Items of an API's devices.

cuda-device-test-gpu:
  id: cuda:0
  api: cuda
  type: gpu
  vendor_id: 10de
  name: Test GPU
  memory_total: 8589934592
  pci: '0000:03:00.0'
  api_version: '13.0'
  architecture: sm_0
  integrated: false
  fp16: false
  largest_work_group: 0
  memory_free_measured: false
  as_given: true
  driver: libcuda.so.1
  checks: [{like: cuda-quick-check-that-passes}]

ggml-device-cpu:
  id: ggml:CPU
  api: ggml
  label: CPU
  name: AMD EPYC
  type: cpu
  backend: cpu
  library: /opt/whisper/lib/libggml-cpu.so.0
  memory_free_measured: false
  as_given: true
  driver: /opt/whisper/lib/libggml-cpu.so.0
  checks: [{like: ggml-quick-check-that-passes}]

ggml-device-cuda:
  like: cuda-device-test-gpu
  id: ggml:CUDA0
  api: ggml
  label: CUDA0
  backend: cuda
  library: /opt/app/bin/libggml-cuda.so
  memory_free: 4294967296
  memory_free_measured: true
  driver: /opt/app/bin/libggml-cuda.so
  checks:
    - like: ggml-quick-check-that-fails
      result: {cases/passed: 2, lacks: [error_counts, errors, outcomes]}
  lacks: [api_version, architecture, integrated, fp16, largest_work_group]

ggml-device-sycl:
  like: ggml-device-cuda
  id: ggml:SYCL0
  label: SYCL0
  backend: sycl
  library: /opt/app/bin/libggml-sycl.so
  driver: /opt/app/bin/libggml-sycl.so
  checks: [{like: ggml-quick-check-that-passes}]
  lacks: [vendor_id]

ggml-device-vulkan:
  like: ggml-device-sycl
  id: ggml:Vulkan0
  label: Vulkan0
  backend: vulkan
  library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
  driver: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so

opencl-device-a770:
  like: opencl-device-test-gpu
  name: Intel A770
  pci: '0000:03:00.0'
  platform: Arc
  library: /opt/drivers/libarc.so
  driver: /opt/drivers/libarc.so
  skipped: '`doctor devices` runs no kernel'
  lacks: [checks]

opencl-device-good:
  like: opencl-device-test-gpu
  name: Good
  pci: '0000:03:00.0'
  library: /usr/local/lib/libgood.so
  driver: /usr/local/lib/libgood.so

opencl-device-pocl:
  like: opencl-device-test-gpu
  type: cpu
  name: pthread-AMD EPYC
  driver_version: 3.1+debian
  api_version: OpenCL 3.0 PoCL
  integrated: true
  memory_total: 23622320128
  largest_allocation: 8589934592
  largest_work_group: 4096
  platform: Portable Computing Language
  library: /usr/lib/x86_64-linux-gnu/libpocl.so.2
  driver: /usr/lib/x86_64-linux-gnu/libpocl.so.2
  lacks: [vendor_id]

opencl-device-test-gpu:
  id: opencl:0
  api: opencl
  type: gpu
  name: Test GPU
  driver_version: 1.2.3
  api_version: OpenCL 3.0 test
  non_uniform_work_groups: false
  newest_opencl_c: '3.0'
  vendor_id: abcd
  memory_total: 8589934592
  largest_allocation: 2147483648
  sub_buffer_alignment: 128
  fp16: false
  sub_groups: false
  sub_group_shuffle: false
  spirv_versions: []
  largest_work_group: 256
  platform: Test platform
  platform_index: 0
  library: /opt/drivers/libfake.so
  memory_free_measured: false
  as_given: true
  driver: /opt/drivers/libfake.so
  checks: [{like: ggml-quick-check-that-passes}]

vulkan-device-test-gpu:
  like: cuda-device-test-gpu
  id: vulkan:0
  api: vulkan
  vendor_id: '1002'
  api_version: '1.3'
  largest_work_group: 1024
  shared_memory: 32768
  storage_16_bit: false
  uuid: <uuid-1>
  platform: llvmpipe
  driver_version: Mesa 22.3.6 (LLVM 15.0.6)
  largest_allocation: 2147483648
  driver_id: 3
  fp16: true
  memory_total: 2147483648
  driver: /opt/drivers/libvulkan_radeon.so
  lacks: [pci, architecture]
