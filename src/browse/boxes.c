#include "browse/boxes.h"

#include "platform/clock.h"

bool sc_boxes_can_show(const sc_branch *root, const sc_branch *branch, size_t columns)
{
    return branch == root ||
           sc_share(sc_branch_weight(branch), sc_branch_weight(root)) * (double)columns >= 1;
}

static size_t column_of(const sc_branch *root, uint64_t weight, size_t columns)
{
    return (size_t)(sc_share(weight, sc_branch_weight(root)) * (double)columns + 0.5);
}

static void add_children(sc_boxes *boxes, sc_box parent, size_t columns)
{
    const sc_branch *root = boxes->items[0].branch;
    uint64_t start = parent.start;
    for (size_t i = 0; i < parent.branch->children.count; i++) {
        sc_branch *child = parent.branch->children.items[i];
        if (!sc_boxes_can_show(root, child, columns))
            break;
        size_t left = column_of(root, start, columns);
        size_t right = column_of(root, start + sc_branch_weight(child), columns);
        SC_PUSH(boxes, (sc_box){child, parent.row + 1, left, SC_MAX(right - left, 1), start});
        start += sc_branch_weight(child);
    }
}

bool sc_boxes_lay_out(sc_boxes *boxes, sc_branches *tree, sc_branch *root, size_t columns,
                      size_t rows, uint64_t deadline_ms)
{
    boxes->count = 0;
    SC_PUSH(boxes, (sc_box){root, .width = columns});
    bool has_split = false;
    for (size_t i = 0; i < boxes->count && boxes->items[i].row + 1 < rows; i++) {
        sc_box box = boxes->items[i];
        if (!sc_branch_is_split(box.branch)) {
            if (has_split && sc_clock_ms() >= deadline_ms)
                return false;
            sc_branch_split(tree, box.branch);
            has_split = true;
        }
        add_children(boxes, box, columns);
    }
    return true;
}

const sc_box *sc_boxes_find(const sc_boxes *boxes, const sc_branch *branch)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (boxes->items[i].branch == branch)
            return &boxes->items[i];
    return NULL;
}

const sc_box *sc_boxes_at(const sc_boxes *boxes, size_t row, size_t column)
{
    for (size_t i = 0; i < boxes->count; i++) {
        const sc_box *box = &boxes->items[i];
        if (box->row == row && column >= box->column && column < box->column + box->width)
            return box;
    }
    return NULL;
}
