# Whether a model fits, and what it needs.

a card is timed and its figures are judged (pcie-link-narrow):
  like: linux-with-radeon
  request:
    level: full
    model: /home/user/model.gguf
    context: 256
    devices: [opencl]
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    context: 256
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665600.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702464
  facts/apis:
    opencl:
      like: opencl-with-a-driver
      devices/0:
        pci: '0000:03:00.0'
        vendor_id: '1002'
        integrated: false
        memory_total: 134217728
        largest_allocation: 33554432
        checks: [{like: full-check-that-passes, result/cases/passed: 378}]
    lacks: [vulkan, hip]
  facts/memory:
    tests: [{like: memory-test-run, device: 'opencl:0'}]
    speeds:
      - result:
          fp32: {rate: 6582005758, steady: true}
          bandwidth: {rate: 7810543917, steady: false, bytes: 33554432}
          q4_0: {rate: 706913560, steady: true, bytes: 14413824}
          links: [{width: 4, gigatransfers: 8.0, card_width: 16, port_width: 16}]
          host_copy: {rate: 12117397923, steady: false}
          upload: {rate: 8639641421, steady: true}
        outcome: finished
        device: opencl:0
  expect:
    verdict: ready
    findings:
      - warning pcie-link-narrow@opencl:0:
          title: The PCIe link of Test GPU (opencl:0) has fewer lanes than both its ends offer
          evidence:
            - Under load it runs with 4 lanes, where the port has 16 and the device below it 16.
          fixes:
            - text: Reseat the card and any riser. If the slot shares its lanes with another slot
                or a drive, the board's manual says so.
          about:
            api: opencl
            card: pci:0000:03:00.0
            device: opencl:0
            library: /opt/drivers/libfake.so
      - info free-memory-not-measured@opencl:0
      - info opencl-feature-missing@opencl:0
    summary: 'Ready: the model was not loaded, 1 warning. Narrowed by --device opencl.'
    estimate:
      context: 256
      cache: 131072
      working: 2752512
      total: 3586048
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3
      flags: -ngl 3 -c 256

a card is timed and its figures are judged (notes only):
  like: linux-with-radeon
  request:
    level: full
    model: /home/user/model.gguf
    context: 256
    devices: [opencl]
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    context: 256
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665600.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702464
  facts/pci/gpus/1: {like: radeon-rx-7900-xt, pci: '0000:04:00.0'}
  facts/apis:
    opencl:
      like: opencl-with-a-driver
      devices:
        '0':
          pci: '0000:03:00.0'
          vendor_id: '1002'
          integrated: false
          memory_total: 134217728
          largest_allocation: 33554432
          checks: [{like: full-check-that-passes, result/cases/passed: 378}]
        '1':
          like: opencl-device-test-gpu
          id: opencl:1
          pci: '0000:04:00.0'
          vendor_id: '1002'
          integrated: false
          memory_total: 134217728
          largest_allocation: 33554432
          checks: [{like: full-check-that-passes, result/cases/passed: 378}]
          uuid: another
    lacks: [vulkan, hip]
  facts/memory:
    tests: [{like: memory-test-run, device: 'opencl:0'}]
    speeds:
      - result:
          fp32: {rate: 60000000000000, steady: true, bytes: 1073741824}
          bandwidth: {rate: 830000000000, steady: true, bytes: 1073741824}
          q4_0: {rate: 706913560, steady: true, bytes: 14413824}
          links: [{width: 16, gigatransfers: 8.0, card_width: 16, port_width: 16}]
          host_copy: {rate: 10000000000, steady: true, bytes: 1073741824}
          upload: {rate: 8000000000, steady: true, bytes: 1073741824}
        outcome: finished
        device: opencl:0
      - result:
          fp32: {rate: 60000000000000, steady: true, bytes: 1073741824}
          bandwidth: {rate: 830000000000, steady: true, bytes: 1073741824}
          q4_0: {rate: 706913560, steady: true, bytes: 14413824}
          links: [{width: 16, gigatransfers: 8.0, card_width: 16, port_width: 16}]
          host_copy: {rate: 10000000000, steady: true, bytes: 1073741824}
          upload: {rate: 8000000000, steady: true, bytes: 1073741824}
        outcome: finished
        device: opencl:1
  expect:
    verdict: ready
    findings:
      - info free-memory-not-measured@opencl:0
      - info free-memory-not-measured@opencl:1
      - info opencl-feature-missing@opencl:0
      - info opencl-feature-missing@opencl:1
    estimate:
      context: 256
      cache: 131072
      working: 2752512
      total: 3586048
      outcome: fits
      where: on 2 GPUs
      on_gpu: true
      has_unknown_gpu: false
      layers: 3
      most_tokens_per_second: 1246995.1923076923
      flags: -ngl 3 -c 256

a card that the filter left nothing is not taken for absent:
  like: linux-with-rtx-and-model
  request: {level: standard, types: [q4_0]}
  facts/system/memory: {total: 4294967296, available: 2097152000}
  facts/apis/cuda:
    like: cuda-with-cuda
    devices/0:
      checks: [{like: cuda-standard-check-that-passes}]
      skipped: none of its standard cases matches
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    summary: 'Unknown: the check is incomplete. Narrowed by --type q4_0.'
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: unknown
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: true

a free figure that is no measurement warns only where it matters (free-memory-not-measured):
  like: linux-with-rtx-and-model
  facts/apis/cuda: {like: cuda-with-cuda}
  expect:
    verdict: ready
    findings:
      - warning free-memory-not-measured@cuda:0:
          evidence:
            - No driver tells how much of its 8 GiB is free.
            - The sums take it that nothing else uses the card.
          about: {api: cuda, card: 'pci:0000:03:00.0', device: 'cuda:0', library: libcuda.so.1}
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
      layers: 33
      flags: -ngl 33 -c 4096

a free figure that is no measurement warns only where it matters (notes only):
  like: linux-with-rtx
  request/model: /home/user/m
  facts/model:
    like: model-7b
    path: /home/user/m
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665600.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702464
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info free-memory-not-measured@cuda:0
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101120
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3
      flags: -ngl 3 -c 4096

a healthy fit has no warning:
  like: linux-with-rtx-and-model
  request/strict: true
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
      layers: 33
      flags: -ngl 33 -c 4096

a model that runs split is advice with flags that work (notes only):
  like: linux-with-rtx-and-model
  request/context: 21248
  facts/model/context: 21248
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 21248
      cache: 2785017856
      working: 178520064
      total: 7037386752
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 21248

a model that runs split is advice with flags that work (model-does-not-fit):
  like: linux-with-rtx-and-model
  request/context: 21249
  facts/model/context: 21249
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          fixes:
            - {text: 'Use a context of 21248 tokens: -ngl 33 -c 21248'}
            - text: 'Put 32 of its 33 layers on the GPU and the rest on the CPU: -ngl 32 -c 21249'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 21249
      cache: 2818572288
      working: 179306496
      total: 7071727616
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 32
      flags: -ngl 33 -c 21248

a tensor beyond the largest allocation (device-limit-exceeded):
  like: linux-with-arc
  request: {model: /home/user/model.gguf, devices: [level_zero]}
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_up_exps.weight, bytes: 2852126720}
    read_per_token: 2852792320.0
    layers:
      - {weights: 2852441088, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 2852829184
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/apis:
    level_zero/devices/0:
      memory_total: 17179869184
      checks/0/result/cases/passed: 5
      memory_free: 16106127360
    lacks: [opencl, vulkan, sycl]
  expect:
    verdict: ready
    findings:
      - warning device-limit-exceeded@level_zero:0#2:
          evidence:
            - The tensor blk.0.ffn_up_exps.weight takes 2.7 GiB, and the device gives at most 2 GiB
              in one allocation.
          fixes:
            - text: 'For a SYCL program, lift the limit:'
              command: export UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS=1
              env: {UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS: '1'}
            - text: Use a smaller quantisation, or keep that tensor on the CPU with llama.cpp's --override-tensor.
      - info device-limit-exceeded@level_zero:0
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 2872227840
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3
      flags: -ngl 3 -c 4096

a tensor beyond the largest allocation (notes only):
  like: linux-with-arc
  request: {model: /home/user/7b.gguf, devices: [level_zero]}
  facts/model: {like: model-7b}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/apis:
    level_zero/devices/0:
      memory_total: 17179869184
      checks/0/result/cases/passed: 4
      memory_free: 16106127360
    lacks: [opencl, vulkan, sycl]
  expect:
    verdict: ready
    findings:
      - info device-limit-exceeded@level_zero:0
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

an app has only its own devices and the best measurement of each:
  like: linux-with-rtx-and-model
  request/app: /opt/app/bin/llama-cli
  facts/app: {like: llama-cli-with-cpu-and-cuda}
  facts/apis:
    cuda/devices/0/memory_free: 3221225472
    ggml:
      like: ggml-with-cpu-and-cuda
      devices:
        0/checks/0/result/cases/passed: 4
        '1':
          memory_free: 8589934592
          memory_free_measured: false
          checks/0/result/cases/passed: 4
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 18
      flags: -ngl 18 -c 4096

an integrated GPU that claims all is free (ggml, model-does-not-fit and free-memory-not-measured):
  like: linux-with-cpu-app
  request: {model: /home/user/35b.gguf, devices: [ggml]}
  facts/app: {like: llama-cli-with-cpu-and-sycl}
  facts/model: {like: model-large, lacks: [types]}
  facts/system/memory: {total: 33375125504, available: 14680064000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    ggml:
      like: ggml-with-cpu-and-sycl
      devices:
        '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
        '1':
          name: Intel Arc Graphics
          vendor_id: '8086'
          integrated: true
          memory_total: 30900486144
          memory_free: 30900486144
          memory_free_measured: false
          checks/0:
            result: {loaded: true, cases/passed: 4}
            output: |
              load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
    lacks: [opencl, level_zero, vulkan, sycl]
  facts/nodes/list: [{like: node-render}]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs at least 22 GiB: 20 GiB of weights and 1.2 GiB of KV cache for 4096 tokens.'
            - Intel Arc Graphics (ggml:SYCL0) shares the host's memory, and may use up to 29 GiB of
              it.
            - The host has 14 GiB available, of 31 GiB.
            - No shorter context, and no split with the CPU, would make it fit.
          fixes:
            - {text: 'Close other programs, or use a smaller model or quantisation.'}
      - warning free-memory-not-measured@ggml:SYCL0
    summary: 'Not ready: 1 error, 1 warning. Narrowed by --device ggml.'
    estimate:
      context: 4096
      cache: 1342177280
      working: 0
      total: 23261347840
      outcome: 'no'
      where: on Intel Arc Graphics
      on_gpu: true
      has_unknown_gpu: false

an integrated GPU that claims all is free (ggml, free-memory-not-measured):
  like: linux-with-cpu-app
  request: {model: /home/user/35b.gguf, devices: [ggml]}
  facts/app: {like: llama-cli-with-cpu-and-sycl}
  facts/model: {like: model-large}
  facts/system/memory: {total: 33375125504, available: 29360128000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    ggml:
      like: ggml-with-cpu-and-sycl
      devices:
        '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
        '1':
          name: Intel Arc Graphics
          vendor_id: '8086'
          integrated: true
          memory_total: 30900486144
          memory_free: 30900486144
          memory_free_measured: false
          checks/0:
            result: {loaded: true, cases/passed: 4}
            output: |
              load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
      listing/result/types: [q4_K]
    lacks: [opencl, level_zero, vulkan, sycl]
  facts/nodes/list: [{like: node-render}]
  expect:
    verdict: ready
    findings:
      - warning free-memory-not-measured@ggml:SYCL0:
          title: The free memory of Intel Arc Graphics (ggml:SYCL0) is not a measurement
          evidence:
            - It claims 29 GiB free of 29 GiB, whatever is in use.
            - That is the host's memory, of which 27 GiB is available.
          fixes:
            - text: Set the layers and the context yourself (-ngl, -c), and leave room for other programs.
          about:
            api: ggml
            backend: sycl
            card: pci:0000:03:00.0
            device: ggml:SYCL0
            library: /opt/app/bin/libggml-sycl.so
    summary: 'Ready: the model was not loaded, 1 warning. Narrowed by --device ggml.'
    estimate:
      context: 4096
      cache: 1342177280
      working: 0
      total: 23261347840
      outcome: fits
      where: on Intel Arc Graphics
      on_gpu: true
      has_unknown_gpu: false
      layers: 41
      flags: -ngl 41 -c 4096

an integrated GPU that claims all is free (level_zero, model-does-not-fit and free-memory-not-measured):
  like: linux-with-arc
  request/model: /home/user/35b.gguf
  facts/model: {like: model-large, lacks: [types]}
  facts/system/memory: {total: 33375125504, available: 14680064000}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    opencl/devices/0:
      integrated: true
      memory_total: 30900486144
      checks/0/result/cases/passed: 4
    level_zero/devices/0:
      device_id: 7d55
      integrated: true
      memory_total: 30900486144
      memory_free_measured: false
      checks/0/result/cases/passed: 4
      memory_free: 30900486144
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit
      - warning free-memory-not-measured@level_zero:0
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0
    estimate:
      context: 4096
      cache: 1342177280
      working: 0
      total: 23261347840
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false

an integrated GPU that claims all is free (level_zero, free-memory-not-measured):
  like: linux-with-arc
  request/model: /home/user/35b.gguf
  facts/model: {like: model-large, lacks: [types]}
  facts/system/memory: {total: 33375125504, available: 29360128000}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    opencl/devices/0:
      integrated: true
      memory_total: 30900486144
      checks/0/result/cases/passed: 4
    level_zero/devices/0:
      device_id: 7d55
      integrated: true
      memory_total: 30900486144
      memory_free_measured: false
      checks/0/result/cases/passed: 4
      memory_free: 30900486144
  expect:
    verdict: ready
    findings:
      - warning free-memory-not-measured@level_zero:0
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0
    estimate:
      context: 4096
      cache: 1342177280
      working: 0
      total: 23261347840
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 41
      flags: -ngl 41 -c 4096

an unknown architecture gives a lower bound:
  like: linux-unloaded
  request: {level: standard, model: /home/user/7b.gguf}
  facts/model:
    like: model-7b
    architecture: novel
    architecture_known: false
    read_per_token: 3981246460.0
    layers:
      - {weights: 120340480}
      - {times: 24, weights: 122699776, window: 512, keys: 1024, values: 1024}
    weights: 4054974464
    lacks: [widths]
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 100663296
      working: 0
      total: 4155637760
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 4096

a model whose header claims too much:
  like: linux-unloaded
  request: {level: standard, model: /home/user/model}
  facts/model:
    path: /home/user/model
    damage: [{kind: absurd, detail: more than 32 MiB in model, file: /home/user/model}]
    files: 1
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model:
          evidence:
            - It claims more than 32 MiB in model.

no shape of the given model is rare (odd output-quick):
  like: linux-with-cpu-app
  request:
    model: /home/user/model.gguf
    ops: [matmul]
    types: [q4_K]
    devices: ['ggml:SYCL0']
  facts/app: {like: llama-cli-with-cpu-and-sycl}
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 257, embedding: 256, feed_forward: 512}
    input: 37008
    output: 37008
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665744.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702752
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    devices/1/checks:
      - like: quick-check-that-dies-of-sigabrt
        result:
          deaths/0: {case: matmul q4_K m=17 n=1 k=256, kernel: matmul q4_K}
          loaded: true
          outcomes/matmul/q4_K: dpp||
          cases/passed: 2
        alone: false
        last/subject: matmul q4_K m=17 n=1 k=256
        output: |
          mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      - like: app-quick-check-that-dies-of-sigsegv
        result/deaths/0:
          crash: {like: app-sigabrt}
          case: matmul q4_K m=17 n=1 k=256
          kernel: matmul q4_K
        last/subject: matmul q4_K m=17 n=1 k=256
        output: |
          mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
        crash: {like: driver-sigabrt}
  facts/experiments:
    - kind: control
      subject: ''
      environment: {}
      api: ggml
      devices: [{like: tried-cpu-listed, name: AMD EPYC}, {like: tried-gpu-failed}]
      met: []
      outcome: failed
      lasting: true
    - api: ggml
      kind: search
      outcome: failed
      out_of_time: false
      lasting: false
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@ggml:libggml-sycl.so:
          about:
            api: ggml
            backend: sycl
            card: pci:0000:03:00.0
            device: ggml:SYCL0
            library: /opt/app/bin/libggml-sycl.so
            case: matmul q4_K m=17 n=1 k=256
    summary: 'Not ready: 1 error. Narrowed by --op matmul --type q4_K --device ggml:SYCL0.'
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101408
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 4096

no shape of the given model is rare (usual-standard):
  like: linux-with-cpu-app
  request:
    level: standard
    model: /home/user/model.gguf
    ops: [matmul]
    types: [q4_K]
    devices: ['ggml:SYCL0']
  facts/app: {like: llama-cli-with-cpu-and-sycl}
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665600.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702464
    rows: [{type: q4_K, k: 256}, {type: q4_K, k: 512}]
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    devices/1:
      checks/0: {result/cases/passed: 22, level: standard}
      rare_shapes:
        result:
          deaths:
            - crash: {kind: signal, signal: SIGABRT}
              case: matmul q4_K m=67 n=1 k=256
              kernel: matmul q4_K
          cases: {passed: 0, failed: 1}
        level: standard
        last: {step: launch, subject: matmul q4_K m=67 n=1 k=256}
        output: |
          mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
        outcome: died
        crash: {like: driver-sigabrt}
  expect:
    verdict: ready
    findings:
      - info rare-shape-fails@ggml:SYCL0:
          evidence:
            - In matmul q4_K m=67 n=1 k=256, it dies of SIGABRT.
            - The other cases pass, with the model's own shapes.
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101120
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3
      flags: -ngl 3 -c 4096

on the host a context that was asked for makes the error:
  like: linux-unloaded
  request: {level: standard, model: /home/user/7b.gguf}
  facts/model: {like: model-7b}
  facts/system/memory: {total: 8589934592, available: 4508876800}
  expect:
    verdict: inspected
    findings:
      - warning model-does-not-fit:
          title: 7b.gguf does not fit in the host's memory
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - The host has 4.2 GiB available, of 8 GiB.
          fixes:
            - {text: 'Use a context of 1280 tokens: -c 1280'}
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 1280

on the host a context that was asked for makes the error (--context 4096):
  like: linux-unloaded
  request: {level: standard, model: /home/user/7b.gguf, context: 4096}
  facts/model: {like: model-7b, context: 4096}
  facts/system/memory: {total: 8589934592, available: 4508876800}
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 1280

the page cache gives a discrete card no room:
  like: linux-with-arc
  request: {model: /home/user/7b.gguf, devices: [level_zero]}
  facts/model: {like: model-7b}
  facts/system/memory: {total: 34359738368, available: 31457280000}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/apis:
    level_zero/devices/0:
      memory_total: 17179869184
      checks/0/result/cases/passed: 4
      memory_free: 2147483648
    lacks: [opencl, vulkan, sycl]
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - Test GPU (level_zero:0) has 1.5 GiB for it, of 16 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - text: 'Put 11 of its 33 layers on the GPU and the rest on the CPU: -ngl 11 -c 4096'
          about: {card: 'pci:0000:03:00.0', device: 'level_zero:0'}
      - info device-limit-exceeded@level_zero:0
    summary: 'Ready: the model was not loaded, 1 warning. Narrowed by --device level_zero.'
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 11
      flags: -ngl 11 -c 4096

the page cache leaves room on the integrated GPU of a SYCL build:
  like: linux-with-cpu-app
  request: {model: /home/user/7b.gguf, devices: [ggml]}
  facts/app: {like: llama-cli-with-cpu-and-sycl}
  facts/model: {like: model-7b, types: [{type: q4_K, bytes: 4073324544}]}
  facts/system/memory: {total: 34359738368, available: 21474836480}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis/ggml:
    like: ggml-with-cpu-and-sycl
    devices:
      '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
      '1':
        name: Intel Arc Graphics
        vendor_id: '8086'
        memory_total: 31138512896
        memory_free: 209715200
        checks/0:
          result: {loaded: true, cases/passed: 4}
          output: |
            load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
    listing/result/types: [q4_K]
  facts/nodes/list: [{like: node-render}]
  lacks: [facts/libraries]
  expect:
    verdict: ready
    findings: []
    summary: 'Ready: the model was not loaded. Narrowed by --device ggml.'
    devices: {'ggml:CPU': ok, 'ggml:SYCL0': 'ok, pci:0000:03:00.0'}
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: fits
      where: on Intel Arc Graphics
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 4096

the sums agree with llama cpp (latent):
  like: linux-unloaded
  request: {level: standard, model: /opt/models/latent.gguf, context: 600}
  facts/model:
    like: model-7b
    path: /opt/models/latent.gguf
    context: 600
    architecture: deepseek2
    trained_context: 32768
    widths:
      vocabulary: 4000
      embedding: 512
      feed_forward: 1536
      expert: 256
      query: 2304
    input: 2176000
    output: 2048
    tied: 2176000
    largest_tensor: {name: token_embd.weight, bytes: 2176000}
    read_per_token: 16751616.0
    layers: [{times: 4, weights: 3643392, keys: 288, values: 0}]
    weights: 16751616
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 600
      cache: 1769472
      working: 14942208
      total: 33463296
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 600

the sums agree with llama cpp (windows):
  like: linux-unloaded
  request: {level: standard, model: /opt/models/windows.gguf, context: 600}
  facts/model:
    like: model-7b
    path: /opt/models/windows.gguf
    context: 600
    architecture: gemma3
    trained_context: 32768
    widths: {vocabulary: 4000, embedding: 512, feed_forward: 1536, query: 512}
    input: 2176000
    output: 2048
    tied: 2176000
    largest_tensor: {name: token_embd.weight, bytes: 2176000}
    read_per_token: 24660480.0
    layers:
      - {times: 5, weights: 3211776, window: 512, keys: 128, values: 128}
      - {weights: 3211776, keys: 128, values: 128}
      - {weights: 3211776, window: 512, keys: 128, values: 128}
    weights: 24660480
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 600
      cache: 2752512
      working: 14942208
      total: 42355200
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 600

two cards add up:
  like: linux-with-two-rtx
  request/model: /home/user/7b.gguf
  facts/model: {like: model-7b}
  facts/apis/cuda/devices:
    '0': {memory_free: 4294967296, memory_free_measured: true}
    '1': {memory_free: 4294967296, memory_free_measured: true}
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
      where: on 2 GPUs
      on_gpu: true
      has_unknown_gpu: false
      layers: 33
      flags: -ngl 33 -c 4096

what a cgroup uses is taken but for its page cache (model-does-not-fit):
  like: linux-unloaded
  request: {level: standard, model: /srv/7b.gguf}
  facts/model: {like: model-7b, path: /srv/7b.gguf}
  facts/system:
    cpu: {like: nothing}
    memory:
      total: 34359738368
      available: 31457280000
      cgroup_limit: 8589934592
      cgroup_available: 0
    lacks: [kernel]
  facts/apis:
    level_zero:
      like: level-zero-without-loader-unloaded
      drivers:
        - like: level-zero-driver-ze-intel-gpu
          unmet_needs:
            - name: /usr/lib/libze_intel_gpu.so.1
              problem: it is empty or cannot be read
    hip:
      loader:
        name: libamdhip64.so.5
        path: /usr/lib/libamdhip64.so.5
        real_path: /usr/lib/libamdhip64.so.5
        copies: [/usr/lib/libamdhip64.so.5]
        unmet_needs: [{name: /usr/lib/libamdhip64.so.5, problem: it is empty or cannot be read}]
      drivers: [{library: libamdhip64.so.5, path: /usr/lib/libamdhip64.so.5}]
  lacks: [facts/pci/boot_parameters]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - A cgroup limits the host's memory to 8 GiB, and has 1 bytes left.
            - No shorter context would make it fit.
      - info loader-unusable@hip
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

what a cgroup uses is taken but for its page cache (notes only):
  like: linux-unloaded
  request: {level: standard, model: /srv/7b.gguf}
  facts/model: {like: model-7b, path: /srv/7b.gguf}
  facts/system:
    cpu: {like: nothing}
    memory:
      total: 34359738368
      available: 31457280000
      cgroup_limit: 8589934592
      cgroup_available: 7516192768
    lacks: [kernel]
  facts/apis:
    level_zero:
      like: level-zero-without-loader-unloaded
      drivers:
        - like: level-zero-driver-ze-intel-gpu
          unmet_needs:
            - name: /usr/lib/libze_intel_gpu.so.1
              problem: it is empty or cannot be read
    hip:
      loader:
        name: libamdhip64.so.5
        path: /usr/lib/libamdhip64.so.5
        real_path: /usr/lib/libamdhip64.so.5
        copies: [/usr/lib/libamdhip64.so.5]
        unmet_needs: [{name: /usr/lib/libamdhip64.so.5, problem: it is empty or cannot be read}]
      drivers: [{library: libamdhip64.so.5, path: /usr/lib/libamdhip64.so.5}]
  lacks: [facts/pci/boot_parameters]
  expect:
    verdict: inspected
    findings:
      - info loader-unusable@hip:
          title: The HIP loader cannot be used
          evidence:
            - '/usr/lib/libamdhip64.so.5: it is empty or cannot be read.'
          fixes:
            - {text: 'Reinstall the loader, or take this copy off the library path.'}
          about: {api: hip}
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 4096

without loading a card is not taken for absent:
  like: linux-with-rtx-and-model
  request: {level: standard, no_load: true}
  facts/system/memory: {total: 4294967296, available: 2097152000}
  facts/apis/cuda: {devices: [], lacks: [listing]}
  lacks: [facts/experiments]
  expect:
    verdict: inspected
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: unknown
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: true
