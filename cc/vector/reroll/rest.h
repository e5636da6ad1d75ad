// Proves how many rolled rounds the loop and the code after it do. The code is walked for each
// small size, and for each remainder of the larger ones, so that all 2^32 sizes are covered.
#pragma once

#include "cc/vector/reroll/reroll.h"

// Sizes below this many periods are walked one by one.
enum { SMALL_PERIODS = 3 };

typedef struct {
    Round *round;
    Region *region;
    Formulas *all;
    PolyTable *table;
    int64_t period; // how much of the size one round of the loop takes
    int64_t grain;  // the size changes only by multiples of this
    Range range;    // of the size
} Proof;

// Walks the size `first` and the next that is a period away, finds how many rolled rounds they do,
// and sorts the region's results by that walk.
bool rest_probe(Proof *p, Walk *walk, int64_t first, Line *rounds);
// Finds the sizes for which the region does size / unit rounds, and whether it is idle for the
// rest.
bool rest_prove_all_sizes(Proof *p);
