cimport cython

from tablejob.core.hashes cimport record_key, table_id
from tablejob.pipeline.found cimport Found


@cython.locals(found=Found, of_record=dict)
cpdef int add_provenance(list tables, document) except -1
