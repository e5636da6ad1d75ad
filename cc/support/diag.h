// Errors, warnings and notes. Each is printed at once as `file:line:column: error: text`, then the
// line with a caret, and the includes and macro expansions that led there. Location 0 prints
// `mcc: error: text`. No call here exits: callers carry on, and look at `error_count`.
#pragma once

#include "cc/support/buffer.h"
#include "cc/support/source.h"

typedef enum {
#define WARNING(id, name, groups) WARN_##id,
#include "cc/support/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

// What the flags and pragmas have said of each warning. Private to the diagnostics.
typedef struct {
    uint8_t enabled[WARNING_COUNT], is_error[WARNING_COUNT];
    uint16_t groups_on, groups_off;
} WarningState;

typedef struct {
    SourceLoc from;
    const WarningState *state;
} WarningChange;

// Plain data: a copy made after reading the flags can serve for each unit, with its own `sources`.
typedef struct Diagnostics {
    SourceManager *sources; // may be NULL while only location 0 is used
    Buffer *capture;        // if set, text goes here and not to standard error
    bool colour;
    bool hide_source;     // -fno-diagnostics-show-caret
    uint32_t error_limit; // stop after this many errors; 0 for never
    uint32_t error_count, warning_count;
    bool stopped; // by a fatal error or the limit: nothing more is printed, and input ends

    // The rest is private.
    bool no_warnings, warnings_are_errors, pedantic_errors, warn_in_system_headers;
    bool dropping_notes;
    SourceLoc last_include_shown;
    WarningState flags;
    VEC(WarningChange) changes;
    VEC(const WarningState *) pushed;
} Diagnostics;

void diag_init(Diagnostics *diag, SourceManager *sources);
// Applies -w, -W..., -Wno-..., -Werror[=...], -Wno-error[=...], -Wfatal-errors, -Wsystem-headers,
// -pedantic or -pedantic-errors. GCC's warnings that mcc lacks are accepted, and so is any -Wno-.
// False, with nothing printed, for any other flag.
bool diag_option(Diagnostics *diag, const char *flag);

void diag_error(Diagnostics *diag, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);
// An error after which nothing can usefully be said. Sets `stopped`.
void diag_fatal(Diagnostics *diag, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);
// Says whether it was printed. Warnings about text written in a system header are not.
bool diag_warning(Diagnostics *diag, Warning warning, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Adds to the last error or warning, and is dropped if that was.
void diag_note(Diagnostics *diag, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);

// The same, with `range` underlined.
void diag_error_range(Diagnostics *diag, SourceLoc loc, SourceRange range, const char *format, ...)
    PRINTF_LIKE(4, 5);

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_REMARK,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_FATAL
} Severity;

// What the calls above come to, for wrappers. Only SEVERITY_WARNING looks at `warning`.
bool diag_report(Diagnostics *diag, Severity severity, Warning warning, SourceLoc loc,
                 SourceRange range, const char *format, va_list args) PRINTF_LIKE(6, 0);
// Whether a warning at `loc` would be printed, so that a costly check can be skipped.
bool diag_enabled(const Diagnostics *diag, Warning warning, SourceLoc loc);

// `#pragma GCC diagnostic`, from `loc` on. Calls must come in the unit's order.
typedef enum { DIAG_IGNORED, DIAG_WARNING, DIAG_ERROR } DiagAction;
void diag_pragma_push(Diagnostics *diag);
void diag_pragma_pop(Diagnostics *diag, SourceLoc loc);
// `name` has no -W. False if neither mcc nor GCC has such a warning.
bool diag_pragma_set(Diagnostics *diag, SourceLoc loc, const char *name, DiagAction action);

// Finds what a misspelt word was meant to be. Set `typed`, zero the rest, offer every candidate,
// and read `best`, which stays NULL if none was close. The earliest wins a tie.
typedef struct Suggestion {
    const char *typed, *best;
    unsigned distance;
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *candidate);
