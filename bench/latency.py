"""p95 of a recall in the running server, against one bm25s query on the same passages.

pip install bm25s; python bench/latency.py /usr/share/doc/linux-doc-6.1/html/_sources
"""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable

from measure import MEMORISE, report, report_hardware

import memorise
from memorise.store.memory import Memory, read_memory
from stages.common.chunks import Segments

QUESTIONS = 300


def passages_of(memory: Memory) -> list[str]:
    documents = (memory.artifact("segment", number, Segments) for number in range(len(memory.docs)))
    return [chunk.text for document in documents for chunk in document.chunks]


def questions_from(passages: list[str]) -> list[str]:
    """Eight words in a row, from passages picked at random."""
    chance = random.Random(0)
    long_enough = [
        words for words in map(str.split, chance.sample(passages, 20 * QUESTIONS)) if len(words) > 20
    ]
    return [" ".join(words[5:13]) for words in long_enough[:QUESTIONS]]


def p95_ms(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds[10:], n=20)[-1]  # the first few warm up


def timed(ask: Callable[[str], object], questions: list[str]) -> list[float]:
    seconds = []
    for question in questions:
        began = time.perf_counter()
        ask(question)
        seconds.append(time.perf_counter() - began)
    return seconds


def bm25s_over(passages: list[str]) -> Callable[[str], object]:
    import bm25s
    import Stemmer

    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(passages, **options), show_progress=False)
    return lambda question: index.retrieve(bm25s.tokenize(question, **options), k=10, show_progress=False)


async def through_the_server(questions: list[str]) -> tuple[float, list[float]]:
    from mcp import ClientSession, StdioServerParameters
    from mcp.client.stdio import stdio_client

    began, seconds = time.perf_counter(), []
    server = StdioServerParameters(command=MEMORISE, args=["serve"], env=dict(os.environ))
    async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
        await session.initialize()
        start_up = time.perf_counter() - began
        for question in questions:
            began = time.perf_counter()
            await session.call_tool("recall", {"query": question})
            seconds.append(time.perf_counter() - began)
    return start_up, seconds


def main() -> None:
    report_hardware()
    with tempfile.TemporaryDirectory() as home:
        os.environ["MEMORISE_HOME"] = home
        memorise.digest(sys.argv[1])
        passages = read_memory("default", passages_of)
        questions = questions_from(passages)
        start_up, served = asyncio.run(through_the_server(questions))
        direct, plain = (
            p95_ms(timed(memorise.recall, questions)),
            p95_ms(timed(bm25s_over(passages), questions)),
        )
    report("initialize, s", memorise=start_up)
    report(
        "recall p95, ms",
        passages=len(passages),
        server=p95_ms(served),
        in_process=direct,
        bm25s=plain,
        ratio=p95_ms(served) / plain,
    )


if __name__ == "__main__":
    main()
