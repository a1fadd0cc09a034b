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
sure_figure: 80  # a figure below this is marked "[?]", as is one on which no two readings agree; 0 marks none
much_illegible: [3, 0.2]  # with so many lines left out, and this share of all, a file counts as partly read

# A picture with a smaller share of sure letters than `clean` is retouched and read again in each of these
# ways, and the readings vote. One with more words than `most_words` is so only if it is not even `well_read`.
rereading:
  clean: 0.92
  most_words: 400
  invented: [1.3, 0.5]  # a reading with so many times the letters, and a smaller share of sure ones, has no vote
  ways:  # the type's size and the blur in pixels, how much wider it is drawn, and the gamma
    - {size: 40, blur: 1.3, widen: 1.0, darken: 1.5}  # for faint or dotted print
    - {size: 28, blur: 0.7, widen: 1.3, darken: 1.3}  # for narrow print

quick_look: true  # false gives every photo a full reading, even if nothing in it looks like writing
