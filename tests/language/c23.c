// C23's keywords and attributes work under its -std= names, and its keywords are free before.
// RUN: mcc -fsyntax-only -std=c2x -Wall -Wextra -Werror %s
// RUN: mcc -fsyntax-only -std=c90 -DOLD %s
#ifdef OLD
int bool, true, nullptr, typeof, static_assert, restrict, inline, asm;
#else
static_assert(sizeof(bool) == 1 && true && !false);
static_assert(1'000'000 == 1000000, "digit separators");
static_assert(_Generic(nullptr, void * : 0, typeof(nullptr) : 1));
static_assert(_Generic((typeof_unqual(const int) *)0, int * : 1));
static_assert(__has_c_attribute(nodiscard) && !__has_c_attribute(packed));
enum level : unsigned short { QUIET };
static_assert(sizeof(enum level) == 2 && sizeof QUIET == 2);
struct [[gnu::packed]] frame {
    char kind;
    int value;
};
static_assert(alignof(struct frame) == 1 && sizeof(struct frame) == 5);

[[nodiscard]] int pick(int choice, int, [[maybe_unused]] int spare) {
    auto pointer = (int *)nullptr;
    struct frame empty = {};
    switch (choice) {
    case 0: choice++; [[fallthrough]];
    default: int copy = choice; return copy + empty.kind + (pointer == nullptr);
    }
}
#endif
