// The trace comes through a pipe and is replayed at once, so it is never stored.
#include "cc/driver/posix.h"

#include "cc/driver/tracing.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cc/driver/files.h"
#include "cc/profile/trace.h"

enum { PIPE_BYTES = 1 << 20, WAIT_MILLISECONDS = 100, PAUSE_MILLISECONDS = 2 };

typedef struct {
    TraceReader reader;
    int pipe_ends[2];
    char *piece;
    bool shows_progress, has_shown_progress;
    double next_progress;
} Tracer;

static void show_progress(Tracer *tracer) {
    const double interval = 0.25;
    if (!tracer->shows_progress || process_clock() < tracer->next_progress)
        return;
    tracer->next_progress = process_clock() + interval;
    tracer->has_shown_progress = true;
    // The cursor goes back, so that whatever the program prints takes the line.
    fprintf(stderr, "\033[K%.1f million instructions\r",
            (double)tracer->reader.replay.profile->total.instructions / 1e6);
}

static bool read_piece(void *owner) {
    Tracer *tracer = owner;
    if (tracer->pipe_ends[1] >= 0)
        close(tracer->pipe_ends[1]);
    tracer->pipe_ends[1] = -1;
    show_progress(tracer);
    if (poll(&(struct pollfd){tracer->pipe_ends[0], POLLIN, 0}, 1, WAIT_MILLISECONDS) <= 0)
        return true;
    ssize_t size = read(tracer->pipe_ends[0], tracer->piece, PIPE_BYTES);
    if (size <= 0)
        return size < 0 && errno == EINTR;
    trace_read(&tracer->reader, tracer->piece, (size_t)size);
    // QEMU writes a line at a time, and runs at half speed if each one has to wake a reader.
    if (size < PIPE_BYTES / 32)
        poll(NULL, 0, PAUSE_MILLISECONDS);
    return true;
}

static void enlarge(int pipe_end) {
#ifdef __linux__
    enum { SET_PIPE_SIZE = 1031 }; // F_SETPIPE_SZ, which POSIX mode hides
    fcntl(pipe_end, SET_PIPE_SIZE, PIPE_BYTES);
#else
    (void)pipe_end;
#endif
}

bool tracing_open(Driver *driver, const Program *program, Profile *profile) {
    *profile = (Profile){.arena = driver->arena, .name = program->name};
    Buffer image = {0};
    bool is_read = file_read(driver->diag, program->image, &image);
    bool ok = is_read && profile_read_image(profile, &image);
    if (is_read && !ok)
        diag_error(driver->diag, 0, "'%s' is cut short or damaged", program->name);
    buffer_free(&image);
    return ok;
}

bool tracing_run(Driver *driver, const Program *program, Profile *profile) {
    Tracer tracer = {.piece = arena_alloc(driver->arena, PIPE_BYTES),
                     .shows_progress = isatty(STDERR_FILENO),
                     .next_progress = process_clock() + 1};
    if (pipe(tracer.pipe_ends) != 0) {
        diag_error(driver->diag, 0, "cannot make a pipe: %s", strerror(errno));
        return false;
    }
    fcntl(tracer.pipe_ends[0], F_SETFD, FD_CLOEXEC);
    enlarge(tracer.pipe_ends[0]);
    trace_start(&tracer.reader, profile);
    const char *flags[] = {"-d", TRACE_LOG_ITEMS, "-D",
                           arena_printf(driver->arena, "/dev/fd/%d", tracer.pipe_ends[1])};
    Observer observer = {{flags, COUNT_OF(flags), COUNT_OF(flags)}, {read_piece, &tracer}};
    profile->status = program_run(driver, program, &observer);
    close(tracer.pipe_ends[0]);
    if (tracer.has_shown_progress)
        fputs("\033[K", stderr);
    if (trace_finish(&tracer.reader) && profile->total.instructions > 0)
        return true;
    diag_error(driver->diag, 0, "QEMU gave no trace of the program that mcc can read");
    return false;
}
