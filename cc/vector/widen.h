// Writes a kernel as vector IR for one number of lanes, in blocks that nothing leads to yet.
//
// Every lane is as wide as the register allows. A node is lowered on demand, for as many of its low
// bits as its user needs; an operation that looks at high bits needs operands that fit the lanes.
// If they don't, and no fixed-point instruction stands in, this number of lanes fails. Failure is a
// NULL value, which all functions here pass on.
#pragma once

#include "cc/ir/build.h"
#include "cc/vector/kernel.h"

// What an unknown count is taken to be: firmware's loops are short.
enum { ASSUMED_COUNT = 60, ASSUMED_NESTED_COUNT = 24 };

// Where the new code rejoins the old: `from` lacks its jump, to where `edge` goes.
typedef struct {
    const Edge *edge;
    Block *from;
    Value **args;
} PlanExit;

typedef struct {
    const Poly *base, *step; // the step is that of a whole vector
    const Poly *round_step;  // and this that of a round of the loop as written
    int64_t offset;          // from the base
    unsigned carried;
} Pointer;

typedef struct {
    Pointer pointer;
    Value *value;
} LeftPointer;

// What a loop of whole vectors leaves for the masked one, in the block `join`, which lacks its end.
typedef struct {
    Block *join;
    Value *done, *rest; // numbers of rounds
    Value **results;    // of its kernel's reductions
    VEC(LeftPointer) pointers;
    bool spares_last;     // so that there is always some rest
    bool needs_alignment; // so that the rest may be everything
} Handover;

typedef struct Plan {
    const Kernel *kernel;
    unsigned lanes;
    bool is_whole;            // it runs only whole vectors, without a mask
    Handover *handover;       // and then leaves this
    const struct Plan *ahead; // such a plan, which runs first; or NULL
    BlockVec blocks;          // in layout order; the first is the way in
    VEC(PlanExit) exits;
    Block *retry;         // if set, it lacks its jump, to the start of the scalar loop
    unsigned *order;      // by access: when it is made
    const char *obstacle; // why it failed
    bool is_loop;         // as opposed to one step
    unsigned set_up_cycles, step_cycles;
    Dependences dependences;
} Plan;

// False if it fails; either way, `plan_discard` removes what it made.
bool plan_widen(Plan *plan);
void plan_discard(Plan *plan);

static inline unsigned plan_rounds_at_once(const Plan *plan) {
    return plan->kernel->pairs_rounds ? 2 * plan->lanes : plan->lanes / plan->kernel->packing;
}

// The rest is for the files that widen.

// A parameter of the vector loop.
typedef struct {
    Value *param, *start, *next;
} Carried;

typedef struct {
    Plan *plan;
    const Kernel *kernel;
    Graph *graph;
    Arena *arena;
    Func *func;
    unsigned lanes, width;
    Type ints; // integer lanes that fill the register
    Builder before, body, after;
    Block *header;
    Value *count, *remaining, *active;
    VEC(Carried) carried;
    VEC(Pointer) pointers;
    Map lowered, made, loads, groups;
    const Handover *handover; // from the rounds that have been done, or NULL
    // For a loop of whole vectors:
    bool is_descending; // the first of a step's rounds is in the last lane
    bool reads_gaps;
    VEC(const Poly *) must_be_aligned;
    unsigned access_count, effort;
    unsigned shared_sums;     // the index in `carried` of the vector that several sums share
    struct InnerState *inner; // while the inner loop is being written
    bool has_run_inner;
    Value **finals; // what it has left
} Widener;

typedef struct Accumulation Accumulation;

bool plan_widen_whole(Plan *plan);
// Makes the loop's header. `before` is where the set-up goes, or NULL for a new block.
Widener widener_new(Plan *plan, const Kernel *kernel, unsigned lanes, Block *before);
// Writes the stores and reductions, and steps the pointers. Gives each reduction's state.
Accumulation **widen_step(Widener *w);
// `go_on` is NULL if there is only one step.
void widen_close_loop(Widener *w, Value *go_on, Block *after);
// Removes what rules that were tried and dropped have left. `kept` ends with NULL.
void plan_remove_unused(const Plan *plan, Value *const *kept);

// Rules that remember nothing call this at each step, and give up once it is false.
static inline bool widen_spend(Widener *w) {
    return ++w->effort < 1000;
}

#define TOO_WIDE "its arithmetic needs more than 32 bits"

// Records the reason, if it is the first. Gives NULL.
Value *widen_fail(Widener *w, const char *obstacle);
Block *widen_new_block(Widener *w);
// Gives its index in `carried`.
unsigned widen_carry(Widener *w, Value *start);
// The value of an invariant polynomial.
Value *widen_expand(Widener *w, const Poly *poly, Type type);

// A lane-wise operation. It is shared with an equal one, and made before the loop if it can be; on
// splats it is done on their scalars.
Value *lanes_op(Widener *w, Op op, Type type, Value *a, Value *b, Value *c);
Value *lanes_binary(Widener *w, Op op, Value *a, Value *b);
Value *lanes_with(Widener *w, Op op, Value *a, int64_t number);
Value *lanes_compare(Widener *w, Cond cond, Value *a, Value *b);
Value *lanes_splat(Widener *w, Value *scalar);
// The scalar of a constant or a splat, or NULL.
Value *splat_scalar(const Widener *w, Value *vector);
// Integer lanes of which the low `bits` are extended.
Value *lanes_extension(Widener *w, Value *vector, unsigned bits, bool is_signed);

// Lanes whose low `bits` bits are the integer node's.
Value *widen_low(Widener *w, Node *node, unsigned bits);
// Lanes that hold the node, if it fits them with that sign. Tries nothing if it doesn't.
Value *widen_exact(Widener *w, Node *node, bool is_signed);
// The node, clamped to the range of the lanes.
Value *widen_saturated(Widener *w, Node *node, bool is_signed);
// The same for a minimum or maximum, by way of its operands.
Value *widen_saturated_extreme(Widener *w, Node *node, bool is_signed);
// A float or a condition, or all the bits that the lanes hold of an integer.
Value *widen_value(Widener *w, Node *node);
// The lanes that are within the count and meet `condition`, which may be NULL.
Value *widen_mask(Widener *w, Node *condition);
// `sum + node` or `sum - node`, fused if the node is a product and the flags allow.
Value *widen_float_sum(Widener *w, Value *sum, Node *node, bool subtracts, unsigned flags);
// An invariant node as a scalar of `type`, before the loop. NULL unless it is a leaf.
Value *widen_scalar(Widener *w, const Node *node, Type type);

// Whether both fit the lanes with one sign, which is then given.
bool widen_common_sign(const Widener *w, const Node *a, const Node *b, bool *is_signed);
Value *widen_shift_right(Widener *w, Node *node, unsigned bits);
Value *widen_shift_left(Widener *w, Node *node, unsigned bits);
// A clamp whose limits are invariants that the lanes may not hold; NULL for any other node.
Value *widen_wide_clamp(Widener *w, Node *node);
// A right shift and a clamp by way of two vectors, for numbers of up to twice the lanes' width.
Value *widen_shift_of_pair(Widener *w, Node *node);
Value *widen_saturated_pair(Widener *w, Node *node, bool is_signed);
Value *widen_division(Widener *w, Node *node);
Value *widen_product(Widener *w, Node *node, unsigned bits);
// What a store of `bits` bits should be given.
Value *widen_narrowed(Widener *w, Node *node, unsigned bits);
// Lanes whose bottom halves hold the node's low bits, for joining with another's.
Value *widen_bottom_half(Widener *w, Node *node);
// A float, or an operation that makes an integer.
Value *widen_operation(Widener *w, Node *node);

// For an integer, extended as the node says if `bits` is more than it has.
Value *widen_load(Widener *w, const Node *node, unsigned bits);
bool widen_stores(Widener *w);
// A pointer that is at `start` in the first round, and moves as `access` does.
Value *widen_pointer(Widener *w, const Poly *start, const Access *access);
Type widen_memory_type(const Widener *w, const Access *access);
// Leaves `inst` only the aliasing tags that hold for all that the access stands for.
void widen_merge_tags(const Widener *w, const Access *access, Inst *inst);
// Says that `inst` makes the access, and so where that comes in the order.
void widen_note_access(Widener *w, const Access *access, Inst *inst);
// NULL unless it is one of an interleaved group.
Value *widen_interleaved_load(Widener *w, const Access *access);
bool widen_interleaves_store(const Widener *w, const Access *access);
// The group's last member stores them all.
bool widen_interleaved_store(Widener *w, const Access *access);
// A result that the inner loop leaves, or that it carries.
Value *widen_inner_value(Widener *w, const Node *node);
// The outermost place for an operation on `args`, which end at the first NULL.
Builder *widen_place_for(Widener *w, Value *const args[3], bool is_mask);
// The pointer that an access within the inner loop uses, given what it is in its first round.
Value *widen_inner_pointer(Widener *w, Value *first, const Poly *step);

// Adds a reduction's work to the body, and gives what `widen_result` then needs.
Accumulation *widen_reduction(Widener *w, const Reduction *reduction);
// Its scalar result, after the loop. Not for REDUCTION_WHERE.
Value *widen_result(Widener *w, const Reduction *reduction, const Accumulation *state);
// What an invariant or an induction is in a given round, after the loop.
Value *widen_in_round(Widener *w, const Node *node, Type type, Value *round);
// Ends the plan's way to `exit`. The round is the last if NULL. `results` are the reductions'.
void widen_exit(Widener *w, const Edge *exit, Value *round, Value *const *results);
