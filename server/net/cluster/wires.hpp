#pragma once

#include "fray/host/cluster/wire.hpp"
#include "fray/net/stream.hpp"

// The links between nodes, over real streams.
namespace fray::net {

// Over a stream that is open already.
host::cluster::WirePointer wire_over(host::Loop& loop, StreamPointer stream);
// `loop` is an AsioLoop.
host::cluster::WirePointer dial_wire(bool tls, host::Loop& loop, const std::string& address);

}  // namespace fray::net
