# The stages, in order. Each becomes one doit task.
#
#   per       what one piece of its work is: a file, a page, a document, or the whole corpus
#   function  what does the work
#   takes     what that function is given, if not the document: its segments
#   merge     for a stage that works per page: what puts the pages' results into their document
#   needs     the stages whose targets it reads
#   rules     rule files that it reads other than as `rules["name"]`, which is found in its code
#   keyed_on  for a stage that works per page: the programs that, with its own rule file, decide a page's text
#   revision  raise this when its code reads pages so much better that all are worth reading again
#
# A stage's modules, libraries and programs are found from its imports. A change to any of them, or to its
# rules, reruns the stage; for a file, only a change to the readers that were tried on it.

# The packages behind an imported name, where that is not the package's own name. A test checks this.
libraries:
  msgspec: []  # these three only carry data, in formats that their versions do not change
  psutil: []
  yaml: []
  libarchive: [libarchive-c]
  markdown_it: [markdown-it-py]
  markitdown: [markitdown, beautifulsoup4, markdownify, mammoth, openpyxl, pandas, pdfminer-six, pdfplumber, python-pptx]
  msoffcrypto: [msoffcrypto-tool]
  PIL: [pillow]
  pypff: [libpff-python]
  Stemmer: [pystemmer]
  webvtt: [webvtt-py]

own_stages_before: segment  # where a user's own stages run
searchable_after: index  # the text is published here, before the later stages run

stages:
  convert:
    doc: Read each file into blocks; open archives and mail
    per: file
    function: stages.convert:convert

  ocr:
    doc: Read scanned pages and pictures
    per: page
    function: stages.ocr:read_picture
    merge: stages.ocr:merge
    needs: [convert]
    keyed_on: [tesseract]
    revision: 2

  bijoy:
    doc: Turn legacy Bijoy Bengali into Unicode
    per: document
    function: stages.bijoy:upgrade
    needs: [ocr]

  segment:
    doc: Cut each document into chunks and sentences
    per: document
    function: stages.segment:segment
    needs: [bijoy]

  index:
    doc: Build the search index
    per: corpus
    function: stages.index:build_index
    needs: [segment]
    rules: [bengali, languages, recall, vocabulary, glossaries/accounting, glossaries/contracts, glossaries/privacy]

  extract:
    doc: Find names, concepts, relations and facts
    per: document
    function: stages.extract:extract
    takes: segments
    needs: [segment]

  graph:
    doc: Join the documents' entities into one graph, with themes
    per: corpus
    function: stages.graph:build_graph
    needs: [segment, index, extract]

  summarize:
    doc: Pick the synopsis and a summary for each theme
    per: corpus
    function: stages.summarize:summarize
    needs: [segment, index, extract, graph]
