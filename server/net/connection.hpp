#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "fray/host/host.hpp"
#include "fray/net/asio_loop.hpp"

namespace fray::net {

using Socket = boost::asio::ip::tcp::socket::rebind_executor<boost::asio::io_context::executor_type>::other;

// Serves a client until either side closes. Call it on the socket's loop.
void serve_connection(host::Host& host, AsioLoop& loop, Socket socket);

}  // namespace fray::net
