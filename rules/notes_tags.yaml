# How `memorise notes` tags entries and types their entities. Patterns are regular expressions, in any case.

extensible: [categories]

# An entry gets each category whose `text` it matches, or whose `heading` stands over it; or else "context".
categories:
  decision:
    text:
      - '\b(decid(e|ed|es)|decisions?|chose|chosen|opted|agreed|settled on|going with|approved|rejected|rejects|switch(ed|ing) to|will use|standardi[sz]ed? on|by design|on purpose)\b|决定|决策|采用|改用|改为|切到'
      # Preferences and settled choices.
      - '\b(prefer(s|red|ence|ences)?|favou?rs|dislikes|we (use|only|always|never|don''t|do not)|(user|team|client) (wants|likes|asked for|requested))\b|偏好'
      - '(^|[.:;—] )(always|never|do not|don''t|avoid)\b(?! \w+[^su\W]s\b)|(^|[.:;—] )(use|using|keep)\b[^.]{0,80}\b(not|never|instead|rather than|over)\b|^(rule|convention|policy):|禁止'
    heading: ['\b(decisions?|preferences|conventions|principles?|finali[sz]ed)\b|决定|决策']
  event:
    text:
      - '\b(met|meeting|talked|spoke|released|launched|shipped|deployed|merged|announced|completed|finished|fixed|signed|hired|joined|resigned|started|migrated|upgraded|happened|outage|incident|went (live|down|ga)|generally available|(is|reached) ga|published|submitted|cancell?ed|interviewed|arrived|visited)\b'
      - '^(created|added|removed|built|drafted|executed|ran|called|sent|paid|bought|renewed)\b(?! (by|in|from|at|with|via)\b)'
      - '^(新增|新建|创建|修复|同步|添加|更新|实现|删除|生成|扩展)|已合[并入]|已完成|发布|上线'
    heading: ['\b(events?|done|completed|accomplish\w+)\b|完成']
  learning:
    text:
      - '\b(learn(ed|t|ing)|lessons?|TIL|turn(s|ed) out|realis?z?ed|discovered|found (that|out)|insights?|gotcha|root cause|pitfall|mistake|caveats?)\b|\b(why|findings?|takeaways?):|发现|教训'
    heading: ['\b(lessons?|learnings?|findings?|gotchas|insights?|pitfalls)\b|经验|教训']
  todo:
    text:
      - '\[ \]|\b(todo|to-do|fixme|need to|needs to|follow up|remind|remember to|next steps?|action items?|due|deadline)\b|⏳|待办'
    heading: ['\b(todo|to do|next|action items?|backlog|follow-?ups?|open questions)\b|待办']
  financial:
    text:
      - '[$€£¥₹৳] ?\d|\d ?(usd|eur|gbp|bdt|dollars?|euros?|taka)\b'
      - '\b(budgets?|invoices?|payments?|paid|pricing|prices?|revenue|salary|billing|billed|refunds?|expenses?|tax|spend|profit|(costs?|fees?) (of |is |are )?(about )?\d[\d,.]* (a|per) (month|year|seat|user)|(cloud|hosting|running|monthly|annual) costs?)\b|预算|发票|付款'
    heading: ['\b(budgets?|finances?|financial|billing|expenses?)\b']
  technical:
    text:
      - '`|\b[a-z]+_[a-z_]+\b|\b(api|sql|database|db|server|schema|bug|commit|branch|config\w*|endpoint|cache|query|queries|function|class|script|cron|tests?|build|deploy\w*|migration|repo|cli|ui|css|json|pr)\b'
    heading: ['\b(architecture|technical|implementation|code)\b']

# The first of these that an entry matches gives its importance. One that matches none is "routine".
importance:
  critical:
    - '\b(critical|urgent|asap|emergency|outage|data loss|breach|vulnerabilit(y|ies)|security (hole|incident|issue)|leaked|(?<!low )(?<!no )blocker|production (is |was |went )?down|p0|sev ?1)\b(?! for\b)|⚠|🚨|紧急'
  important:
    - '\b(important|deadline|must|never|always|blocked|risks?|unable|broken?|failed|failing|milestone|launched|released|shipped|signed|hired)\b|重要|必须|禁止|风险'
  trivial:
    - '\b(typos?|minor|nothing new|no (new|changes?|updates?)|heartbeat|lunch|coffee|whitespace|reformatted)\b|^(#[\w-]+ ?)+$'
# A row of data is routine, as a table is, whatever its words: values under a label, or fields between bars.
data_rows:
  - '^[^:：]{1,40}[:：] ?[~<>≈+-]?[$€£¥₹৳]?\d\S*( \S+){0,3}$'
  - '^[^|]+( \| [^|]+){2,}$|^([^:,;]{1,30}[:=] ?\S*\d\S*( \w+)?([,;] |$)){3,}'
decision_types: [feedback]                   # a topic file of this type states how things are to be done
important_categories: [decision, learning]   # these make an entry at least "important"
trivial_words: 2                             # and so few words make it "trivial"
timeline_categories: [decision, event]       # key events are these, and whatever is important or critical

key_phrases: 8    # for each note, in .memory-index.json

# A name is a project or a tool where it stands in the place of {}. Case matters here.
# The other types come from the extract stage: see entities.yaml.
cues:
  project:
    - '\b[Pp]roject:? {}'
    - '{} (project|repo|repository|initiative|prototype|codebase)\b'
    - '\b([Ww]ork(ed|ing)? on|[Ll]aunched|[Ss]hipped|[Rr]eleased|[Cc]odename) (the )?{}'
    - '\b[Tt]he {} (rollout|roadmap|launch|milestone|MVP)\b|{} is (our|my) (\w+ ){0,3}(app|game|product|service|site|bot|project)\b'
  tool:
    - '\b([Ii]nstall(ed|ing)?|[Uu]ninstalled|[Uu]pgraded|[Ss]witched to|([Bb]uilt|[Dd]eployed|[Tt]ested|[Ll]inted) (with|using)) {}'
    - '{} (library|framework|SDK|CLI|plugin|extension|editor|linter|compiler|toolkit)\b|{} v?\d+\.\d+\.\d'

# Tools are found in any letter case, whether or not the extract stage takes them for names. Those after "="
# are ordinary words too, and must stand just so. Commas separate them.
tools:
  - Python, JavaScript, TypeScript, Java, Kotlin, =Swift, =Rust, Golang, =Ruby, PHP, C#, C++, SQL, PowerShell
  - Node.js, Deno, Bun, npm, pnpm, Yarn, pip, uv, =Poetry, Gradle, Maven, CMake, Bazel, webpack, Vite, esbuild
  - =React, Vue, =Angular, Svelte, Next.js, NestJS, Django, =Flask, FastAPI, =Rails, Spring Boot, ASP.NET
  - Tailwind, Redux, Zustand, Framer Motion, =Flutter, =Electron, =Unity, =Unreal, Godot, Qt, =Zephyr
  - Postgres, PostgreSQL, MySQL, MariaDB, SQLite, MongoDB, Redis, Elasticsearch, Kafka, RabbitMQ, DynamoDB
  - =Snowflake, BigQuery, Databricks, DuckDB, ClickHouse, dbt, =Airflow, =Spark, Prisma, SQLAlchemy, Supabase
  - Docker, Kubernetes, =Helm, Terraform, Ansible, nginx, AWS, =Azure, GCP, Vercel, Netlify, Heroku, Firebase
  - Git, GitHub, GitLab, Jenkins, CircleCI, Jira, =Confluence, =Notion, =Slack, =Discord, Figma, Trello
  - pytest, =Jest, Vitest, =Mocha, =Cypress, =Playwright, =Selenium, ESLint, =Prettier, Ruff, mypy, =Sentry
  - Grafana, =Prometheus, Datadog, GraphQL, gRPC, pandas, NumPy, PyTorch, TensorFlow, Jupyter, Streamlit, Vim
  - Polars, SciPy, Pydantic, LangChain, Ollama, Storybook, Webflow, Nuxt, =Astro, Laravel, =Drizzle, Podman
  - Neovim, Emacs, Xcode, IntelliJ, =Cursor, =Postman, Homebrew, tmux, FFmpeg, =Blender, Pulumi, LevelDB
  - VS Code, =Claude, ChatGPT, =Copilot, =Codex, =Excel, =Obsidian, Linux, =Windows, macOS, Android, iOS
