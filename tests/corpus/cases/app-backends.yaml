# An app's backends: whether they load, reach the cards and pass.

a cpu backend of another release (whisper/bin/whisper-cli):
  like: linux
  request/app: /opt/mixed/bin/whisper-cli
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/mixed/bin/whisper-cli
    host: /opt/mixed/bin/whisper-cli
    path: /opt/mixed/bin/whisper-cli
    backends/0/path: /opt/mixed/lib/libggml-cpu.so.0
    hazards:
      - kind: release
        name: libggml-cpu.so.0
        path: /opt/mixed/lib/libggml-cpu.so.0
        base: /opt/mixed/lib/libggml-base.so.0
        sign: They were compiled from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_ollama_1778889156/work/ml/backend/ggml/ggml/src
          and from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_whisper.cpp_1772119716/work/ggml/src.
    base: /opt/mixed/lib/libggml-base.so.0
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu
      loader/path: /opt/mixed/bin/whisper-cli
      drivers/0:
        library: /opt/mixed/lib/libggml-cpu.so.0
        path: /opt/mixed/lib/libggml-cpu.so.0
        files: [/opt/mixed/lib/libggml-cpu.so.0]
        listing/result:
          loader/path: /opt/mixed/lib/libggml-base.so.0
          registered/0/library: /opt/mixed/lib/libggml-cpu.so.0
      devices/0:
        library: /opt/mixed/lib/libggml-cpu.so.0
        driver: /opt/mixed/lib/libggml-cpu.so.0
        checks:
          '0':
            result: {outcomes: {}, cases/passed: 0}
            last/step: context
            output: |
              /home/conda/feedstock_root/build_artifacts/bld/rattler-build_whisper.cpp_1772119716/work/ggml/src/ggml-backend.cpp:571: GGML_ASSERT(reg) failed
            output_bytes: 144
            outcome: died
            crash: {like: ggml-sigabrt}
          '1':
            like: ggml-quick-check-that-dies-of-sigsegv
            result:
              version: 0.9.5
              outcomes: {}
              cases: {failed: 0, lacks: [left_out]}
              lacks: [deaths, stopped]
            last: {like: nothing, step: context}
            output: |
              /home/conda/feedstock_root/build_artifacts/bld/rattler-build_whisper.cpp_1772119716/work/ggml/src/ggml-backend.cpp:571: GGML_ASSERT(reg) failed
            output_bytes: 144
            crash: {like: ggml-sigabrt}
      listing/result:
        loader/path: /opt/mixed/lib/libggml-base.so.0
        registered/0/library: /opt/mixed/lib/libggml-cpu.so.0
  facts/experiments:
    - like: experiment-control-failed
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error ggml-libraries-mixed@cpu
      - error backend-init-failed@cpu <- ggml-libraries-mixed@cpu:
          evidence:
            - While creating a context, it dies of SIGABRT.
          about:
            api: ggml
            backend: cpu
            device: ggml:CPU
            library: /opt/mixed/lib/libggml-cpu.so.0
    devices: {'ggml:CPU': failed}

a cpu backend of another release (whisper/bin/whisper-cli-llama):
  like: linux
  request/app: /opt/mixed/bin/whisper-cli
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/mixed/bin/whisper-cli
    host: /opt/mixed/bin/whisper-cli
    path: /opt/mixed/bin/whisper-cli
    backends/0/path: /opt/mixed/lib/libggml-cpu.so.0
    problems:
      - kind: symbol
        name: quantize_row_nvfp4_ref
        chain:
          - /opt/mixed/bin/whisper-cli
          - /opt/mixed/lib/libggml.so.0
          - /opt/mixed/lib/libggml-cpu.so.0
        needed_by: /opt/mixed/lib/libggml-cpu.so.0
      - kind: symbol
        name: quantize_row_q1_0_ref
        chain:
          - /opt/mixed/bin/whisper-cli
          - /opt/mixed/lib/libggml.so.0
          - /opt/mixed/lib/libggml-cpu.so.0
        needed_by: /opt/mixed/lib/libggml-cpu.so.0
    hazards:
      - kind: release
        name: libggml-cpu.so.0
        path: /opt/mixed/lib/libggml-cpu.so.0
        base: /opt/mixed/lib/libggml-base.so.0
        sign: 'It is the newer: only it knows ggml_gated_delta_net.'
    base: /opt/mixed/lib/libggml-base.so.0
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml: {like: ggml-with-cpu-and-no-device}
  expect:
    verdict: not-ready
    findings:
      - error ggml-libraries-mixed@cpu:
          evidence:
            - '/opt/mixed/lib/libggml-cpu.so.0 does not belong with /opt/mixed/lib/libggml-base.so.0.
              It is the newer: only it knows ggml_gated_delta_net.'
      - error library-symbol-missing@app <- ggml-libraries-mixed@cpu

a cpu backend of another release (llama-9222/bin/llama-cli):
  like: linux
  request/app: /opt/mixed/bin/llama-cli
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/mixed/bin/llama-cli
    host: /opt/mixed/bin/llama-cli
    path: /opt/mixed/bin/llama-cli
    backends:
      0/path: /opt/mixed/lib/libggml-cpu.so.0
      '1': {like: blas-backend, path: /opt/mixed/lib/libggml-blas.so.0}
      '2': {like: vulkan-backend, path: /opt/mixed/lib/libggml-vulkan.so.0}
    hazards:
      - kind: release
        name: libggml-cpu.so.0
        path: /opt/mixed/lib/libggml-cpu.so.0
        base: /opt/mixed/lib/libggml-base.so.0
        sign: 'It is the older: it does not know ggml_gated_delta_net.'
    base: /opt/mixed/lib/libggml-base.so.0
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/mixed/lib/libvulkan.so.1
        real_path: /opt/llama-9222/lib/libvulkan.so.1.4.357
        copies: [/opt/mixed/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/mixed/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-blas-and-vulkan
      loader/path: /opt/mixed/bin/llama-cli
      drivers:
        '0':
          library: /opt/mixed/lib/libggml-cpu.so.0
          path: /opt/mixed/lib/libggml-cpu.so.0
          files: [/opt/mixed/lib/libggml-cpu.so.0]
          listing/result:
            loader/path: /opt/mixed/lib/libggml-base.so.0
            registered/0/library: /opt/mixed/lib/libggml-cpu.so.0
        '1':
          library: /opt/mixed/lib/libggml-blas.so.0
          path: /opt/mixed/lib/libggml-blas.so.0
          files: [/opt/mixed/lib/libggml-blas.so.0]
          listing/result:
            loader/path: /opt/mixed/lib/libggml-base.so.0
            registered/0/library: /opt/mixed/lib/libggml-blas.so.0
        '2':
          library: /opt/mixed/lib/libggml-vulkan.so.0
          path: /opt/mixed/lib/libggml-vulkan.so.0
          files: [/opt/mixed/lib/libggml-vulkan.so.0]
          listing/result/loader/path: /opt/mixed/lib/libggml-base.so.0
      devices:
        '0':
          library: /opt/mixed/lib/libggml-blas.so.0
          driver: /opt/mixed/lib/libggml-blas.so.0
          checks: [{like: cuda-quick-check-that-passes}]
          lacks: [skipped]
        '1':
          library: /opt/mixed/lib/libggml-cpu.so.0
          driver: /opt/mixed/lib/libggml-cpu.so.0
          checks:
            - like: ggml-quick-check-that-dies-of-sigsegv
              result:
                registered:
                  '0': {library: /opt/mixed/lib/libggml-blas.so.0, backend: blas}
                  '1':
                    api_version: 2
                    library: /opt/mixed/lib/libggml-cpu.so.0
                    backend: cpu
                    device_count: 1
                deaths:
                  0/crash/message: invalid access at 0x81
                  '1':
                    crash: {like: ggml-sigsegv, message: invalid access at 0xd1}
                    case: matmul q4_0 m=32 n=5 k=256 repacked
                    kernel: matmul q4_0
                outcomes: {matmul/q4_K: '|d|', get_rows/q4_0: d}
                cases: {failed: 4, lacks: [left_out]}
                lacks: [stopped]
              alone: false
              crash/message: invalid access at 0x81
            - {like: ggml-quick-check-that-dies-of-sigsegv}
          lacks: [skipped]
      listing/result:
        loader/path: /opt/mixed/lib/libggml-base.so.0
        registered:
          0/library: /opt/mixed/lib/libggml-blas.so.0
          1/library: /opt/mixed/lib/libggml-cpu.so.0
  expect:
    verdict: not-ready
    findings:
      - error ggml-libraries-mixed@cpu
      - error driver-crash@ggml:libggml-cpu.so.0 <- ggml-libraries-mixed@cpu
      - info backend-skipped@vulkan

without the apps kernels a passing gpu proves nothing:
  like: linux-with-rtx-4090-and-app
  request/app: /bin/ls
  facts/app:
    like: program-with-hip
    program: /usr/bin/ls
    host: /usr/bin/ls
    path: /usr/bin/ls
    backends: []
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /usr/bin/ls}
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-tested (unsettled)

a backend for a gpu that is not there (cuda-libcuda.so.1-NVIDIA):
  like: linux
  request/app: /opt/app/bin/llama-cli
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/app/bin/llama-cli
    host: /opt/app/bin/llama-cli
    path: /opt/app/bin/llama-cli
    backends: [{like: cuda-backend, plugin: false}, {like: cpu-backend}]
    problems:
      - kind: missing
        name: libcuda.so.1
        chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        searched: []
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-cuda
      loader/path: /opt/app/bin/llama-cli
      drivers:
        - like: ggml-driver-cuda
          plugin: false
          listing/result:
            like: nothing
            load_error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
        - {like: ggml-driver-cpu}
      devices/0: {as_given: false, checks/0/alone: true}
      listing/result:
        like: nothing
        load_error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:libcuda.so.1:
          fixes:
            - {text: 'Take a build without CUDA, or one for a GPU that is there.'}

a backend for a gpu that is not there (hip-libamdhip64.so.99-AMD):
  like: linux
  request: {app: /opt/app/bin/whisper-cli, strict: true}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    backends/1: {name: hip, path: /opt/app/bin/libggml-hip.so}
    problems:
      - like: problem-missing
        name: libamdhip64.so.99
        chain/1: /opt/app/bin/libggml-hip.so
        needed_by: /opt/app/bin/libggml-hip.so
        backend: /opt/app/bin/libggml-hip.so
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1:
        library: /opt/app/bin/libggml-hip.so
        path: /opt/app/bin/libggml-hip.so
        backend: hip
        files: [/opt/app/bin/libggml-hip.so]
        listing/result:
          files:
            - path: /opt/app/bin/libggml-hip.so
              error: 'libamdhip64.so.99: cannot open shared object file: No such file or directory'
          lacks: [registered]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info linux-library-missing@plugin:rocm:
          evidence:
            - whisper-cli > libggml-hip.so needs libamdhip64.so.99.
            - It is not in /opt/whisper/lib, the system's folders or the usual places.
            - This machine has no AMD GPU for the HIP backend. The program does without that backend,
              and runs models on the CPU.
      - info backend-skipped@hip <- linux-library-missing@plugin:rocm

a backend for a gpu that is not there (sycl-libsycl.so.99-Intel, --strict):
  like: linux
  request: {app: /opt/app/bin/whisper-cli, strict: true}
  facts/app: {like: whisper-cli-with-cpu-and-sycl, problems: [{like: problem-missing}]}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu
      drivers/1:
        like: ggml-driver-sycl
        listing/result:
          files/0:
            error: 'libsycl.so.99: cannot open shared object file: No such file or directory'
            lacks: [score]
          lacks: [registered]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info oneapi-runtime-not-found@plugin:absent:
          fixes:
            - {text: 'There is nothing to install: SYCL is of no use without such a GPU.'}
      - info backend-skipped@sycl <- oneapi-runtime-not-found@plugin:absent:
          evidence:
            - 'libggml-sycl.so cannot be loaded: libsycl.so.99: cannot open shared object file: No
              such file or directory'
          fixes: []

a backend for a gpu that is not there (sycl-libsycl.so.99-Intel):
  like: linux
  request/app: /opt/app/bin/llama-cli
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    program: /opt/app/bin/llama-cli
    host: /opt/app/bin/llama-cli
    path: /opt/app/bin/llama-cli
    backends: [{like: sycl-backend, plugin: false}, {like: cpu-backend}]
    problems:
      - like: problem-missing
        chain/0: /opt/app/bin/llama-cli
        searched: []
        lacks: [backend]
    lacks: [plugin_folder]
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-cuda
      loader/path: /opt/app/bin/llama-cli
      drivers:
        - like: ggml-driver-sycl
          plugin: false
          listing/result:
            like: nothing
            load_error: 'libsycl.so.99: cannot open shared object file: No such file or directory'
        - {like: ggml-driver-cpu}
      devices/0: {as_given: false, checks/0/alone: true}
      listing/result:
        like: nothing
        load_error: 'libsycl.so.99: cannot open shared object file: No such file or directory'
  expect:
    verdict: not-ready
    findings:
      - error oneapi-runtime-not-found@app:absent:
          evidence:
            - llama-cli > libggml-sycl.so needs libsycl.so.99.
            - It is not in the system's folders or the usual places.
            - This machine has no Intel GPU for the SYCL backend. The program links that backend,
              and so does not start.
          fixes:
            - {text: 'Take a build without SYCL, or one for a GPU that is there.'}

a mixture that does not even link:
  like: linux
  request/app: /opt/mixed/lib/libggml.so.0
  facts/app:
    like: whisper-cli-with-cpu
    host: /opt/mixed/lib/libggml.so.0
    path: /opt/mixed/lib/libggml.so.0
    backends/0/path: /opt/mixed/lib/libggml-cpu.so.0
    hazards:
      - kind: release
        name: libggml-cpu.so.0
        path: /opt/mixed/lib/libggml-cpu.so.0
        base: /opt/mixed/lib/libggml-base.so.0
        sign: 'It is the newer: only it knows ggml_gated_delta_net.'
    base: /opt/mixed/lib/libggml-base.so.0
    lacks: [program]
  facts/variables/values/LD_LIBRARY_PATH: /opt/mixed/lib
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/mixed/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/mixed/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/mixed/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-no-device
      loader/path: /opt/mixed/lib/libggml.so.0
  facts/experiments: [{like: experiment-drop-entry-failed, subject: /opt/mixed/lib, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error ggml-libraries-mixed@cpu:
          fixes:
            - text: 'Take /opt/mixed/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: Delete the app's ggml libraries, and install all of them again from one build.
      - error backend-init-failed <- ggml-libraries-mixed@cpu:
          evidence:
            - '/opt/mixed/lib/libggml-cpu.so.0: undefined symbol: quantize_row_nvfp4_ref'
          fixes: []
          about: {api: ggml}
          standing: cannot be loaded
          stops_app: true

a mixture that passes is a warning:
  like: linux-with-app
  facts/app:
    backends/1: {name: cpu, path: /opt/app/bin/libggml-cpu-haswell.so, plugin: true}
    hazards:
      - kind: release
        name: libggml-cpu-haswell.so
        path: /opt/app/bin/libggml-cpu-haswell.so
        base: /opt/whisper/lib/libggml-base.so.0
        sign: They were compiled from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_ollama_1778889156/work/ml/backend/ggml/ggml/src
          and from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_whisper.cpp_1772119716/work/ggml/src.
        backend: /opt/app/bin/libggml-cpu-haswell.so
    plugin_folder: /opt/app/bin
  facts/apis/ggml:
    drivers/1:
      like: ggml-driver-cpu
      library: /opt/app/bin/libggml-cpu-haswell.so
      path: /opt/app/bin/libggml-cpu-haswell.so
      plugin: true
      files: [/opt/app/bin/libggml-cpu-haswell.so]
      listing/result:
        files: [{path: /opt/app/bin/libggml-cpu-haswell.so, score: 64}]
        registered/0/library: /opt/app/bin/libggml-cpu-haswell.so
    devices/1:
      like: ggml-device-cpu
      id: ggml:1
      checks:
        - like: ggml-quick-check-that-fails
          result:
            registered/1: {library: /opt/whisper/lib/libggml-cpu.so.0, backend: cpu}
            cases/passed: 2
            lacks: [error_counts, errors, outcomes]
          output: |
            load_backend: loaded CPU backend from /opt/app/bin/libggml-cpu-haswell.so
          output_bytes: 128
      lacks: [driver]
    listing:
      result/registered/1:
        api_version: 2
        library: /opt/whisper/lib/libggml-cpu.so.0
        backend: cpu
        device_count: 1
      output: |
        load_backend: loaded CPU backend from /opt/app/bin/libggml-cpu-haswell.so
      output_bytes: 128
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning ggml-libraries-mixed@cpu:
          title: libggml-cpu-haswell.so is of another release than the app's ggml
          evidence:
            - /opt/app/bin/libggml-cpu-haswell.so does not belong with /opt/whisper/lib/libggml-base.so.0.
              They were compiled from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_ollama_1778889156/work/ml/backend/ggml/ggml/src
              and from /home/conda/feedstock_root/build_artifacts/bld/rattler-build_whisper.cpp_1772119716/work/ggml/src.
          fixes:
            - text: Delete the app's ggml libraries, and install all of them again from one build.
          about: {api: ggml}

an opencl loader that misses the card is no concern of a cuda build:
  like: linux-with-rtx-4090-and-app
  request/require: []
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/variables/values/OCL_ICD_FILENAMES: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
  facts/apis:
    opencl: {like: opencl-with-pocl}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0/api_version: 2
      devices/1: {like: ggml-device-cuda}
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  facts/experiments:
    - like: experiment-stop-gap-failed
      kind: unset
      subject: OCL_ICD_FILENAMES
      environment: {like: nothing, OCL_ICD_FILENAMES: null}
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
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@libnvidia-opencl.so.1

only its own makers card calls for a backends driver (vulkan-driver-missing and app-runs-on-cpu):
  like: linux-with-radeon-rx-7900-xt
  request/app: /opt/app/bin/whisper-cli
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcuda.so.1
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        backend: /opt/app/bin/libggml-cuda.so
  facts/pci/gpus/0: {pci: '0000:09:00.0', node: /dev/dri/renderD137}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu
      drivers/1:
        like: ggml-driver-cuda
        listing/result:
          files/0/error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
          lacks: [registered]
  facts/nodes/list/0/path: /dev/dri/renderD137
  facts/experiments: [{like: experiment-disable-layer-failed}]
  lacks: [facts/variables/values/OCL_ICD_VENDORS]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:09:00.0 <- vulkan-driver-missing@1002
      - warning app-runs-on-cpu
      - info linux-library-missing@plugin:libcuda.so.1
      - info backend-skipped@cuda <- linux-library-missing@plugin:libcuda.so.1
      - info opencl-icd-missing@1002

only its own makers card calls for a backends driver (linux-library-missing and cuda-driver-missing):
  like: linux-with-rtx-4090-and-app
  request: {require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcuda.so.1
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        backend: /opt/app/bin/libggml-cuda.so
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:09:00.0', node: /dev/dri/renderD137}
  facts/apis:
    cuda: {like: cuda-without-loader}
    ggml/drivers/1:
      like: ggml-driver-cuda
      listing/result:
        files/0/error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
        lacks: [registered]
  facts/nodes/list:
    0/path: /dev/dri/renderD137
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/experiments:
    - {like: experiment-disable-layer-failed}
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:libcuda.so.1
      - error backend-skipped@cuda <- linux-library-missing@plugin:libcuda.so.1
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - warning cuda-driver-missing@10de
      - warning gpu-unusable@0000:03:00.0 <- cuda-driver-missing@10de
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:09:00.0 <- vulkan-driver-missing@1002
      - warning app-runs-on-cpu
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info opencl-icd-missing@1002

the cause of a fault in an unused api is a note too:
  like: linux-with-rtx-4090-and-app
  request/require: []
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    opencl:
      drivers:
        - library: /opt/drivers/libbroken.so
          source: /etc/OpenCL/vendors/libbroken.so.icd
          path: /opt/drivers/libbroken.so
          unmet_needs: [{name: libgone.so.1, needed_by: /opt/drivers/libbroken.so}]
      listing/result:
        init_error/subject: /opt/drivers/libbroken.so
        driver_error: 'libgone.so.1: cannot open shared object file: No such file or directory'
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0/api_version: 2
      devices/1: {like: ggml-device-cuda}
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  expect:
    verdict: ready
    findings:
      - info linux-library-missing@libgone.so.1
      - info driver-not-loadable@libbroken.so <- linux-library-missing@libgone.so.1
      - info vulkan-driver-missing@10de

a folder that an older release left behind:
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      path: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v11
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
        backend: cuda
        files: [/opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
          registered/0:
            api_version: 1
            library: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
            backend: cuda
      devices/1:
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
        checks: [{like: ggml-quick-check-that-passes}]
        lacks: [pci]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning ggml-libraries-mixed@cuda:
          evidence:
            - /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so does not belong with /opt/ollama/lib/ollama/libggml-base.so.0.
              It has another version of ggml's backend interface.
      - warning app-runs-on-cpu:
          evidence:
            - '/opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so: ollama refuses this backend, which
              is of another release.'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    devices:
      cuda:0: ok, pci:0000:03:00.0
      ggml:CPU: ok
      ggml:CUDA0: listed, pci:0000:03:00.0, ollama refuses this backend, which is of another release

a jetson uses only its jetpacks folder if that is installed (device-node-missing):
  like: linux-unloaded-with-app
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      '1':
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
      '2':
        name: vulkan
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
    switched_off:
      - name: cuda
        path: /opt/ollama/lib/ollama/cuda_jetpack5/libggml-cuda.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_jetpack5
        reason: it finds no JetPack that the folder is for
      - name: cuda
        path: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_jetpack6
        reason: it finds no JetPack that the folder is for
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/pci:
    gpus:
      - name: NVIDIA Jetson GPU
        name_is_generic: true
        vendor_id: 10de
        driver: nvgpu
        node: /dev/nvmap
        can_compute: true
        discrete: false
    jetson: true
  facts/libraries/recorded: true
  facts/apis:
    vulkan/loader:
      path: /opt/whisper/lib/libvulkan.so.1
      real_path: /opt/whisper/lib/libvulkan.so.1.4.357
      copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        '1':
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
          lacks: [listing]
        '2': {like: ggml-driver-vulkan, lacks: [listing]}
        lacks: [0/listing]
      devices: []
      lacks: [listing]
  expect:
    verdict: not-ready
    findings:
      - error device-node-missing@:
          fixes:
            - text: 'On a Jetson the GPU''s driver is part of Jetson Linux: renew the nvidia-l4t packages
                of your JetPack release, such as nvidia-l4t-cuda, and take no other package''s driver.
                A container''s image must be for the same JetPack release.'
      - {'error app-misses-gpu@card:0 <- device-node-missing@': {fixes: []}}
      - warning gpu-unusable@ <- device-node-missing@
    cards:
      card:0:
        opencl: not listed, needed, The device node of NVIDIA Jetson GPU is missing
        cuda: not listed, needed, The device node of NVIDIA Jetson GPU is missing
        vulkan: not listed, needed, The device node of NVIDIA Jetson GPU is missing
        blocked: 'yes'

a jetson uses only its jetpacks folder if that is installed (device-node-missing and wrong-architecture):
  like: linux-unloaded-with-app
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      path: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_jetpack6
    problems:
      - kind: architecture
        name: /opt/ollama/lib/ollama/llama-server
        chain: []
        path: /opt/ollama/lib/ollama/llama-server
        processor: 64-bit ARM
    without_ggml: true
    switched_off:
      - name: cuda
        path: /opt/ollama/lib/ollama/cuda_jetpack5/libggml-cuda.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_jetpack5
        reason: on this Jetson it uses only cuda_jetpack6
      - name: cuda
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
        reason: on this Jetson it uses only cuda_jetpack6
      - name: vulkan
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
        reason: on this Jetson it uses only cuda_jetpack6
    base: /opt/whisper/lib/libggml-base.so.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/pci:
    gpus:
      - name: NVIDIA Jetson GPU
        name_is_generic: true
        vendor_id: 10de
        driver: nvgpu
        node: /dev/nvmap
        can_compute: true
        discrete: false
    jetson: true
  facts/libraries/recorded: true
  facts/apis:
    vulkan/loader:
      path: /opt/whisper/lib/libvulkan.so.1
      real_path: /opt/whisper/lib/libvulkan.so.1.4.357
      copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        '1':
          library: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so]
          lacks: [listing]
        lacks: [0/listing]
      devices: []
      lacks: [listing]
  expect:
    verdict: not-ready
    findings:
      - error device-node-missing@
      - error gpu-unusable@ <- device-node-missing@
      - error wrong-architecture@app:64-bit ARM:
          evidence:
            - /opt/ollama/lib/ollama/llama-server cannot run on this processor.
          stops_app: true
    summary: 'Not ready: 2 errors.'

an integrated gpu is left out until it is admitted:
  like: linux-with-iris-xe-graphics
  request: {app: /opt/ollama/bin/ollama, strict: false}
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      like: ggml-driver-vulkan
      name: vulkan
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
      lacks: [library, backend, files, listing]
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1: {like: ggml-driver-vulkan}
      devices/1: {like: ggml-device-vulkan, integrated: true}
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning app-runs-on-cpu:
          evidence:
            - ollama leaves out this integrated GPU.
          fixes:
            - text: 'Switch it on, for ollama''s service too:'
              command: export OLLAMA_IGPU_ENABLE=1
              env: {OLLAMA_IGPU_ENABLE: '1'}
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086
    devices:
      opencl:0: ok, pci:0000:03:00.0
      ggml:CPU: ok
      ggml:Vulkan0: listed, pci:0000:03:00.0, ollama leaves out this integrated GPU

an integrated gpu is left out until it is admitted (--require):
  like: linux-with-iris-xe-graphics
  request: {app: /opt/ollama/bin/ollama, require: [gpu], strict: false}
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      like: ggml-driver-vulkan
      name: vulkan
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
      lacks: [library, backend, files, listing]
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1: {like: ggml-driver-vulkan}
      devices/1: {like: ggml-device-vulkan, integrated: true}
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: not-ready
    findings:
      - error app-runs-on-cpu
      - error requirement-unmet@gpu <- app-runs-on-cpu:
          evidence:
            - It asks for 1, and 0 passed.
            - opencl:0 does not count, since it says nothing about the app.
            - 'ggml:Vulkan0 was only listed: ollama leaves out this integrated GPU.'
      - info level-zero-missing@8086
      - info vulkan-driver-missing@8086

it cannot do without its server or a cpu backend (backend-skipped and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      - like: cuda-backend
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        - like: ggml-driver-hip
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
            registered/0: {library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, backend: cuda}
      devices:
        - like: ggml-device-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          checks: [{like: ggml-quick-check-that-passes}]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: not-ready
    findings:
      - error backend-skipped@cpu:
          evidence:
            - No libggml-cpu is where ggml looks, and every model needs it.
          fixes:
            - text: If you need this backend, install the whole of one release of the app, and the
                driver for its API.
          about: {api: ggml, backend: cpu}
          standing: is not there
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

it cannot do without its server or a cpu backend (linux-library-missing and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu-and-cuda
    ollama_folder: /opt/ollama/bin
    ollama_server: true
    backends: []
    without_ggml: true
    plugin_folder: /opt/ollama/bin
    linkage: static
    lacks: [base]
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml: {like: ggml-without-driver, loader/path: /opt/ollama/bin/ollama}
  facts/experiments:
    - like: experiment-drop-entry-failed
      api: ggml
      met:
        - kind: loads
          key: loads:linux-library-missing@app:server
          finding: linux-library-missing@app:server
      outcome: worked
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:server:
          evidence:
            - This ollama runs every model in that program, which is not in /opt/ollama/bin.
          fixes:
            - text: 'Take /opt/whisper/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: worked
              seen: [The app's libraries then load.]
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-tested

only the backend that it prefers for a card counts (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090-and-app
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu-and-cuda
    program: /opt/ollama/lib/ollama/llama-server
    host: /opt/ollama/lib/ollama/llama-server
    ollama_server: true
    backends/3:
      name: vulkan
      path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
      plugin: true
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
    base: /opt/ollama/lib/ollama/libggml-base.so.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        '1':
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
            registered/0: {library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, backend: cuda}
        '2':
          like: ggml-driver-hip
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
            registered/0: {library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, backend: cuda}
        '3': {like: ggml-driver-vulkan}
      devices:
        '1':
          like: ggml-device-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          checks: [{like: ggml-quick-check-with-wrong-results}]
        '2':
          like: ggml-device-cuda
          id: ggml:2
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          checks: [{like: ggml-quick-check-that-passes}]
        '3':
          like: ggml-device-vulkan
          checks: [{like: ggml-quick-check-with-wrong-results}]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    devices:
      cuda:0: ok, pci:0000:03:00.0
      ggml:CPU: ok
      ggml:CUDA0: listed, pci:0000:03:00.0, ollama prefers cuda_v13 for this card
      ggml:2: ok, pci:0000:03:00.0
      ggml:Vulkan0: listed, pci:0000:03:00.0, ollama prefers cuda_v13 for this card

only the backend that it prefers for a card counts (wrong-results and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu-and-cuda
    program: /opt/ollama/lib/ollama/llama-server
    host: /opt/ollama/lib/ollama/llama-server
    ollama_server: true
    backends/3:
      name: vulkan
      path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
      plugin: true
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
    base: /opt/ollama/lib/ollama/libggml-base.so.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers:
        '1':
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
            registered/0: {library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, backend: cuda}
        '2':
          like: ggml-driver-hip
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          backend: cuda
          files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
            registered/0: {library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, backend: cuda}
        '3': {like: ggml-driver-vulkan}
      devices:
        '1':
          like: ggml-device-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          checks: [{like: ggml-quick-check-that-passes}]
        '2':
          like: ggml-device-cuda
          id: ggml:2
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          checks:
            - like: ggml-quick-check-with-wrong-results
              result:
                wrong/1:
                  unwritten: 2304
                  elements: 2304
                  case: get_rows q4_0 m=37 n=9 k=256
                  kernel: get_rows q4_0
                outcomes: {matmul/q4_0: '||w', get_rows/q4_0: w}
        '3': {like: ggml-device-vulkan}
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices:
        '0': {name: AMD EPYC, type: cpu}
        '1': {passed: true, failed: false}
        '2': {name: Test GPU, type: gpu, passed: false, failed: true}
        '3': {name: Test GPU, type: gpu, passed: true, failed: false}
      met/0: {key: 'device:ggml:2', device: 'ggml:2'}
    - like: experiment-control-worked
      kind: drop-entry
      subject: /opt/whisper/lib
      environment/LD_LIBRARY_PATH: null
      api: ggml
      devices/2: {name: Test GPU, type: gpu, passed: true, failed: false}
      met/0: {key: 'device:ggml:2', device: 'ggml:2'}
      outcome: inconclusive
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@ggml:2
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

the integrated gpus that it takes unasked (4098-5510-ROCm-ok):
  like: linux-with-radeon-rx-7900-xt
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1: {name: hip, path: /opt/ollama/lib/ollama/gpu/libggml-hip.so}
  facts/variables/values: {like: nothing, LD_LIBRARY_PATH: /opt/whisper/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/pci/gpus/0: {device_id: '1586', name: AMD GPU, name_is_generic: true, discrete: false}
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml: {like: ggml-with-cpu-and-hip}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002
      - info opencl-icd-missing@1002

the integrated gpus that it takes unasked (4098-5567-ROCm-listed):
  like: linux-with-radeon-rx-7900-xt
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1: {name: hip, path: /opt/ollama/lib/ollama/gpu/libggml-hip.so}
  facts/variables/values: {like: nothing, LD_LIBRARY_PATH: /opt/whisper/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/pci/gpus/0: {device_id: 15bf, name: AMD Phoenix1, discrete: false}
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml: {like: ggml-with-cpu-and-hip}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:03:00.0 <- vulkan-driver-missing@1002:
          evidence:
            - 'ggml:ROCm0 was only listed: ollama leaves out this integrated GPU.'
      - warning app-runs-on-cpu
      - info opencl-icd-missing@1002

the integrated gpus that it takes unasked (4318-9860-CUDA-ok):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: llama-server-with-cpu-and-cuda}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/whisper/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/apis:
    cuda: {like: cuda-without-loader}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        path: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        backend: cuda
        files: [/opt/ollama/lib/ollama/gpu/libggml-cuda.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
          registered/0: {library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so, backend: cuda}
      devices/1:
        id: ggml:CUDA0
        label: CUDA0
        backend: cuda
        library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        vendor_id: 10de
        driver: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
  expect:
    verdict: ready
    findings:
      - info cuda-driver-missing@10de:
          title: No CUDA driver is installed for NVIDIA GeForce RTX 4090
          evidence:
            - libcuda.so.1 is not installed.
          fixes:
            - text: 'Install NVIDIA''s driver, which may need your distribution''s non-free repository,
                and reboot:'
              command: sudo apt install nvidia-driver libcuda1
          about: {api: cuda, card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: cuda}]
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: not listed, needed, No CUDA driver is installed for NVIDIA GeForce RTX 4090
        vulkan: not listed, needed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

the integrated gpus that it takes unasked (4318-9860-CUDA-'false'-listed):
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: llama-server-with-cpu-and-cuda}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/whisper/lib, OLLAMA_IGPU_ENABLE: '''false'''}
  facts/apis:
    cuda: {like: cuda-without-loader}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        path: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        backend: cuda
        files: [/opt/ollama/lib/ollama/gpu/libggml-cuda.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
          registered/0: {library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so, backend: cuda}
      devices/1:
        id: ggml:CUDA0
        label: CUDA0
        backend: cuda
        library: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
        vendor_id: 10de
        driver: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning cuda-driver-missing@10de
      - warning gpu-unusable@0000:03:00.0 <- cuda-driver-missing@10de
      - warning app-runs-on-cpu
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a plugin in the current folder is named and not loaded:
  like: linux-with-rtx-4090-and-app
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-tested@current-folder (unsettled):
          evidence:
            - ggml would find /home/user/work/libggml-cuda.so.
            - doctor runs no code from a folder that is not the app's.
          fixes:
            - text: If it does not belong to the app, start both doctor and the app in another folder.
                If it does, put it beside /opt/app/bin/whisper-cli, where doctor tests it.
            - text: 'Run it under doctor, with its usual arguments:'
              command: doctor run -- /opt/app/bin/whisper-cli
      - info requirement-unmet@gpu
    summary: 'Unknown: a backend in the current folder was not tested.'

a selection of doctors own devices says nothing of the app:
  like: linux-with-app
  request/devices: [opencl]
  facts/apis:
    opencl: {like: opencl-with-pocl}
    ggml/devices/0: {skipped: not selected, lacks: [checks]}
  expect:
    verdict: unknown
    findings:
      - info app-not-tested (unsettled):
          title: None of the app's kernels ran
          evidence:
            - --device selects none of the app's own devices.
          fixes:
            - text: 'Check it without --device:'
              command: doctor --app /opt/app/bin/whisper-cli
    summary: 'Unknown: none of the app''s kernels ran. Narrowed by --device opencl.'

running a static build settles it:
  like: linux-with-rtx-4090
  request/app: /home/user/my sd
  facts/app:
    program: /home/user/my sd
    host: /home/user/my sd
    path: /home/user/my sd
    backends:
      - {like: cuda-backend, path: /home/user/my sd, plugin: false}
      - {like: cpu-backend, path: /home/user/my sd}
    problems: []
    hazards: []
    linkage: static
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /home/user/my sd}
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-started (unsettled)
      - info app-not-tested (unsettled) <- app-not-started

running a static build settles it (--ignore):
  like: linux-with-rtx-4090
  request: {app: /home/user/my sd, ignore: [app-not-tested]}
  facts/app:
    program: /home/user/my sd
    host: /home/user/my sd
    path: /home/user/my sd
    backends:
      - {like: cuda-backend, path: /home/user/my sd, plugin: false}
      - {like: cpu-backend, path: /home/user/my sd}
    problems: []
    hazards: []
    linkage: static
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /home/user/my sd}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-started
      - info app-not-tested (ignored) <- app-not-started
    summary: 'Ready: the app''s own kernels were not run. Narrowed by --ignore app-not-tested.'

a known fault at a rare shape is a note:
  like: linux-with-app-and-model
  request: {level: standard, strict: true, lacks: [model]}
  facts/apis/ggml/devices/1:
    checks/0: {result/cases/passed: 18, level: standard}
    rare_shapes:
      like: opencl-quick-check-that-dies-of-sigabrt
      result:
        deaths/0: {case: matmul q4_K m=67 n=1 k=256, kernel: matmul q4_K}
        stopped: this check ends at the first death
        cases: {passed: 0, left_out: 2}
      level: standard
      last/subject: matmul q4_K m=67 n=1 k=256
      output: |
        mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      output_bytes: 45
      lacks: [alone]
  lacks: [facts/model]
  expect:
    verdict: ready
    findings:
      - info rare-shape-fails@ggml:SYCL0:
          title: Test GPU (ggml:SYCL0) fails at a shape that usual models do not have
          evidence:
            - In matmul q4_K m=67 n=1 k=256, it dies of SIGABRT.
            - The other cases pass.
          fixes:
            - text: Give --model to learn whether your model has such a shape. If it has, update the
                app.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --app /opt/app/bin/whisper-cli --device ggml:SYCL0 --seed 1 --case 'matmul
                q4_K m=67 n=1 k=256'
          about:
            api: ggml
            backend: sycl
            card: pci:0000:03:00.0
            device: ggml:SYCL0
            library: /opt/app/bin/libggml-sycl.so
            case: matmul q4_K m=67 n=1 k=256

the cpu kernels for repacked weights run:
  like: linux
  request: {app: /opt/app, types: [q4_0, q4_K]}
  facts/app:
    path: /opt/app
    host: /opt/app/libggml.so
    backends: [{name: cpu, path: /opt/app/libggml-cpu-haswell.so, plugin: true}]
    problems: []
    hazards: []
    base: /opt/app/libggml-base.so
    plugin_folder: /opt/app
    linkage: plugins
  facts/variables/values/LD_PRELOAD: /home/user/fault.so
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu
      loader/path: /opt/app/libggml.so
      drivers/0:
        library: /opt/app/libggml-cpu-haswell.so
        path: /opt/app/libggml-cpu-haswell.so
        plugin: true
        files: [/opt/app/libggml-cpu-haswell.so]
        listing/result:
          loader/path: /opt/app/libggml-base.so
          version: 0.26.0
          files: [{path: /opt/app/libggml-cpu-haswell.so, score: 64}]
          registered/0: {api_version: 3, library: /opt/app/libggml-cpu-haswell.so}
      devices/0:
        library: /opt/app/libggml-cpu-haswell.so
        driver: /opt/app/libggml-cpu-haswell.so
        checks:
          - like: ggml-quick-check-that-dies-of-sigabrt
            result:
              deaths/0/case: matmul q4_0 m=32 n=5 k=256 repacked
              version: 0.26.0
              registered/0: {api_version: 3, library: /opt/app/libggml-cpu-haswell.so, backend: cpu}
              outcomes/matmul: {q4_0: '|d|p', q4_K: '|d|'}
              cases/passed: 2
              lacks: [files]
            last: {step: upload, subject: matmul q4_0 m=32 n=5 k=256 repacked}
          - like: ggml-quick-check-that-dies-of-sigsegv
            result:
              version: 0.26.0
              files: [{path: /opt/app/libggml-cpu-haswell.so, score: 64}]
              registered/0: {api_version: 3, library: /opt/app/libggml-cpu-haswell.so}
              deaths/0:
                crash: {signal: SIGABRT, lacks: [message]}
                case: matmul q4_0 m=32 n=5 k=256 repacked
              cases: {passed: 1, left_out: 2}
            last/subject: matmul q4_0 m=32 n=5 k=256 repacked
            crash: {like: ggml-sigabrt}
      listing/result:
        loader/path: /opt/app/libggml-base.so
        version: 0.26.0
        registered/0: {api_version: 3, library: /opt/app/libggml-cpu-haswell.so}
  facts/experiments:
    - like: experiment-control-failed
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
    - like: experiment-cache-worked
      kind: drop-entry
      subject: /home/user/fault.so
      environment: {like: nothing, LD_PRELOAD: null}
      api: ggml
      devices/0/name: AMD EPYC
      met/0: {key: 'device:ggml:CPU', device: 'ggml:CPU', name: AMD EPYC}
      lasting: true
      lacks: [advice]
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@/home/user/fault.so
      - error driver-crash@ggml:libggml-cpu-haswell.so <- harmful-variable@/home/user/fault.so:
          evidence:
            - While copying to the device (matmul q4_0 m=32 n=5 k=256 repacked), it dies of SIGABRT.
            - That happens in every matmul with batch 2 to 8.
          about:
            api: ggml
            backend: cpu
            device: ggml:CPU
            library: /opt/app/libggml-cpu-haswell.so
            case: matmul q4_0 m=32 n=5 k=256 repacked

a fault does not come and go because a namesake passes (no finding):
  like: linux-with-app
  expect:
    verdict: ready
    cpu_only: true
    findings: []
    summary: Ready (CPU only). Narrowed by --device ggml.
    devices: {'ggml:CPU': ok}

a fault does not come and go because a namesake passes (wrong-results):
  like: linux-with-app
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1:
      like: ggml-device-cuda
      name: AMD EPYC
      checks:
        0/result:
          wrong:
            - {like: wrong-result}
            - unwritten: 2304
              elements: 2304
              case: get_rows q4_0 m=37 n=9 k=256
              kernel: get_rows q4_0
          outcomes: {matmul/q4_0: '||w', get_rows/q4_0: w}
          cases: {passed: 0, failed: 2}
        '1':
          like: ggml-quick-check-with-wrong-results
          result:
            loaded: true
            version: 0.9.5
            files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
            registered:
              - api_version: 2
                library: /opt/app/bin/libggml-cuda.so
                backend: cuda
                device_count: 1
          alone: true
      lacks: [pci]
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices: {'0': {name: AMD EPYC, type: cpu}, 1/name: AMD EPYC}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@ggml:CUDA0:
          about:
            api: ggml
            backend: cuda
            card: card:0
            device: ggml:CUDA0
            library: /opt/app/bin/libggml-cuda.so
            case: matmul q4_0 m=33 n=35 k=256
    devices: {'ggml:CPU': ok, 'ggml:CUDA0': 'failed, card:0'}

a recent level zero loader finds no driver through its run path:
  like: linux-with-iris-xe-graphics
  request: {command: devices, level: standard, app: /opt/app/main, strict: false}
  facts/app:
    like: program-with-hip
    program: /opt/app/main
    host: /opt/app/main
    path: /opt/app/main
    backends: []
  facts/pci/gpus: [{like: arc-a770}]
  facts/apis:
    opencl: {like: opencl-without-driver}
    level_zero:
      loader:
        path: /opt/drivers/libze_loader.so.1
        real_path: /opt/drivers/libze_loader.so.1
        copies: [/opt/drivers/libze_loader.so.1, /lib/x86_64-linux-gnu/libze_loader.so.1]
        has_init_drivers: true
      drivers_unknown_to_loader: [/opt/drivers/./libze_intel_gpu.so.1]
      listing/result/loader/path: /opt/drivers/libze_loader.so.1
    ggml: {like: ggml-without-driver, loader/path: /opt/app/main}
  expect:
    verdict: not-ready
    findings:
      - error level-zero-loader-mismatch:
          evidence:
            - /opt/drivers/./libze_intel_gpu.so.1 is installed, but /opt/drivers/libze_loader.so.1
              does not look for it.
            - Loaders from 1.26 on find no driver through a run path.
          about: {card: 'pci:0000:03:00.0'}
          explains: [{card: 'pci:0000:03:00.0', api: level_zero}]
      - error gpu-unusable@0000:03:00.0 <- level-zero-loader-mismatch
      - info vulkan-driver-missing@8086
      - info opencl-icd-missing@8086
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, No OpenCL driver is registered for Intel Arc A770
        level_zero: not listed, needed, The Level Zero loader does not fit the driver
        vulkan: not listed, needed, No Vulkan driver is registered for Intel Arc A770
        sycl: not listed, The Level Zero loader does not fit the driver

a backend that works is one more view of its card:
  like: linux-with-rtx-4090-and-app
  request: {require: [gpu=2], strict: false}
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1: {like: ggml-device-cuda}
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@gpu=2
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a build for the cpu beside a gpu:
  like: linux-with-rtx-4090-and-app
  request: {require: [cuda], strict: false}
  lacks: [facts/app/in_current_folder]
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@cuda
      - warning app-runs-on-cpu
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a card that is wrong for everyone is the cause:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda/devices/0/checks/0/result:
      wrong:
        - unwritten: 99
          elements: 99
          case: matmul f32 m=33 n=3 k=96
          kernel: matmul f32
      outcomes/matmul/f32: '|w|'
      cases: {passed: 0, failed: 1}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0/api_version: 2
      devices/1:
        like: ggml-device-cuda
        checks:
          0/result:
            wrong:
              - {like: wrong-result}
              - unwritten: 2304
                elements: 2304
                case: get_rows q4_0 m=37 n=9 k=256
                kernel: get_rows q4_0
            outcomes: {matmul/q4_0: '||w', get_rows/q4_0: w}
            cases: {passed: 0, failed: 2}
          '1':
            like: ggml-quick-check-with-wrong-results
            result:
              loaded: true
              version: 0.9.5
              files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
              registered:
                - api_version: 2
                  library: /opt/app/bin/libggml-cuda.so
                  backend: cuda
                  device_count: 1
            alone: true
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@cuda:0
      - error wrong-results@ggml:CUDA0 <- wrong-results@cuda:0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a card that others have filled is busy:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda/devices/0:
      memory_free: 104857600
      memory_free_measured: true
      checks: [{like: cuda-quick-check-that-fails}]
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0/api_version: 2
      devices/1:
        like: ggml-device-cuda
        checks:
          '0':
            result: {outcomes: {}, cases/passed: 0}
            last/step: context
            output: |
              load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
              CUDA error: out of memory
            output_bytes: 148
            outcome: died
            crash: {like: ggml-sigabrt}
          '1':
            like: ggml-listing-that-dies-of-sigabrt
            result:
              registered:
                - api_version: 2
                  library: /opt/app/bin/libggml-cuda.so
                  backend: cuda
                  device_count: 1
              outcomes: {}
              cases: {passed: 0, failed: 0}
              lacks: [loader]
            level: quick
            alone: true
            last: {like: nothing, step: context}
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info device-busy@cuda:0
    devices:
      cuda:0: busy, pci:0000:03:00.0
      ggml:CPU: ok
      ggml:CUDA0: busy, pci:0000:03:00.0

a death at start up ends the program too:
  like: linux
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing:
        like: ggml-listing-that-dies-of-sigabrt
        output: 'fake driver: giving up'
        output_bytes: 22
        crash:
          like: nothing
          kind: exit
          status: 0
          frames:
            - module: /opt/app/bin/libggml-cuda.so
              offset: '0x6dfb'
              build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
              function: fake::give_up(void (*)(int))
              code: d3c6052d950000015bc34883ec0848
      devices/0: {as_given: false, checks/0/alone: true}
      listing:
        last: {step: start, subject: the plugins}
        output: 'fake driver: giving up'
        output_bytes: 22
        outcome: died
        crash:
          kind: exit
          status: 0
          frames:
            - module: /opt/app/bin/libggml-cuda.so
              offset: '0x6dfb'
              build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
              function: fake::give_up(void (*)(int))
              code: d3c6052d950000015bc34883ec0848
        lacks: [result/registered]
  facts/experiments:
    - {like: experiment-control-failed, api: ggml, devices: []}
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error backend-init-failed@cuda:
          evidence:
            - While starting (/opt/app/bin/libggml-cuda.so), it ends the process with status 0.
            - This machine has no NVIDIA GPU for the CUDA backend. The program starts that backend
              anyway, and gets no further.
          standing: exits at start-up

a device is selected by its backends api:
  like: linux-with-app-and-model
  request: {devices: [sycl], require: [sycl], lacks: [model, ops, types]}
  facts/apis/sycl: {like: sycl-without-loader}
  lacks: [facts/model]
  expect: {verdict: ready, findings: [], summary: Ready. Narrowed by --device sycl.}

a device that fails where doctors own kernels pass (error-context-context-failed):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1:
      like: ggml-device-cuda
      checks:
        - {like: ggml-quick-check-that-fails}
        - like: ggml-quick-check-that-fails
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
            registered:
              - api_version: 2
                library: /opt/app/bin/libggml-cuda.so
                backend: cuda
                device_count: 1
          alone: true
          lacks: [output, output_bytes]
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error context-failed@ggml:CUDA0:
          evidence:
            - ggml_backend_dev_init gives no backend.
          about:
            api: ggml
            backend: cuda
            card: pci:0000:03:00.0
            device: ggml:CUDA0
            library: /opt/app/bin/libggml-cuda.so
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a device that fails where doctors own kernels pass (error-launch-kernel-launch-failed):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1:
      like: ggml-device-cuda
      checks:
        0/result:
          error_counts/launch: 2
          errors:
            - step: launch
              subject: matmul q4_0 m=33 n=35 k=256
              call: ggml_backend_graph_compute
              code: -1
              in_case: true
            - step: launch
              subject: get_rows q4_0 m=37 n=9 k=256
              call: ggml_backend_graph_compute
              code: -1
              in_case: true
          cases: {passed: 0, failed: 2}
        '1':
          like: ggml-quick-check-that-dies-of-sigabrt
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
            registered/0: {library: /opt/app/bin/libggml-cuda.so, backend: cuda}
            error_counts/launch: 2
            errors:
              - step: launch
                subject: matmul q4_0 m=33 n=35 k=256
                call: ggml_backend_graph_compute
                code: -1
                in_case: true
              - step: launch
                subject: get_rows q4_0 m=37 n=9 k=256
                call: ggml_backend_graph_compute
                code: -1
                in_case: true
            outcomes: {matmul/q4_0: '||b', get_rows/q4_0: b}
            lacks: [deaths]
          alone: true
          outcome: finished
          lacks: [last, crash]
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error kernel-launch-failed@ggml:CUDA0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a device that fails where doctors own kernels pass (throw-context-backend-init-failed):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1:
      like: ggml-device-cuda
      checks:
        '0':
          result: {outcomes: {}, cases/passed: 0}
          last/step: context
          output: |2
              what():  can not find preferred GPU platform
          output_bytes: 237
          outcome: died
          crash:
            kind: exception
            signal: SIGABRT
            frames:
              - module: /opt/app/bin/libggml-cuda.so
                offset: '0x6b54'
                build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
                function: fake::throw_error()
                code: ff4889c54889dfe830d7ffff4889ef
            type: std::runtime_error
            message: can not find preferred GPU platform
        '1':
          like: ggml-quick-check-that-dies-of-sigabrt
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so, score: 1}]
            registered/0: {library: /opt/app/bin/libggml-cuda.so, backend: cuda}
            outcomes: {}
            cases/failed: 0
            lacks: [deaths]
          alone: true
          last: {like: nothing, step: context}
          output: |
            terminate called after throwing an instance of 'std::runtime_error'
              what():  can not find preferred GPU platform
          output_bytes: 115
          crash:
            kind: exception
            frames:
              - module: /opt/app/bin/libggml-cuda.so
                offset: '0x6b54'
                build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
                function: fake::throw_error()
                code: ff4889c54889dfe830d7ffff4889ef
            type: std::runtime_error
            message: can not find preferred GPU platform
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error backend-init-failed@cuda:
          fixes:
            - text: Report the stack to the app's maintainers, or take a build without this backend.
          about:
            api: ggml
            backend: cuda
            card: pci:0000:03:00.0
            device: ggml:CUDA0
            library: /opt/app/bin/libggml-cuda.so
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a device that supports no case has not passed:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1: {like: ggml-device-cuda, checks/0/result/cases/passed: 0}
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error app-misses-gpu@pci:0000:03:00.0:
          title: The app does not reach NVIDIA GeForce RTX 4090
          evidence:
            - Its CUDA backend is for such cards, and offers nothing on this one.
            - Models will run on the CPU.
          fixes:
            - {text: '`doctor devices --app` shows what each API and backend lists.'}
          about: {api: ggml, backend: cuda, card: 'pci:0000:03:00.0'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    devices:
      cuda:0: ok, pci:0000:03:00.0
      ggml:CPU: ok
      ggml:CUDA0: listed, pci:0000:03:00.0, it supports no case

a fault of an api that the app has no backend for is a note (app-runs-on-cpu and driver-crash):
  like: linux-with-test-gpu
  request: {timeout: 30.0, app: /opt/app/bin/whisper-cli}
  facts/app: {like: whisper-cli-with-cpu}
  facts/libraries/recorded: true
  facts/apis:
    opencl/devices/0/checks: [{like: opencl-quick-check-that-dies-of-sigsegv}]
    ggml: {like: ggml-with-cpu}
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning app-runs-on-cpu
      - info driver-crash@opencl:libfake.so

a fault of an api that the app has no backend for is a note (driver-crash and app-runs-on-cpu):
  like: linux-with-app
  request/devices: [opencl, ggml]
  facts/libraries/recorded: true
  facts/apis/opencl:
    like: opencl-with-test-driver
    devices/0/checks: [{like: opencl-quick-check-that-dies-of-sigsegv}]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so
      - warning app-runs-on-cpu:
          title: The app will run on the CPU, not on Test GPU
          evidence:
            - It has no backend for this card, only CPU.
          fixes:
            - {text: 'Take a build with a backend for this card, such as Vulkan.'}
          about: {api: ggml}
    summary: 'Not ready: 1 error, 1 warning. Narrowed by --device opencl --device ggml.'

a filled card does not hide a missing library:
  like: linux-with-rtx-4090-and-app
  request: {require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis:
    cuda/devices/0:
      memory_free: 104857600
      memory_free_measured: true
      checks: [{like: cuda-quick-check-that-fails}]
    ggml/drivers/1:
      like: ggml-driver-cuda
      listing/result:
        files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
        lacks: [registered]
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda
      - error backend-skipped@cuda <- linux-library-missing@plugin:cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info device-busy@cuda:0

a filled card that ends the registry is busy too:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda/devices/0:
      memory_free: 104857600
      memory_free_measured: true
      checks: [{like: cuda-quick-check-that-fails}]
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing: {like: ggml-listing-that-dies-of-sigabrt}
      devices/0: {as_given: false, checks/0/alone: true}
      listing:
        like: ggml-listing-that-dies-of-sigabrt
        last/subject: the plugins
        lacks: [result/files]
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info device-busy@cuda:0
      - info backend-init-failed@cuda

a hang at start up:
  like: linux-with-app
  request: {timeout: 3.0, deadline: 9.0}
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    drivers/1:
      like: ggml-driver-cuda
      listing:
        like: ggml-listing-that-dies-of-sigabrt
        crash: {like: ggml-hang}
        lacks: [output, output_bytes]
    devices/0: {as_given: false, checks/0/alone: true}
    listing:
      last: {step: start, subject: the plugins}
      outcome: died
      crash: {like: ggml-hang}
      lacks: [result/registered]
  facts/experiments:
    - {like: experiment-control-failed, api: ggml, devices: []}
    - {like: experiment-search-unfinished, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error backend-init-failed@cuda:
          title: The app's CUDA backend hangs at start-up
          evidence:
            - While starting (/opt/app/bin/libggml-cuda.so), it makes no progress for 3 s.
            - This machine has no NVIDIA GPU for the CUDA backend. The program starts that backend
              anyway, and gets no further.
          fixes:
            - {text: 'Take a build without CUDA, or one for a GPU that is there.'}
          about: {api: ggml, backend: cuda, library: /opt/app/bin/libggml-cuda.so}
          standing: hangs at start-up
    summary: 'Not ready: 1 error. Narrowed by --device ggml.'

a hazard is not why a plugin lacks a library:
  like: linux-with-rtx-4090-and-app
  request: {require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
    hazards:
      - kind: shadowed
        name: libggml.so.0
        chain: [/opt/app/bin/whisper-cli]
        needed_by: /opt/app/bin/whisper-cli
        path: /home/user/libggml.so.0
        own: /opt/whisper/lib/libggml.so.0
        cured_by: {LD_PRELOAD: null, LD_LIBRARY_PATH: '/opt/whisper/lib:/opt/whisper/lib'}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/whisper/lib, LD_PRELOAD: /home/user/libggml.so.0}
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        listing/result:
          files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
          lacks: [registered]
      shadowed: true
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: own-libraries
      subject: ''
      environment: {LD_PRELOAD: null, LD_LIBRARY_PATH: '/opt/whisper/lib:/opt/whisper/lib'}
      api: ggml
      devices/0: {name: AMD EPYC, passed: true}
      met:
        - {kind: loads, key: 'loads:dll-shadowing@later', finding: dll-shadowing@later}
    - like: experiment-drop-entry-worked
      subject: /home/user/libggml.so.0
      environment: {like: nothing, LD_PRELOAD: null}
      api: ggml
      devices/0: {name: AMD EPYC, passed: true}
      met:
        - {kind: loads, key: 'loads:dll-shadowing@later', finding: dll-shadowing@later}
    - like: experiment-search-worked
      api: ggml
      subject: LD_PRELOAD=/home/user/libggml.so.0
      environment: {like: nothing, LD_PRELOAD: null}
      devices/0: {name: AMD EPYC, type: cpu}
      met:
        - {kind: loads, key: 'loads:dll-shadowing@later', finding: dll-shadowing@later}
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda
      - error backend-skipped@cuda <- linux-library-missing@plugin:cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - warning dll-shadowing@later:
          fixes:
            - text: 'Let the app''s own libraries win:'
              command: export LD_LIBRARY_PATH=/opt/whisper/lib:/opt/whisper/lib; unset LD_PRELOAD
              env: {LD_LIBRARY_PATH: '/opt/whisper/lib:/opt/whisper/lib', LD_PRELOAD: null}
              tried: worked
              seen: [ggml then computes right results on AMD EPYC.]
            - text: 'Let the app''s own libraries win:'
              command: unset LD_PRELOAD; export LD_LIBRARY_PATH=/opt/whisper/lib:/opt/whisper/lib
              env: {LD_PRELOAD: null, LD_LIBRARY_PATH: '/opt/whisper/lib:/opt/whisper/lib'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a library off the path is found and the fix tried:
  like: linux-with-rtx-4090-and-app
  request: {require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - kind: missing
        name: libcudart.so.99
        chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        found_in: /opt/cuda/lib64
        backend: /opt/app/bin/libggml-cuda.so
        mended_by/LD_LIBRARY_PATH: /opt/cuda/lib64
  facts/apis/ggml/drivers/1:
    like: ggml-driver-cuda
    listing/result:
      files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
      lacks: [registered]
  facts/experiments:
    - like: experiment-control-worked
      kind: add-folder
      subject: /opt/app/bin/libggml-cuda.so
      environment/LD_LIBRARY_PATH: /opt/cuda/lib64
      api: ggml
      devices: {'0': {name: AMD EPYC, type: cpu}, '1': {passed: true, failed: false}}
      met:
        - kind: loads
          key: loads:backend-skipped@cuda
          finding: backend-skipped@cuda
          library: /opt/app/bin/libggml-cuda.so
        - kind: card
          key: card:app-misses-gpu@pci:0000:03:00.0
          finding: app-misses-gpu@pci:0000:03:00.0
          pci: '0000:03:00.0'
          vendor_id: 10de
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:/opt/cuda/lib64
      - error backend-skipped@cuda <- linux-library-missing@plugin:/opt/cuda/lib64
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a mask is lifted for the app too:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/variables/values/CUDA_VISIBLE_DEVICES: ''
  facts/apis:
    cuda: {like: cuda-with-cuda-and-no-device}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0: {api_version: 2, device_count: 0}
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          registered/1/device_count: 0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  facts/experiments:
    - like: experiment-register-worked
      kind: unset
      subject: CUDA_VISIBLE_DEVICES
      environment: {like: nothing, CUDA_VISIBLE_DEVICES: null}
      lists_only: true
      api: cuda
      devices/0/passed: false
      lacks: [other_drivers]
    - like: experiment-unset-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
      met:
        - kind: card
          key: card:app-misses-gpu@pci:0000:03:00.0
          finding: app-misses-gpu@pci:0000:03:00.0
          pci: '0000:03:00.0'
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
              seen: [CUDA then lists Test GPU., ggml then lists Test GPU.]
              lifts_mask: true
      - error backend-skipped@cuda <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - warning gpu-unusable@0000:03:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a plugin that cannot load is told under any option (linux-library-missing and vulkan-driver-missing):
  like: linux-with-rtx-4090
  request: {level: standard, app: /opt/app/bin/whisper-cli, no_load: true}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
      - kind: missing
        name: libcublas.so.99
        chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcublas.so.13]
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis:
    cuda: {devices: [], lacks: [listing]}
    ggml:
      like: ggml-with-cpu-and-cuda
      devices: []
      lacks: [listing, drivers/0/listing, drivers/1/listing]
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda:
          evidence:
            - whisper-cli > libggml-cuda.so needs libcudart.so.99.
            - 'Not found: libcudart.so.99, libcublas.so.99.'
            - It is not in /opt/whisper/lib, the system's folders or the usual places.
            - 'Installed instead, and not compatible: /usr/local/cuda-13.0/lib/libcudart.so.13.'
          fixes:
            - {text: Install the CUDA runtime of the major release in this name.}
      - error app-misses-gpu@pci:0000:03:00.0 <- linux-library-missing@plugin:cuda
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a plugin that cannot load is told under any option (linux-library-missing and app-not-tested):
  like: linux-with-rtx-4090-and-app
  request: {level: standard, devices: [cuda], require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
      - kind: missing
        name: libcublas.so.99
        chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcublas.so.13]
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis:
    cuda/devices/0/checks: [{like: cuda-standard-check-that-passes}]
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        listing/result:
          files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
          lacks: [registered]
      devices/0: {skipped: not selected, lacks: [checks]}
    lacks: [opencl, level_zero, vulkan, hip, sycl]
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda
      - error backend-skipped@cuda <- linux-library-missing@plugin:cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info app-not-tested

a plugin that cannot load is told under any option (linux-library-missing and vulkan-driver-missing), variant 2:
  like: linux-with-rtx-4090-and-app
  request: {level: standard, devices: [gpu], require: [], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
      - kind: missing
        name: libcublas.so.99
        chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcublas.so.13]
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis:
    cuda/devices/0/checks: [{like: cuda-standard-check-that-passes}]
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        listing/result:
          files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
          lacks: [registered]
      devices/0: {skipped: not selected, lacks: [checks]}
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda
      - error backend-skipped@cuda <- linux-library-missing@plugin:cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-tested

a plugin that cannot load is told under any option (linux-library-missing and vulkan-driver-missing), variant 3:
  like: linux-with-rtx-4090-and-app
  request: {level: standard, require: [cuda], strict: false}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    problems:
      - like: problem-missing
        name: libcudart.so.99
        chain/1: /opt/app/bin/libggml-cuda.so
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcudart.so.13]
        backend: /opt/app/bin/libggml-cuda.so
      - kind: missing
        name: libcublas.so.99
        chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-cuda.so]
        needed_by: /opt/app/bin/libggml-cuda.so
        other_releases: [/usr/local/cuda-13.0/lib/libcublas.so.13]
        backend: /opt/app/bin/libggml-cuda.so
  facts/apis:
    cuda/devices/0/checks: [{like: cuda-standard-check-that-passes}]
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        listing/result:
          files/0/error: 'libcudart.so.99: cannot open shared object file: No such file or directory'
          lacks: [registered]
      devices/0/checks:
        0/alone: true
        '1': {like: cuda-standard-check-that-passes, result/cases/passed: 665}
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@plugin:cuda
      - error backend-skipped@cuda <- linux-library-missing@plugin:cuda
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - error requirement-unmet@cuda <- app-misses-gpu@pci:0000:03:00.0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a plugin that is cut short is why the linker dies:
  like: linux
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu
    backends:
      '0': {path: /opt/ollama/lib/ollama/libggml-cpu-new.so, libraries: []}
      '1':
        name: cpu
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
    problems:
      - kind: damaged
        name: /opt/ollama/lib/ollama/libggml-cpu-new.so
        chain: [/opt/ollama/bin/ollama]
        needed_by: /opt/ollama/bin/ollama
        path: /opt/ollama/lib/ollama/libggml-cpu-new.so
        reason: it is cut short
        backend: /opt/ollama/lib/ollama/libggml-cpu-new.so
    lacks: [switched_off]
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu
      loader/path: /opt/ollama/bin/ollama
      drivers/0:
        library: /opt/ollama/lib/ollama/libggml-cpu-new.so
        path: /opt/ollama/lib/ollama/libggml-cpu-new.so
        plugin: true
        files:
          - /opt/ollama/lib/ollama/libggml-cpu-new.so
          - /opt/ollama/lib/ollama/libggml-cpu.so
        listing:
          last: {step: load, subject: /opt/ollama/lib/ollama/libggml-cpu-new.so}
          outcome: died
          crash:
            kind: signal
            signal: SIGBUS
            frames:
              - module: /lib64/ld-linux-x86-64.so.2
                offset: '0x21932'
                build_id: 7ebc65e52f2bbea498b4040fa92f7238377aaba9
                function: memset
                code: 0f11070f1147104801d74883fa4076
            message: invalid access at 0x7f56a797b190
          lacks: [result/registered]
      apart: true
      devices: []
      lacks: [listing/result/registered]
  facts/experiments: [{like: experiment-drop-entry-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error library-damaged@plugin:/opt/ollama/lib/ollama/libggml-cpu-new.so:
          fixes:
            - text: 'Take /opt/whisper/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - {text: 'Build, unpack or install it again.'}
      - error backend-init-failed@cpu <- library-damaged@plugin:/opt/ollama/lib/ollama/libggml-cpu-new.so: {
          standing: crashes at start-up}

a selected gpu does not vouch for a static build for the cpu:
  like: linux-with-rtx-4090-and-app
  request: {app: /home/user/sd, devices: [gpu], strict: false}
  facts/app:
    program: /home/user/sd
    host: /home/user/sd
    path: /home/user/sd
    backends/0/path: /home/user/sd
    linkage: static
    lacks: [base, in_current_folder]
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /home/user/sd}
  expect:
    verdict: not-ready
    findings:
      - error app-runs-on-cpu
      - error requirement-unmet@gpu <- app-runs-on-cpu
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-started
      - info app-not-tested <- app-not-started
    summary: 'Not ready: 1 error. Narrowed by --device gpu.'

a skipped backend matters once its card is there (does not suit this machine):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result: {files/0/score: 0, lacks: [registered]}
  facts/experiments: [{like: experiment-search-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - {error backend-skipped@cuda: {standing: is skipped}}
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a skipped backend matters once its card is there (version 1 of ggml's backend interface):
  like: linux
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml: {like: ggml-with-cpu-and-cuda}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info backend-skipped@cuda:
          title: The app's CUDA backend is skipped
          evidence:
            - 'It is from another release: it has version 1 of ggml''s backend interface, and the
              app has version 2.'
            - This machine has no NVIDIA GPU for the CUDA backend. The program does without that backend,
              and runs models on the CPU.
          fixes:
            - {text: 'There is nothing to install: CUDA is of no use without such a GPU.'}
          about: {api: ggml, backend: cuda, library: /opt/app/bin/libggml-cuda.so}
          standing: is unused (no NVIDIA GPU)

a static build does not meet an api that it has no backend for:
  like: linux
  request: {app: /home/user/sd, require: [opencl]}
  facts/app:
    like: whisper-cli-with-cpu
    program: /home/user/sd
    host: /home/user/sd
    path: /home/user/sd
    backends/0/path: /home/user/sd
    linkage: static
    lacks: [base]
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /home/user/sd}
  facts/experiments: [{like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@opencl:
          evidence:
            - It asks for 1, and 0 passed.
            - opencl:0 does not count, since it says nothing about the app.
      - info app-not-started
      - info app-not-tested <- app-not-started

a static build is said not to have run (app-not-started):
  like: linux
  request/app: /home/user/sd
  facts/app:
    program: /home/user/sd
    host: /home/user/sd
    path: /home/user/sd
    backends:
      - {like: cuda-backend, path: /home/user/sd, plugin: false}
      - {like: cpu-backend, path: /home/user/sd}
    problems: []
    hazards: []
    linkage: static
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /home/user/sd}
  expect:
    verdict: unknown
    findings:
      - info app-not-started (unsettled):
          title: doctor cannot start the app's backends
          evidence:
            - ggml is built into it, so only the program itself can start its backends.
          fixes:
            - text: 'Run it under doctor, with its usual arguments:'
              command: doctor run -- /home/user/sd
      - {info app-not-tested (unsettled) <- app-not-started: {fixes: []}}
    summary: 'Unknown: none of the app''s kernels ran.'

a static build is said not to have run (cuda-driver-missing and vulkan-driver-missing):
  like: linux-with-iris-xe-graphics
  request: {app: /home/user/sd, strict: false}
  facts/app:
    program: /home/user/sd
    host: /home/user/sd
    path: /home/user/sd
    backends:
      - {like: cuda-backend, path: /home/user/sd, plugin: false}
      - {like: cpu-backend, path: /home/user/sd}
    problems: []
    hazards: []
    linkage: static
  facts/pci: {gpus: [{like: rtx-4090}], nvidia_module: 580.65.06}
  facts/apis:
    opencl:
      like: opencl-with-faulty-and-pocl
      drivers/0:
        library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
        source: /etc/OpenCL/vendors/libnvidia-opencl.so.1.icd
        path: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
        listing/result/platforms/0/library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
      devices/0:
        like: opencl-device-good
        name: Test GPU
        vendor_id: 10de
        library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
        driver: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
      listing/result/platforms/0/library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
    ggml: {like: ggml-without-driver, loader/path: /home/user/sd}
  facts/nodes:
    list: [{like: node-nvidiactl}, {like: node-nvidia-uvm}, {like: node-nvidia}]
    nvidia/0000:03:00.0: /dev/nvidia3
  expect:
    verdict: not-ready
    findings:
      - error cuda-driver-missing@10de
      - error app-misses-gpu@pci:0000:03:00.0 <- cuda-driver-missing@10de
      - info vulkan-driver-missing@10de
      - info app-not-started
      - info app-not-tested <- app-not-started
    cards:
      pci:0000:03:00.0:
        opencl: ok
        cuda: not listed, No CUDA driver is installed for NVIDIA GeForce RTX 4090
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

a variable that no rule knows kills a backend:
  like: linux-with-app
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis/ggml:
    drivers/1:
      like: ggml-driver-cuda
      listing:
        like: ggml-listing-that-dies-of-sigabrt
        output: |
          terminate called after throwing an instance of 'std::runtime_error'
            what():  can not find preferred GPU platform
        output_bytes: 115
        crash:
          kind: exception
          frames:
            - module: /opt/app/bin/libggml-cuda.so
              offset: '0x6b54'
              build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
              function: fake::throw_error()
              code: ff4889c54889dfe830d7ffff4889ef
          type: std::runtime_error
          message: can not find preferred GPU platform
    devices/0: {as_given: false, checks/0/alone: true}
    listing:
      like: ggml-listing-that-dies-of-sigabrt
      last/subject: the plugins
      output: |
        terminate called after throwing an instance of 'std::runtime_error'
          what():  can not find preferred GPU platform
      output_bytes: 115
      crash:
        kind: exception
        frames:
          - module: /opt/app/bin/libggml-cuda.so
            offset: '0x6b54'
            build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
            function: fake::throw_error()
            code: ff4889c54889dfe830d7ffff4889ef
        type: std::runtime_error
        message: can not find preferred GPU platform
      lacks: [result/files]
  facts/experiments:
    - {like: experiment-control-failed, api: ggml, devices: []}
    - like: experiment-control-worked
      api: ggml
      kind: search
      subject: SOME_TOOL_HOME
      environment/SOME_TOOL_HOME: null
      devices: {'0': {name: AMD EPYC, type: cpu}, '1': {passed: true, failed: false}}
      met:
        - kind: backend
          key: backend:backend-init-failed@cuda
          finding: backend-init-failed@cuda
          backend: cuda
      out_of_time: false
  expect:
    verdict: not-ready
    findings:
      - error harmful-variable@SOME_TOOL_HOME:
          fixes:
            - text: 'Remove SOME_TOOL_HOME from the environment:'
              command: unset SOME_TOOL_HOME
              env: {SOME_TOOL_HOME: null}
              tried: worked
              seen: [ggml then computes right results on Test GPU.]
      - error backend-init-failed@cuda <- harmful-variable@SOME_TOOL_HOME:
          evidence:
            - 'While starting (/opt/app/bin/libggml-cuda.so), it throws std::runtime_error: "can not
              find preferred GPU platform".'
          standing: throws at start-up

amds integrated gpu needs no driver beside a card (536870912-ready):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    backends/2: {name: vulkan, path: /opt/app/bin/libggml-vulkan.so, plugin: true}
  facts/pci/gpus/1:
    like: radeon-rx-7900-xt
    pci: '0000:09:00.0'
    node: /dev/dri/renderD137
    video_memory: 536870912
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers:
      1/listing/result/registered/0/api_version: 2
      '2':
        like: ggml-driver-sycl
        library: /opt/app/bin/libggml-vulkan.so
        path: /opt/app/bin/libggml-vulkan.so
        backend: vulkan
        files: [/opt/app/bin/libggml-vulkan.so]
        listing/result:
          files/0/path: /opt/app/bin/libggml-vulkan.so
          registered/0: {library: /opt/app/bin/libggml-vulkan.so, backend: vulkan, device_count: 0}
    devices/1:
      like: ggml-device-cuda
      checks/0:
        result/registered/2:
          api_version: 2
          library: /opt/app/bin/libggml-vulkan.so
          backend: vulkan
          device_count: 0
        output: |
          load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
          load_backend: loaded Vulkan backend from /opt/app/bin/libggml-vulkan.so
        output_bytes: 248
    listing:
      result/registered:
        '1':
          api_version: 2
          library: /opt/app/bin/libggml-cuda.so
          backend: cuda
          device_count: 1
        '2':
          api_version: 2
          library: /opt/app/bin/libggml-vulkan.so
          backend: vulkan
          device_count: 0
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
        load_backend: loaded Vulkan backend from /opt/app/bin/libggml-vulkan.so
      output_bytes: 248
  facts/nodes/list:
    0/path: /dev/dri/renderD137
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: ready
    findings:
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:09:00.0 <- vulkan-driver-missing@1002
      - info vulkan-driver-missing@10de
      - info backend-skipped@vulkan <- vulkan-driver-missing@10de
      - info app-misses-gpu@pci:0000:09:00.0 <- backend-skipped@vulkan
      - info opencl-icd-missing@10de
      - info opencl-icd-missing@1002

amds integrated gpu needs no driver beside a card (8589934592-not-ready):
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    backends/2: {name: vulkan, path: /opt/app/bin/libggml-vulkan.so, plugin: true}
  facts/pci/gpus/1:
    like: radeon-rx-7900-xt
    pci: '0000:09:00.0'
    node: /dev/dri/renderD137
    video_memory: 8589934592
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers:
      1/listing/result/registered/0/api_version: 2
      '2':
        like: ggml-driver-sycl
        library: /opt/app/bin/libggml-vulkan.so
        path: /opt/app/bin/libggml-vulkan.so
        backend: vulkan
        files: [/opt/app/bin/libggml-vulkan.so]
        listing/result:
          files/0/path: /opt/app/bin/libggml-vulkan.so
          registered/0: {library: /opt/app/bin/libggml-vulkan.so, backend: vulkan, device_count: 0}
    devices/1:
      like: ggml-device-cuda
      checks/0:
        result/registered/2:
          api_version: 2
          library: /opt/app/bin/libggml-vulkan.so
          backend: vulkan
          device_count: 0
        output: |
          load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
          load_backend: loaded Vulkan backend from /opt/app/bin/libggml-vulkan.so
        output_bytes: 248
    listing:
      result/registered:
        '1':
          api_version: 2
          library: /opt/app/bin/libggml-cuda.so
          backend: cuda
          device_count: 1
        '2':
          api_version: 2
          library: /opt/app/bin/libggml-vulkan.so
          backend: vulkan
          device_count: 0
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
        load_backend: loaded Vulkan backend from /opt/app/bin/libggml-vulkan.so
      output_bytes: 248
  facts/nodes/list:
    0/path: /dev/dri/renderD137
    1/path: /dev/kfd
    2/path: /dev/nvidiactl
    '3': {like: node-nvidia-uvm}
    '4': {like: node-nvidia}
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error vulkan-driver-missing@10de
      - error backend-skipped@vulkan <- vulkan-driver-missing@10de
      - error app-misses-gpu@pci:0000:09:00.0 <- backend-skipped@vulkan
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:09:00.0 <- vulkan-driver-missing@1002
      - info opencl-icd-missing@10de
      - info opencl-icd-missing@1002

another makers card is off a static builds path:
  like: linux-with-battlemage-gpu
  request/app: /home/user/sd
  facts/app:
    program: /home/user/sd
    host: /home/user/sd
    path: /home/user/sd
    backends:
      - {name: opencl, path: /home/user/sd, plugin: false}
      - {like: cpu-backend, path: /home/user/sd}
    problems: []
    hazards: []
    linkage: static
  facts/pci:
    gpus: [{like: arc-a770}, {like: rtx-4090, pci: '0000:04:00.0'}]
    nvidia_module: 580.65.06
  facts/apis:
    opencl:
      drivers:
        0/listing:
          like: opencl-listing-that-passes
          result/platforms/0/library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
        '1':
          like: opencl-with-nvidia-opencl
          library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
          source: /etc/OpenCL/vendors/libnvidia-opencl.so.1.icd
          path: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
          lacks: [loader, drivers, vendor_folder, api, devices]
      devices:
        - like: opencl-device-test-gpu
          pci: '0000:04:00.0'
          vendor_id: 10de
          library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
          driver: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
          checks:
            - like: opencl-quick-check-that-dies-of-sigsegv
              crash/frames/0/module: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
            - like: opencl-quick-check-that-dies-of-sigsegv
              alone: true
              crash/frames/0/module: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
        - like: opencl-device-good
          id: opencl:1
          name: Test GPU
          vendor_id: '8086'
          platform_index: 1
          library: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
          driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
      listing/result/platforms:
        0/library: /usr/lib/x86_64-linux-gnu/libnvidia-opencl.so.1
        '1':
          like: opencl-driver-igdrcl
          name: Test platform
          version: OpenCL 3.0 test
          lacks: [source, path]
    ggml: {like: ggml-without-driver, loader/path: /home/user/sd}
  facts/nodes:
    list:
      '1': {like: node-nvidiactl}
      '2': {like: node-nvidia-uvm}
      '3': {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  facts/experiments:
    - like: experiment-control-failed
      kind: drop-entry
      subject: /opt/level-zero/lib
      environment/LD_LIBRARY_PATH: null
      devices/1: {name: Test GPU, type: gpu, passed: true, failed: false}
  expect:
    verdict: unknown
    findings:
      - warning driver-crash@opencl:libnvidia-opencl.so.1
      - info cuda-driver-missing@10de
      - info vulkan-driver-missing@8086
      - info vulkan-driver-missing@10de
      - info device-limit-exceeded@level_zero:0
      - info app-not-started (unsettled)
      - info app-not-tested (unsettled) <- app-not-started
    summary: 'Unknown: none of the app''s kernels ran, 1 warning.'

asking for a skipped backend brings out its reason:
  like: linux-with-app
  request/devices: [cuda]
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda: {like: cuda-without-loader}
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        listing/result: {files/0/score: 0, lacks: [registered]}
      devices/0: {skipped: not selected, lacks: [checks]}
  expect:
    verdict: not-ready
    findings:
      - error backend-skipped@cuda:
          evidence:
            - libggml-cuda.so says that it does not suit this machine.
            - This machine has no NVIDIA GPU for the CUDA backend. The program does without that backend,
              and runs models on the CPU.
      - error requirement-unmet@cuda <- backend-skipped@cuda
      - info app-not-tested

ollama cannot pass over a cpu backend that dies:
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu-and-cuda
    backends:
      0/path: /opt/ollama/lib/ollama/libggml-cpu-new.so
      '1':
        like: cpu-backend
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
      '2':
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-cuda
      loader/path: /opt/ollama/bin/ollama
      drivers:
        '0':
          library: /opt/ollama/lib/ollama/libggml-cpu-new.so
          path: /opt/ollama/lib/ollama/libggml-cpu-new.so
          plugin: true
          files:
            - /opt/ollama/lib/ollama/libggml-cpu-new.so
            - /opt/ollama/lib/ollama/libggml-cpu.so
          listing:
            like: ggml-listing-that-dies-of-sigabrt
            result/files:
              - {path: /opt/ollama/lib/ollama/libggml-cpu-new.so, score: 100000}
              - {path: /opt/ollama/lib/ollama/libggml-cpu.so}
            last/subject: /opt/ollama/lib/ollama/libggml-cpu-new.so
            lacks: [output, output_bytes]
        '1':
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
            registered/0: {api_version: 2, library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so}
      apart: true
      devices:
        - like: ggml-device-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          checks: [{like: ggml-quick-check-that-passes}]
      lacks: [listing/result/registered]
  facts/experiments: [{like: experiment-drop-entry-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error backend-init-failed@cpu:
          fixes:
            - text: 'Take /opt/whisper/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: failed
            - text: Report the stack to the app's maintainers, or take a build without this backend.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollama leaves out the folder without code for the card:
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: ollama-with-cpu
    backends/1:
      like: cuda-backend
      path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
    lacks: [switched_off]
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /opt/ollama/bin/ollama
      drivers:
        0/listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
        '1':
          like: ggml-driver-cuda
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
          listing/result:
            files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
            registered/0/library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      devices/1:
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        checks:
          - like: ggml-quick-check-that-dies-of-sigabrt
            result:
              deaths/1:
                crash: {kind: signal, signal: SIGABRT}
                case: get_rows q4_0 m=37 n=9 k=256
                kernel: get_rows q4_0
              files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
              registered/0: {library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, backend: cuda}
              outcomes: {matmul/q4_0: '||d', get_rows/q4_0: d}
            output: |
              CUDA error: no kernel image
            output_bytes: 28
      listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
  facts/experiments: [{like: experiment-drop-entry-failed, api: ggml}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@ggml:libggml-cuda.so
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollama leaves out the folder without code for the card, variant 2:
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: ollama-with-cpu-and-cuda}
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /opt/ollama/bin/ollama
      drivers:
        0/listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
        '1':
          like: ggml-driver-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files: [{path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, score: 1}]
            registered/0/library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        '2':
          like: ggml-driver-cuda
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
          listing/result:
            files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
            registered/0/library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      devices:
        '1':
          like: ggml-device-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          checks: [{like: ggml-quick-check-that-passes}]
        '2':
          like: ggml-device-cuda
          id: ggml:2
          library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
          checks:
            - like: ggml-quick-check-that-dies-of-sigabrt
              result:
                deaths/1:
                  crash: {kind: signal, signal: SIGABRT}
                  case: get_rows q4_0 m=37 n=9 k=256
                  kernel: get_rows q4_0
                files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
                registered/0: {library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, backend: cuda}
                outcomes: {matmul/q4_0: '||d', get_rows/q4_0: d}
              output: |
                CUDA error: no kernel image
              output_bytes: 28
      listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices:
        '0': {name: AMD EPYC, type: cpu}
        '1': {passed: true, failed: false}
        '2': {name: Test GPU, type: gpu, passed: false, failed: true}
      met/0: {key: 'device:ggml:2', device: 'ggml:2'}
    - {like: experiment-drop-entry-failed, api: ggml, outcome: inconclusive}
  expect:
    verdict: ready
    findings:
      - warning driver-crash@ggml:libggml-cuda.so:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=35 k=256), it dies of SIGABRT.
            - That happens in every q4_0 case.
            - ollama leaves out a device that it has no code for.
            - A second try passed, so the fault comes and goes.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollama uses vulkan only when told to (--require):
  like: linux-with-rtx-4090-and-app
  request: {app: /opt/ollama/bin/ollama, strict: false}
  facts/app:
    like: ollama-with-cpu
    switched_off/0/switch: {like: nothing, OLLAMA_VULKAN: '1'}
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      loader/path: /opt/ollama/bin/ollama
      drivers/0:
        library: /opt/ollama/lib/ollama/libggml-cpu.so
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        plugin: true
        files: [/opt/ollama/lib/ollama/libggml-cpu.so]
        listing/result/files: [{path: /opt/ollama/lib/ollama/libggml-cpu.so}]
      apart: true
      devices/0/driver: /opt/ollama/lib/ollama/libggml-cpu.so
      lacks: [listing/result/registered]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: not-ready
    findings:
      - error app-runs-on-cpu:
          fixes:
            - text: 'Switch it on, for ollama''s service too:'
              command: export OLLAMA_VULKAN=1
              env: {OLLAMA_VULKAN: '1'}
      - error requirement-unmet@gpu <- app-runs-on-cpu
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollama uses vulkan only when told to:
  like: linux-with-rtx-4090
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: ollama-with-cpu}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/whisper/lib
    OLLAMA_LLM_LIBRARY: cpu
    OLLAMA_VULKAN: '1'
  facts/apis:
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu
      loader/path: /opt/ollama/bin/ollama
      drivers/0:
        library: /opt/ollama/lib/ollama/libggml-cpu.so
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        plugin: true
        files: [/opt/ollama/lib/ollama/libggml-cpu.so]
        listing/result/files: [{path: /opt/ollama/lib/ollama/libggml-cpu.so}]
      apart: true
      devices/0/driver: /opt/ollama/lib/ollama/libggml-cpu.so
      lacks: [listing/result/registered]
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning app-runs-on-cpu:
          evidence:
            - It has no backend for this card, only CPU.
            - ollama does not use /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so with these variables.
          fixes:
            - text: 'Switch it on, for ollama''s service too:'
              command: unset OLLAMA_LLM_LIBRARY
              env: {OLLAMA_LLM_LIBRARY: null}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

ollamas folders for absent cards are no fault:
  like: linux
  request: {app: /opt/ollama/bin/ollama, strict: true}
  facts/app:
    like: ollama-with-cpu-and-cuda
    backends/2:
      name: hip
      path: /opt/ollama/lib/ollama/rocm/libggml-hip.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/rocm
    problems:
      - kind: missing
        name: libcuda.so.1
        chain: [/opt/ollama/bin/ollama, /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
        needed_by: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        searched:
          - /opt/ollama/lib
          - /opt/ollama/lib/ollama
          - /opt/ollama/lib/ollama/cuda_v12
          - /opt/whisper/lib
        backend: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
  facts/variables/values/LD_LIBRARY_PATH: /opt/whisper/lib
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/whisper/lib/libvulkan.so.1
        real_path: /opt/whisper/lib/libvulkan.so.1.4.357
        copies: [/opt/whisper/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/whisper/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /opt/ollama/bin/ollama
      drivers:
        0/listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
        '1':
          like: ggml-driver-cuda
          library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
          files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
          listing/result:
            files:
              - path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
                error: 'libcuda.so.1: cannot open shared object file: No such file or directory'
            lacks: [registered]
        '2':
          like: ggml-driver-sycl
          library: /opt/ollama/lib/ollama/rocm/libggml-hip.so
          path: /opt/ollama/lib/ollama/rocm/libggml-hip.so
          backend: hip
          files: [/opt/ollama/lib/ollama/rocm/libggml-hip.so]
          listing/result:
            files/0/path: /opt/ollama/lib/ollama/rocm/libggml-hip.so
            registered/0:
              library: /opt/ollama/lib/ollama/rocm/libggml-hip.so
              backend: hip
              device_count: 0
      devices: [{like: ggml-device-cpu, driver: /opt/ollama/lib/ollama/libggml-cpu.so}]
      listing/result/loader/path: /opt/whisper/lib/libggml-base.so.0
  facts/experiments:
    - {like: experiment-drop-entry-failed}
    - {like: experiment-other-loader-failed}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info linux-library-missing@plugin:libcuda.so.1:
          evidence:
            - ollama > libggml-cuda.so needs libcuda.so.1.
            - It is not in /opt/ollama/lib, /opt/ollama/lib/ollama, /opt/ollama/lib/ollama/cuda_v12,
              /opt/whisper/lib, the system's folders or the usual places.
            - This machine has no NVIDIA GPU for the CUDA backend. The program does without that backend,
              and runs models on the CPU.
      - info backend-skipped@cuda <- linux-library-missing@plugin:libcuda.so.1
      - info backend-skipped@hip:
          evidence:
            - It starts, and finds no device.
            - This machine has no AMD GPU for the HIP backend. The program does without that backend,
              and runs models on the CPU.

openvino is what it computes on whatever was asked for:
  like: linux
  request: {app: /opt/app/bin/whisper-cli, require: [gpu]}
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    backends/1:
      name: openvino
      path: /opt/app/bin/libggml-openvino.so
      lacks: [device_code]
  facts/variables/values:
    GGML_BACKEND_PATH: /opt/app/bin/libggml-openvino.so
    GGML_OPENVINO_DEVICE: GPU.1
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-sycl
      drivers/1:
        library: /opt/app/bin/libggml-openvino.so
        path: /opt/app/bin/libggml-openvino.so
        backend: openvino
        files: [/opt/app/bin/libggml-openvino.so]
        listing:
          result:
            files/0/path: /opt/app/bin/libggml-openvino.so
            registered/0: {library: /opt/app/bin/libggml-openvino.so, backend: openvino}
          output: |
            OpenVINO: using device NPU
          output_bytes: 27
      devices:
        - {like: ggml-device-cpu}
        - like: ggml-device-cuda
          id: ggml:OPENVINO0
          label: OPENVINO0
          type: accelerator
          backend: openvino
          library: /opt/app/bin/libggml-openvino.so
          memory_free_measured: false
          driver: /opt/app/bin/libggml-openvino.so
          checks/0:
            result/registered/1: {library: /opt/app/bin/libggml-openvino.so, backend: openvino}
            output: |
              OpenVINO: using device NPU
              load_backend: loaded OPENVINO backend from /opt/app/bin/libggml-openvino.so
            output_bytes: 157
          lacks: [vendor_id, memory_total, pci, memory_free]
      listing:
        result/registered/1: {library: /opt/app/bin/libggml-openvino.so, backend: openvino}
        output: |
          OpenVINO: using device NPU
          load_backend: loaded OPENVINO backend from /opt/app/bin/libggml-openvino.so
        output_bytes: 157
  expect:
    verdict: not-ready
    findings:
      - error requirement-unmet@gpu
    devices: {'ggml:CPU': ok, 'ggml:OPENVINO0': 'ok, card:0'}

plugins in two folders all reach the registry:
  like: linux
  request/app: /opt/app/bin/llama-cli
  facts/app:
    like: whisper-cli-with-cpu-and-cuda
    program: /opt/app/bin/llama-cli
    host: /opt/app/bin/llama-cli
    path: /opt/app/bin/llama-cli
    backends:
      '1':
        like: vulkan-backend
        path: /opt/app/compiled-in/libggml-vulkan.so
        plugin: true
      '2': {like: cuda-backend}
    plugin_folder: /opt/app/compiled-in
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-cuda
      loader/path: /opt/app/bin/llama-cli
      drivers:
        '1':
          library: /opt/app/compiled-in/libggml-vulkan.so
          path: /opt/app/compiled-in/libggml-vulkan.so
          backend: vulkan
          files: [/opt/app/compiled-in/libggml-vulkan.so]
          listing/result:
            files/0/path: /opt/app/compiled-in/libggml-vulkan.so
            registered:
              - api_version: 2
                library: /opt/app/compiled-in/libggml-vulkan.so
                backend: vulkan
                device_count: 0
        '2':
          like: ggml-driver-cuda
          listing: {like: ggml-listing-that-dies-of-sigabrt, lacks: [output, output_bytes]}
      devices/0: {as_given: false, checks/0/alone: true}
      listing:
        like: ggml-listing-that-dies-of-sigabrt
        result/files:
          0/path: /opt/app/compiled-in/libggml-vulkan.so
          '1': {path: /opt/app/bin/libggml-cuda.so, score: 1}
        lacks: [output, output_bytes]
  facts/experiments:
    - {like: experiment-control-failed, api: ggml, devices: []}
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error backend-init-failed@cuda:
          evidence:
            - While starting (/opt/app/bin/libggml-cuda.so), it dies of SIGABRT.
            - This machine has no NVIDIA GPU for the CUDA backend. The program starts that backend
              anyway, and gets no further.
          standing: aborts at start-up
      - info backend-skipped@vulkan:
          evidence:
            - It starts, and finds no device.
            - This machine has no GPU for the Vulkan backend. The program does without that backend,
              and runs models on the CPU.

the apps own loader is the one that is examined:
  like: linux-with-app
  request: {command: devices, level: standard, devices: [opencl]}
  facts/app:
    backends/1: {name: opencl, path: /opt/app/bin/libggml-opencl.so, plugin: true}
    plugin_folder: /opt/app/bin
  facts/variables/values/OCL_ICD_VENDORS: /etc/OpenCL/vendors
  facts/apis:
    opencl:
      like: opencl-without-driver
      loader:
        like: opencl-loader-khronos
        path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
        real_path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1.0.0
        copies/0: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
      unusable_files:
        - path: /etc/OpenCL/vendors
          problem: this loader needs a slash at the end of OCL_ICD_VENDORS
      listing/result/loader/path: /opt/cuda-opencl/targets/x86_64-linux/lib/libOpenCL.so.1
      lacks: [vendor_folder]
    ggml:
      drivers/1:
        like: ggml-driver-cuda
        library: /opt/app/bin/libggml-opencl.so
        path: /opt/app/bin/libggml-opencl.so
        backend: opencl
        files: [/opt/app/bin/libggml-opencl.so]
        listing/result:
          files: [{path: /opt/app/bin/libggml-opencl.so}]
          declined: its ggml_backend_init returns nothing
          lacks: [registered]
      devices/0: {skipped: not selected, lacks: [checks]}
  facts/experiments:
    - like: experiment-drop-entry-worked
      kind: unset
      subject: OCL_ICD_VENDORS
      environment: {like: nothing, OCL_ICD_VENDORS: null}
      other_drivers: true
    - like: experiment-drop-entry-worked
      kind: vendor-folder
      subject: /etc/OpenCL/vendors/
      environment: {like: nothing, OCL_ICD_VENDORS: /etc/OpenCL/vendors/}
      other_drivers: true
    - like: experiment-other-loader-worked
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu
      other_drivers: true
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-hidden
      - error requirement-unmet@opencl <- opencl-icd-hidden
      - info backend-skipped@opencl

the fix for a copy that only shadows is tried:
  like: linux-with-app
  facts/app/hazards:
    - kind: shadowed
      name: libggml.so.0
      chain: [/opt/app/bin/whisper-cli]
      needed_by: /opt/app/bin/whisper-cli
      path: /home/user/libggml.so.0
      own: /opt/whisper/lib/libggml.so.0
      cured_by/LD_PRELOAD: null
  facts/variables/values: {LD_LIBRARY_PATH: /opt/whisper/lib, LD_PRELOAD: /home/user/libggml.so.0}
  facts/apis/ggml/shadowed: true
  facts/experiments:
    - like: experiment-control-worked
      kind: own-libraries
      environment/LD_PRELOAD: null
      api: ggml
      devices: [{name: AMD EPYC, type: cpu, passed: true, failed: false}]
      met:
        - {kind: loads, key: 'loads:dll-shadowing@later', finding: dll-shadowing@later}
    - {like: experiment-drop-entry-failed, api: ggml}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning dll-shadowing@later:
          evidence:
            - /home/user/libggml.so.0 is loaded instead of the app's own /opt/whisper/lib/libggml.so.0.
          fixes:
            - text: 'Let the app''s own libraries win:'
              command: unset LD_PRELOAD
              env: {LD_PRELOAD: null}
              tried: worked
              seen: [ggml then computes right results on AMD EPYC.]
    summary: 'Ready (CPU only): 1 warning. Narrowed by --device ggml.'

the machines fault is why the app misses its card:
  like: linux-with-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda: {like: cuda-with-cuda-and-no-device}
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0: {api_version: 2, device_count: 0}
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          registered/1/device_count: 0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
  facts/nodes/list: []
  expect:
    verdict: not-ready
    findings:
      - error device-node-missing@0000:03:00.0
      - error backend-skipped@cuda <- device-node-missing@0000:03:00.0
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@cuda
      - warning gpu-unusable@0000:03:00.0 <- device-node-missing@0000:03:00.0
    cards:
      pci:0000:03:00.0:
        opencl: not listed, needed, The device node of NVIDIA GeForce RTX 4090 is missing
        cuda: not listed, needed, The device node of NVIDIA GeForce RTX 4090 is missing
        vulkan: not listed, needed, The device node of NVIDIA GeForce RTX 4090 is missing
        blocked: 'yes'

the persistent cache is proved through the app:
  like: linux-with-app
  facts/app: {like: whisper-cli-with-cpu-and-sycl}
  facts/variables/values/SYCL_CACHE_PERSISTENT: '1'
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    devices:
      '0': {like: ggml-device-cpu}
      1/checks:
        - like: ggml-quick-check-that-dies-of-sigabrt
          result:
            registered:
              '0': {library: /opt/whisper/lib/libggml-cpu.so.0, backend: cpu}
              '1':
                api_version: 2
                library: /opt/app/bin/libggml-sycl.so
                backend: sycl
                device_count: 1
            deaths:
              0/crash: {like: ggml-sigsegv}
              '1':
                crash: {like: ggml-sigsegv}
                case: get_rows q4_0 m=37 n=9 k=256
                kernel: get_rows q4_0
            outcomes: {matmul/q4_0: '||d', get_rows/q4_0: d}
            lacks: [files]
          output: |
            load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
          output_bytes: 122
          crash:
            like: opencl-sigsegv
            frames/0:
              module: /opt/app/bin/libggml-sycl.so
              offset: '0x66ed'
              build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
        - like: ggml-quick-check-that-dies-of-sigsegv
          result:
            version: 0.9.5
            files: [{path: /opt/app/bin/libggml-sycl.so, score: 1}]
            registered/0: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
            deaths/0/crash/message: invalid access at 0x0
            cases/left_out: 1
          last/step: launch
          crash:
            like: opencl-sigsegv
            frames/0:
              module: /opt/app/bin/libggml-sycl.so
              offset: '0x66ed'
              build_id: 8c7a6eb6532edfbe5a05c95db2a77ffd313ecad0
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu}
      met: []
      outcome: failed
    - like: experiment-control-worked
      kind: unset
      subject: SYCL_CACHE_PERSISTENT
      environment/SYCL_CACHE_PERSISTENT: null
      api: ggml
      devices: {'0': {name: AMD EPYC, type: cpu}, '1': {passed: true, failed: false}}
      met/0: {key: 'device:ggml:SYCL0', device: 'ggml:SYCL0'}
  expect:
    verdict: not-ready
    findings:
      - error sycl-persistent-cache:
          title: SYCL_CACHE_PERSISTENT can crash kernel compilation
          evidence: []
          fixes:
            - text: 'Unset SYCL_CACHE_PERSISTENT:'
              command: unset SYCL_CACHE_PERSISTENT
              env: {SYCL_CACHE_PERSISTENT: null}
              tried: worked
              seen: [ggml then computes right results on Test GPU.]
      - error driver-crash@ggml:libggml-sycl.so <- sycl-persistent-cache

vulkans list does not excuse a card that cuda misses:
  like: linux-with-two-rtx-4090
  request/app: /opt/app/bin/whisper-cli
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/variables: {like: nothing, values/GGML_VK_VISIBLE_DEVICES: '0'}
  facts/apis/ggml:
    like: ggml-with-cpu-and-cuda
    drivers/1/listing/result/registered/0/api_version: 2
    devices/1: {like: ggml-device-cuda}
    listing:
      like: ggml-quick-check-that-fails
      result:
        loader/path: /opt/whisper/lib/libggml-base.so.0
        lacks: [cases, error_counts, errors, outcomes]
      lacks: [level, alone]
  facts/experiments: [{like: experiment-disable-layer-failed}]
  expect:
    verdict: not-ready
    findings:
      - error app-misses-gpu@pci:0000:04:00.0
      - warning gpu-unusable@0000:04:00.0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a death costs one case:
  like: linux-with-app
  request:
    level: standard
    timeout: 4.0
    app: /opt/app/bin/it's $(a) program
    ops: [matmul, get_rows]
    types: [f32, q4_0, q8_0]
    devices: ['ggml:gpu']
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    loader/path: /opt/app/bin/it's $(a) program
    drivers/1: {like: ggml-driver-cuda}
    devices/1:
      like: ggml-device-cuda
      library: /opt/app/bin/libinner.so
      checks:
        '0':
          result:
            deaths:
              - crash: {kind: hang, message: no progress for 4 s}
                case: matmul q4_0 m=16 n=1 k=256
                kernel: matmul q4_0
            registered/1/library: /opt/app/bin/libinner.so
            outcomes/matmul/q4_0: dpppppppp|ppppppppppppppppppppp|pppppppppppppppppppppp
            cases: {passed: 176, failed: 1}
          level: standard
          last: {step: launch, subject: matmul q4_0 m=16 n=1 k=256}
          outcome: died
          crash: {like: ggml-hang, message: no progress for 4 s}
          lacks: [output, output_bytes]
        '1':
          like: ggml-listing-that-passes
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so}]
            registered/0: {library: /opt/app/bin/libinner.so, backend: cuda}
            cases: {passed: 177, failed: 0}
            lacks: [loader]
          level: standard
          alone: true
    listing:
      result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices:
        '0': {name: AMD EPYC, type: cpu, passed: false}
        '1': {passed: true, failed: false}
      met/0: {key: 'device:ggml:CUDA0', device: 'ggml:CUDA0', level: standard}
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@ggml:libinner.so:
          evidence:
            - While running a kernel (matmul q4_0 m=16 n=1 k=256), it makes no progress for 4 s.
            - That happens in 1 of 52 q4_0 matmul cases.
            - A second try passed, so the fault comes and goes.
          about:
            api: ggml
            backend: cuda
            card: pci:0000:03:00.0
            device: ggml:CUDA0
            library: /opt/app/bin/libinner.so
            case: matmul q4_0 m=16 n=1 k=256

a device that no case matches is only listed:
  like: linux-with-rtx-4090
  request:
    level: standard
    app: /opt/app/bin/it's $(a) program
    ops: [get_rows]
    types: [q8_0]
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis:
    opencl: {like: opencl-with-nvidia-opencl}
    cuda/devices/0:
      checks/0: {result: {outcomes: {}, cases/passed: 0}, level: standard}
      skipped: none of its standard cases matches
    ggml:
      like: ggml-with-cpu-and-sycl
      loader/path: /opt/app/bin/it's $(a) program
      drivers/1: {like: ggml-driver-cuda}
      devices:
        - like: ggml-device-cpu
          checks/0/result: {outcomes: {}, cases/passed: 0}
          skipped: none of its quick cases matches
        - like: ggml-device-cuda
          library: /opt/app/bin/libinner.so
          checks/0:
            result: {registered/1/library: /opt/app/bin/libinner.so, cases/passed: 0}
            level: standard
          skipped: it supports no case that matches
      listing:
        result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
        output: |
          load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  expect:
    verdict: unknown
    findings:
      - info vulkan-driver-missing@10de
    devices:
      opencl:0: ok, pci:0000:03:00.0
      cuda:0: listed, pci:0000:03:00.0, none of its standard cases matches
      ggml:CPU: listed, none of its quick cases matches
      ggml:CUDA0: listed, pci:0000:03:00.0, it supports no case that matches

a result that is wrong in one run of many:
  like: linux-with-app
  request:
    level: full
    app: /opt/app/bin/it's $(a) program
    case: matmul f32 m=256 n=1 k=1024 repeated
    devices: ['ggml:gpu']
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    loader/path: /opt/app/bin/it's $(a) program
    drivers/1: {like: ggml-driver-cuda}
    devices/1:
      like: ggml-device-cuda
      library: /opt/app/bin/libinner.so
      checks:
        - like: ggml-quick-check-with-wrong-results
          result:
            wrong:
              - inexact: 1
                elements: 256
                examples:
                  - row: 0
                    column: 128
                    got: 0.0690307617
                    expected: -0.930969238
                    bound: 0.0
                runs: 40
                wrong_runs: 1
                case: matmul f32 m=256 n=1 k=1024 repeated
                kernel: matmul f32
            outcomes/matmul/f32: w||
            cases/failed: 1
          level: full
        - result:
            loaded: true
            version: 0.9.5
            files: [{path: /opt/app/bin/libggml-cuda.so}]
            registered:
              - api_version: 2
                library: /opt/app/bin/libinner.so
                backend: cuda
                device_count: 1
            wrong:
              - inexact: 1
                elements: 256
                examples:
                  - row: 0
                    column: 128
                    got: 0.0690307617
                    expected: -0.930969238
                    bound: 0.0
                runs: 40
                wrong_runs: 1
                case: matmul f32 m=256 n=1 k=1024 repeated
                kernel: matmul f32
            cases: {passed: 0, failed: 1}
          level: full
          alone: true
          outcome: finished
    listing:
      result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu, passed: false}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@ggml:CUDA0:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in 1 of 1 f32 matmul case.
            - 'matmul f32 m=256 n=1 k=1024 repeated, wrong in 1 of 40 runs: 1 of 256 results off,
              the worst in row 0, column 128: 0.069030762 instead of -0.93096924 (0 allowed).'

failures are grouped and one can be run again:
  like: linux-with-app
  request:
    level: standard
    seed: 7
    app: /opt/app/bin/it's $(a) program
    ops: [matmul, get_rows]
    types: [f32, q4_0, q8_0]
    devices: ['ggml:gpu']
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    loader/path: /opt/app/bin/it's $(a) program
    drivers/1: {like: ggml-driver-cuda}
    devices/1:
      like: ggml-device-cuda
      library: /opt/app/bin/libinner.so
      checks:
        - like: cuda-standard-check-that-passes
          result:
            wrong:
              - unwritten: 144
                elements: 144
                case: matmul q8_0 m=16 n=9 k=256
                kernel: matmul q8_0
              - like: wrong-result
                case: matmul q8_0 m=33 n=35 k=256
                kernel: matmul q8_0
              - unwritten: 1584
                elements: 1584
                case: matmul q8_0 m=48 n=33 k=256
                kernel: matmul q8_0
            outcomes/matmul/q8_0: ppppppppp|ppppppppppppppppppppp|wwwwwwwwwwwwwwwwwwwwww
            cases: {passed: 155, failed: 22}
        - like: ggml-listing-that-passes
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so}]
            registered/0: {library: /opt/app/bin/libinner.so, backend: cuda}
            wrong:
              - unwritten: 144
                elements: 144
                case: matmul q8_0 m=16 n=9 k=256
                kernel: matmul q8_0
            cases: {passed: 155, failed: 22}
            lacks: [loader]
          level: standard
          alone: true
    listing:
      result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu, passed: false}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@ggml:CUDA0:
          evidence:
            - The driver reports success, but with seed 7 it is wrong in every q8_0 matmul with batch
              above 8.
            - 'matmul q8_0 m=16 n=9 k=256: 144 of 144 results never written.'
            - 'matmul q8_0 m=33 n=35 k=256: 1155 of 1155 results never written.'
            - 'matmul q8_0 m=48 n=33 k=256: 1584 of 1584 results never written.'

restarts are bounded:
  like: linux-with-app
  request:
    level: standard
    timeout: 4.0
    app: /opt/app/bin/it's $(a) program
    ops: [matmul, get_rows]
    types: [f32, q4_0, q8_0]
    devices: ['ggml:gpu']
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    loader/path: /opt/app/bin/it's $(a) program
    drivers/1: {like: ggml-driver-cuda}
    devices/1:
      like: ggml-device-cuda
      library: /opt/app/bin/libinner.so
      checks:
        - like: opencl-quick-check-that-dies-of-sigabrt
          result:
            deaths/0: {case: matmul f32 m=16 n=1 k=256, kernel: matmul f32}
            stopped: memory may have run out
            cases: {passed: 0, left_out: 176}
          level: standard
          alone: false
          last/subject: matmul f32 m=16 n=1 k=256
          output: out of memory
          output_bytes: 13
        - like: ggml-quick-check-that-dies-of-sigabrt
          result:
            files: [{path: /opt/app/bin/libggml-cuda.so}]
            registered/0: {library: /opt/app/bin/libinner.so, backend: cuda}
            deaths/0: {case: matmul f32 m=16 n=1 k=256, kernel: matmul f32}
            stopped: this check ends at the first death
            cases: {failed: 1, left_out: 176}
          level: standard
          alone: true
          last/subject: matmul f32 m=16 n=1 k=256
          output: out of memory
          output_bytes: 13
    listing:
      result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu, passed: false}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@ggml:libinner.so:
          evidence:
            - While running a kernel (matmul f32 m=16 n=1 k=256), it dies of SIGABRT.
            - 176 cases were left out, because memory may have run out.
          fixes:
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --app '/opt/app/bin/it'\''s $(a) program' --device ggml:CUDA0 --seed
                1 --case 'matmul f32 m=16 n=1 k=256'

the report stays small when every case fails:
  like: linux-with-app
  request:
    level: standard
    app: /opt/app/bin/it's $(a) program
    ops: [matmul, get_rows]
    types: [f32, q4_0, q8_0]
    devices: ['ggml:gpu']
  facts/app: {like: it-s-a-program-with-cpu-and-cuda}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    loader/path: /opt/app/bin/it's $(a) program
    drivers/1: {like: ggml-driver-cuda}
    devices/1:
      like: ggml-device-cuda
      library: /opt/app/bin/libinner.so
      checks:
        - result:
            error_counts/launch: 177
            errors:
              - step: launch
                subject: matmul f32 m=16 n=1 k=256
                call: ggml_backend_graph_compute
                code: -1
                in_case: true
            cases: {passed: 0, failed: 177}
          level: standard
          alone: false
          outcome: finished
        - result:
            loaded: true
            version: 0.9.5
            files: [{path: /opt/app/bin/libggml-cuda.so}]
            registered:
              - api_version: 2
                library: /opt/app/bin/libinner.so
                backend: cuda
                device_count: 1
            error_counts/launch: 177
            errors:
              - step: launch
                subject: matmul f32 m=16 n=1 k=256
                call: ggml_backend_graph_compute
                code: -1
                in_case: true
            outcomes:
              matmul/f32: bbbbbbbbbb|bbbbbbbbbbbbbbbbbbbbb|bbbbbbbbbbbbbbbbbbbbbbb
              get_rows/q4_0: bbbbbb
            cases: {passed: 0, failed: 177}
          level: standard
          alone: true
          outcome: finished
    listing:
      result/registered/1: {library: /opt/app/bin/libinner.so, backend: cuda}
      output: |
        load_backend: loaded CUDA backend from /opt/app/bin/libggml-cuda.so
  facts/experiments:
    - like: experiment-control-worked
      api: ggml
      devices/0: {name: AMD EPYC, type: cpu, passed: false}
      met: []
      outcome: failed
    - {like: experiment-search-failed, api: ggml}
  expect:
    verdict: not-ready
    findings:
      - error kernel-launch-failed@ggml:CUDA0:
          evidence:
            - For matmul f32 m=16 n=1 k=256, ggml_backend_graph_compute returned -1.
            - A call fails in every case.
          about:
            api: ggml
            backend: cuda
            card: pci:0000:03:00.0
            device: ggml:CUDA0
            library: /opt/app/bin/libinner.so
            case: matmul f32 m=16 n=1 k=256

intel without level zero is an error for a sycl build:
  like: linux-with-iris-xe-graphics
  request: {app: /opt/app/bin/whisper-cli, strict: false}
  facts/app: {like: whisper-cli-with-cpu-and-sycl}
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    drivers/1/listing/result/registered/0/device_count: 0
    devices: [{like: ggml-device-cpu}]
    listing/result/registered/1/device_count: 0
  expect:
    verdict: not-ready
    findings:
      - error level-zero-missing@8086
      - error backend-skipped@sycl <- level-zero-missing@8086: {standing: has no device}
      - error app-misses-gpu@pci:0000:03:00.0 <- backend-skipped@sycl
      - info vulkan-driver-missing@8086

ollama without its best variants takes the next:
  like: linux
  request/app: /opt/ollama
  facts/app:
    like: ollama-with-cpu-and-cuda
    path: /opt/ollama
    backends:
      0/path: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
      '1':
        like: cpu-backend
        path: /opt/ollama/lib/ollama/libggml-cpu-haswell.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
      '2':
        like: cpu-backend
        path: /opt/ollama/lib/ollama/libggml-cpu-icelake.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
        libraries: []
      '3':
        name: cpu
        path: /opt/ollama/lib/ollama/libggml-cpu-sandybridge.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
      '4':
        name: cpu
        path: /opt/ollama/lib/ollama/libggml-cpu-skylakex.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
      '5':
        name: cpu
        path: /opt/ollama/lib/ollama/libggml-cpu-sse42.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
      '6':
        name: cpu
        path: /opt/ollama/lib/ollama/libggml-cpu-x64.so
        plugin: true
        library_path: /opt/ollama/lib/ollama
    problems:
      - kind: damaged
        name: /opt/ollama/lib/ollama/libggml-cpu-icelake.so
        chain: [/opt/ollama/bin/ollama]
        needed_by: /opt/ollama/bin/ollama
        path: /opt/ollama/lib/ollama/libggml-cpu-icelake.so
        reason: it is cut short
        backend: /opt/ollama/lib/ollama/libggml-cpu-icelake.so
    base: /opt/ollama/lib/ollama/libggml-base.so.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/ollama/lib
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-hip
      loader/path: /opt/ollama/bin/ollama
      drivers:
        - like: ggml-driver-hip
          library: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
          path: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
          backend: cpu
          files: []
          listing/result:
            files: []
            registered/0: {library: /opt/ollama/lib/ollama/libggml-cpu-skylakex.so, backend: cpu}
            lacks: [version]
      devices:
        - like: ggml-device-cpu
          library: /opt/ollama/lib/ollama/libggml-cpu-skylakex.so
          driver: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
      lacks: [listing/result/version]
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - info library-damaged@plugin:/opt/ollama/lib/ollama/libggml-cpu-icelake.so:
          evidence:
            - '/opt/ollama/lib/ollama/libggml-cpu-icelake.so: it is cut short.'
            - ollama needs it.

the list agrees with the programs own:
  like: linux-with-app
  request: {command: devices, level: standard, app: /opt/llama-9222/bin/llama-cli}
  facts/app:
    program: /opt/llama-9222/bin/llama-cli
    host: /opt/llama-9222/bin/llama-cli
    path: /opt/llama-9222/bin/llama-cli
    backends:
      0/path: /opt/llama-9222/lib/libggml-cpu.so.0
      '1': {like: blas-backend}
      '2': {like: vulkan-backend}
    base: /opt/llama-9222/lib/libggml-base.so.0
  facts/variables/values/GGML_VK_VISIBLE_DEVICES: '0'
  facts/apis/ggml:
    like: ggml-with-cpu-and-blas-and-vulkan
    loader/path: /opt/llama-9222/bin/llama-cli
    drivers/2/listing:
      result:
        registered:
          - api_version: 2
            library: /opt/llama-9222/lib/libggml-vulkan.so.0
            backend: vulkan
            device_count: 1
        lacks: [declined]
      output: |
        ggml_vulkan: Warning: Device type is CPU. This is probably not the device you want.
      output_bytes: 283
    devices:
      '0':
        id: ggml:Vulkan0
        label: Vulkan0
        name: llvmpipe (LLVM 15.0.6, 256 bits)
        backend: vulkan
        library: /opt/llama-9222/lib/libggml-vulkan.so.0
        memory_total: 2147483648
        memory_free: 2147483648
        driver: /opt/llama-9222/lib/libggml-vulkan.so.0
      '1':
        id: ggml:BLAS
        label: BLAS
        name: MKL
        backend: blas
        library: /opt/llama-9222/lib/libggml-blas.so.0
        driver: /opt/llama-9222/lib/libggml-blas.so.0
      '2':
        like: ggml-device-cpu
        library: /opt/llama-9222/lib/libggml-cpu.so.0
        driver: /opt/llama-9222/lib/libggml-cpu.so.0
        skipped: '`doctor devices` runs no kernel'
        lacks: [checks]
    listing:
      result/registered:
        '0': {library: /opt/llama-9222/lib/libggml-vulkan.so.0, backend: vulkan}
        '1': {library: /opt/llama-9222/lib/libggml-blas.so.0, backend: blas}
        '2':
          api_version: 2
          library: /opt/llama-9222/lib/libggml-cpu.so.0
          backend: cpu
          device_count: 1
      output: |
        ggml_vulkan: Warning: Device type is CPU. This is probably not the device you want.
      output_bytes: 283
  expect:
    verdict: inspected
    findings: []
    summary: 'Inspected: no error found, and no kernel run. Narrowed by --device ggml.'
    devices:
      ggml:Vulkan0: listed, `doctor devices` runs no kernel
      ggml:BLAS: listed, `doctor devices` runs no kernel
      ggml:CPU: listed, `doctor devices` runs no kernel
