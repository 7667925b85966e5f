#!/usr/bin/env python3
"""A `command` agent that walks to things it has not seen yet, and remembers them.

agent = { kind = "command", program = "wanderer.py" }
"""

import json
import os
import random
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

NOTES = Path("SEMANTIC_MEMORY.md")


def emit(kind: str, **fields: Any) -> None:
    """Adds a line to the transcript, or ends the turn."""
    print(json.dumps({"type": kind, **fields}), flush=True)


def call(route: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    """Calls the world, which answers with an observation."""
    request = urllib.request.Request(
        os.environ["WORLD_URL"] + route,
        data=None if body is None else json.dumps(body).encode(),
        headers={"X-Session": os.environ["WORLD_TOKEN"]},
    )
    with urllib.request.urlopen(request) as response:
        observation: dict[str, Any] = json.load(response)
    return observation


def wander(chance: random.Random, turn: str) -> None:
    known = NOTES.read_text() if NOTES.exists() else ""
    things = call("/observe")["world"]["entities"]
    unseen = [thing for thing in things if f"- {thing['name']} is" not in known]
    if not unseen:
        emit("say", text="I have seen it all.")
        return
    thing = chance.choice(unseen)
    emit("tool_call", id=turn, tool="walk", input={"to": thing["name"]})
    call("/input", {"type": "MoveTo", "data": {"position": thing["position"]}})
    reached = call("/wait", {"seconds": 8})["player"]["position"]
    emit("tool_result", id=turn, output=f"stopped at {reached}", is_error=False)
    with NOTES.open("a") as notes:
        notes.write(f"- {thing['name']} is at {thing['position']}.\n")


def main() -> None:
    chance = random.Random(os.environ["AGENT_SEED"])
    for turn, line in enumerate(sys.stdin):
        if json.loads(line)["cue"] == "warning":
            return  # The notes are up to date, so the rest of the session may pass.
        try:
            wander(chance, str(turn))
        except urllib.error.HTTPError as error:
            if error.code != 409:  # The session ended in the middle of the walk.
                raise
        emit("end_turn")


if __name__ == "__main__":
    main()
