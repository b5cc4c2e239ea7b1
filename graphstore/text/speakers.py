"""How a transcript or minutes open a speaker's turn."""

import re

SPEAKER = re.compile(
    r"(?:[\[(]?\d\d?:\d\d(?::\d\d)?[\])]? )?"
    r"(?P<name>[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3})(?: \([^()\n]{1,40}\))?: +(?=[^\sa-z])"
)
"""Such as `MS. LUND: `, `Q: ` or `[10:02] Ann Lund (chair): `."""
