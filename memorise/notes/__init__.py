"""Upkeep of an agent's Markdown notes.

    reading     entries, wording, clauses, dating, details, lexicon, tools
    comparing   matching, guards, embeddings, calibration
    keeping     places, notebook, opening, store, journal, swapping, merging, editing
    finding     indexing, cache, searching, naming, tagging, reports
    compacting  planning, compaction, proposals
    graduating  facts, ledger, citations, standing, tiers, secrets, candidates, promotion, curated, markers,
                sweeping, tidying, hook

The hook runs at the start of every session, so what it imports (entries, wording, notebook, store, places,
facts, ledger) keeps to the light parts of the standard library.
"""
