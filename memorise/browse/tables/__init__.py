"""The tables of a memory's documents: finding and typing them, listing them, and SQL over them."""
