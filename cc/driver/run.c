// `mcc run`: builds an image if need be, and runs it under QEMU. The program talks to the host by
// semihosting, so QEMU's standard streams and exit status are the program's own.
#include "cc/driver/run.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cc/driver/fault.h"
#include "cc/driver/files.h"
#include "cc/driver/image.h"
#include "cc/driver/output.h"
#include "cc/driver/process.h"

// Semihosting joins the arguments with spaces. So, as newlib's start-up code expects, one that
// could be misread goes in quotes. board/arguments.c also takes a doubled quote for itself.
static void add_argument(Buffer *config, const char *text) {
    char quote = 0;
    if (!*text || *text == '"' || *text == '\'' || strchr(text, ' '))
        quote = strchr(text, '"') ? '\'' : '"';
    buffer_text(config, ",arg=");
    if (quote)
        buffer_char(config, quote);
    for (; *text; text++) {
        if (*text == ',' || *text == quote) // QEMU's option syntax doubles commas
            buffer_char(config, *text);
        buffer_char(config, *text);
    }
    if (quote)
        buffer_char(config, quote);
}

static const char *semihosting_config(Driver *driver, const char *program_name) {
    const TextVec *arguments = &driver->options.program_arguments;
    Buffer config = {0};
    buffer_text(&config, "enable=on,target=native");
    add_argument(&config, program_name);
    for (uint32_t i = 0; i < arguments->count; i++)
        add_argument(&config, arguments->items[i]);
    const char *text = arena_text(driver->arena, config.data, config.size);
    buffer_free(&config);
    return text;
}

static int status_of(Driver *driver, ProcessResult result) {
    switch (result.ending) {
    case PROCESS_EXITED: return result.code;
    case PROCESS_NOT_STARTED: return EXIT_FAILURE;
    case PROCESS_TIMED_OUT:
        diag_error(driver->diag, 0, "the program timed out after %g s",
                   driver->options.timeout_seconds);
        return TIMEOUT_STATUS;
    case PROCESS_SIGNALLED: break;
    }
    if (result.code == SIGABRT) {
        diag_error(driver->diag, 0,
                   "the processor locked up: it met a fault while it could not take one, as in a "
                   "fault handler or with a bad vector table (its registers are shown above)");
        return FAULT_STATUS;
    }
    diag_error(driver->diag, 0, "QEMU was ended by signal %d", result.code);
    return SIGNAL_STATUS_BASE + result.code;
}

// The board's fault handler writes to the last of the six. The others lead nowhere.
static void add_serial_ports(Arena *arena, TextVec *words, const char *fault_record) {
    enum { PORT_COUNT = 6 };
    for (unsigned port = 1; port <= PORT_COUNT; port++) {
        const char *end = port < PORT_COUNT ? "null" : arena_printf(arena, "file:%s", fault_record);
        vec_push(arena, words, "-serial");
        vec_push(arena, words, end);
    }
}

// Whoever connects controls QEMU, and through semihosting the user's files. So: loopback only.
static void wait_for_debugger(Driver *driver, TextVec *words, const char *image) {
    const char *address =
        arena_printf(driver->arena, "127.0.0.1:%u", driver->options.debugger_port);
    const char *device = arena_printf(driver->arena, "tcp:%s", address);
    const char *quote = strchr(image, ' ') ? "'" : "";
    vec_push(driver->arena, words, "-S");
    vec_push(driver->arena, words, "-gdb");
    vec_push(driver->arena, words, device);
    fprintf(stderr,
            "mcc: waiting for a debugger, such as:\n"
            "    gdb-multiarch -ex 'target remote %s' %s%s%s\n",
            address, quote, image, quote);
}

int program_run(Driver *driver, const Program *program, const Observer *observer) {
    const char *image = program->image;
    // The board's network port is cut off from the host. QEMU prints a warning if there is none,
    // and another if IPv6 sends it an advertisement, as it does every few minutes.
    const char *words[] = {
        program->qemu,
        "-M",
        "mps3-an547",
        "-display",
        "none",
        "-monitor",
        "none",
        "-nic",
        "user,restrict=on,ipv6=off",
        "-semihosting-config",
        semihosting_config(driver, program->name),
        "-kernel",
        image,
    };
    Process process = {
        .words = {words, COUNT_OF(words), COUNT_OF(words)},
        .timeout_seconds = driver->options.timeout_seconds,
        .echo = driver->options.verbose,
    };
    const char *fault_record = temporary_path(driver->arena, driver->diag, "fault.txt");
    if (!fault_record)
        return EXIT_FAILURE;
    add_serial_ports(driver->arena, &process.words, fault_record);
    if (driver->options.debugger_port)
        wait_for_debugger(driver, &process.words, image);
    if (observer) {
        process.attendant = observer->attendant;
        for (uint32_t i = 0; i < observer->flags.count; i++)
            vec_push(driver->arena, &process.words, observer->flags.items[i]);
    }
    int status = status_of(driver, process_run(driver->arena, driver->diag, &process));
    if (status == FAULT_STATUS)
        fault_explain(driver, image, fault_record);
    return status;
}

// The first file among the inputs, after which the program is named.
static const Input *first_file(const Options *options) {
    for (uint32_t i = 0; i < options->inputs.count; i++)
        if (options->inputs.items[i].kind != INPUT_LINKER_FLAG)
            return &options->inputs.items[i];
    return &options->inputs.items[0];
}

bool program_prepare(Driver *driver, Program *program) {
    const Options *options = &driver->options;
    const char *qemu = toolchain_program(&driver->toolchain, driver->diag, TOOL_QEMU);
    if (!qemu)
        return false;
    const Input *first = first_file(options);
    const char *image = first->text, *name = first->text;
    bool is_built = options->inputs.count == 1 && first->kind == INPUT_LINKER_FILE &&
                    (strcmp(path_suffix(image), ".elf") == 0 || image_is_executable(image));
    if (!is_built) {
        name = path_with_suffix(driver->arena, path_name(first->text), "");
        image = options->output ? options->output
                                : temporary_path(driver->arena, driver->diag, "image.elf");
        if (!image || !build_inputs(driver, image))
            return false;
    }
    overwrite_note_input(&driver->inputs, image);
    *program = (Program){qemu, image, name};
    return image_fits_board(driver->diag, image, name);
}

int run_command(Driver *driver) {
    Program program;
    return program_prepare(driver, &program) ? program_run(driver, &program, NULL) : EXIT_FAILURE;
}
