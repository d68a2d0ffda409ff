import csv
import io
import json
import os
import xml.etree.ElementTree as xml

from support import ROOT, Scratch

SAMPLES = ROOT / "tests/corpus/segment-files"
ROWS = [[0, 0, 10.5, 0], [-4, 4, 5, 4.25], [100, 100, 2200, 100], [5, 7, 5, 30]]
GROUPS = [0, 0, 1, 0]
HEADER = "x1,y1,x2,y2\n"


def table(between=",", spell=str, order=(0, 1, 2, 3), before="", after="\n"):
    return "".join(before.format(n) + between.join(spell(row[k]) for k in order) + after for n, row in enumerate(ROWS))


def decimal_comma(value):
    return str(value).replace(".", ",")


class Group(Scratch):
    def group(self, content, *words):
        run = self.nearhit("group", self.write("in", content), "--within", 5, *words)
        return list(csv.DictReader(io.StringIO(run.stdout))), run.stderr

    def expect_the_clean_result(self, content, *words):
        with self.subTest(content[:70]):
            rows, _ = self.group(content, *words)
            self.assertEqual([[float(row[key]) for key in ("x1", "y1", "x2", "y2")] for row in rows], ROWS)
            self.assertEqual([int(list(row.values())[-1]) for row in rows], GROUPS)

    def test_the_output(self):
        run = self.nearhit("group", SAMPLES / "lines.csv", "--within", 5)
        self.assertEqual(
            run.stdout.splitlines()[:3], ["x1,y1,x2,y2,name,group", "0,0,10.5,0,wall,0", '-4,4,5,4.25,"door, left",0']
        )
        self.assertEqual(run.stderr, "4 segments, 2 groups within 5\n")
        self.assertEqual(self.nearhit("group", "-", "--within", 5, "--pairs", stdin=table()).stdout, "i,j\n0,1\n1,3\n")
        self.assertEqual(self.nearhit("group", "--within", 5, stdin=HEADER).stdout, "x1,y1,x2,y2,group\n")

    def test_every_format(self):
        files = sorted(SAMPLES.iterdir())
        self.assertGreaterEqual(len(files), 5)
        lines = [{"type": "LineString", "coordinates": [row[:2], row[2:]]} for row in ROWS]
        for content in [
            *(file.read_text() for file in files),
            json.dumps(ROWS),
            json.dumps({"size": [9, 9], "lines": [list(map(str, row)) for row in ROWS]}),
            json.dumps([[row[:2], row[2:]] for row in ROWS]),
            json.dumps([dict(zip(("x1", "y1", "x2", "y2"), row)) for row in ROWS]),
            "\n".join(map(json.dumps, lines)),
            "".join("linestringzm({} {} 0 nan,\n{} {} 0 1)\n".format(*row) for row in ROWS),
            "geom\n" + "".join('"LINESTRING M ({} {} 7, {} {} 7)"\n'.format(*row) for row in ROWS),
            "".join("LINESTRING ({} {}, {} {}),road\n".format(*row) for row in ROWS),
        ]:
            self.expect_the_clean_result(content)

    def test_files_as_people_save_them(self):
        clean = HEADER + table()
        for content in [
            table(),
            table(";"),
            table("\t"),
            table("   "),
            table(", "),
            table("|"),
            table(after=",\n"),
            table(";", decimal_comma),
            table("\t", decimal_comma),
            table(" ", decimal_comma),
            table(",", lambda v: f'"{decimal_comma(v)}"'),
            table(",", lambda v: f'"{v}"'),
            table(" ", lambda v: f"{v:.18e}"),
            table(",", lambda v: f"{v:+}"),
            table().replace("-", "\u2212"),
            table(before="{},"),
            table(before="road {},"),
            ",0,1,2,3\n" + table(before="{},"),
            "," + HEADER + table(before="{},"),
            '"x1" "y1" "x2" "y2"\n' + table(" ", before='"{}" '),
            "id," + HEADER + table(before="#{},"),
            "Y_end,X_start,x_END,y_start\n" + table(order=(3, 0, 2, 1)),
            "x0;x1;y0;y1\n" + table(";", order=(0, 2, 1, 3)),
            "End X (px),End Y (px),Start X (px),Start Y (px)\n" + table(order=(2, 3, 0, 1)),
            "# x1 x2 y1 y2\n" + table(" ", order=(0, 2, 1, 3)),
            "Lines of 2024, floor 3\n\n" + clean,
            "Lines,,,\n,,,\n" + table(),
            table(before="a,") + "Total,101,111,2220.5,134.25\n",
            "sep=;\n" + clean.replace(",", ";"),
            "# a comment\n" + clean.replace("\n", "\n\n# 1,2,3,4\n,,,\n"),
            clean.replace("\n", "\r\n"),
            clean.replace("\n", "\r"),
            clean.strip(),
            *(("Café\n" + clean).encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")),
        ]:
            self.expect_the_clean_result(content)

    def test_an_ambiguous_file_names_the_option_that_settles_it(self):
        for content, option, value in [
            (table(after=",9\n"), "--columns", "1,2,3,4"),
            ("left,top,right,bottom\n" + table(), "--columns", "left,top,right,BOTTOM"),
            ("x0,y0,x1,y1,x2,y2\n" + table(after=",1,1\n"), "--columns", "x0,y0,x1,y1"),
            (table(":"), "--delimiter", ":"),
            (table("\t").replace("2200", "2,200"), "--decimal", "point"),
            (table(";", decimal_comma).replace("2200", "2.200"), "--decimal", "comma"),
        ]:
            self.refused(["group", self.write("in", content), "--within", 5], "in:", option)
            self.expect_the_clean_result(content, option, value)

    def test_a_doubtful_reading_is_never_silent(self):
        self.refused(["group", self.write("in", "0,1,2,3\n" + table()), "--within", 5], "If it is a header")
        self.assertIn("--decimal comma", self.group("1.234;2.500;950;800\n")[1])

    def test_columns_and_ids_are_carried_and_what_is_skipped_is_counted(self):
        rows, log = self.group((SAMPLES / "lines.geojson").read_text())
        self.assertEqual(
            [(r["feature"], r["id"], r["name"], r["id_2"]) for r in rows[:2]],
            [("0", "a", "wall", ""), ("2", "7", "", "'=1+1")],
        )
        self.assertIn("skipped points: 1", log)
        self.assertIn("skipped empty geometries: 1", log)
        values = ["=cmd|' /c x'!A0", "@SUM(1)", "+a", "-2+3", "-2.5", 'two\n"lines"', "é"]
        text = io.StringIO()
        csv.writer(text).writerows(
            [["=note", "group", *HEADER.strip().split(",")], *([value, "g", 0, 0, 1, 1] for value in values)]
        )
        rows, _ = self.group(text.getvalue())
        self.assertEqual([row["'=note"] for row in rows], ["'" + value for value in values[:4]] + values[4:])
        self.assertEqual(list(rows[0])[-2:], ["group_2", "group"])

    def test_bad_input_gets_file_line_and_cause_and_no_output(self):
        self.write("out.csv", "earlier")
        line = '{"type": "LineString", "coordinates": [[0, 0],\n%s]}'
        for content, number, cause in [
            (HEADER + table() + "1,2,3\n", 6, "short"),
            ("1,2,3\n" + table(), 1, "short"),
            (HEADER + "1,2,3,4,5\n", 2, "5 fields"),
            (HEADER + "1,2,abc,4\n", 2, "'abc'"),
            ("1,2,abc,4\n" + table(), 1, "'abc'"),
            (table() + "1,NaN,3,4\n", 5, "'NaN'"),
            (HEADER + "1,2,1e999,4\n", 2, "finite"),
            (HEADER + "1,,3,4\n", 2, "empty"),
            (HEADER + "#N/A,2,3,4\n", 2, "#N/A"),
            (HEADER + '1,2,3,"4\n', 2, "never closed"),
            ("some words\n", 1, "found no segments"),
            (HEADER + "1," * 20000, 2, "more than 10000 fields"),
            ("LINESTRING (0 0, 1 1)\nLINESTRING (0 0, 1)\n", 2, "number"),
            ("LINESTRING (0 0, 1 1", 1, "the end"),
            ("CIRCULARSTRING (0 0, 1 1, 2 0)", 1, "curved"),
            ("GEOMETRYCOLLECTION (" * 100, 1, "nested"),
            ("[[0, 0, 1, 1],\n [0, 0, 1", 2, "not valid JSON"),
            ("[[0, 0, 1, 1],\n [0, 0, 1]]", 2, "3 values"),
            ("[" * 100000, 1, "nested"),
            (line % '[1, "x"]', 2, "'x'"),
            (line % "[1, NaN]", 2, "not valid JSON"),
            (line % "[1]", 2, "x and y"),
            ("a\n\0", 2, "zero byte"),
        ]:
            with self.subTest(content[:70]):
                self.refused(
                    ["group", self.write("bad", content), "--within", 5, "--output", "out.csv", "--svg", "out.svg"],
                    f"bad:{number}:",
                    cause,
                )
        self.refused(
            ["group", self.write("long", HEADER + "1" * (65 << 20)), "--within", 5], "long:2:", "longer than 64 MiB"
        )
        for r in ("-1", "nan", "inf", "5px"):
            self.refused(["group", SAMPLES / "lines.csv", "--within", r], "--within")
        self.refused(
            ["group", self.write("same", "0,0,1,1\n" * 3000), "--within", 0, "--pairs", "--max-pairs", 1000],
            "--max-pairs",
        )
        self.refused(["group", "same", "--within", 0, "--output", "same"], "is the input")
        self.refused(
            ["group", "same", "--within", 0, "--output", "out.csv", "--svg", "absent/out.svg"], "absent/out.svg"
        )
        self.assertEqual(self.read("out.csv"), "earlier")
        self.assertEqual(sorted(os.listdir(self.folder)), ["bad", "long", "out.csv", "same", "tmp"])

    def test_files_are_written(self):
        run = self.nearhit("group", SAMPLES / "lines.csv", "--within", 5, "--output", "out.csv", "--svg", "out.svg")
        self.assertEqual((run.stdout, len(self.read("out.csv").splitlines())), ("", 5))
        paths = xml.fromstring(self.read("out.svg")).findall("{*}path")
        self.assertEqual(sorted(path.get("d").count("M") for path in paths), [1, 3])
