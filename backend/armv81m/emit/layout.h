// A function while it is laid out. Private to the emitter.
//
// code.c collects the items. pools.c places literal pools, taking every item at its largest, so
// that they stay in reach whatever happens next. relax.c starts from the smallest forms and grows
// those that don't reach. write.c adds the result to the object.
#pragma once

#include "backend/armv81m/emit/code.h"
#include "backend/armv81m/emit/contents.h"

typedef enum {
    ITEM_LABEL,
    ITEM_ALIGN,
    ITEM_FIXED,    // an instruction whose bits are known
    ITEM_SYMBOLIC, // one that awaits a fix-up
    ITEM_RELATIVE, // one that names a label or a literal
    ITEM_TABLE,    // TBB or TBH with its entries, followed by a stub for each distinct target
    ITEM_STUB,     // a branch that is there only if the table can't reach the target itself
    ITEM_WRITTEN,  // by inline assembly
    ITEM_PADDING,  // to a multiple of `bits`
} ItemKind;

typedef struct {
    enum {
        WRITTEN_BYTES,
        WRITTEN_ADDRESS,
        WRITTEN_BITS,
        WRITTEN_LABEL,
        WRITTEN_FUNCTION,
        WRITTEN_SIZE,
        WRITTEN_TEXT,
    } kind;
    union {
        const uint8_t *bytes;
        McOperand address;
        uint32_t number; // the bits, or a symbol
        const char *text;
    };
} Written;

// How good a place for a literal pool the end of an item is. A barrier is one that control never
// passes, so the pool needs no branch around it.
typedef enum {
    GAP_NONE,
    GAP_IN_SPAN,
    GAP_BARRIER_IN_SPAN,
    GAP_OPEN,
    GAP_BARRIER,
    GAP_END,
} Gap;

typedef struct {
    McOperand address; // MC_NONE for plain bytes
    uint8_t bytes[16];
    uint32_t size, offset;
} PoolEntry;

typedef struct {
    VEC(PoolEntry) entries;
    uint32_t size, address;
    uint32_t branch_size; // of the branch around it, if it needs one
    Label label;          // only for text
} Pool;

typedef struct {
    Reg index;
    uint32_t count;
    uint32_t *stubs; // for each entry, the item that is its target's stub
    bool has_halfwords;
} JumpTable;

typedef struct {
    uint8_t kind;    // ItemKind
    uint8_t gap;     // Gap
    uint8_t level;   // which of its ever longer forms an instruction has reached
    bool is_widened; // for now, to align a loop
    bool is_present; // of a stub; or of an alignment, that it applies
    bool is_exact, is_wide;
    uint32_t address, size;
    uint32_t bits, tag;
    Label label; // that it places or goes to
    Label mark_before, mark_after;
    McInst *inst;
    union {
        JumpTable *table;
        const Written *written;
    };
    Pool *literal_pool; // with `literal_offset`, where its literal is
    uint32_t literal_offset;
    Pool *pool_after;
} Item;

struct Code {
    Object *object;
    Arena *arena;
    SectionId section;
    SymbolId symbol;
    uint32_t alignment, serial;
    VEC(Item) items;
    Label end_mark;
    unsigned span_depth;
    McInst block;          // the IT, VPST or VPT that was last seen
    unsigned block_length; // 0 once its block is over
    unsigned block_done;
    bool has_literals;
    bool is_inexact; // some sizes are guesses, so nothing may count on its addresses
    bool is_huge;    // so that a B<cc> or a TBH may not reach
};

static inline bool item_has_literal(const Item *item) {
    return item->kind == ITEM_RELATIVE && !item->label;
}

// The real instructions for an ITEM_RELATIVE or ITEM_STUB. The last is the one with the target.
typedef struct {
    McInst insts[3];
    uint32_t bits[3];
    unsigned count;
    bool reaches;
} Expansion;

// code.c
const Item *code_label_item(const Code *code, Label label);
// relax.c
uint32_t item_largest_size(const Code *code, const Item *item);
void item_expand(const Code *code, const Item *item, Expansion *out);
// Where a table's entry leads, in halfwords from the table's start.
uint32_t table_entry(const Code *code, const Item *table, uint32_t index);
bool relax_code(Code *code, uint32_t *failed_tag);
// pools.c
void pools_place(Code *code);
// written.c
void write_written(Object *object, const Written *written, uint32_t size);
// write.c
void write_code(Code *code);
