name: dstlint
description: Find the scheduled jobs that a clock change will skip, double or move
branding:
  icon: clock
  color: orange

inputs:
  paths:
    description: Files and folders to check, separated by blanks or on lines of their own
    default: "."
  format:
    description: github, sarif, text, json, gitlab, junit or markdown
    default: github
  output:
    description: Write the report to this file
  diff-base:
    description: Fail only on findings that the merge base with this ref does not have
  baseline:
    description: Hide the findings that this file lists
  timezone:
    description: The host's zone, for schedules that follow their host
  scheduler:
    description: What runs a crontab or a home-made job list
  fail-on:
    description: note, warning, error or never
  min-level:
    description: note, warning or error
  require-checked:
    description: Set to true to fail if anything could not be checked
  config:
    description: The settings file

runs:
  using: composite
  steps:
    - name: Install dstlint
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/dstlint"
        "$RUNNER_TEMP"/dstlint/[bS]*/python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Run dstlint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_DIFF_BASE: ${{ inputs.diff-base }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_TIMEZONE: ${{ inputs.timezone }}
        INPUT_SCHEDULER: ${{ inputs.scheduler }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MIN_LEVEL: ${{ inputs.min-level }}
        INPUT_REQUIRE_CHECKED: ${{ inputs.require-checked }}
        INPUT_CONFIG: ${{ inputs.config }}
      run: |
        arguments=(check)
        option() { if [ -n "$2" ]; then arguments+=("--$1=$2"); fi; }

        option format "$INPUT_FORMAT"
        option output "$INPUT_OUTPUT"
        option markdown-output "${GITHUB_STEP_SUMMARY:-}"
        option diff-base "$INPUT_DIFF_BASE"
        option baseline "$INPUT_BASELINE"
        option timezone "$INPUT_TIMEZONE"
        option scheduler "$INPUT_SCHEDULER"
        option fail-on "$INPUT_FAIL_ON"
        option min-level "$INPUT_MIN_LEVEL"
        option config "$INPUT_CONFIG"
        if [ "$INPUT_REQUIRE_CHECKED" = true ]; then arguments+=(--require-checked); fi

        # A line that names a file is one path, blanks and all. Any other is a list of paths.
        paths=(--)
        while IFS= read -r line; do
          if [ -e "$line" ]; then words=("$line"); else read -ra words <<< "$line"; fi
          paths+=(${words[@]+"${words[@]}"})
        done <<< "$INPUT_PATHS"
        "$RUNNER_TEMP"/dstlint/[bS]*/dstlint "${arguments[@]}" "${paths[@]}"
