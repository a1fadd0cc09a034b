"""Upkeep of an agent's Markdown notes.

    reading     entries, dating, wording, details, matching, guards, embeddings
    keeping     notebook, opening, store, journal, swapping, merging, editing
    finding     indexing, searching, tagging, health
    compacting  compaction, proposals
    graduating  places, facts, ledger, citations, confidence, tiers, secrets, curated, promotion, sweeping
    around it   tidying, calibration, hook

The hook runs at the start of every session, so what it imports (entries, wording, notebook, store, places,
facts, ledger) keeps to the light parts of the standard library.
"""
