# Model files, and whether they fit.

a models norm of an odd length gets a case that counts:
  like: linux-with-app-and-model
  request: {ops: [rms_norm], lacks: [types]}
  facts/model:
    widths/vocabulary: 256
    input: 36864
    output: 36864
    read_per_token: 665888.0
    layers/0/weights: 314656
    weights: 702752
    rows: {'0': {type: f32, k: 72, norm: true}, 1/k: 256, '2': {type: q4_K, k: 512}}
    lacks: [tied]
  facts/apis/ggml/devices/1/checks/0/result/cases/passed: 1
  expect:
    verdict: ready
    findings: []
    summary: Ready. Narrowed by --op rms_norm --device ggml:SYCL0.
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101408
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3

no shape of the given model is rare (odd output-quick):
  like: linux-with-app-and-model
  facts/model:
    output: 37008
    weights: 702752
    rows: {0/rows_over: 1, 1/k: 256, '2': {type: q4_K, k: 512}}
    lacks: [tied]
  facts/apis/ggml/devices/1/checks:
    - like: ggml-quick-check-that-dies-of-sigabrt
      result:
        deaths/0: {case: matmul q4_K m=17 n=1 k=256, kernel: matmul q4_K}
        registered:
          '0': {library: /opt/whisper/lib/libggml-cpu.so.0, backend: cpu}
          '1':
            api_version: 2
            library: /opt/app/bin/libggml-sycl.so
            backend: sycl
            device_count: 1
        outcomes/matmul/q4_K: dpp||
        cases: {passed: 2, failed: 1}
        lacks: [files]
      last/subject: matmul q4_K m=17 n=1 k=256
      output: |
        mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      output_bytes: 45
    - like: ggml-quick-check-that-dies-of-sigabrt
      result:
        files: [{path: /opt/app/bin/libggml-sycl.so, score: 1}]
        registered/0: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
        deaths/0: {case: matmul q4_K m=17 n=1 k=256, kernel: matmul q4_K}
        stopped: this check ends at the first death
        cases: {failed: 1, left_out: 2}
      alone: true
      last/subject: matmul q4_K m=17 n=1 k=256
      output: |
        mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      output_bytes: 45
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
      - error driver-crash@ggml:libggml-sycl.so:
          about:
            api: ggml
            backend: sycl
            card: pci:0000:03:00.0
            device: ggml:SYCL0
            library: /opt/app/bin/libggml-sycl.so
            case: matmul q4_K m=17 n=1 k=256
    summary: 'Not ready: 1 error. Narrowed by --op matmul --type q4_K --device ggml:SYCL0.'
    devices: {'ggml:CPU': 'listed, not selected', 'ggml:SYCL0': 'failed, pci:0000:03:00.0'}
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101408
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

no shape of the given model is rare (odd table of an encoder-quick):
  like: linux-with-app-and-model
  expect:
    verdict: ready
    findings: []
    summary: Ready. Narrowed by --op matmul --type q4_K --device ggml:SYCL0.
    devices: {'ggml:CPU': 'listed, not selected', 'ggml:SYCL0': 'ok, pci:0000:03:00.0'}
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20064400
      outcome: fits
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 3

no shape of the given model is rare (odd tied output-quick):
  like: linux-with-app-and-model
  facts/model:
    output: 1024
    read_per_token: 666768.0
    weights: 666768
    rows: {0/rows_over: 1, 1/k: 256, '2': {type: q4_K, k: 512}}
  facts/apis/ggml/devices/1/checks:
    - like: ggml-quick-check-that-dies-of-sigabrt
      result:
        deaths/0: {case: matmul q4_K m=17 n=1 k=256, kernel: matmul q4_K}
        registered:
          '0': {library: /opt/whisper/lib/libggml-cpu.so.0, backend: cpu}
          '1':
            api_version: 2
            library: /opt/app/bin/libggml-sycl.so
            backend: sycl
            device_count: 1
        outcomes/matmul/q4_K: dpp||
        cases: {passed: 2, failed: 1}
        lacks: [files]
      last/subject: matmul q4_K m=17 n=1 k=256
      output: |
        mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      output_bytes: 45
    - like: ggml-quick-check-that-dies-of-sigabrt
      result:
        files: [{path: /opt/app/bin/libggml-sycl.so, score: 1}]
        registered/0: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
        deaths/0: {case: matmul q4_K m=17 n=1 k=256, kernel: matmul q4_K}
        stopped: this check ends at the first death
        cases: {failed: 1, left_out: 2}
      alone: true
      last/subject: matmul q4_K m=17 n=1 k=256
      output: |
        mmvq.cpp:7: GGML_ASSERT(whole_groups) failed
      output_bytes: 45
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
      - error driver-crash@ggml:libggml-sycl.so
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20065424
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

no shape of the given model is rare (usual-standard):
  like: linux-with-app-and-model
  request/level: standard
  facts/model:
    widths/vocabulary: 256
    input: 36864
    output: 36864
    read_per_token: 665600.0
    weights: 702464
    lacks: [tied]
  facts/apis/ggml/devices/1:
    checks/0: {result/cases/passed: 22, level: standard}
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

a card is timed and its figures are judged:
  like: linux-with-radeon-rx-7900-xt
  request: {level: full, model: /home/user/m.gguf, context: 256, devices: [opencl]}
  facts/model:
    like: small-model
    context: 256
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths:
      vocabulary: 256
      embedding: 256
      feed_forward: 512
      experts_used: 0
      expert: 0
      query: 0
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 73728}
    read_per_token: 665600.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 702464
    rows: [{type: q4_K, k: 256}, {type: q4_K, k: 512}]
    lacks: [damage]
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-test-driver
      devices/0:
        pci: '0000:03:00.0'
        vendor_id: '1002'
        integrated: false
        memory_total: 134217728
        largest_allocation: 33554432
        checks: [{like: opencl-full-check-that-passes, result/cases/passed: 378}]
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
  lacks: [facts/libraries, facts/variables/values/OCL_ICD_VENDORS]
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
    summary: 'Ready: 1 warning. Narrowed by --device opencl.'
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

a token reads only the experts that it uses:
  like: linux-unloaded-with-model
  request/model: /home/user/m.gguf
  facts/model:
    path: /home/user/m.gguf
    format: gguf
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512, experts_used: 2}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_up_exps.weight, bytes: 589824}
    read_per_token: 813056.0
    layers:
      - {weights: 904192, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 1292288
    rows: [{type: q4_K, k: 256}, {type: q4_K, k: 512}]
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 2097152
      working: 20447232
      total: 23836672
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a configuration may hold all that python writes:
  like: linux-unloaded-with-model
  request/context: 1024
  facts/model:
    context: 1024
    architecture: llama
    widths/embedding: 512
    output: 0
    largest_tensor: {name: model.layers.0.self_attn.k_proj.weight, bytes: 524288}
    read_per_token: 1048576.0
    layers:
      - {weights: 524288, keys: 512, values: 512}
      - {weights: 524288, keys: 512, values: 512}
    weights: 1048576
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 1024
      cache: 4194304
      working: 0
      total: 5242880
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a configuration that cannot be read is named (Is a directory):
  like: linux-unloaded-with-model
  facts/model:
    like: small-model
    path: /home/user/m.safetensors
    format: safetensors
    damage: [{kind: unreadable, detail: Is a directory, file: /home/user/config.json}]
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@config.json:
          evidence:
            - 'The system says: Is a directory.'
          fixes:
            - {text: 'Check the file''s permissions, and the disk.'}

a configuration that cannot be read is named (near end of file):
  like: linux-unloaded-with-model
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 0
      working: 0
      total: 131072
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a cut off download says how much is missing:
  like: linux-unloaded-with-model
  request/model: /home/user/model
  facts/model:
    like: small-model
    path: /home/user/model
    damage:
      - kind: cut-off
        size: 238699392
        expected: 270156672
        file: /home/user/model
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model:
          evidence:
            - 'It lacks 30 MiB: it has 238699392 of 270156672 bytes.'
          fixes:
            - text: Resume the download or repeat it, and check that the disk is not full.

a huge model is read without mapping it:
  like: linux-unloaded-with-model
  request/model: /home/user/huge.gguf
  facts/model:
    path: /home/user/huge.gguf
    format: gguf
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths: {vocabulary: 250000, embedding: 16384, feed_forward: 50176}
    input: 4352000000
    output: 4352000000
    largest_tensor: {name: output.weight, bytes: 4352000000}
    read_per_token: 424371569000.0
    layers:
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
      - {weights: 3333488640, keys: 4096, values: 4096}
    weights: 428723568640
    rows: [{type: q8_0, k: 16384}, {type: q8_0, k: 50176}]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 408 GiB: 399 GiB of weights, 7.9 GiB of KV cache for 4096 tokens and about
              552 MiB of working memory.'
            - The host has 22 GiB available, of 24 GiB.
            - No shorter context would make it fit.
    estimate:
      context: 4096
      cache: 8455716864
      working: 579108864
      total: 437758394368
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a type newer than the app (5649-does not know the model's mxfp4, model-type-unknown):
  like: linux
  request:
    command: devices
    level: standard
    app: /opt/llama-5649/bin/llama-bench
    model: /home/user/m.gguf
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/llama-5649/bin/llama-bench
    host: /opt/llama-5649/bin/llama-bench
    path: /opt/llama-5649/bin/llama-bench
    backends:
      0/path: /opt/llama-5649/lib/libggml-cpu.so
      '1': {like: blas-backend, path: /opt/llama-5649/lib/libggml-blas.so}
    base: /opt/llama-5649/lib/libggml-base.so
  facts/model:
    like: small-model
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths:
      vocabulary: 256
      embedding: 256
      feed_forward: 512
      experts_used: 0
      expert: 0
      query: 0
    input: 34816
    output: 34816
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 69632}
    read_per_token: 628736.0
    layers:
      - {weights: 296960, keys: 64, values: 64}
      - {weights: 296960, keys: 64, values: 64}
    weights: 663552
    types: [{type: mxfp4, bytes: 661504}]
    rows: [{type: mxfp4, k: 256}, {type: mxfp4, k: 512}]
    lacks: [damage]
  facts/apis:
    opencl: {like: opencl-without-driver}
    ggml:
      like: ggml-with-cpu-and-blas-and-vulkan
      loader/path: /opt/llama-5649/bin/llama-bench
      drivers:
        - like: ggml-driver-cpu
          library: /opt/llama-5649/lib/libggml-cpu.so
          path: /opt/llama-5649/lib/libggml-cpu.so
          files: [/opt/llama-5649/lib/libggml-cpu.so]
          listing/result:
            loader/path: /opt/llama-5649/lib/libggml-base.so
            registered/0: {api_version: 1, library: /opt/llama-5649/lib/libggml-cpu.so}
            lacks: [version]
        - like: ggml-driver-blas
          library: /opt/llama-5649/lib/libggml-blas.so
          path: /opt/llama-5649/lib/libggml-blas.so
          files: [/opt/llama-5649/lib/libggml-blas.so]
          listing/result:
            loader/path: /opt/llama-5649/lib/libggml-base.so
            registered/0: {api_version: 1, library: /opt/llama-5649/lib/libggml-blas.so}
            lacks: [version]
      devices:
        '0':
          library: /opt/llama-5649/lib/libggml-blas.so
          driver: /opt/llama-5649/lib/libggml-blas.so
        '1':
          library: /opt/llama-5649/lib/libggml-cpu.so
          driver: /opt/llama-5649/lib/libggml-cpu.so
      listing/result:
        loader/path: /opt/llama-5649/lib/libggml-base.so
        types: [f32]
        registered:
          '0': {api_version: 1, library: /opt/llama-5649/lib/libggml-blas.so}
          '1': {api_version: 1, library: /opt/llama-5649/lib/libggml-cpu.so}
        lacks: [version]
  expect:
    verdict: not-ready
    findings:
      - error model-type-unknown:
          title: llama-bench does not know the model's mxfp4
          evidence:
            - m.gguf has 646 KiB of such weights, and ggml refuses a file with a type that it lacks.
          fixes:
            - text: Update the app, or get the model in an older type such as Q4_K_M or Q8_0.

a type newer than the app (5649-does not know the model's mxfp4, no finding):
  like: linux-unloaded-with-model
  request: {app: /opt/llama-5649/bin/llama-bench, model: /home/user/m.gguf}
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/llama-5649/bin/llama-bench
    host: /opt/llama-5649/bin/llama-bench
    path: /opt/llama-5649/bin/llama-bench
    backends:
      0/path: /opt/llama-5649/lib/libggml-cpu.so
      '1': {like: blas-backend, path: /opt/llama-5649/lib/libggml-blas.so}
    base: /opt/llama-5649/lib/libggml-base.so
  facts/model:
    path: /home/user/m.gguf
    format: gguf
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 34816
    output: 34816
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 69632}
    read_per_token: 628736.0
    layers:
      - {weights: 296960, keys: 64, values: 64}
      - {weights: 296960, keys: 64, values: 64}
    weights: 663552
    rows: [{type: mxfp4, k: 256}, {type: mxfp4, k: 512}]
  facts/apis/ggml:
    like: ggml-with-cpu-and-no-device
    loader/path: /opt/llama-5649/bin/llama-bench
    drivers:
      '0':
        library: /opt/llama-5649/lib/libggml-cpu.so
        path: /opt/llama-5649/lib/libggml-cpu.so
        files: [/opt/llama-5649/lib/libggml-cpu.so]
        lacks: [listing]
      '1':
        library: /opt/llama-5649/lib/libggml-blas.so
        path: /opt/llama-5649/lib/libggml-blas.so
        backend: blas
        plugin: false
        files: [/opt/llama-5649/lib/libggml-blas.so]
    lacks: [listing]
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20062208
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a type newer than the app (9222-future-may not know the model's type):
  like: linux
  request:
    command: devices
    level: standard
    app: /opt/llama-9222/bin/llama-bench
    model: /home/user/m.gguf
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/llama-9222/bin/llama-bench
    host: /opt/llama-9222/bin/llama-bench
    path: /opt/llama-9222/bin/llama-bench
    backends:
      0/path: /opt/llama-9222/lib/libggml-cpu.so.0
      '1': {like: blas-backend}
      '2': {like: vulkan-backend}
    base: /opt/llama-9222/lib/libggml-base.so.0
  facts/model:
    like: small-model
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths:
      vocabulary: 256
      embedding: 256
      feed_forward: 512
      experts_used: 0
      expert: 0
      query: 0
    input: 40960
    output: 40960
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 81920}
    read_per_token: 739328.0
    layers:
      - {weights: 349184, keys: 64, values: 64}
      - {weights: 349184, keys: 64, values: 64}
    weights: 780288
    types: [{type: type 200, bytes: 778240}]
    rows: []
    lacks: [damage]
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/llama-9222/lib/libvulkan.so.1
        real_path: /opt/llama-9222/lib/libvulkan.so.1.4.357
        copies: [/opt/llama-9222/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/llama-9222/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml: {like: ggml-with-cpu-and-blas-and-vulkan, listing/result/types: [f32]}
  facts/experiments:
    - like: experiment-other-loader-failed
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu
  expect:
    verdict: inspected
    findings:
      - warning model-type-unknown:
          evidence:
            - m.gguf has 760 KiB of such weights, and ggml refuses a file with a type that it lacks.
            - That number is newer than this doctor, was retired from ggml, or belongs to a fork of
              it.
      - info backend-skipped@vulkan
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20178944
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a type newer than the app (9222):
  like: linux
  request:
    command: devices
    level: standard
    app: /opt/llama-9222/bin/llama-bench
    model: /home/user/m.gguf
  facts/app:
    like: whisper-cli-with-cpu
    program: /opt/llama-9222/bin/llama-bench
    host: /opt/llama-9222/bin/llama-bench
    path: /opt/llama-9222/bin/llama-bench
    backends:
      0/path: /opt/llama-9222/lib/libggml-cpu.so.0
      '1': {like: blas-backend}
      '2': {like: vulkan-backend}
    base: /opt/llama-9222/lib/libggml-base.so.0
  facts/model:
    like: small-model
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths:
      vocabulary: 256
      embedding: 256
      feed_forward: 512
      experts_used: 0
      expert: 0
      query: 0
    input: 34816
    output: 34816
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 69632}
    read_per_token: 628736.0
    layers:
      - {weights: 296960, keys: 64, values: 64}
      - {weights: 296960, keys: 64, values: 64}
    weights: 663552
    rows: [{type: mxfp4, k: 256}, {type: mxfp4, k: 512}]
    lacks: [damage]
  facts/apis:
    opencl: {like: opencl-without-driver}
    vulkan:
      loader:
        path: /opt/llama-9222/lib/libvulkan.so.1
        real_path: /opt/llama-9222/lib/libvulkan.so.1.4.357
        copies: [/opt/llama-9222/lib/libvulkan.so.1, /lib/x86_64-linux-gnu/libvulkan.so.1]
      listing/result: {loader/path: /opt/llama-9222/lib/libvulkan.so.1, instance_version: '1.4'}
    ggml: {like: ggml-with-cpu-and-blas-and-vulkan}
  facts/experiments:
    - like: experiment-other-loader-failed
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu
  expect:
    verdict: inspected
    findings:
      - info backend-skipped@vulkan:
          evidence:
            - libggml-vulkan.so.0 loads, but its ggml_backend_vk_reg returns nothing.
            - This machine has no GPU for the Vulkan backend. The program does without that backend,
              and runs models on the CPU.

an absurd count is refused though the file is large enough:
  like: linux-unloaded-with-model
  request/model: /home/user/model.gguf
  facts/model:
    like: small-model
    path: /home/user/model.gguf
    damage:
      - kind: absurd
        detail: a header of more than 256 MiB
        file: /home/user/model.gguf
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It claims a header of more than 256 MiB.
          fixes:
            - {text: Download it again.}

parts that are missing swapped or renamed (no finding):
  like: linux-unloaded-with-model
  request/model: /home/user/m-00003-of-00003.gguf
  facts/model:
    path: /home/user/m-00003-of-00003.gguf
    format: gguf
    files: 3
    architecture: llama
    architecture_known: true
    trained_context: 131072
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
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20101120
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

parts that are missing swapped or renamed (model-damaged):
  like: linux-unloaded-with-model
  request/model: /home/user/m-00003-of-00003.gguf
  facts/model:
    like: small-model
    path: /home/user/m-00003-of-00003.gguf
    damage:
      - kind: missing
        detail: No such file or directory
        file: /home/user/m-00002-of-00003.gguf
    files: 3
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@parts:
          evidence:
            - m-00002-of-00003.gguf is missing.
          fixes:
            - {text: Download the missing parts into the same folder.}

parts that are missing swapped or renamed (model-damaged), variant 2:
  like: linux-unloaded-with-model
  request/model: /home/user/m.gguf
  facts/model: {like: small-model}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@m.gguf:
          title: m.gguf is one part of a split model, under another name
          evidence:
            - Its header says that there are 3 parts, which are found by their names.
          fixes:
            - text: Give the parts their names back, which end like -00001-of-00003.gguf.

parts that are missing swapped or renamed (model-damaged), variant 3:
  like: linux-unloaded-with-model
  request/model: /home/user/m-00001-of-00003.gguf
  facts/model:
    like: small-model
    path: /home/user/m-00001-of-00003.gguf
    damage:
      - kind: wrong-shard
        detail: its header says that it is part 3 of 3
        file: /home/user/m-00002-of-00003.gguf
    files: 3
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@m-00002-of-00003.gguf:
          evidence:
            - 'What is wrong: its header says that it is part 3 of 3.'
          fixes:
            - {text: Download all parts again from one source.}

parts that are missing swapped or renamed (model-damaged), variant 4:
  like: linux-unloaded-with-model
  request/model: /home/user/m-00001-of-00003.gguf
  facts/model:
    like: small-model
    path: /home/user/m-00001-of-00003.gguf
    damage:
      - kind: lfs-pointer
        expected: 4368439584
        file: /home/user/m-00002-of-00003.gguf
    files: 3
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@m-00002-of-00003.gguf:
          evidence:
            - It stands for a file of 4.1 GiB.
          fixes:
            - {text: Install Git LFS and run `git lfs pull` in that repository.}

rows are distinct bounded and heaviest first:
  like: linux-unloaded-with-model
  request/model: /home/user/m.gguf
  facts/model:
    path: /home/user/m.gguf
    format: gguf
    architecture: llama
    architecture_known: true
    trained_context: 131072
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 4567040
    largest_tensor: {name: experts, bytes: 4456448}
    read_per_token: 5195776.0
    layers:
      - {weights: 314368, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 5232640
    rows: [{type: q8_0, k: 1024}, {type: q4_K, k: 256}, {type: q4_K, k: 512}]
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 24631296
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

rows are distinct bounded and heaviest first, variant 2:
  like: linux-unloaded-with-model
  request/model: /home/user/m.gguf
  facts/model:
    path: /home/user/m.gguf
    format: gguf
    output: 499000
    largest_tensor: {name: t499, bytes: 1996}
    read_per_token: 499000.0
    weights: 499000
    rows:
      - {type: f16, k: 499}
      - {type: f16, k: 498}
      - {type: f16, k: 497}
      - {type: f16, k: 496}
      - {type: f16, k: 495}
      - {type: f16, k: 494}
      - {type: f16, k: 493}
      - {type: f16, k: 492}
      - {type: f16, k: 491}
      - {type: f16, k: 490}
      - {type: f16, k: 489}
      - {type: f16, k: 488}
      - {type: f16, k: 487}
      - {type: f16, k: 486}
      - {type: f16, k: 485}
      - {type: f16, k: 484}
      - {type: f16, k: 483}
      - {type: f16, k: 482}
      - {type: f16, k: 481}
      - {type: f16, k: 480}
      - {type: f16, k: 479}
      - {type: f16, k: 478}
      - {type: f16, k: 477}
      - {type: f16, k: 476}
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 4096
      cache: 0
      working: 0
      total: 499000
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

safetensors in parts with a configuration:
  like: linux-unloaded-with-model
  request: {model: /home/user/model.safetensors.index.json, context: 1024}
  facts/model:
    path: /home/user/model.safetensors.index.json
    context: 1024
    files: 2
    architecture: llama
    widths/embedding: 512
    output: 0
    largest_tensor/name: model.layers.0.self_attn.k_proj.weight
    read_per_token: 262144.0
    layers:
      - {weights: 131072, keys: 128, values: 128}
      - {weights: 131072, keys: 128, values: 128}
    weights: 262144
  expect:
    verdict: inspected
    findings: []
    estimate:
      context: 1024
      cache: 1048576
      working: 0
      total: 1310720
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

a card that the filter left nothing is not taken for absent:
  like: linux-with-rtx-4090-and-model
  request: {level: standard, types: [q4_0], strict: false}
  facts/system/memory: {total: 4294967296, available: 2097152000}
  facts/apis/cuda:
    like: cuda-with-cuda
    devices/0:
      checks/0: {result: {outcomes: {}, cases/passed: 0}, level: standard}
      skipped: none of its standard cases matches
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    summary: 'Unknown: the check is incomplete. Narrowed by --type q4_0.'

a free figure that is no measurement warns only where it matters (free-memory-not-measured and vulkan-driver-missing):
  like: linux-with-rtx-4090-and-model
  request/strict: false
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

a free figure that is no measurement warns only where it matters (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090-and-model
  request: {model: /home/user/m, strict: false}
  facts/model:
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
    rows: {0/k: 256, 1/k: 512}
  facts/apis/cuda: {like: cuda-with-cuda}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info free-memory-not-measured@cuda:0

a healthy fit has no warning:
  like: linux-with-rtx-4090-and-model
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a model that runs split is advice with flags that work (model-does-not-fit and vulkan-driver-missing):
  like: linux-with-rtx-4090-and-model
  request: {context: 65536, strict: false}
  facts/model/context: 65536
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          fixes:
            - {text: 'Use a context of 21248 tokens: -ngl 33 -c 21248'}
            - text: 'Put 17 of its 33 layers on the GPU and the rest on the CPU: -ngl 17 -c 65536'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 65536
      cache: 8589934592
      working: 314572800
      total: 12978356224
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 17

a model that runs split is advice with flags that work (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090-and-model
  request: {context: 21248, strict: false}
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

a model that runs split is advice with flags that work (model-does-not-fit and vulkan-driver-missing), variant 2:
  like: linux-with-rtx-4090-and-model
  request: {context: 21249, strict: false}
  facts/model/context: 21249
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit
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

a tensor beyond the largest allocation:
  like: linux-with-rtx-4090-and-model
  request: {model: /home/user/m.gguf, devices: [level_zero], strict: false}
  facts/model:
    path: /home/user/m.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 36864
    output: 36864
    largest_tensor: {name: blk.0.ffn_up_exps.weight, bytes: 2852126720}
    read_per_token: 2852792320.0
    layers:
      - {weights: 2852441088, keys: 64, values: 64}
      - {weights: 314368, keys: 64, values: 64}
    weights: 2852829184
    rows: {'0': {type: q8_0, k: 256}, 1/k: 256, '2': {type: q4_K, k: 512}}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci: {gpus: [{like: arc-a770}], lacks: [nvidia_module]}
  facts/apis:
    like: nothing
    level_zero:
      like: level-zero-with-ze-intel-gpu
      devices/0:
        memory_total: 17179869184
        checks/0/result/cases/passed: 5
        memory_free: 16106127360
  facts/nodes: {list: [{like: node-render}], lacks: ['nvidia/0000:03:00.0']}
  lacks: [facts/libraries]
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

a tensor beyond the largest allocation, variant 2:
  like: linux-with-rtx-4090-and-model
  request: {devices: [level_zero], strict: false}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci: {gpus: [{like: arc-a770}], lacks: [nvidia_module]}
  facts/apis:
    like: nothing
    level_zero:
      like: level-zero-with-ze-intel-gpu
      devices/0:
        memory_total: 17179869184
        checks/0/result/cases/passed: 4
        memory_free: 16106127360
  facts/nodes: {list: [{like: node-render}], lacks: ['nvidia/0000:03:00.0']}
  lacks: [facts/libraries]
  expect:
    verdict: ready
    findings:
      - info device-limit-exceeded@level_zero:0
    devices: {'level_zero:0': 'ok, pci:0000:03:00.0'}
    cards: {'pci:0000:03:00.0': {level_zero: ok}}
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

an app has only its own devices and the best measurement of each:
  like: linux-with-rtx-4090-and-model
  request: {app: /opt/app/bin/whisper-cli, strict: false}
  facts/app: {like: whisper-cli-with-cpu-and-cuda}
  facts/apis:
    cuda/devices/0/memory_free: 3221225472
    ggml:
      like: ggml-with-cpu-and-cuda
      drivers/1/listing/result/registered/0/api_version: 2
      devices:
        0/checks/0/result/cases/passed: 4
        '1':
          like: ggml-device-cuda
          memory_free: 8589934592
          memory_free_measured: false
          checks/0/result/cases/passed: 4
      listing:
        like: ggml-quick-check-that-fails
        result:
          loader/path: /opt/whisper/lib/libggml-base.so.0
          lacks: [cases, error_counts, errors, outcomes]
        lacks: [level, alone]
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

an unknown architecture gives a lower bound:
  like: linux-with-rtx-4090-and-model
  request: {level: standard, strict: false, no_load: true}
  facts/model:
    architecture: novel
    architecture_known: false
    read_per_token: 3981246460.0
    layers:
      - {weights: 120340480}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
      - {weights: 122699776, window: 512, keys: 1024, values: 1024}
    weights: 4054974464
  facts/pci: {gpus: [], lacks: [nvidia_module]}
  facts/nodes: {list: [], lacks: ['nvidia/0000:03:00.0']}
  facts/apis:
    cuda: {like: cuda-without-loader-unloaded}
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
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

founding case d an integrated gpu that claims all is free (ggml, model-does-not-fit and free-memory-not-measured):
  like: linux-with-app-and-model
  request: {model: /home/user/35b.gguf, devices: [ggml], lacks: [ops, types]}
  facts/model:
    path: /home/user/35b.gguf
    architecture: qwen35moe
    architecture_known: false
    widths: {vocabulary: 248320, embedding: 8192, feed_forward: 28672}
    input: 1144258560
    output: 1144258560
    largest_tensor: {name: output.weight, bytes: 1144258560}
    read_per_token: 20774912000.0
    layers:
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
    weights: 21919170560
    rows: {0/k: 8192, 1/k: 28672}
    lacks: [tied]
  facts/system/memory: {total: 33375125504, available: 14680064000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis/ggml/devices:
    '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
    '1':
      name: Intel Arc Graphics
      vendor_id: '8086'
      integrated: true
      memory_total: 30900486144
      memory_free: 30900486144
      memory_free_measured: false
      checks:
        - like: ggml-quick-check-that-fails
          result:
            registered/1: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
            cases/passed: 4
            lacks: [error_counts, errors, outcomes]
          output: |
            load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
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

founding case d an integrated gpu that claims all is free (ggml, free-memory-not-measured):
  like: linux-with-app-and-model
  request: {model: /home/user/35b.gguf, devices: [ggml], lacks: [ops, types]}
  facts/model:
    path: /home/user/35b.gguf
    architecture: qwen35moe
    architecture_known: false
    widths: {vocabulary: 248320, embedding: 8192, feed_forward: 28672}
    input: 1144258560
    output: 1144258560
    largest_tensor: {name: output.weight, bytes: 1144258560}
    read_per_token: 20774912000.0
    layers:
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
    weights: 21919170560
    rows: {0/k: 8192, 1/k: 28672}
    lacks: [tied]
  facts/system/memory: {total: 33375125504, available: 29360128000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis/ggml/devices:
    '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
    '1':
      name: Intel Arc Graphics
      vendor_id: '8086'
      integrated: true
      memory_total: 30900486144
      memory_free: 30900486144
      memory_free_measured: false
      checks:
        - like: ggml-quick-check-that-fails
          result:
            registered/1: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
            cases/passed: 4
            lacks: [error_counts, errors, outcomes]
          output: |
            load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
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
    summary: 'Ready: 1 warning. Narrowed by --device ggml.'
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

founding case d an integrated gpu that claims all is free (level_zero, model-does-not-fit and free-memory-not-measured):
  like: linux-with-battlemage-gpu
  request/model: /home/user/35b.gguf
  facts/model:
    path: /home/user/35b.gguf
    format: gguf
    files: 1
    architecture: qwen35moe
    architecture_known: false
    trained_context: 131072
    widths:
      vocabulary: 248320
      embedding: 8192
      feed_forward: 28672
      experts_used: 0
      expert: 0
      query: 0
    input: 1144258560
    output: 1144258560
    largest_tensor: {name: output.weight, bytes: 1144258560}
    read_per_token: 20774912000.0
    layers:
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
    weights: 21919170560
    rows: [{type: q4_K, k: 8192}, {type: q4_K, k: 28672}]
  facts/system/memory: {total: 33375125504, available: 14680064000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    opencl/devices/0:
      driver_version: 1.2.3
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

founding case d an integrated gpu that claims all is free (level_zero, free-memory-not-measured and vulkan-driver-missing):
  like: linux-with-battlemage-gpu
  request/model: /home/user/35b.gguf
  facts/model:
    path: /home/user/35b.gguf
    format: gguf
    files: 1
    architecture: qwen35moe
    architecture_known: false
    trained_context: 131072
    widths:
      vocabulary: 248320
      embedding: 8192
      feed_forward: 28672
      experts_used: 0
      expert: 0
      query: 0
    input: 1144258560
    output: 1144258560
    largest_tensor: {name: output.weight, bytes: 1144258560}
    read_per_token: 20774912000.0
    layers:
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
      - {weights: 490766336, keys: 2048, values: 2048}
    weights: 21919170560
    rows: [{type: q4_K, k: 8192}, {type: q4_K, k: 28672}]
  facts/system/memory: {total: 33375125504, available: 29360128000}
  facts/pci/gpus: [{like: meteor-lake-gpu}]
  facts/apis:
    opencl/devices/0:
      driver_version: 1.2.3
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

on the host a context that was asked for makes the error:
  like: linux-with-rtx-4090-and-model
  request: {level: standard, strict: false, no_load: true}
  facts/system/memory: {total: 8589934592, available: 4508876800}
  facts/pci: {gpus: [], lacks: [nvidia_module]}
  facts/nodes: {list: [], lacks: ['nvidia/0000:03:00.0']}
  facts/apis:
    cuda: {like: cuda-without-loader-unloaded}
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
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
            - {text: 'Use a context of 2304 tokens: -c 2304'}
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false

on the host a context that was asked for makes the error, variant 2:
  like: linux-with-rtx-4090-and-model
  request: {level: standard, context: 4096, strict: false, no_load: true}
  facts/model/context: 4096
  facts/system/memory: {total: 8589934592, available: 4508876800}
  facts/pci: {gpus: [], lacks: [nvidia_module]}
  facts/nodes: {list: [], lacks: ['nvidia/0000:03:00.0']}
  facts/apis:
    cuda: {like: cuda-without-loader-unloaded}
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit

the page cache gives a discrete card no room:
  like: linux-with-rtx-4090-and-model
  request: {devices: [level_zero], strict: false}
  facts/variables/values/LD_LIBRARY_PATH: /opt/level-zero/lib
  facts/pci: {gpus: [{like: arc-a770}], lacks: [nvidia_module]}
  facts/apis:
    like: nothing
    level_zero:
      like: level-zero-with-ze-intel-gpu
      devices/0:
        memory_total: 17179869184
        checks/0/result/cases/passed: 4
        memory_free: 2147483648
  facts/nodes: {list: [{like: node-render}], lacks: ['nvidia/0000:03:00.0']}
  lacks: [facts/libraries]
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit
      - info device-limit-exceeded@level_zero:0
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

the page cache leaves room on the integrated gpu of a sycl build (no finding):
  like: linux-with-rtx-4090-and-model
  request: {app: /opt/app/bin/whisper-cli, devices: [ggml], strict: false}
  facts/app: {like: whisper-cli-with-cpu-and-sycl}
  facts/model/types: [{type: q4_K, bytes: 4073324544}]
  facts/system/memory/available: 21474836480
  facts/pci: {gpus: [{like: meteor-lake-gpu}], lacks: [nvidia_module]}
  facts/apis:
    like: nothing
    ggml:
      like: ggml-with-cpu-and-sycl
      devices:
        '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
        '1':
          name: Intel Arc Graphics
          vendor_id: '8086'
          memory_total: 31138512896
          memory_free: 209715200
          checks:
            - like: ggml-quick-check-that-fails
              result:
                registered/1: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
                cases/passed: 4
                lacks: [error_counts, errors, outcomes]
              output: |
                load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
      listing/result/types: [q4_K]
  facts/nodes: {list: [{like: node-render}], lacks: ['nvidia/0000:03:00.0']}
  lacks: [facts/libraries]
  expect:
    verdict: ready
    findings: []
    summary: Ready. Narrowed by --device ggml.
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

the page cache leaves room on the integrated gpu of a sycl build (model-does-not-fit):
  like: linux-with-rtx-4090-and-model
  request: {app: /opt/app/bin/whisper-cli, devices: [ggml], strict: false}
  facts/app: {like: whisper-cli-with-cpu-and-sycl}
  facts/model/types: [{type: q4_K, bytes: 4073324544}]
  facts/system/memory/available: 1048576000
  facts/pci: {gpus: [{like: meteor-lake-gpu}], lacks: [nvidia_module]}
  facts/apis:
    like: nothing
    ggml:
      like: ggml-with-cpu-and-sycl
      devices:
        '0': {like: ggml-device-cpu, checks/0/result/cases/passed: 4}
        '1':
          name: Intel Arc Graphics
          vendor_id: '8086'
          memory_total: 31138512896
          memory_free: 209715200
          checks:
            - like: ggml-quick-check-that-fails
              result:
                registered/1: {library: /opt/app/bin/libggml-sycl.so, backend: sycl}
                cases/passed: 4
                lacks: [error_counts, errors, outcomes]
              output: |
                load_backend: loaded SYCL backend from /opt/app/bin/libggml-sycl.so
      listing/result/types: [q4_K]
  facts/nodes: {list: [{like: node-render}], lacks: ['nvidia/0000:03:00.0']}
  lacks: [facts/libraries]
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - Intel Arc Graphics (ggml:SYCL0) shares the host's memory, and may use up to 1000 MiB
              of it.
            - The host has 1000 MiB available, of 32 GiB.
            - No shorter context, and no split with the CPU, would make it fit.
          fixes:
            - {text: 'Close other programs, or use a smaller model or quantisation.'}
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: on Intel Arc Graphics
      on_gpu: true
      has_unknown_gpu: false

the rest of a split must fit on the host:
  like: linux-with-rtx-4090-and-model
  request/strict: false
  facts/system/memory/available: 1048576000
  facts/apis/cuda/devices/0/memory_free: 2147483648
  expect:
    verdict: not-ready
    findings:
      - error model-does-not-fit
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: 'no'
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false

two cards add up (vulkan-driver-missing and opencl-icd-missing):
  like: linux-with-rtx-4090-and-model
  request/strict: false
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/apis/cuda/devices:
    0/memory_free: 4294967296
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      memory_free: 4294967296
      memory_free_measured: true
  facts/nodes:
    list/3: {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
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

two cards add up (model-does-not-fit):
  like: linux-with-rtx-4090-and-model
  request: {devices: ['cuda:0'], strict: false}
  facts/pci/gpus/1: {like: rtx-4090, pci: '0000:04:00.0'}
  facts/apis:
    cuda/devices:
      0/memory_free: 4294967296
      '1':
        like: cuda-device-test-gpu
        id: cuda:1
        pci: '0000:04:00.0'
        memory_free: 4294967296
        memory_free_measured: true
        skipped: not selected
        lacks: [checks]
    lacks: [opencl, level_zero, vulkan, hip, sycl]
  facts/nodes:
    list/3: {like: node-nvidia, path: /dev/nvidia4}
    nvidia/0000:04:00.0: /dev/nvidia4
  lacks: [facts/libraries]
  expect:
    verdict: ready
    findings:
      - warning model-does-not-fit:
          evidence:
            - 'It needs 4.4 GiB: 3.8 GiB of weights, 512 MiB of KV cache for 4096 tokens and about
              120 MiB of working memory.'
            - Test GPU (cuda:0) has 3.5 GiB for it, of 8 GiB.
            - The host has 29 GiB available, of 32 GiB.
          fixes:
            - text: 'Put 26 of its 33 layers on the GPU and the rest on the CPU: -ngl 26 -c 4096'
          about: {card: 'pci:0000:03:00.0', device: 'cuda:0'}
    summary: 'Ready: 1 warning. Narrowed by --device cuda:0.'
    devices:
      cuda:0: ok, pci:0000:03:00.0
      cuda:1: listed, pci:0000:04:00.0, not selected
    estimate:
      context: 4096
      cache: 536870912
      working: 125829120
      total: 4736548864
      outcome: partly
      where: on Test GPU
      on_gpu: true
      has_unknown_gpu: false
      layers: 26

what a cgroup uses is taken but for its page cache (8-0-no):
  like: linux-with-rtx-4090-and-model
  request: {level: standard, model: /srv/7b.gguf, strict: false, no_load: true}
  facts/model/path: /srv/7b.gguf
  facts/system:
    cpu: {like: nothing}
    memory: {cgroup_limit: 8589934592, cgroup_available: 0}
    lacks: [kernel, distribution/name, distribution/id, distribution/version]
  facts/pci: {like: nothing, visible: true, gpus: []}
  facts/nodes: {list: [], lacks: ['nvidia/0000:03:00.0']}
  facts/apis:
    opencl: {like: opencl-without-loader-unloaded}
    level_zero:
      loader: {like: level-zero-loader-absent}
      drivers:
        - like: level-zero-driver-ze-intel-gpu
          unmet_needs:
            - name: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1
              problem: it is empty or cannot be read
      lacks: [listing]
    cuda: {like: cuda-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
    hip:
      loader:
        name: libamdhip64.so.5
        path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
        real_path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
        copies: [/usr/lib/x86_64-linux-gnu/libamdhip64.so.5]
        unmet_needs:
          - name: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
            problem: it is empty or cannot be read
      drivers:
        - library: libamdhip64.so.5
          path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
      lacks: [listing]
    lacks: [sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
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

what a cgroup uses is taken but for its page cache (8-7-fits):
  like: linux-with-rtx-4090-and-model
  request: {level: standard, model: /srv/7b.gguf, strict: false, no_load: true}
  facts/model/path: /srv/7b.gguf
  facts/system:
    cpu: {like: nothing}
    memory: {cgroup_limit: 8589934592, cgroup_available: 7516192768}
    lacks: [kernel, distribution/name, distribution/id, distribution/version]
  facts/pci: {like: nothing, visible: true, gpus: []}
  facts/nodes: {list: [], lacks: ['nvidia/0000:03:00.0']}
  facts/apis:
    opencl: {like: opencl-without-loader-unloaded}
    level_zero:
      loader: {like: level-zero-loader-absent}
      drivers:
        - like: level-zero-driver-ze-intel-gpu
          unmet_needs:
            - name: /usr/lib/x86_64-linux-gnu/libze_intel_gpu.so.1
              problem: it is empty or cannot be read
      lacks: [listing]
    cuda: {like: cuda-without-loader-unloaded}
    vulkan: {like: vulkan-without-loader-unloaded}
    hip:
      loader:
        name: libamdhip64.so.5
        path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
        real_path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
        copies: [/usr/lib/x86_64-linux-gnu/libamdhip64.so.5]
        unmet_needs:
          - name: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
            problem: it is empty or cannot be read
      drivers:
        - library: libamdhip64.so.5
          path: /usr/lib/x86_64-linux-gnu/libamdhip64.so.5
      lacks: [listing]
    lacks: [sycl/listing]
  lacks: [facts/inspection, facts/experiments, facts/libraries]
  expect:
    verdict: inspected
    findings:
      - info loader-unusable@hip:
          title: The HIP loader cannot be used
          evidence:
            - '/usr/lib/x86_64-linux-gnu/libamdhip64.so.5: it is empty or cannot be read.'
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

without loading a card is not taken for absent:
  like: linux-with-rtx-4090-and-model
  request: {level: standard, strict: false, no_load: true}
  facts/system/memory: {total: 4294967296, available: 2097152000}
  facts/apis:
    cuda: {devices: [], lacks: [listing]}
    lacks: [opencl/listing, level_zero/listing, vulkan/listing, hip/listing, sycl/listing]
  lacks: [facts/inspection, facts/experiments]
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
