# How files are recognised, and which module of stages/convert reads each format.
#
# Content decides. The first format that matches wins, and what matches none is tried as text.
#
#   reader     a module with `read(data, reading)`
#   signature  a regular expression for the first bytes; \xNN is a byte
#   zip        names in a zip file, of which one is enough
#   mimetype   how the "mimetype" entry of a zip file starts
#   ole        streams at the top of an OLE compound file, of which one is enough
#   refuse     what to call a format that holds no text that can be read

extensible: [formats]

formats:
  docx: {reader: office.docx, zip: [word/document.xml, word/document2.xml]}
  pptx: {reader: office.pptx, zip: [ppt/presentation.xml]}
  xlsx: {reader: office.xlsx, zip: [xl/workbook.xml]}
  xlsb: {reader: office.xlsb, zip: [xl/workbook.bin]}
  odt: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.text}
  ods: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.spreadsheet}
  odp: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.presentation}
  odg: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.graphics}
  encrypted: {reader: office.encrypted, ole: [EncryptedPackage]}
  doc: {reader: office.legacy, ole: [WordDocument]}
  ppt: {reader: office.legacy, ole: [PowerPoint Document]}
  xls: {reader: office.xls, ole: [Workbook, Book]}
  rtf: {reader: office.rtf, signature: '(\xef\xbb\xbf)?\s*\{\\rtf'}
  pdf: {reader: pdf, signature: '(\xef\xbb\xbf)?\s*%PDF-'}
  png: {reader: image, signature: '\x89PNG\r\n'}
  jpeg: {reader: image, signature: '\xff\xd8\xff'}
  gif: {reader: image, signature: 'GIF8[79]a'}
  tiff: {reader: image, signature: 'II[*+]\x00|MM\x00[*+]'}
  bmp: {reader: image, signature: 'BM.{4}\x00{4}.{4}[\x0c-\x7c]\x00{3}'}
  webp: {reader: image, signature: 'RIFF.{4}WEBP'}
  heic: {reader: image, signature: '.{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)'}
  text: {reader: text.prose}

# Extensions that surely hold no text. Such files are skipped without being opened.
no_text: [mp3, wav, flac, ogg, m4a, mp4, mov, avi, mkv, webm, exe, dll, so, dylib, o, pyc, class, ttf, otf, woff, woff2]

# Files and folders that a digest leaves out, and counts. The patterns match one whole name, in any case.
withhold:
  hidden: true
  credential: true
hidden: [".*", "~$*", __MACOSX, __pycache__, thumbs.db, desktop.ini]
credential: [.env, .env.*, "*.env", "*.pem", "*.p12", "*.pfx", id_rsa, id_dsa, id_ecdsa, id_ed25519, .netrc]
