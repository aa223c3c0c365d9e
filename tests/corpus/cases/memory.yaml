# Tests of memory and of speed.

a card that others use is left alone:
  like: linux-with-two-rtx-4090
  request/level: full
  facts/variables: {like: nothing, values: {}}
  facts/apis/cuda/devices:
    '0':
      memory_free: 2147483648
      memory_free_measured: true
      checks: [{like: cuda-standard-check-that-passes}]
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      memory_free: 2147483648
      memory_free_measured: true
      checks: [{like: cuda-standard-check-that-passes}]
  facts/memory:
    tests:
      - {device: 'cuda:0', skipped: most of this card's memory is in use}
      - {device: 'cuda:1', skipped: most of this card's memory is in use}
    copies:
      - {device: 'cuda:0', skipped: others are using one of the cards, peer: 'cuda:1'}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info memory-not-tested@cuda:0:
          evidence:
            - 'It was left alone: most of this card''s memory is in use.'
      - info memory-not-tested@cuda:1

an interrupted test is incomplete:
  like: linux-with-rtx-4090
  request/level: full
  facts/apis/cuda/devices/0/checks: [{like: cuda-full-check-that-passes}]
  facts/memory/tests:
    - result: {}
      last: {step: launch, subject: 'the memory test, 0 bytes into buffer 1'}
      outcome: unfinished
      reason: interrupted
      device: cuda:0
  facts/interrupted_by: SIGINT
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          evidence:
            - The memory test of cuda:0 was stopped.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

copies that are right clear the variable:
  like: linux-with-two-rtx-4090
  request/level: full
  facts/variables: {like: nothing, values/GGML_CUDA_P2P: '1'}
  facts/pci/gpus/2: {like: rtx-4090, pci: '0000:05:00.0'}
  facts/apis/cuda/devices:
    0/checks: [{like: cuda-full-check-that-passes}]
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      checks: [{like: cuda-full-check-that-passes}]
    '2':
      like: cuda-device-test-gpu
      id: cuda:2
      pci: '0000:05:00.0'
      checks: [{like: cuda-full-check-that-passes}]
  facts/nodes:
    list/4: {like: node-nvidia, path: /dev/nvidia5}
    nvidia/0000:05:00.0: /dev/nvidia5
  facts/memory:
    tests: [{like: memory-test-run}]
    speeds:
      - {like: memory-speed-run, device: 'cuda:0'}
      - {like: memory-speed-run}
      - {like: memory-speed-run, device: 'cuda:2'}
    copies:
      - {like: memory-copie-run}
      - {like: memory-copie-run, peer: 'cuda:2'}
      - {like: memory-copie-run, device: 'cuda:1', peer: 'cuda:2'}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

copies that go wrong (peer-skip-error-with peer access, a copy of):
  like: linux-with-two-rtx-4090
  request/level: full
  facts/variables: {like: nothing, values/GGML_CUDA_P2P: '0'}
  facts/apis/cuda/devices:
    0/checks: [{like: cuda-full-check-that-passes}]
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      checks: [{like: cuda-full-check-that-passes}]
  facts/memory:
    tests: [{like: memory-test-run}]
    speeds: [{like: memory-speed-run, device: 'cuda:0'}, {like: memory-speed-run}]
    copies:
      - like: memory-copie-run
        result/copies/3/wrong: {bytes: 4096, untouched: true}
  expect:
    verdict: not-ready
    findings:
      - error multi-gpu-peer-copy@cuda:
          evidence:
            - From cuda:1 to cuda:0, with peer access, a copy of 4 KiB reports success, and nothing
              arrives.
          fixes:
            - text: 'The copies are right without peer access:'
              command: unset GGML_CUDA_P2P
              env: {GGML_CUDA_P2P: null}
          about: {api: cuda}
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

copies that go wrong (peer-tail-warning-1 wrong word, the first):
  like: linux-with-two-rtx-4090
  request/level: full
  facts/variables: {like: nothing, values: {}}
  facts/apis/cuda/devices:
    0/checks: [{like: cuda-full-check-that-passes}]
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      checks: [{like: cuda-full-check-that-passes}]
  facts/memory:
    tests: [{like: memory-test-run}]
    speeds: [{like: memory-speed-run, device: 'cuda:0'}, {like: memory-speed-run}]
    copies:
      - like: memory-copie-run
        result/copies/3/wrong: {bytes: 1048600, words: 1, offset: 1048592}
  expect:
    verdict: ready
    findings:
      - warning multi-gpu-peer-copy@cuda:
          evidence:
            - From cuda:1 to cuda:0, with peer access, a copy of 1.0 MiB arrives with 1 wrong word,
              the first at offset 0x100010.
            - As things are set, ggml does not copy this way.
          fixes:
            - text: Leave GGML_CUDA_P2P unset. If output is garbage on several cards and right on
                one, use one card or try another driver.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

one stuck bit:
  like: linux-with-two-rtx-4090
  request/level: full
  facts/variables: {like: nothing, values: {}}
  facts/apis/cuda/devices:
    0/checks: [{like: cuda-full-check-that-passes}]
    '1':
      like: cuda-device-test-gpu
      id: cuda:1
      pci: '0000:04:00.0'
      checks: [{like: cuda-full-check-that-passes}]
  facts/memory:
    tests:
      - like: memory-test-run
        result/round/faults:
          wrong_words: 1
          first:
            buffer: 1
            buffer_bytes: 33554432
            offset: 1193048
            expected: 487cd2deae7a8fb9
            found: 487cd2deae788fb9
    speeds: [{like: memory-speed-run}]
    copies:
      - device: cuda:0
        skipped: the memory of one of the cards has not passed
        peer: cuda:1
  expect:
    verdict: not-ready
    findings:
      - error device-memory-faulty@cuda:0
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
    devices: {'cuda:0': 'failed, pci:0000:03:00.0', 'cuda:1': 'ok, pci:0000:04:00.0'}
    cards:
      pci:0000:03:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: failed
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090
      pci:0000:04:00.0:
        opencl: not listed, No OpenCL driver is registered for NVIDIA GeForce RTX 4090
        cuda: ok
        vulkan: not listed, No Vulkan driver is registered for NVIDIA GeForce RTX 4090

only a whole full check tests memory:
  like: linux-with-rtx-4090
  request: {command: devices, level: full}
  facts/apis/cuda/devices/0: {skipped: '`doctor devices` runs no kernel', lacks: [checks]}
  expect:
    verdict: inspected
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

the page cache is no other user of an integrated gpu:
  like: linux
  request: {level: full, ops: [get_rows], types: [f32], devices: [level_zero]}
  facts/system/memory: {total: 34359738368, available: 21474836480}
  facts/variables/values:
    LD_LIBRARY_PATH: /opt/drivers
    ZE_ENABLE_ALT_DRIVERS: /opt/drivers/libze_fake.so
  facts/apis:
    like: nothing
    level_zero:
      like: level-zero-with-ze-fake
      devices/0:
        integrated: true
        memory_total: 671088640
        memory_free: 67108864
        checks/0: {result/cases/passed: 7, level: full}
  expect:
    verdict: ready
    findings: []
    devices: {'level_zero:0': 'ok, card:0'}
    cards: {'card:0': {level_zero: ok}}

the real kernel counts and locates wrong words:
  like: linux-with-test-gpu
  request: {level: full, timeout: 30.0}
  facts/apis/opencl/devices/0:
    integrated: false
    memory_total: 268435456
    largest_allocation: 50331648
    checks: [{like: opencl-full-check-that-passes}]
  facts/memory/tests:
    - like: memory-test-run
      result/round:
        faults:
          wrong_words: 6
          first:
            buffer: 1
            buffer_bytes: 50331648
            offset: 45875816
            expected: 623efcc7472cee96
            found: 623efcc7472cee97
        tested: 67108864
        largest: 50331648
      device: opencl:0
  expect:
    verdict: not-ready
    findings:
      - error device-memory-faulty@opencl:0:
          title: Test GPU (opencl:0) loses data in its memory
          evidence:
            - 6 64-bit words came back wrong from 64 MiB of patterns and their inverse.
            - The first is at offset 0x2bc0268 of buffer 1 (48 MiB), and holds 0x623efcc7472cee97
              instead of 0x623efcc7472cee96.
          fixes:
            - text: Undo any overclocking or undervolting, check the card's cooling, and run again.
                If the fault stays with another driver too, replace the card.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so
      - info opencl-feature-missing@opencl:0

a timed kernel that is wrong is not ready:
  like: linux-with-test-gpu
  request: {level: full, timeout: 30.0, devices: [opencl]}
  facts/apis:
    opencl/devices/0:
      pci: '0000:03:00.0'
      integrated: false
      memory_total: 134217728
      largest_allocation: 33554432
      checks: [{like: opencl-full-check-that-passes}]
    lacks: [level_zero, cuda, vulkan, hip, sycl]
  facts/memory:
    tests: [{like: memory-test-run, device: 'opencl:0'}]
    speeds:
      - result:
          fp32: {rate: 5112509837, steady: true}
          bandwidth: {rate: 6022231053, steady: true, bytes: 33554432}
          q4_0/faults:
            inexact: 1
            elements: 23712
            examples: [{row: 0, column: 200, got: -18.0625, expected: -26.4375, bound: 0.0}]
          links: []
          host_copy: {rate: 17297489900, steady: true}
          upload: {rate: 14516685060, steady: false}
        outcome: finished
        device: opencl:0
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          evidence:
            - 'The timed kernel for q4_0: 1 of 23712 results off, the worst in row 0, column 200:
              -18.0625 instead of -26.4375 (0 allowed).'
      - info opencl-feature-missing@opencl:0
