# Rule keys that an earlier release had, each with the reason why it went. A configuration may still set
# them: they are ignored, with a warning. A key is written from its file down, and covers all below it.

formats.encodings: chardet now chooses the encoding of a text file
