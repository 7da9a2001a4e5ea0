"""Puts Quantum in words."""
