"""Tables that are not of two ends, coordinate systems, and geometry as its specifications have it."""

import csv
import io
import json
import re
import shlex

from support import Scratch

POINTS = [("a", 2.5, 48.5), ("b", 13.5, 52.5), ("c", 2.5, 49)]
SQUARE = "POLYGON((0 40,10 40,10 50,0 50,0 40))"


def table(header, rows, between=","):
    return "".join(between.join(map(str, row)) + "\n" for row in ([header.split()] if header else []) + list(rows))


def point(crs=None):
    stated = {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
    feature = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 45]}}
    return json.dumps({"type": "FeatureCollection", **stated, "features": [feature]})


class Files(Scratch):
    def groups(self, content, *words, within=1):
        run = self.nearhit("group", self.write("in", content), "--within", within, *words)
        return [int(row["group"]) for row in csv.DictReader(io.StringIO(run.stdout))]

    def refusal(self, content, *phrases):
        run = self.nearhit("group", self.write("in", content), "--within", 1, status=2)
        for phrase in ("in:", *phrases):
            self.assertIn(phrase, run.stderr, content)
        return run.stderr

    def advice(self, content, option):
        return [option, re.search(option + r" (\w+(,\w+)*)", self.refusal(content, option))[1]]


class Points(Files):
    def reads(self, content, *words):
        with self.subTest(content):
            self.assertEqual(self.groups(content, *words), [0, 1, 0])
            own = [word.replace("--", "--a-") for word in words]
            run = self.nearhit("join", "in", self.write("square.wkt", SQUARE), "--within", 0, "--pairs", *own)
            self.assertEqual(run.stdout, "a,b\n0,0\n2,0\n")

    def test_by_their_names(self):
        plain = table("name lon lat", POINTS)
        for content in [
            plain,
            table("name LAT LON", [(name, y, x) for name, x, y in POINTS]),
            table("name POINT_X POINT_Y", POINTS, "\t"),
            table("name decimalLongitude decimalLatitude", POINTS, ";").replace(".", ","),
            table("name x y", POINTS, " "),
            "# x y\n" + table("", [row[1:] for row in POINTS], " "),
            "Stations with x and y\n\n" + plain + ",,\nTotal,18.5,150\n",
            table("stop_id stop_lat stop_lon zone height",
                  [("a", 48.5, 2.5, "", ""), ("b", 52.5, 13.5, "", ""), (3, 49, 2.5, 1, 7)]),
            json.dumps([{"name": name, "lat": y, "lng": x} for name, x, y in POINTS]),
            json.dumps({"columns": ["lat", "lon"], "data": [[y, x] for _, x, y in POINTS]}),
            "".join(f"POINT({x} {y})\n" for _, x, y in POINTS),
        ]:
            self.reads(content)

    def test_by_columns(self):
        self.reads(table("name Rechts Hoch", POINTS), "--columns", "Rechts,Hoch")
        self.reads(table("name Rechts Hoch", POINTS), "--columns", "2,3")
        for content in (table("", [row[1:] for row in POINTS]), table("x y w h", [(x, y, 9, 9) for _, x, y in POINTS])):
            self.assertIn("--columns 1,2", self.refusal(content))
            self.reads(content, "--columns", "1,2")
        self.reads(json.dumps([row[1:] for row in POINTS]), "--columns", "1,2")

    def test_the_output_keeps_every_column_and_a_missing_point_its_number(self):
        run = self.nearhit("group", self.write("in", "name,x,y\na,,\nb,1,2\n"), "--within", 1)
        self.assertEqual(run.stdout, "feature,name,x,y,group\n0,a,,,0\n1,b,1,2,1\n")
        self.refusal("name,x,y\na,1,2\nb,1,\n", "in:3:", "'y'")
        self.refused(["group", "in", "--within", 1, "--by", "segment"], "--by feature")

    def test_a_point_with_more_to_it_is_no_point(self):
        for header in ("x y r", "cx cy radius", "x y dx dy", "x y length angle", "x1 y1 x2 other", "x y x_end",
                       "x y bbox_w bbox_h", "ax ay bx by cx cy", "x y order line_id"):
            self.refusal(table(header, [range(len(header.split()))]), "--columns")

    def test_bounds_are_boxes(self):
        boxes = [(0, 0, 9, 9), (7, 1, 8, 2), (20, 0, 21, 1)]
        self.assertEqual(self.groups(table("minx miny maxx maxy", boxes), within=0), [0, 0, 1])
        self.assertEqual(self.groups(table("xmin xmax ymin ymax", [(a, c, b, d) for a, b, c, d in boxes])), [0, 0, 1])
        self.assertEqual(self.groups(table("west south east north", boxes), within=0), [0, 0, 1])
        self.refusal(table("minx miny maxx maxy", [(9, 0, 0, 9)]), "in:2:")


class Advice(Files):
    def test_a_polyline_in_each_row(self):
        lines = [(0, 0, 5, 0), (9, 9, 7, 3, 5, 0), (30, 30, 31, 35)]
        for content in [
            table("", [(*line, "", "")[:6] for line in lines], "\t"),
            table("", lines),
            table("", [(7, *line) for line in (lines[1], lines[0], lines[2])], " "),
            table("x1 y1 x2 y2 x3 y3", [(*line, "NaN", "NaN")[:6] for line in lines]),
        ]:
            self.assertNotIn("1,2,3,4", self.refusal(content))
            words = self.advice(content, "--polyline-from")
            self.assertEqual(self.groups(content, *words, within=0), [0, 0, 0, 1])
            self.assertEqual(self.groups(content, *words, "--by", "feature", within=0), [0, 0, 1])

    def test_a_vertex_in_each_row(self):
        rows = [("r1", 0, 0, 1), ("r2", 5, 5, 1), ("r1", 9, 9, 10), ("r2", 5, 6, 2), ("r1", 0, 9, 2)]
        content = table("shape_id shape_pt_lat shape_pt_lon shape_pt_sequence", rows)
        run = self.nearhit("group", "in", *self.advice(content, "--line-id"), "--within", 0)
        self.assertEqual(run.stdout, "x1,y1,x2,y2,shape_id,group\n0,0,9,0,r1,0\n9,0,9,9,r1,0\n5,5,6,5,r2,1\n")

    def convert(self, document):
        self.call(*shlex.split(re.search("python3 -c .*", self.refusal(json.dumps(document)))[0]))

    def test_labelme(self):
        shapes = [("rectangle", [[0, 0], [9, 9]]), ("point", [[8, 1]]), ("polygon", [[20, 0], [29, 0], [20, 9]]),
                  ("linestrip", [[19, 5], [21, 5]]), ("line", [[50, 0], [60, 0]])]
        self.convert({"imagePath": "a.png", "shapes": [{"shape_type": k, "points": p} for k, p in shapes]})
        self.assertEqual(self.groups(self.read("converted.geojson"), "--by", "feature", within=0), [0, 0, 1, 1, 2])

    def test_coco(self):
        found = [{"image_id": 1, "segmentation": [[0, 0, 9, 0, 0, 9]], "bbox": [0, 0, 9, 9]},
                 {"image_id": 1, "segmentation": {"counts": "x"}, "bbox": [7, 7, 5, 5]},
                 {"image_id": 2, "bbox": [0, 0, 99, 99]},
                 {"image_id": 1, "segmentation": [], "bbox": [11, 11, 5, 5]}]
        self.convert({"images": [{"id": 1}, {"id": 2}], "annotations": found})
        self.assertEqual(self.groups(self.read("converted-1.geojson"), "--by", "feature", within=0), [0, 1, 1])


class Systems(Files):
    def join(self, a, b, status):
        return self.nearhit("join", self.write("a", a), self.write("b", b), "--within", 0, "--pairs", status=status)

    def test_two_systems_are_not_joined(self):
        for other in (point("urn:ogc:def:crs:EPSG::3857"), "SRID=3857;POINT(1 45)", "id,wkt\n1,SRID=3857;POINT(1 45)"):
            self.assertRegex(self.join("SRID=4326;" + SQUARE, other, 2).stderr, "a is in EPSG:4326.* in EPSG:3857")
        self.refusal("SRID=4326;POINT(1 1)\nSRID=3857;POINT(1 1)\n", "in:2:", "EPSG:4326", "EPSG:3857")

    def test_one_system_has_many_names_and_none_need_be_stated(self):
        for other in (point("urn:ogc:def:crs:OGC:1.3:CRS84"), point("epsg:4326"), point("EPSG:4979"), point(),
                      "SRID=0;POINT(1 45)"):
            self.assertEqual(self.join("SRID=4326;" + SQUARE, other, 0).stdout, "a,b\n0,0\n")


class Specifications(Files):
    def test_an_open_ring_keeps_its_closing_edge(self):
        ring, line = [[0, 0], [40, 0], [40, 40], [0, 40]], [[-1, 20], [1, 20]]
        geojson = json.dumps([{"type": "Polygon", "coordinates": [ring]}, {"type": "LineString", "coordinates": line}])
        for shape in ("POLYGON((0 0,40 0,40 40,0 40))", "LINEARRING(0 0,40 0,40 40,0 40)"):
            self.assertEqual(self.groups(shape + "\nLINESTRING(-1 20,1 20)", within=0), [0] * 5)
        self.assertEqual(self.groups(geojson, within=0), [0] * 5)

    def test_what_they_rule_out_is_refused(self):
        for wkt in ["LINESTRING(9 9 1 1)", "POINT(9 9, 1 1)", "MULTIPOINT((9 9, 1 1))", "LINESTRING(0 0, 1 1 2 2)",
                    "LINESTRING(0 0 1 1, 2 2)", "LINESTRING Z (0 0, 1 1)", "POLYGON((0 0, 1 1))"]:
            self.refusal(wkt, "bad WKT")
        for kind, coordinates in [("LineString", [[9, 9, 1, 1]]), ("Point", [[9, 9], [1, 1]]),
                                  ("Polygon", [[[0, 0, 9, 0, 0, 9]] * 3]), ("MultiLineString", [[[1, 1]]])]:
            self.refusal(json.dumps({"type": kind, "coordinates": coordinates}))
