# Needs the repository variable REGISTRY. See docs/packages.md#releases.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  check:
    name: The tag and the registry
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: The tag is the project's version, which `hawser install` names by default
        run: |
          version="v$(jq -r .version package.json)"
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
      - if: vars.REGISTRY == ''
        run: |
          echo "::error::Set the repository variable REGISTRY, as in registry.example.com/platform."
          exit 1

  ci:
    needs: check
    uses: ./.github/workflows/ci.yml

  publish:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Build, before any credentials are on the machine
        run: |
          npm ci
          npm run build
          npm pack --pack-destination "$RUNNER_TEMP"
      - name: Log in to the registry
        env:
          LOGIN: ${{ secrets.REGISTRY_USERNAME || github.actor }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: docker login "${REGISTRY%%/*}" --username "$LOGIN" --password-stdin <<< "$PASSWORD"
      - name: Push the packages
        run: npm run --silent --ignore-scripts push -- --registry "$REGISTRY" --arch amd64 arm64 > "$RUNNER_TEMP/digests.txt"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$PRERELEASE"
          "$RUNNER_TEMP"/hawser-*.tgz "$RUNNER_TEMP/digests.txt"
