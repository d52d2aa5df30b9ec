#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fray/host/base/loop.hpp"

namespace fray::host::cluster {

// Bytes to and from another node, in order. It lives on one loop, and never calls back from inside a call.
class Wire {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;

    // `binding` is a secret that only the two ends of this one TLS session know, or empty.
    virtual void connected(std::string binding) = 0;
    virtual void received(std::string_view bytes) = 0;
    virtual void lost(const std::string& why) = 0;
  };

  virtual ~Wire() = default;

  virtual void start(std::weak_ptr<Listener> listener) = 0;
  // Only once it is connected.
  virtual void send(std::string_view bytes) = 0;
  // At once. The listener hears no more.
  virtual void close() = 0;
};

using WirePointer = std::shared_ptr<Wire>;
using Dial = std::function<WirePointer(Loop& loop, const std::string& address)>;

}  // namespace fray::host::cluster
