import re

from support import BUILD, ROOT, Scratch

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(Scratch):
    def test_the_examples_work(self):
        examples = [
            match for page in PAGES for match in re.findall(r"```cpp\n// (\S+)\n(.*?)```", page.read_text(), re.S)
        ]
        self.assertGreaterEqual(len(examples), 4)
        self.call("cmake", "--install", BUILD, "--prefix", "prefix")
        project = (
            "cmake_minimum_required(VERSION 3.22)\nproject(docs CXX)\nfind_package(nearhit REQUIRED COMPONENTS bulk)\n"
        )
        for name, code in examples:
            self.write(name, code)
            if "main()" in code:
                project += f"add_executable({name}.run {name})\ntarget_link_libraries({name}.run nearhit::bulk)\n"
            else:
                self.assertIn("WRONG", self.nearhit("check", name, "--cases", 2000, status=1).stdout)
        self.write("CMakeLists.txt", project)
        self.call("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.call("cmake", "--build", "b")
        for name, code in examples:
            if "main()" in code:
                self.call(f"b/{name}.run")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)  # a lambda looks like a link
            for target in re.findall(r"\]\(([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
