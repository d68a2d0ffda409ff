"""The coordinate systems that data states. Nothing is transformed, so a call may meet only one."""

import functools
import re
import sys
from collections.abc import Mapping
from typing import Any

_CODE = re.compile(
    r"(?:URN:(?:X-)?OGC:DEF:CRS:|HTTPS?://WWW\.OPENGIS\.NET/(?:DEF/CRS|GML/SRS)/|\+?INIT=)?"
    r"(?:(?:EPSG|ESRI|OGC)(?:\.XML#|[:/](?:[\d.]*[:/])?))?(\d+|CRS:?\d+H?)"
)

# Other codes of one plane. Every source here puts the longitude first, and heights are dropped.
_ALIASES = {
    "CRS84": "4326", "CRS84H": "4326", "4979": "4326", "CRS83": "4269", "CRS27": "4267",
    "900913": "3857", "102100": "3857", "3785": "3857",
}


def _code(text: str) -> str:
    found = _CODE.fullmatch(text.strip().upper())
    code = found[1].replace(":", "") if found else text
    return _ALIASES.get(code, code)


@functools.lru_cache(maxsize=64)
def _same_to_pyproj(first: str, second: str) -> bool:
    pyproj = sys.modules["pyproj"]
    try:
        a, b = (pyproj.CRS(int(code) if code.isdigit() else code) for code in map(_code, (first, second)))
    except pyproj.exceptions.CRSError:
        return False
    if a.to_2d().equals(b.to_2d(), ignore_axis_order=True):
        return True
    # A shapefile's definition may differ from the registry's in its names and the order of its axes.
    authority = a.to_authority()
    return authority is not None and bool(authority == b.to_authority())


def _same(first: str, second: str) -> bool:
    return _code(first) == _code(second) or bool(sys.modules.get("pyproj") and _same_to_pyproj(first, second))


def _shown(text: str) -> str:
    """Well-known text runs to pages, and starts with its name."""
    titled = re.match(r'\s*\w+\[("[^"]*")', text)
    return titled[1] if titled else text


def stated_by(holder: object) -> str | None:
    """The `crs` of a GeoSeries, a GeoDataFrame or the like."""
    crs = getattr(holder, "crs", None)
    return None if crs is None else str(getattr(crs, "srs", crs)) or None


def of_member(crs: Any) -> str | None:
    """The system of GeoJSON's `crs` member."""
    properties = crs.get("properties") if isinstance(crs, Mapping) else None
    if isinstance(properties, Mapping):
        for key in ("name", "urn", "code", "href"):
            if key in properties:
                return f"EPSG:{properties[key]}" if key == "code" else str(properties[key])
    return str(crs) if crs else None


class System:
    """The one system of a call: the first that its arguments state."""

    __slots__ = ("text", "_owner")

    def __init__(self, text: str | None = None, owner: str = "") -> None:
        self.text = text
        self._owner = owner

    def note(self, text: str | None, owner: str) -> None:
        if self.text is None:
            self.text, self._owner = text, owner
        elif text is not None and text != self.text and not _same(self.text, text):
            raise ValueError(
                f"{self._owner} is in the coordinate system {_shown(self.text)}, but {owner} is in {_shown(text)}. "
                "Transform one into the other's system, as GeoPandas' to_crs does, or correct a label that is wrong"
            )

    def note_srid(self, srid: int, owner: str) -> None:
        # PostGIS writes 0 for an unknown system, and once wrote -1.
        if srid > 0:
            self.note(f"EPSG:{srid}", owner)
