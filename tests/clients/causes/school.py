"""Each mode spends most of its time in one known place."""

import gc
import json
import sys
import threading
import zlib


def count_paths(depth):
    return depth if depth < 2 else count_paths(depth - 1) + count_paths(depth - 2)


def recursion():
    for _ in range(2000):
        count_paths(16)


def mark_of(pupil):
    mark = 0
    for lesson in range(30):
        mark += pupil * lesson % 7
    return mark


def callback():
    for _ in range(20):
        sorted(range(10_000), key=mark_of)


def native():
    essay = bytes(i * i % 251 for i in range(100_000)) + str(list(range(100_000))).encode()
    for _ in range(10):
        zlib.compress(essay)


def library():
    register = [{"name": str(i), "marks": [1, 2, 3]} for i in range(1000)]
    for _ in range(60):
        json.dumps(register, indent=1)


def garbage():
    desks = [[] for _ in range(200_000)]
    for _ in range(50):
        gc.collect()
    return desks


def threads():
    teachers = [threading.Thread(target=callback) for _ in range(2)]
    for teacher in teachers:
        teacher.start()
    for teacher in teachers:
        teacher.join()


globals()[sys.argv[1]]()
