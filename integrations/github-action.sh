#!/usr/bin/env bash
# The lint step of action.yml. Its inputs arrive as INPUT_* variables.
set -euo pipefail
shopt -s nocasematch

is_on() {
    case "$2" in
        true) return 0 ;;
        false | "") return 1 ;;
    esac
    echo "::error::the input $1 must be true or false"
    exit 2
}

options=("--platform=$INPUT_PLATFORM" "--config=$INPUT_CONFIG")
if is_on strict "$INPUT_STRICT"; then
    options+=(--strict)
fi

options+=(--)
while read -r path; do
    path=${path%$'\r'}
    if [[ -n $path ]]; then
        options+=("$path")
    fi
done <<<"$INPUT_PATHS"

# Code scanning closes every alert that an upload lacks, so this run is never limited to the change.
if is_on upload-sarif "$INPUT_UPLOAD_SARIF"; then
    sarif=$(mktemp -d "$RUNNER_TEMP/sarif.XXXXXX")/ascend-lint.sarif
    # Whatever stops this run stops the next one too, which reports it.
    ascend-lint check --format=sarif "--output=$sarif" "${options[@]}" 2>/dev/null || true
    if [[ -s $sarif ]]; then
        echo "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
    fi
fi

if [[ -n $INPUT_CHANGED_SINCE ]]; then
    options=("--changed-since=$INPUT_CHANGED_SINCE" "${options[@]}")
fi
exec ascend-lint check --format=github "--fail-on=$INPUT_FAIL_ON" "${options[@]}"
