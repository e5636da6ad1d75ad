#include "cc/support/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { INTERNAL_ERROR_STATUS = 4 };

// The compiler's only mutable global: a failed CHECK has no context to be handed.
static struct { const char *pass, *function; } blamed;

void internal_error_blame(const char *pass, const char *function) {
    blamed.pass = pass;
    blamed.function = function;
}

void internal_error(const char *format, ...) {
    fputs("mcc: internal compiler error", stderr);
    if (blamed.pass)
        fprintf(stderr, " in pass '%s'", blamed.pass);
    if (blamed.function)
        fprintf(stderr, " on function '%s'", blamed.function);
    fputs(": ", stderr);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    exit(INTERNAL_ERROR_STATUS);
}

void out_of_memory(void) {
    fputs("mcc: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}
