#pragma once

#include "fray/backend/exchange.hpp"

namespace fray::backend {

// The match that a backend asks for.
struct MatchRequest {
  // A seat with none of these needs its ticket.
  struct Seat {
    std::optional<std::string> subject;
    bool bot = false;
    bool open = false;
  };

  protocol::request::Create create;
  std::vector<Seat> seats;
  bool classes = false;
};

void read_match_request(content::Fields& fields, MatchRequest& asked);

// Throws a protocol::Error or a content::InvalidPack if it cannot be.
host::NewMatch plan_requested_match(host::Host& host, const MatchRequest& asked);

}  // namespace fray::backend
