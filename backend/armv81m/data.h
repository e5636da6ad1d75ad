// A unit's symbols and data in the object: names, bindings, sections and contents.
#pragma once

#include "backend/armv81m/emit/object.h"
#include "cc/ir/context.h"
#include "cc/ir/ir.h"

typedef struct DataPlan DataPlan;

// Lifetime: that of the unit. Call it while the functions still have their bodies.
DataPlan *data_plan(Context *ctx, Unit *unit, Object *object);

// A symbol's address as an offset from another's. Small variables of one section share an anchor,
// so one register reaches them all. Any other symbol is its own.
typedef struct {
    Symbol *symbol;
    int32_t offset;
} Anchor;

Anchor data_anchor(const DataPlan *plan, Symbol *symbol);
SymbolId data_symbol_id(DataPlan *plan, const Symbol *symbol);
// As the assembler knows it.
const char *data_symbol_name(DataPlan *plan, const Symbol *symbol);
// The label of a block whose address is taken.
Label data_block_label(DataPlan *plan, const Block *block);
SectionId data_code_section(DataPlan *plan, const Symbol *function);
// Writes the variables, aliases, constructors and destructors.
void data_emit(DataPlan *plan);
// Writes one of them ahead of the rest.
void data_emit_symbol(DataPlan *plan, Symbol *symbol);
