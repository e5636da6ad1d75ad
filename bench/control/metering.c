// An energy meter's book-keeping in 64-bit integers: clock scaling, RMS, tariffs and packed
// records.
#include <stddef.h>
#include <stdint.h>

struct window {
    uint64_t ticks;        // the free-running counter when the window closed
    uint64_t volt_squares; // sums over the window, in millivolts and milliamps
    int64_t products;
    uint16_t samples;
};

struct meter {
    uint64_t tick_scale; // microseconds a tick, in Q32
    uint64_t epoch_micros, last_micros;
    int64_t microjoules[3], exported;
    uint64_t sag_history, seal;
    uint32_t sags;
};

enum tariff { TARIFF_NIGHT, TARIFF_DAY, TARIFF_PEAK };
enum { SAG_MILLIVOLTS = 215000, POWER_GAIN_Q20 = 1051722 };

static uint64_t multiply_q32(uint64_t a, uint64_t b) {
    uint32_t a_low = (uint32_t)a, a_high = (uint32_t)(a >> 32);
    uint32_t b_low = (uint32_t)b, b_high = (uint32_t)(b >> 32);
    return ((uint64_t)a_high * b_high << 32) + (uint64_t)a_high * b_low + (uint64_t)a_low * b_high +
           ((uint64_t)a_low * b_low >> 32);
}

static uint32_t square_root(uint64_t value) {
    uint64_t root = 0, bit = UINT64_C(1) << 46;
    while (bit > value)
        bit >>= 2;
    for (; bit != 0; bit >>= 2) {
        uint64_t trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return (uint32_t)root;
}

static int64_t scale_rounded(int64_t value, int32_t gain, unsigned shift) {
    return (value * gain + (INT64_C(1) << (shift - 1))) >> shift;
}

static enum tariff tariff_at(uint64_t micros) {
    uint32_t seconds = (uint32_t)(micros / 1000000);
    unsigned weekday = (seconds / 86400 + 3) % 7, hour = seconds / 3600 % 24;
    if (hour < 6 || hour >= 23)
        return TARIFF_NIGHT;
    return weekday < 5 && hour >= 16 && hour < 20 ? TARIFF_PEAK : TARIFF_DAY;
}

static uint8_t *put_unsigned(uint8_t *out, uint64_t value) {
    for (; value > 0x7f; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

static uint8_t *put_signed(uint8_t *out, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    return put_unsigned(out, value < 0 ? ~doubled : doubled);
}

static uint64_t reseal(uint64_t seal, const uint8_t *from, const uint8_t *to) {
    for (; from < to; from++) {
        unsigned turn = *from % 63u + 1;
        seal = (seal ^ *from) * UINT64_C(0x9c6b3a51e08d47f3);
        seal = seal << turn | seal >> (64 - turn);
    }
    return seal;
}

static void note_voltage(struct meter *meter, uint32_t millivolts) {
    meter->sag_history = meter->sag_history << 1 | (millivolts < SAG_MILLIVOLTS);
    unsigned recent = 0;
    for (uint64_t bits = meter->sag_history & (UINT64_MAX >> 16); bits; bits &= bits - 1)
        recent++;
    meter->sags += recent > 6;
}

size_t meter_account(struct meter *meter, const struct window *window, uint8_t *record) {
    uint64_t micros = meter->epoch_micros + multiply_q32(window->ticks, meter->tick_scale);
    if (window->samples == 0 || micros <= meter->last_micros)
        return 0;
    uint64_t elapsed = micros - meter->last_micros;
    uint32_t millivolts = square_root(window->volt_squares / window->samples);
    int64_t microwatts = scale_rounded(window->products / window->samples, POWER_GAIN_Q20, 20);
    int64_t energy = scale_rounded(microwatts, (int32_t)(elapsed >> 10), 10);
    enum tariff tariff = tariff_at(micros);
    if (energy < 0)
        meter->exported -= energy;
    else
        meter->microjoules[tariff] += energy;
    meter->last_micros = micros;
    note_voltage(meter, millivolts);

    uint8_t *end = put_unsigned(record, elapsed << 2 | tariff);
    end = put_unsigned(end, millivolts);
    end = put_signed(end, energy);
    meter->seal = reseal(meter->seal, record, end);
    return (size_t)(end - record);
}

#ifdef DRIVER
#include "bench.h"
BENCH(60) {
    static struct window windows[60];
    uint64_t ticks = UINT64_C(0x1234567890);
    for (int i = 0; i < n; i++) {
        int64_t millivolts = bench_random(208000, 245000), milliamps = bench_random(-9000, 40000);
        int samples = bench_random(3900, 4100);
        ticks += (uint64_t)bench_random(1, 2000000000) * 16;
        windows[i] = (struct window){ticks, millivolts * millivolts * samples,
                                     millivolts * milliamps * samples, samples};
    }
    struct meter meter = {.tick_scale = 134217728 + 977,
                          .epoch_micros = UINT64_C(1700000000000000)};
    meter.last_micros = meter.epoch_micros;
    uint8_t *log = OUT(uint8_t, 24 * n);
    size_t length = 0;
    TIMED(for (int i = 0; i < n; i++) length += meter_account(&meter, &windows[i], log + length));
    for (int i = 0; i < 3; i++)
        RESULT(meter.microjoules[i]);
    RESULT(meter.exported);
    RESULT(meter.seal);
    RESULT(meter.sags);
}
#endif
