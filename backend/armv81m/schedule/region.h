// A run of instructions that may be reordered, and a model of the pipeline that prices each order.
// The same model serves before allocation and after. isa/timing.h gives its rules.
#pragma once

#include "backend/armv81m/isa/timing.h"
#include "backend/armv81m/mir/build.h"
#include "cc/analysis/loops.h"

// A block that runs no more often is not worth scheduling.
enum { COLD_FREQUENCY = ENTRY_FREQUENCY / 32 };

// A set of nodes is a word, with a bit for each.
enum { REGION_LIMIT = 64, MOST_FEEDS = 6, MOST_VALUES = 4 * REGION_LIMIT };

typedef struct {
    uint8_t from;
    bool is_carried; // it is made in the round before
    int8_t delay;    // from that node's issue to this one's
} Feed;

// An instruction or a bundle. Nodes are numbered in their original order.
typedef struct Node {
    MInst *inst;
    MEffects effects;
    InstTiming timing; // with no cycles if it is expected to vanish
    uint8_t pairing;
    bool is_arithmetic, holds_arithmetic; // the second is a vector access that writes back
    bool is_masked, can_open_block;
    uint8_t feed_count;
    Feed feeds[MOST_FEEDS];
    uint64_t must_follow;
    // Before allocation: those that read what this overwrites. Coming before them costs a copy.
    uint64_t should_follow;
    uint8_t input_count, inputs[MOST_FEEDS]; // indexes of `Region.values`
    uint8_t made_words[2];                   // by bank
    bool is_early_clobber;
    const struct Node *twin; // straight after this, it will become half of one LDRD or STRD
} Node;

enum { BANK_CORE, BANK_FP, BANK_COUNT };

// A virtual register that dies in the region.
typedef struct {
    uint64_t readers;
    uint8_t bank, words;
} DyingValue;

typedef struct {
    Node nodes[REGION_LIMIT];
    uint32_t count;
    bool is_cyclic; // it is all of a loop
    // Before allocation. The rest are in words, by bank.
    bool weighs_pressure;
    DyingValue values[MOST_VALUES];
    uint32_t value_count;
    uint32_t live_at_start[BANK_COUNT], room[BANK_COUNT];
} Region;

static inline uint64_t node_bit(uint32_t index) {
    return (uint64_t)1 << index;
}

// region.c
// Whether nothing may be moved across it.
bool minst_is_barrier(const MInst *inst);
// Adds a node, with what it owes the earlier ones through real registers and memory.
Node *region_add(Region *region, MInst *inst);
// Notes that `node` reads, as the virtual register `read`, what node `from` defines as `made`. If
// the two differ, the back edge passes the one to the other.
void region_feed(const Region *region, Node *node, uint32_t from, Reg made, Reg read);
// Makes it cyclic, and finds what its real registers carry round.
void region_close_loop(Region *region);

// search.c
// The most words of each bank that are live at once in the original order.
void region_peak_pressure(const Region *region, uint32_t peak[BANK_COUNT]);
// Looks for a better order, simulating about `budget` instructions beyond one greedy attempt. If
// it finds one, moves the instructions to stand in that order before `end`.
void region_schedule(const Region *region, uint32_t budget, MInst *end);
