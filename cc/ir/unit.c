#include "cc/ir/unit.h"

Symbol *unit_find_symbol(const Unit *unit, const Name *name) {
    return map_pointer(&unit->by_name, name->id);
}

Symbol *unit_symbol(Unit *unit, const Name *name, SymbolKind kind) {
    MapValue *entry = map_slot(unit->arena, &unit->by_name, name->id);
    if (!entry->pointer) {
        Symbol *symbol = NEW(unit->arena, Symbol);
        symbol->id = unit->symbol_id_count++;
        symbol->name = name;
        symbol->kind = kind;
        symbol->constructor_priority = symbol->destructor_priority = DEFAULT_PRIORITY;
        vec_push(unit->arena, &unit->symbols, symbol);
        entry->pointer = symbol;
    }
    return entry->pointer;
}

Symbol *unit_fresh_symbol(Unit *unit, NameTable *names, const char *stem, SymbolKind kind,
                          Linkage linkage) {
    const Name *name;
    unsigned number = unit->symbol_id_count;
    do
        name = name_of(names, arena_printf(unit->arena, "%s.%u", stem, number++));
    while (unit_find_symbol(unit, name));
    Symbol *symbol = unit_symbol(unit, name, kind);
    symbol->linkage = linkage;
    symbol->flags = SYMBOL_DEFINED;
    return symbol;
}
