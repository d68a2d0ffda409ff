"""The program under odd signals and limits, and the messages of candidates that fail to build or die."""

import shutil
import unittest

from support import NEARHIT, SANITIZED, Scratch, failing

FEW = ["--cases", 2000]


class Limits(Scratch):
    def under(self, setting, *words, status):
        return self.call("bash", "-c", f'{setting}; exec "$@"', "-", NEARHIT, *words, status=status)

    def files(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}

    def test_a_parent_that_ignores_its_children(self):
        self.under("trap '' CHLD", "check", self.circles("a.cpp"), *FEW, status=0)

    def test_a_limit_on_files_is_named_and_leaves_none(self):
        source = self.circles("a.cpp")
        for words, cause in [
            (["vectors", "--output", "cases.jsonl"], "File too large"),
            (["check", "published", *FEW], "File too large"),
            (["check", source, *FEW], "ulimit -f"),
        ]:
            run = self.call(
                "bash", "-c", 'set -o pipefail; (ulimit -f 1; exec "$@") | cat', "-", NEARHIT, *words, status=2
            )
            self.assertIn(cause, run.stderr)
            self.assertEqual(self.files(), {"a.cpp"})

    @unittest.skipIf(SANITIZED, "a sanitizer needs terabytes of address space")
    def test_a_limit_on_memory_is_named_and_leaves_no_file(self):
        for words in (["vectors", "--cases", "1e7", "--output", "cases.jsonl"], ["check", "fast", "--threads", 200]):
            self.assertIn("out of memory", self.under("ulimit -v 70000", *words, status=2).stderr)
            self.assertEqual(self.files(), set())


class Building(Scratch):
    def test_a_link_error_says_so_briefly_with_a_hint_that_fits(self):
        calls = " + ".join(f"missing_{i}()" for i in range(100))
        source = self.circles("a.cpp", "".join(f"int missing_{i}();" for i in range(100)), calls)
        lines = self.nearhit("check", source, status=2).stderr.splitlines()
        self.assertIn("does not link", lines[0])
        self.assertIn("missing_0()", "".join(lines))
        self.assertLess(len(lines), 20)
        self.assertRegex(lines[-1], "^hint: .*--ldflags")
        self.assertNotIn("--cxxflags", lines[-1])
        right = self.circles("b.cpp")
        self.refused(["check", right, "--compiler", "gcc"], "does not link", "C++ driver")
        self.refused(["check", right, "--ldflags=-lno-such"], "does not link", "-L")
        self.refused(["check", right, "--ldflags", "b.cpp"], "does not link", "defined twice")

    def test_include_paths_are_advised_only_for_a_missing_header(self):
        self.refused(["check", self.write("a.cpp", '#include "gone.h"\n')], "does not compile", "gone.h", "--cxxflags")
        self.assertNotIn("hint", self.nearhit("check", self.write("a.cpp", "int x = oops;"), status=2).stderr)


class LastWords(Scratch):
    def headline(self, words, **options):
        self.nearhit("check", *words, "--cases", 50, status=1, **options)
        return failing(self.result())[0]["headline"]

    def test_the_message_and_not_the_trace(self):
        for opening, frame in [
            ("thread 'main' panicked at a.rs:3:5:\nno radius\nstack backtrace:\n", "  12: core::frame\n"),
            ('Exception in thread "main" java.lang.Error: no radius\n', "\tat Main.frame(Main.java:3)\n"),
            ("panic: no radius\n\ngoroutine 1 [running]:\n", "main.frame()\n\t/a.go:3 +0x1d\n"),
            ("TypeError: no radius\n", "    at frame (/a.js:3:5)\n"),
        ]:
            with self.subTest(opening):
                headline = self.headline(self.program(f"if br == 0: sys.exit({opening!r} + 200 * {frame!r})"))
                self.assertIn("no radius", headline)
                self.assertNotIn("frame", headline)

    @unittest.skipUnless(shutil.which("rustc"), "rustc is not installed")
    def test_a_rust_panic_makes_no_slow_backtrace(self):
        source = """fn main() { for line in std::io::stdin().lines() {
            let n: Vec<f64> = line.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
            assert!(n[5] != 0.0, "no radius, with backtrace {}", std::env::var("RUST_BACKTRACE").unwrap());
            println!("{}", (n[0] - n[3]).hypot(n[1] - n[4]) <= n[2] + n[5]); } }"""
        self.call("rustc", self.write("a.rs", source))
        headline = self.headline(["--query", "circle-circle", "--exec", "./a"], env={"RUST_BACKTRACE": "1"})
        self.assertTrue(headline.endswith("no radius, with backtrace 0"), headline)
