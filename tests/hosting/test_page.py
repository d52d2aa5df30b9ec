"""The game port as a web server: the page, and that HTTP is never taken for the protocol."""

import gzip
import http.client
import json
import os
import re
import socket
import ssl
import subprocess
import unittest
from types import SimpleNamespace

from rig import FRAY, PATIENCE, Caller, Case, until

HAS_PAGE = os.environ.get("FRAY_HAS_PAGE") != "0"
INDEX = "<h1>Mine</h1>"
GET = b"GET / HTTP/1.1\r\nHost: fray\r\n\r\n"
LINES = b'\n{"type":"hello","protocol":1,"name":"Aki"}\n{"type":"create","scenario":"duel"}\n'


def get(link, path, method="GET", **headers):
    link.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = link.getresponse()
    response.content = response.read()
    return response


def statuses(answer):
    return [int(status) for status in re.findall(rb"HTTP/1\.[01] (\d+) ", answer)]


class PageCase(Case):
    def serve_page(self, *flags, **options):
        return self.serve("--page", self.write("page/index.html", INDEX).parent, *flags, **options)

    def browser(self, address, kind=http.client.HTTPConnection, **options):
        link = kind(address, timeout=PATIENCE, **options)
        self.addCleanup(link.close)
        return link


class Serving(PageCase):
    def test_one_connection_fetches_the_page_and_revalidates_it(self):
        link = self.browser(self.serve_page().address)
        first = get(link, "/m/K7Q2M9XA")
        first_socket = link.sock
        self.assertEqual((first.status, first.content.decode()), (200, INDEX))
        self.assertEqual(first.headers["Content-Type"], "text/html; charset=utf-8")
        self.assertIn("script-src 'self';", first.headers["Content-Security-Policy"])
        self.assertEqual(get(link, "/", "HEAD").headers["Content-Length"], str(len(INDEX)))
        self.assertEqual(get(link, "/", If_None_Match=first.headers["ETag"]).status, 304)
        self.assertEqual(get(link, "/").content.decode(), INDEX)
        self.assertIs(link.sock, first_socket)

    def test_each_port_keeps_to_its_own_routes(self):
        token = "correct-horse-battery"
        server = self.serve_page("--admin-token", token)
        headers = {"Authorization": f"Bearer {token}"}
        for path in ["/healthz", "/readyz", "/metrics", "/v1/admin/matches"]:
            self.assertEqual(server.fetch(path, headers=headers)[0], 200)
            status, body = server.fetch(path, headers=headers, on_game_port=True)
            self.assertEqual((status, json.loads(body)["code"]), (404, "wrong_port"))
        self.assertEqual(server.fetch("/")[0], 404)

    def test_with_tls_the_page_needs_it_too(self):
        certificate, key = self.certificate()
        server = self.serve_page("--tls-cert", certificate, "--tls-key", key)
        self.assertIn(f"open https://{server.address}/ to play", server.log())
        trust = ssl.create_default_context(cafile=certificate)
        link = self.browser(server.address, http.client.HTTPSConnection, context=trust)
        self.assertEqual(get(link, "/").content.decode(), INDEX)
        with self.assertRaises((http.client.HTTPException, ConnectionError)):
            server.fetch("/", on_game_port=True)

    def test_the_log_and_the_page_are_told_the_public_url(self):
        server = self.serve_page("--public-url", "https://Play.example/")
        self.assertIn("open https://play.example/ to play", server.log())
        settings = json.loads(server.fetch("/settings.json", on_game_port=True)[1])
        self.assertEqual(settings, {"public_url": "https://play.example"})

    def test_wrong_flags_are_explained(self):
        self.assert_will_not_start("with no path", "--public-url", "https://play.example/fray")
        self.assert_will_not_start("no index.html", "--page", self.folder)
        self.assert_will_not_start("no index.html", "--page", self.folder / "missing")

    def test_replay_watch_prints_a_link_to_its_recording(self):
        aki = self.serve().player()
        aki.start()
        aki.must("resign")
        file = self.write("lost.fray", aki.must("recording")["text"])
        page = self.write("page/index.html", INDEX).parent
        with subprocess.Popen([FRAY, "replay", "watch", file, "--page", page], text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            address = process.stdout.readline().split()[-1]
            self.assertRegex(link := process.stdout.readline(), rf"^open http://{address}/m/\w+#watch$")
            code = re.split("[/#]", link)[-2]
            self.assertEqual(get(self.browser(address), f"/m/{code}").content.decode(), INDEX)
            watcher = Caller(SimpleNamespace(address=address, case=self))
            watcher.must("hello", protocol=1, name="Aki")
            watcher.must("watch", match=code)

    @unittest.skipUnless(HAS_PAGE, "built with FRAY_WEB=OFF")
    def test_the_built_in_page_is_whole_compressed_and_small(self):
        link = self.browser(self.serve().address)
        assets = re.findall(r'(?:src|href)="(.*?)"', get(link, "/").content.decode())
        self.assertTrue(any(asset.endswith(".js") for asset in assets))
        sent = 0
        for asset in assets:
            plain, packed = get(link, asset), get(link, asset, Accept_Encoding="gzip")
            self.assertEqual(plain.status, 200, asset)
            self.assertIn("immutable", plain.headers["Cache-Control"])
            if len(plain.content) > 1000:
                self.assertEqual(gzip.decompress(packed.content), plain.content)
            sent += len(packed.content)
        self.assertLess(sent, 400_000)

    @unittest.skipIf(HAS_PAGE, "built with FRAY_WEB=ON")
    def test_a_server_without_the_page_says_so(self):
        server = self.serve()
        self.assertIn("built without its page", server.fetch("/", on_game_port=True)[1])
        self.assertNotIn("to play", server.log())


class NeverLines(PageCase):
    def answer_to(self, server, *pieces):
        caller = server.connect()
        for piece in pieces:
            received = server.metric("fray_received_bytes_total")
            caller.socket.sendall(piece)
            if piece is not pieces[-1]:
                until(lambda: server.metric("fray_received_bytes_total") > received)
        caller.socket.shutdown(socket.SHUT_WR)
        answer = caller.lines.read()
        self.assertNotIn(b'"type"', answer)
        self.assertEqual(server.metric("fray_matches_created_total"), 0)
        return statuses(answer)

    def test_lines_in_or_after_a_request_are_not_played(self):
        server = self.serve_page()
        body = b"Content-Length: %d\r\n\r\n%s" % (len(LINES), LINES)
        chunked = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(LINES), LINES)
        for request, expected in [
            (b"POST / HTTP/1.1\r\n" + body, [405]),
            (b"GET / HTTP/1.1\r\n" + body, [200]),
            (b"\r\nPUT / HTTP/1.1\r\n" + chunked, [405]),
            (b"POST / HTTP/1.1\r\nExpect: 100-continue\r\n" + body, [405]),
            (b"BREW / HTTP/1.0\r\n" + body, [405]),
            (b"OPTIONS * HTTP/1.1\r\n" + body, [405]),
            (b"CONNECT fray:7777 HTTP/1.1\r\n\r\n" + LINES, [405, 400]),
            (GET + GET + LINES, [200, 200, 400]),
            (b"GET /" + LINES, [400]),
            (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + LINES, [400]),
            (b"POST /" + b"x" * 100_000 + b" HTTP/1.1\r\n" + body, [413]),
            (b"GET / HTTP/1.1\r\nCookie: " + b"x" * 20_000 + b"\r\n" + body, [413]),
            (b"GET / HTTP/1.1\r\nContent-Length: 5000\r\n\r\n" + LINES, [413]),
        ]:
            with self.subTest(request[:40]):
                self.assertEqual(self.answer_to(server, request), expected)

    def test_a_first_line_that_comes_slowly_is_still_http(self):
        rest = b"/ HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(LINES), LINES)
        self.assertEqual(self.answer_to(self.serve_page(), b"\r", b"\nP", b"OS", b"T", b" ", rest), [405])

    def test_a_typed_word_is_a_bad_line_and_http_after_it_is_too(self):
        caller = self.serve_page().connect()
        caller.socket.sendall(b"help me\nGET / HTTP/1.1\r\n")
        self.assertEqual([caller.answer()["code"], caller.answer()["code"]], ["bad_json", "bad_json"])
        caller.must("hello", protocol=1, name="Aki")


class Limits(PageCase):
    def test_fetching_the_page_takes_one_of_an_addresss_connections(self):
        server = self.serve_page("--max-connections-per-address", 2)
        links = [self.browser(server.address) for _ in range(2)]
        self.assertEqual([get(link, "/").status for link in links], [200, 200])
        self.assertEqual(server.connect().next()["reason"], "full")
        self.assertEqual(server.metric("fray_connections"), 0)
        server.connect(source="127.0.0.2").must("hello", protocol=1, name="Bo")
        links[0].close()

        def is_let_in():
            caller = server.connect()
            caller.send("hello", protocol=1, name="Aki")
            return caller.next()["type"] == "ok"

        until(is_let_in)

    def test_a_browser_over_the_quota_is_told_in_http(self):
        server = self.serve_page("--max-connections", 1)
        server.player()

        def refusal():
            caller = server.connect()
            caller.socket.sendall(GET)
            # A request that is late, as on a busy machine, gets the line that a silent client gets.
            return statuses(caller.lines.read())

        self.assertEqual(until(refusal), [503])

    def test_an_unfinished_or_idle_request_has_only_the_time_for_hello(self):
        server = self.serve_page("--hello-timeout", 1)
        callers = {request: server.connect() for request in [b"GET / HTTP/1.1\r\n", GET, b"GE"]}
        for request, caller in callers.items():
            caller.socket.sendall(request)
        unfinished, idle, undecided = callers.values()
        self.assertEqual(unfinished.lines.read(), b"")
        self.assertEqual(statuses(idle.lines.read()), [200])
        self.assertEqual(undecided.next()["reason"], "timeout")

    def test_requests_are_held_to_the_rate_limit(self):
        caller = self.serve_page("--rate-limit", 1).connect()
        caller.socket.sendall(GET * 200)
        answers = statuses(caller.lines.read())
        self.assertEqual((answers[0], answers[-1]), (200, 429))

    def test_an_idle_browser_does_not_hold_up_a_stop(self):
        server = self.serve_page("--drain-timeout", 10 * PATIENCE, "--hello-timeout", 10 * PATIENCE)
        get(self.browser(server.address), "/")
        server.process.terminate()
        self.assertEqual(server.process.wait(PATIENCE), 0)
