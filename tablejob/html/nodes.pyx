"""The accessors of nodes.py, on the functions of Lexbor that selectolax exports.

Here a node is its address, which is valid for as long as its `Dom` lives.
"""

cimport cython
from libc.string cimport memcpy

from tablejob.core.buffers cimport Buffer, Ints

from selectolax import lexbor

from tablejob.core.compiled import address_of
from tablejob.html.elements import TAG_NUMBERS, Tag

ctypedef void *(*Step)(void *) noexcept
ctypedef size_t (*TagId)(void *) noexcept
ctypedef int (*NodeType)(void *) noexcept
ctypedef const char *(*Getter)(void *, size_t *) noexcept
ctypedef void *(*Release)(void *, const char *) noexcept
ctypedef unsigned (*Sink)(const char *, size_t, void *) noexcept
ctypedef unsigned (*Serializer)(void *, Sink, void *) noexcept

cdef enum:
    ELEMENT_NODE = 1
    TEXT_NODE = 3
    COMMENT_NODE = 8
    FIXED_IDS = 1024  # Lexbor numbers the tags that it knows from 0; any other id is an address


cdef void *_function(str name) except NULL:
    return <void *><size_t>address_of(name, lexbor)


cdef Step _first_child = <Step>_function("lxb_dom_node_first_child_noi")
cdef Step _last_child = <Step>_function("lxb_dom_node_last_child_noi")
cdef Step _following = <Step>_function("lxb_dom_node_next_noi")
cdef Step _preceding = <Step>_function("lxb_dom_node_prev_noi")
cdef Step _parent = <Step>_function("lxb_dom_node_parent_noi")
cdef NodeType _node_type = <NodeType>_function("lxb_dom_node_type_noi")
cdef TagId _tag_id = <TagId>_function("lxb_dom_node_tag_id_noi")
cdef Getter _element_name = <Getter>_function("lxb_dom_element_qualified_name")
cdef Getter _text_content = <Getter>_function("lxb_dom_node_text_content")
cdef Release _release_text = <Release>_function("lxb_dom_document_destroy_text_noi")
cdef Step _first_attribute = <Step>_function("lxb_dom_element_first_attribute_noi")
cdef Step _next_attribute = <Step>_function("lxb_dom_element_next_attribute_noi")
cdef Getter _attribute_name = <Getter>_function("lxb_dom_attr_qualified_name")
cdef Getter _attribute_value = <Getter>_function("lxb_dom_attr_value_noi")
cdef Serializer _serialize = <Serializer>_function("lxb_html_serialize_tree_cb")

# For each fixed id that has been met, one more than its number in elements.py.
cdef int _numbers[FIXED_IDS]


@cython.final
cdef class Dom:
    def __init__(self, bytes page not None):
        self._parser = lexbor.LexborHTMLParser(page, options=lexbor.LexborDocumentOptions.WO_EVENTS)
        self.root = self._parser.root.mem_id
        self._document = _parent(<void *>self.root)

    cpdef Py_ssize_t first_child(self, Py_ssize_t node) noexcept:
        return <Py_ssize_t>_first_child(<void *>node)

    cpdef Py_ssize_t last_child(self, Py_ssize_t node) noexcept:
        return <Py_ssize_t>_last_child(<void *>node)

    cpdef Py_ssize_t following(self, Py_ssize_t node) noexcept:
        return <Py_ssize_t>_following(<void *>node)

    cpdef Py_ssize_t preceding(self, Py_ssize_t node) noexcept:
        return <Py_ssize_t>_preceding(<void *>node)

    cpdef Py_ssize_t parent(self, Py_ssize_t node) noexcept:
        return <Py_ssize_t>_parent(<void *>node)

    cpdef Py_ssize_t tag(self, Py_ssize_t node) except -1:
        cdef size_t tag_id = _tag_id(<void *>node)
        if tag_id < FIXED_IDS and _numbers[tag_id]:
            return _numbers[tag_id] - 1
        cdef int kind = _node_type(<void *>node)
        cdef int number = Tag.OTHER
        if kind == ELEMENT_NODE:
            number = TAG_NUMBERS.get(self.tag_name(node), Tag.ELEMENT)
        elif kind == TEXT_NODE or kind == COMMENT_NODE:
            number = Tag.TEXT if kind == TEXT_NODE else Tag.COMMENT
        if tag_id < FIXED_IDS:
            _numbers[tag_id] = number + 1
        return number

    cpdef str tag_name(self, Py_ssize_t node):
        cdef size_t length = 0
        cdef const char *name = _element_name(<void *>node, &length)
        return name[:length].decode("utf-8", "replace").lower()

    cpdef int write_text(self, Py_ssize_t node, Buffer out) except -1:
        cdef size_t length = 0
        cdef const char *text = _text_content(<void *>node, &length)
        if text != NULL:
            _write(out, text, length)
            _release_text(self._document, text)
        return 0

    cpdef int write_attributes(self, Py_ssize_t node, Buffer out, Ints ends) except -1:
        cdef void *attribute = _first_attribute(<void *>node)
        while attribute != NULL:
            _write_part(out, _attribute_name, attribute)
            ends.append(out.size)
            _write_part(out, _attribute_value, attribute)
            ends.append(out.size)
            attribute = _next_attribute(attribute)
        return 0

    cpdef bytes html(self, Py_ssize_t node):
        if self._html is None:
            self._html = Buffer(1 << 14)
        self._html.size = 0
        if _serialize(<void *>node, _sink, <void *>self._html):
            raise MemoryError("The markup of a table could not be written.")
        return (<const char *>&self._html.data[0])[:self._html.size]


cdef inline int _write(Buffer out, const char *text, Py_ssize_t length) except -1:
    if length:
        if out.size + length > out.room:
            out.reserve(length)
        memcpy(&out.data[out.size], text, length)
        out.size += length
    return 0


cdef inline int _write_part(Buffer out, Getter getter, void *attribute) except -1:
    cdef size_t length = 0
    cdef const char *text = getter(attribute, &length)
    return 0 if text == NULL else _write(out, text, length)


cdef unsigned _sink(const char *text, size_t length, void *out) noexcept:
    try:
        return _write(<Buffer>out, text, length)
    except MemoryError:
        return 1
