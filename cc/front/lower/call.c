// Calls, parameters, returns and `va_arg`: takes values apart and puts them together again in the
// forms that abi.h gives them.
#include "cc/front/lower/abi.h"
#include "cc/front/lower/lowering.h"

// Up to four bytes as one word. Nothing beyond them is touched.
static Value *load_word(Lowering *l, Place place, uint32_t size) {
    uint32_t head = size == 3 ? 2 : size;
    Value *word = build_load(&l->b, type_int(head * 8), place.address, place_access(place));
    word = resize_integer(l, word, TYPE_I32, false);
    if (head == size)
        return word;
    Value *top = build_with_int(&l->b, OP_SHL, load_word(l, place_at(l, place, head), 1), 16);
    return build_binary(&l->b, OP_OR, word, top);
}

static void store_word(Lowering *l, Place place, uint32_t size, Value *word) {
    uint32_t head = size == 3 ? 2 : size;
    Value *bits = resize_integer(l, word, type_int(head * 8), false);
    build_store(&l->b, place.address, bits, place_access(place));
    if (head < size) {
        Value *top = build_with_int(&l->b, OP_LSHR, word, 16);
        store_word(l, place_at(l, place, head), 1, top);
    }
}

static bool is_complex_pair(Passing passing, const CType *type) {
    return passing.kind == PASS_FLOATS && type->kind == CTYPE_COMPLEX;
}

// Gives the `passing.count` values that carry `operand`.
static void take_apart(Lowering *l, Passing passing, const CType *type, Operand operand,
                       Value **parts) {
    Type part = passing.first.type;
    if (passing.first.extension != EXTEND_NONE) {
        parts[0] = resize_integer(l, operand.value, part, ctype_is_signed(type));
    } else if (passing.kind == PASS_SCALAR || passing.kind == PASS_MEMORY) {
        parts[0] = operand.value;
    } else if (is_complex_pair(passing, type)) {
        parts[0] = operand.value;
        parts[1] = operand.imaginary;
    } else if (passing.count > 0) {
        Place whole = operand_place(l, operand, type);
        for (uint32_t i = 0, offset = 0; i < passing.count; i++, offset += type_bytes(part)) {
            Place place = place_at(l, whole, offset);
            parts[i] = passing.kind == PASS_FLOATS
                           ? build_load(&l->b, part, place.address, place_access(place))
                           : load_word(l, place, MIN(ctype_size(type) - offset, WORD_BYTES));
        }
    }
}

static Operand narrow_scalar(Lowering *l, Passing passing, const CType *type, Value *part) {
    bool is_extended = passing.first.extension != EXTEND_NONE;
    return scalar_operand(is_extended ? resize_integer(l, part, ir_type(type), false) : part);
}

// For PASS_FLOATS and PASS_WORDS.
static void store_parts(Lowering *l, Passing passing, const CType *type, Value *const *parts,
                        Place whole) {
    for (uint32_t i = 0, offset = 0; i < passing.count; i++) {
        Place place = place_at(l, whole, offset);
        if (passing.kind == PASS_FLOATS)
            build_store(&l->b, place.address, parts[i], place_access(place));
        else
            store_word(l, place, MIN(ctype_size(type) - offset, WORD_BYTES), parts[i]);
        offset += type_bytes(passing.first.type);
    }
}

static Passing argument_passing(const Context *ctx, const CType *function, const CType *type) {
    return abi_argument(type, abi_uses_fp_registers(ctx->target, function));
}

static void check_argument_bytes(const Context *ctx, SourceLoc loc,
                                 const SignatureBuilder *builder) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < builder->params.count; i++)
        bytes += builder->params.items[i].copy_size;
    limit_allows(ctx->diag, loc, LIMIT_FRAME_BYTES, bytes);
}

// ---- The callee's side ----

const Signature *definition_signature(UnitLowering *u, const Decl *decl) {
    SignatureBuilder builder = {.arena = u->ctx->arena};
    Passing result = abi_result(u->ctx->target, decl->type);
    bool is_entry = decl->attrs & ATTR_SECURE_ENTRY;
    if (is_entry) {
        secure_check_signature(u->ctx, decl->loc, decl->type, true);
        result = secure_outgoing(result);
    }
    abi_begin(&builder, result);
    for (uint32_t i = 0; i < decl->body->params.count; i++) {
        const Decl *param = decl->body->params.items[i];
        const CType *type = param->type;
        Passing passing = argument_passing(u->ctx, decl->type, type);
        passing.first.is_restrict = type->kind == CTYPE_POINTER && (type->quals & QUAL_RESTRICT);
        passing.first.extent = param->extent;
        abi_add_argument(&builder, is_entry ? secure_incoming(passing) : passing);
    }
    check_argument_bytes(u->ctx, decl->loc, &builder);
    return abi_finish(&builder, result, decl->type->is_variadic);
}

// A struct in memory is used where it lies, unless its address must be better aligned.
static void receive(Lowering *l, const Decl *param, Passing passing, Value *const *parts) {
    const CType *type = param->type;
    if (passing.kind == PASS_SCALAR) {
        Operand operand = narrow_scalar(l, passing, type, parts[0]);
        if (l->decl->attrs & ATTR_SECURE_ENTRY)
            operand = secure_distrust(l, operand, type);
        store_place(l, local_place(l, param), type, operand);
    } else if (passing.kind != PASS_MEMORY) {
        store_parts(l, passing, type, parts, local_place(l, param));
    } else if (decl_align(param) > WORD_BYTES && param->is_address_taken) {
        copy_bytes(l, local_place(l, param), plain_place(parts[0], WORD_BYTES), ctype_size(type));
    } else {
        l->locals[param->id] = (Local){.address = parts[0], .align = WORD_BYTES};
    }
}

void lower_parameters(Lowering *l) {
    Value *const *values = l->func->entry->params.items;
    uint32_t next = 0;
    if (abi_result(l->ctx->target, l->decl->type).kind == PASS_MEMORY)
        l->result_address = values[next++];
    for (uint32_t i = 0; i < l->decl->body->params.count; i++) {
        const Decl *param = l->decl->body->params.items[i];
        Passing passing = argument_passing(l->ctx, l->decl->type, param->type);
        if (passing.count > 0)
            receive(l, param, passing, values + next);
        next += passing.count;
    }
}

void lower_return(Lowering *l, const Expr *expr, const Decl *guard) {
    const CType *type = l->decl->type->base;
    Passing passing = abi_result(l->ctx->target, l->decl->type);
    SourceLoc loc = l->b.loc;
    Value *parts[MAX_ABI_VALUES] = {0};
    bool is_entry = l->decl->attrs & ATTR_SECURE_ENTRY;
    if (!expr) {
        for (uint32_t i = 0; i < passing.count; i++)
            parts[i] = const_undef(l->func, l->func->signature->results[i].type);
    } else if (passing.kind == PASS_MEMORY) {
        uint32_t align = MIN(ctype_own_align(type), ctype_align(type));
        lower_into(l, (Place){l->result_address, align, .may_alias = true}, expr);
    } else {
        take_apart(l, passing, type, lower_expr(l, expr), parts);
        if (is_entry)
            secure_clear_padding(l, passing, type, parts);
    }
    leave_guards(l, guard, NULL);
    l->b.loc = loc;
    flow_end(l, OP_RETURN, parts, passing.count);
}

// ---- The caller's side ----

typedef struct {
    const CType *function; // only its result and convention count
    Passing result;
    SignatureBuilder signature;
    ValueVec args;
} Call;

static Call begin_call(Lowering *l, const CType *function) {
    Call call = {function, abi_result(l->ctx->target, function), {.arena = l->ctx->arena}, {0}};
    abi_begin(&call.signature, call.result);
    if (call.result.kind == PASS_MEMORY)
        vec_push(l->ctx->scratch, &call.args, NULL);
    return call;
}

// An argument in memory is read only when the call is made. Set `must_copy` if it may change first.
static void add_argument(Lowering *l, Call *call, const CType *type, Operand operand,
                         bool must_copy) {
    Passing passing = argument_passing(l->ctx, call->function, type);
    if (passing.kind == PASS_MEMORY) {
        if (must_copy)
            operand = copy_to_temporary(l, operand_place(l, operand, type), type);
        passing.first.copy_align = (uint8_t)MIN(operand.align, MAX_ACCESS_ALIGN);
    }
    Value *parts[MAX_ABI_VALUES] = {0};
    take_apart(l, passing, type, operand, parts);
    if (call->function->is_non_secure) {
        secure_clear_padding(l, passing, type, parts);
        passing = secure_outgoing(passing);
    }
    abi_add_argument(&call->signature, passing);
    for (uint32_t i = 0; i < passing.count; i++)
        vec_push(l->ctx->scratch, &call->args, parts[i]);
}

static Place result_place(Lowering *l, const CType *type, const Place *destination) {
    bool suits = destination && !destination->is_volatile &&
                 destination->align >= MIN(ctype_own_align(type), MAX_ACCESS_ALIGN);
    return suits ? *destination : temporary_place(l, type);
}

static Operand finish_call(Lowering *l, Call *call, Value *callee, const Place *destination) {
    const CType *type = call->function->base;
    Passing result = call->result;
    bool is_direct =
        type->kind == CTYPE_VOID || result.kind == PASS_SCALAR || is_complex_pair(result, type);
    Place place = is_direct ? (Place){0} : result_place(l, type, destination);
    if (result.kind == PASS_MEMORY)
        call->args.items[0] = place.address;
    check_argument_bytes(l->ctx, l->b.loc, &call->signature);
    bool is_non_secure = call->function->is_non_secure;
    if (is_non_secure)
        secure_check_signature(l->ctx, l->b.loc, call->function, false);
    Signature *signature =
        abi_finish(&call->signature, is_non_secure ? secure_incoming(result) : result,
                   call->function->is_variadic);
    signature->is_non_secure = is_non_secure;
    Inst *inst = build_call(&l->b, signature, callee, call->args.items);
    const Symbol *symbol = inst_callee(inst);
    if (call->function->is_noreturn || (symbol && (symbol->flags & SYMBOL_NO_RETURN)))
        flow_end(l, OP_UNREACHABLE, NULL, 0);

    Value *parts[MAX_ABI_VALUES] = {0};
    for (uint32_t i = 0; i < result.count; i++)
        parts[i] = &inst->results[i];
    if (result.kind == PASS_SCALAR) {
        Operand operand = narrow_scalar(l, result, type, parts[0]);
        return is_non_secure ? secure_distrust(l, operand, type) : operand;
    }
    if (is_direct)
        return (Operand){parts[0], parts[1], 0};
    store_parts(l, result, type, parts, place);
    return stays_in_memory(type) ? (Operand){place.address, NULL, place.align}
                                 : load_place(l, place, type);
}

Operand lower_call(Lowering *l, const Expr *expr, const Place *destination) {
    const CCall *source = expr->call;
    Value *callee = lower_scalar(l, source->callee);
    Call call = begin_call(l, source->callee->type->base);
    uint32_t last_effect = 0;
    for (uint32_t i = 0; i < source->count; i++)
        if (source->args[i]->has_effects)
            last_effect = i;
    for (uint32_t i = 0; i < source->count; i++) {
        const Expr *arg = source->args[i];
        bool must_copy = i < last_effect && arg->kind != EXPR_LOAD && arg->kind != EXPR_CALL;
        add_argument(l, &call, arg->type, lower_expr(l, arg), must_copy);
    }
    l->b.loc = expr->loc;
    return finish_call(l, &call, callee, destination);
}

Operand build_evaluated_call(Lowering *l, const Expr *expr, const Operand *args) {
    const CCall *source = expr->call;
    Value *callee = lower_scalar(l, source->callee);
    Call call = begin_call(l, source->callee->type->base);
    l->b.loc = expr->loc;
    for (uint32_t i = 0; i < source->count; i++)
        add_argument(l, &call, source->args[i]->type, args[i], false);
    return finish_call(l, &call, callee, NULL);
}

Operand call_runtime(Lowering *l, const char *name, const CType *result, const Argument *args,
                     uint32_t count) {
    const CType function = {.kind = CTYPE_FUNCTION, .base = result};
    Call call = begin_call(l, &function);
    for (uint32_t i = 0; i < count; i++)
        add_argument(l, &call, args[i].type, args[i].operand, false);
    Symbol *symbol = unit_symbol(l->func->unit, name_of(l->ctx->names, name), SYMBOL_FUNCTION);
    return finish_call(l, &call, const_symbol(l->func, symbol, 0), NULL);
}

// A va_list points into the unnamed arguments, which lie in memory as they would on the stack.
Operand lower_va_arg(Lowering *l, const Expr *expr) {
    const MemAccess list_access = {.align = WORD_BYTES};
    Value *list = lower_scalar(l, expr->call->args[0]);
    l->b.loc = expr->loc;
    Place place = {build_load(&l->b, TYPE_PTR, list, list_access), WORD_BYTES, .may_alias = true};
    if (abi_is_doubleword_aligned(expr->type)) {
        place.align = 2 * WORD_BYTES;
        place.address = align_pointer(l, place.address, place.align);
    }
    Value *next = pointer_at(l, place.address, align_up(ctype_size(expr->type), WORD_BYTES));
    build_store(&l->b, list, next, list_access);
    return load_place(l, place, expr->type);
}
