"""Ninefold is a Discord bot for Ultimate and Quantum Tic-Tac-Toe."""
