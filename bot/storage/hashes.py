"""Names that stay the same for ever on one bot, and are unknowable without its secret."""

import hmac


def keyed_hash(secret: str, text: str) -> str:
    return hmac.digest(bytes.fromhex(secret), text.encode(), "sha256")[:16].hex()


def player_key(secret: str, player_id: int) -> str:
    """Return what stands for a player in the rows that outlive /forget."""
    return keyed_hash(secret, f"player {player_id}")
