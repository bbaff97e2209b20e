"""libFuzzer targets for the parsers that scorch wrote. See docs/fuzzing.md."""
