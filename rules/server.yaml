# The MCP server.

reply:
  characters: 3000          # the cap on a reply's JSON
  quoting_characters: 5000  # the same for replies that quote documents, with their citations
  error_characters: 1000

jobs:
  patience_seconds: 40    # a call returns by then and its work carries on; some clients give up after 60
  progress_seconds: 1     # between two progress notifications
  stop_seconds: 1.5       # how long cancelled work may take to wind down once the client has gone
  remembered: 3           # finished jobs whose outcome memory_status still has to tell

http:
  port: 8765
  shortest_token: 16
