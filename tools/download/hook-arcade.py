"""In place of arcade's own hook for PyInstaller, which adds art and fonts that the game never loads."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=[
        "VERSION",
        "resources/system/gamecontrollerdb.txt",
        "resources/system/shaders",
        "**/Liberation_Sans_Regular.ttf",
        "**/Liberation_Sans_Bold.ttf",
    ],
)
