#include "cc/driver/stopwatch.h"

#include <stdio.h>
#include <string.h>

#include "cc/driver/process.h"

void stopwatch_restart(Stopwatch *watch) {
    if (watch->arena)
        watch->last_lap = process_cpu_seconds();
}

static StageCost *cost_of(Stopwatch *watch, const char *stage) {
    for (uint32_t i = 0; i < watch->stages.count; i++)
        if (strcmp(watch->stages.items[i].name, stage) == 0)
            return &watch->stages.items[i];
    vec_push(watch->arena, &watch->stages, (StageCost){.name = stage});
    return &vec_last(&watch->stages);
}

void stopwatch_lap(Stopwatch *watch, const char *stage, size_t bytes) {
    if (!watch->arena)
        return;
    double now = process_cpu_seconds();
    StageCost *cost = cost_of(watch, stage);
    cost->runs++;
    cost->seconds += now - watch->last_lap;
    cost->peak_bytes = MAX(cost->peak_bytes, bytes);
    watch->last_lap = now;
}

void stopwatch_report(const Stopwatch *watch) {
    if (!watch->arena)
        return;
    double total = 0;
    for (uint32_t i = 0; i < watch->stages.count; i++)
        total += watch->stages.items[i].seconds;
    fprintf(stderr, "%-24s%8s%11s%8s%11s\n", "pass", "runs", "CPU ms", "share", "arena KiB");
    for (uint32_t i = 0; i < watch->stages.count; i++) {
        const StageCost *cost = &watch->stages.items[i];
        fprintf(stderr, "%-24s%8lu%11.3f%7.1f%%%11lu\n", cost->name, (unsigned long)cost->runs,
                cost->seconds * 1e3, total > 0 ? 100 * cost->seconds / total : 0,
                (unsigned long)(cost->peak_bytes >> 10));
    }
    fprintf(stderr, "%-24s%8s%11.3f\n", "total", "", total * 1e3);
}
