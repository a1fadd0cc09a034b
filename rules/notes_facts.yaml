# How `memorise notes synthesize` sorts facts. Patterns are regular expressions; except for the secrets,
# case does not matter to them, and they are tried on the text without emphasis and code blocks.

extensible: [secrets, counted_files]

sections:               # the headings that promoted facts go under
  semantic: Project knowledge
  procedural: How we work

# What happened, or is under way. It stays in the notes.
episodic:
  text:
    - '^\W*\d{4}-\d\d-\d\d\b|^\W*\d\d?:\d\d\b|^\[[ x]\] '
    - '^(on|in|as of|since) (\w+ ){0,2}(\d{4}|\d\d?(st|nd|rd|th)?\b)'
    - '\b(today|yesterday|tomorrow|tonight|this (morning|afternoon|week|session)|last (night|week|session))\b'
    - '^((i|we|he|she|they|user|the user) )?(just |successfully |finally |also )?(fixed|added|removed|merged|shipped|deployed|released|migrated|refactored|implemented|completed|finished|started|created|deleted|renamed|replaced|updated|upgraded|reverted|investigated|debugged|discussed|reviewed|tried|met|ran|wrote|spent|found|discovered|consolidated|converted|checked|worked|resolved) (?!(by|in|from|at|with|as|via|on|when|under|nav|header|width|size)\b)'
    - '^(current |migration )?(status|progress|todo|to do|next steps?|wip|remaining|pending|done|context|problem identified|outcome|results?|before|after|total time)( \([^)]*\))?:'
    - '\b(in progress|work in progress|currently (working|debugging|investigating|blocked)|not yet implemented)\b|⏳'
    - '^(今天|昨天|已|完成|修复|新增)'
  heading:
    - '\b(status|progress|todo|to do|next steps|history|changelog|session|sessions|(work|session|daily) log|recent|completed|done|open (questions|issues)|known issues|outcome|results|files (changed|modified)|what was done)$'
    - '^\W*\d{4}-\d\d-\d\d|^(current|recent|session)\b|\b(example|case study|post-?mortem|retrospective)\b'
    - '待办|待对齐|进展|完成|当前'
  share: 0.5            # a topic file is a story, and stays whole, if its first paragraph or this much of it is episodic

# How we work: orders, habits and commands. Everything else is semantic: what is true.
procedural:
  types: [feedback, user]   # of a topic file
  text:
    - '(^|[.:;—] |\n)(please )?(always|never|do not|don''t|avoid|prefer|use|run|ask|keep|make sure|ensure|remember|check|verify|write|add|call|put|set|follow|commit|push|wait|tell|start|install|build|deploy|format|only use)\b(?!:| is\b| are\b| (scripts?|pipeline|system|time|output|cases?)\b)'
    - '\b(must|should)( not)?\b|^(to|when|before|after|if) [^,.]{3,80}, '
    - '`(\$ )?(npm|npx|pnpm|yarn|bun|node|pip|uv|poetry|python3?|pytest|tox|ruff|mypy|make|cargo|go|git|gh|docker|kubectl|dotnet|gradle|mvn|bundle|rake|doit|\./\S+) [^`]*`'
    - '禁止|必须|不要|务必'
  heading:
    - '\b(workflows?|commands?|conventions?|how to|rules|standards|guidelines|preferences|lessons|gotchas|sop|procedures?|process|setup|checklist|testing)\b'
    - '流程|规范|指令|步骤'
  shells: [bash, sh, shell, zsh, console, powershell, bat]   # a code block in one of these holds commands

# Orders for Claude alone go to CLAUDE.md.
for_claude:
  types: [user]
  text:
    - '(?<![`./])\bclaude\b(?![-./]| (api|sdk|models?|branch))|\b(sub-?agents?|plan mode|slash commands?|TodoWrite|AskUserQuestion|co-authored-by)\b'
    - '\b(edit|read|write|bash|task|grep|glob) tool\b|(^|\s|`)/(compact|clear|memory)\b'
    - '^(the )?user (prefers|wants|likes|dislikes|hates|is)\b|\b(ask|tell|wait for|confirm with|address) (the user|me)\b'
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
  a login: '(?i)\b(?:log ?in|sign in|credentials|creds|account|user)\b[^\n]{0,40}?[\w`] / {value}{mixed}'
  a password in a list: '(?i)(?:\A[^\n]*(?:{password}s?|credentials|secrets|api keys|logins)$|^\|[^\n]{0,200}{password} *\|)[\s\S]{0,1000}?[:|/-] +{value}{mixed}'
  a password in a command: '(?:--(?:password|passwd|pass|token|secret|api-key)[ =]|\b(?:mysql\w*|mariadb)\b[^\n`]{0,200}? -p|\b(?:sshpass|docker login|mongosh)\b[^\n`]{0,200}? -p ?|\bredis-cli\b[^\n`]{0,200}? -a |\bcurl\b[^\n`]{0,200}? (?:-u|--user) ["'']?[^\s:]{1,80}:){value}(?=[^\s`]{0,99}\d|(?<! )|\S{1,200}`)[^\s`"''-][^\s`"'']{3,}'
  a secret in a variable: '_(?:PASS|PASSWORD|PWD|SECRET|TOKEN)=["'']?(?![A-Z]+_|true\b|false\b)\w{4,}(?![\w.(\[])|(?:_KEY|_DSN|(?i:session_?id))=["'']?(?=[\w+/-]{0,99}\d)[\w+/-]{12,}|(?i:api-key|auth-token): [a-z\d]{16,}'
  a long key: '(?i)\b(?:key|token|secret)\b[^\n]{0,30}?\b(?:[0-9a-f]{32,}|(?-i:(?=[A-Za-z/+]{0,99}\d)(?=\S{0,40}[A-Z]{4})(?=\S{0,40}[a-z])[A-Za-z\d/+]{40}))\b|\b[0-9a-f]{32,}\b`? is [^\n]{0,30}?\b(?:key|token|secret)\b'
secret_parts:           # what {name} stands for in the patterns above
  password: '(?:pass(?:word|wd|phrase|code|wort)|\bpwd?\b|contraseña|mot de passe|\bsenha|пароль|পাসওয়ার্ড|पासवर्ड|密码|パスワード)'
  # The start of a value: no placeholder, path, variable or call.
  value: '(?:\*\*)?[`"'']?(?![$<{*(\[~/.]|(?-i:[A-Z][A-Z_]+)\b|[a-z_]+[.(\[][a-z_"''])'
  odd: '(?=[^\s`"'']{0,99}[\d!@#%^&])'
  # A word of letters and digits that names no algorithm or password manager.
  mixed: '(?!(?:sha|argon|pbkdf|base|oauth|utf|aes)-?\d|1password|\d+-)(?=[^\s/]{0,99}\d)(?=[^\s/]{0,99}[a-z])[^\s`"''/]{6,}(?![^\s`"''])'
random_length: 24       # a run of this many letters and digits is taken for a key
random_changes: 0.45    # if this share of its characters differ in kind (capital, small, digit) from the last

# Folders that are not searched for a file that a fact names without its full path.
unsearched: [.git, .hg, .svn, node_modules, .venv, venv, __pycache__, .tox, .mypy_cache, .next, target, Library]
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
