// Gives a function's accesses the scope of its `restrict` parameters. Each access is tagged with
// the parameter that it derives from, or as deriving from none if that is certain.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/opt/passes.h"

enum { MAX_BASE = 255, MAX_SCOPE = 0xffffff, UNTRACED = -1 };

static int base_of(const Func *func, Value *address, bool any_escapes) {
    const Value *object = alias_object(address);
    if (object->kind == VALUE_PARAM && object->block == func->entry) {
        bool is_restrict = func->signature->params[object->position].is_restrict;
        return is_restrict && object->position < MAX_BASE ? (int)object->position + 1 : 0;
    }
    if (object->kind == VALUE_SLOT || object->kind == VALUE_SYMBOL)
        return 0;
    return !any_escapes && value_match(object, OP_LOAD) ? 0 : UNTRACED;
}

static void assign_restrict_scope(Context *ctx, Func *func) {
    bool any = false, any_escapes = false;
    for (uint32_t i = 0; i < func->signature->param_count; i++) {
        if (func->signature->params[i].is_restrict) {
            any = true;
            any_escapes |=
                (alias_pointer_uses(func->entry->params.items[i], ctx->scratch) & USE_ESCAPES) != 0;
        }
    }
    if (!any || (!func->restrict_scope && func->unit->scope_count >= MAX_SCOPE))
        return;
    if (!func->restrict_scope)
        func->restrict_scope = ++func->unit->scope_count;
    FOR_BLOCKS(block, func) {
        for (Inst *inst = block->first; inst; inst = inst->next) {
            // A copy has two addresses, and only one tag.
            if (!op_has(inst->op, OP_HAS_ACCESS) || inst->access.scope || inst_is_block_copy(inst))
                continue;
            int base = base_of(func, inst_arg(inst, 0), any_escapes);
            if (base != UNTRACED) {
                inst->access.scope = func->restrict_scope & MAX_SCOPE;
                inst->access.base = (uint8_t)base;
            }
        }
    }
}

const Pass restrict_pass = {"restrict", .run = assign_restrict_scope};
