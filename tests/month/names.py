"""Awkward display names, each with the cell that the export should hold for it."""

_MISREAD = (
    *("=1+1", "+49 30 1234", "-2+3", "@SUM(A1:A9)", '=HYPERLINK("x","y")', "＝1+1", "#N/A"),
    *("007", "1e5", "3.14", "50%", "$5", "(12)", "١٢٣", "TRUE", "'quoted"),
    *("2026-03-01", "1/2", "12:30", "March 3", "SEPT2"),
)
_SAFE = (
    *("山田太郎", "김민준", "محمد علي", "می\u200cخواهم", "שרה", "Дмитрий", "प्रिया", "สมชาย"),
    *("🎲🏆", "👩\u200d👩\u200d👧", "❤\ufe0f", "Zoë Müller", "O'Brien", "Mark", "back\\slash"),
    *('"Ace"', 'say "hi", ok', "Smith, John", "a;b", "a=b"),
)
CELLS = {
    **{name: f"'{name}" for name in _MISREAD},
    **{name: name for name in _SAFE},
    "x;=1+1": "x;'=1+1",
    'x";"=1+1': 'x";\'"=1+1',
    'x",=1+1,"': 'x",=1+1,"',
}


def some(count, dice):
    """Past the end of the list they repeat, as display names may."""
    shuffled = dice.sample(list(CELLS), len(CELLS))
    return [shuffled[number % len(shuffled)] for number in range(count)]
