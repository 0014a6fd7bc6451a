name: ascend-lint
description: Annotate a pull request with the mistakes in its Huawei Ascend C kernels.

inputs:
  paths:
    description: Files and folders to lint, one on each line.
    default: .
  platform:
    description: Chips to check for, separated by commas. By default they are inferred.
    default: ""
  config:
    description: The configuration file. By default the nearest .ascend-lint.yaml.
    default: ""
  strict:
    description: Also report what the hardware tolerates (true or false).
    default: "false"
  changed-since:
    description: Report only what the work since this commit introduced. Check out with fetch-depth 0.
    default: ""
  fail-on:
    description: The least level that fails the step (warning, error or never).
    default: warning
  upload-sarif:
    description: Upload all findings to code scanning (true or false). Needs security-events write.
    default: "false"
  category:
    description: The code scanning category. Give each job of a matrix its own.
    default: ascend-lint

outputs:
  sarif-file:
    description: The SARIF file, when upload-sarif is true.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.15"
        update-environment: false

    # Inputs reach the shell as environment variables only, so none can become a command.
    - name: Install ascend-lint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps a venv.py or pip.py in the pull request from being imported.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/ascend-lint"
        "$RUNNER_TEMP/ascend-lint/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - id: lint
      name: Lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_PLATFORM: ${{ inputs.platform }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: PATH="$RUNNER_TEMP/ascend-lint/bin:$PATH" bash "$GITHUB_ACTION_PATH/integrations/github-action.sh"

    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.lint.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.lint.outputs.sarif-file }}
        category: ${{ inputs.category }}
