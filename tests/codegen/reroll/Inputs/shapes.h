#include <stdint.h>

typedef struct {
    const char *name;
    int (*run)(int16_t *d, const int16_t *s, int count, int16_t gain);
    int is_signed;
} Shape;
