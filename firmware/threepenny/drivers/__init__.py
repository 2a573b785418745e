"""The OLED, buttons, lamp and system services. Importing one touches no hardware."""
