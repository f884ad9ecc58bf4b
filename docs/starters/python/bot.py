"""A starter bot for a Sandtable contest. Put your ideas in choose.

    sandtable check-bot GAME FOLDER

It reads one request a line, and answers each on a line. What it prints to sys.stderr is its log.
"""

import json
import random
import sys
from typing import Any


def choose(game: str, view: Any, menu: list[str]) -> str:
    """Return a text from the menu, or any other legal action."""
    if game == "pig":
        return "roll" if view["turn_total"] < 20 else "hold"
    return random.choice(menu)


game = ""
for request in map(json.loads, sys.stdin.buffer):
    answer = {}
    if request["type"] == "hello":
        answer = {"name": "python-starter"}
    elif request["type"] == "start":
        game = request["game"]
        random.seed(request["seed"])
    elif request["type"] == "act":
        answer = {"action": choose(game, request["view"], request["menu"])}
    elif request["type"] == "end":
        print("scored", request["score"], file=sys.stderr)
    print(json.dumps({"id": request["id"], **answer}), flush=True)
