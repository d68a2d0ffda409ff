"""Who may include whom, as the build enforces it."""

import json
import shlex
from pathlib import Path

from support import BUILD, ROOT, Scratch

HEADERS = {"fast": "nearhit/nearhit.hpp", "oracle": "oracle/oracle.hpp", "reference": "textbook/textbook.hpp"}


class Layers(Scratch):
    def seen_by(self, target):
        """The layers whose headers are on the target's include path."""
        commands = json.loads((BUILD / "compile_commands.json").read_text())
        words = shlex.split(next(c["command"] for c in commands if f"/{target}.dir/" in c["command"]))
        folders = [Path(word[2:]) for word in words if word.startswith("-I")]
        return {layer for layer, header in HEADERS.items() if any((folder / header).exists() for folder in folders)}

    def test_the_three_geometries_do_not_see_each_other(self):
        self.assertEqual(self.seen_by("nearhit_fast"), {"fast"})
        self.assertEqual(self.seen_by("nearhit_oracle"), {"oracle"})
        self.assertEqual(self.seen_by("nearhit_kit"), {"oracle"})
        self.assertEqual(self.seen_by("nearhit_builtin"), {"fast", "reference"})

    def test_a_stage_cannot_include_a_later_one(self):
        self.write("early/a.cpp", '#include "late/b.hpp"\n')
        self.write("late/b.hpp", "")
        for stages, status in (("late early", 0), ("early late", 1)):
            self.write(
                "CMakeLists.txt",
                f'cmake_minimum_required(VERSION 3.22)\nproject(p NONE)\ninclude("{ROOT}/fuzz/cmake/folders.cmake")\n'
                f"add_custom_target(t)\nnearhit_add_stages(t {stages})\n",
            )
            said = self.call("cmake", "-B", "b", status=status).stderr
        self.assertIn("includes a later stage", " ".join(said.split()))
