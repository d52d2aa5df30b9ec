#pragma once

#include "fray/net/connections.hpp"
#include "fray/net/http.hpp"

// The operator's routes that keep players out.
namespace fray::net {

enum class BanLength : std::uint8_t { as_asked, for_good };

// Closes the player's connections on every node, and stores the ban.
http::Handler kick_handler(Connections& connections, BanLength length);
void list_bans(host::Host& host, const http::Request& request, const http::Reply& reply);

// Before a server takes connections.
void restore_bans(host::Host& host, const std::map<std::string, Date>& bans, const host::Loop& loop);

}  // namespace fray::net
