"""Which libraries go into the download, and their notices."""

import re
import sys
import sysconfig
import tomllib
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

COMPILERS = "numba", "llvmlite"
"""The download has only what they make."""
SYSTEM_LIBRARIES = "libffi", "libbz2"
"""Those of a Linux machine that go into the download, because their names differ between distributions."""
_NOTICE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_INTRODUCTION = """\
Smart Rockets is built on the libraries below, each under its own licence.

GEOS, and the Fortran runtime of numpy and scipy, are shared libraries in this folder that you may replace.
Their notices, under shapely and numpy, say where their source is.

Some parts come with no notice of their own:

- Chipmunk2D, inside pymunk: copyright (c) 2013 Scott Lembcke and Howling Moon Software, under the same
  MIT licence as pymunk.
- Liberation Sans, from arcade: copyright (c) 2010 Google Corporation and (c) 2012 Red Hat, Inc., under the
  SIL Open Font License 1.1, whose text is under fonttools.
- SDL_GameControllerDB, from arcade: copyright Sam Lantinga and contributors, under the zlib licence.
"""


def needed() -> dict[str, Distribution]:
    """The game's dependencies and theirs, on this system."""
    found: dict[str, Distribution] = {}
    waiting = list(PROJECT["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in (*found, *COMPILERS) and (
            not requirement.marker or requirement.marker.evaluate({"extra": ""})
        ):
            found[name] = distribution(name)
            waiting += found[name].requires or []
    return found


def unneeded_modules() -> list[str]:
    """Those of the developer's tools, which a library's optional import would otherwise bring along."""
    wanted = {*needed(), PROJECT["name"]}
    return [
        module
        for module, owners in packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, owners)) and "pyi" not in module.lower()
    ]


def _licence(library: Distribution) -> str:
    files = [file for file in library.files or () if file.parts[0].endswith(".dist-info")]
    texts = [file.locate().read_text("utf-8", "replace") for file in files if _NOTICE.search(str(file))]
    text = "\n\n".join(texts) or library.metadata.get("License")
    if not text:
        raise SystemExit(f"{library.name} comes with no licence, so it cannot be passed on")
    return text


def _python_licence() -> str:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Path(folder, "LICENSE.txt").read_text("utf-8")


def _system_licences(folder: Path) -> dict[str, str]:
    """For the libraries that were copied from this machine. Debian and Ubuntu keep them in this place."""
    return {
        name: notice.read_text("utf-8")
        for name in SYSTEM_LIBRARIES
        if any(folder.rglob(f"{name}.so*"))
        for notice in Path("/usr/share/doc").glob(f"{name}*/copyright")
    }


def notices(folder: Path) -> str:
    libraries = [*needed().values(), distribution("pyinstaller")]
    texts = {f"Python {sysconfig.get_python_version()}": _python_licence()} | _system_licences(folder)
    for library in sorted(libraries, key=lambda library: library.name.lower()):
        texts[f"{library.name} {library.version}"] = _licence(library)
    rule = "=" * 100
    return _INTRODUCTION + "".join(f"\n{rule}\n{name}\n{rule}\n\n{text}\n" for name, text in texts.items())
