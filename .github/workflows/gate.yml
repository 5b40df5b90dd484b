name: gate
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Naming the shell turns on pipefail, so that tee does not hide the gate's exit code.
      - shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: scripts/gate "$BASE" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
