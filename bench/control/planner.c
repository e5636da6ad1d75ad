// A route planner for a floor robot: A* search over a cost grid, with an indexed binary heap.
#include <stdbool.h>
#include <stdint.h>

enum { WIDTH = 20, HEIGHT = 14, CELLS = WIDTH * HEIGHT, WALL = 0 };

struct point {
    int8_t x, y;
};

enum cell_state { UNSEEN, QUEUED, SETTLED };

struct cell {
    uint16_t distance, estimate, heap_index;
    uint8_t state, entered_by;
};

static const struct point moves[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static struct cell cells[CELLS];
static uint16_t heap[CELLS];
static unsigned heap_size;

static unsigned index_of(struct point p) {
    return (unsigned)(p.y * WIDTH + p.x);
}

static struct point moved(struct point p, unsigned direction) {
    return (struct point){(int8_t)(p.x + moves[direction].x), (int8_t)(p.y + moves[direction].y)};
}

static int gap(int a, int b) {
    return a > b ? a - b : b - a;
}

static bool comes_first(unsigned a, unsigned b) {
    if (cells[a].estimate != cells[b].estimate)
        return cells[a].estimate < cells[b].estimate;
    return cells[a].distance > cells[b].distance;
}

static void place(unsigned position, unsigned cell) {
    heap[position] = (uint16_t)cell;
    cells[cell].heap_index = (uint16_t)position;
}

static void sift_up(unsigned position, unsigned cell) {
    while (position > 0 && comes_first(cell, heap[(position - 1) / 2])) {
        place(position, heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    place(position, cell);
}

static unsigned pop_cheapest(void) {
    unsigned cheapest = heap[0], last = heap[--heap_size], position = 0;
    for (unsigned child = 1; child < heap_size; child = 2 * position + 1) {
        if (child + 1 < heap_size && comes_first(heap[child + 1], heap[child]))
            child++;
        if (!comes_first(heap[child], last))
            break;
        place(position, heap[child]);
        position = child;
    }
    place(position, last);
    cells[cheapest].state = SETTLED;
    return cheapest;
}

static void offer(struct point p, struct point goal, unsigned distance, unsigned direction) {
    struct cell *cell = &cells[index_of(p)];
    switch (cell->state) {
    case UNSEEN:
        cell->state = QUEUED;
        cell->heap_index = (uint16_t)heap_size++;
        break;
    case QUEUED:
        if (distance < cell->distance)
            break;
        return;
    default: return;
    }
    cell->distance = (uint16_t)distance;
    cell->estimate = (uint16_t)(cell->distance + gap(p.x, goal.x) + gap(p.y, goal.y));
    cell->entered_by = (uint8_t)direction;
    sift_up(cell->heap_index, index_of(p));
}

static int trace_back(struct point start, struct point p, struct point *corners) {
    int count = 0, heading = -1;
    while (p.x != start.x || p.y != start.y) {
        uint8_t direction = cells[index_of(p)].entered_by;
        if (direction != heading)
            corners[count++] = p;
        heading = direction;
        p = moved(p, direction ^ 2u);
    }
    return count;
}

// Writes the corners of the cheapest route from the goal backwards; returns their count, or -1.
int plan_route(const uint8_t cost[CELLS], struct point start, struct point goal,
               struct point *corners) {
    for (unsigned i = 0; i < CELLS; i++)
        cells[i].state = UNSEEN;
    heap_size = 0;
    offer(start, goal, 0, 0);
    while (heap_size > 0) {
        unsigned here = pop_cheapest();
        if (here == index_of(goal))
            return trace_back(start, goal, corners);
        struct point p = {(int8_t)(here % WIDTH), (int8_t)(here / WIDTH)};
        for (unsigned direction = 0; direction < 4; direction++) {
            struct point next = moved(p, direction);
            if (next.x < 0 || next.x >= WIDTH || next.y < 0 || next.y >= HEIGHT)
                continue;
            if (cost[index_of(next)] != WALL)
                offer(next, goal, cells[here].distance + cost[index_of(next)], direction);
        }
    }
    return -1;
}

#ifdef DRIVER
#include "bench.h"
BENCH(16) {
    uint8_t *cost = IN_RANGE(uint8_t, CELLS, 1, 6);
    for (int i = 0; i < 3 * n; i++)
        cost[bench_random(1, CELLS - 2)] = WALL;
    struct point start = {(int8_t)bench_pick(1, 0, WIDTH - 1), 1}, goal = {WIDTH - 1, HEIGHT - 1};
    struct point corners[CELLS];
    int count;
    TIMED(count = plan_route(cost, start, goal, corners));
    RESULT(count);
    for (int i = 0; i < count; i++)
        RESULT(index_of(corners[i]));
}
#endif
