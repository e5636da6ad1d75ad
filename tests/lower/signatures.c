// Parameters and results take the AAPCS's forms.
// RUN: mcc -O2 --passes= --emit=ir -mfloat-abi=hard %s | FileCheck %s --check-prefixes=CHECK,HARD
// RUN: mcc -O2 --passes= --emit=ir -mfloat-abi=softfp %s | FileCheck %s --check-prefixes=CHECK,SOFT
// clang-format off
typedef struct { float x, y; } Point;
typedef struct { long long wide; } Wide;
typedef struct { char bytes[17]; } Large;
typedef struct {} Empty;

// CHECK: func @small(%0: i32 sext 16, %1: ptr restrict) -> (i32 zext 8)
unsigned char small(short a, int *restrict p) { return a; }
// HARD: func @point(%0: f32 fp, %1: f32 fp continues) -> (f32 fp, f32 fp continues)
// SOFT: func @point(%0: ptr, %1: i32, %2: i32 continues) {
Point point(Point p) { return p; }
// CHECK: func @others(%0: i32 align8, %1: i32 continues, %2: ptr copy 17 align 4) {
void others(Empty e, Wide w, Large l) {}
// CHECK: func @variadic(%0: f64 core, ...) -> (f64 core)
double variadic(double d, ...) { return d; }
// CHECK: func @base(%0: f32 core) -> (f32 core)
__attribute__((pcs("aapcs"))) float base(float f) { return f; }
// HARD: func @old(%0: i32, %1: f64 fp)
int old(c, f) char c; float f; { return c; }
