name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    env:
      # The npm packages are published only if the repository sets this variable.
      NPM_NAME: ${{ vars.NPM_NAME }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - uses: actions/download-artifact@v4
        with:
          path: dist/tested
      - run: deno install --frozen
      - name: Package the executables that passed the suite
        run: |
          args=(--url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases")
          if [ -n "$NPM_NAME" ]; then args+=(--npm-name "$NPM_NAME"); fi
          for file in dist/tested/*/quipu*; do
            args+=("$(basename "$(dirname "$file")")=$file")
          done
          deno task release "${args[@]}"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/release/*
      - name: Publish to npm, the platform packages first
        if: env.NPM_NAME != ''
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for package in ./dist/release/npm-quipu-*.tgz ./dist/release/npm-quipu.tgz; do
            npm publish --access public "$package"
          done
