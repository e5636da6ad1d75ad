// Puts source lines to the addresses of an image.
#pragma once

#include "cc/driver/driver.h"
#include "cc/profile/profile.h"

typedef struct {
    Driver *driver;
    const char *image;
    VEC(ListedFile *) files;
} LineFinder;

// One line for each address, from binutils' addr2line. All are unknown if that fails.
const ListedLine *lines_find(LineFinder *finder, const U32Vec *addresses);
