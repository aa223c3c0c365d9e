/* Faults that only Windows has. */
[MSVC_RUNTIME_OUTDATED] = {
    .id = "msvc-runtime-outdated",
    .link = "app",
    .title = "The Visual C++ runtime is too old for {program}",
    .meaning = "The msvcp140.dll that the program gets is older than the toolset that built it. "
               "A program from toolset 14.40 or later dies at its first lock in a DLL of 14.37 or "
               "earlier, with status 0xC0000005 and usually without a word. CPU builds do too.",
    .remedy = "Install the current x64 Visual C++ Redistributable, and remove any old "
              "msvcp140.dll from the program's folder.",
},
[WINDOWS_DLL_MISSING] = {
    .id = "windows-dll-missing",
    .link = "app",
    .title = "{library} is missing",
    .meaning = "The program or one of its DLLs imports a DLL that is not on the machine. A program "
               "then ends with status 0xC0000135 before it prints anything. A ggml backend that is "
               "loaded at run time is skipped in silence.",
    .remedy = "Put the DLL beside the program, or install what it belongs to: the CUDA or HIP "
              "runtime, the graphics driver, or the Visual C++ Redistributable.",
},
[WINDOWS_DLL_SEARCH_PATH] = {
    .id = "windows-dll-search-path",
    .link = "app",
    .title = "{library} is where Windows does not look",
    .meaning = "A DLL is installed, but not in a folder that is searched. Python 3.8 and later "
               "leave PATH out of the search. The message names the DLL that was asked for, which "
               "exists, and not the one that it needs.",
    .remedy = "Add the folder to PATH, or in Python with os.add_dll_directory(). Install under a "
              "path that has only ASCII characters.",
},
[ADAPTER_PROBLEM] = {
    .id = "adapter-problem",
    .link = "hardware",
    .title = "{card} {is not working}",
    .meaning = "Windows has not started the card: Device Manager shows a problem code such as 43, "
               "the card is disabled, or a new driver awaits a restart. A disabled card is only a "
               "note while another GPU works.",
    .remedy = "Restart Windows. If the code stays, reinstall the graphics driver, and check the "
              "card's power and seating.",
},
[D3D12_COMPAT_PACK] = {
    .id = "d3d12-compat-pack",
    .link = "runtimes",
    .title = "Microsoft's compatibility pack spoils the list of devices",
    .meaning = "The OpenCL, OpenGL and Vulkan Compatibility Pack adds a platform, OpenCLOn12, that "
               "lists each GPU again through Direct3D 12. ggml's SYCL backend may then choose "
               "wrongly or find no device. Many machines have the pack and work.",
    .remedy = "Uninstall the pack (Microsoft.D3DMappingLayers).",
},
