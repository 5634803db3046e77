name: Newest Home Assistant

on:
  schedule:
    - cron: "43 3 * * 6" # releases come on Wednesdays and Fridays
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:stable
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/neko
          key: models-${{ hashFiles('scripts/devkit/**') }}
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends python3-pip
      - run: .ci/pin-newest
      - run: .ci/run --only newest --only e2e --only types --only wheels
