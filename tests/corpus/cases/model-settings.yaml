# Whether a model fits with the app's defaults and the user's settings.

an app that shortens its own context is not failing:
  like: linux-with-llama-and-model
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 17152
      shortened_from: 131072
      cache: 2248146944
      working: 165937152
      total: 6487932928
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 17152

an app that splits by itself keeps its split:
  like: linux-with-llama-and-model
  facts/apis/ggml/devices/1/memory_free: 3221225472
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself.
            - llama.cpp splits it by itself. It puts about 14 of the 33 layers on the GPU, and runs
              the rest more slowly on the CPU.
            - Test GPU (ggml:CUDA0) has 2.5 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - {text: 'Close other programs, or use a smaller model or quantisation.'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      shortened_from: 131072
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 14
      flags: -c 4096

the margin of --fit moves layers that would fit:
  like: linux-with-llama-and-model
  facts/apis/ggml/devices/1/memory_free: 5637144576
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself.
            - llama.cpp splits it by itself. It puts about 32 of the 33 layers on the GPU, and runs
              the rest more slowly on the CPU.
            - Test GPU (ggml:CUDA0) has 4.8 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - {text: 'Put all its layers on the GPU: -ngl 33 -c 4096'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      shortened_from: 131072
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 32
      flags: -ngl 33 -c 4096

a context and layers that were set are an error, with advice within the trained context:
  like: linux-with-llama-and-model
  facts/model/trained_context: 32768
  facts/model/settings: {context: 1409024, gpu_layers: 99, from: {context: -c, gpu_layers: -ngl}}
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 180 GiB: 3.8 GiB of weights, 172 GiB of KV cache for 1409024 tokens and about
              4.1 GiB of working memory.'
            - That context is set by -c.
            - The model was trained for only 32768 tokens.
            - Test GPU (ggml:CUDA0) has 6.5 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - {text: 'Use a context of 21248 tokens: -ngl 33 -c 21248'}
            - text: 'Use a context of 32768 tokens, and put 27 of its 33 layers on the GPU and the
                rest on the CPU: -ngl 27 -c 32768'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 1409024
      cache: 184683593728
      working: 4441767936
      total: 193199210496
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      flags: -ngl 33 -c 21248

experts are left for the app to split:
  like: linux-with-llama-and-model
  facts/model:
    widths: {experts_used: 2, expert: 14336}
    layers: [{times: 32, weights: 522699776, experts: 500000000, keys: 1024, values: 1024}]
    weights: 16873848832
    settings: {gpu_layers: 99, from: {gpu_layers: -ngl}}
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 16 GiB: 16 GiB of weights, 512 MiB of KV cache for 4096 tokens and about 204
              MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself.
            - Test GPU (ggml:CUDA0) has 6.5 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - {text: 'Let llama.cpp split it between the GPU and the CPU: -ngl -1 -c 4096'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      shortened_from: 131072
      cache: 536870912
      working: 213909504
      total: 17624629248
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 13
      flags: -ngl -1 -c 4096

experts that stay on the host leave room:
  like: linux-with-llama-and-model
  facts/model:
    widths: {experts_used: 2, expert: 14336}
    layers: [{times: 32, weights: 522699776, experts: 500000000, keys: 1024, values: 1024}]
    weights: 16873848832
    settings: {context: 8192, cpu_experts: -1, from: {context: -c}}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 8192
      cache: 1073741824
      working: 226492416
      total: 18174083072
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 8192

fewer layers that were asked for are no fault:
  like: linux-with-llama-and-model
  facts/model/settings: {context: 4096, gpu_layers: 10, from: {context: -c, gpu_layers: -ngl}}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 10
      flags: -ngl 10 -c 4096

a quantised cache takes less:
  like: linux-with-llama-and-model
  facts/model/settings: {context: 32768, key_type: q8_0, value_type: q4_0, from: {context: -c}}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 32768
      cache: 1744830464
      working: 213909504
      total: 6032588800
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 32768

a cache on the host takes nothing of the card:
  like: linux-with-llama-and-model
  facts/model/settings: {context: 65536, cache_on_host: true, from: {context: -c}}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 65536
      cache: 8589934592
      working: 314572800
      total: 12978356224
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 65536

a card without room for a layer is left out:
  like: linux-with-llama-and-model
  facts/apis/ggml/devices/1/memory_free: 536870912
  facts/model/settings: {gpu_layers: 99, from: {gpu_layers: -ngl}}
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself.
            - Test GPU (ggml:CUDA0) has 0 bytes for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - {text: 'Run it on the CPU alone: -dev none -ngl 0 -c 4096'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      shortened_from: 131072
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 0
      flags: -dev none -ngl 0 -c 4096

with -dev none the model goes to the host:
  like: linux-with-llama-and-model
  facts/model/settings/devices: none
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 131072
      cache: 17179869184
      working: 515899392
      total: 21769617408
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 131072

an older release is told to use the GPU:
  like: linux-with-llama-and-model
  facts/model/settings: {like: settings-assumed, runner: llama.cpp, gpu_layers: 0}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      layers: 0
      flags: -ngl 33 -c 4096

without a GPU --fit takes the whole host for free:
  like: linux-with-llama-and-model
  facts/model/settings/devices: none
  facts/system/memory: {total: 17179869184, available: 8589934592}
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 15 GiB: 3.8 GiB of weights, 11 GiB of KV cache for 88832 tokens and about
              368 MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself, but takes all the host's
              memory for free.
            - The host has 8 GiB available, of 16 GiB.
          fixes:
            - {text: 'Use a context of 28672 tokens: -c 28672'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 88832
      shortened_from: 131072
      cache: 11643387904
      working: 386138112
      total: 16103374848
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 28672

a server's cache of prompts is kept within the host:
  like: linux-with-llama-and-model
  facts/model/settings/prompt_cache: 8192
  facts/system/memory/available: 4294967296
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 17152
      shortened_from: 131072
      cache: 2248146944
      working: 165937152
      total: 6487932928
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 17152 --cache-ram 1792

overrides of tensors cannot be calculated:
  like: linux-with-llama-and-model
  facts/model:
    widths: {experts_used: 2, expert: 14336}
    layers: [{times: 32, weights: 522699776, experts: 500000000, keys: 1024, values: 1024}]
    weights: 16873848832
    settings/tensor_overrides: exps=CPU
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      shortened_from: 131072
      cache: 536870912
      working: 213909504
      total: 17624629248
      outcome: unknown
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 13

ollama's context is for each slot:
  like: linux-with-llama-and-model
  facts/model/settings: {like: settings-of-ollama, context: 16384, slots: 4, from: {context: OLLAMA_CONTEXT_LENGTH}}
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 12 GiB: 3.8 GiB of weights, 8 GiB of KV cache for 65536 tokens and about 156
              MiB of working memory.'
            - That context is set by OLLAMA_CONTEXT_LENGTH.
            - ollama splits it by itself. It puts about 18 of the 33 layers on the GPU, and runs the
              rest more slowly on the CPU.
            - Test GPU (ggml:CUDA0) has 6.5 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - text: 'Use a context of 5376 tokens for each slot. Set this where ollama''s server starts:'
              command: export OLLAMA_CONTEXT_LENGTH=5376
              env: {OLLAMA_CONTEXT_LENGTH: '5376'}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 65536
      cache: 8589934592
      working: 163577856
      total: 12827361280
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 18
      flags: OLLAMA_CONTEXT_LENGTH=5376

ollama takes a longer context on a larger card:
  like: linux-with-llama-and-model
  facts/model/settings: {like: settings-of-ollama}
  facts/apis/cuda/devices/0: {memory_total: 25769803776, memory_free: 25000000000}
  facts/apis/ggml/devices/1: {memory_total: 25769803776, memory_free: 25000000000}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 32768
      cache: 4294967296
      working: 213909504
      total: 8582725632
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: OLLAMA_CONTEXT_LENGTH=32768

llama-cpp-python gets its own arguments:
  like: linux-with-llama-and-model
  facts/model/settings: {like: settings-assumed, runner: llama-cpp-python, context: 512, gpu_layers: 0}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 512
      cache: 67108864
      working: 114819072
      total: 4255776768
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      layers: 0
      flags: n_gpu_layers=33, n_ctx=512

the address space holds the whole file:
  like: linux-with-llama-and-model
  facts/system/memory/address_limit: 3221225472
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 6.0 GiB: 3.8 GiB of weights, 2.1 GiB of KV cache for 17152 tokens and about
              158 MiB of working memory.'
            - llama.cpp shortens the context from 131072 tokens by itself.
            - '`ulimit -v` allows 3 GiB, and the program would map 4.0 GiB.'
            - No shorter context, and no split with the CPU, would make it fit.
          fixes:
            - text: 'Lift the limit, or ask the job''s scheduler for more:'
              command: ulimit -v unlimited
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 17152
      shortened_from: 131072
      cache: 2248146944
      working: 165937152
      total: 6487932928
      outcome: 'no'
      where: in the address space that is allowed
      on_gpu: true
      has_unknown_gpu: false

an APU's own memory is not charged to the host:
  like: bare-linux
  request/model: /home/user/7b.gguf
  facts/model: {like: model-7b}
  facts/system/memory: {total: 8589934592, available: 2147483648}
  facts/nodes/list: [{like: node-render}, {like: node-kfd}]
  facts/pci/gpus:
    - {like: phoenix1, video_memory: 4294967296, mappable_memory: 4294967296}
  facts/apis/vulkan:
    like: vulkan-with-vulkan-radeon
    devices/0:
      integrated: true
      storage_16_bit: true
      memory_total: 4294967296
      other_heaps: 4294967296
      memory_free: 4293918720
      memory_free_measured: true
      checks: [{like: quick-check-that-passes}]
  expect:
    verdict: ready
    findings:
      - info opencl-icd-missing@1002
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 4096

an APU takes the rest from the host:
  like: bare-linux
  request/model: /home/user/7b.gguf
  facts/model: {like: model-7b}
  facts/system/memory: {total: 8589934592, available: 2147483648}
  facts/nodes/list: [{like: node-render}, {like: node-kfd}]
  facts/pci/gpus:
    - {like: phoenix1, video_memory: 1073741824, mappable_memory: 4294967296}
  facts/apis/vulkan:
    like: vulkan-with-vulkan-radeon
    devices/0:
      integrated: true
      storage_16_bit: true
      memory_total: 1073741824
      other_heaps: 4294967296
      memory_free: 1072693248
      memory_free_measured: true
      checks: [{like: quick-check-that-passes}]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - 'Test GPU (vulkan:0) may use up to 5.0 GiB: 1 GiB of its own, and the rest from the
              host.'
            - The host has 2 GiB available, of 8 GiB.
            - No shorter context, and no split with the CPU, would make it fit.
          fixes:
            - {text: 'Close other programs, or use a smaller model or quantisation.'}
      - info opencl-icd-missing@1002
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
