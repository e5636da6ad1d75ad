// Words, floats and 64-bit values at odd addresses. Merging such accesses into LDRD, LDM or
// VLDR faults under QEMU. A misaligned halfword or word vector access faults only on
// hardware, so a pass here says nothing about those: check their addresses separately.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))
typedef struct __attribute__((packed)) {
    uint32_t value;
} Loose;
typedef struct __attribute__((packed)) {
    uint8_t tag;
    uint32_t low, high;
    float gain;
    uint64_t stamp;
} Record;
static uint8_t source[160], target[160];
static volatile int length, offset;

NOINLINE void bump_words(Loose *restrict out, const Loose *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i].value = in[i].value + 0x01010101;
}

NOINLINE uint32_t sum_halves(const uint8_t *in, int n) {
    uint32_t sum = 0;
    for (int i = 0; i < n; i++) {
        uint16_t half;
        memcpy(&half, in + 2 * i, sizeof half);
        sum += half;
    }
    return sum;
}

NOINLINE void copy_block(uint8_t *out, const uint8_t *in) {
    memcpy(out, in, 32);
}

NOINLINE void set_record(Record *r, uint32_t low, uint32_t high, float gain) {
    r->low = low;
    r->high = high;
    r->gain = gain + gain;
    r->stamp = (uint64_t)high << 32 | low;
}

NOINLINE uint64_t read_record(const Record *r) {
    return r->stamp + r->low + r->high + (uint32_t)(r->gain * 4);
}

int main(void) {
    volatile uint8_t *in = source, *out = target;

    for (int i = 0; i < 160; i++)
        in[i] = (uint8_t)(i * 29 % 251);
    for (int skew = 0; skew < 8; skew++) {
        offset = skew;
        for (int n = 0; n <= 21; n++) {
            length = n;
            out[7 - skew + 4 * n] = 0;
            bump_words((Loose *)(target + 7 - offset), (const Loose *)(source + offset), length);
            for (int i = 0; i <= 4 * n; i++)
                if (out[7 - skew + i] != (i < 4 * n ? in[skew + i] + 1 : 0))
                    return 1;
            uint32_t sum = 0;
            for (int i = 0; i < n; i++)
                sum += in[skew + 2 * i] + 256 * in[skew + 2 * i + 1];
            if (sum_halves(source + offset, length) != sum)
                return 2;
        }
        copy_block(target + offset, source + 7 - offset);
        for (int i = 0; i < 32; i++)
            if (out[skew + i] != in[7 - skew + i])
                return 3;
        set_record((Record *)(target + offset), 100 + offset, 2, 1.25f);
        if (read_record((const Record *)(target + offset)) != 0x200000000u + 2 * (100 + skew) + 12)
            return 4;
    }
    return 0;
}
