// Budgets, and the comparison with an earlier run.
#include <string.h>

#include "cc/profile/json_read.h"
#include "cc/profile/report.h"

static void explain_inlining(Diagnostics *diag) {
    diag_note(diag, 0,
              "a function that is inlined has no calls; __attribute__((noinline)) keeps them");
}

bool check_is_function(Diagnostics *diag, const Profile *profile, const char *name) {
    uint32_t cursor = 0;
    if (profile_next_named(profile, name, &cursor))
        return true;
    diag_error(diag, 0, "'%s' has no function '%s'", profile->name, name);
    explain_inlining(diag);
    return false;
}

bool check_was_called(Diagnostics *diag, const Profile *profile, const char *name) {
    uint32_t cursor = 0;
    for (const Routine *routine; (routine = profile_next_named(profile, name, &cursor));)
        if (routine->calls > 0)
            return true;
    diag_error(diag, 0, "'%s' was never called", name);
    explain_inlining(diag);
    return false;
}

void check_budget(Diagnostics *diag, Buffer *out, const Profile *profile, Budget budget) {
    if (!check_was_called(diag, profile, budget.function))
        return;
    unsigned long long longest = 0, allowed = budget.cycles;
    uint32_t cursor = 0;
    for (const Routine *routine; (routine = profile_next_named(profile, budget.function, &cursor));)
        longest = MAX(longest, routine->longest_call);
    if (longest > allowed)
        diag_error(diag, 0,
                   "a call of '%s' took %llu cycles, which is %llu over its budget of %llu",
                   budget.function, longest, longest - allowed, allowed);
    else
        buffer_printf(out, "budget met: the longest call of '%s' took %llu of %llu cycles\n",
                      budget.function, longest, allowed);
}

// Any run would meet a count that is negative or infinite.
static bool has_count(const JsonValue *object, const char *name) {
    const JsonValue *count = json_member(object, name, JSON_NUMBER);
    return count && count->number >= 0 && count->number <= (double)UINT64_MAX;
}

static bool has_text(const JsonValue *object, const char *name) {
    return json_member(object, name, JSON_STRING) != NULL;
}

static bool all_have(const JsonValue *array, bool (*has)(const JsonValue *, const char *),
                     const char *name) {
    for (uint32_t i = 0; array && i < array->items.count; i++)
        if (!has(array->items.items[i], name))
            return false;
    return array != NULL;
}

const JsonValue *baseline_read(Arena *arena, Diagnostics *diag, const char *path,
                               const char *text) {
    const JsonValue *root = json_parse(arena, text);
    const JsonValue *format = json_member(root, "format", JSON_STRING);
    const JsonValue *version = json_member(root, "version", JSON_NUMBER);
    const JsonValue *functions = json_member(root, "functions", JSON_ARRAY);
    bool is_profile = format && version && strcmp(format->text, "mcc-profile") == 0;
    if (is_profile && version->number != (double)PROFILE_FORMAT_VERSION)
        diag_error(diag, 0, "'%s' is in version %g of the format, and this mcc reads version %d",
                   path, version->number, PROFILE_FORMAT_VERSION);
    else if (!is_profile || !has_count(root, "cycles") || !all_have(functions, has_text, "name") ||
             !all_have(functions, has_count, "total_cycles") ||
             !all_have(json_member(root, "regions", JSON_ARRAY), has_count, "cycles"))
        diag_error(diag, 0, "'%s' is damaged, or is not a file from 'mcc profile --json'", path);
    else
        return root;
    return NULL;
}

static double number_in(const JsonValue *object, const char *name) {
    return json_member(object, name, JSON_NUMBER)->number;
}

static void compare(Diagnostics *diag, const char *what, double before, double now,
                    double tolerance_percent) {
    if (before > 0 && (now - before) * 100 > before * tolerance_percent)
        diag_error(diag, 0, "%s went from %.0f to %.0f cycles (%+.2f%%; the tolerance is %g%%)",
                   what, before, now, (now - before) * 100 / before, tolerance_percent);
}

typedef struct {
    double before, now;
    bool is_compared;
} Change;

static Change *change_of(Arena *arena, Map *changes, const char *name) {
    uint64_t key = 0;
    for (; *name; name++)
        key = hash_mix(key, (unsigned char)*name);
    MapValue *slot = map_slot(arena, changes, key);
    if (!slot->pointer)
        slot->pointer = NEW(arena, Change);
    return slot->pointer;
}

// Static functions that share a name are taken together.
static void compare_functions(Diagnostics *diag, const Profile *profile, const JsonValue *functions,
                              double tolerance_percent) {
    Arena *arena = profile->arena;
    Map changes = {0};
    for (uint32_t i = 0; i < functions->items.count; i++) {
        const JsonValue *function = functions->items.items[i];
        change_of(arena, &changes, json_member(function, "name", JSON_STRING)->text)->before +=
            number_in(function, "total_cycles");
    }
    for (uint32_t i = 0; i < profile->ranking.count; i++)
        change_of(arena, &changes, profile->ranking.items[i]->name)->now +=
            (double)profile->ranking.items[i]->total_cycles;
    for (uint32_t i = 0; i < profile->ranking.count; i++) {
        const char *name = profile->ranking.items[i]->name;
        Change *change = change_of(arena, &changes, name);
        if (!change->is_compared)
            compare(diag, arena_printf(arena, "'%s'", name), change->before, change->now,
                    tolerance_percent);
        change->is_compared = true;
    }
}

void check_baseline(Diagnostics *diag, Buffer *out, const Profile *profile,
                    const JsonValue *baseline, double tolerance_percent) {
    uint32_t errors_before = diag->error_count;
    double before = number_in(baseline, "cycles"), now = (double)profile->total.cycles;
    compare(diag, "the whole run", before, now, tolerance_percent);
    const JsonValue *regions = json_member(baseline, "regions", JSON_ARRAY);
    if (regions->items.count != profile->regions.count)
        diag_warning(diag, WARN_GENERAL, 0,
                     "regions are not compared: the baseline has %lu, and this run %lu",
                     (unsigned long)regions->items.count, (unsigned long)profile->regions.count);
    else
        for (uint32_t i = 0; i < regions->items.count; i++)
            compare(diag, arena_printf(profile->arena, "region %lu", (unsigned long)i),
                    number_in(regions->items.items[i], "cycles"),
                    (double)profile->regions.items[i].cycles, tolerance_percent);
    compare_functions(diag, profile, json_member(baseline, "functions", JSON_ARRAY),
                      tolerance_percent);
    if (diag->error_count == errors_before)
        buffer_printf(out, "baseline met: the whole run went from %.0f to %.0f cycles\n", before,
                      now);
}
