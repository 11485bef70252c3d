"""Discord's gateway on loopback. It takes a token, numbers its events, and replays them when a session resumes."""

import json
import time
import zlib
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from sixone_functions.local.bot.applications import file_beside
from sixone_functions.local.bot.running import Bot
from tests.functions.discord.stand_in import APPLICATION, BOT_TOKEN

PATIENCE = 30
HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 1, 2, 6, 10, 11
_USER = {"id": APPLICATION, "username": "ledger", "discriminator": "0", "avatar": None, "bot": True}
_USER |= {"mfa_enabled": False, "flags": 0}


class Gateway:
    def __init__(self):
        self.url, self.handshakes, self.connected, self.answered = "", [], Event(), Event()
        self._events, self._socket, self._lock = [], None, Lock()

    def deliver(self, exchange):
        self.answered.clear()
        self.dispatch("INTERACTION_CREATE", exchange.sent)
        assert self.answered.wait(PATIENCE)

    def dispatch(self, name, data):
        with self._lock:
            self._events.append({"op": 0, "t": name, "s": len(self._events) + 1, "d": data})
            if self.connected.is_set():
                self._send(self._events[-1])

    def drop(self):
        """It breaks off without a word, as a network does."""
        self.connected.clear()
        self._socket.close_socket()

    def converse(self, socket):
        assert "compress=zlib-stream" in socket.request.path
        self._socket, self._stream = socket, zlib.compressobj()
        with suppress(ConnectionClosed):
            self._send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            for message in map(json.loads, socket):
                if message["op"] == HEARTBEAT:
                    with self._lock:
                        self._send({"op": ACK})
                elif message["d"]["token"] != BOT_TOKEN:
                    socket.close(4004)
                else:
                    self._shake_hands(message["op"], message["d"])

    def _shake_hands(self, kind, given):
        self.handshakes.append(kind)
        with self._lock:
            if kind == IDENTIFY:
                assert given["intents"] == 0
                self._events = []
            else:
                assert (kind, given["session_id"]) == (RESUME, "session")
                for missed in self._events[given["seq"] :]:
                    self._send(missed)
            ready = {"v": 10, "user": _USER, "guilds": [], "session_id": "session", "resume_gateway_url": self.url}
            name, data = ("READY", ready) if kind == IDENTIFY else ("RESUMED", {})
            self._events.append({"op": 0, "t": name, "s": len(self._events) + 1, "d": data})
            self._send(self._events[-1])
            self.connected.set()

    def _send(self, payload):
        self._socket.send(self._stream.compress(json.dumps(payload).encode()) + self._stream.flush(zlib.Z_SYNC_FLUSH))


@contextmanager
def gateway_of(discord):
    discord.gateway = gateway = Gateway()
    with serve(gateway.converse, "127.0.0.1", 0) as listening:
        gateway.url = f"ws://127.0.0.1:{listening.socket.getsockname()[1]}"
        Thread(target=listening.serve_forever, daemon=True).start()
        yield gateway


class WatchedBot(Bot):
    """It says when it has finished with an interaction, which Discord itself never learns."""

    def __init__(self, api, database, gateway):
        self.said, self._gateway = [], gateway
        super().__init__(api, file_beside(database), self.said.append)

    def _answer(self, payload, arrived):
        super()._answer(payload, arrived)
        self._gateway.answered.set()


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)
