"""The MCP endpoint, through the official Python client. `mcp` runs this, and sets ENEMIES."""

import asyncio
import logging
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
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
        self.dir = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.dir / "grunt.toml").write_text("melee = 1.5 # Metres\n")
        self.url = self.serve("--paused", "--params", str(self.dir))

    def serve(self, *flags: str) -> str:
        command = [os.environ["ENEMIES"], "debug", "--port", "0", *flags]
        game = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(game.kill)
        assert game.stdout
        line: str = next(line for line in game.stdout if line.startswith("MCP:"))
        return line.split()[1]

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

    async def cancel_a_step_that_reports_progress(self, mode: str) -> None:
        reports: asyncio.Queue[tuple[float, float | None]] = asyncio.Queue()

        async def hear(progress: float, total: float | None, message: str | None) -> None:
            reports.put_nowait((progress, total))

        async with Client(self.url, mode=mode) as client:
            step = client.call_tool("step", {"frames": 3600}, progress_callback=hear)
            task = asyncio.create_task(step)
            played, total = await asyncio.wait_for(reports.get(), 60)
            self.assertEqual(total, 3600)
            task.cancel()
            # The game answers each call in a later round of its loop than the one before.
            last = -1
            while (frame := (await call(client, "status"))["frame"]) != last:
                last = frame
            self.assertTrue(played <= frame < 2000, frame)

    async def test_a_cancelled_step_stops(self) -> None:
        await self.cancel_a_step_that_reports_progress("auto")

    async def test_a_cancelled_step_stops_in_the_older_protocol(self) -> None:
        await self.cancel_a_step_that_reports_progress("legacy")

    async def test_params_are_saved_to_their_file(self) -> None:
        async with Client(self.url) as client:
            await call(client, "set_param", kind="grunt", name="melee", value=0.1)
            melee = (await call(client, "get_params", kind="grunt"))["params"]["fields"][0]
            self.assertEqual((melee["unsaved"], melee["saved"]), (True, "1.5"))
            await call(client, "save_params", kind="grunt")
        self.assertEqual((self.dir / "grunt.toml").read_text(), "melee = 0.1 # Metres\n")

    async def test_a_recording_has_only_the_tools_that_read(self) -> None:
        file = str(self.dir / "fight.brainrec")
        record = [os.environ["ENEMIES"], "encounter", "--record", file]
        subprocess.run(record, check=True, stdout=subprocess.DEVNULL)
        async with Client(self.serve("--open", file)) as client:
            tools = (await client.list_tools()).tools
            hints = {t.annotations and t.annotations.read_only_hint for t in tools}
            self.assertEqual(hints, {True})
            params = await call(client, "get_params", kind="boss", time=1)
            self.assertEqual(params["params"]["fields"][0]["value"], "3.0")


if __name__ == "__main__":
    # `unittest` runs the loop in debug mode, which warns of every slow import.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    unittest.main()
