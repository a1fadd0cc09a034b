"""The parts of a document's note, each worked out from its segments when it is asked for."""
