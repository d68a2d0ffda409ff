"""The nearhit program, and what it says of its own queries and flags."""

import functools
import json
import subprocess
from pathlib import Path
from typing import Any

from . import _core

PROGRAM = Path(_core.__file__).with_name("bin") / "nearhit"


@functools.cache
def tables() -> Any:
    return json.loads(subprocess.run([PROGRAM, "list", "--json"], capture_output=True, check=True).stdout)
