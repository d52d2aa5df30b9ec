#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fray/protocol/requests.hpp"

// A server's side of requests. It is not installed.
namespace fray::protocol {

struct Received {
  // As JSON, to be echoed. Empty if the line had none.
  std::string id;
  std::variant<Request, Error> content;
};

Received parse_request(std::string_view line);
// The same without the short way for plain commands. Tests compare the two.
Received parse_request_in_full(std::string_view line);

// Throws Error.
Action parse_action(const nlohmann::json& action);

}  // namespace fray::protocol
