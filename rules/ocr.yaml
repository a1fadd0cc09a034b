# Reading scans and pictures with Tesseract.

# "auto" decides page by page, "off" reads no picture, "force" reads every page of a PDF as a picture.
mode: "auto"

# Tesseract's names joined by "+", such as "eng+deu". "auto" tries `first_language`, and where that
# reads badly, the installed ones among `other_languages`.
languages: "auto"
first_language: eng
other_languages:  # by the script that Tesseract detects; the first one is also tried on a mere suspicion
  Bengali: ben
  Arabic: ara
  Cyrillic: rus
  Devanagari: hin
  Greek: ell
  Han: chi_sim
  Hangul: kor
  Hebrew: heb
  Japanese: jpn
  Korean: kor
  Tamil: tam
  Thai: tha
extensible: [other_languages]

smallest_picture: [48, 14]  # pixels along the long and the short side; a smaller one is an icon or a line
smallest_type: 20  # pixels; a picture with smaller type is enlarged and read again

# Tesseract gives each word a confidence from 0 to 100.
sure: 75  # a word above this counts as read
noise: 35  # a line below this is specks or part of a drawing
well_read: 0.6  # with this share of sure letters, no other way up is tried
