import pickle
import sys

import geopandas as gpd
import nearhit as nh
import pandas as pd
import pyproj
import pytest
import shapely

POINT = shapely.Point(1, 2)


def named(code):
    return {"type": "name", "properties": {"name": code}}


def geojson(crs):
    return {**POINT.__geo_interface__, "crs": crs}


def collection(code):
    features = [{"type": "Feature", "geometry": POINT.__geo_interface__}]
    return {"type": "FeatureCollection", "crs": named(f"urn:ogc:def:crs:EPSG::{code}"), "features": features}


ONE = {
    "srid": lambda code: shapely.set_srid(POINT, code),
    "member": lambda code: geojson(named(f"EPSG:{code}")),
    "feature": lambda code: {"type": "Feature", "geometry": geojson({"type": "EPSG", "properties": {"code": code}})},
}
MANY = {
    "frame": lambda code: gpd.GeoDataFrame(geometry=[POINT], crs=code),
    "series": lambda code: gpd.GeoSeries([POINT], crs=code),
    "plain series": lambda code: pd.Series(gpd.GeoSeries([POINT], crs=code).array),
    "array": lambda code: gpd.GeoSeries([POINT], crs=code).array,
    "collection": collection,
    **{f"list of {name}": lambda code, make=make: [make(code)] for name, make in ONE.items()},
}
BOTH = r"(?s)(?=.*EPSG:+4326)(?=.*EPSG:+3857)"


def holds_to_one_system(call, first, second):
    call(first(4326), second(4326))
    with pytest.raises(ValueError, match=BOTH):
        call(first(4326), second(3857))


@pytest.mark.parametrize("first", MANY.values(), ids=MANY)
def test_many_shapes(first):
    for second in MANY.values():
        for call in (nh.join, nh.collides_each, lambda a, b: nh.Index(a).any_within(nh.Index(b))):
            holds_to_one_system(call, first, second)
    for second in ONE.values():
        for call in (nh.points_in, lambda a, b: nh.within_each(b, a, 1)):
            holds_to_one_system(call, first, second)
        for query in (nh.Index.within, nh.Index.any_within, nh.Index.nearest, lambda i, s: i.shape_cast(s, (1, 1))):
            holds_to_one_system(query, lambda code: pickle.loads(pickle.dumps(nh.Index(first(code)))), second)
    assert nh.join(first(3857), [POINT]).tolist() == nh.join([nh.Point(1, 2)], first(4326)).tolist() == [[0, 0]]


@pytest.mark.parametrize("second", [*ONE.values(), MANY["frame"], MANY["series"], collection])
def test_single_calls(second):
    for call in (
        nh.collides, nh.distance, nh.closest_points, nh.intersection, nh.push, nh.push_clear, nh.locate,
        lambda a, b: nh.within(a, b, 1), lambda a, b: nh.shape_cast(a, (1, 1), b),
    ):
        holds_to_one_system(call, ONE["srid"], second)


@pytest.mark.parametrize("make", ONE.values(), ids=ONE)
def test_one_set_has_one_system(make):
    shapes = [POINT, make(4326), None, make(4326), make(3857)]
    assert nh.groups_within(shapes[:4]).tolist() == [0, 0, 1, 0]
    for call in (nh.groups_within, nh.pairs_within, nh.Index):
        with pytest.raises(ValueError, match=r"shapes\[1\] is in .*4326, but shapes\[4\] is in .*3857"):
            call(shapes)


@pytest.mark.parametrize(
    "spelling",
    ["epsg:4326", "OGC:CRS84", "CRS:84", "urn:ogc:def:crs:OGC:1.3:CRS84", "urn:ogc:def:crs:EPSG::4326", "EPSG:4979",
     "urn:x-ogc:def:crs:EPSG:6.6:4326", "http://www.opengis.net/def/crs/EPSG/0/4326",
     "http://www.opengis.net/def/crs/OGC/1.3/CRS84", "http://www.opengis.net/gml/srs/epsg.xml#4326"],
)
def test_spellings_need_no_pyproj(spelling, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyproj", None)
    assert nh.collides(geojson(named(spelling)), ONE["srid"](4326))
    with pytest.raises(ValueError, match="4269"):
        nh.collides(geojson(named(spelling)), ONE["srid"](4269))


@pytest.mark.parametrize(
    "code, spelling",
    [
        (4326, "+proj=longlat +datum=WGS84"),
        (4326, pyproj.CRS(4326).to_wkt("WKT1_ESRI")),
        (3035, pyproj.CRS(3035).to_wkt("WKT1_ESRI")),
        (32633, "+proj=utm +zone=33 +datum=WGS84"),
    ],
    ids=range(4),
)
def test_definitions_are_compared(code, spelling):
    assert len(nh.join(MANY["series"](spelling), MANY["series"](code))) == 1
    with pytest.raises(ValueError, match="32634"):
        nh.join(MANY["series"](spelling), MANY["series"](32634))


def test_the_advice_works():
    here = gpd.GeoSeries([shapely.set_srid(POINT, 4326)], crs=4326)
    there = gpd.GeoSeries([shapely.set_srid(shapely.Point(111_319, 222_684).buffer(9), 3857)], crs=3857)
    assert nh.join(here, there.to_crs(here.crs)).tolist() == [[0, 0]]
    assert nh.collides(here[0], there.to_crs(here.crs)[0])
