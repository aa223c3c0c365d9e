# Apps and their parts, models, toolchains and watched programs.

app-with-no-backend:
  program: /opt/app
  host: /opt/app
  path: /opt/app
  backends: []
  problems: [{kind: symbol, name: rare, chain: [/opt/app], needed_by: /opt/app}]
  hazards: []
  without_ggml: true
  linkage: static

app-with-sycl:
  like: app-with-no-backend
  program: /home/user/build/app
  host: /home/user/build/app
  path: /home/user/build/app
  backends: [{like: sycl-backend, path: /home/user/build/app, plugin: false}]
  problems:
    - kind: missing
      name: libsycl.so.7
      chain: [/home/user/build/app]
      needed_by: /home/user/build/app
      other_releases: [/opt/oneapi/lib/libsycl.so.8]

blas-backend:
  name: blas
  path: /opt/llama-9222/lib/libggml-blas.so.0
  plugin: false

cpu-backend:
  name: cpu
  path: /opt/whisper/lib/libggml-cpu.so.0
  plugin: false

cuda-backend:
  name: cuda
  path: /opt/app/bin/libggml-cuda.so
  plugin: true
  device_code: {targets: [], complete: false}

it-s-a-program-with-cpu-and-cuda:
  like: whisper-cli-with-cpu-and-cuda
  program: /opt/app/bin/it's $(a) program
  host: /opt/app/bin/it's $(a) program
  path: /opt/app/bin/it's $(a) program

llama-cli-with-cpu:
  like: llama-cli-with-no-backend
  backends: [{name: cpu, path: /home/user/build/bin/libggml-cpu.so, plugin: true}]
  problems/0:
    name: libgomp.so.1
    chain:
      '1': /home/user/build/bin/libggml.so
      '2': /home/user/build/bin/libggml-base.so
    needed_by: /home/user/build/bin/libggml-base.so
    lacks: [found_in]
  base: /home/user/build/bin/libggml-base.so
  plugin_folder: /home/user/build/bin
  linkage: plugins
  lacks: [setuid]

llama-cli-with-cpu-and-opencl:
  like: llama-cli-with-cpu
  backends/1: {name: opencl, path: /home/user/build/bin/libggml-opencl.so, plugin: true}
  problems: []
  hazards:
    - like: problem-version
      name: libstdc++.so.6
      chain: [/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so]
      needed_by: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
      path: /home/user/build/bin/libstdc++.so.6
      version: GLIBCXX_3.4.20
      newest: GLIBCXX_3.4
      driver: /usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so
      api: opencl
      newer_copy: /usr/lib/x86_64-linux-gnu/libstdc++.so.6

llama-cli-with-no-backend:
  path: /home/user/build/bin
  program: /home/user/build/bin/llama-cli
  host: /home/user/build/bin/llama-cli
  backends: []
  problems:
    - kind: missing
      name: libggml.so
      chain: [/home/user/build/bin/llama-cli]
      needed_by: /home/user/build/bin/llama-cli
      searched: []
      found_in: /home/user/build/bin
  hazards: []
  setuid: true
  linkage: linked

llama-server-with-cpu-and-cuda:
  like: whisper-cli-with-cpu-and-cuda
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

ollama-with-cpu:
  like: llama-server-with-cpu-and-cuda
  program: /opt/ollama/bin/ollama
  host: /opt/ollama/bin/ollama
  backends:
    - name: cpu
      path: /opt/ollama/lib/ollama/libggml-cpu.so
      plugin: true
      library_path: /opt/ollama/lib/ollama
  switched_off:
    - name: vulkan
      path: /opt/ollama/lib/ollama/vulkan/libggml-vulkan.so
      plugin: true
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/vulkan
      switch/OLLAMA_LLM_LIBRARY: null
  base: /opt/whisper/lib/libggml-base.so.0
  lacks: [ollama_server]

ollama-with-cpu-and-cuda:
  like: ollama-with-cpu
  backends:
    '1':
      like: cuda-backend
      path: /opt/ollama/lib/ollama/cuda_v12/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v12
    '2':
      like: cuda-backend
      path: /opt/ollama/lib/ollama/cuda_v13/libggml-cuda.so
      library_path: /opt/ollama/lib/ollamC:/work/ollama/lib/ollama/cuda_v13
  lacks: [switched_off]

problem-missing:
  kind: missing
  name: libsycl.so.99
  chain: [/opt/app/bin/whisper-cli, /opt/app/bin/libggml-sycl.so]
  needed_by: /opt/app/bin/libggml-sycl.so
  searched: [/opt/whisper/lib]
  backend: /opt/app/bin/libggml-sycl.so

problem-symbol:
  kind: symbol
  name: urBindlessImagesImportExternalMemoryExp
  chain: [/home/user/build/app, /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8]
  needed_by: /opt/intel/oneapi/compiler/2025.3/lib/libsycl.so.8
  version: LIBUR_LOADER_0.12
  library: libur_loader.so.0

problem-version:
  kind: version
  name: libOpenCL.so.1
  chain: [/home/user/build/bin/llama-cli, /home/user/build/bin/libggml-opencl.so]
  needed_by: /home/user/build/bin/libggml-opencl.so
  path: /home/user/old/libOpenCL.so.1
  version: OPENCL_3.0
  newest: OPENCL_1.0
  backend: /home/user/build/bin/libggml-opencl.so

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
  problems: []

small-model:
  path: /home/user/m.gguf
  format: gguf
  damage: [{kind: renamed-shard, detail: '3', file: /home/user/m.gguf}]
  files: 1

sycl-backend:
  like: cuda-backend
  name: sycl
  path: /opt/app/bin/libggml-sycl.so
  device_code/complete: true

vulkan-backend:
  name: vulkan
  path: /opt/llama-9222/lib/libggml-vulkan.so.0
  plugin: false

whisper-cli-with-cpu:
  like: whisper-cli-with-cpu-and-cuda
  backends: [{like: cpu-backend}]
  lacks: [plugin_folder]

whisper-cli-with-cpu-and-cuda:
  program: /opt/app/bin/whisper-cli
  host: /opt/app/bin/whisper-cli
  path: /opt/app/bin/whisper-cli
  backends: [{like: cpu-backend}, {like: cuda-backend}]
  problems: []
  hazards: []
  base: /opt/whisper/lib/libggml-base.so.0
  plugin_folder: /opt/app/bin
  linkage: linked

whisper-cli-with-cpu-and-sycl:
  like: whisper-cli-with-cpu-and-cuda
  backends/1: {like: sycl-backend}
