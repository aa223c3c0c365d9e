# Whether an app has code for this machine's cards and processor.

cuda code against the card and its driver (75/8.7-12-12040):
  like: linux-with-rtx-4090
  request: {app: /opt/app/program, devices: [cuda]}
  facts/app: {like: program-with-cuda}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices/0: {api_version: '12.4', architecture: sm_89, fp16: true}
    ggml: {like: ggml-without-driver}
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-mismatch@cuda:0:
          title: NVIDIA's driver is too old for program
          evidence:
            - The driver supports CUDA 12.4.
            - /opt/app/program has code for sm_75 (PTX 8.7).
            - Only PTX suits Test GPU (sm_89), and the driver cannot compile that version.
          fixes:
            - {text: Update NVIDIA's driver.}
            - {text: Or use a build for CUDA 12.4 or earlier.}
            - text: Rebuild with -DCMAKE_CUDA_ARCHITECTURES=89, with a toolkit that supports it.
          about: {api: ggml, card: 'pci:0000:03:00.0'}
      - info app-not-tested
    summary: 'Not ready: 1 error. Narrowed by --device cuda.'

cuda code against the card and its driver (75 90a 90/8.7-12-12080):
  like: linux-with-rtx-4090
  request: {app: /opt/app/program, devices: [cuda]}
  facts/app:
    like: program-with-cuda
    backends/0/device_code/targets:
      - {target: sm_75, format: cubin}
      - {target: sm_90a, format: cubin}
      - {target: sm_90, format: PTX, ptx_version: '8.7'}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices/0: {api_version: '12.8', architecture: sm_89, fp16: true}
    ggml: {like: ggml-without-driver}
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error gpu-arch-not-built@cuda:0:
          title: program has no code for Test GPU
          evidence:
            - The card is sm_89.
            - /opt/app/program has code for sm_75, sm_90a, sm_90 (PTX 8.7).
          fixes:
            - text: Rebuild with -DCMAKE_CUDA_ARCHITECTURES=89, with a toolkit that supports it.
          about: {api: ggml, card: 'pci:0000:03:00.0'}
      - info app-not-tested

cuda code against the card and its driver (75/8.7-12-12080):
  like: linux-with-rtx-4090
  request: {app: /opt/app/program, devices: [cuda]}
  facts/app: {like: program-with-cuda}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices/0: {api_version: '12.8', architecture: sm_89, fp16: true}
    ggml: {like: ggml-without-driver}
  lacks: [facts/libraries]
  expect:
    verdict: unknown
    findings:
      - info app-not-tested (unsettled):
          evidence:
            - /opt/app/program has no ggml in it, and links none.
          fixes:
            - text: 'Run it under doctor, with its usual arguments:'
              command: doctor run -- /opt/app/program
            - text: If it opens ggml later, as Python does, give --app the folder of that package
                or library.
    summary: 'Unknown: none of the app''s kernels ran. Narrowed by --device cuda.'

ollama wants the cards very architecture (75/8.7-listed):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
      device_code: {targets: [{target: sm_75, format: PTX, ptx_version: '8.7'}], complete: true}
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    cuda/devices/0: {api_version: '12.8', architecture: sm_89, fp16: true}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        backend: cuda
        files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          registered/0: {library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, backend: cuda}
      devices/1:
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        checks: [{like: ggml-quick-check-that-passes}]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning app-runs-on-cpu:
          evidence:
            - '/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so: ollama leaves it out, since this backend
              was not built for it.'
          fixes:
            - text: Take a build for CUDA or Vulkan, or configure yours with -DGGML_CUDA=ON or -DGGML_VULKAN=ON.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollama wants the cards very architecture (75/8.7 89-ok):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
      device_code:
        targets:
          - {target: sm_75, format: PTX, ptx_version: '8.7'}
          - {target: sm_89, format: cubin}
        complete: true
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    cuda/devices/0: {api_version: '12.8', architecture: sm_89, fp16: true}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        backend: cuda
        files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          registered/0: {library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, backend: cuda}
      devices/1:
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        checks: [{like: ggml-quick-check-that-passes}]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a second card without code is an error where ggml would use it (gpu-arch-not-built and app-not-tested):
  like: linux-with-two-rtx-4090
  request: {app: /opt/app/program, devices: [cuda]}
  facts/app:
    like: program-with-cuda
    backends/0/device_code/targets: [{target: sm_89, format: cubin}]
  facts/variables: {like: nothing, values: {}}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices:
        '0': {api_version: '12.8', architecture: sm_89, fp16: true}
        '1':
          like: cuda-device-test-gpu
          id: cuda:1
          pci: '0000:04:00.0'
          api_version: '12.8'
          architecture: sm_61
          fp16: true
    ggml: {like: ggml-without-driver}
  lacks: [facts/libraries]
  expect:
    verdict: unknown
    findings:
      - warning gpu-arch-not-built@cuda:1
      - info app-not-tested (unsettled)
    summary: 'Unknown: none of the app''s kernels ran, 1 warning. Narrowed by --device cuda.'

a second card without code is an error where ggml would use it (gpu-arch-not-built and backend-skipped):
  like: linux-with-two-rtx-4090
  request: {app: /home/user/ggml/libggml-cuda.so, devices: [cuda]}
  facts/app:
    host: /home/user/ggml/libggml-base.so.0
    path: /home/user/ggml/libggml-cuda.so
    backends:
      - like: sycl-backend
        name: cuda
        path: /home/user/ggml/libggml-cuda.so
        device_code/targets: [{target: sm_89, format: cubin}]
    problems: []
    hazards: []
    base: /home/user/ggml/libggml-base.so.0
    plugin_folder: /home/user/ggml
    linkage: plugins
  facts/variables: {like: nothing, values: {}}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices:
        '0': {api_version: '12.8', architecture: sm_89, fp16: true}
        '1':
          like: cuda-device-test-gpu
          id: cuda:1
          pci: '0000:04:00.0'
          api_version: '12.8'
          architecture: sm_61
          fp16: true
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /home/user/ggml/libggml-base.so.0
      drivers:
        - like: ggml-driver-cuda
          library: /home/user/ggml/libggml-cuda.so
          path: /home/user/ggml/libggml-cuda.so
          files: [/home/user/ggml/libggml-cuda.so]
          listing/result:
            like: nothing
            loaded: true
            loader/path: /home/user/ggml/libggml-base.so.0
            files: [{path: /home/user/ggml/libggml-cuda.so}]
            declined: its ggml_backend_init returns nothing
      devices: []
      listing/result: {loader/path: /home/user/ggml/libggml-base.so.0, lacks: [version]}
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error gpu-arch-not-built@cuda:1
      - error backend-skipped@cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - error app-misses-gpu@pci:0000:04:00.0 <- backend-skipped@cuda
      - info app-not-tested
    summary: 'Not ready: 2 errors. Narrowed by --device cuda.'

a second card without code is an error where ggml would use it (backend-skipped and device-mask-variable):
  like: linux-with-two-rtx-4090
  request: {app: /home/user/ggml/libggml-cuda.so, devices: [cuda]}
  facts/app:
    host: /home/user/ggml/libggml-base.so.0
    path: /home/user/ggml/libggml-cuda.so
    backends:
      - like: sycl-backend
        name: cuda
        path: /home/user/ggml/libggml-cuda.so
        device_code/targets: [{target: sm_89, format: cubin}]
    problems: []
    hazards: []
    base: /home/user/ggml/libggml-base.so.0
    plugin_folder: /home/user/ggml
    linkage: plugins
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices/0: {api_version: '12.8', architecture: sm_89, fp16: true}
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /home/user/ggml/libggml-base.so.0
      drivers:
        - like: ggml-driver-cuda
          library: /home/user/ggml/libggml-cuda.so
          path: /home/user/ggml/libggml-cuda.so
          files: [/home/user/ggml/libggml-cuda.so]
          listing/result:
            like: nothing
            loaded: true
            loader/path: /home/user/ggml/libggml-base.so.0
            files: [{path: /home/user/ggml/libggml-cuda.so}]
            declined: its ggml_backend_init returns nothing
      devices: []
      listing/result: {loader/path: /home/user/ggml/libggml-base.so.0, lacks: [version]}
  facts/experiments:
    - {like: experiment-unset-failed, api: ggml, devices: []}
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error backend-skipped@cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info device-mask-variable@CUDA_VISIBLE_DEVICES
      - info app-not-tested

a static library linked without its device code:
  like: linux-unloaded-with-app
  request/app: /home/user/broken
  facts/app:
    like: app-with-sycl
    program: /home/user/broken
    host: /home/user/broken
    path: /home/user/broken
    backends/0:
      path: /home/user/broken
      device_code/missing:
        - file: /home/user/broken
          has_images: false
          count: 4
          kernels:
            - symbol: _ZTSZL19get_rows_sycl_floatIN4sycl3_V16detail9half_impl4halfEEvRNS1_5queueEPKT_PfEUlNS1_7nd_itemILi1EEEE_
              name: get_rows_sycl_float<sycl::_V1::detail::half_impl::half>(sycl::_V1::queue&, sycl::_V1::detail::half_impl::half
                const*, float*)::{lambda(sycl::_V1::nd_item<1>)#1}
            - symbol: _ZTSN4sycl3_V16detail19__pf_kernel_wrapperI10scale_rowsEE
              name: sycl::_V1::detail::__pf_kernel_wrapper<scale_rows>
            - {symbol: _ZTS10scale_rows, name: scale_rows}
            - {symbol: _ZTS7add_one, name: add_one}
    problems: []
    sycl_runtimes: [{parts: [], name: libsycl.so.8}]
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      like: level-zero-with-ze-intel-gpu
      drivers: []
      devices: []
      lacks: [listing, measuring]
    sycl: {like: sycl-with-sycl-unloaded}
    ggml/loader/path: /home/user/broken
  expect:
    verdict: not-ready
    findings:
      - error sycl-device-code-not-linked@broken:
          title: broken lacks 4 SYCL kernels that it launches
          evidence:
            - '/home/user/broken has no device image: it was compiled with -fsycl, and linked without.'
            - 'Missing: get_rows_sycl_float<sycl::_V1::detail::half_impl::half>(sycl::_V1::queue&,
              sycl::_V1::detail::half_impl::half const*, float*)::{lambda(sycl::_V1::nd_item<1>)#1}'
            - 'Missing: sycl::_V1::detail::__pf_kernel_wrapper<scale_rows>'
            - 'Missing: scale_rows'
            - And 1 more.
          fixes:
            - text: Link the final program or shared library with `icpx -fsycl`, and give it every
                object and static library that has kernels.
          about: {api: ggml}

an override that names an architecture without code:
  like: linux-with-radeon-rx-7900-xt-and-app
  facts/app/backends/0/device_code/targets: [{target: gfx1100}]
  facts/variables/values/HSA_OVERRIDE_GFX_VERSION: 9.0.0
  facts/apis/hip/devices/0/architecture: gfx900
  expect:
    verdict: not-ready
    findings:
      - error gpu-arch-not-built@hip:0:
          evidence:
            - The card is gfx900.
            - HSA_OVERRIDE_GFX_VERSION=9.0.0 makes it pass for that.
            - /opt/app/program has code for gfx1100.
          fixes:
            - text: 'Let the card be what it is:'
              command: unset HSA_OVERRIDE_GFX_VERSION
              env: {HSA_OVERRIDE_GFX_VERSION: null}
      - info gpu-not-tested@pci:0000:03:00.0
      - info app-not-tested

hip code against the card (gpu-not-tested and app-not-tested):
  like: linux-with-radeon-rx-7900-xt-and-app
  facts/app/backends/0/device_code/targets: [{target: gfx1030}, {target: gfx11-generic}, {target: 'gfx90a:xnack+'}]
  facts/apis/hip/devices/0/architecture: gfx1103
  expect:
    verdict: unknown
    findings:
      - info gpu-not-tested@pci:0000:03:00.0
      - info app-not-tested (unsettled)

hip code against the card (gpu-arch-not-built and gpu-not-tested):
  like: linux-with-radeon-rx-7900-xt-and-app
  facts/app/backends/0/device_code/targets: [{target: gfx1030}, {target: gfx11-generic}, {target: 'gfx90a:xnack+'}]
  expect:
    verdict: not-ready
    findings:
      - error gpu-arch-not-built@hip:0:
          fixes:
            - text: 'Have it pass for a close relative, for which there is code:'
              command: export HSA_OVERRIDE_GFX_VERSION=10.3.0
              env: {HSA_OVERRIDE_GFX_VERSION: 10.3.0}
            - {text: Rebuild with -DGPU_TARGETS=gfx1032.}
      - info gpu-not-tested@pci:0000:03:00.0
      - info app-not-tested

images that cannot be read are no fault:
  like: linux-unloaded-with-app
  request/app: /home/user/program
  facts/app:
    program: /home/user/program
    host: /home/user/program
    path: /home/user/program
    backends: [{like: cuda-backend, name: sycl, path: /home/user/program, plugin: false}]
    hazards: []
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/oneapi/lib/libsycl.so.8.0.0
            soname: libsycl.so.8
          - name: libur_loader.so.0
            path: /opt/oneapi/lib/libur_loader.so.0.12.0
            soname: libur_loader.so.0
        name: libsycl.so.8
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      like: level-zero-with-ze-intel-gpu
      drivers: []
      devices: []
      lacks: [listing, measuring]
    sycl: {like: sycl-with-sycl-unloaded}
    ggml/loader/path: /home/user/program
  expect: {verdict: inspected, findings: []}

ollama gives a card that rocblas lacks to vulkan:
  like: linux-with-radeon-rx-7900-xt
  request: {app: /opt/ollama/bin/ollama, require: [gpu]}
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      '1':
        name: hip
        path: /opt/ollama/lib/ollama/rocm/libggml-hip.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/rocm
        device_code/tensile:
          folder: /opt/ollama/lib/ollama/rocm/rocblas/library
          targets: [{target: gfx1030}]
      '2':
        name: vulkan
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
  facts/variables: {like: nothing, values/LD_LIBRARY_PATH: /opt/whisper/lib}
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    hip: {like: hip-with-amdhip64, devices/0/architecture: gfx1031}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        '1':
          library: /opt/ollama/lib/ollama/rocm/libggml-hip.so
          path: /opt/ollama/lib/ollama/rocm/libggml-hip.so
          files: [/opt/ollama/lib/ollama/rocm/libggml-hip.so]
          listing/result:
            files: [{path: /opt/ollama/lib/ollama/rocm/libggml-hip.so}]
            registered/0/library: /opt/ollama/lib/ollama/rocm/libinner.so
        '2': {like: ggml-driver-vulkan}
      devices:
        '1':
          library: /opt/ollama/lib/ollama/rocm/libinner.so
          driver: /opt/ollama/lib/ollama/rocm/libggml-hip.so
          checks: [{like: ggml-quick-check-that-dies-of-sigabrt}]
          lacks: [integrated]
        '2': {like: ggml-device-vulkan}
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    findings:
      - info opencl-icd-missing@1002
      - info gpu-arch-not-built@hip:0:
          fixes:
            - text: 'Have it pass for a close relative, for which there is code:'
              command: export HSA_OVERRIDE_GFX_VERSION=10.3.0
              env: {HSA_OVERRIDE_GFX_VERSION: 10.3.0}
            - {text: 'Use a rocBLAS that supports this card, or the Vulkan backend.'}
    devices:
      hip:0: 'listed, pci:0000:03:00.0, doctor''s kernels could not be compiled for it (libhiprtc.so.6:
        cannot open shared object file: No such file or directory)'
      ggml:CPU: ok
      ggml:ROCm0: listed, pci:0000:03:00.0, ollama leaves it out, since this backend was not built
        for it
      ggml:Vulkan0: ok, pci:0000:03:00.0

one object left out of the device link:
  like: linux-unloaded-with-app
  request/app: /home/user/program
  facts/app:
    like: app-with-sycl
    program: /home/user/program
    host: /home/user/program
    path: /home/user/program
    backends/0:
      path: /home/user/program
      device_code:
        targets: [{target: spir64, format: SPIR-V, kernels: 3}]
        missing:
          - file: /home/user/program
            has_images: true
            count: 1
            kernels:
              - symbol: _ZTSZL19get_rows_sycl_floatIN4sycl3_V16detail9half_impl4halfEEvRNS1_5queueEPKT_PfEUlNS1_7nd_itemILi1EEEE_
                name: get_rows_sycl_float<sycl::_V1::detail::half_impl::half>(sycl::_V1::queue&, sycl::_V1::detail::half_impl::half
                  const*, float*)::{lambda(sycl::_V1::nd_item<1>)#1}
    problems: []
    sycl_runtimes:
      - parts:
          - name: libsycl.so.8
            path: /opt/oneapi/lib/libsycl.so.8.0.0
            soname: libsycl.so.8
          - name: libur_loader.so.0
            path: /opt/oneapi/lib/libur_loader.so.0.12.0
            soname: libur_loader.so.0
        name: libsycl.so.8
  facts/variables/values/LD_LIBRARY_PATH: /opt/oneapi/lib:/opt/level-zero/lib
  facts/apis:
    opencl: {like: opencl-with-intelocl-unloaded}
    level_zero:
      like: level-zero-with-ze-intel-gpu
      drivers: []
      devices: []
      lacks: [listing, measuring]
    sycl: {like: sycl-with-sycl-unloaded}
    ggml/loader/path: /home/user/program
  expect:
    verdict: not-ready
    findings:
      - error sycl-device-code-not-linked@program:
          evidence:
            - /home/user/program has device images, but an object was left out of the device link.
            - 'Missing: get_rows_sycl_float<sycl::_V1::detail::half_impl::half>(sycl::_V1::queue&,
              sycl::_V1::detail::half_impl::half const*, float*)::{lambda(sycl::_V1::nd_item<1>)#1}'

one of ollamas plugins is enough:
  like: linux-with-two-rtx-4090
  request: {app: /opt/app/lib/ollama, devices: [cuda]}
  facts/app:
    like: ollama-with-cpu-and-cuda
    path: /opt/app/lib/ollama
    host: /opt/app/lib/ollama/libggml-base.so.0
    ollama_folder: /opt/app/lib/ollama
    backends:
      '0':
        path: /opt/app/lib/ollama/libggml-cpu-x64.so
        library_path: /opt/app/lib/ollama
      '1':
        path: /opt/app/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/app/lib/ollamC:/work/app/lib/ollama/cuda_v12
        device_code:
          targets: [{target: sm_61, format: cubin}, {target: sm_89, format: cubin}]
          runtime_major: 12
          complete: true
      '2':
        path: /opt/app/lib/ollama/cuda_v13/libggml-cuda.so
        library_path: /opt/app/lib/ollamC:/work/app/lib/ollama/cuda_v13
        device_code:
          targets: [{target: sm_89, format: cubin}, {target: sm_120, format: cubin}]
          runtime_major: 13
          complete: true
    base: /opt/app/lib/ollama/libggml-base.so.0
    plugin_folder: /opt/app/lib/ollama
    lacks: [program, ollama_program]
  facts/variables: {like: nothing, values: {}}
  facts/pci/gpus:
    '2': {like: rtx-4090, pci: '0000:05:00.0'}
    '3': {like: rtx-4090, pci: '0000:06:00.0'}
  facts/apis:
    like: nothing
    cuda:
      like: cuda-with-cuda
      devices:
        '0': {api_version: '12.8', architecture: sm_61, fp16: true}
        '1':
          like: cuda-device-test-gpu
          id: cuda:1
          pci: '0000:04:00.0'
          api_version: '12.8'
          architecture: sm_89
          fp16: true
        '2':
          like: cuda-device-test-gpu
          id: cuda:2
          pci: '0000:05:00.0'
          api_version: '12.8'
          architecture: sm_120
          fp16: true
        '3':
          like: cuda-device-test-gpu
          id: cuda:3
          pci: '0000:06:00.0'
          api_version: '12.8'
          architecture: sm_52
    ggml:
      like: ggml-with-cpu-and-cuda
      loader/path: /opt/app/lib/ollama/libggml-base.so.0
      drivers:
        '0':
          library: /opt/app/lib/ollama/libggml-cpu-x64.so
          path: /opt/app/lib/ollama/libggml-cpu-x64.so
          plugin: true
          files: [/opt/app/lib/ollama/libggml-cpu-x64.so]
          listing/result:
            loader/path: /opt/app/lib/ollama/libggml-base.so.0
            files: [{path: /opt/app/lib/ollama/libggml-cpu-x64.so, score: 1}]
            registered/0/library: /opt/app/lib/ollama/libggml-cpu-x64.so
            lacks: [version]
        '1':
          library: /opt/app/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/app/lib/ollama/cuda_v12/libggml-cuda.so
          files: [/opt/app/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            like: nothing
            loaded: true
            loader/path: /opt/app/lib/ollama/libggml-base.so.0
            files: [{path: /opt/app/lib/ollama/cuda_v12/libggml-cuda.so}]
            declined: its ggml_backend_init returns nothing
        '2':
          like: ggml-driver-cuda
          library: /opt/app/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/app/lib/ollama/cuda_v13/libggml-cuda.so
          files: [/opt/app/lib/ollama/cuda_v13/libggml-cuda.so]
          listing/result:
            like: nothing
            loaded: true
            loader/path: /opt/app/lib/ollama/libggml-base.so.0
            files: [{path: /opt/app/lib/ollama/cuda_v13/libggml-cuda.so}]
            declined: its ggml_backend_init returns nothing
      apart: true
      devices/0:
        library: /opt/app/lib/ollama/libggml-cpu-x64.so
        driver: /opt/app/lib/ollama/libggml-cpu-x64.so
        skipped: not selected
        lacks: [checks]
      listing/result:
        like: nothing
        loaded: true
        loader/path: /opt/app/lib/ollama/libggml-base.so.0
  facts/nodes:
    list:
      '4': {like: node-nvidia, path: /dev/nvidia5}
      '5': {like: node-nvidia, path: /dev/nvidia6}
    nvidia: {'0000:05:00.0': /dev/nvidia5, '0000:06:00.0': /dev/nvidia6}
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error backend-skipped@cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - error app-misses-gpu@pci:0000:04:00.0 <- backend-skipped@cuda
      - error app-misses-gpu@pci:0000:05:00.0 <- backend-skipped@cuda
      - error app-misses-gpu@pci:0000:06:00.0 <- backend-skipped@cuda
      - warning cuda-driver-mismatch@cuda:2:
          evidence:
            - The driver supports CUDA 12.8.
            - /opt/app/lib/ollama/cuda_v13/libggml-cuda.so was built with CUDA 13.
          fixes:
            - {text: Update NVIDIA's driver.}
            - {text: Or use a build for CUDA 12.8 or earlier.}
      - warning gpu-arch-not-built@cuda:3
      - info backend-skipped@cuda#2
      - info app-not-tested

rocblas needs code for the card too (gpu-not-tested and app-not-tested):
  like: linux-with-radeon-rx-7900-xt-and-app
  expect:
    verdict: unknown
    findings:
      - info gpu-not-tested@pci:0000:03:00.0
      - info app-not-tested (unsettled)
    summary: 'Unknown: none of the app''s kernels ran. Narrowed by --device hip.'

rocblas needs code for the card too (gpu-arch-not-built and gpu-not-tested):
  like: linux-with-radeon-rx-7900-xt-and-app
  facts/app/backends/0/device_code/tensile: {folder: /opt/app/rocblas/library, targets: [{target: gfx1030}]}
  expect:
    verdict: not-ready
    findings:
      - error gpu-arch-not-built@hip:0
      - info gpu-not-tested@pci:0000:03:00.0
      - info app-not-tested
    summary: 'Not ready: 1 error. Narrowed by --device hip.'

a cpu that reports the extension is not blamed:
  like: linux
  request/devices: [opencl]
  facts/system/cpu:
    name: Some CPU
    instruction_sets: [fma4, avx_vnni, avx512f, avx512_vnni, amx_tile]
    hypervisor: false
  facts/apis: {like: nothing, opencl: {like: opencl-with-illegal-and-no-device}}
  facts/experiments:
    - {like: experiment-control-failed, devices: []}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libillegal.so:
          evidence:
            - While loading the driver (/opt/drivers/libillegal.so), it dies of SIGILL.
            - The CPU reports all that the instruction needs (amx_tile).
          about: {api: opencl, library: /opt/drivers/libillegal.so}
      - error requirement-unmet@opencl <- driver-crash@opencl:libillegal.so

a trap is not held against even an old cpu:
  like: linux
  request/devices: [opencl]
  facts/system/cpu: {name: Some CPU, instruction_sets: [sse4_2]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-illegal-and-no-device
      listing/crash/frames/0:
        build_id: babade55ad40d8d27af16adb0885b6ef21893d75
        code: 0f0b905dc300004883ec084883c408
  facts/experiments:
    - {like: experiment-control-failed, devices: []}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libillegal.so:
          evidence:
            - While loading the driver (/opt/drivers/libillegal.so), it dies of SIGILL.
            - The instruction is a trap, which compilers put at a failed check or in code that should
              be unreachable. The CPU is not at fault.
      - error requirement-unmet@opencl <- driver-crash@opencl:libillegal.so

an instruction that this cpu lacks:
  like: linux
  request/devices: [opencl]
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-illegal-and-no-device
      listing/crash/frames/0:
        build_id: 621c9ba36ae50ab81da1961e3f2818fcba6d78d7
        code: c4e3e968d810905dc300004883ec08
  facts/experiments:
    - {like: experiment-control-failed, devices: []}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error cpu-isa-missing@libillegal.so:
          title: libillegal.so uses FMA4 instructions that this CPU lacks
          evidence:
            - The instruction at 0x10fd in start_driver needs FMA4, and AMD EPYC does not offer that.
          fixes:
            - {text: Use a build for this CPU.}
            - text: 'This is a virtual machine, which may hide what the host''s CPU has: set its CPU
                type to "host".'
          about: {api: opencl}
      - error driver-crash@opencl:libillegal.so <- cpu-isa-missing@libillegal.so: {fixes: []}
      - error requirement-unmet@opencl <- driver-crash@opencl:libillegal.so
