// Sorting of numbers. To sort records, pack the sort key above each one's index.
#pragma once

#include "cc/support/base.h"

// Ascending. `keys` may be NULL if there are none.
void sort_keys(uint64_t *keys, size_t count);
