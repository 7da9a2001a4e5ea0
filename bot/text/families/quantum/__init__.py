"""Quantum in words."""
