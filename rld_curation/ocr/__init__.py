"""Reading the lines of a scanned page, without Django.

`pages.open_page` decodes a page and `reading.read_page` reads it. Tesseract only
ever sees one printed line at a time: the layout is worked out here, from the ink.
"""
