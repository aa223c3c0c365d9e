# Items of facts/pci/gpus and of facts/nodes/list.

a100-sxm4-40gb:
  like: rtx-4090
  device_id: 20b0
  name: NVIDIA A100 SXM4 40GB

arc-a770:
  like: radeon-rx-7900-xt
  vendor_id: '8086'
  device_id: 56a0
  family: Alchemist
  discrete: true
  legacy: false
  level_zero: true
  first_kernel: '6.2'
  first_runtime: '22.01'
  name: Intel Arc A770
  driver: i915

battlemage-gpu:
  like: arc-a770
  device_id: e20b
  family: Battlemage
  first_kernel: '6.12'
  first_runtime: '24.31'
  name: Intel Battlemage GPU
  name_is_generic: true
  driver: xe

gpu:
  like: rtx-4090
  name: NVIDIA GPU
  name_is_generic: true

hd-graphics-620:
  like: iris-xe-graphics
  device_id: '5916'
  family: Kaby Lake
  legacy: true
  name: Intel HD Graphics 620
  lacks: [first_kernel]

iris-xe-graphics:
  like: arc-a770
  device_id: 9a49
  family: Tiger Lake
  discrete: false
  first_kernel: '5.7'
  name: Intel Iris Xe Graphics
  lacks: [first_runtime]

meteor-lake-gpu:
  like: iris-xe-graphics
  device_id: 7d55
  family: Meteor Lake
  first_kernel: '6.7'
  first_runtime: '22.53'
  name: Intel Meteor Lake GPU
  name_is_generic: true

node-kfd:
  like: node-nvidia
  path: /dev/kfd

node-nvidia:
  path: /dev/nvidia3
  mode: '0644'
  gid: 0
  group: root
  process_in_group: true
  user_in_group: false

node-nvidia-uvm:
  like: node-nvidia
  path: /dev/nvidia-uvm

node-nvidiactl:
  like: node-nvidia
  path: /dev/nvidiactl

node-render:
  like: node-nvidia
  path: /dev/dri/renderD131

phoenix1:
  like: radeon-rx-7900-xt
  pci: '0000:02:00.0'
  device_id: 15bf
  name: AMD Phoenix1
  discrete: false
  node: /dev/dri/renderD130

radeon-rx-7900-xt:
  like: rtx-4090
  vendor_id: '1002'
  device_id: 744c
  name: AMD Radeon RX 7900 XT/7900 XTX
  driver: amdgpu
  node: /dev/dri/renderD131

rtx-4090:
  pci: '0000:03:00.0'
  vendor_id: 10de
  device_id: '2684'
  name: NVIDIA GeForce RTX 4090
  name_is_generic: false
  driver: nvidia
  can_compute: true
  largest_bar: 17179869184
  watchdog_ms: {}
