# The machines of pieces/machines.yaml, as they stand.

bare-linux:
  like: bare-linux
  expect:
    verdict: not-ready
    findings:
      - error no-device

linux-with-pocl:
  like: linux-with-pocl
  expect:
    verdict: ready
    cpu_only: true
    findings: []

linux-with-test-gpu:
  like: linux-with-test-gpu
  expect:
    verdict: ready
    findings: []

linux-with-arc:
  like: linux-with-arc
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@8086
      - info device-limit-exceeded@level_zero:0

linux-with-radeon:
  like: linux-with-radeon
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@1002

linux-with-rtx:
  like: linux-with-rtx
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

linux-with-two-rtx:
  like: linux-with-two-rtx
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

linux-with-cpu-app:
  like: linux-with-cpu-app
  expect:
    verdict: ready
    cpu_only: true
    findings: []

linux-with-rtx-and-cuda-app:
  like: linux-with-rtx-and-cuda-app
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

linux-with-rtx-and-model:
  like: linux-with-rtx-and-model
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

linux-with-toolchain:
  like: linux-with-toolchain
  expect:
    verdict: ready
    cpu_only: true
    findings: []

wsl2-with-cuda:
  like: wsl2-with-cuda
  expect:
    verdict: ready
    findings: []

jetson:
  like: jetson
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

linux-unloaded:
  like: linux-unloaded
  expect:
    verdict: inspected
    findings: []

linux-run:
  like: linux-run
  expect:
    verdict: not-ready
    findings:
      - error program-crash@endings

windows:
  like: windows
  expect:
    verdict: ready
    cpu_only: true
    findings: []

windows-with-app:
  like: windows-with-app
  expect:
    verdict: ready
    cpu_only: true
    findings: []

windows-run:
  like: windows-run
  expect:
    verdict: not-ready
    findings:
      - error program-crash@crash_failures.exe
