"""One trial: asks the model one question with the trial's notes, and prints 1 if it is right."""

import json
import os
import re
import sys
import urllib.request
from pathlib import Path


def ask(notes: str, question: str, seed: int) -> str:
    body = {
        "messages": [
            {"role": "system", "content": f"Answer in one short sentence.\n\n{notes}"},
            {"role": "user", "content": question},
        ],
        "max_tokens": 32,
        "temperature": 0.2,
        "seed": seed,
    }
    request = urllib.request.Request(
        os.environ["MODEL_URL"] + "/v1/chat/completions",
        data=json.dumps(body).encode(),
        headers={"Content-Type": "application/json"},
    )
    # The server is on this machine, so no proxy must get the call.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(request) as response:
        return str(json.load(response)["choices"][0]["message"]["content"])


def main() -> None:
    task = json.loads(Path(sys.argv[1]).read_bytes())[os.environ["TASK"]]
    page = Path(os.environ["MEMORY_DIR"], "NOTES.md")
    notes = page.read_text(encoding="utf-8") if page.exists() else ""
    answer = ask(notes, task["question"], int(os.environ["TRIAL_SEED"]))
    print(f"Question: {task['question']}\nAnswer: {answer}")
    print(1 if re.search(rf"\b({task['answer']})\b", answer, re.IGNORECASE) else 0)


if __name__ == "__main__":
    main()
