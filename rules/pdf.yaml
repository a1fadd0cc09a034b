# Reading PDF files. How their text becomes paragraphs and tables is in layout.yaml.

batch: 120  # pages held in memory at once
run_gap: 0.45  # ems; a wider gap between two words is measured, and a narrower one is just a space

# Patterns for the names of fonts.
fonts:
  # Bijoy and other layouts that draw Bengali in the slots of Latin letters. Never sent to OCR.
  legacy: '(?<!O)MJ|(?<=[a-z])mj\b|ANSI|(?i:sutonny(?!o)|boishakhi|proshika|lekhoni)'
  bold: '(?i:bold|black|heavy|demi)|-Medi(Ital)?$|[-a-z]Bd|^(CM|EC|SF)(SS)?BX|^CMB\d|^Lin\w+[OT]BI?$'
  italic: '(?i:italic|oblique)|Ital$|-(Bold)?It$|^(CM|EC|SF)TI'
  monospaced: '(?i:courier|mono(?!type)|consol|menlo|typewriter)|^(CM|SF|EC)TT|NimbusMon'
  symbols: '(?i:wingdings|webdings|dingbats)'

# When a page goes to OCR.
scans:
  few_characters: 120  # no more than this is a stamp or a page number, not the text of the page
  page_cover: 0.6  # pictures that cover this share of a page with so little text are a scan of it
  picture_cover: 0.2  # a picture this large among text is read too, unless text lies over it
  pictures_cover: 0.4  # so are smaller ones that cover this much together
  logo_cover: 0.03  # a smaller picture is a logo or an icon; a larger one that is not read is marked
  full_page: 2000  # characters; a page with more, drawn letter by letter, is searched for pictures only
  room: 0.12  # if two of its lines are this share of the page's height apart
  outlines: 8  # a page without text but with this many shapes may have its letters drawn as shapes
  unreadable: 0.3  # a text layer with this share of unreadable characters or words is rubbish
  misspelt_bengali: 0.06  # a layer with this share of impossible words, in Bengali or a kindred script, is broken
  misspelt_arabic: 0.06

# The producers that browsers print with. They draw the bullets of lists as shapes.
browsers: 'Skia|cairo'

# Titles that programs make up, which say nothing about the document.
junk_titles: '(?i)^(untitled|unknown|\(?anonymous|microsoft (word|powerpoint|excel)|(powerpoint )?presentation|document|slide|print|title|none)\b|^(presentation|document|book)\d+$|\.\w{2,4}$|^[\W\d]*$|\btemplate\b|\\'
