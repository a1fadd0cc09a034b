# Word, PowerPoint, Excel, OpenDocument and RTF files.

extensible: [number_formats, symbol_fonts]

# Limits on one file, beside those of limits.yaml.
xml_bytes: 400000000  # one XML part that is parsed whole; sheets are streamed, and not held to it
cells: 20000000  # filled cells of a workbook, repeated ones included

picture_min_pixels: 32  # a picture with a shorter side is an icon or a rule, and gets no OCR
plain_heading_words: 12  # where no style marks headings, a line in bold or capitals up to this long is one
header_cell_characters: 120  # a row with a longer cell does not name columns
title_rows: 10  # how far down a sheet's table its header row may stand
merged_repeat_characters: 80  # a cell merged over several rows is repeated in each, up to this length

# Titles that Office fills in by itself.
placeholder_title: '.*PowerPoint.*(Pr[eé]sentation|Präsentation)|Pr[eé]senta[tc]i[oó]n (de )?PowerPoint|(Slide|Folie|Diapositi[vo]+[ae]|Book|Document) ?\d+|Word Document|Untitled'

# What is not read, and so is reported: its name, and a pattern for the parts or streams that hold it.
unread:
  Macros: 'vbaProject\.bin$|^(Macros|_VBA_PROJECT_CUR)/|^Basic/.+/(?!script-lb)'
  Ink drawings and handwriting: '/ink/'
  The values of ActiveX controls: '/activeX/|^Ctls$'
  Sound and video: '\.(mp[34]|m4[av]|wm[av]|wav|avi|mov|mpe?g|ogg|webm)$'

libreoffice_seconds: 240  # for one .doc or .ppt file

# Excel's built-in number formats. Those that follow the reader's region are given in the ISO form.
number_formats:
  1: '0'
  2: '0.00'
  3: '#,##0'
  4: '#,##0.00'
  5: '#,##0;(#,##0)'
  6: '#,##0;(#,##0)'
  7: '#,##0.00;(#,##0.00)'
  8: '#,##0.00;(#,##0.00)'
  9: '0%'
  10: '0.00%'
  11: '0.00E+00'
  12: '# ?/?'
  13: '# ??/??'
  14: &date 'yyyy-mm-dd'
  15: 'd-mmm-yy'
  16: 'd-mmm'
  17: 'mmm-yy'
  18: 'h:mm AM/PM'
  19: 'h:mm:ss AM/PM'
  20: 'h:mm'
  21: &time 'h:mm:ss'
  22: 'yyyy-mm-dd h:mm'
  27: *date
  28: *date
  29: *date
  30: *date
  31: *date
  32: *time
  33: *time
  34: *time
  35: *time
  36: *date
  37: '#,##0;(#,##0)'
  38: '#,##0;(#,##0)'
  39: '#,##0.00;(#,##0.00)'
  40: '#,##0.00;(#,##0.00)'
  41: '#,##0;(#,##0);-'
  42: '#,##0;(#,##0);-'
  43: '#,##0.00;(#,##0.00);-'
  44: '#,##0.00;(#,##0.00);-'
  45: 'mm:ss'
  46: '[h]:mm:ss'
  47: 'mm:ss.0'
  48: '##0.0E+0'
  50: *date
  51: *date
  52: *date
  53: *date
  54: *date
  55: *date
  56: *date
  57: *date
  58: *date

# The formats that Excel 2003's XML gives by name.
named_number_formats:
  General Number: General
  General Date: 'yyyy-mm-dd h:mm'
  Long Date: 'dddd, mmmm d, yyyy'
  Medium Date: 'd-mmm-yy'
  Short Date: *date
  Long Time: 'h:mm:ss AM/PM'
  Medium Time: 'h:mm AM/PM'
  Short Time: 'h:mm'
  Currency: '#,##0.00'
  Euro Currency: '€#,##0.00'
  Fixed: '0.00'
  Standard: '#,##0.00'
  Percent: '0.00%'
  Scientific: '0.00E+00'
  Yes/No: '"Yes";"Yes";"No"'
  True/False: '"True";"True";"False"'
  On/Off: '"On";"On";"Off"'

# Fonts that draw other characters in the slots of letters: slots, and what each shows.
symbol_fonts:
  Symbol:
    slots: 'ABCDEFGHIKLMNOPQRSTUWXYZabcdefghijklmnopqrstuwxyz"$-@£¥«¬®¯°±³´µ¶·¸¹º»ÆÇÈÌÎÑÒÓÔÕÖ×ÛÞåò¢²¾¼'
    shows: 'ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖαβχδεφγηιϕκλμνοπθρστυωξψζ∀∃−≅≤∞↔←→↓°±≥×∝∂•÷≠≡≈∅∩∪⊂∈∇®©™∏√⋅⇔⇒∑∫′″—…'
  Wingdings:
    slots: '(*JKLlnopqruvx§¨Øßàáâçèðûüýþ'
    shows: '☎✉☺😐☹●■□□❑❒◆❖☒▪☐➢←→↑↓←→⇨✗✓☒☑'
  Wingdings 2:
    slots: 'OPQRST£ÍÎÏÐ'
    shows: '✗✓☒☑☒☒☐××××'

# Paragraph styles, by their names in lower case, that say what a paragraph is.
styles:
  title: heading
  quote: quote
  intense quote: quote
  quotations: quote
  block text: quote
  code: code
  source code: code
  html preformatted: code
  preformatted text: code

# The numbers of character sets in RTF and in metafiles, and the encodings that they stand for.
charsets:
  0: cp1252
  2: latin-1
  77: mac_roman
  78: shift_jis
  79: euc_kr
  80: gb2312
  81: big5
  85: mac_greek
  86: mac_turkish
  88: mac_latin2
  89: mac_cyrillic
  128: cp932
  129: cp949
  130: johab
  134: gbk
  136: cp950
  161: cp1253
  162: cp1254
  163: cp1258
  177: cp1255
  178: cp1256
  186: cp1257
  204: cp1251
  222: cp874
  238: cp1250
  254: cp437
  255: cp850
