// Lays out the frame, and adds the prologue and epilogues.
#include "backend/armv81m/passes/frame.h"

#include "backend/armv81m/abi.h"
#include "backend/armv81m/passes/passes.h"
#include "cc/support/limits.h"
#include "cc/support/sort.h"

typedef struct {
    uint64_t written, read; // units
    bool calls, jumps_away;
    bool *is_used; // by frame object
} Survey;

static bool has_flag(const MFunc *func, uint32_t flag) {
    return (func->source->symbol->flags & flag) != 0;
}

static Survey survey(Context *ctx, const MFunc *func) {
    Survey found = {.is_used = NEW_ARRAY(ctx->scratch, bool, func->frame.objects.count)};
    FOR_MBLOCKS(block, func) {
        FOR_EVERY_MINST(inst, block) {
            MEffects effects = minst_effects(inst);
            found.written |= inst->kind == PSEUDO_ENTRY ? 0 : effects.defs;
            found.read |= effects.uses;
            found.jumps_away |= inst->kind == PSEUDO_TAIL_CALL;
            found.calls |= inst->kind == PSEUDO_CALL ||
                           (inst->kind == PSEUDO_ASM && (inst->clobbers & reg_units(REG_LR)));
            FOR_OPERANDS(operand, inst)
                if (operand->kind == MO_FRAME)
                    found.is_used[operand->frame_object] = true;
        }
    }
    return found;
}

// A buffer that is overrun then reaches the guard before the saved registers, and no spill at all.
static uint32_t height_of(const FrameObject *object) {
    return object->kind == FRAME_SPILL   ? 0
           : object->kind == FRAME_GUARD ? UINT32_MAX
                                         : object->size;
}

// Gives the locals and spills their offsets, and returns where they end.
static uint64_t place_objects(Context *ctx, Frame *frame, const bool *is_used, uint32_t *align) {
    uint64_t *keys = NEW_ARRAY(ctx->scratch, uint64_t, frame->objects.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->objects.count; i++) {
        const FrameObject *object = &frame->objects.items[i];
        if (is_used[i] && object->kind != FRAME_INCOMING)
            keys[count++] = (uint64_t)height_of(object) << 32 | i;
    }
    sort_keys(keys, count);
    uint64_t end = frame->outgoing_bytes;
    for (uint32_t i = 0; i < count && end <= MAX_FRAME_BYTES; i++) {
        FrameObject *object = &frame->objects.items[(uint32_t)keys[i]];
        uint32_t wanted = MIN(object->align, STACK_ALIGN);
        object->offset = (int32_t)align_up((uint32_t)end, wanted);
        object->is_placed = true;
        end = (uint64_t)object->offset + object->size;
        *align = MAX(*align, wanted);
    }
    return end;
}

// One VPUSH takes consecutive registers, so any between those that are written are saved too.
static uint64_t fp_to_save(uint64_t written) {
    uint64_t units = written & UNITS_CALLEE_SAVED & ~UNITS_CORE;
    return units ? low_bits(align_up(bit_length(units), 2)) & ~low_bits(trailing_zeros(units) & ~1U)
                 : 0;
}

// A word or two of locals or padding come free with the push, as registers that the pop may spoil.
static void absorb_into_push(FrameLayout *layout, const MFunc *func) {
    uint64_t spoilable = reg_units(REG_R3) | reg_units(REG_R2);
    FOR_MBLOCKS(block, func)
        if (block->succs.count == 0)
            spoilable &= ~minst_effects(block->last).uses;
    uint32_t words = layout->local_bytes / WORD_BYTES;
    uint64_t added = words == 1 ? reg_units(REG_R3) : reg_units(REG_R3) | reg_units(REG_R2);
    if (layout->core_saved && !layout->fp_saved && !func->frame.is_dynamic && words >= 1 &&
        words <= 2 && (spoilable & added) == added) {
        layout->core_saved |= added;
        layout->local_bytes = 0;
    }
}

// A leaf that needs lr for a hardware loop returns sooner through an idle register than by a pop.
static Reg return_register(const Context *ctx, const MFunc *func, const Survey *found,
                           uint64_t core_saved) {
    uint64_t idle = UNITS_CALLER_SAVED & UNITS_CORE & ~(found->written | found->read);
    bool is_leaf = !found->calls && !found->jumps_away;
    return func->has_hardware_loops && ctx->options.level > LEVEL_OG && is_leaf && idle &&
                   core_saved == reg_units(REG_LR)
               ? REG_R0 + bit_length(idle) - 1
               : REG_LR;
}

static FrameLayout lay_out(Context *ctx, MFunc *func) {
    Frame *frame = &func->frame;
    Survey found = survey(ctx, func);
    uint64_t written =
        found.written | func->reserved_units | (frame->saves_all_fp ? ~UNITS_CORE : 0);
    written &= ~func->global_units;
    FrameLayout layout = {written & UNITS_CORE & (UNITS_CALLEE_SAVED | reg_units(REG_LR)),
                          fp_to_save(written), 0, 0};
    frame->return_register = has_flag(func, SYMBOL_SECURE_ENTRY)
                                 ? REG_LR
                                 : return_register(ctx, func, &found, layout.core_saved);
    if (frame->return_register != REG_LR) {
        func->reserved_units |= reg_units(frame->return_register);
        layout.core_saved = 0;
    }
    // Saving lr beside the others lets one pop do the return too.
    if (layout.core_saved)
        layout.core_saved |= reg_units(REG_LR);
    uint32_t align = found.calls || frame->is_dynamic ? STACK_ALIGN : WORD_BYTES;
    uint64_t locals = place_objects(ctx, frame, found.is_used, &align);
    if (!limit_allows(ctx->diag, func->source->symbol->loc, LIMIT_FRAME_BYTES, locals))
        locals = 0;
    uint32_t pushed = WORD_BYTES * (frame->pushed_arg_count + count_ones(layout.core_saved) +
                                    count_ones(layout.fp_saved));
    pushed += has_flag(func, SYMBOL_SECURE_ENTRY) ? SECURE_ENTRY_BYTES : 0;
    layout.total_bytes = align_up(pushed + (uint32_t)locals, align);
    layout.local_bytes = layout.total_bytes - pushed;
    if (ctx->options.level != LEVEL_O0)
        absorb_into_push(&layout, func);
    return layout;
}

static void emit_prologue(MBuilder b, const FrameLayout *layout) {
    const Frame *frame = &b.func->frame;
    if (has_flag(b.func, SYMBOL_SECURE_ENTRY))
        secure_enter(&b);
    if (frame->pushed_arg_count)
        MIR(&b, INST_PUSH,
            mo_list(low_bits(ARG_REGISTER_COUNT) &
                    ~low_bits(ARG_REGISTER_COUNT - frame->pushed_arg_count)));
    if (layout->core_saved)
        MIR(&b, INST_PUSH, mo_list(layout->core_saved));
    if (layout->fp_saved)
        MIR(&b, INST_VPUSH_D, mo_list(layout->fp_saved));
    frame_add_constant(&b, REG_SP, REG_SP, -(int32_t)layout->local_bytes);
    if (frame->is_dynamic)
        MIR(&b, INST_MOV_REG, mo_def(FRAME_POINTER), mo_use(REG_SP));
}

static void return_by_popping(MInst *exit, uint64_t saved) {
    minst_prepend_operand(exit, mo_list((saved & ~reg_units(REG_LR)) | reg_units(REG_PC)));
    exit->kind = PSEUDO_POP_RETURN;
}

static void emit_epilogue(MInst *exit, const FrameLayout *layout) {
    MBuilder b = mbuilder_before(exit);
    const Frame *frame = &b.func->frame;
    if (frame->is_dynamic)
        MIR(&b, INST_MOV_REG, mo_def(REG_SP), mo_use(FRAME_POINTER));
    frame_add_constant(&b, REG_SP, REG_SP, (int32_t)layout->local_bytes);
    if (layout->fp_saved)
        MIR(&b, INST_VPOP_D, mo_list(layout->fp_saved));
    if (layout->core_saved && exit->kind == PSEUDO_RETURN && !frame->pushed_arg_count &&
        !has_flag(b.func, SYMBOL_SECURE_ENTRY)) {
        return_by_popping(exit, layout->core_saved);
        return;
    }
    if (layout->core_saved)
        MIR(&b, INST_POP, mo_list(layout->core_saved));
    frame_add_constant(&b, REG_SP, REG_SP, (int32_t)(frame->pushed_arg_count * WORD_BYTES));
}

static void check_naked(Context *ctx, MFunc *func) {
    Survey found = survey(ctx, func);
    bool needs_frame =
        func->frame.is_dynamic || func->frame.outgoing_bytes || func->frame.pushed_arg_count;
    for (uint32_t i = 0; i < func->frame.objects.count; i++)
        needs_frame |= found.is_used[i] && func->frame.objects.items[i].kind != FRAME_INCOMING;
    if (needs_frame)
        diag_error(ctx->diag, func->source->symbol->loc,
                   "'%s' is naked, but its C code needs room on the stack",
                   func->source->symbol->name->text);
    frame_resolve_objects(func, &(FrameLayout){0});
    secure_expand_calls(func);
}

static void build_frame(Context *ctx, MFunc *func) {
    if (has_flag(func, SYMBOL_NAKED)) {
        check_naked(ctx, func);
        return;
    }
    bool is_entry = has_flag(func, SYMBOL_SECURE_ENTRY);
    FrameLayout layout = lay_out(ctx, func);
    const bool *framed = is_entry ? NULL : frame_shrink_wrap(ctx, func, &layout);
    func->frame.most_bytes = layout.total_bytes;
    func->frame.fixed_bytes = layout.total_bytes;
    frame_resolve_objects(func, &layout);
    FOR_MBLOCKS(block, func) {
        MInst *exit = block->last;
        bool leaves = exit->kind == PSEUDO_RETURN || exit->kind == PSEUDO_TAIL_CALL;
        bool is_framed = !framed || framed[block->id];
        if (framed ? is_framed && block->preds.count == 1 && !framed[block->preds.items[0]->id]
                   : block == func->entry)
            emit_prologue(mbuilder_before(block == func->entry ? block->first->next : block->first),
                          &layout);
        if (leaves && is_framed)
            emit_epilogue(exit, &layout);
        if (leaves && is_entry)
            secure_return(exit);
        else if (leaves && exit->kind != PSEUDO_POP_RETURN)
            minst_add_operand(exit, mo_use(func->frame.return_register));
    }
    if (func->frame.return_register != REG_LR) {
        MBuilder b = mbuilder_after(func->entry->first);
        MIR(&b, INST_MOV_REG, mo_def(func->frame.return_register), mo_use(REG_LR));
    }
    func->frame.most_bytes += secure_expand_calls(func);
}

const Pass frame_pass = {"frame", .run_on_machine = build_frame, .required = true};
