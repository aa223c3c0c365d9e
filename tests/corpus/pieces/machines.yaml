# Whole machines, each with a request. A case starts from one of them.

linux:
  request:
    command: check
    level: quick
    seed: 1
    timeout: 30.0
    toolchain: false
    devices: []
    require: []
    ignore: []
    strict: false
    no_load: false
  facts:
    system:
      distribution: {name: Debian GNU/Linux 12 (bookworm), id: debian, version: '12'}
      kernel: 7.3.0
      cpu:
        name: AMD EPYC
        instruction_sets: [ssse3, sse4_1, sse4_2, sse4a, popcnt, movbe, avx, f16c, fma, bmi1, bmi2,
          avx2, avx_vnni, avx512f, avx512bw, avx512cd, avx512dq, avx512vbmi, avx512_vbmi2, avx512_vnni,
          avx512_bf16]
        hypervisor: true
      memory: {total: 25769803776, available: 23622320128}
      wsl2: false
    variables/values: {}
    pci: {visible: true, gpus: [], boot_parameters: []}
    oneapi/installations: []
    apis:
      opencl: {like: opencl-with-pocl}
      level_zero: {like: level-zero-without-driver}
      cuda: {like: cuda-without-loader}
      vulkan: {like: vulkan-without-driver}
      hip:
        like: sycl-without-loader
        loader/name: libamdhip64.so.7
        api: hip
        listing/result/loader/error: 'libamdhip64.so.7: cannot open shared object file: No such file
          or directory'
      sycl: {like: sycl-without-loader}
    kernel_log/lines: []
    packages: {}
    nodes: {uid: 0, groups: [0], list: [], nvidia: {}}
    caches: {}
    inspection/outcome: finished
    experiments: []

linux-unloaded-with-app:
  like: linux
  request: {level: standard, app: /opt/app, no_load: true}
  facts/app:
    like: app-with-no-backend
    problems: []
    hazards:
      - kind: symbol
        name: never_called
        chain: [/opt/app, /home/user/libcore.so]
        needed_by: /home/user/libcore.so
        lazy: true
  facts/apis:
    opencl: {like: opencl-without-driver-unloaded}
    ggml: {like: ggml-without-driver, loader/path: /opt/app, lacks: [listing]}
    lacks: [level_zero/listing, cuda/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]

linux-unloaded-with-model:
  like: linux-unloaded-with-app
  request: {model: /home/user/m.safetensors, lacks: [app]}
  facts/model:
    path: /home/user/m.safetensors
    format: safetensors
    files: 1
    architecture_known: false
    widths: {embedding: 0, feed_forward: 0, experts_used: 0, expert: 0, query: 0}
    input: 0
    output: 131072
    largest_tensor: {name: a, bytes: 131072}
    read_per_token: 131072.0
    weights: 131072
    rows: [{type: bf16, k: 512}]
  lacks: [facts/app, facts/apis/ggml]

linux-with-app:
  like: linux
  request: {app: /opt/app/bin/whisper-cli, devices: [ggml]}
  facts/app: {like: whisper-cli-with-cpu}
  facts/apis: {like: nothing, ggml: {like: ggml-with-cpu}}

linux-with-app-and-model:
  like: linux-with-app
  request:
    model: /home/user/m.gguf
    ops: [matmul]
    types: [q4_K]
    devices: ['ggml:SYCL0']
  facts/app: {like: whisper-cli-with-cpu-and-sycl}
  facts/model:
    like: small-model
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths:
      vocabulary: 257
      embedding: 256
      feed_forward: 512
      experts_used: 0
      expert: 0
      query: 0
    input: 37008
    output: 0
    tied: 37008
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665744.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 665744
    rows: [{type: q4_K, k: 256}, {type: q4_K, k: 512}]
    lacks: [damage]
  facts/apis/ggml: {like: ggml-with-cpu-and-sycl}

linux-with-arc-a770:
  like: linux
  facts/system/distribution: {name: debian 13, version: '13'}
  facts/pci/gpus: [{like: arc-a770}]
  facts/libraries/recorded: true
  facts/apis/opencl: {like: opencl-with-igdrcl}
  facts/nodes/list: [{like: node-render}]

linux-with-battlemage-gpu:
  like: linux-with-arc-a770
  facts/system/distribution: {name: Debian GNU/Linux 12 (bookworm), version: '12'}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: battlemage-gpu}]
  facts/apis:
    opencl/devices/0/driver_version: 26.27.39122.12
    level_zero: {like: level-zero-with-ze-intel-gpu}

linux-with-iris-xe-graphics:
  like: linux-with-arc-a770
  request/strict: true
  facts/system/distribution: {name: Debian GNU/Linux 12 (bookworm), version: '12'}
  facts/pci/gpus: [{like: iris-xe-graphics}]

linux-with-radeon-rx-7900-xt:
  like: linux
  facts/variables/values/OCL_ICD_VENDORS: libamdocl64.so
  facts/pci/gpus: [{like: radeon-rx-7900-xt}]
  facts/libraries/recorded: true
  facts/apis/opencl:
    like: opencl-with-amdocl64
    drivers/0: {library: libamdocl64.so, source: OCL_ICD_VENDORS}
    devices/0: {library: /lib/x86_64-linux-gnu/libamdocl64.so, driver: libamdocl64.so}
    listing/result/platforms/0/library: /lib/x86_64-linux-gnu/libamdocl64.so
    lacks: [vendor_folder]
  facts/nodes/list: [{like: node-render}, {like: node-kfd}]

linux-with-radeon-rx-7900-xt-and-app:
  like: linux-with-radeon-rx-7900-xt
  request: {app: /opt/app/program, devices: [hip]}
  facts/app: {like: program-with-hip}
  facts/apis:
    like: nothing
    hip:
      like: hip-with-amdhip64
      loader:
        path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.6
        copies: [/usr/lib/x86_64-linux-gnu/libamdhip64.so.6]
      devices/0/architecture: gfx1032
      listing/result/loader/path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.6
    ggml: {like: ggml-without-driver}
  lacks: [facts/libraries, facts/variables/values/OCL_ICD_VENDORS]

linux-with-rtx-4090:
  like: linux-with-rtx-4090-and-app
  request: {require: [], strict: false, lacks: [app]}
  lacks: [facts/app, facts/apis/ggml]

linux-with-rtx-4090-and-app:
  like: linux
  request: {app: /opt/app/bin/whisper-cli, require: [gpu], strict: true}
  facts/app:
    like: whisper-cli-with-cpu
    in_current_folder: [{name: cuda, path: /home/user/work/libggml-cuda.so, plugin: true}]
  facts/pci: {gpus: [{like: rtx-4090}], nvidia_module: 580.65.06}
  facts/libraries/recorded: true
  facts/apis:
    opencl: {like: opencl-without-driver}
    cuda: {like: cuda-with-cuda}
    ggml: {like: ggml-with-cpu}
  facts/nodes:
    list: [{like: node-nvidiactl}, {like: node-nvidia-uvm}, {like: node-nvidia}]
    nvidia/0000:03:00.0: /dev/nvidia3

linux-with-rtx-4090-and-model:
  like: linux-with-rtx-4090
  request: {model: /home/user/7b.gguf, strict: true}
  facts/model:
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
    layers:
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
      - {weights: 122699776, keys: 1024, values: 1024}
    weights: 4073848832
    rows: [{type: q4_K, k: 4096}, {type: q4_K, k: 14336}]
  facts/system/memory: {total: 34359738368, available: 31457280000}
  facts/apis/cuda/devices/0: {memory_free: 7516192768, memory_free_measured: true}

linux-with-test-gpu:
  like: linux
  request/timeout: 5.0
  facts/apis/opencl: {like: opencl-with-test-driver}

linux-with-two-rtx-4090:
  like: linux-with-rtx-4090
  facts/variables/values/CUDA_VISIBLE_DEVICES: '0'
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/nodes:
    list/3: {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
