#include "cc/driver/posix.h"

#include "cc/driver/cleanup.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

typedef struct Leftover {
    struct Leftover *older;
    char path[];
} Leftover;

// Changed only while signals are held.
static struct {
    Leftover *newest;
    pid_t child, workers[MOST_WORKERS];
    unsigned worker_count;
    unsigned hold_depth;
    sigset_t mask_before_hold;
} state;

void cleanup_hold(void) {
    sigset_t all;
    sigfillset(&all);
    if (state.hold_depth++ == 0)
        sigprocmask(SIG_BLOCK, &all, &state.mask_before_hold);
}

void cleanup_release(void) {
    if (--state.hold_depth == 0)
        sigprocmask(SIG_SETMASK, &state.mask_before_hold, NULL);
}

void cleanup_add_path(const char *path) {
    size_t size = strlen(path) + 1;
    Leftover *leftover = malloc(sizeof *leftover + size);
    if (!leftover)
        out_of_memory();
    memcpy(leftover->path, path, size);
    cleanup_hold();
    leftover->older = state.newest;
    state.newest = leftover;
    cleanup_release();
}

void cleanup_forget_path(const char *path) {
    cleanup_hold();
    Leftover **link = &state.newest;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->older;
    Leftover *found = *link;
    if (found)
        *link = found->older;
    free(found);
    cleanup_release();
}

void cleanup_set_child(long pid) {
    cleanup_hold();
    state.child = (pid_t)pid;
    cleanup_release();
}

// Calls only what is safe in a signal handler.
static void clean_up(void) {
    for (unsigned i = 0; i < state.worker_count; i++)
        kill(state.workers[i], SIGTERM);
    while (state.worker_count > 0)
        waitpid(state.workers[--state.worker_count], NULL, 0);
    if (state.child > 0) {
        kill(state.child, SIGKILL);
        waitpid(state.child, NULL, 0);
        state.child = 0;
    }
    for (const Leftover *leftover = state.newest; leftover; leftover = leftover->older)
        if (unlink(leftover->path) != 0)
            rmdir(leftover->path);
}

// The signal ends mcc as soon as this returns. With SA_RESETHAND a second one, such as `timeout`
// sends, could end it after the handler was reset and before it had started.
static void on_termination(int number) {
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_crash(int number) {
    internal_error("crashed with signal %d", number);
}

// With a handler, a write past the limit on file size fails with an error that can be reported.
static void on_file_too_large(int number) {
    (void)number;
}

// Leaves alone a signal that the parent had ignored, or that a sanitizer handles.
static void handle(int number, void (*handler)(int), unsigned flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags}, before;
    sigfillset(&action.sa_mask);
    if (sigaction(number, &action, &before) == 0 && before.sa_handler != SIG_DFL)
        sigaction(number, &before, NULL);
}

void cleanup_install(void) {
    static const int terminations[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGPIPE, SIGTERM,
                                       SIGXCPU, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2,
                                       SIGABRT, SIGPROF, SIGTRAP,   SIGSYS};
    static const int crashes[] = {SIGSEGV, SIGFPE, SIGBUS, SIGILL};
    static char crash_stack[1 << 16];
    atexit(clean_up);
    for (size_t i = 0; i < COUNT_OF(terminations); i++)
        handle(terminations[i], on_termination, 0);
    handle(SIGXFSZ, on_file_too_large, 0);

    stack_t stack = {.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, before;
    if (sigaltstack(&stack, &before) == 0 && !(before.ss_flags & SS_DISABLE))
        sigaltstack(&before, NULL);
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        handle(crashes[i], on_crash, SA_RESETHAND | SA_ONSTACK);
}

long cleanup_fork_worker(void) {
    CHECK(state.worker_count < MOST_WORKERS);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, the status would be lost
    cleanup_hold();
    pid_t worker = fork();
    if (worker > 0)
        state.workers[state.worker_count++] = worker;
    if (worker == 0) {
        while (state.newest)
            cleanup_forget_path(state.newest->path);
        state.worker_count = 0;
        signal(SIGTERM, SIG_DFL);
        handle(SIGTERM, on_termination, 0);
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    }
    cleanup_release();
    return worker;
}

long cleanup_await_worker(int *status) {
    pid_t ended;
    while ((ended = wait(status)) > 0) {
        unsigned i = 0;
        while (i < state.worker_count && state.workers[i] != ended)
            i++;
        if (i == state.worker_count)
            continue; // a child that mcc took over from a program that it replaced
        cleanup_hold();
        state.workers[i] = state.workers[--state.worker_count];
        cleanup_release();
        break;
    }
    return ended;
}
