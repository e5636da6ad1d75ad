// A loop as the vectoriser understands it: a count, memory accesses in order, and reductions, all
// in terms of one round's expression graph. Control flow has become conditions. Nothing here
// depends on the number of lanes.
#pragma once

#include "cc/analysis/dependence.h"
#include "cc/vector/graph.h"
#include "cc/vector/remark.h"

struct Access {
    const Inst *inst; // the first that it stands for
    bool is_store;
    bool is_hoisted; // a load that is made once, before the loop
    bool is_record;  // it stands for neighbouring fields
    Type type;
    unsigned align;
    // Its address in round r is start + step * r + index. With a period, rounds come in groups of
    // that many: r counts the groups, and each round of a group adds its own offset.
    const Poly *start, *step;
    Node *index; // NULL for none
    unsigned period;
    const int64_t *offsets;
    const Poly *inner_step; // what each round of the inner loop adds, if the access is within it
    Node *condition;        // NULL for always
    Node *data;             // what is stored, or what stands for the loaded value
};

typedef VEC(Access *) AccessVec;

typedef enum {
    REDUCTION_SUM,
    REDUCTION_FLOAT_SUM,
    REDUCTION_MIN, // of floats too
    REDUCTION_MAX,
    REDUCTION_AND,
    REDUCTION_OR,
    REDUCTION_XOR,
    REDUCTION_LAST,  // the one term, an invariant or an induction, of the last round that has one
    REDUCTION_WHERE, // the same, of the round that gave another reduction its minimum or maximum
    REDUCTION_FINAL, // the one term's value in the last round; it has no parameter
} ReductionKind;

typedef struct {
    Node *value, *condition;
    bool is_negated;
} Contribution;

typedef struct Reduction {
    ReductionKind kind;
    Value *start, *next; // what the header's parameter is given by its two edges
    Node *carried;       // that parameter, as the reduction reads it
    unsigned bits;       // a sum is wrapped to these, and then extended as `is_signed` says
    bool is_signed;
    bool drops_nans; // a float minimum is `fmin`, and not a comparison
    unsigned flags;  // of a float sum
    // A float sum must be added in order; or which of +0 and -0 is the extreme depends on the
    // order.
    bool is_ordered;
    // After packing, `period` sums may share a vector, lane by lane. The first has the terms of
    // all.
    unsigned period, member;
    VEC(Contribution) terms;
    unsigned extreme; // for REDUCTION_WHERE: the other's index
    bool takes_last;  // ...and which of equal ones counts
} Reduction;

// A loop within the vectorised one, which runs for all lanes at once.
typedef struct {
    const Loop *loop;
    const Poly *rounds;
    Value *guard; // an invariant i1, or NULL if it always runs
    bool guard_sense;
    Node **starts, **nexts; // by parameter; NULL for those that are affine
} InnerLoop;

typedef struct {
    Context *ctx;
    Scev *scev;
    Aliases *aliases;
    Graph *graph;
    const Loop *loop;
    Remark *remark;

    const Poly *rounds; // of the loop as written
    const Poly *count;  // of elements; after packing, `packing` for each round
    uint64_t max_count;
    unsigned packing;
    // Only for a loop of whole vectors: a lane does two rounds; loads take in bytes that lie
    // between one round's and the next's.
    bool pairs_rounds, reads_gaps;
    AccessVec accesses;
    // What the program itself does, and the index in `accesses` that now does each.
    VEC(Footprint) footprints;
    VEC(const Inst *) footprint_insts;
    VEC(Reduction) reductions;
    InnerLoop *inner;
    uint64_t inner_cycles; // what that costs each time, if this loop stays scalar

    Edge *counted_exit;
    Edge *early_exit; // or NULL
    Node *stop;       // when that is taken
    // What must hold for a search to stay within its arrays, or a store within memory.
    VEC(OverlapTest) extent_tests;
    Map hoisted; // by value id: its stand-in before the loop
    Map nodes;   // by value id
    bool has_float_arithmetic;
} Kernel;

// Fills in a kernel whose first six fields are set. False, with the reason in its remark, if the
// loop can't be vectorised. It may leave unused instructions in the preheader.
bool kernel_read(Kernel *kernel);

// Other versions of a kernel. Each gives NULL if it does not apply.
//
// Treats the fields of a record as one wide element, to be taken apart in its lane. A record is all
// that a round steps over if `size` is 0. Any other size is only for a loop of whole vectors.
Kernel *kernel_fuse_fields(const Kernel *old, unsigned size);
// Finds that a round does the same to several neighbours, and makes each a round.
Kernel *kernel_pack(const Kernel *old);
// Does an even round and the next in each lane, for a loop of whole vectors.
Kernel *kernel_pair_rounds(const Kernel *old);
// The same rounds from last to first. NULL unless it walks down through memory and the order is
// free.
Kernel *kernel_reverse(const Kernel *old);

// The rest is for the files that read a loop.

// Moves loads from an invariant address, and what follows from them, before the loop. The overlap
// tests will show that nothing stores there.
void kernel_hoist_loads(Kernel *kernel);
bool kernel_read_body(Kernel *kernel);
// The node of a value that has been read, or of an invariant one; else NULL.
Node *kernel_node(Kernel *kernel, Value *value);
// The node for an instruction that only computes; NULL if there is none.
Node *kernel_read_operation(Kernel *kernel, const Inst *inst);
// For an `x` that is not negative; NULL if it has more than 32 bits.
Node *node_popcount(Graph *graph, Node *x);
// The quotient, rounded towards zero. NULL unless both are words, and the divisor invariant.
Node *kernel_divide_by_invariant(Kernel *kernel, Node *x, Node *divisor);
// Turns the comparisons that clamp a float before its conversion into minima and maxima.
void kernel_lift_float_clamps(Kernel *kernel);
// Sorts the header's parameters that are not affine into reductions and values of the last round.
bool kernel_find_reductions(Kernel *kernel);
// Gives the first sum the terms of all, if only their total matters. The others then have none.
void kernel_merge_sums(Kernel *kernel);
// Sees to it that the values that leave by `exit` can be had after a vector loop, if possible.
bool kernel_can_leave(Kernel *kernel, const Edge *exit);

// A kernel with copies of the reductions, but with no accesses or footprints yet.
Kernel *kernel_copy(const Kernel *old);
// Gives its index. A load gets a node of its own.
uint32_t kernel_add_access(Kernel *kernel, Access model);
uint32_t kernel_index_of(const Kernel *kernel, const Access *access);
// Gives it the footprint of the old kernel's access `index`, which its access `position` now makes.
void kernel_add_footprint(Kernel *kernel, const Kernel *old, uint32_t index, unsigned position,
                          unsigned member);
Node *access_load_node(Graph *graph, Access *access);
// Whether `other` is always the same number of bytes beyond `first`, indices aside.
bool access_offset_from(const Kernel *kernel, const Access *first, const Access *other,
                        int64_t *offset);

// Gives a copy of `node` with some leaves replaced. `replace` gives NULL to look further in.
typedef struct Substitution {
    Graph *graph;
    Node *(*replace)(struct Substitution *self, Node *node);
    Map done;
} Substitution;

// NULL stays NULL.
Node *node_substitute(Substitution *substitution, Node *node);
// Applies it to all that the kernel's own lists of accesses and reductions refer to.
void kernel_substitute(Kernel *kernel, Substitution *substitution);

static inline int64_t access_size(const Access *access) {
    return type_bytes(access->type);
}

static inline bool access_is_contiguous(const Access *access) {
    return !access->index && access->period == 0 && poly_equals(access->step, access_size(access));
}
