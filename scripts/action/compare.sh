#!/usr/bin/env bash
# Compares the notes at two revisions, and leaves the result for the later steps.
set -euo pipefail

commit() {
    git rev-parse --verify --quiet --end-of-options "$1^{commit}" && return
    echo "::error::The checkout has no revision $1. Give actions/checkout fetch-depth: 0." >&2
    return 2
}

# There the checkout and github.sha are the base branch, so its last commit would be tested.
if [[ $GITHUB_EVENT_NAME == pull_request_target ]]; then
    echo "::error::playlab does not run on pull_request_target. Use pull_request." >&2
    exit 2
fi
old=$(commit "$OLD")
new=$(commit "$NEW")
folder=$(mktemp --directory "$RUNNER_TEMP/playlab-XXXXXX")
report=$folder/report.md

# The old revision's suite and scripts run, so that a change cannot loosen its own test.
git worktree add --quiet --detach "$folder/old" "$old"
trap 'git worktree remove --force "$folder/old"' EXIT

if [[ ! -e $folder/old/$SUITE ]] && git cat-file -e "$new:$SUITE" 2>/dev/null; then
    echo "The notes were not compared, because this change adds the suite file." | tee "$report"
else
    code=0
    read -r -d '' -a words <<<"$ARGS" || true
    # Exit code 3 is the verdict worse, which fails the action after the comment is posted.
    (cd "$folder/old" && playlab memory compare "$old" "$new" --suite "$SUITE" \
        --out "$folder/trials" --markdown "${words[@]}") >"$report" || code=$?
    ((code == 0 || code == 3)) || exit "$code"
    verdict=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["verdict"])' \
        <"$folder/trials/comparison.json")
    printf 'verdict=%s\npage=%s\n' "$verdict" "$folder/trials/report.html" >>"$GITHUB_OUTPUT"
fi
cat "$report" >>"$GITHUB_STEP_SUMMARY"
echo "report=$report" >>"$GITHUB_OUTPUT"
