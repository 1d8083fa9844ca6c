import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "replayer.settings")
django.setup(set_prefix=False)

# These import models, which needs the set-up above.
from replayer.library.database import pool_connections  # noqa: E402
from replayer.replay.hour_stream import HourStream  # noqa: E402
from replayer.server.handler import ReleasingHandler  # noqa: E402
from replayer.server.origin_check import OriginCheck  # noqa: E402
from replayer.sharing.stream import ClipStream  # noqa: E402

pool_connections()
sockets = URLRouter(
    [
        path("ws/runs/<run>/<agent>/<int:hour>", CookieMiddleware(HourStream.as_asgi())),
        path("ws/clips/<clip>", ClipStream.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
application = OriginCheck(ProtocolTypeRouter({"http": ReleasingHandler(), "websocket": sockets}))
