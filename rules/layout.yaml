# How positioned text, from a PDF or from OCR, becomes columns, paragraphs, headings and tables.
# Distances are in ems: multiples of the size of the type.

space: 0.17  # a wider gap between two runs of text is a space
piece_gap: 0.85  # a wider gap may part two cells or two columns
same_line: 0.5  # baselines closer than this are one line

column_width: 9  # the narrowest column of prose
column_lines: 3  # the fewest lines of prose that make a column

paragraph_gap: 1.25  # times the usual distance between lines; more starts a paragraph
indent: 0.8  # a first line set in by this much starts a paragraph

cell_gap: 1.4  # a table without rules or figures has gaps at least this wide
row_gap: 3.6  # rows further apart are in different tables
header_lines: 8  # the most lines in the header of a table
longest_cell: 2500  # characters; a ruled box with more is a frame around text

heading_size: 1.14  # times the size of the body text; smaller headings must be bold
heading_characters: 160
note_size: 0.92  # times the size of the body text; footnotes are smaller

# Words that stand before the number of a section. An earlier one holds a later one.
section_words: [exhibit, schedule, appendix, annex, attachment, title, part, chapter, article, item, note, section, clause]
attachment_words: [exhibit, schedule, appendix, annex, attachment]  # at the top of a page, these end all sections
clause_words: [chapter, article, section, clause]  # 5.1 is a part of the fifth of these
spelt_numbers: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
  fifteen, sixteen, seventeen, eighteen, nineteen, twenty]
sentence_words: [shall, must, means, is, are, was, were, has, agrees, hereby]  # a clause's title has none of these
caption_labels: '(?i)(table|figure|fig\.) [A-Z]{0,2}[\d.–-]+[.:]'  # these are no cells, however far from their text
run_in_headings: '(?:Abstract|ABSTRACT)(?= ?[.:—–] ?[^a-z]| [A-Z])'  # headings at the start of any paragraph

furniture_margin: 0.14  # running headers and footers stand in this share of the page's top and bottom
furniture_lines: 4  # the most lines in one of them
furniture_pages: 3  # they recur on this many pages, or on both of two
# A number after these words is no page number, although it may go up by one from page to page.
numbered_things: '(?i)(\b(invoice|order|receipt|ticket|case|note|question|exercise|problem|lesson|step|week|day|exhibit|schedule|appendix|annex|article|section|chapter|table|figure|item|(?<!page )(no|nr|number))\.?:? ?|#)$'

bullets: "•●○◦▪■□▫◆◇♦❖►▶▸➢➤➔→✓✔‣⁃∙·*–-"
boxes: "☐☑☒□❏❐❑❒◻✓✔✗✘⌧⊠"  # these start an item too, but say something, and so stay in its text
currencies: "$€£¥₹৳₩"
