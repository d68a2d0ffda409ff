"""The starters in Rust, Java, C#, Go and Lua, which have one form for every query."""

import atexit
import functools
import json
import math
import random
import re
import shutil
import struct
import subprocess
import tempfile
import unittest

from support import Scratch, failing, slow

# Between them: every form of shape, operand and answer.
QUERIES = [
    ("circle-box", "f64"),
    ("polygon-polyline-within", "i32"),
    ("point-line-closest", "f32"),
    ("point-polygon-locate", "f64"),
    ("circle-box-manifold", "f32"),
    ("box-index", "f32"),
    ("segment-pairs", "f64"),
    ("circle-move", "f32"),
    ("box-move", "f64"),
]
SWEEP = "polygon-polyline-sweep"
RINGS = [[0, 0, 9, 0, 0, 9], [1, 1, 1, 2, 2, 1]]
ECHO = "segment-segment-closest"


def hard_numbers(code, count):
    """Floats for the struct code 'f', or doubles for 'd': the edges of the format, and then random bits."""
    numbers = [0.0, 0.1, -1 / 3, 3.0, 1e15, 1e16, 1e23, 2.0**-149, 2.0**-126, 3.4028234663852886e38, 2.0**63, 1e-5]
    if code == "d":
        numbers += [5e-324, -2.225073858507201e-308, 2.2250738585072014e-308, 1.7976931348623157e308, 2.0**53 + 2]
        numbers += [0.6822871999174, 0.84551240822557006]  # hard for old C# runtimes
    numbers = [struct.unpack(code, struct.pack(code, number))[0] for number in numbers]
    chance = random.Random(1)
    while len(numbers) < count:
        numbers += filter(math.isfinite, struct.unpack(code, chance.randbytes(struct.calcsize(code))))
    return numbers


@functools.cache
def german_locale():
    """A folder for LOCPATH."""
    folder = tempfile.mkdtemp(prefix="nearhit-locale-")
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", f"{folder}/de_DE"], check=True)
    return folder


class CompiledStarter:
    """A language gives `language`, `build`, `body`, which acts by the move's dx, and `echo`, which returns a."""

    def starter(self, query, precision):
        return self.nearhit("new", query, "--precision", precision, "--lang", self.language).stdout

    def filled(self, query, precision, code):
        return re.sub(r"(//|--) Put your code here.*", code, self.starter(query, precision))

    def test_it_runs_as_it_is(self):
        sources = [self.starter(*query) for query in QUERIES]
        for query, source, command in zip(QUERIES, sources, self.build(sources)):
            options = re.search("nearhit check (.*) --exec", source)[1].split()
            result = self.check(*options, "--exec", command, "--cases", 100, "--threads", 1, status=1)
            self.assertEqual({(f["query"], f["precision"]) for f in failing(result)}, {query})
            self.assertFalse({f["verdict"] for f in result["findings"]} & {"crash", "hang"})
            # A mover that makes every move whole shows these only if its line is misread.
            self.assertFalse({f["symptom"] for f in result["findings"]} & {"too-far", "cut-move"})

    def test_arguments_arrive_and_every_answer_leaves(self):
        [command] = self.build([self.filled(SWEEP, "f32", self.body)])
        case = {"a": {"polygon": RINGS}, "b": {"polyline": [20, 1, 21, 0.1]}, "query": SWEEP, "precision": "f32"}
        cases = "".join(json.dumps({**case, "move": [dx, 7]}) + "\n" for dx in range(-1, -6, -1))
        run = self.nearhit("eval", "-", "--query", SWEEP, "--exec", command, stdin=cases, status=None)
        lines = run.stdout.replace("-nan", "nan").splitlines()
        self.assertEqual(lines, ["error", "none", "skip", "nan inf -inf", "2 0.10000000149011612 7"])
        self.assertIn("two lines", run.stderr)

    def test_hard_numbers_come_back(self):
        commands = self.build([self.filled(ECHO, precision, self.echo) for precision in ("f64", "f32")])
        for command, precision, code in zip(commands, ("f64", "f32"), "df"):
            numbers = hard_numbers(code, 4000)
            shapes = [{"segment": numbers[i:i + 4]} for i in range(0, len(numbers), 4)]
            cases = "\n".join(json.dumps({"a": s, "b": s, "query": ECHO, "precision": precision}) for s in shapes)
            run = self.nearhit("eval", "-", "--query", ECHO, "--exec", command, stdin=cases)
            back = list(map(float, run.stdout.split()))
            self.assertEqual([pair for pair in zip(numbers, back, strict=True) if pair[0] != pair[1]], [])


class Localized(CompiledStarter):
    """All of it where a half is 0,5. `probe` fails with the text `german`, and the sign of a's first number."""

    german = "0,5"

    def setUp(self):
        super().setUp()
        self.env.update(LOCPATH=german_locale(), LC_ALL="de_DE")

    def test_the_locale_is_german_and_zero_keeps_its_sign(self):
        [command] = self.build([self.filled(ECHO, "f64", self.probe)])
        run = self.call("sh", "-c", command, stdin="-0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n")
        self.assertRegex(run.stdout, f"^error .*{self.german} negative\nerror .*{self.german} positive\n$")


@slow
@unittest.skipUnless(shutil.which("rustc"), "rustc is not installed")
class Rust(CompiledStarter, Scratch):
    language = "rust"
    echo = "if a == b { return Ok(a.to_vec()); }"
    body = r"""match motion[0] as i32 {
        -1 => panic!("two\\nlines"),
        -2 => return Ok(None),
        -3 => return Err(Skip),
        -4 => return Ok(Some(vec![Real::NAN, Real::INFINITY, -Real::INFINITY])),
        -5 => return Ok(Some(vec![a[1][2][0], b[1][1], motion[1]])),
        _ => {}
    }"""

    def build(self, sources):
        for i, source in enumerate(sources):
            self.call("rustc", "-D", "warnings", self.write(f"mine{i}.rs", source), "-o", f"mine{i}")
        return [f"./mine{i}" for i in range(len(sources))]


@slow
@unittest.skipUnless(shutil.which("javac"), "javac is not installed")
class Java(CompiledStarter, Scratch):
    language = "java"
    echo = "if (a.length == 4) return new double[] {a[0], a[1], a[2], a[3]};"
    body = r"""System.out.println("a library's chatter");
    if (move[0] == -1) throw new IllegalStateException("two\\nlines");
    if (move[0] == -2) return null;
    if (move[0] == -3) throw new Skip();
    if (move[0] == -4) return new double[] {Double.NaN, 1 / 0.0, -1 / 0.0};
    if (move[0] == -5) return new double[] {a[1][2][0], b[1][1], move[1]};"""

    def build(self, sources):
        files = [self.write(f"Mine{i}.java", s.replace("class Mine", f"class Mine{i}")) for i, s in enumerate(sources)]
        self.call("javac", "-Xlint:all", "-Werror", *files)
        return [f"java -cp . Mine{i}" for i in range(len(sources))]


@slow
@unittest.skipUnless(shutil.which("mcs"), "mcs is not installed")
class Mono(Localized, Scratch):
    language = "csharp"
    echo = "if (a.Length == 4) return new double[] { a[0], a[1], a[2], a[3] };"
    probe = """if (a[1] == 0) throw new Exception(0.5 + (1 / a[0] < 0 ? " negative" : " positive"));"""
    body = r"""Console.WriteLine("a library's chatter");
    if (move[0] == -1) throw new InvalidOperationException("two\\nlines");
    if (move[0] == -2) return null;
    if (move[0] == -3) throw new Skip();
    if (move[0] == -4) return new double[] { double.NaN, 1 / 0.0, -1 / 0.0 };
    if (move[0] == -5) return new double[] { a[1][2][0], b[1][1], move[1] };"""

    def build(self, sources):
        for i, source in enumerate(sources):
            self.call("mcs", "-r:System.Numerics", "-langversion:4", "-warnaserror", self.write(f"mine{i}.cs", source))
        return [f"mono mine{i}.exe" for i in range(len(sources))]


@slow
@unittest.skipUnless(shutil.which("dotnet"), "dotnet is not installed")
class Dotnet(Localized, Scratch):
    language, echo, probe, body = Mono.language, Mono.echo, Mono.probe, Mono.body

    def build(self, sources):
        self.env.update(DOTNET_CLI_TELEMETRY_OPTOUT="1", DOTNET_CLI_HOME=str(self.folder))
        self.call("dotnet", "new", "console", "-n", "mine", "--no-restore", "--no-update-check")
        for i, source in enumerate(sources):
            self.write("mine/Program.cs", source)
            # It needs no package, so an empty folder will do as their source.
            flags = ["-warnaserror", "--disable-build-servers", "--source", self.folder / "tmp"]
            self.call("dotnet", "build", "mine", "-o", f"out{i}", *flags)
        return [f"dotnet out{i}/mine.dll" for i in range(len(sources))]


@slow
@unittest.skipUnless(shutil.which("go"), "go is not installed")
class Go(CompiledStarter, Scratch):
    language = "go"
    echo = "if len(a) == 4 {\n\t\treturn a, nil\n\t}"
    body = r"""fmt.Println("a library's chatter")
\tswitch zero := move[1] - 7; move[0] {
\tcase -1:
\t\tpanic("two\\nlines")
\tcase -2:
\t\treturn nil, nil
\tcase -3:
\t\treturn nil, errSkip
\tcase -4:
\t\treturn []Real{zero / zero, 1 / zero, -1 / zero}, nil
\tcase -5:
\t\treturn []Real{a[1][2][0], b[1][1], move[1]}, nil
\t}"""

    def build(self, sources):
        self.write("go.mod", "module mine\n")
        files = [self.write(f"mine{i}/main.go", source) for i, source in enumerate(sources)]
        self.assertEqual(self.call("gofmt", "-d", *files).stdout, "")
        self.call("go", "vet", "./...")
        self.call("go", "build", "-o", "out/", "./...")
        return [f"out/mine{i}" for i in range(len(sources))]


class Written(Scratch):
    """Only Lua's starter is run without --full, since the others need large toolchains."""

    def test_each_has_its_command_and_a_place_for_the_code(self):
        for language in ("rust", "java", "csharp", "go"):
            source = self.nearhit("new", SWEEP, "--lang", language).stdout
            self.assertRegex(source, f"(?s)nearhit check --query {SWEEP} --exec .*Put your code here")


class LuaStarter(Localized):
    language = "lua"
    echo = "do return a[1], a[2], a[3], a[4] end"
    probe = """error(os.date("!%A", 0) .. (1 / a[1] < 0 and " negative" or " positive"))"""
    german = "Donnerstag"  # since LuaJIT prints numbers by itself
    body = r"""print("a library's", nil) io.write("more ") io.stdout:write("chatter\\n")
    if move[1] == -1 then error("two\\nlines") end
    if move[1] == -2 then return nil end
    if move[1] == -3 then return "skip" end
    if move[1] == -4 then return 0 / 0, math.huge, -math.huge end
    if move[1] == -5 then return a[2][3][1], b[2][2], move[2] end"""

    def build(self, sources):
        for i, source in enumerate(sources):
            self.write(f"mine{i}.lua", source)
        return [f"""{self.runner} -e 'assert(os.setlocale(""))' mine{i}.lua""" for i in range(len(sources))]

    def test_whole_numbers_do_not_wrap_around(self):
        [command] = self.build([self.filled("point-point-distance", "f64", "do return a[1] * b[1] end")])
        self.assertEqual(float(self.call("sh", "-c", command, stdin="4294967296 0 4294967296 0\n").stdout), 2.0**64)


@unittest.skipUnless(shutil.which("luajit"), "luajit is not installed")
class LuaJit(LuaStarter, Scratch):
    runner = "luajit"


@slow
@unittest.skipUnless(shutil.which("lua5.1"), "lua5.1 is not installed")
class Lua51(LuaStarter, Scratch):
    runner = "lua5.1"


@slow
@unittest.skipUnless(shutil.which("lua5.4"), "lua5.4 is not installed")
class Lua54(LuaStarter, Scratch):
    runner = "lua5.4"
