// Issues instructions in order, each as soon as the resources that it needs are ready.
#include "backend/armv81m/model/pipeline.h"

// A resource that has never been held is ready at 0, so it delays nothing.
static int64_t earliest_issue(const Pipeline *pipeline, const Demand *demand) {
    int64_t earliest = -1;
    for (unsigned i = 0; i < demand->need_count; i++) {
        int64_t ready = pipeline->ready[demand->needs[i].resource];
        if (ready > 0)
            earliest = MAX(earliest, ready - demand->needs[i].time);
    }
    return earliest;
}

static void issue(Pipeline *pipeline, const Demand *demand, bool is_taken) {
    int64_t earliest = earliest_issue(pipeline, demand);
    bool is_paired =
        pipeline->can_pair && demand->pairing == PAIRS_EITHER && earliest < pipeline->now;
    int64_t start = is_paired ? pipeline->now - 1 : MAX(pipeline->now, earliest);
    pipeline->can_pair = demand->pairing != PAIRS_NEVER && !is_paired && !is_taken;
    if (demand->flow != FLOW_NONE && !is_taken) {
        pipeline->now = start + 1;
        return;
    }
    // A conditional branch may issue beside its compare, but jumps only once the flags are ready.
    int64_t decided = is_taken && demand->reads_flags ? pipeline->ready[UNIT_FLAGS] : start;
    pipeline->now = MAX(start, decided) + demand->cycles;
    for (unsigned i = 0; i < demand->hold_count; i++)
        pipeline->ready[demand->holds[i].resource] = start + demand->holds[i].time;
}

unsigned pipeline_issue(Pipeline *pipeline, const Demand *demand, uint32_t address, bool is_taken) {
    int64_t before = pipeline->now;
    if (is_taken && address == pipeline->loop_end && !pipeline->has_branched) {
        pipeline->ready[RESOURCE_SCALAR] = pipeline->ready[RESOURCE_BEATS];
        pipeline->can_pair = false;
    } else {
        // Such a target takes two fetches.
        pipeline->now += pipeline->has_branched && demand->is_wide && address % 4 != 0;
        issue(pipeline, demand, is_taken);
        if (demand->flow == FLOW_LOOP_END)
            pipeline->loop_end = is_taken ? address : 0;
        else if (demand->flow == FLOW_CALL && is_taken)
            pipeline->loop_end = 0;
    }
    pipeline->has_branched = is_taken;
    return (unsigned)(pipeline->now - before);
}
