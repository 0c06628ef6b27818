name: Build a release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Give the README's pictures and links addresses that hold outside a checkout
        run: |
          perl -i -pe '
            my ($project, $tag) = @ENV{"GITHUB_REPOSITORY", "GITHUB_REF_NAME"};
            s{\]\((?!https:)([^)]+\.png)\)}{](https://raw.githubusercontent.com/$project/$tag/$1)}g;
            s{\]\((?!https:)([^)]+)\)}{](https://github.com/$project/blob/$tag/$1)}g;
          ' README.md
      - name: Build and try the command
        env:
          NAME: battlesim-${{ matrix.name }}
        run: |
          cargo install --locked --path . --root "$NAME" --no-track
          "$NAME/bin/battlesim" --games 1000
          cp README.md LICENSE-* "$NAME"
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install wheels/*.whl
          python -c "import battlesim; print(battlesim.run('hunt', games=1000))"
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
