// What the secure and the non-secure image share.
#include <stdint.h>

#define EXPECT(ok) do { if (!(ok)) return __LINE__; } while (0)
#define SECRET 0x5ec2e75e
#ifdef __ARM_FP
#define STORE_FP "vstm sp, {s0-s31}\n"
#else
#define STORE_FP
#endif

typedef struct {
    uint8_t tag;
    uint16_t count : 5;
} Padded;

int add(int a, int8_t b, _Bool c);
float halve(float x);
Padded padded(void);
void spoil(void);
int accepts(void *start, uint32_t size);
