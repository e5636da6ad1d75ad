# Set the repository variable MCC_DEB_URL to a copy of the package that mcc's `make deb` builds.
name: firmware
on: [push, pull_request]

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
      - name: Install mcc
        env:
          MCC_DEB_URL: ${{ vars.MCC_DEB_URL }}
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl lcov qemu-system-arm
          curl -fsSL -o /tmp/mcc.deb "$MCC_DEB_URL"
          apt-get install -y --no-install-recommends /tmp/mcc.deb
      - name: Test
        run: |
          mcc test tests --with src/audio.c --with src/filters.c --junit junit.xml --coverage coverage.info
          genhtml --quiet --output-directory coverage coverage.info
      - name: Check the cycle budget
        run: mcc profile profile/sawtooth.c src/*.c --budget audio_callback=500 --html profile.html --json profile.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: |
            junit.xml
            coverage
            profile.html
            profile.json
