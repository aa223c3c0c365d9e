# Drivers that crash, hang, fail or conflict.

compiling for longer than the timeout is no hang:
  like: linux-with-test-gpu
  request: {ops: [matmul], devices: [opencl]}
  facts/apis:
    opencl/devices/0/checks/0/result/cases/passed: 1
    lacks: [level_zero, cuda, vulkan, hip, sycl]
  expect:
    verdict: ready
    findings: []
    summary: Ready. Narrowed by --op matmul --device opencl.

spinning is a hang after one timeout:
  like: linux-with-test-gpu
  request: {ops: [matmul], devices: [opencl]}
  facts/apis:
    opencl/devices/0/checks:
      - like: opencl-quick-check-that-hangs
        result:
          deaths/0/crash/message: no progress for 5 s
          lacks: [stopped, cases/left_out]
        crash:
          like: opencl-sigsegv
          kind: hang
          frames/0:
            offset: '0x87b4'
            function: fake::read_register()
            code: 75f0c3c3c34883ec08bf00000000e8
            lacks: [inlined]
          message: no progress for 5 s
          lacks: [signal]
        lacks: [output, output_bytes]
    lacks: [level_zero, cuda, vulkan, hip, sycl]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfake.so:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=3 k=96), it makes no progress for 5 s.
          fixes:
            - text: Update this driver, and look for GPU resets in the system's log. On a very slow
                machine, raise --timeout.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device opencl:0 --level quick --timeout 5 --seed 1 --case 'matmul
                q4_0 m=33 n=3 k=96'
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so
            case: matmul q4_0 m=33 n=3 k=96
    summary: 'Not ready: 1 error. Narrowed by --op matmul --device opencl.'

a device that works only alone meets no requirement:
  like: linux
  request: {devices: [opencl], require: [cpu]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-faulty-and-pocl
      drivers/0/listing:
        like: opencl-listing-that-dies-of-sigabrt
        last/subject: /opt/drivers/libfaulty.so
        lacks: [output, output_bytes]
      devices: [{like: opencl-device-pocl, as_given: false, checks/0/alone: true}]
      listing: {like: opencl-listing-that-dies-of-sigabrt, lacks: [output, output_bytes]}
  facts/experiments:
    - like: experiment-keep-only-worked
      kind: hide
      subject: /opt/drivers/libfaulty.so
      environment/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      devices/0: {name: pthread-AMD EPYC, type: cpu}
      met/1/name: pthread-AMD EPYC
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfaulty.so
      - error opencl-icd-conflict@opencl <- driver-crash@opencl:libfaulty.so
      - error requirement-unmet@cpu <- driver-crash@opencl:libfaulty.so:
          evidence:
            - It asks for 1, and 0 passed.
            - opencl:0 is listed only when its driver is alone.

a dying driver is named (flood-for-ever-launch):
  like: linux-with-test-gpu
  request: {timeout: 6.0, devices: [opencl]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-faulty-and-pocl
      devices/0/checks:
        - {like: opencl-quick-check-that-hangs}
        - like: opencl-quick-check-that-hangs
          result/stopped: this check ends at the first death
          alone: true
          output_bytes: 8318763008
  facts/experiments:
    - like: experiment-control-failed
      devices/1: {name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfaulty.so:
          evidence:
            - While running a kernel (matmul q4_0 m=33 n=3 k=96), it makes no progress for 6 s.
            - 1 case was left out, because a quick check ends at the first hang.
      - info driver-noisy@opencl:libfaulty.so

a dying driver is named (hang-enumerate):
  like: linux
  request: {timeout: 6.0, devices: [opencl]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-faulty-and-pocl
      drivers/0/listing:
        last: {step: enumerate, subject: Test platform}
        outcome: died
        crash: {like: ggml-hang, message: no progress for 6 s}
        lacks: [result/platforms]
      devices: [{like: opencl-device-pocl, as_given: false, checks/0/alone: true}]
      listing:
        last/step: load
        outcome: died
        crash: {like: ggml-hang, message: no progress for 6 s}
        lacks: [result/platforms]
  facts/experiments:
    - like: experiment-keep-only-worked
      kind: hide
      subject: /opt/drivers/libfaulty.so
      environment/OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2
      devices/0: {name: pthread-AMD EPYC, type: cpu}
      met/1/name: pthread-AMD EPYC
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfaulty.so:
          fixes:
            - text: 'Do without libfaulty.so:'
              command: export OCL_ICD_VENDORS=/usr/lib/x86_64-linux-gnu/libpocl.so.2
              env: {OCL_ICD_VENDORS: /usr/lib/x86_64-linux-gnu/libpocl.so.2}
              tried: worked
              seen: [OpenCL then computes right results on pthread-AMD EPYC.]
            - text: 'If you do not need this driver, unregister it:'
              command: sudo mv /etc/OpenCL/vendors/libfaulty.so.icd /etc/OpenCL/vendors/libfaulty.so.icd.disabled
          about: {api: opencl, library: /opt/drivers/libfaulty.so}
      - error opencl-icd-conflict@opencl <- driver-hang@opencl:libfaulty.so: {fixes: []}
    runtimes: {opencl: hangs}

a failure as given is repeated alone and cured:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-one-and-two
    devices/0/checks:
      - like: opencl-quick-check-with-wrong-results
        result/wrong:
          '0': {not_finite: 1, lacks: [unwritten]}
          '1': {not_finite: 1, lacks: [unwritten]}
      - {like: ggml-quick-check-that-passes, alone: true}
  facts/experiments:
    - like: experiment-hide-worked
      devices/0/name: Test GPU
      met:
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Test GPU
          level: quick
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-conflict@opencl:
          evidence:
            - Every OpenCL program loads all of libone.so, libtwo.so.
            - Test GPU (opencl:0) passes the same check with its driver alone.
          fixes:
            - text: 'Do without libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libtwo.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libtwo.so}
              tried: worked
              seen: [OpenCL then computes right results on Test GPU.]
      - error wrong-results@opencl:0 <- opencl-icd-conflict@opencl

a fault that only the deeper level finds is no conflict:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl: {like: opencl-with-one-and-two}
  facts/experiments:
    - like: experiment-hide-worked
      devices/0: {name: Test GPU, passed: false, failed: true}
      met: []
      outcome: failed
    - like: experiment-keep-only-worked
      kind: hide
      subject: /opt/drivers/libtwo.so
      devices: []
      met: []
      outcome: failed
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
            - text: 'To see whether a change helps, run one such case again:'
              command: doctor --device opencl:0 --seed 1 --case 'matmul q8_0 m=1 n=1 k=32'
            - text: 'Do without libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libtwo.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libtwo.so}
              tried: failed
            - text: 'Do without libtwo.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libone.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libone.so}
              tried: failed

a rude driver is named and still checked (child-driver-left-process-launch):
  like: linux-with-test-gpu
  request: {timeout: 30.0, devices: [opencl]}
  facts/apis: {like: nothing, opencl: {like: opencl-with-faulty-and-pocl}}
  expect:
    verdict: ready
    findings:
      - info driver-left-process@opencl:libfaulty.so:
          title: The OpenCL driver libfaulty.so left a process running
          evidence:
            - The process kept the program's output open; doctor ended it.
          fixes:
            - {text: 'Nothing, unless pipelines hang.'}
          about: {api: opencl, library: /opt/drivers/libfaulty.so}
    summary: Ready. Narrowed by --device opencl.

a rude driver is named and still checked (flood-driver-noisy-launch):
  like: linux-with-test-gpu
  request: {timeout: 30.0, devices: [opencl]}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-faulty-and-pocl
      devices/0/checks:
        '0':
          output: |
            xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          output_bytes: 67108864
          lacks: [left_process]
        '1':
          output: |
            xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          output_bytes: 67108864
          lacks: [left_process]
  expect:
    verdict: ready
    findings:
      - info driver-noisy@opencl:libfaulty.so:
          title: The OpenCL driver libfaulty.so floods its output
          evidence:
            - It printed 64 MiB.
          fixes:
            - {text: Look for a debugging variable that was left set.}
          about: {api: opencl, library: /opt/drivers/libfaulty.so}

drivers that die only in company are a conflict:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    drivers:
      - {like: opencl-driver-one}
      - like: opencl-driver-one
        library: /opt/drivers/libtwo.so
        source: /etc/OpenCL/vendors/libtwo.so.icd
        path: /opt/drivers/libtwo.so
        listing/result/platforms/0/library: /opt/drivers/libtwo.so
    devices:
      '0':
        name: One
        library: /opt/drivers/libone.so
        as_given: false
        driver: /opt/drivers/libone.so
        checks/0/alone: true
      '1':
        like: opencl-device-test-gpu
        id: opencl:1
        name: Two
        library: /opt/drivers/libtwo.so
        as_given: false
        driver: /opt/drivers/libtwo.so
        checks/0/alone: true
    listing: {like: opencl-listing-that-dies-of-sigabrt}
  facts/experiments: [{like: experiment-hide-worked}, {like: experiment-keep-only-worked}]
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-conflict@opencl:
          title: OpenCL drivers that work alone fail together
          evidence:
            - Every OpenCL program loads all of libone.so, libtwo.so.
            - No program can reach One (opencl:0), Two (opencl:1), which its driver lists when alone.
            - While loading the driver, it dies of SIGABRT.
          fixes:
            - text: 'Do without libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libtwo.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libtwo.so}
              tried: worked
              seen: [OpenCL then computes right results on Two.]
            - text: 'Use only libone.so:'
              command: export OCL_ICD_VENDORS=/opt/drivers/libone.so
              env: {OCL_ICD_VENDORS: /opt/drivers/libone.so}
              tried: worked
              seen: [OpenCL then computes right results on One.]
          about: {api: opencl}
    runtimes:
      opencl: crashes
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

wrong results only in company are not ready:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl:
    like: opencl-with-one-and-two
    devices/0/checks/2: {like: opencl-standard-check-that-passes, alone: true}
  facts/experiments:
    - like: experiment-hide-worked
      devices/0/name: Test GPU
      met:
        - kind: device
          key: device:opencl:0
          device: opencl:0
          name: Test GPU
          level: standard
  expect:
    verdict: not-ready
    findings:
      - error opencl-icd-conflict@opencl
      - error wrong-results@opencl:0 <- opencl-icd-conflict@opencl
      - info opencl-feature-missing@opencl:0

a fix with paths in the home still runs:
  like: linux
  request: {command: devices, level: standard}
  facts/variables/values/LD_LIBRARY_PATH: ${HOME}/my libs:${HOME}:/home/user/it's a "$(home)" \ é2/liC:/work/drivers
  facts/apis/opencl: {like: opencl-with-pocl-and-no-device}
  facts/experiments:
    - {like: experiment-drop-entry-worked}
    - {like: experiment-other-loader-worked}
  expect:
    verdict: inspected
    findings:
      - warning opencl-wrong-loader:
          evidence:
            - /opt/drivers/libOpenCL.so.1 shadows /lib/x86_64-linux-gnu/libOpenCL.so.1.
          fixes:
            - text: 'Take /opt/drivers off the library path:'
              command: export LD_LIBRARY_PATH='${HOME}/my libs:${HOME}:/home/user/it'\''s a "$(home)"
                \ é2/lib'
              env:
                LD_LIBRARY_PATH: ${HOME}/my libs:${HOME}:/home/user/it's a "$(home)" \ é2/lib
              tried: worked
              seen: [OpenCL then lists pthread-AMD EPYC.]
      - warning loader-unusable@opencl <- opencl-wrong-loader:
          evidence:
            - '/opt/drivers/libOpenCL.so.1: file too short'
          fixes: []
    runtimes:
      opencl: unusable loader
      level_zero: no driver
      cuda: no loader
      vulkan: no driver
      hip: no loader
      sycl: no loader

a mask that holds a uuid is still lifted:
  like: linux-with-rtx-4090
  facts/variables/values/CUDA_VISIBLE_DEVICES: GPU-<uuid-1>
  facts/apis:
    opencl: {like: opencl-with-nvidia-opencl, devices: []}
    cuda: {like: cuda-without-loader}
  facts/experiments:
    - like: experiment-register-worked
      kind: unset
      subject: CUDA_VISIBLE_DEVICES
      environment: {like: nothing, CUDA_VISIBLE_DEVICES: null}
      lists_only: true
      devices/0/passed: false
      lacks: [other_drivers]
    - {like: experiment-disable-layer-failed}
  expect:
    verdict: not-ready
    findings:
      - error device-mask-variable@CUDA_VISIBLE_DEVICES:
          fixes:
            - text: 'Unset CUDA_VISIBLE_DEVICES:'
              command: unset CUDA_VISIBLE_DEVICES
              env: {CUDA_VISIBLE_DEVICES: null}
              tried: worked
              seen: [OpenCL then lists Test GPU.]
              lifts_mask: true
      - error gpu-unusable@0000:03:00.0 <- device-mask-variable@CUDA_VISIBLE_DEVICES
      - error no-device <- gpu-unusable@0000:03:00.0
      - info cuda-driver-missing@10de
      - info vulkan-driver-missing@10de

a hang gives every thread even one that blocks signals:
  like: linux-with-test-gpu
  request/timeout: 2.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-unfinished
      outcome: died
      crash: {like: ggml-hang, message: no progress for 2 s}
      lacks: [reason]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-hang@opencl:libfake.so:
          title: The OpenCL driver libfake.so hangs
          evidence:
            - While creating a context, it makes no progress for 2 s.
          fixes:
            - text: Update this driver, and look for GPU resets in the system's log. On a very slow
                machine, raise --timeout.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a static cxx runtime still gives the exception:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-unfinished
      output: |
        terminate called after throwing an instance of 'std::runtime_error'
          what():  can not find preferred GPU platform
      output_bytes: 115
      outcome: died
      crash:
        kind: exception
        signal: SIGABRT
        frames:
          - module: /opt/drivers/libfake.so
            offset: '0x1d604'
            build_id: 022d0a681136ef50d98c4077a9dc0ad6c7cf37ba
            function: fake::throw_error()
        type: std::runtime_error
        message: can not find preferred GPU platform
      lacks: [reason]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          evidence:
            - 'While creating a context, it throws std::runtime_error: "can not find preferred GPU
              platform".'

an exception gives its type and message (throw-int):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-dies-of-sigsegv
      last: {like: nothing, step: context}
      output: |
        terminate called after throwing an instance of 'int'
      output_bytes: 53
      crash:
        kind: exception
        signal: SIGABRT
        frames/0:
          offset: '0x8af3'
          function: operator()
          code: ff4883ec08bf28000000e8ceb6ffff
        type: int
        lacks: [message]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          evidence:
            - While creating a context, it throws int.

an exception gives its type and message (throw-virtual):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-dies-of-sigsegv
      last: {like: nothing, step: context}
      output: |
        terminate called after throwing an instance of 'fake::DriverError'
          what():  No device of requested type available
      output_bytes: 116
      crash:
        kind: exception
        signal: SIGABRT
        frames/0:
          offset: '0x8b3c'
          function: operator()
          code: ff55534883ec08bf10000000e883b6
        type: fake::DriverError
        message: No device of requested type available
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          evidence:
            - 'While creating a context, it throws fake::DriverError: "No device of requested type
              available".'

"se(int)]":
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks:
    - like: opencl-quick-check-that-dies-of-sigsegv
      last: {like: nothing, step: context}
      crash:
        frames/0:
          offset: '0x871e'
          function: fake::recurse(int)
          code: 48c704240000000048c74424080000
          lacks: [inlined]
        message: stack overflow
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error driver-crash@opencl:libfake.so:
          title: The OpenCL driver libfake.so crashes
          evidence:
            - While creating a context, it dies of SIGSEGV (stack overflow).
          fixes:
            - text: Update or reinstall this driver. If it still fails, send this report to its maker.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a claimed feature that fails is an error:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl/devices/0:
    non_uniform_work_groups: true
    checks:
      - like: opencl-standard-check-that-passes
        result/features/4:
          claimed: true
          outcome: wrong
          faults: {out_of_bounds: {count: 27, first: 69}, elements: 69}
          lacks: [failure]
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error opencl-feature-broken@opencl:0:
          title: Test GPU (opencl:0) claims non-uniform work-groups but fails it
          evidence:
            - 'In a small kernel that uses it: 27 words written out of bounds, the first at index
              69 of 69.'
          fixes:
            - text: Update the driver, or use another backend than OpenCL on this device.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so
      - info opencl-feature-missing@opencl:0

a driver that cannot list its devices:
  like: linux
  facts/apis/opencl:
    like: opencl-with-igdrcl-and-pocl
    drivers/0:
      library: /opt/drivers/libfake.so
      source: /etc/OpenCL/vendors/libfake.so.icd
      path: /opt/drivers/libfake.so
      listing:
        like: opencl-listing-that-passes
        result/listing_errors:
          - step: enumerate
            subject: Test platform
            call: clGetDeviceIDs
            code: -6
            name: CL_OUT_OF_HOST_MEMORY
            contention: true
            occupied: false
    listing/result:
      platforms/1:
        library: /opt/drivers/libfake.so
        name: Test platform
        version: OpenCL 3.0 test
      listing_errors:
        - step: enumerate
          subject: Test platform
          call: clGetDeviceIDs
          code: -6
          name: CL_OUT_OF_HOST_MEMORY
          contention: true
          occupied: false
  expect:
    verdict: ready
    cpu_only: true
    findings:
      - warning enumeration-failed@opencl:libfake.so:
          title: The OpenCL driver libfake.so cannot list its devices
          evidence:
            - For Test platform, clGetDeviceIDs returned CL_OUT_OF_HOST_MEMORY (-6).
          fixes:
            - {text: Update or reinstall this driver.}
          about: {api: opencl, library: /opt/drivers/libfake.so}
    summary: 'Ready (CPU only): 1 warning.'

a failing step is named (context-33-context-failed-clCreateContext):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl: {like: opencl-with-test-driver-and-pocl}
  facts/experiments:
    - like: experiment-control-failed
      devices/1: {name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error context-failed@opencl:0:
          title: Test GPU (opencl:0) cannot be opened
          evidence:
            - clCreateContext returned CL_INVALID_DEVICE (-33).
          fixes:
            - text: Look for GPU errors in the kernel log, and check that the driver suits the kernel.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a failing step is named (kernel-46-kernel-unavailable-matmul_q4_0):
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-test-driver-and-pocl
    devices/0/checks:
      0/result:
        like: nothing
        error_counts/kernel: 2
        errors:
          - step: kernel
            subject: matmul_q4_0
            call: clCreateKernel
            code: -46
            name: CL_INVALID_KERNEL_NAME
          - step: kernel
            subject: get_rows_f16
            call: clCreateKernel
            code: -46
            name: CL_INVALID_KERNEL_NAME
        cases: {passed: 0, failed: 2}
      1/result:
        like: nothing
        error_counts/kernel: 2
        errors:
          - step: kernel
            subject: matmul_q4_0
            call: clCreateKernel
            code: -46
            name: CL_INVALID_KERNEL_NAME
          - step: kernel
            subject: get_rows_f16
            call: clCreateKernel
            code: -46
            name: CL_INVALID_KERNEL_NAME
        cases: {passed: 0, failed: 2}
  facts/experiments:
    - like: experiment-control-failed
      devices/1: {name: pthread-AMD EPYC, type: cpu, passed: true, failed: false}
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error kernel-unavailable@opencl:0:
          title: Test GPU (opencl:0) cannot create the kernel matmul_q4_0 and 1 more
          evidence:
            - For matmul_q4_0, clCreateKernel returned CL_INVALID_KERNEL_NAME (-46).
            - It fails for matmul_q4_0, get_rows_f16.
          fixes:
            - text: Install the driver and its compiler from one release that supports this device.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

a refusal is a warning when the card works another way:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl:
    like: opencl-with-test-driver-and-good
    drivers:
      - {like: opencl-driver-bad}
      - {like: opencl-driver-good, listing/result/platforms/0/name: Test platform}
    devices:
      '0':
        name: Test GPU
        library: /opt/drivers/libgood.so
        driver: /opt/drivers/libgood.so
      '1':
        pci: '0000:03:00.0'
        platform: Other
        library: /opt/drivers/libbad.so
        driver: /opt/drivers/libbad.so
        checks:
          - {like: opencl-quick-check-that-fails}
          - {like: opencl-quick-check-that-fails, alone: true}
    listing/result/platforms:
      0/library: /opt/drivers/libgood.so
      '1': {library: /opt/drivers/libbad.so, name: Other}
  facts/experiments: [{like: experiment-control-worked}]
  expect:
    verdict: ready
    findings:
      - warning kernel-build-failed@opencl:1:
          title: Test GPU (opencl:1) cannot build kernels
          evidence:
            - For the tensor kernels, clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11).
            - A second try passed, so the fault comes and goes.
          fixes:
            - {text: Reinstall the driver together with its compiler packages.}
          about:
            api: opencl
            card: pci:0000:03:00.0
            device: opencl:1
            library: /opt/drivers/libbad.so

a refusal is a warning when the card works another way (--device):
  like: linux-with-test-gpu
  request: {timeout: 30.0, devices: ['opencl:other']}
  facts/apis:
    like: nothing
    opencl:
      like: opencl-with-test-driver-and-good
      drivers:
        - {like: opencl-driver-bad}
        - {like: opencl-driver-good, listing/result/platforms/0/name: Test platform}
      devices:
        '0':
          name: Test GPU
          library: /opt/drivers/libgood.so
          driver: /opt/drivers/libgood.so
          skipped: not selected
          lacks: [checks]
        '1':
          pci: '0000:03:00.0'
          platform: Other
          library: /opt/drivers/libbad.so
          driver: /opt/drivers/libbad.so
          checks:
            - {like: opencl-quick-check-that-fails}
            - {like: opencl-quick-check-that-fails, alone: true}
      listing/result/platforms:
        0/library: /opt/drivers/libgood.so
        '1': {library: /opt/drivers/libbad.so, name: Other}
  facts/experiments:
    - like: experiment-control-worked
      devices/0/passed: false
      met: []
      outcome: failed
    - {like: experiment-search-failed}
  expect:
    verdict: not-ready
    findings:
      - error kernel-build-failed@opencl:1
    devices:
      opencl:0: listed, pci:0000:03:00.0, not selected
      opencl:1: failed, pci:0000:03:00.0

a stale compiler cache is caught from the standard level:
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl/devices/0/checks/0:
    result:
      wrong:
        - inexact: 77
          elements: 77
          examples:
            - {row: 0, column: 0, got: 1.0, expected: 806559.0, bound: 0.0}
            - {row: 0, column: 1, got: 0.0, expected: 806558.0, bound: 0.0}
            - {row: 0, column: 2, got: 3.0, expected: 806561.0, bound: 0.0}
          case: a newly compiled kernel
      cases: {passed: 329, failed: 1}
    level: standard
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in a newly compiled kernel.
            - 'a newly compiled kernel: 77 of 77 results off, the worst in row 0, column 0: 1 instead
              of 806559 (0 allowed).'
          fixes:
            - text: Do not run models on this device. Try another driver version; if the errors change
                from run to run, suspect the card's memory, clocks or cooling.
          about:
            api: opencl
            card: card:0
            device: opencl:0
            library: /opt/drivers/libfake.so

failing what was never claimed is a note (round-down-computes wrongly):
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl/devices/0/checks:
    - like: opencl-standard-check-that-passes
      result/features/5:
        outcome: wrong
        faults:
          unwritten: 16
          inexact: 48
          out_of_bounds: {count: 16, first: -16}
          elements: 64
          examples:
            - {row: 0, column: 0, got: 17.0, expected: 1.0, bound: 0.0}
            - {row: 0, column: 1, got: 18.0, expected: 2.0, bound: 0.0}
            - {row: 0, column: 2, got: 19.0, expected: 3.0, bound: 0.0}
        lacks: [failure]
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          evidence:
            - It does not offer FP16. ggml's OpenCL backend passes over such a device.
            - It does not offer sub-groups. ggml's OpenCL backend passes over such a device.
            - 'It refuses non-uniform work-groups: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE
              (-54). ggml builds from before May 2025 do this regardless, and abort.'
            - 'It accepts misaligned sub-buffers and computes wrongly: 16 of 64 results never written;
              48 of 64 results off, the worst in row 0, column 0: 17 instead of 1 (0 allowed); 16
              words written out of bounds, the first at index -16 of 64. ggml builds from before May
              2025 give garbage.'
            - Its sub-buffers must start at a multiple of 128 bytes.

failing what was never claimed is a note (segfault-dies of):
  like: linux-with-test-gpu
  request: {level: standard, timeout: 30.0}
  facts/apis/opencl/devices/0/checks:
    - like: opencl-standard-check-that-passes
      result/features:
        - {name: fp16, claimed: false, outcome: not tried}
        - {name: sub_group_reduce, claimed: false, outcome: not tried}
        - {name: sub_group_shuffle, claimed: false, outcome: not tried}
        - {name: aligned_sub_buffer, claimed: true, outcome: works}
        - name: non_uniform_work_groups
          claimed: false
          outcome: refused
          failure:
            step: unclaimed feature
            subject: non_uniform_work_groups
            call: clEnqueueNDRangeKernel
            code: -54
            name: CL_INVALID_WORK_GROUP_SIZE
      last: {step: unclaimed feature, subject: misaligned_sub_buffer}
      outcome: died
      crash: {like: opencl-sigsegv}
  expect:
    verdict: ready
    findings:
      - info opencl-feature-missing@opencl:0:
          evidence:
            - It does not offer FP16. ggml's OpenCL backend passes over such a device.
            - It does not offer sub-groups. ggml's OpenCL backend passes over such a device.
            - 'It refuses non-uniform work-groups: clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE
              (-54). ggml builds from before May 2025 do this regardless, and abort.'
            - Its driver dies of misaligned sub-buffers, which it does not claim. So will ggml builds
              from before May 2025.

wrong results say how:
  like: linux-with-test-gpu
  request/timeout: 30.0
  facts/apis/opencl/devices/0/checks/0/result:
    wrong:
      - out_of_bounds: {count: 1, first: 99}
        elements: 99
        case: matmul q4_0 m=33 n=3 k=96
        kernel: matmul q4_0
    outcomes/matmul/q4_0: '|w|'
    cases: {passed: 1, failed: 1}
  facts/experiments: [{like: experiment-control-failed}, {like: experiment-search-failed}]
  expect:
    verdict: not-ready
    findings:
      - error wrong-results@opencl:0:
          evidence:
            - The driver reports success, but with seed 1 it is wrong in 1 of 1 q4_0 matmul case.
            - 'matmul q4_0 m=33 n=3 k=96: 1 word written out of bounds, the first at index 99 of 99.'
