# How `memorise notes synthesize` sorts facts. Patterns are regular expressions; except for the secrets,
# case does not matter to them, and they are tried on the text without emphasis and code blocks.

extensible: [secrets, counted_files]

sections:               # the headings that promoted facts go under
  semantic: Project knowledge
  procedural: How we work

# What happened, is under way or is planned. It stays in the notes.
episodic:
  text:
    - '^\W*\d{4}-\d\d-\d\d\b|^\W*\d\d?:\d\d\b|^\[[ x]\] '
    - '^(on|in|as of|since) (\w+ ){0,2}(\d{4}|\d\d?(st|nd|rd|th)?\b)'
    - '\b(today|yesterday|tomorrow|tonight|this (morning|afternoon|week|session)|last (night|week|session))\b'
    - '^((i|we|he|she|they|user|the user) )?(just |successfully |finally |also )?(fixed|added|removed|merged|shipped|deployed|released|migrated|refactored|implemented|completed|finished|started|created|deleted|renamed|replaced|updated|upgraded|reverted|investigated|debugged|discussed|reviewed|tried|met|ran|wrote|spent|found|discovered|consolidated|converted|checked|worked|resolved) (?!(by|in|from|at|with|as|via|on|when|under|width|height|size|length|position)\b)'
    - '^(current |migration )?(status|progress|todo|to do|next steps?|wip|remaining|pending|done|context|outcome|results?|before|after)( \([^)]*\))?:'
    - '\b(in progress|work in progress|currently (working|debugging|investigating|blocked)|not yet implemented)\b|⏳'
    - '^(next( up)?|up next|later|then|plans?|planned|goals?|ideas?|future( work)?|follow.?ups?|blocked( on)?|open|latest|last (run|commit|update)|current (state|focus|task|work))( \([^)]*\))?:'
    - '^[^.:]{0,80}(?-i:\b(DONE|WIP|TODO|TBD|COMPLETED?|FIXED|SHIPPED|MERGED|PENDING)\b)(?!["`])|^(✅|✔|☑|🚧)[^.]{0,80}\b(done|complete|fixed|added|implemented|pass)'
    - '^(iter(ation)?|phase|sprint|milestone|round|wave|step|task|pr|issue) ?#?\d[\w.-]*\b[^.]{0,60}\b(done|completed?|finished|merged|shipped|landed|started|pending|next|closed)\b'
    - '\b\d[\d,/+]* (\w+ ){0,2}(tests?|specs?|checks?|suites?) (\w+ )?(pass(es|ed|ing)?|green|fail(ed|ing)?)\b|^(all )?(the )?tests (now |still )?(pass(ed|ing)?|are green)\b'
    - '\b((we|i)(''ll| will| plan to| intend to| are going to| am going to| still need to)|plan(ned|ning) (to|for)|will be (added|implemented|built|done|replaced|migrated|moved)|not (yet )?(started|done|implemented|wired)|still (to do|missing|needs?)|so far|for now|right now|at the moment|remains? to be)\b|\((planned|future|todo|pending|deferred)\)'
    - '^(made|moved|changed|switched|extended|rewrote|redesigned|cleaned up|verified|tested|confirmed) (?!(by|in|from|at|with|as|via|on|when|under|of)\b)|^[^.:]{0,60}\b(removed|deleted|renamed|added|fixed|replaced|completed?)( \([^)]*\))?(:|\.?$)(?<! is fixed)(?<! is fixed\.)'
    - '^(今天|昨天|已|完成|修复|新增|下一步|计划|目标[:：])|[(（, ]待\w{1,3}[)）]'
  heading:
    - '\b(status|progress|todo|to do|next steps|history|changelog|session|sessions|(work|session|daily) log|recent|completed|done|open (questions|issues)|known issues|outcome|results|files (changed|modified)|what was done)$'
    - '^\W*\d{4}-\d\d-\d\d|^(current|recent|session)\b|\b(example|case study|post-?mortem|retrospective)\b'
    - '^(planned|proposed|future|next|upcoming)\b|\b(roadmap|backlog|plans?|ideas|future( work)?|not (yet )?implemented)\)?$'
    - '待办|进展|完成|当前'
  share: 0.5            # a topic file is a story, and stays whole, if its first paragraph or this much of it is episodic

# How we work: orders, habits and commands. Everything else is semantic: what is true.
procedural:
  types: [feedback, user]   # of a topic file
  text:
    - '(^|[.:;—] |\n)(please )?((always|never)(?! \w+[^su\W]s\b)|do not|don''t|avoid|prefer|use|run|ask|keep|make sure|ensure|remember|check|verify|write|add|call|put|set|follow|commit|push|wait|tell|start|install|build|deploy|format|only use)\b(?!:| is\b| are\b| (scripts?|pipeline|system|time|output|cases?)\b)'
    - '\b(must|should)( not)?\b|^(to|when|before|after|if) [^,.]{3,80}, '
    - '`(\$ )?(npm|npx|pnpm|yarn|bun|node|pip|uv|poetry|python3?|pytest|tox|ruff|mypy|make|cargo|go|git|gh|docker|kubectl|dotnet|gradle|mvn|bundle|rake|doit|\./\S+) [^`]*`'
    - '禁止|必须|不要|务必'
  heading:
    - '\b(workflows?|commands?|conventions?|how to|rules|standards|guidelines|preferences|lessons|gotchas|sop|procedures?|process|setup|checklist|testing)\b'
    - '流程|规范|指令|步骤'
  commands:             # how to build, test or run: a fact even in a note on progress
    - '(to |how to )?(build|test|tests|lint|run|start|serve|deploy|flash|upload|install|format|compile|type-?check|dev server)(ing)?( [\w/-]+){0,3}( \([^)]*\))?(:| with| via| using| —| -)\s+(run )?`(``|[^`\n]+ [^`\n]+`|(make|tox|pytest|\./\S+)`)'
    - '[\w -]{0,30}\bcommands?( is)?:?\s+`'
  shells: [bash, sh, shell, zsh, console, powershell, bat]   # a code block in one of these holds commands

# With only these words beside its links, an entry is a bare link.
link_words: [related see also and or cf link links more details detail in for source sources ref refs reference references docs at the here]

# The points by which facts are ranked for the room in the curated files.
value:
  types: {feedback: 3, user: 2}   # of its topic file
  order: 2              # it opens as `procedural.text` says
  command: 8
  confidence: 0.2       # for each point of confidence above the start
  bytes_per_point: 300  # a point is lost for each so many bytes
  signs:                # each counts once, and is looked for in the `opening`, the whole `text`, or the `heading`
    rule:               # a fact that matches this does not decay, either
      points: 4
      in: opening
      patterns:
        - '(^|[.:;—,-] )(please )?(always|never|do not|don''t|avoid|only ever)\b(?! \w+[^su\W]s\b)|\b(must|must not|should never|(is|are) (forbidden|not allowed))\b|(^|: )(rule|critical|important|warning):'
        - '\b(we|you) (always|never)\b|^(use|prefer)\b.{0,80}\b(not|never|instead of|rather than|over)\b'
        - '\b(niemals|jamais|toujours|nunca|siempre|sempre|никогда|всегда)\b|^(nie|immer)\b|禁止|必须|不要|务必|কখনো'
    later_rule:
      points: 1
      in: text
      patterns: ['\n.*\b(always|never|must|do not|don''t|critical)\b']
    reason:
      points: 1
      in: text
      patterns: ['\b(why|reason):|\b(because|otherwise|or else|avoids|prevents|silently|gotcha|breaks|breaking|corrupt\w*)\b|因为|否则']
    principle:
      points: 1
      in: heading
      patterns: ['\b(rules?|principles?|conventions?|lessons|gotchas|pitfalls|always|never)\b']
    sentence:           # written out to be read alone, unlike a jotting
      points: 1.5
      in: opening
      patterns: ['^(?!\S+:)\S+ \S+ .*[.!।]$|。$']
    choice:
      points: 2
      in: opening
      patterns: ['\b(we (use|chose|decided|agreed)|decided|by design|on purpose|source of truth)\b']
    occasion:           # a dated heading is about that day's work
      points: -2.5
      in: heading
      patterns: ['\d{4}-\d\d-\d\d']
    mostly_code:        # a line of the implementation, retold
      points: -2
      in: opening
      patterns: ['^[^`]{0,30}`[^`]*[(={][^`]*`[^`]{0,45}(`[^`]*`[^`]{0,25})*$']
    signpost:           # only where a file is, which a search tells too
      points: -2
      in: opening
      patterns: ['^[^:`]{1,30}: `[^` ]*[./][^` ]*`(, `[^`]*`)*( \(.*\))?$']
    passing_count:
      points: -2
      in: text
      patterns: ['\b\d[\d,]*\+? (tests|lines|files|entries|commits)\b|\blines? \d+|\b(currently|as of)\b']
    looks:              # sizes and colours, which the code gives better
      points: -3
      in: opening
      patterns: ['#[0-9a-f]{6}\b|\d(px|rem)\b|\b(p[xytblr]?|m[xytblr]?|gap|rounded|text|bg|[hwz]|max-w)-(\d|\[|xs|sm|md|lg|\d?xl|full)']
    leaning:            # on the entry before it
      points: -5
      in: opening
      patterns:
        - '^(but|and|also|then|so|or|this|that|these|those|same|both|otherwise|instead|see)\b(?! (project|repo|repository|app|codebase|is an?)\b)'
        - '^(used (in|by)|location|problem|pattern|example|reference|usage|key|effect|note|methods|implementation|interface|details?)\b[^:]{0,12}:'

# A promoted fact decays only if it can go out of date while nobody touches it. These are the signs of that.
perishable:
  - '\b(currently|current (version|release|owner|status|plan)|for now|at present|these days|as of|not yet|so far|temporar(y|ily)|for the time being|interim|workaround|latest|newest|recently|upcoming|pending|deprecated|experimental|in (beta|preview))\b|目前|暂时|临时|当前版本'
  - '\b(until|expires?|due|deadline|renews?|ends)\b[^.]{0,20}\d|\b(this|next) (week|month|quarter|year|sprint|release)\b'
  - '\b(version|release|pinned (at|to)) v?\d|\bv\d+\.\d|(?<![\d.])\d+\.\d+\.[\dx]+\b(?!\.\d)|\b(we are|we''re|runs?|running) on \w+ \d+(\.\d+)?(?!\w)'
  - '\b\d[\d,]*\+? (\w+ )?(tests|files|users|customers|members|developers|workers|replicas|instances|servers|endpoints|tables|issues)\b'
  - '[$€£¥₹৳] ?\d|\b(on.call|on leave|contact person|is (the|our) (\w+ )?(lead|owner|maintainer|manager))\b'

# What never reaches AGENTS.md or CLAUDE.md. A personal preference may go to CLAUDE.local.md.
personal_types: [user]
privacy:
  marks:                # beside %%…%% and <private>…</private>
    - '(^|[(\[]|^\W+)(private|confidential|personal|secret|privat|vertraulich|geheim|privé|confidentiel|privado|confidencial|privato|riservato|privé|vertrouwelijk|poufne|лично|секретно|গোপনীয়|ব্যক্তিগত|निजी|गोपनीय|私密|保密|机密|非公開|비공개)( notes?)? ?([:：)\]]|$)'
    - '(^|\s)#(private|confidential|secret)\b|\b(do not|don''t) share this\b|\boff the record\b'
  front_matter: ['(private|confidential): (true|yes)', 'visibility: private', 'tags: .*\b(private|confidential)\b']
  personal_headings: ['(about )?(the )?user(''s)? (preferences|profile|background|info|context)|about (me|the user)|(my|personal) (preferences|notes|life|info)|personal|用户偏好']
  personal:
    - '^(the )?user(''s (name|wife|husband|partner|son|daughter|family|birthday|home|salary|health)| (prefers|wants|likes|dislikes|hates|loves|favou?rs|lives|works|speaks))\b'
    - '^the user (is|has|was)\b|^user is an?\b|^(i (am|prefer|like|dislike|hate|live)|i''m|my (name|wife|husband|partner|son|daughter|family|birthday|home|salary))\b'
  preferences: ['\b(prefer\w*|wants|likes?|dislikes?|hates?|favou?rs|always|never|don''t|do not|bevorzugt|préfère|prefiere)\b|偏好|喜欢']
  intimate: ['\b(diagnos\w+|dyslexi\w+|adhd|autis\w+|depress\w+|anxiety|illness|disabilit\w+|medicat\w+|therap\w+|pregnan\w+|divorc\w+|salary|religio\w+|wife|husband|daughter|son|lives (in|at)|birthday)\b']

# What the hook's briefing takes from recent notes: entries with such a `text`, or under such a `heading`.
briefing:
  decisions:
    text: ['\b(decided|we (chose|agreed)|settled on|going with|opted (for|to)|switch(ed|ing) to)\b|^(decision|chose|agreed)\b|决定']
    heading: ['\bdecisions?\b|决定|决策']
  tasks:
    text: ['^\[ \] |^(todo|to do|next steps?|next|follow.?up):']
    heading: ['^\W*to do\b|\b(todos?|next steps?|action items?|open (tasks|issues|questions))\b|待办']
  closed: ['^\[x\] |^~~|^(none|nothing|n/a|无)\W*$|^✅|\(done\)']

# Orders for Claude alone go to CLAUDE.md.
for_claude:
  types: []
  text:
    - '(?<![`./])\bclaude\b(?![-./]| (api|sdk|models?|branch))|\b(sub-?agents?|plan mode|slash commands?|TodoWrite|AskUserQuestion|co-authored-by)\b'
    - '\b(edit|read|write|bash|task|grep|glob) tool\b|(^|\s|`)/(compact|clear|memory)\b'
    - '\b(ask|tell|wait for|confirm with|address) (the user|me)\b'
    - '\b(answers?|responses?|replies) (short|brief|concise|terse)|\b(respond|reply|answer) (in|with|briefly)\b'

# Text about the notes themselves, which means nothing elsewhere.
about_the_notes:
  - '\b(this|these|project-level) (directory|folder|file|memories|notes|index)\b.{0,60}\b(memor(y|ies)|version.controlled|loaded)\b'
  - '\bmemory files\b|\bMEMORY\.md\b|记忆索引'

# Curated files get committed, so a fact that matches one of these is held back, whoever approves it.
secrets:
  a private key: '-----BEGIN [A-Z ]*PRIVATE KEY'
  an access token: '\b(?:(?:sk|rk)[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|hf_[A-Za-z0-9]{30,}|npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}|whsec_\w{16,}|SG\.[\w-]{16,}\.[\w-]{16,})'
  a signed token: '\beyJ[\w-]{8,}\.[\w-]{8,}'
  a password in a URL: '://[^\s/:@]*:(?![$<{*])[^\s/@]{2,}@'
  a webhook: 'hooks\.slack\.com/services/\S+|discord(?:app)?\.com/api/webhooks/\S+'
  an authorization header: '(?i)\b(?:bearer|basic) +(?=[\w.+/=-]*\d)[\w.+/=-]{16,}'
  a key in a URL: '(?i)://[0-9a-z]{20,}@|[?&](?:key|sig|signature|auth|code)=(?=[\w%+/-]{0,99}\d)[\w%+/-]{12,}'
  a password or key: '(?i)(?:{password}|_pass|\bpin|secret|(?:api|access|account|auth|secret|private|licen[cs]e|signing|encryption)[ _-]?key|(?:api|access|auth|bot|refresh|_)[ _-]?token|\btoken|credentials?|\bcreds|密钥)(?: (?:for|of|to|on) [\w .-]{1,40}?)?[*`"'']{0,2} ?(?:[:=：]|\bis\b)[*]{0,2} ?{value}{odd}[^\s`"'']{4,}'
  a password: '(?i)(?:{password}|secret)(?:["'']? ?= ?|["'']: ?(?=["''])|(?:\*\*)?:(?:\*\*)? (?=\S{1,200}(?: \(|\s*$))| is (?=[`"''])|[ :]+(?=[`"''][^\s`"'']{0,99}\d)){value}[^\s`"'']{4,}'
  a password in a sentence: '(?i){password}(?: (?:for|of|to|on) [\w .-]{1,40}?)?(?: (?:is|was|now|set|reset|changed|to|[|—–-]|->|→))* {value}(?:{mixed}|(?<=is )(?!\w+(?:ed|ing|ble|al|ive|ory|less|ly)\b|wrong|empty|blank|secret|private|invalid|incorrect|unique|unknown|unset|strong|short)\w{5,}\.?\s*$)'
  # As "a password or key", but in the words of other languages.
  a password or an API key: '(?i){foreign}(?:[^\n.。]{0,60}?(?:[\s:：=是为は]|(?<=[^\x00-\u2e7f])){value}(?a:(?=\w)){mixed}|\w{0,3}(?: [^\s:]{1,20}){0,4} ?[:：=]\s?{value}(?a:[!-~]{4,})\s*$|[^\n.。]{0,40}? (?:ist|lautet|est|es|é|è|is|är|er|on|je|to|adalah|là|—) [`"''„«]{value}(?a:\w{4,}))'
  a login: '(?i)\b(?:log ?in|sign in|credentials|creds|account|user)\b[^\n]{0,40}?[\w`] / {value}{mixed}'
  a password in a list: '(?i)(?:\A[^\n]*(?:{password}s?|credentials|secrets|api keys|logins)$|^\|[^\n]{0,200}{password} *\|)[\s\S]{0,1000}?[:|/-] +{value}{mixed}'
  a password in a command: '(?:--(?:password|passwd|pass|token|secret|api-key)[ =]|\b(?:mysql\w*|mariadb)\b[^\n`]{0,200}? -p|\b(?:sshpass|docker login|mongosh)\b[^\n`]{0,200}? -p ?|\bredis-cli\b[^\n`]{0,200}? -a |\bcurl\b[^\n`]{0,200}? (?:-u|--user) ["'']?[^\s:]{1,80}:){value}(?=[^\s`]{0,99}\d|(?<! )|\S{1,200}`)[^\s`"''-][^\s`"'']{3,}'
  a secret in a variable: '_(?:PASS|PASSWORD|PWD|SECRET|TOKEN)=["'']?(?![A-Z]+_|true\b|false\b)\w{4,}(?![\w.(\[])|(?:_KEY|_DSN|(?i:session_?id))=["'']?(?=[\w+/-]{0,99}\d)[\w+/-]{12,}|(?i:api-key|auth-token): [a-z\d]{16,}'
  a long key: '(?i)\b(?:key|token|secret)\b[^\n]{0,30}?\b(?:[0-9a-f]{32,}|(?-i:(?=[A-Za-z/+]{0,99}\d)(?=\S{0,40}[A-Z]{4})(?=\S{0,40}[a-z])[A-Za-z\d/+]{40}))\b|\b[0-9a-f]{32,}\b`? is [^\n]{0,30}?\b(?:key|token|secret)\b'
secret_parts:           # what {name} stands for in the patterns above
  password: '(?:pass(?:word|wd|phrase|code|wort)|\bpwd?\b|contraseña|mot de passe|\bsenha|пароль|পাসওয়ার্ড|पासवर्ड|密码|パスワード)'
  foreign: '(?:passwor?t|kennwort|geheimnis|(?:api|zugangs)-?schlüssel|mot de passe|\bmdp\b|clé (?:d.)?(?:api|secrète)|contraseña|\bclave\b|contrasenya|\bsenha|palavra-passe|chave (?:de api|secreta)|parola|parolă|wachtwoord|lösenord|adgangskode|kodeord|passord|salasana|parool|hasło|\bheslo|jelsz[óa]|lozinka|slaptažod|şifre|kata sandi|mật khẩu|pasahitz|pasvorto|pasfhocal|phasewete|κωδικός|парол|лозинка|գաղտնաբառ|סיסמ|פּאַראָל|كلمة (?:المرور|السر)|رمز عبور|گذرواژه|পাসওয়ার্ড|पासवर्ड|கடவுச்சொல்|รหัสผ่าน|密码|密碼|密钥|口令|パスワード|비밀번호|암호)'
  # The start of a value: no placeholder, path, variable or call.
  value: '(?:\*\*)?[`"'']?(?![$<{*(\[~/.]|(?-i:[A-Z][A-Z_]+)\b|[a-z_]+[.(\[][a-z_"''])'
  odd: '(?=[^\s`"'']{0,99}[\d!@#%^&])'
  # A word of letters and digits that names no algorithm or password manager.
  mixed: '(?!(?:sha|argon|pbkdf|base|oauth|utf|aes)-?\d|1password|\d+-)(?=[^\s/]{0,99}\d)(?=[^\s/]{0,99}[a-z])[^\s`"''/]{6,}(?![^\s`"''])'
random_length: 24       # a run of this many letters and digits is taken for a key
random_changes: 0.45    # if this share of its characters differ in kind (capital, small, digit) from the last

# Folders that are not searched for a file that a fact names without its full path.
unsearched: [.git, .hg, .svn, node_modules, .venv, venv, __pycache__, .tox, .mypy_cache, .next, target, Library]
# A file with such a name is not taken to have moved just because there is one other.
common_names: [__init__, __main__, index, main, mod, lib, app, utils, types, config, page, layout, route, readme, src, tests, test, docs]
packages: [node.js, next.js, nuxt.js, nest.js, vue.js, react.js, express.js, three.js, d3.js, chart.js, p5.js, pixi.js, babylon.js,
  moment.js, day.js, alpine.js, ember.js, backbone.js, highlight.js, video.js, pdf.js, anime.js, tone.js, reveal.js, discord.js, llama.cpp]
absent:                 # what stands `before` or `after` a path that is not meant to exist
  before:
    - '\b(never|not|n''t|avoid) (ever )?(re)?(creat|add|commit|introduc|generat|mak|hav|restor)\w*( (a|an|any|the|new|separate|own))* `?$'
    - '\b(no|without|instead of|not|formerly|removed|deleted|replaces|replaced)( (a|an|any|the|more|old|separate))* `?$'
  after:
    - '`?( (file|folder))? (((must|should|does|do) ?(not|n''t|never)|no longer) (exists?|be (created|committed|added))|(is|was|has been) (gone|removed|deleted))\b'
manifests: [pyproject.toml, requirements.txt, setup.py, setup.cfg, package.json]   # they name other people's modules
source_roots: ["", src, lib]   # where the top of a dotted module path is looked for

# Counts that `tidy` checks, such as "13 test files": the words after the number, and the files that they count.
counted_files:
  test files: ["test_*.py", "*_test.*", "*.test.*", "*.spec.*", "*_spec.rb", "*Test.java", "*Tests.cs"]
  python files: ["*.py"]
  typescript files: ["*.ts", "*.tsx"]
  javascript files: ["*.js", "*.mjs", "*.cjs", "*.jsx"]
  markdown files: ["*.md"]
  sql files: ["*.sql"]
  skills: [SKILL.md]
  files: ["*"]          # only where the entry names their folder
# These cannot be counted from file names. They are flagged where the notes give several totals.
totals: [tests, test suites, suites, test cases]
