"""`make catalogues`: brings each language up to date with `bot.text`, and lists what it lacks."""
