// The source of chosen functions, with what each line and each address cost.
#ifndef SC_ANALYSIS_SOURCE_LISTINGS_H
#define SC_ANALYSIS_SOURCE_LISTINGS_H

#include "analysis/source/files.h"
#include "analysis/source/ledger.h"
#include "samples/frames/patterns.h"
#include "symbols/positions.h"

typedef struct {
    uint32_t number;
    sc_span text; // Without its line end; empty if the file cannot be read.
    sc_cost cost; // Self includes the code inlined into the line.
} sc_listed_line;

// The lines that one function has in one file.
typedef struct {
    const sc_name *function;
    const sc_source_file *file;
    bool is_inlined; // Into the listed function.
    sc_cost cost;
    SC_ARRAY(sc_listed_line) lines; // Ascending. A long function has gaps where nothing was spent.
} sc_passage;

typedef struct {
    uint64_t vaddr;
    sc_cost cost;
    sc_reentry reentry;
} sc_address_cost;

typedef struct {
    const sc_binary *binary;
    const sc_name *name; // With `binary`, it matches the frames of the function.
    sc_cost cost;
    SC_ARRAY(sc_passage) passages; // Its own, then those inlined into it, each by total.
    // A frame for each symbol that holds its code: one of its own, or one it is inlined into.
    SC_ARRAY(const sc_frame *) symbols;
    SC_ARRAY(sc_address_cost) addresses; // Ascending.
    sc_cost unplaced[SC_LINE_OUTCOMES];  // What is on no line, by the reason.
} sc_listing;

typedef struct {
    const sc_patterns *names;     // If set, only the functions that match, inlined ones too.
    const sc_text_list *binaries; // If set and not empty, only the frames of these count.
    bool needs_source;            // Only the functions whose source can be read.
    size_t most;                  // 0 for no limit.
} sc_listing_request;

typedef struct {
    SC_ARRAY(sc_listing) list; // By self, then by total.
    uint64_t weight;           // What the costs are shares of.
} sc_listings;

// Sums one event of a profile that was loaded with SC_DETAIL_ADDRESS. The profile and `files` must
// outlive the listings.
void sc_listings_init(sc_listings *listings, const sc_profile *profile, uint32_t event,
                      sc_source_files *files, sc_listing_request request);
void sc_listings_deinit(sc_listings *listings);

#endif
