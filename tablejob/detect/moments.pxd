from tablejob.core.buffers cimport Ints

cpdef double mean(Ints values) except? -1
cpdef double deviation(Ints values) except? -1
