"""The recipes of docs/queries.md pass as they stand, and catch a slip in the function that they check."""

import re

import nearhit as nh
import pytest
from helpers import ROOT

RECIPES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.S))
SLIPS = {
    "iou.py": ("area(b) - shared)", "area(b))"),
    "pose.py": ("(point - position) * cmath.rect(1, -angle)", "(point - position) * cmath.rect(1, angle)"),
    "contains.py": ('(shapely.covers, "segment"', '(shapely.contains, "segment"'),
    "clipper.py": ("if s >= 0:", "if s > 0:"),
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe(name):
    exec(RECIPES[name], {})
    with pytest.raises(nh.CheckFailed):
        exec(RECIPES[name].replace(*SLIPS[name]), {})
