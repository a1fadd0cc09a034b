# When text counts as Bijoy, the legacy encoding of Bengali.

# auto: by font and by content. force: everything. off: nothing.
mode: auto
