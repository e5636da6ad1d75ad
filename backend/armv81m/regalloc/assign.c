// The main loop. The longest piece that has no place yet takes a free register, or evicts lighter
// pieces, or is split. It ends because an eviction only ever favours the heavier piece, a split
// only makes smaller ones, and the smallest outweigh all others.
#include "backend/armv81m/regalloc/allocator.h"

enum { MOST_EVICTED = 24 };

typedef struct {
    Allocator *a;
    VEC(uint64_t) heap; // a priority above a piece's inverted id
    PieceVec rivals;
} Assigner;

// Those that want one register in particular go first, before it is taken for no reason.
static uint32_t priority(const Piece *piece) {
    bool is_choosy = count_ones(reg_classes[piece->reg_class].members) == 1 ||
                     (piece->family->hint && !piece->family->has_piece_in_register);
    uint32_t rank = piece->is_pinned ? 3 : piece->is_leftover ? 0 : is_choosy ? 2 : 1;
    return rank << 30 | MIN(piece->length, (1U << 30) - 1);
}

static void enqueue(Assigner *s, const Piece *piece) {
    uint64_t key = (uint64_t)priority(piece) << 32 | ~piece->id;
    vec_push(s->a->arena, &s->heap, key);
    uint32_t at = s->heap.count - 1;
    for (; at > 0 && s->heap.items[(at - 1) / 2] < key; at = (at - 1) / 2)
        s->heap.items[at] = s->heap.items[(at - 1) / 2];
    s->heap.items[at] = key;
}

static Piece *dequeue(Assigner *s) {
    uint64_t *items = s->heap.items, top = items[0], key = vec_pop(&s->heap);
    uint32_t at = 0;
    for (uint32_t child = 1; child < s->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < s->heap.count && items[child + 1] > items[child];
        if (items[child] <= key)
            break;
        items[at] = items[child];
    }
    items[at] = key;
    return s->a->pieces.items[~(uint32_t)top];
}

static void enqueue_from(Assigner *s, uint32_t first_id) {
    for (uint32_t id = first_id; id < s->a->pieces.count; id++) {
        Piece *piece = s->a->pieces.items[id];
        if (!piece->is_replaced) {
            weigh_piece(s->a, piece);
            enqueue(s, piece);
        }
    }
}

// The register whose heaviest occupant is lightest, if that is lighter than the piece.
static Reg choose_victim(Assigner *s, const Piece *piece, const Costs *costs) {
    Reg best = REG_NONE;
    uint64_t limit = piece->weight;
    for (uint32_t members = costs->members; members; members &= members - 1) {
        Reg reg = costs->first + trailing_zeros(members);
        if ((reg_units(reg) & s->a->func->reserved_units) ||
            !find_rivals(s->a, piece, reg, limit, piece->is_pinned ? UINT32_MAX : MOST_EVICTED,
                         &s->rivals))
            continue;
        best = reg;
        limit = 0;
        for (uint32_t i = 0; i < s->rivals.count; i++)
            limit = MAX(limit, s->rivals.items[i]->weight);
    }
    return best;
}

static bool try_evict(Assigner *s, Piece *piece, const Costs *costs) {
    Reg reg = choose_victim(s, piece, costs);
    if (reg == REG_NONE)
        return false;
    find_rivals(s->a, piece, reg, UINT64_MAX, UINT32_MAX, &s->rivals);
    for (uint32_t i = 0; i < s->rivals.count; i++) {
        vacate(s->a, s->rivals.items[i]);
        enqueue(s, s->rivals.items[i]);
    }
    occupy(s->a, piece, reg);
    return true;
}

// A value that is only ever copied elsewhere can be remade there.
static bool is_better_remade(const Allocator *a, const Piece *piece) {
    uint32_t copies = 0;
    for (uint32_t i = 0; i < piece->segments.count; i++)
        if (!a->values[piece->segments.items[i].value].recipe)
            return false;
    for (uint32_t i = 0; i < piece->touches.count; i++)
        copies += !piece->touches.items[i].is_free;
    const MInst *recipe = a->values[piece->segments.items[0].value].recipe;
    return !piece_needs_register(piece) &&
           (copies <= 1 || piece->is_leftover || !optimising_for_size(a->ctx) ||
            recipe->kind != PSEUDO_CONSTANT || recipe->operands[1].kind != MO_IMM);
}

static void place_piece(Assigner *s, Piece *piece) {
    Allocator *a = s->a;
    if (is_better_remade(a, piece))
        return;
    if (piece->reg_class != CLASS_NONE) {
        Costs costs;
        price_registers(a, piece, &costs);
        Reg reg = cheapest_register(&costs, units_taken_during(a, piece));
        if (reg != REG_NONE) {
            occupy(a, piece, reg);
            return;
        }
        if (!piece->is_leftover && try_evict(s, piece, &costs))
            return;
    }
    if (piece_needs_register(piece)) {
        uint32_t first_new = a->pieces.count;
        split_piece(a, piece);
        enqueue_from(s, first_new);
    }
}

void assign_registers(Allocator *a) {
    Assigner s = {.a = a};
    enqueue_from(&s, 0);
    while (s.heap.count > 0)
        place_piece(&s, dequeue(&s));
}
