"""Leave out of a style sheet the rules that class_rules.py would pass over."""

from libc.string cimport memcmp

cdef unsigned char _NOTABLE[256]
for _byte in bytearray(b"{}y(*"):
    _NOTABLE[_byte] = True


cpdef int add_rules(list parts, bytes page, Py_ssize_t start, Py_ssize_t end) except -1:
    """The first rule in a block and all comments stay, so that the rest is read as it would be."""
    cdef const char *css = page
    cdef Py_ssize_t at, kept_from = start, rule = start, opened = 0
    cdef bint matters = True
    for at in range(start, end):
        if not _NOTABLE[<unsigned char>css[at]]:
            continue
        if css[at] == c"{":
            opened += 1
        elif css[at] == c"}":
            if opened == 1 and not matters:
                if rule > kept_from:
                    parts.append(css[kept_from:rule])
                kept_from = at + 1
            # A stray brace spoils the rule after it, which must not become another one.
            rule, opened, matters = at + 1, 0, opened == 0
        elif not matters:
            matters = _ends_word(css + at, at - start)
    parts.append(css[kept_from:end])
    return 0


cdef inline bint _ends_word(const char *last, Py_ssize_t before) noexcept:
    if last[0] == c"*":
        return last[1] == c"/" or last[-1] == c"/"
    if last[0] == c"(":
        return before >= 4 and memcmp(last - 4, b"rect", 4) == 0
    if before < 6:
        return False
    return memcmp(last - 6, b"displa", 6) == 0 or memcmp(last - 6, b"ibilit", 6) == 0
