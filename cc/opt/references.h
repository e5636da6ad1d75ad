// Which symbols a unit needs.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// Whether it must be emitted even if nothing in the unit refers to it.
bool symbol_is_root(const Symbol *symbol);
// Appends the symbols that its body, data or alias names, once for each use.
void symbol_list_references(const Symbol *symbol, SymbolVec *list, Arena *arena);
typedef VEC(const Use *) UseVec;
// Appends every use of a symbol in a function, and every symbol that data or an alias names.
void unit_list_uses(const Unit *unit, UseVec *in_code, SymbolVec *in_data, Arena *arena);
// Drops local definitions that no root leads to, and bodies that were only for inlining. With
// `only_inline`, any other definition counts as a root.
void remove_unused_symbols(Context *ctx, Unit *unit, bool only_inline);
