// A local search over a finished assignment. A piece moves to a register that suits it better, if
// the few pieces in its way can go elsewhere and the total cost falls.
#include "backend/armv81m/regalloc/allocator.h"

enum { MOST_DISPLACED = 3, MOST_TRIES = 3, LONGEST_DISPLACED = 4000 };
// The lengths of all the rivals that may be moved. Only a very large function runs out.
enum { LEAST_BUDGET = 1 << 20, BUDGET_PER_POSITION = 16 };

typedef struct {
    Allocator *a;
    PieceVec rivals;
    PieceVec displaced; // by the changes so far
    uint64_t budget;
} Improver;

static int64_t cost_in(const Costs *costs, Reg reg) {
    return (int64_t)costs->of[reg - costs->first];
}

// Finds the rivals other registers, and gives what that adds to their cost; INT64_MAX if it can't.
static int64_t rehouse(Improver *im, const Reg *old) {
    int64_t added = 0;
    for (uint32_t i = 0; i < im->rivals.count; i++) {
        Piece *rival = im->rivals.items[i];
        Costs costs;
        price_registers(im->a, rival, &costs);
        Reg reg = cheapest_register(&costs, units_taken_during(im->a, rival));
        if (reg == REG_NONE)
            return INT64_MAX;
        added += cost_in(&costs, reg) - cost_in(&costs, old[i]);
        occupy(im->a, rival, reg);
    }
    return added;
}

static bool can_afford_rivals(Improver *im) {
    uint64_t length = 0;
    for (uint32_t i = 0; i < im->rivals.count; i++) {
        if (im->rivals.items[i]->length > LONGEST_DISPLACED)
            return false;
        length += im->rivals.items[i]->length;
    }
    if (length > im->budget)
        return false;
    im->budget -= length;
    return true;
}

// `piece` has been vacated. On failure, everything is as it was.
static bool try_register(Improver *im, Piece *piece, Reg reg, int64_t gain) {
    Allocator *a = im->a;
    Reg old[MOST_DISPLACED];
    uint64_t used = a->used_units;
    if (!find_rivals(a, piece, reg, UINT64_MAX, MOST_DISPLACED, &im->rivals) ||
        !can_afford_rivals(im))
        return false;
    for (uint32_t i = 0; i < im->rivals.count; i++) {
        old[i] = im->rivals.items[i]->reg;
        vacate(a, im->rivals.items[i]);
    }
    occupy(a, piece, reg);
    if (rehouse(im, old) < gain) {
        for (uint32_t i = 0; i < im->rivals.count; i++)
            vec_push(a->arena, &im->displaced, im->rivals.items[i]);
        return true;
    }
    vacate(a, piece);
    for (uint32_t i = 0; i < im->rivals.count; i++)
        if (im->rivals.items[i]->reg)
            vacate(a, im->rivals.items[i]);
    for (uint32_t i = 0; i < im->rivals.count; i++)
        occupy(a, im->rivals.items[i], old[i]);
    a->used_units = used;
    return false;
}

static void improve_piece(Improver *im, Piece *piece) {
    if (!piece->reg || piece->is_pinned || piece->length > LONGEST_DISPLACED)
        return;
    Costs costs;
    price_registers(im->a, piece, &costs);
    Reg old = piece->reg;
    uint64_t tried = im->a->func->reserved_units;
    if (cost_in(&costs, cheapest_register(&costs, tried)) >= cost_in(&costs, old))
        return;
    vacate(im->a, piece);
    uint64_t taken = units_taken_during(im->a, piece);
    for (unsigned tries = 0; tries < MOST_TRIES;) {
        Reg reg = cheapest_register(&costs, tried);
        int64_t gain = reg ? cost_in(&costs, old) - cost_in(&costs, reg) : 0;
        if (gain <= 0)
            break;
        if (try_register(im, piece, reg, gain))
            return;
        tried |= reg_units(reg);
        tries += im->rivals.count > 0;
    }
    occupy(im->a, piece, cheapest_register(&costs, taken));
}

// A piece that had to make way gets a second turn, since the one that it yielded to has now left
// another register.
void improve_assignment(Allocator *a) {
    Improver im = {.a = a};
    im.budget = LEAST_BUDGET + (uint64_t)BUDGET_PER_POSITION * a->occupancy.length;
    for (uint32_t i = 0; i < a->pieces.count; i++)
        improve_piece(&im, a->pieces.items[i]);
    for (uint32_t i = 0, count = im.displaced.count; i < count; i++)
        improve_piece(&im, im.displaced.items[i]);
}
