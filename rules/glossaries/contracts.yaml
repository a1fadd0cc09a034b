# Contracts: what people call a clause, and the words that drafters use. The lists are written as in vocabulary.yaml.

# A document is of this field if these are common among its words.
marks: [agreement party shall hereby herein hereof hereunder thereof clause pursuant]

same:
  - ip, intellectual property
  - sla, service level agreement
  - sow, statement of work
  - msa, master services agreement
  - rofr, right of first refusal
  - mfn, most favored nation, most favoured nation
  - licence, license

similar:
  - contract > agreement
  - counterparty > other party
  - cancel, exit > terminate
  - transfer, assign
  - consent, approval, permission
  - breach, default, violation
  - guarantee, warranty
  - indemnify, indemnity, hold harmless
  - secret, confidential, proprietary
  - audit, inspect, examine
  - cap, limit, exceed, maximum
  - minimum > at least, not less than
  - restrict, prohibit, forbid > shall not, may not, will not
  - poach, solicit, entice, induce
  - compete, competitor, competitive
  - exclusive, sole
  - own, ownership > title, property of, vest
  - penalty, liquidated damages
  - dispute, arbitration, controversy
  - amend, modify, vary
  - signed, executed, entered into
  - affiliate, subsidiary
  - disparage, defame, derogatory
  - perpetual, irrevocable

related:
  - liability cap, cap on liability, limitation of liability > in no event, aggregate liability, consequential, liable
  - change of control, takeover > merger, substantially all, voting
  - force majeure, act of god > beyond its reasonable control, flood, strike
  - without cause, for convenience > terminate this agreement, any reason, written notice
  - assignment > prior written consent, successors
  - audit > books, records, business hours
  - insurance > coverage, insured, per occurrence
  - warranty > warrants, defects, merchantability
  - after termination, post-termination > survive, upon termination
  - insolvency, bankruptcy > receiver, creditors, liquidation
  - severability > invalid, unenforceable
