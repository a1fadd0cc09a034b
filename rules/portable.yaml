# Exports, differences and the map.

export:
  entity_notes: 2000   # the most widespread entities get a Markdown note; graph.json has them all
  listed: 50           # relations, neighbours and documents in one entity's note
  name_bytes: 100      # of one file or folder name
  path_bytes: 170      # of a note's path, which leaves room for the export's own under Windows' 260

diff:
  passages: 3          # shown from each side of a changed document; all are counted
  characters: 200      # of each

map:
  facts: 10            # kept for each entity
  neighbours: 12       # kept for each entity
  evidence: 1          # quotes kept for each relation
