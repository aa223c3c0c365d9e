# Apps and their parts, models, toolchains and watched programs.

app-with-no-backend:
  path: /home/user/my build
  program: /home/user/my build/bin/app
  host: /home/user/my build/bin/app
  backends: []
  problems: []
  hazards: []
  without_ggml: true
  linkage: static

app-with-sycl:
  like: app-with-no-backend
  program: /home/user/build/app
  host: /home/user/build/app
  path: /home/user/build/app
  backends: [{like: sycl-backend, path: /home/user/build/app, plugin: false}]

blas-backend:
  name: blas
  path: /opt/app/lib/libggml-blas.so.0
  plugin: false

cpu-backend:
  name: cpu
  path: /opt/app/lib/libggml-cpu.so.0
  plugin: false

cuda-backend:
  name: cuda
  path: /opt/app/bin/libggml-cuda.so
  plugin: true
  device_code: {targets: [], complete: false}

failure-by-exit:
  like: failure-by-sigabrt
  crash:
    kind: exit
    frames/0: {function: __run_exit_handlers, line: 92}
    status: 1
    lacks: [signal]
  path: /opt/lib/watched/opens-library
  thread/name: opens-library
  unloadable:
    - path: /home/user/libggml-cuda.so
      error: 'libgone.so: cannot open shared object file: No such file or directory'
  lacks: [exception]

failure-by-sigabrt:
  pid: 4242
  crash: {like: driver-sigabrt, frames/0/module: /usr/lib/libc.so.6}
  path: /opt/lib/watched/endings
  thread: {id: 4242, name: endings}
  exception:
    frames: [{module: /opt/lib/watched/endings, function: open_device(), line: 29}]
    type: std::runtime_error
    message: the device is gone
    thread: 13936
    handling: true
    age_ms: 4
  main: true

failure-by-sigsegv:
  like: failure-by-sigabrt
  crash:
    like: app-sigsegv
    frames: [{module: /opt/lib/watched/endings, function: write_nowhere(), line: 24}]
  repeats: 2
  lacks: [exception, main]

hazard-shadowed:
  kind: shadowed
  name: libggml.so.0
  chain: [/opt/app/bin/llama-cli]
  needed_by: /opt/app/bin/llama-cli
  path: /home/user/libggml.so.0
  own: /opt/app/lib/libggml.so.0
  cured_by/LD_PRELOAD: null

hazard-version:
  kind: version
  name: libstdc++.so.6
  chain: [/usr/lib/intel-opencl/libigdrcl.so]
  needed_by: /usr/lib/intel-opencl/libigdrcl.so
  path: /opt/app/bin/libstdc++.so.6
  version: GLIBCXX_3.4.20
  newest: GLIBCXX_3.4
  driver: /usr/lib/intel-opencl/libigdrcl.so
  api: opencl
  backend: /opt/app/bin/libggml-opencl.so
  newer_copy: /usr/lib/libstdc++.so.6

llama-cli-with-cpu:
  like: llama-cli-with-cpu-and-cuda
  backends: [{like: cpu-backend}]
  lacks: [plugin_folder]

llama-cli-with-cpu-and-cuda:
  program: /opt/app/bin/llama-cli
  host: /opt/app/bin/llama-cli
  path: /opt/app/bin/llama-cli
  backends: [{like: cpu-backend}, {like: cuda-backend}]
  problems: []
  hazards: []
  base: /opt/app/lib/libggml-base.so.0
  plugin_folder: /opt/app/bin
  linkage: linked

llama-cli-with-cpu-and-opencl:
  like: llama-cli-with-cpu-and-cuda
  path: /opt/app/bin
  backends:
    - {name: cpu, path: /opt/app/bin/libggml-cpu.so, plugin: true}
    - {name: opencl, path: /opt/app/bin/libggml-opencl.so, plugin: true}
  base: /opt/app/bin/libggml-base.so
  linkage: plugins

llama-cli-with-cpu-and-sycl:
  like: llama-cli-with-cpu-and-cuda
  backends/1: {like: sycl-backend}

llama-server-with-cpu-and-cuda:
  like: llama-cli-with-cpu-and-cuda
  program: /opt/ollama/lib/ollama/llama-server
  host: /opt/ollama/lib/ollama/llama-server
  path: /opt/ollama/bin/ollama
  ollama_folder: /opt/ollama/lib/ollama
  ollama_program: /opt/ollama/bin/ollama
  ollama_server: true
  backends:
    '0':
      path: /opt/ollama/lib/ollama/libggml-cpu.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    '1':
      path: /opt/ollama/lib/ollama/gpu/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/gpu
  base: /opt/ollama/lib/ollama/libggml-base.so.0
  ollama: true
  plugin_folder: /opt/ollama/lib/ollama
  linkage: plugins

model-7b:
  path: /home/user/7b.gguf
  format: gguf
  files: 1
  architecture: llama
  architecture_known: true
  trained_context: 131072
  widths:
    vocabulary: 32000
    embedding: 4096
    feed_forward: 14336
    experts_used: 0
    expert: 0
    query: 0
  input: 73728000
  output: 73728000
  largest_tensor: {name: output.weight, bytes: 73728000}
  read_per_token: 4000120830.0
  layers: [{times: 32, weights: 122699776, keys: 1024, values: 1024}]
  weights: 4073848832

settings-assumed:
  context: 4096
  gpu_layers: -1
  slots: 1
  key_type: f16
  value_type: f16
  batch: 2048
  ubatch: 512
  flash_attention: auto
  from: {}

settings-that-fit:
  like: settings-assumed
  runner: llama.cpp
  context: 0
  can_fit: true
  fit: true
  fits_host: true
  fit_margin: 1024
  fit_context: 4096

settings-of-ollama:
  like: settings-assumed
  runner: ollama
  batch: 512
  can_fit: true
  fit: true
  context_by_memory: true

model-large:
  like: model-7b
  path: /home/user/35b.gguf
  architecture: qwen35moe
  architecture_known: false
  input: 1144258560
  output: 1144258560
  largest_tensor/bytes: 1144258560
  read_per_token: 20774912000.0
  layers: [{times: 40, weights: 490766336, keys: 2048, values: 2048}]
  weights: 21919170560
  types: [{type: q4_K, bytes: 21917859840}]
  lacks: [widths]

model-small:
  path: /home/user/model.gguf
  format: gguf
  files: 1
  damage: [{kind: no-tensors, file: /home/user/model.gguf}]

ollama-with-cpu:
  like: llama-cli-with-cpu
  program: /opt/ollama/bin/ollama
  host: /opt/ollama/bin/ollama
  path: /opt/ollama/bin/ollama
  ollama_folder: /opt/ollama/lib/ollama
  ollama_program: /opt/ollama/bin/ollama
  backends:
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-alderlake.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-haswell.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-icelake.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-sandybridge.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-skylakex.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-sse42.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu-x64.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
  ollama: true
  plugin_folder: /opt/ollama/lib/ollama
  base: /opt/ollama/lib/ollama/libggml-base.so.0
  linkage: plugins

problem-missing:
  kind: missing
  name: libcuda.so.1
  chain: [/opt/app/bin/llama-cli, /opt/app/bin/libggml-cuda.so]
  needed_by: /opt/app/bin/libggml-cuda.so
  searched: []

problem-version:
  kind: version
  name: libstdc++.so.6
  chain: [/opt/app/llama-cli, /opt/app/lib/libggml.so.0]
  needed_by: /opt/app/lib/libggml.so.0
  path: /home/user/old/libstdc++.so.6
  version: GLIBCXX_3.4.20
  newest: GLIBCXX_3.4
  newer_copy: /opt/app/lib/libstdc++.so.6

program-with-cuda:
  like: program-with-hip
  backends/0:
    name: cuda
    device_code:
      targets: [{target: sm_75, format: PTX, ptx_version: '8.7'}]
      runtime_major: 12

program-with-hip:
  like: app-with-sycl
  program: /opt/app/program
  host: /opt/app/program
  path: /opt/app/program
  backends/0:
    name: hip
    path: /opt/app/program
    device_code/targets: [{target: gfx1032}]

program-with-sycl:
  like: app-with-sycl
  program: /home/user/program
  host: /home/user/program
  path: /home/user/program
  backends/0: {path: /home/user/program, device_code/complete: false}
  sycl_runtimes: [{parts: [], name: libsycl.so.8}]

sycl-backend:
  like: cuda-backend
  name: sycl
  path: /opt/app/bin/libggml-sycl.so
  device_code/complete: true

toolchain:
  compiler:
    origin: PATH
    name: icpx
    path: /opt/drivers/icpx
    command: [/opt/drivers/icpx]
    job: {result/status: 0, step: identify, outcome: finished}
    starts: true
    version: Stand-in 1.0
  builds:
    - like: trial-build-compile
      stage: done
      job:
        like: nothing
        result: {said_device: Stand-in device, status: 0}
        step: run
        outcome: finished
    - configuration: Debug
      definitions: [-D_GLIBCXX_ASSERTIONS]
      flags: [-g]
      link_flags: []
      stage: done
      job:
        result: {said_device: Stand-in device, status: 0}
        step: run
        outcome: finished

trial-build-compile:
  configuration: Release
  definitions: []
  flags: [-O3, -DNDEBUG]
  link_flags: []
  stage: compile
  job:
    result: {}
    step: compile
    last: {step: compile, subject: Release}
    outcome: unfinished
    reason: deadline

vulkan-backend:
  name: vulkan
  path: /opt/app/lib/libggml-vulkan.so.0
  plugin: false

watched-program:
  failures:
    - libraries: []
      pid: 4242
      path: /opt/lib/watched/endings
      crash: {kind: signal, frames: [], signal: SIGKILL}
      main: true
  name: /opt/lib/watched/endings
  status: 137
  signal: SIGKILL

windows-crash-failures-with-no-backend:
  like: app-with-no-backend
  format: pe
  program: C:/work/crash_failures.exe
  host: C:/work/crash_failures.exe
  path: C:/work/crash_failures.exe

windows-failure-by-sigabrt:
  like: failure-by-sigabrt
  crash: {frames: [], code: '0xE06D7363'}
  path: C:/work/crash_failures.exe
  thread: {main: true, lacks: [name]}
  exception:
    frames: [{module: 'C:/work/msvc.dll'}]
    type: sycl::exception
    message: No device of requested type available
    thread: 4242
    age_ms: 0
  environment/PATH: C:\windows\system32;C:\windows;C:\windows\system32\wbem;C:\windows\system32\WindowsPowershell\v1.0

windows-hazard-missing:
  chain:
    - /opt/app/program.exe
    - /opt/app/sycl8.dll
    - /opt/app/ur_win_proxy_loader.dll
    - /opt/app/ur_loader.dll
    - /opt/app/ur_adapter_level_zero.dll
  kind: missing
  name: libmmd.dll
  needed_by: /opt/app/ur_adapter_level_zero.dll
  adapter: ur_adapter_level_zero.dll
  api: level_zero

windows-llama-cli-with-cpu:
  like: llama-cli-with-cpu
  path: C:/work/Größe 模型
  format: pe
  program: C:/work/Größe 模型/llama-cli.exe
  host: C:/work/Größe 模型/llama-cli.exe
  backends/0: {path: 'C:/work/Größe 模型/ggml-cpu-x64.dll', plugin: true}
  base: C:/work/Größe 模型/ggml-base.dll
  plugin_folder: C:/work/Größe 模型
  linkage: plugins

windows-locker-with-no-backend:
  like: app-with-no-backend
  format: pe
  program: /opt/app/locker.exe
  host: /opt/app/locker.exe
  path: /opt/app/locker.exe
  other_system: true
  needs: {}

windows-program-with-no-backend:
  like: windows-program-with-sycl
  backends: []
  lacks: [sycl_runtimes]

windows-program-with-sycl:
  like: program-with-sycl
  path: /opt/app
  format: pe
  program: /opt/app/program.exe
  host: /opt/app/program.exe
  other_system: true
  backends/0/path: /opt/app/program.exe
  sycl_runtimes:
    - parts:
        - name: sycl8.dll
          path: /opt/app/sycl8.dll
          own_name: sycl8.dll
          version: 2025.3.0.0
        - name: ur_adapter_opencl.dll
          path: /opt/app/ur_adapter_opencl.dll
          own_name: ur_adapter_opencl.dll
          version: 2026.3.0.0
      name: sycl8.dll
  needs: {}

windows-sycl-backend:
  like: cuda-backend
  name: sycl
  path: C:/work/app/ggml-sycl.dll

windows-watched-program:
  failures:
    - like: windows-failure-by-sigabrt
      crash:
        like: nothing
        kind: exit
        frames:
          - module: C:/work/crash_failures.exe
            function: actions()::{lambda()#10}::operator()() const
        status: 3
      lacks: [exception]
  name: C:\work\crash_failures.exe
  status: 3

sound-outputs:
  finite: true
  sense: {makes_sense: true, tokens: 41, right: 40, rank: 3}

model-run-on-cuda:
  driver: llama
  processors: {load: 0.1, cores: 8, allowed: 8}
  accept:
    outcome: finished
    result:
      library: /opt/app/lib/libllama.so.0
      accepted: true
      work: text
      cpu: {unoptimised: false, features: [SSE3, AVX, AVX2]}
  run:
    outcome: finished
    plan: {context: 4096, gpu_layers: 33, threads: 8}
    result:
      library: /opt/app/lib/libllama.so.0
      accepted: true
      work: text
      layers: {on_gpu: 33, all: 33}
      buffers:
        - {device: CPU, weights: 73728000, cache: 0, working: 16000000}
        - {device: CUDA0, weights: 4000120832, cache: 536870912, working: 170000000}
      bandwidths:
        - {device: CPU, bytes_per_second: 50000000000}
        - {device: CUDA0, bytes_per_second: 900000000000}
      speed: {generation: 150.0, prompt: 5000.0, page_faults: 0}
      outputs: {like: sound-outputs}
      reference: {like: sound-outputs, difference: 0.002}

model-run-on-cpu:
  like: model-run-on-cuda
  run:
    plan/gpu_layers: 0
    result:
      layers/on_gpu: 0
      buffers: [{device: CPU, weights: 4073848832, cache: 536870912, working: 170000000}]
      speed: {generation: 10.0, prompt: 60.0}
