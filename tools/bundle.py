"""Builds dist/smartrockets/, which runs with no Python installed, and an archive of it for this system."""

import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import PyInstaller.__main__
from download.libraries import PROJECT, ROOT, notices

from smartrockets.compiled import library

DIST = ROOT / "dist"
FOLDER = DIST / "smartrockets"
APP = "Smart Rockets.app"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
MOST_MEGABYTES = 100
LINKER = "ld" if SYSTEM == "linux" else "clang"


def link_the_code(folder: Path) -> Path:
    """As a library, which spares the download numba and llvmlite, and the player a wait."""
    machine, inputs = library.target_machine(reloc="pic", codemodel="default"), []
    for part in library.PARTS:
        module, code = library.llvm_module(part), folder / f"{part.name}.o"
        code.write_bytes(machine.emit_object(module))
        inputs.append(code)
        if SYSTEM == "windows":
            inputs += [
                f"-Wl,/export:{each.name}"
                for each in module.functions
                if each.name.startswith("smartrockets_")
            ]
    subprocess.run([LINKER, "-shared", "-o", folder / library.LINKED.name, *inputs], check=True)
    return folder / library.LINKED.name


def build() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=DIST) as scratch:
        spec = ROOT / "tools" / "download" / "smartrockets.spec"
        places = "--distpath", scratch, "--workpath", f"{scratch}/work"
        PyInstaller.__main__.run(
            [str(spec), "--log-level=WARN", *places, "--", str(link_the_code(Path(scratch)))]
        )
        if SYSTEM == "macos":  # the app is for a double click, and the link for commands
            FOLDER.mkdir()
            Path(scratch, APP).rename(FOLDER / APP)
            (FOLDER / "smartrockets").symlink_to(f"{APP}/Contents/MacOS/smartrockets")
        else:
            Path(scratch, "smartrockets").rename(FOLDER)


def add_papers() -> None:
    (FOLDER / "NOTICES.txt").write_text(notices(FOLDER), "utf-8")
    shutil.copy(ROOT / "tools" / "download" / "README.txt", FOLDER)
    shutil.copy(ROOT / "assets" / "icon.png", FOLDER)


def pack() -> Path:
    name = DIST / f"smartrockets-{PROJECT['version']}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(name), "zip", DIST, FOLDER.name))
    path = Path(f"{name}.tar.gz")  # a zip would lose the links, and which files are programs
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(FOLDER, FOLDER.name)
    return path


if __name__ == "__main__":
    build()
    add_papers()
    archive = pack()
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive.relative_to(ROOT)}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB: see what has come into {FOLDER.relative_to(ROOT)}.")
