#include "fray/backend/routes.hpp"

#include "fray/backend/handlers.hpp"
#include "fray/content/problems.hpp"

namespace fray::backend {

void add_routes(net::http::Router& router, const std::string& token, host::Host& host) {
  const auto add = [&](const char* method, const char* pattern, Handler* handle) {
    router.add(method, pattern,
               net::http::with_bearer(token, [&host, handle](const Request& request, const Reply& reply) {
                 try {
                   handle(host, request, reply);
                 } catch (const content::InvalidPack& invalid) {
                   reply(refusal_for(invalid));
                 }
               }));
  };
  add("POST", "/v1/matches", create_match);
  add("GET", "/v1/matches/*", read_status);
  add("GET", "/v1/matches/*/result", read_result);
  add("GET", "/v1/matches/*/recording", read_recording);
  add("GET", "/v1/results", read_results);
  add("GET", "/v1/turns", read_turns);
  add("POST", "/v1/matches/*/start", start_match);
  add("POST", "/v1/matches/*/inputs", send_input);
  add("POST", "/v1/matches/*/end", end_match);
}

}  // namespace fray::backend
