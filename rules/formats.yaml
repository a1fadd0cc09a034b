# How files are recognised, and which module of stages/convert reads each format.
# Content decides: the extension only says what content cannot, as between a table and prose.

extensible: [formats, text_formats, hints]

# Tried in order; the first match wins. What matches none is decoded and goes on to `text_formats`.
#
#   reader     a module with `read(data, reading)`
#   refuse     instead of a reader: what to call the file, and `remedy`: what to do about it
#   signature  a regular expression for the first bytes; \xNN is a byte
#   zip        names in a zip file, in lower case, of which one is enough
#   mimetype   how the "mimetype" entry of a zip file starts
#   ole        streams at the top of an OLE compound file, in lower case, of which one is enough
formats:
  docx: {reader: office.docx, zip: [word/document.xml]}
  pptx: {reader: office.pptx, zip: [ppt/presentation.xml]}
  xlsx: {reader: office.sheets.xlsx, zip: [xl/workbook.xml]}
  xlsb: {reader: office.sheets.xlsb, zip: [xl/workbook.bin]}
  odt: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.text}
  ods: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.spreadsheet}
  odp: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.presentation}
  odg: {reader: office.opendocument, mimetype: application/vnd.oasis.opendocument.graphics}
  epub: {reader: web.epub, mimetype: application/epub+zip}
  iwork:
    refuse: a Pages, Numbers or Keynote document
    remedy: Export it as PDF or in an Office format
    zip: [index/document.iwa]
  package:  # one of the above with unusual names inside, or cut short
    reader: office.zipped
    zip: [_rels/.rels, content.xml]
    signature: 'PK\x03\x04.{26}(\[Content_Types\]\.xml|_rels/|docProps/|word/|xl/|ppt/|mimetype.{0,40}application/vnd\.oasis)'
  slack_export: {reader: conversations.slack_export, zip: [channels.json, dms.json]}
  zip: {reader: archive.zip, signature: 'PK(\x03\x04|\x05\x06|\x07\x08|00PK)'}

  encrypted: {reader: office.encrypted, ole: [encryptedpackage]}
  doc: {reader: office.legacy, ole: [worddocument]}
  ppt: {reader: office.legacy, ole: [powerpoint document]}
  xls: {reader: office.sheets.xls, ole: [workbook, book], signature: '\x09[\x02\x04\x08][\x06\x08\x10]\x00..[\x05\x10\x00][\x00\x01]'}
  msg: {reader: mail.outlook, ole: [__properties_version1.0, __nameid_version1.0]}
  ole:
    refuse: a compound file that is not from Word, Excel, PowerPoint or Outlook
    remedy: Export it as PDF from the program that made it
    signature: '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'

  tar: {reader: archive.tar, signature: '.{257}ustar[\x00 ]|[^\x00].{98}\x00[0-7 ]{6,7}[\x00 ]{1,2}.{40}[0-7 ]{6}\x00 '}
  gzip: {reader: archive.compressed, signature: '\x1f\x8b\x08'}
  bzip2: {reader: archive.compressed, signature: 'BZh[1-9](1AY&SY|\x17rE8P\x90)'}
  xz: {reader: archive.compressed, signature: '\xfd7zXZ\x00|\x5d\x00\x00.\x00(\xff{8}|.{5}\x00{3})'}
  7z: {reader: archive.sevenzip, signature: '7z\xbc\xaf\x27\x1c'}
  rar: {reader: archive.native, signature: 'Rar!\x1a\x07'}
  cab: {reader: archive.native, signature: 'MSCF\x00{4}'}
  cpio: {reader: archive.native, signature: '07070[127][0-9A-Fa-f]{70}|\xc7\x71.{24}[ -~]+\x00'}
  ar: {reader: archive.native, signature: '!<arch>\n'}
  iso: {reader: archive.native, signature: '.{32769}CD001\x01'}
  zstd: {reader: archive.native, signature: '\x28\xb5\x2f\xfd'}
  lz4: {reader: archive.native, signature: '\x04\x22\x4d\x18'}
  lzip: {reader: archive.native, signature: 'LZIP\x01'}
  compress: {reader: archive.native, signature: '\x1f\x9d[\x09-\x10\x89-\x90]'}

  rtf: {reader: office.rtf, signature: '(\xef\xbb\xbf)?\s*\{\\rtf'}
  fodf:
    reader: office.opendocument
    signature: '(\xef\xbb\xbf)?\s*(<\?.*?\?>\s*|<!--.*?-->\s*)*+<office:document\s'
  wordml:
    reader: office.docx
    signature: '(\xef\xbb\xbf)?\s*(<\?.*?\?>\s*|<!--.*?-->\s*)*+<(w:wordDocument|pkg:package)\s'
  excelml:
    reader: office.sheets.excel_xml
    signature: '(\xef\xbb\xbf)?\s*(<\?.*?\?>\s*|<!--.*?-->\s*)*+<(ss:)?Workbook\s[^>]*office:spreadsheet'

  emf: {reader: office.metafile, signature: '\x01\x00{3}.{36} EMF'}
  wmf: {reader: office.metafile, signature: '\xd7\xcd\xc6\x9a|[\x01\x02]\x00\x09\x00\x00[\x01\x03]'}
  svm: {reader: office.metafile, signature: 'VCLMTF.\x00'}

  png: {reader: image, signature: '\x89PNG\r\n'}
  jpeg: {reader: image, signature: '\xff\xd8\xff'}
  jpeg2000: {reader: image, signature: '\x00\x00\x00\x0cjP  |\xff\x4f\xff\x51'}
  gif: {reader: image, signature: 'GIF8[79]a'}
  tiff: {reader: image, signature: 'II[*+]\x00|MM\x00[*+]'}
  bmp: {reader: image, signature: 'BM.{12}[\x0c-\x7c]\x00{3}'}
  pnm: {reader: image, signature: 'P[4-6]\s(#[^\n]*\n)*\d+\s\d+\s'}
  webp: {reader: image, signature: 'RIFF.{4}WEBP'}
  avif: {reader: image, signature: '.{4}ftypavi[fs]'}
  heic: {reader: image, signature: '.{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)'}

  mbox:
    reader: mail.mbox
    signature: '(\xef\xbb\xbf)?\s*From (\S* +[^\r\n]*\d:\d\d[^\r\n]*(\r*\n|\r)>?[!-9;-~]+[: ]|[ -]*\r?\n[\w-]+:[^\n]*\n([ \t][^\n]*\n)*[\w-]+:)'
  eml:
    reader: mail.mime
    # Header lines, one of which only mail has, or else a sender's address and one more of the usual.
    # Apple Mail puts the length first.
    signature: >-
      (?ix) (\xef\xbb\xbf)? \s*+ (\d+\ *\n)?
      (?: (?=(?:[\w.-]++:[^\r\n]*+\r?\n?(?:[\ \t][^\r\n]*+\r?\n?)*+)*?
             (?:mime-version:\ *1|message-id:\s*<|received:\s*(?:from|by|\()|return-path:|content-type:\ *multipart/))
        | (?=(?:[\w.-]++:[^\r\n]*+\r?\n?(?:[\ \t][^\r\n]*+\r?\n?)*+)*? from:[^\r\n]*@)
          (?=(?:[\w.-]++:[^\r\n]*+\r?\n?(?:[\ \t][^\r\n]*+\r?\n?)*+)*? (?:subject|to|date):) )
  tnef: {reader: mail.tnef, signature: '\x78\x9f\x3e\x22'}
  pst: {reader: mail.pst, signature: '!BDN'}

  # Some writers put other bytes before the header; the first object tells that from a mention in a text.
  pdf: {reader: pdf, signature: '(\xef\xbb\xbf)?\s*%PDF-|.{1,1024}?%PDF-\d\.\d\s+(%[^\r\n]*\s+)*\d+ \d+ obj'}

  media:
    refuse: audio or video
    remedy: Digest a transcript instead
    signature: '\x00.{3}(ftyp|moov|mdat)|ID3[\x02-\x04]|OggS\x00|fLaC[\x00\x80]|RIFF.{4}(WAVE|AVI )|\x1aE\xdf\xa3|FLV\x01|\xff[\xfb\xf3\xf2]|0&\xb2u'
  program:
    refuse: a program
    remedy: Nothing needs doing
    signature: '\x7fELF|MZ.[\x00\x01]|\xca\xfe\xba\xbe|[\xce\xcf]\xfa\xed\xfe|\x00asm'
  postscript:
    refuse: PostScript
    remedy: Convert it to PDF, as with ps2pdf
    signature: '%!PS|\xc5\xd0\xd3\xc6'
  map:
    refuse: a map that `memorise view` wrote
    remedy: Nothing needs doing
    signature: '<!doctype html>.{0,140}<meta name="generator" content="memorise">'
  sqlite:
    refuse: a database
    remedy: Export its tables as CSV
    signature: 'SQLite format 3\x00'

# Other names by which a configuration may call a reader.
reader_aliases:
  office.excel_xml: office.sheets.excel_xml
  office.xls: office.sheets.xls
  office.xlsb: office.sheets.xlsb
  office.xlsx: office.sheets.xlsx

# Tried in order, until a reader takes the text. A format is tried when its `starts` matches the first
# characters after any white space, when the extension gives its `hint`, or always if it has no `starts`
# and no `hint`. Its reader is a module with `read(text, reading) -> bool`, false for "not mine after all".
text_formats:
  feed: {reader: web.feed, starts: '(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(rss|feed)[\s>]'}
  enex: {reader: web.evernote, starts: '(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<en-export[\s>]'}
  html: {reader: web.html, starts: '<', hint: html}
  xml: {reader: text.xml, starts: '<'}
  vtt: {reader: conversations.captions, starts: 'WEBVTT\s'}
  srt: {reader: conversations.captions, starts: '\d+ *\n\d+:\d\d?:\d\d?[,.]\d+ *-->'}
  whatsapp: {reader: conversations.whatsapp, starts: '[\u200e\u200f]*\[?\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}[^\n\]]{5,24}(\]| [-–]) '}
  chatgpt: {reader: conversations.chatgpt, starts: '\[?\s*\{.*"mapping":\s*\{\s*"[^"]+":\s*\{\s*"(id|message|parent|children)"'}
  claude: {reader: conversations.claude, starts: '\[?\s*\{.*"chat_messages":\s*\['}
  claude_code: {reader: conversations.claude_code, starts: '\{("type": ?"(queue-operation|file-history-snapshot)"|.*"parentUuid":)'}
  slack: {reader: conversations.slack, starts: '\[\s*\{.*"ts":\s*"\d{9,10}\.\d{6}"'}
  notebook: {reader: web.notebook, starts: '\{'}
  json: {reader: text.json, starts: '(//[^\n]*\s*|/\*.*?\*/\s*)*+[\[{]'}
  cards: {reader: text.cards, starts: '(?i)BEGIN:(VCALENDAR|VCARD)\s'}
  code: {reader: text.code, starts: '#! ?/|<\?php', hint: code}
  csv: {reader: text.delimited}
  text: {reader: text.prose}

# The hint of each extension. Source code has "code" and its language.
hints:
  table: [csv, tsv, tab, psv]
  html: [html, htm, xhtml, shtml]
  code c: [c, h]
  code cpp: [cc, cpp, cxx, hh, hpp]
  code csharp: [cs]
  code css: [css, scss, less]
  code dart: [dart]
  code elixir: [ex, exs]
  code go: [go]
  code haskell: [hs]
  code hcl: [tf, hcl]
  code ini: [ini, cfg, conf, properties]
  code java: [java, gradle, groovy]
  code javascript: [js, mjs, cjs, jsx, vue, svelte]
  code julia: [jl]
  code kotlin: [kt, kts]
  code lua: [lua]
  code make: [mk, cmake]
  code perl: [pl, pm]
  code php: [php]
  code powershell: [ps1, bat, cmd]
  code protobuf: [proto]
  code python: [py, pyi]
  code r: [r]
  code ruby: [rb]
  code rust: [rs]
  code scala: [scala]
  code shell: [sh, bash, zsh, fish]
  code sql: [sql]
  code swift: [swift]
  code toml: [toml]
  code typescript: [ts, tsx]
  code yaml: [yaml, yml]
  code diff: [diff, patch]

# Files with these extensions are read by MarkItDown and its plugins, instead of by the readers above.
send_to_markitdown: []

# A file whose extension is neither here nor under `hints` is first offered to MarkItDown's plugins, if any
# are installed, since plugins mostly go by the extension.
own_extensions: [
  txt, text, log, md, markdown, rst, json, jsonl, ndjson, xml, ics, vcf, rss, atom, ipynb, epub, mht, mhtml,
  pdf, png, jpg, jpeg, jp2, gif, tif, tiff, bmp, webp, avif, heic, heif, svg, emf, wmf, svm,
  doc, docx, docm, ppt, pptx, pptm, xls, xlsx, xlsm, xlsb, odt, ods, odp, odg, rtf, eml, emlx, mbox, msg,
  pst, ost, enex, vtt, srt,
  zip, tar, gz, tgz, bz2, xz, 7z, rar, cab, cpio, iso, zst, lz4,
]

# Extensions that surely hold no text. Such files are skipped without being opened.
no_text: [
  aac, aif, aiff, amr, flac, m4a, mid, midi, mp3, oga, ogg, opus, wav, wma,
  3gp, avi, flv, m4v, mkv, mov, mp4, mpeg, mpg, ogv, webm, wmv,
  class, dll, dylib, exe, ko, msi, o, pyc, pyd, pyo, so, wasm,
  eot, otf, ttc, ttf, woff, woff2, icns, ico,
  dmg, qcow2, vdi, vhd, vhdx, vmdk,
  gguf, npy, npz, onnx, safetensors,
]

# Files and folders that a digest leaves out, and counts. A pattern matches one whole name, in any case.
withhold:
  hidden: true
  credential: true  # also a file whose content is a private key
hidden: [".*", "~$*", __MACOSX, __pycache__, $RECYCLE.BIN, thumbs.db, desktop.ini]
credential: [
  .env, .env.*, "*.env", .envrc, .netrc, _netrc, .npmrc, .pypirc, .pgpass, .htpasswd, .git-credentials,
  .ssh, .gnupg, .aws, id_rsa, id_dsa, id_ecdsa, id_ecdsa_sk, id_ed25519, id_ed25519_sk,
  "*.pem", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore", "*.kdbx", "*.keychain-db",
  credentials.json, "client_secret*.json", secrets.json, secrets.yaml, secrets.yml, secrets.toml,
  kubeconfig, "*.tfstate",
]

# The addresses of links to the web or to a mailbox follow their paragraph or cell, in brackets.
links:
  most: 3  # a paragraph with more links keeps none, or the addresses would drown its text; 0 keeps none at all
  longest: 150  # characters; a longer address is made for tracking, not for reading

# What in a mail is not the sender's new words. The lines that introduce an older mail are quotequail's to find.
mail:
  reply_subject: '(?i)(\[[^\]]*\] *)*(re|aw|sv|vs|antw|odp|res|rif|r|ynt|回复|答复)(\[\d+\])? ?[:：]'
  forward_subject: '(?i)(\[[^\]]*\] *)*\[?(fwd?|wg|tr|rv|enc|doorst|vb|转发) ?[:：]'
  forward_line: '(?i)forward|weitergeleitet|réexpédié|transféré|reenviado|doorgestuurd|vidarebefordrat|пересылаемое'
  # A signature starts at "-- " or at a farewell. After a farewell no sentence may follow, and never a postscript.
  farewell: >-
    (?ix) ( ((with\ )?(best|kind|kindest|warm|warmest)\ )?(regards|wishes) | (all\ the\ )?best | cheers
    | (many\ )?thanks((\ and|\ &)\ regards)? | thank\ you | (yours\ )?(sincerely|faithfully|truly)(\ yours)?
    | (mit\ freundlichen|viele|beste)\ grü(ß|ss)en? | (bien\ )?cordialement | (un\ )?saludos? | atentamente
    | met\ vriendelijke\ groet(en)? | cordiali\ saluti | atenciosamente | ধন্যবাদান্তে | শুভেচ্ছান্তে | বিনীত
    | sent\ from\ my(\ \w+){1,3} | get\ outlook\ for\ \w+(\ \S+)? ) [,.!]?
  sentence: '\?$|(\s[a-z]+\b.*){4}|\s[a-z]+\s\S+[.!]$|।'
  postscript: '(?i)p\.? ?p?\.?s\b|n\.?b\b|পুনশ্চ'
  signature_lines: 14  # at most
  # Folders at the top of an Outlook mailbox whose names start so are left out of its messages' paths.
  outlook_roots: ["Top of ", "Root - ", IPM_SUBTREE]

# How the cues of subtitles are joined into turns. Times are in seconds.
captions:
  turn: 30  # a turn this long ends with its sentence
  unfinished_turn: 60  # and one this long ends anyway, as automatic captions may have no full stops
  pause: 10  # a longer silence ends a turn
  rolling_share: 0.3  # where more of the cues repeat the one before, the repeats are dropped

# Classes of HTML elements that tell something even where the page's style sheet is not at hand.
web:
  struck_classes: [line-through, text-decoration-line-through, strike, strikeout, strikethrough, strike-through]
  task_lists: '(task|to-?do|check)-?list|task-?item'  # a pattern, found in the class of a list or of its item
  ticked_classes: [checked, is-checked, done, is-done, complete, completed, checkbox-on]

# When the next line of a text continues the paragraph, rather than standing on its own.
wrapping:
  narrowest: 20  # a shorter line was not wrapped, even if the next starts in lower case
  usual: 50  # a line that would have held the next word within this width was ended on purpose
  widest: 135  # beside a longer line nothing was wrapped, and a line that ends a sentence ends a paragraph
  slack: 25  # so does one that falls this far short of its longest neighbour
