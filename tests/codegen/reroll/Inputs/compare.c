// Runs two builds of shapes.c over many counts and overlaps.
#include <stdio.h>
#include <string.h>

#include "shapes.h"

enum { SIZE = 128, SOURCE = 24 };

extern const Shape plain[], optimised[];

static int16_t noise[SIZE];

static int differs(unsigned index, int count, int distance) {
    int16_t first[SIZE], second[SIZE];
    memcpy(first, noise, sizeof noise);
    memcpy(second, noise, sizeof noise);
    return plain[index].run(first + SOURCE + distance, first + SOURCE, count, 3) !=
               optimised[index].run(second + SOURCE + distance, second + SOURCE, count, 3) ||
           memcmp(first, second, sizeof first) != 0;
}

int main(void) {
    static const int distances[] = {-17, -4, -3, -2, -1, 0, 1, 2, 3, 4, 7, 8, 17, 50};
    int failures = 0;
    for (unsigned i = 0; i < SIZE; i++)
        noise[i] = (int16_t)((i + 1) * (i + 7) * 2654435761U >> 20) - 2048;
    for (unsigned i = 0; plain[i].name; i++)
        for (int count = plain[i].is_signed ? -6 : 0; count < 40; count++)
            for (unsigned j = 0; j < sizeof distances / sizeof *distances; j++)
                if (differs(i, count, distances[j]) && failures++ < 10)
                    printf("%s: count %d, distance %d\n", plain[i].name, count, distances[j]);
    return failures != 0;
}
