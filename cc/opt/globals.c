// Finds, from all the uses in the unit, the local data that never escapes, is never written or is
// never read.
#include "cc/analysis/alias.h"
#include "cc/opt/passes.h"
#include "cc/opt/references.h"
#include "cc/opt/simplify.h"

enum { SMALL_DATA_BYTES = 16 };

static bool is_private_data(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DATA && !symbol_is_root(symbol) && !symbol->section &&
           !symbol->alias_of && (symbol->flags & SYMBOL_DEFINED);
}

// Gives, by symbol id, what is done with each private object.
static uint8_t *survey_data(Context *ctx, const Unit *unit, UseVec *uses) {
    uint8_t *found = NEW_ARRAY(ctx->scratch, uint8_t, unit->symbol_id_count);
    SymbolVec in_data = {0};
    unit_list_uses(unit, uses, &in_data, ctx->scratch);
    for (uint32_t i = 0; i < in_data.count; i++)
        found[in_data.items[i]->id] = USE_ESCAPES;
    for (uint32_t i = 0; i < uses->count; i++) {
        Value *address = uses->items[i]->value;
        if (uses->items[i] == address->uses && is_private_data(address->symbol))
            found[address->symbol->id] |= (uint8_t)alias_pointer_uses(address, ctx->scratch);
    }
    return found;
}

// Zeros that nobody writes stay where they are, unless they are few: they would take up flash.
static void globals_run(Context *ctx, Unit *unit) {
    UseVec uses = {0};
    const uint8_t *found = survey_data(ctx, unit, &uses);
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        Symbol *symbol = unit->symbols.items[i];
        if (!is_private_data(symbol) || (found[symbol->id] & USE_ESCAPES))
            continue;
        symbol->flags |= SYMBOL_ADDRESS_HIDDEN;
        if (found[symbol->id] == USE_READS &&
            (symbol->byte_count > 0 || symbol->addresses.count > 0 ||
             symbol->size <= SMALL_DATA_BYTES))
            symbol->flags |= SYMBOL_READ_ONLY;
    }
    InstVec unread = {0};
    for (uint32_t i = 0; i < uses.count; i++) {
        const Use *use = uses.items[i];
        if (use->user->op == OP_LOAD)
            use->user->calm = 0;
        if (use->user->op == OP_STORE && is_private_data(use->value->symbol) &&
            found[use->value->symbol->id] == USE_WRITES)
            vec_push(ctx->scratch, &unread, use->user);
    }
    while (unread.count > 0)
        remove_with_operands(vec_pop(&unread));
}

const Pass globals_pass = {"globals", .run_on_unit = globals_run};
