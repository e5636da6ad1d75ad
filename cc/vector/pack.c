#include "cc/vector/kernel.h"
Kernel *kernel_pack(const Kernel *kernel) {
    (void)kernel;
    return NULL;
}
Kernel *kernel_fuse_fields(const Kernel *kernel) {
    (void)kernel;
    return NULL;
}
