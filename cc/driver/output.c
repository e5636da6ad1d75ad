#include "cc/driver/posix.h"

#include "cc/driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "cc/driver/cleanup.h"
#include "cc/driver/files.h"

static bool write_all(int file, const Buffer *contents) {
    for (size_t done = 0; done < contents->size;) {
        ssize_t count = write(file, contents->data + done, contents->size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

// Such a path may lead to a log that others are writing, which must not be replaced or emptied.
static bool names_open_stream(const char *path) {
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           strncmp(path, "/proc/self/fd/", 14) == 0;
}

// Where a chain of links ends, whether or not there is a file there.
static const char *follow_links(Arena *arena, const char *path) {
    enum { MOST_LINKS = 40 };
    char target[PATH_MAX];
    for (unsigned links = 0; links < MOST_LINKS && !names_open_stream(path); links++) {
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length <= 0)
            break;
        target[length] = '\0';
        path = target[0] == '/' ? arena_text(arena, target, (size_t)length)
                                : arena_printf(arena, "%s/%s", path_folder(arena, path), target);
    }
    return path;
}

// A link stays, and the file that it leads to is replaced.
static Output locate(Arena *arena, const char *path) {
    Output output = {.path = path, .place = follow_links(arena, path)};
    struct stat status;
    if (lstat(output.place, &status) == 0 && !S_ISREG(status.st_mode))
        output.place = NULL;
    return output;
}

// Returns the draft, open for writing, or -1. It is named after the output, because the linker's
// messages show it.
static int open_draft(Output *output, Arena *arena) {
    const char *folder = path_folder(arena, output->place), *name = path_name(output->place);
    for (unsigned attempt = 0;; attempt++) {
        output->draft =
            arena_printf(arena, "%s/%.200s.tmp%ld-%u", folder, name, (long)getpid(), attempt);
        cleanup_hold();
        int file = open(output->draft, O_WRONLY | O_CREAT | O_EXCL, 0666);
        int error = errno;
        if (file >= 0)
            cleanup_add_path(output->draft);
        cleanup_release();
        errno = error;
        if (file >= 0 || error != EEXIST)
            return file;
    }
}

// `file` is what `open` returned.
static bool write_and_close(int file, Diagnostics *diag, const char *path, const Buffer *contents) {
    if (file < 0)
        return file_report(diag, "write", path);
    bool ok = write_all(file, contents) || file_report(diag, "write", path);
    if (close(file) != 0 && ok)
        ok = file_report(diag, "write", path);
    return ok;
}

static bool write_device(Diagnostics *diag, const char *path, const Buffer *contents) {
    return write_and_close(open(path, O_WRONLY | O_APPEND), diag, path, contents);
}

bool output_begin(Output *output, Arena *arena, Diagnostics *diag, const char *path) {
    if (strcmp(path, "-") == 0) {
        diag_error(diag, 0, "the assembler and the linker can't write to standard output");
        return false;
    }
    *output = locate(arena, path);
    if (!output->place)
        return (output->draft = temporary_path_for_tool(arena, diag, "output")) != NULL;
    return write_and_close(open_draft(output, arena), diag, path, &(Buffer){0});
}

static bool put_in_place(const Output *output, Diagnostics *diag) {
    if (output->place)
        return rename(output->draft, output->place) == 0 ||
               file_report(diag, "write", output->path);
    Buffer contents = {0};
    bool ok =
        file_read(diag, output->draft, &contents) && write_device(diag, output->path, &contents);
    buffer_free(&contents);
    return ok;
}

bool output_end(Output *output, Diagnostics *diag, bool complete) {
    bool ok = complete && put_in_place(output, diag);
    if (!ok || !output->place)
        unlink(output->draft);
    cleanup_forget_path(output->draft);
    return ok;
}

bool file_write(Arena *arena, Diagnostics *diag, const char *path, const Buffer *contents) {
    if (strcmp(path, "-") == 0)
        return write_all(STDOUT_FILENO, contents) || file_report(diag, "write", "standard output");
    Output output = locate(arena, path);
    if (!output.place)
        return write_device(diag, path, contents);
    int file = open_draft(&output, arena);
    bool ok = write_and_close(file, diag, path, contents);
    return file >= 0 && output_end(&output, diag, ok);
}

static const char *temporary_path_in(Arena *arena, Diagnostics *diag, const char *root,
                                     const char *name) {
    char *folder = arena_printf(arena, "%s/mcc-XXXXXX", root);
    const char *path = NULL;
    cleanup_hold();
    if (mkdtemp(folder)) {
        path = arena_printf(arena, "%s/%s", folder, name);
        cleanup_add_path(folder);
        cleanup_add_path(path);
    } else {
        file_report(diag, "make a temporary folder in", root);
    }
    cleanup_release();
    return path;
}

static const char *temporary_root(Arena *arena) {
    const char *root = getenv("TMPDIR");
    return root && *root ? path_as_argument(arena, root) : "/tmp";
}

const char *temporary_path(Arena *arena, Diagnostics *diag, const char *name) {
    return temporary_path_in(arena, diag, temporary_root(arena), name);
}

static bool has_room(const char *folder) {
    enum { LEAST_BYTES = 1 << 20 };
    struct statvfs disk;
    return statvfs(folder, &disk) != 0 || (uint64_t)disk.f_bavail * disk.f_frsize >= LEAST_BYTES;
}

// In the name of a map, the linker takes `%` for the image's name, and has no escape for it.
const char *temporary_path_for_tool(Arena *arena, Diagnostics *diag, const char *name) {
    const char *roots[] = {temporary_root(arena), "/tmp", "."};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (!strchr(roots[i], '%') && file_is_folder(roots[i]) &&
            access(roots[i], W_OK | X_OK) == 0 && has_room(roots[i]))
            return temporary_path_in(arena, diag, roots[i], name);
    return temporary_path(arena, diag, name);
}

// If a write was cut short, the file still cannot grow.
bool temporary_read_whole(Diagnostics *diag, const char *path, Buffer *contents) {
    enum { PROBE_BYTES = 1 << 13 };
    if (!file_read(diag, path, contents))
        return false;
    Buffer probe = {0};
    buffer_extend(&probe, PROBE_BYTES);
    bool ok = write_device(diag, path, &probe) &&
              (truncate(path, (off_t)contents->size) == 0 || file_report(diag, "write", path));
    buffer_free(&probe);
    return ok;
}
