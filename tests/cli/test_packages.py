"""Each way to get the program, outside the checkout. NEARHIT_FROM_GIT=1 adds a whole build."""

import os
import shutil
import unittest

from support import BUILD, Scratch, slow

FETCHING_PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(user CXX)
include(FetchContent)
set(NEARHIT_KIT ON)
set(NEARHIT_INSTALL ON)
FetchContent_Declare(nearhit GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(nearhit)
enable_testing()
nearhit_add_check(mine SOURCES mine.cpp CASES 1000)
"""


@slow
@unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
class Packages(Scratch):
    def package(self, generator, ending):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "made")
        [file] = self.folder.glob(f"made/nearhit*.{ending}")
        return file

    def use(self, prefix):
        program = prefix.rename(self.folder / "moved prefix") / "bin/nearhit"
        self.assertEqual([path for path in program.parents[1].rglob("*") if path.is_symlink()], [])
        self.assertNotIn(str(BUILD), self.call("ldd", program, *program.parents[1].rglob("*.so")).stdout)
        mine = self.circles("mine.cpp", test="x * x + y * y <= r")
        self.assertIn("WRONG", self.call(program, "check", mine, "--cases", 1000, status=1).stdout)
        self.assertIn("WRONG", self.call(program, "fuzz", mine, "--time", 2, status=1).stdout)
        lines = self.write("lines.csv", "x1,y1,x2,y2\n0,0,1,0\n2,0,3,0\n9,9,9,8\n")
        rows = self.call(program, "group", lines, "--within", 1).stdout.split()
        self.assertEqual([row.split(",")[-1] for row in rows], ["group", "0", "0", "1"])

    def test_the_tarball(self):
        self.call("tar", "-xf", self.package("TGZ", "tar.gz"))
        [prefix] = self.folder.glob("nearhit-*")
        self.use(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "dpkg-dev is not installed")
    def test_the_deb(self):
        deb = self.package("DEB", "deb")
        for needed in ("c++-compiler", "libgmp", "libcpp-httplib", "libtbb"):
            self.assertIn(needed, self.call("dpkg-deb", "--field", deb, "Depends").stdout)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.use(self.folder / "root/usr")

    @unittest.skipUnless(os.environ.get("NEARHIT_FROM_GIT"), "it builds everything again")
    def test_a_build_from_a_git_url(self):
        self.write("CMakeLists.txt", FETCHING_PROJECT)
        self.circles("mine.cpp")
        self.call("cmake", "-B", "b", "-G", "Ninja", f"-DURL={self.repository()}")
        self.call("cmake", "--build", "b", "--parallel", 2)
        self.assertIn("0 tests failed out of 1", self.call("ctest", "--test-dir", "b").stdout)
        self.call("cmake", "--install", "b", "--prefix", "prefix")
        for folder in ("b", "repository"):
            shutil.rmtree(self.folder / folder)
        self.use(self.folder / "prefix")
