"""Ninefold: a Discord bot for Ultimate and Quantum Tic-Tac-Toe."""
