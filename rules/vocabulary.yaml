# General knowledge that widens a question. Add your own field's terms with `same+`, `similar+` or `related+`.
# A line lists phrases with commas between them. In `a, b > c, d`, only a and b lead to c and d.

# Words that frame a question rather than name its subject. They count for little, and may be missing.
framing:
  - kind kinds type types sort name named called tell explain describe give show list find mention mentioned say
  - said says know known think likely possible possibly considered usually typically generally currently recently
  - example examples thing things way ways something anything anyone someone happen happened happens
  - answer question based using according following given assume calculate compute round rounded decimal places
  - information details provided shown respond response approximate roughly exactly relevant useful defined define
  - like get got need want besides regarding available exist exists

# Two ways to write one thing.
same:
  - fy, fiscal year, fiscal

# Words that often stand for each other.
similar:
  - buy, purchase, acquire

# What a passage on the subject is likely to hold.
related:
  - balance sheet > total assets, total liabilities
