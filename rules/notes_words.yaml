# The words by which `memorise notes` tells a rewording from a change of meaning.
# Each line of a list holds any number of words, with spaces between them.

negations:
  - not no never none nobody nothing nowhere neither without cannot cant dont doesnt didnt wont isnt avoid
  - nicht kein keine keinen nie niemals ohne pas jamais aucun sans nunca sin nada ningún não sem non mai senza
  - не нет ни никогда без না নয় নেই নি ছাড়া नहीं मत
negating_characters: 不没沒无無未非别勿禁   # and, in Japanese and Korean:
negating_endings: [ない, ません, 않, 없]

# A word with one of these before it is that word's opposite: "disable", "unsafe".
negating_prefixes: [un, in, im, dis, de, non, ir, il]

# Commas separate the groups; a slash parts two sides that exclude each other.
opposites:
  - always/sometimes rarely seldom, all every/some few, must required mandatory/optional may
  - before/after, on/off, up/down, into inside indoors/outside outdoors, in/out, above over/below under
  - more most/less least fewer, max maximum/min minimum, first/last, start begin/stop end finish
  - enable/disable, allow permit accept approve/deny reject refuse block forbid, add/remove delete drop
  - include/exclude, import/export, input/output, read/write, push/pull, upload/download, send/receive
  - open/close shut, true yes/false, pass succeed success work/fail failure break, win/lose, buy/sell
  - increase rise raise gain grow/decrease fall drop reduce lower decline shrink, upgrade/downgrade
  - high/low, big large huge/small little tiny, long tall/short, fast quick/slow, early/late, new young/old
  - good better best/bad worse worst, easy/hard difficult, strong/weak, hot warm/cold, full/empty, wet/dry
  - left/right, top/bottom, front/back behind, north/south, east/west, near/far, light bright/dark
  - public/private, local/remote, internal/external, client/server, sync synchronous/async asynchronous
  - staging development/production, manual/automatic, ascending/descending, same/different, day/night
  - man boy male/woman girl female, he/she, sit/stand, done complete/pending, present/absent missing
  - black/white/red/green/blue/yellow/brown, tab/space
  - millisecond ms/second/minute/hour/day daily/week weekly/month monthly/year yearly, kb/mb/gb/tb
  - monday/tuesday/wednesday/thursday/friday/saturday/sunday

numbers: {
  zero: 0, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
  twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90, twice: 2,
  hundred: 100, thousand: 1000, million: 1000000, billion: 1000000000,
}

# Beside those of languages.yaml. A sentence is merged only where its end is beyond doubt, so these count
# even though they sometimes do end one.
abbreviations:
  - etc inc ltd co corp llc plc incl excl esp max min misc resp avg univ calif fla colo mass conn

# A sentence that opens with one of these points back at another, and means nothing alone.
anaphors:
  - it its this that these those they them their he she his her then so also but and or otherwise instead
  - however therefore thus there here both either neither same such else yes no

# An entry that opens with one of these is about the entry before it, and is never parted from that.
pronouns: [it its they their this that these those he his she her then same]

# Words that only say that something was noted, so that an entry loses nothing with them.
reporting:
  - note notes noted notable check checked found spotted saw seen captured update updates watch reminder fyi
  - again still confirmed wrote written research cron todo

# Patterns for an entry that books money or goods. Each one happened, so the same words are no repeat.
transactions:
  - '^(\d\d?:\d\d\W+)?((i|we) )?(paid|bought|sold|spent|refunded|charged|invoiced|billed|transferred|withdrew|deposited|lent|borrowed|ordered|donated|reimbursed)\b'
  - '^(\d\d?:\d\d\W+)?((i|we) )?(sent|received|gave|got|payment|refund|expense)\b.{0,60}([$€£¥₹৳] ?\d|\d ?(usd|eur|gbp|dollars?|euros?|taka)\b)'

titles: [mr mrs ms dr prof inc corp ltd]   # capitalised, but no names

# A heading that holds only a date and these words says nothing about what stands under it.
diary_words:
  - memory memories log daily day note notes journal diary session utc
  - monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun

# The endings by which a bare word is known to be a file.
file_endings:
  - py pyi js mjs cjs jsx ts tsx vue svelte rb go rs java kt swift c h cc cpp hpp cs csproj sln php scala ex
  - exs lua dart sh bash ps1 bat sql html hbs css scss md mdx rst txt json jsonl yaml yml toml ini cfg conf
  - xml proto prisma graphql lock csv tsv ipynb tf gradle props asmdef unity prefab pdf png jpg svg webp

# Added to the lists of vocabulary.yaml when the notes are searched, since they are mostly about software.
vocabulary:
  framing:
    - use used using current latest now still ok okay supposed
  same:
    - nav, navbar, navigation
    - id, ids, identifier
    - pr, prs, pull request, merge request
    - ui, user interface
    - ci, continuous integration
    - di, dependency injection
    - ack, acknowledge
    - mcu, microcontroller
    - prod, production
    - dev, development
    - deps, dependency
    - lib, library
    - arg, argument
    - var, variable
    - msg, message
    - img, image
    - btn, button
    - bg, background
    - perf, performance
    - auto, automatic, automatically
    - init, initialize, initialise
    - sync, synchronize, synchronise
    - js, javascript
    - ts, typescript
    - k8s, kubernetes
    - postgres, postgresql
    - a11y, accessibility
    - i18n, internationalization
    - color, colour
    - frontend, front end
    - backend, back end
  similar:
    - deploy, release, ship, publish, roll out
    - undo, revert, roll back, rollback
    - run, execute, invoke, launch
    - build, compile, bundle
    - check, validate, verify, assert
    - install, set up, setup
    - update, upgrade, bump
    - move, migrate, convert, switch
    - save, store, persist
    - save, reduce, cut
    - fetch, load, retrieve, download
    - send, emit, broadcast, dispatch
    - create, spawn, instantiate, generate
    - show, render, display
    - enable, turn on, activate
    - disable, turn off, deactivate
    - shrink, smaller, downsize, scale down
    - crash, exception, error, fail, broken
    - slow, latency, lag, performance
    - fast, speed, rate, frequency
    - often, interval, frequency, schedule, every
    - limit, cap, maximum, quota, threshold
    - shortest, smallest, least, minimum
    - longest, largest, maximum
    - login, log in, sign in, authentication
    - permission, privilege, access, role
    - secret, credential, token, password
    - setting, option, flag, config
    - endpoint, route, url
    - function, method
    - field, column, property, attribute
    - package, module, library, dependency
    - ticket, issue, task
    - job, cron, task
    - mock, stub, fake
    - script, command
    - font, typeface
    - theme, dark mode, light mode
    - dialog, modal, popup
    - image, icon, picture
    - rule, convention, standard, guideline, policy
    - prefer, preference, favor, favour
    - allowed, acceptable, permitted
    - bill, charge, invoice
    - database > postgres, mysql, sqlite, mongodb
    - language > python, typescript, javascript, rust, java, kotlin
