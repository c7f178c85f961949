"""What each HTML element means for a table's text and rows. Both walks read this one list."""

# The compiled kernel repeats these numbers.
BLOCK = 1  # stands apart from the text around it
UNSEEN = 2  # in neither the text nor a row's tree, and nor is anything inside it
OPAQUE = 4  # in a row's tree, but a browser shows something else in place of its content
RULE = 8  # left out of a row's tree
BOLD = 16
LANDMARK = 32  # needed to outline a page

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_NAMES = {
    BLOCK: """address article aside blockquote body br caption center dd details dialog dir div dl
        dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li
        listing main menu nav ol optgroup option p plaintext pre search section summary table
        tbody td tfoot th thead tr ul xmp""",
    UNSEEN: "head noscript script style template",
    OPAQUE: "audio datalist desc iframe noembed noframes rp title video",
    RULE: "hr",
    BOLD: "b strong h1 h2 h3 h4 h5 h6",
    LANDMARK: "base h1 h2 h3 h4 h5 h6 html meta table title",
}

ROLES: dict[str, int] = {}
for _role, _names in _NAMES.items():
    for _name in _names.split():
        ROLES[_name] = ROLES.get(_name, 0) | _role

# The attributes of elements inside a cell that tell how it looks.
LOOK_ATTRIBUTES = ("align", "class", "color", "size", "style", "type")
CONTEXT_CHARACTERS = 300
# Without a bound, a page of empty tables would be walked whole for each of them.
CONTEXT_NODES = 2000
