"""`wherefore mcp`, as the official client library sees it."""

import asyncio
import json

import pytest
from mcp import Client, StdioServerParameters
from support import BACK_RANK, MATE, PROGRAM, SCHOLAR, command_line

ENDLESS = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9"


def session(work, *flags, **settings):
    async def run():
        server = StdioServerParameters(command=str(PROGRAM), args=["mcp", *flags])
        async with asyncio.timeout(120), Client(server, **settings) as client:
            return await work(client)

    return asyncio.run(run())


def answer(result):
    assert not result.is_error, result.content[0].text
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


def call(tool, **arguments):
    return session(lambda client: client.call_tool(tool, arguments))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_are_listed_and_tell_proof_from_opinion(mode):
    tools = session(lambda client: client.list_tools(), mode=mode).tools
    assert [tool.name for tool in tools] == ["solve", "why", "threat", "hint", "review"]
    for tool in tools:
        assert {"fen", "pgn"} <= tool.input_schema["properties"].keys()
        assert "proved" in tool.description and "opinion" in tool.description
        assert tool.annotations.read_only_hint


def test_a_review_tells_of_progress_and_its_errors_can_be_asked_about():
    steps = []

    async def note(done, total, message):
        steps.append((done, total))

    async def coach(client):
        review = answer(await client.call_tool("review", {"pgn": SCHOLAR}, progress_callback=note))
        place = {"pgn": SCHOLAR, "at": review["errors"][0]["at"]}
        return review, *[answer(await client.call_tool(tool, place)) for tool in ["why", "threat"]]

    review, why, threat = session(coach)
    error = review["errors"][0]
    assert (error["at"], error["san"], error["grade"]) == ("3...", "Nf6", "blunder")
    assert error["statements"][0]["proved"] and "Qxf7#" in error["statements"][0]["text"]
    assert (why["fen"], why["san"], why["verdict"]) == (error["fen"], "Nf6", "fails")
    assert threat["threat"]["san"] == "Qxf7#"
    assert len(steps) > 6 and all(done <= total for done, total in steps)


def test_statements_are_those_of_the_commands():
    solved = answer(call("solve", fen=MATE, pgn="", at=None))
    assert solved["statements"] == command_line("solve", MATE)[0]["statements"]
    assert "instances" not in solved
    judged = answer(call("why", fen=BACK_RANK, move="Rxa4"))
    assert judged["statements"] == command_line("why", BACK_RANK, "Rxa4")[0]["statements"]
    assert answer(call("hint", pgn=SCHOLAR, at=4, level=4))["hint"] == "Play 4.Qxf7#."


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("solve", {"fen": "8/8/8/8/8/8/8/8 w - -"}, "king is missing"),
        ("solve", {}, "give `fen`, or a game as `pgn`"),
        ("solve", {"fen": MATE, "pgn": SCHOLAR}, "give only one"),
        ("solve", {"position": MATE}, "it takes fen, pgn"),
        ("why", {"fen": MATE, "move": "Qa8"}, "not a legal move"),
        ("why", {"pgn": SCHOLAR, "at": 30}, "no move 30"),
        ("review", {"pgn": "1. e4 e4"}, "not a legal move"),
    ],
)
def test_a_bad_call_is_a_clear_error(tool, arguments, words):
    result = call(tool, **arguments)
    assert result.is_error and words in result.content[0].text, result.content[0].text


def test_a_cancelled_call_frees_its_worker():
    most = 10**12

    async def give_up(client):
        shuffle = ["Nb1", "Nb8", "Nc3", "Nc6", "a3", "a6", "b3", "b6", "g3", "g6", "h3", "h6"]
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(1):
                await client.call_tool("review", {"fen": ENDLESS, "moves": shuffle, "nodes": most})
        return answer(await client.call_tool("solve", {"fen": MATE}))

    assert session(give_up, "--jobs=1", f"--max-nodes={most}", "--max-time=1h")["san"] == "Qg6"
