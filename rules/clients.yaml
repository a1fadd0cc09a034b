# Where each assistant keeps its MCP servers, for `memorise setup`.
#
#   folder    of the user's own settings; {config} is ~/.config, ~/Library/Application Support or %APPDATA%
#   windows   the folder on Windows, where that is another
#   packaged  a pattern below %LOCALAPPDATA%; where a folder matches, a packaged Windows build reads that one
#   variable  an environment variable that replaces the folder
#   file      in that folder; JSON, or TOML by its suffix
#   local     the file that applies to one working folder only
#   key       the table of servers in either file
#   entry     fields that the client wants beside command, args and env

clients:
  claude-desktop:
    title: Claude Desktop
    folder: "{config}/Claude"
    packaged: Packages/Claude_*/LocalCache/Roaming/Claude
    file: claude_desktop_config.json
    key: mcpServers

  claude-code:
    title: Claude Code
    folder: "~"
    variable: CLAUDE_CONFIG_DIR
    file: .claude.json
    local: .mcp.json
    key: mcpServers

  cursor:
    title: Cursor
    folder: ~/.cursor
    file: mcp.json
    local: .cursor/mcp.json
    key: mcpServers

  vscode:
    title: VS Code
    folder: "{config}/Code/User"
    file: mcp.json
    local: .vscode/mcp.json
    key: servers
    entry: {type: stdio}

  gemini:
    title: Gemini CLI
    folder: ~/.gemini
    file: settings.json
    local: .gemini/settings.json
    key: mcpServers

  antigravity:  # the editor, and the CLI that follows Gemini CLI
    title: Antigravity
    folder: ~/.gemini/config
    file: mcp_config.json
    local: .agents/mcp_config.json
    key: mcpServers

  codex:
    title: Codex
    folder: ~/.codex
    variable: CODEX_HOME
    file: config.toml
    local: .codex/config.toml
    key: mcp_servers

  devin:
    title: Devin Desktop
    folder: ~/.config/devin
    windows: "{config}/devin"
    file: mcp_config.json
    local: .devin/mcp_config.json
    key: mcpServers

  windsurf:  # before it was renamed Devin Desktop
    title: Windsurf
    folder: ~/.codeium/windsurf
    file: mcp_config.json
    key: mcpServers

# Desktop applications start a server with a bare PATH, so the entry names the folders of these programs.
programs: [tesseract, soffice]
bare_path: [/usr/bin, /bin, /usr/sbin, /sbin]
