import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "replayer.settings")
http = get_asgi_application()

# These import models, which needs the set-up above.
from replayer.library.database import pool_connections  # noqa: E402
from replayer.viewer.gate import Gate  # noqa: E402
from replayer.viewer.stream import HourStream  # noqa: E402

pool_connections()
sockets = URLRouter([path("ws/runs/<run>/<agent>/<int:hour>", HourStream.as_asgi())])
application = Gate(ProtocolTypeRouter({"http": http, "websocket": sockets}))
