#include "bench/loops/column_f32.c"
#include "spelling.h"

void first(const float *matrix, int rows, int cols, int column, float gain, float *restrict out) {
    for (const float *p = matrix + column; rows > 0; rows--, p += cols)
        *out++ = *p * gain;
}

void second(const float *matrix, int rows, int cols, int column, float gain, float *restrict out) {
    const float(*m)[cols] = (const float(*)[cols])matrix;
    for (int r = rows; r-- > 0;)
        out[r] = m[r][column] * gain;
}

// The index wraps at 8 bits.
void near_miss(const float *matrix, int rows, int cols, int column, float gain,
               float *restrict out) {
    for (int r = 0; r < rows; r++)
        out[r] = gain * matrix[(uint8_t)(r * cols + column)];
}
