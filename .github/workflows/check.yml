name: check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: campaign-report
          path: build/campaign
          if-no-files-found: ignore
