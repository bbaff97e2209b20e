// A flame graph laid out in character cells, from the root downwards.
#ifndef SC_BROWSE_BOXES_H
#define SC_BROWSE_BOXES_H

#include "analysis/model/branches.h"

typedef struct {
    sc_branch *branch;
    size_t row;
    size_t column;
    size_t width;
    uint64_t start; // The weight to its left.
} sc_box;

// Row by row, from left to right.
typedef SC_ARRAY(sc_box) sc_boxes;

// Whether the branch is sure to get a box.
bool sc_boxes_can_show(const sc_branch *root, const sc_branch *branch, size_t columns);

// Replaces the boxes. False if it stopped at the deadline; the next call gets further.
bool sc_boxes_lay_out(sc_boxes *boxes, sc_branches *tree, sc_branch *root, size_t columns,
                      size_t rows, uint64_t deadline_ms);

// Each is NULL if there is none.
const sc_box *sc_boxes_find(const sc_boxes *boxes, const sc_branch *branch);
const sc_box *sc_boxes_at(const sc_boxes *boxes, size_t row, size_t column);

#endif
