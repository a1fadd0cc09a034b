# How `tables` and `sql` read a table. Currencies, scales such as "million" and `day_first` are in entities.yaml.

decimal_comma: false   # whether 1,200 is 1.2, where nothing in its table settles that
typed_share: 0.5       # a column is of numbers, or of dates, if more than this share of its entries are
longest_number: 15     # digits; a longer run is an identifier, which arithmetic would round

nothing: ["", "-", "--", "---", "–", "—", "−", "‒", "―"]  # NULL, like an empty cell
# NULL too, and reported. They do not count against a column's type.
unknown: ["?", n/a, n.a., na, nan, nm, n/m, nil, none, "null", tba, tbc, tbd, unknown, "..", "...", "…", "*",
          "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"]

# What may follow a number.
units: [mm, cm, m, km, ft, mi, m², km², m2, km2, m³, ha, acres, mg, g, kg, t, lb, lbs, oz, ml, l, L, ns, us, µs, ms, s, min,
        h, hours, days, weeks, months, years, W, kW, MW, kWh, MWh, V, mV, mA, Hz, kHz, MHz, GHz, kB, KB, MB, GB, TB, KiB,
        MiB, GiB, °, °C, °F, km/h, mph, pcs, bps, ‰]
# What may stand on either side of one, as may any currency sign and the currencies of entities.yaml.
currencies: [R$, HK$, NZ$, S$, kr, zł, Kč, SEK, NOK, DKK, PLN, CZK, HUF, NZD, SGD,
             HKD, MXN, BRL, ZAR, KRW, RUB, TRY, AED, SAR, PKR, IDR]

totals:
  words: [total, totals, subtotal, sub-total, sub total, grand total, sum, summe, gesamt, insgesamt, zwischensumme,
          gesamtsumme, totale, totaal, totaux, sous-total, suma, итого, всего, মোট, সর্বমোট, উপমোট, 合计, 总计, 小计, 合計, 小計]
  rounding: 0.005      # a first or last row within this share of the others' sum may be their total

caption:
  longest: 160         # characters
  look_back: 4         # paragraphs above a table, in which its title and unit are sought
  after_unit: '(?: of (?-i:[A-Z]{3})\b)?(?:,? except[^()|\n]{0,60}\w)?'  # what is kept behind segment.captions.unit
  introduces: '(?i)\b(?:tables?|follow(?:s|ing)|below)\b'  # a full sentence without this is no caption
  continued: '(?i)\bcont(?:inued|[''’]?d)\b'

name: 24               # characters of a file's name that stand in its tables' names
cached_from: 2000      # rows; a smaller table is typed anew for each query

query:
  seconds: 10
  megabytes: 512
  rows: 50             # in a reply, unless a limit is given
  reply: 8000          # characters of rows in a reply,
  longest_reply: 200000  # and when a limit is given
  cell: 1000           # characters
  examples: 3          # of cells or rows, in a warning
