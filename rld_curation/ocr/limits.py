"""How large an upload may be."""

MAX_BYTES = 1024**3  # a 400-page book scanned in colour is 200 to 800 MB
MAX_PAGES = 1000
MAX_MEGAPIXELS = 120  # of one image: above a 108-megapixel photo, and A3 at 600 dpi
