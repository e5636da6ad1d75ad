// A call to a function marked `error` or `warning` is reported only if it survives optimisation.
// RUN: not mcc -O2 -S -o /dev/null %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// RUN: mcc -O0 -S -o /dev/null -DONLY_DEAD_CALLS -Werror %s
void bad_pin(void) __attribute__((error("no such pin")));
void slow_path(void) __attribute__((warning("this is slow")));
extern volatile unsigned port;

void dead(void) {
    if (sizeof port != 4)
        bad_pin();
}

#ifndef ONLY_DEAD_CALLS
static inline void set_pin(int pin) {
    if (pin > 15)
        bad_pin();
    // CHECK-DAG: :[[#@LINE-1]]:{{.*}} error: call to 'bad_pin', which has the attribute 'error': no such pin
    port = 1U << pin;
}

void good(void) {
    set_pin(3);
}

void slow(void) {
    slow_path();
    // CHECK-DAG: :[[#@LINE-1]]:{{.*}} warning: call to 'slow_path', {{.*}}: this is slow [-Wattribute-warning]
}

void bad(void) {
    set_pin(16);
}
#endif
