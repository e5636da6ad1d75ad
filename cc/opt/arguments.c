// Trims the signatures of local functions that are only ever called directly. A parameter that
// every call gives the same constant becomes that constant, and unused parameters and results are
// dropped.
#include "cc/ir/build.h"
#include "cc/opt/inline.h"
#include "cc/opt/legalise/legalise.h"
#include "cc/opt/passes.h"
#include "cc/opt/references.h"
#include "cc/opt/simplify.h"

typedef struct {
    InstVec calls;
    bool has_other_use;
} Callers;

static bool is_exact_call(const Use *use, const Func *callee) {
    const Inst *call = use->user;
    if (use->edge || call->op != OP_CALL || use != &call->args[0] || !inst_callee(call) ||
        call->signature->param_count != callee->signature->param_count)
        return false;
    return inline_signatures_match(call, callee);
}

static Callers *find_callers(Context *ctx, const Unit *unit) {
    Callers *callers = NEW_ARRAY(ctx->scratch, Callers, unit->symbol_id_count);
    UseVec uses = {0};
    SymbolVec in_data = {0};
    unit_list_uses(unit, &uses, &in_data, ctx->scratch);
    for (uint32_t i = 0; i < in_data.count; i++)
        callers[in_data.items[i]->id].has_other_use = true;
    for (uint32_t i = 0; i < uses.count; i++) {
        const Symbol *symbol = uses.items[i]->value->symbol;
        if (symbol->body && is_exact_call(uses.items[i], symbol->body))
            vec_push(ctx->scratch, &callers[symbol->id].calls, uses.items[i]->user);
        else
            callers[symbol->id].has_other_use = true;
    }
    return callers;
}

static Value *constant_in(Func *func, const Value *value) {
    if (value->kind == VALUE_SYMBOL)
        return const_symbol(func, value->symbol, value->offset);
    return value_is_number(value) ? const_bits(func, value->type, value->bits) : NULL;
}

// A recursive call that passes the parameter on adds nothing.
static Value *common_argument(Func *func, const InstVec *calls, const Value *param) {
    Value *common = NULL;
    for (uint32_t i = 0; i < calls->count; i++) {
        const Value *arg = inst_arg(calls->items[i], param->position + 1);
        Value *constant = arg == param ? common : constant_in(func, arg);
        if (arg != param && (!constant || (common && constant != common)))
            return NULL;
        common = constant;
    }
    return common;
}

static bool stands_alone(const Signature *signature, uint32_t index) {
    return !signature->params[index].continues && !signature->params[index].copy_size &&
           (index + 1 == signature->param_count || !signature->params[index + 1].continues);
}

static void drop_results(Func *func) {
    FOR_BLOCKS(block, func) {
        if (block->last->op == OP_RETURN) {
            Builder b = {func, block, NULL, block->last->loc};
            inst_remove(block->last);
            build_op(&b, OP_RETURN, TYPE_VOID, NULL, 0);
        }
    }
}

// The call takes the callee's signature, but for the alignment of the objects that it copies.
static void remake_call(Context *ctx, Inst *call, const Func *callee, const bool *dead) {
    Arena *arena = callee->unit->arena;
    Signature *signature = arena_copy(arena, callee->signature, sizeof *signature);
    AbiValue *params = NEW_ARRAY(arena, AbiValue, signature->param_count);
    Value **args = NEW_ARRAY(ctx->scratch, Value *, call->arg_count);
    for (uint32_t i = 1, kept = 0; i < call->arg_count; i++) {
        if (dead[i - 1])
            continue;
        params[kept] = signature->params[kept];
        params[kept].copy_align = call->signature->params[i - 1].copy_align;
        args[kept++] = inst_arg(call, i);
    }
    signature->params = params;
    Builder b = builder_before(call);
    Inst *fresh = build_call(&b, signature, inst_arg(call, 0), args);
    for (uint32_t i = 0; i < fresh->result_count; i++)
        value_replace_uses(&call->results[i], &fresh->results[i]);
    inst_remove(call);
}

static void trim(Context *ctx, Func *func, const InstVec *calls) {
    const Signature *old = func->signature;
    AbiValue *params = NEW_ARRAY(func->unit->arena, AbiValue, old->param_count);
    bool *dead = NEW_ARRAY(ctx->scratch, bool, old->param_count);
    Signature trimmed = *old;
    trimmed.params = params;
    trimmed.param_count = trimmed.result_count = 0;
    for (uint32_t i = 0; i < old->param_count; i++) {
        Value *param = func->entry->params.items[i];
        Value *constant = old->params[i].copy_size ? NULL : common_argument(func, calls, param);
        if (constant)
            value_replace_uses(param, constant);
        dead[i] = !param->uses && stands_alone(old, i);
        if (!dead[i])
            params[trimmed.param_count++] = old->params[i];
    }
    for (uint32_t i = 0; i < calls->count; i++)
        if (!inst_is_unused(calls->items[i]))
            trimmed.result_count = old->result_count;
    if (trimmed.param_count == old->param_count && trimmed.result_count == old->result_count)
        return;
    if (trimmed.result_count < old->result_count)
        drop_results(func);
    func->signature = arena_copy(func->unit->arena, &trimmed, sizeof trimmed);
    func->restrict_scope = 0; // its bases were positions
    block_remove_params(func->entry, dead);
    for (uint32_t i = 0; i < calls->count; i++)
        remake_call(ctx, calls->items[i], func, dead);
}

// Callers mostly follow their callees in the source, so going backwards lets constants flow down.
static void arguments_run(Context *ctx, Unit *unit) {
    const Callers *callers = find_callers(ctx, unit);
    for (uint32_t i = unit->symbols.count; i-- > 0;) {
        const Symbol *symbol = unit->symbols.items[i];
        const Callers *own = &callers[symbol->id];
        if (symbol->body && symbol_is_local(symbol) && !symbol_is_root(symbol) &&
            !own->has_other_use && !(symbol->flags & SYMBOL_OPAQUE) &&
            !symbol->body->signature->is_variadic && own->calls.count > 0 &&
            !legalise_may_call(symbol->name->text))
            trim(ctx, symbol->body, &own->calls);
    }
}

const Pass arguments_pass = {"arguments", .run_on_unit = arguments_run};
