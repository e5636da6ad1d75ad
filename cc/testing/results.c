// Results for a terminal, and in the XML that began with JUnit.
#include "cc/testing/results.h"

#include <string.h>

#include "cc/support/escape.h"

enum { SHOWN_LINES = 40, SHOWN_COLUMNS = 400 };

CaseCounts results_count(const TestResult *results, uint32_t count) {
    unsigned counts[CASE_SKIPPED + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < results[i].cases.count; k++)
            counts[results[i].cases.items[k].verdict]++;
    return (CaseCounts){counts[CASE_PASSED], counts[CASE_FAILED], counts[CASE_SKIPPED]};
}

static Excerpt last_lines(Excerpt excerpt) {
    size_t start = excerpt.size;
    for (unsigned lines = 0; start > 0; start--)
        if (excerpt.text[start - 1] == '\n' && lines++ == SHOWN_LINES)
            break;
    return (Excerpt){excerpt.text + start, excerpt.size - start};
}

// Control characters are spelt out, so that a difference in them shows.
static void print_indented(Buffer *out, Excerpt excerpt) {
    size_t column = 0;
    for (size_t at = 0; at < excerpt.size; at++) {
        unsigned char c = (unsigned char)excerpt.text[at];
        if (column == 0)
            buffer_text(out, "    ");
        column = c == '\n' ? 0 : column + 1;
        if (column >= SHOWN_COLUMNS)
            buffer_text(out, column == SHOWN_COLUMNS ? "..." : "");
        else if (c < ' ' && c != '\n' && c != '\t')
            buffer_printf(out, "\\x%02x", c);
        else
            buffer_char(out, (char)c);
    }
    if (column > 0)
        buffer_char(out, '\n');
}

static void print_end(Buffer *out, Excerpt excerpt) {
    Excerpt end = last_lines(excerpt);
    if (end.size < excerpt.size)
        buffer_text(out, "    ...\n");
    print_indented(out, end);
}

void results_print(Buffer *out, const TestResult *result) {
    static const char *const words[] = {
        [CASE_PASSED] = "PASS", [CASE_FAILED] = "FAIL", [CASE_SKIPPED] = "SKIP"};
    for (uint32_t i = 0; i < result->cases.count; i++) {
        const TestCase *test_case = &result->cases.items[i];
        buffer_printf(out, "%s %s", words[test_case->verdict], result->name);
        if (test_case->name)
            buffer_printf(out, ": %s", test_case->name);
        buffer_printf(out, "%s%s\n", *test_case->reason ? ": " : "", test_case->reason);
    }
    if (results_count(result, 1).failed == 0)
        return;
    if (result->diff.size > 0)
        print_indented(out, result->diff);
    else
        print_end(out, result->output);
    print_end(out, result->messages);
}

static void write_attribute(Buffer *out, const char *name, const char *value) {
    buffer_printf(out, " %s=\"", name);
    escape_markup(out, value);
    buffer_char(out, '"');
}

static void write_counts(Buffer *out, CaseCounts counts) {
    buffer_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"0\"",
                  counts.passed + counts.failed + counts.skipped, counts.failed);
}

static void write_case(Buffer *out, const TestResult *result, const TestCase *test_case) {
    buffer_text(out, "    <testcase");
    write_attribute(out, "classname", result->name);
    write_attribute(out, "name", test_case->name ? test_case->name : result->name);
    buffer_printf(out, " time=\"%.3f\"", result->cases.count == 1 ? result->seconds : 0);
    if (test_case->verdict == CASE_PASSED) {
        buffer_text(out, "/>\n");
        return;
    }
    const char *element = test_case->verdict == CASE_FAILED ? "failure" : "skipped";
    buffer_printf(out, "><%s", element);
    write_attribute(out, "message", test_case->reason);
    buffer_char(out, '>');
    escape_markup(out, test_case->reason);
    Excerpt detail = result->diff.size > 0 ? result->diff : result->messages;
    if (!test_case->name && detail.size > 0) {
        buffer_char(out, '\n');
        escape_markup_bytes(out, detail.text, detail.size);
    }
    buffer_printf(out, "</%s></testcase>\n", element);
}

static void write_stream(Buffer *out, const char *element, Excerpt excerpt) {
    buffer_printf(out, "    <%s>", element);
    escape_markup_bytes(out, excerpt.text, excerpt.size);
    buffer_printf(out, "</%s>\n", element);
}

void results_write_junit(Buffer *out, const TestResult *results, uint32_t count) {
    buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    write_counts(out, results_count(results, count));
    buffer_text(out, ">\n");
    for (const TestResult *result = results; result < results + count; result++) {
        CaseCounts counts = results_count(result, 1);
        buffer_text(out, "  <testsuite");
        write_attribute(out, "name", result->name);
        write_counts(out, counts);
        buffer_printf(out, " skipped=\"%u\" time=\"%.3f\">\n", counts.skipped, result->seconds);
        for (uint32_t i = 0; i < result->cases.count; i++)
            write_case(out, result, &result->cases.items[i]);
        write_stream(out, "system-out", result->output);
        write_stream(out, "system-err", result->messages);
        buffer_text(out, "  </testsuite>\n");
    }
    buffer_text(out, "</testsuites>\n");
}
