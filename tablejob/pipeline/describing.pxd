from tablejob.core.grid cimport Grid
from tablejob.signals.personal_data cimport personal_data
from tablejob.signals.text_language cimport text_language
from tablejob.structure.describe cimport describe
from tablejob.tidy.tidying cimport tidied

cpdef dict described(Grid grid, model, context, list roles=*, Py_ssize_t usual_mark=*)
