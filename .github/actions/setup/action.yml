name: Set up
description: Installs Node and micromamba, and lets bubblewrap run.
inputs:
  node-version:
    description: The version of Node that builds and tests.
    default: "24"
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: ${{ inputs.node-version }}
        package-manager-cache: false
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - name: Allow user namespaces, which Ubuntu denies to a bubblewrap that it did not install
      shell: bash
      run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
