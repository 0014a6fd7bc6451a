# Copy to .github/workflows/ascend-lint.yml, and put your copy of ascend-lint in the last `uses`.
name: ascend-lint

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write # only for upload-sarif

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # changed-since needs the history
          submodules: recursive # kernels include headers from them
          persist-credentials: false
      - uses: OWNER/ascend-lint@main
        with:
          changed-since: ${{ github.event.pull_request.base.sha }}
          upload-sarif: ${{ github.event_name == 'push' }}
