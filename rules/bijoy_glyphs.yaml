# What each cp1252 slot draws in a Bijoy font such as SutonnyMJ. Slots not listed stay as they are.

# Digits and punctuation.
standalone: {
  '$': '৳', '0': '০', '1': '১', '2': '২', '3': '৩', '4': '৪', '5': '৫', '6': '৬',
  '7': '৭', '8': '৮', '9': '৯', '\': '॥', '|': '।', 'Ñ': '—', 'Ò': '“', 'Ó': '”',
  'Ô': '‘', 'Õ': '’',
}

# Independent vowels and khanda ta, which join nothing. আ is typed as অ and া.
vowels: {
  'A': অ, 'B': ই, 'C': ঈ, 'D': উ, 'E': ঊ, 'F': ঋ, 'G': এ, 'H': ঐ,
  'I': ও, 'J': ঔ, 'r': ৎ,
}

# Consonants and whole conjuncts. A few carry their vowel sign.
letters: {
  'K': ক, 'L': খ, 'M': গ, 'N': ঘ, 'O': ঙ, 'P': চ, 'Q': ছ, 'R': জ,
  'S': ঝ, 'T': ঞ, 'U': ট, 'V': ঠ, 'W': ড, 'X': ঢ, 'Y': ণ, 'Z': ত,
  '_': থ, '`': দ, 'a': ধ, 'b': ন, 'c': প, 'd': ফ, 'e': ব, 'f': ভ,
  'g': ম, 'h': য, 'i': র, 'j': ল, 'k': শ, 'l': ষ, 'm': স, 'n': হ,
  'o': ড়, 'p': ঢ়, 'q': য়, '°': ক্ক, '±': ক্ট, '²': ক্ষ্ম, '³': ক্ত,
  '´': ক্ম, 'µ': ক্র, '¶': ক্ষ, '·': ক্স, '¸': গু, '¹': গ্গ, 'º': গ্দ, '»': গ্ধ,
  '¼': ঙ্ক, '½': ঙ্গ, '¾': জ্জ, 'À': জ্ঝ, 'Á': জ্ঞ, 'Â': ঞ্চ, 'Ã': ঞ্ছ, 'Ä': ঞ্জ,
  'Å': ঞ্ঝ, 'Æ': ট্ট, 'Ç': ড্ড, 'È': ণ্ট, 'É': ণ্ঠ, 'Ê': ণ্ড, 'Ë': ত্ত, 'Ì': ত্থ,
  'Î': ত্র, 'Ï': দ্দ, 'Ð': ণ্ড, '×': দ্ধ, 'Ø': দ্ব, 'Ù': দ্ম, 'Ú': ন্ঠ, 'Û': ন্ড,
  'Ü': ন্ধ, 'Ý': ন্স, 'Þ': প্ট, 'ß': প্ত, 'à': প্প, 'á': প্স, 'â': ব্জ, 'ã': ব্দ,
  'ä': ব্ধ, 'å': ভ্র, 'ç': ম্ফ, 'é': ল্ক, 'ê': ল্গ, 'ë': ল্ট, 'ì': ল্ড, 'í': ল্প,
  'î': ল্ফ, 'ï': শু, 'ð': শ্চ, 'ñ': শ্ছ, 'ò': ষ্ণ, 'ó': ষ্ট, 'ô': ষ্ঠ, 'õ': ষ্ফ,
  'ö': স্খ, '÷': স্ট, 'ù': স্ফ, 'û': হু, 'ü': হৃ, 'ý': হ্ন, 'þ': হ্ম, 'ÿ': ক্ষ,
}

# Drawn above or before the letter that they join.
first_halves: {
  '˜': দ্, '™': দ্, 'š': ন্, '›': ন্, '¤': ম্, '®': ষ্,
  '¯': স্,
}

# Drawn below or after the letter that they join; the phalas are among them.
second_halves: {
  '^': ্ব, '‹': ্ক, 'Œ': ্ক্র, 'œ': ্ন, 'Ÿ': ্ব,
  '¡': ্ব, '¢': ্ভ, '£': ্ভ্র, '¥': ্ম, '¦': ্ব, '§': ্ম, '¨': ্য, 'ª': ্র,
  '«': ্র, '¬': ্ল, "\xAD": ্ল, '¿': ্ত্র, 'Í': ্ত, 'Ö': ্র, 'è': ্ণ, 'ø': ্ল,
  'ú': ্প,
}

# Vowel signs typed before their cluster.
signs_before: {
  'w': ি, '†': ে, '‡': ে, 'ˆ': ৈ, '‰': ৈ,
}

# Vowel signs and nasal marks typed after their cluster.
signs_after: {
  's': ং, 't': ঃ, 'u': ঁ, 'v': া, 'x': ী, 'y': ু, 'z': ু, '~': ূ,
  '‚': ূ, 'ƒ': ূ, '„': ৃ, 'Š': ৗ, 'æ': ু,
}

reph: '©'
hasanta: '&'

# What PDF extractors and word processors put in a slot's place.
aliases: {
  "\u03BC": 'µ', "\u2212": "\xAD", "\u2219": '·', "\u02C9": '¯', "\u2010": '-', "\uFB01": fi, "\uFB02": fl,
  "\u2023": '‰', "\u2024": 'Š', "\u2025": '‹', "\u0308": '¨',
}

# Slots whose meaning depends on their neighbours, rewritten in this order as slots that have only one.
# `after` and `before` are regular expressions, in which <first>, <letter> (a consonant), <second>, <pre>,
# <post> and <any> stand for the groups above. `not_after` is the opposite of `after`.
contexts:
  # Word 2007 gives ৈ the code of the upper ঙ. Before anything else it is a bullet.
  - {slot: '•', before: '[¶ÿLN]|[KMg](?!<any>)', means: 'O&'}
  - {slot: '•', after: '<any>', before: '[KMg]', means: 'O&'}
  - {slot: '•', before: '(?:<first>|<letter>)(?!<second>?<post>)', means: 'ˆ'}
  # Parts of letters, which are AutoCorrect's quotes and dashes where they have nothing to join.
  - {slot: '‘', after: '<first>', means: 'Zz'}
  - {slot: '’', after: '<first>', means: '_'}
  - {slot: '—', after: '<first>', means: 'Z'}
  - {slot: '”', before: '[PQT¡]', means: 'P&'}
  - {slot: '“', after: '<letter>|<second>', means: 'z'}
  - {slot: '–', after: '<letter>|<second>', before: '(?!\d)', means: 'z'}
  - {slot: '…', after: '<letter>|<second>|©', before: '(?![….]{2}|…)', means: '„'}
  # The Bijoy 2000 fonts drew other shapes here. Those are meant where the newer one has nothing to join.
  - {slot: 'Í', not_after: '<first>', means: 'Z¥'}
  - {slot: 'æ', not_after: '[iÎªÖ«åµ¿£Œø¬\xAD]', means: 'gœ'}
  - {slot: 'ø', not_after: '<first>|<letter>|[&ú‹]', means: 'mœ'}
  - {slot: 'ÿ', after: '(?<!<any>)L', means: 'o&M'}
  - {slot: 'Ð', not_after: '<any>', means: '-'}
  # The lower ন and ণ look alike, so the letter above decides.
  - {slot: 'è', not_after: '[¶ÿYnl®]', means: 'œ'}
  - {slot: 'œ', after: '[¶ÿYnl®]', means: 'è'}
  # The visarga also serves as a colon.
  - {slot: 't', not_after: '<any>', means: ':'}
