// Writes the chosen registers into each instruction, and adds the moves within blocks.
#include "backend/armv81m/mir/trail.h"
#include "backend/armv81m/regalloc/places.h"

typedef struct {
    Allocator *a;
    MoveVec *cuts;  // by instruction: the moves between pieces, in front of it
    MoveVec moves;  // into or out of the current instruction's operands
    MoveVec stores; // of the values that the current group has defined
} Rewriter;

static void find_cut_moves(Rewriter *r, uint32_t index) {
    const Allocator *a = r->a;
    const ValueInfo *value = &a->values[index];
    for (uint32_t i = 1; i < value->stays.count; i++) {
        uint32_t at = value->stays.items[i].from;
        bool starts_block = a->blocks[slot_at(a, at)->block->id].from == at;
        if (value->stays.items[i - 1].to == at && !starts_block && at != value->def_position)
            add_own_move(a, &r->cuts[at / POSITIONS_PER_INST], index, value_place(a, index, at),
                         value_place(a, index, at - 1));
    }
}

// In front of a terminator means in front of its `succ_args` too.
static MBuilder in_front_of(MInst *inst) {
    while (inst->prev && inst->prev->kind == PSEUDO_SUCC_ARGS)
        inst = inst->prev;
    return mbuilder_before(inst);
}

static void flush(const Rewriter *r, MBuilder b, MoveVec *moves, uint32_t first, uint32_t last) {
    if (moves->count > 0)
        emit_moves(r->a, &b, moves, units_taken_between(r->a, first, last + 1),
                   b.block->is_tail_predicated);
}

static void note_definition(Rewriter *r, uint32_t index) {
    const ValueInfo *value = &r->a->values[index];
    Place place =
        value->is_stored_at_def ? value_place(r->a, index, value->def_position) : (Place){0};
    if (value->is_stored_at_def && place.kind == PLACE_REGISTER)
        vec_push(r->a->arena, &r->stores, (Move){home_of_value(r->a, index), place, index});
}

static void add_operand_move(Rewriter *r, Move move) {
    for (uint32_t i = 0; i < r->moves.count; i++)
        if (same_place(r->moves.items[i].to, move.to))
            return;
    vec_push(r->a->arena, &r->moves, move);
}

static Reg register_at(const Allocator *a, Reg reg, uint32_t position) {
    Place place = value_place(a, vreg_index(reg), position);
    CHECK(place.kind == PLACE_REGISTER);
    return place.index;
}

// The register that input `index` is read from.
static Reg input_register(Rewriter *r, const MInst *inst, uint32_t index, uint32_t position) {
    const MOperand *input = &inst->operands[index];
    int destination = input->fixed ? NOT_TIED : input_destination(inst, index);
    if (!input->fixed && destination == NOT_TIED)
        return register_at(r->a, input->reg, position + AT_READ);
    Reg reg = input->fixed
                  ? input->fixed
                  : register_at(r->a, minst_reg(inst, (uint32_t)destination), position + AT_READ);
    if (inst->kind == PSEUDO_JOIN_PARTS)
        reg = reg_part(reg, bank_of(r->a->func, input->reg), index - 1);
    uint32_t value = vreg_index(input->reg);
    add_operand_move(r, (Move){{PLACE_REGISTER, reg}, value_place(r->a, value, position), value});
    return reg;
}

static void rewrite_inputs(Rewriter *r, MInst *inst, uint32_t position) {
    enum { USUAL_COUNT = 16 };
    Reg usual[USUAL_COUNT];
    Reg *regs = inst->operand_count <= USUAL_COUNT
                    ? usual
                    : NEW_ARRAY(r->a->arena, Reg, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        bool is_input = operand_is_virtual(&inst->operands[i]) && !inst->operands[i].is_def;
        regs[i] = is_input ? input_register(r, inst, i, position) : REG_NONE;
    }
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (regs[i])
            inst->operands[i].reg = regs[i];
    flush(r, in_front_of(inst), &r->moves, position, position + AT_READ);
}

static void rewrite_results(Rewriter *r, MInst *inst, uint32_t position) {
    FOR_OPERANDS(result, inst) {
        if (!operand_is_virtual(result))
            continue;
        uint32_t value = vreg_index(result->reg);
        Place place = value_place(r->a, value, r->a->values[value].def_position);
        if (place.kind == PLACE_RECIPE) {
            minst_remove(inst);
            return;
        }
        note_definition(r, value);
        result->reg = result->fixed ? result->fixed : place.index;
        if (result->fixed)
            add_operand_move(r, (Move){place, {PLACE_REGISTER, result->fixed}, value});
    }
    if (r->moves.count > 0)
        flush(r, mbuilder_after(inst), &r->moves, position + AT_WRITE, position + AT_AFTER);
}

static void rewrite_block(Rewriter *r, MBlock *block) {
    const Allocator *a = r->a;
    const BlockInfo *info = &a->blocks[block->id];
    for (uint32_t i = 0; i < block->params.count; i++)
        note_definition(r, vreg_index(block->params.items[i]));
    for (uint32_t at = info->from; at < info->to; at += POSITIONS_PER_INST) {
        uint32_t index = at / POSITIONS_PER_INST;
        MInst *inst = a->insts.items[index].inst;
        if (a->insts.items[index].group_start == index) {
            flush(r, in_front_of(inst), &r->stores, at, at);
            flush(r, in_front_of(inst), &r->cuts[index], at - (at > 0), at);
        }
        rewrite_inputs(r, inst, at);
        rewrite_results(r, inst, at);
    }
}

// The moves of an edge may go at the start of a block that has no other way in.
static void note_arrivals(const Allocator *a, MBlock *block) {
    for (uint32_t i = 0; block->preds.count > 1 && i < block->params.count; i++) {
        Reg param = block->params.items[i];
        Place place = value_place(a, vreg_index(param), a->blocks[block->id].from);
        Reg reg = place.kind == PLACE_REGISTER ? place.index : REG_NONE;
        vec_push(a->func->arena, &block->arrivals, (Arrival){param, reg, place.index});
    }
}

static void extend_trail(const Allocator *a) {
    trail_find_copies(a->func);
    FOR_MBLOCKS(block, a->func) {
        note_arrivals(a, block);
        FOR_EVERY_MINST(inst, block)
            FOR_OPERANDS(operand, inst)
                if (operand_is_virtual(operand))
                    operand->origin = trail_original(a->func->trail, operand->reg);
    }
}

void rewrite_function(Allocator *a) {
    settle_places(a);
    if (a->func->trail)
        extend_trail(a);
    Rewriter r = {.a = a, .cuts = NEW_ARRAY(a->arena, MoveVec, a->insts.count)};
    for (uint32_t i = 0; i < a->value_count; i++)
        if (a->values[i].is_split)
            find_cut_moves(&r, i);
    FOR_MBLOCKS(block, a->func)
        rewrite_block(&r, block);
    resolve_edges(a);
}
