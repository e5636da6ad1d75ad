#include "cc/driver/posix.h"

#include "cc/driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "cc/driver/cleanup.h"
#include "cc/driver/files.h"

bool process_can_run(const char *path) {
    return access(path, X_OK) == 0 && !file_is_folder(path);
}

const char *process_find(Arena *arena, const char *name) {
    const char *folders = getenv("PATH");
    if (!folders)
        folders = "/usr/local/bin:/usr/bin:/bin";
    for (;; folders++) {
        int length = (int)strcspn(folders, ":");
        const char *path =
            arena_printf(arena, "%.*s/%s", length ? length : 1, length ? folders : ".", name);
        if (process_can_run(path))
            return path;
        folders += length;
        if (!*folders)
            return NULL;
    }
}

static void echo(const TextVec *words) {
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        fprintf(stderr, !*word || strchr(word, ' ') ? " \"%s\"" : " %s", word);
    }
    fputc('\n', stderr);
}

// In the child. If the program can't be started, the reason goes to `error_pipe`.
static _Noreturn void become(char **argv, const char *output_file, int error_pipe) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // covers the signal that mcc can't catch
#endif
    // QEMU aborts when the emulated processor locks up, which is no reason for a core file.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    cleanup_release();
    int output = output_file ? creat(output_file, 0600) : STDOUT_FILENO;
    if (!output_file || (output >= 0 && dup2(output, STDOUT_FILENO) >= 0))
        execv(argv[0], argv);
    int error = errno;
    _exit(write(error_pipe, &error, sizeof error) < 0 ? 126 : 127);
}

// Returns 0, or the number of the error that kept it from starting.
static int start(char **argv, const char *output_file, pid_t *child) {
    int ends[2], error = 0;
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, the status would be lost
    cleanup_hold();
    *child = fork();
    if (*child == 0)
        become(argv, output_file, ends[1]);
    if (*child < 0)
        error = errno;
    cleanup_set_child(*child);
    cleanup_release();
    close(ends[1]);
    if (!error && read(ends[0], &error, sizeof error) > 0) {
        waitpid(*child, NULL, 0);
        cleanup_set_child(0);
    }
    close(ends[0]);
    return error;
}

static void on_alarm(int number) {
    (void)number;
}

// After `seconds`, and then again and again, interrupts whatever mcc is waiting for. 0 stops it.
static void set_alarm(double seconds) {
    enum { MICROSECONDS = 1000000, REPEAT = 50000 };
    long long ticks = seconds > 0 ? (long long)(seconds * (double)MICROSECONDS) + 1 : 0;
    struct itimerval timer = {
        .it_value = {(time_t)(ticks / MICROSECONDS), (suseconds_t)(ticks % MICROSECONDS)},
        .it_interval = {0, ticks ? REPEAT : 0},
    };
    setitimer(ITIMER_REAL, &timer, NULL);
}

static ProcessResult await(pid_t child, double timeout_seconds) {
    int status = 0;
    bool timed_out = false;
    struct sigaction before;
    if (timeout_seconds > 0) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, &before);
        set_alarm(timeout_seconds);
    }
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        timed_out = timeout_seconds > 0;
        if (timed_out)
            kill(child, SIGKILL);
    }
    cleanup_set_child(0);
    if (timeout_seconds > 0) {
        set_alarm(0);
        sigaction(SIGALRM, &before, NULL);
    }
    if (WIFEXITED(status))
        return (ProcessResult){PROCESS_EXITED, WEXITSTATUS(status)};
    return (ProcessResult){timed_out ? PROCESS_TIMED_OUT : PROCESS_SIGNALLED, WTERMSIG(status)};
}

static double read_clock(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double process_clock(void) {
    return read_clock(CLOCK_MONOTONIC);
}

// There is one thread. Under `ulimit -t`, Linux moves the whole process's clock only at each tick.
double process_cpu_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

// Returns what is left of the time limit, which is never 0 if there is one.
static double attend(const Process *process) {
    const double moment = 0.01;
    double limit = process->timeout_seconds, end = process_clock() + limit;
    while (process->attendant.step(process->attendant.owner))
        if (limit > 0 && process_clock() > end)
            break;
    double left = end - process_clock();
    return limit > 0 ? MAX(left, moment) : 0;
}

ProcessResult process_run(Arena *arena, Diagnostics *diag, const Process *process) {
    if (process->echo)
        echo(&process->words);
    char **argv = NEW_ARRAY(arena, char *, process->words.count + 1);
    memcpy(argv, process->words.items, process->words.count * sizeof *argv);
    pid_t child = 0;
    int error = start(argv, process->output_file, &child);
    if (!error)
        return await(child, process->attendant.step ? attend(process) : process->timeout_seconds);
    diag_error(diag, 0, "cannot run '%s': %s", argv[0], strerror(error));
    return (ProcessResult){PROCESS_NOT_STARTED, 0};
}

bool process_run_tool(Arena *arena, Diagnostics *diag, const Process *process) {
    ProcessResult result = process_run(arena, diag, process);
    const char *name = path_name(process->words.items[0]);
    if (result.ending == PROCESS_SIGNALLED)
        diag_error(diag, 0, "%s was ended by signal %d (%s)", name, result.code,
                   strsignal(result.code));
    else if (result.ending == PROCESS_EXITED && result.code != 0)
        diag_error(diag, 0, "%s failed with status %d", name, result.code);
    return result.ending == PROCESS_EXITED && result.code == 0;
}
