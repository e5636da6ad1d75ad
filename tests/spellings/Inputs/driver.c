// Runs the driver of the benchmark NAME, in the file BENCHMARK, on each version of its function.
// A parameter called NAME hides the function that the driver would call.
#include "bench.h"

#include <stdio.h>

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#undef BENCH
#define BENCH(...)                                                                                 \
    typedef __typeof__(NAME) function;                                                             \
    static const int sizes[] = {__VA_ARGS__};                                                      \
    static void run_with(int n, function *NAME)
#define DRIVER
#include BENCHMARK

#define VERSION(suffix) JOIN(NAME, suffix)
function VERSION(_original_O0), VERSION(_near_miss_O0);
function VERSION(_original_O2), VERSION(_first_O2), VERSION(_second_O2), VERSION(_near_miss_O2);

static function *chosen;

static void run_chosen(int n) {
    run_with(n, chosen);
}

static void run(function *version, int argc, char **argv) {
    puts("version");
    chosen = version;
    bench_main(argc, argv, run_chosen, sizes, sizeof sizes / sizeof *sizes);
}

// check-spellings relies on the order. With an argument the harness prints results.
void VERSION(_run)(int argc, char **argv) {
    run(argc > 1 ? VERSION(_original_O0) : VERSION(_original_O2), argc, argv);
    run(VERSION(_first_O2), argc, argv);
    run(VERSION(_second_O2), argc, argv);
    if (argc > 1) {
        run(VERSION(_near_miss_O0), argc, argv);
        run(VERSION(_near_miss_O2), argc, argv);
    }
}
