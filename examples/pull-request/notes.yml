# Copy this to .github/workflows/notes.yml, and store the key as the secret ANTHROPIC_API_KEY.
name: Notes

on:
  pull_request:
    paths:
      - "**/CLAUDE.md"
      - "**/AGENTS.md"
      - ".claude/**"
      # Add the files that your notes import.

# A new push ends the run that it outdates.
concurrency:
  group: notes-${{ github.event.pull_request.number }}
  cancel-in-progress: true

permissions:
  contents: read
  pull-requests: write

jobs:
  compare:
    # Forks and Dependabot get no secrets.
    if: >-
      github.event.pull_request.head.repo.full_name == github.repository &&
      github.actor != 'dependabot[bot]'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The tasks start at old commits.
          persist-credentials: false
      - name: Install the sandbox and the assistant
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npm install --global @anthropic-ai/claude-code@2.1.358
      # Name the repository that you take playlab from, and a commit of it.
      - uses: OWNER/playlab@COMMIT
        with:
          args: --usd 40 --jobs 4
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
