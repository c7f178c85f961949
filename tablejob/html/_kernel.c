/* The functions of walk.py, on Lexbor's nodes directly: no Python object is made for a node.
 *
 * walk.py is the reference, and says what each function means. Here a node is its address, which
 * is valid for as long as its parser lives. dom.py binds this module to selectolax's own Lexbor.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

/* ---- Lexbor ------------------------------------------------------------------------------- */

typedef unsigned char byte;

/* lxb_dom_node_t; `text` and `length` follow it only in a text node. */
typedef struct Node {
    void *events;
    uintptr_t tag_id, prefix, ns;
    void *document;
    struct Node *next, *prev, *parent, *first_child, *last_child;
    void *user;
    int type;
    const byte *text;
    size_t length;
} Node;

enum { ELEMENT = 1, TEXT = 3 };

typedef const byte *(*Getter)(void *, size_t *);
typedef unsigned (*Sink)(const byte *, size_t, void *);

static Getter element_name, attribute_name, attribute_value;
static void *(*first_attribute)(void *), *(*next_attribute)(void *);
static unsigned (*serialize)(void *, Sink, void *);

/* ---- What dom.py hands over from elements.py and markup.py -------------------------------- */

enum { BLOCK = 1, UNSEEN = 2, OPAQUE = 4, RULE = 8, BOLD = 16, LANDMARK = 32 };

static PyObject *roles, *look_attributes;
static PyTypeObject *cell_type, *row_type;
static Py_ssize_t context_characters, context_nodes;

#define EQUALS(text, length, literal) \
    ((length) == sizeof(literal) - 1 && !memcmp(text, literal, sizeof(literal) - 1))
#define TRY(call) do { if ((call) < 0) return -1; } while (0)

static PyObject *decoded(const byte *text, size_t length) {
    return PyUnicode_DecodeUTF8(text ? (const char *)text : "", text ? length : 0, "replace");
}

/* Appends a new reference to a list and gives it up; NULL passes its error on. */
static int give(PyObject *list, PyObject *item) {
    int status = item ? PyList_Append(list, item) : -1;
    Py_XDECREF(item);
    return status;
}

/* A named tuple of new references, any of which may be NULL. */
static PyObject *record(PyTypeObject *type, PyObject **items, Py_ssize_t count) {
    int whole = 1;
    for (Py_ssize_t i = 0; i < count; i++) whole &= items[i] != NULL;
    PyObject *made = whole ? type->tp_alloc(type, count) : NULL;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (made) PyTuple_SET_ITEM(made, i, items[i]);
        else Py_XDECREF(items[i]);
    }
    return made;
}

/* ---- Tags and attributes ------------------------------------------------------------------ */

typedef enum { OTHER, A, IMG, SCRIPT, TABLE, CAPTION, SECTION, ROW, CELL } Kind;
typedef struct { PyObject *name; long role; Kind kind; } Tag;

/* Standard elements have small fixed ids. Any other's id is an address within its document.
 * The namespace matters too: SVG spells some of the same names with capitals. */
enum { FIXED_TAGS = 512, FIXED_NAMESPACES = 8 };
static Tag fixed_tags[FIXED_NAMESPACES][FIXED_TAGS], other_tag;

static Kind kind_of(const byte *name, size_t n) {
    if (EQUALS(name, n, "a")) return A;
    if (EQUALS(name, n, "img")) return IMG;
    if (EQUALS(name, n, "script")) return SCRIPT;
    if (EQUALS(name, n, "table")) return TABLE;
    if (EQUALS(name, n, "caption")) return CAPTION;
    if (EQUALS(name, n, "tr")) return ROW;
    if (EQUALS(name, n, "td") || EQUALS(name, n, "th")) return CELL;
    if (EQUALS(name, n, "thead") || EQUALS(name, n, "tbody") || EQUALS(name, n, "tfoot"))
        return SECTION;
    return OTHER;
}

/* The answer for an element that is not standard holds only until the next call. */
static const Tag *tag_of(Node *element) {
    int is_fixed = element->tag_id < FIXED_TAGS && element->ns < FIXED_NAMESPACES;
    Tag *tag = is_fixed ? &fixed_tags[element->ns][element->tag_id] : &other_tag;
    if (tag->name && is_fixed) return tag;
    size_t length = 0;
    const byte *text = element_name(element, &length);
    PyObject *name = decoded(text, length);
    if (!name) return NULL;
    if (is_fixed) PyUnicode_InternInPlace(&name);
    PyObject *role = PyDict_GetItem(roles, name);
    Py_XSETREF(tag->name, name);
    tag->role = role ? PyLong_AsLong(role) : 0;
    tag->kind = text ? kind_of(text, length) : OTHER;
    return tag;
}

typedef struct { void *at; const byte *name, *value; size_t name_length, length; } Attribute;

/* Steps to an element's next attribute; start with `at` NULL. */
static int step(Node *element, Attribute *attribute) {
    attribute->at = attribute->at ? next_attribute(attribute->at) : first_attribute(element);
    if (!attribute->at) return 0;
    attribute->name = attribute_name(attribute->at, &attribute->name_length);
    attribute->value = attribute_value(attribute->at, &attribute->length);
    if (!attribute->name) attribute->name = (const byte *)"", attribute->name_length = 0;
    if (!attribute->value) attribute->value = (const byte *)"", attribute->length = 0;
    return 1;
}

#define NAMED(attribute, literal) EQUALS((attribute).name, (attribute).name_length, literal)

static const byte *past_spaces(const byte *at, const byte *end) {
    while (at < end && Py_ISSPACE(*at)) at++;
    return at;
}

static int starts_with(const byte *at, const byte *end, const char *lower) {
    for (; *lower; at++, lower++)
        if (at == end || Py_TOLOWER(*at) != *lower) return 0;
    return 1;
}

static int displays_none(const byte *at, const byte *end) {
    int none = 0;
    while (at < end) {
        at = past_spaces(at, end);
        if (starts_with(at, end, "display")) {
            at = past_spaces(at + 7, end);
            if (at < end && *at == ':') {
                at = past_spaces(at + 1, end);
                none = starts_with(at, end, "none")
                    && (at + 4 == end || !(Py_ISALPHA(at[4]) || at[4] == '-'));
            }
        }
        at = memchr(at, ';', end - at);
        if (!at) break;
        at++;
    }
    return none;
}

static int is_hidden(Node *element) {
    for (Attribute a = {0}; step(element, &a);)
        if (NAMED(a, "hidden") || (NAMED(a, "style") && displays_none(a.value, a.value + a.length)))
            return 1;
    return 0;
}

static PyObject *attributes_of(Node *element) {
    PyObject *found = PyDict_New();
    for (Attribute a = {0}; found && step(element, &a);) {
        PyObject *name = decoded(a.name, a.name_length), *value = decoded(a.value, a.length);
        if (!name || !value || PyDict_SetItem(found, name, value) < 0) Py_CLEAR(found);
        Py_XDECREF(name);
        Py_XDECREF(value);
    }
    return found;
}

/* ---- Text with its white space collapsed -------------------------------------------------- */

typedef struct { byte *data; size_t length, capacity; byte gap; } Text;

static int reserve(Text *text, size_t more) {
    if (text->length + more <= text->capacity) return 0;
    size_t capacity = 2 * (text->length + more);
    byte *data = PyMem_Realloc(text->data, capacity);
    if (!data) return PyErr_NoMemory(), -1;
    text->data = data, text->capacity = capacity;
    return 0;
}

static int add_bytes(Text *text, const void *data, size_t length) {
    if (!length) return 0;
    TRY(reserve(text, length));
    memcpy(text->data + text->length, data, length);
    text->length += length;
    return 0;
}

/* The size in bytes of the white space at `at`, as str.split knows it, or 0. */
static size_t space_at(const byte *at, const byte *end) {
    if (*at < 0x80) return *at <= ' ' && Py_UNICODE_ISSPACE(*at);
    if (*at == 0xC2 && end - at >= 2) return at[1] == 0x85 || at[1] == 0xA0 ? 2 : 0;
    if (*at < 0xE1 || *at > 0xE3 || end - at < 3) return 0;
    return Py_UNICODE_ISSPACE((at[0] & 15) << 12 | (at[1] & 63) << 6 | (at[2] & 63)) ? 3 : 0;
}

/* Adds UTF-8 and counts its characters, white space aside. With no `text` it only counts. */
static Py_ssize_t add_text(Text *text, const byte *at, size_t length) {
    Py_ssize_t letters = 0;
    if (!length) return 0;
    if (text) TRY(reserve(text, length + 1));
    for (const byte *end = at + length; at < end;) {
        size_t space = space_at(at, end);
        if (space) {
            if (text && !text->gap) text->gap = ' ';
            at += space;
            continue;
        }
        if (text) {
            if (text->gap && text->length) text->data[text->length++] = text->gap;
            text->gap = 0;
            text->data[text->length++] = *at;
        }
        letters += (*at++ & 0xC0) != 0x80;
    }
    return letters;
}

static PyObject *finished(Text *text) {
    PyObject *result = PyErr_Occurred() ? NULL : decoded(text->data, text->length);
    PyMem_Free(text->data);
    return result;
}

/* ---- Cells, rows and tables --------------------------------------------------------------- */

typedef struct {
    Text text, alt;
    PyObject *tags, *depths, *links, *looks, *tables;
    Py_ssize_t linked, bold, scripts;
    /* The depth of the outermost open element of each sort, or 0. */
    Py_ssize_t hidden_from, link_from, bold_from, table_from;
} Cell;

static int give_lazily(PyObject **list, PyObject *item) {
    if (!*list && !(*list = PyList_New(0))) return Py_XDECREF(item), -1;
    return give(*list, item);
}

static PyObject *as_tuple(PyObject *list) {
    PyObject *tuple = list ? PyList_AsTuple(list) : PyTuple_New(0);
    Py_XDECREF(list);
    return tuple;
}

static int add_look(Cell *cell, const Attribute *a) {
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(look_attributes); i++) {
        PyObject *name = PyTuple_GET_ITEM(look_attributes, i);
        if ((size_t)PyBytes_GET_SIZE(name) != a->name_length
            || memcmp(PyBytes_AS_STRING(name), a->name, a->name_length)) continue;
        Text look = {0};
        if (!add_bytes(&look, a->name, a->name_length) && !add_bytes(&look, "=", 1))
            add_bytes(&look, a->value, a->length);
        return give_lazily(&cell->looks, finished(&look));
    }
    return 0;
}

/* Returns whether the element's children are to be read, or -1. */
static int enter(Cell *cell, Node *element, Py_ssize_t depth) {
    const Tag *tag = tag_of(element);
    if (!tag) return -1;
    cell->scripts += tag->kind == SCRIPT;
    if (tag->role & UNSEEN) return 0;
    if (!(tag->role & RULE)) {
        TRY(PyList_Append(cell->tags, tag->name));
        TRY(give(cell->depths, PyLong_FromSsize_t(depth)));
    }
    if (!cell->hidden_from && is_hidden(element)) cell->hidden_from = depth;
    if (cell->hidden_from) return !(tag->role & OPAQUE);
    for (Attribute a = {0}; step(element, &a);) {
        if (tag->kind == A && NAMED(a, "href")) {
            TRY(give_lazily(&cell->links, decoded(a.value, a.length)));
            if (!cell->link_from) cell->link_from = depth;
        } else if (tag->kind == IMG && NAMED(a, "alt")) {
            cell->alt.gap = ' ';
            TRY(add_text(&cell->alt, a.value, a.length));
        } else if (depth > 1) {
            TRY(add_look(cell, &a));
        }
    }
    if (tag->kind == TABLE && !cell->table_from) {
        TRY(give_lazily(&cell->tables, PyLong_FromVoidPtr(element)));
        cell->table_from = depth;
    }
    if (tag->role & BOLD && !cell->bold_from) cell->bold_from = depth;
    if (tag->role & BLOCK) cell->text.gap = ' ';
    return !(tag->role & OPAQUE);
}

static int leave(Cell *cell, Node *element, Py_ssize_t depth) {
    const Tag *tag = tag_of(element);
    if (!tag) return -1;
    if (tag->role & BLOCK && !cell->hidden_from) cell->text.gap = ' ';
    if (cell->hidden_from == depth) cell->hidden_from = 0;
    if (cell->link_from == depth) cell->link_from = 0;
    if (cell->bold_from == depth) cell->bold_from = 0;
    if (cell->table_from == depth) cell->table_from = 0;
    return 0;
}

static int walk_cell(Cell *cell, Node *top) {
    Py_ssize_t depth = 1;
    for (Node *node = top;; node = node->next) {
        while (node->type == ELEMENT) {
            int descend = enter(cell, node, depth);
            TRY(descend);
            if (!descend || !node->first_child) break;
            node = node->first_child, depth++;
        }
        if (node->type == TEXT && !cell->hidden_from) {
            Py_ssize_t letters = add_text(&cell->text, node->text, node->length);
            TRY(letters);
            if (cell->link_from) cell->linked += letters;
            if (cell->bold_from) cell->bold += letters;
        }
        for (;; node = node->parent, depth--) {
            if (node->type == ELEMENT) TRY(leave(cell, node, depth));
            if (node == top) return 0;
            if (node->next) break;
        }
    }
}

static PyObject *read_cell(Node *element, PyObject *tags, PyObject *depths) {
    Cell cell = {.tags = tags, .depths = depths};
    Py_ssize_t first_tag = PyList_GET_SIZE(tags);
    int failed = walk_cell(&cell, element) < 0;
    PyObject *own_tags = failed ? NULL : PyList_GetSlice(tags, first_tag, PY_SSIZE_T_MAX);
    PyObject *items[] = {
        finished(&cell.text), finished(&cell.alt), own_tags ? as_tuple(own_tags) : NULL,
        failed ? NULL : attributes_of(element), as_tuple(cell.links),
        PyLong_FromSsize_t(cell.linked), PyLong_FromSsize_t(cell.bold),
        PyLong_FromSsize_t(cell.scripts), as_tuple(cell.looks), as_tuple(cell.tables),
    };
    return record(cell_type, items, Py_ARRAY_LENGTH(items));
}

static int read_cells(Node *row, PyObject *cells, PyObject *tags, PyObject *depths) {
    for (Node *child = row->first_child; child; child = child->next) {
        if (child->type != ELEMENT) continue;
        PyObject *cell = read_cell(child, tags, depths);
        const Tag *tag = cell ? tag_of(child) : NULL;
        int status = !tag ? -1
            : tag->kind == CELL && !is_hidden(child) ? PyList_Append(cells, cell) : 0;
        Py_XDECREF(cell);
        TRY(status);
    }
    return 0;
}

static PyObject *read_row(Node *row, PyObject *tr, PyObject *section, Py_ssize_t group) {
    PyObject *cells = PyList_New(0), *tags = Py_BuildValue("[O]", tr);
    PyObject *depths = Py_BuildValue("[i]", 0);
    if (!cells || !tags || !depths || read_cells(row, cells, tags, depths) < 0) Py_CLEAR(cells);
    PyObject *items[] = {
        cells, as_tuple(tags), as_tuple(depths), cells ? attributes_of(row) : NULL,
        Py_NewRef(section), PyLong_FromSsize_t(group),
    };
    return record(row_type, items, Py_ARRAY_LENGTH(items));
}

static PyObject *text_of(Node *element) {
    PyObject *scratch = PyList_New(0);
    PyObject *cell = scratch ? read_cell(element, scratch, scratch) : NULL;
    PyObject *text = cell ? Py_NewRef(PyTuple_GET_ITEM(cell, 0)) : NULL;
    Py_XDECREF(scratch);
    Py_XDECREF(cell);
    return text;
}

static int read_sections(Node *table, PyObject **caption, PyObject *rows, PyObject *strays) {
    Py_ssize_t group = -1;
    for (Node *section = table->first_child; section; section = section->next) {
        if (section->type != ELEMENT || is_hidden(section)) continue;
        const Tag *outer = tag_of(section);
        if (!outer) return -1;
        group++;
        if (outer->kind == CAPTION) {
            if (!PyUnicode_GET_LENGTH(*caption)) Py_SETREF(*caption, text_of(section));
            if (!*caption) return -1;
        } else if (outer->kind != SECTION) {
            TRY(PyList_Append(strays, outer->name));
        } else for (Node *child = section->first_child; child; child = child->next) {
            if (child->type != ELEMENT || is_hidden(child)) continue;
            const Tag *tag = tag_of(child);
            if (!tag) return -1;
            if (tag->kind == ROW) TRY(give(rows, read_row(child, tag->name, outer->name, group)));
            else TRY(PyList_Append(strays, tag->name));
        }
    }
    return 0;
}

static PyObject *read_table(Node *table) {
    PyObject *items[] = {PyUnicode_New(0, 0), PyList_New(0), PyList_New(0)};
    if (items[0] && items[1] && items[2] && read_sections(table, items, items[1], items[2]) < 0)
        Py_CLEAR(items[1]);
    return record(&PyTuple_Type, items, 3);
}

/* ---- Around a table ----------------------------------------------------------------------- */

/* Fills `pieces` with text nodes, and NULL for each block break. Returns their number, or -1. */
static Py_ssize_t pieces_beside(Node *node, int backward, Node **pieces) {
    Py_ssize_t count = 0, letters = 0;
    int entered = 0;
    for (Py_ssize_t steps = 0; steps < context_nodes && letters < context_characters; steps++) {
        Node *following = entered ? (backward ? node->last_child : node->first_child)
                                  : (backward ? node->prev : node->next);
        node = following ? following : entered ? node : node->parent;
        entered = 0;
        if (!following && (!node || node->type != ELEMENT)) break;
        if (node->type == TEXT) {
            pieces[count++] = node;
            letters += add_text(NULL, node->text, node->length);
        } else if (node->type == ELEMENT) {
            const Tag *tag = tag_of(node);
            if (!tag) return -1;
            entered = following && !(tag->role & (UNSEEN | OPAQUE)) && !is_hidden(node);
            if (tag->role & BLOCK && (entered || !following)) pieces[count++] = NULL;
        }
    }
    return count;
}

static PyObject *text_beside(Node *node, int backward) {
    Node **pieces = PyMem_New(Node *, context_nodes);
    if (!pieces) return PyErr_NoMemory();
    Text text = {0};
    Py_ssize_t count = pieces_beside(node, backward, pieces);
    for (Py_ssize_t i = 0; i < count; i++) {
        Node *piece = pieces[backward ? count - 1 - i : i];
        if (!piece) text.gap = '\n';
        else if (add_text(&text, piece->text, piece->length) < 0) break;
    }
    PyMem_Free(pieces);
    return finished(&text);
}

static int add_named(PyObject *found, Node *element, long role) {
    const Tag *tag = tag_of(element);
    if (!tag) return -1;
    if ((tag->role & role) != role) return 0;
    return give(found, Py_BuildValue("(ON)", tag->name, PyLong_FromVoidPtr(element)));
}

static PyObject *landmarks(Node *root) {
    PyObject *found = PyList_New(0);
    for (Node *node = root; found;) {
        if (node->type == ELEMENT && node->tag_id < FIXED_TAGS
            && add_named(found, node, LANDMARK) < 0) Py_CLEAR(found);
        if (node->first_child) {
            node = node->first_child;
            continue;
        }
        while (node != root && !node->next) node = node->parent;
        if (node == root) break;
        node = node->next;
    }
    return found;
}

static unsigned collect(const byte *data, size_t length, void *text) {
    return add_bytes(text, data, length) < 0;
}

static PyObject *markup(Node *node) {
    Text text = {0};
    if (serialize(node, collect, &text) && !PyErr_Occurred()) PyErr_NoMemory();
    return finished(&text);
}

/* ---- The module --------------------------------------------------------------------------- */

static Node *node_at(PyObject *address) {
    Node *node = PyLong_AsVoidPtr(address);
    if (node && roles) return node;
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, "no node, or the kernel is not bound");
    return NULL;
}

#define ON_NODE(name, expression) \
    static PyObject *py_##name(PyObject *module, PyObject *address) { \
        Node *node = node_at(address); \
        return node ? (expression) : NULL; \
    }

ON_NODE(identity, Py_NewRef(address))
ON_NODE(landmarks, landmarks(node))
ON_NODE(attributes, attributes_of(node))
ON_NODE(markup, markup(node))
ON_NODE(text, text_of(node))
ON_NODE(read_table, read_table(node))
ON_NODE(text_before, text_beside(node, 1))
ON_NODE(text_after, text_beside(node, 0))

static PyObject *py_handle(PyObject *module, PyObject *node) {
    static PyObject *name;
    if (!name && !(name = PyUnicode_InternFromString("mem_id"))) return NULL;
    return PyObject_GetAttr(node, name);
}

static PyObject *py_ancestors(PyObject *module, PyObject *arguments) {
    PyObject *address, *stop;
    if (!PyArg_ParseTuple(arguments, "OU", &address, &stop)) return NULL;
    Node *node = node_at(address);
    PyObject *found = node ? PyList_New(0) : NULL;
    while (found && (node = node->parent) && node->type == ELEMENT) {
        if (add_named(found, node, 0) < 0) return Py_DECREF(found), NULL;
        PyObject *last = PyList_GET_ITEM(found, PyList_GET_SIZE(found) - 1);
        if (!PyUnicode_Compare(PyTuple_GET_ITEM(last, 0), stop)) break;
    }
    return found;
}

static PyObject *py_has_table(PyObject *module, PyObject *page) {
    char *data;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(page, &data, &length) < 0) return NULL;
    const byte *bytes = (const byte *)data, *end = bytes + length;
    /* No branch depends on the data within a block, so that the compiler can vectorise it. */
    enum { STRIDE = 128 };
    for (const byte *block = bytes; block < end; block += STRIDE) {
        byte likely = end - block < STRIDE + 3;
        if (!likely)
            for (int i = 0; i < STRIDE; i++)
                likely |= (block[i] == '<') & ((block[i + 3] | 32) == 'b');
        for (int i = 0; likely && i < STRIDE && end - block > i + 6; i++) {
            const byte *at = block + i;
            if (*at == '<' && starts_with(at, end, "<table")
                && (Py_ISSPACE(at[6]) || at[6] == '/' || at[6] == '>')) Py_RETURN_TRUE;
        }
    }
    Py_RETURN_FALSE;
}

static PyObject *py_is_utf8(PyObject *module, PyObject *page) {
    char *data;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(page, &data, &length) < 0) return NULL;
    for (const byte *at = (const byte *)data, *end = at + length; at < end;) {
        for (uint64_t words[2]; end - at >= 16; at += 16) {
            memcpy(words, at, 16);
            if ((words[0] | words[1]) & 0x8080808080808080u) break;
        }
        while (at < end && *at < 0x80) at++;
        while (at < end && *at >= 0x80) {
            int size = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
            byte least = *at == 0xE0 ? 0xA0 : *at == 0xF0 ? 0x90 : 0x80;
            byte most = *at == 0xED ? 0x9F : *at == 0xF4 ? 0x8F : 0xBF;
            if (*at < 0xC2 || *at > 0xF4 || end - at < size || at[1] < least || at[1] > most)
                Py_RETURN_FALSE;
            for (int i = 2; i < size; i++)
                if ((at[i] & 0xC0) != 0x80) Py_RETURN_FALSE;
            at += size;
        }
    }
    Py_RETURN_TRUE;
}

static PyObject *py_bind(PyObject *module, PyObject *arguments) {
    unsigned long long at[6];
    PyObject *new_roles, *looks, *cell, *row;
    if (!PyArg_ParseTuple(arguments, "(KKKKKK)O!O!O!O!nn", at, at + 1, at + 2, at + 3, at + 4,
                          at + 5, &PyDict_Type, &new_roles, &PyTuple_Type, &looks, &PyType_Type,
                          &cell, &PyType_Type, &row, &context_characters, &context_nodes))
        return NULL;
    element_name = (Getter)(uintptr_t)at[0];
    attribute_name = (Getter)(uintptr_t)at[1];
    attribute_value = (Getter)(uintptr_t)at[2];
    first_attribute = (void *(*)(void *))(uintptr_t)at[3];
    next_attribute = (void *(*)(void *))(uintptr_t)at[4];
    serialize = (unsigned (*)(void *, Sink, void *))(uintptr_t)at[5];
    look_attributes = Py_NewRef(looks);
    cell_type = (PyTypeObject *)Py_NewRef(cell);
    row_type = (PyTypeObject *)Py_NewRef(row);
    roles = Py_NewRef(new_roles);
    Py_RETURN_NONE;
}

#define METHOD(name, flags) {#name, py_##name, flags, NULL}

static PyMethodDef methods[] = {
    METHOD(bind, METH_VARARGS), METHOD(has_table, METH_O), METHOD(handle, METH_O),
    METHOD(identity, METH_O), METHOD(landmarks, METH_O), METHOD(ancestors, METH_VARARGS),
    METHOD(attributes, METH_O), METHOD(markup, METH_O), METHOD(text, METH_O),
    METHOD(read_table, METH_O), METHOD(text_before, METH_O), METHOD(text_after, METH_O),
    METHOD(is_utf8, METH_O), {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, -1, methods};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModule_Create(&definition); }
