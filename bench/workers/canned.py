"""Starlette with one fixed reply, on a loopback socket that it is handed: `canned.py DESCRIPTOR BODY`."""

import socket
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

body = sys.argv[2].encode()


async def canned(request):
    return Response(body, media_type="application/json")


app = Starlette(routes=[Route("/v2/game_system/{id}/roll", canned)])
config = uvicorn.Config(
    app, ws="none", log_config=None, access_log=False, proxy_headers=False, server_header=False
)
uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
