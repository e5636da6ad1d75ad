// From what a test did to its verdicts, and from those to reports.
#pragma once

#include "cc/support/buffer.h"
#include "cc/support/vec.h"

typedef enum { RUN_EXITED, RUN_ABORTED, RUN_TIMED_OUT, RUN_NOT_BUILT, RUN_BROKE_OFF } RunEnding;

typedef struct {
    const char *name;
    RunEnding ending;
    int status;
    double seconds, timeout_seconds;
    Buffer output, messages;   // standard output; and standard error, the compiler's too
    const char *expected_path; // NULL if any output will do
    Buffer expected;
} TestRun;

typedef enum { CASE_PASSED, CASE_FAILED, CASE_SKIPPED } CaseVerdict;

typedef struct {
    const char *name; // NULL for the test as a whole
    CaseVerdict verdict;
    const char *reason; // one line, or ""
} TestCase;

typedef struct {
    const char *text; // any bytes, with a terminator after them
    size_t size;
} Excerpt;

typedef struct {
    const char *name;
    double seconds;
    VEC(TestCase) cases;      // at least one
    Excerpt output, messages; // their ends, if they are long
    Excerpt diff;
} TestResult;

// judge.c
TestResult test_judge(Arena *arena, const TestRun *run);

// cases.c: adds the cases that Unity or TAP output tells of. Returns what is wrong with the output
// as a whole, such as a plan that was not kept, or NULL.
const char *cases_find(Arena *arena, const Buffer *output, TestResult *result);

// diff.c: appends the hunks of a unified diff.
void diff_write(Buffer *out, const Buffer *expected, const Buffer *actual);

// results.c
typedef struct {
    unsigned passed, failed, skipped;
} CaseCounts;

CaseCounts results_count(const TestResult *results, uint32_t count);
void results_print(Buffer *out, const TestResult *result);
void results_write_junit(Buffer *out, const TestResult *results, uint32_t count);
