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
  library: /opt/app/lib/libggml-cpu.so.0
  memory_free_measured: false
  as_given: true
  driver: /opt/app/lib/libggml-cpu.so.0
  checks: [{like: quick-check-that-passes}]

ggml-device-cuda:
  id: ggml:CUDA0
  api: ggml
  label: CUDA0
  name: Test GPU
  type: gpu
  backend: cuda
  library: /opt/app/bin/libggml-cuda.so
  vendor_id: 10de
  memory_total: 8589934592
  memory_free: 4294967296
  memory_free_measured: true
  pci: '0000:03:00.0'
  as_given: true
  driver: /opt/app/bin/libggml-cuda.so
  checks:
    - like: quick-check-that-passes
      result/loaded: true
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so

ggml-device-vulkan:
  id: ggml:Vulkan0
  api: ggml
  label: Vulkan0
  name: Test GPU
  type: gpu
  backend: vulkan
  library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
  memory_total: 8589934592
  memory_free: 4294967296
  memory_free_measured: true
  pci: '0000:03:00.0'
  as_given: true
  driver: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
  checks: [{like: quick-check-that-passes}]

level-zero-device-intel-graphics-0xff20:
  id: level_zero:0
  api: level_zero
  type: gpu
  name: Intel(R) Graphics [0xff20]
  vendor_id: '8086'
  device_id: ff20
  uuid: <uuid-1>
  integrated: true
  largest_allocation: 4294959104
  api_version: '1.3'
  driver_version: 1.3.24595
  memory_total: 13743894528
  largest_work_group: 512
  fp16: true
  spirv_versions: []
  memory_free_measured: false
  as_given: true
  driver: libze_intel_gpu.so.1
  skipped: '`doctor devices` runs no kernel'

opencl-device-a770:
  like: opencl-device-test-gpu
  name: Intel A770
  pci: '0000:03:00.0'
  platform: Arc
  library: /opt/drivers/libarc.so
  driver: /opt/drivers/libarc.so
  skipped: '`doctor devices` runs no kernel'
  lacks: [checks]

opencl-device-intel-graphics-0xff20:
  id: opencl:0
  api: opencl
  type: gpu
  name: Intel(R) Graphics [0xff20]
  driver_version: 22.43.24595
  api_version: OpenCL 3.0 NEO
  non_uniform_work_groups: true
  newest_opencl_c: '3.0'
  uuid: <uuid-1>
  vendor_id: '8086'
  device_id: ff20
  integrated: true
  memory_total: 13743894528
  largest_allocation: 4294959104
  sub_buffer_alignment: 128
  fp16: true
  sub_groups: true
  sub_group_shuffle: true
  spirv_versions: []
  largest_work_group: 512
  platform: Intel(R) OpenCL HD Graphics
  platform_index: 0
  library: /usr/lib/intel-opencl/libigdrcl.so
  memory_free_measured: false
  as_given: true
  driver: /usr/lib/intel-opencl/libigdrcl.so
  skipped: '`doctor devices` runs no kernel'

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
  library: /usr/lib/libpocl.so.2
  driver: /usr/lib/libpocl.so.2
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
  checks: [{like: quick-check-that-passes}]

sycl-device-epyc:
  id: sycl:0
  api: sycl
  type: cpu
  name: AMD EPYC
  driver_version: 2026.20.1.0.12_160000
  vendor_id: '8086'
  platform: Intel(R) OpenCL
  platform_index: 0
  backend: opencl
  is_default: true
  memory_free_measured: false
  as_given: true
  driver: libsycl.so.8
  skipped: doctor has no kernels for this API

sycl-device-intel-graphics-0xff20:
  id: sycl:0
  api: sycl
  type: gpu
  name: Intel(R) Graphics [0xff20]
  driver_version: 1.3.24595
  vendor_id: '8086'
  platform: Intel(R) oneAPI Unified Runtime over Level-Zero
  platform_index: 0
  backend: level_zero
  is_default: true
  memory_free_measured: false
  as_given: true
  driver: libsycl.so.8
  skipped: '`doctor devices` runs no kernel'

tried-cpu-failed:
  like: tried-cpu-listed
  failed: true

tried-cpu-listed:
  like: tried-cpu-passed
  passed: false

tried-cpu-passed:
  name: pthread-AMD EPYC
  type: cpu
  passed: true
  failed: false

tried-gpu-failed:
  name: Test GPU
  type: gpu
  passed: false
  failed: true

tried-gpu-listed:
  like: tried-gpu-failed
  failed: false

tried-gpu-passed:
  like: tried-gpu-failed
  passed: true
  failed: false

vulkan-device-test-gpu:
  id: vulkan:0
  api: vulkan
  type: gpu
  name: Test GPU
  vendor_id: '1002'
  integrated: false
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
  memory_free_measured: false
  as_given: true
  driver: /opt/drivers/libvulkan_radeon.so
  checks: [{like: cuda-quick-check-that-passes}]

windows-ggml-device-cpu:
  like: ggml-device-cpu
  library: C:/work/app/ggml-cpu-x64.dll
  driver: C:/work/app/ggml-cpu-x64.dll

windows-opencl-device-rtx-3060:
  like: opencl-device-a770
  id: opencl:2
  name: NVIDIA GeForce RTX 3060
  vendor_id: 10de
  memory_total: 0
  largest_allocation: -2147483648
  platform: OpenCLOn12
  platform_index: 2
  library: C:/work/drivers/OpenCLOn12.dll
  driver: C:/work/drivers/OpenCLOn12.dll
  skipped: it goes through Direct3D 12, and a GPU's own driver is there
  lacks: [pci]
