"""What earlier releases' manuals showed must still run."""

import os
import shutil
import subprocess

import pytest
from conftest import DOCS


@pytest.mark.parametrize("manual", sorted((DOCS.parent / "cmd/testdata/manual").iterdir()), ids=lambda path: path.name)
def test_the_programs_of_an_earlier_manual_run(manual, tmp_path):
    shutil.copytree(manual, tmp_path, dirs_exist_ok=True)
    variables = os.environ | {"CHECKOUT": str(DOCS.parent.resolve())}
    subprocess.run(["bash", "-x", "commands.sh"], cwd=tmp_path, env=variables, check=True)
