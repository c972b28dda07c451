"""Reading the lines of a scanned page, without Django.

`pages.open_page` decodes a page and `page_reader.read_page` reads it. The engine only
finds print and reads one strip of it at a time: the layout is worked out here.
"""
