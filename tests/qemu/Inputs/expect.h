// For programs that check themselves: a failure prints its place, and exits with status 1.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(ok) ((ok) ? (void)0 : (printf("line %d: %s\n", __LINE__, #ok), exit(1)))
#define NOINLINE __attribute__((noinline))
