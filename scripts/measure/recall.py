"""Measures recall and reminders, with a real embedding model. See docs/performance.md."""

import asyncio
from collections.abc import Collection
from pathlib import Path

from homeassistant.core import HomeAssistant

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.recall import words
from custom_components.neko.language.languages import Languages
from custom_components.neko.memory import Remembered
from custom_components.neko.model import prompt
from custom_components.neko.tools.remember import as_said
from custom_components.neko.types.catalog import Catalog
from custom_components.neko.types.parse import Matter, Situation
from devkit import models
from devkit.ports import free_port

from .bench_report import section
from .gemma import gemma
from .memory_corpus import FACTS_FILE, HELD_OUT, QUESTIONS, SMALL_TALK, corpus
from .memory_files import INDEXES, async_indexed, fill, opened
from .memory_rig import engine

SIZE = 10_000

type Answers = dict[str, list[Remembered]]


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Ask the reworded questions, and return a Markdown table."""
    path, rows = await asyncio.to_thread(fill, folder, corpus(SIZE))
    language = (await asyncio.to_thread(Languages.load, "cat", folder)).japanese
    parser = await asyncio.to_thread(lambda: language.parser(Names(Catalog((), ())), "ねこ"))
    async with opened(hass, path, f"http://127.0.0.1:{free_port()}") as memory:
        keywords = {text: await memory.async_recall(text, 5) for text in QUESTIONS}
    model = await asyncio.to_thread(models.embedding_model)
    async with engine(INDEXES / f"recall-{FACTS_FILE.stem}", {"model": model}) as url:
        await async_indexed(hass, url, rows)
        async with opened(hass, path, url) as memory:

            async def remind(text: str) -> list[Remembered]:
                of_memory = parser.parse(text, Situation()).matter is Matter.MEMORY
                return await memory.async_reminders(text, of_memory=of_memory)

            recalled = {text: await memory.async_recall(text, 5) for text in QUESTIONS}
            reminded = {text: await remind(text) for text in QUESTIONS}
            needless = [await remind(text) for text in SMALL_TALK]
    async with gemma(folder) as reader:
        notes = (
            "".join(f"{prompt.reminder(language.words(as_said(each)))}\n" for each in found)
            for found in reminded.values()
        )
        tokens = [len(await reader.async_pieces(text)) if text else 0 for text in notes]
    sharing = set(filter(_shares_a_word, QUESTIONS))
    wrong = sum(bool(reminded[text]) and not _holds(reminded, text) for text in QUESTIONS)
    lines = [
        [f"Recall@5 among {SIZE:,} exchanges", _score(recalled), "80%"],
        ["… where question and fact share a word", _share(recalled, sharing), ""],
        ["… where they share none", _share(recalled, QUESTIONS.keys() - sharing), ""],
        ["… with no engine", _score(keywords), ""],
        ["Reminders that hold the answer", _score(reminded), ""],
        ["Reminders that hold only something else", f"{wrong} of {len(QUESTIONS)}", ""],
        ["Reminders on small talk", f"{sum(map(bool, needless))} of {len(needless)}", ""],
        ["Their tokens", f"mean {sum(tokens) / len(tokens):.0f}, most {max(tokens)}", "40"],
    ]
    return section(f"Recall: {FACTS_FILE.name}", ["Figure", "Measured", "Target"], lines)


def _holds(answers: Answers, question: str) -> bool:
    return any(each.user == QUESTIONS[question] for each in answers[question])


def _shares_a_word(question: str) -> bool:
    told = set(words.terms(QUESTIONS[question]))
    return any(terms <= told for word in words.content_words(question) for terms in word.spellings)


def _share(answers: Answers, questions: Collection[str]) -> str:
    found = sum(_holds(answers, question) for question in questions)
    return f"{found / max(len(questions), 1):.1%} of {len(questions)}"


def _score(answers: Answers) -> str:
    return f"{_share(answers, QUESTIONS)}; even lines, {_share(answers, HELD_OUT)}"
