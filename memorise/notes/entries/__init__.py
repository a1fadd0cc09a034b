"""Reading a note as entries, and editing it byte for byte."""
