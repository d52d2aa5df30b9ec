#include "fray/net/cluster/wires.hpp"

#include <array>
#include <utility>

#include "fray/host/cluster/limits.hpp"
#include "fray/net/sockets.hpp"

namespace fray::net {
namespace {

class StreamWire final : public host::cluster::Wire, public std::enable_shared_from_this<StreamWire> {
 public:
  StreamWire(host::Loop& loop, StreamPointer stream, protocol::Address address)
      : loop_(loop), stream_(std::move(stream)), address_(std::move(address)) {}

  void start(std::weak_ptr<Listener> listener) override {
    listener_ = std::move(listener);
    loop_.post([self = shared_from_this()] {
      if (self->stream_) return self->begin();
      self->connect();
    });
  }

  // The write comes later, and so carries all that the loop has to say by then.
  void send(std::string_view bytes) override {
    const bool had_room = outbox_.size() <= host::cluster::limits::unsent_bytes;
    if (!had_room) return;
    outbox_ += bytes;
    if (outbox_.size() > host::cluster::limits::unsent_bytes) {
      loop_.post([self = shared_from_this()] { self->fail("it has stopped reading"); });
    } else if (!std::exchange(writing_, true)) {
      loop_.post([self = shared_from_this()] { self->write(); });
    }
  }

  void close() override {
    listener_.reset();
    if (stream_) stream_->close();
  }

 private:
  void connect() {
    dial(loop_, address_, [self = shared_from_this()](StreamPointer stream, const std::string& failure) {
      if (!stream || self->listener_.expired()) return self->fail(failure);
      self->stream_ = std::move(stream);
      self->stream_->open([self](Io result, std::size_t /*bytes*/) {
        if (result != Io::done) return self->fail("the TLS handshake failed");
        self->begin();
      });
    });
  }

  void begin() {
    if (const auto listener = listener_.lock()) listener->connected(stream_->binding());
    read();
  }

  void read() {
    if (listener_.expired()) return;
    stream_->read(chunk_, [self = shared_from_this()](Io result, std::size_t bytes) {
      if (result != Io::done) return self->fail("the connection was closed");
      if (const auto listener = self->listener_.lock()) listener->received({self->chunk_.data(), bytes});
      self->read();
    });
  }

  void write() {
    writing_ = !outbox_.empty() && !listener_.expired();
    if (!writing_) return;
    std::swap(outbox_, in_flight_);
    stream_->write(in_flight_, [self = shared_from_this()](Io result, std::size_t /*bytes*/) {
      self->in_flight_.clear();
      if (self->in_flight_.capacity() > kept_bytes) self->in_flight_.shrink_to_fit();
      if (result != Io::done) return self->fail("the connection was closed");
      self->write();
    });
  }

  void fail(const std::string& why) {
    const auto listener = listener_.lock();
    close();
    if (listener) listener->lost(why);
  }

  static constexpr std::size_t kept_bytes = std::size_t{1} << 20;

  host::Loop& loop_;
  StreamPointer stream_;
  protocol::Address address_;
  std::weak_ptr<Listener> listener_;
  std::array<char, std::size_t{64} << 10> chunk_{};
  std::string outbox_;
  std::string in_flight_;
  bool writing_ = false;
};

}  // namespace

host::cluster::WirePointer wire_over(host::Loop& loop, StreamPointer stream) {
  return std::make_shared<StreamWire>(loop, std::move(stream), protocol::Address{});
}

host::cluster::WirePointer dial_wire(bool tls, host::Loop& loop, const std::string& address) {
  protocol::Address parsed = protocol::parse_address(address);
  parsed.tls = tls;
  return std::make_shared<StreamWire>(loop, nullptr, std::move(parsed));
}

}  // namespace fray::net
