# The thresholds of `memorise notes`. Its words and patterns are in notes_words.yaml, notes_tags.yaml and
# notes_facts.yaml. The hook reads this file at the start of every session, so it stays small.

max_note_mb: 32       # a larger note is reported and left out
lock_seconds: 30      # how long a command waits for another to finish

# Two texts match if any layer says so. `memorise notes calibrate` measures these.
matching:
  sequence: 0.75      # the similarity of their characters, in order
  keywords: 0.60      # the keywords that they share, out of those of the longer text
  meaning: 0.80       # the cosine of their embeddings, where those are on
  unrelated: 0.70     # below this cosine they do not match, however alike they look

embeddings:
  enabled: false
  model: Xenova/all-MiniLM-L6-v2   # on Hugging Face; or a folder with tokenizer.json and [onnx/]model.onnx

# An entry's score is that of its best sentence in recall (0 for the best, and below), plus these.
search:
  margin: 7           # no sentence counts as further behind than this
  coverage: 8         # for holding all of the question, by its words' rarity,
  context: 0.8        # where a word in a heading, or in the note's name or description, counts for this much
  reason: 2           # for giving a reason, where the question asks why
  second_hand: 2      # off, for a line of the index, and for what is archived, demoted or superseded
  rival_margin: 4     # a later entry that holds the same words of the question goes first from this far behind,
  alike: 0.3          # if they share this much of their words or open alike, or the question `asks_for_now`;
  tie: 0.5            # and otherwise from this far
  answers: 0.5        # a question that recall declines is still answered if one entry holds this share of it
  missing: 10         # how many words that the notes lack are named
  meaning: {weight: 12, least: 0.3, answers: 0.4}   # with embeddings: for a cosine of 1; cosines to be found, and to answer
  asks_for_now: ['\b(current|currently|now|latest|still|these days|today|status)\b']
  asks_for_the_past: ['\b(first|originally|original|initially|earliest|previously|used to)\b']   # then the latest gains nothing
  days_ago: {today: [0, 0], yesterday: [1, 1], this week: [6, 0], last week: [13, 1]}
  asks_for_a_day: [do done happen happened work worked working note notes noted log entries show list go went get got]

compaction:
  older_than_days: 14
  least_words: 3      # a shorter sentence leans on its neighbours, and is never merged into a longer entry
  least_keywords: 4   # the same, for matches under different headings
  repeated: 0.35      # the share of an entry's keywords that a fuller one must have, to be looked at
  least_saving: 50    # characters; a merge that keeps part of an entry must save this much to be proposed
  common_entries: 3   # a keyword that fewer entries have is carried over, unless its whole clause matches
  covered: 0.60       # the share of a clause's keywords that the survivor must have for it to be proposed away

# Confidence is counted in points: 5 is 0.5.
life:
  stable_sessions: 3
  start: 5
  valid_citations: 3
  broken_citation: -4
  seasoned: 2
  seasoned_sessions: 5
  stale_at: 3         # or below
  grace_days: 14
  decay_days: 14
  decay: 1
  stale_sweeps: 2     # in a row and on different days, to demote
  least_keywords: 3   # a shorter fact, such as "Status: done", matches only under the same heading
  room_bytes: 4000    # for the text of all promoted facts: every conversation pays for it
  high_value: 4       # a fact of lower value (see notes_facts.yaml) is promoted only
  plain_share: 0.5    # while this share of the room is not used up,
  least_value: -1.5   # and one below this, not at all
  least_value_if_crowded: 1   # where more facts ask for that share than it holds: room need not be filled
  max_curated_bytes: 32768   # Codex reads no further, so no fact is promoted beyond it

# An entry that opens with one of these labels, or with a word before "...", belongs to the fact before it.
continuations: [why, how to apply, how to check, reason, because, fix, solution, rule, example, examples, result,
  it ..., its ..., they ..., their ...]

index_note:           # MEMORY.md
  nudge_lines: 120
  nudge_bytes: 22000
  loaded_lines: 200   # Claude Code loads this many lines
  loaded_bytes: 25000 # or bytes, whichever is less
  section_lines: 30   # `tidy` moves a longer section into a topic file
  least_section_lines: 5   # and, while the file is over nudge_lines, the largest down to this size

remember:
  max_characters: 4000
  conflicts: 3        # how many facts that a new one may contradict are pointed out
  shared: 0.5         # the share of the shorter one's keywords that such a fact has in common with it

briefing:             # what the hook tells a new session
  enabled: true
  characters: 590     # with the nudge
  recent_days: 7      # for decisions, tasks, and promoted facts that went missing
  most_facts: 2000    # judging more would hold up the session
  items: 2            # decisions, and tasks

health:
  gap_days: 3         # days in a row without a note
  large_note_bytes: 16000
  window_days: 14     # growth is measured over the last so many days, against as many before them
  faster: 2           # how many times faster counts as a surge
