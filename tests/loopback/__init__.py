"""A lean Discord on 127.0.0.1, for testing the real process over real sockets."""
