# What ollama does with backends and cards.

a Jetson uses only its jetpacks folder if that is installed (device-node-missing):
  like: linux-unloaded
  request: {level: standard, app: /opt/ollama/bin/ollama}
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
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/pci: {gpus: [{like: jetson-gpu}], jetson: true}
  facts/apis/ggml:
    like: ggml-with-cpu-unloaded
    loader/path: /opt/ollama/lib/ollama/llama-server
    drivers:
      '0':
        library: /opt/ollama/lib/ollama/libggml-cpu.so
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        files: [/opt/ollama/lib/ollama/libggml-cpu.so]
      '1':
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        backend: cuda
        plugin: true
        files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
      '2':
        library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        backend: vulkan
        plugin: true
        files: [/opt/ollama/lib/ollama/vulkan/libggml-vulkan.so]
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

a Jetson uses only its jetpacks folder if that is installed (device-node-missing and wrong-architecture):
  like: linux-unloaded
  request: {level: standard, app: /opt/ollama/bin/ollama}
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
    base: /opt/ggml/lib/libggml-base.so.0
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/pci: {gpus: [{like: jetson-gpu}], jetson: true}
  facts/apis/ggml:
    like: ggml-with-cpu-unloaded
    loader/path: /opt/ollama/lib/ollama/llama-server
    drivers:
      '0':
        library: /opt/ollama/lib/ollama/libggml-cpu.so
        path: /opt/ollama/lib/ollama/libggml-cpu.so
        files: [/opt/ollama/lib/ollama/libggml-cpu.so]
      '1':
        library: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so
        backend: cuda
        plugin: true
        files: [/opt/ollama/lib/ollama/cuda_jetpack6/libggml-cuda.so]
  expect:
    verdict: not-ready
    findings:
      - error device-node-missing@
      - error gpu-unusable@ <- device-node-missing@
      - error wrong-architecture@app:64-bit ARM:
          evidence:
            - /opt/ollama/lib/ollama/llama-server cannot run on this processor.

a folder that an older release left behind:
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      path: /opt/ollama/lib/ollama/cuda_v11/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v11
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/apis/ggml:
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
      checks: [{like: quick-check-that-passes}]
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

an integrated GPU is left out until it is admitted:
  like: linux-with-pocl
  request: {app: /opt/ollama/bin/ollama, require: [gpu]}
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1:
      like: vulkan-backend
      path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
      plugin: true
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/pci/gpus: [{like: iris-xe-graphics}]
  facts/apis:
    opencl: {like: opencl-with-igdrcl}
    ggml:
      like: ggml-with-cpu-and-hip
      drivers/1:
        library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        backend: vulkan
        files: [/opt/ollama/lib/ollama/vulkan/libggml-vulkan.so]
        listing/result:
          files/0/path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
          registered/0: {library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, backend: vulkan}
      devices/1: {like: ggml-device-vulkan, integrated: true}
  facts/nodes/list: [{like: node-render}]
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

it cannot do without its server or a CPU backend (backend-skipped):
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      - like: cuda-backend
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/apis/ggml:
    like: ggml-without-driver
    loader/path: /opt/ollama/lib/ollama/llama-server
    drivers:
      - like: ggml-driver-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        files: [/opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so]
        listing/result:
          files: [{path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so, score: 1}]
          registered/0/library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
    apart: true
    devices:
      - like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        checks: [{like: quick-check-that-passes}]
    lacks: [not_started]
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

it cannot do without its server or a CPU backend (linux-library-missing):
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: app-with-no-backend
    program: /opt/ollama/bin/ollama
    host: /opt/ollama/bin/ollama
    path: /opt/ollama/bin/ollama
    ollama_folder: /opt/ollama/bin
    ollama_program: /opt/ollama/bin/ollama
    ollama_server: true
    ollama: true
    plugin_folder: /opt/ollama/bin
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/apis/ggml: {like: ggml-without-driver, loader/path: /opt/ollama/bin/ollama}
  facts/experiments:
    - kind: drop-entry
      subject: /opt/ggml/lib
      environment/LD_LIBRARY_PATH: null
      api: ggml
      devices: []
      met:
        - kind: loads
          key: loads:linux-library-missing@app:server
          finding: linux-library-missing@app:server
      outcome: worked
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error linux-library-missing@app:server:
          evidence:
            - This ollama runs every model in that program, which is not in /opt/ollama/bin.
          fixes:
            - text: 'Take /opt/ggml/lib off the library path:'
              command: unset LD_LIBRARY_PATH
              env: {LD_LIBRARY_PATH: null}
              tried: worked
              seen: [The app's libraries then load.]
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info app-not-tested

only the backend that it prefers for a card counts (notes only):
  like: linux-with-rtx
  request: {app: /opt/ollama/bin/ollama, require: [gpu], strict: true}
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      '1':
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
      '2':
        like: cuda-backend
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
      '3':
        name: vulkan
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/apis/ggml:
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
        like: ggml-driver-cuda
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
        listing/result:
          files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
          registered/0/library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      '3':
        library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        backend: vulkan
        plugin: true
        files: [/opt/ollama/lib/ollama/vulkan/libggml-vulkan.so]
        listing:
          like: ggml-listing-that-passes
          result:
            files: [{path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, score: 1}]
            registered/0: {library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, backend: vulkan}
    devices:
      '1':
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        checks: [{like: app-quick-check-with-wrong-results}]
      '2':
        like: ggml-device-cuda
        id: ggml:2
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        checks: [{like: quick-check-that-passes}]
      '3':
        like: ggml-device-vulkan
        checks: [{like: app-quick-check-with-wrong-results}]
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

only the backend that it prefers for a card counts (wrong-results):
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends:
      '1':
        path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
      '2':
        like: cuda-backend
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
      '3':
        name: vulkan
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        plugin: true
        library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
  facts/variables/values/LD_LIBRARY_PATH: /opt/ggml/lib
  facts/apis/ggml:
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
        like: ggml-driver-cuda
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        files: [/opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so]
        listing/result:
          files: [{path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so, score: 1}]
          registered/0/library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      '3':
        library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
        backend: vulkan
        plugin: true
        files: [/opt/ollama/lib/ollama/vulkan/libggml-vulkan.so]
        listing:
          like: ggml-listing-that-passes
          result:
            files: [{path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, score: 1}]
            registered/0: {library: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so, backend: vulkan}
    devices:
      '1':
        like: ggml-device-cuda
        library: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
        checks: [{like: quick-check-that-passes}]
      '2':
        like: ggml-device-cuda
        id: ggml:2
        library: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        driver: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
        checks:
          - like: app-quick-check-with-wrong-results
            result:
              wrong/1:
                unwritten: 2304
                elements: 2304
                case: get_rows q4_0 m=37 n=9 k=256
                kernel: get_rows q4_0
              outcomes: {matmul/q4_0: '||w', get_rows/q4_0: w}
      '3': {like: ggml-device-vulkan}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: ggml
      devices:
        - {like: tried-cpu-passed, name: AMD EPYC}
        - {like: tried-gpu-passed}
        - {like: tried-gpu-failed}
        - {like: tried-gpu-passed}
      met:
        - kind: device
          key: device:ggml:2
          device: ggml:2
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
      outcome: worked
      lasting: true
    - kind: drop-entry
      subject: /opt/ggml/lib
      environment/LD_LIBRARY_PATH: null
      api: ggml
      devices:
        - {like: tried-gpu-passed}
        - {like: tried-gpu-failed}
        - {like: tried-gpu-passed}
      met:
        - kind: device
          key: device:ggml:2
          device: ggml:2
          name: Test GPU
          pci: '0000:03:00.0'
          level: quick
      outcome: inconclusive
      lasting: true
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@ggml:2
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

the integrated GPUs that it takes unasked (name AMD GPU):
  like: linux-with-radeon
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1: {name: hip, path: /opt/ollama/lib/ollama/gpu/libggml-hip.so}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/ggml/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/pci/gpus/0: {device_id: '1586', name: AMD GPU, name_is_generic: true, discrete: false}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml: {like: ggml-with-cpu-and-hip}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002
      - info opencl-icd-missing@1002

the integrated GPUs that it takes unasked (vulkan-driver-missing and app-runs-on-cpu):
  like: linux-with-radeon
  request/app: /opt/ollama/bin/ollama
  facts/app:
    like: llama-server-with-cpu-and-cuda
    backends/1: {name: hip, path: /opt/ollama/lib/ollama/gpu/libggml-hip.so}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/ggml/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/pci/gpus/0: {device_id: 15bf, name: AMD Phoenix1, discrete: false}
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml: {like: ggml-with-cpu-and-hip}
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning vulkan-driver-missing@1002
      - warning gpu-unusable@0000:03:00.0 <- vulkan-driver-missing@1002:
          evidence:
            - 'ggml:ROCm0 was only listed: ollama leaves out this integrated GPU.'
      - warning app-runs-on-cpu:
          evidence:
            - ollama leaves out this integrated GPU.
          fixes:
            - text: 'Switch it on, for ollama''s service too:'
              command: export OLLAMA_IGPU_ENABLE=1
              env: {OLLAMA_IGPU_ENABLE: '1'}
      - info opencl-icd-missing@1002
    devices:
      ggml:CPU: ok
      ggml:ROCm0: listed, pci:0000:03:00.0, ollama leaves out this integrated GPU

the integrated GPUs that it takes unasked (name cuda):
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: llama-server-with-cpu-and-cuda}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/ggml/lib, OLLAMA_IGPU_ENABLE: ''}
  facts/apis:
    cuda: {like: cuda-without-loader}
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
          fixes:
            - text: 'Install NVIDIA''s driver, which may need your distribution''s non-free repository,
                and reboot:'
              command: sudo apt install nvidia-driver libcuda1
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

the integrated GPUs that it takes unasked (cuda-driver-missing and app-runs-on-cpu):
  like: linux-with-rtx
  request/app: /opt/ollama/bin/ollama
  facts/app: {like: llama-server-with-cpu-and-cuda}
  facts/variables/values: {LD_LIBRARY_PATH: /opt/ggml/lib, OLLAMA_IGPU_ENABLE: '''false'''}
  facts/apis:
    cuda: {like: cuda-without-loader}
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
