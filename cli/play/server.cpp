#include "play/server.hpp"

#include <httplib.h>

#include <future>

#include "assets.hpp"
#include "report/templates.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kLargestBody = 65536, kLargestHeaders = 32768;

Routing refuse(Response& reply, int status, const std::string& why) {
  reply.status = status;
  reply.set_content(kit::printable(why), "text/plain; charset=utf-8");
  return Routing::Handled;
}

/// Another site can make a browser send requests here, or point its own name at this address. The
/// browser then gives it away in Origin or in Host.
Routing screen(const Request& request, Response& reply, int port) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : ':' + std::to_string(port);
  if (request.get_header_value_count("Host") != 1 ||
      (host != kLoopback + suffix && host != "localhost" + suffix)) {
    return refuse(reply, 403, "Refused: the Host header is not this server's.");
  }
  std::size_t size = 0;
  for (const auto& [name, value] : request.headers) size += name.size() + value.size();
  if (size > kLargestHeaders) return refuse(reply, 431, "Refused: the headers are too large.");
  for (auto [origin, end] = request.headers.equal_range("Origin"); origin != end; ++origin) {
    if (origin->second != "http://" + host) {
      return refuse(reply, 403, "Refused: the request comes from another origin.");
    }
  }
  if (request.method == "GET" || request.method == "HEAD") return Routing::Unhandled;
  if (request.method != "POST") return refuse(reply, 405, "Refused: only GET and POST are served.");
  // cpp-httplib applies its limit to Content-Length alone.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return refuse(reply, 411, "Refused: the body must be plain, with a Content-Length.");
  }
  return Routing::Unhandled;
}

void add_routes(httplib::Server& server, const std::string& start, const Routes& routes) {
  const auto fixed = [&](const std::string& path, std::string_view content,
                         const std::string& type) {
    server.Get(path, [=](const Request& /*request*/, Response& reply) {
      reply.set_content(content.data(), content.size(), type + "; charset=utf-8");
    });
  };
  fixed("/", asset("play.html"), "text/html");
  fixed("/play.css", asset("play.css"), "text/css");
  for (const std::string style : {"theme.css", "drawing.css"})
    fixed('/' + style, kit::asset(style), "text/css");
  for (const std::string script :
       {"camera.js", "case.js", "fields.js", "gestures.js", "marks.js", "page.js", "paths.js",
        "play.js", "samples.js", "scene.js", "shapes.js", "stage.js"})
    fixed('/' + script, asset(script), "text/javascript");
  fixed("/start", start, "application/json");
  for (const auto& route : routes) {
    server.Post(route.first, [route](const Request& request, Response& reply) {
      try {
        reply.set_content(route.second(request.body), "application/json");
      } catch (const kit::InputError& error) {
        refuse(reply, 400, error.what());
      }
    });
  }
}

void configure(httplib::Server& server) {
  server.set_payload_max_length(kLargestBody);
  // One request a connection, so that the unread body of a refused one is never taken for another.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_tcp_nodelay(true);
  // The default is SO_REUSEPORT, under which a second server would silently share the port.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_error_handler([](const Request& /*request*/, Response& reply) {
    if (reply.status == 413) refuse(reply, 413, "Refused: the request is too large.");
  });
}

}  // namespace

void serve(int port, const std::string& start, const Routes& routes,
           const std::function<void(const std::string&)>& ready) {
  httplib::Server server;
  configure(server);
  add_routes(server, start, routes);
  int bound = port;
  if (port == 0) {
    bound = server.bind_to_any_port(kLoopback);
  } else if (!server.bind_to_port(kLoopback, port)) {
    bound = -1;
  }
  if (bound < 0) {
    throw kit::InputError("cannot listen on port " + std::to_string(port) + ": " +
                          std::strerror(errno) + ". Without --port, a free one is chosen");
  }
  server.set_pre_routing_handler(
      [bound](const Request& request, Response& reply) { return screen(request, reply, bound); });
  ready("http://" + std::string(kLoopback) + ':' + std::to_string(bound) + '/');
  auto listening = std::async(std::launch::async, [&] { return server.listen_after_bind(); });
  while (listening.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
    if (kit::interrupt_signal() != 0) server.stop();
  }
  if (kit::interrupt_signal() == 0) throw std::runtime_error("the server stopped listening");
}

}  // namespace nearhit::cli
