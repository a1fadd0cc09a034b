# The MCP server.

# The caps on a reply, in characters. Those of digest and recall add up to less than 6,000.
reply:
  characters: 3000
  quoting_characters: 4800  # where it quotes documents, with their citations
  browsing_characters: 8000 # where it is one page of a list
  per_budget: 3             # a call with a `budget` may have so many times that, for the citations,
  budgeted_characters: 24000  # up to this
  work_characters: 1100     # where it tells of a digest, a conversion or an export
  error_characters: 1000

jobs:
  patience_seconds: 40    # a call returns by then and its work carries on; some clients give up after 60
  progress_seconds: 1     # between two progress notifications
  stop_seconds: 1.5       # how long cancelled work may take to wind down once the client has gone
  remembered: 3           # finished jobs whose outcome memory_status still has to tell

http:
  port: 8765
  shortest_token: 16
