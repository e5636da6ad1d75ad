// Mutations for text. Most changes to single bytes end as a syntax error, so more often a
// whole token is exchanged for another that could stand in its place.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum { LONGEST_WORD = 80, NEIGHBOURHOOD = 12 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

// clang-format off
static const char *const edge_numbers[] = {
    "0", "1", "2", "3", "4", "7", "8", "16", "31", "32", "33", "63", "64", "65", "128", "255", "256",
    "4096", "32768", "65535", "65536", "-1", "2147483647", "2147483648", "4294967295", "4294967296",
    "0x7fffffffffffffff", "0x8000000000000000", "0xffffffffffffffff", "0.0", "1e39", "1e-400",
};
// clang-format on

typedef struct {
    char *text;
    size_t size, capacity;
    uint64_t random;
} Mutation;

static size_t pick(Mutation *m, size_t count) {
    m->random = m->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(m->random >> 33) % count;
}

// The words are in the order of the tables that they come from, so neighbours are of a kind.
static const TextVec *dictionary(void) {
    static Arena arena;
    static TextVec words;
    FILE *file = words.count == 0 && fuzz_dictionary() ? fopen(fuzz_dictionary(), "r") : NULL;
    for (char line[LONGEST_WORD]; file && fgets(line, sizeof line, file);)
        vec_push(&arena, &words, arena_text(&arena, line + 1, strcspn(line + 1, "\"")));
    if (file)
        fclose(file);
    return &words;
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

// A word, or else one character.
static FuzzInput pick_token(Mutation *m) {
    size_t start = pick(m, m->size);
    while (start + 1 < m->size && isspace((unsigned char)m->text[start]))
        start++;
    size_t end = start + 1;
    while (is_in_word(m->text[start]) && start > 0 && is_in_word(m->text[start - 1]))
        start--;
    while (is_in_word(m->text[start]) && end < m->size && is_in_word(m->text[end]))
        end++;
    return (FuzzInput){m->text + start, end - start};
}

// NULL if there is no dictionary, or nothing in it suits the token.
static const char *pick_word(Mutation *m, FuzzInput like) {
    const TextVec *words = dictionary();
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (*word == *like.bytes && strlen(word) == like.size &&
            !memcmp(word, like.bytes, like.size))
            return words->items[(i + words->count * NEIGHBOURHOOD - NEIGHBOURHOOD / 2 +
                                 pick(m, NEIGHBOURHOOD + 1)) %
                                words->count];
    }
    return words->count && pick(m, 4) == 0 ? words->items[pick(m, words->count)] : NULL;
}

static bool exchange_token(Mutation *m) {
    FuzzInput old = pick_token(m);
    const char *word = isdigit((unsigned char)*old.bytes) && pick(m, 4) > 0
                           ? edge_numbers[pick(m, COUNT_OF(edge_numbers))]
                           : pick_word(m, old);
    FuzzInput new = word ? (FuzzInput){word, strlen(word)} : pick_token(m);
    size_t start = (size_t)(old.bytes - m->text), size = m->size - old.size + new.size;
    if (new.size > LONGEST_WORD || size > m->capacity ||
        (!word && is_in_word(*old.bytes) != is_in_word(*new.bytes)))
        return false;
    char copy[LONGEST_WORD];
    memcpy(copy, new.bytes, new.size);
    memmove(m->text + start + new.size, old.bytes + old.size, m->size - start - old.size);
    memcpy(m->text + start, copy, new.size);
    m->size = size;
    return true;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    Mutation m = {(char *)bytes, size, capacity, seed};
    if (size > 0 && pick(&m, 3) > 0)
        for (unsigned tries = 0; tries < 4; tries++)
            if (exchange_token(&m))
                return m.size;
    return LLVMFuzzerMutate(bytes, size, capacity);
}
