// Finds each value's touches and, by walking back from its uses to its definition, its segments.
#include "backend/armv81m/mir/short_forms.h"
#include "backend/armv81m/regalloc/allocator.h"
#include "cc/analysis/loops.h"
#include "cc/support/sort.h"

Piece *piece_new(Allocator *a, RegClass bank) {
    Piece *piece = NEW(a->arena, Piece);
    piece->id = a->pieces.count;
    piece->bank = bank;
    vec_push(a->arena, &a->pieces, piece);
    return piece;
}

static void number_block(Allocator *a, MBlock *block) {
    BlockInfo *info = &a->blocks[block->id];
    info->from = position_of(a->insts.count, AT_BEFORE);
    info->frequency = optimising_for_size(a->ctx) ? ENTRY_FREQUENCY + (uint32_t)block->loop_depth
                                                  : block->frequency;
    uint32_t first = a->insts.count;
    bool joins_last = false;
    FOR_EVERY_MINST(inst, block) {
        if (inst->kind == PSEUDO_SUCC_ARGS)
            continue;
        uint32_t start = joins_last ? vec_last(&a->insts).group_start : a->insts.count;
        vec_push(a->arena, &a->insts, (InstSlot){inst, block, start, a->insts.count + 1});
        joins_last = inst->glued || minst_is_terminator(inst);
        a->has_call |= inst->kind == PSEUDO_CALL;
    }
    for (uint32_t i = a->insts.count - 1; i > first; i--)
        if (a->insts.items[i].group_start < i)
            a->insts.items[i - 1].group_end = a->insts.items[i].group_end;
    info->to = position_of(a->insts.count, AT_BEFORE);
    a->has_tail_loop |= block->is_tail_predicated;
}

int input_destination(const MInst *inst, uint32_t index) {
    const MOperand *input = &inst->operands[index];
    const MFunc *func = inst->block->func;
    if (input->tied_to != NOT_TIED)
        return input->tied_to;
    if (inst->kind == PSEUDO_JOIN_PARTS ||
        (inst->kind == PSEUDO_COPY && operand_is_virtual(&inst->operands[0]) &&
         bank_of(func, input->reg) == bank_of(func, minst_reg(inst, 0))))
        return 0;
    // Another use of a tied input can read it from the same register.
    if (input->fixed || inst->kind == PSEUDO_CALL || inst->kind == PSEUDO_ASM ||
        inst->operand_count > 2 * INST_MAX_OPERANDS)
        return NOT_TIED;
    FOR_OPERANDS(other, inst)
        if (operand_is_use(other) && other->reg == input->reg && other->tied_to != NOT_TIED &&
            class_intersect((RegClass)input->reg_class, (RegClass)other->reg_class) ==
                other->reg_class &&
            !minst_input_stays_apart(inst, index))
            return other->tied_to;
    return NOT_TIED;
}

// An argument on the stack can be loaded again. A vector can't be remade whole under a mask.
static bool can_be_remade(const Allocator *a, const MInst *inst, Reg result) {
    const MFunc *func = a->func;
    if (a->has_tail_loop && vreg_needs_every_lane(func, result) && inst->kind != PSEUDO_UNDEF)
        return false;
    if (minst_has(inst, ROW_LOADS) && inst->operand_count == 3 &&
        inst->operands[1].kind == MO_FRAME)
        return func->frame.objects.items[inst->operands[1].frame_object].kind == FRAME_INCOMING;
    return minst_is_rematerialisable(inst) && !inst->glued;
}

static void add_touch(Allocator *a, Reg reg, Touch touch) {
    ValueInfo *value = &a->values[vreg_index(reg)];
    if (!value->piece)
        value->piece = piece_new(a, bank_of(a->func, reg));
    TouchVec *touches = &value->piece->touches;
    vec_push(a->arena, touches, touch);
    // An instruction's operands don't come in order of position. `sort_touches` sees to back edges.
    for (Touch *at = &vec_last(touches); at > touches->items && at[-1].position > touch.position &&
                                         at[-1].position - touch.position < POSITIONS_PER_INST;
         at--) {
        *at = at[-1];
        at[-1] = touch;
    }
}

static void add_affinity(Allocator *a, Reg first, Reg second, uint32_t frequency) {
    Affinity affinity = {vreg_index(first), vreg_index(second), frequency, a->affinities.count};
    vec_push(a->arena, &a->affinities, affinity);
}

static int8_t words_in(const Allocator *a, Reg reg) {
    return (int8_t)(class_layout(a->func->machine, bank_of(a->func, reg)).size / 4);
}

// How far above the first word of the whole that part `index` of the instruction's operands starts.
static int8_t part_shift(const Allocator *a, const MInst *inst, uint32_t index) {
    int64_t part =
        inst->kind == PSEUDO_JOIN_PARTS ? index - 1 : inst->operands[inst->operand_count - 1].imm;
    return (int8_t)(part * words_in(a, minst_reg(inst, index)));
}

// Notes that two operands would like related registers, without asking anything of either.
static void add_wish(Allocator *a, Reg reg, Reg partner, Touch touch, int8_t word_shift) {
    touch.partner = vreg_index(partner);
    touch.word_shift = word_shift;
    touch.reg_class = CLASS_NONE;
    touch.is_free = true;
    touch.likes_low = false;
    add_touch(a, reg, touch);
}

static void touch_moved_input(Allocator *a, const MInst *inst, uint32_t index, Touch touch) {
    Reg reg = minst_reg(inst, index),
        result = minst_reg(inst, (uint32_t)input_destination(inst, index));
    bool is_part = inst->kind == PSEUDO_JOIN_PARTS;
    touch.partner = vreg_index(result);
    touch.word_shift = (int8_t)(is_part ? part_shift(a, inst, index) : 0);
    add_touch(a, reg, touch);
    touch.position += AT_WRITE;
    add_wish(a, result, reg, touch, (int8_t)-touch.word_shift);
    if (!is_part)
        add_affinity(a, reg, result,
                     inst->kind == PSEUDO_COPY ? touch.frequency : touch.frequency + 1);
}

static void touch_input(Allocator *a, const MInst *inst, uint32_t index, Touch touch) {
    const MOperand *input = &inst->operands[index];
    if (input->fixed) {
        occupy_fixed(a, touch.position + AT_READ, reg_units(input->fixed));
        touch.fixed = input->fixed;
        add_touch(a, input->reg, touch);
    } else if (input_destination(inst, index) != NOT_TIED) {
        touch_moved_input(a, inst, index, touch);
    } else {
        touch.position += minst_input_stays_apart(inst, index) ? AT_WRITE : AT_READ;
        touch.reg_class = input->reg_class;
        touch.likes_low = is_short_if_low(inst);
        add_touch(a, input->reg, touch);
    }
}

static bool receives_input(const MInst *inst, uint32_t result) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (operand_is_use(&inst->operands[i]) && reg_is_virtual(minst_reg(inst, i)) &&
            input_destination(inst, i) == (int)result)
            return true;
    return false;
}

static void touch_result(Allocator *a, const MInst *inst, uint32_t index, Touch touch) {
    const MOperand *result = &inst->operands[index];
    ValueInfo *value = &a->values[vreg_index(result->reg)];
    if (result->fixed) {
        occupy_fixed(a, touch.position + AT_WRITE, reg_units(result->fixed));
        if (result->early_clobber)
            occupy_fixed(a, touch.position + AT_READ, reg_units(result->fixed));
        touch.position += AT_AFTER;
        touch.fixed = result->fixed;
    } else {
        touch.position += result->early_clobber || receives_input(inst, index) ? AT_READ : AT_WRITE;
        touch.is_free = can_be_remade(a, inst, result->reg);
        touch.reg_class = touch.is_free ? CLASS_NONE : result->reg_class;
        touch.likes_low = is_short_if_low(inst);
        value->recipe = touch.is_free ? inst : NULL;
    }
    value->def_position = touch.position;
    value->def_block = inst->block;
    add_touch(a, result->reg, touch);
    // Even if it is never read, it must stay clear of the other results and of the clobbers.
    if (result->early_clobber && !result->fixed)
        add_touch(a, result->reg,
                  (Touch){touch.position + AT_WRITE - AT_READ, 0, NO_VALUE, .is_free = true});
}

// The input is live at READ and the result at WRITE.
static void wish_related(Allocator *a, const MInst *inst, uint32_t result, uint32_t input,
                         Touch touch, int8_t shift) {
    if (!operand_is_virtual(&inst->operands[result]) ||
        !operand_is_virtual(&inst->operands[input]) || input_destination(inst, input) != NOT_TIED)
        return;
    touch.position += AT_READ;
    add_wish(a, minst_reg(inst, input), minst_reg(inst, result), touch, shift);
    touch.position += AT_WRITE - AT_READ;
    add_wish(a, minst_reg(inst, result), minst_reg(inst, input), touch, (int8_t)-shift);
}

static void touch_operands(Allocator *a, uint32_t index, uint32_t frequency) {
    const MInst *inst = a->insts.items[index].inst;
    Touch touch = {
        .position = position_of(index, AT_BEFORE), .frequency = frequency, .partner = NO_VALUE};
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (operand_is_virtual(&inst->operands[i]))
            (inst->operands[i].is_def ? touch_result : touch_input)(a, inst, i, touch);
    occupy_fixed(a, position_of(index, AT_WRITE), inst->clobbers);
    if (inst->kind == PSEUDO_ASM)
        occupy_fixed(a, position_of(index, AT_READ), inst->clobbers);
    if (inst->kind == PSEUDO_GET_PART) {
        wish_related(a, inst, 0, 1, touch, (int8_t)-part_shift(a, inst, 0));
    } else if (inst->kind == PSEUDO_SPLIT_PARTS) {
        for (uint32_t i = 0, whole = inst->operand_count - 1; i < whole; i++)
            wish_related(a, inst, i, whole, touch,
                         (int8_t)(-(int)i * words_in(a, minst_reg(inst, i))));
    } else if (inst->kind == PSEUDO_SET_PART) {
        wish_related(a, inst, 0, 2, touch, part_shift(a, inst, 2));
    } else if (is_short_if_updating(inst)) {
        touch.is_weak = true;
        wish_related(a, inst, 0, 1, touch, 0);
        if (minst_has(inst, ROW_COMMUTES))
            wish_related(a, inst, 0, 2, touch, 0);
    }
}

static void touch_arguments(Allocator *a, const MInst *args) {
    const MBlock *from = args->block, *to = args->operands[0].block;
    uint32_t frequency = MIN(a->blocks[from->id].frequency, a->blocks[to->id].frequency);
    for (uint32_t i = 1; i < args->operand_count; i++) {
        Reg arg = minst_reg(args, i), param = to->params.items[i - 1];
        add_touch(
            a, arg,
            (Touch){a->blocks[from->id].to - 1, frequency, vreg_index(param), .is_free = false});
        add_touch(a, param,
                  (Touch){a->blocks[to->id].from, frequency, vreg_index(arg), .is_free = false});
        add_affinity(a, arg, param, frequency);
    }
}

static void touch_block(Allocator *a, MBlock *block) {
    const BlockInfo *info = &a->blocks[block->id];
    for (uint32_t i = 0; i < block->params.count; i++) {
        ValueInfo *value = &a->values[vreg_index(block->params.items[i])];
        value->def_position = info->from;
        value->def_block = block;
        add_touch(a, block->params.items[i], (Touch){info->from, 0, NO_VALUE, .is_free = true});
    }
    for (uint32_t at = info->from; at < info->to; at += POSITIONS_PER_INST)
        touch_operands(a, at / POSITIONS_PER_INST, info->frequency);
    for (const MInst *inst = mblock_tail(block); inst->kind == PSEUDO_SUCC_ARGS; inst = inst->next)
        touch_arguments(a, inst);
}

typedef struct {
    uint32_t *stamps; // by block id: one more than the last value seen live there
    uint32_t *ends;   // by block id: up to where
    MBlockVec blocks; // those stamped, which are also the work list
    VEC(uint64_t) keys;
} Walk;

static void reach(Allocator *a, Walk *walk, uint32_t value, MBlock *block, uint32_t end) {
    if (walk->stamps[block->id] != value + 1) {
        walk->stamps[block->id] = value + 1;
        walk->ends[block->id] = 0;
        vec_push(a->arena, &walk->blocks, block);
    }
    walk->ends[block->id] = MAX(walk->ends[block->id], end);
}

// Those at one position keep their order.
static void sort_touches(Allocator *a, Walk *walk, TouchVec *touches) {
    bool is_sorted = true;
    for (uint32_t i = 1; i < touches->count; i++)
        is_sorted &= touches->items[i - 1].position <= touches->items[i].position;
    if (is_sorted)
        return;
    const Touch *old = arena_copy(a->arena, touches->items, touches->count * sizeof(Touch));
    walk->keys.count = 0;
    for (uint32_t i = 0; i < touches->count; i++)
        vec_push(a->arena, &walk->keys, (uint64_t)old[i].position << 32 | i);
    sort_keys(walk->keys.items, walk->keys.count);
    for (uint32_t i = 0; i < touches->count; i++)
        touches->items[i] = old[(uint32_t)walk->keys.items[i]];
}

static void find_segments(Allocator *a, Walk *walk, uint32_t index) {
    const ValueInfo *value = &a->values[index];
    Piece *piece = value->piece;
    sort_touches(a, walk, &piece->touches);
    walk->blocks.count = walk->keys.count = 0;
    for (uint32_t i = 0; i < piece->touches.count; i++) {
        uint32_t position = piece->touches.items[i].position;
        reach(a, walk, index, slot_at(a, position)->block, position + 1);
    }
    for (uint32_t i = 0; i < walk->blocks.count; i++) {
        const MBlock *block = walk->blocks.items[i];
        if (block == value->def_block)
            continue;
        vec_push(a->arena, &a->blocks[block->id].live_in, index);
        for (uint32_t k = 0; k < block->preds.count; k++)
            reach(a, walk, index, block->preds.items[k], a->blocks[block->preds.items[k]->id].to);
    }
    for (uint32_t i = 0; i < walk->blocks.count; i++) {
        const MBlock *block = walk->blocks.items[i];
        uint64_t from = block == value->def_block ? value->def_position : a->blocks[block->id].from;
        vec_push(a->arena, &walk->keys, from << 32 | walk->ends[block->id]);
    }
    sort_keys(walk->keys.items, walk->keys.count);
    for (uint32_t i = 0; i < walk->keys.count; i++) {
        Segment next = {(uint32_t)(walk->keys.items[i] >> 32), (uint32_t)walk->keys.items[i],
                        index};
        if (piece->segments.count > 0 && vec_last(&piece->segments).to == next.from)
            vec_last(&piece->segments).to = next.to;
        else
            vec_push(a->arena, &piece->segments, next);
    }
}

void find_lives(Allocator *a) {
    vec_reserve(a->arena, &a->insts, a->func->inst_count);
    FOR_MBLOCKS(block, a->func)
        number_block(a, block);
    occupancy_init(a);
    FOR_MBLOCKS(block, a->func)
        touch_block(a, block);
    Walk walk = {.stamps = NEW_ARRAY(a->arena, uint32_t, a->block_count),
                 .ends = NEW_ARRAY(a->arena, uint32_t, a->block_count)};
    for (uint32_t i = 0; i < a->value_count; i++)
        if (a->values[i].piece)
            find_segments(a, &walk, i);
}
