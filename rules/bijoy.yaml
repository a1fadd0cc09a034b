# When text counts as Bijoy, the legacy encoding of Bengali. The glyphs are in bijoy_glyphs.yaml.

# auto: by font and by content. force: everything. "off" (in quotes, or YAML reads it as false): nothing.
mode: auto

# Regular expressions, searched for in a font's name without regard to case.
fonts:
  # SutonnyMJ and its kin, also as ABCDEF+SutonnyMJ-Bold. SutonnyOMJ is Unicode, and so is Kalpurush without ANSI.
  bijoy:
    - '[a-z]{3}[ _-]?(?<!(?-i:O))(?<!sutonnyo)MJ(?![a-z])'
    - '[a-z]{3}(?<!(?-i:O))MJ(?:bold|italic|regular|normal|oblique)'
    - 'sutonny(?![ _-]?o?mj|.*uni)'
    - '(?:kalpurush|rupali|lipi|charu|bangla|bornomala|ekushey|^li ).*ansi'
  # Legacy layouts that need other tables. Their text is reported and left as it is.
  other_layouts:
    Boishakhi: 'b[oa]ishakh?i'
    Proshika: 'proshika|adarsha ?lipi ?(?:exp|con|normal)'
    Lekhoni: 'lekh[oa]ni'

# The same layouts where no font names them: regular expressions, each of which must match
# in `other_layout_least_signs` different ways. Proshika has ি at ¢ and া at ¡.
other_layout_signs:
  Proshika: ['¢(?<!\S¢)[A-Za-z][A-Za-z¡]', '¡(?<=([A-Za-z])¡)']
other_layout_least_signs: 6

# Each word is scored by how much likelier it is as Bijoy than as anything else, in natural log units.
content:
  # Only a line with one of these can prove a document to be Bijoy. Each begins with a plain character,
  # which lets the search run through English at the speed of memory.
  hints:
    - 'v(?<=[A-Z_`bghjq¨Ö]v)(?![aeo])'
    - 'v(?<=[ceikmn]v)(?:[BIKMPQRZ`gqw|]|[bij](?![a-z]))'
    - 'w[KLMNPQRUVWZ`](?![a-u]{2})'
    - 'Ges\b'
    - '†[A-Za-z`_¯]'
    - '‡[A-Za-z`_¯]'
    - 'ˆ[A-Za-z`_¯]'
    - 'Ö(?<=[cM]Ö)'
    - '¨(?<=[A-Za-z`_]¨)'
  # A stretch of different words must score this much, or `short_proof` if it is most of the document.
  proof: 30
  short_proof: 9
  # No one word counts for more than this either way.
  word_limit: 12
  # The price of changing language in mid-line.
  switch: 2.5
  # A font or column with this share of Bijoy is Bijoy throughout, in its bare numbers too.
  throughout: 0.9

# In a Bijoy font, a stretch of words is left as English only if it scores this much against Bijoy.
font_overruled: 11

# What stays as it is among Bijoy words. In a Bijoy font, only addresses do.
protected:
  - '(?:https?|ftp)://[!-{}~]+|www\.[!-{}~]+'
  - '[A-Za-z0-9][\w.+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+'
  - '[A-Za-z0-9][A-Za-z0-9_./-]{0,80}\.(?:com|org|net|edu|gov|bd|pdf|docx?|xlsx?|pptx?|txt|html?|csv|jpg|png|exe|py)\b'
  - '[±~]?[0-9][0-9.,]{0,15} ?(?:[kmµμ]g|[kcmnµμ]m|m[lL]|[KMGT]B|[kMG]?Hz|[kM]Wh?|kV|°[CF]|ppm|dpi|rpm|ft|[ap]\.?m|[AP]M)(?![^\s.,;:)/|])'
  - '[0-9]+(?:st|nd|rd|th)\b'
  - '(?=[A-Za-z+/]{0,20}[0-9]{1,3}[A-Za-z+/]{1,20}[0-9])[A-Za-z0-9+/]{32,}={0,2}'   # base64 and hashes
  - '```'
