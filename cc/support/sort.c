#include "cc/support/sort.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void sort_keys(uint64_t *keys, size_t count) {
    if (count > 1)
        qsort(keys, count, sizeof *keys, compare_keys);
}
