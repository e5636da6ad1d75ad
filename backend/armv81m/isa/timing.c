// Expands timing.def.
#include "backend/armv81m/isa/timing.h"

enum { SCALAR, ALONE, VECTOR };
enum { LS = PIPE_LOAD_STORE, INT = PIPE_INT, MUL = PIPE_MUL, PORT = PIPE_PORT };

typedef struct {
    uint8_t issue, pipes, cycles[4], latency[4], pairing;
} TimingRow;

#define BY(...)                                                                                    \
    { __VA_ARGS__ }
#define ALL(n) BY(n, n, n, n)

static const TimingRow timing_rows[] = {
#define TIMING(name, issue, pipes, cycles, latency, pairing)                                       \
    {issue, pipes, cycles, latency, PAIRS_##pairing},
#include "backend/armv81m/isa/timing.def"
#undef TIMING
};

InstTiming inst_timing(InstKind kind, unsigned size) {
    const TimingRow *row = &timing_rows[inst_info(kind)->timing];
    size = inst_element_size(kind, size);
    return (InstTiming){row->issue == VECTOR, row->issue == ALONE, row->pipes, row->cycles[size],
                        row->latency[size]};
}

Pairing inst_pairing(InstKind kind) {
    if (!inst_is_narrow(kind))
        return PAIRS_NEVER;
    return (Pairing)timing_rows[inst_info(kind)->timing].pairing;
}
