import contextlib
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import sandtable

DOCS = Path(__file__).parents[3] / "docs"


def run(*args):
    """Return what a command prints under --json."""
    done = subprocess.run(["sandtable", *map(str, args), "--json"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def code_blocks(page):
    """Return the language and the text of each block of code on a page of the manual."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)


def pick(observation, rng):
    return rng.integers(np.maximum(observation["action_mask"].sum(-1), 1))


def play(env, seed, steps=10**6):
    """Play at random to the end or for some steps, and return what each step gives."""
    rng, observation, trail = np.random.default_rng(seed), env.observation(), []
    while len(trail) < steps and observation["action_mask"].any():
        trail.append(env.step(pick(observation, rng)))
        observation = trail[-1][0]
    return trail


@pytest.fixture(params=[game["name"] for game in run("games")])
def game(request):
    return request.param


@pytest.fixture(params=["evolution", "battle", "acw", "blitzkrieg"])
def wargame(request):
    return request.param


@pytest.fixture
def make():
    """Make environments that are closed after the test."""
    with contextlib.ExitStack() as made:
        yield lambda *args, kind=sandtable.Env, **options: made.enter_context(kind(*args, **options))
