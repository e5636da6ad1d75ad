// Value numbering: finds an equal computation that dominates a given one.
#pragma once

#include "cc/analysis/dom.h"

typedef struct NumberedInst NumberedInst;

typedef struct {
    Arena *arena;
    const DomTree *tree;
    uint32_t *buckets; // one more than the index of the newest entry, or 0
    uint32_t mask;
    VEC(NumberedInst) entries;
} Numbering;

Numbering numbering_new(Arena *arena, const DomTree *tree, uint32_t inst_count);
// Offer instructions in reverse post-order. Gives an earlier one that can stand for `inst`, having
// weakened its flags to suit both; or remembers `inst` and gives NULL.
Inst *numbering_find_or_add(Numbering *numbering, Inst *inst);
// Whether the two do the same to their arguments, whatever those and their flags are.
bool insts_are_alike(const Inst *a, const Inst *b);
