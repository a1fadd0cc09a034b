# The stages, in order. Each becomes one doit task.
#
#   per       what one piece of its work is: a file, a page, a document, or the whole corpus
#   function  what does the work
#   takes     what that function is given, if not the document: its segments
#   merge     for a stage that works per page: what puts the pages' results into their document
#   mapped    whether recall maps its large artifacts from disk instead of reading them
#   needs     the stages whose targets it reads
#   rules     the rule files that it reads, or single keys as file.key
#   code      its modules and packages under stages/, beside `shared_code`
#   packages  the libraries, and
#   programs  the modules of stages/common/programs, whose versions decide its output
#
# A change to its function, rules, code, packages or programs reruns a stage.
# A test checks `code` and `rules` against the source.

shared_code: [common/__init__, common/codec, common/errors, common/mail, common/rulebook]

own_stages_before: segment  # where a user's own stages run

stages:
  convert:
    doc: Read each file into blocks; open archives and mail
    per: file
    function: stages.convert:convert
    rules: [formats, layout, limits, ocr.mode, office, pdf]
    code: [convert, common/text/commonmark, common/document, common/layout, common/pictures, common/programs/__init__, common/programs/libarchive, common/programs/libreoffice,
           common/programs/markitdown_plugins, common/tables,
           common/text/__init__, common/text/decoding]
    packages: [beautifulsoup4, chardet, compressed-rtf, cryptography, cssselect, inflate64, libarchive-c,
               lxml, markdown-it-py, markdownify, markitdown, msoffcrypto-tool, olefile, pi-heif, pillow, py7zr, pypdfium2,
               asn1crypto, libpff-python, quotequail, webvtt-py, python-calamine, tnefparse, xlrd,
               mammoth, openpyxl, pandas, pdfminer-six, pdfplumber, python-pptx]  # MarkItDown's optional ones
    programs: [libarchive, libreoffice, markitdown_plugins]

  ocr:
    doc: Read scanned pages and pictures
    per: page
    function: stages.ocr:read_picture
    merge: stages.ocr:merge
    needs: [convert]
    rules: [layout, limits, ocr]
    code: [ocr, common/document, common/layout, common/pictures, common/programs/__init__, common/programs/tesseract]
    packages: [lxml, pi-heif, pillow, pypdfium2, pytesseract]
    programs: [tesseract]

  bijoy:
    doc: Turn legacy Bijoy Bengali into Unicode
    per: document
    function: stages.bijoy:upgrade
    needs: [ocr]
    rules: [bijoy, bijoy_glyphs, bijoy_words]
    code: [bijoy, common/document]

  segment:
    doc: Cut each document into chunks and sentences
    per: document
    function: stages.segment:segment
    mapped: true
    needs: [bijoy]
    rules: [bengali, languages, segment]
    code: [segment, common/chunks, common/cleanup, common/document, common/text/__init__, common/text/bengali, common/text/languages, common/text/sentences,
           common/text/words]
    packages: [pystemmer]

  index:
    doc: Build the search index
    per: corpus
    function: stages.index:build_index
    needs: [segment]
    rules: [bengali, languages, recall, vocabulary]
    code: [index, common/chunks, common/corpus, common/text/__init__, common/text/bengali, common/text/dates, common/text/languages, common/text/words]
    packages: [numpy, pystemmer]

  extract:
    doc: Find names, concepts, relations and facts
    per: document
    function: stages.extract:extract
    takes: segments
    needs: [segment]
    rules: [bengali, english, entities, entities_bengali, languages, names, relations]
    code: [extract, common/chunks, common/text/__init__, common/text/bengali, common/text/dates, common/text/languages, common/text/words]
    packages: [pystemmer]

  graph:
    doc: Join the documents' entities into one graph, with themes
    per: corpus
    function: stages.graph:build_graph
    needs: [segment, index, extract]
    rules: [bengali, english, entities, graph, names]
    code: [graph, index/__init__, index/tables, common/chunks, extract/lexicon, extract/model, common/links, common/corpus, common/text/__init__, common/text/bengali,
           common/text/words]
    packages: [graspologic-native, numpy]

  summarize:
    doc: Pick the synopsis and a summary for each theme
    per: corpus
    function: stages.summarize:summarize
    needs: [segment, extract, graph]
    rules: [bengali, english, entities, names, summarize]
    code: [summarize, common/chunks, extract/lexicon, extract/model, graph/files, graph/model, graph/network,
           graph/tables, common/links, common/corpus, common/text/__init__, common/text/bengali, common/text/dates, common/text/words]
    packages: [numpy]
