// What one run of a program did: its functions and instructions, with counts and estimated cycles.
// program.c fills in the functions, code.c the instructions, replay.c the counts and summary.c the
// orders in which reports want them. Everything lives in `arena`.
#pragma once

#include "backend/armv81m/model/pipeline.h"
#include "cc/support/buffer.h"
#include "cc/support/map.h"
#include "cc/support/vec.h"

#define PROFILE_CAVEAT "Cycles are a Cortex-M55 model's estimates for zero-wait memory."

// A file that debug information names.
typedef struct {
    const char *path;
    const char *name; // relative to the current folder, if it is inside that
    TextVec lines;    // none if it can't be read
} ListedFile;

typedef struct {
    const ListedFile *file; // NULL if it is unknown
    uint32_t number;
} ListedLine;

typedef struct Routine Routine;
typedef struct CallNode CallNode;

// An instruction that has run.
typedef struct {
    uint32_t address, bits;
    McInst inst;
    Demand demand;
    Routine *routine;
    uint32_t target;      // of a direct branch, or 0
    int32_t stack_growth; // in bytes
    bool computes_sp;     // it sets sp to a value that the trace does not show
    bool is_return;
    uint64_t count, taken_count, cycles;
    ListedLine line;
} Executed;

typedef VEC(Executed *) ExecutedVec;

// A function of the image.
struct Routine {
    const char *name;
    uint32_t start, end;
    uint64_t calls, own_cycles, total_cycles, longest_call;
    ExecutedVec code; // by address
    // During the replay.
    uint32_t open_calls;
    CallNode *open_node; // that of the outermost
};

// One way of reaching a function. A recursive call goes back to the node of the outermost.
struct CallNode {
    Routine *routine; // NULL at the root
    CallNode *parent, *first_child, *next_sibling;
    uint32_t id;
    uint64_t own_cycles, total_cycles;
};

typedef struct {
    const char *name;
    Routine *routine;
} RoutineName;

typedef struct {
    uint32_t address, size;
    const uint8_t *bytes;
} CodeSection;

typedef struct {
    uint64_t instructions, cycles;
} Tally;

// From the target of a backward branch to the last such branch.
typedef struct {
    const Executed *head, *end;
    uint64_t cycles; // without those of its callees
} HotLoop;

typedef struct {
    Arena *arena;
    const char *name;

    VEC(CodeSection) sections;
    VEC(Routine *) routines; // by address
    VEC(RoutineName) names;  // aliases too
    Routine *elsewhere;      // stands for all code that no symbol covers

    ExecutedVec executed;
    Tally total;
    VEC(Tally) regions;
    VEC(CallNode *) nodes; // the root, and then each after its parent
    uint32_t deepest_stack;
    const CallNode *deepest_node;
    const Routine *computes_sp; // one that makes `deepest_stack` only a lower bound, or NULL
    const char *region_problem; // or NULL
    int status;                 // the program's

    VEC(Routine *) ranking; // those that ran, by own cycles
    VEC(HotLoop) loops;     // by cycles
} Profile;

static inline uint32_t executed_end(const Executed *executed) {
    return executed->address + (executed->demand.is_wide ? 4 : 2);
}

static inline double profile_percent(const Profile *profile, uint64_t cycles) {
    return profile->total.cycles ? 100.0 * (double)cycles / (double)profile->total.cycles : 0;
}

// program.c: reads the code and symbols of a 32-bit ELF image. False if it is damaged.
bool profile_read_image(Profile *profile, const Buffer *image);
// Never NULL.
Routine *profile_routine_at(const Profile *profile, uint32_t address);
// The functions that go by `name`, and a compiler's copies of them, such as `name.constprop.0`.
// `*cursor` starts at 0; NULL follows the last.
Routine *profile_next_named(const Profile *profile, const char *name, uint32_t *cursor);
// 0 if the image has no code there.
uint16_t profile_halfword_at(const Profile *profile, uint32_t address);

// summary.c: once the replay is over, fills in `code`, `ranking`, `loops` and the nodes' totals.
void profile_summarise(Profile *profile);
