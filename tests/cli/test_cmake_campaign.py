"""The campaign that nearhit_add_check registers, in a project that is built with g++."""

import json
import re
import shutil
import unittest

from support import BUILD, ROOT, Scratch, failing, slow

PROJECT = """cmake_minimum_required(VERSION 3.22)
project(game C CXX)
enable_testing()
set(CMAKE_CXX_FLAGS "-O1 -Werror -Wlogical-op")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_SOURCE_DIR}/lib")
%s
nearhit_add_check(walls SOURCES candidate.cpp "second part.cpp" LIBRARIES physics QUERY circle-circle CASES 2000
  CAMPAIGN 2 CORPUS "the corpus" %s ARGS --threads 1 --touching either --shard=1/1)
add_subdirectory("the engine")
"""
ENGINE = """find_package(Threads REQUIRED)
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE "SLOTS=${SLOTS}")
add_library(table SHARED table.c)
target_link_libraries(table PRIVATE settings Threads::Threads)
target_link_options(table PRIVATE LINKER:--no-undefined)
add_library(physics STATIC physics.cpp)
target_include_directories(physics PUBLIC "the headers")
target_precompile_headers(physics PRIVATE <vector>)
target_link_libraries(physics PRIVATE settings $<BUILD_INTERFACE:table>)
"""
FILES = {
    "candidate.cpp": """#include <nearhit/candidate.hpp>
        bool hits(nearhit::Circle a, nearhit::Circle b);
        NEARHIT_CANDIDATE(hits);""",
    "second part.cpp": """#include <nearhit/shapes.hpp>
        #include "physics.hpp"
        bool hits(nearhit::Circle a, nearhit::Circle b) {
          return meet(a.center.x - b.center.x, a.center.y - b.center.y, a.radius, b.radius);
        }""",
    "the engine/CMakeLists.txt": ENGINE,
    "the engine/the headers/physics.hpp": "bool meet(double x, double y, double r, double s);",
    "the engine/table.c": "double slot(const double* table, int new) { return table[new % SLOTS]; }",
    "the engine/physics.cpp": """#include "physics.hpp"
        #include <vector>
        extern "C" double slot(const double* table, int index);
        bool meet(double x, double y, double r, double s) {
          const std::vector<double> table(SLOTS);
          volatile double read = slot(table.data(), 1);
          /* bug */
          return x * x + y * y <= (r + s) * (r + s) + 0 * (read != 0);
        }""",
}
FIND = "find_package(nearhit REQUIRED COMPONENTS kit)"
MAGIC = "if (r == 317 && s == 211) return x * x + y * y > (r + s) * (r + s);"


class Project(Scratch):
    def configure(self, text, status=0):
        for name, content in {**FILES, "CMakeLists.txt": text}.items():
            self.write(f"a game/{name}", content)
        self.call("cmake", "--install", BUILD, "--prefix", "the prefix")
        flags = [f"-DCMAKE_PREFIX_PATH={self.folder}/the prefix", "-DCMAKE_CXX_COMPILER=g++", "-DSLOTS=4"]
        return self.call("cmake", "-S", "a game", "-B", "b", *flags, status=status)

    def ctest(self, *words, status=0):
        return self.call("ctest", "--test-dir", "b", "--output-on-failure", "--no-tests=error", *words, status=status)


@unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
class Campaigns(Project):
    def plant(self, bug):
        self.write("a game/the engine/physics.cpp", FILES["the engine/physics.cpp"].replace("/* bug */", bug))
        self.call("cmake", "--build", "b", "--target", "walls", "--parallel", 2)

    def found(self):
        self.ctest("-L", "campaign", status=8)
        return failing(self.result("b/walls-campaign-report"))

    @slow
    def test_bugs_inside_libraries_are_found(self):
        self.configure(PROJECT % (FIND, ""))
        self.plant(MAGIC)
        archive = (self.folder / "a game/lib/libphysics.a").read_bytes()
        self.ctest("-LE", "campaign")
        [finding] = self.found()
        self.assertEqual([finding["case"][shape]["circle"][2] for shape in "ab"], [317, 211])
        self.assertEqual((self.folder / "a game/lib/libphysics.a").read_bytes(), archive)
        # The corpus now holds the counterexample, so the plain check fails too.
        self.ctest("-LE", "campaign", status=8)

        self.plant("if (s == 0) read = table.data()[SLOTS];")
        self.ctest("-LE", "campaign")
        self.assertRegex(self.found()[0]["headline"], "heap-buffer-overflow .*physics")

    def test_a_baseline_accepts_what_it_knows(self):
        self.configure(PROJECT % (FIND, "BASELINE accepted.json"))
        self.plant("if (s == 0) return false;")
        self.call("cmake", "--build", "b", "--target", "walls-update-baseline")
        self.ctest()
        self.assertTrue(self.result("b/walls-campaign-report")["findings"])

    @slow
    def test_with_nearhit_fetched(self):
        self.call("tar", "-cf", "kit.tar", "-C", ROOT, "CMakeLists.txt", "fast", "reference", "oracle", "fuzz", "cli")
        fetch = f"""set(NEARHIT_KIT ON)
            include(FetchContent)
            FetchContent_Declare(nearhit URL "{self.folder}/kit.tar")
            FetchContent_MakeAvailable(nearhit)"""
        project = (PROJECT % (fetch, "")).replace(" -Werror -Wlogical-op", "")
        project = project.replace("CAMPAIGN 2", "CAMPAIGN 20")  # this kit is built at -O1, and runs beside the zoo
        self.configure(project.replace("physics QUERY", "physics nearhit::fast QUERY"))
        self.call("cmake", "--build", "b", "--target", "nearhit_program", "--parallel", 2)
        self.plant(MAGIC)
        (self.folder / "kit.tar").unlink()  # so that the second build cannot fetch it again
        self.assertEqual({f["verdict"] for f in self.found()}, {"wrong"})


class SetUp(Project):
    def test_each_flag_that_only_check_has_is_left_out(self):
        options = [dict(re.findall(r"^ +(--[\w-]+)( \S)?", self.nearhit(command, "--help").stdout, re.M))
                   for command in ("check", "fuzz")]
        only = [f"{flag} {'x' if value else ''}" for flag, value in options[0].items()
                if flag not in {*options[1], "--exec", "--callable", "--lang"}]
        self.assertIn("--threads x", only)
        self.configure((PROJECT % (FIND, "")).replace("ARGS", f"ARGS {' '.join(only)}"))
        [test] = json.loads(self.ctest("-L", "campaign", "--show-only=json-v1").stdout)["tests"]
        words = test["command"][test["command"].index("fuzz") + 1:]
        self.assertEqual(words[::2], ["--time", "--out", "--touching", "--query", "--corpus"])

    def test_mistakes_are_named(self):
        project = PROJECT % (FIND, "")
        for text, words in [
            (project.replace("CAMPAIGN 2", "CAMPAIGN soon"), "'soon'"),
            (re.sub("SOURCES .* QUERY", "EXEC cat QUERY", project), "needs SOURCES"),
        ]:
            self.assertIn(words, " ".join(self.configure(text, status=1).stderr.split()))
        self.configure(project.replace("enable_testing()", "enable_testing()\nset(NEARHIT_CLANG no-such-clang)"))
        self.assertIn("'no-such-clang' was not found", self.ctest("-L", "campaign", status=8).stdout)

    @unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
    def test_a_project_that_insists_on_its_compiler_is_refused(self):
        self.configure("set(CMAKE_CXX_COMPILER g++)\n" + PROJECT % (FIND, ""))
        self.assertIn("sets CMAKE_CXX_COMPILER", " ".join(self.ctest("-L", "campaign", status=8).stdout.split()))
