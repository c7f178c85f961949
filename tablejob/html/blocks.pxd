cimport cython

from tablejob.core.buffers cimport Ints
from tablejob.core.cells cimport Cells
from tablejob.core.style cimport StretchKinds
from tablejob.html.attributes cimport Attributes
from tablejob.html.class_rules cimport ClassRules
from tablejob.html.elements cimport MeaningBits, RoleBits, TagNumbers
from tablejob.html.nodes cimport Dom
from tablejob.html.purposes cimport PurposeBits, purpose_of
from tablejob.html.showing cimport is_unshown, stretch_of
from tablejob.html.spacing cimport LineWriter
from tablejob.html.stretches cimport StretchWriter
from tablejob.html.styles cimport Styling
from tablejob.html.trail cimport Trail
from tablejob.text.classifier cimport Classifier
from tablejob.text.cleaning cimport clean_line

cdef StretchKinds Stretch
cdef int[::1] ROLES
cdef MeaningBits Meaning
cdef RoleBits Role
cdef TagNumbers Tag
cdef PurposeBits Purpose
cdef Py_ssize_t _UNREAD, _NAMED, _OF_BAR, _WRAPPER, _BOX_CELLS, _SHORT


@cython.final
cdef class Blocks:
    cdef Dom _dom
    cdef Trail _trail
    cdef ClassRules _classes
    cdef Attributes _attributes
    cdef Styling _styling
    cdef Cells _cells
    cdef Classifier _classifier
    cdef LineWriter _writer
    cdef StretchWriter _stretches
    cdef readonly Py_ssize_t count
    cdef bint _is_last_whole
    cdef Ints _firsts, _lasts, _mains, _written, _found, _purposes, _kinds, _held, _held_rows
    cdef readonly Ints letters

    @cython.locals(is_new=bint)
    cpdef int begin(self) except -1
    cpdef Py_ssize_t rise(self, Py_ssize_t block) except? -1
    cpdef Py_ssize_t heading(self, Py_ssize_t block) except? -1
    cpdef bint is_whole(self, Py_ssize_t block) except -1

    @cython.locals(is_level=bint)
    cpdef bint share_element(self, Py_ssize_t block, Py_ssize_t other) except -1

    @cython.locals(is_short=bint)
    cpdef bint are_alike(self, Py_ssize_t block, Py_ssize_t other) except -1
    cpdef Py_ssize_t purpose(self, Py_ssize_t block) except? -1
    cpdef bint is_data(self, Py_ssize_t block) except -1
    cpdef Py_ssize_t traits(self, Py_ssize_t block) except? -1

    @cython.locals(is_marked=bint)
    cpdef str text(self, Py_ssize_t block)
    cdef int _add_block(self, Py_ssize_t piece) except -1
    cdef Py_ssize_t _around(self, Py_ssize_t block, Py_ssize_t tag) except? -1

    @cython.locals(linked=Py_ssize_t, bold=Py_ssize_t, pressed=Py_ssize_t, found=Py_ssize_t)
    cdef Py_ssize_t _purpose_of(self, Py_ssize_t block) except? -1

    @cython.locals(own=Py_ssize_t, is_under=Py_ssize_t)
    cdef Py_ssize_t _purpose_at(self, Py_ssize_t piece, Py_ssize_t letters) except? -1

    @cython.locals(is_hidden=bint)
    cdef Py_ssize_t _read(self, Py_ssize_t element) except? -1
    cdef void _count_cells(self)
    cdef Py_ssize_t _cell(self, Py_ssize_t block) except? -1

    @cython.locals(holds_link=bint)
    cdef Py_ssize_t _write(self, Py_ssize_t block) except? -1
    cdef Py_ssize_t _marked_around(self, Py_ssize_t piece) except? -1
