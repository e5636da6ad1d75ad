// Gives each build of each call the same random and edge values, and compares what they leave.
#include <stdio.h>
#include <string.h>

#include "trial.h"

enum { TRIALS = 48, VECTOR_BYTES = 16 };

static uint32_t next(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}

static uint64_t some_integer(uint32_t *seed, unsigned bits) {
    uint64_t random = (uint64_t)next(seed) << 32;
    random |= next(seed);
    switch (next(seed) % 8) {
    case 0: return random % 3 - 1;
    case 1: return ((uint64_t)1 << (bits - 1)) + random % 3 - 1;
    case 2:
    case 3: return random % (2 * bits + 5) - bits - 2; // a likely shift count
    default: return random;
    }
}

static uint64_t some_float(uint32_t *seed, unsigned bits) {
    unsigned fraction_bits = bits == 16 ? 10 : 23, top = bits == 16 ? 31 : 255;
    uint32_t fraction = next(seed) & ((1U << fraction_bits) - 1), kind = next(seed) % 16;
    uint32_t exponent = kind == 0   ? 0
                        : kind == 1 ? top
                        : kind == 2 ? next(seed) % top
                                    : top / 2 - 2 + next(seed) % 12;
    if (next(seed) % 2)
        fraction = next(seed) % 2 ? 0 : fraction >> (fraction_bits - 3) << (fraction_bits - 3);
    return (next(seed) & 1) << (bits - 1) | exponent << fraction_bits | fraction;
}

static uint64_t some_predicate(uint32_t *seed, unsigned lane_bytes) {
    uint32_t kind = next(seed) % 8, lanes = kind == 0 ? 0 : kind == 1 ? UINT32_MAX : next(seed);
    uint64_t bits = 0;
    for (unsigned byte = 0; byte < VECTOR_BYTES; byte++)
        bits |= (lanes >> byte / lane_bytes & 1) << byte;
    return bits;
}

static uint64_t some_lane(uint32_t *seed, char kind, unsigned bytes, const State *state) {
    switch (kind) {
    case 'f': return some_float(seed, bytes * 8);
    case 'p': return some_predicate(seed, bytes);
    case 'o': return bytes == 1 ? next(seed) % 256 : next(seed) % 24 * 8;
    case 'a': return (uintptr_t)state->memory + MEMORY_BYTES / 2 + next(seed) % 24 * 8;
    default: return some_integer(seed, bytes * 8);
    }
}

// Gives the predicate, if there is one.
static uint32_t prepare(State *state, const Case *test, uint32_t *seed, const State *live) {
    uint32_t predicate = 0;
    for (unsigned i = 0; test->args[2 * i]; i++) {
        char kind = test->args[2 * i];
        unsigned bytes = (unsigned)(test->args[2 * i + 1] - '0'), step = kind == 'p' ? 2 : bytes;
        for (unsigned at = 0; at < WIDEST_VALUE; at += step) {
            uint64_t lane = some_lane(seed, kind, bytes, live);
            // Equal lanes in two arguments matter to comparisons.
            if (i > 0 && kind == test->args[2 * i - 2] && kind != 'p' && next(seed) % 4 == 0)
                memcpy(&lane, &state->args[i - 1][at], step);
            memcpy(&state->args[i][at], &lane, step);
        }
        if (kind == 'p')
            memcpy(&predicate, state->args[i], 2);
    }
    return predicate;
}

static void run(Call *call, State *live, const State *start, unsigned trial, uint32_t defined) {
    *live = *start;
    call(live, trial);
    for (unsigned byte = 0; byte < VECTOR_BYTES; byte++)
        if (!(defined >> byte & 1))
            live->result[byte] = 0;
}

static int agrees(unsigned index, State *start) {
    static const struct {
        const char *name;
        Call *const *calls;
    } builds[] = {{"-O0", plain}, {"-O2", optimised}, {"-O2, polymorphic", polymorphic}};
    static State live, expected;
    const Case *test = &cases[index];
    uint32_t seed = 0x9e3779b9U + index;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        uint32_t predicate = prepare(start, test, &seed, &live);
        uint32_t defined = test->result == 'u' ? 0 : test->result == 'x' ? predicate : UINT16_MAX;
        run(oracle[index], &live, start, trial, defined);
        expected = live;
        for (unsigned i = 0; i < sizeof builds / sizeof *builds; i++) {
            run(builds[i].calls[index], &live, start, trial, defined);
            if (memcmp(&live, &expected, sizeof live) != 0) {
                printf("%s differs at %s, in trial %u\n", test->name, builds[i].name, trial);
                return 0;
            }
        }
    }
    return 1;
}

int main(void) {
    static State start;
    uint32_t seed = 1;
    for (unsigned i = 0; i < MEMORY_BYTES; i++)
        start.memory[i] = (uint8_t)next(&seed);
    unsigned good = 0;
    for (unsigned i = 0; i < case_count; i++)
        good += (unsigned)agrees(i, &start);
    printf("%u of %u agree\n", good, case_count);
    return good != case_count;
}
