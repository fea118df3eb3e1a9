name: gate
description: Check recorded LLM outputs, annotate what fails, and upload the reports.

inputs:
  paths:
    description: The folders of cases to run, one a line. Globs are expanded.
    default: .
  args:
    description: More flags for gate, quoted as in a shell but never expanded.
    default: ""
  baseline:
    description: A results file whose findings do not block. While it does not exist, every finding blocks.
    default: ""
  history:
    description: A folder that gets this run, and gives the HTML report its trends.
    default: ""
  shard:
    description: Run share I/N of the cases, and leave the verdict to a job that sets `results`.
    default: ""
  results:
    description: Merge these results files, one a line, in place of running cases. Globs are expanded.
    default: ""
  reports:
    description: The folder for report.html, report.md, junit.xml and results.jsonl.
    default: gate-report
  artifact:
    description: The name under which the reports are uploaded; empty for no upload. A shard adds `-shard-I`.
    default: gate-report
  extras:
    description: Extras to install, such as `parquet,pdf`. With `nli` or `embedding`, its default model is prepared.
    default: ""
  models:
    description: The models to prepare in place of the defaults, one a line, such as `nli --model OWNER/NAME`.
    default: ""
  python-version:
    description: The Python that runs gate. The job's own is left as it is.
    default: "3.13"
  working-directory:
    description: Where gate runs. The other paths are relative to it.
    default: .

outputs:
  exit-code:
    description: 0 if everything holds, 1 if an output is bad, 2 if gate could not judge.
    value: ${{ steps.gate.outputs.exit-code }}
  reports:
    description: The absolute path of the folder of reports.
    value: ${{ steps.gate.outputs.reports }}
  artifact-url:
    description: Where the uploaded reports can be downloaded.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install gate
      shell: bash
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        GATE_EXTRAS: ${{ inputs.extras }}
      # Outside GitHub's own runners, this Python finds its library only through LD_LIBRARY_PATH.
      # setup-python would set that for the whole job, and replace the job's Python too.
      run: |
        export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$BASE_PYTHON" "$GITHUB_ACTION_PATH/steps.py" install

    - id: models
      name: Prepare the models
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHON: ${{ steps.install.outputs.python }}
        GATE_EXTRAS: ${{ inputs.extras }}
        GATE_WANTED_MODELS: ${{ inputs.models }}
      run: |
        export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" "$GITHUB_ACTION_PATH/steps.py" models

    - id: gate
      name: Run gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHON: ${{ steps.install.outputs.python }}
        GATE_PATHS: ${{ inputs.paths }}
        GATE_ARGS: ${{ inputs.args }}
        GATE_BASELINE: ${{ inputs.baseline }}
        GATE_HISTORY: ${{ inputs.history }}
        GATE_SHARD: ${{ inputs.shard }}
        GATE_RESULTS: ${{ inputs.results }}
        GATE_REPORTS: ${{ inputs.reports }}
        GATE_ARTIFACT: ${{ inputs.artifact }}
      run: |
        export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" "$GITHUB_ACTION_PATH/steps.py" run

    - id: upload
      if: inputs.artifact != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.gate.outputs.artifact }}
        path: ${{ steps.gate.outputs.files }}
        if-no-files-found: ignore
        include-hidden-files: true
        overwrite: true

    - name: Give the verdict
      shell: bash
      env:
        STATUS: ${{ steps.gate.outputs.status }}
      run: exit "${STATUS:-2}"
