"""The window. Nothing outside this package imports arcade."""

import pyglet

pyglet.options.debug_gl = False  # or it checks for errors after every call; read when arcade is imported
