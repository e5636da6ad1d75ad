#include "cc/driver/posix.h"

#include "cc/driver/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/driver/cleanup.h"

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_with_suffix(Arena *arena, const char *path, const char *suffix) {
    return arena_printf(arena, "%.*s%s", (int)(path_suffix(path) - path), path, suffix);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_text(arena, path, (size_t)(slash - path));
}

const char *path_resolve(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? arena_text(arena, resolved, strlen(resolved)) : NULL;
    free(resolved);
    return copy;
}

const char *path_current_folder(Arena *arena) {
    const char *real = path_resolve(arena, "."), *shown = getenv("PWD");
    const char *meant = shown && shown[0] == '/' ? path_resolve(arena, shown) : NULL;
    if (!real)
        return ".";
    return meant && strcmp(meant, real) == 0 ? shown : real;
}

const char *path_as_argument(Arena *arena, const char *path) {
    return *path == '-' || *path == '@' ? arena_printf(arena, "./%s", path) : path;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && S_ISREG(first.st_mode) && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool file_identify(const char *path, uint64_t identity[2]) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return false;
    identity[0] = (uint64_t)status.st_dev;
    identity[1] = (uint64_t)status.st_ino;
    return true;
}

void file_list_folder(Arena *arena, const char *path, TextVec *names) {
    DIR *folder = opendir(*path ? path : ".");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        vec_push(arena, names, arena_text(arena, entry->d_name, strlen(entry->d_name)));
    closedir(folder);
}

static bool report(Diagnostics *diag, const char *verb, const char *path) {
    diag_error(diag, 0, "cannot %s '%s': %s", verb, path, strerror(errno));
    return false;
}

bool file_read(Diagnostics *diag, const char *path, Buffer *contents) {
    bool is_standard = strcmp(path, "-") == 0;
    int file = is_standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (file < 0)
        return report(diag, "read", path);
    char block[1 << 14];
    ssize_t count;
    while ((count = read(file, block, sizeof block)) > 0)
        buffer_append(contents, block, (size_t)count);
    bool ok = count == 0 || report(diag, "read", path);
    if (!is_standard)
        close(file);
    return ok;
}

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

// Returns the draft, open for writing, or -1.
static int open_draft(Output *output, Arena *arena, const char *path) {
    *output = (Output){path, path};
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (exists && S_ISLNK(status.st_mode)) {
        // The link stays, and the file that it leads to is replaced.
        const char *target = names_open_stream(path) ? NULL : path_resolve(arena, path);
        if (target && stat(target, &status) == 0 && S_ISREG(status.st_mode))
            output->path = target;
    }
    if (exists && !S_ISREG(status.st_mode))
        return open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);

    // The draft is named after the output, because the linker's messages show it.
    const char *folder = path_folder(arena, output->path), *name = path_name(output->path);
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

bool output_spares(Diagnostics *diag, const char *output, const char *input) {
    if (strcmp(input, "-") == 0 || !is_same_file(output, input))
        return true;
    diag_error(diag, 0, "the output '%s' would overwrite the input '%s'", output, input);
    return false;
}

bool report_spares_sources(Diagnostics *diag, const char *report) {
    static const char suffixes[][10] = {".c", ".h", ".i", ".s", ".S", ".ld", ".expected"};
    const char *suffix = strrchr(report, '.');
    for (size_t i = 0; suffix && i < COUNT_OF(suffixes); i++)
        if (strcmp(suffix, suffixes[i]) == 0)
            return output_spares(diag, report, report);
    return true;
}

bool output_begin(Output *output, Arena *arena, Diagnostics *diag, const char *path) {
    if (strcmp(path, "-") == 0) {
        diag_error(diag, 0, "the assembler and the linker can't write to standard output");
        return false;
    }
    int file = open_draft(output, arena, path);
    if (file < 0)
        return report(diag, "write", path);
    close(file);
    return true;
}

bool output_end(Output *output, Diagnostics *diag, bool complete) {
    if (output->draft == output->path)
        return complete;
    bool ok = complete &&
              (rename(output->draft, output->path) == 0 || report(diag, "write", output->path));
    if (!ok)
        unlink(output->draft);
    cleanup_forget_path(output->draft);
    return ok;
}

bool file_write(Arena *arena, Diagnostics *diag, const char *path, const Buffer *contents) {
    if (strcmp(path, "-") == 0)
        return write_all(STDOUT_FILENO, contents) || report(diag, "write", "standard output");
    Output output;
    int file = open_draft(&output, arena, path);
    if (file < 0)
        return report(diag, "write", path);
    bool ok = write_all(file, contents) || report(diag, "write", path);
    if (close(file) != 0 && ok)
        ok = report(diag, "write", path);
    return output_end(&output, diag, ok);
}

const char *temporary_path(Arena *arena, Diagnostics *diag, const char *name) {
    const char *root = getenv("TMPDIR");
    root = root && *root ? path_as_argument(arena, root) : "/tmp";
    char *folder = arena_printf(arena, "%s/mcc-XXXXXX", root);
    const char *path = NULL;
    cleanup_hold();
    if (mkdtemp(folder)) {
        path = arena_printf(arena, "%s/%s", folder, name);
        cleanup_add_path(folder);
        cleanup_add_path(path);
    } else {
        report(diag, "make a temporary folder in", root);
    }
    cleanup_release();
    return path;
}
