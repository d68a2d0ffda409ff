import re
import signal

from support import BUILD, HANG, ROOT, Scratch, failing, numbers, processes_with

FEW = ["--cases", 3000]


class Native(Scratch):
    def test_it_may_print_have_a_main_and_change_the_rounding(self):
        source = self.circles("noisy.cpp", 'std::puts("1"); std::fputs("0", stderr); std::fesetround(FE_UPWARD);')
        self.write("noisy.cpp", "#include <cfenv>\n" + self.read(source) + "int main() { return 9; }")
        self.check(source, *FEW)

    def test_flags_are_used_and_recorded(self):
        self.write("my headers/factor.h", "double factor();")
        self.write("factor.cpp", "double factor() { return FACTOR; }")
        source = self.circles("a.cpp", test="x * x + y * y <= factor() * r * r")
        for factor, status in [(1, 0), (2, 1)]:
            result = self.check(
                source,
                *FEW,
                "--cxxflags",
                f"-I'my headers' -include factor.h -DFACTOR={factor}",
                "--ldflags",
                "factor.cpp",
                status=status,
            )
            self.assertIn(f"-DFACTOR={factor}", result["candidate"]["build"])

    def test_crashes_and_hangs_are_findings_with_their_case(self):
        for code, verdict, words in [
            ("std::abort();", "crash", "SIGABRT"),
            ("std::exit(0);", "crash", "status 0"),
            ('throw std::runtime_error("no radius");', "crash", "no radius"),
            (HANG, "hang", "no answer"),
        ]:
            with self.subTest(code):
                [finding] = failing(
                    self.check(self.circles("a.cpp", f"if (b.radius == 0) {{ {code} }}"), "--timeout", 0.5, status=1)
                )
                self.assertEqual((finding["verdict"], finding["case"]["b"]["circle"][2]), (verdict, 0))
                self.assertIn(words, finding["headline"])
                self.assertLessEqual(max(map(abs, numbers(finding["case"]))), 3)

    def test_set_up_errors(self):
        self.refused(["check", self.write("a.cpp", "int x = oops;")], "does not compile", "oops")
        self.refused(["check", self.write("a.cpp", "int x;")], "registers no function", "NEARHIT_CANDIDATE")
        self.refused(
            [
                "check",
                self.write("a.cpp", "#include <nearhit/candidate.hpp>\nbool f(int, int);\nNEARHIT_CANDIDATE(f);"),
            ],
            "nearhit shapes",
        )
        self.refused(
            ["check", self.write("a.cpp", "#include <cstdlib>\nint x = (std::abort(), 1);")], "did not start", "SIGABRT"
        )
        self.refused(["check", self.circles("a.cpp"), "--query", "box-box"], "no function for box-box", "hits")
        self.refused(["check", "a.cpp", "--compiler", "no-such-compiler"], "no-such-compiler", "hint")
        self.refused(["check", self.write("a.so", "text")], "a.so", "did not start")
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_a_library_is_held_to_the_interface(self):
        source = self.nearhit("new", "circle-box", "--lang", "c").stdout
        for old, new, words in [
            ("{2, 2, ", "{7, 2, ", "abi_version 7"),
            ("{2, 2, ", "{2, 1, ", "NEARHIT_ANSWER_STRUCT"),
            ('"circle-box"', '"circle-bx"', "circle-box"),
            ("* nearhit_function_at", "* other", "nearhit_function_at"),
        ]:
            self.call("cc", "-shared", "-fPIC", self.write("a.c", source.replace(old, new)), "-o", "a.so", "-lm")
            self.refused(["check", "a.so"], words)

    def test_the_candidate_header_is_light(self):
        source = self.write("a.cpp", "#include <nearhit/candidate.hpp>\n")
        headers = self.call("c++", "-std=c++20", "-M", "-I", BUILD / "include", source).stdout
        self.assertNotRegex(headers, r"CGAL|boost|gmp|/vector\b|/string |iostream")
        library = {header.name for header in (ROOT / "fast/include/nearhit").glob("*.hpp")}
        self.assertEqual(set(re.findall(r"include/nearhit/(\w+\.hpp)", headers)) & library, set())
        names = "struct Ray {} a; struct Polygon {} b; struct Sweep {} c; struct Contact {} d; struct Side {} e;"
        self.write("a.cpp", f"#include <nearhit/candidate.hpp>\nnamespace nearhit {{ {names} }}")
        self.call("c++", "-std=c++20", "-fsyntax-only", "-I", BUILD / "include", source)


class Programs(Scratch):
    def test_answers_in_any_letter_case(self):
        self.check(*self.program(test="str(x * x + y * y <= r * r).upper() + '\\r'"), *FEW)

    def test_crashes_hangs_and_skipped_answers_are_pinned_on_their_case(self):
        for code, verdict in [("1 / 0", "crash"), ("time.sleep(100)", "hang"), ("continue", "hang")]:
            with self.subTest(code):
                [finding] = failing(self.check(*self.program(f"if br == 0: {code}"), "--timeout", 0.5, "--threads", 1,
                                               status=1))
                self.assertEqual((finding["verdict"], finding["case"]["b"]["circle"][2]), (verdict, 0))
                self.assertTrue(self.result()["functions"][0]["stopped_early"])

    def test_set_up_errors(self):
        query = ["check", "--timeout", 0.5, "--query", "circle-circle", "--exec"]
        self.refused([*query, "no-such-program"], "no-such-program", "not found", "hint")
        self.refused([*query, "echo 1"], "answered once")
        self.refused([*query, "yes 1"], "more lines")
        self.refused(["check", *self.program("import no_such_module")], "no_such_module")
        self.refused(["check", *self.program(flush=False), "--timeout", 0.5], "flush")
        self.refused(["check", *self.program("if br == 0: print('debug:', r)")], "debug:", "standard error")
        self.refused(["check", *self.program("print(1, flush=True)")], "more lines")
        self.refused(["check", "--exec", "cat"], "--query")
        self.assertFalse((self.folder / "nearhit-report").exists())

    def test_no_child_outlives_the_run(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            words = self.program("os.fork() or time.sleep(1000); open('started', 'w'); time.sleep(1000)")
            run = self.start("check", *words, "--timeout", 1000)
            self.wait_until((self.folder / "started").exists, "the candidate")
            run.send_signal(number)
            self.assertIn(run.wait(), (128 + number, -number))
            self.wait_until(lambda: not processes_with(str(self.folder)), "the children to end")
            (self.folder / "started").unlink()
