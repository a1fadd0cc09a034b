"""Reading a note as entries, with their dates and ids, and editing it byte for byte."""
