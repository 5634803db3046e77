"""What the cat says of a search or a post."""

from ..search.providers import SearchFailure
from .accounts import Service
from .errors import PostFailure
from .posters import Posted

_NAMES = {Service.BLUESKY: "ブルースカイ", Service.MOLTBOOK: "モルトブック"}
_SEARCH = {
    SearchFailure.BAD_QUERY: "何を調べればよいのだ？短い言葉で言ってくれ。",
    SearchFailure.NO_RESULTS: "調べてみたが、何も見つからなかったぞ。",
    SearchFailure.CANNOT_CONNECT: "検索サービスにつながらず、調べられなかった。",
    SearchFailure.TIMEOUT: "検索の返事が遅く、時間切れになった。",
    SearchFailure.INVALID_KEY: "検索サービスにAPIキーを断られた。設定を見直してくれ。",
    SearchFailure.QUOTA: "検索サービスの利用枠を使い切ったゆえ、調べられぬ。",
    SearchFailure.RATE_LIMITED: "今は検索を制限されておる。しばらくしてから頼んでくれ。",
    SearchFailure.SERVICE_FAULT: "検索サービスでエラーが起きて、調べられなかった。",
    SearchFailure.INSTALLING: "検索の支度をしておるところだ。少ししてから、もう一度頼んでくれ。",
    SearchFailure.NOT_INSTALLED: "検索に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。",
}
_POST = {
    None: "{}に投稿したぞ。",
    PostFailure.INVALID_HANDLE: "{}のハンドルが正しくない。設定を見直してくれ。",
    PostFailure.INVALID_SERVER: "{}のサーバーのアドレスが正しくない。設定を見直してくれ。",
    PostFailure.INVALID_LOGIN: "{}にログインを断られた。設定を見直してくれ。",
    PostFailure.APP_PASSWORD: "{}にはアプリパスワードが要る。設定を見直してくれ。",
    PostFailure.UNCLAIMED: "{}で飼い主の登録が済んでおらぬゆえ、投稿できぬ。",
    PostFailure.SUSPENDED: "{}のアカウントが止められておるゆえ、投稿できぬ。",
    PostFailure.UNREACHABLE: "{}につながらず、投稿できなかった。",
    PostFailure.RATE_LIMITED: "{}には、しばらく間を置かねば投稿できぬ。",
    PostFailure.NOT_INSTALLED: "{}に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。",
    PostFailure.REJECTED: "{}に投稿を断られた。",
    PostFailure.EMPTY: "{}に投稿する中身がないぞ。",
    PostFailure.TOO_LONG: "{}に載せるには長すぎる。短くしてくれ。",
    PostFailure.DAILY_CAP: "{}への投稿は、今日の上限に達した。また明日である。",
    PostFailure.REPEATED: "{}には同じ文を前に送ったゆえ、二度は送らぬ。",
    PostFailure.UNCONFIRMED: "{}に送りはしたが、載ったかどうかは確かめられなかった。",
    PostFailure.CHALLENGE_FAILED: "{}の出す問題に正解できず、投稿は公開されなかった。",
    PostFailure.CHALLENGES_STOPPED: (
        "{}の問題に続けてしくじったゆえ、投稿を控えておる。設定の「修復」を見てくれ。"
    ),
}


def search_line(reason: SearchFailure) -> str:
    """Say why a search gave nothing."""
    return _SEARCH[reason]


def post_line(posted: Posted) -> str:
    """Say what became of a post, good or bad."""
    return _POST[posted.problem].format(_NAMES[posted.service])
