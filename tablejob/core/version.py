"""The product's version, and the version of the formats that it stores."""

VERSION = "0.1.0"
OUTPUT_FORMAT_VERSION = 2
SETTINGS_FORMAT_VERSION = 1
