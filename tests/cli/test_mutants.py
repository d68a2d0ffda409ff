"""The kit's power on a sample of mutants. tests/tools/mutate.py makes the whole run."""

import re
import shutil
import sys

from support import BUILD, ROOT, Scratch, failing, slow

SAMPLE = 40


@slow
class Mutants(Scratch):
    def survivors(self, *words, status):
        """Each survivor's class, and how many mutants were killed."""
        tool = [sys.executable, "-B", ROOT / "tests/tools/mutate.py", "--sample", SAMPLE, "--effort", 20000]
        said = self.call(*tool, *words, status=status).stdout
        classes = {name: title for title, name in re.findall(r"^(\w[\w ]+): (\w+) ", said, re.M)}
        return classes, int(re.search(r"^\| all \| \d+ \| (\d+)", said, re.M)[1])

    def test_no_survivor_errs_and_the_second_opinion_flags_the_killed(self):
        survivors, killed = self.survivors(status=0)
        self.assertGreater(killed, SAMPLE / 2)
        self.assertTrue(survivors)

        unchecked, _ = self.survivors("--cases", 0, status=1)
        classes = [title for name, title in unchecked.items() if name not in survivors]
        self.assertEqual(len(classes), killed)
        self.assertNotIn("same answers as its original", classes)
        # The kit also kills for an exact touch, which is within the band.
        self.assertGreater(classes.count("ERRS BEYOND THE BAND"), 0.8 * killed)

    def test_a_normal_that_vanishes_with_a_tiny_radius_is_found_on_every_seed(self):
        zoo = shutil.copytree(ROOT / "tests/zoo", self.folder / "zoo")
        guarded = (zoo / "ray_parts.hpp").read_text()
        self.write("zoo/ray_parts.hpp", guarded.replace("radius > 0 && dot(out, out) > 0", "radius > 0"))
        source = zoo / "number_controls.cpp"
        self.call("c++", "-std=c++20", "-shared", "-fPIC", "-I", BUILD / "include", "-o", "zoo.so", source)
        words = ["zoo.so", "--function", "sweep_rounded_box<float>", "--cases", 20000]
        for seed in range(1, 4):
            found = failing(self.check(*words, "--seed", seed, status=1))
            self.assertIn("tiny-radius", [family for finding in found for family in finding["families"]])
