"""The manual's examples, run as they are printed."""

import re
import subprocess
import sys

from conftest import code_blocks, run


def test_the_researchers_page_ends_in_a_rated_agent(tmp_path):
    # The first block installs what the tests already have.
    for language, code in code_blocks("research.md")[1:]:
        if language == "python":
            (tmp_path / re.match(r"# (\S+\.py)\n", code)[1]).write_text(code)
        elif language == "sh":
            subprocess.run(["bash", "-e", "-c", code], cwd=tmp_path, check=True)
    table = {row["name"]: row for row in run("league", "table", "--db", tmp_path / "ladder.db")["entrants"]}
    for name in "my-bot", "my-model":
        assert table[name]["elo"] > table["random"]["elo"] + 200
        assert not table[name]["forfeits"]


def test_the_reference_pages_run(tmp_path):
    for page in "python.md", "networks.md", "datasets.md":
        for language, code in code_blocks(page):
            if language == "python":
                subprocess.run([sys.executable, "-c", code], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)
            elif code.startswith("sandtable dataset"):
                subprocess.run(["bash", "-e", "-c", code], cwd=tmp_path, check=True)
