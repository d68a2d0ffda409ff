"""What the server of `nearhit play` does with requests that its page never sends."""

import json
import signal
import socket

from served import INSIDE, Served


class Http(Served):
    def setUp(self):
        super().setUp()
        self.serve()
        self.host = f"Host: 127.0.0.1:{self.port}\r\n"

    def send(self, text):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        self.addCleanup(connection.close)
        connection.sendall(text.encode())
        return connection

    def reply(self, connection):
        with connection.makefile(newline="") as stream:
            return stream.read()

    def test_each_connection_gets_one_guarded_reply(self):
        for request, status in [
            (f"HEAD /?query HTTP/1.1\r\n{self.host}\r\n", 200),
            (f"PUT / HTTP/1.1\r\n{self.host}\r\n", 405),
            (f"POST /case HTTP/1.1\r\n{self.host}\r\n", 411),
            (f"GET / HTTP/1.1\r\n{self.host}{self.host}\r\n", 403),
            ("GET / HTTP/1.0\r\n\r\n", 403),
            (f"GET /case HTTP/1.1\r\n{self.host}\r\nGET / HTTP/1.1\r\n{self.host}\r\n", 404),
            (f"POST /case HTTP/1.1\r\n{self.host}Content-Length: 5000000\r\n\r\n{' ' * 5000000}", 413),
            ("not HTTP\r\n\r\n", 400),
        ]:
            head, _, body = self.reply(self.send(request)).partition("\r\n\r\n")
            self.assertRegex(head, f"^HTTP/1.1 {status} ")
            for guard in ("default-src 'self'", "nosniff", "no-store"):
                self.assertIn(guard, head)
            self.assertRegex(body, "^$" if status in (200, 404) else "^Refused: [^\n]*$")

    def test_clients_that_stall_hold_up_neither_others_nor_the_end(self):
        body = json.dumps(INSIDE)
        head = f"POST /case HTTP/1.1\r\n{self.host}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n"
        stalled = [self.send(head) for _ in range(20)]
        self.assertIn(b"100 Continue", stalled[-1].recv(99))
        stalled[-1].sendall(body.encode())
        self.assertIn('"hit":true', self.reply(stalled[-1]).replace(" ", ""))
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(60), 130)
