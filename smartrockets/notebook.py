"""Values that draw themselves in Jupyter."""

from pkgutil import resolve_name


class Drawable:
    def _repr_png_(self) -> bytes | None:
        # Found by name, since pictures are drawn far above these values and are slow to import.
        return resolve_name("smartrockets.picture.notebook:png_of")(self)
