# The stages, in order. Each becomes one doit task.
#
#   per       what one piece of its work is: a file, a page, a document, or the whole corpus
#   function  what does the work
#   needs     the stages whose targets it reads
#   rules     the rule files that it reads, or single keys as file.key
#   code      its modules and packages under stages/, beside `shared_code`
#   packages  the libraries, and
#   programs  the modules of stages/programs, whose versions decide its output
#
# A change to any of these reruns the stage. A test checks `code` and `rules` against the source.

shared_code: [codec, errors, rulebook]

stages:
  convert:
    doc: Read each file into blocks; open archives and mail
    per: file
    function: stages.convert:convert
    rules: [formats, limits, layout, pdf, office, ocr.mode]
    code: [convert, document, layout, pictures, programs]
    packages: [beautifulsoup4, chardet, compressed-rtf, cssselect, inflate64, libarchive-c, lxml, markdownify,
               markitdown, msoffcrypto-tool, olefile, pi-heif, pillow, py7zr, pypdfium2, cryptography,
               tnefparse]
    programs: []

  ocr:
    doc: Read scanned pages and pictures
    per: page
    function: stages.ocr:read_picture
    needs: [convert]
    rules: [ocr, layout, limits]
    code: [ocr, document, layout, pictures, programs]
    packages: [pi-heif, pillow, pypdfium2, pytesseract]
    programs: [tesseract]

  bijoy:
    doc: Turn legacy Bijoy Bengali into Unicode
    per: document
    function: stages.bijoy:upgrade
    needs: [ocr]
    rules: [bijoy]
    code: [bijoy, document]

  # A user's own stages run here.

  segment:
    doc: Cut each document into chunks and sentences
    per: document
    function: stages.segment:segment
    needs: [bijoy]
    rules: [segment, languages]
    code: [segment, chunks, cleanup, document, text]

  extract:
    doc: Find names, concepts, relations and facts
    per: document
    function: stages.extract:extract
    needs: [segment]
    rules: [entities, relations, languages]
    code: [extract, chunks, text]
    packages: [pystemmer]

  graph:
    doc: Join the documents' entities into one graph, with themes
    per: corpus
    function: stages.graph:build_graph
    needs: [segment, extract]
    rules: [graph]
    code: [graph, extract, chunks, links, pile, text]
    packages: [graspologic-native, numpy]

  summarize:
    doc: Pick the synopsis and a summary for each theme
    per: corpus
    function: stages.summarize:summarize
    needs: [segment, extract, graph]
    rules: [summarize]
    code: [summarize, graph, extract, chunks, links, pile, text]
    packages: [numpy]

  index:
    doc: Build the search index
    per: corpus
    function: stages.index:build_index
    needs: [segment, extract, graph, summarize]
    rules: [recall, languages]
    code: [index, chunks, links, pile, text]
    packages: [numpy, pystemmer]
