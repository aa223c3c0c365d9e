/* The devices' speed. */
[PCIE_LINK_NARROW] = {
    .id = "pcie-link-narrow",
    .link = "hardware",
    .title = "The PCIe link of {device} has fewer lanes than both its ends offer",
    .meaning = "At --level full, doctor reads the link while data flows. Lost lanes slow the loading "
               "of models, and every model that is split between cards or with the host.",
    .remedy = "Reseat the card and any riser. If the slot shares its lanes with another slot or a "
              "drive, the board's manual says so.",
},
[UPLOAD_SLOW] = {
    .id = "upload-slow",
    .link = "kernels",
    .title = "Copies to {device} are far slower than its link allows",
    .meaning = "At --level full, data reached the card at under a quarter of what both its PCIe link "
               "and the host's own memory can carry.",
    .remedy = "Look for PCIe errors in the kernel's log. In a virtual machine, or with the IOMMU on, "
              "see whether transfers go through bounce buffers (swiotlb).",
},
[GPU_SLOWER_THAN_SIBLINGS] = {
    .id = "gpu-slower-than-siblings",
    .link = "kernels",
    .title = "{device} is far slower than a card of the same model",
    .meaning = "At --level full, its memory or its arithmetic ran at under 60% of the rate of "
               "another such card in this machine, through the same API.",
    .remedy = "Compare the cards' temperatures, clocks and power limits, and check that nothing else "
              "is using this one.",
},
