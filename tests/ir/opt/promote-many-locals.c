// Promotion's memory does not grow with cases times locals, which here would take over 200 MB.
// RUN: mcc -O2 --passes=promote --emit=ir --time-passes %s -o %t 2>&1 | FileCheck %s
// CHECK: {{^promote .*% +[1-9]?[0-9]?[0-9]?[0-9]?[0-9]$}}
#define CASE                                                                                       \
    case __COUNTER__: {                                                                            \
        int local = *code++;                                                                       \
        if (sum > local)                                                                           \
            local = sum;                                                                           \
        sum += local;                                                                              \
        break;                                                                                     \
    }
#define CASES_7 CASE CASE CASE CASE CASE CASE CASE
#define CASES_49 CASES_7 CASES_7 CASES_7 CASES_7 CASES_7 CASES_7 CASES_7
#define CASES_343 CASES_49 CASES_49 CASES_49 CASES_49 CASES_49 CASES_49 CASES_49
#define CASES_2401 CASES_343 CASES_343 CASES_343 CASES_343 CASES_343 CASES_343 CASES_343

int run(const short *code) {
    int sum = 0;
    while (*code >= 0)
        switch (*code++) { CASES_2401 }
    return sum;
}
