# Reading scans and pictures with Tesseract.

# "auto" decides page by page, "off" reads no picture, "force" reads every page of a PDF as a picture.
mode: "auto"

# Tesseract's names joined by "+", such as "eng+deu". "auto" tries `first_language`, and where that
# reads badly, the installed ones among `other_languages`.
languages: "auto"
