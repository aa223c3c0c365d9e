# Items of facts/pci/gpus and of facts/nodes/list.

a100-sxm4-40gb:
  pci: '0000:03:00.0'
  vendor_id: 10de
  device_id: 20b0
  name: NVIDIA A100 SXM4 40GB
  name_is_generic: false
  driver: nvidia
  can_compute: true
  largest_bar: 17179869184
  watchdog_ms: {}

arc-a770:
  pci: '0000:03:00.0'
  vendor_id: '8086'
  device_id: 56a0
  family: Alchemist
  discrete: true
  legacy: false
  level_zero: true
  first_kernel: '6.2'
  first_runtime: '22.01'
  name: Intel Arc A770
  name_is_generic: false
  driver: i915
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

basic-render-driver:
  pci: '0000:09:00.0'
  vendor_id: '1414'
  device_id: 008e
  name: Basic Render Driver
  name_is_generic: false
  driver: dxgkrnl
  can_compute: false
  node: /dev/dri/renderD137
  largest_bar: 17179869184
  watchdog_ms: {}

battlemage-gpu:
  pci: '0000:03:00.0'
  vendor_id: '8086'
  device_id: e20b
  family: Battlemage
  discrete: true
  legacy: false
  level_zero: true
  first_kernel: '6.12'
  first_runtime: '24.31'
  name: Intel Battlemage GPU
  name_is_generic: true
  driver: xe
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

hd-graphics-620:
  pci: '0000:03:00.0'
  vendor_id: '8086'
  device_id: '5916'
  family: Kaby Lake
  discrete: false
  legacy: true
  level_zero: true
  name: Intel HD Graphics 620
  name_is_generic: false
  driver: i915
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

iris-xe-graphics:
  pci: '0000:03:00.0'
  vendor_id: '8086'
  device_id: 9a49
  family: Tiger Lake
  discrete: false
  legacy: false
  level_zero: true
  first_kernel: '5.7'
  name: Intel Iris Xe Graphics
  name_is_generic: false
  driver: i915
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

jetson-gpu:
  name: NVIDIA Jetson GPU
  name_is_generic: true
  vendor_id: 10de
  driver: nvgpu
  node: /dev/nvmap
  can_compute: true
  discrete: false

meteor-lake-gpu:
  pci: '0000:03:00.0'
  vendor_id: '8086'
  device_id: 7d55
  family: Meteor Lake
  discrete: false
  legacy: false
  level_zero: true
  first_kernel: '6.7'
  first_runtime: '22.53'
  name: Intel Meteor Lake GPU
  name_is_generic: true
  driver: i915
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

node-dxg:
  like: node-nvidia
  path: /dev/dxg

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
  pci: '0000:02:00.0'
  vendor_id: '1002'
  device_id: 15bf
  name: AMD Phoenix1
  name_is_generic: false
  driver: amdgpu
  can_compute: true
  discrete: false
  node: /dev/dri/renderD130
  largest_bar: 17179869184
  watchdog_ms: {}

radeon-rx-7900-xt:
  pci: '0000:03:00.0'
  vendor_id: '1002'
  device_id: 744c
  name: AMD Radeon RX 7900 XT/7900 XTX
  name_is_generic: false
  driver: amdgpu
  can_compute: true
  node: /dev/dri/renderD131
  largest_bar: 17179869184
  watchdog_ms: {}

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

windows-rtx-3060:
  pci: '0000:01:00.0'
  vendor_id: 10de
  device_id: '2520'
  driver_version: 32.0.15.6094
  needs_restart: false
  video_memory: 6442450944
  basic_driver: false
  driver: nvlddmkm
  can_compute: true
  name: NVIDIA GeForce RTX 3060
  name_is_generic: false

refused-render-node:
  like: node-render
  mode: '0660'
  gid: 105
  group: render
  process_in_group: false
  user_in_group: false
  error: EACCES
  message: Permission denied

wsl2-nvidia-gpu:
  like: jetson-gpu
  name: NVIDIA GPU
  driver: nvidia
  node: /dev/dxg
  lacks: [discrete]
