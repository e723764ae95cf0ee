#include "app/workbench/server.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <microhttpd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <thread>
#include <utility>

#include "app/workbench/assets.hpp"
#include "app/workbench/handouts.hpp"
#include "app/workbench/job.hpp"
#include "insanity/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace insanity::workbench {
namespace {

constexpr const char* loopback = "127.0.0.1";
/// Each connection has a thread, so a slow one holds up no other.
constexpr unsigned most_connections = 256;
constexpr unsigned idle_seconds = 10;
/// For a request's line and headers together.
constexpr std::size_t most_header_bytes = 32 << 10;
/// More would only slow each other down.
constexpr unsigned most_jobs = 16;

struct Reply {
  unsigned status = MHD_HTTP_OK;
  std::string text{};
  const char* type = "application/json";
  /// If there is one, its lines are sent in place of the text.
  std::unique_ptr<AnswerStream> job{};
};

Reply refusal(unsigned status, std::string_view cause) {
  return {.status = status, .text = error_line(cause)};
}

using Fields = std::multimap<std::string, std::string, std::less<>>;

Fields fields_of(MHD_Connection* connection, MHD_ValueKind kind) {
  Fields fields;
  const auto add = [](void* into, MHD_ValueKind, const char* name, std::size_t name_size,
                      const char* value, std::size_t size) {
    static_cast<Fields*>(into)->emplace(lowercase({name, name_size}),
                                        value == nullptr ? "" : std::string(value, size));
    return MHD_YES;
  };
  MHD_get_connection_values_n(connection, kind, add, &fields);
  return fields;
}

const char* media_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/plain; charset=utf-8";
}

MHD_Response* response_of(Reply& reply) {
  if (!reply.job)
    return MHD_create_response_from_buffer(reply.text.size(), reply.text.data(),
                                           MHD_RESPMEM_MUST_COPY);
  const auto read = [](void* job, std::uint64_t, char* into, std::size_t room) -> ssize_t {
    const std::size_t count = static_cast<AnswerStream*>(job)->read({into, room});
    return count > 0 ? static_cast<ssize_t>(count) : MHD_CONTENT_READER_END_OF_STREAM;
  };
  // The page cancels by hanging up, which ends the response and so the job.
  const auto end = [](void* job) { delete static_cast<AnswerStream*>(job); };
  return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4096, read, reply.job.release(), end);
}

MHD_Result send(MHD_Connection* connection, Reply reply) {
  MHD_Response* response = response_of(reply);
  if (response == nullptr) return MHD_NO;
  for (const auto& [name, value] :
       {std::pair{"Content-Type", reply.type},
        {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
        // The body of a refused request is left unread, and must not be taken for the next request.
        {"Connection", "close"}})
    MHD_add_response_header(response, name, value);
  const MHD_Result queued = MHD_queue_response(connection, reply.status, response);
  MHD_destroy_response(response);
  return queued;
}

struct Site {
  const ReadResult& start;
  ServerOptions options;
  /// Each job holds a copy, so the copies count them.
  std::shared_ptr<void> tickets = std::make_shared<char>();

  [[nodiscard]] bool is_own(const std::string& authority) const {
    return std::ranges::any_of(std::array{loopback, "localhost"}, [&](std::string_view host) {
      return authority == fmt::format("{}:{}", host, options.port) ||
             (options.port == 80 && authority == host);
    });
  }

  /// Another site can reach the loopback address by a form, which shows in Origin, or by a name of
  /// its own that it points here, which shows in Host.
  [[nodiscard]] std::optional<Reply> check(std::string_view method, const Fields& headers) const {
    const auto host = headers.find("host");
    if (headers.count("host") != 1 || !is_own(host->second))
      return refusal(403, "the workbench answers only at its own address");
    if (const auto origin = headers.find("origin");
        origin != headers.end() && origin->second != "http://" + host->second)
      return refusal(403, "the workbench answers only its own page");
    if (method != "GET" && method != "HEAD" && method != "POST")
      return refusal(405, "the workbench takes only GET and POST");
    if (headers.contains("transfer-encoding") || headers.contains("content-encoding") ||
        (method == "POST" && !headers.contains("content-length")))
      return refusal(411, "a request needs a plain body of a stated length");
    return std::nullopt;
  }

  [[nodiscard]] Reply get(std::string_view path) const {
    if (path == "/api/start") {
      return {.text = json_line([&](JsonWriter& json) {
                describe_reading(json.member("most", max_pieces), start);
              })};
    }
    const std::string_view name = path == "/" ? "index.html" : path.substr(path.empty() ? 0 : 1);
    if (!assets().contains(name)) return refusal(404, "there is no such page");
    return {.text = std::string(assets().at(name)), .type = media_type(name)};
  }

  [[nodiscard]] Reply post(std::string_view path, const Fields& settings, std::string body) const {
    constexpr std::string_view prefix = "/api/";
    const Answerer answerer =
        path.starts_with(prefix) ? find_answerer(path.substr(prefix.size())) : nullptr;
    if (answerer == nullptr) return refusal(404, "there is no such question");
    if (body.size() > max_request_bytes) {
      return refusal(413, fmt::format("the page takes files of up to {} MiB; choose a smaller one, "
                                      "or use the command line",
                                      max_request_bytes >> 20));
    }
    std::shared_ptr<void> ticket = tickets;
    if (ticket.use_count() - 1 > most_jobs) {
      return refusal(503,
                     fmt::format("the workbench is busy with {} other tasks; wait a little, or "
                                 "cancel one in another window, and try again",
                                 most_jobs));
    }
    Question question{
        .body = std::move(body),
        .settings = {settings.begin(), settings.end()},
        .limits = {.deadline = deadline_after(options.seconds), .threads = options.threads}};
    return {
        .type = "application/x-ndjson",
        .job = std::make_unique<AnswerStream>(answerer, std::move(question), std::move(ticket))};
  }
};

/// It is called once for the headers, then for each part of the body, and then once more.
MHD_Result handle(void* own, MHD_Connection* connection, const char* path, const char* method,
                  const char* /*version*/, const char* part, std::size_t* size, void** state) try {
  const Site& site = *static_cast<Site*>(own);
  if (*state == nullptr) {
    if (auto refused = site.check(method, fields_of(connection, MHD_HEADER_KIND)))
      return send(connection, std::move(*refused));
    *state = new std::string;
    return MHD_YES;
  }
  std::string& body = *static_cast<std::string*>(*state);
  if (*size > 0) {
    // The rest of a body that is too large is still taken, or the browser would miss the refusal.
    if (body.size() <= max_request_bytes) body.append(part, *size);
    *size = 0;
    return MHD_YES;
  }
  if (std::string_view(method) != "POST") return send(connection, site.get(path));
  return send(connection,
              site.post(path, fields_of(connection, MHD_GET_ARGUMENT_KIND), std::move(body)));
} catch (const std::exception&) {
  return MHD_NO;  // Memory or threads ran out, and only this connection ends.
}

void forget_body(void* /*own*/, MHD_Connection* /*connection*/, void** state,
                 MHD_RequestTerminationCode /*why*/) {
  delete static_cast<std::string*>(std::exchange(*state, nullptr));
}

/// Sets the port if it was 0.
int listen_at(std::uint16_t& port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  inet_pton(AF_INET, loopback, &address.sin_addr);
  auto* any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof(address);
  const int yes = 1;
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) != 0 ||
      bind(listener, any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, any, &size) != 0) {
    throw SystemError(fmt::format("cannot listen on port {}: {}; choose another with --port", port,
                                  system_message(errno)));
  }
  port = ntohs(address.sin_port);
  return listener;
}

}  // namespace

void serve(const ReadResult& start, const ServerOptions& options, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& announce) {
  Site site{.start = start, .options = options};
  const int listener = listen_at(site.options.port);
  const std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon(
      MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
                       0, nullptr, nullptr, handle, &site, MHD_OPTION_LISTEN_SOCKET, listener,
                       MHD_OPTION_CONNECTION_LIMIT, most_connections, MHD_OPTION_CONNECTION_TIMEOUT,
                       idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, most_header_bytes,
                       MHD_OPTION_NOTIFY_COMPLETED, forget_body, nullptr, MHD_OPTION_END),
      MHD_stop_daemon);
  if (!daemon) throw SystemError("the workbench cannot start its server");
  announce(fmt::format("http://{}:{}/", loopback, site.options.port));
  while (!stop) std::this_thread::sleep_for(heartbeat);
}

}  // namespace insanity::workbench
