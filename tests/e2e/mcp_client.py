"""The MCP endpoint, through the official Python client. `mcp` runs this, and sets ENEMIES."""

import logging
import os
import subprocess
import unittest
from typing import Any

from mcp import Client, MCPError

GRUNT = "1v1"


class Refused(Exception):
    """A tool answered with an error."""


async def call(client: Client, tool: str, **arguments: object) -> Any:
    """Gives the structured result, which the client has checked against the tool's schema."""
    result = await client.call_tool(tool, arguments, read_timeout_seconds=60)
    if result.is_error:
        raise Refused(result.content)
    return result.structured_content


class Endpoint(unittest.IsolatedAsyncioTestCase):
    def setUp(self) -> None:
        command = [os.environ["ENEMIES"], "debug", "--port", "0", "--paused"]
        game = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(game.kill)
        assert game.stdout
        self.url = next(line for line in game.stdout if line.startswith("MCP:")).split()[1]

    async def test_both_versions_of_the_protocol_list_the_tools(self) -> None:
        for mode, version in [("auto", "2026-07-28"), ("legacy", "2025-11-25")]:
            async with Client(self.url, mode=mode) as client:
                self.assertEqual(client.protocol_version, version)
                self.assertIn("explain", client.instructions or "")
                tools = (await client.list_tools()).tools
                hints = {t.name: t.annotations and t.annotations.read_only_hint for t in tools}
                self.assertEqual((hints["explain"], hints["set_param"]), (True, False))
                self.assertTrue(all(tool.output_schema for tool in tools))

    async def test_a_grunt_with_no_melee_range_never_attacks_until_it_is_mended(self) -> None:
        async with Client(self.url) as client:
            await call(client, "set_param", agent=GRUNT, name="melee", value=0)
            await call(client, "step", frames=320)
            timeline = await call(client, "get_timeline", agent=GRUNT)
            self.assertEqual([move["to"] for move in timeline["transitions"]], ["Chase"])

            why = await call(client, "explain", agent=GRUNT)
            self.assertIn(
                "`c.sees_target()` was true, `c.in_range(p.melee)` was false", why["summary"][1]
            )

            await call(client, "set_param", agent=GRUNT, name="melee", value=1.5)
            await call(client, "step")
            grunt = await call(client, "get_agent", agent=GRUNT)
            self.assertEqual(grunt["running"][0]["command"], "Cleave")

    async def test_the_other_tools_read_and_change_the_game(self) -> None:
        async with Client(self.url) as client:
            await call(client, "set_breakpoint", kind="grunt", state="Dazed")
            await call(client, "send_signal", agent=GRUNT, signal="Parried")
            self.assertEqual((await call(client, "status"))["hit"]["agent"], GRUNT)
            await call(client, "force_state", agent=GRUNT, state="Search")
            found = await call(client, "list_agents", state="Search")
            self.assertEqual([agent["id"] for agent in found["agents"]], [GRUNT])

            place = {"x": 7, "y": 0}
            await call(client, "set_blackboard", agent=GRUNT, name="last_seen", value=place)
            read = await call(client, "get_blackboard", agent=GRUNT)
            self.assertEqual(read["blackboard"]["fields"][0]["value"], "Vec2 { x: 7.0, y: 0.0 }")
            diagram = await call(client, "export_mermaid", brain="Boss")
            self.assertIn("stateDiagram-v2", diagram["mermaid"])
            self.assertFalse((await call(client, "set_paused", paused=False))["paused"])

    async def test_a_wrong_name_gets_the_nearest_right_one(self) -> None:
        async with Client(self.url) as client:
            with self.assertRaisesRegex(Refused, "did you mean `melee`"):
                await call(client, "set_param", kind="grunt", name="mele", value=1)
            with self.assertRaisesRegex(MCPError, "did you mean `get_agent`"):
                await call(client, "get_agnet", agent=GRUNT)


if __name__ == "__main__":
    # `unittest` runs the loop in debug mode, which warns of every slow import.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    unittest.main()
