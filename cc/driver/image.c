#include "cc/driver/image.h"

#include <stdio.h>
#include <string.h>

#include "cc/driver/files.h"
#include "cc/support/bytes.h"

enum { HEADER_SIZE = 52, SEGMENT_SIZE = 32, ET_EXEC = 2, ET_DYN = 3, EM_ARM = 40, PT_LOAD = 1 };

// Below the external memory, this bit selects the secure view of the same bytes.
enum { SECURE_ALIAS = 0x10000000, EXTERNAL_MEMORY = 0x60000000 };

// The memory of QEMU's mps3-an547.
static const struct {
    uint32_t start, size;
} memories[] = {
    {0x00000000, 512U << 10}, {0x01000000, 2U << 20}, {0x20000000, 512U << 10},
    {0x21000000, 4U << 20},   {0x28000000, 8U << 20}, {EXTERNAL_MEMORY, 2U << 30},
};

typedef struct {
    uint32_t type, offset, address, load_address, file_size, memory_size;
} Segment;

typedef struct {
    Diagnostics *diag;
    const char *name;
    Buffer bytes;
} Image;

static bool is_executable(const char *header) {
    uint32_t type = little_endian(header + 16, 2);
    return memcmp(header, "\177ELF", 4) == 0 && (type == ET_EXEC || type == ET_DYN);
}

bool image_is_executable(const char *path) {
    char header[18];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool found = fread(header, sizeof header, 1, file) == 1 && is_executable(header);
    fclose(file);
    return found;
}

static uint32_t without_alias(uint32_t address) {
    return address < EXTERNAL_MEMORY ? address & ~(uint32_t)SECURE_ALIAS : address;
}

static bool is_memory(uint32_t address, uint32_t size) {
    uint64_t start = without_alias(address);
    for (size_t i = 0; i < COUNT_OF(memories); i++)
        if (start >= memories[i].start &&
            start + size <= (uint64_t)memories[i].start + memories[i].size)
            return true;
    return size == 0;
}

static bool explain_memory(const Image *image) {
    Buffer list = {0};
    for (size_t i = 0; i < COUNT_OF(memories); i++)
        buffer_printf(&list, "%s0x%08lx-0x%08lx", i ? ", " : "", (unsigned long)memories[i].start,
                      (unsigned long)(memories[i].start + memories[i].size - 1));
    diag_note(image->diag, 0, "the board, mps3-an547, boots from 0x00000000 and has memory at %s",
              buffer_string(&list));
    diag_note(image->diag, 0,
              "to use the bundled script and start-up code for it, link without '-T', '-nostdlib' "
              "and '-nostartfiles'");
    buffer_free(&list);
    return false;
}

static bool check_range(const Image *image, uint32_t address, uint32_t size) {
    if (is_memory(address, size))
        return true;
    diag_error(image->diag, 0,
               "'%s' is linked for another memory map: it uses 0x%08lx-0x%08lx, where the board "
               "has no memory",
               image->name, (unsigned long)address, (unsigned long)(address + size - 1));
    return false;
}

static bool report_damage(const Image *image) {
    diag_error(image->diag, 0, "'%s' is cut short or damaged", image->name);
    return false;
}

static bool read_segment(const Image *image, uint32_t index, Segment *segment) {
    const char *bytes = image->bytes.data;
    uint64_t at = little_endian(bytes + 28, 4) + (uint64_t)index * little_endian(bytes + 42, 2);
    if (at + SEGMENT_SIZE > image->bytes.size)
        return report_damage(image);
    const char *row = bytes + at;
    *segment = (Segment){little_endian(row, 4),      little_endian(row + 4, 4),
                         little_endian(row + 8, 4),  little_endian(row + 12, 4),
                         little_endian(row + 16, 4), little_endian(row + 20, 4)};
    return segment->type != PT_LOAD || segment->file_size == 0 ||
           (uint64_t)segment->offset + segment->file_size <= image->bytes.size ||
           report_damage(image);
}

// `vectors` is what the image puts at the boot address, or NULL.
static bool check_vectors(const Image *image, const char *vectors, uint32_t lowest_address) {
    // ld fills the gap before a first section near zero with the file's own header.
    if (!vectors || vectors == image->bytes.data) {
        diag_error(image->diag, 0,
                   "'%s' is linked for another memory map: it starts at 0x%08lx, and has no "
                   "vector table at 0x00000000",
                   image->name, (unsigned long)lowest_address);
        return false;
    }
    uint32_t stack = little_endian(vectors, 4);
    if (!is_memory(stack - 4, 4)) {
        diag_error(image->diag, 0,
                   "'%s' is linked for another memory map: its stack starts at 0x%08lx, where the "
                   "board has no memory",
                   image->name, (unsigned long)stack);
        return false;
    }
    return true;
}

static bool check_image(const Image *image) {
    const char *bytes = image->bytes.data, *vectors = NULL;
    if (image->bytes.size < HEADER_SIZE)
        return report_damage(image);
    if (!is_executable(bytes) || bytes[4] != 1 || little_endian(bytes + 18, 2) != EM_ARM) {
        diag_error(image->diag, 0, "'%s' is not an ELF image for 32-bit Arm", image->name);
        return false;
    }
    bool fits = true;
    uint32_t lowest_address = UINT32_MAX;
    for (uint32_t i = 0; i < little_endian(bytes + 44, 2); i++) {
        Segment segment;
        if (!read_segment(image, i, &segment))
            return false;
        if (segment.type != PT_LOAD)
            continue;
        fits &= check_range(image, segment.address, segment.memory_size);
        if (segment.load_address != segment.address)
            fits &= check_range(image, segment.load_address, segment.file_size);
        if (without_alias(segment.load_address) == 0 && segment.file_size >= 8)
            vectors = bytes + segment.offset;
        lowest_address = MIN(lowest_address, segment.load_address);
    }
    return (fits && check_vectors(image, vectors, lowest_address)) || explain_memory(image);
}

bool image_fits_board(Diagnostics *diag, const char *path, const char *name) {
    Image image = {.diag = diag, .name = name};
    bool ok = file_read(diag, path, &image.bytes) && check_image(&image);
    buffer_free(&image.bytes);
    return ok;
}
