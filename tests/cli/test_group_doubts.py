"""Files that invite a wrong reading. Each is read rightly or refused."""

import csv
import io
import json

from support import Scratch

ROWS = [[1, 2, 30, 4], [35, 6, 70, 8], [200, 100, 250, 140]]
SUMS = [236, 108, 350, 152]
ENDS = ["x1", "y1", "x2", "y2"]
BY_AXIS = ["x1", "x2", "y1", "y2"]
SWAPPED = [[x1, x2, y1, y2] for x1, y1, x2, y2 in ROWS]


def text(rows, between=","):
    return "".join(between.join(map(str, row)) + "\n" for row in rows)


def labelled(*more):
    return text([["name", *ENDS], *([name, *row] for name, row in zip("abc", ROWS)), *more])


def wkt(row):
    return "LineString ({} {}, {} {})".format(*row)


class Doubts(Scratch):
    def reads(self, content, *words, segments=ROWS, note="", **columns):
        """Checks the segments, a phrase on standard error, and the values of carried columns."""
        with self.subTest(content[:90]):
            run = self.nearhit("group", self.write("in", content), "--within", 5, *words)
            rows = list(csv.DictReader(io.StringIO(run.stdout)))
            self.assertEqual([[float(row[name]) for name in ENDS] for row in rows], segments)
            self.assertIn(note, run.stderr)
            for name, values in columns.items():
                self.assertEqual([row[name] for row in rows], values)

    def refuses(self, content, *phrases, words=()):
        with self.subTest(content[:90]):
            self.refused(["group", self.write("in", content), "--within", 5, *words], "in:", *phrases)

    def test_names_in_a_comment_are_used_under_any_delimiter(self):
        for between in ", \t;":
            for comment in [
                "# x1 x2 y1 y2",
                "#x0,x1,y0,y1",
                "// start x, end x, start y, end y",
                "# Columns: (x1, x2, y1, y2)",
                "# made today\n# x1\tx2\ty1\ty2\n# units: px",
            ]:
                self.reads(comment + "\n" + text(SWAPPED, between))
        self.reads("# x1 x2 y1 y2\n" + text([n, *row] for n, row in enumerate(SWAPPED)))
        self.reads("# x1 x2 y1 y2 score\n" + text([*row, 9] for row in SWAPPED), score=["9"] * 3)
        self.reads("# x1 x2 y1 y2 score\n" + text([*row, ""] for row in SWAPPED), score=[""] * 3)
        self.reads("# l r t b\n" + text(SWAPPED), "--columns", "l,t,r,b")

    def test_names_that_are_not_two_ends_are_refused(self):
        for between in ", ":
            for above in [
                "# x y w h",
                "# cx,cy,length,angle",
                "# Left Top Width Height",
                "# format: rho theta votes id",
                "# x y w h in pixels\n# made today",
                "# x1 [m] x2 [m] y1 [m] y2 [m]",
                "% x y dx dy",
            ]:
                content = above + "\n" + text(ROWS, between)
                self.refuses(content, "in:1:", "--columns")
                self.reads(content, "--columns", "1,2,3,4")
        self.refuses("left top width height\n" + text(([n, *row] for n, row in enumerate(ROWS)), " "), "--columns")
        self.refuses("left,top,width,height,note\n" + text(ROWS), "--columns")

    def test_a_remark_is_no_header(self):
        for above in [
            "# made by my script",
            "# Road survey north district",
            "# x1 y1 x2 y2 in pixels",
            "# x and y in metres",
            "# w=1, h=2, t=3, g=4",
            "# c0 c1 c2 c3",
            "Size of image (640, 480)",
            "lines =\n",
        ]:
            for between in ", ":
                self.reads(above + "\n" + text(ROWS, between))
        self.reads("[,1] [,2] [,3] [,4]\n" + text(([f"[{n},]", *row] for n, row in enumerate(ROWS, 1)), " "))
        self.reads("V1 V2 V3 V4\n" + text(([n, *row] for n, row in enumerate(ROWS, 1)), " "))
        self.reads(text((["wall (2, 3)", *row] for row in ROWS), ";"))

    def test_numbered_columns_never_become_a_segment(self):
        for between in ",\t ":
            self.refuses(text([range(4), *ROWS], between), "header=False")
        self.refuses(text([[*range(4), "name"], *([*row, "a"] for row in ROWS)]), "header=False")
        self.refuses(text([range(5), *([*row, 9] for row in ROWS)]), "header=False", words=["--columns", "1,2,3,4"])
        self.reads(text([ENDS, range(4)]), segments=[[0, 1, 2, 3]])
        wide = text([["", *range(5)], *([n, *row, 9] for n, row in enumerate(ROWS))])
        self.refuses(wide, "--columns")
        self.reads(wide, "--columns", "2,3,4,5")
        self.reads(wide, "--columns", "0,1,2,3")
        self.refuses(",0,1,2,3\n0,a,1,2,3\n1,b,4,5,6\n", "--columns")

    def test_totals_need_the_label_and_the_sums(self):
        for label in ["Total", "TOTALS:", "Grand total", "Sum", "Summe", "Total (3 rows)", "sum_of_all"]:
            for after in ["", ",,,,\n", "\n# the end\n"]:
                self.reads(labelled([label, *SUMS]) + after, note="rows of totals: 1", name=list("abc"))
        self.reads(text([["a", *ROWS[0]], ["Total", *ROWS[0]]]), segments=ROWS[:1])
        for label in ["Summit Rd", "Sumner Ave", "Totality Way", "Teetotaller's Lane", ""]:
            self.reads(labelled([label, *SUMS]), segments=[*ROWS, SUMS], note="added up")
        self.reads(labelled(["Total", *ROWS[0]]), segments=[*ROWS, ROWS[0]], note="despite its label")
        self.reads(text(["total", *row] for row in [*ROWS, SUMS]), segments=[*ROWS, SUMS])

    def test_a_row_that_may_sum_up_others_is_refused(self):
        self.refuses(labelled(["Total Eclipse Rd", *SUMS]), "in:5:", "another label")
        self.refuses(labelled(["Total", 236.1, *SUMS[1:]]), "in:5:", "delete it")
        self.refuses(labelled(["Mean", *(value / 3 for value in SUMS)]), "in:5:", "delete it")
        self.refuses(labelled(["Subtotal", *SUMS], ["d", *ROWS[0]]), "in:5:", "not the last row")
        self.refuses(text([["Total", *SUMS], *(["a", *row] for row in ROWS)]), "in:1:", "delete it")

    def test_a_row_behind_a_comment_mark_is_noted(self):
        for mark in ("#", "##", "//"):
            self.reads(labelled([mark + "d", 5, 5, 6, 6]), segments=[*ROWS, [5, 5, 6, 6]], note=f"'{mark}d,5,5,6,6'")
            self.reads(labelled([mark + " d", 5, 5, 6, 6]), note="comment lines: 1")
        self.reads(text(["#1", *row] for row in ROWS), segments=[], note="comment lines: 3")

    def test_no_code_page_is_guessed(self):
        content = labelled().replace("\na,", "\nPlzeň,")
        self.refuses(content.encode("cp1250"), "in:2:", "--encoding")
        self.reads(content.encode("cp1250"), "--encoding", "windows-1250", name=["Plzeň", "b", "c"])
        self.reads(content.encode("utf-16"), "--encoding", "windows-1250", name=["Plzeň", "b", "c"])
        self.refused(["group", self.write("in", content), "--within", 1, "--encoding", "klingon"], "klingon")
        for encoding in ("utf-8", "utf-16"):
            run = self.nearhit("group", self.write("in", content.encode(encoding)), "--within", 5)
            self.assertEqual(run.stderr, "3 segments, 3 groups within 5\n")

    def test_a_missing_geometry_is_counted_and_keeps_its_number(self):
        expected = {"note": "empty geometries: 5", "feature": ["2", "4", "5"]}
        a, b, c = map(wkt, ROWS)
        for null in ["NULL", "None", "NA", "nan", "\\N", "<NA>", "(null)", '""']:
            cells = [null, null, a, null, b, c, null, null]
            self.reads(text([["geom", "id"], *zip(cells, "stuvwxyz")], "\t"), id=list("uwx"), **expected)
            self.reads(text(zip(range(8), cells), ";"), **expected)
            self.reads("\n".join(["geom", *cells]), **expected)
            if null != '""':
                self.reads("\n".join(cells), **expected)
        lines = [{"type": "LineString", "coordinates": [row[:2], row[2:]]} for row in ROWS]
        geometries = [None, {}, lines[0], "", *lines[1:], {"type": "LineString", "coordinates": []}, "NULL"]
        self.reads(json.dumps([{"type": "Feature", "geometry": each} for each in geometries]), **expected)
        self.refuses(text([["geom", "id"], [a, 1], ["unknown", 2]], "\t"), "in:3:", "bad WKT")
        self.refuses(text([["geom", "id"], ["LineStrng (0 0, 1 1)", "s"], [a, "t"]], "\t"), "in:2:", "bad WKT")

    def test_names_beside_a_json_list_are_used(self):
        self.reads(json.dumps({"columns": BY_AXIS, "index": [0, 1, 2], "data": SWAPPED}))
        self.reads(json.dumps({"columns": BY_AXIS, "index": [["a", 1]] * 3, "data": SWAPPED}))
        self.reads(json.dumps({"columns": [0, 1, 2, 3], "data": ROWS}))
        self.reads(json.dumps({"rows": [["a", *row] for row in SWAPPED], "header": ["id", *BY_AXIS]}), id=["a"] * 3)
        self.reads(json.dumps({"meta": {"layout": "x1,x2,y1,y2"}, "lines": [[row] for row in SWAPPED]}))
        self.reads(json.dumps({"columns": BY_AXIS, "lines": SWAPPED, "boxes": [[1, 2]]}), "--columns", "lines")
        self.reads(json.dumps({"classes": list("abcd"), "header": "Survey of the north side", "lines": ROWS}))
        for key, names in [("columns", ["rho", "theta", "a", "b"]), ("legend", ["x", "y", "w", "h"])]:
            self.refuses(json.dumps({key: names, "data": ROWS}), "--columns")
            self.reads(json.dumps({key: names, "data": ROWS}), "--columns", ",".join(names))
        self.refuses(json.dumps({"columns": ["rho", "theta"], "data": [[1, 2], [3, 4]]}), "'rho'")
        self.refuses(json.dumps({"columns": BY_AXIS, "data": [[[1, 2], [3, 4]]]}), "another order")
        self.refuses(json.dumps({"columns": ["id", *ENDS], "data": ROWS}), "names 5 columns")

    def test_options_are_obeyed_or_refused(self):
        for content in [SWAPPED, [[row] for row in SWAPPED], {"lines": SWAPPED}]:
            self.reads(json.dumps(content), "--columns", "1,3,2,4")
        self.reads(json.dumps([[*row, 0.5] for row in ROWS]), "--columns", "1,2,3,4", column5=["0.5"] * 3)
        self.reads(json.dumps([dict(enumerate(row)) for row in SWAPPED]), "--columns", "0,2,1,3")
        line = {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}
        for content in [line, {"type": "Feature", "geometry": line}, [line["coordinates"]], [dict(zip(ENDS, SUMS))]]:
            for columns in ("1,3,2,4", "a,b,c,d", "geom"):
                self.refuses(json.dumps(content), "--columns", words=["--columns", columns])
        for columns in ("1,2,3,5", "1,1,2,3", "x1,x2,y1,y2", "1"):
            self.refuses(json.dumps(ROWS), "--columns", words=["--columns", columns])
        self.refuses(wkt(ROWS[0]), "--columns", words=["--columns", "1,3,2,4"])
        self.refuses(json.dumps(ROWS), "--delimiter", words=["--delimiter", ","])
        self.refuses('[["1.234", 0, 0, 0]]', "--decimal", words=["--decimal", "comma"])

    def test_other_formats_get_the_line_that_converts_them(self):
        tuples = list(map(tuple, ROWS))
        by_column = {name: dict(enumerate(values)) for name, values in zip(ENDS, zip(*ROWS))}
        for phrase, contents in {
            "json.dump(": [
                str(tuples),
                str(tuple(tuples)),
                f"lines = {ROWS}",
                text([tuples[0:1], tuples[1:2]]),
                str([dict(zip(ENDS, ROWS[0]))]),
                "[[ 1  2 30  4]\n [35  6 70  8]]",
                "[[[1.5e+00 2.0e+00 3.0e+01 4.0e+00]]]",
                "array([[ 1,  2, 30,  4],\n       [35,  6, 70,  8]], dtype=int32)",
                "tensor([[1., 2., 30., 4.]])",
                "[(np.int32(1), np.int32(2), np.int32(30), np.int32(4))]",
                "0 [ 1  2 30  4]\n1 [ 5  6 70  8]\n",
                b"\x93NUMPY\1\0",
            ],
            "writematrix(": [
                "lines =\n\n   1.0e-04 *\n\n" + text(ROWS, "    "),
                " Columns 1 through 4:\n\n" + text(ROWS, "   "),
                "[1 2 30 4;35 6 70 8]",
                b"MATLAB 5.0 MAT-file\0",
            ],
            "write.csv(": [
                "[1]  1  2 30  4",
                "structure(c(1, 35, 2, 6, 30, 70, 4, 8), dim = c(2L, 4L))",
                "# A tibble: 90 x 4\n  V1 V2 V3 V4\n  <dbl> <dbl> <dbl> <dbl>\n1 1 2 30 4\n2 35 6 70 8\n# 88 more rows",
                "x1 y1 x2 y2\n[1,] 1 2 30 4\n",
            ],
            "to_csv(": ["x1 y1 x2 y2\n1 2 30 4\n.. .. ... ..\n35 6 70 8\n"],
            "orient='columns'": [
                json.dumps(by_column),
                json.dumps(dict(zip(ENDS, zip(*ROWS)))),
                json.dumps(dict(enumerate(by_column.values()))),
            ],
            "orient='index'": [json.dumps({n: dict(zip(ENDS, row)) for n, row in enumerate(ROWS)})],
            "TopoJSON": ['{"type": "Topology", "objects": {}, "arcs": [[[4, 4], [1, 0]]]}'],
            "ogr2ogr -f GeoJSON": [
                "999\na remark\n  0\r\nSECTION\r\n  2\r\nENTITIES\r\n",
                '{"geometryType": "esriGeometryPolyline", "features": []}',
                '<?xml version="1.0"?>\n<kml></kml>',
                b"\0\0\x27\x0a" + bytes(96),
                b"SQLite format 3\0",
            ],
            " tracks": ["<gpx><trk></trk></gpx>"],
            "SVG": ['<svg>\n<polyline points="0 1 2 30 4 5"/>'],
            "as CSV": [b"PK\3\4\0\0"],
        }.items():
            for content in contents:
                self.refuses(content, phrase)
        self.refuses("Sheet (2, 3)\n1;2;3\n4;5;6\n", "found no segments")

    def test_columns_of_one_name_get_a_suffix_each(self):
        content = text([[*ENDS, "v_3", *["v"] * 9995], [*ROWS[0], *[7] * 9996]])
        header = self.nearhit("group", self.write("in", content), "--within", 5).stdout.splitlines()[0]
        self.assertEqual(header.split(","), [*ENDS, "v_3", "v", "v_2", *(f"v_{n}" for n in range(4, 9997)), "group"])
