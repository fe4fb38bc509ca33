/** Python that moto's server runs as it starts. It saves work that no test needs. */
export const quickerRequests = `
import functools, io, traceback
import moto.core.responses, moto.moto_server.werkzeug_app
from moto.moto_server.werkzeug_app import DomainDispatcherApplication as Dispatcher
from werkzeug.serving import WSGIRequestHandler
from werkzeug.test import run_wsgi_app
from werkzeug.wrappers import Response

# Werkzeug's own logs each request, and then closes the connection and its thread.
def run_wsgi(self):
    environ = self.make_environ()
    environ["wsgi.input"] = io.BytesIO(self.rfile.read(int(environ.get("CONTENT_LENGTH") or 0)))
    try:
        chunks, status, headers = run_wsgi_app(self.server.app, environ, buffered=True)
    except Exception:
        traceback.print_exc()
        chunks, status, headers = run_wsgi_app(Response("Internal Server Error", 500, mimetype="text/html"), environ)
    body = b"".join(chunks)
    headers.setdefault("Content-Length", str(len(body)))
    head = "".join(f"{name}: {value}\\r\\n" for name, value in headers)
    self.wfile.write(f"HTTP/1.1 {status}\\r\\n{head}\\r\\n".encode("latin-1") + body)

WSGIRequestHandler.run_wsgi = run_wsgi
WSGIRequestHandler.disable_nagle_algorithm = True

# moto works these out for each request, one of them from a listing of its own folders.
moto.core.responses.method_names_from_class = functools.cache(moto.core.responses.method_names_from_class)
Dispatcher.get_backend_for_host = functools.cache(Dispatcher.get_backend_for_host)

# moto makes an RSA key for every KMS key, symmetric ones too. No test tells two of one size apart.
def create_app(service, original=moto.moto_server.werkzeug_app.create_backend_app):
    if service == "kms":
        from moto.kms import models
        models.generate_private_key = functools.cache(models.generate_private_key)
    return original(service)

moto.moto_server.werkzeug_app.create_backend_app = create_app
`;
