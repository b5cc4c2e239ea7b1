"""Writes small Outlook files, as [MS-CFB] and [MS-OXMSG] lay them out."""

import struct

END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def msg(subject, sender, body, attachments=()):
    """An attachment is a name with its bytes, or the first three arguments for an attached mail."""
    return _compound(_message(32, subject, sender, body, attachments))


def _message(header, subject, sender, body, attachments=()):
    noon_on_4_march_2026 = (1772625600 + 11644473600) * 10**7
    body_property = 0x1000001F if isinstance(body, str) else 0x10090102
    own = {0x001A001F: "IPM.Note", 0x0037001F: subject, 0x0C1A001F: sender, body_property: body}
    storage = _properties(header, own | {0x00390040: noon_on_4_march_2026, 0x340D0003: 0x40000})
    for number, attachment in enumerate(attachments):
        if len(attachment) == 2:
            inner = _properties(8, {0x37050003: 1, 0x3707001F: attachment[0], 0x37010102: attachment[1]})
        else:
            inner = _properties(8, {0x37050003: 5}) | {"__substg1.0_3701000D": _message(24, *attachment)}
        storage[f"__attach_version1.0_#{number:08X}"] = inner
    return storage


def _properties(header, values):
    streams, table = {}, bytes(header)
    for tag, value in values.items():
        if not isinstance(value, int):
            streams[f"__substg1.0_{tag:08X}"] = data = value.encode("utf-16-le") if isinstance(value, str) else value
            value = len(data)
        table += struct.pack("<IIQ", tag, 6, value)
    return streams | {"__properties_version1.0": table}


def _padded(data, size, filler=b"\0"):
    return data + filler * (-len(data) % size)


def _append(data, size, store, chain):
    """Add data to a store of sectors, and return the first of them."""
    first, count = len(chain), -(-len(data) // size)
    store += _padded(data, size)
    chain += [*range(first + 1, first + count), END][:count]
    return first if count else END


def _compound(root):
    """Every stream must be under 4,096 bytes, and so lies in the root's stream of small sectors."""
    small, small_chain, entries = bytearray(), [], [["Root Entry", 5, FREE, FREE, 0, 0]]

    def add(storage, parent):
        holder, field = parent, 3
        for name, content in storage.items():
            holder[field] = len(entries)
            entries.append(entry := [name, 1, FREE, FREE, 0, 0])
            if isinstance(content, dict):
                add(content, entry)
            else:
                entry[1], entry[4:] = 2, (_append(content, 64, small, small_chain), len(content))
            holder, field = entry, 2

    add(root, entries[0])
    sectors, chain = bytearray(), [0xFFFFFFFD]
    entries[0][4:] = _append(bytes(small), 512, sectors, chain), len(small)
    small_table = _padded(struct.pack(f"<{len(small_chain)}I", *small_chain), 512, b"\xff")
    small_start = _append(small_table, 512, sectors, chain)
    directory = b"".join(
        struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, FREE, *rest)
        for name, kind, *rest in entries
    )
    start = _append(directory, 512, sectors, chain)
    fields = (0x3E, 3, 0xFFFE, 9, 6, 1, start, 4096, small_start, len(small_table) // 512, END, 0, 0)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10xII4x6I", *fields)
    return _padded(header, 512, b"\xff") + _padded(struct.pack(f"<{len(chain)}I", *chain), 512, b"\xff") + sectors
