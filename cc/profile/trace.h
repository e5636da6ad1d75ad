// Reads the log that QEMU writes under `-d` TRACE_LOG_ITEMS, as it comes, and feeds a Replay.
#pragma once

#include "cc/profile/replay.h"

#define TRACE_LOG_ITEMS "in_asm,exec,nochain,int"

enum { TRACE_LINE_LIMIT = 128 }; // nothing of interest stands further along a line

typedef struct {
    Replay replay;
    CodeCache cache;
    Map runs; // by the address of QEMU's translation
    uint32_t listed_address;
    U32Vec listed;            // the halfwords of the run that has just been translated
    const CodeRun *announced; // QEMU may yet take it back
    bool is_confused;         // it ran code that it had not listed
    unsigned line_length;
    char line[TRACE_LINE_LIMIT + 1];
} TraceReader;

void trace_start(TraceReader *reader, Profile *profile);
// The pieces may be cut anywhere.
void trace_read(TraceReader *reader, const char *bytes, size_t size);
// Completes the profile. False if the log was not in the form expected.
bool trace_finish(TraceReader *reader);
