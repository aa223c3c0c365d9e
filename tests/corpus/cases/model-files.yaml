# Model files that are damaged or unusual.

a configuration that cannot be read is named (Is a directory):
  like: linux-unloaded
  request: {level: standard, model: /home/user/m.safetensors}
  facts/model:
    path: /home/user/m.safetensors
    format: safetensors
    files: 1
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
  like: linux-unloaded
  request: {level: standard, model: /home/user/m.safetensors}
  facts/model:
    path: /home/user/m.safetensors
    format: safetensors
    files: 1
    architecture_known: false
    input: 0
    output: 131072
    largest_tensor: {name: a, bytes: 131072}
    read_per_token: 131072.0
    weights: 131072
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

a type newer than the app (type mxfp4):
  like: linux-with-cpu-app
  request:
    command: devices
    level: standard
    app: /opt/llama-5649/bin/llama-bench
    model: /home/user/model.gguf
  facts/app:
    program: /opt/llama-5649/bin/llama-bench
    host: /opt/llama-5649/bin/llama-bench
    path: /opt/llama-5649/bin/llama-bench
    backends:
      0/path: /opt/llama-5649/lib/libggml-cpu.so
      '1': {like: blas-backend, path: /opt/llama-5649/lib/libggml-blas.so}
    base: /opt/llama-5649/lib/libggml-base.so
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 34816
    output: 34816
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 69632}
    read_per_token: 628736.0
    layers:
      - {weights: 296960, keys: 64, values: 64}
      - {weights: 296960, keys: 64, values: 64}
    weights: 663552
    types: [{type: mxfp4, bytes: 661504}]
  facts/apis/ggml:
    like: ggml-with-cpu-and-blas-and-vulkan
    loader/path: /opt/llama-5649/bin/llama-bench
    drivers:
      - like: ggml-driver-cpu
        library: /opt/llama-5649/lib/libggml-cpu.so
        path: /opt/llama-5649/lib/libggml-cpu.so
        files: [/opt/llama-5649/lib/libggml-cpu.so]
        listing/result/registered/0: {api_version: 1, library: /opt/llama-5649/lib/libggml-cpu.so}
      - like: ggml-driver-blas
        library: /opt/llama-5649/lib/libggml-blas.so
        path: /opt/llama-5649/lib/libggml-blas.so
        files: [/opt/llama-5649/lib/libggml-blas.so]
        listing/result/registered/0: {api_version: 1, library: /opt/llama-5649/lib/libggml-blas.so}
    devices:
      '0':
        library: /opt/llama-5649/lib/libggml-blas.so
        driver: /opt/llama-5649/lib/libggml-blas.so
      '1':
        library: /opt/llama-5649/lib/libggml-cpu.so
        driver: /opt/llama-5649/lib/libggml-cpu.so
    listing/result:
      types: [f32]
      registered:
        '0': {api_version: 1, library: /opt/llama-5649/lib/libggml-blas.so}
        '1': {api_version: 1, library: /opt/llama-5649/lib/libggml-cpu.so}
  expect:
    verdict: not-ready
    findings:
      - error model-type-unknown:
          title: llama-bench does not know the model's mxfp4
          evidence:
            - model.gguf has 646 KiB of such weights, and ggml refuses a file with a type that it
              lacks.
          fixes:
            - text: Update the app, or get the model in an older type such as Q4_K_M or Q8_0.
    estimate:
      context: 4096
      cache: 2097152
      working: 17301504
      total: 20062208
      outcome: fits
      where: in the host's memory
      on_gpu: false
      has_unknown_gpu: false
      flags: -c 4096

a type newer than the app (no finding):
  like: linux-unloaded
  request:
    level: standard
    app: /opt/llama-5649/bin/llama-bench
    model: /home/user/model.gguf
  facts/app:
    like: llama-cli-with-cpu
    program: /opt/llama-5649/bin/llama-bench
    host: /opt/llama-5649/bin/llama-bench
    path: /opt/llama-5649/bin/llama-bench
    backends:
      0/path: /opt/llama-5649/lib/libggml-cpu.so
      '1': {like: blas-backend, path: /opt/llama-5649/lib/libggml-blas.so}
    base: /opt/llama-5649/lib/libggml-base.so
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 34816
    output: 34816
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 69632}
    read_per_token: 628736.0
    layers:
      - {weights: 296960, keys: 64, values: 64}
      - {weights: 296960, keys: 64, values: 64}
    weights: 663552
  facts/apis/ggml:
    like: windows-ggml-with-cpu-unloaded
    loader/path: /opt/llama-5649/bin/llama-bench
    drivers:
      '0':
        library: /opt/llama-5649/lib/libggml-cpu.so
        path: /opt/llama-5649/lib/libggml-cpu.so
        plugin: false
        files: [/opt/llama-5649/lib/libggml-cpu.so]
      '1':
        library: /opt/llama-5649/lib/libggml-blas.so
        path: /opt/llama-5649/lib/libggml-blas.so
        backend: blas
        plugin: false
        files: [/opt/llama-5649/lib/libggml-blas.so]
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
      flags: -c 4096

a type newer than the app (outcome failed):
  like: linux-with-cpu-app
  request:
    command: devices
    level: standard
    app: /opt/app/bin/llama-bench
    model: /home/user/model.gguf
  facts/app:
    program: /opt/app/bin/llama-bench
    host: /opt/app/bin/llama-bench
    path: /opt/app/bin/llama-bench
    backends: {'1': {like: blas-backend}, '2': {like: vulkan-backend}}
  facts/model:
    like: model-7b
    path: /home/user/model.gguf
    widths: {vocabulary: 256, embedding: 256, feed_forward: 512}
    input: 40960
    output: 40960
    largest_tensor: {name: blk.0.ffn_gate.weight, bytes: 81920}
    read_per_token: 739328.0
    layers:
      - {weights: 349184, keys: 64, values: 64}
      - {weights: 349184, keys: 64, values: 64}
    weights: 780288
    types: [{type: type 200, bytes: 778240}]
  facts/apis/ggml:
    like: ggml-with-cpu-and-blas-and-vulkan
    loader/path: /opt/app/bin/llama-bench
    listing/result/types: [f32]
  facts/experiments:
    - like: experiment-other-loader-failed
      environment/LD_LIBRARY_PATH: /lib/x86_64-linux-gnu
  expect:
    verdict: inspected
    findings:
      - warning model-type-unknown:
          evidence:
            - model.gguf has 760 KiB of such weights, and ggml refuses a file with a type that it
              lacks.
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
      flags: -c 4096

each thing saved as a model has its own message (kind version):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0: {kind: version, detail: '1'}}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It has version 1, and ggml reads 2 and 3.
          fixes:
            - text: Get the model as a current GGUF file, or convert it from its source.

each thing saved as a model has its own message (It is a GGML file):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model:
    like: model-small
    damage/0: {kind: old-format, detail: GGML}
    lacks: [format]
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It is a GGML file, which llama.cpp has not read since 2023.

each thing saved as a model has its own message (It is a ZIP file):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model:
    like: model-small
    damage/0: {kind: archive, detail: ZIP}
    lacks: [format]
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It is a ZIP file.
          fixes:
            - {text: 'Unpack it or, if it is a PyTorch checkpoint, convert it.'}

each thing saved as a model has its own message (ends inside its header):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0: {kind: cut-off, size: 38}}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It ends inside its header, after 38 bytes.
          fixes:
            - text: Resume the download or repeat it, and check that the disk is not full.

each thing saved as a model has its own message (has no tensors):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          title: model.gguf has no tensors
          evidence:
            - It may hold only a vocabulary.
          fixes:
            - {text: Name the file that has the weights.}

each thing saved as a model has its own message (kind lfs-pointer):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model:
    like: model-small
    damage/0: {kind: lfs-pointer, expected: 4368439584}
    lacks: [format]
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It stands for a file of 4.1 GiB.
          fixes:
            - {text: Install Git LFS and run `git lfs pull` in that repository.}

each thing saved as a model has its own message (is a web page):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: html, lacks: [format]}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It starts as HTML does.
          fixes:
            - text: 'Download the file itself: use its direct link, follow redirects, and sign in
                if the model is gated.'

each thing saved as a model has its own message (is byte-swapped):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: byte-swapped}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It was written for a big-endian machine.
          fixes:
            - {text: 'Get the little-endian file, whose name usually lacks "BE".'}

each thing saved as a model has its own message (is empty):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: empty, lacks: [format]}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It has no bytes at all.
          fixes:
            - {text: Download it again.}

each thing saved as a model has its own message (kind unrecognised):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: unrecognised, lacks: [format]}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It does not start as either does.

each thing saved as a model has its own message (is text):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: text, lacks: [format]}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - It may be a server's error message.

each thing saved as a model has its own message (starts with zeros):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0/kind: zeros, lacks: [format]}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - A downloader may have reserved the space and not filled it.

parts that are missing swapped or renamed (--model m-00003-of-00003.gguf):
  like: linux-unloaded
  request: {level: standard, model: /home/user/m-00003-of-00003.gguf}
  facts/model:
    path: /home/user/m-00003-of-00003.gguf
    format: gguf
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

parts that are missing swapped or renamed (--model model.gguf):
  like: linux-unloaded
  request: {level: standard, model: /home/user/model.gguf}
  facts/model: {like: model-small, damage/0: {kind: renamed-shard, detail: '3'}}
  expect:
    verdict: not-ready
    findings:
      - error model-damaged@model.gguf:
          evidence:
            - Its header says that there are 3 parts, which are found by their names.
          fixes:
            - text: Give the parts their names back, which end like -00001-of-00003.gguf.

parts that are missing swapped or renamed (--model m-00001-of-00003.gguf):
  like: linux-unloaded
  request: {level: standard, model: /home/user/m-00001-of-00003.gguf}
  facts/model:
    path: /home/user/m-00001-of-00003.gguf
    format: gguf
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
