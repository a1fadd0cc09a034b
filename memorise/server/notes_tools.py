"""The tools for an agent's notes."""

from memorise.server.tool import Tool

TOOLS: list[Tool] = []
