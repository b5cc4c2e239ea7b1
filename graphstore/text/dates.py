"""The English names of months and weekdays."""

MONTH_NAMES = tuple("january february march april may june july august september october november december".split())
MONTH_ABBREVIATIONS = frozenset(name[:3] for name in MONTH_NAMES if name != "may") | {"sept"}
MONTHS = {
    written: number
    for number, name in enumerate(MONTH_NAMES, 1)
    for short in (name, *(short for short in MONTH_ABBREVIATIONS if name.startswith(short)))
    for written in {name, short, short if short == name else f"{short}."}
}
"""Each way to write a month in lower case, with its number."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
