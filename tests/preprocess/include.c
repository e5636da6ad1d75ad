// Headers are found in order, and only a whole guard or #pragma once keeps one from being reread.
// RUN: mcc -E -P -I %S/Inputs/first -I %S/Inputs/first/ -I %S/Inputs/second %s \
// RUN:   | FileCheck --implicit-check-not={{.}} %s
#define NAME(base) <base.h>
#include NAME(chain)
#include <chain.h>
#include "Inputs/first/../second/chain.h"
#include "Inputs/Drivers/Half.h"
#include "Inputs/Drivers/Half.h"
#undef FIRST_H
#include <chain.h>
// CHECK: first
// CHECK: second
// CHECK: unguarded
// CHECK: unguarded
// CHECK: first
