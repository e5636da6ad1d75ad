#ifndef FIRST_H
#define FIRST_H
first
#include_next <chain.h>
#endif
