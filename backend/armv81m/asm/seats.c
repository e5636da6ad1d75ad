// The allocator takes one operand at a time, so it is sure to succeed only if each has more choices
// than rivals. Otherwise a search seats them here, the choosiest first.
#include "backend/armv81m/asm/seats.h"

enum { MOST_STEPS = 20000 };

typedef struct {
    Seat *seats;
    uint32_t count;
    uint64_t read, written; // units that are taken
    uint32_t steps;
    bool seats_all;
} Search;

static uint64_t seat_units(const Seat *seat, Reg reg) {
    return reg_units(reg) | (seat->is_pair ? reg_units(reg + 1) : 0);
}

// The members of its class that are still open to it.
static uint32_t choices(const Search *search, const Seat *seat) {
    const RegClassInfo *info = &reg_classes[seat->reg_class];
    uint64_t taken = seat->barred | (seat->is_read ? search->read : 0) |
                     (seat->is_written ? search->written : 0);
    uint32_t open = 0;
    for (uint32_t rest = info->members; rest; rest &= rest - 1) {
        unsigned index = trailing_zeros(rest);
        Reg reg = info->first + index;
        if (!(seat->is_pair && (index % 2 || reg >= REG_R12)) && !(seat_units(seat, reg) & taken))
            open |= 1U << index;
    }
    return open;
}

static void toggle(Search *search, const Seat *seat) {
    search->read ^= seat->is_read ? seat_units(seat, seat->reg) : 0;
    search->written ^= seat->is_written ? seat_units(seat, seat->reg) : 0;
}

static Seat *choosiest(const Search *search) {
    Seat *best = NULL;
    unsigned fewest = UINT8_MAX;
    for (Seat *seat = search->seats; seat < search->seats + search->count; seat++) {
        if (seat->reg || !(search->seats_all || seat->is_pair || seat->barred))
            continue;
        unsigned count = count_ones(choices(search, seat));
        if (count < fewest) {
            best = seat;
            fewest = count;
        }
    }
    return best;
}

// When core registers are short, the high ones go first, as fewer operands can use them.
static bool seat_rest(Search *search) {
    Seat *seat = choosiest(search);
    if (!seat)
        return true;
    bool from_top = search->seats_all && class_is_core(seat->reg_class);
    for (uint32_t open = choices(search, seat); open && search->steps++ < MOST_STEPS;) {
        unsigned index = from_top ? bit_length(open) - 1 : trailing_zeros(open);
        open ^= 1U << index;
        seat->reg = reg_classes[seat->reg_class].first + index;
        toggle(search, seat);
        if (seat_rest(search))
            return true;
        toggle(search, seat);
    }
    seat->reg = REG_NONE;
    return false;
}

// How many registers of `seat`'s class the other could be in the way of.
static unsigned rivalry(const Seat *seat, const Seat *other) {
    uint64_t own = reg_units(reg_classes[seat->reg_class].first);
    uint64_t others = reg_units(reg_classes[other->reg_class].first);
    if (other == seat || other->reg || !(own & others))
        return 0;
    return other->is_pair ? 2 : MAX(count_ones(others) / count_ones(own), 1);
}

static bool is_roomy(const Search *search) {
    for (const Seat *seat = search->seats; seat < search->seats + search->count; seat++) {
        unsigned rivals = 0;
        for (uint32_t i = 0; i < search->count; i++)
            rivals += rivalry(seat, &search->seats[i]);
        if (!seat->reg && count_ones(choices(search, seat)) <= rivals)
            return false;
    }
    return true;
}

bool seats_assign(Seat *seats, uint32_t count, uint64_t unusable) {
    Search search = {seats, count, unusable, unusable, 0, false};
    for (Seat *seat = seats; seat < seats + count; seat++) {
        search.read |= seat->reg && seat->is_read ? seat_units(seat, seat->reg) : 0;
        search.written |= seat->reg && seat->is_written ? seat_units(seat, seat->reg) : 0;
    }
    search.seats_all = !is_roomy(&search);
    return seat_rest(&search);
}
