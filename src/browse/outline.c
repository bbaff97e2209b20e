#include "browse/outline.h"

void sc_outline_start(sc_outline *outline, sc_branches *tree, sc_branch *root)
{
    outline->count = 0;
    SC_PUSH(outline, root);
    sc_outline_open(outline, tree, 0);
}

bool sc_outline_is_open(const sc_outline *outline, size_t row)
{
    return row + 1 < outline->count && outline->items[row + 1]->parent == outline->items[row];
}

void sc_outline_open(sc_outline *outline, sc_branches *tree, size_t row)
{
    sc_branch *branch = outline->items[row];
    if (!branch->has_children || sc_outline_is_open(outline, row))
        return;
    sc_branch_split(tree, branch);
    size_t added = branch->children.count;
    SC_RESERVE(outline, added);
    sc_branch **next = &outline->items[row + 1];
    memmove((void *)(next + added), (void *)next, (outline->count - row - 1) * sizeof *next);
    memcpy((void *)next, (void *)branch->children.items, added * sizeof *next);
    outline->count += added;
}

void sc_outline_close(sc_outline *outline, size_t row)
{
    size_t end = row + 1;
    while (end < outline->count && outline->items[end]->level > outline->items[row]->level)
        end++;
    memmove((void *)&outline->items[row + 1], (void *)&outline->items[end],
            (outline->count - end) * sizeof *outline->items);
    outline->count -= end - row - 1;
}

size_t sc_outline_reveal(sc_outline *outline, sc_branches *tree, sc_branch *branch)
{
    if (sc_branch_ancestor(branch, outline->items[0]->level) != outline->items[0])
        sc_outline_start(outline, tree, tree->all.items[0]);
    sc_outline way = {0};
    for (; branch != outline->items[0]; branch = branch->parent)
        SC_PUSH(&way, branch);
    size_t row = 0;
    for (size_t i = way.count; i-- > 0;) {
        sc_outline_open(outline, tree, row);
        while (outline->items[row] != way.items[i])
            row++;
    }
    SC_ARRAY_DEINIT(&way);
    return row;
}
