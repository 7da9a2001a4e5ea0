"""Says why an analysis board cannot be used."""

from bot.language import N_

GONE = N_("I no longer have that board. `/analysis` opens a new one.")
NOT_YOURS = N_("Only whoever opened this board can use it. `/analysis` gives you your own.")
