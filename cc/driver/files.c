#include "cc/driver/posix.h"

#include "cc/driver/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_empty(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_size == 0;
}

bool file_is_same(const char *a, const char *b) {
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

bool file_report(Diagnostics *diag, const char *verb, const char *path) {
    diag_error(diag, 0, "cannot %s '%s': %s", verb, path, strerror(errno));
    return false;
}

bool file_read(Diagnostics *diag, const char *path, Buffer *contents) {
    bool is_standard = strcmp(path, "-") == 0;
    int file = is_standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (file < 0)
        return file_report(diag, "read", path);
    char block[1 << 14];
    ssize_t count;
    while ((count = read(file, block, sizeof block)) > 0)
        buffer_append(contents, block, (size_t)count);
    bool ok = count == 0 || file_report(diag, "read", path);
    if (!is_standard)
        close(file);
    return ok;
}
