// A test that prints cases is judged by them, and fails as a whole only for what they don't show.
#include <string.h>

#include "cc/testing/results.h"

enum { EXCERPT_BYTES = 1 << 16 };

static Excerpt excerpt_of(Arena *arena, const Buffer *text) {
    size_t size = MIN(text->size, EXCERPT_BYTES);
    return (Excerpt){arena_text(arena, buffer_string(text) + text->size - size, size), size};
}

// The rest of the first line that has `lead` in it, or NULL.
static const char *after(Arena *arena, Excerpt messages, const char *lead) {
    const char *found = NULL;
    for (size_t at = 0; !found && at < messages.size; at += strlen(messages.text + at) + 1)
        found = strstr(messages.text + at, lead);
    if (!found)
        return NULL;
    found += strlen(lead);
    return arena_text(arena, found, strcspn(found, "\n"));
}

// The board's fault handler, and the driver after it, have put it in words already.
static const char *describe_status(Arena *arena, Excerpt messages, int status) {
    const char *fault = after(arena, messages, "mcc: processor fault: ");
    const char *place = after(arena, messages, "\n    in ");
    if (fault)
        return arena_printf(arena, "%s%s%s", fault, place ? ", in " : "", place ? place : "");
    if (after(arena, messages, "mcc: error: the processor locked up"))
        return "the processor locked up";
    return arena_printf(arena, "exit status %d", status);
}

// NULL if it ended as a test with those cases should.
static const char *describe_ending(Arena *arena, const TestRun *run, const TestResult *result) {
    const char *assertion = after(arena, result->messages, "assertion \"");
    switch (run->ending) {
    case RUN_NOT_BUILT: return "build error";
    case RUN_BROKE_OFF: return "mcc could not run it to its end";
    case RUN_TIMED_OUT:
        return arena_printf(arena, "hang: timed out after %g s", run->timeout_seconds);
    case RUN_ABORTED:
        return assertion ? arena_printf(arena, "aborted: assertion \"%s", assertion) : "aborted";
    case RUN_EXITED: break;
    }
    if (run->status == 0)
        return NULL;
    const char *words = describe_status(arena, result->messages, run->status);
    bool is_explained = results_count(result, 1).failed > 0 && strncmp(words, "exit ", 5) == 0;
    return is_explained ? NULL : words;
}

static bool is_as_expected(const TestRun *run) {
    return !run->expected_path || (run->output.size == run->expected.size &&
                                   memcmp(buffer_string(&run->output),
                                          buffer_string(&run->expected), run->output.size) == 0);
}

TestResult test_judge(Arena *arena, const TestRun *run) {
    TestResult result = {run->name, run->seconds, .output = excerpt_of(arena, &run->output),
                         .messages = excerpt_of(arena, &run->messages)};
    const char *flaw = cases_find(arena, &run->output, &result);
    const char *reason = describe_ending(arena, run, &result);
    if (!reason && !is_as_expected(run)) {
        Buffer diff = {0};
        buffer_printf(&diff, "--- %s\n+++ output\n", run->expected_path);
        diff_write(&diff, &run->expected, &run->output);
        buffer_truncate(&diff, MIN(diff.size, EXCERPT_BYTES));
        result.diff = excerpt_of(arena, &diff);
        buffer_free(&diff);
        reason = arena_printf(arena, "output differs from %s", run->expected_path);
    }
    reason = reason ? reason : flaw;
    if (reason || result.cases.count == 0)
        vec_push(arena, &result.cases,
                 (TestCase){NULL, reason ? CASE_FAILED : CASE_PASSED, reason ? reason : ""});
    return result;
}
