// Sums the instructions' cycles by function and by loop, and sorts them.
#include <stdlib.h>

#include "cc/profile/profile.h"

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_address(const void *left, const void *right) {
    const Executed *a = *(Executed *const *)left, *b = *(Executed *const *)right;
    return a->address != b->address ? compare_numbers(a->address, b->address)
                                    : compare_numbers(a->bits, b->bits);
}

static int by_own_cycles(const void *left, const void *right) {
    const Routine *a = *(Routine *const *)left, *b = *(Routine *const *)right;
    return a->own_cycles != b->own_cycles ? compare_numbers(b->own_cycles, a->own_cycles)
                                          : compare_numbers(a->start, b->start);
}

static int by_loop_cycles(const void *left, const void *right) {
    const HotLoop *a = left, *b = right;
    return a->cycles != b->cycles ? compare_numbers(b->cycles, a->cycles)
                                  : compare_numbers(a->head->address, b->head->address);
}

// The index of the first instruction at or after `address`.
static uint32_t index_of(const ExecutedVec *code, uint32_t address) {
    uint32_t low = 0, high = code->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (code->items[middle]->address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool stops_flow(const Executed *executed) {
    return executed->demand.flow == FLOW_JUMP && executed->taken_count == executed->count;
}

// A backward branch may only lead to a shared ending. It closes a loop if control can get from its
// target to it: by falling through, or by a forward branch past each place where that stops.
static bool closes_loop(const ExecutedVec *code, uint32_t head, uint32_t end) {
    uint32_t reach = 0, limit = code->items[end]->address;
    for (uint32_t i = head; i < end; i++) {
        const Executed *executed = code->items[i];
        bool jumps = executed->demand.flow == FLOW_JUMP && executed->taken_count > 0;
        if (jumps && !executed->is_return && executed->target <= limit)
            reach = MAX(reach, executed->target ? executed->target : limit);
        if (stops_flow(executed) && reach <= executed->address)
            return false;
    }
    return true;
}

static void find_loops(Profile *profile, const Routine *routine) {
    const ExecutedVec *code = &routine->code;
    bool *is_head = NEW_ARRAY(profile->arena, bool, code->count);
    uint64_t *cycles_before = NEW_ARRAY(profile->arena, uint64_t, code->count + 1);
    for (uint32_t i = 0; i < code->count; i++)
        cycles_before[i + 1] = cycles_before[i] + code->items[i]->cycles;
    for (uint32_t end = code->count; end-- > 0;) {
        const Executed *branch = code->items[end];
        if (branch->demand.flow == FLOW_CALL || branch->taken_count == 0 || !branch->target ||
            branch->target > branch->address)
            continue;
        uint32_t head = index_of(code, branch->target);
        if (code->items[head]->address != branch->target || is_head[head] ||
            code->items[head]->count < 2 || !closes_loop(code, head, end))
            continue;
        is_head[head] = true;
        vec_push(
            profile->arena, &profile->loops,
            (HotLoop){code->items[head], branch, cycles_before[end + 1] - cycles_before[head]});
    }
}

void profile_summarise(Profile *profile) {
    if (profile->total.instructions == 0)
        return;
    qsort(profile->executed.items, profile->executed.count, sizeof(Executed *), by_address);
    for (uint32_t i = 0; i < profile->executed.count; i++) {
        Executed *executed = profile->executed.items[i];
        Routine *routine = executed->routine;
        if (executed->count == 0)
            continue;
        if (routine->code.count == 0)
            vec_push(profile->arena, &profile->ranking, routine);
        vec_push(profile->arena, &routine->code, executed);
        routine->own_cycles += executed->cycles;
        // It is less if a handler calls a function that it has interrupted.
        routine->total_cycles = MAX(routine->total_cycles, routine->own_cycles);
    }
    qsort(profile->ranking.items, profile->ranking.count, sizeof(Routine *), by_own_cycles);
    for (uint32_t i = 0; i < profile->ranking.count; i++)
        find_loops(profile, profile->ranking.items[i]);
    if (profile->loops.count > 0)
        qsort(profile->loops.items, profile->loops.count, sizeof(HotLoop), by_loop_cycles);
    for (uint32_t i = profile->nodes.count; i-- > 0;) {
        CallNode *node = profile->nodes.items[i];
        node->total_cycles += node->own_cycles;
        if (node->parent)
            node->parent->total_cycles += node->total_cycles;
    }
}
