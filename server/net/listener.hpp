#pragma once

#include <deque>

#include "fray/net/certificate.hpp"
#include "fray/net/stream.hpp"
#include "fray/protocol/address.hpp"

namespace fray::host {
class Loop;
}

namespace fray::net {

class AsioLoop;

struct Arrival {
  host::Loop& loop;
  StreamPointer stream;
  // What quotas count by: an IPv4 address, or an IPv6 /64 network.
  std::string address;
};

// Accepts connections on the first loop, and hands them to the loops in turn.
class Listener {
 public:
  // Called on the arrival's loop.
  using Serve = std::function<void(Arrival arrival)>;

  // Speaks TLS if there is a certificate. Throws if it cannot listen. It must outlive the running of the loops.
  Listener(std::deque<AsioLoop>& loops, const protocol::Address& address, const Certificate* certificate, Serve serve);
  ~Listener();

  // The one that was bound.
  const protocol::Address& address() const { return address_; }
  // From any thread.
  void stop();

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
  protocol::Address address_;
};

}  // namespace fray::net
