"""action.yml and its script. NEARHIT_FROM_GIT=1 adds a whole build."""

import functools
import hashlib
import http.server
import os
import platform
import shlex
import shutil
import threading
import unittest
from pathlib import Path

from runner import Runner
from support import NEARHIT, REPORT_FILES, ROOT, slow

# It records its arguments and the corpus that it finds, and becomes the program.
RECORDER = f"""#!/bin/bash
printf '%s\\0' "$@" > arguments
: > corpus-found
for word; do
  [[ $last != --corpus ]] || ls "$word" > corpus-found || exit 9
  last=$word
done
exec {shlex.quote(NEARHIT)} "$@"
"""
QUICK = "--query segment-segment-within --precision f64 --cases 300"


class Releases(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(Path(self.path).suffix)
        if "/forbidden/" in self.path:
            self.send_error(403)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Action(Runner):
    def setUp(self):
        super().setUp()
        self.script("top/bin/nearhit", RECORDER)
        version = self.nearhit("--version").stdout.split()[1]
        self.tarball = f"owner/nearhit/releases/download/v1/nearhit-{version}-{platform.machine()}.tar.gz"
        self.write(self.tarball, "")
        self.call("tar", "-czf", self.tarball, "top")
        self.checksum = hashlib.sha256((self.folder / self.tarball).read_bytes()).hexdigest()
        self.write(f"{self.tarball}.sha256", f"{self.checksum}  {Path(self.tarball).name}\n")
        self.server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Releases, directory=self.folder))
        self.server.asked = []
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.server_url = f"http://127.0.0.1:{self.server.server_port}"
        # No test installs anything.
        self.env["PATH"] = f"{self.folder}/tools:{self.env['PATH']}"
        self.script("tools/apt-get", '#!/bin/sh\necho "$@" >> installed\n')
        self.script("tools/sudo", '#!/bin/sh\nexec "$@"\n')
        self.write("installed", "")

    def script(self, name, text):
        Path(self.write(name, text)).chmod(0o755)

    def arguments(self):
        return self.read("arguments").split("\0")[:-1]

    def copy_source(self):
        self.action = shutil.copytree(ROOT, self.folder / "action", ignore=shutil.ignore_patterns(".git", "build"))

    def test_the_release_is_fetched_once_and_the_job_has_the_status_and_the_report(self):
        for candidate, status, verdict in [("fast", 0, "PASSED"), ("published", 1, "FAILED")]:
            job = self.job(status, ref="v1", candidate=candidate, args=QUICK)
            self.assertIn(verdict, job.summary)
            self.assertEqual(list(job.artifacts.values()), [REPORT_FILES])
        self.assertEqual(self.server.asked, [".sha256", ".gz", ".sha256"])
        self.assertEqual(self.read("installed"), "")

    def test_an_earlier_report_is_never_posted(self):
        self.job(tarball=self.tarball, candidate="fast", args=QUICK)
        self.write("nearhit-report/summary.md", "PASSED")
        for mistake in ({"baseline": "absent.json"}, {"mode": "soak"}):
            job = self.job(2, same_job=True, tarball=self.tarball, candidate="fast", **mistake)
            self.assertIn(*mistake.values(), job.log)
            self.assertEqual((job.summary[:23], job.artifacts), ("nearhit wrote no report", {}))

    def test_text_stays_text(self):
        odd = "it's $(touch ran) `touch ran` *.cpp"
        args = f"""--cxxflags "{odd}"\n--exec 'a "b"  c;' '' $HOME\\ x"""
        self.job(2, tarball=self.tarball, candidate=odd, baseline=odd, name=f"{odd}\nwork=/", args=args)
        self.assertEqual(self.arguments()[:4], ["check", odd, "--baseline", odd])
        self.assertEqual(self.arguments()[-6:], ["--cxxflags", odd, "--exec", 'a "b"  c;', "", "$HOME x"])
        self.assertFalse((self.folder / "ran").exists())
        self.assertIn("close each quote", self.job(2, tarball=self.tarball, args="--exec 'open").log)

    def test_a_tarball_that_is_not_vouched_for_is_never_run(self):
        url = f"{self.server_url}/{self.tarball}"
        self.write(f"{self.tarball}.sha256", "0" * 64)
        for inputs, cause in [
            ({"ref": "v1"}, "should have 0000"),
            ({"tarball": self.tarball}, "should have 0000"),
            ({"tarball": url, "sha256": "1" * 64}, "should have 1111"),
            ({"tarball": url, "sha256": "abc"}, "64 hexadecimal"),
            ({"tarball": f"{url}x"}, "give the tarball's checksum"),
            ({"tarball": f"{url}x", "sha256": self.checksum}, "no such tarball"),
            ({"tarball": "absent.tar.gz"}, "no such tarball"),
            ({"ref": "forbidden"}, "HTTP status 403"),
        ]:
            self.assertIn(cause, self.job(2, candidate="fast", **inputs).log)
        self.assertEqual((self.cache, (self.folder / "arguments").exists()), ({}, False))
        self.job(tarball=url, sha256=self.checksum.upper(), candidate="fast", args=QUICK)

    def test_a_campaign_gets_clang_and_its_defaults_and_keeps_its_corpus_after_a_failure(self):
        self.script("tools/clang++", "#!/bin/sh\nexit 1\n")
        self.job(2, tarball=self.tarball, mode="fuzz", candidate="fast", baseline="a.json", time=7, args="--seed=5")
        self.assertIn("clang libclang-rt-dev", self.read("installed"))
        self.assertRegex(" ".join(self.arguments()), r"^fuzz fast --baseline a.json .* --time 7 --jobs \d+ --minimize")
        self.assertEqual([word for word in self.arguments() if "--seed" in word], ["--seed=5"])
        self.assertEqual(sum("corpus" in key for _, key in self.cache), 1)

    @slow
    def test_a_check_gets_the_corpus_of_its_own_campaign(self):
        self.circles("mine.cpp", test="x * x + y * y <= r")
        self.circles("mine.cpp-2.cpp")
        self.assertIn("FAILED", self.job(1, ref="v1", mode="fuzz", candidate="./mine.cpp", time=2).summary)
        saved = [file.name for (_, key), files in self.cache.items() if "corpus" in key for file in files]
        self.assertTrue(saved)
        for candidate, status, corpus in [("mine.cpp", 1, sorted(saved)), ("mine.cpp-2.cpp", 0, [])]:
            self.job(status, ref="v1", candidate=candidate, args="--cases 1000")
            self.assertEqual(sorted(self.read("corpus-found").split()), corpus)
        self.assertEqual((len(self.cache), self.read("installed")), (2, ""))

    @slow
    def test_a_baseline_gates_a_campaign_and_the_check_that_replays_it(self):
        mine = {"ref": "v1", "candidate": "mine.cpp", "baseline": "accepted.json"}
        self.circles("mine.cpp", test="x * x + y * y < r * r")
        self.nearhit("check", "mine.cpp", "--baseline", "accepted.json", "--update-baseline")
        self.job(mode="fuzz", time=2, **mine)
        self.job(**mine)
        self.circles("mine.cpp", test="x * x + y * y <= r")
        self.job(1, **mine)

    def test_without_a_release_each_version_of_the_source_is_built_once(self):
        self.copy_source()
        self.script("action/run", f'#!/bin/sh\necho >> builds && mkdir "$5" && cp {self.tarball} "$5"\n')
        for ref, change, builds in [("main", "", 1), ("", "", 1), ("main", "// new", 2)]:
            self.write("action/cli/new_file.cpp", change)
            self.job(ref=ref, candidate="fast", args=QUICK)
            self.assertEqual(len(self.read("builds")), builds)

    @slow
    @unittest.skipUnless(os.environ.get("NEARHIT_FROM_GIT"), "it builds everything again")
    def test_a_real_build(self):
        self.copy_source()
        self.circles("mine.cpp")
        self.assertIn("PASSED", self.job(ref="main", mode="fuzz", candidate="mine.cpp", time=2).summary)
