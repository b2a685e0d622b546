"""All the OpenGL: marks drawn in one instanced call, and layers that keep what was drawn.

Software OpenGL (Mesa's llvmpipe) shows a layer four times faster if the layer's bytes are in BGRA order, the
shader only looks it up, and the window has no depth buffer.
"""

from typing import Any

import numpy as np
from arcade.gl import BufferDescription, Context, Framebuffer
from pyglet import gl

from smartrockets.files import bundled
from smartrockets.picture.marks import Marks
from smartrockets.ui.draw.glyphs import Glyphs

Transform = tuple[float, float, float, float]
"""The scale in x and y, then the offset."""
Box = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""
_WHOLE: Transform = 1, 1, 0, 0
_OVER = gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA


class Gpu:
    def __init__(self, context: Context) -> None:
        self.context, self.glyphs = context, Glyphs(context)
        corners = np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32).tobytes()
        quad = BufferDescription(context.buffer(data=corners), "2f", ["corner"])
        self._rows = context.buffer(reserve=1 << 16, usage="stream")
        rows = BufferDescription(
            self._rows, "4f 4f 4f 4f", ["ends", "sizes", "color", "style"], instanced=True
        )
        self._marks = context.geometry([quad, rows], mode=context.TRIANGLE_STRIP)
        self._quad = context.geometry([quad], mode=context.TRIANGLE_STRIP)
        # Software OpenGL runs both sides of a branch, so marks with no text get a shader without one.
        self._programs = {False: self._program("marks"), True: self._program("marks", "#define TEXT")}
        self._show_program = self._program("layer")
        self._fade_program = self._program("layer", "#define FADE")
        self._fade_program["place"] = _WHOLE
        context.blend_func = _OVER

    def _program(self, name: str, defines: str = "") -> Any:
        folder = bundled("assets") / "shaders"
        vertex, fragment = ((folder / f"{name}.{kind}").read_text("utf-8") for kind in ("vert", "frag"))
        return self.context.program(
            vertex_shader=vertex, fragment_shader=fragment.replace("\n", f"\n{defines}\n", 1)
        )

    def draw(
        self, marks: Marks, transform: Transform, size: tuple[int, int], point: float, text: bool
    ) -> None:
        """Into the active framebuffer, which is `size` pixels large."""
        if not len(marks):
            return
        self._rows.orphan(marks.nbytes)
        self._rows.write(np.ascontiguousarray(marks).data.cast("B"))
        program = self._programs[text]
        program["transform"], program["target"] = transform, (*size, point)
        if text:
            self.glyphs.texture.use(0)
        self.context.enable(self.context.BLEND)
        self._marks.render(program, vertices=4, instances=len(marks))

    def layer(self, size: tuple[int, int]) -> Framebuffer:
        edge = self.context.CLAMP_TO_EDGE
        texture = self.context.texture(size, components=4, wrap_x=edge, wrap_y=edge)
        texture.use(0)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        layer = self.context.framebuffer(color_attachments=[texture])
        layer.clear()
        return layer

    def show(self, layer: Framebuffer, *, place: Transform = _WHOLE, smooth: bool = False) -> None:
        """Fill the active viewport with a layer, or that `place` in it, in shares of its size."""
        self.context.disable(self.context.BLEND)  # type: ignore[no-untyped-call]
        self._show(layer, place, smooth)

    def paste(self, layer: Framebuffer, box: Box) -> None:
        """Faster still than `show`, for a layer of the box's size that was drawn upside down.

        Software OpenGL keeps the window's top row first, so this is a plain copy of memory.
        """
        left, bottom, width, height = box
        flipped = left, bottom + height, left + width, bottom
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, layer.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(0, 0, width, height, *flipped, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)

    def lay_over(self, layer: Framebuffer) -> None:
        """As `show`, but what lies beneath shows through."""
        self.context.enable(self.context.BLEND)
        self._show(layer, _WHOLE, smooth=False)
        gl.glFlush()  # marks drawn in the same batch would slow it down

    def fade(self, keep: float) -> None:
        """Fade the active layer. A little is subtracted too, or eight bits would never reach zero."""
        self.context.enable(self.context.BLEND)
        gl.glBlendColor(0, 0, 0, keep)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_CONSTANT_ALPHA)
        gl.glBlendEquation(gl.GL_FUNC_REVERSE_SUBTRACT)
        self._quad.render(self._fade_program)
        gl.glBlendEquation(gl.GL_FUNC_ADD)
        self.context.blend_func = _OVER

    def _show(self, layer: Framebuffer, place: Transform, smooth: bool) -> None:
        texture, context = layer.color_attachments[0], self.context
        texture.filter = (context.LINEAR if smooth or place != _WHOLE else context.NEAREST,) * 2
        texture.use(0)
        self._show_program["place"] = place
        self._quad.render(self._show_program)
