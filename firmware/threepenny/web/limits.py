"""How much the page will take. docs/page.md states these."""

LARGEST_PHOTO = 40 * 1024 * 1024  # bytes; a 48-megapixel JPEG is about 20 MB
LARGEST_REQUEST = 256 * 1024  # bytes of anything else
LARGEST_HEADERS = 64 * 1024  # bytes; a browser sends every cookie that any program on localhost has set

# An open page waits on two requests, the screen and the camera. The workers left over answer the buttons.
MOST_WAITING = 20
WORKERS = MOST_WAITING + 6
