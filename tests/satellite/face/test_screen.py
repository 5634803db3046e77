"""What the LCD shows."""

import random
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw

from devkit.toolchain import ROOT
from neko_satellite.alarms.times import AlarmTime
from neko_satellite.audio.base import MICROPHONE
from neko_satellite.audio.timeline import Timeline
from neko_satellite.face.cat import EyeShape, MouthShape
from neko_satellite.face.screen import BUBBLE, SIZE, Screen
from neko_satellite.face.sheet import contact_sheet, samples
from neko_satellite.face.text import load_fonts, wrap
from neko_satellite.preferences import Mode, Preferences
from neko_satellite.state_machine import State
from neko_satellite.status import AlarmStatus, Expression, Status
from neko_satellite.trouble import Loss, Trouble
from tests.satellite.sounds import seconds, silence, speech

LONG = "".join(
    f"{n}階の照明をつけたぞ。室温は2{n}.5度、「ちょうどよい」と吾輩は思う。" for n in (1, 2, 3)
)


@pytest.fixture
def screen(font):
    return Screen(load_fonts(font))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("照明をつけたぞ。", ["照明を", "つけたぞ。"]),
        ("吾輩が思うに「猫」だ", ["吾輩が思うに", "「猫」だ"]),
        ("いまの室温26.5度", ["いまの", "室温26.5度"]),
        ("ではそこのカーテン", ["ではそこの", "カーテン"]),
        ("窓が開いておる。", ["窓が", "開いておる。"]),
        ("それではあのカーテン", ["それではあの", "カーテン"]),
        ("聞いた: 照明をつけて", ["聞いた:", "照明をつけて"]),
        ("It is\non now", ["It is", "on now"]),
        ("abcdefghij", ["abcdefg", "hij"]),
    ],
)
def test_lines_break_where_a_reader_expects(text, lines):
    assert wrap(text, lambda line: len(line) <= 7) == lines


def test_any_text_is_wrapped_whole_into_lines_that_fit():
    choose = random.Random(0).choices
    for length in range(1, 300):
        text = "「猫" + "".join(choose("猫であるっー。、「」a1. \n", k=length))
        lines = wrap(text, lambda line: len(line) <= 7)
        assert all(0 < len(line) <= 7 for line in lines)
        assert "".join(lines).replace(" ", "") == "".join(text.split())


def speaking(text, sound, complete=True):
    timeline = Timeline(MICROPHONE, latency=0)
    timeline.add(sound, 0)
    timeline.complete = complete
    return Status(State.SPEAKING, True, reply=text, expression=Expression.TALKING, speech=timeline)


def test_each_of_the_seven_expressions_has_its_own_face(screen):
    faces = set()
    for expression in Expression:
        screen.show(Status(State.LISTENING, True, expression=expression), 0)
        faces.add(screen.draw(screen.scene(0)).crop((40, 20, 200, 150)).tobytes())
    assert len(faces) == 7


def test_it_blinks(screen):
    screen.show(Status(State.LISTENING, True, expression=Expression.LISTENING), 0)
    shut = [screen.scene(tick / 8).backdrop.pose.eyes is EyeShape.SHUT for tick in range(96)]
    assert 1 < sum(shut) < 6


def test_the_mouth_moves_only_while_there_is_sound(screen):
    status = speaking(LONG, speech() + silence(1), complete=False)
    status.speech.add(speech(), 30)
    screen.show(status, 0)

    def mouths(start, length):
        moments = (start + n / 20 for n in range(int(length * 20)))
        return {screen.scene(moment).backdrop.pose.mouth for moment in moments}

    length = seconds(speech())
    assert (
        mouths(0, length)
        == mouths(30, length)
        == {MouthShape.CLOSED, MouthShape.AJAR, MouthShape.OPEN}
    )
    assert mouths(length + 0.2, 25) == {MouthShape.CLOSED}


def test_pages_turn_as_their_words_are_spoken(screen):
    sentences = [
        "うむ、リビングの照明をつけたぞ。",
        "ついでに寝室のエアコンを冷房の26度にしておいた。",
        "明日は朝から雨が降るゆえ、傘を持っていくがよい。",
        "洗濯物は今夜のうちに取り込んでおくのだぞ。",
        "それでは、おやすみである。",
    ]
    sounds = [speech(each) + silence(0.4) for each in sentences]
    screen.show(speaking("".join(sentences), b"".join(sounds)), 0)
    start = 0
    for sentence, sound in zip(sentences, sounds, strict=True):
        page = "".join(screen.scene(start + seconds(sound) / 2).lines)
        assert sentence[:8] in page or sentence[-8:] in page
        start += seconds(sound)


def test_pages_wait_for_audio_that_has_not_come(screen):
    screen.show(speaking(LONG, speech(), complete=False), 0)
    assert screen.scene(0).lines == screen.scene(30).lines


def test_a_long_reply_is_shown_whole_inside_the_bubble(screen):
    screen.show(speaking(LONG, silence(30)), 0)
    scenes = {(scene := screen.scene(second)).lines: scene for second in range(31)}
    assert "".join(line for lines in scenes for line in lines) == LONG
    for scene in scenes.values():
        blank = screen.draw(replace(scene, lines=("",)))
        left, top, right, bottom = ImageChops.difference(screen.draw(scene), blank).getbbox()
        assert BUBBLE[0] + 5 < left < right < BUBBLE[2] - 5
        assert BUBBLE[1] + 10 < top < bottom < BUBBLE[3] - 5


def test_every_look_is_different_and_clear_of_the_rounded_corners(screen):
    corners = Image.new("L", SIZE, 255)
    # Twice the 20 pixels that the maker gives.
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), 40, 0)
    pictures = set()
    for status in samples().values():
        screen.show(status, 0)
        picture = screen.draw(screen.scene(0))
        pictures.add(picture.tobytes())
        plain = Image.new("RGB", SIZE, picture.getpixel((0, 0)))
        assert Image.composite(picture, plain, corners) == plain
    assert len(pictures) == len(samples())


@pytest.mark.parametrize(
    ("look", "badges"),
    [
        ("listening", []),
        ("two timers", ["あと 2:59 +1"]),
        ("three badges", ["ミュート", "未接続", "12:34"]),
        ("dead microphone", ["マイク異常"]),
        ("the next alarm", ["アラーム 06:30"]),
        ("snoozed", ["お知らせ", "アラーム 06:35"]),
    ],
)
def test_badges_tell_of_timers_mute_and_faults(screen, look, badges):
    screen.show(samples()[look], 0)
    assert [words for words, _ in screen.scene(0).badges] == badges


@pytest.mark.parametrize(
    ("loss", "badge", "bubble"),
    [(Loss.HEARING, "聞こえぬ", "「修復」を見よ"), (Loss.THINKING, "操作のみ", "名を呼べ")],
)
def test_a_trouble_hides_how_to_call_the_cat_only_if_that_is_no_use(screen, loss, badge, bubble):
    by_name = replace(samples()["listening"], preferences=Preferences(mode=Mode.NAME))
    screen.show(replace(by_name, trouble=Trouble(loss, has_repair=True)), 0)
    scene = screen.scene(0)
    assert ([words for words, _ in scene.badges], bubble in "".join(scene.lines)) == ([badge], True)


def test_an_alarms_label_is_one_line_inside_the_bubble(screen):
    alarm = AlarmTime("a", 0, "06:30", "<b>{0}%s" + LONG)
    screen.show(Status(pairing_code="284095", alarms=AlarmStatus(alarm)), 0)
    scene = screen.scene(0)
    assert (scene.lines[0][:8], scene.lines[0][-1], scene.figures) == ("<b>{0}%s", "…", "06:30")
    blank = screen.draw(replace(scene, lines=("",), figures="", hint=""))
    left, top, right, bottom = ImageChops.difference(screen.draw(scene), blank).getbbox()
    assert BUBBLE[0] + 5 < left < right < BUBBLE[2] - 5
    assert BUBBLE[1] + 10 < top < bottom < BUBBLE[3] - 5


def test_the_manual_has_the_present_contact_sheet(screen):
    with Image.open(ROOT / "docs/images/faces.png") as manual:
        difference = ImageChops.difference(manual, contact_sheet(screen.fonts))
    # Another build of FreeType may place a few pixels differently.
    assert sum(difference.convert("L").histogram()[64:]) < manual.width * manual.height / 100
