// Four kinds of work in turn. `price` has about 30% of the time, and does PRICES rounds of it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef PRICES
#define PRICES 100
#endif

enum { ORDERS = 1500, MOST_ITEMS = 512 };

__attribute__((noinline)) static uint64_t parse(uint64_t seed, int *items, int count)
{
    char text[32];
    for (int i = 0; i < count; i++) {
        seed = seed * 6364136223846793005U + 1;
        (void)snprintf(text, sizeof text, "%d", (int)(seed >> 40));
        items[i] = (int)strtol(text, NULL, 10);
    }
    return seed;
}

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

__attribute__((noinline)) static uint64_t price(uint64_t sum, const int *items, int count)
{
    for (int round = 0; round < PRICES; round++)
        for (int i = 0; i < count; i++)
            sum = (sum ^ sum >> 7) * 31 + (uint64_t)items[i];
    return sum;
}

__attribute__((noinline)) static uint64_t checksum(uint64_t sum, const int *items, int count)
{
    for (int round = 0; round < 100; round++)
        for (int i = 0; i < count; i++)
            sum = (sum ^ sum >> 9) * 33 + (uint64_t)items[i];
    return sum;
}

int main(void)
{
    int items[MOST_ITEMS];
    uint64_t sum = 1;
    for (int order = 0; order < ORDERS; order++) {
        int count = MOST_ITEMS - order * 37 % 400;
        sum = parse(sum, items, count);
        qsort(items, (size_t)count, sizeof *items, compare);
        sum = checksum(price(sum, items, count), items, count);
    }
    return sum == 0;
}
