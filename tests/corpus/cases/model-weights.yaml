# What the scan of a model's weights found.

a sample that ran out of time and found nothing:
  like: linux-with-rtx-and-model
  facts/model/sample: {bytes: 4000000000, bytes_read: 1600000, tensors: 291, tensors_read: 98, out_of_time: true}
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a download that stopped:
  like: linux-with-rtx-and-model
  facts/model/sample:
    bytes: 4000000000
    bytes_read: 38000000
    zero_runs: 1
    zero_bytes: 1500000000
    zeros:
      - {file: /home/user/7b.gguf, start: 2500000000, end: 4000000000, tensors: 110, reaches_end: true,
         first_tensor: blk.20.ffn_up.weight, last_tensor: output.weight, has_hole: true, sign: torn,
         tensor: blk.20.ffn_up.weight}
  expect:
    verdict: not-ready
    findings:
      - error model-weights-damaged:
          title: 7b.gguf has zeros in place of weights
          evidence:
            - 1.4 GiB of zeros start at byte 2500000000 and reach the file's end, in the 110 tensors
              from blk.20.ffn_up.weight to output.weight.
            - Zeros cut through a row of blk.20.ffn_up.weight, which padding and pruning never do.
            - 'The file has a hole there: the disk holds no data for it.'
            - The likely cause is a download or a copy that reserved the file's full size and then
              stopped.
            - Only a part was read, so sizes are estimates, and there may be more damage.
          fixes:
            - text: 'If it is still being downloaded, wait. Otherwise delete it and download it again:
                resuming will not mend a file that has its full size.'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a full scan that the deadline stopped keeps what the sample found:
  like: linux-with-rtx-and-model
  facts/model/sample:
    bytes: 4000000000
    bytes_read: 8000000
    non_finite_tensors: 1
    non_finite: [{file: /home/user/7b.gguf, tensor: output.weight, type: q6_K, is_scale: true, byte: 3900000000}]
  facts/model/scan: {bytes: 4000000000, bytes_read: 900000000, stopped: deadline}
  expect:
    verdict: not-ready
    findings:
      - error model-weights-damaged:
          title: 7b.gguf has weights that are not finite numbers
          evidence:
            - output.weight (q6_K) has a scale that is NaN or infinite, at byte 3900000000.
            - The likely cause is bytes that were overwritten, or a conversion in which numbers overflowed.
            - Only a part was read, so there may be more damage.
          fixes:
            - text: 'If it is still being downloaded, wait. Otherwise delete it and download it again:
                resuming will not mend a file that has its full size.'
      - warning check-incomplete:
          title: 'The check is incomplete: the deadline passed'
          evidence:
            - The scan of the weights was stopped after 858 MiB of 3.7 GiB.
          fixes:
            - text: 'Run doctor again, with more of what ran out: time (--deadline), memory, processes
                (ulimit -u, or a container''s pids limit) or open files (ulimit -n).'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a full scan that the deadline stopped:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 900000000
    stopped: deadline
    checksums: [{file: /home/user/7b.gguf, expected: 5a5a, is_declared: true}]
  expect:
    verdict: unknown
    findings:
      - warning check-incomplete:
          title: 'The check is incomplete: the deadline passed'
          evidence:
            - The scan of the weights was stopped after 858 MiB of 3.7 GiB.
          fixes:
            - text: 'Run doctor again, with more of what ran out: time (--deadline), memory, processes
                (ulimit -u, or a container''s pids limit) or open files (ulimit -n).'
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

weights that cannot be read:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 900000000
    unreadable: [{file: /home/user/7b.gguf, byte: 900001792}]
  expect:
    verdict: not-ready
    findings:
      - error model-weights-damaged:
          title: 7b.gguf has weights that cannot be read
          evidence:
            - Reading fails at byte 900001792.
            - Only a part was read, so there may be more damage.
          fixes:
            - text: Check the disk or the network share, and that no program is replacing the file.
                Then download it again.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a file that differs from its SHA-256:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 4000000000
    checksums: [{file: /home/user/7b.gguf, expected: 5a5a, actual: 17c3, is_declared: true}]
  expect:
    verdict: not-ready
    findings:
      - error model-checksum-mismatch@7b.gguf:
          title: 7b.gguf does not have the SHA-256 that it is stored under
          evidence:
            - It is stored under the name 5a5a.
            - Its contents have the SHA-256 17c3.
          fixes:
            - text: Unless you edited it on purpose, delete the file itself, and not only a link to
                it, and download it again. Both caches keep a file that is already there.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

lost pieces explain a SHA-256 that differs:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 4000000000
    zero_runs: 1
    zero_bytes: 104857600
    zeros:
      - {file: /home/user/7b.gguf, start: 1048576000, end: 1153433600, tensors: 8, sign: spans,
         first_tensor: blk.7.ffn_up.weight, last_tensor: blk.8.ffn_gate.weight}
    checksums: [{file: /home/user/7b.gguf, expected: 5a5a, actual: 17c3, is_declared: true}]
  expect:
    verdict: not-ready
    findings:
      - error model-weights-damaged:
          title: 7b.gguf has zeros in place of weights
          evidence:
            - 100 MiB of zeros start at byte 1048576000, in the 8 tensors from blk.7.ffn_up.weight
              to blk.8.ffn_gate.weight.
            - The likely cause is a download in pieces, of which some never arrived.
          fixes:
            - text: 'If it is still being downloaded, wait. Otherwise delete it and download it again:
                resuming will not mend a file that has its full size.'
      - error model-checksum-mismatch@7b.gguf <- model-weights-damaged:
          title: 7b.gguf does not have the SHA-256 that it is stored under
          evidence:
            - It is stored under the name 5a5a.
            - Its contents have the SHA-256 17c3.
          fixes: []
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de

a name that may be another hash:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 4000000000
    checksums: [{file: /home/user/7b.gguf, expected: 5a5a, actual: 17c3, is_declared: false}]
  expect:
    verdict: ready
    findings:
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
      - info model-checksum-mismatch@7b.gguf:
          title: 7b.gguf does not have the SHA-256 that it is stored under
          evidence:
            - It is stored under the name 5a5a.
            - Its contents have the SHA-256 17c3.
          fixes:
            - text: Compare that with the publisher's checksum. The name may be the hash of something
                else, such as a URL.

a conversion that left the output matrix empty:
  like: linux-with-rtx-and-model
  facts/model/scan:
    bytes: 4000000000
    bytes_read: 4000000000
    zero_runs: 1
    zero_bytes: 100000000
    zeros:
      - {file: /home/user/7b.gguf, start: 3900000000, end: 4000000000, tensors: 1, reaches_end: true,
         first_tensor: output.weight, last_tensor: output.weight, sign: vital, tensor: output.weight}
    checksums: [{file: /home/user/7b.gguf, expected: 5a5a, actual: 5a5a, is_declared: true}]
  expect:
    verdict: not-ready
    findings:
      - error model-weights-damaged:
          title: 7b.gguf has zeros in place of weights
          evidence:
            - 95 MiB of zeros start at byte 3900000000 and reach the file's end, in output.weight.
            - All of output.weight is zeros, and no model works without it.
            - The likely cause is a faulty conversion.
            - The SHA-256 matches, so the damage is older than this copy.
          fixes:
            - text: Get another conversion of the model. The same download would give the same file.
      - info vulkan-driver-missing@10de
      - info opencl-icd-missing@10de
