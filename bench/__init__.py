"""Measures scorch beside its peers and against its targets. See README.md."""
