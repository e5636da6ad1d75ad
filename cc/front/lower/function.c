// A function's body as a whole, and the storage of its variables and temporaries.
#include "cc/front/lower/describe.h"
#include "cc/front/lower/lowering.h"
#include "cc/support/diag.h"

static uint16_t float_flags(const CodeOptions *options, unsigned safeguards) {
    bool fuses = options->fp_contract && !(safeguards & SAFEGUARD_UNFUSED);
    if (safeguards & SAFEGUARD_EXACT_FLOATS)
        return fuses ? FLAG_CONTRACT : 0;
    return (uint16_t)((fuses ? FLAG_CONTRACT : 0) | (options->associative_math ? FLAG_REASSOC : 0) |
                      (options->reciprocal_math ? FLAG_RECIPROCAL : 0) |
                      (options->finite_math ? FLAG_FINITE : 0) |
                      (options->no_signed_zeros ? FLAG_NO_SIGNED_ZEROS : 0));
}

bool has_room(Lowering *l) {
    return limit_allows(l->ctx->diag, l->decl->loc, LIMIT_INSTRUCTIONS, l->func->inst_count);
}

static uint32_t stack_alignment(const Lowering *l) {
    return l->ctx->target->layout.max_align;
}

// An aggregate goes on a word, which lets it be copied faster.
static Slot *new_slot(Lowering *l, const CType *type, uint32_t align, const Name *name) {
    uint32_t size = ctype_size(type);
    if (size >= WORD_BYTES)
        align = MAX(align, WORD_BYTES);
    return slot_new(l->func, size, MIN(align, stack_alignment(l)), name);
}

// The frame is aligned only as the stack is, so the variable floats within a larger slot. Its
// address is worked out on entry.
static void allocate_over_aligned(Lowering *l, const Decl *decl, Local *local) {
    uint32_t base_align = stack_alignment(l);
    local->align = decl_align(decl);
    local->slot = slot_new(l->func, ctype_size(decl->type) + local->align - base_align, base_align,
                           decl->name);
    Builder resume = l->b;
    l->b = (Builder){l->func, l->func->entry, l->func->entry->first, decl->loc};
    local->address = align_pointer(l, local->slot->address, local->align);
    l->b = resume;
}

static Local *allocate_local(Lowering *l, const Decl *decl) {
    Local *local = &l->locals[decl->id];
    if (local->address)
        return local;
    if (decl->variable_size) {
        local->address = slot_new(l->func, WORD_BYTES, WORD_BYTES, decl->name)->address;
        local->align = MAX(decl_align(decl), stack_alignment(l));
        local->stack_mark = slot_new(l->func, WORD_BYTES, WORD_BYTES, NULL);
    } else if (decl_align(decl) > stack_alignment(l) && decl->is_address_taken) {
        allocate_over_aligned(l, decl, local);
    } else {
        local->slot = new_slot(l, decl->type, decl_align(decl), decl->name);
        local->address = local->slot->address;
        local->align = local->slot->align;
    }
    return local;
}

static const MemAccess word_access = {.align = WORD_BYTES};

Place local_place(Lowering *l, const Decl *decl) {
    const Local *local = allocate_local(l, decl);
    Place place = plain_place(local->address, local->align);
    if (decl->variable_size)
        place.address = build_load(&l->b, TYPE_PTR, local->address, word_access);
    place.is_volatile = (ctype_quals(decl->type) & QUAL_VOLATILE) != 0;
    return place;
}

Place temporary_place(Lowering *l, const CType *type) {
    Slot *slot = new_slot(l, type, ctype_align(type), NULL);
    vec_push(l->ctx->scratch, &l->open_slots, slot);
    return (Place){slot->address, slot->align, .may_alias = true};
}

// The only initialiser that a variable array can have is `{}`.
static void define_variable_array(Lowering *l, const Decl *decl) {
    const Local *local = allocate_local(l, decl);
    Value *size = lower_scalar(l, decl->variable_size);
    uint32_t slack = local->align - stack_alignment(l);
    Value *room = slack > 0 ? build_with_int(&l->b, OP_ADD, size, slack) : size;
    Value *mark = inst_result(build_op(&l->b, OP_STACK_SAVE, TYPE_PTR, NULL, 0));
    build_store(&l->b, local->stack_mark->address, mark, word_access);
    Value *address = build_convert(&l->b, OP_ALLOCA, TYPE_PTR, room);
    if (slack > 0)
        address = align_pointer(l, address, local->align);
    build_store(&l->b, local->address, address, word_access);
    if (decl->init)
        BUILD(&l->b, OP_MEMSET, TYPE_VOID, address, word_constant(l, 0), size)->access =
            word_access;
}

void lower_definition(Lowering *l, const Decl *decl) {
    if (decl->variable_size) {
        define_variable_array(l, decl);
        return;
    }
    Place place = local_place(l, decl);
    if (decl->is_address_taken || !(ctype_is_scalar(decl->type) || decl->type->in_register))
        vec_push(l->ctx->scratch, &l->open_slots, l->locals[decl->id].slot);
    if (decl->init)
        lower_initialiser(l, place, decl->type, decl->init);
    else if (decl->is_register && decl->extras->asm_label && has_one_value(decl->type))
        store_place(l, place, decl->type,
                    read_named_register(l, decl->extras->asm_label->text, decl->type, false));
}

void leave_guards(Lowering *l, const Decl *guard, const Decl *kept) {
    for (; guard != kept && is_reachable(l) && has_room(l); guard = guard->outer_guard) {
        if (guard->cleanup)
            lower_discarded(l, guard->cleanup);
        if (guard->variable_size && !guard->keeps_stack) {
            Value *holder = allocate_local(l, guard)->stack_mark->address;
            Value *mark = build_load(&l->b, TYPE_PTR, holder, word_access);
            BUILD(&l->b, OP_STACK_RESTORE, TYPE_VOID, mark);
        }
    }
}

void close_slots(Lowering *l, uint32_t kept) {
    while (l->open_slots.count > kept) {
        const Slot *slot = vec_pop(&l->open_slots);
        if (is_reachable(l))
            BUILD(&l->b, OP_SLOT_END, TYPE_VOID, slot->address);
    }
}

// `&&label` is the address of a block that only jumps to the label, and whose only predecessor is
// the dispatch. So it never needs a parameter, whatever is promoted later.
static void prepare_computed_gotos(Lowering *l) {
    const FunctionBody *body = l->decl->body;
    Block **entries = NEW_ARRAY(l->ctx->arena, Block *, body->labels.count);
    l->owner->globals[l->decl->id].label_entries = entries;
    for (uint32_t i = 0; i < body->labels.count; i++) {
        const CLabel *label = body->labels.items[i];
        if (!label->is_address_taken)
            continue;
        if (!l->dispatch) {
            l->dispatch = flow_new_block(l);
            Builder b = builder_at_end(l->dispatch);
            build_op(&b, OP_JUMP_INDIRECT, TYPE_VOID,
                     (Value *[]){block_add_param(l->dispatch, TYPE_PTR)}, 1);
        }
        Block *entry = entries[label->id] = flow_new_block(l);
        entry->address_taken = true;
        Builder b = builder_at_end(entry);
        build_jump(&b, flow_needed_block(l, &l->labels[label->id]));
        edge_new(l->dispatch, entry);
    }
}

// If no computed goto can run, the labels' addresses are mere numbers.
static void finish_computed_gotos(Lowering *l) {
    if (!l->dispatch || l->dispatch->preds.count > 0)
        return;
    for (uint32_t i = 0; i < l->dispatch->succs.count; i++) {
        Block *entry = block_succ(l->dispatch, i);
        inst_remove(entry->last);
        Builder b = builder_at_end(entry);
        build_op(&b, OP_TRAP, TYPE_VOID, NULL, 0);
    }
}

static void finish_function(Lowering *l) {
    finish_computed_gotos(l);
    FOR_BLOCKS(block, l->func) {
        if (!block_is_terminated(block)) {
            Builder b = builder_at_end(block);
            build_op(&b, OP_UNREACHABLE, TYPE_VOID, NULL, 0);
        }
    }
    func_remove_unreachable(l->func, l->ctx->scratch);
}

static void refuse_vectors(const Lowering *l) {
    FOR_BLOCKS(block, l->func) {
        FOR_INSTS(inst, block) {
            if (inst_has_vectors(inst) || inst->op == OP_INTRINSIC) {
                diag_error(l->ctx->diag, inst->loc,
                           "a 'general-regs-only' function cannot use 16-byte vectors or MVE "
                           "intrinsics");
                return;
            }
        }
    }
}

void lower_function(UnitLowering *u, const Decl *decl) {
    Context *ctx = u->ctx;
    const FunctionBody *body = decl->body;
    Symbol *symbol = global_symbol(u, decl);
    internal_error_blame("lower", symbol->name->text);
    const Target *usual = ctx->target;
    if (decl->attrs & ATTR_GENERAL_REGS_ONLY)
        ctx->target = usual->general_regs_only;
    Func *func = func_new(u->unit, symbol, definition_signature(u, decl));
    func->calls_returns_twice = body->calls_returns_twice;
    unsigned safeguards = decl->extras->safeguards;
    Lowering l = {
        .owner = u,
        .ctx = ctx,
        .decl = decl,
        .func = func,
        .b = {func, func->entry, NULL, decl->loc},
        .limbo = block_new(func, NULL),
        .locals = NEW_ARRAY(ctx->scratch, Local, body->locals.count),
        .labels = NEW_ARRAY(ctx->scratch, Block *, body->labels.count),
        .signed_flags = ctx->options.wrapv || (safeguards & SAFEGUARD_WRAPPING) ? 0 : FLAG_NSW,
        .float_flags = float_flags(&ctx->options, safeguards),
    };
    prepare_computed_gotos(&l);
    lower_parameters(&l);
    if (u->describer)
        describe_begin_body(&l);
    lower_statement(&l, body->body);
    l.b.loc = body->end;
    lower_return(&l, NULL, NULL);
    finish_function(&l);
    if (decl->attrs & ATTR_GENERAL_REGS_ONLY)
        refuse_vectors(&l);
    if (l.describer)
        describe_end_body(&l);
    ctx->target = usual;
    arena_reset(ctx->scratch);
    internal_error_blame(NULL, NULL);
}
