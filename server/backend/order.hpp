#pragma once

#include "fray/backend/exchange.hpp"

namespace fray::backend {

// The match that a backend asks for.
struct Order {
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

void read_order(content::Fields& fields, Order& order);

// Throws a protocol::Error or a content::InvalidPack if it cannot be.
host::NewMatch plan_order(host::Host& host, const Order& order);

}  // namespace fray::backend
