"""Image."""

import functools
import os
import reprlib
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
import PIL.Image

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.asset_paths import asset_path
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.tracebacks import call_site
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.files.stamps import Stamp, stamp_of
from ecsworld.images import ANY_IMAGE, Pixels, read_rgba
from ecsworld.items.api import Items
from ecsworld.items.icons import built_in_icon, icon_names
from ecsworld.props.models.bundled import bundled_model
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import ellipsize
from ecsworld.voxel.structures.structure import SUFFIXES
from ecsworld.widgets.block_icons import ICON_SIZE, BlockIcons
from ecsworld.widgets.item_icons import paint_item
from ecsworld.widgets.text import paint_shadowed
from ecsworld.widgets.values import Given, Value, to_text
from ecsworld.widgets.widget import Widget, WidgetOptions

_MODEL_SUFFIXES = (".glb", ".gltf", *SUFFIXES)
_MODEL_SIZE, _MODEL_PIXELS_PER_UNIT, _MAX_MODEL_PIXELS = 48, 6, 768
_LARGEST_NATURAL_SIZE = 160
_PIXEL_ART = 128
"""A picture up to this size is enlarged without smoothing."""
_MAX_SPRITE = 2000


def _to_source(source: Any) -> str | Path | Pixels | None:
    if source is None or isinstance(source, str):
        return source
    if isinstance(source, os.PathLike):
        return Path(source)
    if not isinstance(source, np.ndarray | PIL.Image.Image):
        raise BadValueError(f"An Image shows a file, an array, a block, item or model, not {reprlib.repr(source)}.")
    array = np.asarray(source.convert("RGBA") if isinstance(source, PIL.Image.Image) else source)
    if not (array.size and array.dtype.kind in "uifb" and (array.ndim == 2 or array.shape[2:] in ((3,), (4,)))):
        shapes = "(height, width), (height, width, 3) or (height, width, 4)"
        raise BadValueError(f"An Image's array holds numbers, as {shapes}, not {array.dtype} as {array.shape}.")
    ANY_IMAGE.check(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        array = np.nan_to_num(array * 255.0 if array.dtype.kind in "fb" else array).clip(0, 255).round()
    return array.astype(np.uint8)


class Image(Widget):
    """A picture's file, a model's file, an array, or the name of a block, an item or a built-in icon.

    It keeps its shape. Its text is in a corner.
    """

    source = Value(_to_source, None)
    text = Value(to_text, "")
    _state = (*Widget._state, "_loaded", "_pixels", "_key", "_version", "_paint_icon")
    _loaded: tuple[object, ...] = ()
    """The source, width and height that the fields below were made for."""
    _pixels: Pixels | None = None
    _key: Hashable = None
    _version: Hashable = None
    _paint_icon: Callable[[Canvas, float, float, str, int], None] | None = None

    def __init__(self, source: Any, *, text: Given[object] = "", **options: Unpack[WidgetOptions]) -> None:
        super().__init__(**options)
        self.source, self.text = source, text
        self._made_in = None if isinstance(source, np.ndarray) else call_site()

    def texts(self) -> list[str]:
        return [self.text]

    def paint(self, canvas: Canvas) -> None:
        box, (columns, rows) = self.box, self._shape()
        scale = min(box.width / columns, box.height / rows)
        width, height = columns * scale, rows * scale
        x, y = box.x + (box.width - width) / 2, box.y + (box.height - height) / 2
        if self._paint_icon is not None and scale:
            self._paint_icon(canvas, x, y, str(self.source), round(width))
        elif (pixels := self._pixels) is not None and scale:
            zoom = min(scale * canvas.unit, _MAX_SPRITE / max(columns, rows))
            zoom = min(zoom, 1) if max(columns, rows) <= _PIXEL_ART else zoom
            size = max(round(columns * zoom), 1), max(round(rows * zoom), 1)
            canvas.image(x, y, width, height, (self._key, size), lambda: _resized(pixels, size), version=self._version)
        paint_shadowed(canvas, box.right, box.bottom - LINE_HEIGHT + 2, ellipsize(self.text, box.width), 1)

    def _equal(self, name: str, value: Any, other: Any) -> bool:
        if isinstance(value, np.ndarray) or isinstance(other, np.ndarray):
            return np.array_equal(value, other)
        return bool(value == other)

    def _inherit(self, old: Self) -> bool:
        if self._equal("source", self.source, old.source):
            self.__dict__["source"] = old.source
        return True

    def _follow(self, world: World) -> bool:
        source = self.source
        if self._loaded and self._loaded[0] is source and self._loaded[1:] == (self.width, self.height):
            return False
        self._pixels = self._paint_icon = None
        if isinstance(source, np.ndarray):
            # Its sprite is redrawn in place, so that a picture which changes in every frame does not fill the atlas.
            self._pixels, self._version = source, object()
            self._key = self._key if type(self._key) is object else object()
        elif isinstance(source, str) and _names_an_item(world, source):
            self._paint_icon = functools.partial(paint_item, world)
        elif isinstance(source, str) and (icon := _icon_named(world, source)):
            self._pixels, self._key, self._version = built_in_icon(icon), f"icon {icon}", None
        elif isinstance(source, str) and _names_a_block(world, source):
            if (items := world.try_resource(Items)) is not None and not _is_block(world, source):
                _refuse_near_miss(items, source)
            world.resource(BlockIds).id(source)
            self._paint_icon = world.resource(BlockIcons).paint
        elif source is not None:
            path = bundled_model(source) or asset_path(world.resource(Ownership), source, self._made_in)
            side = min(
                max(self.width or 0, self.height or 0) or _MODEL_SIZE, _MAX_MODEL_PIXELS // _MODEL_PIXELS_PER_UNIT
            )
            is_model = path.suffix.lower() in _MODEL_SUFFIXES
            self._key = key = path, stamp_of(path), side * _MODEL_PIXELS_PER_UNIT * is_model
            self._pixels, self._version = _read(*key), None
        self._loaded = source, self.width, self.height
        return True

    def _shape(self) -> tuple[int, int]:
        return (1, 1) if self._pixels is None else (self._pixels.shape[1], self._pixels.shape[0])

    def _natural_width(self) -> int:
        columns, rows = self._shape()
        if self.height is not None:
            return round(self.height * columns / rows)
        if self._pixels is None:
            return ICON_SIZE
        if isinstance(self._key, tuple) and self._key[-1]:
            return _MODEL_SIZE
        return max(round(columns * min(_LARGEST_NATURAL_SIZE / max(columns, rows), 1)), 1)

    def _natural_height(self, width: int) -> int:
        columns, rows = self._shape()
        return round(min(width, self.wanted_width()) * rows / columns)


def _is_block(world: World, name: str) -> bool:
    return (blocks := world.try_resource(BlockIds)) is not None and blocks.find(name.partition("[")[0]) is not None


def _names_an_item(world: World, name: str) -> bool:
    items = world.try_resource(Items)
    return items is not None and bool(name) and not _is_block(world, name) and name in items


def _icon_named(world: World, name: str) -> str | None:
    """`ecsworld:heart` is the built-in icon even where a plugin has a block or an item called heart."""
    short = name.removeprefix("ecsworld:")
    return short if short in icon_names() and not _is_block(world, name) else None


def _refuse_near_miss(items: Items, name: str) -> None:
    if hint := did_you_mean(name, [*(item.rpartition(":")[2] for item in items), *sorted(icon_names())]):
        raise BadValueError(f"There is no block, item or icon called {name!r:.80}.{hint}")


def _names_a_block(world: World, source: str) -> bool:
    """`ecsworld:sheep` is a model, and `ecsworld:chest` a block."""
    if (model := bundled_model(source)) is None:
        return not (Path(source).suffix or "/" in source)
    blocks = world.try_resource(BlockIds)
    return not model.exists() and blocks is not None and bool(blocks.ids_of(source.partition("[")[0]))


@functools.lru_cache(maxsize=64)
def _read(path: Path, stamp: Stamp, model_side: int) -> Pixels:
    if model_side:
        from ecsworld.widgets.model_picture import model_picture  # It imports the glTF loader.

        return model_picture(path, model_side)
    pixels = read_rgba(path)
    scale = min(_MAX_SPRITE / max(pixels.shape[:2]), 1)
    return _resized(pixels, (max(round(pixels.shape[1] * scale), 1), max(round(pixels.shape[0] * scale), 1)))


def _resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    return np.asarray(PIL.Image.fromarray(pixels).convert("RGBA").resize(size, PIL.Image.Resampling.BICUBIC))
