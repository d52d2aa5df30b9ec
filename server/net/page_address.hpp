#pragma once

#include <string>

#include "fray/protocol/address.hpp"

namespace fray::net {

// For the log: what to open in a browser, and whether friends can. `public_url` may be empty.
std::string where_to_play(const protocol::Address& bound, bool has_tls, const std::string& public_url);

}  // namespace fray::net
