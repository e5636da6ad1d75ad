// ELF images: the check against the board, then the profiler's symbols, decoder and reports.
// mcc reads no DWARF itself; it asks addr2line.
#include "cc/driver/posix.h"

#include <stdio.h>
#include <unistd.h>

#include "backend/armv81m/isa/decode.h"
#include "cc/driver/image.h"
#include "cc/profile/replay.h"
#include "cc/profile/report.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_STEPS = 48, MOST_VISITS = 2 };

static void check_against_board(Diagnostics *diag, Arena *arena, FuzzInput input) {
    static FILE *file;
    file = file ? file : tmpfile();
    CHECK(file && pwrite(fileno(file), input.bytes, input.size, 0) == (ssize_t)input.size &&
          ftruncate(fileno(file), (off_t)input.size) == 0);
    const char *path = arena_printf(arena, "/dev/fd/%d", fileno(file));
    bool is_executable = image_is_executable(path);
    bool fits = image_fits_board(diag, path, "input.elf");
    CHECK(fits == !diag->error_count && (is_executable || !fits));
}

static const CodeRun *instruction_at(CodeCache *cache, Profile *profile, uint32_t address) {
    uint32_t halves[] = {profile_halfword_at(profile, address),
                         profile_halfword_at(profile, address + 2)};
    U32Vec listed = {halves, halfword_starts_wide_inst(halves[0]) ? 2 : 1, COUNT_OF(halves)};
    return code_run(cache, profile, address, &listed);
}

// In the emulator's place: takes each direct branch a few times, and returns from calls.
static void walk(Profile *profile, uint32_t address) {
    CodeCache cache = {0};
    Replay replay;
    replay_start(&replay, profile);
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        const CodeRun *run = instruction_at(&cache, profile, address);
        replay_run(&replay, run);
        const Executed *executed = run->code.items[0];
        address = executed_end(executed);
        if (executed->target && executed->count < MOST_VISITS)
            address = executed->target;
        else if (executed->is_return && replay.frames.count > 2)
            address = vec_last(&replay.frames).return_address & ~1U;
    }
    replay_finish(&replay);
    profile_summarise(profile);
}

static void write_reports(Diagnostics *diag, const Profile *profile) {
    Buffer text = {0};
    report_text(&text, profile);
    report_annotated(&text, profile, profile->ranking.items[0]);
    report_html(&text, profile);
    check_budget(diag, &text, profile, (Budget){"main", 20});
    buffer_truncate(&text, 0);
    report_json(&text, profile);
    CHECK(baseline_read(profile->arena, diag, "input.json", text.data));
    buffer_free(&text);
}

void fuzz_one(FuzzInput input) {
    Arena arena = {0};
    Buffer messages = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    fuzz_capture(&diag, &messages);
    check_against_board(&diag, &arena, input);

    Profile profile = {.arena = &arena, .name = "input.elf"};
    if (profile_read_image(&profile, &(Buffer){.data = (char *)input.bytes, .size = input.size})) {
        walk(&profile, profile.routines.count ? vec_last(&profile.routines)->start : 0);
        write_reports(&diag, &profile);
    }
    buffer_free(&messages);
    arena_free(&arena);
}
