# Fails a pull request that slows a JMH benchmark, and shows the table in the job summary.
# In another project, replace ./ with OWNER/poolbench@COMMIT, and change the inputs.
name: gate
on: pull_request
permissions:
  contents: read
concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: ./
        with:
          build: ./mvnw --batch-mode -pl benchmarks -am -Dmaven.test.skip package
          jar: benchmarks/target/benchmarks.jar
          arguments: --budget 20m -- @.github/gate-arguments
