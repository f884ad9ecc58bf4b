"""The examples, run briefly."""

import subprocess
import sys

import pytest
from conftest import DOCS, run

pytest.importorskip("torch")


@pytest.mark.parametrize(
    ("example", "steps", "play"), [("ppo", 40_000, ""), ("alphazero", 5000, " --sims 0")], ids=["ppo", "alphazero"]
)
def test_an_example_learns_connect_four(example, steps, play, tmp_path):
    script, weights = DOCS / "examples" / f"{example}.py", tmp_path / "weights.pt"
    command = [sys.executable, script, "connect4", "--steps", str(steps), "--out", weights]
    assert "against scripted, in 1000 games" in subprocess.check_output(command, text=True)
    bot = f"exec:{sys.executable} {script} --play {weights}{play}"
    match = run("match", "connect4", bot, "random", "--games", 100, "--seed", 1, "--workers", 1, "--clock", "5m")
    assert match["score"] > 0.95
