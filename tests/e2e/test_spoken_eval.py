"""`scripts/eval --spoken` and `--overheard`: real Whisper, readings and Home Assistant."""

import pytest

from tests.e2e.running import run

HOME = """
areas: [{name: リビング}, {name: 寝室}]
entities:
  - {id: light.living, name: 照明, area: リビング, state: "off", brightness: 60}
  - {id: light.bedroom, name: 照明, area: 寝室, state: "off", brightness: 60}
  - {id: climate.bedroom, name: エアコン, area: 寝室, state: "off", temperature: 24}
cases:
  - {kind: command, from: 寝室, say: 電気をつけて, expect: {light.bedroom: {state: "on"}}}
  - {kind: command, say: 本を読みたいな, expect: {light.bedroom: {state: "on"}}}
  - {kind: leave, say: 今日はいい天気ですね}
  - {kind: command, tag: asr, say: 真実の証明つけて, expect: {light.bedroom: {state: "on"}}}
"""
TALK = """\
dialogue\twords
1\t今日は涼しいですね
1\t寝室の証明をつけて
1\t隣の猫がまた来てたよ
1\tねこ、何か話して
"""


@pytest.fixture
def cases(tmp_path):
    (tmp_path / "home.yaml").write_text(HOME)
    return tmp_path / "home.yaml"


def test_cases_are_spoken_from_their_room_and_scored(cases):
    options = ("--spoken", "--voice", "mei:close", "--no-peer", "--failures")
    done = run(*options, cases, script="eval")
    assert done.returncode == 0, done.stderr
    assert "| mei:close | 1/2 (50%) | 1/2 (50%) | - | 0 | 0/1 |" in done.stdout
    [failure] = [line for line in done.stdout.splitlines() if line.startswith("missed")]
    assert "said 「本を読みたいな」 heard 「" in failure
    assert "tagged asr or without words: 1 " in done.stdout
    assert "Built-in" not in done.stdout
    assert "3 of 3" in done.stderr


def test_what_comes_of_overheard_talk_is_counted_and_listed(cases, tmp_path):
    (talk := tmp_path / "talk.tsv").write_text(TALK)
    done = run("--overheard", talk, "--column", "words", cases, script="eval")
    assert done.returncode == 1, done.stderr
    assert "| 1 | 1 | 2 | 1 | 2 |" in done.stdout
    assert "| 寝室の証明をつけて | " in done.stdout
    assert "涼しい" not in done.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--spoken", "--voice", "tama"), "no voice is called 'tama'"),
        (("--spoken", "--voice", "mei:hall"), "no room is called 'hall'"),
        (("--spoken", "--every", "0"), "not a whole number from 1 up"),
        (("--spoken", "--url", "http://127.0.0.1:1"), "not allowed with"),
        (("--no-peer",), "--no-peer needs --spoken"),
        (("--overheard", "absent.tsv"), "Cannot read absent.tsv"),
    ],
    ids=["voice", "room", "step", "with a model", "without its mode", "no file"],
)
def test_bad_options_are_refused_in_words(cases, options, message):
    done = run(*options, cases, script="eval")
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
