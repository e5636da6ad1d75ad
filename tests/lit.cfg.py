"""How lit finds and runs the tests. Start it through `make test` or scripts/run-tests."""

import os
import subprocess
import sys

# These only end a test that hangs, so they leave room for a busy machine.
TIMEOUT_SECONDS, SANITIZED_TIMEOUT_SECONDS = 240, 900

source = os.path.dirname(os.path.abspath(__file__))
root = os.path.dirname(source)
build = lit_config.params.get("build", os.path.join(root, "build"))

sys.path.insert(0, source)
from lit_format import MccTest  # noqa: E402

config.name = "mcc"
config.test_format = MccTest(os.path.join(build, "tests", "unit"))
config.suffixes = [".c", ".ir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = source
config.test_exec_root = os.path.join(build, "tests", "output")

config.substitutions += [("%{root}", root), ("%{build}", build)]
config.environment["MCC_VERIFY"] = "1"
config.environment["LC_ALL"] = "C"
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), os.path.join(build, "tests", "tools"), os.environ["PATH"]])
if "MCC_SYSROOT" in os.environ:
    config.environment["MCC_SYSROOT"] = os.environ["MCC_SYSROOT"]

# A sanitizer's report must end in a signal: a test of an error would take its usual status for mcc's.
config.environment["ASAN_OPTIONS"] = "abort_on_error=1:detect_stack_use_after_return=0"
config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"
with open(os.path.join(build, "bin", "mcc"), "rb") as program:
    if b"__asan_init" in program.read():
        config.available_features.add("sanitized")

if subprocess.call([os.path.join(source, "driver", "Inputs", "without-override"), "true"]) == 0:
    config.available_features.add("permissions")

can_time_out, reason = lit_config.maxIndividualTestTimeIsSupported
if not can_time_out:
    lit_config.warning(f"tests run with no time limit: {reason}")
elif not lit_config.maxIndividualTestTime:
    is_sanitized = "sanitized" in config.available_features
    lit_config.maxIndividualTestTime = SANITIZED_TIMEOUT_SECONDS if is_sanitized else TIMEOUT_SECONDS
