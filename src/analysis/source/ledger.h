// Charges each sample, once, to every account that one of its frames touches. What an account
// stands for, be it a binary, a line or an instruction, is the caller's business.
#ifndef SC_ANALYSIS_SOURCE_LEDGER_H
#define SC_ANALYSIS_SOURCE_LEDGER_H

#include "analysis/model/tally.h"
#include "base/keys.h"

typedef struct {
    uint64_t total; // Of the samples that touched it anywhere.
    uint64_t self;  // Of those whose sampled frame did.
} sc_cost;

typedef struct {
    uint32_t kind;
    uint32_t parent; // Another account, where the kind has one.
    const void *subject;
    uint64_t number;
} sc_account_key;

// In a recursion, a sample taken in a call instruction has that instruction at a second address, as
// a caller. Only the nearest caller after the sampled address can be such a one.
typedef struct {
    uint64_t vaddr;  // Of that caller, or 0.
    uint64_t weight; // Of the samples that have both.
} sc_reentry;

typedef struct {
    sc_account_key key;
    sc_cost cost;
    sc_reentry reentry; // For an account that stands for one address.
    // These two are as the first touch found them.
    sc_frame_id frame;
    uint32_t line;
    // These two are private.
    sc_visit visit;
    sc_visit reentry_visit;
} sc_account;

typedef SC_ARRAY(const sc_account *) sc_account_list;

// Zeroed is empty.
typedef struct {
    SC_ARRAY(sc_account) accounts; // In the order of first touch.
    uint64_t weight;               // Of the samples that had a frame to count.

    // The rest is private.
    sc_keys keys;
    sc_u32_list touched;
    sc_frame_id frame;
} sc_ledger;

typedef struct {
    const sc_text_list *binaries; // If set and not empty, only the frames of these count.
    // Calls `sc_ledger_touch` for what lies at `vaddr`: the frame's own, or that of its call.
    void (*describe)(void *context, const sc_frame *frame, uint64_t vaddr);
    void *context;
} sc_ledger_rules;

// Sums one event of a profile that was loaded with SC_DETAIL_ADDRESS.
void sc_ledger_fill(sc_ledger *ledger, const sc_profile *profile, uint32_t event,
                    sc_ledger_rules rules);
void sc_ledger_deinit(sc_ledger *ledger);

// Returns the number of the account.
uint32_t sc_ledger_touch(sc_ledger *ledger, sc_account_key key, uint32_t line);
// NULL if it was never touched.
const sc_account *sc_ledger_find(const sc_ledger *ledger, sc_account_key key);

// Orders for a list of accounts: the greatest first, and ties in the order of first touch.
int sc_account_compare_total(const void *a, const void *b);
int sc_account_compare_self(const void *a, const void *b);
// By `key.number`, the lowest first.
int sc_account_compare_number(const void *a, const void *b);

#endif
