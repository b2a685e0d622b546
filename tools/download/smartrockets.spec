"""What PyInstaller puts in the download. `tools/bundle.py` runs this, and names the compiled code."""

import sys
from fnmatch import fnmatch
from importlib.util import find_spec

from download.libraries import PROJECT, ROOT, SYSTEM_LIBRARIES, needed, unneeded_modules
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import copy_metadata

HERE, ICON = ROOT / "tools" / "download", str(ROOT / "assets" / "icon.png")

# The game imports its parts by name, and a plug-in may import anything from numpy or the standard library.
GAME = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "smartrockets").rglob("*.py")
]
NUMPY = [f"numpy.{name}" for name in ("fft", "linalg", "ma", "polynomial", "random", "typing")]
LEFT_OUT = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "lib2to3", "pydoc_data"),
    *("ensurepip", "venv", "antigravity", "this"),
    # Each of these would bring a library of the system's along.
    *("ssl", "_ssl", "_hashlib", "sqlite3", "_sqlite3", "readline", "curses", "_curses", "_curses_panel"),
    *("dbm", "_dbm", "_gdbm", "_uuid", "crypt", "_crypt", "nis"),
    # The game uses none of these parts of its libraries.
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingtk", "pygments", "markdown_it"),
}
# From Python 3.12, PyInstaller fails if distutils is among its excludes. So it is only not asked for.
STANDARD = [
    name for name in sys.stdlib_module_names - LEFT_OUT - {"distutils"} if name[0] != "_" and find_spec(name)
]

found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    hookspath=[str(HERE)],
    hiddenimports=[*GAME, *NUMPY, *STANDARD, "joblib.externals.loky.backend.popen_loky_posix"],
    excludes=[*LEFT_OUT, *unneeded_modules()],
    binaries=[(sys.argv[1], "smartrockets/compiled")],
    datas=[
        *((str(ROOT / folder), f"smartrockets/bundled/{folder}") for folder in ("levels", "assets")),
        *(pair for name in (PROJECT["name"], *needed()) for pair in copy_metadata(name)),
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    # A run's fingerprint is made from the source, and an error's log quotes it.
    module_collection_mode={"smartrockets": "pyz+py"},
)

# The graphics driver is loaded into this process, and fails with a libstdc++ that is older than its own.
# So the system's libraries are left to the player's machine.
if sys.platform == "linux":
    found.exclude_system_libraries(
        list_of_exceptions=[f"{name}*" for name in (*SYSTEM_LIBRARIES, "libpython")]
    )

UNUSED_FILES = (
    "uniseg/docs/*",
    "*.dist-info/direct_url.json",  # it names the folder that the game was built in
    "*.dist-info/RECORD",
    "*.dist-info/licenses/*",  # they are in NOTICES.txt
    *(
        f"matplotlib/mpl-data/{folder}/*"
        for folder in ("sample_data", "images", "fonts/afm", "fonts/pdfcorefonts")
    ),
)
datas = [
    (name, source, kind)
    for name, source, kind in found.datas
    if not any(fnmatch(name, pattern) for pattern in UNUSED_FILES)
]

# The first would have matplotlib index the fonts at each start, and `start.py` does the work of the second.
scripts = [
    script for script in found.scripts if script[0] not in ("pyi_rth_mplconfig", "pyi_rth_multiprocessing")
]

program = EXE(
    PYZ(found.pure),
    scripts,
    name="smartrockets",
    exclude_binaries=True,
    icon=None if sys.platform == "linux" else ICON,
    # On Windows the commands need a console. After a double click it is the game's own, and is hidden.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
    upx=False,
)
folder = COLLECT(program, found.binaries, datas, name="smartrockets", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Smart Rockets.app",
        icon=ICON,
        version=PROJECT["version"],
        bundle_identifier="smartrockets",
    )
