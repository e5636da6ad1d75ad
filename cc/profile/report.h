// A finished Profile as text, JSON and HTML, and the checks that can fail a build.
#pragma once

#include "cc/profile/profile.h"
#include "cc/support/diag.h"

// The version of the JSON. Adding a member does not change it.
enum { PROFILE_FORMAT_VERSION = 1 };

// text.c
void report_text(Buffer *out, const Profile *profile);
void report_annotated(Buffer *out, const Profile *profile, const Routine *routine);
void report_instruction(Buffer *out, const Profile *profile, const Executed *executed);
// The functions on the way to the deepest point of the stack.
void report_deepest_path(Buffer *out, const Profile *profile);
// "" if the file could not be read.
const char *listed_line_text(ListedLine line);

// json.c and html.c
void report_json(Buffer *out, const Profile *profile);
void report_html(Buffer *out, const Profile *profile);

// checks.c. What passes is noted in `out`, and what fails is an error.
typedef struct {
    const char *function;
    uint64_t cycles;
} Budget;

// These two report the name if it is no function's, or if no such function ran.
bool check_is_function(Diagnostics *diag, const Profile *profile, const char *name);
bool check_was_called(Diagnostics *diag, const Profile *profile, const char *name);
void check_budget(Diagnostics *diag, Buffer *out, const Profile *profile, Budget budget);

typedef struct JsonValue JsonValue;
// NULL, after an error, unless `text` is what `report_json` writes.
const JsonValue *baseline_read(Arena *arena, Diagnostics *diag, const char *path, const char *text);
void check_baseline(Diagnostics *diag, Buffer *out, const Profile *profile,
                    const JsonValue *baseline, double tolerance_percent);
