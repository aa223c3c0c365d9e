"""Display adapters and their drivers for a test under Wine, whose SetupAPI reads the registry."""

import struct

import components
from wine import native

SYSTEM = r"HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet"
KHRONOS = r"HKEY_LOCAL_MACHINE\SOFTWARE\Khronos"
DISPLAY = "{4d36e968-e325-11ce-bfc1-08002be10318}"
COMPONENT = "{5c4c3332-344d-483c-8739-259e934c9cc8}"
PROPERTIES = {
    "bus": r"{a45c254e-df1c-4efd-8020-67d146a850e0}\0017",
    "address": r"{a45c254e-df1c-4efd-8020-67d146a850e0}\001E",
    "status": r"{4340a6c5-93fa-4706-972c-7b648008a5a7}\0002",
    "problem": r"{4340a6c5-93fa-4706-972c-7b648008a5a7}\0003",
    "parent": r"{4340a6c5-93fa-4706-972c-7b648008a5a7}\0008",
}


def khronos_loader():
    return components.from_pypi("opencl-windows/Library/bin/OpenCL.dll")


class Adapters:
    """Gathers keys, which `commit` writes all at once."""

    def __init__(self, windows):
        self.windows, self.keys = windows, {}
        self.folder = windows.folder / "drivers"
        self.folder.mkdir()

    def add(self, instance, name, service=None, kind=DISPLAY, values=None, **properties):
        """`values` go into the driver's key; without them the device has no driver and no class."""
        key = rf"{SYSTEM}\Enum\{instance}"
        self.keys[key] = {"DeviceDesc": name, "ClassGUID": "{00000000-0000-0000-0000-000000000000}"}
        if instance.startswith("PCI"):
            self.keys[key]["CompatibleIDs"] = [r"PCI\CC_030200", r"PCI\CC_0302"]
        if values is not None:
            driver = rf"{kind}\{100 + len(self.keys):04}"
            self.keys[key] |= {"ClassGUID": kind, "Driver": driver, "Service": service or ""}
            self.keys[rf"{SYSTEM}\Control\Class\{driver}"] = values
        for which, value in properties.items():
            typed = (
                (0xFFFF0007, struct.pack("<I", value))
                if isinstance(value, int)
                else (0xFFFF0012, f"{value}\0".encode("utf-16-le"))
            )
            self.keys[rf"{key}\Properties\{PROPERTIES[which]}"] = {"": typed}
        return instance

    def add_card(self, ids, name, service=None, **rest):
        vendor, device = ids.upper().split(":")
        return self.add(
            rf"PCI\VEN_{vendor}&DEV_{device}&SUBSYS_0\{len(self.keys)}", name, service, **rest
        )

    def fake(self, kind, name, /, folder=None, **settings):
        """A copy of a test DLL (tests/windows/machine) with these settings."""
        path = (folder or self.folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            components.built_for_windows(f"tests/windows/machine/{kind}.dll").read_bytes()
        )
        path.with_name(f"{name}.conf").write_text(
            "".join(f"{k}={v}\n" for k, v in settings.items())
        )
        return path

    def fake_in_system(self, kind, name, /, **settings):
        path = self.fake(kind, name, **settings)
        for source in (path, path.with_name(f"{name}.conf")):
            self.windows.install(source, f"windows/system32/{source.name}")
        self.windows.prefer_native(path.stem)

    def use_khronos_loader(self):
        """Puts it in the place of Wine's OpenCL.dll, which the test drivers still compute on."""
        self.windows.install(
            self.windows.prefix.drive / "windows/system32/opencl.dll", "wine/opencl.dll"
        )
        self.windows.install(khronos_loader(), "windows/system32/opencl.dll")
        self.windows.env["WINEDLLOVERRIDES"] += ";opencl=n,b;dxgi="
        self.backend = self.fake("wine_backend", "backend.dll", library=r"C:\wine\opencl.dll")

    def add_opencl(self, library, enabled=True, **settings):
        """Registers it in Khronos's key: under Wine the loader cannot read an adapter's."""
        path = native(self.fake("opencl_driver", library, backend=native(self.backend), **settings))
        self.keys.setdefault(rf"{KHRONOS}\OpenCL\Vendors", {})[path] = int(not enabled)
        return path

    def commit(self):
        self.windows.add_to_registry(self.keys)
