%YAML 1.1
---
"Tray":
  supported_formats:
  - width: 1152
    height: 864
    frame_rates: [15]
  frames:
    path: "/boot/firmware/tray"
  location: "CameraLocationExternal"
  model: "Virtual"
