import contextlib
import json
import sys

import pytest
from conftest import run

from sandtable._bot import Tracker

# Every array, its shape and its type go into the choice. Adding 0 drops the sign of a zero, as JSON does.
POLICY = """\
import zlib, sandtable
def policy(obs):
    print("thinking")
    seen = b"".join(str((obs[key].shape, obs[key].dtype)).encode() + (obs[key] + 0).tobytes() for key in sorted(obs))
    return zlib.crc32(seen) % obs["action_mask"].sum()
"""

SEARCH = """\
import sandtable
def search(position):
    state = position.sample(0)
    assert state.view() == position.view()
    entry = position.key() % state.entries
    state.step(entry)
    return entry
"""


def assert_plays_alike(env, game, source, call, choose, folder):
    """Play a match as a bot, then its first game in Gymnasium."""
    (folder / "bot.py").write_text(source + call)
    bot = f"exec:{sys.executable} {folder / 'bot.py'}"
    options = "--games", 2, "--seed", 9, "--workers", 1, "--clock", "5m", "--records", folder
    assert run("match", game, bot, "random", *options)["forfeits"] == [0, 0]
    names = {}
    exec(source, names)
    env.reset(seed=9)
    while env.menu():
        env.step(choose(names))
    assert env.record()["entries"] == json.loads((folder / "game-000001.json").read_text())["entries"]


def test_a_policy_chooses_in_a_match_as_in_gymnasium(game, make, tmp_path):
    env = make(game, "random")
    choose = lambda names: names["policy"](env.observation())  # noqa: E731
    assert_plays_alike(env, game, POLICY, "sandtable.serve(policy)", choose, tmp_path)


def test_a_bot_samples_from_its_view(game, make, tmp_path):
    env = make(game, "random")
    assert_plays_alike(
        env, game, SEARCH, "sandtable.serve_search(search)", lambda names: names["search"](env), tmp_path
    )


def test_a_tracker_refuses_a_request_without_a_position(make):
    env = make("pig")
    env.reset(seed=1)
    with contextlib.closing(Tracker(None)) as tracker:
        tracker.tell({"type": "start", "game": "pig", "seat": 0, "scenario": env.record()["scenario"]})
        assert (
            tracker.tell({"type": "act", "events": [], "position": env.record()["position"]["state"]}).key()
            == env.key()
        )
        with pytest.raises(ValueError, match="position cannot be read"):
            tracker.tell({"type": "act", "events": []})
