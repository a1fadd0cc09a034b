"""The MCP server: a thin door onto the operations, with a cap on every reply."""
