# How documents are cut into chunks.

longest_chunk: 3000     # characters; a longer block becomes several chunks, cut between sentences
longest_heading: 200    # a longer one is still a chunk, but is shortened in the heading paths
longest_header: 400     # the same for the header row that each row of a table carries

# A turn in a conversation starts with an optional time, a name (group 1) and a colon.
turn: '(?:\[?[\d:./, -]{4,22}(?:[AaPp][Mm])?\]?(?: -)? ?)?([^\W\da-z_][^\s:]{0,24}(?: [^\W\da-z_][^\s:]{0,24}){0,2})(?: \([^()]{1,30}\))?[:：]\s'
least_turns: 0.4        # the share of a document's blocks or lines that must be turns of recurring speakers

# In these formats, numbered clauses count as headings though they are typed as paragraphs. A PDF's reader finds its own.
typed_clauses: [text, markdown, docx, doc, odt, rtf, html]
