// What a report knows of one event: its rows, and the paths through them.
#ifndef SC_ANALYSIS_REPORT_ROW_TABLE_H
#define SC_ANALYSIS_REPORT_ROW_TABLE_H

#include "analysis/report/sort_keys.h"
#include "base/arena.h"

typedef struct {
    sc_row_subject subject;
    uint64_t self;
    uint64_t total; // Self, plus the weight as a caller.
    uint64_t samples;
    bool is_listed;    // Some frame of it passed the row filters.
    bool is_duplicate; // In paths, it always follows the same row.
} sc_row;

// A step of a path: twice a row's index, plus 1 if the frame failed the row filters.
typedef uint32_t sc_step;

typedef struct {
    const sc_step *steps;
    uint32_t length;
    uint64_t weight;
} sc_path;

// The rows of one event. Names belong to the session.
typedef struct {
    SC_ARRAY(sc_row) rows;
    sc_u32_list order; // The listed rows, heaviest first.
    // For each row and each of the profile's counters, the total and then the self count.
    sc_u64_list counters;
    SC_ARRAY(sc_path) paths; // In first-seen order.
    bool adds_callers;       // Otherwise a path belongs only to the row that it was sampled in.
    bool starts_at_leaf;
    // Of the samples whose sampled frame passed the row filters.
    uint64_t samples;
    uint64_t weight;
    uint64_t cut_chains;
    // What shares are of: callers also gain from the samples that were filtered out.
    uint64_t whole;
    sc_arena arena;
} sc_rows;

#endif
