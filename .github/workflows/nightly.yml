# To use this for your own code, build nearhit in a step of its own and list your files as candidates.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Of nearhit itself, so leave it out of a copy.
  all-tests:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: ./run test --full

  campaign:
    runs-on: ubuntu-latest
    container: debian:13
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        candidate: [fast, textbook]
        precision: [f64, f32]
    env:
      CANDIDATE: ${{ matrix.candidate }}
      PRECISION: ${{ matrix.precision }}
    steps:
      - uses: actions/checkout@v7
      - run: ./run build && apt-get install -y --no-install-recommends clang libclang-rt-dev
      # A cache entry never changes, so each night saves its own and starts from the newest.
      - uses: actions/cache/restore@v6
        with:
          path: corpus
          key: corpus-${{ matrix.candidate }}-${{ matrix.precision }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.candidate }}-${{ matrix.precision }}-
      - run: >
          build/bin/nearhit fuzz "$CANDIDATE" --precision "$PRECISION" --time 1800 --jobs "$(nproc)"
          --seed "$GITHUB_RUN_NUMBER" --corpus corpus --minimize --out report
      - if: always()
        run: test ! -f report/summary.md || cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      # Also after a finding, which is when the corpus matters most.
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: corpus
          key: corpus-${{ matrix.candidate }}-${{ matrix.precision }}-${{ github.run_id }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: report-${{ matrix.candidate }}-${{ matrix.precision }}
          path: report
