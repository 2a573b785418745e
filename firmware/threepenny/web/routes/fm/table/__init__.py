"""The OLED, the buttons, the camera and the mock table."""
