"""picamera2, in a process of its own. Nothing here imports OpenCV, which would double the memory."""
