// Finds a good order for a region: the better of the original and a greedy list schedule, improved
// by moving one instruction at a time. Each order is priced by simulating it. A loop is run twice,
// so that the second round shows how its end overlaps its start.
#include <string.h>

#include "backend/armv81m/schedule/region.h"

enum { LONGEST_MOVE = 10, PIPE_KINDS = 4, VPT_SLOTS = 4, LONG_AGO = -100 };
enum { WIDE_WINDOW = 8, NARROW_WINDOW = 3, RESTARTS = 6 };
// Prices, against one cycle of the first round.
enum { STEADY_CYCLE = 16, SPILLED_WORD = 24, SAVED_WORD = 1 };

// The words of each bank that a function may use without saving them.
static const uint32_t scratch_words[BANK_COUNT] = {5, 16};

typedef struct {
    uint8_t nodes[REGION_LIMIT];
} Order;

// The times from which things are free.
typedef struct {
    int32_t now, pipes[PIPE_KINDS], beats, arithmetic, scalars;
    uint8_t open_slots; // of the VPT block that is being filled
    bool can_pair;
    const Node *last;
    int32_t *issued, *issued_before; // by node: in this round, and in the last
} Clock;

static int32_t inputs_ready(const Clock *clock, const Node *node) {
    int32_t ready = LONG_AGO;
    for (const Feed *feed = node->feeds; feed < node->feeds + node->feed_count; feed++) {
        int32_t made = (feed->is_carried ? clock->issued_before : clock->issued)[feed->from];
        ready = MAX(ready, made + feed->delay);
    }
    return ready;
}

static int32_t issue_time(const Clock *clock, const Node *node) {
    int32_t ready = inputs_ready(clock, node), now = clock->now;
    if (node->timing.cycles == 0)
        return ready;
    if (node->twin && node->twin == clock->last)
        return MAX(now - 1, ready);
    for (unsigned pipes = node->timing.pipes; pipes; pipes &= pipes - 1)
        ready = MAX(ready, clock->pipes[trailing_zeros(pipes)]);
    if (node->is_masked && clock->open_slots == 0)
        now = MAX(now, clock->scalars) + 1;
    if (node->timing.is_vector)
        return MAX(now, ready);
    ready = MAX(ready, node->timing.waits_for_beats ? clock->beats : clock->scalars);
    ready = node->is_arithmetic ? MAX(ready, clock->arithmetic) : ready;
    return MAX(now - (clock->can_pair && node->pairing == PAIRS_EITHER), ready);
}

static void issue(Clock *clock, const Region *region, uint32_t index) {
    const Node *node = &region->nodes[index];
    int32_t at = clock->issued[index] = issue_time(clock, node), end = at + node->timing.cycles;
    if (node->timing.cycles == 0)
        return;
    clock->last = node;
    clock->can_pair = node->pairing != PAIRS_NEVER && at >= clock->now;
    clock->now = end - node->timing.is_vector;
    if (node->is_masked)
        clock->open_slots = (uint8_t)((clock->open_slots ? clock->open_slots : VPT_SLOTS) - 1);
    else
        clock->open_slots = node->can_open_block ? VPT_SLOTS : 0;
    if (!node->timing.is_vector)
        return;
    clock->beats = end;
    clock->arithmetic = node->holds_arithmetic ? end : clock->arithmetic;
    for (unsigned pipes = node->timing.pipes; pipes; pipes &= pipes - 1)
        clock->pipes[trailing_zeros(pipes)] = end;
}

typedef struct {
    int32_t times[2][REGION_LIMIT];
} Timetable;

static Clock start_clock(const Region *region, Timetable *table) {
    for (uint32_t i = 0; i < region->count; i++)
        table->times[1][i] = LONG_AGO;
    return (Clock){.issued = table->times[0], .issued_before = table->times[1]};
}

// ---- Register pressure

static void free_inputs(const Region *region, const Node *node, uint64_t done,
                        uint32_t live[BANK_COUNT]) {
    for (uint32_t i = 0; i < node->input_count; i++) {
        const DyingValue *value = &region->values[node->inputs[i]];
        live[value->bank] -= value->readers & ~done ? 0 : value->words;
    }
}

// Steps `live` over the node, which `done` includes, and raises `peak`.
static void step_pressure(const Region *region, const Node *node, uint64_t done,
                          uint32_t live[BANK_COUNT], uint32_t peak[BANK_COUNT]) {
    if (!node->is_early_clobber)
        free_inputs(region, node, done, live);
    for (unsigned bank = 0; bank < BANK_COUNT; bank++) {
        live[bank] += node->made_words[bank];
        if (node->timing.cycles > 0)
            peak[bank] = MAX(peak[bank], live[bank]);
    }
    if (node->is_early_clobber)
        free_inputs(region, node, done, live);
}

static uint32_t copy_cycles(const Node *node, uint64_t done) {
    return node->should_follow & ~done ? 1U + node->timing.is_vector : 0;
}

// Returns the cycles that copies will take.
static uint32_t find_peak(const Region *region, const Order *order, uint32_t peak[BANK_COUNT]) {
    uint32_t live[BANK_COUNT], copies = 0;
    uint64_t done = 0;
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        live[bank] = peak[bank] = region->live_at_start[bank];
    for (uint32_t i = 0; i < region->count; i++) {
        const Node *node = &region->nodes[order->nodes[i]];
        done |= node_bit(order->nodes[i]);
        copies += copy_cycles(node, done);
        step_pressure(region, node, done, live, peak);
    }
    return copies;
}

static uint32_t excess(uint32_t amount, uint32_t limit) {
    return amount > limit ? amount - limit : 0;
}

static uint32_t register_price(const Region *region, const Order *order) {
    uint32_t peak[BANK_COUNT], price = STEADY_CYCLE * find_peak(region, order, peak);
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        price += SPILLED_WORD * excess(peak[bank], region->room[bank]) +
                 SAVED_WORD * excess(peak[bank], scratch_words[bank]);
    return price;
}

static Order original_order(const Region *region) {
    Order order = {{0}};
    for (uint32_t i = 0; i < region->count; i++)
        order.nodes[i] = (uint8_t)i;
    return order;
}

void region_peak_pressure(const Region *region, uint32_t peak[BANK_COUNT]) {
    Order order = original_order(region);
    find_peak(region, &order, peak);
}

// ---- The search

typedef struct {
    Order order;
    uint32_t price;
    uint32_t waste; // the price of the steady state alone, spills and copies included
} Candidate;

static void price(const Region *region, Candidate *candidate) {
    Timetable table;
    Clock clock = start_clock(region, &table);
    for (uint32_t i = 0; i < region->count; i++)
        issue(&clock, region, candidate->order.nodes[i]);
    int32_t first = clock.now, steady = first;
    if (region->is_cyclic) {
        clock.issued = table.times[1];
        clock.issued_before = table.times[0];
        clock.scalars = clock.beats;
        clock.can_pair = false;
        clock.last = NULL;
        clock.open_slots = 0;
        for (uint32_t i = 0; i < region->count; i++)
            issue(&clock, region, candidate->order.nodes[i]);
        steady = clock.now - first;
    }
    candidate->waste = STEADY_CYCLE * (uint32_t)steady +
                       (region->weighs_pressure ? register_price(region, &candidate->order) : 0);
    candidate->price = candidate->waste + (uint32_t)first;
}

// No order takes fewer cycles than the busiest pipe, or than issue does.
static uint32_t fewest_cycles(const Region *region) {
    uint32_t pipes[PIPE_KINDS] = {0}, slots = 0, pairable = 0, seconds = 0;
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        if (node->twin && node->twin < node)
            continue;
        slots += (uint32_t)node->timing.cycles - node->timing.is_vector;
        pairable += node->pairing != PAIRS_NEVER;
        seconds += node->pairing == PAIRS_EITHER;
        for (unsigned pipe = 0; pipe < PIPE_KINDS; pipe++)
            pipes[pipe] += node->timing.pipes >> pipe & 1 ? node->timing.cycles : 0;
    }
    slots -= MIN(seconds, pairable / 2);
    for (unsigned pipe = 0; pipe < PIPE_KINDS; pipe++)
        slots = MAX(slots, pipes[pipe] - (pipes[pipe] > 0 && !region->is_cyclic));
    return slots;
}

// The longest chain of delays from each node to the region's end.
static void find_heights(const Region *region, int32_t heights[REGION_LIMIT]) {
    for (uint32_t i = 0; i < region->count; i++)
        heights[i] = region->nodes[i].timing.latency;
    for (uint32_t i = region->count; i-- > 0;) {
        const Node *node = &region->nodes[i];
        for (const Feed *feed = node->feeds; feed < node->feeds + node->feed_count; feed++)
            if (!feed->is_carried)
                heights[feed->from] = MAX(heights[feed->from], heights[i] + MAX(feed->delay, 1));
    }
}

typedef struct {
    Clock clock;
    uint64_t done;
    uint32_t live[BANK_COUNT];
    int32_t heights[REGION_LIMIT];
} Greedy;

// Lower is better: first no spill or copy, then no stall, then the longest chain.
static int32_t greedy_rank(const Region *region, const Greedy *g, uint32_t index) {
    const Node *node = &region->nodes[index];
    int32_t delay = node->timing.cycles ? issue_time(&g->clock, node) - g->clock.now : -1;
    if (region->weighs_pressure) {
        uint64_t done = g->done | node_bit(index);
        uint32_t live[BANK_COUNT] = {g->live[0], g->live[1]}, peak[BANK_COUNT] = {0, 0};
        step_pressure(region, node, done, live, peak);
        delay += (int32_t)(2 * copy_cycles(node, done));
        for (unsigned bank = 0; bank < BANK_COUNT; bank++)
            delay += (int32_t)(4 * excess(peak[bank], MAX(region->room[bank], g->live[bank])));
    }
    return delay * 1024 - g->heights[index];
}

// Only the first `window` instructions that are ready compete, which limits how far any can rise.
// A `seed` other than 0 shakes up their priorities.
static Order greedy_order(const Region *region, uint32_t window, uint32_t seed) {
    Timetable table;
    Greedy g = {
        start_clock(region, &table), 0, {region->live_at_start[0], region->live_at_start[1]}, {0}};
    find_heights(region, g.heights);
    for (uint32_t i = 0; seed && i < region->count; i++)
        g.heights[i] += (int32_t)(hash_mix(seed, (uint64_t)i << 8) >> 61);
    Order order = {{0}};
    for (uint32_t placed = 0; placed < region->count; placed++) {
        uint32_t best = 0, seen = 0, peak[BANK_COUNT] = {0, 0};
        int32_t best_rank = INT32_MAX;
        for (uint64_t left = ~g.done & low_bits(region->count); left && seen < window;
             left &= left - 1) {
            uint32_t index = trailing_zeros(left);
            if (region->nodes[index].must_follow & ~g.done)
                continue;
            int32_t rank = greedy_rank(region, &g, index);
            best = rank < best_rank ? index : best;
            best_rank = MIN(rank, best_rank);
            seen++;
        }
        order.nodes[placed] = (uint8_t)best;
        g.done |= node_bit(best);
        issue(&g.clock, region, best);
        step_pressure(region, &region->nodes[best], g.done, g.live, peak);
    }
    return order;
}

typedef struct {
    const Region *region;
    Candidate best;
    uint32_t floor;
    int32_t budget;
} Search;

static bool is_over(const Search *search) {
    return search->budget <= 0 || search->best.waste <= search->floor;
}

// Walks the instruction at `from` one way for as long as it may, and keeps the best place for it.
static bool try_moving(Search *search, Candidate *current, uint32_t from, int direction) {
    const Region *region = search->region;
    Candidate trial = *current;
    bool improved = false;
    for (uint32_t at = from, next = from + (uint32_t)direction;
         next < region->count && MAX(at, from) - MIN(at, from) < LONGEST_MOVE && !is_over(search);
         at = next, next += (uint32_t)direction) {
        uint8_t *early = &trial.order.nodes[MIN(at, next)], first = early[0];
        if (region->nodes[early[1]].must_follow & node_bit(first))
            break;
        early[0] = early[1];
        early[1] = first;
        price(region, &trial);
        search->budget -= (int32_t)region->count;
        if (trial.price < current->price) {
            *current = trial;
            improved = true;
        }
        if (trial.price < search->best.price)
            search->best = trial;
    }
    return improved;
}

static void climb(Search *search, Candidate current) {
    for (bool improved = true; improved && !is_over(search);) {
        improved = false;
        for (uint32_t i = 0; i < search->region->count; i++)
            improved |= try_moving(search, &current, i, 1) || try_moving(search, &current, i, -1);
    }
}

// Some gains take two moves at once, which a climb from somewhere else may find.
static void restart(Search *search, uint32_t seed) {
    Candidate start = {greedy_order(search->region, WIDE_WINDOW, seed), 0, 0};
    price(search->region, &start);
    search->budget -= WIDE_WINDOW * (int32_t)search->region->count;
    if (start.price < search->best.price)
        search->best = start;
    climb(search, start);
}

static void move_bundle(MInst *inst, MInst *end) {
    for (MInst *next; inst && inst != end; inst = next) {
        next = inst->glued ? inst->next : NULL;
        minst_place(inst, end->block, end);
    }
}

void region_schedule(const Region *region, uint32_t budget, MInst *end) {
    Candidate starts[3] = {{original_order(region), 0, 0}};
    price(region, &starts[0]);
    Search search = {region, starts[0], STEADY_CYCLE * fewest_cycles(region), (int32_t)budget};
    uint32_t original = starts[0].price, count = 1;
    for (; count < (budget > 0 ? 3U : 2U) && search.best.waste > search.floor; count++) {
        starts[count].order = greedy_order(region, count == 1 ? WIDE_WINDOW : NARROW_WINDOW, 0);
        price(region, &starts[count]);
        search.best = starts[count].price < search.best.price ? starts[count] : search.best;
    }
    Candidate first = search.best;
    climb(&search, first);
    for (uint32_t i = 0; i < count; i++)
        if (memcmp(&starts[i].order, &first.order, sizeof first.order) != 0)
            climb(&search, starts[i]);
    for (uint32_t seed = 1; region->weighs_pressure && seed <= RESTARTS && !is_over(&search);
         seed++)
        restart(&search, seed);
    for (uint32_t i = 0; search.best.price < original && i < region->count; i++)
        move_bundle(region->nodes[search.best.order.nodes[i]].inst, end);
}
