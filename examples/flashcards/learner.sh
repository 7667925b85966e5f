#!/bin/sh
# A scripted learner. `study` notes three cards at random; `quiz` prints how many of ten it gets right.
set -eu
notes="$MEMORY_DIR/NOTES.md"
touch "$notes"

draw() {
    awk -v seed="$TRIAL_SEED" 'BEGIN { srand(seed) } { print rand(), $0 }' cards.txt |
        sort -n | head -n "$1" | cut -d ' ' -f 2-
}

case "$1" in
study)
    draw 3 | while read -r country capital; do
        echo "- The capital of $country is $capital."
        echo "- Took a short break in session $STUDY_SESSION."
    done >>"$notes"
    ;;
quiz)
    # Without a note it guesses, which works for two of the cards.
    draw 10 | while read -r country capital; do
        if [ "$country" = "$capital" ] || grep -q "of $country is $capital" "$notes"; then echo; fi
    done | wc -l
    ;;
esac
