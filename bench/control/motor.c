// The interrupt of a field-oriented motor drive: Clarke and Park transforms, PI loops, modulation.
#include <stdint.h>

enum drive_mode { MODE_ALIGN, MODE_RUN, MODE_FAULT };

struct regulator {
    float proportional, integral_gain, limit, integral;
};

struct drive {
    enum drive_mode mode;
    struct regulator speed_loop, flux_loop, torque_loop;
    float target_speed, speed, torque_demand;
    uint16_t last_angle, steps;
};

struct measurement {
    uint16_t current_a, current_b, bus, angle;
};

struct duties {
    float a, b, c;
};

#define AMPS_PER_COUNT 0.008f
#define VOLTS_PER_COUNT 0.0125f
#define RADIANS_PER_COUNT 9.587380e-5f
#define ROOT3 1.7320508f
#define TRIP_AMPS 14.0f

enum { ADC_MIDDLE = 2048, ALIGN_STEPS = 16, SPEED_DIVIDER = 8, QUARTER_TURN = 0x4000 };

struct pair {
    float x, y;
};

static float clamp(float value, float limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
}

static float regulate(struct regulator *r, float error) {
    r->integral = clamp(r->integral + r->integral_gain * error, r->limit);
    return clamp(r->proportional * error + r->integral, r->limit);
}

static struct pair unit_vector(uint16_t angle) {
    unsigned quadrant = (angle + QUARTER_TURN / 2u) / QUARTER_TURN;
    float t = (float)(angle - (int)quadrant * QUARTER_TURN) * RADIANS_PER_COUNT, t2 = t * t;
    float sine = t * (1.0f + t2 * (-1.0f / 6 + t2 * (1.0f / 120)));
    float cosine = 1.0f + t2 * (-0.5f + t2 * (1.0f / 24 - t2 * (1.0f / 720)));
    switch (quadrant % 4) {
    case 0: return (struct pair){cosine, sine};
    case 1: return (struct pair){-sine, cosine};
    case 2: return (struct pair){-cosine, -sine};
    default: return (struct pair){sine, -cosine};
    }
}

static struct pair clarke(const struct measurement *in) {
    float a = (float)(in->current_a - ADC_MIDDLE) * AMPS_PER_COUNT;
    float b = (float)(in->current_b - ADC_MIDDLE) * AMPS_PER_COUNT;
    return (struct pair){a, (a + 2.0f * b) * (1.0f / ROOT3)};
}

static struct pair park(struct pair v, struct pair rotor) {
    return (struct pair){v.x * rotor.x + v.y * rotor.y, v.y * rotor.x - v.x * rotor.y};
}

static struct pair inverse_park(struct pair v, struct pair rotor) {
    return (struct pair){v.x * rotor.x - v.y * rotor.y, v.y * rotor.x + v.x * rotor.y};
}

static struct duties modulate(struct pair volts, float bus) {
    float a = volts.x;
    float b = -0.5f * volts.x + ROOT3 / 2 * volts.y;
    float c = -a - b;
    float high = a > b ? a : b, low = a > b ? b : a;
    if (c > high)
        high = c;
    else if (c < low)
        low = c;
    float centre = 0.5f * (high + low), scale = 1.0f / bus;
    return (struct duties){
        0.5f + clamp((a - centre) * scale, 0.48f),
        0.5f + clamp((b - centre) * scale, 0.48f),
        0.5f + clamp((c - centre) * scale, 0.48f),
    };
}

static void track_speed(struct drive *drive, uint16_t angle) {
    float advance = (float)(int16_t)(angle - drive->last_angle) * RADIANS_PER_COUNT;
    drive->last_angle = angle;
    drive->speed += 0.05f * (advance * 10000.0f - drive->speed);
}

void drive_step(struct drive *drive, const struct measurement *in, struct duties *out) {
    struct pair current = clarke(in), rotor = {1.0f, 0.0f}, demand = {0.0f, 0.0f};
    float bus = (float)in->bus * VOLTS_PER_COUNT;
    if (bus < 9.0f || current.x * current.x + current.y * current.y > TRIP_AMPS * TRIP_AMPS)
        drive->mode = MODE_FAULT;
    track_speed(drive, in->angle);
    drive->steps++;
    switch (drive->mode) {
    case MODE_ALIGN:
        demand.x = 2.0f;
        if (drive->steps == ALIGN_STEPS)
            drive->mode = MODE_RUN;
        break;
    case MODE_RUN:
        if (drive->steps % SPEED_DIVIDER == 0)
            drive->torque_demand = regulate(&drive->speed_loop, drive->target_speed - drive->speed);
        demand.y = drive->torque_demand;
        rotor = unit_vector(in->angle);
        break;
    case MODE_FAULT: *out = (struct duties){0}; return;
    }
    current = park(current, rotor);
    struct pair volts;
    volts.x = regulate(&drive->flux_loop, demand.x - current.x);
    volts.y = regulate(&drive->torque_loop, demand.y - current.y);
    *out = modulate(inverse_park(volts, rotor), bus);
}

#ifdef DRIVER
#include "bench.h"
BENCH(200) {
    static struct measurement in[200];
    static struct duties out[200];
    for (int i = 0; i < n; i++) {
        in[i].current_a = (uint16_t)bench_random(ADC_MIDDLE - 400, ADC_MIDDLE + 400);
        in[i].current_b = (uint16_t)bench_random(ADC_MIDDLE - 400, ADC_MIDDLE + 400);
        in[i].bus = (uint16_t)(n % 4 == 3 && i == n - 2 ? 500 : bench_random(1800, 2000));
        in[i].angle = (uint16_t)(i * 410 + bench_random(0, 20));
    }
    struct drive drive = {.speed_loop = {0.02f, 0.004f, 5},
                          .flux_loop = {1.5f, 0.1f, 12},
                          .torque_loop = {1.5f, 0.1f, 12},
                          .target_speed = 380};
    TIMED(for (int i = 0; i < n; i++) drive_step(&drive, &in[i], &out[i]));
    RESULT((int)drive.mode);
    RESULT(drive.speed);
    for (int i = 0; i < n; i++) {
        RESULT(out[i].a);
        RESULT(out[i].b);
        RESULT(out[i].c);
    }
}
#endif
