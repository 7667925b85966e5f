"""Posts the result on the pull request, in place of the one from an earlier run."""

import itertools
import json
import os
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any

PAGE_SIZE = 100
# GitHub refuses a comment of more than 65,536 characters.
MOST_CHARACTERS = 60_000


def call(method: str, path: str, body: str | None = None) -> Any:
    api, repository = os.environ["GITHUB_API_URL"], os.environ["GITHUB_REPOSITORY"]
    request = urllib.request.Request(
        f"{api}/repos/{repository}/issues/{path}",
        data=None if body is None else json.dumps({"body": body}).encode(),
        headers={
            "Authorization": f"Bearer {os.environ['TOKEN']}",
            "Content-Type": "application/json",
        },
        method=method,
    )
    with urllib.request.urlopen(request, timeout=60) as response:
        return json.load(response)


def earlier_comment(number: str, marker: str) -> int | None:
    for page in itertools.count(1):
        comments = call("GET", f"{number}/comments?per_page={PAGE_SIZE}&page={page}")
        for comment in comments:
            is_from_bot = (comment["user"] or {}).get("type") == "Bot"
            if is_from_bot and comment["body"].startswith(marker):
                return int(comment["id"])
        if len(comments) < PAGE_SIZE:
            break
    return None


def post(number: str) -> None:
    marker = f"<!-- playlab: {urllib.parse.quote(os.environ['SUITE'])} -->\n"
    report = Path(os.environ["REPORT"]).read_text(encoding="utf-8")
    if len(report) > MOST_CHARACTERS:
        report = report[:MOST_CHARACTERS] + "\n\nThe rest is in the job's summary."
    earlier = earlier_comment(number, marker)
    if earlier is None:
        call("POST", f"{number}/comments", marker + report)
    else:
        call("PATCH", f"comments/{earlier}", marker + report)


if os.environ["PULL_REQUEST"] and os.environ["TOKEN"]:
    try:
        post(os.environ["PULL_REQUEST"])
    except OSError as error:
        # The verdict is paid for, and stands without its comment.
        fix = "The job needs the permission pull-requests: write."
        print(f"::warning::Cannot comment on the pull request ({error}). {fix}")
