cimport cython

from tablejob.core.style cimport StyleBits
from tablejob.detect.sample cimport Sample
from tablejob.html.elements cimport TagNumbers
from tablejob.html.markup cimport Markup

cdef StyleBits Style
cdef TagNumbers Tag


@cython.final
cdef class FormInputs:
    cdef readonly Py_ssize_t hidden, clicked
    cdef readonly bint has_password

    cdef void _count(self, Sample sample)
    cdef int _add(self, Markup markup, Py_ssize_t cell) except -1
