from tablejob.core.buffers cimport Ints

cpdef double mean(Ints values)
cpdef double deviation(Ints values)
