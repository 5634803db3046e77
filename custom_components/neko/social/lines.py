"""What the cat says of a search or a post."""

from ..search.providers import Reason
from .accounts import Service
from .posters import Posted
from .problems import Problem

_NAMES = {Service.BLUESKY: "ブルースカイ", Service.MOLTBOOK: "モルトブック"}
_SEARCH = {
    Reason.BAD_QUERY: "何を調べればよいのだ？短い言葉で言ってくれ。",
    Reason.NO_RESULTS: "調べてみたが、何も見つからなかったぞ。",
    Reason.CANNOT_CONNECT: "検索サービスにつながらず、調べられなかった。",
    Reason.TIMEOUT: "検索の返事が遅く、時間切れになった。",
    Reason.INVALID_KEY: "検索サービスにAPIキーを断られた。設定を見直してくれ。",
    Reason.QUOTA: "検索サービスの利用枠を使い切ったゆえ、調べられぬ。",
    Reason.RATE_LIMITED: "今は検索を制限されておる。しばらくしてから頼んでくれ。",
    Reason.SERVICE_FAULT: "検索サービスでエラーが起きて、調べられなかった。",
    Reason.INSTALLING: "検索の支度をしておるところだ。少ししてから、もう一度頼んでくれ。",
    Reason.NOT_INSTALLED: "検索に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。",
}
_POST = {
    None: "{}に投稿したぞ。",
    Problem.INVALID_HANDLE: "{}のハンドルが正しくない。設定を見直してくれ。",
    Problem.INVALID_SERVER: "{}のサーバーのアドレスが正しくない。設定を見直してくれ。",
    Problem.INVALID_LOGIN: "{}にログインを断られた。設定を見直してくれ。",
    Problem.APP_PASSWORD: "{}にはアプリパスワードが要る。設定を見直してくれ。",
    Problem.UNCLAIMED: "{}で飼い主の登録が済んでおらぬゆえ、投稿できぬ。",
    Problem.SUSPENDED: "{}のアカウントが止められておるゆえ、投稿できぬ。",
    Problem.UNREACHABLE: "{}につながらず、投稿できなかった。",
    Problem.RATE_LIMITED: "{}には、しばらく間を置かねば投稿できぬ。",
    Problem.NOT_INSTALLED: "{}に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。",
    Problem.REJECTED: "{}に投稿を断られた。",
    Problem.EMPTY: "{}に投稿する中身がないぞ。",
    Problem.TOO_LONG: "{}に載せるには長すぎる。短くしてくれ。",
    Problem.DAILY_CAP: "{}への投稿は、今日の上限に達した。また明日である。",
    Problem.REPEATED: "{}には同じ文を前に送ったゆえ、二度は送らぬ。",
    Problem.UNCONFIRMED: "{}に送りはしたが、載ったかどうかは確かめられなかった。",
    Problem.CHALLENGE_FAILED: "{}の出す問題に正解できず、投稿は公開されなかった。",
    Problem.CHALLENGES_STOPPED: (
        "{}の問題に続けてしくじったゆえ、投稿を控えておる。設定の「修復」を見てくれ。"
    ),
}


def search_line(reason: Reason) -> str:
    """Say why a search gave nothing."""
    return _SEARCH[reason]


def post_line(posted: Posted) -> str:
    """Say what became of a post, good or bad."""
    return _POST[posted.problem].format(_NAMES[posted.service])
