// newlib calls these around the init and fini arrays. The EABI puts all constructors and
// destructors in those arrays, which leaves nothing to do here.

__attribute__((weak)) void _init(void) {}
__attribute__((weak)) void _fini(void) {}
