"""nearhit in other people's builds."""

import re
import shutil
import unittest

from support import BUILD, ROOT, Scratch, slow

OTHER_PACKAGES = r"(?i)\b(cgal|boost|gmp|gtest|rapidcheck|fmt|hwy|tbb)_\w+:"


class Installed(Scratch):
    def install(self):
        """Moved afterwards, because nothing may depend on where it was put."""
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved prefix")

    def build(self, source, *flags):
        self.call("cmake", "-S", source, "-B", "b", *flags)
        self.call("cmake", "--build", "b", "--parallel", 2)

    def consume(self, *flags):
        self.build(ROOT / "tests/consumer", *flags)
        self.assertEqual(set(self.call(self.folder / "b/consumer").stdout.split()), {"right"})
        self.assertNotRegex(self.read("b/CMakeCache.txt"), OTHER_PACKAGES)

    def test_find_package_gives_the_library_and_looks_for_nothing_else(self):
        self.consume(f"-DCMAKE_PREFIX_PATH={self.install()}", "-DCMAKE_CXX_FLAGS=-Ofast")

    @slow
    def test_fetched_from_a_git_url_under_hostile_flags(self):
        self.env["TMPDIR"] = str(self.folder.parent)  # the -flto of g++ 14 fails on a space here
        self.consume(f"-DNEARHIT_URL={self.repository()}", "-DCMAKE_CXX_FLAGS=-Ofast -march=native -flto")

    def test_a_program_that_uses_batches_grouping_and_motion(self):
        self.build(ROOT / "tests/consumer/more", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.assertEqual(set(self.call(self.folder / "b/consumer").stdout.split()), {"right"})

    def test_a_program_that_uses_polygons_casts_the_index_and_joins(self):
        self.build(ROOT / "tests/consumer/polygons", f"-DCMAKE_PREFIX_PATH={self.install()}")
        for program in ("consumer", "properties"):
            self.assertEqual(set(self.call(self.folder / "b" / program).stdout.splitlines()), {"right"})

    def test_candidates_with_each_form_of_answer(self):
        folder = ROOT / "tests/consumer/candidates"
        self.call("cc", "-shared", "-fPIC", "-I", BUILD / "include", folder / "library.c", "-o", "libmine.so", "-lm")
        for candidate, count, skipping in [(folder / "functions.cpp", 9, "gap"), ("./libmine.so", 4, "in_reach")]:
            functions = self.check(candidate, "--cases", 300 * count)["functions"]
            self.assertEqual(len(functions), count)
            self.assertEqual([f["name"] for f in functions if f.get("skipped")], [skipping])

    def test_but_for_the_index_the_library_calls_nothing_that_could_allocate_or_throw(self):
        [archive] = self.install().glob("**/libnearhit_fast.a")
        index = {f"{source.name}.o" for source in (ROOT / "fast/src/index").glob("*.cpp")}
        needed, defined = set(), set()
        for line in self.call("nm", "-A", "-P", archive).stdout.splitlines():
            member, name, kind = re.match(r".*\[(.*)\]: (\S+) (\S)", line).groups()
            if member not in index:
                (needed if kind == "U" else defined).add(name)
        outside = needed - defined
        self.assertTrue(needed)
        arithmetic = {"sin", "cos", "sincos", "__divti3"}
        runtime = {"memset", "memcpy", "__stack_chk_fail", "_GLOBAL_OFFSET_TABLE_", "__gxx_personality_v0"}
        type_info = {name for name in outside if name.startswith("_ZTVN10__cxxabiv1")}
        # For a large hull or overlay. index_memory_test shows which calls do not get there.
        arrays = {"_Znam", "_ZdaPv", "__cxa_throw_bad_array_new_length", "_Unwind_Resume", "_ZSt9terminatev", "memmove"}
        self.assertLessEqual(outside, arithmetic | runtime | type_info | arrays)

    @slow
    def test_the_example_project_passes_and_then_catches_a_bug(self):
        shutil.copytree(ROOT / "tests/example", self.folder / "game")
        self.build("game", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.assertIn("0 tests failed out of 2", self.call("ctest", "--test-dir", "b").stdout)
        self.write("game/game.hpp", self.read("game/game.hpp").replace("<=", ">"))
        self.build("game")
        output = self.call("ctest", "--test-dir", "b", "--output-on-failure", status=8).stdout
        for words in ("2 tests failed out of 2", "WRONG", "edge: said miss, but the shapes touch", "Falsifiable"):
            self.assertIn(words, output)

    @unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
    def test_the_harness_is_an_ordinary_fuzz_target(self):
        prefix = self.install()
        [harness] = prefix.glob("**/libnearhit_harness.so")
        for test, status in [("x * x + y * y <= r * r", 0), ("x * x + y * y < r * r", 77)]:
            self.call(
                "clang++",
                "-std=c++20",
                "-fsanitize=fuzzer",
                "-I",
                prefix / "include",
                self.circles("mine.cpp", test=test),
                harness,
                "-o",
                "target",
            )
            run = self.call(
                "./target", "-runs=5000", "-seed=1", status=status, env={"LD_LIBRARY_PATH": str(harness.parent)}
            )
        self.assertIn("nearhit: edge: hits fails on circle", run.stderr)
