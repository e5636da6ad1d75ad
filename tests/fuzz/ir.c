// IR text. What parses and verifies must print as text that parses, and prints the same again.
#include <string.h>

#include "cc/ir/fits.h"
#include "cc/ir/print.h"
#include "tests/fuzz/compilation.h"

static CommandLine line = {.flags = "--emit=ir"};

static void check_reads_back(const Buffer *printed) {
    Compilation c;
    compilation_start(&c, &line);
    compilation_read_ir(&c, printed->size ? printed->data : "\n");
    if (c.diag.error_count)
        internal_error("printed IR does not parse: %s", buffer_string(&c.messages));
    ir_print_unit(&c.output, c.unit);
    if (strcmp(buffer_string(&c.output), buffer_string(printed)) != 0)
        internal_error("this IR:\n%s\nreads back as:\n%s", printed->data, buffer_string(&c.output));
    compilation_finish(&c);
}

void fuzz_one(FuzzInput input) {
    Compilation c;
    compilation_start(&c, &line);
    compilation_read_ir(
        &c, arena_printf(&c.arena, "%s\n", arena_text(&c.arena, input.bytes, input.size)));
    if (!c.diag.error_count) {
        ir_print_unit(&c.output, c.unit);
        check_reads_back(&c.output);
        ir_check_fits(&c.ctx, c.unit);
    }
    compilation_finish(&c);
}
