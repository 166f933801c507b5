"""Keeps other web sites away from the preview."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OnlyThisPage:
    """Refuses another site's Host (a rebound name) or Origin (a script on its page)."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _POLICY.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = PlainTextResponse("This preview answers only its own page.", 403)
        await (self._app if self._is_ours(scope) else refusal)(scope, receive, send_with_policy)

    def _is_ours(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and scope["path"] != "/"
        return host in self._hosts and headers.get("origin") in (None, f"http://{host}") and not is_foreign
