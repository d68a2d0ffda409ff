"""Takes the steps of action.yml as a hosted runner would, with folders for its cache and its artifacts."""

import itertools
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

from support import ROOT, Scratch

INPUTS, STEPS = (ROOT / "action.yml").read_text().split("\noutputs:")
DEFAULTS = {
    name: "".join(re.findall(r'^    default: "?([^"\n]*)', body, re.M))
    for name, body in re.findall(r"^  (\S+):\n((?:    .*\n)+)", INPUTS, re.M)
}


def steps():
    """The keys of each step, with those of `env` and `with` among them."""
    return [dict(re.findall(r"^ *([\w-]+): (.*)", step, re.M)) for step in STEPS.split("\n    - ")[1:]]


class Runner(Scratch):
    def setUp(self):
        super().setUp()
        self.cache = {}
        self.action = ROOT
        self.server_url = ""
        self.numbers = itertools.count(1)

    def job(self, status=0, ref="", same_job=False, **inputs):
        temp = self.folder / "runner temp"
        if not same_job:
            shutil.rmtree(temp, ignore_errors=True)
        number = str(next(self.numbers))
        variables = {
            "RUNNER_TEMP": str(temp),
            "GITHUB_ACTION_PATH": str(self.action),
            "GITHUB_SERVER_URL": self.server_url,
            "GITHUB_RUN_ID": number,
            "GITHUB_RUN_NUMBER": number,
            "GITHUB_STEP_SUMMARY": self.write("summary", ""),
            "no_proxy": "127.0.0.1",
        }
        context = {f"inputs.{name}": str(inputs.pop(name, default)) for name, default in DEFAULTS.items()}
        self.assertEqual(inputs, {})
        context |= {"github.action_repository": ref and "owner/nearhit", "github.action_ref": ref, "always()": "true"}
        job = SimpleNamespace(status=0, log="", artifacts={}, context=context)
        for step in steps():
            conditions = step["if"].split(" && ") if "if" in step else []
            if all(map(context.get, conditions)) and (job.status == 0 or "always()" in conditions):
                self.assertNotIn("${{", step.get("run", ""))
                step = {k: re.sub(r"\$\{\{ (\S+) }}", lambda m: context.get(m[1], ""), v) for k, v in step.items()}
                self.shell_step(job, step, variables) if "run" in step else self.service_step(job, step)
        self.assertEqual(job.status, status, job.log)
        job.summary = self.read("summary")
        return job

    def shell_step(self, job, step, variables):
        own = {name: value for name, value in step.items() if name.isupper()}
        env = variables | own | {"GITHUB_OUTPUT": self.write("output", "")}
        run = self.call("bash", "-e", "-o", "pipefail", "-c", step["run"], status=None, env=env)
        job.status = job.status or run.returncode
        job.log += run.stdout + run.stderr
        for line in self.read("output").splitlines():
            name, value = line.split("=", 1)
            job.context[f"steps.{step['id']}.outputs.{name}"] = value

    def service_step(self, job, step):
        path, service = Path(step["path"]), step["uses"].partition("@")[0]
        if service == "actions/upload-artifact":
            self.assertRegex(step["name"], r"^[\w.-]+$")
            job.artifacts[step["name"]] = sorted(file.name for file in path.iterdir())
        elif service == "actions/cache/save":
            files = path.iterdir() if path.is_dir() else [path]
            self.cache.setdefault((path, step["key"]), {file: file.read_bytes() for file in files})
        else:
            self.assertEqual(service, "actions/cache/restore")
            start = step.get("restore-keys", step["key"])
            found = [files for (place, key), files in self.cache.items() if place == path and key.startswith(start)]
            for file, content in (found[-1] if found else {}).items():
                self.write(file, content)
