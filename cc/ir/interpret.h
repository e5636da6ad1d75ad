// Runs IR, and so defines what it means. Poison is tracked by lane, and through memory by byte.
// Addresses have 32 bits, and every access must lie within one live object.
//
// Calls may go to the unit's own functions, to the helpers that `legalise` introduces, and to a few
// functions of the C library, which docs/internals/ir.md lists.
#pragma once

#include "cc/ir/ir.h"
#include "cc/support/buffer.h"

typedef struct Interpreter Interpreter;

// A scalar is lane 0. Bit patterns have zeros above the type's width.
typedef struct {
    uint64_t lanes[MAX_LANES];
    uint64_t poison; // a bit for each lane
} RunValue;

typedef enum {
    RUN_RETURNED,
    RUN_EXITED,       // by `exit`
    RUN_ABORTED,      // by `abort` or `trap`
    RUN_UNDEFINED,    // the program has undefined behaviour
    RUN_UNSUPPORTED,  // it needs what the interpreter lacks, such as assembly or more memory
    RUN_OUT_OF_STEPS, // it reached the limit
} RunStatus;

typedef struct {
    RunStatus status;
    int exit_status;     // for RUN_EXITED
    const char *message; // in words, for the statuses after that; lives as long as the interpreter
    const Inst *inst;    // where it stopped, for the same statuses; may be NULL
} RunOutcome;

// Lays out the unit's data. The unit must verify. Its bodies may change between calls, but symbols
// that are added later can only be called. The program's output is added to `output`, or is dropped
// if that is NULL. Each call may run `step_limit` instructions; 0 sets no limit.
Interpreter *interpreter_new(const Unit *unit, Buffer *output, uint64_t step_limit);
void interpreter_free(Interpreter *in);

// Calls a function with one argument for each parameter of its signature, and room for each result.
// Memory keeps its contents from call to call.
RunOutcome interpreter_call(Interpreter *in, const Func *func, const RunValue *args,
                            RunValue *results);
// Runs the constructors, `main` and the destructors. A return from `main` counts as RUN_EXITED.
RunOutcome interpreter_run_main(Interpreter *in, int argc, const char *const *argv);

// A new object holding a copy of `bytes`, or zeros if that is NULL. Gives its address.
uint32_t interpreter_allocate(Interpreter *in, const void *bytes, uint32_t size);
uint32_t interpreter_address_of(Interpreter *in, const Symbol *symbol);
// The memory at `address`, to read or write; NULL unless `size` bytes lie within one live object.
uint8_t *interpreter_memory(Interpreter *in, uint32_t address, uint32_t size);
