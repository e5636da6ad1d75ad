// newlib's headers and a macro-heavy library come out as they do from GCC, but for white space.
// DEFINE: %{flags} = -E -P -D_GNU_SOURCE -isystem %{build}/lib/mcc/include -idirafter /usr/include/stb
// RUN: mcc %{flags} %s | tr -d ' \n' > %t.mcc
// RUN: mcc -print-sysroot | xargs -I{} arm-none-eabi-gcc -mcpu=cortex-m55+nofp -nostdinc \
// RUN:   %{flags} -isystem {}/include %s | tr -d ' \n' > %t.gcc
// RUN: cmp %t.mcc %t.gcc
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#define STB_DS_IMPLEMENTATION
#include <stb_ds.h>
