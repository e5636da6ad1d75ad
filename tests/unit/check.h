// The one assertion that unit tests need. The first failure ends the test.
#pragma once

#include <stdio.h>
#include <stdlib.h>

static inline void expect_at(int holds, const char *file, int line, const char *text) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, text);
        exit(1);
    }
}

#define EXPECT(condition) expect_at((condition) != 0, __FILE__, __LINE__, #condition)
