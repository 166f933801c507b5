"""A stand-in for Google Sheets, on this computer."""

import io
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import openpyxl


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if not self.path.startswith("/signed"):
            return self.answer(307, Location=f"/signed-secret?{self.path.partition('?')[2]}")
        if self.server.fault:
            return self.server.fault(self)
        suffix = "csv" if "=csv" in self.path else "xlsx"
        name = f"attachment; filename=\"Caf.{suffix}\"; filename*=UTF-8''Caf%C3%A9%20Rats.{suffix}"
        return self.answer(200, getattr(self, suffix)(), **{"Content-Disposition": name})

    def csv(self):
        return "\r\n".join(map(",".join, [("Name", "Text"), *self.server.tabs["Cards"]])).encode()

    def xlsx(self):
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in self.server.tabs.items():
            sheet = book.create_sheet(title)
            for row in [("Name", "Text"), *rows]:
                sheet.append(row)
        book.save(file)
        return file.getvalue()

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def sheet_server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.fault = [], None
        server.tabs = {"Cards": [("Rat", "Squeak once."), ("Cat", "Purr.")], "More": [("Owl", "Hoot.")]}
        server.link = f"http://127.0.0.1:{server.server_port}/spreadsheets/d/KEY_1-a/edit?usp=sharing"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
