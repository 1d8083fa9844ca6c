import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "replayer.settings")
http = get_asgi_application()

# These import models, which needs the set-up above.
from replayer.library.database import pool_connections  # noqa: E402
from replayer.sharing.stream import ClipStream  # noqa: E402
from replayer.viewer.gate import Gate  # noqa: E402
from replayer.viewer.stream import HourStream  # noqa: E402

pool_connections()
sockets = URLRouter(
    [
        path("ws/runs/<run>/<agent>/<int:hour>", CookieMiddleware(HourStream.as_asgi())),
        path("ws/clips/<clip>", ClipStream.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
application = Gate(ProtocolTypeRouter({"http": http, "websocket": sockets}))
