#include "backend/armv81m/abi.h"

enum { FP_ARG_WORDS = 16 };

typedef struct {
    Placement placement;
    uint32_t taken_fp_words; // a bit for each of s0-s15
} Placer;

static uint32_t words_of(const AbiValue *value) {
    uint32_t bytes = value->copy_size ? value->copy_size : type_bytes(value->type);
    return align_up(bytes, WORD_BYTES) / WORD_BYTES;
}

static bool is_8_aligned(const AbiValue *value) {
    return value->align8 || (!value->copy_size && words_of(value) > 1);
}

static uint32_t take_stack(Placer *placer, uint32_t words, bool align8) {
    uint32_t offset = align_up(placer->placement.stack_bytes, align8 ? 8 : WORD_BYTES);
    placer->placement.stack_bytes = offset + words * WORD_BYTES;
    return offset;
}

static Reg fp_register(uint32_t first_word, uint32_t words) {
    return (words == 1 ? REG_S0 : words == 2 ? REG_D0 : REG_Q0) + first_word / words;
}

// The lowest free run of registers, which may fill a gap left by an earlier argument.
static void place_in_fp(Placer *placer, const AbiValue *values, uint32_t count, Location *out) {
    uint32_t words = words_of(values), total = words * count;
    uint32_t step = MAX(words, values->starts_quad ? 4U : values->align8 ? 2U : 1U);
    for (uint32_t first = 0; first + total <= FP_ARG_WORDS; first += step) {
        uint32_t run = (uint32_t)low_bits(total) << first;
        if (placer->taken_fp_words & run)
            continue;
        placer->taken_fp_words |= run;
        for (uint32_t i = 0; i < count; i++)
            out[i] = (Location){fp_register(first + i * words, words), 0, 0};
        return;
    }
    placer->taken_fp_words = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++)
        out[i].stack_offset = take_stack(placer, words, i == 0 && is_8_aligned(values));
}

static void place_in_core(Placer *placer, const AbiValue *values, uint32_t count, Location *out) {
    uint32_t *next = &placer->placement.core_count, total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += words_of(&values[i]);
    if (is_8_aligned(values))
        *next = align_up(*next, 2);
    // An argument is split between registers and the stack only while the stack is empty.
    if (*next + total > ARG_REGISTER_COUNT && placer->placement.stack_bytes > 0)
        *next = ARG_REGISTER_COUNT;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t words = words_of(&values[i]);
        uint32_t in_registers = MIN(words, ARG_REGISTER_COUNT - *next);
        out[i] = (Location){in_registers ? REG_R0 + *next : REG_NONE, in_registers, 0};
        *next += in_registers;
        if (in_registers < words)
            out[i].stack_offset =
                take_stack(placer, words - in_registers, i == 0 && is_8_aligned(values));
    }
}

Placement abi_place(Arena *arena, const AbiValue *values, uint32_t count) {
    Placer placer = {{NEW_ARRAY(arena, Location, count), 0, 0}, 0};
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && values[end].continues;)
            end++;
        (values[first].in_fp_registers ? place_in_fp : place_in_core)(
            &placer, &values[first], end - first, &placer.placement.locations[first]);
    }
    return placer.placement;
}
