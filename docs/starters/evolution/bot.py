"""A starter bot for a Sandtable contest at evolution. Put your ideas in worth.

    sandtable check-bot evolution FOLDER
    sandtable match evolution bot:FOLDER scripted

It gives each entry of the menu a worth, and plays the best. It asks the referee for the odds
of each attack, and walks towards the objectives that its side does not yet hold.
"""

import json
import math
import sys
from collections.abc import Generator
from typing import Any

Message = dict[str, Any]
Point = list[float]

ATTACKS = ("shoot", "charge", "place", "strike")
# What one of each outcome of an attack is worth, in enemy models.
OUTCOMES = {
    "expected kills": 1.0,
    "expected hits": 0.2,
    "expected leaders killed": 1.0,
    "chance to suppress": 0.5,
    "expected friendly losses": -1.5,
}
# A model within this many inches of an objective helps to hold it.
HOLDING_RANGE = 4


def attack_worth(preview: Message) -> float:
    odds = preview.get("odds", [])
    return sum(OUTCOMES.get(odd["label"].removesuffix(" (sampled)"), 0) * odd["value"] for odd in odds)


def goal(view: Message, unit: Message, at: Point) -> Point:
    """Return the nearest objective, counting one that other units hold as further away."""

    def cost(objective: Message) -> float:
        own = sum(math.dist(model["at"], objective["at"]) <= HOLDING_RANGE for model in unit["models"] if "at" in model)
        held = objective["models"][unit["seat"]] - own > objective["models"][1 - unit["seat"]]
        return math.dist(at, objective["at"]) + (20 if held and not own else 0)

    middle = [side / 2 for side in view["table"]]
    return min(view["objectives"], key=cost)["at"] if view.get("objectives") else middle


def worth(view: Message, action: str) -> float:
    """Judge an action that is no attack, on the scale of attack_worth."""
    verb, *words = action.split()
    if verb == "leave":
        return 0.6
    if verb not in ("deploy", "move") or words[1] == "in":
        return {"ready": 0.1, "hold": 0.05, "decline": 0.05}.get(verb, 0)
    unit = next(unit for unit in view["units"] if str(unit["id"]) == words[0])
    to = [float(inches) for inches in words[2].split(",")]
    if verb == "deploy":
        return 1 / (1 + math.dist(to, goal(view, unit, to)))
    at = unit["models"][0]["at"]
    objective = goal(view, unit, at)
    if math.dist(at, objective) < HOLDING_RANGE / 2:
        return 0
    # Ground matters more as the game nears its end.
    urgency = 0.3 + 1.5 * (view["turn"] / view["turns"]) ** 2
    return urgency * (1 - math.dist(to, objective) / math.dist(at, objective))


def decide(request: Message) -> Generator[Message, Message, None]:
    """Yield the replies of one decision. After a try, the next request is sent in with its preview."""
    worths = {}
    for action in request["menu"]:
        if action.startswith(ATTACKS):
            worths[action] = attack_worth((yield {"try": action})["preview"])
        else:
            worths[action] = worth(request["view"], action)
    yield {"action": max(worths, key=worths.__getitem__)}


for request in map(json.loads, sys.stdin.buffer):
    answer: Message = {}
    if request["type"] == "hello":
        answer = {"name": "evolution-starter"}
    elif request["type"] == "act" and "preview" not in request:
        decision = decide(request)
        answer = next(decision)
    elif request["type"] == "act":
        answer = decision.send(request)
    print(json.dumps({"id": request["id"], **answer}), flush=True)
