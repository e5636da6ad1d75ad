// The interpreter's state. Once a run has stopped, every step is harmless, so that only loops need
// to look at `is_running`.
#pragma once

#include "cc/ir/interpret.h"

typedef struct {
    uint32_t address, size;
    uint8_t *bytes;       // `size` of them, then as many flags that say which are poison
    const Symbol *symbol; // or NULL
    const Block *block;   // for the address of a block
    bool is_on_heap;      // and not yet freed
} Object;

// Objects in order of address, with gaps between them.
typedef struct {
    VEC(Object) objects;
    uint32_t next, limit;
} Region;

struct Interpreter {
    Arena arena;
    const Unit *unit;
    Buffer *output;
    uint64_t step_limit, steps, most_steps; // of this call, and of the longest so far
    uint32_t depth;
    Region fixed, stack;
    Map addresses;    // of symbols and blocks
    const Inst *inst; // the one that is running
    RunOutcome outcome;
    VEC(RunValue) operands; // its arguments, or those of an edge
    RunValue results[4];

    // For trials.
    uint8_t filler;       // each byte of `undef` and of uninitialised memory
    bool checks_inbounds; // a `ptr_add` that breaks that promise gives poison
    bool has_latitude;    // see Observation
};

static inline bool is_running(const Interpreter *in) {
    return in->outcome.status == RUN_RETURNED;
}

// `memory_lay_out_data` must follow.
Interpreter *interpreter_without_data(const Unit *unit, Buffer *output, uint64_t step_limit);
void interpreter_stop(Interpreter *in, RunStatus status, const char *format, ...) PRINTF_LIKE(3, 4);
// A scalar that must not be poison, being used as `role`.
uint32_t defined_word(Interpreter *in, const RunValue *value, const char *role);

// memory.c
void memory_start(Interpreter *in);
void memory_lay_out_data(Interpreter *in);
uint32_t memory_push(Interpreter *in, uint32_t size, uint32_t align);
// Frees the objects of the stack from `address` on.
void memory_pop_to(Interpreter *in, uint32_t address);
uint32_t memory_take_from_heap(Interpreter *in, uint32_t size);
void memory_give_to_heap(Interpreter *in, uint32_t address);
// Whether `from + offset` lies in, or just past, the object that `from` does. True if that is not
// known.
bool memory_stays_in_bounds(const Interpreter *in, uint32_t from, int32_t offset);
uint32_t memory_block_address(Interpreter *in, const Block *block);
// The object that starts at or holds `address`, or NULL.
const Object *memory_object(const Interpreter *in, uint32_t address);
void memory_check_alignment(Interpreter *in, uint32_t address, unsigned align);
void memory_load(Interpreter *in, uint32_t address, Type type, RunValue *value, unsigned lane);
void memory_store(Interpreter *in, uint32_t address, Type type, const RunValue *value,
                  unsigned lane);
void memory_copy(Interpreter *in, uint32_t to, uint32_t from, uint32_t size, bool may_overlap);
void memory_fill(Interpreter *in, uint32_t to, uint8_t byte, uint32_t size);

// These take `in->operands` and set `in->results`.
void run_access(Interpreter *in, const Inst *inst);
void run_pure(Interpreter *in, const Inst *inst);

// library.c. The arguments lie at `arguments`, as the calling convention would put them in memory.
void run_library_call(Interpreter *in, const Symbol *callee, const Signature *signature,
                      uint32_t arguments, RunValue *results);
