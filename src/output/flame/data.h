// The page's data block, which web/src/decode.js reads. Each MiB of it is zlib in base64, so that
// threads can share the packing, and spaces part them. Numbers are LEB128.
//
//     the size of the description, and then that: see description.h
//     for each node but the root: how many nodes lie between its parent and it
//     for each node but the root: its label
//     for each sample: its node, less the highest so far (zigzag)
//     for each sample: event * 4 + 0 if it ran, 1 if blocked, 2 if preempted, 3 if a sum of waits
//     for each sample: 0 if its weight is the previous one's, or else the weight + 1
//     for each sample: microseconds since the previous one, or since 10^5 s before the start
//         (zigzag)
//     for each sample that did not run: the nanoseconds that its time has beyond those
//
// Columns of like numbers, most of them small or repeated, are what deflate is good at.
#ifndef SC_OUTPUT_FLAME_DATA_H
#define SC_OUTPUT_FLAME_DATA_H

#include "base/buffer.h"
#include "output/flame/description.h"

// All that follows the description. It takes long to make, and needs no finding of the summary.
typedef struct {
    sc_buffer columns;
    sc_flame_contents contents;
} sc_flame_data;

sc_flame_data sc_flame_data_of(const sc_flame *flame);
void sc_flame_data_deinit(sc_flame_data *data);

// `sources` may be NULL.
void sc_flame_data_add(const sc_flame_data *data, const sc_flame *flame,
                       const sc_flame_style *style, const sc_listings *sources, sc_buffer *out);

#endif
