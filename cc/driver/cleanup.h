// What must not outlive mcc, however it ends: temporary files, drafts and the running child.
// Signal handlers have no argument to be handed, so this is the driver's only global state.
#pragma once

#include "cc/support/base.h"

// Arranges for the clean-up to run on exit and on a fatal signal, and for a crash to be reported
// as an internal error.
void cleanup_install(void);

// Paths are removed newest first, so add a folder before its contents. `path` is copied.
void cleanup_add_path(const char *path);
void cleanup_forget_path(const char *path);
// The child to kill and wait for; 0 for none.
void cleanup_set_child(long pid);

// A worker is a copy of mcc that cleans up after itself, so it is asked to end and not killed.
// Forks one, which starts with nothing to clean up. Returns as `fork` does.
enum { MOST_WORKERS = 256 };
long cleanup_fork_worker(void);
// Waits for any worker to end. Returns its process, or -1, and gives its status as `wait` does.
long cleanup_await_worker(int *status);

// Signals wait between these two, so that making a thing and recording it are one step.
// Pairs may nest.
void cleanup_hold(void);
void cleanup_release(void);
