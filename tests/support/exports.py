"""Reads what `scorch export` writes back into folded stacks, by event."""

import csv
import gzip
import io
import json
from collections import Counter, defaultdict
from typing import Any, Callable, Iterable

Message = dict[int, list[Any]]
# For each sample: its event, its thread's name and then its frames from the outermost, its weight.
Samples = Iterable[tuple[str, list[str], int]]


def read_varint(stream: io.BytesIO) -> int:
    value = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        value |= (byte & 0x7F) << shift
        shift += 7
    return value | byte << shift


def packed(data: bytes) -> list[int]:
    stream, values = io.BytesIO(data), []
    while stream.tell() < len(data):
        values.append(read_varint(stream))
    return values


def message(data: bytes) -> Message:
    """The values of each field of a protobuf message, by number."""
    stream = io.BytesIO(data)
    fields: Message = defaultdict(list)
    while stream.tell() < len(data):
        tag, value = read_varint(stream), read_varint(stream)
        fields[tag >> 3].append(stream.read(value) if tag & 7 == 2 else value)
    return fields


def trace_records(data: bytes) -> dict[int, list[Message]]:
    """The records of an Android Studio trace, by kind."""
    stream = io.BytesIO(data)
    assert stream.read(12) == b"SIMPLEPERF\1\0"
    records = defaultdict(list)
    while size := int.from_bytes(stream.read(4), "little"):
        ((kind, (body,)),) = message(stream.read(size)).items()
        records[kind].append(message(body))
    assert stream.tell() == len(data) and data.endswith(bytes(4))
    return records


def trace_samples(data: bytes) -> Samples:
    records = trace_records(data)
    threads = {thread[1][0]: thread[3][0].decode() for thread in records[4]}
    for sample in records[1]:
        frames = [message(entry) for entry in reversed(sample[3])]
        names = [records[3][frame[2][0]][3][frame[3][0]].decode() for frame in frames]
        event = records[5][0][1][sample[5][0]].decode()
        yield event, [threads[sample[2][0]], *names], sample[4][0]


def pprof_samples(data: bytes) -> Samples:
    profile = message(gzip.decompress(data))
    strings = [text.decode() for text in profile[6]]
    events = [strings[message(kind)[1][0]] for kind in profile[1]]
    functions = {f[1][0]: strings[f[2][0]] for f in map(message, profile[5])}
    locations = {
        location[1][0]: [functions[message(line)[1][0]] for line in location[4]]
        for location in map(message, profile[4])
    }
    for sample in map(message, profile[2]):
        labels = {strings[label[1][0]]: strings[label[2][0]] for label in map(message, sample[3])}
        names = [name for location in packed(sample[1][0]) for name in locations[location]]
        for event, weight in zip(events, packed(sample[2][0]), strict=True):
            if weight:
                yield event, [labels["thread"], *reversed(names)], weight


def gecko_rows(table: dict[str, Any]) -> list[dict[str, Any]]:
    return [{name: row[at] for name, at in table["schema"].items()} for row in table["data"]]


def firefox_samples(data: bytes) -> Samples:
    profile = json.loads(data)
    for thread in profile["threads"]:
        frames = gecko_rows(thread["frameTable"])
        stacks: dict[int | None, list[str]] = {None: [thread["name"]]}
        for number, node in enumerate(gecko_rows(thread["stackTable"])):
            label = thread["stringTable"][frames[node["frame"]]["location"]]
            stacks[number] = stacks[node["prefix"]] + [label.rsplit(" (in ", 1)[0]]
        for row in gecko_rows(thread["samples"]):
            yield profile["meta"]["events"][row["event"]], stacks[row["stack"]], row["weight"]


def speedscope_samples(data: bytes) -> Samples:
    file = json.loads(data)
    names = [frame["name"] for frame in file["shared"]["frames"]]
    for profile in file["profiles"]:
        thread, _, event = profile["name"].rsplit(" ", 2)
        for stack, weight in zip(profile["samples"], profile["weights"], strict=True):
            yield event, [thread, *(names[frame] for frame in stack)], weight


def json_rows(data: bytes) -> list[dict[str, Any]]:
    return [json.loads(line) for line in data.split(b"\n")[:-1]]


def csv_rows(data: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(data.decode(), newline=""), strict=True))


READERS: dict[str, Callable[[bytes], Samples]] = {
    "pprof": pprof_samples,
    "firefox": firefox_samples,
    "speedscope": speedscope_samples,
    "android-studio": trace_samples,
    "jsonl": lambda data: (
        (row["event"], [row["thread"], *row["stack"]], row["weight"]) for row in json_rows(data)
    ),
    "csv": lambda data: (
        (row["event"], [row["thread"], row["stack"]], int(row["weight"])) for row in csv_rows(data)
    ),
}


def fold_export(format: str, data: bytes) -> dict[str, dict[str, int]]:
    events: dict[str, Counter[str]] = defaultdict(Counter)
    for event, names, weight in READERS[format](data):
        events[event][";".join(names)] += weight
    return {event: dict(stacks) for event, stacks in events.items()}
