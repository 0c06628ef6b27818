name: Build a release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # What every platform's build takes in.
  prepare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - name: Give the README's pictures and links addresses that hold outside a checkout
        run: |
          perl -i -pe '
            my ($project, $tag) = @ENV{"GITHUB_REPOSITORY", "GITHUB_REF_NAME"};
            s{\]\((?!https:)([^)]+\.png)\)}{](https://raw.githubusercontent.com/$project/$tag/$1)}g;
            s{\]\((?!https:)([^)]+)\)}{](https://github.com/$project/blob/$tag/$1)}g;
          ' README.md
      - uses: actions/upload-artifact@v7
        with:
          name: prepared
          path: |
            README.md
            web/dist/battlesim.html
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: web/dist/battlesim.html

  build:
    needs: prepare
    strategy:
      matrix:
        include:
          # These containers have glibc 2.28, so what they build runs on older clusters too.
          - { os: ubuntu-24.04, name: linux-x86_64, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      NAME: battlesim-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: prepared
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: ${{ matrix.container }}
        name: Give the container Rust and Python
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --profile minimal
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp311-cp311/bin >>"$GITHUB_PATH"
      - name: Build the command
        run: |
          cargo install --locked --features page --path . --root "$NAME" --no-track
          cp README.md LICENSE-* "$NAME"
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - name: Build the wheel
        run: |
          pip install 'maturin>=1.9,<2'
          maturin build --release --features battlesim/page --out dist
          pip install dist/*.whl
      - name: Try both
        run: |
          "$NAME/bin/battlesim" --games 1000
          python -c "import battlesim; print(battlesim.run('hunt', games=1000))"
          port=8080
          for command in "$NAME/bin/battlesim" battlesim; do
            port=$((port + 1))
            "$command" serve --bind "127.0.0.1:$port" &
            curl --silent --fail --retry 10 --retry-connrefused --output served.html "http://127.0.0.1:$port/"
            grep --quiet 'name="engine"' served.html
            kill $!
          done
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.name }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
