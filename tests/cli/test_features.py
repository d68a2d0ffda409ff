"""`group --by feature` and `join`."""

import csv
import io
import json
import xml.etree.ElementTree as xml

from support import ROOT, Scratch

SAMPLES = ROOT / "tests/corpus/segment-files"
RING = [[0, 0], [10, 0], [10, 10], [0, 10], [0, 0]]
HOLE = [[4, 4], [6, 4], [6, 6], [4, 6], [4, 4]]
ISLAND = [[20, 0], [22, 0], [20, 2], [20, 0]]

# The same features in both formats: a field with a pond and an island, a well in the field, a buoy in
# the pond, nothing, a road to the island, and two posts of which one is on the road.
GEOMETRIES = [
    {"type": "MultiPolygon", "coordinates": [[RING, HOLE], [ISLAND]]},
    {"type": "Point", "coordinates": [2, 2, 99]},
    {"type": "Point", "coordinates": [5, 5]},
    None,
    {"type": "LineString", "coordinates": [[30, 9], [30, 1], [21, 1]]},
    {"type": "GeometryCollection", "geometries": [{"type": "MultiPoint", "coordinates": [[50, 50], [30, 5]]}]},
]
WKT = [
    "MULTIPOLYGON (((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 6 4, 6 6, 4 6, 4 4)), EMPTY, ((20 0, 22 0, 20 2, 20 0)))",
    "POINT Z (2 2 99)",
    "POINT (5 5)",
    "POLYGON EMPTY",
    "LINESTRING (30 9, 30 1, 21 1)",
    "GEOMETRYCOLLECTION (MULTIPOINT (50 50, (30 5)))",
]
NAMES = ["field", "well", "buoy", "nothing", "road", "=posts"]


def collection(geometries=GEOMETRIES):
    features = [
        {"type": "Feature", "id": f"f{i}", "properties": {"name": name}, "geometry": geometry}
        for i, (name, geometry) in enumerate(zip(NAMES, geometries))
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=1)


class Features(Scratch):
    def group(self, content, *words, r=0):
        return self.nearhit("group", self.write("in", content), "--within", r, "--by", "feature", *words)

    def test_every_format_gives_the_same_groups_and_pairs(self):
        table = "name;WKT\n" + "".join(f"{name};{text}\n" for name, text in zip(NAMES, WKT))
        for content in [collection(), "\n".join(WKT), table]:
            with self.subTest(content[:20]):
                run = self.group(content)
                header, *rows = csv.reader(io.StringIO(run.stdout))
                self.assertEqual((header[0], header[-1], header.count("feature")), ("feature", "group", 1))
                self.assertEqual([(int(row[0]), int(row[-1])) for row in rows], list(enumerate([0, 0, 1, 2, 0, 0])))
                self.assertIn("empty features, which match nothing: 1\n", run.stderr)
                self.assertIn("6 features, 3 groups within 0\n", run.stderr)
                self.assertNotIn("skipped", run.stderr)
                self.assertEqual(self.group(content, "--pairs").stdout, "i,j\n0,1\n0,4\n4,5\n")
                self.assertEqual(self.group(content, "--pairs", r=1).stdout, "i,j\n0,1\n0,2\n0,4\n4,5\n")

    def test_ids_and_properties_are_carried_for_empty_features_too(self):
        lines = self.group(collection()).stdout.splitlines()
        self.assertEqual(lines[:2], ["feature,id,name,group", "0,f0,field,0"])
        self.assertEqual(lines[4:], ["3,f3,nothing,2", "4,f4,road,0", "5,f5,'=posts,0"])
        lines = self.group("x1,y1,x2,y2,group,feature\n0,0,1,1,a,b\n").stdout.splitlines()
        self.assertEqual(lines, ["feature,group_2,feature_2,group", "0,a,b,0"])

    def test_a_row_of_four_numbers_is_a_feature(self):
        for file in SAMPLES.iterdir():
            if file.name in ("lines.csv", "hough.json", "split.json", "commented-header.csv"):
                self.assertEqual(self.group(file.read_text(), "--pairs", r=5).stdout, "i,j\n0,1\n1,3\n")
        self.assertEqual(self.group("5,5,6,6\n6,6,9,9\n").stdout, "feature,group\n0,0\n1,0\n")
        self.assertEqual(self.group("[[5,5,6,6], null, [], [6,6,9,9]]", "--pairs").stdout, "i,j\n0,3\n")
        for nothing in ["[]", "null", '{"lines": []}', "x1,y1,x2,y2\n"]:
            self.assertEqual(self.group(nothing).stdout, "feature,group\n")

    def test_the_even_odd_rule_holds_within_one_polygon_alone(self):
        square = "(0 0, 4 0, 4 4, 0 4, 0 0)"
        for first, pairs in [
            (f"MULTIPOLYGON (({square}), ({square}))", "0,1\n"),
            (f"POLYGON ({square}, {square})", ""),
            (f"MULTILINESTRING ({square})", ""),
            (f"LINEARRING {square}", ""),
            ("TRIANGLE ((0 0, 9 0, 0 9))", "0,1\n"),
            ("LINESTRING (2 2, 2 2)", "0,1\n"),
        ]:
            self.assertEqual(self.group(first + "\nPOINT (2 2)", "--pairs").stdout, "i,j\n" + pairs, first)

    def test_by_segment_it_says_that_a_polygon_counts_as_its_edges(self):
        for content, said in [(collection(), True), (WKT[0], True), (WKT[3], False), (WKT[4], False)]:
            run = self.nearhit("group", "--within", 0, stdin=content)
            self.assertEqual("a polygon counts as its edges" in run.stderr, said)
        self.assertNotIn("edges", self.group(collection()).stderr)

    def test_bad_input_has_its_file_and_line(self):
        words = ["group", "--within", 0, "--by", "feature"]
        self.refused([*words, self.write("a.wkt", "POINT (1 1)\nPOINT (1 nan)")], "a.wkt:2:", "finite")
        for point in ([1], [1, None], [[1, 2], [3, 4]]):
            lines = [json.dumps({"type": "Point", "coordinates": p}) for p in ([0, 0], [1, 1], point)]
            self.refused([*words, self.write("a.json", "\n".join(lines))], "a.json:3:")
        self.refused(["group", "--within", 0, "--by", "row"], "segment or feature", "'row'")
        self.refused([*words, "--pairs", "--max-pairs", 2], "more than 2 pairs", stdin=collection())

    def test_the_picture_fills_polygons_and_marks_points(self):
        self.group(collection(), "--svg", "out.svg")
        paths = list(xml.parse(self.folder / "out.svg").iter("{http://www.w3.org/2000/svg}path"))
        self.assertEqual([path.get("d").count("Z") for path in paths if path.get("fill")], [2, 1])
        dots = [path.get("stroke") for path in paths if path.get("d").endswith("h0")]
        self.assertEqual([colour == paths[0].get("fill") for colour in dots], [True, False, True, True])


class Join(Scratch):
    def setUp(self):
        super().setUp()
        self.write("a.json", collection())
        self.write("b.csv", "x1,y1,x2,y2,name\n40,40,41,41,far\n5,5,30,5,\"long, straight\"\n1,1,2,2,short\n")

    def test_the_nearest(self):
        self.write("c.wkt", "POINT (36 9)\nPOINT EMPTY\nPOINT (5 5)\n")
        for words in (["c.wkt", "a.json", "--nearest"], ["--nearest", "c.wkt", "a.json"]):
            run = self.nearhit("join", *words)
            self.assertEqual(run.stdout.splitlines()[1:], ["0,4,6,f4,road", "2,2,0,f2,buoy"])
            self.assertEqual(run.stdout.splitlines()[0], "a,b,distance,b_id,b_name")
            self.assertIn("3 features and 6 features, 2 nearest pairs\n", run.stderr)
        words = ["join", "c.wkt", "a.json", "--pairs", "--nearest"]
        self.assertEqual(self.nearhit(*words, 2).stdout, "a,b\n0,4\n0,5\n2,2\n2,0\n")
        self.assertEqual(self.nearhit(*words, 9, "--within", 1).stdout, "a,b\n2,2\n2,0\n")
        for k in (0, -1, 1.5):
            self.refused([*words, k], "--nearest")
        self.refused([*words, 2, "--max-pairs", 3], "more than 3 pairs", "--nearest")
        self.refused(words[:-1], "--within is required")

    def test_the_output(self):
        run = self.nearhit("join", "a.json", "b.csv", "--within", 0)
        self.assertEqual(
            run.stdout.splitlines(),
            [
                "a,b,a_id,a_name,b_name",
                '0,1,f0,field,"long, straight"',
                "0,2,f0,field,short",
                "1,2,f1,well,short",
                '2,1,f2,buoy,"long, straight"',
                '4,1,f4,road,"long, straight"',
                "5,1,f5,'=posts,\"long, straight\"",
            ],
        )
        self.assertEqual(
            run.stderr, "a.json: empty features, which match nothing: 1\n6 features and 3 features, 6 pairs within 0\n"
        )

    def test_either_order_standard_input_and_a_file_with_itself(self):
        run = self.nearhit("join", "b.csv", "-", "--within", 0, "--pairs", "--threads", 1, stdin="\n".join(WKT))
        self.assertEqual(run.stdout, "a,b\n1,0\n1,2\n1,4\n1,5\n2,0\n2,1\n")
        run = self.nearhit("join", "b.csv", "b.csv", "--within", 0, "--pairs")
        self.assertEqual(run.stdout, "a,b\n0,0\n1,1\n2,2\n")
        self.assertEqual(self.nearhit("join", "-", "b.csv", "--within", 9, stdin="[]").stdout, "a,b,b_name\n")
        self.refused(["join", "-", "-", "--within", 0], "only one")

    def test_each_file_may_have_its_own_options(self):
        self.write("c.csv", "p|q|r|s\n2|2|2|3\n")
        words = ["join", "a.json", "c.csv", "--within", 0, "--pairs"]
        self.refused(words, "c.csv:1:", "--b-columns")
        self.refused([*words, "--columns", "p,q,r,s"], "a.json:", "--b-columns")
        self.assertEqual(self.nearhit(*words, "--b-columns", "p,q,r,s").stdout, "a,b\n0,0\n1,0\n")

    def test_a_run_that_is_refused_leaves_the_files_alone(self):
        self.write("out.csv", "kept")
        words = ["join", "a.json", "b.csv", "--within", 0]
        self.refused([*words, "--max-pairs", 5, "--output", "out.csv"], "more than 5 pairs", "--max-pairs")
        self.assertEqual(self.read("out.csv"), "kept")
        self.nearhit(*words, "--max-pairs", 6)
        self.refused([*words, "--svg", "b.csv"], "is the input")
        self.refused(["join", "a.json", "missing.csv", "--within", 0], "missing.csv")
        self.refused(["join", "a.json", "b.csv", "--within", -1], "--within")

    def test_an_output_that_would_fill_the_memory_is_refused(self):
        self.write("wide.csv", "wkt,text\n" + f"POINT (0 0),{'x' * 10000}\n" * 500)
        self.refused(["join", "wide.csv", "wide.csv", "--within", 0], "4 GiB", "--pairs")

    def test_the_picture_colours_what_is_paired(self):
        self.nearhit("join", "b.csv", "-", "--within", 0, "--svg", "out.svg", stdin="POINT (1 1)\nPOINT (7 9)")
        paths = xml.parse(self.folder / "out.svg").iter("{http://www.w3.org/2000/svg}path")
        grey, blue, orange = "#9aa3af", "#2563eb", "#ea580c"
        self.assertEqual([path.get("stroke") for path in paths], [grey, grey, blue, orange, grey])
