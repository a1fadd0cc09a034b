"""A memory outside its home: as notes, graph files, a file to import, and a map."""
