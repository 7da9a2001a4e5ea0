"""A scene in, PNG or GIF bytes out."""
