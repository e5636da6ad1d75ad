// Profile baselines: the JSON is read, and then compared with a made-up run.
#include "cc/profile/report.h"
#include "tests/fuzz/fuzz.h"

static void compare(Arena *arena, Diagnostics *diag, const JsonValue *baseline, Buffer *out) {
    Routine routines[] = {{.name = "main", .total_cycles = 5000},
                          {.name = "step", .total_cycles = 300},
                          {.name = "step", .total_cycles = 0}};
    Profile profile = {.arena = arena, .name = "input.elf", .total = {4000, 6000}};
    for (size_t i = 0; i < COUNT_OF(routines); i++)
        vec_push(arena, &profile.ranking, &routines[i]);
    vec_push(arena, &profile.regions, (Tally){100, 150});
    check_baseline(diag, out, &profile, baseline, 2.5);
}

void fuzz_one(FuzzInput input) {
    Arena arena = {0};
    Buffer messages = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    fuzz_capture(&diag, &messages);
    const JsonValue *baseline =
        baseline_read(&arena, &diag, "input.json", arena_text(&arena, input.bytes, input.size));
    CHECK(diag.error_count == !baseline);
    if (baseline)
        compare(&arena, &diag, baseline, &messages);
    buffer_free(&messages);
    arena_free(&arena);
}
