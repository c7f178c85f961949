"""The names under which a page declares its licence and its dates. Pruning keeps those tags."""

from tablejob.core.vocabulary import Vocabulary

PUBLISHED, MODIFIED, LICENSE = 1, 2, 3
_NAMES = {
    PUBLISHED: """article:published_time og:article:published_time og:published_time datepublished
        article:published dc.date.issued dcterms.issued dc.date.created dcterms.created dc.date
        dcterms.date citation_publication_date citation_date date pubdate publishdate publish-date
        publish_date parsely-pub-date sailthru.date""",
    MODIFIED: """article:modified_time og:article:modified_time og:updated_time datemodified
        article:modified dc.date.modified dcterms.modified last-modified lastmod""",
    LICENSE: "license dc.license dcterms.license dc.rights dcterms.rights dc.rights.license",
}
# By the `name`, `property` or `itemprop` of a `meta` or `time` element, in lower case.
DECLARED = Vocabulary({name: kind for kind, names in _NAMES.items() for name in names.split()})
