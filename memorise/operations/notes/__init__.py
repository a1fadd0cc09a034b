"""The operations on an agent's notes, one for each subcommand of `memorise notes`.

All take `folder` (the notes), `config` (a memorise.yaml whose `rules:` override ours) and `now` (an ISO 8601
time to use instead of the clock). Those that write take `dry_run`.
"""
