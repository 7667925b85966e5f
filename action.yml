name: playlab
description: Tests whether a change to a repository's notes makes its coding assistant worse.

inputs:
  suite:
    description: The suite file. It is read as committed at the old revision.
    default: playlab.toml
  old:
    description: The git revision before the change.
    default: ${{ github.sha }}^1
  new:
    description: The git revision after the change.
    default: ${{ github.sha }}
  args:
    description: Further arguments for playlab memory compare, split at spaces.
    default: ""
  github-token:
    description: The token that comments on the pull request. If it is empty, there is no comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: better, no-worse, undecided or worse. It is empty if the change adds the suite.
    value: ${{ steps.compare.outputs.verdict }}
  page:
    description: The path of the result as one HTML page.
    value: ${{ steps.compare.outputs.page }}
  report:
    description: The path of the result in Markdown.
    value: ${{ steps.compare.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install playlab
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/install.sh"'
    - name: Compare the notes
      id: compare
      shell: bash
      env:
        SUITE: ${{ inputs.suite }}
        OLD: ${{ inputs.old }}
        NEW: ${{ inputs.new }}
        ARGS: ${{ inputs.args }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/compare.sh"'
    - name: Comment on the pull request
      shell: bash
      env:
        SUITE: ${{ inputs.suite }}
        REPORT: ${{ steps.compare.outputs.report }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        TOKEN: ${{ inputs.github-token }}
      run: python3 "$GITHUB_ACTION_PATH/scripts/action/comment.py"
    - name: Fail if the new notes are worse
      shell: bash
      env:
        VERDICT: ${{ steps.compare.outputs.verdict }}
      run: |
        echo "verdict: ${VERDICT:-none}"
        if [[ $VERDICT == undecided ]]; then
          echo "::warning::The trials did not settle whether the new notes are worse."
        elif [[ $VERDICT == worse ]]; then
          echo "::error::The new notes did worse than the old ones."
          exit 3
        fi
