// Atomics keep their ordering, and sizes that are not lock-free call GCC's functions.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s
extern _Atomic int word;
extern _Atomic long long pair;
extern _Atomic struct Odd {
    char bytes[3];
} odd;
extern int plain;

// CHECK: load_exclusive @word acquire_release
// CHECK-NEXT: add %
// CHECK-NEXT: store_exclusive @word, %{{[0-9]+}} acquire_release
// CHECK: load_exclusive @plain relaxed
// CHECK: store_exclusive @plain, %{{[0-9]+}} acquire_release
// CHECK: fence
// CHECK: call @__atomic_load_8(@pair, 5)
// CHECK: call @__atomic_compare_exchange_8(@pair,
// CHECK: call @__atomic_store(3, @odd,
void f(struct Odd value) {
    word++;
    __atomic_fetch_or(&plain, 1, __ATOMIC_RELEASE);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    pair *= 3;
    odd = value;
}

// A __sync update is a full barrier, and a release of a lock is not.
// CHECK-LABEL: @full_barriers
// CHECK: store_exclusive @plain
// CHECK: fence
// CHECK: store_exclusive @plain
// CHECK: fence
// CHECK: store @plain
// CHECK-NOT: fence
void full_barriers(void) {
    __sync_fetch_and_add(&plain, 1);
    __sync_bool_compare_and_swap(&plain, 1, 2);
    __sync_lock_release(&plain);
}
