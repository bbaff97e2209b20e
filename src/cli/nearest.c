#include "cli/nearest.h"

enum { LONGEST_WORD = 48, LETTERS_PER_MISTAKE = 3, SHORTEST_ABBREVIATION = 3 };

// Insertions, deletions, replacements and swaps of neighbours.
static size_t edit_distance(sc_span a, sc_span b)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + (a.data[i - 1] != b.data[j - 1]);
            best = SC_MIN(best, SC_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = SC_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.size][b.size];
}

static sc_span without_dashes(sc_span word)
{
    while (sc_span_starts_with(word, "-"))
        word = sc_span_skip(word, 1);
    return word;
}

void sc_nearest_offer(sc_nearest *nearest, const char *candidate)
{
    sc_span typed = without_dashes(nearest->typed);
    sc_span word = without_dashes(sc_span_of(candidate));
    if (typed.size > LONGEST_WORD || word.size > LONGEST_WORD)
        return;
    bool is_abbreviation =
        typed.size >= SHORTEST_ABBREVIATION && sc_span_equal(sc_span_head(word, typed.size), typed);
    size_t distance = edit_distance(typed, word);
    if (is_abbreviation)
        distance = SC_MIN(distance, 1);
    if (distance > typed.size / LETTERS_PER_MISTAKE)
        return;
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
