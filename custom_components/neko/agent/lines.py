"""The cat's stock lines."""

from enum import Enum

from ..server.errors import ServerFailure

# A reflex reply opens with one of these. They are kept ready as audio, so that sound starts
# while the rest is being synthesised. None of them claims anything.
ASSENTS = ("うむ。", "よし。", "ほれ。")
MUSINGS = ("ふむ。", "どれ。")
REGRETS = ("むう。", "はて。")
FILLERS = ("しばし待て。", "ちょっと待っておれ。")
READY_AS_AUDIO = (*ASSENTS, *MUSINGS, *REGRETS, *FILLERS)

_ONLY_COMMANDS = "家電の操作や室温の確認ならできるぞ。"


class Line(Enum):
    """A trouble, in Japanese and, for pipelines in other languages, in English."""

    DOWN = (
        f"モデルのサーバーにつながらず、吾輩は今、考えごとができぬ。{_ONLY_COMMANDS}",
        "I cannot reach the model server.",
    )
    NO_MODEL = (
        "言語モデルがないゆえ、今の吾輩には、家電の操作や室温の確認しかできぬ。",
        "There is no language model for me to think with.",
    )
    LOADING = (
        f"言語モデルは、まだ準備中である。{_ONLY_COMMANDS}",
        "The language model is still loading.",
    )
    KEY_REFUSED = (
        "モデルのサーバーに、APIキーを断られた。設定を見直してくれ。",
        "The model server refused the API key.",
    )
    TIMEOUT = (
        "モデルの返事が遅く、時間切れになった。もう一度言ってくれ。",
        "The model took too long to answer.",
    )
    OVERFLOW = (
        "話が長すぎて、吾輩の頭に入りきらぬ。短く言い直してくれ。",
        "That is too long for me to take in.",
    )
    SERVER_FAULT = (
        "モデルのサーバーでエラーが起きて、答えられぬ。",
        "The model server gave an error.",
    )
    CUT_OFF = ("返事が長すぎて、途中で切れてしまった。", "My answer was too long and was cut off.")
    GOING_IN_CIRCLES = (
        "道具を何度使っても堂々巡りで、答えにたどり着けなかった。",
        "I kept using my tools and reached no answer.",
    )
    DID_NOTHING = (
        "すまぬ、うまくできなかった。機器には何もしておらぬ。",
        "Sorry, I could not do that, and nothing was changed.",
    )
    DID_NOT_READ = (
        "すまぬ、確かめられなかったゆえ、分からぬ。",
        "Sorry, I could not check that, so I do not know.",
    )
    NO_ANSWER = ("すまぬ、うまく答えられなかった。", "Sorry, I could not put an answer together.")
    NOT_ALL_DONE = ("すまぬ、うまくいかなかった。", "Sorry, that did not work.")
    PARTLY_DONE = ("すまぬ、できなかったことがある。", "Sorry, only part of that worked.")
    LATE_FAILURE = ("すまぬ、さきほどの操作は失敗した。", "Sorry, an earlier command has failed. ")
    LOOKING_INTO_IT = (
        "それは、じっくり調べてみよう。分かったら知らせるぞ。",
        "I will look into that, and let you know.",
    )
    CALLED_OFF = ("では、調べるのはやめておくぞ。", "I have stopped looking into it.")
    TOO_MANY_QUESTIONS = (
        "今は調べ物で手一杯である。あとでもう一度頼んでくれ。",
        "I am looking into too many things. Please ask again later.",
    )
    ABOUT_THAT = ("さきほどの件である。", "About your question: ")
    SHALLOW = ("さきほどの件、深くは調べられなかった。", "I could not look into it deeply. ")
    GAVE_UP = (
        "すまぬ、さきほど頼まれた調べ物は、できなかった。",
        "Sorry, I could not look into what you asked.",
    )
    INTERRUPTED = (
        "すまぬ、頼まれた調べ物が再起動で途切れた。もう一度頼んでくれ。",
        "Sorry, a restart stopped me looking into your question. Please ask again.",
    )
    UNEXPECTED = (
        "すまぬ、思わぬ不具合が起きて、最後までできなかった。",
        "Sorry, something went wrong, and I could not finish.",
    )
    CALLED = ("なんであるか？", "Yes?")
    PIN = ("暗証番号は何番だ？", "What is the PIN?")
    NO_PIN = (
        "声で開けるには、Nekoのオプションで暗証番号を決めてくれ。",
        "To open that by voice, set a PIN in Neko's options in Home Assistant.",
    )
    PIN_AGAIN = (
        "暗証番号を、数字だけで言ってくれ。何番だ？",
        "Say only the digits. What is the PIN?",
    )
    PIN_WRONG = ("暗証番号が違う。何番だ？", "That is not it. What is the PIN?")
    PIN_NOT_GIVEN = (
        "暗証番号を確かめられぬゆえ、開けずにおくぞ。",
        "I did not get the PIN, so I have opened nothing.",
    )
    PIN_LOCKED = (
        "暗証番号の間違いが続いた。あと{minutes}分は、声では開けられぬ。",
        "There were too many wrong PINs. I will open nothing by voice for {minutes} minutes.",
    )
    PIN_NOT_ASKED = (
        "今は番号を尋ねておらぬ。まず用件を言ってくれ。",
        "I have not asked for a number. Tell me first what to do.",
    )
    ANSWER_WAITS = (
        "頼まれた調べ物の答えが出た。頼んだ者には、次に話すときに伝えるぞ。",
        "An answer is ready. Whoever asked will get it the next time they talk to me.",
    )
    DONE = ("済ませたぞ。", "Done.")
    CONFIRM = ("本当に開けてよいのだな？", "Shall I really unlock or open it?")

    def text(self, japanese: bool) -> str:
        """Return it in the turn's language."""
        return self.value[0 if japanese else 1]


FOR_TROUBLE = {
    ServerFailure.CANNOT_CONNECT: Line.DOWN,
    ServerFailure.TLS: Line.DOWN,
    ServerFailure.TIMEOUT: Line.TIMEOUT,
    ServerFailure.INVALID_AUTH: Line.KEY_REFUSED,
    ServerFailure.NOT_API: Line.SERVER_FAULT,
    ServerFailure.NO_MODEL: Line.NO_MODEL,
    ServerFailure.LOADING: Line.LOADING,
    ServerFailure.OVERFLOW: Line.OVERFLOW,
    ServerFailure.REJECTED: Line.SERVER_FAULT,
}
