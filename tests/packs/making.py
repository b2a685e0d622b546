"""Packs for tests, made from file names and their texts."""

import zipfile
from pathlib import Path


def write_folder(name, files):
    for file, text in files.items():
        path = Path(name, file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return Path(name)


def write_zip(name, files, compression=zipfile.ZIP_STORED):
    path = Path(f"{name}.zip")
    with zipfile.ZipFile(path, "w", compression) as archive:
        for file, text in files.items():
            archive.writestr(file, text)
    return path
