import json

from support import ROOT, Scratch

GOOD = '{"a": {"point": [0, 0]}, "b": {"circle": [3, 4, 5]}, "expected": true}\n'


class Eval(Scratch):
    def test_the_corpus_agrees_with_fast_and_the_oracle(self):
        files = sorted((ROOT / "tests/corpus").glob("*.jsonl"))
        self.assertTrue(files)
        for file in files:
            expected = [json.dumps(json.loads(line)["expected"]) for line in file.read_text().splitlines()]
            for candidate in ("fast", "oracle"):
                self.assertEqual(self.nearhit("eval", file, "--with", candidate).stdout.split(), expected)

    def test_published_keeps_each_fault_of_the_recipes(self):
        file = ROOT / "tests/corpus/published-faults.jsonl"
        wrong = [json.dumps(not json.loads(line)["expected"]) for line in file.read_text().splitlines()]
        self.assertEqual(self.nearhit("eval", file, "--with", "published", status=1).stdout.split(), wrong)

    def test_a_differing_answer_names_its_line(self):
        run = self.nearhit("eval", self.write("c.jsonl", GOOD + "\n" + GOOD.replace("true", "false")), status=1)
        self.assertEqual(run.stdout, "true\ntrue\n")
        self.assertIn("c.jsonl:3: expected false", run.stderr)

    def test_a_misspelt_key_gets_one_warning_and_the_file_still_opens(self):
        for key, meant in [("Expected", "expected"), ("expcted", "expected"), ("R", "r"), ("Precision ", "precision")]:
            line = '{"a": {"point": [0, 0]}, "b": {"point": [3, 4]}, "%s": 5}\n' % key
            run = self.nearhit("eval", self.write("c.jsonl", GOOD + 3 * line))
            self.assertEqual(run.stdout.split(), ["true", "false", "false", "false"])
            self.assertRegex(run.stderr, f"^nearhit: warning: .*c.jsonl:2: .*'{key}'.*'{meant}'\\?\n$")
        self.assertIn("'R'", self.nearhit("explain", line.replace(key, "R")).stderr)
        own = GOOD.replace("{", '{"id": 1, "n": 2, "note": "", "source": "", "family": "", "verdict": "", ', 1)
        self.assertEqual(self.nearhit("eval", "-", stdin=own).stderr, "")

    def test_f32_is_rounded_on_reading(self):
        case = '{"a": {"point": [0.1, 0]}, "b": {"point": [0.10000000149, 0]}, "precision": "%s"}\n'
        self.assertEqual(self.nearhit("eval", "-", stdin=case % "f32" + case % "f64").stdout, "true\nfalse\n")

    def test_files_as_editors_save_them(self):
        text = GOOD.replace("}\n", ', "note": "é"}\r\n') * 2
        for encoding in ("utf-8-sig", "utf-16", "utf-32"):
            self.assertEqual(self.nearhit("eval", self.write("c.jsonl", text.encode(encoding))).stdout, "true\ntrue\n")
        for encoding in ("utf-16be", "cp1252"):
            self.refused(["eval", self.write("c.jsonl", text.encode(encoding))], "c.jsonl:1:", "--encoding")
            self.assertEqual(self.nearhit("eval", "c.jsonl", "--encoding", encoding).stdout, "true\ntrue\n")

    def test_a_misspelt_query_is_refused_and_free_text_is_not(self):
        case = '{"a": {"box": [0, 0, 1, 1]}, "b": {"box": [0, 0, 2, 2]}, "query": "%s"}\n'
        for query in ("box-box-distanse", "box_box_distance", "box-box-swep"):
            self.refused(["eval", self.write("c.jsonl", GOOD + case % query)], "c.jsonl:2:", "Did you mean 'box-box-")
        self.refused(["eval", "-"], "box-box-sweep", stdin=case.replace('"query": "%s"', '"move": [1, 0]'))
        self.assertEqual(self.nearhit("eval", "-", stdin=case % "box-box-case" + case % "mine").stdout, "true\ntrue\n")

    def test_a_bad_line_gets_file_line_and_cause(self):
        point = '{"a": {"point": [0, 0]}, '
        for line, cause in [
            ("{", "not valid JSON"),
            ("[1]", "must be an object"),
            (point[:-2] + "}", '"b" is missing'),
            (point + '"b": {"cirle": [0, 0, 1]}}', "Did you mean 'circle'"),
            (point + '"b": {"circle": [0, 0]}}', "3 numbers"),
            (point + '"b": {"circle": [0, "1", 1]}}', "y must be a number"),
            (point + '"b": {"circle": [0, 0, -1]}}', "negative radius"),
            (point + '"b": {"box": [1, 0, 0, 1]}}', "inverted"),
            (point + '"b": {"point": [NaN, 0]}}', "not valid JSON"),
            (point + '"b": {"point": [1e999, 0]}}', "overflow"),
            (point + '"b": {"point": [1e39, 0]}, "precision": "f32"}', "too large for f32"),
            (point + '"b": {"point": [1, 0]}, "precision": "f16"}', "precision"),
            (point + '"b": {"point": [1, 0]}, "r": -1}', "negative"),
            (point + '"b": {"point": [1, 0]}, "r": null}', "must be a number"),
            (point + '"b": {"point": [1, 0]}, "expected": 1}', "true or false"),
            ("[" * 100000, "nested"),
            ("\0", "zero byte"),
        ]:
            with self.subTest(line[:70]):
                self.refused(["eval", self.write("bad.jsonl", GOOD + line)], "bad.jsonl:2:", cause)

    def test_other_bad_input(self):
        self.refused(["eval", "absent.jsonl"], "absent.jsonl", "No such file")
        self.refused(["eval", "."], "directory")
        self.refused(
            ["eval", self.write("c.jsonl", GOOD), "--with", "published"], "c.jsonl:1:", "no function for point-circle"
        )

    def test_vectors_hold_exact_answers(self):
        for flags in ([], ["--precision", "f32", "--range", "full"]):
            self.nearhit("vectors", "--cases", 2000, "--output", "v.jsonl", *flags)
            self.assertEqual(set(self.nearhit("eval", "v.jsonl").stdout.split()), {"true", "false"})
        self.nearhit("vectors", "--cases", 2000, "--output", "v.jsonl")
        self.nearhit("eval", "v.jsonl", "--with", "textbook", status=1)
        self.nearhit("vectors", "--cases", 2000, "--clear", "--output", "v.jsonl")
        self.nearhit("eval", "v.jsonl", "--with", "textbook")


class Usage(Scratch):
    def test_list_names_all_queries(self):
        words = self.nearhit("list").stdout.split()
        self.assertEqual(len({word for word in words if word.endswith("-within") and word != "-within"}), 66)
        self.assertIn("collinear-overlap", words)

    def test_each_command_has_an_example(self):
        commands = [
            line.split()[0]
            for line in self.nearhit("--help").stdout.split("Subcommands:\n")[1].split("\n\n")[0].splitlines()
        ]
        self.assertIn("check", commands)
        for command in commands:
            self.assertIn(f"Example:\n  nearhit {command}", self.nearhit(command, "--help").stdout)
        self.assertRegex(self.nearhit("--version").stdout, r"^nearhit \d+\.\d+\.\d+\n$")

    def test_mistakes_get_a_suggestion(self):
        self.refused([], "check")
        self.refused(["chek"], "Did you mean 'check'")
        self.refused(["check", "fats"], "Did you mean 'fast'")
        self.refused(["check", "fast", "--sede", "1"], "Did you mean '--seed'")
        self.refused(["check", "fast", "--query", "circle-bx"], "Did you mean 'circle-box'")
        for flag, value in [
            ("--cases", "0"),
            ("--cases", "1.5"),
            ("--seed", "-1"),
            ("--range", "big"),
            ("--shard", "5/4"),
            ("--tolerance", "nan"),
            ("--precision", "f16"),
            ("--skip", "all"),
            ("--threads", "0"),
        ]:
            self.refused(["check", "fast", flag, value], flag)

    def test_another_name_for_a_shape_gets_ours(self):
        self.refused(["vectors", "--query", "circle-rect"], "Did you mean 'circle-box'?")
        self.refused(["vectors", "--query", "aabb-disc"], "Did you mean 'box-circle'?")
