"""Find where each tag and comment of a page lies, as the tokenizer of the HTML standard would.

Scanning relies on the NUL that Python keeps behind the last byte.
"""

cimport cython
from libc.string cimport memchr

from tablejob.core.vocabulary cimport Vocabulary

from tablejob.html.declarations import DECLARED
from tablejob.html.elements import TAG_NUMBERS, Tag

cdef Vocabulary _TAGS = Vocabulary(TAG_NUMBERS)
cdef Vocabulary _DECLARED = DECLARED
cdef Py_ssize_t _A = Tag.A, _LINK = Tag.LINK, _META = Tag.META, _TIME = Tag.TIME
cdef Py_ssize_t _ELEMENT = Tag.ELEMENT, _COMMENT = Tag.COMMENT, _OTHER = Tag.OTHER
cdef Py_ssize_t _SCRIPT = Tag.SCRIPT, _HASH_MASK = 2**43 - 1

cdef enum:
    SPACE = 1
    ENDS_VALUE = 2  # one without quotes
    ENDS_TAG_NAME = 4
    ENDS_NAME = 8

cdef unsigned char _KINDS[256]
for _byte in bytearray(b" \t\n\f\r"):
    _KINDS[_byte] = SPACE | ENDS_VALUE | ENDS_TAG_NAME | ENDS_NAME
_KINDS[0] = _KINDS[ord(">")] = ENDS_VALUE | ENDS_TAG_NAME | ENDS_NAME
_KINDS[ord("/")] = ENDS_TAG_NAME | ENDS_NAME
_KINDS[ord("=")] = ENDS_NAME


cdef inline bint _is(char byte, int kind) noexcept:
    return _KINDS[<unsigned char>byte] & kind


cdef inline unsigned char _lowered(char byte) noexcept:
    return byte | 0x20 if c"A" <= byte <= c"Z" else byte


@cython.final
cdef class Tokens:
    """A token lies from `start` to `end`, and the text before it from `text_start` on.

    Its `tag` is COMMENT for a comment and OTHER for a doctype; `name` is a hash of a tag's name.
    One that `declares` may give the page's licence or dates.
    """

    def __init__(self, bytes page not None):
        self._page, self._data, self.size = page, page, len(page)

    cpdef bint advance(self, bint in_foreign) noexcept:
        """False where no whole token follows; `start` is then where the rest begins."""
        cdef const char *data = self._data
        cdef Py_ssize_t at = self.end
        cdef char after
        self.text_start = at
        while True:
            at = at if data[at] == c"<" else self._find(at, c"<")
            self.start = at
            if at + 1 >= self.size:
                return False
            after = data[at + 1]
            self.is_end_tag = after == c"/"
            if c"a" <= _lowered(data[at + 1 + self.is_end_tag]) <= c"z":
                return self._read_tag(at + 1 + self.is_end_tag)
            if after == c"!" or after == c"?" or after == c"/":
                break
            at += 1
        self.is_end_tag = False
        self.tag = _OTHER if self._has(at, "<!doctype", 9) else _COMMENT
        if self._has(at, "<!--", 4):
            self.end = self._comment_end(at + 4)
        elif in_foreign and self._has(at, "<![cdata[", 9):
            # In any other case than capitals it would be a comment, and end sooner.
            self.end = self._find(at, c">") + 1
            return self.end <= self.size and self._has(self.end - 3, "]]>", 3)
        else:
            self.end = self._find(at, c">") + 1
        return self.end <= self.size

    cpdef bint pass_raw_text(self) noexcept:
        """After the start tag of an element that holds only text, advance to its end tag."""
        cdef const char *name = self._data + self.start + 1
        cdef Py_ssize_t at = self.end, length = 0
        while not _is(name[length], ENDS_TAG_NAME):
            length += 1
        if self.tag == _SCRIPT:
            at = self._script_end(at)
        else:
            at = self._find(at, c"<")
            while at < self.size and not (
                self._data[at + 1] == c"/" and self._is_tag_at(at + 2, name, length)
            ):
                at = self._find(at + 1, c"<")
        self.text_start, self.start, self.is_end_tag = self.end, at, True
        return at < self.size and self._read_tag(at + 2)

    cpdef Py_ssize_t first_letter(self) noexcept:
        """Of the text before the token: -1 if it is all white space, and 0 if that is unsure."""
        cdef Py_ssize_t at = self.text_start
        while at < self.start and _is(self._data[at], SPACE):
            at += 1
        if at == self.start:
            return -1
        if self._has(at, "&#", 2) or self._has(at, "&tab", 4) or self._has(at, "&newl", 5):
            return 0
        return <unsigned char>self._data[at]

    cpdef Py_ssize_t letters(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Roughly how many characters that are no white space a text has; rather too few."""
        cdef Py_ssize_t at, letters = 0
        cdef unsigned char byte
        cdef bint in_reference = False
        for at in range(start, end):
            byte = self._data[at]
            in_reference = byte == c"&" or (in_reference and byte > c" ")
            if byte == 0xC2 or (byte == 0xE3 and self._has(at + 1, b"\x80\x80", 2)):
                continue  # a wide or no-break space
            letters += not in_reference and byte > c" " and byte & 0xC0 != 0x80
            in_reference = in_reference and byte != c";"
        return letters

    cpdef bint mentions(self, bytes word) noexcept:
        """Whether the token holds a word that is given in lower case."""
        return self._holds(self.start, self.end, word, len(word))

    cdef bint _read_tag(self, Py_ssize_t at) noexcept:
        cdef const char *data = self._data
        cdef Py_ssize_t name = 0
        while not _is(data[at], ENDS_TAG_NAME):
            name = (name * 1000003 + _lowered(data[at]) + 1) & _HASH_MASK  # as `hashed` does
            at += 1
        self.name, self.tag = name, _TAGS.find(name) or _ELEMENT
        self.closes_itself = self.is_hidden = self.declares = False
        while data[at] != c">":
            if not data[at]:  # the page's end, or a NUL, which is too rare to model
                return False
            self.closes_itself = data[at] == c"/"
            at = at + 1 if self.closes_itself or _is(data[at], SPACE) else self._pass_attribute(at)
        self.end = at + 1
        return True

    cdef Py_ssize_t _pass_attribute(self, Py_ssize_t at) noexcept:
        cdef const char *data = self._data
        cdef Py_ssize_t name = at, length, value
        at += 1
        while not _is(data[at], ENDS_NAME):
            at += 1
        length = at - name
        self.is_hidden |= length == 6 and self._has(name, "hidden", 6)
        while _is(data[at], SPACE):
            at += 1
        if data[at] != c"=":
            return at
        at += 1
        while _is(data[at], SPACE):
            at += 1
        value = at
        if data[at] == c'"' or data[at] == c"'":
            at = min(self._find(at + 1, data[at]) + 1, self.size)
        else:
            while not _is(data[at], ENDS_VALUE):
                at += 1
        if self.tag == _A or self.tag == _LINK:
            self.declares |= self._links_licence(name, length, value, at)
        elif self.tag == _META or self.tag == _TIME:
            self.declares |= self._is_declared(value, at)
        elif self.tag == _SCRIPT and length == 4:
            self.declares |= self._holds(value, min(at, value + 32), "ld+json", 7)
        if length == 5 and self._has(name, "style", 5):
            for value in range(value, at - 11):
                if data[value] | 0x20 == c"d" and self._has(value, "display:", 8):
                    self.is_hidden |= self._has(value + 8 + (data[value + 8] == c" "), "none", 4)
        return at

    cdef bint _links_licence(
        self, Py_ssize_t name, Py_ssize_t length, Py_ssize_t start, Py_ssize_t end
    ) noexcept:
        if length == 3:
            return self._has(name, "rel", 3) and self._holds(start, end, "license", 7)
        return length == 4 and self._holds(start, min(end, start + 24), "//creativecom", 13)

    cdef bint _is_declared(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        cdef Py_ssize_t at, name = 0
        cdef bint is_quoted = self._data[start] == c'"' or self._data[start] == c"'"
        for at in range(start + is_quoted, min(end - is_quoted, start + 40)):
            name = (name * 1000003 + _lowered(self._data[at]) + 1) & _HASH_MASK
        return _DECLARED.find(name) != 0

    cdef bint _holds(
        self, Py_ssize_t start, Py_ssize_t end, const char *word, Py_ssize_t length
    ) noexcept:
        """A word that is given in lower case."""
        cdef Py_ssize_t at
        for at in range(start, end - length + 1):
            if self._data[at] | 0x20 == word[0] | 0x20 and self._has(at, word, length):
                return True
        return False

    cdef Py_ssize_t _comment_end(self, Py_ssize_t at) noexcept:
        """`at` is behind "<!--", whose dashes may end it too."""
        cdef Py_ssize_t end = self._find(at, c">")
        while end < self.size:
            if self._has(end - 2, "--", 2) or (end - 3 >= at and self._has(end - 3, "--!", 3)):
                break
            end = self._find(end + 1, c">")
        return end + 1

    cdef Py_ssize_t _script_end(self, Py_ssize_t at) noexcept:
        """Between "<!--" and "-->", a script may hold another with its own end tag."""
        cdef Py_ssize_t escaped_until = 0
        cdef bint is_inner = False
        at = self._find(at, c"<")
        while at < self.size:
            is_inner = is_inner and at < escaped_until
            if self._data[at + 1] == c"/" and self._is_tag_at(at + 2, "script", 6):
                if not is_inner:
                    break
                is_inner = False
            elif at < escaped_until:
                is_inner = is_inner or self._is_tag_at(at + 1, "script", 6)
            elif self._has(at + 1, "!--", 3):
                escaped_until = self._find(at + 4, c">")
                while escaped_until < self.size and not self._has(escaped_until - 2, "--", 2):
                    escaped_until = self._find(escaped_until + 1, c">")
            at = self._find(at + 1, c"<")
        return at

    cdef bint _is_tag_at(self, Py_ssize_t at, const char *name, Py_ssize_t length) noexcept:
        if not self._has(at, name, length) or not self._data[at + length]:
            return False
        return _is(self._data[at + length], ENDS_TAG_NAME)

    cdef bint _has(self, Py_ssize_t at, const char *word, Py_ssize_t length) noexcept:
        """In any case."""
        cdef Py_ssize_t place
        if at + length > self.size:
            return False
        for place in range(length):
            if _lowered(self._data[at + place]) != _lowered(word[place]):
                return False
        return True

    cdef Py_ssize_t _find(self, Py_ssize_t at, char byte) noexcept:
        """The page's size if the byte does not come again."""
        cdef const char *found = <const char *>memchr(self._data + at, byte, self.size - at)
        return self.size if found == NULL else found - self._data
