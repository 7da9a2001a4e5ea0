"""Holds the benchmarks. Each measures against a baseline in the same run."""
