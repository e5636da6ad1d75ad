// A two-level timer wheel whose callbacks post to an event ring that the main loop drains.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TIMERS = 40, CHANNELS = 4 };

struct activity {
    uint32_t samples[CHANNELS];
    uint32_t leds, retries, gave_up, dropped, trace;
};

#define CONTAINER(pointer, type, member)                                                           \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

enum { SLOT_BITS = 4, SLOTS = 1 << SLOT_BITS, RING_SIZE = 16 };
enum event_kind { EVENT_SAMPLE, EVENT_BLINK, EVENT_RETRY, EVENT_GIVE_UP };

struct link {
    struct link *next, *previous;
};

struct timer {
    void (*expire)(struct timer *timer);
    struct link link;
    uint32_t deadline;
    uint16_t period;
    uint8_t id, attempts;
};

struct event {
    uint8_t kind, source;
    uint16_t time;
};

static struct link near_slots[SLOTS], far_slots[SLOTS];
static struct timer timers[TIMERS];
static uint32_t now;
static struct {
    struct event events[RING_SIZE];
    volatile uint8_t head, tail;
    uint32_t dropped;
} ring;

static void post(enum event_kind kind, const struct timer *timer) {
    uint8_t head = ring.head;
    if ((uint8_t)(head - ring.tail) == RING_SIZE) {
        ring.dropped++;
        return;
    }
    ring.events[head % RING_SIZE] = (struct event){kind, timer->id, (uint16_t)now};
    ring.head = (uint8_t)(head + 1);
}

static bool take(struct event *event) {
    uint8_t tail = ring.tail;
    if (tail == ring.head)
        return false;
    *event = ring.events[tail % RING_SIZE];
    ring.tail = (uint8_t)(tail + 1);
    return true;
}

static void arm(struct timer *timer, uint32_t deadline) {
    struct link *slot = deadline - now < SLOTS ? &near_slots[deadline % SLOTS]
                                               : &far_slots[(deadline >> SLOT_BITS) % SLOTS];
    timer->deadline = deadline;
    timer->link = (struct link){slot, slot->previous};
    slot->previous->next = &timer->link;
    slot->previous = &timer->link;
}

static struct timer *pop_timer(struct link *slot) {
    struct link *first = slot->next;
    if (first == slot)
        return NULL;
    slot->next = first->next;
    first->next->previous = slot;
    return CONTAINER(first, struct timer, link);
}

static void expire_periodic(struct timer *timer) {
    post(timer->id & 1 ? EVENT_BLINK : EVENT_SAMPLE, timer);
    arm(timer, timer->deadline + timer->period);
}

static void expire_backoff(struct timer *timer) {
    if (++timer->attempts > 2)
        timer->attempts = 0;
    post(timer->attempts ? EVENT_RETRY : EVENT_GIVE_UP, timer);
    arm(timer, now + ((uint32_t)timer->period << timer->attempts));
}

static void tick(void) {
    struct timer *timer;
    if (++now % SLOTS == 0)
        while ((timer = pop_timer(&far_slots[(now >> SLOT_BITS) % SLOTS])))
            arm(timer, timer->deadline);
    while ((timer = pop_timer(&near_slots[now % SLOTS])))
        timer->expire(timer);
}

// Periods are 1 to 59 ticks, so that the longest back-off fits the wheel.
void timers_start(const uint16_t periods[TIMERS]) {
    now = 0;
    for (int i = 0; i < SLOTS; i++) {
        near_slots[i].next = near_slots[i].previous = &near_slots[i];
        far_slots[i].next = far_slots[i].previous = &far_slots[i];
    }
    for (uint8_t i = 0; i < TIMERS; i++) {
        timers[i] = (struct timer){
            .expire = i % 3 ? expire_periodic : expire_backoff, .period = periods[i], .id = i};
        arm(&timers[i], periods[i]);
    }
}

void timers_run(unsigned ticks, struct activity *activity) {
    while (ticks--) {
        tick();
        if (now % 4 != 0)
            continue;
        for (struct event event; take(&event);) {
            switch (event.kind) {
            case EVENT_SAMPLE: activity->samples[event.source / 2 % CHANNELS]++; break;
            case EVENT_BLINK: activity->leds ^= 1u << event.source / 2; break;
            case EVENT_RETRY: activity->retries++; break;
            case EVENT_GIVE_UP: activity->gave_up++; break;
            }
            activity->trace = activity->trace * 33 + event.time + event.source;
        }
    }
    activity->dropped = ring.dropped;
}

#ifdef DRIVER
#include "bench.h"
BENCH(300) {
    uint16_t *periods = IN_RANGE(uint16_t, TIMERS, 2, 59);
    struct activity activity = {0};
    TIMED(timers_start(periods); timers_run(n, &activity));
    for (int i = 0; i < CHANNELS; i++)
        RESULT(activity.samples[i]);
    RESULT(activity.leds);
    RESULT(activity.retries);
    RESULT(activity.gave_up);
    RESULT(activity.dropped);
    RESULT(activity.trace);
}
#endif
