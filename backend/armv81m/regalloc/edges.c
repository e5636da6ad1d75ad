// The moves on edges: of block arguments, and of values that are in different places at the two
// ends. They go at the end of the source or the start of the target if that has no other edge, and
// otherwise into a new block. On a back edge they go before the branch where they can, and on that
// of a hardware loop always: whatever they would overwrite is then saved for the exit.
#include "backend/armv81m/regalloc/places.h"

bool ends_hardware_loop(const MBlock *from, const MBlock *to) {
    const MInst *end = mblock_first_terminator(from);
    if (end->kind != PSEUDO_LOOP_END && !from->is_tail_predicated)
        return false;
    FOR_OPERANDS(operand, end)
        if (operand->kind == MO_BLOCK && operand->block == to)
            return true;
    return false;
}

static void add_argument_move(const Allocator *a, MoveVec *moves, uint32_t param, uint32_t arg,
                              const BlockInfo *from, const BlockInfo *to) {
    Move move = {value_place(a, param, to->from), value_place(a, arg, from->to - 1), arg};
    bool is_stored = a->values[arg].is_stored_at_def && same_place(move.to, home_of_value(a, arg));
    if (is_stored)
        move.from = move.to;
    vec_push(a->arena, moves, move);
}

// With `with_idle`, also the values that stay where they are, as moves to the same place.
static MoveVec edge_moves(const Allocator *a, const MBlock *from, const MBlock *to,
                          bool with_idle) {
    const BlockInfo *source = &a->blocks[from->id], *target = &a->blocks[to->id];
    MoveVec moves = {0};
    for (uint32_t i = 0; i < target->live_in.count; i++) {
        uint32_t value = target->live_in.items[i];
        if (!a->values[value].is_split && !with_idle)
            continue;
        Place before = value_place(a, value, source->to - 1),
              after = value_place(a, value, target->from);
        if (with_idle && same_place(before, after))
            vec_push(a->arena, &moves, (Move){after, before, value});
        else
            add_own_move(a, &moves, value, after, before);
    }
    const MInst *args = mblock_succ_args(from, to);
    for (uint32_t i = 0; i < to->params.count; i++) {
        add_argument_move(a, &moves, vreg_index(to->params.items[i]),
                          vreg_index(minst_reg(args, i + 1)), source, target);
        moves.count -= !with_idle && same_place(vec_last(&moves).to, vec_last(&moves).from);
    }
    return moves;
}

static bool has_real_move(const MoveVec *moves) {
    for (uint32_t i = 0; i < moves->count; i++)
        if (!same_place(moves->items[i].to, moves->items[i].from))
            return true;
    return false;
}

// What is in use during the block's terminators.
static uint64_t units_at_end(const Allocator *a, const MBlock *block) {
    uint32_t end = a->blocks[block->id].to;
    return units_taken_between(a, position_of(slot_at(a, end - 1)->group_start, AT_BEFORE), end);
}

static void emit_at_end(Allocator *a, MBlock *from, const MBlock *to, MoveVec *moves) {
    MBuilder b = mbuilder_before(mblock_tail(from));
    uint64_t busy = units_at_end(a, from) | a->occupancy.units[a->blocks[to->id].from];
    emit_moves(a, &b, moves, busy, from->is_tail_predicated);
}

static void emit_on_edge(Allocator *a, MBlock *from, MBlock *to, MoveVec *moves) {
    if (!has_real_move(moves))
        return;
    if (from->last->kind == INST_B && from->succs.count == 1) {
        emit_at_end(a, from, to, moves);
        return;
    }
    uint64_t busy =
        a->occupancy.units[a->blocks[from->id].to - 1] | a->occupancy.units[a->blocks[to->id].from];
    MBlock *block = to;
    if (to->preds.count > 1) {
        CHECK(from->last->kind != PSEUDO_JUMP_INDIRECT);
        block = mir_split_edge(from, to);
        // It falls into its target, unless that would get in the way of something that already
        // does.
        if (from->next == block && block->next != to && to->prev->last->kind != INST_B)
            mblock_move_after(block, to->prev);
        else if (block->next != to && !to->is_loop_header)
            mblock_move_after(block, from->func->last_block);
    }
    MBuilder b = mbuilder_before(block->first);
    emit_moves(a, &b, moves, busy, block->is_tail_predicated);
}

static bool writes_over(const MoveVec *moves, Place place) {
    for (uint32_t i = 0; i < moves->count; i++)
        if (!same_place(moves->items[i].to, moves->items[i].from) &&
            places_overlap(moves->items[i].to, place))
            return true;
    return false;
}

// Whether the moves can come before the terminators without changing what those read or define.
static bool suits_terminators(const MBlock *block, const MoveVec *moves) {
    for (const MInst *inst = mblock_first_terminator(block); inst; inst = inst->next) {
        FOR_OPERANDS(operand, inst) {
            Place place = {PLACE_REGISTER, operand->reg};
            if (operand->kind == MO_REG && writes_over(moves, place))
                return false;
            for (uint32_t i = 0; operand_is_def(operand) && i < moves->count; i++)
                if (places_overlap(moves->items[i].from, place))
                    return false;
        }
    }
    return true;
}

// Once the back edge's moves are made, the exit finds a value that they copied at its new place.
static void follow_copies(const MoveVec *back, MoveVec *onward, bool *is_safe) {
    for (uint32_t i = 0; i < onward->count; i++) {
        Move *move = &onward->items[i];
        bool is_lost = writes_over(back, move->from);
        is_safe[i] = !is_lost;
        for (uint32_t k = 0; k < back->count; k++) {
            const Move *copy = &back->items[k];
            if (same_place(copy->from, move->from) && copy->to.kind == PLACE_REGISTER &&
                (is_lost || same_place(copy->to, move->to))) {
                move->from = copy->to;
                is_safe[i] = true;
                break;
            }
        }
    }
}

static bool disturbs(const MoveVec *back, const MoveVec *onward, const bool *is_safe) {
    for (uint32_t i = 0; i < back->count; i++)
        if (back->items[i].to.kind == PLACE_SLOT)
            return true;
    for (uint32_t i = 0; i < onward->count; i++)
        if (!is_safe[i])
            return true;
    return false;
}

static void save_for_exit(Allocator *a, MoveVec *back, MoveVec *onward, const bool *is_safe) {
    for (uint32_t i = 0; i < onward->count; i++) {
        Move *move = &onward->items[i];
        if (is_safe[i])
            continue;
        Place saved = new_spill_slot(a->func, bank_of(a->func, REG_FIRST_VIRTUAL + move->value));
        vec_push(a->arena, back, (Move){saved, move->from, move->value});
        move->from = saved;
    }
}

// For a block with two successors, of which `head` is a loop's header.
static bool try_before_branch(Allocator *a, MBlock *block, MBlock *head, MBlock *exit) {
    if (!head->is_loop_header || a->blocks[head->id].from > a->blocks[block->id].from)
        return false;
    MoveVec back = edge_moves(a, block, head, false);
    if (back.count == 0 || !suits_terminators(block, &back)) {
        CHECK(back.count == 0 || !block->is_tail_predicated);
        return false;
    }
    MoveVec onward = edge_moves(a, block, exit, true);
    bool *is_safe = NEW_ARRAY(a->arena, bool, onward.count);
    follow_copies(&back, &onward, is_safe);
    if (ends_hardware_loop(block, head))
        save_for_exit(a, &back, &onward, is_safe);
    else if (disturbs(&back, &onward, is_safe))
        return false;
    emit_at_end(a, block, head, &back);
    emit_on_edge(a, block, exit, &onward);
    return true;
}

static void resolve_block(Allocator *a, MBlock *block) {
    uint32_t count = block->succs.count;
    MBlock **succs = arena_copy(a->arena, block->succs.items, count * sizeof *succs);
    if (count == 2 && (try_before_branch(a, block, succs[0], succs[1]) ||
                       try_before_branch(a, block, succs[1], succs[0])))
        return;
    for (uint32_t i = 0; i < count; i++) {
        MoveVec moves = edge_moves(a, block, succs[i], false);
        emit_on_edge(a, block, succs[i], &moves);
    }
}

void resolve_edges(Allocator *a) {
    for (MBlock *block = a->func->entry; block; block = block->next)
        if (block->id < a->block_count)
            resolve_block(a, block);
    FOR_MBLOCKS(block, a->func) {
        block->params.count = 0;
        for (MInst *inst = mblock_tail(block), *next; inst->kind == PSEUDO_SUCC_ARGS; inst = next) {
            next = inst->next;
            minst_remove(inst);
        }
    }
}
