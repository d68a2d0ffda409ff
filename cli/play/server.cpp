#include "play/server.hpp"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <optional>
#include <thread>

#include "assets.hpp"
#include "report/templates.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Request = http::request<http::string_body>;

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kLargestBody = 65536, kLargestHeaders = 32768, kThreads = 8;
constexpr std::chrono::seconds kPatience{5};
constexpr std::chrono::milliseconds kPause{50};

struct Reply {
  unsigned status;
  std::string type, body;
};

struct Site {
  int port;
  std::map<std::string, Reply> pages;
  const Routes& routes;
};

Reply refusal(unsigned status, const std::string& why) {
  return {status, "text/plain", kit::printable(why)};
}

/// Another site can make a browser send requests here, or point its own name at this address. The
/// browser then gives it away in Origin or in Host.
std::optional<Reply> screen(const Request& request, int port) {
  const std::string host(request[http::field::host]);
  const std::string suffix = port == 80 ? "" : ':' + std::to_string(port);
  if (request.count(http::field::host) != 1 ||
      (host != kLoopback + suffix && host != "localhost" + suffix)) {
    return refusal(403, "Refused: the Host header is not this server's.");
  }
  for (auto [origin, end] = request.equal_range(http::field::origin); origin != end; ++origin) {
    if (origin->value() != "http://" + host)
      return refusal(403, "Refused: the request comes from another origin.");
  }
  if (request.method() == http::verb::get || request.method() == http::verb::head)
    return std::nullopt;
  if (request.method() != http::verb::post)
    return refusal(405, "Refused: only GET and POST are served.");
  if (!request.has_content_length() || request.count(http::field::transfer_encoding) > 0 ||
      request.count(http::field::content_encoding) > 0) {
    return refusal(411, "Refused: the body must be plain, with a Content-Length.");
  }
  return std::nullopt;
}

Reply unreadable(error_code error) {
  if (error == http::error::header_limit)
    return refusal(431, "Refused: the headers are too large.");
  if (error == http::error::body_limit) return refusal(413, "Refused: the request is too large.");
  return refusal(400, "Refused: " + error.message() + '.');
}

std::map<std::string, Reply> pages_with(const std::string& start) {
  std::map<std::string, Reply> pages;
  const auto add = [&](const std::string& path, std::string_view content, const char* type) {
    pages[path] = {200, type, std::string(content)};
  };
  add("/", asset("play.html"), "text/html");
  add("/play.css", asset("play.css"), "text/css");
  for (const std::string style : {"theme.css", "drawing.css"})
    add('/' + style, kit::asset(style), "text/css");
  for (const std::string script : {"bodies.js", "camera.js", "case.js", "fields.js", "gestures.js",
                                   "marks.js", "page.js", "paths.js", "play.js", "samples.js",
                                   "scene.js", "script.js", "asking.js", "shapes.js", "stage.js"})
    add('/' + script, asset(script), "text/javascript");
  add("/start", start, "application/json");
  return pages;
}

Reply answer(const Site& site, const Request& request) {
  const std::string path(request.target().substr(0, request.target().find('?')));
  const bool post = request.method() == http::verb::post;
  if (!(post ? site.routes.contains(path) : site.pages.contains(path))) return refusal(404, "");
  if (!post) return site.pages.at(path);
  try {
    return {200, "application/json", site.routes.at(path)(request.body())};
  } catch (const kit::InputError& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

/// A candidate that starts again must not keep a socket open, and Asio has no option for that.
void keep_from_children(int socket) { fcntl(socket, F_SETFD, FD_CLOEXEC); }

/// It takes one request, so that the unread body of a refused one is never taken for another.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, const Site& site, asio::thread_pool& workers)
      : stream_(std::move(socket)), site_(site), workers_(workers) {}

  void start() {
    keep_from_children(stream_.socket().native_handle());
    error_code ignored;
    stream_.socket().set_option(tcp::no_delay(true), ignored);
    parser_.header_limit(kLargestHeaders);
    parser_.body_limit(kLargestBody);
    stream_.expires_after(kPatience);
    http::async_read_header(stream_, buffer_, parser_, then(&Connection::on_headers));
  }

 private:
  /// Beast is compiled once for each type of handler, so all steps share this one.
  using Handler = std::function<void(error_code, std::size_t)>;

  Handler then(void (Connection::*step)(error_code)) {
    return [self = shared_from_this(), step](error_code error, std::size_t /*bytes*/) {
      std::invoke(step, self, error);
    };
  }

  void on_headers(error_code error) {
    if (error) return send(unreadable(error));
    const Request& request = parser_.get();
    if (const auto refused = screen(request, site_.port)) return send(*refused);
    if (request.method() != http::verb::post) return send(answer(site_, request));
    if (!boost::beast::iequals(request[http::field::expect], "100-continue")) return read_body({});
    response_.result(http::status::continue_);
    http::async_write(stream_, response_, then(&Connection::read_body));
  }

  void read_body(error_code error) {
    if (!error) http::async_read(stream_, buffer_, parser_, then(&Connection::on_body));
  }

  /// A candidate may hang, so only the answers leave the thread that has the sockets.
  void on_body(error_code error) {
    if (error) return send(unreadable(error));
    asio::post(workers_, [self = shared_from_this(), home = stream_.get_executor()]() mutable {
      Reply reply = answer(self->site_, self->parser_.get());
      asio::post(home, [self = std::move(self), reply = std::move(reply)] { self->send(reply); });
    });
  }

  void send(const Reply& reply) {
    response_.result(reply.status);
    response_.set(http::field::content_type, reply.type + "; charset=utf-8");
    response_.set("Content-Security-Policy",
                  "default-src 'self'; img-src data:; frame-ancestors 'none'");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set(http::field::cache_control, "no-store");
    response_.keep_alive(false);
    response_.content_length(reply.body.size());
    if (parser_.get().method() != http::verb::head) response_.body() = reply.body;
    stream_.expires_after(kPatience);
    http::async_write(stream_, response_, then(&Connection::on_sent));
  }

  void on_sent(error_code error) {
    if (!error) stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    drain(error);
  }

  /// To close with input unread would reset the connection, and the client could lose the reply.
  void drain(error_code error) {
    if (!error) stream_.async_read_some(buffer_.prepare(kLargestBody), then(&Connection::drain));
  }

  boost::beast::tcp_stream stream_;
  const Site& site_;
  asio::thread_pool& workers_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::string_body> response_;
};

tcp::acceptor listen_on(asio::io_context& context, int port) {
  try {
    return {context, tcp::endpoint(asio::ip::make_address(kLoopback), port)};
  } catch (const boost::system::system_error& error) {
    throw kit::InputError("cannot listen on port " + std::to_string(port) + ": " +
                          error.code().message() + ". Without --port, a free one is chosen");
  }
}

void accept_all(tcp::acceptor& acceptor, const Site& site, asio::thread_pool& workers) {
  acceptor.async_accept([&](error_code error, tcp::socket socket) {
    if (error) {
      std::this_thread::sleep_for(kPause);  // such as too many open files, which passes
    } else {
      std::make_shared<Connection>(std::move(socket), site, workers)->start();
    }
    accept_all(acceptor, site, workers);
  });
}

}  // namespace

void serve(int port, const std::string& start, const Routes& routes,
           const std::function<void(const std::string&)>& ready) {
  asio::io_context context;
  tcp::acceptor acceptor = listen_on(context, port);
  keep_from_children(acceptor.native_handle());
  const Site site{acceptor.local_endpoint().port(), pages_with(start), routes};
  asio::thread_pool workers(kThreads);  // last, so that they end before what they use
  accept_all(acceptor, site, workers);
  ready("http://" + std::string(kLoopback) + ':' + std::to_string(site.port) + '/');
  while (kit::interrupt_signal() == 0) context.run_for(kPause);
}

}  // namespace nearhit::cli
