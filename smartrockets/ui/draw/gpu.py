"""All the OpenGL: marks drawn in one instanced call, and layers that keep what was drawn."""

from typing import Any

import numpy as np
from arcade.gl import BufferDescription, Context, Framebuffer

from smartrockets.files import bundled
from smartrockets.picture.marks import Marks
from smartrockets.ui.draw.glyphs import Glyphs

Transform = tuple[float, float, float, float]
"""The scale in x and y, then the offset."""
Box = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""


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
        self._layer_program = self._program("layer")
        self._pair_program = self._program("layer", "#define PAIR")
        self._pair_program["over"], self._pair_program["window"] = 1, (1, 1, 0, 0)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA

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
        self.glyphs.texture.use(0)
        self.context.enable(self.context.BLEND)
        self._marks.render(program, vertices=4, instances=len(marks))

    def layer(self, size: tuple[int, int]) -> Framebuffer:
        layer = self.context.framebuffer(color_attachments=[self.context.texture(size, components=4)])
        texture = layer.color_attachments[0]
        texture.wrap_x = texture.wrap_y = self.context.CLAMP_TO_EDGE
        layer.clear()
        return layer

    def show(
        self,
        layer: Framebuffer,
        *,
        window: Transform = (1, 1, 0, 0),
        keep: float = 1,
        smooth: bool = False,
    ) -> None:
        """Fill the active viewport with a layer, or with a window on it, faded to `keep`."""
        texture, context = layer.color_attachments[0], self.context
        texture.filter = (context.LINEAR if smooth or window != (1, 1, 0, 0) else context.NEAREST,) * 2
        texture.use(0)
        self._layer_program["window"] = window
        # Multiplying alone would never take an 8-bit colour to zero, so a little is subtracted too.
        self._layer_program["fade"] = keep, 0.0025 if keep < 1 else 0
        context.disable(context.BLEND)  # type: ignore[no-untyped-call]
        self._quad.render(self._layer_program)

    def show_pair(self, layer: Framebuffer, over: Framebuffer) -> None:
        """One over the other. Software OpenGL pays for each pass over the window, so this makes only one."""
        over.color_attachments[0].use(1)
        layer.color_attachments[0].use(0)
        self.context.disable(self.context.BLEND)  # type: ignore[no-untyped-call]
        self._quad.render(self._pair_program)
