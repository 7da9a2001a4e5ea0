class ConfigError(Exception):
    """The message names the setting and says what to do. It never holds a secret."""
