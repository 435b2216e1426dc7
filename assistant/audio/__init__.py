"""Sound in and out: devices and files."""
