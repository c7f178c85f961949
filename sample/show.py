"""Print the first few tables of an output: python sample/show.py DIR"""

import sys
from itertools import islice

import tablejob

for table in islice(tablejob.read_corpus(sys.argv[1]), 4):
    print(f"{table.title} ({table.kind}, from {table.url})\n\n{table.tidy.to_markdown()}\n")
