// The rows of a call tree that is partly unfolded. The first is the root of what is shown.
#ifndef SC_BROWSE_OUTLINE_H
#define SC_BROWSE_OUTLINE_H

#include "analysis/model/branches.h"

typedef SC_ARRAY(sc_branch *) sc_outline;

// Shows `root` and its children.
void sc_outline_start(sc_outline *outline, sc_branches *tree, sc_branch *root);

bool sc_outline_is_open(const sc_outline *outline, size_t row);
void sc_outline_open(sc_outline *outline, sc_branches *tree, size_t row);
void sc_outline_close(sc_outline *outline, size_t row);
// Opens the way to a branch, and returns its row. If need be it starts again from the tree's root.
size_t sc_outline_reveal(sc_outline *outline, sc_branches *tree, sc_branch *branch);

#endif
