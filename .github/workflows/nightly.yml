# Measures each night, keeps the run on the branch benchmark-history, and fails while a slowdown stands.
# To use it in another Maven project, change JAR and set POOLBENCH_REPOSITORY, as for gate.yml.
# .github/gate-arguments chooses the benchmarks, and .github/accepted-slowdowns makes the job green again.
name: nightly
on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
permissions:
  contents: write
concurrency: nightly
env:
  JAR: benchmarks/target/benchmarks.jar
  BRANCH: benchmark-history
defaults:
  run:
    # Naming the shell turns on pipefail, so that tee does not hide the exit code.
    shell: bash
jobs:
  trend:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          path: project
      - uses: actions/checkout@v4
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
      - name: Measure
        working-directory: project
        run: |
          maven=mvn
          if [[ -x mvnw ]]; then maven=./mvnw; fi
          "$maven" --batch-mode --no-transfer-progress -DskipTests package
          jmh=()
          if [[ -f .github/gate-arguments ]]; then
            read -ra jmh <<<"$(tr '\r\n' '  ' <.github/gate-arguments)"
          fi
          mkdir ../run
          java -jar "$JAR" "${jmh[@]}" -foe true -rf json -rff ../run/results.json
      - name: Store the run
        working-directory: project
        run: |
          jq -n --arg started "$(date -u +%FT%TZ)" --arg commit "$(git rev-parse HEAD)" --arg cores "$(nproc)" \
            --arg cpu "$(lscpu | sed -n 's/^Model name: *//p')" '$ARGS.named' >../run/environment.json
          git worktree add --detach ../history
          cd ../history
          if git fetch --depth 1 origin "$BRANCH"; then
            git switch --detach FETCH_HEAD
          else
            git switch --orphan "$BRANCH"
          fi
          name=night-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT
          mv ../run "$name"
          git add "$name"
          git -c user.name=nightly -c user.email=nightly@invalid commit --message "Store $name"
          git push origin "HEAD:refs/heads/$BRANCH"
      - name: Look for slowdowns
        run: |
          touch project/.github/accepted-slowdowns
          poolbench/scripts/bench trend history --accept project/.github/accepted-slowdowns \
            --format markdown -o trend.html | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: trend
          path: trend.html
          if-no-files-found: ignore
