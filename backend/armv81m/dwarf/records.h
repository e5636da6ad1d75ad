// What is learnt from a function's final code, and kept until the sections are written.
#pragma once

#include "backend/armv81m/dwarf/dwarf.h"
#include "cc/ir/debug_point.h"

typedef struct {
    Label label;
    uint32_t addend;
} Address;

typedef struct {
    Label from, to;
} CodeRange;

typedef VEC(CodeRange) CodeRanges;

typedef struct {
    Label label;
    SourceLoc loc;
    bool is_statement, ends_prologue;
} LineRow;

// The registers that a function may have to restore: r0 to r15, then d0 to d15.
enum { FIRST_D_COLUMN = 16, COLUMN_COUNT = 32, CFA_LOST = 0xff };

// How to find the caller's frame, whose sp is the canonical frame address, or CFA.
typedef struct {
    uint8_t cfa_register; // or CFA_LOST
    uint8_t return_copy;  // the Reg that keeps what lr held, or REG_NONE
    int32_t cfa_offset;
    int32_t depths[COLUMN_COUNT]; // how far below the CFA each is saved; 0 if it is not
} UnwindRule;

typedef struct {
    Label label;
    UnwindRule rule;
} UnwindRow;

typedef enum {
    HELD_IN_REGISTER, // `number` is DWARF's
    HELD_IN_FRAME,    // at `number` from the CFA
    HELD_NUMBER,      // the rest are constants
    HELD_FRAME_ADDRESS,
    HELD_SYMBOL,
} Holding;

// Where some bytes of a variable are.
typedef struct {
    uint32_t offset, size;
    Holding holding;
    int64_t number;
    const Symbol *symbol;
} Fragment;

// In order of offset.
typedef VEC(Fragment) Fragments;

typedef struct {
    Address from, to;
    Fragments fragments;
} LocationSpan;

typedef struct {
    Fragments homes; // the parts that stay in the frame
    VEC(LocationSpan) spans;
    // While the function is studied:
    Fragments pending;
    uint32_t open_until; // the moment at which the last span ends
} VariableRecord;

// A scope that has code.
typedef struct ScopeRecord {
    const DebugScope *scope;
    struct ScopeRecord *parent;
    VEC(struct ScopeRecord *) children;
    CodeRanges ranges;
    VariableRecord *variables; // by index
} ScopeRecord;

struct FunctionRecord {
    const DebugFunction *function; // NULL for one that the compiler made
    CodeRange range;
    VEC(LineRow) lines;
    VEC(UnwindRow) unwinding;
    VEC(ScopeRecord *) scopes; // the body first
};

// What the stack is like in front of an instruction.
typedef struct {
    bool is_known; // that is, `depth` is
    int32_t depth; // of sp below the CFA
    UnwindRule rule;
} StackState;

// The state of the study of one function. Its tables are by step, and in the scratch arena.
typedef struct {
    Arena *arena, *scratch;
    const DebugUnit *debug;
    const MFunc *func;
    Code *code;
    const Step *steps;
    uint32_t count;
    uint32_t *block_starts, *block_ends; // the steps of each block, by its id
    SourceLoc *locs;                     // whose point applies; 0 if there is none
    const StackState **stacks;
    Map scope_records; // by the scope's id
    FunctionRecord *record;
} Study;

// The place from which what is true of a step holds: the end of the one before. So it covers any
// padding, or branch around literals, between them. `step` may be the count.
Label study_boundary(const Study *study, uint32_t step);

// unwind.c: fills in `stacks`, and records the unwinding.
void study_stack(Study *study);
// variables.c
void study_variables(Study *study);
