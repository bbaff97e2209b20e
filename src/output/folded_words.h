// The words of folded stacks, ranked so that comparing ranks is comparing the lines' bytes.
//
// A word is a label and what follows it: ';', or the end of the stack. No label holds a ';', so no
// word is the start of another, and the first words that differ decide the order of two lines.
#ifndef SC_OUTPUT_FOLDED_WORDS_H
#define SC_OUTPUT_FOLDED_WORDS_H

#include "analysis/profile.h"
#include "base/buffer.h"
#include "base/keys.h"
#include "base/map.h"
#include "output/folded_style.h"

typedef struct {
    uint32_t inner; // Followed by ';'.
    uint32_t last;
} sc_word_ranks;

typedef struct {
    sc_word_ranks *of_frame;
    sc_map label_of_thread;
    sc_word_ranks *of_label;
    sc_span *texts; // By rank.
    sc_keys labels; // Each with its ';'.
} sc_folded_words;

void sc_folded_words_init(sc_folded_words *words, const sc_profile *profile, sc_folded_style style);
void sc_folded_words_deinit(sc_folded_words *words);

// NULL if the stacks of this thread have no head, as those read from folded stacks do not.
const sc_word_ranks *sc_folded_words_of_thread(const sc_folded_words *words,
                                               const sc_thread *thread);

#endif
