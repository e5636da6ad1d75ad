// A serial link layer: packets are sealed with a CRC, COBS-encoded, and received byte by byte.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_PAYLOAD = 72,
    HEADER_SIZE = 3,
    CRC_SIZE = 2,
    MAX_FRAME = MAX_PAYLOAD + HEADER_SIZE + CRC_SIZE
};
enum packet_kind { KIND_PING, KIND_SAMPLES, KIND_SETTING, KIND_LOG, KIND_COUNT };

struct packet {
    uint8_t kind, sequence, length;
    uint8_t payload[MAX_PAYLOAD];
};

struct receiver {
    uint8_t frame[MAX_FRAME];
    uint8_t fill, run_left, next_sequence;
    bool zero_due, overrun;
    uint16_t accepted, rejected, lost, pings;
    uint16_t settings[8];
    int32_t sample_sum;
    uint32_t log_bytes;
};

struct stuffer {
    uint8_t *code, *next;
    uint16_t crc;
};

static uint16_t crc_step(uint16_t crc, uint8_t byte) {
    static const uint16_t nibble[16] = {
        0x0000, 0x1021, 0x2042, 0x3063, 0x4084, 0x50a5, 0x60c6, 0x70e7,
        0x8108, 0x9129, 0xa14a, 0xb16b, 0xc18c, 0xd1ad, 0xe1ce, 0xf1ef,
    };
    crc = (uint16_t)(crc << 4) ^ nibble[(crc >> 12) ^ (byte >> 4)];
    return (uint16_t)(crc << 4) ^ nibble[(crc >> 12) ^ (byte & 15)];
}

static void stuff(struct stuffer *s, uint8_t byte) {
    s->crc = crc_step(s->crc, byte);
    if (byte != 0) {
        *s->next++ = byte;
        return;
    }
    *s->code = (uint8_t)(s->next - s->code);
    s->code = s->next++;
}

size_t frame_encode(const struct packet *packet, uint8_t *wire) {
    struct stuffer s = {wire, wire + 1, 0xffff};
    stuff(&s, packet->kind);
    stuff(&s, packet->sequence);
    stuff(&s, packet->length);
    for (unsigned i = 0; i < packet->length; i++)
        stuff(&s, packet->payload[i]);
    uint16_t crc = s.crc;
    stuff(&s, (uint8_t)(crc >> 8));
    stuff(&s, (uint8_t)crc);
    *s.code = (uint8_t)(s.next - s.code);
    *s.next++ = 0;
    return (size_t)(s.next - wire);
}

static uint16_t little16(const uint8_t *p) {
    return (uint16_t)(p[0] | p[1] << 8);
}

static bool frame_is_sound(const struct receiver *rx) {
    if (rx->overrun || rx->run_left || rx->fill != HEADER_SIZE + rx->frame[2] + CRC_SIZE)
        return false;
    uint16_t crc = 0xffff;
    for (unsigned i = 0; i < rx->fill; i++)
        crc = crc_step(crc, rx->frame[i]);
    return crc == 0;
}

static void deliver(struct receiver *rx) {
    const uint8_t *payload = rx->frame + HEADER_SIZE;
    unsigned length = rx->frame[2];
    rx->accepted++;
    rx->lost += (uint8_t)(rx->frame[1] - rx->next_sequence);
    rx->next_sequence = (uint8_t)(rx->frame[1] + 1);
    switch (rx->frame[0]) {
    case KIND_PING: rx->pings++; break;
    case KIND_SAMPLES:
        for (; length >= 2; length -= 2, payload += 2)
            rx->sample_sum += (int16_t)little16(payload);
        break;
    case KIND_SETTING:
        if (length >= 3)
            rx->settings[payload[0] % 8] = little16(payload + 1);
        break;
    case KIND_LOG: rx->log_bytes += length; break;
    }
}

static void store(struct receiver *rx, uint8_t byte) {
    if (rx->fill < MAX_FRAME)
        rx->frame[rx->fill++] = byte;
    else
        rx->overrun = true;
}

void frame_receive(struct receiver *rx, const uint8_t *wire, size_t length) {
    while (length--) {
        uint8_t byte = *wire++;
        if (byte == 0) {
            if (frame_is_sound(rx))
                deliver(rx);
            else
                rx->rejected++;
            rx->fill = rx->run_left = 0;
            rx->zero_due = rx->overrun = false;
        } else if (rx->run_left) {
            store(rx, byte);
            rx->run_left--;
        } else {
            if (rx->zero_due)
                store(rx, 0);
            rx->run_left = (uint8_t)(byte - 1);
            rx->zero_due = true;
        }
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(32) {
    uint8_t *wire = OUT(uint8_t, n * (MAX_FRAME + 2));
    static struct packet packets[35];
    for (int i = 0; i < n; i++) {
        struct packet *p = &packets[i];
        p->kind = (uint8_t)bench_random(0, KIND_COUNT - 1);
        p->sequence = (uint8_t)i;
        p->length = (uint8_t)bench_random(0, p->kind == KIND_PING ? 2 : MAX_PAYLOAD);
        for (int j = 0; j < p->length; j++)
            p->payload[j] = bench_random(0, 5) ? (uint8_t)bench_random(0, 255) : 0;
    }
    size_t length = 0;
    struct receiver rx = {0};
    TIMED(for (int i = 0; i < n; i++) length += frame_encode(&packets[i], wire + length));
    for (size_t i = 150; i < length; i += 400)
        wire[i] ^= 0x10;
    TIMED(frame_receive(&rx, wire, length));
    RESULT(rx.accepted);
    RESULT(rx.rejected);
    RESULT(rx.lost);
    RESULT(rx.pings);
    RESULT(rx.sample_sum);
    RESULT(rx.log_bytes);
    for (int i = 0; i < 8; i++)
        RESULT(rx.settings[i]);
}
#endif
