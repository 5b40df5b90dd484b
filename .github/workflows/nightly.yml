# Measures each night, keeps the run on the branch benchmark-history, and fails while a slowdown stands.
# In another project, replace ./ with OWNER/poolbench@COMMIT, and change the step "Measure".
# .github/accepted-slowdowns makes the job green again.
name: nightly
on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: nightly
env:
  BRANCH: benchmark-history
defaults:
  run:
    # Naming the shell turns on pipefail, so that tee does not hide the exit code.
    shell: bash
jobs:
  measure:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Measure
        run: |
          ./mvnw --batch-mode -pl benchmarks -am -Dmaven.test.skip package
          mkdir run
          xargs java -jar benchmarks/target/benchmarks.jar -foe true -rf json -rff run/results.json <.github/gate-arguments
      - name: Describe the run
        run: |
          jq -n --arg started "$(date -u +%FT%TZ)" --arg commit "$GITHUB_SHA" \
            --arg message "$(git log -1 --format=%s)" --arg url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/commit/$GITHUB_SHA" \
            --arg cores "$(nproc)" --arg cpu "$(lscpu | sed -n 's/^Model name: *//p')" '$ARGS.named' >run/environment.json
      - uses: actions/upload-artifact@v7
        with:
          name: run
          path: run
          overwrite: true
  # Only this job may write, and it runs nothing of the project's or of poolbench's.
  store:
    needs: measure
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: run
          path: run
      - name: Push the run
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet history && cd history
          git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          if git fetch --depth 1 origin "$BRANCH"; then git switch --detach FETCH_HEAD; fi
          name=night-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT
          mkdir "$name" && cp ../run/results.json ../run/environment.json "$name"
          git add "$name"
          git -c user.name=nightly -c user.email=nightly@invalid commit --message "Store $name"
          git push origin "HEAD:refs/heads/$BRANCH"
  trend:
    needs: store
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          ref: ${{ env.BRANCH }}
          path: history
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - id: poolbench
        uses: ./
      - name: Look for slowdowns
        env:
          GATE_JAR: ${{ steps.poolbench.outputs.gate-jar }}
        run: |
          touch .github/accepted-slowdowns
          java -jar "$GATE_JAR" trend history --accept .github/accepted-slowdowns \
            --format markdown -o trend.html | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: trend
          path: trend.html
          if-no-files-found: ignore
