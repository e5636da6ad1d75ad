// HMAC-SHA-256 over a firmware image that arrives in chunks.
#include <stddef.h>
#include <stdint.h>

enum { BLOCK_SIZE = 64, DIGEST_SIZE = 32 };

struct hasher {
    uint32_t state[8];
    uint64_t total;
    uint8_t pending[BLOCK_SIZE];
};

static const uint32_t initial_state[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t x, unsigned n) {
    return x >> n | x << (32 - n);
}

static uint32_t load_big(const uint8_t *p) {
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static void store_big(uint8_t *p, uint32_t x) {
    p[0] = (uint8_t)(x >> 24);
    p[1] = (uint8_t)(x >> 16);
    p[2] = (uint8_t)(x >> 8);
    p[3] = (uint8_t)x;
}

static void compress(uint32_t state[8], const uint8_t *block) {
    uint32_t schedule[64];
    for (int i = 0; i < 16; i++)
        schedule[i] = load_big(block + 4 * i);
    for (int i = 16; i < 64; i++) {
        uint32_t early = schedule[i - 15], late = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                      schedule[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int i = 0; i < 64; i++) {
        uint32_t choice = (e & f) ^ (~e & g);
        uint32_t majority = (a & b) ^ (a & c) ^ (b & c);
        uint32_t mixed = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice;
        mixed += round_constants[i] + schedule[i];
        h = g, g = f, f = e, e = d + mixed;
        d = c, c = b, b = a;
        a = mixed + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void absorb(struct hasher *hasher, const uint8_t *data, size_t length) {
    size_t fill = (size_t)(hasher->total % BLOCK_SIZE);
    hasher->total += length;
    while (length > 0) {
        if (fill == 0 && length >= BLOCK_SIZE) {
            compress(hasher->state, data);
            data += BLOCK_SIZE;
            length -= BLOCK_SIZE;
            continue;
        }
        hasher->pending[fill++] = *data++;
        length--;
        if (fill == BLOCK_SIZE) {
            compress(hasher->state, hasher->pending);
            fill = 0;
        }
    }
}

static void finish(struct hasher *hasher, uint8_t digest[DIGEST_SIZE]) {
    static const uint8_t padding[BLOCK_SIZE] = {0x80};
    uint8_t bit_count[8];
    store_big(bit_count, (uint32_t)(hasher->total >> 29));
    store_big(bit_count + 4, (uint32_t)(hasher->total << 3));
    absorb(hasher, padding, 1 + (size_t)((55 - hasher->total) % BLOCK_SIZE));
    absorb(hasher, bit_count, sizeof bit_count);
    for (int i = 0; i < 8; i++)
        store_big(digest + 4 * i, hasher->state[i]);
}

static void start_keyed(struct hasher *hasher, const uint8_t key[DIGEST_SIZE], uint8_t mask) {
    uint8_t block[BLOCK_SIZE];
    for (int i = 0; i < 8; i++)
        hasher->state[i] = initial_state[i];
    hasher->total = 0;
    for (int i = 0; i < BLOCK_SIZE; i++)
        block[i] = i < DIGEST_SIZE ? key[i] ^ mask : mask;
    absorb(hasher, block, sizeof block);
}

void image_tag(const uint8_t key[DIGEST_SIZE], const uint8_t *image, size_t length, size_t chunk,
               uint8_t tag[DIGEST_SIZE]) {
    struct hasher hasher;
    uint8_t inner[DIGEST_SIZE];
    start_keyed(&hasher, key, 0x36);
    for (size_t done = 0; done < length; done += chunk)
        absorb(&hasher, image + done, length - done < chunk ? length - done : chunk);
    finish(&hasher, inner);
    start_keyed(&hasher, key, 0x5c);
    absorb(&hasher, inner, sizeof inner);
    finish(&hasher, tag);
}

#ifdef DRIVER
#include "bench.h"
BENCH(1000) {
    uint8_t *key = IN(uint8_t, DIGEST_SIZE), *image = IN(uint8_t, n),
            *tag = OUT(uint8_t, DIGEST_SIZE);
    size_t chunk = (size_t)bench_pick(244, 1, 300);
    TIMED(image_tag(key, image, n, chunk, tag));
}
#endif
