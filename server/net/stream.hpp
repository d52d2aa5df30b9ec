#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace fray::host {
class Loop;
}

namespace fray::net {

// `ended`: the other side has sent all that it will.
enum class Io : std::uint8_t { done, ended, failed };

// Bytes both ways over TCP, TLS or WebSocket. It lives on one loop, and takes one read and one write at a time.
// A callback never comes from inside a call. It must keep the stream and its buffer alive.
class Stream {
 public:
  using Done = std::function<void(Io result, std::size_t bytes)>;

  virtual ~Stream() = default;

  // The handshake, which comes first.
  virtual void open(Done done) = 0;
  virtual void read(std::span<char> into, Done done) = 0;
  // All of them.
  virtual void write(std::string_view bytes, Done done) = 0;
  // In place of a write: as many as go out without waiting. The write of any rest must follow at once, and shows
  // a failure.
  virtual std::size_t write_at_once(std::string_view /*bytes*/) { return 0; }
  // In place of a write: tells the other side that nothing more will come.
  virtual void finish(Done done) = 0;
  // Fails whatever is under way.
  virtual void close() = 0;
  // Once it is open: a secret that only the two ends of its TLS session know. Empty without TLS.
  virtual std::string binding() { return {}; }
  // Work of its own, on frames and compression, takes turns on that loop from now on. It is on the same thread.
  virtual void charge_to(const std::shared_ptr<host::Loop>& /*fair_loop*/) {}
  // The memory that it keeps for compression.
  virtual std::size_t held_bytes() const { return 0; }
  // While nothing is under way. Callbacks come on that loop from then on.
  virtual void move_to(host::Loop& loop) = 0;
};

using StreamPointer = std::unique_ptr<Stream>;

}  // namespace fray::net
