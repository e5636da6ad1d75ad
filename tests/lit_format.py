"""lit's shell tests, and the unit programs beside them."""

import os
import shlex

import lit.formats
import lit.TestRunner


class MccTest(lit.formats.ShTest):
    """A file in unit/ is a program that make has built, and passes if it exits with status 0.

    If it has RUN lines, they run instead, with %{program} standing for that program.
    """

    def __init__(self, unit_programs):
        super().__init__(execute_external=False)
        self.unit_programs = unit_programs

    def execute(self, test, lit_config):
        name, suffix = os.path.splitext(test.path_in_suite[-1])
        if test.path_in_suite[0] != "unit" or suffix != ".c":
            return super().execute(test, lit_config)
        program = shlex.quote(os.path.join(self.unit_programs, name))
        with open(test.getSourcePath(), "rb") as source:
            commands = [] if b"RUN:" in source.read() else [program]
        return lit.TestRunner.executeShTest(
            test, lit_config, False, [("%{program}", program)], commands)
