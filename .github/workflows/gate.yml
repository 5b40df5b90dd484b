# Fails a pull request that slows a JMH benchmark, and shows the table in the job summary.
# To use it in another Maven project, change JAR. The gate itself is built from the repository that
# the variable POOLBENCH_REPOSITORY names (OWNER/NAME), at POOLBENCH_REF or its default branch.
# If .github/gate-arguments exists, its words go to JMH, to choose the benchmarks.
name: gate
on: pull_request
permissions:
  contents: read
concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true
env:
  JAR: benchmarks/target/benchmarks.jar
  BUDGET: 20m
defaults:
  run:
    # Naming the shell turns on pipefail, so that tee does not hide the gate's exit code.
    shell: bash
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - name: Check out the pull request, merged into its base
        uses: actions/checkout@v4
        with:
          path: candidate
          fetch-depth: 2
          persist-credentials: false
      - name: Check out poolbench
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.POOLBENCH_REPOSITORY || github.repository }}
          ref: ${{ vars.POOLBENCH_REF }}
          path: poolbench
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build both sides
        run: |
          if [[ ! -f poolbench/scripts/bench ]]; then
            echo "::error::Set the repository variable POOLBENCH_REPOSITORY to where poolbench is hosted"
            exit 2
          fi
          # The merge's first parent is the very base that it was made on.
          git -C candidate worktree add --detach ../base HEAD^1
          for side in base candidate; do
            maven=mvn
            if [[ -x $side/mvnw ]]; then maven=./mvnw; fi
            (cd "$side" && "$maven" --batch-mode --no-transfer-progress -DskipTests package)
          done
      - name: Gate
        run: |
          jmh=()
          if [[ -f candidate/.github/gate-arguments ]]; then
            read -ra jmh <<<"$(tr '\r\n' '  ' <candidate/.github/gate-arguments)"
          fi
          poolbench/scripts/bench gate "base/$JAR" "candidate/$JAR" --budget "$BUDGET" \
            --format markdown --out gate-results -- "${jmh[@]}" | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate-results
          path: gate-results
          if-no-files-found: ignore
