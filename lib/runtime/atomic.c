// Atomic operations on objects wider than the exclusive loads and stores, under one lock. That is
// as strong as any memory order, so those arguments are left off. The names are given as assembler
// labels, since in C they belong to builtins.
#include <stddef.h>
#include <string.h>

#include "lib/runtime/helper.h"

uint32_t __mcc_atomic_lock(void);
void __mcc_atomic_unlock(uint32_t state);

#define DEFINE_UPDATE(name, stored)                                                                \
    HELPER uint64_t name##_8(uint64_t *object, uint64_t value) __asm__("__atomic_" #name "_8");    \
    uint64_t name##_8(uint64_t *object, uint64_t value) {                                          \
        uint32_t state = __mcc_atomic_lock();                                                      \
        uint64_t old = *object;                                                                    \
        *object = stored;                                                                          \
        __mcc_atomic_unlock(state);                                                                \
        return old;                                                                                \
    }

DEFINE_UPDATE(store, value)
DEFINE_UPDATE(exchange, value)
DEFINE_UPDATE(fetch_add, old + value)
DEFINE_UPDATE(fetch_sub, old - value)
DEFINE_UPDATE(fetch_and, (old & value))
DEFINE_UPDATE(fetch_or, old | value)
DEFINE_UPDATE(fetch_xor, old ^ value)
DEFINE_UPDATE(fetch_nand, ~(old &value))

HELPER void load(size_t size, const void *object, void *out) __asm__("__atomic_load");
HELPER void store(size_t size, void *object, const void *in) __asm__("__atomic_store");
HELPER void exchange(size_t size, char *object, const char *in,
                     char *out) __asm__("__atomic_exchange");
HELPER bool replace(size_t size, void *object, void *expected,
                    const void *in) __asm__("__atomic_compare_exchange");
HELPER uint64_t load_8(const uint64_t *object) __asm__("__atomic_load_8");
HELPER bool replace_8(uint64_t *object, uint64_t *expected,
                      uint64_t value) __asm__("__atomic_compare_exchange_8");
HELPER bool is_lock_free(size_t size, const void *object) __asm__("__atomic_is_lock_free");

void load(size_t size, const void *object, void *out) {
    uint32_t state = __mcc_atomic_lock();
    memcpy(out, object, size);
    __mcc_atomic_unlock(state);
}

void store(size_t size, void *object, const void *in) {
    load(size, in, object);
}

// `in` and `out` may be the same.
void exchange(size_t size, char *object, const char *in, char *out) {
    uint32_t state = __mcc_atomic_lock();
    for (size_t i = 0; i < size; i++) {
        char old = object[i];
        object[i] = in[i];
        out[i] = old;
    }
    __mcc_atomic_unlock(state);
}

bool replace(size_t size, void *object, void *expected, const void *in) {
    uint32_t state = __mcc_atomic_lock();
    bool matches = memcmp(object, expected, size) == 0;
    memcpy(matches ? object : expected, matches ? in : object, size);
    __mcc_atomic_unlock(state);
    return matches;
}

uint64_t load_8(const uint64_t *object) {
    uint32_t state = __mcc_atomic_lock();
    uint64_t value = *object;
    __mcc_atomic_unlock(state);
    return value;
}

bool replace_8(uint64_t *object, uint64_t *expected, uint64_t value) {
    return replace(sizeof value, object, expected, &value);
}

bool is_lock_free(size_t size, const void *object) {
    return (size == 1 || size == 2 || size == 4) && (uintptr_t)object % size == 0;
}
