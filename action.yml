name: poolbench gate
description: Fails a pull request that slows a JMH benchmark, and says why it is slower.
inputs:
  build:
    description: >-
      The shell command that builds the JMH jar. Without it, the action only provides gate.jar.
    default: ""
  jar:
    description: Where that command leaves the jar. The file name may contain * and ?.
    default: ""
  arguments:
    description: Further options of the gate, and after "--" those of JMH.
    default: ""
  base:
    description: The commit to compare with. By default it is the base of the pull request or push.
    default: ""
  token:
    description: A token that may write to pull requests. With it, one comment shows the latest result.
    default: ""
  name:
    description: Tells the comments and the artifacts of several gates apart.
    default: gate
  working-directory:
    description: Where the build command runs.
    default: .
outputs:
  gate-jar:
    description: The path of gate.jar, which also has compare, report and trend.
    value: ${{ runner.temp }}/poolbench/gate.jar
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" key'
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/poolbench/gate.jar
        key: ${{ steps.sources.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'
    # Saved at once, since actions/cache would not save it after a gate that fails.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/poolbench/gate.jar
        key: ${{ steps.sources.outputs.key }}
    - if: inputs.build != '' || inputs.jar != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GATE_NAME: ${{ inputs.name }}
        GATE_BUILD: ${{ inputs.build }}
        GATE_BUILT_JAR: ${{ inputs.jar }}
        GATE_ARGUMENTS: ${{ inputs.arguments }}
        GATE_BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" gate'
    # A step of its own, so that the pull request's build is not handed the token.
    - if: ${{ !cancelled() && inputs.build != '' && inputs.token != '' && github.event.pull_request.number }}
      shell: bash
      env:
        GATE_NAME: ${{ inputs.name }}
        GATE_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" comment'
    - if: ${{ !cancelled() && inputs.build != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}-results
        path: ${{ runner.temp }}/poolbench/${{ inputs.name }}/results
        if-no-files-found: ignore
        overwrite: true
