"""The library's own types as a candidate's, and the versions of the C interface."""

import shutil
import unittest

from support import BUILD, ROOT, SANITIZED, Scratch, failing

OWN_TYPES = ROOT / "tests/zoo/own_types.cpp"
STEP = "Make each function a nearhit_function_v2, as 'nearhit new QUERY --lang c' shows"
VERSION_1 = """#include <nearhit/abi.h>
static const char* call(const double* a, const double* b, double r, double* answer) {
  *answer = a[0] == b[0] && a[1] == b[1];
  return 0;
}
const struct nearhit_function* nearhit_function_at(uint32_t index) {
  static const struct nearhit_function f = {
      NEARHIT_ABI_VERSION, NEARHIT_ANSWER_BOOLEAN, "same", "point-point", "f64", 0, 2, 2, call};
  return index == 0 ? &f : 0;
}
"""
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(old C CXX)
enable_testing()
find_package(nearhit REQUIRED COMPONENTS kit)
nearhit_add_check(old SOURCES old.c)
"""


@unittest.skipIf(SANITIZED, "it links the library into programs that have no sanitizer")
class OwnTypes(Scratch):
    def test_the_librarys_calls_pass_and_each_wrong_status_fails(self):
        result = self.check(OWN_TYPES, "--cxxflags=-O0 -Wall -Wextra -Werror", "--cases", 39 * 1500, status=1)
        names = [f["name"] for f in result["functions"]]
        self.assertEqual(len(names), 39)
        self.assertEqual({f["function"] for f in failing(result)}, {n for n in names if n.startswith("wrong::")})
        refusals = [f for f in failing(result) if f["function"].startswith("wrong::refuses")]
        self.assertEqual({f["verdict"] for f in refusals}, {"crash"})


class Versions(Scratch):
    def test_a_source_of_version_1_is_told_the_step_and_so_is_its_library(self):
        flags = ["-shared", "-fPIC", "-isystem", BUILD / "include", self.write("old.c", VERSION_1), "-o", "old.so"]
        self.assertIn(STEP, self.call("cc", *flags).stderr.replace("\\'", "'"))
        self.refused(["check", "old.so"], "old.so", "version 1", STEP)
        self.refused(["eval", "-", "--with", "old.so"], STEP, stdin='{"a": {"point": [0, 0]}, "b": {"point": [0, 0]}}')

    @unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
    def test_so_is_a_campaign(self):
        self.refused(["fuzz", self.write("old.cpp", VERSION_1)], STEP)

    def test_and_a_check_in_cmake(self):
        self.write("old.c", VERSION_1)
        self.write("CMakeLists.txt", PROJECT)
        self.call("cmake", "--install", BUILD, "--prefix", "prefix")
        self.call("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.call("cmake", "--build", "b")
        self.assertIn(STEP, self.call("ctest", "--test-dir", "b", "--output-on-failure", status=8).stdout)

    def test_a_source_of_version_2_builds_with_no_warning(self):
        source = ROOT / "tests/consumer/candidates/library.c"
        self.call("cc", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-I", BUILD / "include", source)
