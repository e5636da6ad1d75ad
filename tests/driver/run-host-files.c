// A program can write, rename and remove the host's files.
// RUN: mcc run %s -- %t.old %t.new
#include <errno.h>
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "w") : NULL;
    if (!file || fputc('x', file) != 'x' || fclose(file) != 0)
        return 1;
    if (rename(argv[1], argv[2]) != 0 || fopen(argv[1], "r"))
        return 2;
    file = fopen(argv[2], "r");
    if (!file || fgetc(file) != 'x' || fclose(file) != 0 || remove(argv[2]) != 0)
        return 3;
    errno = 0;
    return rename(argv[2], argv[1]) == -1 && errno == ENOENT ? 0 : 4;
}
