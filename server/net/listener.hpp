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

struct AcceptedStream {
  host::Loop& loop;
  StreamPointer stream;
  // What quotas count by: an IPv4 address, or an IPv6 /64 network.
  std::string address;
  bool is_tls_port = false;
};

// Accepts connections on the first loop, and hands them to the loops in turn.
class Listener {
 public:
  // Called on the stream's loop.
  using Serve = std::function<void(AcceptedStream accepted)>;

  struct TlsTerms {
    // Null for no TLS.
    const Certificate* certificate = nullptr;
    // That address's share of the loop, for its handshake.
    std::function<std::shared_ptr<host::Loop>(host::Loop& loop, const std::string& address)> share_of;
    // Whether those who begin no handshake are let in all the same.
    bool takes_plain_text = false;
  };

  // Throws if it cannot listen. It must outlive the running of the loops.
  Listener(std::deque<AsioLoop>& loops, const protocol::Address& address, TlsTerms tls, Serve serve);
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
