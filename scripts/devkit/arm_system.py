"""Debian for 64-bit Arm, unpacked into a folder, and its Python under QEMU. Nothing needs root."""

from __future__ import annotations

import os
import shutil
import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import toolchain

CPU = "cortex-a76"
PAGE_BYTES = 16384  # Raspberry Pi OS gives a Pi 5 these, where most Arm systems have 4096
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_LOADED_SEGMENT = 1
_CORE = """processor\t: {number}
Features\t: fp asimd aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm lrcpc asimddp
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x4
CPU part\t: 0xd0b
CPU revision\t: 1

"""


@dataclass(frozen=True)
class ArmSystem:
    """A release of Debian, with the version of Python to run and the packages beside it."""

    suite: str
    python: str
    glibc: str  # the newest that it has and that uv knows
    packages: tuple[str, ...] = ()

    def install_wheels(self, target: Path, *requirements: str | Path) -> None:
        """Put into `target` what pip would choose there today."""
        toolchain.pip_install(
            toolchain.installers() / "python",
            *("--target", target, "--upgrade", "--only-binary=:all:"),
            f"--python-version={self.python}",
            f"--python-platform=aarch64-manylinux_{self.glibc.replace('.', '_')}",
            *requirements,
        )

    def python_command(self) -> list[str | Path]:
        """Return the command that starts its Python."""
        if not (qemu := shutil.which("qemu-aarch64-static") or shutil.which("qemu-aarch64")):
            raise toolchain.SetupError("QEMU is missing. Run: sudo apt install qemu-user-static")
        root = toolchain.CACHE / "arm" / "-".join((self.suite, *self.packages))
        toolchain.once(root, [repr(self), _CORE], lambda: self._unpack(root))
        python = root / f"usr/bin/python{self.python.rpartition('.')[0]}"
        return [qemu, "-cpu", CPU, "-L", root, python]

    def _unpack(self, root: Path) -> None:
        (root / "usr/lib").mkdir(parents=True)
        with tempfile.TemporaryDirectory() as scratch:
            for package in self._download(Path(scratch)):
                toolchain.call("dpkg-deb", "--extract", package, root)
        if not (root / "lib").exists():  # from Debian 13, all is under /usr
            (root / "lib").symlink_to("usr/lib")
        # An older QEMU shows this machine's own, on which ONNX Runtime crashes.
        (root / "proc").mkdir(exist_ok=True)
        cores = (_CORE.format(number=number) for number in range(os.cpu_count() or 1))
        (root / "proc/cpuinfo").write_text("".join(cores))

    def _download(self, folder: Path) -> list[Path]:
        """Use apt with a state of its own, and the mirror that this machine already has."""
        mirrors = toolchain.call("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian")
        if not mirrors:
            raise toolchain.SetupError("This needs Debian, after: sudo apt update")
        source = f"deb [signed-by={_KEYRING}] {mirrors.split()[0]} {self.suite} main\n"
        (folder / "sources.list").write_text(source)
        (folder / "status").touch()
        (folder / "lists").mkdir()
        settings = {
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",  # apt's own user cannot read the folder
            "Dir::Cache": folder,
            "Dir::Etc::SourceList": folder / "sources.list",
            "Dir::Etc::SourceParts": "-",
            "Dir::State": folder,
            "Dir::State::Status": folder / "status",
        }
        apt = ("apt-get", "-qq", *(f"--option={key}={value}" for key, value in settings.items()))
        toolchain.call(*apt, "update", "--error-on=any")
        python = f"python{self.python.rpartition('.')[0]}"
        # Every Debian has libstdc++, which apt itself needs.
        toolchain.call(*apt, "install", "--download-only", python, "libstdc++6", *self.packages)
        return sorted(folder.glob("archives/*.deb"))


def fits_large_pages(library: Path) -> bool:
    """Return whether a Pi 5 can map this ELF file. The emulator has this machine's pages."""
    with library.open("rb") as file:
        header = file.read(64)
        if not header.startswith(b"\x7fELF"):
            return True
        start, size, count = struct.unpack_from("<Q14xHH", header, 32)
        file.seek(start)
        segments = [struct.unpack_from("<I4xQQ", file.read(size)) for _ in range(count)]
    return all(
        (address - offset) % PAGE_BYTES == 0
        for kind, offset, address in segments
        if kind == _LOADED_SEGMENT
    )
