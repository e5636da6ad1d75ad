// Addresses get pointers of their own while registers last, and then follow from one another.
// RUN: mcc -O2 -fno-tree-vectorize --emit=ir %s | FileCheck %s

// CHECK-LABEL: func @column(
// CHECK: loop.iterations
// CHECK-NOT: mul
// CHECK: loop.end
void column(volatile int *port, const int *matrix, int rows, int columns) {
    for (int row = 0; row < rows; row++)
        *port = matrix[row * columns];
}

// Twelve rows are reached from one pointer, by adding the same distance each time.
// CHECK-LABEL: func @rows(
// CHECK: loop.iterations
// CHECK: ptr_add {{%[0-9]+}}, [[PITCH:%[0-9]+]]
// CHECK-COUNT-9: ptr_add {{%[0-9]+}}, [[PITCH]]
// CHECK: loop.end
void rows(char *restrict out, const char *image, int width) {
    for (int x = 0; x < width; x++) {
        char sum = 0;
        for (int y = 0; y < 12; y++)
            sum ^= image[y * width + x];
        out[x] = sum;
    }
}
