// Asks the C library for POSIX.1-2008. It must be the first header that a file includes.
#pragma once

#define _XOPEN_SOURCE 700
