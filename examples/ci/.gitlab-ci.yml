# Set the CI/CD variable MCC_DEB_URL to a copy of the package that mcc's `make deb` builds.
default:
  image: debian:bookworm
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates curl lcov qemu-system-arm
    - curl -fsSL -o /tmp/mcc.deb "$MCC_DEB_URL"
    - apt-get install -y --no-install-recommends /tmp/mcc.deb

tests:
  script:
    - mcc test tests --with src/audio.c --with src/filters.c --junit junit.xml --coverage coverage.info
    - genhtml --quiet --output-directory coverage coverage.info
  artifacts:
    when: always
    paths: [coverage]
    reports:
      junit: junit.xml

budget:
  script:
    - mcc profile profile/sawtooth.c src/*.c --budget audio_callback=500 --html profile.html --json profile.json
  artifacts:
    when: always
    paths: [profile.html, profile.json]
