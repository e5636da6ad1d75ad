// -Wformat checks arguments against the formats of printf, scanf and their like.
// RUN: mcc -fsyntax-only -fmax-errors=0 -Wall %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
#include <inttypes.h>
#include <stdio.h>
__attribute__((format(printf, 2, 3))) void trace(int level, const char *format, ...);
void check(uint32_t word, int64_t wide, float real, short half, char *text) {
    printf("%" PRIu32 " %lld %5.*f %hd %s %p %zu %%", word, wide, 2, real, half, text, text, sizeof half);
    sscanf(text, "%hd %*d %f %9[^]x]", &half, &real, text);
    printf("%u", word);
    // CHECK: :[[#@LINE-1]]:18: warning: '%u' needs 'unsigned int', but the argument is 'uint32_t' (aka 'unsigned long'); did you mean '%lu'? [-Wformat]
    printf("%d", wide);
    // CHECK: :[[#@LINE-1]]:18: warning: '%d' needs 'int', but the argument is 'int64_t' (aka 'long long'); did you mean '%lld'? [-Wformat]
    printf("%s %d", text);
    // CHECK: :[[#@LINE-1]]:12: warning: '%d' has no argument; it needs 'int' [-Wformat]
    printf("%d", half, half);
    // CHECK: :[[#@LINE-1]]:24: warning: the format does not use this argument [-Wformat-extra-args]
    printf("%y");
    // CHECK: :[[#@LINE-1]]:12: warning: unknown conversion '%y' in the format [-Wformat]
    sscanf(text, "%d", &half);
    // CHECK: :[[#@LINE-1]]:24: warning: '%d' needs 'int *', but the argument is 'short *' [-Wformat]
    trace(1, "%s", real);
    // CHECK: :[[#@LINE-1]]:20: warning: '%s' needs 'char *', but the argument is 'float' [-Wformat]
}
