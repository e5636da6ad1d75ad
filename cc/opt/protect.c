// The stack protector. A function with a buffer in its frame copies `__stack_chk_guard` to a slot
// above all its others, and calls `__stack_chk_fail` instead of returning if the copy has changed.
// This runs after inlining and promotion, so it judges the frame that the function really has.
#include "cc/ir/build.h"
#include "cc/opt/passes.h"

// The least that -fstack-protector counts as a buffer.
enum { SMALLEST_BUFFER = 8 };

static const MemAccess guard_access = {.align = 4, .is_volatile = true};

// Whether anything but a load or store of the slot itself has its address.
static bool is_exposed(const Slot *slot) {
    FOR_USES(use, slot->address) {
        Op op = use->user->op;
        bool is_address = !use->edge && use == &use->user->args[0];
        if (!is_address || (op != OP_LOAD && op != OP_STORE && op != OP_SLOT_END))
            return true;
    }
    return false;
}

static bool has_buffer(const Func *func, uint32_t smallest) {
    for (uint32_t i = 0; i < func->slots.count; i++)
        if (func->slots.items[i]->size >= smallest && is_exposed(func->slots.items[i]))
            return true;
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (inst->op == OP_ALLOCA)
                return true;
    return false;
}

static bool wants_guard(StackProtection level, const Func *func) {
    uint32_t flags = func->symbol->flags;
    if (level == PROTECT_NONE || (flags & SYMBOL_NO_STACK_GUARD))
        return false;
    if (level == PROTECT_ALL || (flags & SYMBOL_STACK_GUARD))
        return true;
    return level != PROTECT_MARKED &&
           has_buffer(func, level == PROTECT_STRONG ? 0 : SMALLEST_BUFFER);
}

static Value *runtime_symbol(Context *ctx, Func *func, const char *name, SymbolKind kind) {
    return const_symbol(func, unit_symbol(func->unit, name_of(ctx->names, name), kind), 0);
}

static Block *build_failure(Context *ctx, Func *func) {
    static const Signature no_arguments = {0};
    Builder b = {func, block_new(func, NULL), NULL, func->symbol->loc};
    build_call(&b, &no_arguments, runtime_symbol(ctx, func, "__stack_chk_fail", SYMBOL_FUNCTION),
               NULL);
    build_op(&b, OP_UNREACHABLE, TYPE_VOID, NULL, 0);
    return b.block;
}

static void check_before(Inst *exit, Value *guard, Value *copy, Block *failure) {
    if (exit->prev && exit->prev->op == OP_CALL)
        exit->prev->flags &= (uint16_t)~FLAG_TAIL;
    Builder b = {exit->block->func, exit->block, NULL, exit->loc};
    Block *rest = block_split_before(exit);
    Value *expected = build_load(&b, TYPE_I32, guard, guard_access);
    Value *found = build_load(&b, TYPE_I32, copy, guard_access);
    build_branch(&b, build_compare(&b, COND_NE, expected, found), failure, rest);
    b.block->succs.items[0]->hint = HINT_UNLIKELY;
}

static void protect(Context *ctx, Func *func) {
    if ((func->symbol->flags & SYMBOL_NAKED) || !wants_guard(ctx->options.stack_protection, func))
        return;
    InstVec exits = {0};
    FOR_BLOCKS(block, func)
        if (block->last->op == OP_RETURN)
            vec_push(ctx->scratch, &exits, block->last);
    if (exits.count == 0)
        return;
    Value *guard = runtime_symbol(ctx, func, "__stack_chk_guard", SYMBOL_DATA);
    Slot *copy = slot_new(func, 4, 4, NULL);
    copy->is_guard = true;
    Builder b = {func, func->entry, func->entry->first, func->symbol->loc};
    build_store(&b, copy->address, build_load(&b, TYPE_I32, guard, guard_access), guard_access);
    Block *failure = build_failure(ctx, func);
    for (uint32_t i = 0; i < exits.count; i++)
        check_before(exits.items[i], guard, copy->address, failure);
}

const Pass protect_pass = {"protect", protect, .required = true};
