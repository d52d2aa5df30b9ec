#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fray/host/match/peer.hpp"
#include "fray/protocol/error.hpp"
#include "fray/support/json_writer.hpp"

// Routes on the --http port. To add some, write a function that takes a Router, and call it in server.cpp.
namespace fray::net::http {

// Error codes that only HTTP has.
inline constexpr std::string_view no_route = "no_route";
inline constexpr std::string_view wrong_port = "wrong_port";
inline constexpr std::string_view invalid_pack = "invalid_pack";

inline constexpr int go_on = 100;
inline constexpr int not_modified = 304;

using Fields = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  // As it was sent, without the query.
  std::string path;
  // Decoded, as the captures are. Both may hold any bytes.
  Fields query;
  // With names in lower case.
  Fields headers;
  std::string body;
  // What stood for each `*` of the route's pattern.
  std::vector<std::string> captures;
  // What quotas count by.
  std::string address;
  // The one that the handler is called on.
  host::Loop* loop = nullptr;
  // By another node of the cluster.
  bool is_forwarded = false;
  // Only its header has been read. In place of calling the handler, the router says `go_on` or refuses it.
  bool awaits_body = false;

  // Sets the path and the query.
  void set_target(std::string_view target);
  // Empty if there is none.
  std::string header(std::string_view name) const;
  // From the query. `number` throws protocol::Error unless it is whole, and 0 or more.
  std::optional<std::string> parameter(std::string_view name) const;
  std::optional<int> number(std::string_view name) const;
  // Throws protocol::Error if it has a body, or any other parameter.
  void require_only(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  Fields headers;
  // Set if the request is for a match that is not this node's.
  std::shared_ptr<const host::Redirect> redirect;
  // In place of `body`: bytes that outlive the server's connections, and so need no copy for each.
  std::string_view lasting_body;
};

// Call it once, from any thread.
using Reply = std::function<void(Response response)>;
// Must not block. In place of replying it may throw, a protocol::Error for the client's faults.
using Handler = std::function<void(const Request& request, const Reply& reply)>;

Response json_response(auto&& write_fields) {
  Response response;
  JsonWriter out(response.body);
  out.line([&] { write_fields(out); });
  return response;
}

// {"code":…,"message":…}, with the status that suits the code unless one is given.
Response error_response(const protocol::Error& error, int status = 0);
// The lines of a match's answer, or its refusal.
Response response_to(const host::Answer& answer);

struct Guarded {
  std::string token;
  Handler handler;
};

// The route answers 401 unless the request has `Authorization: Bearer TOKEN`. Only such a route takes a large body.
inline Guarded with_bearer(std::string token, Handler handler) { return {std::move(token), std::move(handler)}; }

// Filled before the server starts, and then safe on any thread.
class Router {
 public:
  // A `*` in the pattern stands for one segment, as in "/v1/matches/*/result". A GET route also answers HEAD.
  void add(std::string method, std::string_view pattern, Handler handler);
  void add(std::string method, std::string_view pattern, Guarded guarded);
  void route(Request request, const Reply& reply) const;

 private:
  struct Route {
    std::string method;
    std::vector<std::string> pattern;
    Handler handler;
    std::optional<std::string> token;
  };

  static void run(const Route& route, const Request& request, const Reply& reply);

  std::vector<Route> routes_;
};

// Without empty parts.
std::vector<std::string> split(std::string_view text, char separator);

std::string percent_decode(std::string_view text);
// For a segment of a path, or a value in a query.
std::string percent_encode(std::string_view text);

}  // namespace fray::net::http
