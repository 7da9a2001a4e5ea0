"""The computer players of Quantum."""
